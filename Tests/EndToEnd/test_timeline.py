"""Clips, captions and music on a timeline. Support/make-example-media says what the clips and the song hold."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from movies import exported, ffmpeg, frames, streams, video_frames
from programs import SCENES, multipart, pixels, refusal, render, save, views

WALK, RIDE, SONG = (str(SCENES / "assets" / name) for name in ("walk.mp4", "ride.mp4", "song.m4a"))
RATE = 48_000


def clip(video=WALK, **timing):
    return {"frame": [0, 0, 180, 320], "video": video, **({"timing": timing} if timing else {})}


def story(subviews, **keys):
    return {"size": [180, 16], "root": {"subviews": subviews}, **keys}


def number(picture):
    """What the bits along a clip's top say."""
    step = picture.shape[1] // 9
    return sum(1 << bit for bit in range(9) if picture[3, step * bit + step // 2, 1] > 128)


def numbers(scene, *options):
    pictures, delays = frames(exported(scene, "--format", "apng", "--fps", 10, *options).stdout)
    return [
        number(picture) if picture[3, 0, 3] else None
        for picture, delay in zip(pictures, delays, strict=True)
        for _ in range(round(delay / 100))
    ]


def sound_of(path):
    data = ffmpeg("-i", path, "-af", "aresample=async=1:first_pts=0", "-ar", RATE, "-f", "f32le", "-")
    return np.frombuffer(data, np.float32)[::2]


@pytest.fixture
def heard(tmp_path):
    def export(scene, *options):
        (tmp_path / "out.mp4").write_bytes(exported(scene, "--format", "mp4", "--strict", *options).stdout)
        return sound_of(tmp_path / "out.mp4")

    return export


def level(sound, pitch, time, seconds=0.2):
    """The amplitude of one pitch around a time."""
    part = sound[round((time - seconds / 2) * RATE) :][: round(seconds * RATE)]
    window = np.hanning(len(part))
    return 2 * abs((part * window) @ np.exp(2j * np.pi * pitch * np.arange(len(part)) / RATE)) / window.sum()


def assert_changes(sound, before, after, time):
    """The moment at which one pitch gives way to the next lies within a frame of its place."""
    times = np.arange(time - 0.1, time + 0.1, 0.002)
    is_later = [level(sound, after, at) > level(sound, before, at) for at in times]
    assert abs(times[is_later.index(True)] - time) < 1 / 30 and all(is_later[is_later.index(True) :])


def test_the_slideshow_has_every_picture_and_sound_in_its_place(tmp_path):
    result = render(SCENES / "examples/slideshow.json", tmp_path / "out.mp4", "--width", 180, "--strict")
    assert result.returncode == 0, result.stderr
    pictures, sound = video_frames(tmp_path / "out.mp4"), sound_of(tmp_path / "out.mp4")
    assert len(pictures) == 450
    assert [number(picture) for picture in pictures[105:195]] == list(range(45, 135))
    assert [number(picture) for picture in pictures[300:375]] == list(range(90, 165))
    assert [index for index, picture in enumerate(pictures) if picture[241, 90, :3].min() > 200] == list(
        range(120, 300)
    )
    half = (pictures[89, 200, 20] + pictures[105, 200, 20]) / 2
    assert np.abs((pictures[97, 200, 20] + pictures[98, 200, 20]) / 2 - half).max() < 12
    assert np.abs(pictures[5, 30:70, 125:165] - pictures[41, 30:70, 125:165]).mean() < 3

    for before, after, time in [(220, 240, 4), (260, 280, 6), (460, 480, 11), (880, 920, 1), (1320, 1360, 12)]:
        assert_changes(sound, before, after, time)
    assert max(level(sound, pitch, 1.5) for pitch in (200, 220, 400, 440)) < 0.005
    assert [level(sound, 240, 4.5), level(sound, 1040, 4.5)] == pytest.approx([0.25, 0.1], rel=0.08)
    assert [level(sound, 1400, 13.5), level(sound, 1440, 14.5)] == pytest.approx([0.075, 0.025], rel=0.1)


@pytest.mark.parametrize("options", [["--format", "webm"], ["--preset", "story-video", "--width", 180, "--height", 16]])
def test_nothing_has_drifted_after_a_minute(tmp_path, options):
    """The song loops 3.5 s from its second 1, so it begins again at 56 s. The last clip begins at 57.3 s."""
    turns = [clip({"file": WALK, "start": 1, "loop": True}, duration=57.3), clip(RIDE, beginTime=57.3, duration=2.7)]
    scene = story(turns, audio=[{"file": SONG, "start": 1, "end": 4.5, "loop": True}])
    (tmp_path / "out").write_bytes(exported(scene, *options, "--strict").stdout)
    pictures, sound = video_frames(tmp_path / "out"), sound_of(tmp_path / "out")
    assert [number(picture) for picture in pictures] == [30 + n % 180 for n in range(1719)] + list(range(81))
    start = float(streams(tmp_path / "out")["video"]["start_time"])
    for before, after, time in [(220, 240, 55), (420, 440, 59.3), (880, 920, 58)]:
        assert_changes(sound, before, after, start + time)


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        (clip({"file": WALK, "start": 1, "end": 1.3}, beginTime=0.2), [None, None, 30, 33, 36, 38, 38]),
        (clip({"file": WALK, "start": 1, "end": 1.3, "loop": True}), [30, 33, 36, 30, 33, 36, 30]),
        (clip(beginTime=0.1, duration=0.6, speed=2, timeOffset=1), [None, 30, 36, 42, None, None, None]),
        (clip(beginTime=0.2, duration=0.2, fillMode="both"), [0, 0, 0, 3, 6, 6, 6]),
        (clip(duration=0.2, autoreverses=True, repeatCount=1.5), [0, 3, 6, 3, 0, 3, None]),
        (clip(speed=-1, timeOffset=5), [150, 147, 144, 141, 138, 135, 132]),
        (clip(speed=0, timeOffset=2), [60] * 7),
    ],
)
def test_a_clip_runs_on_its_views_clock(view, expected):
    assert numbers(story([view], duration=0.7)) == expected


@pytest.mark.parametrize("speed", [0.25, 0.5, 1.5, 2, 3, -1, -2])
def test_sound_follows_the_speed_at_its_own_pitch(heard, speed):
    sound = heard(story([clip(speed=speed, timeOffset=1 if speed > 0 else 6, beginTime=0.5)], duration=5))
    pitches = [220, 240, 260] if speed > 0 else [300, 280, 260]
    assert np.abs(sound[: RATE // 3]).max() < 0.001
    assert level(sound, pitches[0], 0.5 + 0.5 / abs(speed)) == pytest.approx(0.25, rel=0.1)
    for step in (1, 2) if abs(speed) >= 0.5 else (1,):
        assert_changes(sound, pitches[step - 1], pitches[step], 0.5 + step / abs(speed))


def test_a_loud_mix_does_not_clip(heard):
    loud = [{"file": file, "volume": 3.6, "end": 1} for file in (WALK, RIDE, SONG)]
    sound = heard(story([], audio=loud))
    assert 0.8 < np.abs(sound).max() < 1
    # Clipping would add their sums and differences.
    assert max(level(sound, pitch, 0.5) for pitch in (600, 1000, 1200, 1400)) < 0.01 * level(sound, 200, 0.5)


def test_a_video_in_two_views_is_heard_once_and_a_hidden_one_never(heard):
    turning = [{"keyPath": "opacity", "toValue": 0.5}]
    scene = story(
        [clip(), clip(), {"frame": [0, 0, 9, 9], "animations": turning, "subviews": [clip(RIDE) | {"hidden": True}]}],
        duration=1,
    )
    sound = heard(scene)
    assert [level(sound, 200, 0.5), level(sound, 400, 0.5)] == pytest.approx([0.25, 0], abs=0.02)


@pytest.mark.parametrize("name", ["a.m4a", "a.mp3", "a.aac", "a.wav", "a.flac", "a.ogg", "a.opus", "a.mov"])
def test_music_in_each_format(tmp_path, heard, name):
    picture = ["-i", SCENES / "assets/dawn.jpg", "-disposition:v", "attached_pic"]
    ffmpeg("-i", SONG, "-t", 6, "-ar", 48_000, tmp_path / name)
    if name in ("a.mp3", "a.m4a"):
        ffmpeg("-i", tmp_path / name, *picture, "-map", 0, "-map", 1, "-c", "copy", tmp_path / f"cover-{name}")
        name = f"cover-{name}"
    sound = heard(
        story([], audio=[{"file": str(tmp_path / name), "beginTime": 0.5, "start": 3.5, "fadeIn": 0.4}], duration=2)
    )
    assert level(sound, 920, 0.7, 0.1) == pytest.approx(0.125, rel=0.15)
    assert_changes(sound, 920, 960, 1)


@pytest.mark.parametrize(
    ("subviews", "seconds"),
    [
        ([clip({"file": WALK, "start": 2, "end": 6}, beginTime=2.5)], 6.5),
        ([clip(speed=2), clip({"file": RIDE, "loop": True})], 3.5),
        ([clip(duration=2, repeatCount=2.5, speed=2), clip(duration=9, repeatCount="infinity")], 2.5),
        ([{"timing": {"beginTime": 1, "speed": 0.5}, "subviews": [{"timing": {"beginTime": 1, "duration": 1}}]}], 5),
        ([{"timing": {"duration": 1}}, {"animations": [{"keyPath": "opacity", "toValue": 0, "duration": 4}]}], 1),
        ([{"timing": {"beginTime": 1}, "animations": [{"keyPath": "opacity", "toValue": 0, "duration": 4}]}], 5),
        ([clip({"file": WALK, "start": 1, "loop": True})], 6),
    ],
)
def test_the_default_duration(subviews, seconds):
    report = render("inspect", "-", "--json", "--time", 0, scene=story(subviews, audio=[SONG]))
    assert json.loads(report.stdout)["duration"] == pytest.approx(seconds, abs=1e-3), report.stderr


@pytest.mark.parametrize(
    ("keys", "seconds"), [({"end": 8}, 8), ({"end": 1}, 3), ({"beginTime": 55}, 60), ({"loop": True}, 5)]
)
def test_a_still_story_lasts_as_its_music(tmp_path, keys, seconds):
    options = ["--preset", "story-video", "--width", 18, "--height", 32, "--strict"]
    (tmp_path / "out.mp4").write_bytes(exported(story([], audio=[{"file": SONG, **keys}]), *options).stdout)
    assert int(streams(tmp_path / "out.mp4")["video"]["nb_read_frames"]) == 30 * seconds


def test_one_view_keeps_its_ancestors_clocks():
    scene = story(
        [
            {
                "frame": [0, 0, 180, 320],
                "timing": {"beginTime": 0.2, "speed": 2},
                "subviews": [clip(duration=0.6) | {"id": "a"}],
            }
        ]
    )
    assert numbers(scene, "--view", "a") == [None, None, 0, 6, 12]


def test_a_still_without_a_time_shows_the_views_that_begin_the_scene():
    scene = story([clip(duration=1, timeOffset=1), clip(RIDE, beginTime=1, timeOffset=2) | {"id": "late"}])
    assert number(pixels(exported(scene).stdout)) == 30
    assert number(pixels(exported(scene, "--view", "late").stdout)) == 60
    assert [view.get("spans") for view in views(scene, "--time", 0)] == [None, [[0, 1]], [[1, 6]]]


def test_a_view_outside_its_span_opens_nothing():
    scene = story([clip(duration=1), clip("absent.mp4", beginTime=1, duration=1)])
    assert number(pixels(exported(scene, "--time", 0.5, "--strict").stdout)) == 15
    assert "absent.mp4" in refusal(scene, "--time", 1.5)


def test_the_limit_counts_the_clips_that_play_at_once(tmp_path, heard):
    names = [shutil.copy(WALK, tmp_path / f"{index}.mp4") for index in range(24)]
    turns = [clip({"file": str(name), "start": i % 7}, beginTime=i / 5, duration=0.2) for i, name in enumerate(names)]
    sound = heard(story(turns))
    assert all(level(sound, 200 + 20 * (i % 7), 0.1 + i / 5) > 0.2 for i in range(24))
    assert [number(picture) for picture in video_frames(tmp_path / "out.mp4")[::6]] == [30 * (i % 7) for i in range(24)]


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (story([], audio=["absent.mp3"]), 'audio[0]: cannot read the sound "absent.mp3"'),
        (story([], audio=[str(SCENES / "assets/star.png")]), "not a valid video or sound file"),
        (story([], audio=[{"file": SONG, "start": 42}]), "so it cannot start at 42"),
        (story([clip()], audio=[{"file": SONG, "beginTime": 9}]), "audio[0]: the sound is not heard in the 7 s"),
        (
            story([], audio=[{"file": SONG, "start": i} for i in range(13)]),
            "more sounds play at once than the limit of 12",
        ),
        (
            story([clip({"file": WALK, "start": 2, "end": 1})]),
            "video.end: expected a second of the file after the start",
        ),
        (story([clip(SONG)]), 'under the scene\'s key "audio"'),
        (story([clip(duration=1), {"timing": {"beginTime": 2}}]), "the view begins at 2 s, when the export is over"),
        (story([clip(speed=1e-3)], duration=1), "past the limits of 0.01 and 100"),
        (story([clip(duration=1e-6, repeatCount="infinity")], duration=9), "playing the animations would pass"),
    ],
)
def test_what_is_wrong_with_time_or_sound_is_named(scene, words):
    assert words in refusal(scene, "--format", "mp4", "--strict")


def test_no_export_writes_over_its_music(tmp_path):
    shutil.copy(WALK, tmp_path / "a.mp4")
    assert render(save(tmp_path / "a.json", story([], audio=["a.mp4"])), tmp_path / "a.mp4").returncode != 0
    assert (tmp_path / "a.mp4").read_bytes() == Path(WALK).read_bytes()


def test_the_service_mixes_music_that_is_sent(server, tmp_path):
    scene = story([clip("a", speed=2)], audio=[{"file": "b", "volume": 0.5}], duration=1)
    parts = multipart([("scene", scene), ("a", Path(WALK).read_bytes()), ("b", Path(SONG).read_bytes())])
    reply = server.post("/v1/render?format=mp4", **parts)
    assert reply.status == 200, reply.body
    (tmp_path / "out.mp4").write_bytes(reply.body)
    sound = sound_of(tmp_path / "out.mp4")
    assert [level(sound, 220, 0.75), level(sound, 800, 0.75)] == pytest.approx([0.25, 0.125], rel=0.1)
