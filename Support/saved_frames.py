"""Counts the views of whole apps that land within a point of where Xcode saved them.

Usage: saved_frames.py RENDER APP-FOLDER... [--misses FILE.json]

Each controller's view, cell and top-level view is laid out at its saved size, with the frames of its constrained
views taken out. A view with `fixedFrame` cannot miss, and is not counted. Xcode saves no safe area, so the best
of those that its canvas has is taken.
"""

import argparse
import json
import subprocess
import tempfile
import xml.etree.ElementTree as ElementTree
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

Element = ElementTree.Element
CELLS = ("tableViewCell", "collectionViewCell", "collectionReusableView")
# Top and bottom, by the device that Xcode showed. A navigation bar or a tab bar may add to each.
SAFE_AREAS = {
    "retina4_7": [(20, 0)],
    "retina5_9": [(44, 34), (50, 34)],
    "retina6_0": [(47, 34)],
    "retina6_1": [(44, 34), (48, 34), (96, 68)],
    "retina6_5": [(44, 34)],
    "retina6_12": [(59, 34), (118, 68)],
    "retina6_3": [(62, 34), (124, 68)],
    "retina6_7": [(47, 34)],
    "retina6_72": [(59, 34)],
}


class Result(NamedTuple):
    file: str
    root: str
    view: str
    saved: list[float]
    found: list[float] | None

    @property
    def lands(self) -> bool:
        return self.found is not None and all(abs(a - b) <= 1.001 for a, b in zip(self.saved, self.found, strict=True))


def frame(view: Element) -> list[float] | None:
    rect = view.find("rect[@key='frame']")
    return None if rect is None else [float(rect.get(key, 0)) for key in ("x", "y", "width", "height")]


def roots(document: Element) -> Iterator[Element]:
    for objects in document.iter("objects"):
        for top in objects:
            view = top.find("*[@key='view']") if top.tag.endswith("Controller") else top
            if view is not None and view.tag not in CELLS:
                yield view
    yield from (cell for cell in document.iter() if cell.tag in CELLS)


def views_in(view: Element) -> Iterator[Element]:
    for child in view:
        if child.tag not in CELLS:
            yield child
            yield from views_in(child)


def safe_areas(document: Element, root: Element) -> list[tuple[int, int]]:
    device = document.find("device")
    bare = [(0, 0)] + SAFE_AREAS.get("" if device is None else device.get("id", ""), [(20, 0), (24, 20)])
    bars = [(0, 0), (44, 0), (44, 49), (0, 49), (44, 44), (56, 0), (54, 0), (96, 0), (96, 49), (50, 0)]
    return [(0, 0)] if root.tag in CELLS else [(top + a, bottom + b) for a, b in bars for top, bottom in bare]


def measure(render: str, path: Path, fonts: Path) -> list[Result]:
    try:
        tree = ElementTree.parse(path)
    except ElementTree.ParseError:
        return []
    document = tree.getroot()
    if not document.get("targetRuntime", "").startswith("iOS"):
        return []
    sizes = {root: box[2:] for root in roots(document) if (box := frame(root)) and min(box[2:]) > 0}
    saved: dict[Element, list[float]] = {}
    for view in document.iter():
        is_solved = view.get("translatesAutoresizingMaskIntoConstraints") == "NO" and view.get("fixedFrame") != "YES"
        if is_solved and view not in sizes and (box := frame(view)):
            saved[view] = box
            view.remove(view.findall("rect[@key='frame']")[0])
    outlets = [(outlet.get("destination"), outlet.get("property")) for outlet in document.iter("outlet")]

    def attempt(file: str, root: Element, insets: tuple[int, int]) -> list[Result]:
        command = [
            render,
            "inspect",
            file,
            "--json",
            "--root",
            root.attrib["id"],
            "--size",
            "{}x{}".format(*sizes[root]),
        ]
        command += ["--safe-area", "{},0,{},0".format(*insets)]
        command += ["--fonts", str(fonts)] if document.find("customFonts") is not None else []
        report = subprocess.run(command, capture_output=True, check=False).stdout
        found = {view.get("id"): view["frame"] for view in json.loads(report)["views"]} if report else {}
        results = []
        for view in views_in(root):
            names = [view.get("id")] + [name for target, name in outlets if target == view.get("id")]
            box = next((found[name] for name in names if name in found), None)
            # A view that the size class leaves out is in no picture.
            if view in saved and (box or not found):
                results.append(Result(str(path), root.attrib["id"], view.attrib["id"], saved[view], box))
        return results

    results: list[Result] = []
    with tempfile.NamedTemporaryFile(suffix=path.suffix) as copy:
        tree.write(copy.name, encoding="UTF-8")
        for root in (root for root in sizes if any(view in saved for view in views_in(root))):
            tried = []
            for insets in safe_areas(document, root):
                tried.append(attempt(copy.name, root, insets))
                if all(result.lands for result in tried[-1]) or tried[1:2] == tried[:1]:
                    break
            results += max(tried, key=lambda some: sum(result.lands for result in some))
    return results


def measure_app(render: str, app: Path) -> list[Result]:
    files = sorted([*app.rglob("*.xib"), *app.rglob("*.storyboard")])
    with tempfile.TemporaryDirectory() as fonts, ThreadPoolExecutor(2) as pool:
        for name, font in {font.name: font for font in app.rglob("*.[ot]tf")}.items():
            (Path(fonts) / name).write_bytes(font.read_bytes())
        return [result for some in pool.map(lambda file: measure(render, file, Path(fonts)), files) for result in some]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("render")
    parser.add_argument("apps", nargs="+", type=Path)
    parser.add_argument("--misses", type=Path)
    arguments = parser.parse_args()
    results = {str(app): measure_app(arguments.render, app) for app in arguments.apps}
    results["all"] = [result for some in results.values() for result in some]
    for name, some in results.items():
        landed = sum(result.lands for result in some)
        print(f"{name}: {landed} of {len(some)} ({landed / max(1, len(some)):.1%})")
    if arguments.misses:
        arguments.misses.write_text(json.dumps([result._asdict() for result in results["all"] if not result.lands]))


if __name__ == "__main__":
    main()
