"""Goldens of what ships: options, variants and `render compare`."""

import shlex

import numpy as np
from PIL import Image
from programs import pixels, render, save

DOT = {"id": "dot", "frame": [60, 20, 10, 10], "backgroundColor": "label"}
SCENE = {"size": [100, 50], "root": {"backgroundColor": "systemBackground", "subviews": [DOT]}}
VARIANTS = [
    "--variant",
    "dark:--appearance dark --size 80x40",
    "--variant",
    "red:--set 'dot.backgroundColor=[1, 0, 0]'",
]


def test_a_golden_shows_the_sticker_before_it_is_encoded(tmp_path):
    scene = save(tmp_path / "Scenes/a.json", {**SCENE, "export": {"preset": "whatsapp", "view": "dot"}})
    assert render("test", "--record", "missing", cwd=tmp_path).returncode == 0
    golden = pixels(tmp_path / "Golden/a.png")
    assert golden.shape == (512, 512, 4) and golden[256, 20].tolist() == [255, 255, 255, 255]
    assert np.array_equal(golden, pixels(render(scene, "-", "--format", "png").stdout))
    assert render("test", "--quality", 5, cwd=tmp_path).returncode == 0
    assert render("test", "--outline", "8:red", cwd=tmp_path).returncode == 1


def test_strict_fails_a_misspelt_key(tmp_path):
    save(tmp_path / "Scenes/a.json", {"frame": [0, 0, 9, 9], "cornerRadious": 2})
    assert render("test", "--record", "missing", cwd=tmp_path).returncode == 0
    result = render("test", "--strict", cwd=tmp_path)
    assert result.returncode == 1 and "cornerRadius" in result.stderr


def test_variants_and_the_command_that_accepts_one(tmp_path):
    save(tmp_path / "Scenes/a.json", SCENE)
    assert render("test", *VARIANTS, "--scale", 2, "--record", "missing", cwd=tmp_path).returncode == 0
    assert sorted(path.name for path in tmp_path.glob("Golden/*.png")) == ["a.dark.png", "a.red.png"]
    dark, red = (pixels(tmp_path / f"Golden/a.{name}.png") for name in ("dark", "red"))
    assert dark.shape == (80, 160, 4) and dark[0, 0].tolist() == [0, 0, 0, 255]
    assert red[50, 130].tolist() == [255, 0, 0, 255]

    save(tmp_path / "Scenes/a.json", {**SCENE, "root": {**SCENE["root"], "subviews": [{**DOT, "cornerRadius": 5}]}})
    failed = render("test", *VARIANTS, "--scale", 2, cwd=tmp_path).stderr
    assert "FAILED a.dark" in failed and "FAILED a.red" in failed and "no scene" not in failed
    assert failed.count('views there: root.subviews[0] (id "dot")') == 2
    for line in failed.splitlines():
        if "to accept: " in line:
            assert render(*shlex.split(line.split("to accept: render ")[1]), cwd=tmp_path).returncode == 0
    assert render("test", *VARIANTS, "--scale", 2, cwd=tmp_path).returncode == 0


def test_a_wrong_variant_is_a_wrong_call(tmp_path):
    save(tmp_path / "Scenes/a.json", SCENE)
    for variants in (["dark"], ["../x:--trim"], ["a:--apearance dark"], ["a:--fonts /"], ["a:--trim", "a:"]):
        assert render("test", *(f"--variant={text}" for text in variants), cwd=tmp_path).returncode == 2


def test_compare(tmp_path):
    image = Image.new("RGB", (40, 30), (100, 100, 100))
    image.save(tmp_path / "a.png")
    image.convert("P", palette=Image.Palette.ADAPTIVE).save(tmp_path / "same.png")
    image.resize((40, 31)).save(tmp_path / "tall.png")
    image.putpixel((7, 9), (100, 103, 100))
    image.save(tmp_path / "b.png")

    def compare(*words):
        return render("compare", "a.png", *words, cwd=tmp_path)

    assert (compare("same.png").returncode, compare("same.png").stderr) == (0, "")
    assert [compare("b.png", "--tolerance", levels).returncode for levels in (2, 3)] == [1, 0]
    assert "1 pixel changed by up to 3 levels, within 1×1 at (7, 9)" in compare("b.png", "--diff", "d.png").stderr
    assert pixels(tmp_path / "d.png")[9, 7].tolist() == [255, 0, 64, 255]
    assert "40×30 to 40×31" in compare("tall.png").stderr and "gone.png" in compare("gone.png").stderr
    assert [compare(*words).returncode for words in (["gone.png"], [], ["b.png", "--diff", "a.png"])] == [1, 2, 2]
