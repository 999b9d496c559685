"""Display P3, against published values and Little CMS as Pillow has it."""

import io

import numpy as np
import pytest
from PIL import Image, ImageCms
from programs import SCENES, SHARED, drawn, needs_shared, pixels, render

P3 = ("--color-space", "display-p3")
P3_RED = "color(display-p3 1 0 0)"
BOX = [0, 0, 16, 16]


def managed(file):
    """What a colour-managed reader shows on an sRGB screen."""
    image = Image.open(io.BytesIO(file))
    profile = ImageCms.ImageCmsProfile(io.BytesIO(image.info["icc_profile"]))
    return np.asarray(ImageCms.profileToProfile(image.convert("RGB"), profile, ImageCms.createProfile("sRGB")), int)


def painters(color):
    return [
        {"backgroundColor": color},
        {"backgroundColor": {"light": "black", "dark": color}, "overrideUserInterfaceStyle": "dark"},
        {"backgroundColor": color, "cornerRadius": 4, "cornerCurve": "continuous"},
        {"borderColor": color, "borderWidth": 8},
        {"gradient": {"colors": [color, color]}},
        {"shape": {"path": "M0 0h16v16H0z", "fillColor": color}},
        {"image": str(SCENES / "assets/hills.png"), "tintColor": color},
        {"shadowPath": "M0 0h16v16H0z", "shadowColor": color, "shadowOpacity": 1, "shadowRadius": 0},
        {
            "text": "█",
            "textColor": color,
            "font": {"size": 40},
            "textAlignment": "center",
            "lineBreakMode": "byClipping",
        },
        {"backgroundColor": color, "filters": [{"brightness": 1}, {"blur": 1}]},
    ]


@pytest.mark.parametrize(("color", "expected"), [(P3_RED, [255, 0, 0]), ("red", [234, 51, 35])])
def test_every_way_to_paint_red(color, expected):
    for keys in painters(color):
        assert drawn([{"frame": BOX, **keys}], (16, 16), *P3)[8, 8].tolist() == [*expected, 255], keys
    assert drawn([], (4, 4), *P3, "--background", color)[1, 1, :3].tolist() == expected


def test_wide_colours_in_an_srgb_export():
    views = [
        {"frame": [x, 0, 1, 1], "backgroundColor": color}
        for x, color in enumerate([P3_RED, "color(display-p3 78.43% 39.22% 19.61% / 1)"])
    ]
    assert drawn(views, (2, 1))[0, :, :3].tolist() == [[255, 0, 0], [215, 93, 31]]


@pytest.mark.parametrize("side", [1200, 700])
@pytest.mark.parametrize("format", ["png", "jpeg", "webp"])
def test_a_p3_photo_goes_through(tmp_path, format, side):
    scene = {"frame": [0, 0, 1200, 1200], "backgroundColor": "color(display-p3 0 1 0.2)"}
    (tmp_path / "photo").write_bytes(render("-", "-", *P3, "--format", format, "--quality", 100, scene=scene).stdout)
    ours = drawn([{"frame": [0, 0, side, side], "image": str(tmp_path / "photo")}], (side, side), *P3)
    assert np.abs(ours - [0, 255, 51, 255]).max() <= 1


@needs_shared
def test_public_p3_files():
    swatch = SHARED / "images/wide-gamut/p3.png"
    assert np.abs(pixels(render("-", "-", *P3, scene={"image": str(swatch)}).stdout) - pixels(swatch)).max() <= 1
    photo = {"frame": [0, 0, 300, 400], "image": str(SHARED / "images/heic/iphone_13_pro_max.HEIC")}
    plain, wide = (render("-", "-", *space, scene=photo).stdout for space in ((), P3))
    assert np.abs(pixels(plain)[..., :3] - managed(wide)).mean() < 0.5


@pytest.mark.parametrize("format", ["png", "jpeg", "webp"])
def test_a_managed_reader_shows_both_exports_alike(format):
    photo = {"image": str(SCENES / "assets/hills.jpg")}
    views = [
        {"frame": [0, 0, 96, 64], **photo},
        {"frame": [96, 0, 96, 64], **photo, "filters": [{"sepia": 0.6}, {"lut": str(SCENES / "assets/warm.cube")}]},
        {
            "frame": [0, 64, 192, 32],
            "gradient": {"colors": ["#e04030", "#30c060"], "startPoint": [0, 0], "endPoint": [1, 0]},
        },
    ]
    scene = {"size": [192, 96], "root": {"subviews": views}}
    plain, wide = (
        render("-", "-", "--format", format, "--quality", 100, *space, scene=scene).stdout for space in ((), P3)
    )
    assert np.abs(pixels(plain) - pixels(wide)).max() > 10
    difference = np.abs(pixels(plain)[..., :3] - managed(wide))
    assert difference.mean() < 1 and np.percentile(difference, 99) <= 4


def test_the_service_takes_the_option(server):
    reply = server.post("/v1/render?color-space=display-p3", {"frame": BOX, "backgroundColor": "red"})
    assert pixels(reply.body)[0, 0].tolist() == [234, 51, 35, 255]
    assert b"cICP\x0c\x0d\x00\x01" in reply.body
