"""contentsRect, contentsCenter and capInsets."""

import math

import numpy as np
import pytest
from PIL import Image
from programs import drawn

RNG = np.random.default_rng(9)
ART = RNG.integers(0, 256, (14, 15, 3), dtype=np.uint8)
CAPS = [3, 4, 5, 6]


@pytest.fixture
def image(tmp_path):
    def saved(values):
        Image.fromarray(values).save(tmp_path / "image.png")
        return str(tmp_path / "image.png")

    return saved


def test_the_middle_is_tiled_by_default(image):
    ours = drawn([{"frame": [0, 0, 41, 600], "image": image(ART), "capInsets": CAPS}], (41, 600))
    xs = [*range(4), *(4 + x % 5 for x in range(31)), *range(9, 15)]
    ys = [*range(3), *(3 + y % 6 for y in range(592)), *range(9, 14)]
    assert np.array_equal(ours[..., :3], ART[np.ix_(ys, xs)])


@pytest.mark.parametrize(
    "keys", [{"capInsets": CAPS, "resizingMode": "stretch"}, {"contentsCenter": [4 / 15, 3 / 14, 5 / 15, 6 / 14]}]
)
def test_the_middle_is_stretched_and_the_caps_are_exact(image, keys):
    ours = drawn([{"frame": [0, 0, 25, 32], "image": image(ART), "magnificationFilter": "nearest", **keys}], (25, 32))
    xs = [*range(4), *np.repeat(range(4, 9), 3), *range(9, 15)]
    ys = [*range(3), *np.repeat(range(3, 9), 4), *range(9, 14)]
    assert np.array_equal(ours[..., :3], ART[np.ix_(ys, xs)])


def test_caps_are_in_the_images_points(image):
    view = {"frame": [0, 0, 30, 30], "image": image(ART), "imageScale": 2, "capInsets": [cap / 2 for cap in CAPS]}
    ours = drawn([view], (30, 30), "--scale", 2)[..., :3]
    assert np.array_equal(ours[:3, :4], ART[:3, :4]) and np.array_equal(ours[-5:, -6:], ART[-5:, -6:])


@pytest.mark.parametrize("mode", ["tile", "stretch"])
@pytest.mark.parametrize(("scale", "angle"), [(1.37, 0), (0.43, 0), (2.6, 0.5), (1, -2.2)])
@pytest.mark.parametrize("alpha", [255, 100])
def test_no_seam_and_no_bleeding(image, mode, scale, angle, alpha):
    colours = np.dstack([RNG.integers(0, 256, (3, 3, 3)), np.full((3, 3), alpha)]).astype(np.uint8)
    view = {"bounds": [0, 0, 150.3, 110.6], "center": [100.2, 100.4], "transform": [{"rotate": angle}]}
    view |= {"image": image(colours.repeat([21, 5, 21], 0).repeat([21, 5, 21], 1)), "capInsets": [21] * 4}
    ours = drawn([{**view, "resizingMode": mode}], (200, 200), "--scale", scale)
    y, x = np.mgrid[0.5 : len(ours), 0.5 : len(ours)] / scale - [[[100.4]], [[100.2]]]
    u, v = x * math.cos(angle) + y * math.sin(angle), y * math.cos(angle) - x * math.sin(angle)
    inset = np.minimum(75.15 - abs(u), 55.3 - abs(v)) * scale
    assert set(ours[inset > 0.8][:, 3]) == {alpha}
    assert ours[inset < -0.8][:, 3].max() == 0
    clear = (inset > 0.8) & (np.minimum(abs(abs(u) - 54.15), abs(abs(v) - 34.3)) * scale > 0.8)
    expected = colours[np.digitize(v, [-34.3, 34.3]), np.digitize(u, [-54.15, 54.15])]
    assert np.abs(ours - expected)[clear].max() <= (0 if alpha == 255 else 2)


def test_caps_that_do_not_fit_shrink_together(image):
    halves = np.uint8([[[255, 0, 0]] * 30 + [[0, 255, 0]] + [[0, 0, 255]] * 10])
    ours = drawn([{"frame": [0, 0, 8, 1], "image": image(halves), "capInsets": [0, 30, 0, 10]}], (8, 1))
    assert ours[0, :, :3].tolist() == [[255, 0, 0]] * 6 + [[0, 0, 255]] * 2


def test_an_empty_centre_is_one_pixel(image):
    ours = drawn([{"frame": [0, 0, 40, 40], "image": image(ART), "contentsCenter": [0.5, 0.5, 0, 0]}], (40, 40))
    assert (ours[7:34, 7:33, :3] == ART[7, 7]).all()


def test_contents_rect_shows_a_part_at_its_own_size(image):
    view = {"frame": [0, 0, 9, 9], "image": image(ART), "contentsRect": [0.2, 0.5, 0.4, 0.5], "contentMode": "topLeft"}
    ours = drawn([view], (9, 9))
    assert np.array_equal(ours[:7, :6, :3], ART[7:, 3:9]) and ours[..., 3].sum() == 255 * 42


@pytest.mark.parametrize("side", [3, 200])
def test_a_sprites_neighbours_do_not_bleed_in(image, side):
    sheet = np.full((63, 63, 3), 255, np.uint8)
    sheet[21:42, 21:42] = [200, 0, 0]
    view = {"frame": [0, 0, side, side], "image": image(sheet), "contentsRect": [1 / 3] * 4}
    assert (drawn([view], (side, side)) == [200, 0, 0, 255]).all()


def test_beyond_the_image_its_edge_repeats(image):
    ours = drawn([{"frame": [0, 0, 45, 14], "image": image(ART), "contentsRect": [-1, 0, 3, 1]}], (45, 14))
    assert np.array_equal(ours[..., :3], np.pad(ART, [(0, 0), (15, 15), (0, 0)], "edge"))


def test_a_huge_field_of_tiny_tiles_costs_what_shows(image):
    view = {"frame": [-5e6, -5e6, 1e7, 1e7], "image": image(ART), "imageScale": 5000, "resizingMode": "tile"}
    assert np.abs(drawn([view], (50, 50))[..., :3] - ART.mean((0, 1))).max() < 8
