"""`render init` and `render test --project`, on a small app that is laid out as real ones are."""

import json
import shlex

import pytest
from PIL import Image
from programs import RED, pixels, render, save
from xibs import cell, controller, corner, document, pinned, solved, storyboard, tie, view

SCREEN = (393, 852)
MAC = document(view()).replace("CocoaTouch.XIB", "Cocoa.XIB").replace("iOS.CocoaTouch", "MacOSX.Cocoa")


def long_page():
    label = solved("label", "end", 'text="The end"')
    ties = tie("end.leading", "page.leading") + tie("page.bottom", "end.bottom")
    page = solved("view", "page", "", f"<subviews>{label}</subviews><constraints>{ties}</constraints>")
    ties = pinned("page", "scroll") + tie("page.width", "scroll.width") + tie("page.height", None, 1500)
    scroll = solved(
        "scrollView", "scroll", 'clipsSubviews="YES"', f"<subviews>{page}</subviews><constraints>{ties}</constraints>"
    )
    return view(scroll, pinned("scroll"), size=SCREEN)


@pytest.fixture
def app(tmp_path):
    first = view(
        solved("label", "hello", 'text="Hello" customClass="Fancy"') + solved("imageView", "logo", 'image="logo"'),
        corner("hello") + corner("logo", y=90),
        size=SCREEN,
    )
    files = {
        "App/Base.lproj/Main.storyboard": storyboard(
            controller("one", first, attributes='storyboardIdentifier="Home"'),
            controller("two", long_page(), attributes='customClass="Terms"'),
            '<viewControllerPlaceholder id="far" storyboardName="Other"/>',
        ),
        "App/Cells/Row.xib": document(cell("row", "A row")),
        "App/Empty.xib": document(view(size=SCREEN)),
        "Mac/Window.xib": MAC,
        "Pods/Kit/Theirs.xib": document(view()),
        "package.json": '{"name": "app", "version": "1.0", "scripts": {}}',
        "Fixtures/user.json": '{"id": "7", "text": "Hi"}',
        "Fixtures/list.json": "[1]",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    save(tmp_path / "Art/sticker.json", {"size": [30, 30], "root": RED})
    for folder, shade in [("Mac", "blue"), ("App/Resources", "red")]:
        logo = tmp_path / folder / "Assets.xcassets/logo.imageset"
        save(logo / "Contents.json", {"images": [{"filename": "a.png", "idiom": "universal"}]})
        Image.new("RGB", (9, 9), shade).save(logo / "a.png")
    result = render("init", tmp_path)
    assert (
        result.returncode == 0
        and "3 interface files with 4 controllers, cells and views, 1 scene, 2 catalogs" in result.stderr
    )
    return tmp_path


def said(*arguments):
    """The result, with the counts after the messages."""
    result = render(*arguments, cwd="/")
    result.stderr += result.stdout.decode()
    return result


def check(app, *options):
    return said("test", "--project", app / "viewraster.json", *options)


def goldens(app):
    return sorted(str(path.relative_to(app / "Goldens")) for path in (app / "Goldens").rglob("*.png"))


def edit(app, **keys):
    save(app / "viewraster.json", json.loads((app / "viewraster.json").read_text()) | keys)


def replace(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_every_root_gets_a_golden_of_its_own_size(app):
    assert check(app, "--record", "missing").returncode == 0
    sizes = {
        name.removesuffix(".light.png"): Image.open(app / "Goldens" / name).size
        for name in goldens(app)
        if "light" in name
    }
    assert sizes == {
        "App/Base.lproj/Main.Home": (1179, 2556),
        "App/Base.lproj/Main.Terms": (1179, 3 * 1500),
        "App/Cells/Row": (1179, 3 * 20 + 61),
        "App/Empty": (1179, 2556),
        "Art/sticker": (30, 30),
    }
    assert list(pixels(app / "Goldens/App/Base.lproj/Main.Home.dark.png")[280, 40]) == [255, 0, 0, 255]

    lines = check(app, "--strict").stderr.splitlines()
    assert lines[-1] == "10 goldens: 10 passed, 0 recorded, 0 failed. Skipped: 1 file for macOS."
    assert lines[0].endswith('is not drawn: "Fancy" (in 2 goldens)') and len(lines) == 4
    assert (
        "2 goldens are one flat colour, so they test nothing: App/Empty.light" in lines[1]
        and "view-code.md" in lines[2]
    )
    assert render("test", cwd=app).returncode == render("test", app).returncode == 0


def test_a_change_below_the_fold_of_a_second_controller_fails_and_is_accepted(app):
    edit(app, variants={})
    check(app, "--record", "missing")
    replace(app / "App/Base.lproj/Main.storyboard", "The end", "The And")
    result = check(app, "--report", app / "report")
    assert result.returncode == 1 and 'views there: UILabel "The And" (id "end")' in result.stderr
    assert (
        "5 goldens: 4 passed, 0 recorded, 1 failed" in result.stderr
        and "Fancy" in (app / "report/index.html").read_text()
    )
    accept = shlex.split(result.stderr.split("to accept: ")[1].splitlines()[0])
    assert "1 golden: 0 passed, 1 recorded" in said(*accept[1:]).stderr and check(app).returncode == 0


def test_a_new_file_needs_a_golden_and_a_removed_one_leaves_an_orphan(app):
    check(app, "--record", "missing")
    (app / "App/Cells/Row.xib").rename(app / "App/Cells/Line.xib")
    result = check(app)
    assert "FAILED App/Cells/Line.dark" in result.stderr and "Row.dark.png: the golden has no scene" in result.stderr


def test_roots_states_variants_and_excludes(app):
    states = {"long": "--set 'hello.text=Good morning'", "terms": "--root Terms --set end.text=Fin"}
    screens = {"App/Base.lproj/Main.storyboard": {"roots": ["Home"], "states": states}}
    edit(app, screens=screens, include=["App"], exclude=["Cells", "**/E*.xib"], variants={"pad": "--device iPad"})
    assert check(app, "--record", "missing").returncode == 0
    assert goldens(app) == [f"App/Base.lproj/Main.{name}.pad.png" for name in ("Home.long", "Home", "terms")]
    assert len({(app / "Goldens" / name).read_bytes() for name in goldens(app)}) == 3
    assert Image.open(app / "Goldens" / goldens(app)[0]).size == (1640, 2360)


def test_shards_share_the_goldens_out(app):
    for shard, total in [("1/3", 4), ("3/3", 7), ("2/3", 10)]:
        assert " 0 passed" in check(app, "--record", "missing", "--shard", shard, "--jobs", 1).stderr
        assert len(goldens(app)) == total
    assert [check(app, "--shard", shard).returncode for shard in ("0/3", "4/3", "3", "20/20")] == [2, 2, 2, 0]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"exlude": []}, 'unknown key "exlude"; did you mean "exclude"'),
        ({"device": "iFone 15"}, 'did you mean "iPhone 15"'),
        ({"catalogs": ["Gone.xcassets"]}, 'no file or folder "Gone.xcassets"'),
        ({"include": ["Gone.xib"]}, 'no file or folder "Gone.xib"'),
        ({"variants": {"a": "--sise 3"}}, "variants.a: "),
        ({"screens": {"App/Emty.xib": {"roots": ["a"]}}}, 'did you mean "App/Empty.xib"'),
        ({"screens": []}, "screens: expected an object"),
    ],
)
def test_a_wrong_project_file_is_named(app, keys, message):
    edit(app, **keys)
    result = check(app)
    assert result.returncode == 1 and "viewraster.json: " in result.stderr and message in result.stderr


def test_init_keeps_an_edited_file_and_leaves_broken_ones_out(app):
    edit(app, goldens="Mine")
    assert "is there already" in render("init", app).stderr and "Mine" in (app / "viewraster.json").read_text()
    (app / "viewraster.json").unlink()
    (app / "Torn [1].xib").write_text(document("\n<<<<<<< HEAD\n"))
    assert "merge conflict" in render("init", app).stderr and check(app, "--record", "missing").returncode == 0


def test_a_plain_folder_passes_over_what_is_no_scene_unless_it_has_a_golden(app):
    (app / "viewraster.json").unlink()
    result = said("test", app, app / "G", "--record", "missing")
    assert result.returncode == 0 and "Skipped: 2 files with other JSON, 1 file for macOS." in result.stderr
    save(app / "Art/sticker.json", {"rooot": RED})
    assert "FAILED Art/sticker" in render("test", app, app / "G").stderr
