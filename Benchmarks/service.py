"""`render-server` under wrk, on loopback. wrk shares the machine's cores with the server."""

import json
import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from measure import BINARIES, at_least, at_most, table

SECONDS = 8
DEADLINE = 10


@dataclass
class Server:
    url: str
    pid: int
    log: Path

    def megabytes(self, field: str) -> float:
        """Of the server and its workers together."""
        threads = Path(f"/proc/{self.pid}/task").glob("*/children")
        processes = [self.pid, *(child for thread in threads for child in thread.read_text().split())]
        statuses = "".join(Path(f"/proc/{process}/status").read_text() for process in processes)
        return sum(map(int, re.findall(rf"{field}:\s+(\d+)", statuses))) * 1024 / 1e6

    def finished(self) -> list[tuple[int, float]]:
        """Each request's status and milliseconds."""
        lines = [json.loads(line) for line in self.log.read_text().split("\n")[:-1]]
        return [(line["status"], line["ms"]) for line in lines]

    def load(self, connections: int, *requests: object, seconds: int = SECONDS) -> dict[str, float]:
        script = Path(__file__).with_suffix(".lua")
        command = [
            "wrk",
            "-t1",
            f"-c{connections}",
            f"-d{seconds}s",
            "--timeout",
            "30s",
            "-s",
            script,
            self.url,
            "--",
            *requests,
        ]
        summary: dict[str, float] = json.loads(subprocess.check_output(list(map(str, command))).splitlines()[-1])
        return summary


@contextmanager
def serving(folder: Path, cores: int, *options: str) -> Iterator[Server]:
    allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    log = folder / "requests.log"
    command = [
        "taskset",
        "-c",
        allowed,
        str(BINARIES / "render-server"),
        "--port",
        "0",
        "--assets",
        str(folder),
        *options,
    ]
    with log.open("w") as lines, subprocess.Popen(command, stdout=lines, stderr=subprocess.PIPE, text=True) as process:
        try:
            greeting = next(line for line in process.stderr or [] if "listening on" in line)
            yield Server(greeting.split()[-1], process.pid, log)
        finally:
            process.terminate()


def run(scenes: dict[str, Path]) -> None:
    folder = scenes["story"].parent
    rows: list[list[str | float]] = [["", "per second", "p50, ms", "p99, ms", "on one core", "two against one"]]
    for label, route, name in [
        ("Sticker, PNG", "/v1/render", "sticker"),
        ("Sticker, whatsapp preset", "/v1/render?preset=whatsapp", "sticker"),
        ("Story, story preset", "/v1/render?preset=story", "story"),
    ]:
        results = []
        for cores in (1, 2):
            # Without the cache every request decodes its images, as it does when users bring them.
            with serving(folder, cores, "--cache-bytes", "0") as server:
                results.append(server.load(2 * cores, route, scenes[name]))
        one, two = results
        rows.append([label, two["rate"], two["p50"], two["p99"], one["rate"], at_least(two["rate"] / one["rate"], 1.7)])
    table("The service on two cores, two connections to a core", rows)
    table("The service under strain", [["", ""], *_overload(scenes)])


def _overload(scenes: dict[str, Path]) -> list[list[str | float]]:
    """Two workers and their queue hold 18 requests; 180 clients ask without pause."""
    with serving(scenes["story"].parent, 2, "--cache-bytes", "0") as server:
        server.load(180, "/v1/render?preset=story", scenes["story"])
        time.sleep(2)
        finished = server.finished()
        statuses = [status for status, _ in finished]
        return [
            [
                "10× overload: served, refused with 429, past the deadline",
                ", ".join(str(statuses.count(code)) for code in (200, 429, 504)),
            ],
            [
                "Slowest accepted request, s",
                at_most(max(ms for status, ms in finished if status in (200, 504)) / 1000, DEADLINE, ""),
            ],
            ["Peak memory, MB", server.megabytes("VmHWM")],
        ]
