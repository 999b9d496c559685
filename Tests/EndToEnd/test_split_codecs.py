"""Large files are cut up for the cores, and take shortcuts. None of that may show."""

import io
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from programs import SHARED, needs_shared, pixels, render

PHONE_PHOTO = SHARED / "images/heic/iphone_13_pro_max.HEIC"


def photo(width, height, seed=1):
    """Smooth parts and noisy ones, so that both short and long codes occur."""
    rng = np.random.default_rng(seed)
    smooth = np.asarray(Image.fromarray(rng.integers(0, 256, (9, 12, 3), np.uint8)).resize((width, height)), int)
    noise = rng.integers(-60, 60, (height, width, 3)) * (np.arange(width) % 400 < 150)[:, None]
    return Image.fromarray((smooth + noise).clip(0, 255).astype(np.uint8))


def shown(path, threads, window=None, **env):
    scene = {"root": {"image": str(path)}}
    if window:
        scene = {"size": window, "root": {"image": str(path), "contentMode": "center"}}
    return render("-", "-", scene=scene, env={"VIEWRASTER_THREADS": str(threads), **env})


@pytest.mark.parametrize("subsampling", ["4:4:4", "4:2:2", "4:2:0", "grey"])
@pytest.mark.parametrize("coding", [{}, {"optimize": True}, {"restart_marker_rows": 1}, {"restart_marker_blocks": 7}])
def test_jpeg_in_bands_has_the_pixels_that_pillow_reads(tmp_path, subsampling, coding):
    image = photo(1301, 903)
    if subsampling == "grey":
        image.convert("L").save(tmp_path / "a.jpg", quality=93, **coding)
    else:
        image.save(tmp_path / "a.jpg", quality=93, subsampling=subsampling, **coding)
    expected = pixels(tmp_path / "a.jpg")
    assert np.array_equal(pixels(shown(tmp_path / "a.jpg", 2).stdout), expected)
    assert np.array_equal(pixels(shown(tmp_path / "a.jpg", 2, [301, 503]).stdout), expected[200:703, 500:801])


@pytest.mark.parametrize("seed", range(12))
def test_damaged_jpeg_gives_the_same_on_one_thread_and_two(tmp_path, seed):
    rng = random.Random(seed)
    file = io.BytesIO()
    photo(1200, 900).save(file, "JPEG", restart_marker_rows=seed % 2)
    data = bytearray(file.getvalue())
    if seed % 3 == 0:
        del data[rng.randrange(1000, len(data)) :]
    for _ in range(seed % 3):
        data[rng.randrange(700, len(data))] = rng.randrange(256)
    (tmp_path / "a.jpg").write_bytes(data)
    one, two = (shown(tmp_path / "a.jpg", threads) for threads in (1, 2))
    assert (one.returncode, one.stderr, one.stdout) == (two.returncode, two.stderr, two.stdout)


@pytest.mark.parametrize("size", [(1080, 1920), (333, 2001), (4000, 17)])
def test_jpeg_written_in_bands_has_the_pixels_of_pillows(tmp_path, size):
    image = photo(*size)
    image.save(tmp_path / "a.png")
    image.save(tmp_path / "whole.jpg", quality=85, subsampling="4:2:0")
    render("-", tmp_path / "ours.jpg", "--quality", 85, scene={"image": str(tmp_path / "a.png")}, check=True)
    assert np.array_equal(pixels(tmp_path / "ours.jpg"), pixels(tmp_path / "whole.jpg"))


@pytest.mark.parametrize("channels", [3, 4])
@pytest.mark.parametrize("width", [1, 5, 67])
def test_png_with_every_filter_in_many_chunks_has_the_pixels_that_pillow_reads(tmp_path, channels, width):
    def chunk(name, body):
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))

    rng = random.Random(width)
    stream = zlib.compress(b"".join(bytes([row % 5]) + rng.randbytes(channels * width) for row in range(1, 41)))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, 40, 8, 2 if channels == 3 else 6, 0, 0, 0))
    rows = b"".join(chunk(b"IDAT", stream[start : start + 50]) for start in range(0, len(stream), 50))
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b""))
    ours, expected = pixels(shown(tmp_path / "a.png", 1).stdout), pixels(tmp_path / "a.png")
    assert np.array_equal(ours[..., 3], expected[..., 3])
    # Premultiplying rounds a colour by half a level, before it is divided by its alpha again.
    assert (np.abs(ours - expected)[..., :3] * expected[..., 3:] < 255).all()


@needs_shared
def test_both_hevc_decoders_give_the_same_bytes():
    quick = shown(PHONE_PHOTO, 2, [2500, 2000], LD_DEBUG="files")
    plain = shown(PHONE_PHOTO, 2, [2500, 2000], LD_DEBUG="files", VIEWRASTER_NO_LIBAVCODEC="1")
    assert "calling init: " in quick.stderr and "libavcodec" in quick.stderr and "libavcodec" not in plain.stderr
    assert quick.returncode == 0 and quick.stdout == plain.stdout


@needs_shared
def test_few_tiles_do_not_load_libavcodec():
    result = shown(PHONE_PHOTO, 2, [600, 600], LD_DEBUG="files")
    assert result.returncode == 0 and "libavcodec" not in result.stderr
