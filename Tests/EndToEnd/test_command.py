import json
import os
import pty
import resource
import subprocess

import pytest
from jsonschema import Draft202012Validator
from PIL import Image
from programs import RED, RENDER, SCENES, eventually, pixels, render, save


def test_success_is_silent_and_streams_give_the_same_bytes(tmp_path):
    result = render(save(tmp_path / "a.json", RED), tmp_path / "a.png", "--scale=2")
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", "")
    image = Image.open(tmp_path / "a.png")
    assert (image.mode, image.size, image.getpixel((39, 19))) == ("RGB", (40, 20), (255, 0, 0))
    assert render("-", "-", "--scale", 2, scene=RED).stdout == (tmp_path / "a.png").read_bytes()


@pytest.mark.parametrize(
    ("name", "options", "kind"),
    [
        ("a.JPG", [], "JPEG"),
        ("a.webp", [], "WEBP"),
        ("a", [], "PNG"),
        ("a", ["--preset", "signal"], "WEBP"),
        ("a.png", ["--preset", "story"], "PNG"),
        ("a.png", ["--format", "jpeg"], "JPEG"),
    ],
)
def test_format_comes_from_the_flag_then_the_extension_then_the_preset(tmp_path, name, options, kind):
    assert render("-", tmp_path / name, *options, scene=RED).returncode == 0
    assert Image.open(tmp_path / name).format == kind


@pytest.mark.parametrize(
    ("text", "options", "code", "words"),
    [
        ('{"frame": [0, 0, 9, 9]', [], 1, "a.json: line 1, column 23"),
        ('{"id": "x", "frame": "wide"}', [], 1, 'a.json: root.frame (id "x"): expected [x, y, width, height]'),
        ('{"frame": [0, 0, 9, 9], "image": "gone.png"}', [], 1, '"gone.png": No such file'),
        ('{"frame": [0, 0, 9, 9], "image": "a.json"}', [], 1, "unsupported format"),
        ('{"frame": [0, 0, 40000, 9]}', [], 1, "32,767"),
        ('{"frame": [0, 0, 9, 9], "clipToBounds": true}', ["--strict"], 1, "clipsToBounds"),
        ('{"frame": [0, 0, 9, 9]}', ["--scael", "2"], 2, '"--scale"'),
        ('{"frame": [0, 0, 9, 9]}', ["--scale", "0"], 2, "above 0"),
        ('{"frame": [0, 0, 9, 9]}', ["--width"], 2, "needs a value"),
        ('{"frame": [0, 0, 9, 9]}', ["extra.png"], 2, "expected a scene and an output"),
    ],
)
def test_failure_names_its_cause_and_leaves_the_old_output(tmp_path, text, options, code, words):
    (tmp_path / "a.json").write_text(text)
    (tmp_path / "a.png").write_text("old")
    result = render(tmp_path / "a.json", tmp_path / "a.png", *options)
    assert result.returncode == code and words in result.stderr
    assert (tmp_path / "a.png").read_text() == "old" and len(list(tmp_path.iterdir())) == 2


def test_output_that_cannot_be_written(tmp_path):
    assert "No such file" in render("-", tmp_path / "none/a.png", scene=RED).stderr
    assert "No space left" in render("-", "/dev/full", scene=RED).stderr
    scene = save(tmp_path / "scene", RED)
    assert render(scene, scene).returncode == 2 and json.loads(scene.read_text()) == RED


def test_write_that_fails_halfway_leaves_the_old_file(tmp_path):
    (tmp_path / "a.png").write_text("old")
    result = render(
        SCENES / "examples/editor.json",
        tmp_path / "a.png",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)),
    )
    assert result.returncode == 1 and "File too large" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_kill_in_mid_write_leaves_no_partial_file(tmp_path):
    """strace delivers the signal as the picture is being written."""
    (tmp_path / "a.png").write_text("old")
    trace = ["strace", "-f", "-qq", "-e", "trace=fchmod", "-e", "inject=fchmod:signal=KILL"]
    result = subprocess.run([*trace, RENDER, SCENES / "examples/editor.json", tmp_path / "a.png"], capture_output=True)
    assert b"SIGKILL" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_closed_pipe_is_an_error():
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([RENDER, SCENES / "examples/editor.json", "-"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert result.returncode == 1 and b"Broken pipe" in result.stderr


def test_replacing_keeps_a_link_and_the_permissions(tmp_path):
    (tmp_path / "real.png").touch(0o600)
    (tmp_path / "link.png").symlink_to("real.png")
    render("-", tmp_path / "link.png", scene=RED, check=True)
    assert (tmp_path / "link.png").is_symlink() and (tmp_path / "real.png").stat().st_mode & 0o777 == 0o600
    assert pixels(tmp_path / "real.png").shape == (10, 20, 4)


def test_inspect():
    scene = SCENES / "geometry/bounds-origin-xy-scrolls-subviews.json"
    report = json.loads(
        render("inspect", scene, "--json", "--hit", "30,30", "--convert", "-1,2,3,4", "--from", "child").stdout
    )
    assert report["views"][2] == {
        "id": "child",
        "path": "root.subviews[0].subviews[0]",
        "frame": [0, 0, 50, 50],
        "bounds": [0, 0, 50, 50],
        "center": [25, 25],
        "anchorPoint": [0.5, 0.5],
        "transform": [1, 0, 0, 1, 0, 0],
        "absoluteTransform": [1, 0, 0, 1, 5, -5],
        "frameInWindow": [5, -5, 50, 50],
    }
    assert (report["hit"], report["converted"]) == ("child", [4, -3, 3, 4])
    assert json.loads(render("inspect", scene, "--json", "--hit", "-5,0").stdout)["hit"] is None
    assert b"\n    child  frame (0, 0, 50, 50)" in render("inspect", scene).stdout


def test_batch_goes_on_past_a_bad_scene(tmp_path):
    for name, scene in [("a/b", RED), ("a/bad", {"frame": 1}), ("z", RED)]:
        save(tmp_path / f"in/{name}.json", scene)
    result = render("batch", tmp_path / "in", tmp_path / "out", "--format", "jpeg", "--jobs", 2)
    assert (
        result.returncode == 1
        and "1 of 3" in result.stderr
        and "a/bad.json" in result.stderr
        and "\r" not in result.stderr
    )
    assert sorted(str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*.jpg")) == ["out/a/b.jpg", "out/z.jpg"]


def test_batch_shows_progress_on_a_terminal(tmp_path):
    save(tmp_path / "in/a.json", RED)
    main, terminal = pty.openpty()
    subprocess.run([RENDER, "batch", tmp_path / "in", tmp_path / "out"], stderr=terminal, check=True)
    eventually(lambda: "█ 1/1" in os.read(main, 999).decode())


def test_bytes_depend_on_neither_threads_nor_avx2(tmp_path):
    settings = [
        {"VIEWRASTER_THREADS": "1"},
        {"VIEWRASTER_THREADS": "7"},
        {"VIEWRASTER_NO_AVX2": "1"},
        {"VIEWRASTER_NO_AVX512": "1"},
    ]
    for number, env in enumerate(settings):
        render("batch", SCENES, tmp_path / str(number), "--scale", 2.7, "--jobs", 999, env=env, check=True)
    first, *others = (
        [path.read_bytes() for path in sorted((tmp_path / str(number)).rglob("*.png"))] for number in range(4)
    )
    assert len(first) > 100 and others == [first, first, first]


def test_a_finger_drawing_has_the_same_bytes_on_every_processor():
    path = "M5 5" + "".join(f"L{n * 37.3 % 90:.1f} {n * 23.9 % 90:.1f}" for n in range(60))
    line = {"path": path, "stroke": "#2050e0c0", "lineWidth": 3.3, "lineCap": "round", "lineJoin": "round"}
    scene = {"size": [90, 90], "scale": 3, "root": {"drawing": [line]}}
    settings = ({}, {"VIEWRASTER_NO_AVX2": "1"}, {"VIEWRASTER_NO_AVX512": "1"}, {"VIEWRASTER_THREADS": "1"})
    assert len({render("-", "-", scene=scene, env=env, check=True).stdout for env in settings}) == 1


def test_scene_without_text_or_heic_loads_no_library_for_them():
    def loaded(name):
        return render(SCENES / name, "-", env={"LD_DEBUG": "files"}).stderr

    assert "libpango" not in loaded("masks/image.json") and "libheif" not in loaded("masks/image.json")
    assert "libpango" in loaded("masks/text.json")


def test_schema_takes_every_scene_and_refuses_a_typo():
    schema = json.loads(render("schema").stdout)
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)
    scenes = [path for path in SCENES.rglob("*.json") if ".xcassets" not in str(path)]
    assert [path.name for path in scenes if not validator.is_valid(json.loads(path.read_text()))] == []
    assert validator.is_valid(RED) and not validator.is_valid({"root": {"clipToBounds": True}})


def test_help_version_and_presets():
    assert b"--max-bytes" in render("--help").stdout
    assert b"Cairo 1." in render("--version").stdout
    assert b"whatsapp 512x512 webp 100 KB" in b" ".join(render("presets").stdout.split())
    assert render().returncode == 2 and '"inspect"' in render("inspct", "a.json").stderr
