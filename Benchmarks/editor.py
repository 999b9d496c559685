"""The example editor story over a 12 MP photo and a 33-point LUT, beside skia-python."""

import json
import time
from pathlib import Path
from typing import TypedDict

import numpy as np
import skia
from chat import FONTS
from measure import RENDER, at_least, at_most, mean_difference, medians, table, wall, warm
from numpy.typing import NDArray
from skia_peer import SAMPLING

SCENES = Path(__file__).resolve().parent.parent / "Scenes"
NODES = 33
CLAMP = skia.TileMode.kClamp
# Skia has no 3D table. This is the usual shader: two bilinear reads from a strip of slices.
GRADE = f"""
uniform shader photo, strip;
half4 main(float2 at) {{
  float3 node = photo.eval(at).rgb * {NODES - 1};
  float slice = floor(node.b);
  float2 place = float2(slice * {NODES} + node.r, node.g) + 0.5;
  half3 color = mix(strip.eval(place).rgb, strip.eval(place + float2({NODES}, 0)).rgb, node.b - slice);
  float far = length(at / float2(180, 320) - 1) * 0.70711;
  return half4(color * (1 - 0.45 * smoothstep(0.4, 1, far)), 1);
}}"""


class Layer(TypedDict, total=False):
    """The keys that are changed."""

    image: str
    filters: list[dict[str, object]]
    subviews: list["Layer"]


def run(scenes: dict[str, Path]) -> None:
    folder = scenes["story"].parent
    cube = _cube()
    lines = [" ".join(f"{value:.6f}" for value in node) for node in cube.reshape(-1, 3)]
    (folder / "grade.cube").write_text("\n".join([f"LUT_3D_SIZE {NODES}", *lines]))
    graded, plain = _write(folder, "graded", [{"lut": "grade.cube"}]), _write(folder, "plain", [])
    rows: list[list[str | float]] = [["", "Skia warm, ms", "cold, ms", "against Skia", "mean difference, levels"]]
    rows += [_compare(graded, cube, ending) for ending in ("png", "jpg")]
    table(f"An editor's story, against skia-python {skia.__version__}", rows)
    total, hot, without = medians(
        lambda: warm(graded, rounds=3)["total"], lambda: _drawing(graded), lambda: _drawing(plain), rounds=15
    )
    share = at_most(100 * (hot - without) / total, 10, "%")
    table("Its LUT, read and applied, warm", [["story, ms", "LUT, ms", "share"], [total, hot - without, share]])


def _drawing(scene: Path) -> float:
    """The stages that a LUT adds to. The others would only add their noise."""
    stages = warm(scene, rounds=3)
    return stages["resolve"] + stages["paint"]


def _compare(scene: Path, cube: NDArray[np.float64], ending: str) -> list[str | float]:
    ours, theirs = scene.with_name(f"editor.{ending}"), scene.with_name(f"editor.skia.{ending}")
    cold, peer = medians(lambda: wall(RENDER, scene, ours), lambda: _skia(scene.parent, cube, theirs), rounds=5)
    ratio = at_least(peer / cold, 4) if ending == "png" else f"{peer / cold:.2f}×"
    return [ending.upper(), peer, cold, ratio, mean_difference(ours, theirs)]


def _cube() -> NDArray[np.float64]:
    """A warm grade, by blue, green and red."""
    blue, green, red = np.meshgrid(*[np.linspace(0, 1, NODES)] * 3, indexing="ij")
    return np.stack([0.05 + 0.95 * red**0.8, 0.03 + 0.9 * green + 0.05 * red, 0.08 + 0.8 * blue**1.1], -1)


def _write(folder: Path, name: str, grade: list[dict[str, object]]) -> Path:
    text = (SCENES / "examples/retouch.json").read_text().replace("../assets", str(SCENES / "assets"))
    scene: dict[str, Layer] = json.loads(text)
    photo = scene["root"]["subviews"][0]
    photo["image"] = "photo.jpg"
    photo["filters"][:1] = grade
    (folder / f"{name}.json").write_text(json.dumps(scene))
    return folder / f"{name}.json"


def _skia(folder: Path, cube: NDArray[np.float64], output: Path) -> float:
    """Milliseconds to decode, draw and encode, with the table, the shader and the fonts ready."""
    grade = _grade(cube)
    bold, regular = (skia.Typeface.MakeFromFile(str(FONTS / f"inter/Inter-{name}.otf")) for name in ("Bold", "Regular"))
    start = time.perf_counter()
    surface = skia.Surface.MakeRaster(skia.ImageInfo.MakeN32(1080, 1920, skia.kOpaque_AlphaType))
    canvas = surface.getCanvas()
    canvas.scale(3, 3)
    photo = skia.Image.open(str(folder / "photo.jpg")).makeRasterImage(skia.Image.kDisallow_CachingHint)
    zoom = 640 / photo.height()
    place = skia.Matrix.Translate(180 - zoom * photo.width() / 2, 0).preScale(zoom, zoom)
    grade.setChild("photo", photo.makeShader(CLAMP, CLAMP, SAMPLING, place))
    canvas.drawPaint(skia.Paint(Shader=grade.makeShader()))
    _note(surface, skia.Font(bold, 25))
    _brushes(canvas)
    _sticker(canvas)
    _bubble(canvas, skia.Font(regular, 16))
    surface.makeImageSnapshot().save(str(output), *((skia.kPNG,) if output.suffix == ".png" else (skia.kJPEG, 90)))
    return 1000 * (time.perf_counter() - start)


def _grade(cube: NDArray[np.float64]) -> skia.RuntimeShaderBuilder:
    slices = np.dstack([255 * cube.transpose(1, 0, 2, 3).reshape(NODES, -1, 3), np.full((NODES, NODES**2), 255)])
    strip = skia.Image.fromarray(np.ascontiguousarray(slices.round(), np.uint8), skia.kRGBA_8888_ColorType)
    builder = skia.RuntimeShaderBuilder(skia.RuntimeEffect.MakeForShader(GRADE))
    builder.setChild("strip", strip.makeShader(CLAMP, CLAMP, skia.SamplingOptions(skia.FilterMode.kLinear)))
    return builder


def _pen(color: int, width: float, mode: skia.BlendMode = skia.BlendMode.kSrcOver) -> skia.Paint:
    style = {"Style": skia.Paint.kStroke_Style, "StrokeCap": skia.Paint.kRound_Cap, "AntiAlias": True}
    return skia.Paint(Color=color, StrokeWidth=width, BlendMode=mode, **style)


def _note(surface: skia.Surface, font: skia.Font) -> None:
    canvas = surface.getCanvas()
    behind = surface.makeImageSnapshot(skia.IRect(0, 84, 1080, 648))
    with skia.AutoCanvasRestore(canvas):
        canvas.clipRRect(skia.RRect.MakeRectXY(skia.Rect.MakeXYWH(36, 70, 288, 104), 20, 20), True)
        frost = skia.Paint(ImageFilter=skia.ImageFilters.Blur(14, 14))
        canvas.drawImageRect(behind, skia.Rect(0, 28, 360, 216), skia.SamplingOptions(), frost)
        canvas.drawColor(0xD0FFFFFF)
    for line, baseline in [("Up before dawn, and", 116), ("worth every step", 146)]:
        canvas.drawString(line, 180 - font.measureText(line) / 2, baseline, font, skia.Paint(AntiAlias=True))


def _brushes(canvas: skia.Canvas) -> None:
    canvas.drawPath(
        skia.Path().moveTo(84, 140).quadTo(180, 135, 276, 138), _pen(0xFFFFE93B, 24, skia.BlendMode.kMultiply)
    )
    canvas.saveLayer(skia.Rect(20, 220, 180, 360))
    heart = skia.Path().moveTo(100, 350).cubicTo(10, 290, 50, 205, 100, 255).cubicTo(150, 205, 190, 290, 100, 350)
    canvas.drawPath(heart, _pen(0xFFFF0064, 12))
    canvas.drawLine(30, 315, 175, 262, _pen(0, 14, skia.BlendMode.kClear))
    canvas.restore()
    canvas.drawCircle(308, 534, 20, skia.Paint(Color=0x55000000, AntiAlias=True))
    canvas.drawArc(skia.Rect(288, 514, 328, 554), -90, 252, False, _pen(0xFFFFFFFF, 4))


def _sticker(canvas: skia.Canvas) -> None:
    """A dilation stands in for the die-cut edge."""
    art = skia.SVGDOM.MakeFromStream(skia.Stream.MakeFromFile(str(SCENES / "assets/badge.svg")))
    art.setContainerSize(skia.Size(130, 130))
    white = skia.ColorFilters.Blend(skia.ColorWHITE, skia.BlendMode.kSrcIn)
    edge = skia.ImageFilters.ColorFilter(white, skia.ImageFilters.Dilate(4, 4))
    cut = skia.ImageFilters.Xfermode(skia.BlendMode.kSrcOver, edge)
    canvas.saveLayer(
        skia.Rect(160, 300, 360, 510), skia.Paint(ImageFilter=skia.ImageFilters.DropShadow(0, 4, 6, 6, 0x59000000, cut))
    )
    canvas.rotate(12, 262, 400)
    canvas.translate(197, 335)
    art.render(canvas)
    canvas.restore()


def _bubble(canvas: skia.Canvas, font: skia.Font) -> None:
    image = skia.Image.open(str(SCENES / "assets/bubble.png"))
    columns = [(0, 78, 24, 50), (78, 84, 50, 242), (84, 138, 242, 260)]
    for top, bottom, y0, y1 in [(0, 54, 500, 518), (54, 60, 518, 550), (60, 114, 550, 568)]:
        for left, right, x0, x1 in columns:
            canvas.drawImageRect(image, skia.Rect(left, top, right, bottom), skia.Rect(x0, y0, x1, y1), SAMPLING)
    for line, baseline in [("Wish you were here! Next", 530), ("time you're coming", 550)]:
        canvas.drawString(line, 46, baseline, font, skia.Paint(Color=skia.ColorWHITE, AntiAlias=True))
