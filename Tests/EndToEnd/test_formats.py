"""TIFF, BMP, ICO, JPEG XL and animated AVIF, and what other formats say about plays and colours."""

import io
import random
import struct
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest
import pyvips
from containers import chunk, png
from PIL import Image, ImageOps
from programs import RENDER, SCENES, multipart, pixels, render
from test_hostile_input import capped

Y, X = np.mgrid[:150, :70]
PICTURE = Image.fromarray(np.dstack([3 * X + 20, 250 - Y, X + Y, 255 - 2 * X]).astype(np.uint8))
COLOURS = [(224, 32, 32), (32, 192, 64), (32, 64, 224)]


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def moving(kind, **options):
    first, *rest = [Image.new("RGB", (32, 32), colour) for colour in COLOURS]
    return saved(first, kind, save_all=True, append_images=rest, duration=[100, 200, 300], **options)


def tiff(picture, deep=False, **options):
    image = pyvips.Image.new_from_array(np.asarray(picture), interpretation="srgb")
    return (image.colourspace("rgb16") if deep else image).tiffsave_buffer(**options)


def jxl(data, *options):
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "in").write_bytes(data)
        subprocess.run(["cjxl", "in", "out", *options], cwd=name, capture_output=True, check=True)
        return (Path(name) / "out").read_bytes()


@pytest.fixture
def draw(tmp_path):
    def run(data, *options, **keys):
        (tmp_path / "image").write_bytes(data)
        return render("-", "-", *options, scene={"scale": 1, "root": {"image": str(tmp_path / "image")}}, **keys)

    return run


def distance(result, expected):
    """In premultiplied levels."""
    assert (result.returncode, result.stderr) == (0, "")
    got, want = pixels(result.stdout), np.asarray(expected.convert("RGBA")).astype(int)
    assert got.shape == want.shape
    return np.abs(got * got[..., 3:] - want * want[..., 3:]).max() / 255


LOSSLESS = {
    **{f"TIFF {mode}": (mode, lambda p: saved(p, "TIFF")) for mode in ("1", "L", "LA", "P", "RGB", "RGBA", "CMYK")},
    **{
        f"TIFF by {name}": ("RGBA", lambda p, name=name: saved(p, "TIFF", compression=name))
        for name in ("tiff_lzw", "tiff_adobe_deflate", "packbits")
    },
    "TIFF in tiles": ("RGBA", lambda p: tiff(p, tile=True, tile_width=32, tile_height=48)),
    "BigTIFF of 16 bits": ("RGB", lambda p: tiff(p, deep=True, bigtiff=True)),
    **{f"BMP {mode}": (mode, lambda p: saved(p, "BMP")) for mode in ("1", "L", "P", "RGB")},
    **{f"JPEG XL {mode}": (mode, lambda p: jxl(saved(p, "PNG"), "-d", "0")) for mode in ("L", "LA", "RGB", "RGBA")},
    "JPEG XL in a box": ("RGB", lambda p: jxl(saved(p, "PNG"), "-d", "0", "--container=1")),
}


@pytest.mark.parametrize("name", LOSSLESS)
def test_pixels_come_back(draw, name):
    mode, write = LOSSLESS[name]
    picture = (PICTURE if "A" in mode else PICTURE.convert("RGB")).convert(mode)
    assert distance(draw(write(picture)), picture) <= 1.5


def test_lossy_files(draw, tmp_path):
    picture = PICTURE.convert("RGB")
    result = draw(jxl(saved(picture, "PNG")))
    subprocess.run(["djxl", "image", "theirs.png"], cwd=tmp_path, capture_output=True, check=True)
    assert distance(result, Image.open(tmp_path / "theirs.png")) <= 1
    assert distance(draw(saved(picture, "TIFF", compression="jpeg", quality=98)), picture) <= 6


def test_a_bmp_with_alpha_from_the_top_down(draw):
    header = struct.pack("<IiiHHI20x4I52x", 108, 70, -150, 1, 32, 3, 0xFF0000, 0xFF00, 0xFF, 0xFF000000)
    assert distance(draw(b"BM" + struct.pack("<8xI", 122) + header + PICTURE.tobytes("raw", "BGRA")), PICTURE) <= 1.5


@pytest.mark.parametrize("inside", ["png", "bmp"])
def test_an_icon_gives_its_largest_picture(draw, inside):
    icon = PICTURE.crop((0, 0, 64, 64))
    assert distance(draw(saved(icon, "ICO", sizes=[(16, 16), (64, 64), (32, 32)], bitmap_format=inside)), icon) <= 1.5


@pytest.mark.parametrize("code", range(2, 9))
def test_orientation(draw, code):
    exif = Image.Exif()
    exif[0x112] = code
    picture = PICTURE.convert("RGB")
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(saved(picture, "PNG", exif=exif))))
    assert distance(draw(saved(picture, "TIFF", tiffinfo={0x112: code})), upright) == 0
    assert distance(draw(jxl(saved(picture, "JPEG", exif=exif, quality=100, subsampling=0))), upright) <= 5


def test_a_second_page_is_a_warning(draw):
    assert "has several pictures" in draw(moving("TIFF")).stderr


def shown(draw, data, times):
    found = [pixels(draw(data, "--time", time).stdout)[9, 9, :3] for time in times]
    return [min(range(3), key=lambda n, c=colour: np.abs(c - COLOURS[n]).max()) for colour in found], found


@pytest.mark.parametrize(
    ("data", "plays"),
    [
        (lambda: moving("GIF"), 1),
        (lambda: moving("GIF", loop=1), 2),
        (lambda: moving("GIF", loop=0), 0),
        *[(lambda k=kind, n=n: moving(k, loop=n, lossless=True), n) for kind in ("PNG", "WEBP") for n in (0, 1, 2)],
        (lambda: moving("AVIF", quality=95), 0),
        (lambda: jxl(moving("PNG", loop=0), "-d", "0"), 0),
    ],
)
def test_an_image_plays_as_often_as_it_says(draw, data, plays):
    order, colours = shown(draw, data(), [0.05, 0.15, 0.45, 0.65, 1.25])
    assert order == [0, 1, 2, 2 if plays == 1 else 0, 2 if plays else 0]
    assert np.abs(np.array(colours[:3]) - COLOURS).max() <= 3


def test_an_avif_with_alpha_that_plays_once(draw):
    frames = [Image.new("RGBA", (32, 32), (*colour, 128)) for colour in COLOURS]
    data = saved(frames[0], "AVIF", save_all=True, append_images=frames[1:], duration=100, quality=95)
    once = data.replace(b"elst\1\0\0\1", b"elst\1\0\0\0")
    assert once != data
    assert pixels(draw(once, "--time", 0.35).stdout)[9, 9] == pytest.approx([*COLOURS[2], 128], abs=4)
    film = Image.open(io.BytesIO(draw(data, "--format", "apng", "--fps", 10).stdout))
    assert film.n_frames == 3


def encoded(light):
    return 255 * np.where(light <= 0.0031308, 12.92 * light, 1.055 * np.maximum(light, 0) ** (1 / 2.4) - 0.055)


SAMPLES = np.asarray(PICTURE.convert("RGB")) // 2 + 60
ADOBE = struct.pack(">8I", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)
FROM_ADOBE = np.array([[1.39836, -0.39836, 0], [0, 1, 0], [0, -0.04293, 1.04293]])


def gamma(value):
    return chunk(b"gAMA", struct.pack(">I", round(100_000 * value)))


@pytest.mark.parametrize(
    ("chunks", "expected"),
    [
        ([gamma(1)], encoded(SAMPLES / 255)),
        ([gamma(1 / 1.8)], encoded((SAMPLES / 255) ** 1.8)),
        ([gamma(1 / 2.2), chunk(b"cHRM", ADOBE)], encoded((SAMPLES / 255) ** 2.2 @ FROM_ADOBE.T)),
        ([gamma(1 / 2.2)], SAMPLES),
        ([chunk(b"sRGB", b"\0"), gamma(1)], SAMPLES),
    ],
)
def test_gamma_and_primaries_of_a_png(draw, chunks, expected):
    assert np.abs(pixels(draw(png(SAMPLES, *chunks)).stdout)[..., :3] - expected.clip(0, 255)).max() <= 2


@pytest.mark.parametrize(("space", "index", "is_adobe"), [(0xFFFF, "R03", True), (2, "", True), (1, "R98", False)])
def test_adobe_rgb_that_only_exif_states(draw, space, index, is_adobe):
    exif = Image.Exif()
    exif[0x8769] = {0xA001: space, 0xA005: {1: index}}
    data = saved(Image.fromarray(SAMPLES), "JPEG", exif=exif)
    stored = pixels(data)[..., :3]
    expected = encoded((stored / 255) ** (563 / 256) @ FROM_ADOBE.T).clip(0, 255) if is_adobe else stored
    assert np.abs(pixels(draw(data).stdout)[..., :3] - expected).max() <= 2


FILES = {
    "TIFF": lambda: tiff(PICTURE, compression="deflate"),
    "BMP": lambda: saved(PICTURE.convert("P"), "BMP"),
    "ICO": lambda: saved(PICTURE, "ICO", sizes=[(48, 48)], bitmap_format="bmp"),
    "JPEG XL": lambda: jxl(saved(PICTURE, "PNG")),
    "AVIF": lambda: moving("AVIF"),
}


@pytest.mark.parametrize("name", FILES)
def test_damage_is_an_error_or_a_picture(draw, name):
    data, chance = FILES[name](), random.Random(1)
    for end in (20, len(data) // 2, len(data) - 9):
        result = draw(data[:end], "--time", 0.5, preexec_fn=capped)
        assert result.returncode == 1 and f"not a valid {name} file" in result.stderr, (end, result.stderr)
    for _ in range(40):
        damaged = bytearray(data)
        for _ in range(3):
            place = chance.choice([chance.randrange(12, 60), chance.randrange(len(data)), -chance.randrange(1, 200)])
            damaged[place] = chance.choice([0, 255, chance.randrange(256)])
        result = draw(damaged, "--time", 0.5, "--width", 50, "--height", 50, preexec_fn=capped)
        assert result.returncode == 0 or (result.returncode == 1 and "error: <stdin>" in result.stderr), result.stderr


def oversized(name):
    data = bytearray(FILES[name]())
    if name == "TIFF":
        for tag, side in ((256, 70), (257, 150)):
            data = data.replace(struct.pack("<HHII", tag, 3, 1, side), struct.pack("<HHII", tag, 3, 1, 60_000))
    elif name == "JPEG XL":
        # A size of 30 bits for each side, and then the default of everything else.
        bits = 0b110 | 59_999 << 3 | 1 << 33 | 0b11 << 36
        data = b"\xff\x0a" + bits.to_bytes(8, "little") + bytes(99)
    elif name == "AVIF":
        data = data.replace(struct.pack(">II", 32 << 16, 32 << 16), struct.pack(">II", 16_000 << 16, 16_000 << 16))
    elif name == "BMP":
        data[18:38] = struct.pack("<iiHHII", 60_000, 60_000, 1, 8, 1, 9)
    else:
        data[26:46] = struct.pack("<iiHHII", 60_000, 120_000, 1, 8, 1, 9)
    return data


@pytest.mark.parametrize("name", FILES)
def test_a_huge_size_is_refused_by_name(draw, name):
    assert "past the source image limit" in draw(oversized(name), preexec_fn=capped).stderr


@pytest.mark.parametrize("name", FILES)
def test_the_sandbox_lets_the_decoder_load(draw, server, name):
    reply = server.post("/v1/render?scale=1&time=0.2", **multipart([("scene", {"image": "a"}), ("a", FILES[name]())]))
    assert reply.body == draw(FILES[name](), "--time", 0.2).stdout


def test_other_scenes_load_none_of_them(tmp_path):
    command = ["strace", "-fe", "openat", RENDER, SCENES / "examples/story.json", tmp_path / "a.png"]
    trace = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "libpango" in trace
    assert [name for name in ("libtiff", "libjxl", "libavif", "libgdk_pixbuf", "gconv") if name in trace] == []
