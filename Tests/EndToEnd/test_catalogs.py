"""Asset catalogs, for scenes that are written by hand."""

import json

import pytest
from PIL import Image
from programs import multipart, needs_shared, pixels, render, save
from xibs import FOLDER

DARK = [{"appearance": "luminosity", "value": "dark"}]
RED, GREEN, BLUE = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]


def image_set(folder, entries, **properties):
    """Each entry has a `color`, or a `picture`, in place of its file."""
    folder.mkdir(parents=True)
    for number, entry in enumerate(entries):
        side = 4 * int(entry.get("scale", "1x")[0])
        picture = entry.pop("picture", None) or Image.new("RGBA", (side, side), tuple(entry.pop("color")))
        picture.save(folder / f"{number}.png")
        entry.update(filename=f"{number}.png", idiom="universal")
    save(folder / "Contents.json", {"images": [{"scale": "1x"}, *entries], "properties": properties})


def drawn(folder, view, *options):
    result = render(save(folder / "scene.json", view), "-", "--strict", *options)
    assert result.returncode == 0, result.stderr
    return pixels(result.stdout)


@pytest.fixture
def project(tmp_path):
    entries = [
        {"scale": "2x", "color": RED},
        {"scale": "3x", "color": GREEN},
        {"scale": "2x", "color": BLUE, "appearances": DARK},
    ]
    image_set(tmp_path / "A.xcassets/Group/dot.imageset", entries)
    return tmp_path


@pytest.mark.parametrize(
    ("options", "side", "color"),
    [((), 4, RED), (("--scale", 3), 12, GREEN), (("--width", 40), 40, GREEN), (("--appearance", "dark"), 4, BLUE)],
)
def test_scales_and_dark_variants(project, options, side, color):
    picture = drawn(project, {"image": "dot"}, *options)
    assert picture.shape[0] == side and list(picture[1, 1]) == color


def test_a_views_own_appearance_a_change_and_another_folder(project, tmp_path_factory):
    assert list(drawn(project, {"image": "dot", "overrideUserInterfaceStyle": "dark"})[1, 1]) == BLUE
    other = tmp_path_factory.mktemp("other")
    picture = drawn(other, {"frame": [0, 0, 4, 4]}, "--set", "root.image=dot", "--assets", project / "A.xcassets")
    assert list(picture[1, 1]) == RED


def test_a_file_of_the_same_name_wins_and_a_namespace_counts(project):
    Image.new("RGB", (2, 2), "lime").save(project / "dot", "PNG")
    assert list(drawn(project, {"image": "dot"})[1, 1]) == GREEN
    save(project / "A.xcassets/Group/Contents.json", {"properties": {"provides-namespace": True}})
    assert list(drawn(project, {"image": "Group/dot"})[1, 1]) == RED


def test_a_template_takes_the_tint(tmp_path):
    image_set(tmp_path / "A.xcassets/a.imageset", [{"color": RED}], **{"template-rendering-intent": "template"})
    assert list(drawn(tmp_path, {"image": "a"})[1, 1]) == [0, 136, 255, 255]
    assert list(drawn(tmp_path, {"image": "a", "tintColor": "green"})[1, 1]) == GREEN


def test_slicing_leaves_out_what_lies_past_the_centre(tmp_path):
    picture = Image.new("RGBA", (20, 2), "black")
    for box, color in (((0, 0, 4, 2), RED), ((4, 0, 6, 2), GREEN), ((14, 0, 20, 2), BLUE)):
        picture.paste(tuple(color), box)
    resizing = {
        "mode": "3-part-horizontal",
        "center": {"mode": "tile", "width": 2},
        "cap-insets": {"left": 4, "right": 6},
    }
    image_set(tmp_path / "A.xcassets/a.imageset", [{"scale": "2x", "picture": picture, "resizing": resizing}])
    assert drawn(tmp_path, {"image": "a"}, "--scale", 2).shape[:2] == (2, 12)
    row = drawn(tmp_path, {"image": "a", "frame": [0, 0, 30, 1]}, "--scale", 2)[0].tolist()
    assert row == [RED] * 4 + [GREEN] * 50 + [BLUE] * 6


@pytest.mark.parametrize("spelling", ["0.400", "0x66", "102"])
def test_colour_sets(tmp_path, spelling):
    def entry(red, **keys):
        return {"color": {"components": {"red": red, "green": "0.000", "blue": "0", "alpha": "1.000"}}, **keys}

    save(
        tmp_path / "A.xcassets/Warm.colorset/Contents.json",
        {"colors": [entry(spelling), entry("1.0", appearances=DARK)]},
    )
    view = {"frame": [0, 0, 1, 1], "backgroundColor": "Warm"}
    assert list(drawn(tmp_path, view)[0, 0]) == [102, 0, 0, 255]
    assert list(drawn(tmp_path, view, "--appearance", "dark")[0, 0]) == RED


def test_a_broken_set_is_named(project):
    (project / "A.xcassets/Group/dot.imageset/Contents.json").write_text("<<<<<<< HEAD")
    result = render(save(project / "scene.json", {"image": "dot"}), "-")
    assert result.returncode == 1 and "dot.imageset" in result.stderr and "is not JSON" in result.stderr


def test_in_the_service_a_part_wins_and_a_set_cannot_lead_out(project, serve):
    server = serve("--assets", project / "A.xcassets")
    assert list(pixels(server.post("/v1/render", {"image": "dot"}).body)[1, 1]) == RED
    green = (project / "A.xcassets/Group/dot.imageset/1.png").read_bytes()
    assert (
        list(pixels(server.post("/v1/render", **multipart([("scene", {"image": "dot"}), ("dot", green)])).body)[1, 1])
        == GREEN
    )
    (project / "secret.png").write_bytes(green)
    contents = json.dumps({"images": [{"filename": "../../secret.png"}]}).encode()
    parts = [("scene", {"image": "a.imageset"}), ("a.imageset/Contents.json", contents)]
    assert server.post("/v1/render", **multipart(parts)).status == 422


@needs_shared
@pytest.mark.parametrize(
    ("catalog", "view", "size"),
    [
        ("feed", {"image": "pin"}, (10, 14)),
        ("nhsx", {"image": "Background_Curve"}, (375, 211)),
        ("loop", {"image": "Delete-Left"}, (23, 17)),
        ("loop", {"image": "Oval Selection"}, (21, 21)),
        ("eidolon", {"image": "BackButtonBackground"}, (26, 44)),
    ],
)
def test_real_image_sets(tmp_path, catalog, view, size):
    assert drawn(tmp_path, view, "--assets", FOLDER / catalog).shape[1::-1] == size


@needs_shared
@pytest.mark.parametrize(
    ("catalog", "name", "options", "color"),
    [
        ("nhsx", "NHS Grey 5", (), [0xF0, 0xF4, 0xF5, 255]),
        ("nhsx", "NHS Grey 5", ("--appearance", "dark"), [76, 98, 114, 255]),
        ("loop", "Fiasp", ("--color-space", "display-p3"), [248, 235, 78, 255]),
        ("loop", "Delete", (), [255, 56, 60, 255]),
        ("find", "50Black", (), [0, 0, 0, 128]),
    ],
)
def test_real_colour_sets(tmp_path, catalog, name, options, color):
    view = {"frame": [0, 0, 1, 1], "backgroundColor": name}
    assert list(drawn(tmp_path, view, "--assets", FOLDER / catalog, *options)[0, 0]) == color
