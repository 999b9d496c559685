"""A minute's story from a 100 MB clip as a job on a default server, while a client asks for stickers."""

import json
import re
import subprocess
import time
from pathlib import Path
from typing import Any

from measure import at_most, table
from service import serving

SECONDS = 60


def _curl(*arguments: object) -> Any:
    return json.loads(subprocess.check_output(["curl", "-fsS", "--noproxy", "*", *map(str, arguments)]))


def _write_clip(path: Path) -> None:
    """Five seconds at a phone's bit rate, twelve times over."""
    part = path.with_stem("part")
    source = "-f lavfi -i testsrc2=1080x1920:30,noise=alls=6:allf=t -f lavfi -i sine=440 -t 5"
    coding = "-preset veryfast -b:v 13.4M -minrate 13.4M -maxrate 13.4M -bufsize 4M -pix_fmt yuv420p"
    subprocess.run(["ffmpeg", "-v", "error", *source.split(), *coding.split(), part], check=True)
    subprocess.run(["ffmpeg", "-v", "error", "-stream_loop", "11", "-i", part, "-c", "copy", path], check=True)


def run(scenes: dict[str, Path]) -> None:
    folder = scenes["sticker"].parent
    clip, story, result = folder / "minute.mp4", folder / "minute.json", folder / "minute-story.mp4"
    _write_clip(clip)
    caption = {"frame": [30, 500, 300, 60], "text": "A minute outside", "font": {"size": 28}, "textColor": "white"}
    views = [{"frame": [0, 0, 360, 640], "video": "clip"}, caption]
    story.write_text(json.dumps({"size": [360, 640], "duration": SECONDS, "root": {"subviews": views}}))
    with serving(folder, 2, "--job-queue", str(folder / "queue")) as server:
        idle = server.load(1, "/v1/render", scenes["sticker"])
        parts = ["-F", f"scene=@{story}", "-F", f"clip=@{clip}"]
        job = f"{server.url}/v1/jobs/" + _curl(f"{server.url}/v1/jobs?preset=story-video", *parts)["id"]
        start = time.perf_counter()
        while _curl(job)["progress"] == 0 and _curl(job)["error"] is None:
            time.sleep(0.2)
        busy = server.load(1, "/v1/render", scenes["sticker"])
        while (record := _curl(job))["status"] in ("queued", "running"):
            time.sleep(0.5)
        seconds = time.perf_counter() - start
        if record["error"]:
            raise RuntimeError(record["error"])
        subprocess.run(["curl", "-fsS", "--noproxy", "*", f"{job}/result", "-o", result], check=True)
        peak = int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]) * 1024 / 1e6
    rows: list[list[str | float]] = [
        ["", ""],
        ["Clip and story, MB", f"{clip.stat().st_size / 1e6:.0f} and {result.stat().st_size / 1e6:.0f}"],
        ["Seconds for the job", seconds],
        ["The server's own peak, MB", at_most(peak, 100, "")],
        ["Sticker's p99, idle and beside the job, ms", f"{idle['p99']:.1f} and {busy['p99']:.1f}"],
        ["Their ratio", at_most(busy["p99"] / idle["p99"], 2)],
    ]
    table("A 60 s story as a job, on two cores", rows)
