"""Real content: wide-gamut, very large and HEIC photos, text, JPEG export and a batch."""

import json
import random
import resource
import struct
from collections.abc import Callable
from pathlib import Path

import pillow_heif
import workloads
from measure import RENDER, at_least, at_most, medians, peak_megabytes, table, wall
from PIL import Image, ImageCms
from skia_peer import skia_render

# Display P3's primaries as ICC colorants, adapted to D50.
P3 = {b"rXYZ": (0.51512, 0.24120, -0.00105), b"gXYZ": (0.29198, 0.69225, 0.04189), b"bXYZ": (0.15710, 0.06657, 0.78407)}


def display_p3_profile() -> bytes:
    """Display P3 has sRGB's curve, so it is the sRGB profile with other colorants."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, values in P3.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(value * 65536) for value in values))
    return bytes(profile)


def photos(scenes: dict[str, Path]) -> None:
    story, folder = scenes["story"], scenes["story"].parent
    photo = Image.open(folder / "photo.jpg")
    photo.save(folder / "p3.jpg", quality="keep", icc_profile=display_p3_profile())
    workloads.photo(8064, 6048, 1).save(folder / "48mp.jpg", quality=90)
    pillow_heif.from_pillow(photo).save(
        folder / "photo.heic", quality=50, tile_size=512, enc_params={"preset": "ultrafast"}
    )
    variants = {"12 MP sRGB JPEG story": story, "Text-heavy card": _card(folder)}
    for label, name in [
        ("12 MP Display P3 JPEG story", "p3.jpg"),
        ("48 MP JPEG story", "48mp.jpg"),
        ("12 MP HEIC story", "photo.heic"),
    ]:
        variants[label] = folder / f"{name}.json"
        variants[label].write_text(story.read_text().replace("photo.jpg", name))

    out = folder / "out.png"
    times = dict(zip(variants, medians(*(_trial(scene, out) for scene in variants.values())), strict=True))
    rows: list[list[str | float]] = [["", "ms", "against the sRGB story", "peak MB"]]
    for label, scene in variants.items():
        ratio, peak = times[label] / times["12 MP sRGB JPEG story"], peak_megabytes(RENDER, scene, out)
        rows.append(
            [
                label,
                times[label],
                at_most(ratio, 1.3) if "P3" in label else f"{ratio:.2f}×",
                at_most(peak, 250, "") if "48" in label else peak,
            ]
        )
    table("Photos and text, cold", rows)


def exports(scenes: dict[str, Path]) -> None:
    story, folder = scenes["story"], scenes["story"].parent
    plain = folder / "no-shadows.json"
    plain.write_text(
        json.dumps(
            json.loads(
                story.read_bytes(),
                object_hook=lambda view: {k: v for k, v in view.items() if not k.startswith("shadow")},
            )
        )
    )
    rows: list[list[str | float]] = [["", "ms", "Skia native, ms", "against Skia"]]
    for label, scene, out, target in [
        ("Story as JPEG", story, folder / "out.jpg", 2),
        ("Story without shadows", plain, folder / "out.png", 4),
    ]:
        ours, skia = medians(_trial(scene, out), _skia_trial(scene, out))
        rows.append([label, ours, skia, at_least(skia / ours, target)])
    table("Exports, cold", rows)

    (folder / "pack").mkdir(exist_ok=True)
    for number in range(200):
        text = json.dumps(workloads.sticker(random.Random(number))).replace(
            "sticker0.png", f"../sticker{number % 4}.png"
        )
        (folder / f"pack/{number}.json").write_text(text)
    rows = [["", "ms", "cores busy"]]
    for label, options in [
        ("PNG, one job", ["--jobs", "1"]),
        ("PNG", []),
        ("whatsapp preset", ["--preset", "whatsapp"]),
    ]:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        time = wall(RENDER, "batch", folder / "pack", folder / "packed", *options)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        rows.append([label, time, 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / time])
    table("A batch of 200 stickers", rows)


def _trial(scene: Path, out: Path) -> Callable[[], float]:
    return lambda: wall(RENDER, scene, out)


def _skia_trial(scene: Path, out: Path) -> Callable[[], float]:
    return lambda: 1000 * skia_render(scene, out)["native"]


def _card(folder: Path) -> Path:
    """About 2,000 characters in four scripts, with emoji, at 1080×1920."""
    lines = [
        "The quick brown fox jumps over the lazy dog 🦊 ",
        "مرحبا بالعالم 2026 ",
        "今日はいい天気ですね。☀️",
        "Съешь ещё этих булок ",
    ]
    labels = [
        {
            "frame": [16, 12 + 78 * row, 328, 74],
            "text": (lines[row % 4] * 20)[:250],
            "numberOfLines": 0,
            "font": {"size": 11},
        }
        for row in range(8)
    ]
    path = folder / "card.json"
    path.write_text(
        json.dumps({"size": [360, 640], "scale": 3, "root": {"backgroundColor": "white", "subviews": labels}})
    )
    return path
