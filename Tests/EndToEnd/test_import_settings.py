"""Settings of a xib that show: each is drawn or warned of. Right values are arithmetic, or Xcode's saved frames."""

import json
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from programs import PROJECT, RENDER, SHARED, needs_shared, pixels, render
from xibs import cell, controller, corner, inspected, pinned, solved, storyboard, tie, view

FRAME = '<rect key="frame" x="{}" y="{}" width="{}" height="{}"/>'
COLOR = '<color key="{}" red="{}" green="{}" blue="{}" alpha="1" colorSpace="calibratedRGB"/>'
SCREEN = (393, 852)


def drawn(path, *options):
    result = render(path, "-", "--strict", "--scale", 1, *options)
    assert result.returncode == 0, result.stderr
    return pixels(result.stdout)


def box_of(picture, color):
    rows, columns = np.nonzero((picture == color).all(axis=2))
    return [columns.min(), rows.min(), columns.max() + 1 - columns.min(), rows.max() + 1 - rows.min()]


def saved(tmp_path, *controllers):
    (tmp_path / "a.storyboard").write_text(storyboard(*controllers))
    return tmp_path / "a.storyboard"


@needs_shared
def test_the_reports_hold():
    command = [sys.executable, SHARED / "reports/run.py", RENDER, *(SHARED / "reports").glob("xib-*")]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "10/10 hold\n"


@pytest.mark.parametrize(
    ("attributes", "insets", "box"),
    [
        ("", (0, 0, 0, 0), [40, 20, 20, 20]),
        ("", (10, 4, 0, 0), [45, 22, 20, 20]),
        ("", (45, 25, 45, 25), [45, 25, 10, 10]),
        ('contentHorizontalAlignment="left"', (7, 0, 0, 0), [7, 20, 20, 20]),
    ],
)
def test_image_edge_insets_move_and_squeeze(xib, tmp_path, attributes, insets, box):
    Image.new("RGB", (20, 20), "red").save(tmp_path / "dot.png")
    inside = '<inset key="imageEdgeInsets" minX="{}" minY="{}" maxX="{}" maxY="{}"/>'.format(*insets)
    button = (
        f'<button id="b" {attributes}>{FRAME.format(0, 0, 100, 60)}{inside}<state key="normal" image="dot"/></button>'
    )
    assert box_of(drawn(xib(view(button))), [255, 0, 0, 255]) == box


def test_a_template_rendering_mode_takes_the_tint(xib, tmp_path):
    Image.new("RGB", (20, 20), "red").save(tmp_path / "dot.png")
    inside = COLOR.format("tintColor", 0, 1, 0) + '<imageReference key="image" image="dot" renderingMode="template"/>'
    assert list(drawn(xib(view(f'<imageView id="i">{FRAME.format(0, 0, 9, 9)}{inside}</imageView>')))[4, 4]) == [
        0,
        255,
        0,
        255,
    ]


def test_a_flow_layout_sizes_and_spreads_its_cells(xib):
    sizes = '<size key="itemSize" width="120" height="70"/><inset key="sectionInset" minX="10" minY="5" maxX="10" maxY="0"/>'
    layout = f'<collectionViewFlowLayout key="collectionViewLayout" minimumLineSpacing="6">{sizes}</collectionViewFlowLayout>'
    cells = "".join(
        f'<collectionViewCell id="c{n}">{FRAME.format(0, 0, 50, 50)}</collectionViewCell>' for n in range(3)
    )
    views = inspected(
        xib(f'<collectionView id="v">{FRAME.format(0, 0, 300, 200)}{layout}<cells>{cells}</cells></collectionView>'),
        "--strict",
    )
    assert [views[f"c{n}"]["frame"] for n in range(3)] == [[10, 5, 120, 70], [170, 5, 120, 70], [10, 81, 120, 70]]


def test_simulated_bars_take_their_room(xib):
    bars = '<simulatedNavigationBarMetrics key="simulatedTopBarMetrics" prompted="NO"/><simulatedTabBarMetrics key="simulatedBottomBarMetrics"/>'
    path = xib(
        view(solved("view", "a"), pinned("a", "safe"), bars + '<viewLayoutGuide key="safeArea" id="safe"/>', SCREEN)
    )
    assert inspected(path, "--strict")["a"]["frameInWindow"] == [0, 59 + 44, 393, 852 - 103 - 34 - 49]
    # A stated safe area is all that bars cover.
    assert inspected(path, "--safe-area", "10,0,0,0")["a"]["frameInWindow"] == [0, 10, 393, 842]


def test_a_title_view_and_toolbar_items_show(tmp_path):
    title = f'<view key="titleView" id="logo">{FRAME.format(0, 0, 100, 30)}{COLOR.format("backgroundColor", 1, 0, 0)}</view>'
    items = '<barButtonItem systemItem="flexibleSpace"/><barButtonItem title="Next"/>'
    inside = f'<navigationItem key="navigationItem" title="Unseen">{title}</navigationItem><toolbarItems>{items}</toolbarItems>'
    link = '<connections><segue destination="c" kind="relationship" relationship="rootViewController"/></connections>'
    path = saved(
        tmp_path,
        f'<navigationController id="n">{link}</navigationController>',
        controller("c", view(size=SCREEN), inside),
    )
    views = inspected(path, "--strict")
    assert views["logo"]["frameInWindow"] == pytest.approx([146.5, 59 + 7, 100, 30], abs=0.4)
    texts = {entry["lines"][0]["text"]: entry["frameInWindow"] for entry in inspected_all(path) if entry.get("lines")}
    assert list(texts) == ["Next"] and texts["Next"][0] + texts["Next"][2] == pytest.approx(393 - 16)


def inspected_all(path):
    return json.loads(render("inspect", path, "--json").stdout)["views"]


@pytest.mark.parametrize(("mode", "shows"), [("always", True), ("unlessEditing", True), ("whileEditing", False)])
def test_a_clear_button_shows_at_rest_in_two_modes(xib, mode, shows):
    field = f'<textField id="f" text="a" clearButtonMode="{mode}">{FRAME.format(0, 0, 200, 34)}</textField>'
    assert ("f-clear" in inspected(xib(view(field)), "--strict")) == shows


def test_margins_follow_the_readable_width(xib):
    ties = (
        tie("a.leading", "top.leadingMargin")
        + tie("top.trailingMargin", "a.trailing")
        + tie("a.top", "top.top")
        + tie("a.height", None, 9)
    )
    path = xib(view(solved("view", "a"), ties).replace('id="top"', 'id="top" layoutMarginsFollowReadableWidth="YES"'))
    assert inspected(path, "--strict", "--device", "iPad")["a"]["frame"] == [(820 - 672) / 2, 0, 672, 9]
    assert inspected(path, "--device", "iPhone 15")["a"]["frame"] == [16, 0, 361, 9]


def test_a_negative_z_position_goes_behind(xib):
    depth = '<userDefinedRuntimeAttribute type="number" keyPath="layer.zPosition"><integer key="value" value="-1"/></userDefinedRuntimeAttribute>'
    box = FRAME.format(0, 0, 9, 9)
    first = f'<view id="a">{box}{COLOR.format("backgroundColor", 1, 0, 0)}</view>'
    second = f'<view id="b">{box}{COLOR.format("backgroundColor", 0, 1, 0)}<userDefinedRuntimeAttributes>{depth}</userDefinedRuntimeAttributes></view>'
    assert list(drawn(xib(view(first + second)))[4, 4]) == [255, 0, 0, 255]


def test_a_search_bar_has_its_field_and_its_placeholder(xib):
    path = xib(view(solved("searchBar", "s", 'placeholder="Find"'), corner("s", 0, 0) + tie("s.width", None, 300)))
    views = inspected(path, "--strict")
    assert views["s-field"]["frame"] == [8, 10, 284, 36] and views["s-text"]["lines"][0]["text"] == "Find"


@pytest.mark.parametrize("color", ["", '<color key="backgroundColor" systemColor="systemBackgroundColor"/>'])
def test_an_inset_grouped_table_is_white_on_grey(xib, color):
    table = f'<tableView id="t" style="insetGrouped">{FRAME.format(0, 0, 393, 200)}{color}<prototypes>{cell("c", "")}</prototypes></tableView>'
    picture = drawn(xib(table))
    assert list(picture[45, 4]) == [242, 242, 247, 255] and list(picture[45, 200]) == [255] * 4


def test_a_standard_cell_follows_its_text(xib):
    labels = "".join(f'<label id="{name}" text="x">{FRAME.format(20, 12, 10, 20)}</label>' for name in "ab")
    content = (
        f'<tableViewCellContentView key="contentView" id="in"><subviews>{labels}</subviews></tableViewCellContentView>'
    )
    path = xib(
        f'<tableViewCell id="c" textLabel="a" detailTextLabel="b" style="IBUITableViewCellStyleValue1">{FRAME.format(0, 0, 320, 44)}{content}</tableViewCell>'
    )
    views = inspected(path, "--strict", "--device", "iPhone 15", "--set", "b.text=A longer value")
    assert views["b"]["lines"][0]["text"] == "A longer value" and sum(views["b"]["frame"][::2]) == pytest.approx(
        393 - 16
    )


def test_the_keyboards_guide_rests_on_the_safe_area(xib):
    ties = corner("a", 0, 0) + tie("a.width", None, 9) + tie("a.bottom", "keys.top")
    path = xib(view(solved("view", "a"), ties, '<keyboardLayoutGuide key="keyboard" id="keys"/>', SCREEN))
    assert inspected(path, "--strict")["a"]["frame"] == [0, 0, 9, 852 - 34]


@pytest.mark.parametrize(
    ("tools", "device", "width", "side", "top"),
    [(14460, "retina4_7", 600, 20, 11), (15400, "retina4_7", 320, 15, 11), (17701, "retina6_1", 320, 16, 11),
     (17701, "retina6_1", 414, 20, 11), (32700, "retina4_7", 320, 16, 11), (24506, "retina6_1", 374, 20, 15)],
)  # fmt: skip
def test_cells_have_the_margins_that_xcode_saved(xib, tools, device, width, side, top):
    saved = (
        cell("c", "a", (width, 80))
        .replace('constant="10"', "")
        .replace('Item="c-in" secondAttribute="leading', 'Item="c-in" secondAttribute="leadingMargin')
    )
    saved = saved.replace('Item="c-in" secondAttribute="top', 'Item="c-in" secondAttribute="topMargin')
    assert inspected(xib(saved, tools=tools, device=device))["c-label"]["frame"][:2] == [side, top]


def test_a_setting_that_no_reader_knows_is_warned_of(xib):
    slider = (
        f'<slider id="s" minimumValueImage="low" continuous="NO" sparkle="YES">{FRAME.format(0, 0, 99, 30)}</slider>'
    )
    result = render(xib(view(slider)), "-", "--strict")
    assert result.returncode == 1 and result.stderr.endswith(
        'not drawn: "slider.minimumValueImage", "slider.sparkle"\n'
    )


def test_a_custom_class_is_a_note_that_strict_lets_pass(xib):
    result = render(xib(view().replace('id="top"', 'id="top" customClass="Card"')), "-", "--strict")
    assert result.returncode == 0 and result.stderr.startswith("note: ") and '"Card"' in result.stderr


def test_the_script_counts_saved_frames(xib, tmp_path):
    ties = "".join(corner(name) + tie(f"{name}.width", None, 5) + tie(f"{name}.height", None, 5) for name in "ab")
    views = solved("view", "a", "", FRAME.format(10, 20, 5, 5)) + solved("view", "b", "", FRAME.format(10, 23, 5, 5))
    xib(view(views + solved("view", "c", 'fixedFrame="YES"', FRAME.format(0, 0, 5, 5)), ties))
    command = [sys.executable, PROJECT / "Support/saved_frames.py", RENDER, tmp_path]
    assert subprocess.run(command, capture_output=True, text=True).stdout.endswith("all: 1 of 2 (50.0%)\n")
