"""SVG and PDF images."""

import base64
import io
import resource
import socket
import subprocess
import urllib.parse

import numpy as np
import pytest
from PIL import Image
from programs import RENDER, SCENES, SHARED, drawn, multipart, needs_shared, pixels, refusal, render

BOX = '<rect x="2.003" y="2" width="5" height="6" fill="#f00"/>'
DISC = '<circle cx="5" cy="5" r="4" fill="#f00"/>'


def svg(body, size='viewBox="0 0 10 10"', head=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xi="http://www.w3.org/2001/XInclude"'
    return f"{head}<svg {spaces} {size}>{body}</svg>"


def pdf(content="1 0 0 rg 2.003 2 5 6 re f", pages=1):
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {pages}/Kids[{' '.join(f'{4 + n} 0 R' for n in range(pages))}]>>",
        f"<</Length {len(content)}>>stream\n{content}\nendstream",
        *["<</Type/Page/Parent 2 0 R/MediaBox[0 0 10 10]/Contents 3 0 R>>"] * pages,
    ]
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    count = len(objects) + 1
    return f"{text}xref\n0 {count}\n{table}trailer\n<</Size {count}/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n"


@pytest.fixture
def view(tmp_path):
    def make(text, side=100, encoding="utf-8", **keys):
        (tmp_path / "art").write_bytes(text.encode(encoding))
        return {"frame": [0, 0, side, side], "image": str(tmp_path / "art"), **keys}

    return make


def soft(row):
    return int(((row > 0) & (row < 255)).sum())


@pytest.mark.parametrize("text", [svg(BOX), pdf()], ids=["svg", "pdf"])
@pytest.mark.parametrize("left", [0, 0.2])
def test_edges_are_one_pixel_soft_at_2000(view, text, left):
    alpha = drawn([view(text, frame=[left, 0, 2000, 2000])], (2001, 2000))[..., 3]
    assert soft(alpha[1000]) == 2
    assert alpha[1000, [400, 1400]] / 255 == pytest.approx([0.4 - left, 0.6 + left], abs=0.01)
    assert alpha.sum() / 255 == pytest.approx(1000 * 1200, rel=1e-4)


def test_a_turned_svg_and_a_second_size_stay_sharp(view):
    turned = {"bounds": [0, 0, 600, 600], "center": [400, 400], "transform": [{"rotate": 0.5}]}
    small = view(svg(DISC), 30)
    alpha = drawn([small, {"image": small["image"], **turned}], (800, 800))[..., 3]
    assert soft(alpha[400]) <= 4 and soft(alpha[15, :40]) <= 2
    assert alpha.sum() / 255 == pytest.approx(np.pi * (240**2 + 12**2), rel=2e-3)


@pytest.mark.parametrize("text", [svg(BOX), pdf()], ids=["svg", "pdf"])
def test_tint_and_the_service(view, server, text):
    assert drawn([view(text, tintColor="#0080ff")], (100, 100))[50, 50].tolist() == [0, 128, 255, 255]
    reply = server.post("/v1/render", **multipart([("scene", view(text) | {"image": "a"}), ("a", text.encode())]))
    assert pixels(reply.body)[50, [5, 50]].tolist() == [[0, 0, 0, 0], [255, 0, 0, 255]]


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ('width="1in" height="30"', (96, 30)),
        ('width="100%" height="100%" viewBox="5 5 24 12"', (24, 12)),
        ('width="48" viewBox="0 0 24 12"', (48, 24)),
        ("", (300, 150)),
    ],
)
def test_its_own_size(view, size, expected):
    picture = pixels(render("-", "-", scene={"image": view(svg(BOX, size))["image"]}).stdout)
    assert picture.shape[1::-1] == expected


def test_as_editors_save_it(view):
    plain = drawn([view(svg(BOX))], (100, 100))
    entity = '<?xml version="1.0"?>\r\n<!-- é -->\r\n<!DOCTYPE svg [<!ENTITY red "#f00">]>\r\n'
    styled = (
        '<style><![CDATA[.a{fill:url(#g)}]]></style><linearGradient id="g"><stop stop-color="red"/></linearGradient>'
    )
    for text, encoding in [
        (svg(BOX), "utf-8-sig"),
        (svg(BOX), "utf-16"),
        (svg(BOX, head='<?xml version="1.0" encoding="windows-1252"?><!-- é -->'), "cp1252"),
        (svg(BOX.replace("#f00", "&red;"), head=entity), "utf-8"),
        (svg(styled + BOX.replace('fill="#f00"', 'class="a"')), "utf-8"),
    ]:
        assert np.array_equal(drawn([view(text, encoding=encoding)], (100, 100)), plain)
    for uri in [svg(BOX), urllib.parse.quote(svg(BOX))]:
        assert np.array_equal(drawn([view("", image="data:image/svg+xml;utf8," + uri)], (100, 100)), plain)


def test_it_reads_no_file_and_no_url(view, tmp_path):
    Image.new("RGB", (4, 4), "red").save(tmp_path / "beside.png")
    (tmp_path / "beside.svg").write_text(svg(BOX.replace("<rect", '<rect id="a"')))
    (tmp_path / "beside.css").write_text("circle {fill: red}")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        for folder in ["", f"{tmp_path}/", f"file://{tmp_path}/", f"http://127.0.0.1:{listener.getsockname()[1]}/"]:
            body = (
                f'<image href="{folder}beside.png" width="10" height="10"/><use href="{folder}beside.svg#a"/>'
                f'<xi:include href="{folder}beside.svg"><xi:fallback/></xi:include>'
            )
            entity = f'<!DOCTYPE svg [<!ENTITY other SYSTEM "{folder}beside.svg">]>'
            assert "beside" in render("-", "-", scene=view(svg(body)), cwd=tmp_path).stderr
            styled = f'<style>@import url({folder}beside.css);</style><circle r="9" fill="none"/>'
            assert not pixels(render("-", "-", scene=view(svg(styled)), cwd=tmp_path).stdout).any()
            result = render("-", "-", scene=view(svg("&other;", head=entity)), cwd=tmp_path)
            assert result.returncode == 1 or not pixels(result.stdout).any()
        with pytest.raises(BlockingIOError):
            listener.accept()


def embedded(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return f'<image href="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}" width="10" height="10"/>'


def test_an_embedded_photo_shows(view):
    assert drawn([view(svg(embedded(Image.new("RGB", (4, 4), "red"))))], (100, 100))[50, 50].tolist() == [
        255,
        0,
        0,
        255,
    ]


def chain(first, link, count=12):
    return f"<defs>{first}{''.join(link.format(n=n + 1, before=n) for n in range(count))}</defs>"


USES = chain('<rect id="a0" width="9" height="9"/>', '<g id="a{n}">' + '<use href="#a{before}"/>' * 10 + "</g>")
MASKS = chain(
    "", '<mask id="a{n}">' + '<rect width="9" height="9" fill="white" mask="url(#a{before})"/>' * 9 + "</mask>"
)
STYLED = chain(
    "", '<style>.c{n}{{mask:url(#a{before})}}</style><mask id="a{n}">' + '<rect class="c{n}"/>' * 9 + "</mask>"
)
MARKERS = chain("", '<marker id="a{n}"><path d="M0 0' + " 1 1" * 99 + '" marker-mid="url(#a{before})"/></marker>', 5)
LAUGHS = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(12))
HOSTILE = {
    "deep": svg("<g>" * 100_000 + "</g>" * 100_000),
    "uses": svg(USES + '<use href="#a12"/>'),
    "masks": svg(MASKS + '<rect width="9" height="9" mask="url(#a12)"/>'),
    "masks by style": svg(STYLED + '<rect width="9" height="9" class="c12"/>'),
    "markers": svg(MARKERS + '<path d="M0 0 1 1 2 2" marker-mid="url(#a5)"/>'),
    "cycle": svg('<g id="a"><use href="#a"/></g>'),
    "entities": svg("<text>&a12;</text>", head=f'<!DOCTYPE svg [<!ENTITY a0 "ha">{LAUGHS}]>'),
    "octaves": svg('<filter id="f"><feTurbulence numOctaves="999999"/></filter><circle r="9" filter="url(#f)"/>'),
    "dashes": svg('<g stroke-dasharray="0.002"><path stroke="red" d="M0 0' + "L9 9L0 1" * 2000 + '"/></g>'),
    "crossings": svg(
        '<path d="M0 0' + "".join(f" {n * 7919 % 1000} {n * 104729 % 997}" for n in range(200_000)) + '"/>'
    ),
    "text": svg("<text>" + "abc " * 20_000 + "</text>"),
    "photo": svg(embedded(Image.new("1", (30_000, 30_000)))),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_a_small_file_that_asks_for_much_is_refused_by_name(view, name):
    assert "limit" in refusal(view(HOSTILE[name]))


def test_the_deepest_file_that_is_taken_fits_a_small_stack(view):
    def nested(depth):
        scene = view(svg('<g opacity="0.999">' * depth + BOX + "</g>" * depth))
        return render("-", "-", scene=scene, preexec_fn=small_stack)

    result = nested(98)
    # Debian 13's librsvg has a lower limit of its own.
    if "maximum depth of 50 nested layers" in result.stderr:
        result = nested(47)
    assert pixels(result.stdout)[50, 50, 0] == 255


def small_stack():
    resource.setrlimit(resource.RLIMIT_STACK, (512 << 10, 512 << 10))


def test_broken_files_name_their_cause(view):
    inner = "data:image/svg+xml," + urllib.parse.quote(svg(BOX))
    assert "not a valid SVG file: line 2" in refusal(view(svg("\n<g>")))
    assert "unsupported format" in refusal(view("<!DOCTYPE html><html><body>Not found</body></html>"))
    assert "copy that part into the file" in refusal(view(svg(f'<use href="{inner}#a"/>')))
    assert "not a valid PDF file" in refusal(view("%PDF-1.4 and no more"))
    assert "has 3 pages" in refusal(view(pdf(pages=3)), "--strict")


@pytest.mark.parametrize(
    ("named", "ours"), [("sans-serif", "Inter"), ("DejaVu Sans", "Inter"), ("serif", "Noto Serif")]
)
def test_text_uses_the_standard_fonts_whatever_the_machine_has(view, named, ours):
    text = svg(f'<text y="60" font-size="50" font-family="{named}">Hamburg</text>', 'viewBox="0 0 300 300"')
    label = {"frame": [0, 0, 300, 80], "text": "Hamburg", "font": {"family": ours, "size": 50}}
    inks = [drawn([each], (300, 300))[..., 3] for each in (view(text, 300), label)]
    assert inks[0].sum() == pytest.approx(inks[1].sum(), rel=0.02)
    assert np.ptp(np.nonzero(inks[0])[1]) == pytest.approx(np.ptp(np.nonzero(inks[1])[1]), abs=2)


@pytest.mark.parametrize(("scene", "loaded"), [("hello", set()), ("retouch", {"librsvg"})])
def test_the_libraries_load_only_when_needed(tmp_path, scene, loaded):
    command = ["strace", "-fe", "openat", RENDER, SCENES / f"examples/{scene}.json", tmp_path / "a.png"]
    trace = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert {name for name in ("librsvg", "libpoppler") if name in trace} == loaded


@needs_shared
def test_the_vector_images_of_real_catalogs():
    files = [file for ending in ("pdf", "svg") for file in (SHARED / "import").rglob(f"*.{ending}")]
    assert files
    for file in files:
        view = {"frame": [0, 0, 300, 300], "image": str(file), "contentMode": "scaleAspectFit"}
        assert drawn([view], (300, 300))[..., 3].mean() > 2, file
