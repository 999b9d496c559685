"""A finger drawing of 300 round strokes, beside Blend2D, the fastest CPU rasterizer found."""

import json
import math
import random
import time
from pathlib import Path

import blend2d
import numpy as np
from measure import ONE_THREAD, RENDER, at_least, medians, table, wall, warm
from PIL import Image
from workloads import generator

# The points, the colour as 0xRRGGBB, and the width.
Stroke = tuple[list[tuple[float, float]], int, int]


def run(scenes: dict[str, Path]) -> None:
    drawn = _strokes(generator(scenes))
    scene = scenes["story"].with_name("brush.json")
    scene.write_text(json.dumps(_scene(drawn)))

    def ours() -> float:
        stages = warm(scene, rounds=3, environment=ONE_THREAD)
        return stages["resolve"] + stages["paint"]

    mine, peer = medians(ours, lambda: _blend2d(drawn)[0])
    wall(RENDER, scene, scene.with_suffix(".png"))
    theirs = np.asarray(_blend2d(drawn)[1].getDataAsNumPy())[..., :3]
    difference = float(np.abs(np.asarray(Image.open(scene.with_suffix(".png")), np.int16) - theirs).mean())
    table(
        "A finger drawing on one thread, drawing alone",
        [
            ["ours, ms", "Blend2D, ms", "against Blend2D", "mean difference, levels"],
            [mine, peer, at_least(peer / mine, 1), f"{difference:.2f}"],
        ],
    )


def _strokes(rng: random.Random) -> list[Stroke]:
    made = []
    for _ in range(300):
        x, y, heading, turn, points = rng.uniform(0, 360), rng.uniform(0, 640), rng.uniform(0, math.tau), 0.0, []
        for _ in range(100):
            turn = 0.8 * turn + rng.gauss(0, 0.08)
            heading += turn
            x, y = x + 2 * math.cos(heading), y + 2 * math.sin(heading)
            points.append((round(x, 2), round(y, 2)))
        made.append((points, rng.getrandbits(24), rng.randint(2, 12)))
    return made


def _scene(drawn: list[Stroke]) -> dict[str, object]:
    items = [
        {"path": "M" + "L".join(f"{x} {y}" for x, y in points), "stroke": f"#{colour:06x}", "lineWidth": width}
        | {"lineCap": "round", "lineJoin": "round"}
        for points, colour, width in drawn
    ]
    return {"size": [360, 640], "scale": 3, "root": {"backgroundColor": "white", "drawing": items}}


def _blend2d(drawn: list[Stroke]) -> tuple[float, blend2d.BLImage]:
    """The milliseconds that drawing takes, without making the paths, and the picture."""
    paths = []
    for points, _, _ in drawn:
        paths.append(path := blend2d.BLPath())
        path.move_to(*points[0])
        for point in points[1:]:
            path.line_to(*point)
    image = blend2d.BLImage(1080, 1920)
    start = time.perf_counter()
    context = blend2d.BLContext(image)
    context.set_fill_style((1, 1, 1, 1))
    context.fill_all()
    context.scale(3, 3)
    context.set_stroke_caps(blend2d.BLStrokeCap.CAP_ROUND)
    context.stroke_join = blend2d.BLStrokeJoin.JOIN_ROUND
    for path, (_, colour, width) in zip(paths, drawn, strict=True):
        context.stroke_width = width
        context.set_stroke_style((*(channel / 255 for channel in colour.to_bytes(3, "big")), 1))
        context.stroke_path(path)
    context.flush()
    return 1000 * (time.perf_counter() - start), image
