"""Moving stickers and a video story, beside skia-python with Pillow or ffmpeg.

Both sides get the same settings: WebP at quality 90, and x264 `veryfast` at CRF 20. Each file is then
compared with the lossless frames of its own side, so the table shows whether the quality came out alike.
"""

import contextlib
import json
import math
import shutil
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import skia
from chat import FONTS
from measure import RENDER, at_least, at_most, medians, peak_megabytes, psnr, table, timed, wall
from PIL import Image, ImageSequence
from workloads import Json

RATE = 30
STICKER_SECONDS = 3
STORY_SECONDS = 5
CAPTION = "Good morning"
SAMPLING = skia.SamplingOptions(skia.FilterMode.kLinear, skia.MipmapMode.kNearest)
# Our name for each format, its target, and Pillow's settings, which are its defaults but for the quality.
STICKER_FORMATS: dict[str, tuple[str, float, dict[str, int]]] = {
    "webp": ("animated-webp", 3, {"quality": 90}),
    "gif": ("gif", 2, {"disposal": 2}),
    "png": ("apng", 2, {}),
}


def run(scenes: dict[str, Path]) -> None:
    folder = scenes["story"].parent
    rows: list[list[str | float]] = [["", "ours, ms", "peer, ms", "ratio", "our KB", "its KB", "our dB", "its dB"]]
    rows += [_sticker_row(folder, extension) for extension in STICKER_FORMATS]
    rows.append(_story_row(folder))
    table("Motion, against skia-python with Pillow or ffmpeg", rows)
    short, long = (_story_peak(folder, seconds) for seconds in (6, 60))
    few, many = (_slideshow_peak(folder, count) for count in (10, 100))
    table(
        "The video story",
        [
            ["", ""],
            ["Against the time that it plays", at_least(1000 * STORY_SECONDS / float(rows[-1][1]), 1)],
            ["Peak MB for 6 s, and for 60 s", f"{short:.0f}, {long:.0f}: {at_most(long / short, 1.1)}"],
            ["Peak MB for 10 clips in turn, and for 100", f"{few:.0f}, {many:.0f}: {at_most(many / few, 1.2)}"],
        ],
    )


def _sticker(corner: tuple[int, int]) -> Json:
    """A cut-out that rocks, over a caption that bobs."""
    swing = {"duration": 0.75, "autoreverses": True, "repeatCount": "infinity"}
    cut_out = {"frame": [106, 60, 300, 300], "image": "sticker0.png"}
    caption = {"frame": [56, 390, 400, 84], "backgroundColor": "#ff2d55", "cornerRadius": 42, "text": CAPTION}
    letters = {"textColor": "white", "textAlignment": "center", "font": {"size": 48, "weight": "bold"}}
    rocking = {"keyPath": "transform.rotation.z", "fromValue": -0.4, "toValue": 0.4, **swing}
    bobbing = {"keyPath": "transform.translation.y", "fromValue": 0, "toValue": 24, **swing}
    return {
        "frame": [*corner, 512, 512],
        "subviews": [{**cut_out, "animations": [rocking]}, {**caption, **letters, "animations": [bobbing]}],
    }


def _skia_frames(folder: Path, is_story: bool) -> Iterator[skia.Surface]:
    """The photo is decoded and scaled once, and each frame is drawn whole."""
    surface = skia.Surface(1080, 1920) if is_story else skia.Surface(512, 512)
    canvas = surface.getCanvas()
    if is_story:
        photo = skia.Image.open(str(folder / "photo.jpg"))
        canvas.drawImageRect(photo, skia.Rect.MakeXYWH(-740, 0, 2560, 1920), SAMPLING)
    backdrop = surface.makeImageSnapshot()
    cut_out = skia.Image.open(str(folder / "sticker0.png")).makeRasterImage().withDefaultMipmaps()
    font = skia.Font(skia.Typeface.MakeFromFile(str(FONTS / "inter/Inter-Bold.otf")), 48)
    font.setSubpixel(True)
    for index in range(RATE * (STORY_SECONDS if is_story else STICKER_SECONDS)):
        swing = 1 - abs(index / RATE / 0.75 % 2 - 1)
        canvas.restoreToCount(1)
        canvas.drawImage(backdrop, 0, 0, paint=skia.Paint(BlendMode=skia.BlendMode.kSrc))
        canvas.save()
        canvas.translate(*((284, 704) if is_story else (0, 0)))
        canvas.save()
        canvas.rotate(math.degrees(0.8 * swing - 0.4), 256, 210)
        canvas.drawImageRect(cut_out, skia.Rect.MakeXYWH(106, 60, 300, 300), SAMPLING)
        canvas.restore()
        canvas.translate(0, 24 * swing)
        canvas.drawRoundRect(skia.Rect.MakeXYWH(56, 390, 400, 84), 42, 42, skia.Paint(Color=0xFFFF2D55, AntiAlias=True))
        white = skia.Paint(Color=skia.ColorWHITE, AntiAlias=True)
        canvas.drawString(CAPTION, 256 - font.measureText(CAPTION) / 2, 449, font, white)
        yield surface


def _picture(surface: skia.Surface) -> Image.Image:
    return Image.fromarray(surface.toarray(colorType=skia.kRGBA_8888_ColorType, alphaType=skia.kUnpremul_AlphaType))


def _sticker_row(folder: Path, extension: str) -> list[str | float]:
    name, target, settings = STICKER_FORMATS[extension]
    scene = folder / "moving.json"
    scene.write_text(json.dumps({"duration": STICKER_SECONDS, "root": _sticker((0, 0))}))
    ours, theirs = (folder / f"{side}.{extension}" for side in ("ours", "peer"))

    def peer() -> None:
        first, *rest = map(_picture, _skia_frames(folder, is_story=False))
        first.save(theirs, None, save_all=True, append_images=rest, duration=1000 / RATE, loop=0, **settings)

    mine, other = medians(partial(wall, RENDER, scene, ours, "--format", name), partial(timed, peer), rounds=3)
    wall(RENDER, scene, folder / "lossless.png", "--format", "apng")
    originals = [_frames(folder / "lossless.png"), list(map(_picture, _skia_frames(folder, is_story=False)))]
    qualities = [psnr(_frames(file)[:20], frames[:20]) for file, frames in zip((ours, theirs), originals, strict=True)]
    sizes = [file.stat().st_size / 1000 for file in (ours, theirs)]
    return [f"3 s sticker, `{name}`", mine, other, at_least(other / mine, target), *sizes, *qualities]


def _frames(file: Path) -> list[Image.Image]:
    return [frame.convert("RGBA") for frame in ImageSequence.Iterator(Image.open(file))]


def _story_row(folder: Path) -> list[str | float]:
    scene = folder / "video.json"
    photo = {"frame": [0, 0, 1080, 1920], "image": "photo.jpg", "contentMode": "scaleAspectFill"}
    root = {"subviews": [photo, _sticker((284, 704))]}
    scene.write_text(json.dumps({"size": [1080, 1920], "duration": STORY_SECONDS, "root": root}))
    ours, theirs = folder / "ours.mp4", folder / "peer.mp4"

    def peer() -> None:
        source = f"-f rawvideo -pixel_format rgba -video_size 1080x1920 -framerate {RATE} -i -"
        target = "-vf scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv420p -preset veryfast -crf 20"
        with subprocess.Popen([*f"ffmpeg -v error -y {source} {target}".split(), theirs], stdin=subprocess.PIPE) as run:
            assert run.stdin
            for surface in _skia_frames(folder, is_story=True):
                run.stdin.write(surface.toarray(colorType=skia.kRGBA_8888_ColorType).data)

    mine, other = medians(partial(wall, RENDER, scene, ours), partial(timed, peer), rounds=3)
    wall(RENDER, scene, folder / "still.png", "--time", 1)
    drawn = next(_picture(surface) for index, surface in enumerate(_skia_frames(folder, True)) if index == RATE)
    stills = (Image.open(folder / "still.png"), drawn)
    qualities = [psnr([_second_one(file)], [still]) for file, still in zip((ours, theirs), stills, strict=True)]
    sizes = [file.stat().st_size / 1000 for file in (ours, theirs)]
    return ["5 s story, `mp4`", mine, other, at_least(other / mine, 1.5), *sizes, *qualities]


def _second_one(video: Path) -> Image.Image:
    options = "-frames:v 1 -sws_flags accurate_rnd+full_chroma_int -pix_fmt rgb24 -f rawvideo -".split()
    pixels = subprocess.check_output(["ffmpeg", "-v", "error", "-ss", "1", "-i", str(video), *options])
    return Image.fromarray(np.frombuffer(pixels, np.uint8).reshape(1920, 1080, 3))


def _slideshow_peak(folder: Path, count: int) -> float:
    """That of `render` and all its ffmpegs together. Each clip is a file of its own, with sound."""
    clips = []
    for index in range(count):
        shutil.copy(Path(__file__).parents[1] / "Scenes/assets/walk.mp4", folder / f"clip{index}.mp4")
        timing = {"beginTime": index / 2, "duration": 0.5}
        clips.append({"frame": [0, 0, 360, 640], "video": f"clip{index}.mp4", "timing": timing})
    (folder / "clips.json").write_text(json.dumps({"size": [360, 640], "root": {"subviews": clips}}))
    peak = 0
    with subprocess.Popen([RENDER, folder / "clips.json", folder / "clips.mp4"]) as run:
        while run.poll() is None:
            # A process may end while it is being read.
            with contextlib.suppress(OSError):
                children = " ".join(path.read_text() for path in Path(f"/proc/{run.pid}/task").glob("*/children"))
                pages = [Path(f"/proc/{id}/statm").read_text().split()[1] for id in [run.pid, *children.split()]]
                peak = max(peak, sum(map(int, pages)))
            time.sleep(0.005)
    assert run.returncode == 0
    return peak * 4096 / 1e6


def _story_peak(folder: Path, seconds: int) -> float:
    """That of the larger of `render` and its ffmpeg."""
    return peak_megabytes(RENDER, folder / "video.json", folder / "ours.mp4", "--duration", seconds)
