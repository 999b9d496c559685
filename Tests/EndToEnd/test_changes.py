"""`--set`, `placeholderImage` and a scene's `export`. A change must give the picture of the scene written out."""

import copy
import io
import json

import numpy as np
import pytest
from PIL import Image
from programs import SCENES, pixels, refusal, render, save, views

STAR = str(SCENES / "assets/star.png")
TITLE = {"id": "title", "frame": [0, 0, 120, 30], "text": "Old", "font": {"size": 14, "weight": "bold"}}
BOX = {"id": "box", "frame": [10, 35, 40, 20], "gradient": {"colors": ["red", "blue"]}}


def scene(*subviews):
    return {"size": [120, 60], "root": {"subviews": list(subviews or (TITLE, BOX))}}


def picture(scene, *options):
    result = render("-", "-", "--strict", *options, scene=scene)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize(
    "change, index, keys",
    [
        ("title.text=Hello", 0, {"text": "Hello"}),
        ('title.text= [1, "a"]=\\n', 0, {"text": ' [1, "a"]=\\n'}),
        ("title.text=007", 0, {"text": "007"}),
        ("title.text=null", 0, {"text": "null"}),
        ("title.text=", 0, {"text": ""}),
        ("title.font.size=22", 0, {"font": {"size": 22, "weight": "bold"}}),
        ("title.font=caption1", 0, {"font": "caption1"}),
        ("title.text_color=#f00", 0, {"textColor": "red"}),
        ("title.textInsets.left=20", 0, {"textInsets": [0, 20, 0, 0]}),
        ("title.isHidden=TRUE", 0, {"hidden": True}),
        ("box.frame=[1, 2, 30, 40]", 1, {"frame": [1, 2, 30, 40]}),
        ("box.frame.width=70", 1, {"frame": [10, 35, 70, 20]}),
        ("box.gradient.colors[1]=green", 1, {"gradient": {"colors": ["red", "green"]}}),
        ("box.gradient.endPoint.x=1", 1, {"gradient": {"colors": ["red", "blue"], "endPoint": [1, 1]}}),
        ('box.filters=[{"hueRotate": "90deg"}]', 1, {"filters": [{"hueRotate": "90deg"}]}),
        ("box.shadowOpacity=0.5", 1, {"shadowOpacity": 0.5}),
        (f"box.image={STAR}", 1, {"image": STAR}),
    ],
)
def test_a_change_equals_the_written_scene(change, index, keys):
    written = copy.deepcopy(scene())
    written["root"]["subviews"][index].update(keys)
    assert picture(scene(), "--set", change) == picture(written) != picture(scene())


def test_styles_wait_for_their_content():
    empty = {"id": "a.b", "frame": [0, 0, 120, 60], "textColor": "red", "contentMode": "scaleAspectFit"}
    changed = picture(scene(empty), "--set", "a.b.font.size=30", "--set", "a.b.text=Hi", "--set", f"a.b.image={STAR}")
    assert changed == picture(scene({**empty, "font": {"size": 30}, "text": "Hi", "image": STAR}))


def test_runs_follow_the_font_of_their_view():
    def label(size, first):
        runs = [first, {"text": "b", "font": {"weight": "black"}}]
        return scene({"id": "a", "frame": [0, 0, 120, 60], "font": {"size": size}, "attributedText": runs})

    changes = ["--set", "a.attributedText.0.font.italic=true", "--set", "a.font.size=40"]
    assert picture(label(10, "a"), *changes) == picture(label(40, {"text": "a", "font": {"italic": True}}))


def test_changes_reach_layout_masks_and_the_root():
    assert views(scene(), "--set", "box.frame.x=33")[2]["frame"] == [33, 35, 40, 20]
    masked = scene({**BOX, "mask": {"id": "hole", "frame": [0, 0, 1, 1], "backgroundColor": "black"}})
    assert (pixels(picture(masked, "--set", "hole.frame.size=[5, 4]"))[..., 3] == 255).sum() == 20
    assert pixels(picture(scene(), "--set", "root.backgroundColor=#010203"))[-1, -1].tolist() == [1, 2, 3, 255]


@pytest.mark.parametrize(
    "change, words",
    [
        ("titel.text=a", 'no view has the id "titel"; did you mean "title"?'),
        ("title.txet=a", 'did you mean "text"?'),
        ("title=a", "a dot and a key"),
        ("title.font.size=big", 'title.font.size: expected a number, but found "big"'),
        ("title.alpha.x=1", '"alpha" has no part "x"'),
        ("box.gradient.colors.2=red", "the list has no item 2"),
        ("box.gradient.locations=[0]", "expected 2 locations"),
        ('box.subviews=[{"alpha": "x"}]', "box.subviews[0].alpha: expected a number"),
    ],
)
def test_a_bad_change_is_named(change, words):
    assert words in refusal(scene(), "--set", change)


def test_a_change_without_a_value_is_a_wrong_call():
    assert render("-", "-", "--set", "title.text", scene=scene()).returncode == 2


def test_changes_share_the_limits_of_one_scene():
    change = "box.subviews=" + json.dumps([{}] * 60)
    assert "limit of 100" in refusal(scene(), "--max-views", 100, "--set", change, "--set", change)
    assert "limit of 1,000" in refusal(scene(), *["--set", "box.alpha=1"] * 1001)


@pytest.mark.parametrize("kind", ["missing", "text", "cut off", "not given"])
@pytest.mark.parametrize("geometry", [{"frame": [0, 0, 50, 50]}, {"center": [60, 30]}])
def test_a_placeholder_stands_in(tmp_path, kind, geometry):
    photo = tmp_path / "photo.png"
    if kind == "text":
        photo.write_text("not found")
    if kind == "cut off":
        photo.write_bytes((SCENES / "assets/hills.png").read_bytes()[:-200])
    image = {} if kind == "not given" else {"image": str(photo)}
    broken = scene({"id": "photo", **geometry, **image, "placeholderImage": STAR})
    result = render("-", "-", scene=broken)
    assert result.stdout == picture(scene({**geometry, "image": STAR}))
    assert result.stderr.count("warning") == 1 and '"photo"' in result.stderr and "placeholder" in result.stderr
    assert "placeholder" in refusal(broken, "--strict")


def test_a_placeholder_hides_no_limit_and_is_not_opened_in_vain():
    view = {"frame": [0, 0, 50, 50], "image": STAR, "placeholderImage": "gone.png"}
    assert picture(scene(view)) == picture(scene({"frame": [0, 0, 50, 50], "image": STAR}))
    assert "gone.png" in refusal(scene({**view, "image": "lost.png"}))
    small = str(SCENES / "assets/checker.png")
    assert "limit" in refusal(scene({**view, "placeholderImage": small}), "--max-image-pixels", 5000)


def test_export_holds_options_and_a_flag_wins():
    stated = {**scene(), "export": {"preset": "whatsapp", "view": "box", "margin": 40, "debug": True}}
    flags = ["--preset", "whatsapp", "--view", "box", "--margin", 40]
    assert picture(stated) == picture(scene(), *flags, "--debug")
    assert picture(stated, "--debug=false", "--margin", 0) == picture(scene(), *flags, "--margin", 0)
    sized = {**scene(), "export": {"width": 60, "format": "jpeg", "size": [100, 100]}}
    assert Image.open(io.BytesIO(picture(sized))).size == (60, 60)
    assert Image.open(io.BytesIO(picture(sized, "--scale", 2))).size == (200, 200)
    assert picture(sized, "--preset", "discord") == picture(scene(), "--preset", "discord", "--size", "100x100")


def test_export_names_the_format_of_a_batch(tmp_path):
    save(tmp_path / "in/a.json", {**scene(), "export": {"preset": "telegram"}})
    assert render("batch", tmp_path / "in", tmp_path / "out").returncode == 0
    assert np.max(Image.open(tmp_path / "out/a.webp").size) == 512


def test_export_grants_nothing_and_its_faults_are_the_scenes():
    for name in ("allow-url", "fonts", "max-views", "presett"):
        assert f'export.{name}: unknown option "{name}"' in refusal({**scene(), "export": {name: "1"}}, "--strict")
    assert "export.quality" in refusal({**scene(), "export": {"quality": 500}})
    assert "export" in refusal({**scene(), "export": {"scale": 2, "width": 9}})
