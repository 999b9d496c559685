"""A chat screen of 300 labels in mixed scripts, beside Skia's paragraph layout."""

import json
import os
import random
import time
from pathlib import Path

import skia
from measure import RENDER, medians, table, wall, warm

FONTS = Path(os.environ.get("VIEWRASTER_DATA", "/usr/local/share/viewraster")) / "fonts"
FONT_FILES = [
    "inter/Inter-Regular.otf",
    "noto/NotoSansArabic-Regular.ttf",
    "noto/NotoSansDevanagari-Regular.ttf",
    "noto/NotoSansThai-Regular.ttf",
    "noto-cjk/NotoSansCJK-Regular.ttc",
    "emoji-17/NotoColorEmoji.ttf",
]
PHRASES = [
    "See you at the station at nine",
    "Did you get the tickets? 🎟️",
    "That was the best day 😂😂",
    "Встретимся у входа в парк",
    "明天下午三点在咖啡馆见面",
    "今日はとても楽しかったです",
    "سأصل بعد عشر دقائق",
    "कल सुबह मिलते हैं",
    "แล้วเจอกันพรุ่งนี้นะ",
    "Não esqueças o guarda-chuva ☔",
]
COLUMNS, COLUMN_WIDTH, ROW_HEIGHT, SCALE, SIZE = 5, 300, 64, 2, 15


def run(scenes: dict[str, Path]) -> None:
    folder = scenes["story"].parent
    fonts = skia.textlayout.TypefaceFontProvider()
    for name in FONT_FILES:
        fonts.registerTypeface(skia.Typeface.MakeFromFile(str(FONTS / name)), name)
    rows: list[list[str | float]] = [["Labels", "cold, ms", "warm, ms", "Skia warm, ms", "warm, against Skia"]]
    rows += [_compare(count, folder, fonts) for count in (300, 1200)]
    table(f"A chat screen, against skia-python {skia.__version__}", rows)


def _compare(count: int, folder: Path, fonts: skia.FontMgr) -> list[str | float]:
    rng = random.Random(1)
    messages = [" ".join(rng.choices(PHRASES, k=rng.randint(1, 3))) for _ in range(count)]
    scene = folder / "chat.json"
    scene.write_text(json.dumps(_scene(messages)))
    collection = skia.textlayout.FontCollection()
    collection.setDefaultFontManager(fonts)
    cold, hot, peer = medians(
        lambda: wall(RENDER, scene, folder / "chat.png"),
        lambda: warm(scene, rounds=3)["total"],
        lambda: _skia(messages, collection, folder / "chat.skia.png"),
        rounds=3,
    )
    return [str(count), cold, hot, peer, f"{peer / hot:.2f}×"]


def _bubble(index: int) -> list[int]:
    return [index % COLUMNS * COLUMN_WIDTH + 4, index // COLUMNS * ROW_HEIGHT + 2, COLUMN_WIDTH - 8, ROW_HEIGHT - 4]


def _size(messages: list[str]) -> list[int]:
    return [COLUMNS * COLUMN_WIDTH, len(messages) // COLUMNS * ROW_HEIGHT]


def _scene(messages: list[str]) -> object:
    look = {"backgroundColor": "#e9e9eb", "cornerRadius": 14, "numberOfLines": 3, "textInsets": [0, 10, 0, 10]}
    labels = [{"frame": _bubble(n), "text": text, "font": {"size": SIZE}, **look} for n, text in enumerate(messages)]
    return {"size": _size(messages), "scale": SCALE, "backgroundColor": "white", "subviews": labels}


def _skia(messages: list[str], collection: skia.textlayout.FontCollection, output: Path) -> float:
    """Milliseconds to lay out, draw and encode, with the fonts loaded."""
    start = time.perf_counter()
    surface = skia.Surface(*(SCALE * side for side in _size(messages)))
    canvas = surface.getCanvas()
    canvas.clear(skia.ColorWHITE)
    canvas.scale(SCALE, SCALE)
    letters = skia.textlayout.TextStyle()
    letters.setFontSize(SIZE)
    letters.setFontFamilies(FONT_FILES)
    letters.setForegroundPaint(skia.Paint(Color=skia.ColorBLACK, AntiAlias=True))
    style = skia.textlayout.ParagraphStyle()
    style.setTextStyle(letters)
    unicode, grey = skia.Unicodes.ICU.Make(), skia.Paint(Color=0xFFE9E9EB, AntiAlias=True)
    for index, text in enumerate(messages):
        x, y, width, height = _bubble(index)
        canvas.drawRoundRect(skia.Rect.MakeXYWH(x, y, width, height), 14, 14, grey)
        builder = skia.textlayout.ParagraphBuilder.make(style, collection, unicode)
        builder.addText(text)
        paragraph = builder.Build()
        paragraph.layout(width - 20)
        paragraph.paint(canvas, x + 10, y + (height - paragraph.Height) / 2)
    surface.makeImageSnapshot().save(str(output), skia.kPNG)
    return 1000 * (time.perf_counter() - start)
