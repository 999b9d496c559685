"""Values far beyond the usual, which are drawn as arithmetic says."""

import numpy as np
import pytest
from hostile import drawing, nest, scene
from programs import pixels, render


def alpha(source):
    return pixels(render("-", "-", "--strict", scene=source).stdout)[..., 3]


@pytest.mark.parametrize("kern", [100, 900, -150])
def test_kern_of_many_ems(kern):
    def gap(kern):
        label = {"size": [2000, 20], "text": "II", "font": {"size": 10}, "kern": kern, "textAlignment": "center"}
        ink = alpha({**label, "lineBreakMode": "byWordWrapping"}).sum(axis=0)
        middle = np.average(np.arange(2000), weights=ink)
        return 2 * np.average(abs(np.arange(2000) - middle), weights=ink)

    assert gap(kern) == pytest.approx(abs(gap(20) - 20 + kern), abs=0.3)


def test_kern_past_its_limit():
    assert "500 times the font size" in render("-", "-", scene=scene({"text": "ab", "kern": 1e6})).stderr


@pytest.mark.parametrize("radius", [9000, 30_000, 4e6])
def test_wide_stroke(radius):
    y, x = np.mgrid[:100, :100] + 0.5
    wide = {"stroke": "black", "lineWidth": 2 * radius}
    left = 40 - radius
    assert (alpha(drawing(path=f"M{left} -50V150", **wide)) == 255 * (x < 40)).all()
    assert (alpha(drawing(path=f"M{left} 0V150", dash=[30, 20], **wide)) == 255 * ((x < 40) & (y % 50 < 30))).all()
    assert (alpha(drawing(path=f"M{left - 9} 50h9", lineCap="square", **wide)) == 255 * (x < 40)).all()
    corner = f"M{left - radius} {left}h{radius}v{-radius}"
    assert (alpha(drawing(path=corner, **wide)) == 255 * ((x < 40) & (y < 40))).all()
    # A dot whose edge runs through the picture at an angle.
    center = 50 - 0.6 * radius, 50 - 0.8 * radius
    distance = np.hypot(x - center[0], y - center[1]) - radius
    dot = alpha(drawing(path=f"M{center[0]} {center[1]}h0.001", lineCap="round", **wide))
    assert (dot[distance < -1] == 255).all() and (dot[distance > 1] == 0).all()


@pytest.mark.parametrize(("count", "radius"), [(8, 0), (30, 0), (8, 1)])
def test_each_nested_shadow_adds_a_bar(count, radius):
    """The last shadow's bar comes from one that is `count` offsets away, through all the others."""
    keys = {"frame": [0, 0, 20, 2000], "shadowOpacity": 1, "shadowRadius": radius, "shadowOffset": [0, 60]}
    bar = {"frame": [0, 0, 20, 20], "backgroundColor": "black"}
    column = alpha({"size": [20, 2000], "root": nest(count, keys, bar)})[:, 10]
    assert [index for index in range(33) if column[60 * index + 10] == 255] == list(range(count + 1))
    assert (column[45::60] == 0).all()


@pytest.mark.parametrize("kind", ["axial", "radial"])
def test_steep_gradient_on_a_huge_view(kind):
    ramp = {"type": kind, "colors": ["black", "white"], "locations": [0.5, 0.5001], "startPoint": [0, 0]}
    view = {"frame": [0, -5e5, 1e6, 1e6], "gradient": {**ramp, "endPoint": [int(kind == "radial"), 1]}}
    levels = pixels(render("-", "-", scene=scene({"subviews": [view]})).stdout)[:, 0, 0]
    assert np.abs(levels - 2.55 * (np.arange(100) + 0.5)).max() <= 1
