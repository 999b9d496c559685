"""Lottie, against pictures from iOS and against arithmetic."""

import base64
import gzip
import io
import json
import math
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from lotties import (
    BLUE,
    RED,
    bezier,
    box,
    fill,
    group,
    item,
    keys,
    label,
    layer,
    line,
    lottie,
    mask,
    precomp,
    repeater,
    stroke,
    trim,
)
from movies import exported, frames, moving, video_frames
from PIL import Image
from programs import SCENES, SHARED, multipart, needs_shared, pixels, refusal, render, save

SUN = SCENES / "assets/sun.tgs"
SQUARE = (box(0, 0, 10, 10), fill())
SLIDING = layer(*SQUARE, ks={"p": keys((0, [0, 0]), (20, [80, 0]))})


def at(animation, time=0, *options):
    return pixels(exported(animation, "--time", time, "--strict", *options).stdout)


def ink(picture):
    """The box around what is painted, and its area."""
    ys, xs = np.nonzero(picture[..., 3] > 127)
    return [xs.min(), ys.min(), xs.max() + 1, ys.max() + 1, picture[..., 3].sum() / 255]


def premultiplied(picture):
    return np.dstack([picture[..., :3] * picture[..., 3:] / 255, picture[..., 3]])


def zipped(entries):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, json.dumps(content) if isinstance(content, dict) else content)
    return data.getvalue()


@needs_shared
def test_the_pictures_of_lottie_ios():
    """In the two that differ, iOS shows a layer at its out point, and gives both axes one pace."""

    def matches(case):
        width, height = case["size"]
        options = ["--time", case["seconds"], "--width", width, "--height", height]
        ours = premultiplied(pixels(render(SHARED / "lottie" / case["file"], "-", *options).stdout))
        theirs = premultiplied(pixels(SHARED / "lottie" / case["picture"]))
        errors, painted = np.abs(ours - theirs), (ours[..., 3] + theirs[..., 3] > 0).sum()
        return errors.mean() <= 2 and (errors.max(axis=2) > 32).sum() <= 0.02 * painted

    cases = json.loads((SHARED / "lottie/cases.json").read_text())
    results = ThreadPoolExecutor(2).map(matches, cases)
    misses = [case["picture"] for case, is_match in zip(cases, results, strict=True) if not is_match]
    assert (len(cases), misses) == (114, ["TypeFace-E-50.png", "TypeFace-T-50.png"])


TWO_LINES = (line([0, 10], [20, 10]), line([0, 30], [60, 30]))
PER_AXIS = {"o": {"x": [0, 1 / 3], "y": [0, 0]}, "i": {"x": [1, 2 / 3], "y": [1, 0]}}


@pytest.mark.parametrize(
    ("shapes", "time", "expected"),
    [
        ([item("el", p=[50, 50], s=[40, 20]), fill()], 0, [30, 40, 70, 60, math.pi * 200]),
        ([box(10, 10, 40, 40, radius=10), fill()], 0, [10, 10, 50, 50, 1600 - (4 - math.pi) * 100]),
        ([box(10, 10, 40, 40), item("rd", r=10), fill()], 0, [10, 10, 50, 50, 1600 - (4 - math.pi) * 100]),
        ([item("sr", {"sy": 2}, p=[50, 50], pt=4, r=45, **{"or": 20 * 2**0.5}), fill()], 0, [30, 30, 70, 70, 1600]),
        (
            [item("sr", {"sy": 1}, p=[50, 50], pt=4, ir=10 * 2**0.5, r=keys((0, 0), (20, 180)), **{"or": 20}), fill()],
            1,
            [30, 30, 70, 70, 800],
        ),
        (
            [
                item(
                    "sh",
                    ks=keys(
                        (0, bezier([0, 0], [20, 0], [20, 9], [0, 9])), (20, bezier([0, 0], [60, 0], [60, 9], [0, 9]))
                    ),
                ),
                fill(),
            ],
            0.5,
            [0, 0, 30, 9, 270],
        ),
        # A rectangle starts at its top right corner, and a quarter of this one lies on each side of that.
        ([box(10, 10, 40, 40), trim(0, 50, 270), fill()], 0, [11, 10, 50, 49, 800]),
        ([*TWO_LINES, stroke(), trim(0, 50)], 0, [0, 9, 30, 31, 80]),
        ([*TWO_LINES, stroke(), trim(50, 0, mode=2)], 0, [0, 9, 20, 31, 80]),
        ([*(group(path, stroke()) for path in TWO_LINES), trim(50, 100, mode=2)], 0, [20, 29, 60, 31, 80]),
        ([group(TWO_LINES[1], trim(50, 100)), trim(0, 50), stroke()], 0, [30, 29, 45, 31, 30]),
        (
            [TWO_LINES[1], stroke(d=[{"n": n, "v": {"k": v}} for n, v in zip("dgo", (10, 20, -5), strict=True)])],
            0,
            [5, 29, 45, 31, 40],
        ),
        ([*SQUARE, repeater(keys((0, 0), (20, 6)), p=[20, 0])], 1, [0, 0, 50, 10, 300]),
        ([box(10, 10, 10, 10), repeater(2, s=[200, 200]), fill()], 0, [10, 10, 40, 40, 500]),
        (
            [group(box(0, 0, 10, 10), s=keys((0, [100, 100]), (20, [500, 100])), p=[10, 10]), stroke()],
            1,
            [9, 9, 41, 21, 160],
        ),
        ([group(*SQUARE, p=[50, 50], sk=keys((0, 0), (20, 90)))], 1, [41, 50, 59, 60, 100]),
        ([group(*SQUARE, p=[50, 50], s=keys((0, [0, -100]), (20, [-400, -100])))], 1, [30, 40, 50, 50, 200]),
        ([group(*SQUARE, s=keys((0, [0, 0]), (20, [800, 800]), **PER_AXIS))], 1, [0, 0, 40, 10, 400]),
        ([group(*SQUARE, p=keys((0, [0, 0]), (20, [80, 0]), to=[0, 40], ti=[0, 40]))], 1, [40, 30, 50, 40, 100]),
        ([group(*SQUARE, p=keys((0, [0, 0]), (10, [80, 0]), h=1))], 0.99, [0, 0, 10, 10, 100]),
        ([group(*SQUARE, p=keys((0, [0, 0]), (10, [80, 0]), h=1))], 1, [80, 0, 90, 10, 100]),
    ],
)
def test_shape_items(shapes, time, expected):
    assert ink(at(lottie(layer(*shapes)), time)) == pytest.approx(expected, abs=1.5)


WHOLE = (box(0, 0, 100, 100), fill())
MATTE = layer(box(0, 0, 100, 20), fill([0.6, 0.6, 0.6]), td=1)


@pytest.mark.parametrize(
    ("layers", "expected"),
    [
        (
            [
                layer(*SQUARE, parent=7, ks={"p": [10, 0]}),
                layer(ty=3, ind=7, op=1, ks={"p": [50, 50], "r": 90, "o": 0}),
            ],
            [40, 60, 50, 70, 100],
        ),
        ([layer(*SQUARE, ip=10), layer(*WHOLE, op=10)], [0, 0, 10, 10, 100]),
        ([layer(*SQUARE, ao=1, ks={"p": keys((0, [50, 0]), (20, [50, 80]))})], [40, 40, 50, 50, 100]),
        ([precomp("a", st=4, sr=2)], [12, 0, 22, 10, 100]),
        ([precomp("a", tm={"k": keys((0, 2), (20, 1))})], [60, 0, 70, 10, 100]),
        ([layer(*WHOLE, masksProperties=[mask(0, 0, 40, 40), mask(20, 0, 40, 40, "s")])], [0, 0, 20, 40, 800]),
        ([layer(*WHOLE, masksProperties=[mask(0, 0, 40, 40), mask(20, 0, 40, 40, "i")])], [20, 0, 40, 40, 800]),
        ([layer(*WHOLE, masksProperties=[mask(0, 0, 40, 40), mask(20, 0, 40, 40, "f")])], [0, 0, 60, 40, 1600]),
        ([layer(*WHOLE, masksProperties=[mask(0, 0, 100, 40, inverted=True, o=60)])], [0, 40, 100, 100, 3600]),
        ([layer(*WHOLE, masksProperties=[mask(10, 10, 40, 40, x=-5)])], [15, 15, 45, 45, 900]),
        ([MATTE, layer(*WHOLE, tt=1)], [0, 0, 100, 20, 2000]),
        ([MATTE, layer(*WHOLE, tt=2)], [0, 20, 100, 100, 8000]),
        ([MATTE, layer(*WHOLE, tt=3)], [0, 0, 100, 20, 1200]),
        ([layer(*WHOLE, tt=4, tp=9), MATTE | {"ind": 9}], [0, 20, 100, 100, 8800]),
        ([MATTE | {"op": 5}, layer(*WHOLE, tt=2)], [0, 0, 100, 100, 10000]),
        (
            [layer(*SQUARE, ef=[{"ty": 25, "ef": [{"v": {"k": v}} for v in (BLUE, 255, 90, 30, 0)]}])],
            [0, 0, 40, 10, 200],
        ),
    ],
)
def test_layers(layers, expected):
    assert ink(at(lottie(*layers, assets=[{"id": "a", "layers": [SLIDING]}]), 1)) == pytest.approx(expected, abs=1.5)


def test_gradients_blend_modes_and_blurs():
    ramp = {"p": 2, "k": {"k": [0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0.5]}}
    axial = item("gs", {"t": 1, "g": ramp}, s=[0, 0], e=[100, 0], w=20)
    assert at(lottie(layer(line([0, 10], [100, 10]), axial)))[10, 24] == pytest.approx([193, 0, 62, 224], abs=2)
    # The focus lies at x = 70, and the circle's edge 60 further left.
    radial = item("gf", {"t": 2, "g": ramp}, s=[50, 50.5], e=[90, 50.5], h=50, a=0)
    assert at(lottie(layer(WHOLE[0], radial)))[50, 40, [0, 2]] == pytest.approx([130, 125], abs=2)
    screened = lottie(layer(WHOLE[0], fill(BLUE), bm=2), layer(*WHOLE))
    assert at(screened)[5, 5].tolist() == [255, 0, 255, 255]
    blurred = at(lottie(layer(box(-99, -99, 149, 300), fill(), ef=[{"ty": 29, "ef": [{"v": {"k": 15}}]}])))
    assert blurred[50, 54, 3] == pytest.approx(255 * 0.1587, abs=3)


def test_text_stands_on_its_baseline():
    """Inter's capitals are 0.727 of its size high."""
    assert ink(at(lottie(label("H\rH"))))[1:4:2] == pytest.approx([40 - 0.727 * 40, 90], abs=1)


@pytest.mark.parametrize(
    "pack",
    [
        lambda j: json.dumps(j).encode(),
        lambda j: gzip.compress(json.dumps(j).encode()),
        lambda j: zipped({"manifest.json": {"initial": {"animation": "b"}}, "a/a.json": lottie(), "a/b.json": j}),
    ],
)
def test_each_container_is_told_by_its_content_and_loops_as_an_image(tmp_path, server, pack):
    data = pack(lottie(layer(*SQUARE, op=30, ks={"p": keys((10, [0, 0]), (30, [80, 0]))}), ip=10, op=30))
    (tmp_path / "file").write_bytes(data)
    assert ink(pixels(render(tmp_path / "file", "-", "--time", 0.5).stdout))[0] == 20
    assert ink(pixels(server.post("/v1/render?time=0.5", data).body))[0] == 20
    assert (
        ink(pixels(server.post("/v1/render?time=2.5", **multipart([("scene", {"image": "a"}), ("a", data)])).body))[0]
        == 20
    )
    pictures, _ = frames(exported({"image": str(tmp_path / "file")}, "--format", "apng", "--fps", 2).stdout)
    assert [ink(picture)[0] for picture in pictures] == [0, 20, 40, 60]


def test_a_sticker_in_a_story_is_as_sharp_as_its_own_views(tmp_path):
    story = json.loads((SCENES / "examples/lottie-story.json").read_text())
    del story["root"]["image"]
    sticker = story["root"]["subviews"][0]
    as_image = at(story | {"root": {"subviews": [sticker | {"image": str(SUN)}]}}, 0.7, "--scale", 3)
    own = json.loads(render("import", SUN, "-").stdout)["root"]
    del sticker["image"], own["frame"]
    sticker["subviews"] = [
        own | {"bounds": [0, 0, 512, 512], "center": [100, 100], "transform": [{"scale": 200 / 512}]}
    ]
    assert np.abs(premultiplied(as_image) - premultiplied(at(story, 0.7, "--scale", 3))).max() <= 2


def test_frames_of_two_stickers_on_clocks_are_their_stills():
    stickers = [{"frame": [x, 0, 64, 64], "image": str(SUN), "timing": {"speed": 1 + x / 50}} for x in (0, 40)]
    scene = moving(stickers, size=(104, 64), duration=1.5)
    for index, picture in enumerate(frames(exported(scene, "--format", "apng", "--fps", 4).stdout)[0]):
        assert np.array_equal(premultiplied(picture), premultiplied(at(scene, index / 4)))


def test_changes_reach_text_and_colours_by_a_layers_name():
    assert np.array_equal(at(lottie(label("A", nm="Title")), 0, "--set", "Title.text=Be"), at(lottie(label("Be"))))
    pair = [
        group(box(x, 0, 10, 10), fill(keys((0, RED), (9, BLUE))), name=name) for x, name in ((0, "Left"), (10, "Right"))
    ]
    changed = at(lottie(layer(*pair)), 1, "--set", "Art.Left.Fill.fillColor=white", "--set", "Art.fillColor=yellow")
    assert changed[5, [5, 15], :3].tolist() == [[255, 255, 255], [255, 255, 0]]
    lone = lottie(layer(group(*SQUARE, p=[10, 0]), ks={"p": [10, 0]}))
    assert at(lone, 0, "--set", "Art.shape.fillColor=blue")[5, 25].tolist() == [0, 0, 255, 255]
    assert "holds no shape that has a strokeColor" in refusal(lone, "--set", "Art.strokeColor=blue")


def test_keyframes_stay_keyframes():
    paths = [
        item("sh", ks=keys((0, bezier([0, 0], [9, 0], [9, 9])), (end, bezier([0, 0], [50, 0], [9, 9]))))
        for end in (7, 20)
    ]
    growing = item("el", p=[0, 0], s=keys((0, [1, 1]), (20, [50, 90]), o={"x": 0.3, "y": 0}))
    root = json.loads(render("import", "-", "-", scene=lottie(layer(*paths, growing, fill()))).stdout)["root"]
    tracks = [(own["keyPath"], len(own["values"]), own["duration"]) for own in root["subviews"][0]["animations"]]
    assert tracks == [("shape.path.0", 2, 0.7), ("shape.path.1", 2, 2), ("shape.path.2", 2, 2)]


def with_picture(name, folder=""):
    return lottie(layer(ty=2, refId="p"), assets=[{"id": "p", "w": 20, "h": 10, "u": folder, "p": name}])


def test_images_lie_in_the_file_or_beside_it_and_obey_the_rules_for_assets(tmp_path, server):
    (tmp_path / "art/images").mkdir(parents=True)
    Image.new("RGB", (2, 2), "blue").save(picture := tmp_path / "art/images/a.png")
    beside = save(tmp_path / "art/a.json", with_picture("a.png", "/images/"))
    (tmp_path / "a.lottie").write_bytes(
        zipped({"animations/a.json": beside.read_text(), "images/a.png": picture.read_bytes()})
    )
    assert render("import", beside, tmp_path / "imported.json").returncode == 0
    inline = save(
        tmp_path / "b.json", with_picture("data:image/png;base64," + base64.b64encode(picture.read_bytes()).decode())
    )
    story = save(tmp_path / "story.json", {"image": "art/a.json"})
    for file in (beside, tmp_path / "a.lottie", tmp_path / "imported.json", inline, story):
        assert ink(pixels(render(file, "-", "--strict").stdout)) == [0, 0, 20, 10, 200]
    assert "which this run reads" in render(story, picture).stderr
    for name in (str(picture), "../" * 9 + str(picture), "http://127.0.0.1:9/a.png"):
        assert server.post("/v1/render", with_picture(name)).status == 422


def test_a_font_of_its_own_serves_it_as_an_image(tmp_path):
    shutil.copy("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf", tmp_path / "own.ttf")
    fonts = {"list": [{"fName": "Inter", "fFamily": "DejaVu Serif", "fPath": "own.ttf"}]}
    file = save(tmp_path / "a.json", lottie(label("Hi"), fonts=fonts))
    assert render(file, "-", "--strict").stdout == exported({"image": str(file)}, "--strict").stdout
    (tmp_path / "own.ttf").unlink()
    assert "own.ttf" in refusal({"image": str(file)})


@pytest.mark.parametrize(
    ("own", "words"),
    [
        (layer(*SQUARE) | {"ks": {"r": {"k": 0, "x": "time * 90"}}}, "expressions are not run"),
        (layer(SQUARE[0], {"ty": "mm", "mm": 3}, fill()), "a boolean merge of paths is left out"),
        (layer(*SQUARE, ef=[{"ty": 21, "nm": "Fill"}]), 'the effect "Fill" is left out'),
    ],
)
def test_what_is_not_drawn_is_a_warning_that_names_the_layer(tmp_path, own, words):
    for scene in (lottie(own), {"image": str(save(tmp_path / "a.json", lottie(own)))}):
        assert f'layer "Art": {words}' in exported(scene).stderr


def nested(depth):
    inner = layer(*SQUARE)
    for _ in range(depth):
        inner = layer(group(*inner["shapes"], box(0, 0, 1, 1), fill(), p=[0.1, 0]))
    return inner


def test_a_deep_sticker_is_drawn(tmp_path):
    file = save(tmp_path / "a.json", lottie(nested(150)))
    assert ink(at({"image": str(file)}, 0, "--scale", 4))[2] == 100


DOUBLING = [{"id": str(i), "layers": [precomp(str(i + 1))] * 2} for i in range(60)]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (
            lambda: lottie(precomp("a"), assets=[{"id": a, "layers": [precomp(b)]} for a, b in ("ab", "ba")]),
            'the precomp "a" holds itself',
        ),
        (lambda: lottie(precomp("0"), assets=DOUBLING), "its precomps come to more layers than the limit"),
        (
            lambda: lottie(layer(*SQUARE, *[repeater(100, p=[1, 1])] * 5)),
            "its repeaters make more copies than the limit",
        ),
        (
            lambda: lottie(layer(SQUARE[0], *[repeater(1000, p=[1, 1])] * 4, fill())),
            "its paths and keyframes come to more than",
        ),
        (lambda: lottie(layer(item("sr", pt=1e9), fill())), "a star has more points than the limit"),
        (lambda: lottie(layer(*SQUARE, ind=1, parent=1)), "the layer is its own parent"),
        (lambda: lottie(fr=0), "whose w, h and fr are above 0"),
        (lambda: gzip.compress(b" " * 70_000_000, 1), "it unpacks to more than the limit"),
        (lambda: zipped({"a/a.json": b" " * 70_000_000}), "it unpacks to more than the limit"),
        (lambda: zipped({"readme.txt": "no"}), "holds no Lottie animation"),
        (lambda: SUN.read_bytes()[:-30], "cut off"),
    ],
)
def test_what_cannot_be_translated_is_refused_by_name(tmp_path, data, words):
    made = data()
    (tmp_path / "file").write_bytes(json.dumps(made).encode() if isinstance(made, dict) else made)
    assert words in refusal(made) and words in refusal({"image": str(tmp_path / "file")})


def test_a_lottie_that_shows_itself_is_refused(tmp_path):
    assert "an image of another Lottie" in refusal({"image": str(save(tmp_path / "a.json", with_picture("a.json")))})


@pytest.mark.parametrize(
    "options",
    [["--preset", "whatsapp-animated"], ["--format", "gif"], ["--preset", "telegram-video"], ["--format", "mp4"]],
)
def test_a_sticker_is_converted_in_one_step(tmp_path, options):
    (tmp_path / "a.tgs").write_bytes(gzip.compress(json.dumps(lottie(SLIDING, op=5)).encode(), mtime=ord("<")))
    assert render(tmp_path / "a.tgs", tmp_path / "out", *options, "--strict").returncode == 0
    is_video = options[1] in ("telegram-video", "mp4")
    assert len(video_frames(tmp_path / "out") if is_video else frames((tmp_path / "out").read_bytes())[0]) == 15
