"""Runs `render` and `render-server` as a user would."""

import http.client
import io
import json
import os
import socket
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

PROJECT = Path(__file__).resolve().parents[2]
BINARIES = PROJECT / ".build/release"
RENDER = BINARIES / "render"
SCENES = PROJECT / "Scenes"
SHARED = PROJECT.parent / "shared"

needs_shared = pytest.mark.skipif(not (SHARED / "images").is_dir(), reason="../shared is absent")

RED = {"frame": [0, 0, 20, 10], "backgroundColor": "red"}
# Far more work than any deadline in these tests allows, in a small file.
SLOW = {"size": [3000, 3000], "root": {"subviews": [{"frame": [0, 0, 3000, 3000], "backdropBlur": 2}] * 3000}}
NO_WORK_LIMIT = ("--max-work", 10**15)


def render(*arguments, scene=None, env=None, **options):
    """Without `cwd`, a scene on standard input may name any file, as one in a file may."""
    data = json.dumps(scene).encode() if isinstance(scene, dict) else scene
    options.setdefault("cwd", "/" if data else None)
    result = subprocess.run(
        [RENDER, *map(str, arguments)],
        input=data or b"",
        capture_output=True,
        env={**os.environ, **(env or {})},
        **options,
    )
    result.stderr = result.stderr.decode()
    return result


def views(scene, *options):
    result = render("inspect", "-", "--json", "--strict", *options, scene=scene)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["views"]


def fitted(text, scale=2, **keys):
    """The report on a label that takes its fitting size."""
    return views({"scale": scale, "root": {"text": text, "numberOfLines": 0, **keys}})[0]


def save(path, scene):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(scene))
    return path


def pixels(source):
    return np.asarray(Image.open(io.BytesIO(source) if isinstance(source, bytes) else source).convert("RGBA")).astype(
        int
    )


def drawn(subviews, size, *options, **root):
    """The pixels of some views in a window."""
    result = render("-", "-", "--strict", *options, scene={"size": size, "root": {"subviews": subviews, **root}})
    assert result.returncode == 0, result.stderr
    return pixels(result.stdout)


def refusal(scene, *options):
    """The message for a scene that is not drawn."""
    result = render("-", "-", *options, scene=scene, timeout=60)
    assert result.returncode == 1, result.stderr
    return result.stderr


def eventually(condition, seconds=20):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, "the condition never held"
        time.sleep(0.02)


def multipart(parts):
    chunks = [
        f'--edge\r\nContent-Disposition: form-data; name="{name}"; filename="f"\r\n\r\n'.encode()
        + (json.dumps(value).encode() if isinstance(value, dict) else value)
        + b"\r\n"
        for name, value in parts
    ]
    return {
        "body": b"".join(chunks) + b"--edge--\r\n",
        "headers": {"Content-Type": "multipart/form-data; boundary=edge"},
    }


def request(port, method, path, body=None, headers=None):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers or {})
        reply = connection.getresponse()
        data = reply.read()
    finally:
        connection.close()
    is_json = "json" in reply.headers.get("Content-Type", "") and data
    return SimpleNamespace(
        status=reply.status, headers=reply.headers, body=data, json=json.loads(data) if is_json else None
    )


def start_request(port, body, declared=None):
    connection = socket.create_connection(("127.0.0.1", port), timeout=20)
    body = json.dumps(body).encode() if isinstance(body, dict) else body
    head = b"POST /v1/render HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % (declared or len(body))
    connection.sendall(head + body)
    return connection


class Server:
    def __init__(self, log, *options, **environment):
        """`log` is a path, which may be a pipe's."""
        self.log = log
        command = [BINARIES / "render-server", "--port", "0", *map(str, options)]
        with log.open("w") as lines:
            self.process = subprocess.Popen(
                command, stdout=lines, stderr=subprocess.PIPE, text=True, env={**os.environ, **environment}
            )
        self.messages = ""
        while "listening on" not in self.messages:
            line = self.process.stderr.readline()
            assert line, self.messages
            self.messages += line
        self.port = int(self.messages.rsplit(":", 1)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def get(self, path, **options):
        return request(self.port, "GET", path, **options)

    def post(self, path, body=None, **options):
        return request(self.port, "POST", path, body, **options)

    def workers(self):
        tasks = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return {int(child) for task in tasks for child in task.read_text().split()}

    def metric(self, name):
        lines = self.get("/metrics").body.decode().splitlines()
        return next((float(line.split()[-1]) for line in lines if line.startswith(f"render_{name} ")), 0)
