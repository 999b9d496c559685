"""Fits Inter's advances to label widths that were recorded from iOS, and writes the numbers as Swift.

Usage: fit_system_font.py LABELS.json FIT.json INTER-FOLDER OUTPUT.swift [APP-FOLDER...]

The labels that Xcode saved at their own width in the apps' xibs and storyboards are further rows.

Each character gains, in thousandths of the size and with `t` the blend towards the display size:

    tracking(size) + text(weight) + t × display(weight) + own + boldness × (weight − 400) ÷ 300

and, from `LARGE_SIZE` on, a number of its own for large text.

The recorded rows of some apps are kept out of the fit, and reported on.
"""

import functools
import json
import math
import sys
import unicodedata
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from typing import NotRequired, TypedDict

import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

HELD_OUT_APPS = ("altstoreio/", "element-hq/", "keepassium/", "videolan/", "woocommerce/", "Automattic/")
STYLES = ["Thin", "ExtraLight", "Light", "Regular", "Medium", "SemiBold", "Bold", "ExtraBold", "Black"]
WEIGHTS = [100, 400, 700, 900]
# Where the curves may bend a little more.
FINE_SIZES = [8, 11, 12, 13, 14, 15, 16, 17, 20, 28, 40]
FINE_WEIGHTS = [300, 400, 500, 600, 700, 800]
SIGNS = "•·’‘“”…–—€£"
CHARACTERS = [chr(code) for code in range(32, 127)] + list(SIGNS)
SAVED_WEIGHTS = ["ultraLight", "thin", "light", "regular", "medium", "semibold", "bold", "heavy", "black"]
# How far each kind of number is expected to lie from 0, and how well a row's width is known, in points.
SPACING_SPREAD = 60.0
FINE_SPREAD = 3.0
SPREADS = {"own": 10.0, "boldness": 4.0, "large": 8.0}
NOISE = 0.6
LARGE_SIZE = 22

Numbers = NDArray[np.float64]


class Row(TypedDict):
    text: str
    size: float
    weight: int
    scale: int
    width: float
    source: str
    wholePoints: NotRequired[bool]


class Model:
    def __init__(self, published: Path, inter: Path) -> None:
        facts = json.loads(published.read_text())
        self.tracking = {float(size): float(value) for size, value in facts["publishedTracking"].items()}
        self.blend = dict(zip(facts["display"]["size"], facts["display"]["blend"], strict=True))
        self.inter = inter

    def known_width(self, row: Row) -> float:
        """Inter's own, with the published tracking."""
        font = load(self.inter / f"Inter-{STYLES[round(row['weight'] / 100) - 1]}.otf")
        buffer = hb.Buffer()
        buffer.add_str(row["text"])
        buffer.guess_segment_properties()
        hb.shape(font, buffer, {"calt": False, "liga": False})
        ems = sum(glyph.x_advance for glyph in buffer.glyph_positions) / font.face.upem
        return float(row["size"] * (ems + len(row["text"]) * interpolate(self.tracking, row["size"]) / 1000))

    def features(self, row: Row) -> Numbers:
        """The points that one unit of each number adds to the row."""
        spacing = shares(row["weight"], WEIGHTS) * len(row["text"])
        fine = np.concatenate([shares(row["size"], FINE_SIZES), shares(row["weight"], FINE_WEIGHTS)])
        bases = [unicodedata.normalize("NFD", character)[0] for character in row["text"]]
        counts = np.array([bases.count(character) for character in CHARACTERS])
        parts = [spacing, spacing * interpolate(self.blend, row["size"]), fine * len(row["text"])]
        parts += [counts, counts * (row["weight"] - 400) / 300, counts * (row["size"] >= LARGE_SIZE)]
        return np.asarray(np.concatenate(parts) * row["size"] / 1000, np.float64)

    def fit(self, rows: list[Row]) -> Numbers:
        """Ridge regression, reweighted so that a stale frame counts for little."""
        features = np.array([self.features(row) for row in rows])
        wanted = np.array([row["width"] - rounding(row) / 2 - self.known_width(row) for row in rows])
        prior = np.linalg.inv(covariance())
        noise = np.array([np.hypot(NOISE * rounding(row), 0.0015 * row["width"]) for row in rows])
        # The simulator's rows are six strings over and over, so they are far from independent.
        noise *= [3 if "openuikit" in row["source"] else 1 for row in rows]
        trust = 1 / noise**2
        for _ in range(30):
            numbers = np.linalg.solve(features.T @ (features * trust[:, None]) + prior, features.T @ (wanted * trust))
            trust = 1 / (noise**2 + (features @ numbers - wanted) ** 2 / 4)
        return np.asarray(np.round(numbers, 1), np.float64)

    def errors(self, numbers: Numbers, rows: list[Row]) -> list[float]:
        """In per cent, after rounding up to a pixel as a label does."""
        errors = []
        for row in rows:
            exact = self.known_width(row) + float(self.features(row) @ numbers)
            width = math.ceil(exact * row["scale"]) / row["scale"]
            least = row["width"] - 1 if row.get("wholePoints") else row["width"]
            errors.append(100 * max(width - row["width"], least - width, 0) / row["width"])
        return errors

    def swift(self, numbers: Numbers) -> str:
        counts = [len(knots) for knots in (WEIGHTS, WEIGHTS, FINE_SIZES, FINE_WEIGHTS, CHARACTERS, CHARACTERS)]
        text, display, by_size, by_weight, own, boldness, large = np.split(numbers, np.cumsum(counts))
        tracking = {size: value + shares(size, FINE_SIZES) @ by_size for size, value in self.tracking.items()}
        weights = range(100, 1000, 100)
        spacing = {w: shares(w, WEIGHTS) @ text + shares(w, FINE_WEIGHTS) @ by_weight for w in weights}
        curves = {
            "tracking": ("By size: Apple's published tracking, with what the fit adds.", tracking),
            "displayBlend": ("By size: how far the display design has taken over.", self.blend),
            "textSpacing": ("By weight.", spacing),
            "displaySpacing": ("By weight: what the display design adds.", dict(zip(WEIGHTS, display, strict=True))),
        }
        lines = ["// Written by Support/fit_system_font.py. Lengths are thousandths of the size.", ""]
        lines += ["import ViewTree", "", "enum SystemFontFit {"]
        lines += ["/// In points.", f"static let largeSize: Double = {LARGE_SIZE}", ""]
        lines += ["/// The characters that follow the tilde in the lists.", f'static let signs = "{SIGNS}"', ""]
        for name, (about, curve) in curves.items():
            pairs = ", ".join(f"{key:g}: {round(value, 2) + 0:g}" for key, value in curve.items())
            lines += [f"/// {about}", f"static let {name}: Curve = [{pairs}]", ""]
        for name, about, values in [
            ("own", "What each character from the space on adds.", own),
            ("boldness", "What it adds for each 300 of weight above 400.", boldness),
            ("large", "What it adds from `largeSize` on.", large),
        ]:
            lines += [f"/// {about}", f"static let {name}: [Double] = [{', '.join(f'{v + 0:g}' for v in values)}]", ""]
        return "\n".join(lines[:-1]) + "\n}\n"


def covariance() -> Numbers:
    """Capitals tend to move together, and so do small letters and digits. That helps those that few rows have."""
    kinds = np.array([unicodedata.category(one) if one.isalnum() else one for one in CHARACTERS])
    alike = np.eye(len(CHARACTERS)) + 2 * (kinds[:, None] == kinds)
    # Signs differ more between fonts than letters do.
    alike += np.diag([0 if one.isalnum() else 24 for one in CHARACTERS])
    curves = [SPACING_SPREAD] * 2 * len(WEIGHTS) + [FINE_SPREAD] * len(FINE_SIZES + FINE_WEIGHTS)
    result = np.diag(np.square(curves + [0] * len(SPREADS) * len(CHARACTERS)))
    result[len(curves) :, len(curves) :] = np.kron(np.diag(np.square(list(SPREADS.values()))), alike)
    return result


@functools.cache
def load(path: Path) -> hb.Font:
    return hb.Font(hb.Face(hb.Blob.from_file_path(path)))


def interpolate(curve: dict[float, float], at: float) -> float:
    return float(np.interp(at, list(curve), list(curve.values())))


def shares(at: float, knots: list[int]) -> Numbers:
    """How much each knot's value counts at a point of a curve."""
    return np.array([np.interp(at, knots, unit) for unit in np.eye(len(knots))])


def rounding(row: Row) -> float:
    """The step that the recorded width was rounded up to."""
    return 1 if row.get("wholePoints") else 1 / row["scale"]


def setting(row: Row) -> tuple[str, float, int]:
    return row["text"], row["size"], row["weight"]


def saved_rows(path: Path) -> list[Row]:
    """The labels of one line in a plain system font that nothing gives a width."""
    document = ElementTree.parse(path).getroot()
    widths = [tie for tie in document.iter("constraint") if tie.get("firstAttribute") == "width"]
    tied = {tie.get(item) for tie in widths for item in ("firstItem", "secondItem")}
    rows: list[Row] = []
    for label in document.iter("label"):
        font, frame, text = label.find("fontDescription"), label.find("rect"), label.get("text", "")
        is_solved = label.get("translatesAutoresizingMaskIntoConstraints") == "NO" and label.get("id") not in tied
        if font is None or frame is None or not is_solved or not text or not set(text) <= set(CHARACTERS):
            continue
        is_stale = {"misplaced", "ambiguous", "fixedFrame"} & set(label.attrib)
        if is_stale or font.get("type") not in ("system", "boldSystem") or set(widths) & set(label.iter()):
            continue
        width = float(frame.get("width", 0))
        weight = font.get("weight", "bold" if font.get("type") == "boldSystem" else "regular")
        rows.append(
            {
                "text": text,
                "size": float(font.get("pointSize", 17)),
                "weight": 100 + 100 * SAVED_WEIGHTS.index(weight),
                "scale": 2 if (2 * width).is_integer() else 3,
                "width": width,
                "source": "",
                "wholePoints": width.is_integer(),
            }
        )
    return rows


def main(labels: Path, published: Path, inter: Path, output: Path, *apps: Path) -> None:
    rows: list[Row] = [row for row in json.loads(labels.read_text()) if "width" in row and "\n" not in row["text"]]
    held_out = [row for row in rows if row["source"].startswith(HELD_OUT_APPS)]
    fitted = [row for row in rows if row not in held_out]
    model = Model(published, inter)
    numbers = model.fit(fitted)
    files = sorted(path for app in apps for kind in ("xib", "storyboard") for path in app.rglob(f"*.{kind}"))
    saved = {(*setting(row), row["width"]): row for path in files for row in saved_rows(path)}
    known = {setting(row) for row in rows}
    # A label that is far from the first fit was stretched or squeezed.
    fitted += [
        row
        for row in saved.values()
        if setting(row) not in known
        and row["size"] * row["width"] > 0
        and model.errors(numbers, [row])[0] < max(3, 200 / row["width"])
    ]
    numbers = model.fit(fitted)
    output.write_text(model.swift(numbers))
    for name, part in [("fitted", fitted), ("held out", held_out)]:
        median, high = np.percentile(model.errors(numbers, part), [50, 95])
        print(f"{len(part)} rows {name}: median {median:.2f}%, 95th percentile {high:.2f}%")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
