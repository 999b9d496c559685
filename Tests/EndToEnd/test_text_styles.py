"""What story editors do to text, appearances, and the pinned fonts. The right values come from arithmetic."""

import os
import random
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from programs import PROJECT, SCENES, fitted, pixels, render, views

FONTS = Path(os.environ.get("VIEWRASTER_DATA", "/usr/local/share/viewraster")) / "fonts"
JOINERS = "\u200d\u20e3" + "".join(map(chr, range(0x1F1E6, 0x1F200)))
STAR = str(SCENES / "assets/star.png")


def draw(size=(200, 120), *options, **keys):
    result = render("-", "-", "--strict", *options, scene={"size": list(size), **keys})
    assert result.returncode == 0, result.stderr
    return pixels(result.stdout)


def box(mask):
    """Left, top, right and bottom."""
    rows, columns = np.nonzero(mask)
    return [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]


def count_islands(mask):
    left, count = set(zip(*np.nonzero(mask), strict=True)), 0
    while left:
        count, edge = count + 1, [left.pop()]
        while edge:
            y, x = edge.pop()
            near = {(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)} & left
            left -= near
            edge += near
    return count


@pytest.mark.parametrize("spacing", [0, 14, -3])
def test_background_hugs_each_line_and_is_filled_once(spacing):
    label = {"text": "Hi\nA much longer line\nEnd", "numberOfLines": 0, "textAlignment": "center", "textColor": "clear"}
    label |= {"lineSpacing": spacing, "textBackground": {"color": "#00000080", "cornerRadius": 6, "padding": [9, 4]}}
    alpha = draw(**label)[..., 3]
    assert alpha.max() == 128 and count_islands(alpha > 0) == 1
    lines = [line["frame"] for line in views({"size": [200, 120], **label})[0]["lines"]]
    top, bottom = round(lines[0][1]) - 3, round(lines[2][1] + lines[2][3]) + 3
    assert (alpha[top:bottom, 100] == 128).all() and alpha[top - 3, 100] == alpha[bottom + 2, 100] == 0
    for _, y, width, height in lines[1:2] if spacing < 0 else lines:
        assert alpha[int(y + height / 2)].sum() / 128 == pytest.approx(width + 18, abs=0.6)
    # An outer corner is cut away, and an inner one is filled in.
    step = int(lines[1][1]) - 4
    assert alpha[step + 1, int(lines[1][0]) - 8] < 64 < alpha[step - 1, int(lines[0][0]) - 9]


def test_insets_and_vertical_alignment():
    plain, inset = fitted("Hi")["frame"], fitted("Hi", textInsets=[1, 2, 3, 4])["frame"]
    assert (inset[2] - plain[2], inset[3] - plain[3]) == (6, 4)
    label = {"frame": [0, 0, 100, 100], "text": "Hi", "textInsets": [10, 20, 30, 5]}
    lines = [views({**label, "verticalAlignment": side})[0]["lines"][0] for side in ("top", "center", "bottom")]
    assert [line["frame"][0] for line in lines] == [20] * 3
    ascent, height = 17 * 1950 / 2048, 17 * 2444 / 2048
    assert [line["baseline"] for line in lines] == [round(10 + share * (60 - height) + ascent) for share in (0, 0.5, 1)]


def test_baseline_constraint_follows_the_alignment():
    tall = {"id": "a", "frame": [0, 0, 50, 90], "text": "a", "verticalAlignment": "bottom", "textInsets": [0, 0, 7, 0]}
    rules = ["b.firstBaseline == a.firstBaseline", "b.left == a.right"]
    _, a, b = views({"size": [99, 99], "scale": 8, "subviews": [tall, {"id": "b", "text": "b"}], "constraints": rules})
    assert a["lines"][0]["baseline"] == pytest.approx(b["frame"][1] + b["lines"][0]["baseline"], abs=0.13)


@pytest.mark.parametrize("alignment", ["left", "center", "right"])
def test_text_on_a_straight_path_is_the_plain_text_turned(alignment):
    label = {"text": "Turned", "font": {"size": 30}, "textAlignment": alignment, "textColor": "black"}
    baseline = views({"size": [200, 200], **label})[0]["lines"][0]["baseline"]
    plain = draw((200, 200), **label)
    turned = draw((200, 200), **label, textPath=f"M{200 - baseline} 0V200")
    assert np.abs(np.rot90(turned) - plain)[..., 3].mean() < 0.1


def test_text_on_a_circle_stands_on_it():
    circle = "M20 100A80 80 0 0 1 180 100"
    ink = draw((200, 200), text="HHHHHHHH", font={"size": 30}, textPath=circle, textAlignment="center")[..., 3]
    rows, columns = np.nonzero(ink > 127)
    radii = np.hypot(columns + 0.5 - 100, rows + 0.5 - 100)
    assert (radii.min(), radii.max()) == pytest.approx((80, 80 + 30 * 1443 / 2048), abs=1)
    assert columns.mean() == pytest.approx(99.5, abs=1)


def test_arabic_stays_joined_on_a_tight_curve():
    word = {"text": "سسسسسس", "font": {"size": 40}, "textAlignment": "center"}
    for curve in ("M20 120A70 70 0 1 1 180 120", "M20 40A70 70 0 1 0 180 40"):
        assert count_islands(draw((200, 200), **word, textPath=curve)[..., 3] > 250) == 1


def test_gradient_fills_the_letters_over_the_box_of_the_text():
    label = {"text": "███", "font": {"size": 40}, "textAlignment": "center"}
    ramp = {"colors": ["red", "blue"], "startPoint": [0, 0], "endPoint": [1, 0]}
    x, _, width, _ = views({"size": [200, 120], **label})[0]["lines"][0]["frame"]
    picture = draw(**label, textGradient=ramp)
    assert np.abs(picture[..., 3] - draw(**label)[..., 3]).max() <= 1
    columns = np.flatnonzero(picture[60, :, 3] == 255)
    assert np.abs(picture[60, columns, 2] - 255 * (columns + 0.5 - x) / width).max() <= 2
    others = {"text": "😀", "font": {"size": 40}}
    assert (draw(**others, textGradient=ramp) == draw(**others)).all()
    outlined = draw(**label, textGradient=ramp, textStroke={"color": "green", "width": 8})
    assert (outlined == (0, 255, 0, 255)).all(axis=2).any()


def test_run_attributes():
    def ink(**keys):
        return draw(
            attributedText=[{"text": "E", "textColor": "clear"}, {"text": "E", **keys}], verticalAlignment="bottom"
        )

    plain = box(ink()[..., 3] > 127)
    assert np.subtract(plain, box(ink(baselineOffset=10)[..., 3] > 127)).tolist() == [0, 10, 0, 10]
    struck = draw(attributedText=[{"text": "\u00a0" * 9, "strikethrough": True}], font={"size": 50})[..., 3]
    baseline = views({"size": [200, 120], "text": "a", "font": {"size": 50}})[0]["lines"][0]["baseline"]
    assert 8 < baseline - np.nonzero(struck)[0].mean() < 18
    marked = [{"text": text, "backgroundColor": "#00000080", "textColor": "clear"} for text in ("ab", "你", "cd")]
    row = draw(attributedText=marked)[60, :, 3]
    assert set(row[1 : np.flatnonzero(row)[-1]]) == {128}


def test_attachment_stands_on_the_baseline_and_takes_room(tmp_path):
    Image.new("RGB", (12, 30), "red").save(tmp_path / "a.png")
    for size, (width, height) in [(None, (12, 30)), ([40, 50], (40, 50))]:
        runs = [{"image": str(tmp_path / "a.png"), "size": size}, {"text": "a"}]
        label = fitted(None, attributedText=runs, scale=1)
        baseline = label["lines"][0]["baseline"]
        red = (draw(label["frame"][2:], attributedText=runs) == (255, 0, 0, 255)).all(axis=2)
        assert box(red) == [0, baseline - height, width, baseline]
        assert label["frame"][2] == fitted("a", scale=1)["frame"][2] + width
    assert "missing.png" in render("-", "-", scene={"attributedText": [{"image": "missing.png"}]}).stderr


@pytest.mark.parametrize(
    ("mode", "shown"),
    [("byTruncatingTail", "one tw…"), ("byTruncatingHead", "…o three"), ("byWordWrapping", "one two")],
)
def test_report_of_a_cut_line(mode, shown):
    font = {"design": "monospaced", "size": 10}
    view = views(
        {
            "frame": [0, 0, 48.5 if "Head" in mode else 42.5, 20],
            "text": "one two three",
            "font": font,
            "lineBreakMode": mode,
        }
    )[0]
    assert ([line["text"] for line in view["lines"]], view["truncated"]) == ([shown], True)


def test_report_without_the_fonts_still_has_the_geometry():
    result = render("inspect", "-", "--json", scene={"frame": [0, 0, 9, 9], "text": "a", "fonts": ["none.ttf"]})
    assert result.returncode == 0 and "lines are not reported" in result.stderr


def test_appearance_reaches_every_colour():
    def scene(color):
        shape = {"path": "M0 0h9v9z", "fill": color, "stroke": color}
        text = {"attributedText": [{"text": "a", "textColor": color}, {"text": "b", "backgroundColor": color}]}
        parts = [
            {"backgroundColor": color},
            {"borderColor": color, "borderWidth": 2},
            {"gradient": {"colors": [color, "white"]}},
            {"backgroundColor": "white", "shadowColor": color, "shadowOpacity": 1},
            {"image": STAR, "tintColor": color},
            {"drawing": [shape]},
            {**text, "textStroke": {"color": color, "width": 2}, "textColor": color},
            {"text": "a", "textGradient": {"colors": [color]}, "textBackground": {"color": "#00f2"}},
            {"text": "a", "textBackground": {"color": color}, "textColor": "white"},
            {"backgroundColor": "white", "mask": {"backgroundColor": color}},
        ]
        return [{"frame": [30 * index, 10, 24, 24], **part} for index, part in enumerate(parts)]

    both = scene({"light": "#ff0000", "dark": "#0000ff80"})
    light, dark = [draw((300, 44), subviews=scene(color)) for color in ("#ff0000", "#0000ff80")]
    assert (draw((300, 44), subviews=both) == light).all()
    assert (draw((300, 44), subviews=both, appearance="dark") == dark).all()
    assert (draw((300, 44), "--appearance", "dark", subviews=both, appearance="light") == dark).all()
    assert (draw((300, 44), subviews=both, appearance="dark", overrideUserInterfaceStyle="light") == light).all()
    assert (
        draw((300, 44), subviews=[{"frame": [0, 0, 300, 44], "subviews": both, "overrideUserInterfaceStyle": "dark"}])
        == dark
    ).all()
    assert tuple(draw(text="█", appearance="dark")[60, 4]) == (255, 255, 255, 255)


needs_pinned = pytest.mark.skipif(not (FONTS / "emoji-17-svg").is_dir(), reason="the pinned fonts are not installed")


def all_emoji():
    names = sorted(path.stem.removeprefix("emoji_u") for path in (FONTS / "emoji-17-svg").glob("*.svg"))
    sequences = [[chr(int(code, 16)) for code in name.split("_")] for name in names]
    # The folder also has the parts that emoji are made of.
    whole = [codes for codes in sequences if len(codes) > 1 or "\U0001f300" <= codes[0] < "\U0001fb00"]
    selected = [
        "".join(code + "\ufe0f" * (code < "\U0001f300" and code not in JOINERS) for code in codes) for codes in whole
    ]
    return [re.sub("\ufe0f(?=[\U0001f3fb-\U0001f3ff])", "", emoji) for emoji in selected]


@needs_pinned
def test_every_emoji_is_one_picture():
    emoji = [one + "\ufe0f" * (len(one) == 1) for one in all_emoji()]
    labels = [{"center": [0, 0], "text": one, "font": {"size": 100}} for one in emoji]
    report = views({"size": [9, 9], "subviews": labels})[1:]
    wrong = [one for one, view in zip(emoji, report, strict=True) if not 0 < view["frame"][2] <= 115]
    assert len(emoji) > 3700 and wrong == []


@needs_pinned
def test_large_emoji_is_the_same_picture_but_sharp():
    chosen = ["🇩🇪", "🇨🇶", "1️⃣", "👩‍👩‍👧", "👩🏻‍\U0001faef‍👩🏿", *random.Random(1).sample(all_emoji(), 12)]
    for emoji in chosen:
        label = {"text": emoji, "font": {"size": 100}, "backgroundColor": "white"}
        small = draw((120, 120), **label)
        large = draw((120, 120), "--scale", 4, **label)
        assert np.abs(large.reshape(120, 4, 120, 4, 4).mean(axis=(1, 3)) - small).mean() < 3.5, emoji
    row = draw((500, 500), text="🟥", font={"size": 400})[250, :, 3]
    assert np.count_nonzero((row > 10) & (row < 245)) <= 4 < np.count_nonzero(row == 255)


@needs_pinned
def test_pinned_fonts_are_the_ones_that_are_read(tmp_path):
    scene = PROJECT / "Scenes/format-2/text.json"
    command = ["strace", "-f", "-e", "trace=openat", "-o", tmp_path / "calls", PROJECT / ".build/release/render"]
    subprocess.run([*command, scene, tmp_path / "a.png"], check=True)
    opened = [
        line
        for line in (tmp_path / "calls").read_text().splitlines()
        if any(f'.{kind}"' in line for kind in ("otf", "ttf", "ttc"))
    ]
    assert len(opened) > 3 and all(str(FONTS.resolve()) in line for line in opened)


def test_without_pinned_fonts_the_distributions_are_used_and_a_failing_golden_says_so(tmp_path):
    bare = {"VIEWRASTER_DATA": str(tmp_path)}
    assert render("-", "-", "--strict", scene={"text": "Hi 😀"}, env=bare).returncode == 0
    for folder, kind in [("Scenes", "json"), ("Golden", "png")]:
        (tmp_path / folder).mkdir()
        shutil.copy(PROJECT / folder / f"format-2/text.{kind}", tmp_path / folder)
    result = render("test", cwd=tmp_path, env=bare)
    assert result.returncode == 1 and "pinned fonts inter," in result.stderr


def test_font_that_cannot_be_had_does_not_stop_the_build(tmp_path):
    line = next(line for line in (PROJECT / "Support/fonts.txt").read_text().splitlines() if "quicksand" in line)
    name, _, file = line.split()
    (tmp_path / "list").write_text(f"{name} {'0' * 64} {file}\n")
    result = subprocess.run(
        [PROJECT / "Support/pin-fonts", tmp_path, tmp_path / "list"], capture_output=True, text=True
    )
    assert result.returncode == 0 and "cannot be had" in result.stderr and not list((tmp_path / "fonts").iterdir())
