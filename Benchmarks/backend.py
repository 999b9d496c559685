"""A backend's commonest jobs, beside libvips and pillow-heif: a phone's photo to a story, and a cut-out to a sticker."""

import io
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pillow_heif
import pyvips
from measure import RENDER, at_least, at_most, floor, medians, peak_megabytes, psnr, table, timed, wall, warm
from PIL import Image, ImageCms, ImageOps

PHONE_PHOTO = Path(__file__).resolve().parents[2] / "shared/images/heic/iphone_13_pro_max.HEIC"
STORY = (1080, 1920)
STAGES = ["decode", "paint", "finish", "encode", "total"]


@dataclass
class Job:
    name: str
    scene: Path
    extension: str
    options: list[str]
    peer: str
    # The peer writes the format of a path's extension.
    run_peer: Callable[[Path], None]
    # Pillow's decoder and encoder alone, given the lossless picture.
    codecs: Callable[[Image.Image], None]
    cold_target: float
    warm_target: float


def run(scenes: dict[str, Path]) -> None:
    pyvips.cache_set_max(0)
    pillow_heif.register_heif_opener()
    folder = scenes["story"].parent
    jobs = [_jpeg_story(folder), _heic_story(folder), _sticker(folder)]
    columns = [_compare(job) for job in jobs]
    rows: list[list[str | float]] = [[label, *(column[label] for column in columns)] for label in columns[0]]
    table(
        f"Against libvips {pyvips.version(0)}.{pyvips.version(1)} and pillow-heif",
        [["", *(job.name for job in jobs)], *rows],
    )


def _compare(job: Job) -> dict[str, str | float]:
    ours, theirs = (job.scene.with_name(f"{side}.{job.extension}") for side in ("ours", "peer"))
    command = [RENDER, job.scene, ours, *job.options]
    cold, hot, peer = medians(
        partial(wall, *command),
        lambda: warm(job.scene, rounds=3, options=job.options)["total"],
        partial(timed, partial(job.run_peer, theirs)),
    )
    wall(RENDER, job.scene, ours.with_suffix(".png"), *job.options, "--format", "png", "--max-bytes", 10**9)
    job.run_peer(theirs.with_suffix(".png"))
    quality, its_quality = (psnr([Image.open(file)], [Image.open(file.with_suffix(".png"))]) for file in (ours, theirs))
    lossless = Image.open(ours.with_suffix(".png")).copy()
    (codecs,) = medians(partial(timed, partial(job.codecs, lossless)), rounds=3)
    stages = warm(job.scene, options=job.options)
    return {
        "Peer": job.peer,
        "Its time, warm, ms": peer,
        "Cold `render` process, ms": cold,
        "Cold, against the peer": at_least(peer / cold, job.cold_target),
        "Warm, in process, ms": hot,
        "Warm, against the peer": at_least(peer / hot, job.warm_target),
        "Peak memory, MB": peak_megabytes(*command),
        "File size, against the peer": at_most(ours.stat().st_size / theirs.stat().st_size, 1.15),
        "PSNR, ours and the peer's, dB": f"{quality:.1f}, {its_quality:.1f}",
        **{f"{stage}, ms": stages.get(stage, 0) for stage in STAGES},
        **floor(stages),
        "Pillow's decoder and encoder alone, ms": codecs,
    }


def _story(photo: Path, folder: Path) -> Path:
    scene = folder / f"{photo.suffix[1:]}-story.json"
    scene.write_text(json.dumps({"size": STORY, "root": {"image": str(photo), "contentMode": "scaleAspectFill"}}))
    return scene


def _decode_and_encode(source: Path, kind: str, picture: Image.Image, **settings: int) -> None:
    photo = Image.open(source)
    photo.draft("RGB", (photo.width // 2, photo.height // 2))
    photo.load()
    picture.save(io.BytesIO(), kind, quality=90, **settings)


def _jpeg_story(folder: Path) -> Job:
    def peer(path: Path) -> None:
        story = pyvips.Image.thumbnail(str(folder / "photo.jpg"), STORY[0], height=STORY[1], crop="centre")
        # By default libvips keeps all chroma from 90 on. We halve it at 90, and it is quicker so.
        story.write_to_file(str(path), **({"Q": 90, "subsample_mode": "on"} if path.suffix == ".jpg" else {}))

    codecs = partial(_decode_and_encode, folder / "photo.jpg", "JPEG")
    return Job(
        "JPEG story", _story(folder / "photo.jpg", folder), "jpg", ["--format", "jpeg"], "libvips", peer, codecs, 1.6, 2
    )


def _heic_story(folder: Path) -> Job:
    """An iPhone's photo where the shared files are at hand, and otherwise one that is tiled as it is."""
    photo = PHONE_PHOTO
    if not photo.exists():
        photo = folder / "tiled.heic"
        source = pillow_heif.from_pillow(Image.open(folder / "photo.jpg"))
        source.save(photo, quality=50, tile_size=512, enc_params={"preset": "ultrafast"})

    def peer(path: Path) -> None:
        original = Image.open(photo)
        story = ImageOps.fit(original, STORY, Image.Resampling.BILINEAR)
        if profile := original.info.get("icc_profile"):
            ImageCms.profileToProfile(story, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
        story.save(path, quality=90)

    codecs = partial(_decode_and_encode, photo, "JPEG")
    return Job("HEIC story", _story(photo, folder), "jpg", ["--format", "jpeg"], "pillow-heif", peer, codecs, 2, 2)


def _sticker(folder: Path) -> Job:
    source = folder / "sticker0.png"
    scene = folder / "cut-out.json"
    scene.write_text(json.dumps({"image": source.name}))

    def peer(path: Path) -> None:
        """It neither trims nor draws the outline."""
        fitted = pyvips.Image.thumbnail(str(source), 480).gravity("centre", 512, 512)
        fitted.write_to_file(str(path), **({"Q": 90} if path.suffix == ".webp" else {}))

    codecs = partial(_decode_and_encode, source, "WEBP", method=2)
    return Job("WhatsApp sticker", scene, "webp", ["--preset", "whatsapp"], "libvips", peer, codecs, 1.3, 1.7)
