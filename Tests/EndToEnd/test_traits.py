"""Fitted sizes, Dynamic Type, locales, directions, symbols and the phone's other fonts."""

import pytest
from PIL import Image
from programs import PROJECT, fitted, pixels, refusal, render, save, views
from xibs import cell, corner, inspected, solved, view

LINE = (1950 + 494) / 2048


def color(path, *options):
    result = render(path, "-", "--strict", *options)
    assert result.returncode == 0, result.stderr
    return list(pixels(result.stdout)[0, 0, :3])


def image_set(folder, name, *entries):
    """Each entry has a colour, and the traits that it is for."""
    folder = folder / f"A.xcassets/{name}.imageset"
    images = [{"filename": f"{shade}.png", "idiom": "universal", **traits} for shade, traits in entries]
    save(folder / "Contents.json", {"images": images})
    for shade, _ in entries:
        Image.new("RGB", (6, 6), shade).save(folder / f"{shade}.png")
    return save(folder.parents[1] / "a.json", {"frame": [0, 0, 2, 2], "image": name})


def test_a_fitted_height_follows_the_width():
    boxes = [{"intrinsicContentSize": [100, 30]}] * 5
    scene = {"size": [50, 900], "root": {"stack": {"wraps": True}, "subviews": boxes}}
    assert [views(scene, "--size", f"{width}xfit")[0]["frame"][3] for width in (500, 300, 100)] == [30, 60, 150]


def test_a_fitted_height_shows_all_of_a_scroll_view_that_can_grow():
    ties = [f"page.{side} == list.content.{side}" for side in ("top", "bottom", "left", "right")]
    ties += [
        "page.width == 50",
        "page.height == 2000",
        "list.left == root.left",
        "list.width == 50",
        "list.top == root.top + 10",
    ]
    scroll = {"id": "list", "clipsToBounds": True, "subviews": [{"id": "page", "backgroundColor": "red"}]}
    for end, height in [
        ("list.bottom == root.bottom - 5", 2015),
        ("list.height == 0.5 * root.height", 4000),
        ("list.height == 70", 300),
    ]:
        scene = {"size": [50, 300], "root": {"subviews": [scroll], "constraints": [*ties, end]}}
        if "70" in end:
            scene["root"]["subviews"] = [scroll, {"frame": [0, 90, 9, 9], "backgroundColor": "red"}]
        assert views(scene, "--size", "50xfit")[0]["frame"][3] == height


@pytest.mark.parametrize("size", ["fitx300", "xfit", "393x2fit", "-3xfit"])
def test_other_uses_of_fit_are_refused(size):
    assert render("-", "-", "--size", size, scene={"frame": [0, 0, 1, 1]}).returncode == 2


def test_on_a_device_a_cell_has_its_width_and_its_own_height(xib, tmp_path):
    path = xib(cell("c", "One&#10;Two"))
    frame = inspected(path, "--device", "iPhone 15", "--strict")["c"]["frame"]
    assert frame == pytest.approx([0, 0, 393, 20 + 22 + 17 * LINE], abs=0.4)
    render("import", path, tmp_path / "a.json", "--device", "iPhone 15", "--content-size", "small")
    assert (
        render(tmp_path / "a.json", "-").stdout
        == render(path, "-", "--device", "iPhone 15", "--content-size", "small").stdout
    )


@pytest.mark.parametrize(
    ("name", "style", "size", "leading"),
    [("extraSmall", "body", 14, 19), ("extraSmall", "caption2", 11, 13), ("large", "footnote", 13, 18),
     ("extraExtraExtraLarge", "title1", 34, 41), ("accessibilityMedium", "body", 28, 34),
     ("accessibilityExtraExtraExtraLarge", "headline", 53, 62), ("accessibilityLarge", None, 17, 17 * LINE)],
)  # fmt: skip
def test_dynamic_type_has_apples_published_sizes(name, style, size, leading):
    scene = {"scale": 3, "root": {"text": "a\nb", "numberOfLines": 0, "font": style or {"size": 17}}}
    assert views(scene, "--content-size", name)[0]["frame"][3] == pytest.approx(size * LINE + leading, abs=0.7)


def test_right_to_left_mirrors_constraints_and_natural_text(xib):
    path = xib(view(solved("switch", "s"), corner("s")))
    assert inspected(path, "--direction", "rightToLeft")["s"]["frame"][0] == 300 - 10 - 51
    assert inspected(path, "--locale", "ar")["s"]["frame"][0] == 300 - 10 - 51
    assert inspected(path, "--locale", "ar", "--direction", "leftToRight")["s"]["frame"][0] == 10
    (line,) = views({"frame": [0, 0, 200, 30], "text": "Hi"}, "--direction", "rightToLeft")[0]["lines"]
    assert sum(line["frame"][::2]) == pytest.approx(200, abs=0.5)


TEXTS = solved("label", "l", 'text="Yes"') + solved("button", "b", "", '<state key="normal" title="Go"/>')
STRINGS = '/* Class = "UILabel"; */\n"l.text" = "Ja \\"\\U00e4\\"";\r\n// gone\n"x.text"="?";"b.normalTitle" = "Los";'


def shown(path, *options):
    found = inspected(path, *options)
    return [found[name]["lines"][0]["text"] for name in "lb"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_strings_files(xib, tmp_path, encoding):
    path = xib(view(TEXTS, corner("l") + corner("b")), name="Base.lproj/a.xib")
    (tmp_path / "de.lproj").mkdir()
    (tmp_path / "de.lproj/a.strings").write_text(STRINGS, encoding=encoding)
    assert shown(path, "--locale", "de") == shown(path, "--locale", "de_AT") == ['Ja "ä"', "Los"]
    assert shown(path) == shown(path, "--locale", "fr") == ["Yes", "Go"]
    (tmp_path / "de.lproj/a.strings").write_text('"a" = "b";\n"c" = "d"\n')
    assert "a.strings: line 3: expected a semicolon" in render(path, "-", "--locale", "de").stderr
    assert render(path, "-", "--locale", "../de").returncode == 2


def test_a_string_catalog(xib, tmp_path):
    path = xib(view(TEXTS, corner("l") + corner("b")), name="Base.lproj/a.xib")
    texts = {tag: {"stringUnit": {"value": tag}} for tag in ("zh-Hans", "zh-Hant", "pt-BR", "pt-PT")}
    save(tmp_path / "mul.lproj/a.xcstrings", {"strings": {"l.text": {"localizations": texts}, "b.normalTitle": {}}})
    chosen = [shown(path, "--locale", tag)[0] for tag in ("zh", "zh-TW", "pt-PT", "pt", "sv")]
    assert chosen == ["zh-Hans", "zh-Hant", "pt-PT", "pt-BR", "Yes"]


def test_a_scenes_strings_are_changes(tmp_path):
    path = save(tmp_path / "card.json", {"id": "title", "text": "Hello"})
    (tmp_path / "de.lproj").mkdir()
    (tmp_path / "de.lproj/card.strings").write_text('"title.text" = "Hallo";')
    assert inspected(path, "--locale", "de")["title"]["lines"][0]["text"] == "Hallo"


def test_a_catalog_chooses_by_idiom_size_class_and_locale(tmp_path):
    path = image_set(
        tmp_path, "a", ("yellow", {"locale": "ja", "scale": "3x"}), ("red", {"scale": "2x"}),
        ("blue", {"idiom": "ipad", "scale": "2x"}), ("lime", {"height-class": "compact", "scale": "2x"}),
    )  # fmt: skip
    assert color(path, "--device", "iPhone 15") == color(path, "--locale", "de") == [255, 0, 0]
    assert color(path, "--device", "iPad") == [0, 0, 255]
    assert color(path, "--device", "iPhone 15 landscape") == [0, 255, 0]
    assert color(path, "--locale", "ja-JP") == [255, 255, 0]


def test_a_set_that_is_named_as_a_template_is_tinted(tmp_path):
    assert color(image_set(tmp_path, "dotTemplate", ("red", {}))) == [0, 136, 255]


def test_an_image_for_left_to_right_is_mirrored(tmp_path):
    path = image_set(tmp_path, "a", ("red", {"language-direction": "left-to-right"}))
    Image.frombytes("RGB", (2, 1), bytes([255, 0, 0, 0, 0, 255])).save(tmp_path / "A.xcassets/a.imageset/red.png")
    assert color(path) == [255, 0, 0] and color(path, "--direction", "rightToLeft") == [0, 0, 255]


def test_a_xib_finds_the_nearest_catalog_of_its_xcode_project(xib, tmp_path):
    (tmp_path / "App.xcodeproj").mkdir()
    image_set(tmp_path / "Mac", "a", ("blue", {}))
    image_set(tmp_path / "iOS/Resources", "a", ("red", {}))
    image = '<imageView id="i" image="a"><rect key="frame" width="9" height="9"/></imageView>'
    assert color(xib(view(image), name="iOS/Screens/a.xib")) == [255, 0, 0]


def test_every_symbol_has_ink_inside_its_size():
    table = (PROJECT / "Sources/Model/ViewTree/SystemSymbol.swift").read_text().split('"""')[1]
    names = [row.split()[0] for row in table.split(",")]
    names = [name.rstrip("+") for name in names] + [name[:-1] + ".fill" for name in names if name.endswith("+")]
    images = [{"frame": [40 * n, 0, 40, 40], "image": name, "contentMode": "center"} for n, name in enumerate(names)]
    result = render("-", "-", "--strict", scene={"size": [40 * len(names), 40], "root": {"subviews": images}})
    assert result.returncode == 0, result.stderr
    ink = pixels(result.stdout)[..., 3].reshape(40, len(names), 40)
    assert len(names) >= 150 and (ink.sum(axis=(0, 2)) > 255 * 8).all() and not ink[:8].any() and not ink[32:].any()


def test_a_symbol_has_its_size_and_its_direction_and_gives_way_to_a_file(tmp_path):
    # As Xcode saves an image view of chevron.left.
    assert views({"scale": 2, "root": {"image": "chevron.left"}})[0]["frame"][2:] == pytest.approx([12.5, 17], abs=0.5)
    forward = render("-", "-", "--direction", "rightToLeft", scene={"image": "chevron.forward"}).stdout
    assert forward == render("-", "-", scene={"image": "chevron.left"}).stdout != b""
    Image.new("RGB", (2, 2), "red").save(tmp_path / "star", "PNG")
    assert color(save(tmp_path / "a.json", {"image": "star"})) == [255, 0, 0]
    assert "cannot read the image" in refusal({"image": "no.such.symbol"})


def test_a_symbol_set_is_drawn_at_the_size_of_text(tmp_path):
    folder = tmp_path / "A.xcassets/ring.symbolset"
    save(folder / "Contents.json", {"symbols": [{"filename": "a.svg", "idiom": "universal"}]})
    (folder / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="3300" height="2200">'
        "<style>.monochrome-1 {opacity:0.0;-sfsymbols-clear-behind:true}</style><rect width='3300' height='2200'/>"
        '<g transform="translate(900,900)"><g id="Bold-M"><path d="M0 0H500V500Z"/></g><g id="Regular-M" transform="scale(2)">'
        '<path d="M0 0H100V50H0Z"/><path class="monochrome-1" d="M25 0H50V50H25Z"/></g></g></svg>'
    )
    picture = pixels(render(save(tmp_path / "a.json", {"scale": 10, "root": {"image": "ring"}}), "-").stdout)
    # The template is for text of 100 points, and a quarter of the bar is erased.
    assert picture[..., 3].sum() / 255 == pytest.approx(0.75 * 340 * 170, rel=0.01)
    assert list(picture[90, 30]) == [0, 136, 255, 255]


@pytest.mark.parametrize(
    ("family", "advances", "line"),
    [("Helvetica", 2278, 1.15), ("Helvetica-Bold", 2445, 1.15), ("ArialMT", 2278, 1.117), ("Arial-BoldItalicMT", 2445, 1.117),
     ("Times New Roman", 2222, 1.107), ("CourierNewPSMT", 3000, 1.133), ("Menlo-Regular", 3010, 1.164)],
)  # fmt: skip
def test_the_phones_fonts_have_their_published_widths(family, advances, line):
    """The advances of "Hello" are those of Adobe's metrics for the standard PostScript fonts."""
    frame = fitted("Hello", font={"family": family, "size": 100})["frame"]
    assert frame[2:] == pytest.approx([advances / 10, 100 * line], abs=1.1)
