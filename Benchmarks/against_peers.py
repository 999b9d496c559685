"""The four workloads against skia-python and Chromium's canvas, and where the time goes."""

import json
import math
import random
import shutil
import sys
from pathlib import Path

import skia
import workloads
from chromium_peer import Canvas
from measure import RENDER, at_least, at_most, floor, mean_difference, medians, peak_megabytes, table, wall, warm
from playwright.sync_api import Browser, sync_playwright
from skia_peer import skia_render

# Times faster than Skia, times faster than Chromium, and megabytes.
TARGETS = {"story": (13, 5, 90), "feed": (5, 3, 70), "sticker": (3.5, 3, 35), "many": (10, 14, 60)}
STAGES = ["read", "layout", "resolve", "decode", "paint", "encode", "total"]


def run(scenes: dict[str, Path]) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        columns = [_compare(name, scene, browser) for name, scene in scenes.items()]
        title = f"Against skia-python {skia.__version__} and Chromium {browser.version}"
    rows: list[list[str | float]] = [[label, *(column[label] for column in columns)] for label in columns[0]]
    table(title, [["", *scenes], *rows])
    stages = [warm(scene) for scene in scenes.values()]
    rows = [[stage, *(times[stage] for times in stages)] for stage in STAGES]
    floors = [floor(times) for times in stages]
    rows += [[label, *(column[label] for column in floors)] for label in floors[0]]
    table("Warm, by stage (ms)", [["", *scenes], *rows])
    _start_up(scenes["story"].with_stem("plain"))


def _start_up(scene: Path) -> None:
    scene.write_text(json.dumps({"frame": [0, 0, 9, 9], "backgroundColor": "red"}))
    command = [RENDER, scene, scene.with_suffix(".png")]
    (cold,) = medians(lambda: wall(*command), rounds=25)
    table("Start-up", [["", "ms", "peak MB"], ["One plain view", cold, peak_megabytes(*command)]])


def growth(scenes: dict[str, Path]) -> None:
    rows: list[list[str | float]] = [["", "ms", "at 10×", "ratio"]]

    def add(label: str, small: Path, scene: object) -> None:
        large = small.with_stem("grown")
        large.write_text(json.dumps(scene))
        base, grown = medians(lambda: warm(small, rounds=1)["total"], lambda: warm(large, rounds=1)["total"], rounds=5)
        rows.append([label, base, grown, grown / base])

    add("many, 10× the views", scenes["many"], workloads.many(random.Random(1), 100_000))
    for label, make, size in [("depth", _nested, 20), ("text", _paragraph, 10_000), ("path", _chart, 20_000)]:
        scenes["story"].with_stem("base").write_text(json.dumps(make(size)))
        add(f"10× the {label}, from {size:,}", scenes["story"].with_stem("base"), make(10 * size))
    for name, path in scenes.items():
        scene = json.loads(path.read_bytes())
        add(f"{name}, 10× the pixels", path, {**scene, "scale": scene["scale"] * 10**0.5})
    table("Growth, warm", rows)


def _nested(depth: int) -> object:
    look = {
        "frame": [0, 0, 400, 400],
        "backgroundColor": "#00f2",
        "alpha": 0.99,
        "cornerRadius": 30,
        "clipsToBounds": True,
    }
    return {**look, "subviews": [_nested(depth - 1)] if depth > 1 else []}


def _paragraph(characters: int) -> object:
    """Layout measures all of it; the window shows its start."""
    label = {"id": "a", "text": ("The quick brown fox jumps. " * characters)[:characters], "numberOfLines": 0}
    return {
        "size": [400, 400],
        "root": {"subviews": [label], "constraints": ["a.top == 0", "a.left == 0", "a.width == 400"]},
    }


def _chart(points: int) -> object:
    path = "M0 500" + "".join(
        f"L{1000 * i / points:.3f} {500 + 400 * math.sin(60 * i / points):.3f}" for i in range(points)
    )
    return {"frame": [0, 0, 1000, 1000], "drawing": [{"path": path, "stroke": "blue", "lineWidth": 2}]}


def _compare(name: str, scene: Path, browser: Browser) -> dict[str, str | float]:
    ours, skias, chromiums = (scene.with_suffix(f".{maker}.png") for maker in ("ours", "skia", "chromium"))
    cold, native = medians(lambda: wall(RENDER, scene, ours), lambda: 1000 * skia_render(scene, skias)["native"])
    canvas = Canvas(browser, scene, ["photo.jpg", *workloads.STICKERS])
    hot, chromium = medians(lambda: warm(scene, rounds=3)["total"], canvas.time_once)
    canvas.save_and_close(chromiums)
    over_skia, over_chromium, megabytes = TARGETS[name]
    return {
        "Cold `render` process, ms": cold,
        "Skia native, ms": native,
        "Cold, against Skia": at_least(native / cold, over_skia),
        "Warm, in process, ms": hot,
        "Chromium canvas, ms": chromium,
        "Warm, against Chromium": at_least(chromium / hot, over_chromium),
        "Peak memory, MB": at_most(peak_megabytes(RENDER, scene, ours), megabytes, ""),
        "Skia's, with Python, MB": peak_megabytes(sys.executable, Path(__file__).with_stem("skia_peer"), scene, skias),
        "PNG, KB": ours.stat().st_size / 1000,
        "Skia's PNG, KB": skias.stat().st_size / 1000,
        "Chromium's PNG, KB": chromiums.stat().st_size / 1000,
        "PNG size, against Skia": at_most(ours.stat().st_size / skias.stat().st_size, 1.15),
        "Mean difference from Skia": at_most(mean_difference(ours, skias), 2.5, ""),
        "Chromium's from Skia": f"{mean_difference(chromiums, skias):.2f}",
    }
