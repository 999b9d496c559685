"""The four seeded speed workloads: story, feed, sticker and many."""

import json
import math
import random
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Json: TypeAlias = dict[str, object]

STICKERS = [f"sticker{i}.png" for i in range(4)]


def write(directory: Path, seed: int) -> dict[str, Path]:
    """Write the scenes and their assets into `directory`; return {name: scene path}."""
    directory.mkdir(parents=True, exist_ok=True)
    photo(4032, 3024, seed).save(directory / "photo.jpg", quality=90)
    for number, name in enumerate(STICKERS):
        _sticker_image(number).save(directory / name)
    paths = {}
    for build in (story, feed, sticker, many):
        path = paths[build.__name__] = directory / f"{build.__name__}.json"
        path.write_text(json.dumps(build(random.Random(seed))))
    return paths


def story(rng: random.Random) -> Json:
    """A 12 MP photo under 8 rotated shadowed stickers and 3 translucent shadowed cards."""
    views: list[Json] = [{"frame": [0, 0, 360, 640], "image": "photo.jpg", "contentMode": "scaleAspectFill"}]
    for i in range(8):
        side = rng.randint(80, 130)
        center = (90 + 180 * (i % 2) + rng.randint(-30, 30), 70 + 165 * (i // 2) + rng.randint(-15, 15))
        views.append(
            {
                **_rotated(side, side, center, rng.uniform(-0.6, 0.6)),
                **_shadow(0.5, 6, 4),
                "image": STICKERS[i % 4],
                "contentMode": "scaleToFill",
            }
        )
    for i in range(3):
        views.append(
            {
                "frame": [40, 115 + 170 * i, 280, 80],
                "backgroundColor": "#ffffffcc",
                "cornerRadius": 18,
                **_shadow(0.35, 12, 6),
                "subviews": [
                    _box([16, 16, 48, 48], _color(rng), 24),
                    _box([76, 22, 170, 12], "#222222", 6),
                    _box([76, 46, 120, 10], "#777777", 5),
                ],
            }
        )
    return _scene(360, 640, 3, views, backgroundColor="#000000", clipsToBounds=True)


def feed(rng: random.Random) -> Json:
    """A clipping scroll view of 2,000 cells of 6 subviews, scrolled to the middle."""
    cells: list[Json] = []
    for i in range(2000):
        cells.append(
            {
                **_box([12, 8 + 104 * i, 366, 96], "#ffffff", 14),
                **_shadow(0.15, 4, 2),
                "subviews": [
                    {
                        **_box([12, 16, 64, 64], _color(rng), 32),
                        "clipsToBounds": True,
                        "image": rng.choice(STICKERS),
                        "contentMode": "scaleAspectFill",
                    },
                    _box([88, 16, rng.randint(90, 190), 14], "#1c1c1e", 7),
                    _box([88, 40, rng.randint(150, 260), 10], "#8e8e93", 5),
                    _box([88, 58, rng.randint(80, 180), 10], "#c7c7cc", 5),
                    {**_box([284, 58, 70, 26], "#007aff22", 13), "borderWidth": 1, "borderColor": "#007aff"},
                    {**_box([338, 14, 16, 16], _color(rng), 8), "alpha": 0.6},
                ],
            }
        )
    scroll: Json = {
        "bounds": [0, 104 * 1000 + 37, 390, 756],
        "center": [195, 466],
        "clipsToBounds": True,
        "subviews": cells,
    }
    return _scene(390, 844, 3, [scroll, _box([0, 0, 390, 88], "#ffffff", 0)], backgroundColor="#f2f2f7")


def sticker(rng: random.Random) -> Json:
    """One rotated shadowed image and three rounded bordered views on a transparent canvas."""
    border: Json = {"borderWidth": 3, "borderColor": "#ffffff"}
    return _scene(
        256,
        256,
        2,
        [
            {
                **_rotated(180, 180, (128, 112), -0.25),
                **_shadow(0.5, 6, 4),
                "image": STICKERS[0],
                "contentMode": "scaleToFill",
            },
            {**_box([38, 190, 180, 40], _color(rng), 20), **border, **_shadow(0.4, 4, 2)},
            {**_box([190, 20, 44, 44], _color(rng), 22), **border},
            {**_rotated(64, 30, (52, 44), 0.3), "backgroundColor": _color(rng), "cornerRadius": 8, **border},
        ],
    )


def many(rng: random.Random, count: int = 10_000) -> Json:
    """10,000 small rotated rounded bordered views."""
    views: list[Json] = [
        {
            **_rotated(
                rng.randint(12, 40),
                rng.randint(12, 40),
                (round(rng.uniform(0, 1024), 2), round(rng.uniform(0, 1024), 2)),
                rng.uniform(0, math.pi),
            ),
            "backgroundColor": _color(rng),
            "cornerRadius": rng.randint(3, 6),
            "borderWidth": rng.randint(1, 2),
            "borderColor": _color(rng),
        }
        for _ in range(count)
    ]
    return _scene(1024, 1024, 1, views, backgroundColor="#ffffff")


def _scene(w: int, h: int, scale: int, subviews: list[Json], **root: object) -> Json:
    return {"size": [w, h], "scale": scale, "root": {"frame": [0, 0, w, h], **root, "subviews": subviews}}


def _box(frame: list[int], color: str, radius: int) -> Json:
    return {"frame": frame, "backgroundColor": color, "cornerRadius": radius}


def _rotated(w: int, h: int, center: tuple[float, float], angle: float) -> Json:
    cos, sin = round(math.cos(angle), 6), round(math.sin(angle), 6)
    return {"bounds": [0, 0, w, h], "center": list(center), "transform": [cos, sin, -sin, cos, 0, 0]}


def _shadow(opacity: float, radius: int, dy: int) -> Json:
    return {"shadowColor": "#000000", "shadowOpacity": opacity, "shadowRadius": radius, "shadowOffset": [0, dy]}


def _color(rng: random.Random) -> str:
    return f"#{rng.getrandbits(24):06x}"


def _fractal(rng: np.random.Generator, w: int, h: int, octaves: int, falloff: float) -> NDArray[np.float32]:
    """Smooth noise with zero mean and unit variance."""
    total: NDArray[np.float32] = np.zeros((2, 3), np.float32)
    for octave in range(octaves):
        size = (4 << octave, 3 << octave)
        total = _resize(total, size) + rng.standard_normal(size[::-1], np.float32) * np.float32(falloff**octave)
    return _resize((total - total.mean()) / total.std(), (w, h))


def _resize(array: NDArray[np.float32], size: tuple[int, int]) -> NDArray[np.float32]:
    return np.asarray(Image.fromarray(array).resize(size, Image.Resampling.BICUBIC))


def photo(w: int, h: int, seed: int) -> Image.Image:
    """Fractal shading, hard edges and sensor grain, so that it compresses like a photo."""
    rng = np.random.default_rng(seed)
    light = 125 + 32 * _fractal(rng, w, h, 10, 0.72) + 4.5 * rng.standard_normal((h, w), np.float32)
    for step in (35, -30, 20):
        light += np.float32(step) * (_fractal(rng, w, h, 7, 0.55) > 0.4)
    channels = [light + 22 * _fractal(rng, w, h, 8, 0.6) for _ in range(3)]
    return Image.fromarray(np.dstack(channels).clip(0, 255).astype(np.uint8))


def _sticker_image(seed: int) -> Image.Image:
    """A 512x512 shaded flower with a white outline on a transparent ground."""
    rng = np.random.default_rng(seed)
    y, x = np.mgrid[-256:256, -256:256] + 0.5
    inside = 205 + 35 * np.cos((5 + seed) * np.arctan2(y, x)) - np.hypot(x, y)
    fill = np.dstack([rng.uniform(70, 220) + 30 * _fractal(rng, 512, 512, 4, 0.5) for _ in range(3)])
    fill += (255 - fill) * (16 - inside).clip(0, 1)[..., None]
    image = Image.fromarray(np.dstack([fill, 255 * inside]).clip(0, 255).astype(np.uint8))
    draw = ImageDraw.Draw(image)
    draw.ellipse([190, 190, 230, 245], "#202020")
    draw.ellipse([282, 190, 322, 245], "#202020")
    draw.arc([180, 210, 332, 340], 20, 160, "#202020", 14)
    return image


def generator(scenes: dict[str, Path]) -> random.Random:
    """Random numbers that follow the seed of these scenes."""
    return random.Random(scenes["many"].read_bytes())
