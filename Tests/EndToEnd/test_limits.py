"""The default limits at their real sizes, just under and just over, with memory and processor time capped."""

import resource
import struct
import zlib

import pytest
from programs import render


def capped(megabytes):
    def apply():
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    return apply


def padded(size):
    return b'{"frame": [0, 0, 9, 9]}'.ljust(size)


def views(count):
    return {"frame": [0, 0, 99, 99], "subviews": [{"frame": [1, 1, 9, 9], "backgroundColor": "#f008"}] * (count - 1)}


def nested(depth):
    view = '{"frame": [0, 0, 50, 50], "alpha": 0.99, "backgroundColor": "#f008", "shadowOpacity": 1, "subviews": ['
    return (view * depth + "]}" * depth).encode()


def canvas(height):
    return {"frame": [0, 0, 12_000, height], "backgroundColor": "red"}


@pytest.mark.parametrize(
    ("make", "limit", "words"),
    [
        (padded, 64_000_000, "64,000,000"),
        (views, 200_000, "200,000"),
        (nested, 200, "depth limit of 200"),
        (canvas, 10_000, "120,000,000"),
    ],
)
def test_scene_limits(make, limit, words):
    assert render("-", "/dev/null", scene=make(limit), preexec_fn=capped(700)).returncode == 0
    over = render("-", "/dev/null", scene=make(limit + 1), preexec_fn=capped(300))
    assert over.returncode == 1 and words in over.stderr


@pytest.mark.parametrize(("height", "code"), [(10_000, 0), (10_001, 1)])
def test_source_image_limit_needs_little_memory_either_way(tmp_path, height, code):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 12_000, height, 1, 0, 0, 0, 0))
    (tmp_path / "a.png").write_bytes(
        b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(1501 * height))) + chunk(b"IEND", b"")
    )
    result = render(
        "-", "/dev/null", scene={"frame": [0, 0, 500, 500], "image": str(tmp_path / "a.png")}, preexec_fn=capped(100)
    )
    assert result.returncode == code and ("source image limit" in result.stderr) == bool(code)


@pytest.mark.parametrize(("groups", "code"), [(15, 0), (17, 1)])
def test_offscreen_limit(groups, code):
    """A backdrop blur makes the picture one band, so each group is 32,000 × 1,024 pixels: a sixteenth of 2 GiB."""
    view = {"frame": [0, 0, 1, 1], "backdropBlur": 1}
    for _ in range(groups):
        corner = {"frame": [31_999, 1023, 1, 1], "backgroundColor": "red"}
        view = {"frame": [0, 0, 32_000, 1024], "alpha": 0.5, "subviews": [view, corner]}
    result = render("-", "/dev/null", scene=view, preexec_fn=capped(2400))
    assert result.returncode == code and ("offscreen memory" in result.stderr) == bool(code)
