"""Runs every fenced sample of the README and docs/, and installs the product as a stranger would."""

import cmath
import os
import re
import shutil
import signal
import socket
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from programs import BINARIES, NO_WORK_LIMIT, PROJECT, SCENES, SLOW, eventually, render, request, start_request

PAGES = [PROJECT / "README.md", PROJECT / "CONTRIBUTING.md", *sorted((PROJECT / "docs").glob("*.md"))]
FOLDERS = ("--assets", SCENES / "assets", "--templates", SCENES / "templates")
BUILDS_IN_THE_CHECKOUT = pytest.mark.xdist_group("make")
# The programs of Tests/Compatibility have to be built outside this package.
OTHER_PROGRAMS = """
package.targets += [
  .target(name: "SwiftUI"),
  .executableTarget(
    name: "BesideSwiftUI", dependencies: ["SwiftUI", .product(name: "ViewTree", package: "ViewRaster")]),
  .executableTarget(name: "Views", dependencies: [.product(name: "UIKit", package: "ViewRaster")]),
  .target(name: "SnapshotTesting"),
  .testTarget(
    name: "ImageTests", dependencies: ["SnapshotTesting", .product(name: "UIKitTesting", package: "ViewRaster")],
    plugins: [.plugin(name: "UIKitSources", package: "ViewRaster")]),
]
"""
FAULTY = """import UIKit
import SwiftUI
extension UILabel {
  open override func didMoveToWindow() {}
}
"""


def samples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout + result.stderr


def check_story(program, folder):
    """From outside the checkout, with nothing of Swift's or ours in the environment."""
    shutil.copy(SCENES / "examples/story.json", folder)
    run(program, "story.json", "story.png", "--strict", cwd=folder, env={})
    assert (folder / "story.png").read_bytes() == render(SCENES / "examples/story.json", "-").stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, serve):
    server = serve(*FOLDERS)
    text = page.read_text()
    assert set(re.findall(r"^```(\w+)", text, re.M)) <= {"sh", "json", "swift", "python", "text"}
    for target in re.findall(r'(?:\]\(|src=")([^)"#]+)', re.sub(r"```.*?```|`.*?`", "", text, flags=re.S)):
        assert (page.parent / target).exists(), target
    for target in re.findall(r"`make ([a-z0-9-]+)", text):
        assert f"\n{target}:" in (PROJECT / "Makefile").read_text()

    for name in ("Scenes", "Golden"):
        shutil.copytree(PROJECT / name, tmp_path / name)
    for scene in samples(page, "json"):
        result = render("-", "-", "--strict", scene=scene.encode(), cwd=tmp_path)
        assert result.returncode == 0, result.stderr
    for script in samples(page, "sh"):
        # Those of make have tests of their own below, but for `make test`, which is what runs this.
        script = re.sub(r"^make (run|test)\b.*", "", script, flags=re.M).replace("http://127.0.0.1:8080", server.url)
        run("bash", "-eo", "pipefail", "-c", script, cwd=tmp_path, env={"PATH": f"{BINARIES}:{os.environ['PATH']}"})


def python_sample(page, server):
    (sample,) = samples(PROJECT / "docs" / page, "python")
    return [sys.executable, "-c", sample.replace("http://127.0.0.1:8080", server.url)]


def test_the_python_client_tries_again(tmp_path, serve):
    server = serve(*FOLDERS, "--workers", 1, "--queue", 0, "--timeout", 60, *NO_WORK_LIMIT)
    with start_request(server.port, SLOW):
        eventually(lambda: server.metric("workers_busy") == 1)
        client = subprocess.Popen(python_sample("service.md", server), cwd=tmp_path, env={"no_proxy": "*"})
        eventually(lambda: server.metric('requests_total{route="/v1/templates/{name}",status="429"}') >= 1)
    assert client.wait(120) == 0
    assert (tmp_path / "story.mp4").read_bytes()[4:8] == b"ftyp"
    expected = render(SCENES / "templates/card.json", "-", "--set", "name.text=Night Walk").stdout
    assert (tmp_path / "card.png").read_bytes() == expected


def test_the_python_sample_signs_a_link(serve):
    server = serve(*FOLDERS, RENDER_SIGNING_KEY="key", RENDER_TOKEN="token")
    link = run(*python_sample("templates.md", server), env={"RENDER_SIGNING_KEY": "key"}).strip()
    assert server.get(link.removeprefix(server.url)).headers["Content-Type"] == "image/jpeg"


@BUILDS_IN_THE_CHECKOUT
def test_make_run():
    assert f"{PROJECT}/story.png" in run("make", "run", cwd=PROJECT)
    assert Image.open(PROJECT / "story.png").size == (1080, 1920)


@BUILDS_IN_THE_CHECKOUT
def test_make_editor():
    run("make", "editor", cwd=PROJECT)
    capture, *others = (Image.open(PROJECT / f"editor/{name}.png") for name in ("capture", "layer", "by-hand"))
    assert capture.size == (1080, 1920)
    # The first star's middle, which the sheet of stickers turns by 0.05 and scales by 1.1 about (180, 320).
    middle = 3 * (180 + 320j + (100 - 180 + (150 - 320) * 1j) * cmath.rect(1.1, 0.05))
    assert capture.convert("RGB").getpixel((round(middle.real), round(middle.imag) + 40)) == (255, 204, 0)
    for other in others:
        assert np.abs(np.asarray(capture.convert("RGBA"), int) - np.asarray(other.convert("RGBA"), int)).max() <= 1


@BUILDS_IN_THE_CHECKOUT
def test_make_install(tmp_path):
    run("make", "install", f"PREFIX={tmp_path}/prefix", cwd=PROJECT)
    check_story(tmp_path / "prefix/bin/render", tmp_path)
    assert "swift" not in run("ldd", tmp_path / "prefix/bin/render-server").lower()


@BUILDS_IN_THE_CHECKOUT
def test_make_package(tmp_path):
    run("make", "package", cwd=PROJECT)
    package = max((PROJECT / ".build").glob("viewraster_*.deb"), key=os.path.getmtime)
    fonts = max((PROJECT / ".build").glob("viewraster-fonts-cjk_*.deb"), key=os.path.getmtime)
    # GitHub takes no larger file.
    assert max(package.stat().st_size, fonts.stat().st_size) < 100_000_000
    depends = run("dpkg-deb", "--field", package, "Depends")
    assert all(
        name in depends
        for name in (
            "ca-certificates",
            "viewraster-fonts-cjk",
            "libcairo2",
            "libmicrohttpd12",
            "libheif1",
            "libpangocairo",
            "librsvg2-2",
        )
    )
    for part in (package, fonts):
        run("dpkg-deb", "--extract", part, tmp_path / "root")
    shipped = {path.parent.name for path in tmp_path.glob("root/usr/share/viewraster/fonts/*/pinned")}
    assert {"inter", "noto-cjk", "emoji-17-svg"} <= shipped and "fonts-inter" not in depends
    check_story(tmp_path / "root/usr/bin/render", tmp_path)


@pytest.mark.parametrize("target", ["serve", "cluster"])
@BUILDS_IN_THE_CHECKOUT
def test_make_starts_the_service(target):
    def is_free(port):
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                return False
            return True

    def is_up():
        try:
            return request(port, "POST", "/v1/render", {"text": "up"}).status == 200
        except OSError:
            return False

    port = next(first for first in range(18_080, 19_000, 4) if all(map(is_free, range(first, first + 4))))
    with subprocess.Popen(
        ["make", target, f"PORT={port}"],
        cwd=PROJECT,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as make:
        try:
            eventually(is_up, seconds=120)
        finally:
            os.killpg(make.pid, signal.SIGTERM)


def test_swift_samples_in_a_package_that_depends_on_this_one(tmp_path):
    """SwiftPM refuses unsafe flags only in a dependency that is given by version, so the copy gets a tag."""
    copy, app = tmp_path / "ViewRaster", tmp_path / "App"
    shutil.copytree(PROJECT, copy, ignore=shutil.ignore_patterns(".*"))
    for command in (["init"], ["add", "."], ["commit", "-m", "Copy"], ["tag", "1.0.0"]):
        run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *command, cwd=copy)
    shutil.copytree(SCENES, app / "Scenes")
    shutil.copytree(PROJECT / "Tests/Compatibility", app / "Sources")
    shutil.copytree(PROJECT / "Examples/Components", tmp_path / "MyApp")
    shutil.move(app / "Sources/ImageTests", tmp_path / "ImageTests")
    (app / "Tests/MyAppTests/Golden").mkdir(parents=True)
    # The components' targets join this package, so that the engine is built once.
    components, listing, cell_tests = samples(PROJECT / "docs/view-tests.md", "swift")
    component_targets = "package.targets += " + re.search(r"targets: (\[.*\]),\n  swift", components, re.S)[1]
    blocks = [block for page in PAGES if not page.name.startswith("view-") for block in samples(page, "swift")]
    (manifest,) = (block for block in blocks if "PackageDescription" in block)
    tests = [block for block in blocks if "@Test" in block]
    programs = [
        block.replace("import ViewRaster\n", "") for block in blocks if block != manifest and block not in tests
    ]
    for name, text in [
        (
            "Package.swift",
            re.sub(r'url: "[^"]*"', f'url: "{copy.as_uri()}"', manifest).replace('branch: "main"', 'from: "1.0.0"')
            + OTHER_PROGRAMS
            + component_targets,
        ),
        (
            "Sources/App/main.swift",
            "import Foundation\nimport ViewRaster\n" + "".join(f"do {{\n{block}}}\n" for block in programs),
        ),
        ("Sources/Views/main.swift", "".join(samples(PROJECT / "docs/view-code.md", "swift"))),
        ("Tests/AppTests/Samples.swift", "".join(tests)),
        ("Sources/MyApp/Sources.swift", listing),
        ("Tests/MyAppTests/CellTests.swift", cell_tests),
        ("Tests/ImageTests/Sources.swift", "// include: ../ImageTests\n"),
    ]:
        (app / name).parent.mkdir(parents=True, exist_ok=True)
        (app / name).write_text(text)
    assert "warning" not in run("swift", "build", "--build-tests", cwd=app)
    run(app / ".build/debug/App", cwd=app)
    assert run(app / ".build/debug/Views", cwd=app) == ""
    assert Image.open(app / "card.png").size == (1200, 800)
    assert render(app / "card/scene.json", "-", "--width", 1200).stdout == (app / "card.png").read_bytes()
    assert "Testing" not in run("ldd", app / ".build/debug/Views")
    assert run(app / ".build/debug/BesideSwiftUI") == "90.0\n"
    assert not re.search(r"lib(cairo|png|jpeg)", run("ldd", app / ".build/debug/BesideSwiftUI"))
    assert (app / "story.jpg").read_bytes() == render(SCENES / "examples/story.json", "-", "--preset", "story").stdout
    for mode in ("missing", "never"):
        said = run("swift", "test", "--skip-build", cwd=app, env={**os.environ, "VIEWRASTER_RECORD": mode})
        assert "Executed 1 test," in said and "with 2 tests" in said
    assert Image.open(app / "Tests/MyAppTests/Golden/contact.png").size == (960, 192)

    # A new file is noticed, and its faults are told at its own lines.
    (tmp_path / "MyApp/Faulty.swift").write_text(FAULTY)
    result = subprocess.run(["swift", "build", "--target", "MyApp"], capture_output=True, text=True, cwd=app)
    said = re.sub(r"\x1b\[[0-9;]*m", "", result.stdout + result.stderr)
    for line, words in [(2, "SwiftUI is not covered"), (4, "an override in an extension of UILabel")]:
        assert re.search(rf"{tmp_path}/MyApp/Faulty.swift:{line}:\d+: error: {words}", said), said
