"""A thousand share cards from one CSV, beside skia-python, and what a shared font adds to a request."""

import csv
import http.client
import json
import random
import shutil
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import skia
from chat import FONTS
from measure import BINARIES, RENDER, at_least, at_most, mean_difference, medians, peak_megabytes, table, wall
from PIL import Image

COUNT = 1000
WORDS = ["Green", "Night", "Hills", "Walk", "River", "Early", "Harbour", "Light", "Winter", "Market"]
LINE = "shared a story with you"
TEMPLATE = {
    "size": [1200, 630],
    "gradient": {"colors": ["#1c1c3a", "#5e2b97"]},
    "subviews": [
        {"id": "avatar", "frame": [96, 155, 320, 320], "cornerRadius": 160, "clipsToBounds": True, "borderWidth": 8}
        | {"borderColor": "white"},
        {"id": "name", "frame": [472, 208, 660, 112], "textColor": "white", "font": {"size": 60, "weight": "bold"}},
        {"frame": [472, 324, 660, 56], "text": LINE, "textColor": "#d9ccf0", "font": {"size": 44}},
    ],
}


def run(scenes: dict[str, Path]) -> None:
    folder = scenes["story"].parent / "cards"
    write(folder, Image.open(folder.parent / "photo.jpg"), COUNT)

    def ours(rows: str, *options: object) -> list[object]:
        return [RENDER, "batch", folder / "card.json", folder / "ours", "--data", folder / rows, *options]

    rows: list[list[str | float]] = [["", "ours, cards a second", "Skia's", "against Skia", "our KB", "Skia's KB"]]
    for jobs in (1, 2):
        mine, peer = medians(
            lambda jobs=jobs: wall(*ours("all.csv", "--jobs", jobs)),  # type: ignore[misc]
            lambda jobs=jobs: _skia(folder, jobs),  # type: ignore[misc]
            rounds=1,
        )
        sizes = [(folder / side / "1.png").stat().st_size / 1000 for side in ("ours", "skia")]
        rows.append([f"{jobs} at a time", 1000 * COUNT / mine, 1000 * COUNT / peer, at_least(peer / mine, 3), *sizes])
    table(f"{COUNT} share cards, against skia-python {skia.__version__}", rows)
    few, many = peak_megabytes(*ours("few.csv")), peak_megabytes(*ours("all.csv"))
    table(
        "Their memory, and a shared font",
        [
            ["", ""],
            ["Mean difference from Skia, levels", mean_difference(folder / "ours/1.png", folder / "skia/1.png")],
            [f"Peak MB for {COUNT // 10} cards, and for {COUNT}", f"{few:.1f}, {many:.1f}: {at_most(many / few, 1.1)}"],
            ["What a 20 MB font in `--fonts` adds to a request", at_most(_font_cost(folder), 2, " ms")],
        ],
    )


def write(folder: Path, photo: Image.Image, count: int) -> list[list[str]]:
    """Writes the template, the rows and an avatar for each. Gives each row's name and avatar."""
    (folder / "skia").mkdir(parents=True)
    (folder / "card.json").write_text(json.dumps(TEMPLATE))
    rng = random.Random(1)
    rows = [["name.text", "avatar.image"]]
    for number in range(count):
        x, y = rng.randrange(photo.width - 800), rng.randrange(photo.height - 800)
        photo.crop((x, y, x + 800, y + 800)).reduce(2).save(folder / f"{number}.jpg", quality=85)
        rows.append([f"{' '.join(rng.sample(WORDS, 2))} {number}", f"{number}.jpg"])
    for name, length in (("all.csv", count), ("few.csv", count // 10)):
        with (folder / name).open("w", newline="") as file:
            csv.writer(file).writerows(rows[: length + 1])
    return rows[1:]


def _skia(folder: Path, jobs: int) -> float:
    start = time.perf_counter()
    with ProcessPoolExecutor(jobs) as pool:
        list(pool.map(_skia_share, [folder] * jobs, range(jobs), [jobs] * jobs))
    return 1000 * (time.perf_counter() - start)


def _skia_share(folder: Path, first: int, step: int) -> None:
    """The fonts, the surface and all that the cards have in common are made once."""
    bold, regular = (skia.Typeface.MakeFromFile(str(FONTS / f"inter/Inter-{cut}.otf")) for cut in ("Bold", "Regular"))
    name_font, line_font = skia.Font(bold, 60), skia.Font(regular, 44)
    for font in (name_font, line_font):
        font.setSubpixel(True)
        font.setHinting(skia.FontHinting.kNone)
    surface = skia.Surface(1200, 630)
    canvas = surface.getCanvas()
    canvas.drawPaint(skia.Paint(Shader=skia.GradientShader.MakeLinear([(0, 0), (0, 630)], [0xFF1C1C3A, 0xFF5E2B97])))
    canvas.drawString(LINE, 472, 368, line_font, skia.Paint(Color=0xFFD9CCF0, AntiAlias=True))
    common = surface.makeImageSnapshot()
    circle = skia.Rect.MakeXYWH(96, 155, 320, 320)
    white = skia.Paint(Color=skia.ColorWHITE, AntiAlias=True)
    ring = skia.Paint(Color=skia.ColorWHITE, AntiAlias=True, Style=skia.Paint.kStroke_Style, StrokeWidth=8)
    with (folder / "all.csv").open(newline="") as file:
        rows = list(enumerate(csv.DictReader(file), 1))
    for number, row in rows[first::step]:
        canvas.drawImage(common, 0, 0)
        canvas.save()
        canvas.clipRRect(skia.RRect.MakeOval(circle), True)
        avatar = skia.Image.open(str(folder / row["avatar.image"]))
        canvas.drawImageRect(avatar, circle, skia.SamplingOptions(skia.FilterMode.kLinear))
        canvas.restore()
        canvas.drawCircle(256, 315, 156, ring)
        canvas.drawString(row["name.text"], 472, 286, name_font, white)
        surface.makeImageSnapshot().save(str(folder / f"skia/{number}.png"), skia.kPNG)


def _font_cost(folder: Path) -> float:
    """Milliseconds for a label in a large shared font, less those for one in the default font on a plain server."""
    (folder / "fonts").mkdir()
    shutil.copy(FONTS / "noto-cjk/NotoSansCJK-Bold.ttc", folder / "fonts")
    trials, servers = [], []
    try:
        for options, family in ((["--fonts", str(folder / "fonts")], "Noto Sans CJK JP"), ([], "Inter")):
            command = [str(BINARIES / "render-server"), "--port", "0", "--workers", "1", *options]
            servers.append(subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True))
            greeting = next(line for line in servers[-1].stderr or [] if "listening" in line)
            scene = {"frame": [0, 0, 400, 60], "text": LINE, "font": {"family": family, "size": 30, "weight": 700}}
            trials.append(_Request(int(greeting.rsplit(":", 1)[1]), json.dumps(scene)))
        shared, plain = medians(*trials, rounds=200)
    finally:
        for server in servers:
            server.terminate()
    return shared - plain


class _Request:
    def __init__(self, port: int, body: str) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port)
        self.body = body

    def __call__(self) -> float:
        start = time.perf_counter()
        self.connection.request("POST", "/v1/render?strict", self.body)
        reply = self.connection.getresponse()
        content = reply.read()
        if reply.status != 200:
            raise RuntimeError(content.decode())
        return 1000 * (time.perf_counter() - start)
