"""Chromium's 2D canvas, without a GPU, drawing the workloads: the faster build of Skia."""

import base64
import json
from pathlib import Path

from playwright.sync_api import Browser

SCRIPT = Path(__file__).with_suffix(".js").read_text()


class Canvas:
    def __init__(self, browser: Browser, scene: Path, assets: list[str]) -> None:
        files = {name: base64.b64encode((scene.parent / name).read_bytes()).decode() for name in assets}
        self.page = browser.new_page()
        self.page.evaluate(SCRIPT, {"scene": json.loads(scene.read_bytes()), "files": files})

    def time_once(self) -> float:
        """Milliseconds, measured in the page."""
        return float(self.page.evaluate("timeOnce()"))

    def save_and_close(self, path: Path) -> None:
        path.write_bytes(
            base64.b64decode(self.page.evaluate("async () => new Uint8Array(await picture.arrayBuffer()).toBase64()"))
        )
        self.page.close()
