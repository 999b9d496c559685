import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import unquote

import pytest
from hostile import scribble
from programs import BINARIES, NO_WORK_LIMIT, RED, SCENES, SLOW, eventually, multipart, pixels, render

STAR = (SCENES / "assets/star.png").read_bytes()


def showing(name):
    return {"frame": [0, 0, 40, 40], "image": name}


@pytest.mark.parametrize(
    ("query", "flags", "kind"),
    [
        ("", "", "png"),
        ("preset=whatsapp&view=star", "--preset whatsapp --view star", "webp"),
        ("format=jpg&width=99&background=%23123&debug", "--format jpeg --width 99 --background #123 --debug", "jpeg"),
    ],
)
def test_bytes_equal_the_commands(server, query, flags, kind):
    scene = SCENES / "examples/editor.json"
    parts = [
        ("scene", scene.read_bytes()),
        ("../assets/star.png", STAR),
        ("../assets/hills.jpg", (SCENES / "assets/hills.jpg").read_bytes()),
    ]
    reply = server.post(f"/v1/render?{query}", **multipart(parts))
    assert (reply.status, reply.headers["Content-Type"], reply.headers["X-Render-Warnings"]) == (
        200,
        f"image/{kind}",
        "0",
    )
    assert reply.body == render(scene, "-", *flags.split()).stdout


def test_inspect_and_warnings(server):
    scene = {**RED, "bad\r\nX-Injected: é": 1}
    report = server.post("/v1/inspect?hit=1,1", scene).json
    assert len(report.pop("warnings")) == 1 and report == json.loads(
        render("inspect", "-", "--json", "--hit", "1,1", scene=scene).stdout
    )
    headers = server.post("/v1/render", scene).headers
    assert (
        headers["X-Render-Warnings"] == "1"
        and "X-Injected" not in headers
        and "é" in unquote(headers["X-Render-Warning-Text"])
    )


@pytest.mark.parametrize(
    ("path", "options", "status", "words"),
    [
        ("/v1/render", {"body": b"{"}, 400, "line 1"),
        ("/v1/render", {}, 400, "empty"),
        ("/v1/render?widht=1", {"body": RED}, 400, '"width"'),
        ("/v1/inspect?hit=1", {"body": RED}, 400, "X,Y"),
        ("/v1/render", multipart([("photo", STAR)]), 400, '"scene"'),
        ("/v1/render", multipart([("scene", RED)] * 2), 400, "two parts"),
        ("/v1/render", {"body": b"x", "headers": {"Content-Type": "multipart/form-data"}}, 400, "malformed"),
        ("/v1/render", {"body": {"frame": 1}}, 422, "root.frame"),
        ("/v1/render?scale=9999", {"body": RED}, 422, "32,767"),
        ("/v1/render", multipart([("scene", showing("a")), ("a", STAR[:999])]), 422, "cut off"),
        ("/v1/other", {}, 404, "no such route"),
        ("/healthz", {}, 405, "GET"),
    ],
)
def test_errors_are_problem_json(server, path, options, status, words):
    reply = server.post(path, **options)
    assert (reply.status, reply.json["status"], reply.headers["Content-Type"]) == (
        status,
        status,
        "application/problem+json",
    )
    assert words in reply.json["detail"]


def test_token(serve):
    server = serve(RENDER_TOKEN="s3cret")
    values = ["", "Bearer s3cre", "Bearer s3crets3cret", "Basic s3cret", "Bearer s3cret", "bearer s3cret"]
    assert [server.post("/v1/render", RED, headers={"Authorization": value}).status for value in values] == [
        401
    ] * 4 + [200] * 2
    assert (
        server.post("/v1/inspect", RED).headers["WWW-Authenticate"] == "Bearer" and server.get("/healthz").status == 200
    )
    assert [server.get(path, body=RED).status for path in ("other", "v1/inspect", "//v1/inspect")] == [404] * 3
    assert "s3cre" not in server.log.read_text()


def test_a_secret_lets_it_listen_beyond_loopback(serve):
    for name in ("RENDER_TOKEN", "RENDER_SIGNING_KEY"):
        assert "warning" not in serve("--host", "0.0.0.0", **{name: "secret"}).messages


def test_wrong_start_is_explained(server):
    def start(*options):
        return subprocess.run([BINARIES / "render-server", *options], capture_output=True, text=True, timeout=20)

    assert "in use" in start("--port", str(server.port)).stderr and start("--assets", "/no/such/folder").returncode == 2


def test_scene_reads_nothing_outside_the_assets_folder(serve, tmp_path):
    for name in ("assets/in.png", "assets-private/out.png"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_bytes(STAR)
    (tmp_path / "assets/alias.png").symlink_to("in.png")
    (tmp_path / "assets/link.png").symlink_to("../assets-private/out.png")
    (tmp_path / "assets/door").symlink_to("../assets-private")
    server = serve("--assets", tmp_path / "assets")
    assert [server.post("/v1/render", showing(name)).status for name in ("in.png", "alias.png")] == [200, 200]
    for name in [
        "../assets-private/out.png",
        "../assets/in.png",
        str(tmp_path / "assets/in.png"),
        "link.png",
        "door/out.png",
        "none.png",
        "in.png\0",
    ]:
        for scene in (showing(name), {"text": "a", "fonts": [name]}):
            reply = server.post("/v1/render", scene)
            assert reply.status == 422 and "neither a part" in reply.json["detail"]
            assert str(tmp_path) not in reply.json["detail"].replace(name, "")
    assert serve().post("/v1/render", showing("Scenes/assets/star.png")).status == 422


def test_no_request_sees_anothers_parts(server):
    red = render("-", "-", scene=RED).stdout
    for name in ("mine.png", "star.png"):
        assert [
            *pixels(server.post("/v1/render", **multipart([("scene", showing(name)), (name, red)])).body)[0, 0]
        ] == [255, 0, 0, 255]
    assert server.post("/v1/render", showing("mine.png")).status == 422
    assert (
        server.metric("cache_bytes") == 0 and pixels(server.post("/v1/render", showing("star.png")).body)[0, 0, 3] == 0
    )


def test_body_limit(server, serve):
    assert server.post("/v1/render", json.dumps(RED).ljust(64_000_000)).status == 200
    assert server.post("/v1/render", b" " * 64_000_001).status == 413
    assert server.post("/v1/render", headers={"Content-Length": str(10**12)}).status == 413
    small = serve("--max-body-bytes", 1000, "--max-views", 1)
    assert small.post("/v1/render", iter([b" " * 600] * 2)).status == 413
    assert "views" in small.post("/v1/render", {"subviews": [{}]}).json["detail"]


def test_bodies_in_flight_have_a_total_bound(serve):
    server = serve("--max-body-bytes", 1000, "--max-total-body-bytes", 1000)
    with socket.create_connection(("127.0.0.1", server.port)) as stalled:
        stalled.sendall(b"POST /v1/render HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000\r\n\r\n" + b" " * 990)
        eventually(lambda: server.metric("body_bytes") == 990)
        statuses = []
        eventually(lambda: statuses.append(server.post("/v1/render", RED).status) or statuses[-1] == 200)
        assert set(statuses) <= {200, 429} and server.metric("body_bytes") == 0
        stalled.sendall(b" " * 10)
        assert stalled.recv(12) == b"HTTP/1.1 429"


def test_full_queue_is_refused_and_the_deadline_covers_waiting(serve):
    server = serve("--workers", 1, "--queue", 1, "--timeout", 2)
    with ThreadPoolExecutor() as pool:
        replies = [pool.submit(server.post, "/v1/render", SLOW) for _ in range(2)]
        eventually(lambda: (server.metric("workers_busy"), server.metric("queue_depth")) == (1, 1))
        refused = server.post("/v1/render", RED)
        assert (refused.status, refused.headers["Retry-After"], server.get("/healthz").status) == (429, "1", 200)
        assert [reply.result().status for reply in replies] == [504, 504]
    assert server.metric("workers_busy") == 0 and server.post("/v1/render", RED).status == 200


@pytest.mark.parametrize(
    "make",
    [
        lambda: scribble(50_000, 4000, stroke="red", fill="blue"),
        lambda: {"frame": [0, 0, 99, 1e9], "text": "word " * 9_000_000, "numberOfLines": 0, "size": [99, 99]},
    ],
)
def test_deadline_stops_work_inside_one_view(serve, make):
    """Each would take many times its deadline."""
    assert serve("--timeout", 1, *NO_WORK_LIMIT).post("/v1/render", make()).status == 504


@pytest.mark.parametrize(
    "start",
    [
        b"",
        b"POST /v1/render HTTP/1.1\r\nX: ",
        b"POST /v1/render HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999\r\n\r\n",
    ],
)
def test_idle_and_dripping_connections_are_closed(serve, start):
    with socket.create_connection(("127.0.0.1", serve("--idle-timeout", 1).port), timeout=0.2) as connection:
        connection.sendall(start)

        def is_closed():
            try:
                connection.sendall(start[:1])
                return connection.recv(1) == b""
            except OSError as error:
                return not isinstance(error, TimeoutError)

        eventually(is_closed)


def test_sigterm_fails_the_health_check_and_finishes_accepted_work(server):
    body = json.dumps(RED).encode()
    with socket.create_connection(("127.0.0.1", server.port)) as accepted:
        accepted.sendall(
            b"POST /v1/render HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body[:5])
        )
        eventually(lambda: server.metric("body_bytes") == 5)
        server.process.terminate()
        eventually(lambda: server.get("/healthz").status == 503)
        assert server.post("/v1/render", RED).status == 503
        accepted.sendall(body[5:])
        assert accepted.recv(12) == b"HTTP/1.1 200"
    assert server.process.wait(20) == 0


def test_log_and_metrics(server):
    ids = [
        server.post("/v1/render", showing("star.png"), headers={"X-Request-Id": given}).headers["X-Request-Id"]
        for given in ("job-1", 'a"b')
    ]
    server.get("/%0Aforged")
    eventually(lambda: server.log.read_text().count("\n") == 3)
    lines = [json.loads(line) for line in server.log.read_text().splitlines()]
    assert [line["requestId"] for line in lines[:2]] == ids and ids[0] == "job-1" and ids[1].isalnum()
    assert [line["status"] for line in lines] == [200, 200, 404]
    names = [
        'requests_total{route="/v1/render",status="200"}',
        'stage_duration_seconds_bucket{stage="paint",le="+Inf"}',
        "cache_hits_total",
        "cache_misses_total",
    ]
    assert [server.metric(name) for name in names] == [2, 2, 1, 1]


def test_schemathesis_finds_no_reply_outside_the_description(serve, tmp_path):
    server = serve("--max-output-pixels", 4_000_000)
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_headers_conformance,response_schema_conformance"
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{server.url}/openapi.json",
        "--checks",
        checks,
        "--seed",
        "1",
    ]
    result = subprocess.run(
        [*command, "--max-examples", "40", "--phases", "examples,fuzzing", "--suppress-health-check", "all"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout
    statuses = {
        line["status"]
        for line in map(json.loads, server.log.read_text().splitlines())
        if line.get("path", "").startswith("/v1/")
    }
    assert {200, 400} <= statuses and server.process.poll() is None


@pytest.mark.parametrize(
    "content_type, disposition, before, after",
    [
        ('multipart/form-data; boundary="X"', "form-data; name={}; filename=f; filename*=utf-8''f", "", ""),
        ("multipart/form-data; boundary=X; charset=UTF-8", 'form-data; name="{}"', "", "\r\n"),
        ("Multipart/Form-Data;charset=UTF-8;Boundary=X", 'form-data;filename="a;name=b";NAME="{}"', "", "\r\n"),
        ("multipart/form-data; boundary=X", 'form-data; name="{}"', "A preamble.\r\n", "\r\nAn epilogue.\r\n--X\r\n"),
    ],
)
def test_multipart_as_clients_write_it(server, content_type, disposition, before, after):
    scene = json.dumps({"size": [32, 24], "image": "photo"}).encode()
    photo = (SCENES / "assets/hills.png").read_bytes() + b"\r\n--Xylophone\r\n"
    parts = [
        f"--X \r\nContent-Type: text/plain\r\ncontent-disposition: {disposition.format(name)}\r\n\r\n".encode()
        + data
        + b"\r\n"
        for name, data in [("scene", scene), ("photo", photo), ("empty", b"")]
    ]
    body = before.encode() + b"".join(parts) + b"--X--" + after.encode()
    reply = server.post("/v1/render", body, headers={"Content-Type": content_type})
    assert reply.body == server.post("/v1/render", {"size": [32, 24], "image": "hills.png"}).body
    assert server.post("/v1/render", b"".join(parts), headers={"Content-Type": content_type}).status == 400
