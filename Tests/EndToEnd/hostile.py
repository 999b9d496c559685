"""Small files that ask for endless work, each with the words of the limit that may refuse it."""

import random


def scene(view, size=100):
    return {"size": [size, size], "root": view}


def nest(count, keys, leaf):
    view = leaf
    for _ in range(count):
        view = {**keys, "subviews": [view]}
    return view


def drawing(size=100, **shape):
    return scene({"drawing": [shape]}, size)


def scribble(count, size, **shape):
    rng = random.Random(1)
    path = "M0 0" + "".join(f"L{rng.uniform(0, size):.2f} {rng.uniform(0, size):.2f}" for _ in range(count))
    return drawing(size, path=path, **shape)


def han(count, **keys):
    text = "".join(chr(0x4E00 + index % 20_000) for index in range(count))
    return scene({"text": text, "font": {"size": 0.5}, "numberOfLines": 0, **keys})


def stack(count, distribution):
    members = [{"intrinsicContentSize": [10, 10]}] * count
    return scene({"stack": {"axis": "vertical", "distribution": distribution}, "subviews": members})


def chain(count):
    views = [{"id": f"v{index}", "intrinsicContentSize": [10, 10]} for index in range(count)]
    rules = ["v0.top >= root.top"] + [f"v{index}.top >= v{index - 1}.bottom" for index in range(1, count)]
    rules += [f"v{index}.top == root.top @250" for index in range(count)]
    rules += [f"v{index}.left == root.left" for index in range(count)]
    return scene({"subviews": views, "constraints": rules})


def far_shadows(count):
    keys = {"frame": [0, 0, 1e5, 1e5], "backgroundColor": "#f008", "shadowOpacity": 1, "shadowOffset": [-1500, -1500]}
    return scene(nest(count, keys, {}))


def planes(count, size=100, **keys):
    turn = [{"rotateY": "8deg"}, {"perspective": 300}]
    geometry = {"bounds": [0, 0, size, size], "center": [size / 2, size / 2], "transform": turn}
    return scene(nest(count, {**geometry, "backgroundColor": "#00f2", **keys}, {}), size)


def runs(count, family):
    return scene({"font": {"family": family}, "attributedText": [{"text": "a", "font": {"weight": 400}}] * count})


def sizes(count):
    items = [{"text": "a", "font": {"size": 1 + index / 1000}} for index in range(count)]
    return scene({"attributedText": items, "numberOfLines": 0})


DASHES = {"stroke": "red", "lineWidth": 4000, "lineCap": "round", "dash": [0.3]}
TALL = {"frame": [0, 0, 100, 1e6]}
NARROW = {"frame": [0, 0, 10, 1e6], "numberOfLines": 0}
BOX = {"frame": [1, 1, 9, 9]}

# None where it must be drawn.
SCENES = {
    "dashes": (lambda: drawing(path="M50 0" + "v19000v-19000" * 100, **DASHES), "paths"),
    "flat dashes": (lambda: drawing(path="M0 50" + "h19000h-19000" * 9000, stroke="red", dash=[0.3]), "paths"),
    "wide dashes": (lambda: drawing(path="M50 0v1e9", **{**DASHES, "lineWidth": 1e5}), "paths"),
    "far curves": (lambda: drawing(path="M0 0" + "c1e13 1e13-1e13 1e13 0 0" * 90_000, fill="red"), "paths"),
    "crossing fill": (lambda: scribble(200_000, 100, fill="red"), "paths"),
    "crossing stroke": (lambda: scribble(100_000, 4000, stroke="red"), "paths"),
    "tiny scribble": (lambda: scribble(300_000, 2, fill="red"), "paths"),
    "segments": (lambda: drawing(path="M0 0" + "h1" * 20_000_000, fill="red"), "path segments"),
    "values": (lambda: b'{"frame": [' + b"0," * 30_000_000 + b"0]}", "values"),
    "han": (lambda: han(100_000), None),
    "han, tall": (lambda: han(100_000, **TALL), None),
    "more han": (lambda: han(1_000_000), None),
    "more han, tall": (lambda: han(1_000_000, **TALL), "text"),
    "narrow label": (lambda: scene({**NARROW, "text": "W" * 20_000}), None),
    "marks": (lambda: scene({"text": "a" + "\u0301" * 16_000}), "combining marks"),
    "long family": (lambda: runs(10_000, "a" * 1_000_000), "1,000 bytes"),
    "many runs": (lambda: runs(10_000, "Inter"), None),
    "font sizes": (lambda: sizes(20_000), "text"),
    "far shadows": (lambda: far_shadows(40), "painting"),
    "overfull stack": (lambda: stack(8000, "fill"), None),
    "equal spacing": (lambda: stack(3000, "equalSpacing"), None),
    "chain": (lambda: chain(3000), "layout"),
    "blurred planes": (lambda: planes(60, backdropBlur=5), "painting"),
    "blended planes": (lambda: planes(100, shadowOpacity=1, blendMode="multiply"), "painting"),
}
