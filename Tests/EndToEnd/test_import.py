"""Xibs and storyboards of our own, against iOS's documented sizes and arithmetic."""

import json
import resource
import shutil

import pytest
from programs import SCENES, pixels, render
from xibs import corner, document, inspected, solved, tie, view

PROFILE = SCENES / "interface/Profile.storyboard"


def refused(path, *options):
    result = render(path, "-", *options, timeout=30)
    assert result.returncode == 1, result.stderr
    return result.stderr


SEGMENTS = '<segments><segment title="First"/><segment title="Second"/></segments>'
TITLE = '<state key="normal" title="{}"/>'


@pytest.mark.parametrize(
    ("tag", "attributes", "inside", "frame"),
    [
        ("label", 'text="Label"', "", [10, 20, 41.5, 20.33]),
        ("button", 'buttonType="system"', TITLE.format("Button"), [10, 20, 46, 30]),
        ("button", 'buttonType="system"', TITLE.format("X"), [10, 20, 30, 30]),
        ("button", "", TITLE.format("Button"), [10, 20, 54, 34]),
        ("button", "", '<buttonConfiguration key="configuration" style="plain" title="Button"/>', [10, 20, 75, 34.33]),
        ("switch", "", "", [10, 20, 51, 31]),
        ("segmentedControl", "", SEGMENTS, [10, 20, 131, 32]),
        ("activityIndicatorView", "", "", [10, 20, 20, 20]),
        ("stepper", "", "", [10, 20, 94, 32]),
    ],
)
def test_controls_have_the_sizes_that_xcode_gives_them(xib, tag, attributes, inside, frame):
    views = inspected(xib(view(solved(tag, "c", attributes, inside), corner("c"))), "--size", "300x200")
    assert views["c"]["frame"] == pytest.approx(frame, abs=0.7)


@pytest.mark.parametrize(
    ("tag", "attributes", "frame"),
    [
        ("slider", "", [8, 20, 104, 31]),
        ("progressView", "", [10, 20, 100, 4]),
        ("textField", 'borderStyle="roundedRect"', [10, 20, 100, 34]),
        ("textView", 'scrollEnabled="NO" text="Hi"', [10, 20, 100, 14.33 + 16]),
        ("navigationBar", "", [10, 20, 100, 44]),
    ],
)
def test_controls_of_any_width(xib, tag, attributes, frame):
    path = xib(view(solved(tag, "c", attributes), corner("c") + tie("c.width", None, 100)))
    assert inspected(path, "--strict")["c"]["frame"] == pytest.approx(frame, abs=0.01)


def test_a_slider_and_a_progress_view_show_their_values(xib):
    controls = solved("slider", "s", 'value="3" minValue="1" maxValue="5"') + solved(
        "progressView", "p", 'progress="0.25"'
    )
    ties = corner("s") + corner("p", y=90) + tie("s.width", None, 200) + tie("p.width", None, 200)
    views = inspected(xib(view(controls, ties)))
    assert views["s-thumb"]["center"][0] == pytest.approx(102, abs=0.2) and views["p-fill"]["frame"][2] == 50


def test_ids_multipliers_and_priorities(xib):
    boxes = "".join(solved("view", name) for name in ("852-Ab-xyz", "1e5-aa-bbb", "c"))
    ties = (
        corner("852-Ab-xyz") + corner("1e5-aa-bbb") + corner("c") + tie("c.width", None, 5) + tie("c.height", None, 5)
    )
    ties += tie("852-Ab-xyz.width", "top.width", 0, 'multiplier="1/3"') + tie(
        "852-Ab-xyz.width", None, 7, 'priority="999"'
    )
    ties += tie("852-Ab-xyz.width", "852-Ab-xyz.height", 0, 'multiplier="4:1"')
    ties += tie("1e5-aa-bbb.width", "852-Ab-xyz.width", -10, 'multiplier="0.5"') + tie(
        "1e5-aa-bbb.height", "852-Ab-xyz.height"
    )
    outlets = [("wide", "852-Ab-xyz"), ("twice", "1e5-aa-bbb"), ("twice", "c")]
    connections = "".join(f'<outlet property="{name}" destination="{target}"/>' for name, target in outlets)
    views = inspected(xib(view(boxes, ties, f"<connections>{connections}</connections>")), "--strict")
    assert views["wide"]["frame"] == [10, 20, 100, 25] and views["1e5-aa-bbb"]["frame"] == [10, 20, 40, 25]


def test_a_scroll_views_edges_are_its_contents(xib):
    sides = ("leading", "trailing", "top", "bottom")
    inner = "".join(tie(f"page.{side}", f"scroll.{side}") for side in sides)
    inner += tie("page.width", "scroll.width") + tie("page.height", None, 900)
    scroll = solved(
        "scrollView", "scroll", "", f"<subviews>{solved('view', 'page')}</subviews><constraints>{inner}</constraints>"
    )
    path = xib(view(scroll, "".join(tie(f"scroll.{side}", f"top.{side}") for side in sides)))
    views = inspected(path, "--strict", "--size", "250x400")
    assert (views["scroll"]["frame"], views["page"]["frame"]) == ([0, 0, 250, 400], [0, 0, 250, 900])


def test_autoresizing_follows_the_size(xib):
    box = '<view id="a"><rect key="frame" x="10" y="150" width="280" height="40"/><autoresizingMask key="autoresizingMask" widthSizable="YES" flexibleMinY="YES"/></view>'
    assert inspected(xib(view(box)), "--size", "400x300")["a"]["frame"] == [10, 250, 380, 40]


def test_a_conflict_breaks_one_constraint_and_says_which(xib):
    ties = corner("a") + tie("a.height", None, 9) + tie("a.width", None, 30) + tie("a.width", None, 40)
    path = xib(view(solved("view", "a"), ties))
    assert inspected(path)["a"]["frame"][2] == 30
    assert "so this gives way: a.width == 40" in render(path, "-").stderr


@pytest.mark.parametrize(
    ("device", "canvas", "card", "avatar"),
    [
        ("iPhone SE", [375, 667], [16, 20 + 96 + 8], 80),
        ("iphone15", [393, 852], [16, 59 + 96 + 8], 80),
        ("iPhone 15 landscape", [852, 393], [59 + 20, 96 + 8], 80),
        ("iPad", [820, 1180], [20, 24 + 96 + 8], 140),
    ],
)
def test_a_device_gives_the_size_the_insets_and_the_size_classes(device, canvas, card, avatar):
    views = inspected(PROFILE, "--device", device, "--strict")
    assert views["ui-screen"]["frame"][2:] == canvas and views["crd-00-001"]["frameInWindow"][:2] == card
    assert views["avatarView"]["frame"][2:] == [avatar, avatar]


def test_device_and_safe_area_hold_for_any_scene():
    ties = ["a.top == root.safeArea.top", "a.left == root.safeArea.left", "a.width == 1", "a.height == 1"]
    scene = {"size": [9, 9], "root": {"subviews": [{"id": "a", "backgroundColor": "red"}], "constraints": ties}}
    picture = pixels(render("-", "-", "--device", "iPhone 15", scene=scene).stdout)
    assert picture.shape[:2] == (2556, 1179) and picture[177, 0, 3] == 255 and picture[176, 0, 3] == 0
    assert pixels(render("-", "-", "--safe-area", "2,3,0,0", scene=scene).stdout)[2, 3, 3] == 255
    assert 'did you mean "iPhone 15"' in render("-", "-", "--device", "iFone 15", scene=scene).stderr


def test_size_classes_take_views_and_constraints_in_and_out(xib):
    mask = '<variation key="{}"><mask key="subviews"><{} reference="wide"/></mask></variation>'
    variations = mask.format("default", "exclude") + mask.format("widthClass=regular", "include")
    path = xib(view(solved("switch", "wide"), corner("wide"), variations))
    assert "wide" not in inspected(path, "--strict") and "wide" in inspected(path, "--device", "iPad")


def test_roots():
    listed = render("import", PROFILE, "--list").stdout.decode().splitlines()
    assert [line.split()[:3] for line in listed[1:]] == [
        ["nav-00-001", "navigationController", "-"],
        ["pro-00-001", "viewController", "Profile"],
    ]
    assert "ui-navigation" in inspected(PROFILE, "--root", "Profile")
    assert "ui-navigation" not in inspected(PROFILE, "--root", "top-00-001")
    assert 'did you mean "Profile"' in refused(PROFILE, "--root", "Profil")


def test_a_static_table(xib):
    cell = """<tableViewCell id="{0}" rowHeight="50" accessoryType="disclosureIndicator"><rect key="frame" width="300" height="50"/>
    <tableViewCellContentView key="contentView" id="{0}-content"><rect key="frame" width="270" height="50"/></tableViewCellContentView></tableViewCell>"""
    section = (
        f"<sections><tableViewSection><cells>{cell.format('a')}{cell.format('b')}</cells></tableViewSection></sections>"
    )
    path = xib(f'<tableView id="t"><rect key="frame" width="300" height="200"/>{section}</tableView>')
    views = inspected(path, "--strict", "--size", "400x300", "--safe-area", "20,0,0,0")
    assert views["b"]["frame"] == [0, 70, 400, 50] and views["b-content"]["frame"] == [0, 0, 370, 50]


def test_the_written_scene_finds_its_images_from_another_folder_and_is_a_template(tmp_path):
    assert render("import", PROFILE, tmp_path / "a.json").stderr == ""
    options = ("--appearance", "dark", "--set", "nameLabel.text=Night Walk", "--strict")
    assert render(tmp_path / "a.json", "-", *options).stdout == render(PROFILE, "-", *options).stdout != b""
    text = (tmp_path / "a.json").read_text()
    assert '"font": "body"' in text and '{"light": "#5e3bd8", "dark": "#9d85ff"}' in text


def test_an_empty_image_view_keeps_its_mode_for_a_change(xib, tmp_path):
    path = xib(view('<imageView id="a" contentMode="top"><rect key="frame" width="9" height="9"/></imageView>'))
    assert json.loads(render("import", path, "-").stdout)["root"]["subviews"][0]["contentMode"] == "top"


def test_each_kind_of_omission_is_one_warning(xib):
    frame = '<rect key="frame" width="90" height="30"/>'
    font = '<fontDescription key="fontDescription" name="Nowhere-Bold" pointSize="9"/>'
    views = [
        f'<view id="v{n}" customClass="C{n}">{frame}</view><imageView id="i{n}" image="s{n}" catalog="system">{frame}</imageView><label id="l{n}" text="x">{frame}{font}</label>'
        for n in range(3)
    ]
    warnings = render(xib(view("".join(views))), "-").stderr.splitlines()
    assert len(warnings) == 3 and '"C0", "C1", "C2"' in warnings[0] and "SF Symbols" in warnings[1]


@pytest.mark.parametrize(
    "save",
    [lambda text: text.replace("\n", "\r\n"), lambda text: "\ufeff" + text, lambda text: text.replace('"', "'")],
)
def test_other_ways_to_save_a_file(tmp_path, save):
    shutil.copytree(PROFILE.parent, tmp_path, dirs_exist_ok=True)
    (tmp_path / "Base.lproj").mkdir()
    (tmp_path / "Base.lproj/a.storyboard").write_bytes(save(PROFILE.read_text()).encode())
    assert render(tmp_path / "Base.lproj/a.storyboard", "-", "--strict").stdout == render(PROFILE, "-").stdout


ENTITY = (
    '<!DOCTYPE d [<!ENTITY e SYSTEM "secret.txt">]>' + document(view(solved("label", "a", 'text="&e;"'))).split("?>")[1]
)
OTHER_FILES = {
    "macOS": document(view()).replace("CocoaTouch.XIB", "Cocoa.XIB").replace("iOS.CocoaTouch", "MacOSX.Cocoa"),
    "compiled nib": "NIBArchive\1\0\0\0",
    "a compiled nib": "bplist00\1\2",
    "line 5: the file has merge conflict markers": document("\n<<<<<<< HEAD\n<view/>\n=======\n>>>>>>> other\n"),
    "Xcode 4": '<archive type="com.apple.InterfaceBuilder3.CocoaTouch.XIB"/>',
    "no DOCTYPE": ENTITY,
    "the XML is broken": document(view())[:-30],
    "other XML": "<svg/>",
    "has no view": document(""),
    'line 4: expected a number for width, but found "wide"': document(view(size=("wide", 9))),
    "the same id": document(view(solved("view", "a") * 2)),
    "deeper than the limit": document("<view><subviews>" * 200 + "</subviews></view>" * 200),
}


@pytest.mark.parametrize("message", OTHER_FILES)
def test_other_files_are_named(tmp_path, message):
    (tmp_path / "a.xib").write_text(OTHER_FILES[message])
    assert message in refused(tmp_path / "a.xib")


def test_a_compiled_folder_and_the_limits(tmp_path):
    (tmp_path / "Main.storyboardc").mkdir()
    assert "compiled" in refused(tmp_path / "Main.storyboardc")
    assert "more views than the limit" in refused(PROFILE, "--max-views", 5)


def test_folders_take_xibs_and_pass_over_catalogs(tmp_path):
    shutil.copytree(PROFILE.parent, tmp_path / "in")
    render("import", tmp_path / "in/Profile.storyboard", tmp_path / "in/Profile.json")
    assert render("batch", tmp_path / "in", tmp_path / "out", "--scale", 1).returncode == 0
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["Profile.png", "Profile.storyboard.png"]


def test_the_service_imports_and_draws(serve):
    server = serve("--assets", PROFILE.parent, "--templates", PROFILE.parent)
    expected = render(PROFILE, "-", "--device", "iPad", "--scale", 1).stdout
    assert server.post("/v1/render?device=iPad&scale=1&strict", PROFILE.read_bytes()).body == expected
    scene = json.loads(server.post("/v1/import?device=iPad", PROFILE.read_bytes()).body)
    assert server.post("/v1/render?device=iPad&scale=1&strict", scene).body == expected
    drawn = server.post("/v1/templates/Profile", {"nameLabel.textColor": "Brand"}).body
    assert drawn == render(PROFILE, "-", "--set", "nameLabel.textColor=Brand").stdout
    assert server.post("/v1/render", ENTITY.encode()).status == 400


def test_very_many_attributes_take_linear_time(tmp_path):
    attributes = " ".join(f'a{n}=""' for n in range(300_000))
    (tmp_path / "a.xib").write_text(document(f'<view id="a" {attributes}/>'))
    result = render(tmp_path / "a.xib", "-", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (10, 10)))
    assert result.returncode == 0, result.stderr
