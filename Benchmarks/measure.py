"""Timing, memory and tables, shared by every part of the benchmark."""

import json
import math
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from PIL import Image

BINARIES = Path(__file__).resolve().parent.parent / ".build/release"
RENDER = BINARIES / "render"
ROUNDS = 9
ONE_THREAD = {**os.environ, "VIEWRASTER_THREADS": "1"}


def wall(*command: object, environment: dict[str, str] | None = None) -> float:
    """Milliseconds from starting a process to its end."""
    start = time.perf_counter()
    subprocess.run([str(word) for word in command], check=True, env=environment)
    return 1000 * (time.perf_counter() - start)


def timed(work: Callable[[], object]) -> float:
    """Milliseconds for some work in this process."""
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def medians(*trials: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    """The trials take turns, so that a slow spell of the machine hits them alike. The first round only warms up."""
    samples = [[trial() for trial in trials] for _ in range(rounds + 1)][1:]
    return [statistics.median(column) for column in zip(*samples, strict=True)]


def peak_megabytes(*command: object) -> float:
    """A child's own figure would start at this process's size, so GNU time starts it."""
    report = subprocess.run(["/usr/bin/time", "-f", "%M", *map(str, command)], check=True, capture_output=True)
    return int(report.stderr.split()[-1]) * 1024 / 1e6


def warm(
    scene: Path,
    task: str = "render",
    rounds: int = ROUNDS,
    options: Sequence[str] = (),
    environment: dict[str, str] | None = None,
) -> dict[str, float]:
    """Median milliseconds by stage, and in `total`, inside one process."""
    stages: dict[str, float] = json.loads(
        subprocess.check_output([BINARIES / "render-bench", task, scene, str(rounds), *options], env=environment)
    )
    return stages


def floor(stages: dict[str, float]) -> dict[str, str | float]:
    """What a job would take if all but decoding and encoding were free."""
    least = stages["decode"] + stages["encode"]
    return {"Floor, ms": least, "Warm, over the floor": f"{stages['total'] / least:.2f}×"}


def mean_difference(first: Path, second: Path) -> float:
    """In levels of 255, over the four premultiplied channels."""
    a, b = (np.asarray(Image.open(path).convert("RGBA").convert("RGBa"), np.int16) for path in (first, second))
    return float(np.abs(a - b).mean())


def psnr(pictures: Sequence[Image.Image], originals: Sequence[Image.Image]) -> float:
    """In decibels, over the premultiplied colours. Equal pictures give infinity."""
    a, b = (
        np.stack([np.asarray(picture.convert("RGBA").convert("RGBa"), np.float32)[..., :3] for picture in side])
        for side in (pictures, originals)
    )
    error = float(np.mean((a - b) ** 2))
    return 10 * math.log10(255**2 / error) if error else math.inf


def at_least(value: float, target: float, unit: str = "×") -> str:
    return f"{value:.2f}{unit} ({'meets' if value >= target else 'MISSES'} ≥ {target:g})"


def at_most(value: float, target: float, unit: str = "×") -> str:
    digits = 0 if value >= 20 else 2
    return f"{value:.{digits}f}{unit} ({'meets' if value <= target else 'MISSES'} ≤ {target:g})"


def table(title: str, rows: Sequence[Sequence[str | float]]) -> None:
    """Prints Markdown, so that a table can go into the docs as it is."""
    cells = [[cell if isinstance(cell, str) else f"{cell:.{1 if cell < 100 else 0}f}" for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    lines = [
        "| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) + " |" for row in cells
    ]
    print(f"\n### {title}\n", *lines, sep="\n", flush=True)
