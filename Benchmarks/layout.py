"""A chain of constrained views, against kiwisolver on the same system."""

import json
import subprocess
import time
from pathlib import Path

import kiwisolver
from measure import RENDER, at_least, at_most, medians, table, warm

WIDTH = 390


def run(scenes: dict[str, Path]) -> None:
    short, long = (chain(scenes["story"].parent, count) for count in (1000, 10_000))
    frames = [
        view["frame"] for view in json.loads(subprocess.check_output([RENDER, "inspect", "--json", short]))["views"][1:]
    ]
    if frames != _kiwi(1000)[1]:
        raise SystemExit("kiwisolver and ViewRaster disagree about the chain's frames")
    ours, more, kiwi = medians(
        lambda: warm(short, "layout", 3)["layout"],
        lambda: warm(long, "layout", 1)["layout"],
        lambda: _kiwi(1000)[0],
        rounds=5,
    )
    table(
        "Layout of a chain",
        [
            ["", "ms", ""],
            ["1,000 views", at_most(ours, 100, ""), ""],
            [f"kiwisolver {kiwisolver.__version__}, 1,000 views", kiwi, "against it: " + at_least(kiwi / ours, 1)],
            ["10,000 views", more, "against 1,000: " + at_most(more / ours, 15)],
        ],
    )


def chain(folder: Path, count: int) -> Path:
    """Each view lies under the last, is as wide as it, and has an intrinsic height."""
    constraints = ["v0.top == root.top + 8", "v0.left == root.left + 16", "v0.right == root.right - 16"]
    for i in range(1, count):
        constraints += [
            f"v{i}.top == v{i - 1}.bottom + 8",
            f"v{i}.left == v{i - 1}.left",
            f"v{i}.width == v{i - 1}.width",
        ]
    views = [{"id": f"v{i}", "intrinsicContentSize": [-1, 20 + i % 7]} for i in range(count)]
    path = folder / f"chain{count}.json"
    path.write_text(json.dumps({"size": [WIDTH, 844], "root": {"constraints": constraints, "subviews": views}}))
    return path


def _kiwi(count: int) -> tuple[float, list[list[float]]]:
    """Only the solver's own work is timed, not Python's building of the constraints."""
    frames = [[kiwisolver.Variable() for _ in range(4)] for _ in range(count)]
    x, y, width, _ = frames[0]
    constraints = [y == 8, x == 16, x + width == WIDTH - 16]
    for above, (x, y, width, _) in zip(frames, frames[1:], strict=False):
        constraints += [y == above[1] + above[3] + 8, x == above[0], width == above[2]]
    for i, (*_, height) in enumerate(frames):
        constraints += [(height <= 20 + i % 7) | "weak", (height >= 20 + i % 7) | "strong"]
    start = time.perf_counter()
    solver = kiwisolver.Solver()
    for constraint in constraints:
        solver.addConstraint(constraint)
    solver.updateVariables()
    return 1000 * (time.perf_counter() - start), [[variable.value() for variable in frame] for frame in frames]
