"""A screen of text and a share card on one thread, beside Takumi, the fastest peer found for both."""

import html
import json
from functools import partial
from pathlib import Path

import cards
from chat import FONTS
from measure import ONE_THREAD, RENDER, at_least, at_most, medians, table, timed, wall, warm
from PIL import Image
from takumi_py import FontResource, ImageResource, Renderer
from workloads import generator

WORDS = [*cards.WORDS, "the", "of", "a", "and", "with", "over", "under"]
CARD_COUNT = 200


def run(scenes: dict[str, Path]) -> None:
    rng, folder = generator(scenes), scenes["story"].parent / "screens"
    peer = Renderer(load_default_fonts=False)
    for cut, weight in (("Regular", 400), ("Bold", 700)):
        face = (FONTS / f"inter/Inter-{cut}.otf").read_bytes()
        peer.register_font(FontResource(face, name="Inter", weight=weight, generic_family="sans-serif"))
    rows = cards.write(folder, Image.open(folder.parent / "photo.jpg"), CARD_COUNT)
    texts = [" ".join(rng.choices(WORDS, k=rng.randint(12, 20))) for _ in range(14)]
    screen = folder / "screen.json"
    screen.write_text(json.dumps(_screen(texts)))
    wall(RENDER, screen, folder / "screen.png")

    batch = [RENDER, "batch", folder / "card.json", folder / "ours", "--data", folder / "all.csv", "--jobs", 1]
    text_times = medians(
        lambda: warm(screen, environment=ONE_THREAD)["total"], partial(timed, partial(_takumi_screen, peer, texts))
    )
    card_times = medians(
        lambda: wall(*batch, environment=ONE_THREAD) / CARD_COUNT,
        lambda: timed(lambda: [_takumi_card(peer, name, folder / avatar) for name, avatar in rows]) / CARD_COUNT,
        rounds=3,
    )
    jobs = [
        ("Screen of text", text_times, folder / "screen.png", _takumi_screen(peer, texts)),
        ("Share card", card_times, folder / "ours/1.png", _takumi_card(peer, rows[0][0], folder / rows[0][1])),
    ]
    lines: list[list[str | float]] = [["", "ours, ms", "Takumi, ms", "against Takumi", "our KB", "size against Takumi"]]
    for name, (mine, its), file, theirs in jobs:
        size = file.stat().st_size
        lines.append([name, mine, its, at_least(its / mine, 4), size / 1000, at_most(size / len(theirs), 1.3)])
    table("Against Takumi, on one thread", lines)


def _screen(texts: list[str]) -> dict[str, object]:
    """A phone's screen of wrapped labels in bubbles."""
    bubbles = [
        {"frame": [12, 8 + 59 * row, 366, 54], "backgroundColor": "#e9e9eb", "cornerRadius": 16, "text": text}
        | {"numberOfLines": 2, "font": {"size": 15}, "textInsets": [0, 12, 0, 12]}
        for row, text in enumerate(texts)
    ]
    return {"size": [390, 844], "scale": 3, "root": {"backgroundColor": "white", "subviews": bubbles}}


def _takumi_screen(peer: Renderer, texts: list[str]) -> bytes:
    bubbles = "".join(
        f'<div style="position:absolute;left:12px;top:{8 + 59 * row}px;width:366px;height:54px;box-sizing:border-box;'
        f'padding:9px 12px;background:#e9e9eb;border-radius:16px;font-size:15px;line-height:18px;line-clamp:2">'
        f"{html.escape(text)}</div>"
        for row, text in enumerate(texts)
    )
    page = f'<div style="position:relative;width:390px;height:844px;background:white">{bubbles}</div>'
    return bytes(peer.render_html(page, width=1170, height=2532, device_pixel_ratio=3))


def _takumi_card(peer: Renderer, name: str, avatar: Path) -> bytes:
    page = f"""<div style="position:relative;width:1200px;height:630px;background:linear-gradient(#1c1c3a,#5e2b97)">
      <img src="a" style="position:absolute;left:96px;top:155px;width:320px;height:320px;border-radius:160px;
        border:8px solid white;box-sizing:border-box"/>
      <div style="position:absolute;left:472px;top:228px;font-size:60px;font-weight:700;color:white">{html.escape(name)}</div>
      <div style="position:absolute;left:472px;top:326px;font-size:44px;color:#d9ccf0">{cards.LINE}</div></div>"""
    images = [ImageResource("a", avatar.read_bytes(), cache="none")]
    return bytes(peer.render_html(page, width=1200, height=630, images=images))
