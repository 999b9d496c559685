"""Scenes and requests that are unusual and right, and so are neither refused nor changed."""

import base64
import gzip
import io
import json
import unicodedata
import zlib
from urllib.parse import quote

import numpy as np
import pytest
from movies import exported, frames
from PIL import Image
from programs import RED, SCENES, drawn, multipart, pixels, refusal, render, save

STAR = (SCENES / "assets/star.png").read_bytes()
TWINS = [unicodedata.normalize(form, "café") for form in ("NFC", "NFD")]


def flat(color, size=(4, 4), kind="PNG"):
    file = io.BytesIO()
    Image.new("RGB", size, color).save(file, kind)
    return file.getvalue()


def test_equivalent_texts_are_drawn_each_as_itself(tmp_path):
    card = save(tmp_path / "card.json", {"id": "a", "frame": [0, 0, 60, 60], "font": {"size": 50}, "language": "ja"})
    (tmp_path / "rows.csv").write_text("a.text\n\u795e\n\ufa19\n")
    render("batch", card, tmp_path, "--data", tmp_path / "rows.csv", "--jobs", 1, check=True)
    rows = [(tmp_path / name).read_bytes() for name in ("1.png", "2.png")]
    assert rows[0] != rows[1] == render(card, "-", "--set", "a.text=\ufa19").stdout


def test_equivalent_names_are_different_files(tmp_path):
    for name, color in zip(TWINS, ["red", "blue"], strict=True):
        (tmp_path / name).write_bytes(flat(color))
    views = [{"frame": [x, 0, 1, 1], "image": str(tmp_path / name)} for x, name in enumerate(TWINS)]
    assert drawn(views, [2, 1]).tolist() == [[[255, 0, 0, 255], [0, 0, 255, 255]]]


@pytest.mark.parametrize("kind, delay, seconds", [("WEBP", 10, 0.1), ("PNG", 5, 0.05), ("GIF", 10, 1)])
def test_only_a_gif_is_slowed_down(tmp_path, kind, delay, seconds):
    """Browsers show a GIF's frame of 10 ms for 100."""
    first, *rest = [Image.new("RGB", (4, 4), (25 * number, 0, 0)) for number in range(10)]
    first.save(tmp_path / "fast", kind, save_all=True, append_images=rest, duration=delay, lossless=True)
    report = render("inspect", "-", "--json", "--time", 0, scene={"image": str(tmp_path / "fast")}).stdout
    assert json.loads(report)["duration"] == pytest.approx(seconds)


@pytest.mark.parametrize(
    "depth, opacity, offset", [(6, 1, 4), (12, 1, 3), (12, 0.5, 0), (30, 1, 0), (40, 1, -2), (60, 0.3, 1), (6, 1, 30)]
)
def test_nested_shadows_do_not_depend_on_the_window(depth, opacity, offset):
    """Each level adds a shadow of all before it, so the block reaches far down, into windows that do not show it."""
    view = {"frame": [0, 0, 40, 30], "backgroundColor": "black"}
    for _ in range(depth):
        shadow = {"shadowOpacity": opacity, "shadowRadius": 2, "shadowOffset": [0, offset]}
        view = {"frame": [0, 0, 40, 30], "subviews": [view], **shadow}
    whole = drawn([view], [40, 250])[..., 3]
    edge = int(np.flatnonzero(whole[:, 20] > 60)[-1])
    assert edge > 33
    for top in (edge - 8, edge - 2, edge + 3):
        assert np.abs(drawn([view], [40, 4], contentOffset=[0, top])[..., 3] - whole[top : top + 4]).max() <= 1


def test_a_moment_has_the_allowance_of_a_still():
    layer = {"frame": [0, 0, 540, 960], "backgroundColor": "#f008", "filters": [{"blur": 8}]}
    scene = {"size": [540, 960], "scale": 4, "root": {"subviews": [layer] * 4}}
    assert exported(scene, "--time", 0).stdout == exported(scene).stdout


def test_a_trimmed_moving_image_has_no_warning():
    scene = {"size": [80, 80], "root": {"image": str(SCENES / "assets/blink.gif"), "contentMode": "center"}}
    for size in ([], ["--width", 60]):
        assert len(frames(exported(scene, "--trim", "--strict", "--format", "apng", *size).stdout)[0]) > 1


def test_covered_photos_take_no_memory(tmp_path):
    """Each takes 4 MB once it is decoded, and the limit has room for ten."""
    views = []
    for number in range(50):
        (tmp_path / f"{number}.jpg").write_bytes(flat((5 * number, 0, 0), (1000, 1000), "JPEG"))
        fade = {"keyPath": "opacity", "fromValue": 0, "beginTime": number, "duration": 0.5, "fillMode": "backwards"}
        views.append({"frame": [0, 0, 1000, 1000], "image": str(tmp_path / f"{number}.jpg"), "animations": [fade]})
    scene = {"size": [1000, 1000], "root": {"subviews": views}}
    picture = pixels(exported(scene, "--time", 49.25, "--max-offscreen-bytes", 40_000_000).stdout)
    assert np.abs(picture[500, 500] - [242.5, 0, 0, 255]).max() <= 2
    for view in views:
        view["alpha"] = 0.9
    assert "offscreen memory" in refusal(scene, "--max-offscreen-bytes", 40_000_000)


@pytest.mark.parametrize(
    "pattern, user",
    [
        ('patternUnits="userSpaceOnUse" width="26000" height="26000"', ""),
        ('width="260" height="260"', ""),
        ('patternUnits="userSpaceOnUse" width="26" height="26" patternTransform="scale(1000)"', ""),
        ('patternUnits="userSpaceOnUse" width="26" height="26"', 'transform="scale(1000)"'),
    ],
)
def test_the_tile_of_a_pattern_is_charged(pattern, user):
    def scene(pattern, user):
        tile = f'<pattern id="p" {pattern}><rect width="9" height="9"/></pattern>'
        shape = f'<rect width="100" height="100" fill="url(#p)" {user}/>'
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">{tile}{shape}</svg>'
        return {"image": "data:image/svg+xml," + quote(svg)}

    assert "limit" in refusal(scene(pattern, user))
    ordinary = scene('patternUnits="userSpaceOnUse" width="10" height="10"', "")
    assert pixels(exported(ordinary, "--scale", 20).stdout)[..., 3].mean() == pytest.approx(255 * 0.81, abs=1)


def test_base64_may_be_percent_encoded():
    text = base64.b64encode(STAR).decode()
    assert "%2B" in quote(text, safe="")
    pictures = [exported({"image": "data:image/png;base64," + body}).stdout for body in (text, quote(text, safe=""))]
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize(
    "name, spelling",
    [
        ("my photo.png", r'name="my\ photo.png"'),
        ("café.png", "name*=utf-8''caf%C3%A9.png"),
        ('a"b.png', r'name="a\"b.png"'),
        (TWINS[0], f'name="{TWINS[1]}"'),
    ],
)
def test_part_names_as_clients_spell_them(server, name, spelling):
    request = multipart([("scene", {"image": name}), ("NAME", STAR)])
    request["body"] = request["body"].replace(b'name="NAME"', spelling.encode())
    assert server.post("/v1/render", **request).body == server.post("/v1/render", {"image": "star.png"}).body


def test_a_compressed_body(serve):
    server = serve("--max-body-bytes", 100_000)
    plain = json.dumps(RED).encode()

    def post(encoding, body):
        return server.post("/v1/render", body, headers={"Content-Encoding": encoding})

    assert post("gzip", gzip.compress(plain)).body == post("deflate", zlib.compress(plain)).body
    assert post("gzip", gzip.compress(plain)).body == server.post("/v1/render", RED).body
    faults = [("gzip", gzip.compress(plain + b" " * 100_000)), ("gzip", gzip.compress(plain)[:-9]), ("br", plain)]
    assert [post(*fault).json["code"] for fault in faults] == ["too-large", "malformed-body", "unsupported-encoding"]
