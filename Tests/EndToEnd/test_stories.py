"""The presets `story` and `story-video` cut nothing that was written or placed, and give what Instagram takes."""

import numpy as np
import pytest
from movies import beeps, exported, ffmpeg, moving, slider, streams
from programs import SCENES, pixels, render

PHOTO = {"frame": [0, 0, 393, 852], "image": str(SCENES / "assets/hills.jpg"), "contentMode": "scaleAspectFill"}
STAR = str(SCENES / "assets/star.png")
LEAVING = [{"keyPath": "position.y", "toValue": 900, "duration": 0.2}]


def story(views, *options):
    scene = {"size": [393, 852], "root": {"subviews": [PHOTO, *views]}}
    return exported(scene, "--preset", "story", "--format", "png", "--strict", *options).stdout


@pytest.mark.parametrize(
    "view, fit",
    [
        ({"frame": [20, 400, 200, 30], "text": "Middle"}, "cover"),
        ({"frame": [20, 30, 200, 30], "text": "Top"}, "backdrop"),
        ({"frame": [20, 760, 200, 30], "text": "Across the cut"}, "backdrop"),
        ({"frame": [0, 0, 393, 852], "text": "A large label with its text in the middle"}, "cover"),
        ({"frame": [20, 30, 200, 30], "text": "Hidden", "hidden": True}, "cover"),
        ({"frame": [20, 40, 80, 80], "image": STAR}, "backdrop"),
        ({"frame": [-20, 40, 80, 80], "image": STAR}, "cover"),
        ({"frame": [0, 0, 393, 90], "image": STAR}, "cover"),
        ({"frame": [20, 40, 80, 80], "backgroundColor": "red"}, "cover"),
    ],
)
def test_a_story_is_covered_unless_that_cuts_something(view, fit):
    assert story([view]) == story([view], "--fit", fit)
    assert story([view]) != story([view], "--fit", "cover" if fit == "backdrop" else "backdrop")


def test_a_backdrop_lies_around_the_whole_picture():
    halves = [{"frame": [0, y, 40, 50], "backgroundColor": color} for y, color in [(0, "red"), (50, "blue")]]
    scene = {"size": [40, 100], "root": {"subviews": halves}}
    picture = pixels(exported(scene, "--width", 200, "--height", 200, "--fit", "backdrop").stdout)
    contained = pixels(exported(scene, "--width", 200, "--height", 200).stdout)
    assert np.array_equal(picture[:, 60:140], contained[:, 60:140]) and (picture[..., 3] == 255).all()
    assert picture[0, 0].tolist() == [255, 0, 0, 255] and picture[199, 199].tolist() == [0, 0, 255, 255]
    assert np.abs(picture[99:101, 10, :3].mean(axis=0) - [127.5, 0, 127.5]).max() < 4


def test_a_label_that_moves_into_the_cut_counts():
    label = {"frame": [20, 400, 200, 30], "text": "Down", "animations": LEAVING}
    options = ["--time", 0, "--duration", 0.2]
    assert story([label], *options) == story([label], *options, "--fit", "backdrop")


@pytest.mark.parametrize("options, words", [(["--duration", 2], "3 to 60 s"), (["--fps", 20], "23 to 60 frames")])
def test_a_story_video_that_instagram_refuses_is_a_warning(options, words):
    scene = moving([slider()], duration=3)
    small = ["--preset", "story-video", "--width", 90, "--height", 160, "--strict"]
    assert render("-", "-", *small, scene=scene).returncode == 0
    assert words in render("-", "-", *small, *options, scene=scene).stderr


def test_a_story_video_has_its_index_first_no_edit_list_and_its_sound_in_time(tmp_path):
    tone = ["-f", "lavfi", "-i", "aevalsrc='sin(2000*t)*between(t,1,1.2)':d=3:s=48000"]
    ffmpeg("-f", "lavfi", "-i", "color=red:s=36x64:d=3:r=30", *tone, "-pix_fmt", "yuv420p", tmp_path / "in.mp4")
    scene = {"size": [36, 64], "root": {"video": str(tmp_path / "in.mp4")}}
    data = exported(scene, "--preset", "story-video", "--width", 36, "--height", 64, "--strict").stdout
    (tmp_path / "out.mp4").write_bytes(data)
    index = data[: data.index(b"mdat")]
    assert b"moov" in index and b"edts" not in index
    video = streams(tmp_path / "out.mp4")["video"]
    assert beeps(tmp_path / "out.mp4") == pytest.approx([1 + float(video["start_time"])], abs=0.005)


def test_a_still_scene_lasts_five_seconds(tmp_path):
    options = ["--preset", "story-video", "--width", 36, "--height", 64, "--strict"]
    (tmp_path / "out.mp4").write_bytes(exported({"size": [36, 64], "root": PHOTO}, *options).stdout)
    assert streams(tmp_path / "out.mp4")["video"]["nb_read_frames"] == "150"
