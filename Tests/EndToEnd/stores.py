"""Redis, an S3 server and a receiver of uploads, which tests start on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import threading
import time
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from programs import PROJECT, eventually, request

WEED = shutil.which("weed", path=f"{PROJECT}/.build/seaweedfs/bin:{os.environ['PATH']}")


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


class Redis:
    def __init__(self, folder):
        self.folder, (self.port,) = folder, free_ports(1)
        self.url = f"redis://127.0.0.1:{self.port}"
        folder.mkdir()
        self.start()

    def start(self):
        options = f"--bind 127.0.0.1 --port {self.port} --appendonly yes --appendfsync always".split()
        self.process = subprocess.Popen(["redis-server", *options], cwd=self.folder, stdout=subprocess.DEVNULL)
        eventually(lambda: self.run("PING") == "PONG")

    def run(self, *words):
        command = ["redis-cli", "-p", str(self.port), *words]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()

    def kill(self):
        self.process.kill()
        self.process.wait()


class S3:
    """SeaweedFS, which checks signatures."""

    def __init__(self, folder):
        *ports, self.port = free_ports(8)
        names = [f"{part}.port{kind}" for part in ("master", "volume", "filer") for kind in ("", ".grpc")]
        options = [f"-{name}={port}" for name, port in zip([*names, "s3.port.grpc"], ports, strict=True)]
        user = {"name": "jobs", "credentials": [{"accessKey": "key", "secretKey": "secret"}], "actions": ["Admin"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [user]}))
        command = [WEED, "server", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", f"-dir={folder}", "-master.telemetry=false"]
        command += ["-master.raftHashicorp", "-master.volumeSizeLimitMB=64", "-volume.max=100", *options]
        command += ["-s3", f"-s3.port={self.port}", "-s3.port.iceberg=0", f"-s3.config={folder}/s3.json"]
        with (folder / "log").open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, cwd=folder)
        self.environment = {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{self.port}",
            "AWS_ACCESS_KEY_ID": "key",
            "AWS_SECRET_ACCESS_KEY": "secret",
        }
        self.filer = ports[4]
        eventually(lambda: self.put("exports") and self.put("exports/ready", "-d", "yes"), seconds=90)

    def put(self, path, *options):
        signing = "--aws-sigv4 aws:amz:us-east-1:s3 -u key:secret -H x-amz-content-sha256:UNSIGNED-PAYLOAD".split()
        command = ["curl", "-s", "--noproxy", "*", "-o", os.devnull, "-w", "%{http_code}", "-X", "PUT", *signing]
        status = subprocess.run([*command, *options, f"http://127.0.0.1:{self.port}/{path}"], capture_output=True)
        time.sleep(0.1)
        return status.stdout in (b"200", b"409")

    def names(self, prefix):
        listing = request(self.filer, "GET", f"/buckets/exports/{prefix}/", headers={"Accept": "application/json"})
        return [entry["FullPath"].rsplit("/", 1)[1] for entry in (listing.json or {}).get("Entries") or []]

    def close(self):
        self.process.send_signal(signal.SIGKILL)
        self.process.wait()


class Receiver(ThreadingHTTPServer):
    """Takes uploads and callbacks."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls = []
        self.failures = {}
        """The statuses of the next replies, by path."""
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def at(self, path):
        return [call for call in self.calls if call.path.split("?")[0] == path]


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_PUT(self):
        length = int(self.headers["Content-Length"])
        body = self.rfile.read(length)
        if len(body) < length:
            return
        call = SimpleNamespace(method=self.command, path=self.path, headers=self.headers, body=body, time=time.time())
        self.server.calls.append(call)
        with suppress(OSError):
            self.send_response((self.server.failures.get(self.path) or [200]).pop(0))
            self.send_header("Location", "/hooks/elsewhere")
            self.send_header("Content-Length", "0")
            self.end_headers()

    do_POST = do_PUT
