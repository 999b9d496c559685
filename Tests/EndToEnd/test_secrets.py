"""What a scene, a sheet or a web page cannot learn or reach under the default settings."""

import os
import subprocess

import pytest
from programs import BINARIES, RED, SCENES, refusal, render, save

SECRET = "hunter2"
FRAME = {"frame": [0, 0, 40, 40]}
STAR = (SCENES / "assets/star.png").read_bytes()


@pytest.mark.parametrize("url", ["{0}/404?sig=%s", "{0}/500#%s", "http://me:%s@{1}/a", "{1}/a?key=%s", "ftp://a/b?%s"])
def test_no_message_shows_the_secrets_of_a_url(origin, serve, tmp_path, url):
    url = (url % SECRET).format(origin.url, origin.url.removeprefix("http://"))
    for key in ("image", "video"):
        assert SECRET not in refusal({**FRAME, key: url}, "--allow-url", origin.url)
    assert SECRET not in refusal({"root": {**FRAME, "text": "a"}, "fonts": [url]}, "--allow-url", origin.url)
    save(tmp_path / "cards/a.json", {**FRAME, "id": "a", "image": url, "placeholderImage": "star.png"})
    server = serve("--allow-url", origin.url, "--templates", tmp_path / "cards", "--assets", SCENES / "assets")
    warning = server.get("/v1/templates/a").headers["X-Render-Warning-Text"]
    failure = server.post("/v1/render", {**FRAME, "image": url}).json["detail"]
    assert "placeholder" in warning and "cannot read" in failure
    server.process.terminate()
    server.process.wait()
    assert SECRET not in warning + failure + server.messages + server.log.read_text()


@pytest.mark.parametrize("text", ["TOKEN=%s\n", '"%s"', "<%s></b>", "<a><%s></a>", "<svg><%s></svg", "a,%s\n1,2\n"])
def test_no_message_quotes_a_file_of_another_kind(tmp_path, text):
    (tmp_path / "keys").write_text(text % SECRET)
    scenes = [
        {**RED, "filters": [{"lut": "keys"}]},
        {**FRAME, "image": "keys"},
        {**FRAME, "video": "keys"},
        {"root": {**FRAME, "text": "a"}, "fonts": ["keys"]},
    ]
    results = [render("-", "-", scene=scene, cwd=tmp_path) for scene in scenes]
    results.append(render("keys", "-", cwd=tmp_path))
    results.append(render("batch", "-", "out", "--data", "keys", scene=RED, cwd=tmp_path))
    for result in results:
        assert result.returncode == 1 and SECRET not in result.stderr


def test_a_confined_folder_hides_its_dotfiles(serve, tmp_path):
    names = ["star.png", ".star.png", ".git/star.png"]
    for name in names:
        (tmp_path / "assets" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "assets" / name).write_bytes(STAR)
    (tmp_path / "assets/link.png").symlink_to(".star.png")
    server = serve("--assets", tmp_path / "assets")
    statuses = [server.post("/v1/render", {"image": name}).status for name in [*names, "link.png"]]
    assert statuses == [200, 422, 422, 422]


@pytest.fixture
def folders(tmp_path):
    for name in ("work", "cards", "sheets", "granted", "private"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.png").write_bytes(STAR)
    (tmp_path / "work/.a.png").write_bytes(STAR)
    (tmp_path / "work/link.png").symlink_to(tmp_path / "private/a.png")
    return tmp_path


def test_a_row_reads_only_near_its_files(folders):
    save(folders / "cards/card.json", {**FRAME, "id": "a", "image": "a.png"})
    allowed = ["a.png", "../work/a.png", "../sheets/a.png", f"{folders}/granted/a.png"]
    refused = ["../private/a.png", f"{folders}/private/a.png", "../work/.a.png", "../work/link.png"]
    (folders / "sheets/rows.csv").write_text("\n".join(["a.image", *allowed, *refused]))
    options = ["--data", "../sheets/rows.csv", "--assets", "../granted"]
    result = render("batch", "../cards/card.json", "out", *options, cwd=folders / "work")
    assert sorted(os.listdir(folders / "work/out")) == ["1.png", "2.png", "3.png", "4.png"]
    assert result.stderr.count("lies outside the folders") == 4


def test_a_scene_without_a_file_reads_only_the_working_folder(folders):
    def opens(name, *options):
        return render("-", "-", *options, scene={"image": name}, cwd=folders / "work").returncode == 0

    assert opens("a.png") and opens("../granted/a.png", "--assets", "../granted")
    assert not any(map(opens, ["../private/a.png", f"{folders}/private/a.png", ".a.png", "link.png"]))
    own = save(folders / "cards/own.json", {"image": "../private/a.png"})
    assert render(own, "-", cwd=folders / "work").returncode == 0


@pytest.mark.parametrize(
    "headers, code",
    [
        ({}, None),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, None),
        ({"Host": "[::1]:1"}, None),
        ({"Origin": "https://pages.example"}, "foreign-origin"),
        ({"Origin": "null"}, "foreign-origin"),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, "foreign-origin"),
        ({"Host": "rebound.example", "Origin": "http://rebound.example"}, "foreign-host"),
        ({"Host": "127.0.0.1.rebound.example"}, "foreign-host"),
    ],
)
def test_a_server_without_a_token_serves_no_web_page(server, serve, headers, code):
    reply = server.post("/v1/render", RED, headers=headers)
    assert (reply.status, reply.json and reply.json["code"]) == (403 if code else 200, code)
    guarded = serve(RENDER_TOKEN="token")
    assert guarded.post("/v1/render", RED, headers={**headers, "Authorization": "Bearer token"}).status == 200


@pytest.mark.parametrize(
    "options, environment",
    [(["--host", "0.0.0.0"], {}), (["--host", "0.0.0.0"], {"RENDER_TOKEN": ""}), ([], {"RENDER_TOKEN": ""})],
)
def test_an_open_server_does_not_start(options, environment):
    command = [BINARIES / "render-server", "--port", "0", *options]
    result = subprocess.run(command, env={**os.environ, **environment}, capture_output=True, text=True, timeout=20)
    assert result.returncode == 2 and "--no-auth" in result.stderr and "listening" not in result.stderr


def test_no_auth_lets_anyone_in(serve):
    server = serve("--no-auth", RENDER_TOKEN="")
    assert server.post("/v1/render", RED, headers={"Host": "render.example"}).status == 200


def test_a_signing_key_alone_refuses_all_that_is_unsigned(serve):
    server = serve("--templates", SCENES / "templates", "--assets", SCENES / "assets", RENDER_SIGNING_KEY="key")
    for path in ("/v1/templates/card?name.text=a", "/v1/templates/card?sig=00", "/v1/render", "/v1/inspect"):
        assert server.post(path, RED).json["code"] == "bad-signature"
    assert server.get("/healthz").status == 200
