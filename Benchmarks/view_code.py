"""UIKit code against the same scene from JSON, and its growth."""

import subprocess
from pathlib import Path

import layout
from measure import BINARIES, at_most, medians, table, warm


def run(scenes: dict[str, Path]) -> None:
    chain = layout.chain(scenes["story"].parent, 1000)
    scene, views, more_views, calls, more_calls = medians(
        lambda: warm(chain, "layout", 3)["total"],
        lambda: _time("chain", 1000, 3),
        lambda: _time("chain", 10_000, 1),
        lambda: _time("drawing", 10_000, 3),
        lambda: _time("drawing", 100_000, 1),
        rounds=5,
    )
    table(
        "View code",
        [
            ["", "ms", ""],
            ["1,000 constrained views from JSON, read and laid out", scene, ""],
            ["The same as UIViews, built, laid out and captured", views, "against JSON: " + at_most(views / scene, 2)],
            ["10,000 UIViews", more_views, "against 1,000: " + at_most(more_views / views, 15)],
            ["10,000 CGContext calls under three clips, painted", calls, ""],
            ["100,000 calls", more_calls, "against 10,000: " + at_most(more_calls / calls, 15)],
        ],
    )


def _time(job: str, count: int, rounds: int) -> float:
    return float(subprocess.check_output([BINARIES / "views-bench", job, str(count), str(rounds)]))
