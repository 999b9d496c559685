"""Version 2 against what was recorded from iOS, and against the rules of its labels."""

import itertools
import json
import math
import random
import sys

import numpy as np
import pytest
from programs import PROJECT, SHARED, fitted, needs_shared, pixels, render, views

sys.path.append(str(PROJECT / "Support"))
from fit_system_font import HELD_OUT_APPS  # noqa: E402

TEXT = SHARED / "uikit/text"
LINE = (1950 + 494) / 2048


def measured_rows():
    rows = json.loads((TEXT / "labels.json").read_text())
    for scale in (2, 3):
        part = [row for row in rows if row["scale"] == scale]
        labels, rules = [], []
        for index, row in enumerate(part):
            font = {"size": row["size"], "weight": row["weight"], "textStyle": row.get("textStyle")}
            labels.append({"id": f"v{index}", "text": row["text"], "font": font, "numberOfLines": 0})
            rules += [f"v{index}.left == root.left", f"v{index}.top == root.top"]
            rules += [f"v{index}.width == {row['maxWidth']}"] if "maxWidth" in row else []
        scene = {"size": [9, 9], "scale": scale, "root": {"subviews": labels, "constraints": rules}}
        yield from zip(part, views(scene)[1:], strict=True)


def width_error(row, view):
    least = row["width"] - row.get("wholePoints", 0)
    return 100 * max(view["frame"][2] - row["width"], least - view["frame"][2], 0) / row["width"]


@needs_shared
@pytest.mark.parametrize("apps", [("",), HELD_OUT_APPS], ids=["all", "held out"])
def test_recorded_labels(apps):
    pairs = [(row, view) for row, view in measured_rows() if row["source"].startswith(apps)]
    median, high = np.percentile([width_error(row, view) for row, view in pairs if "width" in row], [50, 95])
    heights = np.mean([abs(view["frame"][3] - row["height"]) < 0.01 for row, view in pairs if row["height"]])
    wraps = np.mean([len(view["lines"]) == row["lines"] for row, view in pairs if "lines" in row])
    print(f"{len(pairs)} rows: widths {median:.2f}% and {high:.2f}%, heights {heights:.1%}, wraps {wraps:.1%}")
    assert median <= 0.35 and high <= 2 and heights >= 0.85 and wraps >= 0.95


def ink_centres(picture):
    """The height of the centre of each line's ink."""
    rows = np.abs(picture - picture[0, 0]).sum(axis=(1, 2))
    inked = np.flatnonzero(rows > 0.02 * rows.max())
    lines = np.split(inked, np.flatnonzero(np.diff(inked) > 3) + 1)
    return np.array([np.average(line, weights=rows[line]) for line in lines])


@needs_shared
@pytest.mark.parametrize("name", sorted(path.stem for path in TEXT.glob("pixels/*.png")))
def test_recorded_pictures(name):
    scene = json.loads((TEXT / f"pixels/{name}.json").read_text())
    phone = pixels(TEXT / f"pixels/{name}.png")
    ours = pixels(render("-", "-", scene=scene, cwd=TEXT / "pixels").stdout)
    shifts = ink_centres(ours) - ink_centres(phone)
    print(name, shifts.round(2), np.abs(ours - phone).mean().round(2))
    if name == "text-adventor-2x":
        # iOS 8 put this one on the pixel row that is not the nearest.
        assert shifts == pytest.approx([1], abs=0.1)
        return
    assert np.abs(shifts).max() < 0.1
    for step, axis in itertools.product((-1, 1), (0, 1)):
        assert np.abs(ours - phone).mean() < np.abs(np.roll(ours, step, axis) - phone).mean()


@needs_shared
@pytest.mark.parametrize("appearance", ["light", "dark"])
def test_recorded_colors(appearance):
    colors = json.loads((SHARED / "uikit/colors.json").read_text())

    def swatches(values):
        boxes = [{"frame": [x, 0, 1, 1], "backgroundColor": value} for x, value in enumerate(values)]
        scene = {"size": [len(boxes), 1], "appearance": appearance, "root": {"subviews": boxes}}
        return pixels(render("-", "-", scene=scene).stdout)

    assert (swatches(colors) == swatches([both[appearance] for both in colors.values()])).all()


def test_block_is_rounded_up_once():
    assert fitted("a\nb\nc", font={"size": 13}, scale=3)["frame"][3] == pytest.approx(46 + 2 / 3)


@pytest.mark.parametrize(("style", "height"), [("body", 42.5), ("subheadline", 38), ("largeTitle", 82)])
def test_two_lines_of_a_text_style(style, height):
    assert fitted("a\nb", font=style)["frame"][3] == height


def test_baselines_lie_on_the_nearest_pixel():
    label = {"scale": 3, "frame": [0, 0, 99, 71], "text": "a\nb\nc", "numberOfLines": 0}
    exact = [(71 - 3 * 17 * LINE) / 2 + 17 * (1950 / 2048 + line * LINE) for line in range(3)]
    assert [line["baseline"] for line in views(label)[0]["lines"]] == pytest.approx([round(3 * y) / 3 for y in exact])


CONNECT = "Connect your Owner Keys to Gnosis Safe Web interface"


@pytest.mark.parametrize(
    ("keys", "last"),
    [
        ({}, "Web interface"),
        ({"lineBreakStrategy": "none"}, "interface"),
        ({"lineSpacing": 2}, "interface"),
        ({"text": None, "attributedText": [{"text": CONNECT}]}, "interface"),
        ({"lineSpacing": 2, "lineBreakStrategy": "pushOut"}, "Web interface"),
    ],
)
def test_lone_last_word(keys, last):
    label = {"frame": [0, 0, 416, 99], "text": CONNECT, "numberOfLines": 0, **keys}
    assert views(label)[0]["lines"][-1]["text"] == last


def test_fitted_width_has_the_space_that_the_widest_line_broke_at():
    label = fitted(CONNECT, id="a", constraints=["a.width <= 416"])
    assert label["frame"][2] == pytest.approx(316.5, abs=1.5)
    assert 4 < label["frame"][2] - label["lines"][0]["frame"][2] < 5


def line_width(text, **keys):
    return fitted(text, **keys)["lines"][0]["frame"][2]


def test_kern_follows_the_last_character_and_zero_stops_pairs():
    assert line_width("nun", kern=5) - line_width("nun") == pytest.approx(15, abs=0.01)
    assert line_width("AV", kern=0) == pytest.approx(line_width("A") + line_width("V"), abs=0.01)
    assert line_width("AV") < line_width("AV", kern=0) - 0.5


@pytest.mark.parametrize(
    ("keys", "height"),
    [
        ({"lineHeightMultiple": 1.5}, math.ceil(2 * 1.5 * 17 * LINE) / 2),
        ({"lineHeightMultiple": 2, "maximumLineHeight": 25}, 25),
        ({"lineHeightMultiple": 0.5, "minimumLineHeight": 14.2}, 14.5),
    ],
)
def test_line_height_is_added_above(keys, height):
    label = fitted("a\nb", **keys)
    assert label["frame"][3] == 2 * height
    assert [line["baseline"] for line in label["lines"]] == [height - 4, 2 * height - 4]


def test_line_gap_of_a_font_is_not_added():
    """Its lines are 1.149 sizes apart with the gap, and 1.117 without."""
    font = {"family": "Liberation Sans", "size": 100}
    first, second = fitted("a\nb", font=font)["lines"]
    assert second["baseline"] - first["baseline"] == pytest.approx(111.72, abs=0.5)


@pytest.mark.parametrize(("size", "picture"), [(12, 15), (16, 20), (20, 22), (24, 24), (30, 30)])
def test_emoji_size(size, picture):
    ink = pixels(render("-", "-", scene={"scale": 4, "text": "🟥", "font": {"size": size}}).stdout)
    assert (ink[..., 3] > 127).any(axis=0).sum() / 4 == pytest.approx(picture, rel=0.05)


def test_emoji_label_of_35_points():
    assert fitted("😀", font={"size": 35})["frame"][2:] == [40, 42]


@pytest.mark.parametrize(
    ("name", "same"),
    [
        ({"family": ".SFUI-Semibold"}, {"weight": 600}),
        ({"family": "SF Pro Text"}, {}),
        ({"family": "SFProDisplay-BoldItalic"}, {"weight": 700, "italic": True}),
        ({"family": "SF Mono"}, {"design": "monospaced"}),
        ({"design": "serif"}, {"family": "New York"}),
    ],
)
def test_apples_names(name, same):
    one, other = [render("-", "-", "--strict", scene={"text": "Wig", "font": f}) for f in (name, same)]
    assert one.returncode == 0 and one.stdout == other.stdout


def test_text_fits_the_size_that_it_was_measured_at():
    rng = random.Random(1)
    words = ["Ave", "To", "illé", "😀", "你好", "مرحبا", "7+8", "a", "Wörter,", "👩‍👩‍👧"]
    labels = []
    for index in range(400):
        runs = [
            {"text": " ".join(rng.choices(words, k=rng.randint(1, 5))), "font": {"size": rng.choice([11, 17, 30])}}
            for _ in range(rng.randint(1, 2))
        ]
        content = {"attributedText": runs} if index % 2 else runs[0]
        limit = [f"v{index}.width <= {rng.uniform(80, 200)}"] if index % 3 else []
        keys = {"kern": rng.choice([None, -1, 3]), "numberOfLines": 0 if limit else 1, "constraints": limit}
        labels.append({"id": f"v{index}", "center": [0, 0], **content, **keys})
    report = views({"scale": 3, "size": [9, 9], "root": {"subviews": labels}})[1:]
    assert [label for label, view in zip(labels, report, strict=True) if view["truncated"]] == []
    for view in report:
        assert view["lines"][-1]["frame"][1] + view["lines"][-1]["frame"][3] == pytest.approx(view["frame"][3], abs=0.6)
