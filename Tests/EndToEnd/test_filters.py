"""Filters, against Chromium and against arithmetic."""

import base64
import itertools
import math
import shutil

import numpy as np
import pytest
from PIL import Image
from programs import drawn, pixels, refusal, render

RNG = np.random.default_rng(18)
NOISE = RNG.integers(0, 256, (48, 64, 3), dtype=np.uint8)


@pytest.fixture
def noise(tmp_path):
    Image.fromarray(NOISE).save(tmp_path / "noise.png")
    return {"frame": [0, 0, 64, 48], "image": str(tmp_path / "noise.png")}


def distance(picture, values):
    return np.abs(picture[..., :3] - 255 * np.clip(values, 0, 1)).max()


CSS = [
    *([{name: amount}] for name in ("brightness", "contrast", "saturate") for amount in (0, 0.6, 1.7)),
    *([{name: amount}] for name in ("grayscale", "sepia", "invert") for amount in (0.3, 1)),
    *([{"hueRotate": angle}] for angle in ("40deg", "-200deg")),
    *([{"blur": sigma}] for sigma in (2, 3, 5, 6, 8, 12)),
    [{"brightness": 1.8}, {"invert": 1}, {"sepia": 0.5}],
    [{"contrast": 1.4}, {"blur": 3}],
]


@pytest.fixture(scope="module")
def gpu_browser(browser):
    """Chromium as phones and desktops run it. Without a GPU it blurs by boxes, up to 10 levels from a Gaussian."""
    flags = ["--use-gl=angle", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--ignore-gpu-blocklist"]
    launched = browser.browser_type.launch(executable_path=shutil.which("chromium"), args=[*flags, "--enable-gpu"])
    yield launched
    launched.close()


@pytest.mark.parametrize("filters", CSS, ids=str)
def test_css_filters_agree_with_chromium(gpu_browser, tmp_path, filters):
    patches = np.kron(NOISE[:3, :4], np.ones((24, 24, 1), np.uint8))
    Image.fromarray(np.dstack([patches, np.repeat([255, 255, 140], 24 * 96).reshape(72, 96).astype(np.uint8)])).save(
        file := tmp_path / "patches.png"
    )
    css = " ".join(f"{name}({value}{'px' * (name == 'blur')})" for item in filters for name, value in item.items())
    css = css.replace("hueRotate", "hue-rotate")
    page = gpu_browser.new_page(viewport={"width": 200, "height": 180})
    source = "data:image/png;base64," + base64.b64encode(file.read_bytes()).decode()
    page.set_content(
        f'<body bgcolor=#dde4ee><img src="{source}" style="position:fixed;left:50px;top:50px;filter:{css}">'
    )
    theirs = pixels(page.screenshot())
    page.close()
    view = {"frame": [50, 50, 96, 72], "image": str(file), "filters": filters}
    assert np.abs(drawn([view], (200, 180), backgroundColor="#dde4ee") - theirs).max() <= 3


def test_a_colour_matrix_is_arithmetic(noise):
    matrix = RNG.uniform(-0.6, 0.9, (4, 5))
    matrix[3] = [0, 0, 0.2, 0.7, 0.1]
    ours = drawn([{**noise, "filters": [{"colorMatrix": matrix.flatten().tolist()}]}], (64, 48))
    values = np.dstack([NOISE / 255, np.ones((48, 64, 2))]) @ matrix.T
    assert distance(ours, values[..., :3]) <= 2
    assert np.abs(ours[..., 3] - 255 * values[..., 3]).max() <= 1


def test_colour_filters_in_a_row_round_once(noise):
    ours = drawn([{**noise, "filters": [{"brightness": 0.02}, {"brightness": 50}]}], (64, 48))
    assert np.array_equal(ours[..., :3], NOISE)


def trilinear(cube, colours):
    """The cube is indexed by blue, green and red."""
    position = np.clip(colours, 0, 1) * (len(cube) - 1)
    low = np.minimum(position.astype(int), len(cube) - 2)
    total = 0
    for corner in itertools.product((0, 1), repeat=3):
        red, green, blue = np.moveaxis(low + corner, -1, 0)
        weight = np.where(corner, position - low, 1 - position + low).prod(-1, keepdims=True)
        total = total + weight * cube[blue, green, red]
    return total


def rows(nodes, form="{:.6f} {:.6f} {:.6f}"):
    return [form.format(*node) for node in nodes.reshape(-1, 3)]


def graded(noise, path, intensity=1):
    return drawn([{**noise, "filters": [{"lut": {"file": str(path), "intensity": intensity}}]}], (64, 48))


@pytest.mark.parametrize(("size", "intensity"), [(2, 1), (17, 0.4), (33, 1), (65, 1)])
def test_a_cube_is_trilinear(noise, tmp_path, size, intensity):
    cube = RNG.uniform(-0.2, 1.2, (size, size, size, 3))
    (tmp_path / "a.cube").write_text("\n".join([f"LUT_3D_SIZE {size}", *rows(cube)]))
    expected = NOISE / 255 + intensity * (np.clip(trilinear(cube, NOISE / 255), 0, 1) - NOISE / 255)
    assert distance(graded(noise, tmp_path / "a.cube", intensity), expected) <= 1


@pytest.mark.parametrize("ending", ["\r\n", "\r", "\n\n"])
def test_a_cube_as_graders_save_it(noise, tmp_path, ending):
    cube = RNG.random((5, 5, 5, 3))
    head = ["\ufeff# Créé par un étalonneur", 'TITLE "No. 1 # 2"', "", "DOMAIN_MIN 0.1 0 -1", " DOMAIN_MAX\t0.9 1 2 "]
    body = rows(cube, "\t{:e}  {:+.10f}\t{:.4E} # a note")
    (tmp_path / "a.CUBE").write_bytes(ending.join([*head, "LUT_3D_SIZE 5", "#LUT data", *body, ""]).encode())
    expected = trilinear(cube, (NOISE / 255 - [0.1, 0, -1]) / [0.8, 1, 3])
    assert distance(graded(noise, tmp_path / "a.CUBE"), expected) <= 1


@pytest.mark.parametrize(("takes", "gives"), [(True, False), (False, True), (True, True)])
def test_a_cube_in_video_range(noise, tmp_path, takes, gives):
    cube = RNG.random((5, 5, 5, 3))
    head = ["LUT_IN_VIDEO_RANGE"] * takes + ["LUT_3D_SIZE 5"] + ["LUT_OUT_VIDEO_RANGE"] * gives
    (tmp_path / "a.cube").write_text("\n".join(head + rows(cube)))
    expected = trilinear(cube, (64 + 876 * (NOISE / 255)) / 1023 if takes else NOISE / 255)
    expected = np.clip((1023 * expected - 64) / 876, 0, 1) if gives else expected
    assert distance(graded(noise, tmp_path / "a.cube"), expected) <= 1


def test_a_line_alone_and_before_a_cube(noise, tmp_path):
    line, cube = RNG.random((7, 3)), RNG.random((3, 3, 3, 3))
    shaped = np.dstack([np.interp(NOISE[..., c] / 255, np.linspace(0, 2, 7), line[:, c]) for c in range(3)])
    head = ["LUT_1D_SIZE 7", "LUT_1D_INPUT_RANGE 0 2"]
    (tmp_path / "line.cube").write_text("\n".join(head + rows(line)))
    (tmp_path / "both.cube").write_text("\n".join([*head, "LUT_3D_SIZE 3", *rows(line), *rows(cube)]))
    assert distance(graded(noise, tmp_path / "line.cube"), shaped) <= 1
    assert distance(graded(noise, tmp_path / "both.cube"), trilinear(cube, shaped)) <= 1


@pytest.mark.parametrize(("size", "is_tiled"), [(16, False), (64, False), (64, True)])
def test_tables_in_images(noise, tmp_path, size, is_tiled):
    def grade(colours):
        return np.stack([colours[..., 2] ** 2, 1 - colours[..., 0], colours.mean(-1)], -1)

    cube = grade(np.stack(np.meshgrid(*[np.linspace(0, 1, size)] * 3, indexing="ij")[::-1], -1))
    laid = cube.reshape(8, 8, 64, 64, 3).transpose(0, 2, 1, 3, 4) if is_tiled else cube
    side = math.isqrt(size**3)
    Image.fromarray((255 * laid.reshape(side, side, 3)).round().astype(np.uint8)).save(tmp_path / "table.png")
    assert distance(graded(noise, tmp_path / "table.png"), grade(NOISE / 255)) <= 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# a\r\nLUT_3D_SIZE 2\r\n0 0 0\r\n0,5 0,5 0,5\r\n", 'line 4: expected three numbers, but found "0,5'),
        ("LUT_3D_SIZE 2\n0 0 0\n0 0\n", "line 3: expected three numbers"),
        ("LUT_3D_SIZE 2\n0 0 1e999\n", "line 2: expected three numbers"),
        ("LUT_3D_SIZE 2\nnan 0 0\n", 'line 2: expected a keyword or three numbers, but found "nan"'),
        ("LUT_3D_SIZE 2\n0 0 0", "line 2: the file ends after 1 of 8 rows"),
        ("LUT_1D_SIZE 2\n0 0 0\n1 1 1\n1 1 1", "line 4: expected only 2 rows"),
        ("\nLUT_3D_SIZE 100000", "line 2: expected a size from 2 to 256"),
        ("0 0 0", "line 1: expected LUT_3D_SIZE or LUT_1D_SIZE before the rows"),
        ("LUT_1D_SIZE 2\nDOMAIN_MAX 1 0 1\n0 0 0\n1 1 1", "DOMAIN_MIN to be below DOMAIN_MAX"),
        ("", "line 1: expected LUT_3D_SIZE"),
    ],
)
def test_a_bad_cube_gets_its_line(noise, tmp_path, text, message):
    (tmp_path / "a.cube").write_bytes(text.encode())
    error = refusal({**noise, "filters": [{"lut": str(tmp_path / "a.cube")}]})
    assert message in error and "a.cube" in error and "filters" in error


def test_mistakes_are_named(noise, tmp_path):
    (tmp_path / "wide.cube").write_text("LUT_3D_SIZE 2", encoding="utf-16")
    assert "save it as UTF-8" in refusal({**noise, "filters": [{"lut": str(tmp_path / "wide.cube")}]})
    assert "but it has 64 × 48" in refusal({**noise, "filters": [{"lut": noise["image"]}]})
    assert "one filter in each item" in refusal({**noise, "filters": [{"blur": 1, "sepia": 1}]})
    assert "20 numbers" in refusal({**noise, "filters": [{"colorMatrix": [1, 0]}]})
    assert 'did you mean "grayscale"' in refusal({**noise, "filters": [{"greyscale": 1}]}, "--strict")


def step(positions, start, end, sigma):
    """A Gaussian's share that falls between two edges."""
    below = np.vectorize(lambda x: math.erf(x / sigma / math.sqrt(2)) / 2)
    return below(positions + 0.5 - start) - below(positions + 0.5 - end)


@pytest.mark.parametrize("clips", [False, True])
@pytest.mark.parametrize("top", [100, -110])
def test_a_blur_passes_the_bounds_with_no_dark_fringe(clips, top):
    view = {"frame": [50, top, 60, 105], "backgroundColor": "#ffff00", "clipsToBounds": clips, "filters": [{"blur": 9}]}
    ours = drawn([view], (160, 900))
    expected = 255 * np.outer(step(np.arange(900), top, top + 105, 9), step(np.arange(160), 50, 110, 9))
    assert np.abs(ours[..., 3] - expected).max() <= 2
    assert (ours[ours[..., 3] > 0][:, :3] == [255, 255, 0]).all()


@pytest.mark.parametrize("sigma", [0.7, 1, 5, 10, 20])
def test_a_blur_is_a_gaussian(sigma):
    """At these sigmas Chromium's can be more than 3 levels from one."""
    ours = drawn([{"frame": [100, 100, 100, 100], "backgroundColor": "red", "filters": [{"blur": sigma}]}], (300, 300))
    assert np.abs(ours[..., 3] - 255 * np.outer(*[step(np.arange(300), 100, 200, sigma)] * 2)).max() <= 3


def test_filters_come_before_the_shadow_the_mask_and_the_alpha(noise):
    box = {"frame": [0, 0, 10, 10], "backgroundColor": "red", "filters": [{"invert": 1}]}
    shadow = {"shadowOpacity": 1, "shadowRadius": 0, "shadowOffset": [10, 0]}
    assert drawn([{**box, **shadow}], (20, 10))[5, [5, 15]].tolist() == [[0, 255, 255, 255], [0, 0, 0, 255]]
    mask = {"frame": [0, 0, 5, 10], "backgroundColor": "black"}
    assert drawn([{**box, "filters": [{"blur": 2}], "mask": mask}], (20, 10))[:, 5:, 3].max() == 0
    solid = [{"colorMatrix": [0] * 18 + [4, 0]}]
    assert set(drawn([{**noise, "filters": solid, "alpha": 0.2}], (64, 48))[..., 3].flat) == {51}


def test_filters_keep_blend_modes_in():
    inner = {"frame": [0, 0, 4, 4], "backgroundColor": "blue", "blendMode": "multiply"}
    group = {"frame": [0, 0, 4, 4], "filters": [{"brightness": 1}], "subviews": [inner]}
    assert drawn([group], (4, 4), backgroundColor="red")[1, 1].tolist() == [0, 0, 255, 255]


def test_pixellate_gives_each_square_its_mean(tmp_path):
    tall = RNG.integers(0, 256, (700, 45, 3), dtype=np.uint8)
    Image.fromarray(tall).save(tmp_path / "tall.png")
    ours = drawn(
        [{"frame": [3, 2, 45, 700], "image": str(tmp_path / "tall.png"), "filters": [{"pixellate": 11}]}], (60, 710)
    )
    for y, x in itertools.product(range(0, 700, 11), range(0, 45, 11)):
        square = ours[2:702, 3:48][y : y + 11, x : x + 11]
        assert np.abs(square - [*tall[y : y + 11, x : x + 11].mean((0, 1)), 255]).max() <= 0.5
    assert (ours[..., 3] > 0).sum() == 45 * 700


def test_a_vignette_darkens_towards_the_corners():
    ours = drawn([{"frame": [0, 0, 200, 100], "backgroundColor": "white", "filters": [{"vignette": 0.8}]}], (200, 100))
    y, x = np.mgrid[0.5:100, 0.5:200]
    share = np.clip((np.hypot(x / 100 - 1, y / 50 - 1) / math.sqrt(2) - 0.4) / 0.6, 0, 1)
    assert distance(ours, (1 - 0.8 * share**2 * (3 - 2 * share))[..., None]) <= 1
    assert ours[..., 3].min() == 255


def test_an_outline_is_as_wide_as_it_says_in_every_band():
    disc = {"frame": [20, 20, 300, 300], "cornerRadius": 150, "backgroundColor": "red"}
    ours = drawn([{**disc, "filters": [{"outline": {"width": 6, "color": "blue"}}]}], (340, 340), "--scale", 2)
    radius = np.hypot(*np.mgrid[0.5:680, 0.5:680] - 340)
    assert (ours[radius < 299] == [255, 0, 0, 255]).all()
    assert (ours[(radius > 301) & (radius < 311)] == [0, 0, 255, 255]).all()
    assert ours[radius > 313][:, 3].max() == 0


def test_an_outline_stretches_with_its_view():
    box = {"bounds": [0, 0, 20, 20], "center": [50, 20], "transform": [{"scale": [3, 1]}], "backgroundColor": "red"}
    alpha = drawn([{**box, "filters": [{"outline": {"width": 4}}]}], (100, 40))[..., 3] / 255
    assert (alpha[20].sum(), alpha[:, 50].sum()) == pytest.approx((84, 28), abs=0.1)


def test_backdrop_filters_change_only_what_lies_behind_the_shape(noise):
    glass = {"frame": [10, 10, 30, 30], "cornerRadius": 15, "backdropFilters": [{"invert": 1}]}
    ours = drawn([noise, glass], (64, 48))[..., :3]
    radius = np.hypot(*np.mgrid[0.5:48, 0.5:64] - 25)
    assert np.array_equal(ours[radius < 14], 255 - NOISE[radius < 14])
    assert np.array_equal(ours[radius > 16], NOISE[radius > 16])


@pytest.mark.parametrize("filters", [[{"blur": 8}], [{"brightness": 1}, {"blur": 8}]])
def test_a_backdrop_blur_sees_across_bands_on_any_number_of_threads(filters):
    bar = {"frame": [0, 380, 300, 250], "backgroundColor": "white"}
    glass = {"frame": [0, 0, 300, 1000], "backdropFilters": filters}
    scene = {"size": [300, 1000], "root": {"backgroundColor": "black", "subviews": [bar, glass]}}
    files = {render("-", "-", scene=scene, env={"VIEWRASTER_THREADS": count}).stdout for count in "15"}
    assert len(files) == 1
    assert distance(pixels(files.pop()), step(np.arange(1000), 380, 630, 8)[:, None, None]) <= 2


def test_a_backdrop_blur_sees_its_ancestors_shadow():
    caster = {"frame": [0, 0, 40, 40], "backgroundColor": "blue"}
    glass = {"frame": [60, 10, 20, 20], "backdropBlur": 1}
    shadow = {"shadowColor": "red", "shadowOpacity": 1, "shadowRadius": 0, "shadowOffset": [50, 0]}
    group = {"frame": [0, 0, 100, 40], "subviews": [caster, glass], **shadow}
    assert drawn([group], (100, 40), backgroundColor="white")[20, 70].tolist() == [255, 0, 0, 255]


def test_nested_filters_are_drawn_or_refused_by_name():
    view = {"frame": [0, 0, 400, 400], "backgroundColor": "red"}
    for _ in range(150):
        view = {
            "frame": [0, 0, 400, 400],
            "filters": [{"blur": 30}, {"outline": {"width": 9}}] * 50,
            "subviews": [view],
        }
    assert "limit" in refusal(view)
