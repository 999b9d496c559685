"""Inputs that must be drawn or refused by name, within little memory and a small stack."""

import io
import json
import os
import random
import resource
import struct
import zlib

import hostile
import numpy as np
import pytest
from containers import chunk, grid_item, heif, hevc_item, png, size_box
from PIL import Image
from programs import RED, SCENES, pixels, render, save


def limited(kind, size):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (size, size))}


LITTLE_MEMORY = limited(resource.RLIMIT_DATA, 400 << 20)


def capped():
    """Five times the processor time that any of these takes."""
    resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


@pytest.mark.parametrize("name", hostile.SCENES)
def test_endless_work_is_done_quickly_or_refused_by_name(name):
    make, words = hostile.SCENES[name]
    result = render("-", "-", scene=make(), preexec_fn=capped)
    assert result.returncode == (1 if words else 0), result.stderr
    assert not words or (words in result.stderr and "limit" in result.stderr)


def test_refusal_does_not_depend_on_threads():
    scene = hostile.scribble(2000, 1000, stroke="red")
    limits = [10**7 * 2**power for power in range(7)]
    one, four = [
        [render("-", "-", "--max-work", n, scene=scene, env={"VIEWRASTER_THREADS": threads}).returncode for n in limits]
        for threads in "14"
    ]
    assert one == four and set(one) == {0, 1}


def test_overfull_stack_squeezes_its_first_members():
    report = json.loads(render("inspect", "-", "--json", scene=hostile.stack(8000, "fill")).stdout)
    assert [view["frame"][3] for view in report["views"][1:]] == [0] * 7990 + [10] * 10


def test_report_on_many_views():
    result = render(
        "inspect", "-", "--json", scene=hostile.scene({"subviews": [hostile.BOX] * 100_000}), preexec_fn=capped
    )
    assert json.loads(result.stdout)["views"][-1]["path"] == "root.subviews[99999]"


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


def encoded(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def show(path, data, *options, **more):
    path.write_bytes(data)
    return render("-", "-", *options, scene={"size": [64, 48], "image": str(path)}, **more)


def test_coded_picture_that_is_larger_than_it_states(tmp_path):
    avif = encoded(Image.new("L", (7000, 7000)), "AVIF", speed=10)
    kind, data, (configuration, _) = hevc_item(Image.new("RGB", (3000, 3000)))
    small = (kind, data, [configuration, size_box(64, 64)])
    files = [
        avif.replace(size_box(7000, 7000), size_box(64, 64)),
        heif([small], []),
        heif([grid_item(2, 1, 128, 64), small, small], [(b"dimg", 1, [2, 3])]),
    ]
    for file in files:
        result = show(tmp_path / "a", file, **limited(resource.RLIMIT_DATA, 100 << 20))
        assert result.returncode == 1 and ("larger than its header" in result.stderr or "limit" in result.stderr)


def interlaced_png(side):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 1))
    return (
        b"\x89PNG\r\n\x1a\n"
        + header
        + chunk(b"IDAT", zlib.compress(bytes(side * side + side * 15 // 8)))
        + chunk(b"IEND", b"")
    )


@pytest.mark.parametrize(
    "make",
    [
        lambda: encoded(Image.new("RGB", (4000, 4000)), "JPEG", progressive=True),
        lambda: interlaced_png(4000),
        lambda: encoded(Image.new("RGB", (4000, 4000)), "WEBP", lossless=True),
        lambda: encoded(Image.new("RGB", (4000, 4000)), "AVIF", speed=10),
    ],
)
def test_what_a_decoder_holds_is_counted(tmp_path, make):
    data = make()
    assert show(tmp_path / "a", data).returncode == 0
    assert "offscreen memory" in show(tmp_path / "a", data, "--max-offscreen-bytes", 20_000_000).stderr


def heic_that_ends_early():
    data = bytearray((SCENES / "assets/hills.heic").read_bytes())
    data[629], data[803], data[1024] = 128, 31, 121
    return data


def test_picture_with_undecoded_blocks_is_refused(tmp_path):
    assert "damaged" in show(tmp_path / "a", heic_that_ends_early()).stderr


def sample_files():
    photo = Image.open(SCENES / "assets/hills.jpg").convert("RGB").resize((128, 96))
    cutout = Image.open(SCENES / "assets/star.png").convert("RGBA").resize((64, 64))
    tile = hevc_item(photo.resize((64, 64)))
    return {
        "jpeg": encoded(photo, "JPEG"),
        "progressive": encoded(photo, "JPEG", progressive=True),
        "png": encoded(cutout, "PNG"),
        "gif": encoded(photo, "GIF"),
        "webp": encoded(cutout, "WEBP"),
        "lossless": encoded(cutout, "WEBP", lossless=True),
        "avif": encoded(cutout, "AVIF"),
        "heic": (SCENES / "assets/hills.heic").read_bytes(),
        "heic that ends early": heic_that_ends_early(),
        "grid": heif([grid_item(2, 1, 128, 64), tile, tile], [(b"dimg", 1, [2, 3])]),
        "grid with a gap": heif([grid_item(2, 1, 200, 90), tile, tile], [(b"dimg", 1, [2, 3])]),
    }


def test_no_decoder_hands_on_memory_that_it_did_not_write(tmp_path):
    rng = random.Random(1)
    for kind, whole in sample_files().items():
        for number in range(40):
            data = bytearray(whole)
            for _ in range(number % 4):
                data[rng.randrange(len(data))] = rng.randrange(256)
            (tmp_path / f"{kind}{number}").write_bytes(data)
            save(tmp_path / f"in/{kind}{number}.json", {"size": [64, 48], "image": f"../{kind}{number}"})
    outputs = []
    for value in ("85", "170"):
        assert render("batch", tmp_path / "in", tmp_path / value, env={"MALLOC_PERTURB_": value}).returncode == 1
        outputs.append({file.name: file.read_bytes() for file in (tmp_path / value).iterdir()})
    assert len(outputs[0]) > 150 and [name for name in outputs[0] if outputs[0][name] != outputs[1].get(name)] == []
