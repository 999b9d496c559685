"""Makes files that move, and reads ours back, with other programs."""

import io
import json
import subprocess

import numpy as np
from PIL import Image, ImageSequence
from programs import render


def moving(subviews, size=(40, 30), duration=1, **root):
    return {"size": list(size), "duration": duration, "root": {"subviews": subviews, **root}}


def slider(color="red", **keys):
    """A square of 10 points that moves one point to the right in each thirtieth of a second."""
    step = {"keyPath": "position.x", "byValue": 30, "duration": 1, "repeatCount": "infinity"}
    return {"frame": [0, 10, 10, 10], "backgroundColor": color, "animations": [step], **keys}


def exported(scene, *options):
    result = render("-", "-", *options, scene=scene, timeout=120)
    assert result.returncode == 0, result.stderr
    return result


def frames(data):
    """By Pillow: each frame's RGBA, and its milliseconds."""
    pictures, delays = [], []
    for frame in ImageSequence.Iterator(Image.open(io.BytesIO(data))):
        pictures.append(np.asarray(frame.convert("RGBA")).astype(int))
        delays.append(frame.info.get("duration"))
    return pictures, delays


def ffmpeg(*arguments, data=None):
    command = ["ffmpeg", "-v", "error", "-y", *map(str, arguments)]
    return subprocess.run(command, input=data or b"", stdout=subprocess.PIPE, check=True).stdout


def streams(path):
    command = ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-show_format", "-of", "json", path]
    report = json.loads(subprocess.check_output(command))
    return {"format": report["format"], **{stream["codec_type"]: stream for stream in report["streams"]}}


def video_frames(path):
    stream = streams(path)["video"]
    decoder = ["-c:v", "libvpx-vp9"] if stream["codec_name"] == "vp9" else []
    exact = ["-sws_flags", "accurate_rnd+full_chroma_int", "-fps_mode", "passthrough"]
    data = ffmpeg(*decoder, "-i", path, *exact, "-f", "rawvideo", "-pix_fmt", "rgba", "-")
    return np.frombuffer(data, np.uint8).reshape(-1, stream["height"], stream["width"], 4).astype(int)


def write_video(path, pictures, *options, rate=30, inputs=()):
    """`pictures` are RGB, and become BT.709 unless the options say otherwise."""
    pictures = np.asarray(pictures, np.uint8)
    size = f"{pictures.shape[2]}x{pictures.shape[1]}"
    source = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", size, "-r", rate, "-i", "-"]
    usual = ["-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-pix_fmt", "yuv420p", "-crf", 10]
    ffmpeg(*source, *inputs, *usual, *options, path, data=pictures.tobytes())
    return path


def counter(count, size=(64, 48)):
    """Frames whose grey level is four times their number."""
    return [np.full((size[1], size[0], 3), 4 * number) for number in range(count)]


def beeps(path, rate=48_000):
    """The seconds at which a silence ends."""
    decoded = ffmpeg("-i", path, "-af", "aresample=async=1:first_pts=0", "-ac", 1, "-ar", rate, "-f", "f32le", "-")
    loud = np.flatnonzero(np.abs(np.frombuffer(decoded, np.float32)) > 0.2)
    return list(loud[np.diff(loud, prepend=-rate) > rate // 10] / rate)
