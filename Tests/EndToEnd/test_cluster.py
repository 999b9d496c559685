import os
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

from programs import PROJECT, SCENES, eventually, multipart, request


def answers(port):
    try:
        return request(port, "GET", "/healthz").status == 200
    except OSError:
        return False


def test_killing_one_replica_and_restarting_the_other_loses_no_request(serve):
    replicas = [serve(), serve()]
    # Two megabytes, as with a photo: far more than HAProxy would keep for a retry by default.
    parts = [
        ("scene", {"frame": [0, 0, 900, 900], "image": "a"}),
        ("a", (SCENES / "assets/hills.jpg").read_bytes()),
        ("b", bytes(2_000_000)),
    ]
    expected = replicas[0].post("/v1/render", **multipart(parts)).body
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    addresses = {"RENDER_LISTEN": port, "RENDER_REPLICA_1": replicas[0].port, "RENDER_REPLICA_2": replicas[1].port}
    env = {**os.environ, **{name: f"127.0.0.1:{number}" for name, number in addresses.items()}}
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

    with (
        subprocess.Popen(["/usr/sbin/haproxy", "-db", "-q", "-f", PROJECT / "Deploy/haproxy.cfg"], env=env) as proxy,
        ThreadPoolExecutor(6) as pool,
    ):
        try:
            eventually(lambda: answers(port))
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
            proxy.terminate()
    assert len(results) > 60 and set(results) == {(200, True)}
