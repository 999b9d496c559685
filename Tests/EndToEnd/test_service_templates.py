"""The service's templates, shared fonts and signed links."""

import hashlib
import hmac
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from programs import BINARIES, SCENES, eventually, multipart, render, save

FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf")
CARD = SCENES / "templates/card.json"
FOLDERS = ("--templates", SCENES / "templates", "--assets", SCENES / "assets")
LINK = "/v1/templates/card?name.text=A%26B+%F0%9F%8C%99&scale=1"


def alone(*options):
    return render(CARD, "-", "--strict", *options).stdout


def signed(link, key=b"key"):
    return f"{link}&sig={hmac.new(key, link.encode(), hashlib.sha256).hexdigest()}"


@pytest.fixture
def brand(tmp_path):
    """A folder with a font that the machine does not have, since its name is changed."""
    (tmp_path / "fonts").mkdir()
    data = FONT.read_bytes()
    for encoding in ("ascii", "utf-16-be"):
        data = data.replace("DejaVu".encode(encoding), "Brandy".encode(encoding))
    (tmp_path / "fonts/brand.ttf").write_bytes(data)
    return tmp_path / "fonts"


def test_a_post_equals_the_command(serve):
    server = serve(*FOLDERS)
    expected = alone("--set", "name.text=Hi", "--set", "name.font.size=20", "--format", "jpeg")
    for changes in ({"name.text": "Hi", "name.font.size": 20}, {"name": {"text": "Hi", "font.size": "20"}}):
        assert server.post("/v1/templates/card?format=jpeg", changes).body == expected
    assert server.post("/v1/templates/card").body == alone()
    parts = multipart([("set", {"avatar.image": "mine"}), ("mine", (SCENES / "assets/turned.jpg").read_bytes())])
    assert server.post("/v1/templates/card", **parts).body == alone("--set", "avatar.image=../assets/turned.jpg")
    assert "placeholder" in server.post("/v1/templates/card", {"avatar.image": "mine"}).headers["X-Render-Warning-Text"]
    assert server.metric('requests_total{route="/v1/templates/{name}",status="200"}') >= 4


def test_faults_have_their_status(serve):
    server = serve(*FOLDERS)
    assert 'did you mean "card"' in server.get("/v1/templates/cart").json["detail"]
    assert server.get("/v1/templates/../templates/card").status == 404
    assert server.get("/v1/templates/card?sclae=2").status == 400
    assert server.post("/v1/templates/card", b"{").status == 400
    reply = server.post("/v1/templates/card", {"nmae.text": "a"})
    assert reply.status == 422 and 'did you mean "name"' in reply.json["detail"] and "/" not in reply.json["detail"]


def test_a_change_reads_nothing_outside(serve, tmp_path):
    save(tmp_path / "all/sub/a.json", {"id": "a", "frame": [0, 0, 9, 9], "image": "../star.png"})
    for path in ("all/star.png", "secret.png"):
        shutil.copy(SCENES / "assets/star.png", tmp_path / path)
    (tmp_path / "all/sub/link.png").symlink_to(tmp_path / "secret.png")
    server = serve("--templates", tmp_path / "all")
    assert server.get("/v1/templates/sub/a").status == 200
    for name in ("../../secret.png", tmp_path / "secret.png", "link.png"):
        assert server.get(f"/v1/templates/sub/a?a.image={name}").status == 422
    assert server.post("/v1/render", {"image": "star.png"}).status == 422


def test_a_link_can_be_cached(serve):
    server = serve(*FOLDERS, "--max-age", 500)
    reply = server.get(LINK)
    assert reply.body == alone("--set", "name.text=A&B 🌙", "--scale", 1)
    assert reply.headers["Cache-Control"] == "public, max-age=500"
    again = server.get(LINK, headers={"If-None-Match": f'"x", W/{reply.headers["ETag"]}'})
    assert (again.status, again.body, again.headers["ETag"]) == (304, b"", reply.headers["ETag"])
    assert server.get(LINK + "&name.alpha=0.5", headers={"If-None-Match": reply.headers["ETag"]}).status == 200
    assert server.get(LINK + "&avatar.image=gone").headers["Cache-Control"] == "public, max-age=60"


def test_signed_links(serve):
    server = serve(*FOLDERS, RENDER_SIGNING_KEY="key", RENDER_TOKEN="token")
    reply = server.get(signed(LINK))
    assert reply.status == 200 and reply.headers["Cache-Control"].startswith("public")
    assert server.get(signed(LINK), body=b'{"name.text": "forged"}').body == reply.body
    assert server.get(signed("/v1/templates/card").replace("&", "?")).status == 200
    forged = [
        signed(LINK, b"other"),
        signed(LINK).replace("A%26B", "AB"),
        signed(LINK).replace("&sig", "&scale=2&sig"),
        LINK + "&sig=",
    ]
    assert [server.get(link).status for link in forged] == [403] * 4
    assert server.get(LINK).status == server.post(signed(LINK), {}).status == 401
    assert server.post(signed("/v1/render?scale=1"), {}).status == 401
    with_token = server.get(LINK, headers={"Authorization": "Bearer token"})
    assert with_token.headers["Cache-Control"].startswith("private")
    assert all(b"key" not in Path(f"/proc/{worker}/environ").read_bytes() for worker in server.workers())
    assert serve(*FOLDERS, RENDER_SIGNING_KEY="key").get(LINK).status == 403
    assert serve(*FOLDERS, RENDER_TOKEN="token").get(signed(LINK)).status == 401


def test_shared_fonts_are_as_a_scenes_own(serve, brand):
    scene = {"text": "Brand", "font": {"family": "Brandy Serif", "size": 30}}
    expected = render("-", "-", "--strict", scene={**scene, "fonts": [str(brand / "brand.ttf")]}).stdout
    assert expected and render("-", "-", "--fonts", brand, scene=scene).stdout == expected
    server = serve("--fonts", brand)
    assert server.post("/v1/render?strict", scene).body == expected
    beside = multipart([("scene", {**scene, "fonts": ["own"]}), ("own", FONT.read_bytes())])
    assert server.post("/v1/render?strict", **beside).body == expected
    plain = {"text": "Plain 😀"}
    assert server.post("/v1/render", plain).body == render("-", "-", scene=plain).stdout


def test_templates_and_fonts_are_read_once(serve, brand, tmp_path):
    template = save(tmp_path / "all/a.json", {"text": "Brand", "font": {"family": "Brandy Serif"}})
    expected = render(template, "-", "--strict", "--fonts", brand).stdout
    server = serve("--templates", template.parent, "--fonts", brand, "--workers", 1)
    template.write_text("broken")
    shutil.rmtree(brand)
    (worker,) = server.workers()
    os.kill(worker, signal.SIGKILL)
    eventually(lambda: server.metric('worker_restarts_total{cause="crash"}') == 1)
    assert server.get("/v1/templates/a").body == expected


@pytest.mark.parametrize(
    "option, name, content, words",
    [
        ("--templates", "a.json", '{"frame": [0, 0', "a.json: line 1"),
        ("--templates", "a.json", '{"alpha": "x"}', "a.json: root.alpha"),
        ("--templates", "a.json", '{"constraints": ["b.width == 1"]}', "a.json"),
        ("--templates", "a.json", '{"text": "a", "fonts": ["gone.ttf"]}', "gone.ttf"),
        ("--templates", "a.txt", "", "no scene"),
        ("--fonts", "a.ttf", "text", "a.ttf"),
        ("--fonts", "a.txt", "", "no font"),
    ],
)
def test_a_bad_one_stops_the_start(tmp_path, option, name, content, words):
    (tmp_path / name).write_text(content)
    command = [BINARIES / "render-server", "--port", "0", option, tmp_path]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1 and words in result.stderr and "listening" not in result.stderr
