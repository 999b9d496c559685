"""The service's worker processes, and clients that misbehave."""

import os
import resource
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from programs import PROJECT, RED, SCENES, SLOW, Server, eventually, multipart, render, start_request

STORY = {"frame": [0, 0, 900, 900], "image": "hills.jpg"}


def restarts(server, cause):
    return server.metric(f'worker_restarts_total{{cause="{cause}"}}')


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSEGV])
def test_dead_worker_fails_only_its_own_request(serve, number):
    server = serve("--workers", 2, "--assets", SCENES / "assets")
    with ThreadPoolExecutor(6) as pool:
        replies = [pool.submit(server.post, "/v1/render", STORY) for _ in range(150)]
        replies[10].result()
        os.kill(min(server.workers()), number)
        failed = [reply.result() for reply in replies if reply.result().status != 200]
    assert len(failed) <= 1 and all(f"signal {number}" in reply.json["detail"] for reply in failed), failed
    eventually(lambda: (restarts(server, "crash"), server.metric("workers_ready")) == (1, 2))


def test_crash_is_a_problem_reply(serve):
    server = serve("--workers", 1)
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(server.post, "/v1/render", SLOW)
        eventually(lambda: server.metric("workers_busy") == 1)
        os.kill(*server.workers(), signal.SIGSEGV)
    assert (reply.result().status, reply.result().headers["Content-Type"]) == (500, "application/problem+json")
    assert server.post("/v1/render", RED).status == 200


def test_deadline_holds_for_a_worker_that_has_stopped(serve):
    server = serve("--workers", 1, "--timeout", 0.5)
    (worker,) = server.workers()
    os.kill(worker, signal.SIGSTOP)
    assert server.post("/v1/render", RED).status == 504
    eventually(lambda: server.workers() - {worker} and server.metric("workers_ready") == 1)
    assert server.post("/v1/render", RED).status == 200 and restarts(server, "deadline") == 1


def test_clients_that_leave_give_up_their_places(serve):
    server = serve("--workers", 1, "--queue", 2, "--timeout", 600)
    with ExitStack() as stack:
        for _ in range(3):
            stack.enter_context(start_request(server.port, SLOW))
        eventually(lambda: (server.metric("workers_busy"), server.metric("queue_depth")) == (1, 2))
    eventually(lambda: server.log.read_text().count('"status":499') == 3)
    assert server.post("/v1/render", RED).status == 200 and restarts(server, "abandoned") >= 1


def test_client_that_only_closes_its_sending_side_is_answered(server):
    scene = {**SLOW, "root": {"subviews": SLOW["root"]["subviews"][:2]}}
    with start_request(server.port, scene) as connection:
        connection.shutdown(socket.SHUT_WR)
        reply = connection.makefile("rb").read()
    assert reply.startswith(b"HTTP/1.1 200") and reply.endswith(render("-", "-", scene=scene).stdout)


def test_health_fails_while_no_worker_can_be_started(serve):
    server = serve("--workers", 1)
    # A child inherits this, and cannot even load.
    resource.prlimit(server.process.pid, resource.RLIMIT_STACK, (4096, -1))
    os.kill(*server.workers(), signal.SIGKILL)
    eventually(lambda: server.get("/healthz").status == 503)
    assert server.post("/v1/render", RED).status == 503
    resource.prlimit(server.process.pid, resource.RLIMIT_STACK, (8 << 20, -1))
    eventually(lambda: server.post("/v1/render", RED).status == 200)


def test_workers_are_limited_and_know_no_secret(serve):
    server = serve("--workers", 2, "--max-memory-bytes", 600_000_000, RENDER_TOKEN="s3cret")
    assert len(server.workers()) == 2
    for worker in server.workers():
        assert resource.prlimit(worker, resource.RLIMIT_DATA) == (300_000_000, 300_000_000)
        assert resource.prlimit(worker, resource.RLIMIT_STACK)[1] <= 8 << 20
        assert "Seccomp:\t2" in Path(f"/proc/{worker}/status").read_text()
        assert b"s3cret" not in Path(f"/proc/{worker}/environ").read_bytes()
    layers = {"size": [9000, 9000], "backdropBlur": 1}
    reply = server.post("/v1/render", layers, headers={"Authorization": "Bearer s3cret"})
    assert reply.status == 422 and "memory" in reply.json["detail"]


def test_workers_end_with_the_server(serve):
    server = serve()
    workers = server.workers()
    server.process.kill()

    def is_running(worker):
        try:
            return "State:\tZ" not in Path(f"/proc/{worker}/status").read_text()
        except OSError:
            return False

    eventually(lambda: not any(map(is_running, workers)))


@pytest.mark.parametrize("role", ["worker", "tool"])
def test_sandbox(tmp_path, role):
    for name in ("allowed", "secret"):
        (tmp_path / name).write_text("text")
    source = PROJECT / "Sources/C/CSandbox"
    probe = [PROJECT / "Tests/EndToEnd/sandbox_probe.c", source / "sandbox.c", "-lseccomp"]
    subprocess.run(["cc", "-I", source / "include", *probe, "-o", tmp_path / "probe"], check=True)
    done = subprocess.check_output([tmp_path / "probe", role], cwd=tmp_path, text=True).split()
    if done == ["unsupported"]:
        pytest.skip("the kernel has no Landlock")
    assert done == ["read-allowed", "thread"]


@pytest.mark.parametrize(
    "keys",
    [
        {"text": "สวัสดีครับ ภาษาไทย សួស្តីពិភពលោក 你好 👋"},
        {"text": "Hi", "font": {"family": "DejaVu Serif"}},
        {"image": "hills.heic"},
    ],
)
def test_confined_worker_loads_all_that_the_command_does(server, keys):
    scene = {"frame": [0, 0, 70, 200], "numberOfLines": 0, **keys}
    assert server.post("/v1/render", scene).body == render("-", "-", scene=scene, cwd=SCENES / "assets").stdout


def test_deepest_scene_that_can_be_allowed(serve):
    view = '{"frame": [0, 0, 50, 300], "alpha": 0.999, "backgroundColor": "red", "subviews": ['
    assert serve("--max-depth", 1000).post("/v1/render", view * 999 + "]}" * 999).status == 200


def test_stalled_uploads_lock_nobody_out_and_do_not_hold_off_sigterm(serve):
    server = serve("--timeout", 1, "--idle-timeout", 600)
    with ExitStack() as stack:
        for _ in range(4):
            stack.enter_context(start_request(server.port, bytes(63_999_990), declared=64_000_000))
        eventually(lambda: server.metric("body_bytes") == 4 * 63_999_990)
        assert server.post("/v1/render", **multipart([("scene", RED), ("a", bytes(5_000_000))])).status == 200
        server.process.terminate()
        assert server.process.wait(20) == 0


def test_quick_start_does_not_pay_for_a_stall(serve):
    server = serve("--idle-timeout", 1)
    with start_request(server.port, bytes(9_000_000), declared=10_000_000) as connection:

        def is_dropped():
            try:
                return connection.send(b" ") and server.log.read_text()
            except OSError:
                return True

        eventually(is_dropped)


def test_idle_connections_lock_nobody_out(serve):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    server = serve("--idle-timeout", 600)
    with ExitStack() as stack:
        for _ in range(4200):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert server.post("/v1/render", RED).status == 200


def test_log_that_nobody_reads(tmp_path):
    os.mkfifo(tmp_path / "log")
    reader = os.open(tmp_path / "log", os.O_RDONLY | os.O_NONBLOCK)
    server = Server(tmp_path / "log")
    try:
        # Each line is 1.3 KB.
        assert {server.get("/" + "%01" * 200).status for _ in range(3500)} == {404}
        assert server.post("/v1/render", RED).status == 200 and server.metric("log_lines_dropped_total") > 0
        server.process.terminate()
        assert server.process.wait(20) == 0
    finally:
        server.process.kill()
        os.close(reader)


def test_a_million_parts(server):
    reply = server.post("/v1/render", **multipart([(number, b"") for number in range(800_000)]))
    assert reply.status == 422 and "10,000" in reply.json["detail"]
