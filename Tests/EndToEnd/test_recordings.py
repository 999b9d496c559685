"""Videos as phones and recorders write them, and decoders that end too early."""

import contextlib
import os
import signal
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from movies import beeps, counter, exported, ffmpeg, frames, streams, write_video
from programs import RENDER, SCENES, eventually, multipart, pixels, refusal, save

WALK = SCENES / "assets/walk.mp4"


def tone(start, seconds):
    return ["-f", "lavfi", "-i", f"aevalsrc='sin(6000*t)*between(t,{start},{start + 0.1})':d={seconds}"]


def greys(data):
    pictures, delays = frames(data)
    shown = [round(picture[4, 4, 1] / 4) for picture in pictures]
    return [grey for grey, delay in zip(shown, delays, strict=True) for _ in range(round(delay * 0.03))]


def as_mp4(path):
    out = path.with_name("out.mp4")
    out.write_bytes(exported({"video": str(path)}, "--format", "mp4", "--strict").stdout)
    return out


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("a.avi", ["libx264"]),
        ("a.avi", ["mpeg4", "-bf", 2, "-q:v", 1]),
        ("a.avi", ["mjpeg", "-q:v", 1, "-pix_fmt", "yuvj420p"]),
        ("a.ts", ["libx264"]),
        ("a.m2ts", ["mpeg2video", "-bf", 2, "-q:v", 1, "-qmin", 1]),
    ],
)
def test_avi_and_transport_streams(tmp_path, name, codec):
    path = write_video(tmp_path / name, counter(60), "-g", 12, "-c:v", *codec, "-c:a", "mp2", inputs=tone(1.5, 2))
    assert greys(exported({"video": str(path)}, "--format", "apng").stdout) == list(range(60))
    for frame in (11, 12, 37, 48, 59):
        assert round(pixels(exported({"video": str(path)}, "--time", frame / 30).stdout)[4, 4, 1] / 4) == frame
    assert beeps(as_mp4(path)) == pytest.approx([1.5], abs=1 / 30)


def test_two_pass_vp8_has_packets_that_are_no_frames(tmp_path, server):
    pictures = np.array(counter(60))
    moving = ffmpeg("-f", "lavfi", "-i", "testsrc2=d=2:r=30:s=64x48", "-f", "rawvideo", "-pix_fmt", "rgb24", "-")
    pictures = np.concatenate([pictures[:, :16], *[np.frombuffer(moving, np.uint8).reshape(60, 48, 64, 3)] * 3], axis=1)
    options = ["-c:v", "libvpx", "-auto-alt-ref", 1, "-lag-in-frames", 16, "-passlogfile", tmp_path / "log"]
    for turn in (1, 2):
        path = write_video(tmp_path / "a.webm", pictures, *options, "-pass", turn)
    packets = subprocess.check_output(["ffprobe", "-v", "error", "-show_entries", "packet=pts", "-of", "csv", path])
    assert len(packets.split()) > 60
    assert greys(exported({"video": str(path)}, "--format", "apng").stdout) == list(range(60))
    reply = server.post("/v1/render?format=apng", **multipart([("scene", {"video": "a"}), ("a", path.read_bytes())]))
    assert greys(reply.body) == list(range(60))


def test_the_clean_aperture_is_cut_out_before_the_turn(tmp_path):
    picture = np.full((48, 64, 3), (255, 0, 0))
    picture[10:42, 6:54] = 200
    picture[10:26, 6:54] = 40
    data = bytearray(write_video(tmp_path / "a.mov", [picture] * 2, "-pix_fmt", "yuv444p", "-crf", 0).read_bytes())
    box = struct.pack(">I4s8i", 40, b"clap", 48, 1, 32, 1, -4, 2, 2, 1)
    place = data.index(b"avcC") - 4
    for name in (b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stsd", b"avc1"):
        start = data.rindex(name, 0, place) - 4
        struct.pack_into(">I", data, start, struct.unpack_from(">I", data, start)[0] + len(box))
    struct.pack_into(">5i", data, data.index(b"tkhd") + 44, 0, 1 << 16, 0, -1 << 16, 0)
    (tmp_path / "a.mov").write_bytes(data[:place] + box + data[place:])
    ours = pixels(exported({"video": str(tmp_path / "a.mov")}).stdout)
    assert ours.shape == (48, 32, 4)
    assert np.abs(ours[:, :15, :3] - 200).max() < 12 and np.abs(ours[:, 17:, :3] - 40).max() < 12


def test_a_recording_that_changes_its_shape_lies_between_bars(tmp_path):
    parts = [
        write_video(tmp_path / f"{i}.ts", np.full((9, *shape, 3), 200), "-bf", 0, "-output_ts_offset", 0.3 * i)
        for i, shape in enumerate([(48, 64), (64, 48), (24, 32)])
    ]
    (tmp_path / "a.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    shown = [pixels(exported({"video": str(tmp_path / "a.ts")}, "--time", time).stdout) for time in (0.1, 0.45, 0.75)]
    assert [(picture[24, :, 0] > 100).sum() for picture in shown] == [64, 36, 64]


def test_the_default_sound_track_is_heard(tmp_path):
    tracks = ["-map", 0, "-map", 1, "-map", 2, "-disposition:a:0", 0, "-disposition:a:1", "default"]
    path = write_video(tmp_path / "a.mkv", counter(30), *tracks, inputs=tone(0.2, 1) + tone(0.6, 1))
    assert beeps(as_mp4(path)) == pytest.approx([0.6], abs=0.02)


@pytest.mark.parametrize(("delay", "beep"), [(1, 0.3), (0, 1.6)])
def test_sound_before_and_after_the_pictures_is_kept(tmp_path, delay, beep):
    silent = write_video(tmp_path / "silent.mkv", counter(30))
    ffmpeg("-itsoffset", delay, "-i", silent, *tone(beep, 2), "-c:v", "copy", "-c:a", "flac", tmp_path / "a.mkv")
    assert beeps(as_mp4(tmp_path / "a.mkv")) == pytest.approx([beep], abs=0.02)
    shown = greys(exported({"video": str(tmp_path / "a.mkv")}, "--format", "apng").stdout)
    assert shown == [0] * 30 * delay + list(range(30)) + [29] * 30 * (1 - delay)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mp4", ["-movflags", "+faststart"]),
        ("a.mp4", []),
        ("a.mp4", ["-movflags", "frag_keyframe"]),
        ("a.mkv", []),
        ("a.avi", []),
    ],
)
def test_a_video_that_is_cut_off_is_an_error(tmp_path, name, options):
    ffmpeg("-i", WALK, "-an", *options, tmp_path / name)
    data = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(data[: len(data) * 3 // 5])
    assert "cut off" in refusal({"video": str(tmp_path / name)})


def test_a_recording_that_states_no_length_opens(tmp_path):
    (tmp_path / "a.mkv").write_bytes(ffmpeg("-i", WALK, "-c", "copy", "-t", 1, "-f", "matroska", "-"))
    assert int(streams(as_mp4(tmp_path / "a.mkv"))["video"]["nb_read_frames"]) >= 30


def start_export(tmp_path):
    """Gives a `render` that is under way, and the ids of its encoder and its decoder."""
    scene = {"duration": 600, "root": {"video": {"file": str(WALK), "muted": True}, "timing": {"speed": 0.01}}}
    command = [RENDER, save(tmp_path / "a.json", scene), tmp_path / "out.mp4", "--width", "720"]
    # A shell starts its background jobs with SIGINT ignored, and their children inherit that.
    process = subprocess.Popen(["env", "--default-signal=INT", *command], stderr=subprocess.PIPE, text=True)

    def tools():
        lists = Path(f"/proc/{process.pid}/task").glob("*/children")
        return [int(word) for path in lists for word in path.read_text().split()]

    def is_tied(id):
        """A tool's life is tied to its parent's by a pipe that signals, a moment after it has started."""
        with contextlib.suppress(OSError):
            flags = [path.read_text().split()[3] for path in Path(f"/proc/{id}/fdinfo").iterdir()]
            return any(int(octal, 8) & os.O_ASYNC for octal in flags)

    eventually(lambda: list(map(is_tied, tools())) == [True] * 2)
    return process, sorted(tools(), key=lambda id: b"showinfo" in Path(f"/proc/{id}/cmdline").read_bytes())


def test_a_killed_decoder_is_not_called_a_bad_file(tmp_path):
    process, (_, decoder) = start_export(tmp_path)
    eventually(lambda: b"showinfo" in Path(f"/proc/{decoder}/cmdline").read_bytes())
    os.kill(decoder, signal.SIGKILL)
    said = process.communicate(timeout=60)[1]
    assert "ffmpeg was killed" in said and "valid" not in said and "cannot read" not in said


@pytest.mark.parametrize("end", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_ffmpeg_ends_with_render(tmp_path, end):
    """A stopped process would never notice that its pipes have closed."""
    process, tools = start_export(tmp_path)
    for tool in tools:
        os.kill(tool, signal.SIGSTOP)
    process.send_signal(end)
    process.communicate(timeout=30)

    def has_ended(id):
        try:
            return "(zombie)" in Path(f"/proc/{id}/status").read_text()
        except OSError:
            return True

    eventually(lambda: all(map(has_ended, tools)), seconds=5)
