"""HDR, colour tags, packed and cut files, and very large photos. The right values come from arithmetic or pillow-heif."""

import io
import json
import subprocess

import numpy as np
import pillow_heif
import pytest
from containers import box, chunk, full_box, grid_item, heif, hevc_item, png
from PIL import Image, ImageCms
from programs import RENDER, pixels, render

ALPHA = full_box(b"auxC", b"urn:mpeg:hevc:2015:auxid:1\0")


@pytest.fixture
def show(tmp_path):
    def run(data, *options):
        (tmp_path / "image").write_bytes(data)
        return render("-", "-", *options, scene={"image": str(tmp_path / "image")})

    return run


def srgb(light):
    return 255 * np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def grey_row(signal):
    return np.repeat(np.round(65535 * signal).astype(np.uint16)[None, :, None], 3, axis=2)


def pq(nits):
    power = (nits / 10000) ** (2610 / 16384)
    return ((3424 / 4096 + 2413 / 128 * power) / (1 + 2392 / 128 * power)) ** (2523 / 32)


def hlg(nits):
    scene = (nits / 1000) ** (1 / 1.2)
    return np.where(scene <= 1 / 12, np.sqrt(3 * scene), 0.17883277 * np.log(abs(12 * scene - 0.28466892)) + 0.55991073)


@pytest.mark.parametrize("code, curve", [(16, pq), (18, hlg)])
def test_hdr_keeps_its_midtones_and_cuts_no_highlight(show, code, curve):
    nits = np.concatenate([np.linspace(0, 100, 2000), [203, 400, 1000]])
    result = show(png(grey_row(curve(nits)), chunk(b"cICP", bytes([9, code, 0, 1]))), "--strict")
    levels = pixels(result.stdout)[0, :, 1]
    assert np.abs(levels[:-3] - srgb(nits[:-3] / 203)).max() <= 1
    assert set(range(30, 185)) <= set(levels), "a level is skipped, which shows as a band"
    assert 200 < levels[-3] < levels[-2] < levels[-1] < 255


@pytest.mark.parametrize("code, curve", [(16, pq), (18, hlg)])
def test_hdr_heic(show, code, curve):
    samples = np.tile(grey_row(curve(np.full(64, 50.0))), (64, 1, 1))
    file = io.BytesIO()
    tags = {"color_primaries": 9, "transfer_characteristics": code, "matrix_coefficients": 9, "full_range_flag": 1}
    pillow_heif.from_bytes("RGB;16", (64, 64), samples.tobytes()).save(file, quality=95, save_nclx_profile=True, **tags)
    assert np.abs(pixels(show(file.getvalue(), "--strict").stdout)[..., :3] - srgb(np.array(50 / 203))).max() <= 2


@pytest.mark.parametrize("code, exponent", [(4, 2.2), (8, 1)])
def test_cicp_curve_wins_over_a_profile(show, code, exponent):
    file = io.BytesIO()
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    Image.new("RGB", (4, 4), (40, 40, 40)).save(file, "PNG", icc_profile=profile)
    tagged = file.getvalue()[:33] + chunk(b"cICP", bytes([1, code, 0, 1])) + file.getvalue()[33:]
    assert abs(pixels(show(tagged, "--strict").stdout)[0, 0, 0] - srgb(np.array((40 / 255) ** exponent))) <= 1


@pytest.mark.parametrize(
    "tag, words",
    [([10, 13, 0, 1], "primaries 10"), ([1, 9, 0, 1], "transfer curve 9"), ([1, 13, 0, 0], "narrow range")],
)
def test_code_that_cannot_be_honoured_warns(show, tag, words):
    result = show(png(np.zeros((2, 2, 3), np.uint8), chunk(b"cICP", bytes(tag))))
    assert result.returncode == 0 and words in result.stderr


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_damaged_profile_warns(show, kind):
    file = io.BytesIO()
    Image.new("RGB", (64, 64), "red").save(file, kind, icc_profile=bytes(range(200)))
    result = show(file.getvalue())
    assert result.returncode == 0 and "ICC profile" in result.stderr


def test_premultiplied_avif(show):
    file = io.BytesIO()
    Image.new("RGBA", (64, 64), (200, 200, 200, 128)).save(file, "AVIF", quality=100, alpha_premultiplied=True)
    assert np.abs(pixels(show(file.getvalue()).stdout) - (200, 200, 200, 128)).max() <= 2


def test_premultiplied_heic_whose_alpha_also_serves_a_tone_map(show):
    kind, data, properties = hevc_item(Image.new("L", (64, 64), 128))
    items = [
        hevc_item(Image.new("RGB", (64, 64), (100, 100, 100))),
        (kind, data, [*properties, ALPHA]),
        (b"tmap", b"\0", []),
    ]
    references = [(b"auxl", 2, [1, 3]), (b"prem", 1, [2]), (b"dimg", 3, [1, 2])]
    assert np.abs(pixels(show(heif(items, references), "--strict").stdout) - (200, 200, 200, 128)).max() <= 2


@pytest.mark.parametrize("channels", [3, 4])
def test_png_that_xcode_packed(show, channels):
    stored = np.full((3, 5, channels), [10, 50, 100, 128][:channels], np.uint8)
    expected = (199, 100, 20, 128) if channels == 4 else (100, 50, 10, 255)
    assert np.abs(pixels(show(png(stored, packed=True)).stdout) - expected).max() <= 1
    assert "cut off" in show(png(stored, packed=True)[:-20]).stderr


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_blocks": 2}])
def test_jpeg_may_lack_its_end_marker_and_nothing_else(show, options):
    file = io.BytesIO()
    Image.fromarray(np.random.default_rng(1).integers(0, 255, (48, 64, 3), np.uint8)).save(file, "JPEG", **options)
    whole = file.getvalue()
    assert show(whole[:-2], "--strict").stdout == show(whole[:-1]).stdout == show(whole).stdout
    for end in (len(whole) - 12, whole.rindex(b"\xff\xda"), whole.rindex(b"\xff\xc4"), 100):
        assert "cut off" in show(whole[:end]).stderr, end


def test_lfs_pointer_in_place_of_a_font(tmp_path):
    (tmp_path / "a.ttf").write_text("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n")
    assert "Git LFS" in render("-", "-", scene={"text": "a", "fonts": [str(tmp_path / "a.ttf")]}).stderr


def story_and_peak_megabytes(photo):
    scene = photo.with_suffix(".json")
    scene.write_text(json.dumps({"size": [360, 640], "image": photo.name, "contentMode": "scaleAspectFill"}))
    result = subprocess.run(["time", "-f", "%M", RENDER, scene, "-", "--scale", "3"], capture_output=True, check=True)
    return pixels(result.stdout), int(result.stderr) / 1024


def tiled(width, height, *properties):
    """Red, with a blue top left quarter and a green top right one."""
    columns, rows = -(-width // 512), -(-height // 512)
    blue, green, red = (hevc_item(Image.new("RGB", (512, 512), color)) for color in ("blue", "lime", "red"))
    tiles = [
        red if y >= rows // 2 else blue if x < columns // 2 else green for y in range(rows) for x in range(columns)
    ]
    return heif(
        [grid_item(columns, rows, width, height, *properties), *tiles], [(b"dimg", 1, range(2, 2 + len(tiles)))]
    )


def quartered_jpeg(width, height):
    image, file = Image.new("RGB", (width, height), "red"), io.BytesIO()
    image.paste("blue", (0, 0, width // 2, height // 2))
    image.save(file, "JPEG")
    return file.getvalue()


@pytest.mark.parametrize("make", [quartered_jpeg, tiled])
def test_200_megapixels_take_about_the_memory_of_48(tmp_path, make):
    peaks = []
    for size in [(8064, 6048), (16320, 12240)]:
        (tmp_path / "photo").write_bytes(make(*size))
        story, peak = story_and_peak_megabytes(tmp_path / "photo")
        assert np.abs(story[[100, 1800], 100, :3] - [(0, 0, 255), (255, 0, 0)]).max() <= 4
        peaks.append(peak)
    assert peaks[1] < 1.3 * peaks[0]


@pytest.mark.parametrize("steps", [[(b"irot", 3)], [(b"irot", 1), (b"imir", 0)], [(b"irot", 2), (b"imir", 1)]])
def test_tiles_are_turned_as_pillow_heif_turns_them(show, steps):
    properties = [box(name, bytes([value])) for name, value in steps]
    small = pillow_heif.open_heif(tiled(1024, 1024, *properties)).to_pillow().resize((2, 2), Image.BOX)
    large = pixels(show(tiled(8192, 8192, *properties), "--width", 64).stdout)
    assert np.abs(large[16::32, 16::32, :3] - np.asarray(small)).max() <= 4


@pytest.mark.parametrize("command", [["-", "-"], ["inspect", "-"]])
def test_render_takes_the_limits(command):
    result = render(*command, "--max-views", 2, scene={"size": [9, 9], "subviews": [{"frame": [0, 0, 1, 1]}] * 2})
    assert result.returncode == 1 and "limit of 2" in result.stderr
