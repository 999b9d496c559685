"""Files that another library writes, and what it reads from the public ones."""

import io
import json

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms
from programs import SHARED, needs_shared, pixels, render

pillow_heif.register_heif_opener()


def shown(path, *options):
    return pixels(render("-", "-", *options, scene={"image": str(path)}, check=True).stdout)


@needs_shared
@pytest.mark.parametrize("kind", ["jpg", "png", "webp", "heic", "avif"])
def test_display_p3_becomes_srgb(tmp_path, kind):
    profile = Image.open(SHARED / "images/heic/arrow.heic").info["icc_profile"]
    Image.new("RGB", (64, 64), (200, 100, 50)).save(
        tmp_path / f"a.{kind}", icc_profile=profile, quality=100, lossless=True
    )
    assert np.abs(shown(tmp_path / f"a.{kind}")[32, 32] - (215, 93, 31, 255)).max() <= 2


@needs_shared
@pytest.mark.parametrize("scale", [0.3, 0.45, 0.6])
def test_large_display_p3_photo_is_converted_at_any_reduction(tmp_path, scale):
    profile = Image.open(SHARED / "images/heic/arrow.heic").info["icc_profile"]
    Image.new("RGB", (1200, 1000), (200, 100, 50)).save(tmp_path / "a.png", icc_profile=profile)
    result = render("-", "-", "--scale", scale, scene={"image": str(tmp_path / "a.png"), "alpha": 0.8}, check=True)
    assert np.abs(pixels(result.stdout) - (215, 93, 31, 204)).max() <= 2


@pytest.mark.parametrize("kind", ["jpg", "png", "webp", "heic", "avif"])
def test_orientation_is_applied_once(tmp_path, kind):
    image, exif = Image.new("RGB", (128, 64), "blue"), Image.Exif()
    image.paste("red", (0, 0, 64, 32))
    exif[0x0112] = 6
    image.save(tmp_path / f"a.{kind}", exif=exif.tobytes(), quality=95)
    upright = shown(tmp_path / f"a.{kind}")
    assert upright.shape[:2] == (128, 64) and upright[10, 54, 0] > 240 and upright[10, 10, 0] < 15


@pytest.mark.parametrize("kind", ["png", "webp", "heic", "avif", "gif"])
def test_transparency_survives(tmp_path, kind):
    image = Image.new("RGBA", (64, 64))
    image.paste("lime", (0, 0, 32, 64))
    image.save(tmp_path / f"a.{kind}", quality=95)
    result = shown(tmp_path / f"a.{kind}")
    assert np.abs(result[32, 8] - (0, 255, 0, 255)).max() <= 3 and result[32, 56, 3] <= 3


@pytest.mark.parametrize("kind", ["png", "webp", "gif", "avif"])
def test_animation_gives_its_first_frame_and_a_warning(tmp_path, kind):
    first, second = (Image.new("RGB", (64, 64), color) for color in ("red", "blue"))
    first.save(tmp_path / f"a.{kind}", save_all=True, append_images=[second])
    result = render("-", "-", scene={"image": str(tmp_path / f"a.{kind}")}, check=True)
    assert pixels(result.stdout)[9, 9, 0] > 250 and "animated" in result.stderr


@needs_shared
@pytest.mark.parametrize("name", ["arrow.heic", "iphone_13_pro_max.HEIC"])
def test_phone_heic_is_upright_and_in_srgb(name):
    image = Image.open(SHARED / "images/heic" / name)
    expected = ImageCms.profileToProfile(
        image.reduce(16), io.BytesIO(image.info["icc_profile"]), ImageCms.createProfile("sRGB")
    )
    assert np.abs(shown(SHARED / "images/heic" / name, "--scale", 1 / 16)[..., :3] - np.asarray(expected)).mean() < 1.5


@needs_shared
def test_story_of_a_real_photo_and_stickers(tmp_path):
    photo = SHARED / "images/photo/jolla.jpg"
    stickers = [
        {
            "bounds": [0, 0, 90, 90],
            "center": [70 + 110 * (i % 3), 380 + 130 * (i // 3)],
            "transform": [{"rotate": 0.2 * i - 0.5}],
            "image": str(path),
            "shadowOpacity": 0.5,
        }
        for i, path in enumerate(sorted((SHARED / "images/stickers").glob("*.png")))
    ]
    scene = {
        "size": [360, 640],
        "scale": 3,
        "root": {"image": str(photo), "contentMode": "scaleAspectFill", "subviews": stickers},
    }
    story = pixels(render("-", "-", scene=json.dumps(scene).encode(), check=True).stdout)
    backdrop = np.asarray(Image.open(photo).resize((1080, 1920), Image.BOX, (943.5, 0, 2320.5, 2448)))
    difference = np.abs(story[..., :3] - backdrop)
    assert story.shape == (1920, 1080, 4) and difference[:900].mean() < 2 and difference[1000:1700].mean() > 15
