import os
import signal
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

from programs import PROJECT, RED, SCENES, SLOW, eventually, multipart, request, start_request


def answers(port):
    try:
        return request(port, "GET", "/healthz").status == 200
    except OSError:
        return False


@contextmanager
def proxy(replicas):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    addresses = {"RENDER_LISTEN": port, "RENDER_REPLICA_1": replicas[0].port, "RENDER_REPLICA_2": replicas[1].port}
    env = {**os.environ, **{name: f"127.0.0.1:{number}" for name, number in addresses.items()}}
    with subprocess.Popen(["/usr/sbin/haproxy", "-db", "-q", "-f", PROJECT / "Deploy/haproxy.cfg"], env=env) as process:
        try:
            eventually(lambda: answers(port))
            yield port
        finally:
            process.terminate()


def total(replicas, metric):
    return sum(replica.metric(metric) for replica in replicas)


def test_request_that_ends_a_worker_is_not_sent_again(serve):
    replicas = [serve("--workers", 1), serve("--workers", 1)]
    with proxy(replicas) as port, ThreadPoolExecutor() as pool:
        reply = pool.submit(request, port, "POST", "/v1/render", SLOW)
        eventually(lambda: total(replicas, "workers_busy") == 1)
        os.kill(*max(replicas, key=lambda replica: replica.metric("workers_busy")).workers(), signal.SIGSEGV)
        assert reply.result().status == 500
        assert sum(replica.log.read_text().count("/v1/render") for replica in replicas) <= 1


def test_client_that_leaves_the_proxy_frees_its_worker(serve):
    replicas = [serve("--timeout", 600), serve("--timeout", 600)]
    with proxy(replicas) as port:
        with start_request(port, SLOW):
            eventually(lambda: total(replicas, "workers_busy") == 1)
        eventually(lambda: total(replicas, "workers_busy") == 0, seconds=10)


def test_idle_connections_do_not_block_the_proxy_and_its_errors_are_problems(serve):
    replicas = [serve(), serve()]
    with proxy(replicas) as port, ExitStack() as stack:
        idle = [stack.enter_context(closing(HTTPConnection("127.0.0.1", port, timeout=3))) for _ in range(300)]
        for connection in idle:
            connection.request("GET", "/healthz")
            assert connection.getresponse().read()
        for replica in replicas:
            replica.process.kill()
        reply = request(port, "POST", "/v1/render", RED)
        assert (reply.status, reply.json["status"]) == (503, 503)
        assert reply.headers["Content-Type"] == "application/problem+json"


def test_killing_one_replica_and_restarting_the_other_loses_no_request(serve):
    replicas = [serve(), serve()]
    # Two megabytes, as with a photo: far more than HAProxy would keep for a retry by default.
    parts = [
        ("scene", {"frame": [0, 0, 900, 900], "image": "a"}),
        ("a", (SCENES / "assets/hills.jpg").read_bytes()),
        ("b", bytes(2_000_000)),
    ]
    expected = replicas[0].post("/v1/render", **multipart(parts)).body
    results, stop = [], threading.Event()

    def client():
        while not stop.is_set():
            reply = request(port, "POST", "/v1/render", **multipart(parts))
            results.append((reply.status, reply.body == expected))

    def wait_for_work(replica):
        before = replica.log.read_text().count("/v1/render")
        eventually(
            lambda: replica.log.read_text().count("/v1/render") > before + 10 and replica.metric("workers_busy") > 0
        )

    with proxy(replicas) as port, ThreadPoolExecutor(6) as pool:
        try:
            clients = [pool.submit(client) for _ in range(6)]
            for index, end in enumerate([subprocess.Popen.kill, subprocess.Popen.terminate]):
                wait_for_work(replicas[index])
                end(replicas[index].process)
                replicas[index].process.wait()
                wait_for_work(replicas[1 - index])
                replicas[index] = serve("--port", replicas[index].port)
                wait_for_work(replicas[index])
            stop.set()
            for finished in clients:
                finished.result()
        finally:
            stop.set()
    assert len(results) > 60 and set(results) == {(200, True)}
