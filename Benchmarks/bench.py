"""Runs the benchmark, or some parts of it, and prints Markdown tables."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import against_peers
import backend
import brush
import cards
import chat
import clips
import content
import editor
import jobs
import layout
import lottie
import motion
import screens
import service
import view_code
import workloads

PARTS: dict[str, Callable[[dict[str, Path]], None]] = {
    "backend": backend.run,
    "peers": against_peers.run,
    "growth": against_peers.growth,
    "chat": chat.run,
    "editor": editor.run,
    "cards": cards.run,
    "screens": screens.run,
    "brush": brush.run,
    "motion": motion.run,
    "clips": clips.run,
    "lottie": lottie.run,
    "photos": content.photos,
    "exports": content.exports,
    "layout": layout.run,
    "views": view_code.run,
    "service": service.run,
    "jobs": jobs.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="any of: " + ", ".join(PARTS))
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"unknown parts {sorted(unknown)}; the parts are {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as folder:
        scenes = workloads.write(Path(folder), arguments.seed)
        for name in arguments.parts or PARTS:
            PARTS[name](scenes)


if __name__ == "__main__":
    main()
