"""Shape layers and the eraser, against lengths and areas that arithmetic gives."""

import math

import numpy as np
import pytest
from programs import drawn

LINE = {"fillColor": "none", "strokeColor": "black", "lineWidth": 4}


def ink(size=(120, 120), frame=(0, 0, 10, 10), **shape):
    return drawn([{"frame": frame, "shape": shape}], size)[..., 3] / 255


def columns(row):
    return np.flatnonzero(row > 0.5).tolist()


def test_a_shape_is_black_by_default_scrolls_and_is_not_cut():
    assert ink(path="M20 20h50v30h-50z").sum() == 1500
    view = {"bounds": [5, 0, 2, 2], "center": [1, 1], "shape": {"path": "M5 0h3v1h-3z"}}
    assert drawn([view], (6, 2))[0, :, 3].tolist() == [255, 255, 255, 0, 0, 0]


def test_a_shape_lies_over_the_drawing_and_under_subviews():
    view = {
        "frame": [0, 0, 3, 1],
        "drawing": [{"path": "M0 0h3v1h-3z", "fill": "red"}],
        "shape": {"path": "M1 0h2v1h-2z", "fillColor": "green"},
        "subviews": [{"frame": [2, 0, 1, 1], "backgroundColor": "blue"}],
    }
    assert np.array_equal(drawn([view], (3, 1))[0, :, :3], 255 * np.eye(3))


def test_trimming_runs_over_all_subpaths():
    both = ink(path="M0 10H100M0 30H40H100", strokeStart=0.25, strokeEnd=0.8, **LINE)
    assert (columns(both[10]), columns(both[30])) == (list(range(50, 100)), list(range(60)))
    assert ink(path="M0 10H100", strokeStart=0.6, strokeEnd=0.6, lineCap="round", **LINE).sum() == 0


def test_trimming_measures_length_and_not_the_parameter():
    assert columns(ink(path="M0 10C0 10 0 10 100 10", strokeStart=0.2, strokeEnd=0.5, **LINE)[10]) == list(
        range(20, 50)
    )


@pytest.mark.parametrize(("start", "end"), [(0, 0.25), (0.1, 0.7), (0.6, 1)])
def test_a_trimmed_circle_covers_its_angles(start, end):
    ring = ink(path="M110 60A50 50 0 1 1 10 60A50 50 0 1 1 110 60Z", strokeStart=start, strokeEnd=end, **LINE)
    y, x = np.nonzero(ring > 0.5)
    turns = np.arctan2(y - 59.5, x - 59.5) / math.tau % 1
    assert (turns.min(), turns.max()) == pytest.approx((start, end), abs=0.004)
    assert ring.sum() == pytest.approx(4 * math.tau * 50 * (end - start), rel=0.01)


def test_the_fill_is_never_trimmed():
    assert ink(path="M20 20h50v30h-50z", strokeColor="red", strokeEnd=0).sum() == 1500


@pytest.mark.parametrize(("phase", "first"), [(0, 0), (4, 12), (-3, 3), (36, 12)])
def test_the_dash_phase(phase, first):
    row = ink(path="M0 10H100", lineDashPattern=[10, 6], lineDashPhase=phase, **LINE)[10]
    assert columns(row) == [x for x in range(100) if (x - first) % 16 < 10]


def test_the_mitre_limit():
    # The mitre of this corner is 20 widths long, so its tip lies 40 past it.
    corner = {"path": "M0 57L60 60L0 63", **LINE}
    assert ink(**corner)[:, 62:].sum() == 0
    assert ink(miterLimit=21, **corner)[:, 60:].sum() == pytest.approx(80, abs=3)


def strokes(*more):
    drawing = [{"path": "M0 0h9v9h-9z", "fill": "#ff8000"}, *({"path": "M0 4.5h9", "lineWidth": 3, **m} for m in more)]
    return drawn([{"frame": [0, 0, 9, 9], "drawing": drawing}], (9, 9), backgroundColor="blue")[4, 4, :3].tolist()


def test_an_eraser_takes_only_its_own_drawing_away():
    assert strokes({"stroke": "black", "blendMode": "destinationOut"}) == [0, 0, 255]
    assert strokes({"stroke": "clear", "blendMode": "clear"}) == [0, 0, 255]
    assert strokes({"stroke": [0, 0, 0, 0.2], "blendMode": "destinationOut"}) == pytest.approx([204, 102, 51], abs=1)
    assert strokes({"stroke": "black", "blendMode": "clear"}, {"stroke": "green"}) == [0, 255, 0]


def test_other_modes_in_a_drawing():
    assert strokes({"stroke": "#80ff00", "blendMode": "multiply"}) == [128, 128, 0]
    assert strokes({"stroke": [1, 1, 1, 0.5], "blendMode": "difference"}) == pytest.approx([128, 128, 128], abs=1)


def test_a_shape_as_a_mask():
    view = {"frame": [0, 0, 9, 9], "backgroundColor": "red", "mask": {"shape": {"path": "M1 1h3v2h-3z"}}}
    assert drawn([view], (9, 9))[..., 3].sum() == 6 * 255
