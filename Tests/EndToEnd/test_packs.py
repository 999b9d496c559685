"""`render pack`, against the rules that each platform publishes."""

import json
import re
import shutil

import pytest
from movies import exported, frames, moving, slider
from PIL import Image
from programs import RED, SCENES, pixels, render, save


def pack(scenes, output, platform, *options):
    return render("pack", scenes, output, "--for", platform, "--name", "Good Day!", "--author", "Us", *options)


def check(path, kind, size, most):
    image = Image.open(path)
    assert (image.format, image.size) == (kind, size) and path.stat().st_size <= most
    assert pixels(path)[..., 3].max() == 255


def test_whatsapp(tmp_path):
    result = pack(SCENES / "pack", tmp_path, "whatsapp")
    assert (result.returncode, result.stderr) == (0, "")
    (entry,) = json.loads((tmp_path / "contents.json").read_text())["sticker_packs"]
    assert (entry["name"], entry["publisher"], entry["animated_sticker_pack"]) == ("Good Day!", "Us", False)
    assert entry["identifier"] == "good_day" and entry["image_data_version"]
    folder = tmp_path / entry["identifier"]
    check(folder / entry["tray_image_file"], "PNG", (96, 96), 50 * 1024)
    assert [sticker["emojis"] for sticker in entry["stickers"]] == [["👋"], ["⭐"], ["🙏"]]
    assert entry["stickers"][1]["accessibility_text"] == "A yellow star"
    for sticker in entry["stickers"]:
        check(folder / sticker["image_file"], "WEBP", (512, 512), 100 * 1024)
    alone = render(SCENES / "pack/star.json", "-", "--preset", "whatsapp").stdout
    assert (folder / entry["stickers"][1]["image_file"]).read_bytes() == alone


def test_telegram(tmp_path):
    assert pack(SCENES / "pack", tmp_path, "telegram").returncode == 0
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    check(tmp_path / "thumbnail.webp", "WEBP", (100, 100), 128_000)
    assert manifest["title"] == "Good Day!" and len(manifest["stickers"]) == 3
    for sticker in manifest["stickers"]:
        assert max(Image.open(tmp_path / sticker["sticker"].removeprefix("attach://")).size) == 512
        assert sticker["format"] == "static" and sticker["emoji_list"]


def test_signal_takes_the_first_emoji(tmp_path):
    save(tmp_path / "a.json", {**RED, "sticker": {"emojis": "👩🏽‍🚀 🇸🇪"}})
    for _ in range(2):
        result = pack(tmp_path, tmp_path / "out", "signal")
        assert result.returncode == 0 and "one emoji" in result.stderr
    manifest = json.loads((tmp_path / "out/manifest.json").read_text())
    assert [sticker["emoji"] for sticker in manifest["stickers"]] == ["👩🏽‍🚀"] and manifest["author"] == "Us"
    for entry in (manifest["cover"], *manifest["stickers"]):
        check(tmp_path / "out" / entry["file"], "WEBP", (512, 512), 300_000)


def test_imessage(tmp_path):
    assert pack(SCENES / "pack", tmp_path, "imessage", "--preset", "imessage-large").returncode == 0
    folder = tmp_path / "Sticker Pack.stickerpack"
    listing = json.loads((folder / "Contents.json").read_text())
    assert listing["properties"]["grid-size"] == "large" and len(listing["stickers"]) == 3
    for sticker in listing["stickers"]:
        own = json.loads((folder / sticker["filename"] / "Contents.json").read_text())["properties"]
        check(folder / sticker["filename"] / own["filename"], "PNG", (618, 618), 500_000)
        assert own["accessibility-label"]
    icons = tmp_path / "iMessage App Icon.stickersiconset"
    for icon in json.loads((icons / "Contents.json").read_text())["images"]:
        size = tuple(int(side) * int(icon["scale"][0]) for side in icon["size"].split("x"))
        image = Image.open(icons / icon["filename"])
        assert (image.size, image.mode) == (size, "RGB")


@pytest.mark.parametrize(
    "keys, options, words",
    [
        ({}, [], "a.json: sticker.emojis: WhatsApp takes 1 to 3 emoji for each sticker, not 0"),
        ({"sticker": {"emojis": ["😀"] * 4}}, [], "not 4"),
        ({"sticker": {"emojis": [":smile:"]}}, [], "expected emoji"),
        ({"sticker": {"emojis": ["😀"], "accessibilityText": "a" * 126}}, [], "up to 125"),
        ({"sticker": {"emojis": ["😀"]}}, ["--width", 300], "300×512"),
        ({"sticker": {"emojis": ["😀"]}}, ["--name", "n" * 129], "up to 128"),
    ],
)
def test_what_the_platform_refuses_is_not_written(tmp_path, keys, options, words):
    for name in ("pack", "assets"):
        shutil.copytree(SCENES / name, tmp_path / name)
    save(tmp_path / "pack/a.json", {**RED, **keys})
    result = pack(tmp_path / "pack", tmp_path / "out", "whatsapp", *options)
    assert result.returncode == 1 and words in result.stderr and not (tmp_path / "out").exists()


@pytest.mark.parametrize("platform, count", [("whatsapp", 2), ("whatsapp", 31), ("signal", 201), ("telegram", 121)])
def test_counts(tmp_path, platform, count):
    for number in range(count):
        save(tmp_path / f"in/{number}.json", {**RED, "sticker": {"emojis": ["😀"]}})
    assert f"stickers in a pack, not {count}" in pack(tmp_path / "in", tmp_path / "out", platform).stderr


def test_a_wrong_call(tmp_path):
    assert pack(SCENES / "pack", tmp_path, "whatsap").returncode == 2
    assert render("pack", SCENES / "pack", tmp_path, "--for", "signal").returncode == 2


def stickers(folder, count, **keys):
    shutil.rmtree(folder, ignore_errors=True)
    for number in range(count):
        save(folder / f"{number}.json", {**RED, "sticker": {"emojis": ["😀"]}, **keys})
    return folder


def test_whatsapp_packs_share_a_folder(tmp_path):
    names = ["Котики 2025", "Собаки 2025", "Good Day", "Good day!"]
    for name in [*names, names[0]]:
        assert pack(stickers(tmp_path / "in", 3), tmp_path / "out", "whatsapp", "--name", name).returncode == 0
    entries = json.loads((tmp_path / "out/contents.json").read_text())["sticker_packs"]
    assert [entry["name"] for entry in entries] == names
    assert {entry["identifier"] for entry in entries} == {path.parent.name for path in tmp_path.glob("out/*/tray.png")}
    assert len({entry["identifier"] for entry in entries}) == 4


@pytest.mark.parametrize("platform", ["whatsapp", "telegram", "signal", "imessage"])
def test_packing_again_removes_only_the_stickers_that_are_gone(tmp_path, platform):
    def files(folder):
        return {str(path.relative_to(folder)) for path in folder.rglob("*")}

    pack(stickers(tmp_path / "in", 5), tmp_path / "again", platform)
    (tmp_path / "again/notes.txt").write_text("mine")
    for output in ("again", "fresh"):
        assert pack(stickers(tmp_path / "in", 3), tmp_path / output, platform).returncode == 0
    assert files(tmp_path / "again") == files(tmp_path / "fresh") | {"notes.txt"}


@pytest.mark.parametrize("platform", ["telegram", "signal"])
def test_another_pack_is_not_replaced(tmp_path, platform):
    pack(stickers(tmp_path / "in", 1), tmp_path / "out", platform)
    assert "another pack" in pack(tmp_path / "in", tmp_path / "out", platform, "--name", "Other").stderr
    assert json.loads((tmp_path / "out/manifest.json").read_text())["title"] == "Good Day!"


@pytest.mark.parametrize("name", ["2025 cats", "Котики", "A very long name, with -- many words in it"])
def test_telegram_takes_the_name_and_the_calls(tmp_path, name):
    pack(stickers(tmp_path / "in", 52), tmp_path / "out", "telegram", "--name", name)
    manifest = json.loads((tmp_path / "out/manifest.json").read_text())
    assert re.fullmatch(r"[a-z](_?[a-z0-9])*", manifest["name"]) and len(manifest["name"]) <= 28
    assert (len(manifest["stickers"]), len(manifest["addStickerToSet"])) == (50, 2)
    assert "thumbnail" not in manifest and manifest["setStickerSetThumbnail"]["name"] == manifest["name"]


def test_an_animated_whatsapp_sticker_has_two_frames_and_stays_under_ten_seconds():
    def delays(scene, *options):
        return frames(exported(scene, "--preset", "whatsapp-animated", "--strict", *options).stdout)[1]

    assert len(delays(RED)) == len(delays(moving([slider()]), "--duration", 0.01)) == 2
    assert sum(delays(moving([slider()], duration=10), "--fps", 2)) == 9999


def test_a_whatsapp_sticker_that_fades_in_rests_on_its_picture():
    fade = {"keyPath": "opacity", "values": [0, 1, 1], "duration": 1}
    pictures, delays = frames(exported({**RED, "animations": [fade]}, "--preset", "whatsapp-animated").stdout)
    alphas = [picture[256, 256, 3] for picture in pictures]
    assert alphas[0] == 255 and min(alphas) == 0 and sum(delays) == 1000
