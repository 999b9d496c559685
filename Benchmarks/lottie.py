"""A Lottie sticker, beside ThorVG with Pillow. Both sides write WebP at quality 90."""

import json
import math
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import thorvg_python as tvg
from measure import RENDER, at_least, medians, psnr, table, timed, wall, warm
from PIL import Image, ImageSequence
from workloads import Json

SIDE = 512
RATE = 30
FRAMES = 3 * RATE


def run(scenes: dict[str, Path]) -> None:
    folder = scenes["story"].parent
    source, ours, theirs = (folder / name for name in ("lottie.json", "ours.webp", "peer.webp"))
    source.write_text(json.dumps(sticker(random.Random(scenes["story"].read_text()))))

    def peer() -> None:
        first, *rest = (canvas.get_pillow() for canvas in _drawn(source))
        first.save(theirs, save_all=True, append_images=rest, duration=1000 / RATE, loop=0, quality=90)

    def our_drawing() -> float:
        stages = warm(source, rounds=1, options=["--format", "apng"])
        return (stages["layout"] + stages["resolve"] + stages["paint"]) / FRAMES

    mine, other = medians(
        partial(wall, RENDER, source, ours, "--format", "animated-webp"), partial(timed, peer), rounds=3
    )
    frame, its_frame = medians(our_drawing, lambda: timed(lambda: list(_drawn(source))) / FRAMES, rounds=3)
    wall(RENDER, source, folder / "lossless.png", "--format", "apng")
    originals = [_frames(folder / "lossless.png"), [canvas.get_pillow() for canvas in _drawn(source)]]
    qualities = [psnr(_frames(file), frames) for file, frames in zip((ours, theirs), originals, strict=True)]
    table(
        "A Lottie sticker of 3 s and 512×512, against ThorVG with Pillow",
        [
            ["", "ours", "peer", "ratio"],
            ["To WebP, ms", mine, other, at_least(other / mine, 2)],
            ["Drawing one frame, ms", frame, its_frame, f"{its_frame / frame:.2f}×"],
            ["KB", ours.stat().st_size / 1000, theirs.stat().st_size / 1000, ""],
            ["dB", *qualities, ""],
        ],
    )


def sticker(chance: random.Random) -> Json:
    """Two dozen parts on a body that rocks. As in real stickers, most morph, many have gradients, and some are trimmed."""

    def moving(values: list[Any]) -> Json:
        ease = {"o": {"x": 0.33, "y": 0}, "i": {"x": 0.67, "y": 1}}
        loop = [*values, values[0]]
        return {"a": 1, "k": [{"t": FRAMES * i / len(values), "s": value, **ease} for i, value in enumerate(loop)]}

    def blob(radius: float) -> list[Json]:
        spokes = [
            (math.cos(i * math.pi / 4), math.sin(i * math.pi / 4), radius * chance.uniform(0.8, 1.2)) for i in range(8)
        ]
        handles = [[-0.27 * r * y, 0.27 * r * x] for x, y, r in spokes]
        return [
            {"c": True, "v": [[r * x, r * y] for x, y, r in spokes], "o": handles, "i": [[-x, -y] for x, y in handles]}
        ]

    def color() -> list[float]:
        return [chance.random() for _ in range(3)]

    def part(index: int) -> Json:
        radius = 170 / (1 + index / 4)
        ramp = {"p": 2, "k": {"k": [0, *color(), 1, *color()]}}
        gradient = {"ty": "gf", "t": 1 + index % 2, "g": ramp, "s": {"k": [0, 0]}, "e": {"k": [0, radius]}}
        items = [
            {"ty": "sh", "ks": moving([blob(radius) for _ in range(4)])},
            {"ty": "st", "c": {"k": [0.1, 0.1, 0.2, 1]}, "w": {"k": 6}, "lc": 2, "lj": 2, "o": {"k": 100}},
        ]
        if index % 4 == 3:
            items.append({"ty": "tm", "s": {"k": 0}, "e": moving([[20], [90]]), "o": moving([[0], [300]]), "m": 1})
        else:
            items.append((gradient if index % 3 == 0 else {"ty": "fl", "c": {"k": [*color(), 1]}}) | {"o": {"k": 100}})
        places = [[chance.uniform(-1, 1) * (190 - radius) for _ in range(2)] for _ in range(3)]
        placement = {"p": moving(places), "r": moving([[0], [chance.uniform(-40, 40)]]), "s": {"k": [100, 100]}}
        return {
            "ty": 4,
            "ind": index + 2,
            "parent": 1,
            "ip": 0,
            "op": FRAMES,
            "st": 0,
            "ks": placement,
            "shapes": items,
        }

    rocking = {"p": {"k": [SIDE / 2, SIDE / 2]}, "r": moving([[-8], [8]]), "s": moving([[100, 96], [96, 100]])}
    body = {"ty": 3, "ind": 1, "ip": 0, "op": FRAMES, "st": 0, "ks": rocking}
    layers = [body, *(part(index) for index in reversed(range(24)))]
    return {"v": "5.5.2", "fr": RATE, "ip": 0, "op": FRAMES, "w": SIDE, "h": SIDE, "layers": layers}


def _drawn(source: Path) -> Iterator[Any]:
    """ThorVG's canvas, after each frame is drawn on it with two threads."""
    with tvg.Engine(threads=2) as engine:
        canvas, animation = tvg.SwCanvas(engine), tvg.LottieAnimation(engine)
        canvas.set_target(SIDE, SIDE)
        picture = animation.get_picture()
        picture.load(str(source))
        canvas.add(picture)
        for index in range(FRAMES):
            animation.set_frame(index)
            canvas.update()
            canvas.draw(True)
            canvas.sync()
            yield canvas
        canvas.destroy()


def _frames(file: Path) -> list[Image.Image]:
    return [frame.convert("RGBA") for frame in ImageSequence.Iterator(Image.open(file))]
