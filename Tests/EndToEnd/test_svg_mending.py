"""SVG as design tools and browsers write it. Chromium is the judge."""

import base64
import gzip
import io
import json

import numpy as np
import pytest
from PIL import Image, ImageCms
from programs import drawn, multipart, pixels, refusal, render
from test_fonts import data_uri, square_font
from test_hostile_input import capped


def svg(body, root=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {spaces} width="200" height="200" viewBox="0 0 100 100" {root}>{body}</svg>'


def uri(data, kind="image/svg+xml"):
    return f"data:{kind};base64," + base64.b64encode(data.encode() if isinstance(data, str) else data).decode()


def view(text):
    return {"frame": [0, 0, 200, 200], "image": uri(text), "contentMode": "scaleAspectFit"}


def photo(kind, **options):
    picture = Image.new("RGB", (80, 40), "#cc8844")
    picture.paste("#2255aa", (0, 0, 40, 20))
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def turned():
    exif = Image.Exif()
    exif[0x112] = 6
    return exif


def woff(flavor):
    font = square_font()
    for table in font["cmap"].tables:
        table.cmap[ord("A")] = "part"
    font.flavor = flavor
    return data_uri(font)


BOX = '<rect x="20" y="30" width="50" height="20" {}/>'
CELLS = "".join(f'<rect x="{20 * n}" width="18" height="90" class="c{n} all" data-n="n-{n}"/>' for n in range(5))
INNER = svg(
    '<style>circle{fill:url(#g)}</style><linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/>'
    '</linearGradient><circle cx="50" cy="50" r="45"/><rect width="30" height="30"/>'
)
WORD = '<text x="8" y="50" font-family="Inter" font-size="40" {}>{}</text>'
COLOURS = [
    "oklch(62% 0.2 250deg)", "oklch(0.8 30% 0.3turn / 50%)", "oklab(0.5 0.1 -0.1)", "lab(55 60 40)", "lab(5 0 0)",
    "lch(70% 40 200)", "hwb(200 10% 20%)", "hwb(0 80% 80%)", "hsl(120 60 40)", "hsla(-30, 90%, 60%, .5)",
    "rgb(10% 200 none / 0.8)", "color(srgb .2 .4 .9)", "color(srgb-linear .2 .4 .9)", "color(display-p3 .8 .3 .2)",
    "light-dark(oklch(0.7 0.15 50), black)", "OKLCH(0.7 0.4 140)",
]  # fmt: skip
BASELINES = ["central", "middle", "hanging", "mathematical", "text-before-edge", "text-after-edge", "ideographic"]
DRAWINGS = {
    "variables of the root": svg("<style>:root{--a:#e33;--b:var(--a)}</style>" + BOX.format('fill="var(--b)"')),
    "variables by class": svg(
        "<style>g{--c:blue}.c1{--c:red}g>.all{fill:var(--c,green)}#x{fill:gold}</style>"
        f'<g>{CELLS}<rect id="x" class="all" width="99" height="9"/></g>'
    ),
    "nested fallbacks": svg(BOX.format('style="fill:var(--no, var(--nor, rgb(var(--r, 200) 0 90)))"')),
    "an undefined variable inherits": svg('<g fill="teal">' + BOX.format('fill="red" style="fill:var(--no)"') + "</g>"),
    "a cycle is undefined": svg(BOX.format('style="--a:var(--b);--b:var(--a);fill:var(--a,teal)"')),
    "variables through use": svg(
        '<symbol id="s"><rect width="40" height="40" style="fill:var(--c,gray)"/></symbol><use href="#s"/>'
        '<use xlink:href="#s" x="50" style="--c:red"/><g style="--c:blue"><use href="#s" y="50"/></g>'
    ),
    "variables in stops and widths": svg(
        '<linearGradient id="g" style="--s:lime"><stop stop-color="var(--s)"/><stop offset="1"/></linearGradient>'
        + BOX.format('fill="url(#g)" stroke="red" stroke-width="var(--w, 8)"')
    ),
    "selectors": svg(
        "<style>/* a */ rect:nth-child(2n+1){fill:red} .c0+rect{fill:blue} [data-n$='3']{fill:teal!important} .c3{fill:red}"
        f"g rect:last-child:not(.c0){{fill:gold}} rect:hover{{fill:pink}} .c1~.c2{{opacity:.5}}</style><g>{CELLS}</g>"
    ),
    "media": svg(
        "<style>@media screen{.c0{fill:red}} @media (prefers-color-scheme: dark){.c1{fill:red}} @media print{.c2{fill:red}}"
        f"@media (prefers-color-scheme:light){{.c3{{fill:blue}}}}</style>{CELLS}"
    ),
    "origin as an attribute": svg(BOX.format('transform="rotate(30)" transform-origin="50 40"')),
    "origin by keywords": svg(BOX.format('style="transform:scale(.5) skewX(10deg);transform-origin:bottom right"')),
    "origin of the fill box": svg(
        "<style>g{transform-box:fill-box;transform-origin:25% 50%;transform:rotate(.2turn) translate(10%,2px)}</style>"
        '<g><path d="M30 30C30 90 80 90 80 30"/><circle cx="9" cy="9" r="9" transform="translate(20 9)"/></g>'
    ),
    "single transforms": svg(BOX.format('style="rotate:40deg;scale:.5 1;translate:9px 0;transform-origin:center"')),
    "a mirrored root": svg(BOX.format(""), 'transform="scale(-1,1)"'),
    "the root's background": svg(BOX.format(""), 'style="background-color:light-dark(#fc0,#000)"'),
    "pathLength": svg(
        '<circle cx="50" cy="50" r="35" fill="none" stroke="red" stroke-width="20" pathLength="100" stroke-dasharray="70 100"/>'
    ),
    "non-scaling-stroke": svg(
        '<g transform="scale(4)" stroke="red" stroke-width="16"><path d="M2 2L20 20" vector-effect="non-scaling-stroke"/></g>'
    ),
    "a path in the style": svg("<path style=\"d:path('M9 9H90V90Z')\"/>"),
    "feDropShadow": svg(
        '<filter id="f" y="-1" height="4"><feDropShadow dx="3" dy="20" stdDeviation="2" flood-color="red"/></filter>'
        + BOX.format('filter="url(#f)"')
    ),
    "a turned JPEG without a height": svg(
        f'<image width="40" href="{uri(photo("JPEG", exif=turned()), "image/jpg")}"/>'
    ),
    "an AVIF": svg(f'<image width="99" height="99" href="{uri(photo("AVIF"), "application/octet-stream")}"/>'),
    "a photo in a pattern": svg(
        '<pattern id="p" width="1" height="1" patternContentUnits="objectBoundingBox"><use href="#i" transform="scale(.0125 .025)"/>'
        f'</pattern><defs><image id="i" width="80" height="40" href="{uri(photo("WEBP"), "img/png")}"/></defs>'
        + BOX.format('fill="url(#p)"')
    ),
    "a drawing keeps its own ids and styles": svg(
        '<style>circle,rect{fill:lime}</style><linearGradient id="g"><stop stop-color="gold"/></linearGradient>'
        f'<g fill="pink" stroke="teal"><image x="9" width="60" height="90" opacity=".8" transform="rotate(9)" href="{uri(INNER)}"/></g>'
    ),
    "a drawing in a drawing in a drawing": svg(
        '<image width="80" height="50" href="{}"/>'.format(
            uri(svg(f'<image x="9" width="90" height="90" href="{uri(INNER)}"/>'))
        )
    ),
    "baselines are inherited": svg(
        '<g style="dominant-baseline:hanging">' + WORD.format("", 'H<tspan font-size="20">H</tspan>H') + "</g>"
    ),
    "a span's own baseline": svg(WORD.format("", 'H<tspan alignment-baseline="hanging">H</tspan>H')),
    "a place for each letter": svg(
        '<text font-family="Inter" font-size="30" x="5 40 70" y="40 90">H<tspan dy="-9 -20">TL</tspan></text>'
    ),
    "text-transform": svg(WORD.format('style="text-transform:uppercase"', "hil")),
    "Illustrator's switch": svg(
        '<switch><foreignObject requiredExtensions="http://ns.adobe.com/AdobeIllustrator/10.0/"><a/></foreignObject>'
        + BOX.format("")
        + "</switch>"
    ),
    "what does not show is no obstacle": svg(
        '<defs><text><textPath>a</textPath></text></defs><g display="none"><image href="a.png"/></g>' + BOX.format("")
    ),
    **{f"baseline {name}": svg(WORD.format(f'dominant-baseline="{name}"', "HTL")) for name in BASELINES},
    **{
        f"a font as {flavor}": svg(
            f"<style>@font-face{{font-family:'My Hand';font-weight:700;src:local(x),url({woff(flavor)}) format('woff')}}"
            'text{font:bold 45px "My Hand",serif}</style><text y="70">AA</text>'
        )
        for flavor in (None, "woff", "woff2")
    },
}


@pytest.fixture(scope="module")
def in_chromium(browser):
    page = browser.new_page(viewport={"width": 200, "height": 200})

    def draw(text):
        page.set_content(f'<body style="margin:0;background:#808080"><img src="{uri(text)}">')
        return pixels(page.screenshot())

    yield draw
    page.close()


def ours(text):
    return drawn([view(text)], (200, 200), "--scale", 1, backgroundColor="#808080")


@pytest.mark.parametrize("name", DRAWINGS)
def test_as_in_chromium(in_chromium, name):
    """Text is hinted in Chromium, so edges may lie a pixel apart."""
    got, want = ours(DRAWINGS[name]), in_chromium(DRAWINGS[name])
    assert (np.abs(want - [128, 128, 128, 255]).max(axis=2) > 40).sum() > 800
    steps = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    for one, other in [(got, want), (want, got)]:
        around = np.stack([np.roll(other, step, (0, 1)) for step in steps])
        assert (np.maximum(around.min(0) - one, one - around.max(0)).max(axis=2) > 40).sum() < 60


def test_colours_as_in_chromium(in_chromium):
    stripes = svg("".join(f'<rect y="{6 * n}" width="99" height="6" fill="{c}"/>' for n, c in enumerate(COLOURS)))
    assert np.abs(ours(stripes) - in_chromium(stripes))[6:192:12, 9].max() <= 2


def test_an_embedded_photo_has_its_profile():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    file = photo("TIFF", icc_profile=profile)
    assert ours(svg(f'<image href="{uri(file)}"/>'))[70, 9].tolist() == [204, 136, 68, 255]
    assert "an image inside it: not a valid PNG" in refusal(view(svg(f'<image href="{uri(photo("PNG")[:70])}"/>')))


def test_a_photo_of_more_than_ten_megabytes():
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (1800, 1800, 3), np.uint8))
    file = io.BytesIO()
    noise.save(file, "JPEG")
    picture = ours(svg(f'<image width="100" height="100" href="{uri(file.getvalue())}"/>'))
    assert picture[..., :3].mean() == pytest.approx(127.5, abs=1) and picture[..., :3].std() > 1


def test_svgz_and_other_encodings(server):
    plain = svg(WORD.format("", "Жук"))
    cyrillic = ('<?xml version="1.0" encoding="windows-1251"?>' + plain).encode("cp1251")
    assert np.array_equal(ours(gzip.compress(plain.encode())), ours(plain))
    assert np.array_equal(ours(cyrillic), ours(plain))
    assert "cut off" in refusal(view(gzip.compress(plain.encode())[:-9]))
    assert "limit" in refusal(view(gzip.compress(b"<svg>" + b" " * 70_000_000)))
    for file in (cyrillic, DRAWINGS["a font as woff2"].encode(), DRAWINGS["an AVIF"].encode()):
        reply = server.post("/v1/render", **multipart([("scene", view("") | {"image": "a"}), ("a", file)]))
        assert np.array_equal(pixels(reply.body), pixels(render("-", "-", scene=view(file)).stdout))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('<path id="p" d="M0 9H99"/><text><textPath href="#p">Hi</textPath></text>', "<textPath>"),
        ('<defs><text id="t"><textPath>Hi</textPath></text></defs><use href="#t"/>', "convert the text to outlines"),
        ('<foreignObject width="9" height="9"><p xmlns="http://www.w3.org/1999/xhtml">Hi</p></foreignObject>', "<foreignObject>"),
        ('<image href="photo.png" width="9" height="9"/>', '"photo.png"'),
        ('<use href="sprites.svg#star"/>', "sprites.svg"),
        (BOX.format('fill="color-mix(in srgb, red, blue)"'), "color-mix"),
        (BOX.format('style="clip-path:circle(40%)"'), "circle(40%)"),
        (BOX.format('style="width:calc(100% - 2px)"'), "calc("),
        (BOX.format('style="transform:perspective(9px) rotateY(9deg)"'), "perspective"),
        (WORD.format('rotate="9 20"', "Hi"), "rotate"),
        ("<style>g:has(rect){fill:red}</style>", ":has"),
    ],
)  # fmt: skip
def test_what_would_paint_and_cannot_be_drawn_is_refused_by_name(body, words):
    assert words in refusal(view(svg(body)))


def test_an_animation_is_a_warning():
    assert "is animated" in refusal(view(svg(BOX.format('style="animation:spin 1s"'))), "--strict")


def nested(depth):
    return svg("") if depth == 0 else svg(f'<image href="{uri(gzip.compress(nested(depth - 1).encode()))}"/>' * 9)


HOSTILE = {
    "variables": svg(
        '<rect style="--a0:x;{}fill:var(--a18)"/>'.format(
            "".join(f"--a{n + 1}:{f'var(--a{n})' * 9};" for n in range(18))
        )
    ),
    "selectors": svg("<style>a " + "g " * 40 + "{fill:red}</style>" + "<g>" * 90 + "</g>" * 90),
    "siblings": svg("<style>g:nth-child(2){fill:red}</style>" + "<g/>" * 100_000),
    "rules": svg("<style>" + "g{fill:red}" * 30_000 + "</style>" + "<g/>" * 30_000),
    "copies": svg("".join(f'<g id="a{n}">' + f'<use href="#a{n + 1}" style="--a:1"/>' * 9 + "</g>" for n in range(20))),
    "boxes": svg(
        "".join(f'<g id="a{n}">' + f'<use href="#a{n + 1}"/>' * 9 + "</g>" for n in range(20))
        + '<use href="#a0" style="transform-box:fill-box;transform:scale(2)"/>'
    ),
    "drawings": nested(8),
    "spans": svg("<text>" + "<tspan>a</tspan>" * 40_000 + "</text>"),
    "attributes": svg(
        "<g " + " ".join(f'a{n}=""' for n in range(50_000)) + ' style="' + "fill:var(--a);" * 50_000 + '"/>'
    ),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_mending_is_charged(name):
    result = render("-", "-", scene=json.dumps(view(HOSTILE[name])).encode(), preexec_fn=capped)
    assert result.returncode == 1 and "limit" in result.stderr, result.stderr
