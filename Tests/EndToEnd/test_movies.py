"""Exports that move, as Pillow, ffprobe and Chromium read them."""

import base64
import io
import json
import os
import pty
import subprocess

import numpy as np
import pytest
from movies import exported, frames, moving, slider, streams, video_frames
from PIL import Image
from programs import RENDER, SCENES, drawn, pixels, refusal, render, save

PINK = (255, 45, 85)
SCENE = moving([slider("#ff2d55"), {"frame": [0, 22, 40, 8], "backgroundColor": "#0000ff80"}])
PARTY = SCENES / "examples/party.json"


def read_back(tmp_path, name, scene, *options):
    data = exported(scene, "--format", name, *options).stdout
    if name not in ("mp4", "webm"):
        return frames(data)[0]
    (tmp_path / f"out.{name}").write_bytes(data)
    return video_frames(tmp_path / f"out.{name}")


@pytest.mark.parametrize("options", [("--format", "apng"), ("--format", "animated-webp", "--quality", 100)])
@pytest.mark.parametrize("background", ["clear", "systemTeal"])
def test_a_lossless_frame_is_the_still_of_its_time(options, background):
    scene = moving(SCENE["root"]["subviews"], backgroundColor=background)
    pictures, delays = frames(exported(scene, "--fps", 7, *options).stdout)
    assert len(pictures) == 7
    assert sum(delays) == pytest.approx(1000)
    for number, picture in enumerate(pictures):
        assert (picture == pixels(exported(scene, "--time", repr(number / 7)).stdout)).all()


@pytest.mark.parametrize(
    ("name", "empty", "half"),
    [
        ("apng", 0, (0, 0, 255, 128)),
        ("animated-webp", 0, (0, 0, 255, 128)),
        ("webm", 0, (0, 0, 255, 128)),
        ("gif", 0, (0, 0, 255, 255)),
        ("mp4", 255, (127, 127, 255, 255)),
    ],
)
def test_each_format_has_the_size_frames_colours_and_alpha(tmp_path, name, empty, half):
    pictures = read_back(tmp_path, name, SCENE, "--scale", 4)
    assert np.shape(pictures) == (30, 120, 160, 4)
    for number, picture in enumerate(pictures):
        assert np.abs(picture[60, 4 * number + 20] - (*PINK, 255)).max() <= 4
        assert np.abs(picture[104, 80] - half).max() <= 4
        assert abs(picture[60, (4 * number - 20) % 160, 3] - empty) <= 2


@pytest.mark.parametrize(("name", "codec"), [("mp4", "h264"), ("webm", "vp9")])
def test_a_video_is_tagged_and_has_its_duration(tmp_path, name, codec):
    assert render(save(tmp_path / "a.json", SCENE), tmp_path / f"a.{name}", "--fps", 25).returncode == 0
    report = streams(tmp_path / f"a.{name}")
    video = report["video"]
    assert (video["codec_name"], video["nb_read_frames"], "audio" in report) == (codec, "25", False)
    assert {video[key] for key in ("color_space", "color_primaries", "color_transfer")} == {"bt709"}
    assert float(report["format"]["duration"]) == pytest.approx(1, abs=0.002)


@pytest.mark.parametrize(("name", "size"), [("mp4", (42, 32)), ("webm", (41, 31))])
def test_odd_sides(tmp_path, name, size):
    scene = moving([slider()], size=(41, 31), backgroundColor="blue")
    pictures = read_back(tmp_path, name, scene)
    assert pictures.shape[2:0:-1] == size
    assert np.abs(pictures[0, -1, -1] - (0, 0, 255, 255)).max() <= 4
    assert ("even sides" in exported(scene, "--format", name).stderr) == (name == "mp4")


@pytest.mark.parametrize(("name", "kind"), [("gif", "gif"), ("apng", "png"), ("animated-webp", "webp")])
def test_chromium_decodes_the_animated_images(server, browser, name, kind):
    page = browser.new_page()
    page.goto(server.url + "/healthz")
    script = """async ([bytes, type]) => {
      const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
      const context = new OffscreenCanvas(40, 30).getContext("2d");
      const { image } = await decoder.decode({ frameIndex: frameCount - 1 });
      context.drawImage(image, 0, 0);
      const pixel = (x) => [...context.getImageData(x, 15, 1, 1).data];
      return [frameCount, repetitionCount, image.timestamp + image.duration, pixel(34), pixel(5)];
    }"""
    data = exported(SCENE, "--format", name, "--loop", 3, "--quality", 100).stdout
    count, repeats, end, square, trail = page.evaluate(script, [list(data), f"image/{kind}"])
    assert (count, repeats, square, trail) == (30, 2, [*PINK, 255], [0, 0, 0, 0])
    assert end == pytest.approx(1e6, rel=0.011)


@pytest.mark.parametrize(("name", "empty"), [("webm", 0), ("mp4", 255)])
def test_chromium_plays_the_videos(browser, name, empty):
    script = """async (source) => {
      const video = Object.assign(document.createElement("video"), { src: source, muted: true, currentTime: 0.51 });
      // The first frame may be shown before the seek ends.
      await Promise.all([
        new Promise((resolve) => video.requestVideoFrameCallback(resolve)),
        new Promise((resolve) => video.addEventListener("seeked", resolve)),
      ]);
      const context = new OffscreenCanvas(160, 120).getContext("2d");
      context.drawImage(video, 0, 0);
      const pixel = (x) => [...context.getImageData(x, 60, 1, 1).data];
      return [video.videoWidth, video.duration, pixel(80), pixel(10)[3]];
    }"""
    data = base64.b64encode(exported(SCENE, "--format", name, "--scale", 4).stdout).decode()
    width, duration, square, alpha = browser.new_page().evaluate(script, f"data:video/{name};base64,{data}")
    assert (width, duration) == (160, pytest.approx(1, abs=0.002))
    assert np.abs(np.subtract(square, (*PINK, 255))).max() <= 4
    assert abs(alpha - empty) <= 2


def test_a_gif_rounds_its_times_and_not_its_delays():
    delays = frames(exported(SCENE, "--format", "gif").stdout)[1]
    assert (set(delays), sum(delays)) == ({30, 40}, 1000)
    fast = exported(SCENE, "--format", "gif", "--fps", 60)
    assert frames(fast.stdout)[1] == [20] * 50
    assert "50 of the 60 frames" in fast.stderr


@pytest.mark.parametrize("margin", [0, 4])
def test_dithering_does_not_crawl_and_keeps_flat_colours(margin):
    wash = {"frame": [0, 0, 200, 150], "gradient": {"type": "conic", "colors": ["red", "#0f0", "blue", "red"]}}
    wash["gradient"]["startPoint"] = [0.5, 0.5]
    shade = {"frame": [0, 0, 200, 150], "gradient": {"colors": ["clear", "black"]}}
    scene = moving([wash, shade, slider("#123456")], size=(200, 150))
    pictures = frames(exported(scene, "--format", "gif", "--margin", margin).stdout)[0]
    inner = [picture[margin : margin + 150, margin : margin + 200] for picture in pictures]
    assert all((picture[20:] == inner[0][20:]).all() for picture in inner)
    assert (inner[9][10:20, 9:19] == (0x12, 0x34, 0x56, 255)).all()
    errors = inner[0] - pixels(exported(scene, "--time", 0).stdout)
    assert np.abs(errors[:144].reshape(18, 8, 25, 8, 4).mean(axis=(1, 3))).mean() < 1


@pytest.mark.parametrize("options", [(), ("--width", 80), ("--view", "a")])
def test_trimming_holds_every_frame(options):
    scene = moving([slider(id="a")], size=(100, 100))
    pictures = frames(exported(scene, "--format", "apng", "--trim", *options).stdout)[0]
    height, width = pictures[0].shape[:2]
    assert width / height == pytest.approx(3.9, rel=0.03)
    areas = [picture[..., 3].sum() / 255 for picture in pictures]
    assert areas == pytest.approx([(width / 3.9) ** 2] * 30, rel=0.03)
    assert pictures[0][height // 2, 0, 3] > 0 and pictures[-1][height // 2, -1, 3] > 0
    assert (pixels(exported(scene, "--time", 0.5, "--trim", *options).stdout) == pictures[15]).all()


@pytest.mark.parametrize(
    ("preset", "name", "side", "limit"),
    [
        ("whatsapp-animated", "a.webp", 512, 500_000),
        ("signal-animated", "a.png", 512, 300_000),
        ("imessage-animated", "a.png", 408, 499_999),
        ("imessage-animated", "a.gif", 408, 499_999),
        ("discord-animated", "a.png", 320, 512_000),
        ("slack-animated", "a.gif", 128, 127_999),
    ],
)
def test_the_sticker_presets(tmp_path, preset, name, side, limit):
    result = render(PARTY, tmp_path / name, "--preset", preset)
    assert result.returncode == 0 and "refuses" not in result.stderr, result.stderr
    data = (tmp_path / name).read_bytes()
    pictures, delays = frames(data)
    assert len(data) <= limit
    assert pictures[0].shape == (side, side, 4)
    assert 1 < len(pictures) <= (50 if "slack" in preset else 60)
    assert sum(delays) == pytest.approx(2000)
    assert Image.open(io.BytesIO(data)).info["loop"] == 0


def test_the_video_presets(tmp_path):
    assert render(PARTY, tmp_path / "a.webm", "--preset", "telegram-video").returncode == 0
    video = streams(tmp_path / "a.webm")["video"]
    assert (max(video["width"], video["height"]), video["nb_read_frames"]) == (512, "60")
    assert (tmp_path / "a.webm").stat().st_size <= 256_000
    assert render(PARTY, tmp_path / "a.mp4", "--preset", "story-video", "--duration", 0.2).returncode == 0
    assert video_frames(tmp_path / "a.mp4").shape == (6, 1920, 1080, 4)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--preset", "telegram-video", "--duration", 3.1), "the limit of 3 s"),
        (("--preset", "signal-animated", "--duration", 4), "the limit of 3 s"),
        (("--preset", "discord-animated", "--duration", 6), "the limit of 5 s"),
        (("--preset", "whatsapp-animated", "--duration", 11), "the limit of 10 s"),
        (("--preset", "telegram-video", "--fps", 60, "--strict"), "at most 30 frames a second"),
        (("--preset", "signal-animated", "--loop", 2, "--strict"), "loops for ever"),
        (("--format", "gif", "--duration", 1e300), "the duration limit of 600 s"),
        (("--format", "gif", "--max-frames", 29), "30 frames, past the limit of 29"),
        (("--format", "gif", "--max-bytes", 50), "nothing fits in 50 bytes"),
    ],
)
def test_what_is_too_much_is_named(options, message):
    assert message in refusal(SCENE, *options)


@pytest.mark.parametrize("name", ["animated-webp", "gif", "apng", "webm"])
def test_to_fit_it_gives_up_quality_first_and_then_frames(name):
    scene = json.loads(PARTY.read_text())
    whole = len(exported(scene, "--format", name).stdout)
    some = exported(scene, "--format", name, "--max-bytes", int(0.7 * whole))
    assert len(some.stdout) <= 0.7 * whole
    assert "to fit" in some.stderr and "frames a second" not in some.stderr
    much = exported(scene, "--format", name, "--max-bytes", whole // 6)
    assert len(much.stdout) <= whole // 6
    assert "frames a second in place of 30" in much.stderr


def test_without_ffmpeg_video_says_what_to_install_and_the_rest_works():
    result = render("-", "-", "--format", "mp4", scene=SCENE, env={"PATH": "/nowhere"})
    assert (result.returncode, "apt install ffmpeg" in result.stderr) == (1, True)
    assert render("-", "-", "--format", "gif", scene=SCENE, env={"PATH": "/nowhere"}).returncode == 0


def test_an_ffmpeg_that_fails_is_quoted(tmp_path):
    (tmp_path / "ffmpeg").write_text("#!/bin/sh\necho \"Unknown encoder 'libx264'\" >&2\nexit 1\n")
    (tmp_path / "ffmpeg").chmod(0o755)
    result = render("-", "-", "--format", "mp4", "--scale", 20, scene=SCENE, env={"PATH": str(tmp_path)}, timeout=30)
    assert (result.returncode, "Unknown encoder" in result.stderr) == (1, True)


@pytest.mark.parametrize("name", ["gif", "apng", "animated-webp"])
def test_the_bytes_do_not_depend_on_the_threads(name):
    files = {render(PARTY, "-", "--format", name, env={"VIEWRASTER_THREADS": count}).stdout for count in "125"}
    assert len(files) == 1 and len(files.pop()) > 1000


def test_a_scene_without_motion_gives_one_frame():
    view = {"frame": [0, 0, 4, 4], "backgroundColor": "red"}
    for name in ("gif", "apng", "animated-webp"):
        [picture] = frames(exported(view, "--format", name, "--quality", 100).stdout)[0]
        assert (picture == drawn([view], [4, 4])).all()


def test_a_terminal_shows_progress(tmp_path):
    ours, theirs = pty.openpty()
    subprocess.run(
        [RENDER, save(tmp_path / "a.json", SCENE), tmp_path / "a.gif", "--fps", "4"], stderr=theirs, check=True
    )
    assert b"4/4" in os.read(ours, 4096)
    assert exported(SCENE, "--format", "gif").stderr == ""


def pack(tmp_path, platform, scenes):
    for number, scene in enumerate(scenes):
        save(tmp_path / f"in/{number}.json", scene | {"sticker": {"emojis": ["🎉"]}})
    return render(
        "pack", tmp_path / "in", tmp_path / "out", "--for", platform, "--name", "A", "--author", "B", "--fps", 5
    )


def test_animated_packs(tmp_path):
    still = {"root": {"frame": [0, 0, 9, 9], "backgroundColor": "red"}}
    assert "no still sticker in a pack of animated ones" in pack(tmp_path, "whatsapp", [SCENE, SCENE, still]).stderr

    assert pack(tmp_path, "telegram", [SCENE, SCENE, still]).returncode == 0
    stickers = json.loads((tmp_path / "out/manifest.json").read_text())["stickers"]
    assert [sticker["format"] for sticker in stickers] == ["video", "video", "static"]

    assert pack(tmp_path, "whatsapp", [SCENE] * 3).returncode == 0
    assert json.loads((tmp_path / "out/contents.json").read_text())["sticker_packs"][0]["animated_sticker_pack"]
    assert Image.open(tmp_path / "out/a/01-0.webp").n_frames == 5
    assert Image.open(tmp_path / "out/a/tray.png").n_frames == 1


def test_a_file_that_cannot_fit_gets_smaller_where_its_platform_allows(tmp_path):
    noise = np.random.default_rng(1).integers(0, 256, (480, 480, 3), np.uint8)
    noise[:240, :240] = (255, 0, 0)
    Image.fromarray(noise).save(tmp_path / "noise.png")
    scene = moving([slider(frame=[0, 400, 9, 9])], (480, 480), 0.1, image=str(tmp_path / "noise.png"))
    result = exported(scene, "--preset", "signal-animated", "--max-bytes", 40_000)
    first = frames(result.stdout)[0][0]
    side = len(first)
    assert len(result.stdout) <= 40_000 and first.shape[1] == side < 512
    assert f"{side}×{side} pixels in place of 512×512" in result.stderr
    assert first[side // 4, side // 4].tolist() == [255, 0, 0, 255] and first[side // 2, side // 64, 3] == 0
    for options in (["--preset", "discord-animated"], ["--format", "apng"]):
        assert "nothing fits" in render("-", "-", *options, "--max-bytes", 9000, scene=scene).stderr
