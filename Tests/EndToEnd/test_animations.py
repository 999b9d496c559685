"""Animations in scenes: what they do to a picture and to geometry, and what is refused."""

import json
import math

import numpy as np
import pytest
from movies import moving, slider
from programs import drawn, pixels, refusal, render, save, views


def animated(*animations, **keys):
    return {"id": "a", "frame": [10, 10, 20, 20], "backgroundColor": "red", "animations": list(animations), **keys}


def at(time, view):
    return views(moving([view], size=(100, 100)), "--time", time)[1:]


def test_a_still_without_a_time_shows_the_model_values():
    plain = {key: value for key, value in slider().items() if key != "animations"}
    assert (drawn([slider()], [40, 30]) == drawn([plain], [40, 30])).all()
    assert np.flatnonzero(drawn([slider()], [40, 30], "--time", 0.5)[15, :, 3]).tolist() == list(range(15, 25))


def test_animating_the_origin_of_the_bounds_scrolls():
    step = {"keyPath": "bounds.origin.y", "toValue": 40, "duration": 1}
    outer, inner = at(0.25, animated(step, subviews=[{"frame": [0, 0, 5, 5]}]))
    assert (outer["frameInWindow"], inner["frameInWindow"]) == ([10, 10, 20, 20], [10, 0, 5, 5])


def test_animating_the_size_of_the_bounds_grows_about_the_anchor_point():
    step = {"keyPath": "bounds.size", "toValue": [60, 40], "duration": 1}
    assert at(0.5, animated(step))[0]["frame"] == [0, 5, 40, 30]
    assert at(0.5, animated(step, anchorPoint=[0, 1]))[0]["frame"] == [10, 0, 40, 30]


def test_layout_is_solved_once_and_animations_act_on_its_result():
    first = {"intrinsicContentSize": [20, 10], "animations": [{"keyPath": "bounds.size.width", "byValue": 20}]}
    row = {"center": [50, 50], "stack": {}, "subviews": [first, {"intrinsicContentSize": [20, 10]}]}
    assert [view["frame"] for view in at(0.25, row)[1:]] == [[-10, 0, 40, 10], [20, 0, 20, 10]]


def test_a_turn_outlives_a_scale_of_zero_and_may_pass_a_half_turn():
    vanish = {"keyPath": "transform.scale", "fromValue": 0, "toValue": 0, "duration": 1}
    spin = {"keyPath": "transform.rotation.z", "toValue": "540deg", "duration": 1}
    grow = {"keyPath": "transform.scale", "fromValue": 2, "toValue": 2, "additive": True, "duration": 1}
    assert at(0.5, animated(vanish, spin, grow))[0]["transform"] == pytest.approx([0, -2, 2, 0, 0, 0])


@pytest.mark.parametrize(("mode", "angle"), [("auto", math.pi / 2), ("autoReverse", -math.pi / 2)])
def test_a_view_turns_along_its_path(mode, angle):
    view = at(0.75, animated({"keyPath": "position", "path": "M0 0 H40 V40", "rotationMode": mode, "duration": 1}))[0]
    assert view["center"] == [40, 20]
    assert math.atan2(view["transform"][1], view["transform"][0]) == pytest.approx(angle)


SHAPE = {"path": "M0 0 H20 V20", "strokeColor": "blue", "lineWidth": 4}
TEXT = {"text": "Ab", "font": {"size": 10}}


@pytest.mark.parametrize(
    ("keys", "key_path", "ends", "halfway"),
    [
        ({}, "cornerRadius", (0, 16), {"cornerRadius": 8}),
        ({}, "backgroundColor", ("#000000", "#c86400"), {"backgroundColor": "#643200"}),
        ({}, "frame", ([0, 0, 10, 10], [20, 20, 30, 10]), {"frame": [10, 10, 20, 10]}),
        ({}, "shadowOpacity", (0, 1), {"shadowOpacity": 0.5}),
        ({}, "transform.translation", ([0, 0], [8, 4]), {"frame": [14, 12, 20, 20]}),
        ({"shape": SHAPE}, "shape.strokeEnd", (0, 1), {"shape": SHAPE | {"strokeEnd": 0.5}}),
        ({"shape": SHAPE}, "lineWidth", (0, 4), {"shape": SHAPE | {"lineWidth": 2}}),
        ({"shape": SHAPE}, "path", ("M0 0 H20", "M0 8 H20 V28"), {"shape": SHAPE | {"path": "M0 4 H20 V14"}}),
        (
            {"gradient": {"colors": ["red", "red"]}},
            "gradient.colors",
            (["black", "#0000c8"], ["#c80000", "black"]),
            {"gradient": {"colors": ["#640000", "#000064"]}},
        ),
        ({"filters": [{"blur": 0}]}, "filters.0.blur", (0, 4), {"filters": [{"blur": 2}]}),
        ({"filters": [{"hueRotate": 0}]}, "filters.0.hueRotate", (0, "2rad"), {"filters": [{"hueRotate": 1}]}),
        (TEXT, "font.size", (8, 16), {"font": {"size": 12}}),
        (TEXT, "textColor", ("black", "#0000c8"), {"textColor": "#000064"}),
        (
            {"mask": {"frame": [0, 0, 4, 4], "backgroundColor": "black"}},
            "mask.position.x",
            (2, 14),
            {"mask": {"frame": [6, 0, 4, 4], "backgroundColor": "black"}},
        ),
    ],
)
def test_halfway_looks_like_the_mean_of_the_ends(keys, key_path, ends, halfway):
    view = animated({"keyPath": key_path, "fromValue": ends[0], "toValue": ends[1], "duration": 1}, **keys)
    moment = drawn([view], [40, 40], "--time", 0.5)
    assert (moment == drawn([animated(**keys | halfway)], [40, 40])).all()
    assert (moment != drawn([view], [40, 40], "--time", 0)).any()


def test_an_overshoot_is_cut_to_the_range_of_its_key():
    swing = {"spring": {"damping": 1}}
    shrink = {"keyPath": "bounds.size.width", "toValue": 0} | swing
    assert at(math.pi / 10, animated(shrink))[0]["bounds"][2] == 0
    fade = {"keyPath": "opacity", "fromValue": 0} | swing
    assert (drawn([animated(fade)], [40, 40], "--time", math.pi / 10) == drawn([animated()], [40, 40])).all()


def test_colours_in_animations_follow_the_appearance():
    hold = {"keyPath": "backgroundColor", "values": ["label", "label"], "duration": 1}
    assert drawn([animated(hold)], [40, 40], "--time", 0.5, "--appearance", "dark")[20, 20].tolist() == [255] * 4


@pytest.mark.parametrize(
    ("animation", "seconds"),
    [
        ({"toValue": 0}, 0.25),
        ({"toValue": 0, "beginTime": 1, "duration": 2, "speed": 2, "autoreverses": True, "repeatCount": 1.5}, 4),
        ({"toValue": 0, "duration": 2, "repeatCount": "infinity"}, 2),
        ({"toValue": 0, "duration": 2, "repeatCount": 3.4e38}, 2),
        ({"toValue": 0, "spring": {}}, 1.4727),
    ],
)
def test_a_scene_lasts_until_all_has_played_once(animation, seconds):
    report = render("inspect", "-", "--json", "--time", 0, scene=animated({"keyPath": "alpha", **animation})).stdout
    assert json.loads(report)["duration"] == pytest.approx(seconds, abs=1e-4)


@pytest.mark.parametrize(
    ("animation", "message"),
    [
        ({"keyPath": "positon.x", "toValue": 1}, 'did you mean "position"'),
        ({"keyPath": "transform.rotate", "toValue": 1}, "the choices are rotation,"),
        ({"keyPath": "text", "toValue": "a"}, "cannot be animated"),
        ({"keyPath": "stack.spacing", "toValue": 1}, "layout is solved once"),
        ({"toValue": 1}, 'expected "keyPath"'),
        ({"keyPath": "position", "toValue": 1}, "animations[0].toValue"),
        ({"keyPath": "alpha", "path": "M0 0 H1"}, "only a point"),
        ({"keyPath": "alpha", "values": [0, 1], "toValue": 1}, "only one of"),
        ({"keyPath": "alpha", "values": [0, 1], "keyTimes": [1, 0]}, "rising"),
        ({"keyPath": "alpha", "toValue": 0, "timingFunction": [2, 0, 1, 1]}, "from 0 to 1"),
        ({"keyPath": "alpha", "toValue": 0, "repeatCount": "often"}, '"infinity"'),
        ({"keyPath": "alpha", "toValue": 0, "spring": {"mass": 1, "bounce": 0}}, "not both"),
        ({"keyPath": "filters.0.blur", "toValue": 1}, 'animations[0] (id "a"): the view has nothing at this key'),
        ({"keyPath": "tintColor", "toValue": "red"}, "the view has no image"),
        ({"keyPath": "shadowPath", "toValue": "M0 0"}, "give both ends"),
    ],
)
def test_a_wrong_animation_is_named(animation, message):
    assert message in refusal(animated(animation), "--time", 0)


@pytest.mark.parametrize("number", [0, 1e-300, 1e300])
@pytest.mark.parametrize("key", ["duration", "speed", "beginTime", "timeOffset", "repeatCount", "toValue"])
@pytest.mark.parametrize("key_path", ["transform.scale", "transform.rotation.x", "bounds.size.width", "font.size"])
def test_extreme_numbers_never_trap(key_path, key, number):
    step = {"keyPath": key_path, "toValue": 3, "cumulative": True, "repeatCount": 9, "spring": {"mass": number or 1}}
    result = render("-", "-", "--format", "apng", "--fps", 3, scene=moving([animated(step | {key: number}, **TEXT)]))
    assert result.returncode in (0, 1), result.stderr


def test_a_change_reaches_into_an_animation():
    picture = drawn([slider(id="a")], [40, 30], "--time", 0.5, "--set", "a.animations.0.duration=3")
    assert np.flatnonzero(picture[15, :, 3])[0] == 5


def test_render_test_keeps_a_golden_for_each_time(tmp_path):
    scene = moving([slider()]) | {"goldenTimes": [0, 0.5]}
    save(tmp_path / "Scenes/a.json", scene)
    assert render("test", "--record", "missing", cwd=tmp_path).returncode == 0
    assert sorted(path.name for path in tmp_path.glob("Golden/*.png")) == ["a.t0.5.png", "a.t0.png"]
    assert np.flatnonzero(pixels(tmp_path / "Golden/a.t0.5.png")[15, :, 3])[0] == 15
    assert render("test", cwd=tmp_path).returncode == 0

    scene["root"]["subviews"][0]["animations"][0]["byValue"] = 20
    save(tmp_path / "Scenes/a.json", scene)
    result = render("test", cwd=tmp_path)
    report = result.stdout.decode() + result.stderr
    assert result.returncode == 1
    assert "a.t0.5" in report and "a.t0:" not in report
