"""Templates with lists, optional parts and stacks that wrap."""

import csv
import io
import json
import random
import time
import zipfile

import pytest
from programs import RED, SCENES, multipart, refusal, render, save, views
from test_service_templates import FOLDERS, LINK, signed

PROFILE = SCENES / "templates/profile.json"


def boxes(sizes, width=100, **stack):
    members = [{"intrinsicContentSize": size} for size in sizes]
    root = {"stack": {"wraps": True, **stack}, "constraints": [f"root.width == {width}"], "subviews": members}
    return {"root": root}


def frames(scene, *options):
    return [view["frame"] for view in views(scene, *options)]


def test_a_stack_wraps():
    scene = boxes([[40, 10], [50, 20], [30, 10], [200, 5]], spacing=10, lineSpacing=4, alignment="center")
    assert frames(scene) == [[0, 0, 100, 43], [0, 5, 40, 10], [50, 0, 50, 20], [0, 24, 30, 10], [0, 38, 100, 5]]
    assert [frame[0] for frame in frames({**scene, "layoutDirection": "rightToLeft"})] == [0, 60, 0, 70, 0]
    del scene["root"]["constraints"]
    assert frames(scene)[0] == [0, 0, 350, 20]
    assert "wraps" in refusal(boxes([], distribution="fillEqually"))


@pytest.mark.parametrize("seed", range(5))
def test_lines_are_filled_greedily(seed):
    chance = random.Random(seed)
    widths = [chance.randint(1, 100) for _ in range(60)]
    x, y, expected = 0, 0, []
    for width in widths:
        x, y = (0, y + 13) if x + width > 100 else (x, y)
        expected.append([x, y, width, 10])
        x += width + 3
    assert frames(boxes([[width, 10] for width in widths], spacing=3))[1:] == expected


def test_copies_have_their_own_ids_constraints_and_lists():
    words = {
        "id": "words",
        "stack": {},
        "hiddenUnless": "words",
        "items": [],
        "subviews": [{"id": "word", "text": "?"}],
    }
    row = {"id": "row", "stack": {"axis": "vertical"}, "constraints": ["row.height >= 40"], "subviews": [words]}
    texts = ['{"a": 1}', "<b>&amp;", "[1]", "null"]
    items = [{"words.items": [{"word": {"text": text}} for text in texts]}, {}]
    found = {
        view["id"]: view for view in views({"root": {"stack": {"axis": "vertical"}, "items": items, "subviews": [row]}})
    }
    assert [found[f"word#0#{index}"]["lines"][0]["text"] for index in range(4)] == texts
    assert found["row#1"]["frame"][1::2] == [40, 40] and found["words#1"]["frame"][3] == 0
    assert "items[1]" in refusal({"items": [{}, {"nobody.text": "a"}], "subviews": [RED]})
    assert "one subview" in refusal({"items": [], "subviews": [RED, RED]})
    assert 'did you mean "name"' in refusal({"id": "name", "hiddenUnless": "nme"})


def test_lists_of_lists_are_refused_before_they_are_made():
    view = RED
    for _ in range(8):
        view = {**RED, "items": [{}] * 1000, "subviews": [view]}
    assert "limit" in refusal(view)
    assert "more views" in refusal({**RED, "items": [{}] * 10, "subviews": [RED]}, "--max-views", 10)


def test_an_item_may_not_name_the_output(tmp_path):
    (tmp_path / "star.png").write_bytes(star := (SCENES / "assets/star.png").read_bytes())
    scene = save(tmp_path / "list.json", {**RED, "items": [{"root.image": "star.png"}], "subviews": [RED]})
    assert render(scene, tmp_path / "star.png").returncode != 0 and (tmp_path / "star.png").read_bytes() == star


def test_one_template_takes_twelve_unlike_rows(tmp_path):
    sheet = SCENES / "templates/profiles.csv"
    result = render("batch", PROFILE, tmp_path, "--data", sheet, "--strict")
    assert result.returncode == 0 and len(list(tmp_path.glob("*.png"))) == 12, result.stderr
    for row in csv.DictReader(sheet.open()):
        changes = [
            word for key, value in row.items() if value and key != "file" for word in ("--set", f"{key}={value}")
        ]
        found = json.loads(render("inspect", PROFILE, "--json", *changes).stdout)["views"]
        tags = [view["frameInWindow"] for view in found if (view["id"] or "").startswith("tag#")]
        assert len(tags) == len(json.loads(row["tags.items"] or "[]"))
        assert all(
            x >= 20 and x + width <= 340 and y + height <= found[0]["frame"][3] - 20 for x, y, width, height in tags
        )
        name = next(view for view in found if view["id"] == "name")
        assert name["frameInWindow"][0] == (88 if row["avatar.image"] else 20) and not name["truncated"]


def test_an_empty_string_means_the_same_everywhere(tmp_path, serve):
    card, server = SCENES / "templates/card.json", serve(*FOLDERS)
    cleared = render(card, "-", "--set", "line.text=", "--set", "avatar.image=")
    assert (
        "placeholder is drawn" in cleared.stderr
        and cleared.stdout != render(card, "-", "--set", "avatar.image=").stdout
    )
    assert server.get("/v1/templates/card?line.text=&avatar.image=").body == cleared.stdout
    (tmp_path / "rows.jsonl").write_text('{"file": "json", "line.text": "", "avatar.image": "", "line.alpha": ""}')
    (tmp_path / "rows.csv").write_text("file,line.text,avatar.image\ncsv,,\n")
    for rows in ("rows.jsonl", "rows.csv"):
        render("batch", card, tmp_path, "--data", tmp_path / rows)
    assert (tmp_path / "json.png").read_bytes() == cleared.stdout
    assert (tmp_path / "csv.png").read_bytes() == render(card, "-").stdout


def test_a_squeezed_member_is_reported_as_that():
    wide = {"intrinsicContentSize": [100, 20], "contentCompressionResistancePriority": [999, 750]}
    scene = {"size": [100, 20], "root": {"stack": {}, "subviews": [wide, {"text": "gone"}]}}
    warning = render("-", "-", scene=scene).stderr
    assert "squeezed to nothing" in warning and "give it a frame" not in warning


def test_cut_text_is_told_and_a_large_batch_is_summed_up(tmp_path, serve):
    scene = {"id": "name", "frame": [0, 0, 30, 20], "text": "a", "placeholderImage": str(SCENES / "assets/star.png")}
    server = serve()
    assert "X-Render-Cut-Text" not in server.post("/v1/render", {**RED, "frame": [0, 0, 30, 30], "text": "a"}).headers
    assert "cut" in server.post("/v1/render", {**RED, "text": "far too long"}).headers["X-Render-Cut-Text"]
    rows = "".join(f"far too long,absent{number}.png\n" for number in range(300))
    (tmp_path / "rows.csv").write_text("name.text,name.image\n" + rows)
    said = render(
        "batch", save(tmp_path / "card.json", scene), tmp_path / "out", "--data", tmp_path / "rows.csv"
    ).stderr
    assert said.count("in 300 rows") == said.count("and 290 more") == 2 and len(said.splitlines()) < 50


def test_links_expire_carry_a_version_and_survive_trackers(serve):
    server = serve(*FOLDERS, RENDER_SIGNING_KEY="key")
    plain, soon = server.get(signed(LINK)), int(time.time()) + 100
    link = signed(f"{LINK}&v=7&expires={soon}")
    for tail in ("", "&fbclid=x", "&name.text=forged&scale=2", "&expires=1&sig=0"):
        reply = server.get(link + tail)
        assert reply.body == plain.body and 0 < int(reply.headers["Cache-Control"].split("=")[1]) < 100
    assert server.get(link.replace(str(soon), str(soon + 1))).status == 403
    old = server.get(signed(f"{LINK}&expires={soon - 101}") + f"&expires={soon}")
    assert (old.status, old.json["code"]) == (410, "link-expired")
    assert server.get(signed(f"{LINK}&expires=soon")).status == 400


@pytest.mark.parametrize("platform", ["whatsapp", "imessage"])
def test_a_pack_from_the_service_is_the_commands_folder(platform, tmp_path, serve):
    scene = {"frame": [0, 0, 200, 200], "image": "star.png", "sticker": {"emojis": ["⭐"]}}
    parts = [(f"{name}.json", {**scene, "tintColor": name}) for name in ("red", "blue", "green")]
    for name, content in parts:
        save(tmp_path / "scenes" / name, content)
    (tmp_path / "scenes/star.png").write_bytes(star := (SCENES / "assets/star.png").read_bytes())
    out = tmp_path / "out"
    assert (
        render("pack", tmp_path / "scenes", out, "--for", platform, "--name", "Stars", "--author", "Us").returncode == 0
    )
    server, path = serve("--timeout", 100), f"/v1/packs?for={platform}&name=Stars&author=Us"
    reply = server.post(path, **multipart([*parts, ("star.png", star)]))
    assert reply.headers["Content-Type"] == "application/zip", reply.body
    archive = zipfile.ZipFile(io.BytesIO(reply.body))
    written = {str(file.relative_to(out)): file.read_bytes() for file in out.rglob("*") if file.is_file()}
    assert {name: archive.read(name) for name in archive.namelist()} == written
    assert "blue.json" in server.post(path, **multipart(parts)).json["detail"]
    assert server.post("/v1/packs?for=whatsapp", **multipart(parts)).status == server.post(path, scene).status == 400
