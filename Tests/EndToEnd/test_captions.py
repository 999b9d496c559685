"""Font features, the letters' shadows, revealed text and the opaque blur."""

import math

import numpy as np
import pytest
from programs import SCENES, drawn, fitted, pixels, refusal, render
from test_fonts import variable_font

SIZE = [300, 100]


def label(text, *options, **keys):
    view = {"frame": [10, 0, 280, 100], "text": text, "font": {"size": 28}, "numberOfLines": 0, **keys}
    return drawn([view], SIZE, *options)


def test_tabular_figures_have_one_width():
    def width(text, **features):
        return fitted(text, font={"size": 40, "features": features})["frame"][2]

    assert width("1111") < width("0000") - 20
    assert width("1111", tnum=1) == width("0000", tnum=True)
    assert "four letters" in refusal({"text": "a", "font": {"features": {"a=1,": 1}}})


def test_an_axis_is_set_and_a_missing_one_is_named():
    def draw(**font):
        view = {"frame": [0, 0, 200, 200], "text": "A", "font": {"size": 100, **font}}
        return render("-", "-", scene={"fonts": [variable_font()], "root": view})

    bar = draw(family="Bars", variations={"wght": 650, "TALL": 1})
    assert bar.stderr == "" and pixels(bar.stdout)[..., 3].sum() / 255 == pytest.approx(60 * 70, rel=0.01)
    assert 'no axis "GRAD"' in draw(family="Bars", variations={"GRAD": 1}).stderr
    assert "nearest end" in draw(family="Bars", variations={"TALL": 5}).stderr
    assert "above bold" in draw(design="rounded", weight="black").stderr
    assert draw(design="rounded", weight="bold").stderr == ""


def test_shadows_are_the_letters_alone_over_the_background():
    plain = label("Hi", textColor="white")
    shadows = [{"color": "red", "offset": [100, 0]}, {"color": "blue", "offset": [200, 20], "radius": 3}]
    cast = label("Hi", textColor="white", textShadows=shadows)
    assert np.abs(cast[:, 100:200, 3] - plain[:, :100, 3]).max() <= 1 and (cast[:, :100] == plain[:, :100]).all()
    assert cast[:, 200:, 3].sum() == pytest.approx(plain[..., 3].sum(), rel=0.03)
    rows = np.arange(100)[:, None]
    weights = [part[..., 3] / part[..., 3].sum() for part in (plain, cast[:, 200:])]
    assert (weights[1] * rows).sum() - (weights[0] * rows).sum() == pytest.approx(20, abs=0.2)
    boxed = label("Hi", textShadows=shadows[:1], textBackground={"color": "white", "padding": [150, 0]})
    assert (boxed[:, 100:200][plain[:, :100, 3] == 255] == [255, 0, 0, 255]).all() and boxed[:, 200:].max() == 0
    outside = drawn(
        [{"frame": [-290, 0, 280, 100], "text": "Hi", "font": {"size": 28}, "textShadows": {"offset": [300, 0]}}], SIZE
    )
    assert np.abs(outside[..., 3] - plain[..., 3]).max() <= 1


@pytest.mark.parametrize(
    "unit, text, share, shown",
    [
        ("character", "HHHHH", 0.59, "HH"),
        ("character", "HHHHH", 0.6, "HHH"),
        ("character", "H👩‍👩‍👧🇳🇴é", 0.5, "H👩‍👩‍👧"),
        ("character", "HH\nHH", 0.8, "HH\nH"),
        ("word", "one  two three four", 0.7, "one  two"),
        ("line", "one\ntwo\nsix", 0.67, "one\ntwo"),
        ("word", "one two", 0.49, ""),
    ],
)
def test_progress_shows_whole_units_rounded_down(unit, text, share, shown):
    top = {"verticalAlignment": "top", "font": {"size": 24}}
    assert (label(text, textProgress=share, textProgressUnit=unit, **top) == label(shown, **top)).all()


@pytest.mark.parametrize("text", ["مساء الخير لا", "Tea 👩‍👩‍👧 🇳🇴 office", "नमस्ते दुनिया"])
def test_letters_that_show_never_move_or_change(text):
    steps = [label(text, textProgress=step / 16, textAlignment="center")[..., 3] for step in range(17)]
    assert steps[0].max() == 0 and len({step.tobytes() for step in steps}) > 5
    for before, after in zip(steps, steps[1:], strict=False):
        # Rows in which joined letters overlap are antialiased by Cairo, in steps of 17 levels.
        assert (after - before).min() >= -17
    first = next(step for step in steps if step.any())
    assert (np.flatnonzero(first.any(axis=0)).mean() > 150) == text.startswith("م")


@pytest.mark.parametrize("turn", [0, 30])
def test_an_opaque_blur_repeats_its_edges(turn):
    halves = [{"frame": [0, 0, 20, 100], "backgroundColor": "black"}]
    view = {"bounds": [0, 0, 100, 100], "center": [100, 100], "backgroundColor": "white", "subviews": halves}
    view["transform"] = [{"rotate": f"{turn}deg"}]
    blurred = drawn([{**view, "filters": [{"blur": {"sigma": 15, "opaque": True}}]}], [200, 200])
    sharp = drawn([view], [200, 200])
    assert np.abs(blurred[..., 3] - sharp[..., 3]).mean() < 0.5 and blurred[70:130, 70:130, 3].min() == 255
    for x in range(100) if turn == 0 else []:
        assert blurred[50, 50 + x, 0] == pytest.approx(127.5 * (1 + math.erf((x - 19.5) / 15 / 2**0.5)), abs=3)


def test_an_opaque_blur_keeps_round_corners_and_stays_opaque_as_it_moves():
    view = {
        "frame": [10, 10, 80, 80],
        "image": str(SCENES / "assets/hills.jpg"),
        "cornerRadius": 30,
        "clipsToBounds": True,
    }
    blur = {"filters": [{"blur": {"sigma": 1, "opaque": True}}]}
    for path in ("filters.0.blur", "filters.0.blur.sigma"):
        grows = [{"keyPath": path, "toValue": 20, "duration": 1}]
        moved = drawn([{**view, **blur, "animations": grows}], [100, 100], "--time", 0.9)
        assert np.abs(moved[..., 3] - drawn([view], [100, 100])[..., 3]).max() <= 1
