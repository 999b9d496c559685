"""Skia (CPU raster, one thread) rendering the workloads.py scene format: the peer to beat.

The scene is recorded into an SkPicture first, so Python's cost stays out of Skia's figure.
"""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypedDict

import skia

SAMPLING = skia.SamplingOptions(skia.FilterMode.kLinear, skia.MipmapMode.kNearest)  # Faster than trilinear.


class View(TypedDict, total=False):
    """The keys that the workloads use."""

    frame: list[float]
    bounds: list[float]
    center: list[float]
    transform: list[float]
    backgroundColor: str
    cornerRadius: float
    borderWidth: float
    borderColor: str
    alpha: float
    clipsToBounds: bool
    image: str
    contentMode: str
    shadowColor: str
    shadowOpacity: float
    shadowRadius: float
    shadowOffset: list[float]
    subviews: list["View"]


class Scene(TypedDict):
    size: list[float]
    scale: float
    root: View


def skia_render(scene_path: Path, out_path: Path) -> dict[str, float]:
    """Render to PNG (JPEG quality 90 for a .jpg path) and return seconds per stage.

    `load` is Python's JSON parsing, culling and recording. `native` is decode + draw + encode
    (with file reads and writes): the figure to beat.
    """
    times = dict.fromkeys(("load", "decode", "draw", "encode"), 0.0)
    images: dict[str, skia.Image] = {}

    @contextmanager
    def stage(name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        times[name] += time.perf_counter() - start

    def image(name: str) -> skia.Image:  # Decoded once, and only if a visible view shows it.
        if name not in images:
            with stage("decode"):
                data = skia.Data.MakeFromFileName(str(scene_path.parent / name))
                images[name] = skia.Image.MakeFromEncoded(data).makeRasterImage(skia.Image.kDisallow_CachingHint)
        return images[name]

    with stage("load"):
        scene: Scene = json.loads(scene_path.read_bytes())
        width, height = (round(side * scene["scale"]) for side in scene["size"])
        recorder = skia.PictureRecorder()
        canvas = recorder.beginRecording(skia.Rect(width, height))
        canvas.scale(scene["scale"], scene["scale"])
        _draw(canvas, scene["root"], image)
        picture = recorder.finishRecordingAsPicture()
    times["load"] -= times["decode"]
    with stage("draw"):
        # An opaque surface makes Skia write RGB rather than RGBA.
        alpha = skia.kOpaque_AlphaType if _covers_canvas(scene) else skia.kPremul_AlphaType
        surface = skia.Surface.MakeRaster(skia.ImageInfo.MakeN32(width, height, alpha))
        picture.playback(surface.getCanvas())
    with stage("encode"):
        snapshot = surface.makeImageSnapshot()
        jpeg = out_path.suffix == ".jpg"
        out_path.write_bytes(snapshot.encodeToData(skia.kJPEG, 90) if jpeg else snapshot.encodeToData())
    return {**times, "native": times["decode"] + times["draw"] + times["encode"]}


def _draw(canvas: skia.Canvas, view: View, image: Callable[[str], skia.Image]) -> None:
    extent = _extent(view)
    with skia.AutoCanvasRestore(canvas):
        canvas.concat(_matrix(view))
        if canvas.quickReject(_with_shadow(view, extent)):
            return
        scroll_x, scroll_y, w, h = _bounds(view)
        radius = view.get("cornerRadius", 0)
        shape = skia.RRect.MakeRectXY(skia.Rect(w, h), radius, radius)
        alpha = view.get("alpha", 1)
        if alpha < 1 and any(view.get(key) for key in ("subviews", "image", "borderWidth", "shadowOpacity")):
            canvas.saveLayer(_with_shadow(view, extent), skia.Paint(Alphaf=alpha))
            alpha = 1
        if view.get("shadowOpacity"):
            _begin_shadow(canvas, view, shape, extent)
        if "backgroundColor" in view:
            canvas.drawRRect(shape, _paint(view["backgroundColor"], alpha))
        with skia.AutoCanvasRestore(canvas):
            if view.get("clipsToBounds"):
                canvas.clipRRect(shape, True)
            if "image" in view:
                _draw_image(canvas, image(view["image"]), w, h, view.get("contentMode"))
            canvas.translate(-scroll_x, -scroll_y)
            for subview in view.get("subviews", ()):
                _draw(canvas, subview, image)
        if border := view.get("borderWidth"):
            inner = skia.RRect(shape)
            inner.inset(border, border)
            canvas.drawDRRect(shape, inner, _paint(view.get("borderColor", "#000000")))


def _begin_shadow(canvas: skia.Canvas, view: View, shape: skia.RRect, extent: skia.Rect) -> None:
    """Blur the shape directly where it is the whole silhouette; otherwise open a shadowed layer."""
    paint = _paint(view.get("shadowColor", "#000000"), view["shadowOpacity"])
    sigma, (dx, dy) = view.get("shadowRadius", 0), view.get("shadowOffset", (0, 0))
    if _opaque(view) and extent == shape.rect():
        paint.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, sigma))
        canvas.drawRRect(shape.makeOffset(dx, dy), paint)
    else:
        shadow = skia.ImageFilters.DropShadow(dx, dy, sigma, sigma, paint.getColor())
        canvas.saveLayer(extent, skia.Paint(ImageFilter=shadow))


def _draw_image(canvas: skia.Canvas, image: skia.Image, w: float, h: float, mode: str | None) -> None:
    source = skia.Rect(image.width(), image.height())
    if mode == "scaleAspectFill":  # Cropped to the view: the workloads never let an image overflow.
        zoom = max(w / image.width(), h / image.height())
        source.inset((image.width() - w / zoom) / 2, (image.height() - h / zoom) / 2)
    canvas.drawImageRect(
        image, source, skia.Rect(w, h), SAMPLING, skia.Paint(AntiAlias=True), skia.Canvas.kFast_SrcRectConstraint
    )


def _bounds(view: View) -> list[float]:
    return view.get("bounds") or [0, 0, *view["frame"][2:]]


def _matrix(view: View) -> skia.Matrix:
    """From the view's top-left corner to its superview's coordinates."""
    if "frame" in view:
        return skia.Matrix.Translate(*view["frame"][:2])
    (x, y), (_, _, w, h) = view["center"], view["bounds"]
    a, b, c, d, tx, ty = view.get("transform", (1, 0, 0, 1, 0, 0))
    matrix = skia.Matrix.MakeAll(a, c, x + tx, b, d, y + ty, 0, 0, 1)
    matrix.preTranslate(-w / 2, -h / 2)
    return matrix


def _extent(view: View) -> skia.Rect:
    """The rectangle that the view and its subviews paint, without the view's own shadow."""
    x, y, w, h = _bounds(view)
    extent = skia.Rect(w, h)
    if not view.get("clipsToBounds"):
        for subview in view.get("subviews", ()):
            extent.join(_matrix(subview).mapRect(_with_shadow(subview, _extent(subview))).makeOffset(-x, -y))
    return extent


def _with_shadow(view: View, extent: skia.Rect) -> skia.Rect:
    if not view.get("shadowOpacity"):
        return extent
    reach = 3 * view.get("shadowRadius", 0)
    shadow = extent.makeOffset(*view.get("shadowOffset", (0, 0))).makeOutset(reach, reach)
    shadow.join(extent)
    return shadow


def _opaque(view: View) -> bool:
    return "backgroundColor" in view and view["backgroundColor"][7:].lower() in ("", "ff")


def _covers_canvas(scene: Scene) -> bool:
    root = scene["root"]
    return (
        _opaque(root)
        and root.get("frame") == [0, 0, *scene["size"]]
        and not root.get("cornerRadius")
        and root.get("alpha", 1) == 1
    )


def _paint(color: str, opacity: float = 1) -> skia.Paint:
    r, g, b, a = bytes.fromhex(color[1:].ljust(8, "f"))
    return skia.Paint(Color=skia.Color(r, g, b, round(a * opacity)), AntiAlias=True)


if __name__ == "__main__":
    skia_render(Path(sys.argv[1]), Path(sys.argv[2]))
