"""A clip under overlays, beside the ffmpeg command that a backend would write by hand."""

import json
import re
import subprocess
from functools import partial
from pathlib import Path

from measure import RENDER, at_least, medians, peak_megabytes, table, timed, wall
from PIL import Image, ImageDraw

X264 = "-c:v libx264 -preset veryfast -crf 20 -pix_fmt yuv420p -c:a aac -movflags +faststart"
VP9 = "-an -c:v libvpx-vp9 -row-mt 1 -cpu-used 4 -b:v 600k"
TONE_DOWN = (
    "zscale=t=linear:npl=203,format=gbrpf32le,zscale=p=bt709,tonemap=hable,zscale=t=bt709:m=bt709:r=tv,format=yuv420p"
)
CLIPS = {
    "clip": "-c:v libx264 -preset veryfast -b:v 12M -pix_fmt yuv420p -colorspace bt709",
    "hdr": "-c:v libx265 -preset ultrafast -b:v 12M -x265-params log-level=none -pix_fmt yuv420p10le "
    "-colorspace bt2020nc -color_primaries bt2020 -color_trc arib-std-b67",
}
# The clip, our preset and container, ffmpeg's filters and codec, and the target. ffmpeg gets its overlay ready drawn.
JOBS = {
    "Clip to a story": ("clip", "story-video", "mp4", "overlay", X264, 1.2),
    "HLG clip to a story": ("hdr", "story-video", "mp4", f"[0:v]{TONE_DOWN}[v];[v][1]overlay", X264, 2.2),
    "Clip to a Telegram sticker": ("clip", "telegram-video", "webm", "overlay,scale=288:512", VP9, 2),
}


def run(scenes: dict[str, Path]) -> None:
    folder = scenes["story"].parent
    _write(folder)
    rows: list[list[str | float]] = [
        [
            "",
            "ours, ms",
            "ffmpeg, ms",
            "against ffmpeg",
            "floor, ms",
            "peak MB",
            "size against ffmpeg",
            "PSNR, ours and its",
        ]
    ]
    for name, (clip, preset, kind, filters, codec, target) in JOBS.items():
        ours, theirs = folder / f"ours.{kind}", folder / f"peer.{kind}"
        command = [RENDER, folder / f"{clip}.json", ours, "--preset", preset]
        drawn = f"-i {clip}.mp4 -i overlay.png -filter_complex {filters}"
        # Decoding and encoding alone, with at most the change of size or depth between them.
        bare = f"-i {clip}.mp4 {'-s 288x512' if kind == 'webm' else ''} {codec} floor.{kind}"
        mine, peer, floor = medians(
            partial(wall, *command),
            partial(timed, partial(_ffmpeg, folder, f"{drawn} {codec} {theirs.name}")),
            partial(timed, partial(_ffmpeg, folder, bare)),
        )
        # The two tone curves differ, so a picture of the one says nothing of the other.
        quality = "" if clip == "hdr" else ", ".join(_psnr(folder, drawn, file) for file in (ours, theirs))
        size = f"{ours.stat().st_size / theirs.stat().st_size:.2f}"
        rows.append([name, mine, peer, at_least(peer / mine, target), floor, peak_megabytes(*command), size, quality])
    table("Three seconds of 1080×1920 under overlays", rows)


def _ffmpeg(folder: Path, words: str, level: str = "error") -> str:
    command = ["ffmpeg", "-v", level, "-y", *words.split()]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stderr


def _psnr(folder: Path, drawn: str, file: Path) -> str:
    """Of the luma between the overlays, against ffmpeg's frames before they are encoded."""
    inputs, filters = drawn.split(" -filter_complex ")
    filters = filters if filters.startswith("[") else "[0][1]" + filters
    frames = "settb=1/30,setpts=N,format=yuv420p,crop=iw:ih*0.3:0:ih*0.4"
    graph = f"{filters},{frames}[a];[2]{frames}[b];[a][b]psnr"
    log = _ffmpeg(folder, f"{inputs} -i {file.name} -filter_complex {graph} -an -f null -", "info")
    return f"{float(re.findall(r'PSNR y:([0-9.]+)', log)[0]):.1f}"


def _write(folder: Path) -> None:
    """The clips pan over the photo."""
    Image.open(folder / "photo.jpg").crop((0, 0, 1600, 2200)).save(folder / "still.bmp")
    overlay = Image.new("RGBA", (1080, 1920))
    ImageDraw.Draw(overlay).rounded_rectangle([120, 1400, 960, 1640], 54, "#ffffffcc")
    overlay.alpha_composite(Image.open(folder / "sticker0.png"), (500, 200))
    overlay.save(folder / "overlay.png")
    views = [
        {"frame": [40, 466.67, 280, 80], "backgroundColor": "#ffffffcc", "cornerRadius": 18},
        {"frame": [166.67, 66.67, 170.67, 170.67], "image": "sticker0.png"},
    ]
    for name, codec in CLIPS.items():
        pan = "-framerate 30 -loop 1 -i still.bmp -f lavfi -i sine -t 3 -vf crop=1080:1920:n*5:n*3"
        _ffmpeg(folder, f"{pan} {codec} {name}.mp4")
        scene = {
            "size": [360, 640],
            "root": {"video": f"{name}.mp4", "contentMode": "scaleAspectFill", "subviews": views},
        }
        (folder / f"{name}.json").write_text(json.dumps(scene))
