"""Builds small Lottie files, at 10 frames a second on a canvas of 100 × 100."""

RED, BLUE = [1, 0, 0, 1], [0, 0, 1, 1]


def keys(*frames, **more):
    """Pairs of a frame and a value. The pace is even, unless `more` says otherwise."""
    even = {"o": {"x": 0, "y": 0}, "i": {"x": 1, "y": 1}}
    return [{"t": t, "s": value if isinstance(value, list) else [value], **even, **more} for t, value in frames]


def properties(**values):
    return {name: {"k": value} for name, value in values.items()}


def item(kind, plain=None, **values):
    return {"ty": kind, **(plain or {}), **properties(**values)}


def box(x, y, width, height, radius=0):
    return item("rc", p=[x + width / 2, y + height / 2], s=[width, height], r=radius)


def bezier(*vertices, closed=True):
    return {"c": closed, "v": list(vertices), "i": [[0, 0]] * len(vertices), "o": [[0, 0]] * len(vertices)}


def line(*vertices):
    return item("sh", ks=bezier(*vertices, closed=False))


def fill(color=RED, opacity=100):
    return item("fl", {"nm": "Fill"}, c=color, o=opacity)


def stroke(width=2, color=RED, **plain):
    return item("st", {"lc": 1, "lj": 1, **plain}, c=color, w=width, o=100)


def trim(start, end, offset=0, mode=1):
    return item("tm", {"m": mode}, s=start, e=end, o=offset)


def repeater(copies, **step):
    return item("rp", {"tr": properties(**step)}, c=copies, o=0)


def group(*items, name="Group", **transform):
    return {"ty": "gr", "nm": name, "it": [*items, item("tr", **transform)]}


def layer(*shapes, ks=None, **more):
    return {"ty": 4, "nm": "Art", "ip": 0, "op": 20, "st": 0, "ks": properties(**ks or {}), "shapes": shapes, **more}


def precomp(id, **more):
    return layer(ty=0, refId=id, w=100, h=100, **more)


def mask(left, top, width, height, mode="a", inverted=False, **values):
    outline = bezier([left, top], [left + width, top], [left + width, top + height], [left, top + height])
    return {"mode": mode, "inv": inverted, **properties(pt=outline, **values)}


def label(text, **more):
    document = {"t": text, "f": "Inter", "s": 40, "lh": 50, "j": 0, "fc": RED}
    return layer(ty=5, t={"d": {"k": [{"t": 0, "s": document}]}}, ks={"p": [10, 40]}, **more)


def lottie(*layers, **more):
    return {"v": "5.7.0", "fr": 10, "ip": 0, "op": 20, "w": 100, "h": 100, "layers": layers, **more}
