"""Inputs that must be drawn or refused by name, within little memory and a small stack."""

import os
import resource
import zlib

import numpy as np
import pytest
from containers import chunk, png
from programs import RED, pixels, render, save


def limited(kind, size):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (size, size))}


LITTLE_MEMORY = limited(resource.RLIMIT_DATA, 400 << 20)


@pytest.mark.parametrize("threads", ["1", "2"])
@pytest.mark.parametrize("depth", [11, 199, 998])
@pytest.mark.parametrize(
    "keys",
    [
        '"shadowOpacity": 0.01',
        '"alpha": 0.9999, "clipsToBounds": true, "cornerRadius": 3, "mask": {"backgroundColor": "red"}',
    ],
)
def test_deep_tree_needs_no_large_stack(keys, depth, threads):
    leaf = '{"frame": [0, 0, 20, 300], "backgroundColor": "red"}'
    scene = f'{{"frame": [0, 0, 20, 300], {keys}, "subviews": [' * (depth - 1) + leaf + "]}" * (depth - 1)
    options = {"env": {"VIEWRASTER_THREADS": threads}, **limited(resource.RLIMIT_STACK, 1 << 20)}
    result = render("-", "-", "--max-depth", 1000, scene=scene.encode(), **options)
    assert result.returncode == 0 and tuple(pixels(result.stdout)[150, 10]) == (255, 0, 0, 255)


def test_syntax_error_after_many_lines():
    result = render("-", "-", scene=b"\n" * 60_000_000 + b" ?", **limited(resource.RLIMIT_DATA, 800 << 20))
    assert "line 60000001, column 2" in result.stderr


def test_path_that_is_closed_again_and_again():
    scene = {"size": [4, 4], "drawing": {"path": "M0 0h4v4h-4" + "z" * 10_000_000, "fill": "red"}}
    assert (pixels(render("-", "-", scene=scene, **LITTLE_MEMORY).stdout) == (255, 0, 0, 255)).all()


def test_text_chunks_of_a_png_are_not_unpacked(tmp_path):
    text = chunk(b"zTXt", b"note\0\0" + zlib.compress(b"a" * 7_900_000))
    (tmp_path / "a.png").write_bytes(png(np.full((1, 1, 3), 7, np.uint8), *[text] * 60))
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_minflt
    assert tuple(pixels(render("-", "-", scene={"image": str(tmp_path / "a.png")}).stdout)[0, 0]) == (7, 7, 7, 255)
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_minflt - before < 20_000, "pages touched"


def test_image_that_is_one_endless_row(tmp_path):
    (tmp_path / "a.png").write_bytes(png(np.zeros((1, 1_000_001, 3), np.uint8)))
    assert (
        "1,000,000 pixels a side" in render("-", "-", scene={"size": [9, 9], "image": str(tmp_path / "a.png")}).stderr
    )


def test_scale_that_overflows():
    assert "past the limit" in render("-", "-", scene={"size": [100, 100], "scale": 1e308, "root": {}}).stderr


def test_control_characters_of_a_key_do_not_reach_the_terminal():
    message = render("-", "-", scene={**RED, "a\x1b[2J\x9b": 1}).stderr
    assert "unknown key" in message and not {"\x1b", "\x9b"} & set(message)


def test_pipe_among_scenes(tmp_path):
    save(tmp_path / "in/a.json", RED)
    os.mkfifo(tmp_path / "in/f.json")
    assert "f.json: expected a scene file" in render("batch", tmp_path / "in", tmp_path / "out", timeout=20).stderr
