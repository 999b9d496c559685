"""Fonts that fontTools builds or Debian ships. Chromium is the judge of colour glyphs."""

import base64
import io

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont, newTable
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from programs import pixels, render

QUICKSAND = "/usr/share/fonts/truetype/quicksand/Quicksand-{}.ttf"
PALETTE = [(0.9, 0.2, 0.1, 1), (0.1, 0.3, 0.9, 1), (0.1, 0.7, 0.3, 0.6)]


def data_uri(font):
    file = io.BytesIO()
    font.save(file)
    return "data:font/ttf;base64," + base64.b64encode(file.getvalue()).decode()


def square_font(paint=None, character="A"):
    """One em square a character, with the parts `whole` and `part` to paint from."""

    def rectangle(left, bottom, right, top):
        pen = TTGlyphPen(None)
        pen.moveTo((left, bottom))
        for point in [(left, top), (right, top), (right, bottom)]:
            pen.lineTo(point)
        pen.closePath()
        return pen.glyph()

    empty = TTGlyphPen(None).glyph()
    glyphs = {".notdef": empty, "A": empty, "whole": rectangle(0, 0, 1000, 1000), "part": rectangle(200, 300, 600, 800)}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(character): "A"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (1000, 200 * (name == "part")) for name in glyphs})
    builder.setupHorizontalHeader(ascent=1000, descent=0)
    builder.setupNameTable({"familyName": "Squares", "styleName": "Regular"})
    builder.setupOS2(sTypoAscender=1000, usWinAscent=1000, usWinDescent=0)
    builder.setupPost()
    if paint:
        builder.setupCPAL([PALETTE])
        builder.setupCOLR({"A": paint}, version=1)
    return builder.font


def drawn(text, *options, fonts=(), env=None, keys=None, **font):
    scene = {"size": [300, 100], "fonts": list(fonts), "text": text, "font": {"size": 100, **font}, **(keys or {})}
    return render("-", "-", *options, scene=scene, env=env)


def solid(index, alpha=1):
    return {"Format": 2, "PaletteIndex": index, "Alpha": alpha}


def clipped(paint, glyph="part"):
    return {"Format": 10, "Paint": paint, "Glyph": glyph}


def gradient(kind, extend, **geometry):
    return clipped(
        {"Format": kind, "ColorLine": {"Extend": extend, "ColorStop": [(0, 0), (1, 1)]}, **geometry}, "whole"
    )


def moved(kind, **fields):
    return clipped({"Format": kind, "Paint": clipped(solid(0)), **fields}, "whole")


CENTER = {"centerX": 400, "centerY": 500}
OPERATORS = """src dest src_over dest_over src_in dest_in src_out dest_out src_atop dest_atop xor plus screen overlay darken lighten
color_dodge color_burn hard_light soft_light difference exclusion multiply hsl_hue hsl_saturation hsl_color hsl_luminosity"""
SHIFTED = {"Format": 14, "Paint": clipped(solid(0, 0.8)), "dx": 200, "dy": -200}
PAINTS = {
    "layers": {"Format": 1, "Layers": [clipped(solid(1), "whole"), clipped(solid(2)), SHIFTED]},
    "text colour": clipped(solid(0xFFFF, 0.5)),
    "linear": gradient(4, "pad", x0=200, y0=0, x1=700, y1=300, x2=0, y2=900),
    "reflected": gradient(4, "reflect", x0=300, y0=0, x1=500, y1=0, x2=300, y2=100),
    "radial": gradient(6, "repeat", x0=400, y0=400, r0=50, x1=500, y1=500, r1=400),
    "cone": gradient(6, "pad", x0=200, y0=300, r0=50, x1=700, y1=600, r1=200),
    "sweep": gradient(8, "pad", startAngle=30, endAngle=250, **CENTER),
    "matrix": moved(12, Transform=(0.8, 0.2, -0.3, 0.9, 300, -50)),
    "scale": moved(16, scaleX=1.5, scaleY=0.5),
    "scale about": moved(18, scaleX=1.5, scaleY=0.5, **CENTER),
    "even scale about": moved(22, scale=0.5, **CENTER),
    "rotate": moved(24, angle=-20),
    "rotate about": moved(26, angle=30, **CENTER),
    "skew about": moved(30, xSkewAngle=20, ySkewAngle=10, **CENTER),
    **{
        mode: {"Format": 32, "SourcePaint": SHIFTED, "CompositeMode": mode, "BackdropPaint": clipped(solid(2))}
        for mode in OPERATORS.split()
    },
}


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page(viewport={"width": 100, "height": 100})


@pytest.mark.parametrize("name", PAINTS)
def test_colour_glyph_is_chromiums(page, name):
    font = data_uri(square_font(PAINTS[name]))
    page.set_content(
        f"<style>@font-face{{font-family:S;src:url({font})}}</style><body style='margin:0;font:100px/1 S'>A"
    )
    page.evaluate("document.fonts.ready.then(() => 0)")
    theirs = pixels(page.screenshot())
    # The inset undoes the quarter pixel by which the phone sets letters to the left.
    inset = {"textInsets": [0, 0.25, 0, 0]}
    ours = pixels(drawn("A", "--strict", "--background", "white", fonts=[font], keys=inset, family="Squares").stdout)[
        :, :100
    ]
    assert (theirs < 250).any()
    # Slanted edges are antialiased in two ways.
    assert (np.abs(ours - theirs).max(axis=2) > 3).mean() < 0.03


def test_glyph_that_cannot_be_drawn_warns():
    circular = square_font(clipped({"Format": 11, "Glyph": "A"}))
    vector = square_font()
    vector["SVG "] = newTable("SVG ")
    vector["SVG "].docList = [('<svg xmlns="http://www.w3.org/2000/svg"><g id="glyph1"/></svg>', 1, 1)]
    for font, words in [(circular, "COLR"), (vector, "SVG")]:
        result = drawn("A", fonts=[data_uri(font)], family="Squares")
        assert result.returncode == 0 and words in result.stderr and '"Squares"' in result.stderr


def test_paints_in_a_circle_are_survived_in_a_collection_too():
    collection = TTCollection()
    collection.fonts = [square_font(clipped({"Format": 11, "Glyph": "A"}))]
    result = drawn("A", fonts=[data_uri(collection)], family="Squares")
    assert result.returncode == 0 and "COLR" in result.stderr


@pytest.mark.parametrize("family", ["Squares", "Inter"])
@pytest.mark.parametrize("text", ["😀", "😀\ufe0f"])
def test_scenes_own_emoji_font_comes_first_and_lacks_nothing(family, text):
    font = data_uri(square_font(clipped(solid(1), "whole"), "😀"))
    picture = pixels(drawn(text + "🍋", "--strict", fonts=[font], family=family).stdout)
    assert np.abs(picture[40, 50] - (26, 77, 230, 255)).max() <= 1
    assert picture[50, 160, 0] > 200 > picture[50, 160, 2]


@pytest.mark.parametrize("flavor", ["woff", "woff2"])
@pytest.mark.parametrize("path", [QUICKSAND.format("Bold"), "/usr/share/fonts/opentype/inter/Inter-Black.otf"])
def test_web_font_is_the_font_inside_it(flavor, path):
    font = TTFont(path)
    name = font["name"].getDebugName(6)
    font.flavor = flavor
    packed, plain = (drawn("Affy", "--strict", fonts=[file], family=name) for file in (data_uri(font), path))
    assert plain.returncode == 0 and packed.stdout == plain.stdout
    assert "cannot read the font" in drawn("A", fonts=[data_uri(font)[:2022]]).stderr


@pytest.mark.parametrize("weight, face", [("medium", "Medium"), ("bold", "Bold"), ("light", "Light")])
def test_weight_finds_its_face_in_a_family_of_its_own(weight, face):
    fonts = [QUICKSAND.format(name) for name in ("Bold", "Medium", "Light")]
    alone = drawn("Hg", "--strict", fonts=[QUICKSAND.format(face)], family=f"Quicksand-{face}", weight=weight)
    assert alone.returncode == 0
    assert drawn("Hg", "--strict", fonts=fonts, family="Quicksand", weight=weight).stdout == alone.stdout
    assert drawn("Hg", "--strict", fonts=fonts, family=f"Quicksand-{face}").stdout == alone.stdout
    assert drawn("Hg", "--strict", family="Quicksand", weight=weight).stdout == alone.stdout


def test_bold_face_that_states_the_regular_weight():
    def ink(weight):
        return pixels(drawn("မြန်", "--strict", family="Noto Serif Myanmar", weight=weight, size=50).stdout)[
            ..., 3
        ].sum()

    assert ink("bold") > 1.2 * ink("regular")


def test_font_warnings_list_what_the_scene_loaded():
    fonts = [QUICKSAND.format("Bold"), QUICKSAND.format("Medium")]
    assert "no weight 100" in drawn("a", fonts=fonts, family="Quicksand", weight=100).stderr
    for result in (drawn("a", fonts=fonts, family="Lobster"), drawn("\U0010fffd", fonts=fonts)):
        assert '"Quicksand", "Quicksand Medium"' in result.stderr


@pytest.mark.parametrize("variable", ["LANGUAGE", "PANGO_LANGUAGE", "FC_LANG", "LC_ALL"])
@pytest.mark.parametrize("text, language", [("骨直(刃)。", "ja"), ("бгдпт", "sr"), ("۴۶۷ ہ", "ur")])
def test_environment_plays_no_part(variable, text, language):
    plain, other = (drawn(text, keys={"language": "en"}, size=40, env=env) for env in (None, {variable: language}))
    assert plain.returncode == 0 and other.stdout == plain.stdout


def test_characters_that_the_phone_does_not_show():
    assert drawn("a\ufffc b\x01\x08\x1b\x7f\x9dc", size=40).stdout == drawn("a bc", size=40).stdout


def variable_font():
    """The letter is a bar, which `wght` widens from 400 units to 800 and `TALL` raises from 500 to 700."""
    builder = FontBuilder(font=square_font())
    builder.setupCharacterMap({ord("A"): "part"})
    builder.setupNameTable({"familyName": "Bars", "styleName": "Regular", "psName": "Bars-Regular"})
    instances = [
        {"location": {"wght": 400, "TALL": 0}, "stylename": "Regular", "postscriptfontname": "BarsRoman-Regular"},
        {"location": {"wght": 650, "TALL": 0}, "stylename": "Demi", "postscriptfontname": "BarsRoman-Demi"},
        {"location": {"wght": 900, "TALL": 1}, "stylename": "Poster Black"},
    ]
    builder.setupFvar([("wght", 400, 400, 900, "Weight"), ("TALL", 0, 0, 1, "Tall")], instances)
    still, right, up = (0, 0), (400, 0), (0, 200)
    wider = TupleVariation({"wght": (0, 1, 1)}, [still, still, right, right] + [still] * 4)
    taller = TupleVariation({"TALL": (0, 1, 1)}, [still, up, up, still] + [still] * 4)
    builder.setupGvar({"part": [wider, taller]})
    return data_uri(builder.font)


@pytest.mark.parametrize(
    ("name", "area"),
    [
        ("BarsRoman-Regular", 40 * 50),
        ("BarsRoman-Demi", 60 * 50),
        ("Bars-PosterBlack", 80 * 70),
        ("Bars-Regular_Demi", 60 * 50),
    ],
)
def test_a_named_instance_is_found_by_its_postscript_name(name, area):
    result = drawn("A", "--strict", "--scale", 1, fonts=[variable_font()], family=name)
    assert result.returncode == 0, result.stderr
    assert pixels(result.stdout)[..., 3].sum() / 255 == pytest.approx(area, rel=0.01)


@pytest.mark.parametrize(("language", "is_nastaliq"), [("ur", True), ("ur-PK", True), ("pa-Aran", True), ("ar", False)])
def test_urdu_is_set_in_nastaliq(language, is_nastaliq):
    def ink(**font):
        alpha = pixels(drawn("پاکستان", keys={"language": language}, size=40, **font).stdout)[..., 3]
        return alpha.sum(), np.ptp(np.nonzero(alpha)[1])

    assert (ink() == pytest.approx(ink(family="Noto Nastaliq Urdu"), rel=0.01)) == is_nastaliq
