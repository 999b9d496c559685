"""Sends `render-server` a long mix of good and bad requests on a busy machine. Usage: soak.py [REQUESTS]

It fails if a reply is not the one that the same request got first, if a worker is lost, or if memory grows.
"""

import http.client
import json
import multiprocessing
import os
import random
import re
import subprocess
import sys
import tempfile
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from measure import table
from service import Server, serving

ASSETS = Path(__file__).resolve().parents[1] / "Scenes/assets"
CLIENTS = 4
ROUNDS = 10
MOST_GROWTH = 1.1


@dataclass(frozen=True)
class Request:
    path: str
    body: bytes
    status: int


def request(scene: object, status: int = 200, path: str = "/v1/render", **assets: bytes) -> Request:
    parts = {"scene": scene if isinstance(scene, bytes) else json.dumps(scene).encode(), **assets}
    head = '--edge\r\nContent-Disposition: form-data; name="{}"\r\n\r\n'
    body = b"".join(head.format(name).encode() + data + b"\r\n" for name, data in parts.items())
    return Request(path, body + b"--edge--\r\n", status)


def mix() -> list[Request]:
    font = Path(subprocess.check_output(["fc-match", "-f", "%{file}", "Noto Serif"], text=True)).read_bytes()
    box = {"frame": [0, 0, 96, 64]}
    own_font = {"fonts": ["font"], "font": {"family": "Noto Serif"}}
    photos = [(ASSETS / f"hills.{kind}").read_bytes() for kind in ("png", "heic", "avif")]
    dashes = {"path": "M50 0" + "v19000v-19000" * 100, "stroke": "red", "lineWidth": 4000, "lineCap": "round"}
    return [
        *[request({**own_font, "text": text}, font=font) for text in ("Brand", "Hello 👋", "Привет")],
        request({**own_font, "text": "Measured"}, path="/v1/inspect", font=font),
        request({"text": "Hello 👋 مرحبا 你好", "shadowOpacity": 0.5}),
        request({**box, "backgroundColor": "red", "cornerRadius": 9}, path="/v1/render?format=webp&outline=3"),
        request({**box, "gradient": {"colors": ["red", "blue"]}}, path="/v1/render?format=jpeg"),
        *[request({**box, "image": "photo"}, photo=photo) for photo in photos],
        request({**box, "image": "photo"}, 422, photo=photos[0][:500]),
        request({**box, "image": "missing"}, 422),
        request({**own_font, "text": "Cut off"}, 422, font=font[:999]),
        request({**box, "drawing": [{**dashes, "dash": [0.3]}]}, 422),
        request(b'{"frame": [', 400),
    ]


def send(server: Server, requests: list[Request], first_replies: dict[Request, bytes]) -> None:
    connection = http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=30)
    for one in requests:
        connection.request("POST", one.path, one.body, {"Content-Type": "multipart/form-data; boundary=edge"})
        reply = connection.getresponse()
        body = reply.read()
        if reply.status != one.status or body != first_replies.setdefault(one, body):
            sys.exit(f"expected {one.status} and the same bytes for {one.body[:200]!r}: {reply.status} {body[:200]!r}")


def lost_workers(server: Server) -> int:
    with urllib.request.urlopen(f"{server.url}/metrics") as reply:
        return sum(map(int, re.findall(r"^render_worker_restarts_total\S* (\d+)", reply.read().decode(), re.M)))


def spin() -> None:
    while True:
        pass


def main(count: int) -> None:
    requests, rng = mix(), random.Random(1)
    first_replies: dict[Request, bytes] = {}
    sizes: list[float] = []
    for _ in os.sched_getaffinity(0):
        multiprocessing.Process(target=spin, daemon=True).start()
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder), 2) as server, ThreadPoolExecutor() as pool:
        for done in range(1, ROUNDS + 1):
            shares = [rng.choices(requests, k=count // ROUNDS // CLIENTS) for _ in range(CLIENTS)]
            list(pool.map(lambda share: send(server, share, first_replies), shares))
            sizes.append(server.megabytes("VmRSS"))
            print(f"{done * count // ROUNDS:,} requests, {sizes[-1]:.0f} MB", file=sys.stderr)
        lost = lost_workers(server)
    growth = sizes[-1] / sizes[1]
    table("Soak", [["", ""], ["Workers lost", str(lost)], ["Memory at the end, against a fifth of the way", growth]])
    sys.exit(lost > 0 or growth > MOST_GROWTH)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
