"""Real apps' files, against the frames that Xcode saved and the pictures that iOS drew."""

import io
import json
import re

import numpy as np
import pytest
from PIL import Image
from programs import needs_shared, pixels, render
from xibs import FOLDER, inspected, misses

pytestmark = needs_shared
FILES = sorted([*FOLDER.glob("*/*.xib"), *FOLDER.glob("*/*.storyboard")])
CASES = json.loads((FOLDER / "cases.json").read_text()) if FILES else {"frames": [], "pictures": []}
# The pictures of the feed are one step of text size under the default.
MEDIUM = {"body": 16, "headline": 16, "subheadline": 14}


def test_frames_land_where_xcode_saved_them(tmp_path):
    results = [misses(case, tmp_path / str(number)) for number, case in enumerate(CASES["frames"])]
    count, missed = sum(count for count, _ in results), [miss for _, some in results for miss in some]
    assert count == 148 and len(missed) <= 19, [len(missed), missed]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_the_written_scene_gives_the_same_picture(path, tmp_path):
    for line in render("import", path, "--list").stdout.decode().splitlines()[1:]:
        root = line.split()[0]
        assert render("import", path, tmp_path / "a.json", "--root", root).returncode == 0
        direct = render(path, "-", "--root", root)
        assert direct.returncode == 0 and direct.stdout == render(tmp_path / "a.json", "-").stdout
        assert "conflict" not in direct.stderr


def walk(view):
    yield view
    for subview in view.get("subviews", []):
        yield from walk(subview)


def table(case, folder):
    """What the app's code does: a cell for each row, under the margins and the text size of its tests."""
    render("import", FOLDER / case["file"], folder / "cell.json", "--root", "4Aa-lg-gTp")
    scene = json.loads((folder / "cell.json").read_text())
    names = "|".join(re.escape(view["id"]) for view in walk(scene["root"]))
    cells = []
    for number, row in enumerate(case["rows"]):
        cell = json.loads(re.sub(f"({names})", rf"\g<1>{number}", json.dumps(scene["root"])))
        for view in walk(cell):
            if "layoutMargins" in view:
                view["layoutMargins"] = [15, 16, 15, 16]
            if isinstance(view.get("font"), str):
                view["font"] = {"textStyle": view["font"], "size": MEDIUM[view["font"]]}
            if view["id"][:-1] in row:
                view["text"] = row[view["id"][:-1]]
        cells.append(cell)
    rows = {"id": "rows", "stack": {"axis": "vertical"}, "subviews": cells}
    ties = ["rows.top == root.safeArea.top", "rows.left == root.left", "rows.right == root.right"]
    root = {"backgroundColor": "systemBackground", "subviews": [rows], "constraints": ties}
    (folder / "table.json").write_text(json.dumps({**scene, "root": root}))
    return folder / "table.json"


def arguments(case, picture, folder):
    """Those of `render` for one of a case's pictures."""
    if "safeAreaInsets" in case:
        appearance = "dark" if "dark" in picture else "light"
        return table(case, folder), ["--device", "iPhone 14", "--appearance", appearance]
    changes = [f"--set={name}.text={text}" for row in case.get("rows", []) for name, text in row.items()]
    return FOLDER / case["file"], ["--size", "{}x{}".format(*case["size"]), *changes]


def commonest(picture, count):
    colors, counts = np.unique(picture[::2, ::2, :3].reshape(-1, 3), axis=0, return_counts=True)
    return colors[np.argsort(-counts)[:count]]


@pytest.mark.parametrize(
    ("case", "picture"),
    [pytest.param(case, picture, id=picture) for case in CASES["pictures"] for picture in case["pictures"]],
)
def test_picture(case, picture, tmp_path):
    path, options = arguments(case, picture, tmp_path)
    views = inspected(path, *options)
    for name, rectangles in case.get("measured", {}).items():
        for number, rectangle in enumerate(rectangles):
            assert views.get(f"{name}{number}", views.get(name))["frameInWindow"] == pytest.approx(rectangle, abs=1)

    space = "display-p3" if "Display P3" in case["note"] else "srgb"
    ours = pixels(render(path, "-", *options, "--color-space", space).stdout)
    theirs = np.asarray(Image.open(io.BytesIO((FOLDER / picture).read_bytes())).convert("RGBA")).astype(int)
    assert ours.shape == theirs.shape
    if "Code hides the button" in case["note"]:
        ours, theirs = ours[:300], theirs[:300]
    # The backgrounds, and the ink of the text or the rules.
    for color in commonest(theirs, 2 if "stars" not in case["note"] else 1):
        assert np.abs(commonest(ours, 3) - color).max(axis=1).min() <= 3, color
    assert (np.abs(ours - theirs).max(axis=2) <= 3).mean() > 0.9
