"""Animated images and videos inside scenes."""

import base64
import struct

import numpy as np
import pytest
from movies import beeps, counter, exported, ffmpeg, frames, moving, streams, video_frames, write_video
from PIL import Image
from programs import SHARED, eventually, multipart, needs_shared, pixels, refusal, render, views


def showing(video, size=(64, 48), duration=1):
    source = video | {"file": str(video["file"])} if isinstance(video, dict) else str(video)
    return moving([{"frame": [0, 0, *size], "video": source}], size=size, duration=duration)


def assert_plays_as_elsewhere(path):
    expected, delays = frames(path.read_bytes())
    # Pillow blends a PNG's frames wrongly after one that was disposed of.
    if path.suffix == ".png":
        data = ffmpeg("-i", path, "-fps_mode", "drop", "-f", "rawvideo", "-pix_fmt", "rgba", "-")
        expected = np.frombuffer(data, np.uint8).reshape(-1, *expected[0].shape).astype(int)
    start = 0
    for picture, delay in list(zip(expected, delays, strict=True)) * 2:
        delay = 100 if delay <= 10 and path.suffix == ".gif" else delay
        ours = pixels(exported({"image": str(path)}, "--time", (start + delay / 2) / 1000, "--strict").stdout)
        shown = [image[..., :3] * image[..., 3:] / 255 for image in (ours, picture)]
        assert max(np.abs(shown[0] - shown[1]).max(), np.abs(ours - picture)[..., 3].max()) <= 2, start
        start += delay


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.gif", {"disposal": [1, 2, 1, 2, 1]}),
        ("a.png", {"disposal": [0, 1, 2, 0, 1], "blend": 0}),
        ("a.png", {"default_image": False, "disposal": [0, 2, 0, 1, 0], "blend": [0, 1, 1, 0, 1]}),
        ("a.webp", {"lossless": True, "minimize_size": True}),
    ],
)
def test_animated_images_have_their_disposal_blending_and_delays(tmp_path, name, options):
    pictures = [Image.new("RGBA", (24, 16)) for _ in range(5)]
    for number, picture in enumerate(pictures):
        picture.paste((50 * number, 200, 90, 255), (3 * number + 1, number + 1, 3 * number + 9, number + 9))
    pictures[0].save(
        tmp_path / name, save_all=True, loop=0, append_images=pictures[1:], duration=[50, 200, 10, 80, 30], **options
    )
    assert_plays_as_elsewhere(tmp_path / name)


@needs_shared
@pytest.mark.parametrize("name", ["gif/mixed-disposal.gif", "stickers/07_OK.webp"])
def test_public_animated_images(name):
    assert_plays_as_elsewhere(SHARED / "images" / name)


@pytest.mark.parametrize("name", ["a.gif", "a.png", "a.webp"])
def test_an_animated_image_that_is_cut_off_or_too_long_is_named(tmp_path, name):
    pictures = [Image.effect_noise((30, 30), 60).convert("RGB") for _ in range(4)]
    pictures[0].save(tmp_path / name, save_all=True, loop=0, append_images=pictures[1:], duration=100)
    scene = {"image": str(tmp_path / name)}
    assert "more frames than the limit of 3" in refusal(scene, "--time", 0, "--max-frames", 3)
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:-300])
    assert "cut off" in refusal(scene, "--format", "gif")


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    """Two seconds that count their frames, with a beep at 0.5 and 1.5 s, and many key frames."""
    tone = ["-f", "lavfi", "-i", "aevalsrc='sin(2*PI*1000*t)*between(mod(t,1),0.5,0.6)':d=2:s=44100"]
    return write_video(tmp_path_factory.mktemp("video") / "clip.mp4", counter(60), "-g", 12, inputs=tone)


def numbers(scene, *options):
    return [
        round(picture[24, 32, 1] / 4) for picture in frames(exported(scene, "--format", "apng", *options).stdout)[0]
    ]


def test_a_video_starts_loops_and_holds_its_last_frame(clip):
    assert numbers(showing(clip, duration=2)) == list(range(60))
    assert numbers(showing({"file": clip, "start": 1.5}), "--fps", 10) == [45, 48, 51, 54, 57] + [59] * 5
    assert numbers(showing({"file": clip, "start": 1.5, "loop": True}), "--fps", 10) == [45, 48, 51, 54, 57] * 2
    assert "lasts 2 s, so it cannot start at 2" in refusal(showing({"file": clip, "start": 2}))


@pytest.mark.parametrize("number", [0, 11, 12, 13, 37, 59])
def test_a_still_of_a_video_is_its_frame(clip, number):
    assert round(pixels(exported(showing(clip), "--time", number / 30).stdout)[24, 32, 1] / 4) == number


def test_a_video_gives_its_view_a_size_and_the_scene_a_duration(clip):
    assert views({"video": str(clip)})[0]["frame"] == [0, 0, 64, 48]
    uri = "data:video/mp4;base64," + base64.b64encode(clip.read_bytes()).decode()
    assert len(numbers({"video": uri}, "--fps", 5)) == 10


def test_two_views_play_one_file_from_different_starts(clip):
    halves = [{"frame": [32 * i, 0, 32, 48], "video": {"file": str(clip), "start": i}} for i in (0, 1)]
    pictures = frames(exported(moving(halves, size=(64, 48)), "--format", "apng", "--fps", 3).stdout)[0]
    assert [[round(picture[24, x, 1] / 4) for x in (9, 50)] for picture in pictures] == [[0, 30], [10, 40], [20, 50]]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mp4", ()),
        ("a.mp4", ("-vf", "scale=out_color_matrix=bt601", "-colorspace", "smpte170m")),
        ("a.mp4", ("-vf", "scale=out_color_matrix=bt601", "-colorspace", "unknown")),
        ("a.mp4", ("-vf", "scale=out_color_matrix=bt709:out_range=pc", "-color_range", "pc")),
        ("a.mp4", ("-pix_fmt", "yuv444p")),
        ("a.mov", ("-c:v", "libx265", "-pix_fmt", "yuv420p10le", "-x265-params", "log-level=none")),
        ("a.mov", ("-c:v", "png", "-vf", "null", "-pix_fmt", "rgb24", "-colorspace", "rgb")),
        ("a.webm", ()),
    ],
)
def test_each_matrix_and_range_gives_the_colour(tmp_path, name, options):
    path = write_video(tmp_path / name, np.full((2, 48, 64, 3), (230, 45, 85)), *options)
    assert np.abs(pixels(exported(showing(path), "--strict").stdout) - (230, 45, 85, 255)).max() <= 3


def test_a_webm_keeps_its_alpha(tmp_path):
    half = {"frame": [0, 0, 32, 48], "backgroundColor": "#ff000080"}
    (tmp_path / "a.webm").write_bytes(exported(moving([half], size=(64, 48)), "--format", "webm").stdout)
    picture = pixels(exported(showing(tmp_path / "a.webm"), "--time", 0.5).stdout)
    assert np.abs(picture[24, 8] - (255, 0, 0, 128)).max() <= 4 and picture[24, 56, 3] <= 2


@pytest.mark.parametrize("matrix", [(0, 1, -1, 0), (-1, 0, 0, -1), (0, -1, 1, 0), (0, 1, 1, 0)])
def test_a_phones_video_is_upright(tmp_path, matrix):
    picture = np.zeros((48, 64, 3))
    picture[:24, :32] = 255
    picture[:24, 32:] = 128
    path = write_video(
        tmp_path / "a.mov", [picture] * 2, "-c:v", "libx265", "-tag:v", "hvc1", "-x265-params", "log-level=none"
    )
    data = bytearray(path.read_bytes())
    a, b, c, d = (number << 16 for number in matrix)
    struct.pack_into(">5i", data, data.index(b"tkhd") + 44, a, b, 0, c, d)
    path.write_bytes(data)
    ours = pixels(exported({"video": str(path)}).stdout)
    theirs = pixels(ffmpeg("-i", path, "-frames", 1, "-f", "apng", "-pix_fmt", "rgb24", "-"))
    assert ours.shape == theirs.shape and np.abs(ours - theirs).mean() < 2


@pytest.mark.parametrize(("signal", "level"), [(0.38, 100), (0.75, 225), (1.0, 249)])
def test_hlg_is_toned_down(tmp_path, signal, level):
    """BT.2408 puts 26 nits at 38% and white's 203 at 75%; the shoulder takes white to 3/4, and 1,000 nits to 0.95."""
    planes = np.concatenate([np.full(64 * 48, round(64 + 876 * signal)), np.full(64 * 24, 512)]).astype("<u2")
    tags = ["-colorspace", "bt2020nc", "-color_primaries", "bt2020", "-color_trc", "arib-std-b67"]
    source = ["-f", "rawvideo", "-pix_fmt", "yuv420p10le", "-s", "64x48", *tags, "-i", "-"]
    ffmpeg(
        *source,
        "-c:v",
        "libx265",
        "-x265-params",
        "lossless=1:log-level=none",
        *tags,
        tmp_path / "a.mov",
        data=planes.tobytes(),
    )
    assert np.abs(pixels(exported(showing(tmp_path / "a.mov")).stdout)[..., :3] - level).max() <= 2


@pytest.mark.parametrize("name", ["mp4", "webm"])
@pytest.mark.parametrize(
    ("keys", "expected"), [({}, [0.5, 1.5]), ({"start": 1.2, "loop": True}, [0.3, 1.1, 1.9, 2.7, 3.5])]
)
def test_sound_stays_within_a_frame_of_the_picture(tmp_path, clip, name, keys, expected):
    path = tmp_path / f"out.{name}"
    path.write_bytes(exported(showing({"file": clip, **keys}, duration=4), "--format", name).stdout)
    assert beeps(path) == pytest.approx(expected, abs=0.5 / 30)
    pictures = video_frames(path)
    assert len(pictures) == 120
    assert all(round(pictures[round(30 * time), 24, 32, 1] / 4) % 30 == 15 for time in expected)
    assert float(streams(path)["format"]["duration"]) == pytest.approx(4, abs=1 / 30)


@pytest.mark.parametrize(
    ("keys", "options"), [({"muted": True}, ("--format", "mp4")), ({}, ("--preset", "telegram-video"))]
)
def test_a_muted_video_and_a_telegram_sticker_have_no_sound(tmp_path, clip, keys, options):
    (tmp_path / "out").write_bytes(exported(showing({"file": clip, **keys}, duration=0.2), *options).stdout)
    assert "audio" not in streams(tmp_path / "out")


@pytest.mark.parametrize(
    "text",
    [
        "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{}\n#EXT-X-ENDLIST\n",
        "ffconcat version 1.0\nfile '{}'\n",
        "#EX ftypisom\nffconcat version 1.0\nfile '{}'\n",
    ],
)
def test_a_playlist_that_poses_as_a_video_opens_nothing(tmp_path, clip, text):
    (tmp_path / "a.mp4").write_text(text.format(clip))
    assert 'cannot read the video "' in refusal(showing(tmp_path / "a.mp4"))


def test_what_is_wrong_with_a_video_is_named(tmp_path, clip):
    assert 'under the key "video"' in refusal({"image": str(clip)})
    assert "source image limit" in refusal(showing(clip), "--max-image-pixels", 1000)
    assert "apt install ffmpeg" in render("-", "-", scene=showing(clip), env={"PATH": "/nowhere"}).stderr
    many = [{"frame": [i, 0, 9, 9], "video": {"file": str(clip), "start": i / 10}} for i in range(9)]
    assert "more videos play at once than the limit of 8" in refusal(moving(many))
    ffmpeg("-i", clip, "-c", "copy", "-movflags", "+faststart", tmp_path / "a.mp4")
    (tmp_path / "a.mp4").write_bytes((tmp_path / "a.mp4").read_bytes()[:200])
    assert "cut off" in refusal(showing(tmp_path / "a.mp4"))


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("gif", "image/gif"),
        ("apng", "image/apng"),
        ("animated-webp", "image/webp"),
        ("webm", "video/webm"),
        ("mp4", "video/mp4"),
    ],
)
def test_the_service_plays_and_writes_video(serve, tmp_path, clip, name, kind):
    server = serve("--assets", clip.parent, "--workers", 1)
    parts = multipart([("scene", showing("sent.mp4")), ("sent.mp4", clip.read_bytes())])
    for reply in (
        server.post(f"/v1/render?format={name}", **parts),
        server.post(f"/v1/render?format={name}", showing("clip.mp4")),
    ):
        assert (reply.status, reply.headers["Content-Type"]) == (200, kind), reply.body
        (tmp_path / "out").write_bytes(reply.body)
        pictures = video_frames(tmp_path / "out") if "video" in kind else frames(reply.body)[0]
        assert (len(pictures), round(pictures[20][24, 32, 1] / 4)) == (30, 20)
        assert "video" not in kind or beeps(tmp_path / "out") == pytest.approx([0.5], abs=0.02)
    assert len(server.workers()) == 1


def test_the_deadline_ends_a_video_and_its_ffmpeg(serve, clip):
    server = serve("--assets", clip.parent, "--workers", 1, "--timeout", 1)
    scene = showing({"file": "clip.mp4", "loop": True}, duration=600)
    assert server.post("/v1/render?format=mp4&width=1920", scene).status == 504
    eventually(
        lambda: (
            len(server.workers()) == 1 and server.post("/v1/render?format=gif", {"frame": [0, 0, 2, 2]}).status == 200
        )
    )
