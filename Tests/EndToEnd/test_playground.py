import base64
import json
import os
import subprocess

import numpy as np
import pytest
from movies import moving, slider, streams
from PIL import Image
from playwright.sync_api import expect
from programs import BINARIES, SCENES, eventually, pixels


@pytest.fixture
def visit(browser, serve):
    """Opens the page. Afterwards, the console must hold no error, but for the browser's own note of a refused request.

    It asks for `serve` so that the servers outlive the page.
    """
    contexts, errors = [], []

    def open_page(server, refusals=(), **options):
        contexts.append(browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options))
        page = contexts[-1].new_page()
        page.on(
            "console",
            lambda message: (
                message.type == "error"
                and not any(f"status of {code}" in message.text for code in refusals)
                and errors.append(message.text)
            ),
        )
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on(
            "request",
            lambda request: request.url.removeprefix("blob:").startswith(server.url) or errors.append(request.url),
        )
        page.goto(server.url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


def picture(page):
    script = "async () => new Uint8Array(await (await fetch(picture.src)).arrayBuffer()).toBase64()"
    return pixels(base64.b64decode(page.evaluate(script)))


def choose(page, example, view):
    expect(page.locator("#selected-name")).to_have_text("card")
    page.get_by_label("Example").select_option(label=example)
    expect(page.locator("#selected-name")).to_have_text(view)


def drop(page, name, data):
    script = "([name, bytes]) => { const data = new DataTransfer(); data.items.add(new File([new Uint8Array(bytes)], name)); return data; }"
    page.dispatch_event("#canvas", "drop", {"dataTransfer": page.evaluate_handle(script, [name, list(data)])})


def corner_becomes(page, color):
    eventually(lambda: tuple(picture(page)[2, 2, :3]) == color)


def box(image, color):
    ys, xs = np.nonzero((image == (*color, 255)).all(axis=2))
    return np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]) * 360 / len(image)


def test_bounds_origin_moves_the_subview_and_not_the_border(visit, server):
    page = visit(server)
    choose(page, "Scrolling", "scroller")
    before = picture(page)
    page.get_by_role("slider", name="bounds origin x").fill("10")
    expect(page.locator("#shown-bounds")).to_have_text("10, 0, 220, 220")
    after = picture(page)
    assert box(after, (255, 45, 85)) == pytest.approx(box(before, (255, 45, 85)) - (10, 0, 10, 0), abs=1)
    assert (box(after, (28, 28, 30)) == box(before, (28, 28, 30))).all()


def test_rotating_shows_the_computed_frame_and_survives_a_reload(visit, server):
    page = visit(server)
    page.get_by_label("transform rotation value").fill("90")
    expect(page.locator("#shown-frame")).to_have_text("115, 80, 130, 200")
    assert page.get_attribute("#overlay-frame", "points") == "115,80 245,80 245,280 115,280"
    page.reload()
    expect(page.locator("#shown-frame")).to_have_text("115, 80, 130, 200")


def test_click_selects_by_hit_test_and_dragging_moves(visit, server):
    page = visit(server)
    choose(page, "Scrolling", "scroller")
    area = page.locator("#canvas").bounding_box()

    def point_at(x, y):
        page.mouse.move(area["x"] + x * area["width"] / 360, area["y"] + y * area["height"] / 360)

    point_at(240, 120)
    page.mouse.down()
    expect(page.locator("#selected-name")).to_have_text("two")
    point_at(220, 150)
    page.mouse.up()
    expect(page.locator("#shown-frame")).to_have_text("120, 50, 160, 100")


def test_keyboard_alone_at_phone_width_in_the_dark(visit, server):
    page = visit(server, viewport={"width": 375, "height": 720}, color_scheme="dark")
    page.get_by_role("treeitem", name="card").press("ArrowDown")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+ArrowRight")
    expect(page.locator("#shown-frame")).to_have_text("28, 18, 44, 44")
    page.get_by_role("slider", name="bounds width").press("ArrowRight")
    expect(page.locator("#shown-bounds")).to_have_text("0, 0, 45, 44")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(18, 19, 23)"


def test_dropped_photo_exports_and_the_copied_commands_give_the_same_file(visit, server, tmp_path):
    page = visit(server)
    choose(page, "Story with stickers", "photo")
    photo = tmp_path / "my photo.jpg"
    photo.write_bytes((SCENES / "assets/hills.jpg").read_bytes())
    drop(page, photo.name, photo.read_bytes())
    page.wait_for_function("() => json.value.includes('my photo.jpg')")
    page.reload()
    page.get_by_label("Export preset").select_option("story")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    exported = Image.open(download.value.path())
    assert exported.size == (1080, 1920) and exported.getpixel((540, 1900)) == pytest.approx((31, 138, 112), abs=3)
    for button, start in [("Copy command", "render"), ("Copy curl", "curl")]:
        page.get_by_role("button", name=button).click()
        while not (command := page.evaluate("navigator.clipboard.readText()")).startswith(start):
            expect(page.locator("#messages")).to_be_empty()
        subprocess.run(
            ["bash", "-c", command], cwd=tmp_path, check=True, env={"PATH": f"{BINARIES}:{os.environ['PATH']}"}
        )
        assert (tmp_path / "story.jpg").read_bytes() == download.value.path().read_bytes()
        (tmp_path / "story.jpg").unlink()


def test_the_time_slider_shows_a_moment_and_play_moves_it(visit, server):
    page = visit(server)
    expect(page.get_by_role("button", name="Play")).to_be_hidden()
    choose(page, "Motion", "star")
    page.get_by_role("slider", name="Time").fill("1.25")
    # At 225°, a square of 170 points fills a box of 170 × √2.
    expect(page.locator("#shown-frame")).to_contain_text(", 240.")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#shown-time")).not_to_contain_text("1.25")
    page.get_by_role("button", name="Reset").click()
    expect(page.locator("#shown-frame")).to_have_text("95, 95, 170, 170")


def test_a_dropped_video_plays_and_views_have_names_and_spans(visit, server):
    page = visit(server)
    caption = {"frame": [0, 0, 90, 30], "text": "<b>Hi</b>", "timing": {"beginTime": 3.5, "duration": 1.75}}
    scene = {"size": [180, 320], "root": {"subviews": [{"frame": [0, 0, 180, 320], "backgroundColor": "red"}, caption]}}
    expect(page.locator("#selected-name")).to_have_text("card")
    page.get_by_label("Scene JSON").fill(json.dumps(scene))
    page.get_by_role("treeitem", name="red box").click()
    drop(page, "walk.mp4", (SCENES / "assets/walk.mp4").read_bytes())
    expect(page.get_by_role("treeitem")).to_have_text(["root", "walk.mp4", "“<b>Hi</b>”"])
    expect(page.locator("#spans span")).to_have_count(2)
    whole, part = (bar.bounding_box() for bar in page.locator("#spans span").all())
    assert [part["x"] - whole["x"], part["width"]] == pytest.approx([whole["width"] / 2, whole["width"] / 4], abs=1)
    page.get_by_role("slider", name="Time").fill("0.5")
    # Frame 15 has its lowest bits set.
    eventually(lambda: picture(page)[2, 2, 1] > 200)


def test_video_exports_through_a_job_with_a_progress_bar(visit, server):
    page = visit(server)
    scene = moving([slider()], size=(360, 640), duration=3)
    expect(page.locator("#selected-name")).to_have_text("card")
    page.get_by_label("Scene JSON").fill(json.dumps(scene))
    page.get_by_label("Export preset").select_option("story-video")
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Export").click()
        page.wait_for_function("() => !progress.hidden && progress.value > 0", timeout=120_000)
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert int(streams(download.value.path())["video"]["nb_frames"]) == 90
    assert server.metric('requests_total{route="/v1/jobs/{id}/result",status="200"}') == 1


def test_appearance_and_text_style(visit, server):
    page = visit(server)
    expect(page.get_by_label("text style")).to_be_disabled()
    choose(page, "Text styles, light and dark", "heading")
    corner_becomes(page, (242, 242, 247))
    page.get_by_label("window appearance").select_option("dark")
    corner_becomes(page, (0, 0, 0))
    expect(page.get_by_label("text style")).to_have_value("largeTitle")
    before = picture(page)
    page.get_by_label("text style").select_option("footnote")
    page.get_by_label("text stroke value").fill("2")
    label = json.loads(page.input_value("#json"))["root"]["subviews"][0]["subviews"][0]
    assert label["font"] == {"textStyle": "footnote"} and label["textStroke"]["width"] == 2
    eventually(lambda: (picture(page) == 255).all(axis=2).sum() < (before == 255).all(axis=2).sum() / 2)
    expect(page.locator("#messages")).to_be_empty()


def test_filters_are_added_changed_and_taken_away(visit, server):
    page, scene = visit(server), {"id": "grey", "frame": [0, 0, 9, 9], "backgroundColor": "#c86432"}
    expect(page.locator("#selected-name")).to_have_text("card")
    page.get_by_label("Scene JSON").fill(json.dumps(scene))
    expect(page.locator("#selected-name")).to_have_text("grey")
    page.get_by_label("filters brightness value").fill("0.5")
    corner_becomes(page, (100, 50, 25))
    page.get_by_label("filters saturate value").fill("0")
    corner_becomes(page, (59, 59, 59))
    page.get_by_label("filters brightness value").fill("1")
    assert json.loads(page.input_value("#json"))["filters"] == [{"saturate": 0}]


def test_dropped_storyboard_becomes_the_scene(visit, server):
    page = visit(server, refusals=[400, 422])
    expect(page.locator("#selected-name")).to_have_text("card")
    drop(page, "Broken.xib", b"bplist00")
    expect(page.locator("#messages")).to_contain_text("compiled")
    drop(page, "Profile.storyboard", (SCENES / "interface/Profile.storyboard").read_bytes())
    expect(page.locator("#shown-bounds")).to_have_text("0, 0, 393, 852")
    assert page.get_by_role("treeitem").count() > 10 and page.locator("#messages .error").count() == 0


def test_bad_json_shows_its_line_and_keeps_the_picture(visit, server):
    page = visit(server, refusals=[400])
    expect(page.locator("#selected-name")).to_have_text("card")
    before = picture(page)
    page.get_by_label("Scene JSON").fill('{\n"size": [9, 9]\n"root": {}}')
    expect(page.locator("#messages")).to_contain_text("line 3")
    assert (picture(page) == before).all()


def test_ids_and_warnings_stay_text(visit, server):
    page, markup = visit(server), "<img onerror=alert(1) src=x>"
    expect(page.locator("#selected-name")).to_have_text("card")
    page.get_by_label("Scene JSON").fill(json.dumps({"id": markup, "frame": [0, 0, 9, 9], markup: 1}))
    for place in ("#tree", "#selected-name", "#messages"):
        expect(page.locator(place)).to_contain_text(markup)
    assert page.locator("img").count() == 1


def test_late_reply_never_replaces_a_newer_one(visit, server):
    page, held = visit(server), []
    expect(page.locator("#selected-name")).to_have_text("card")
    page.route("**/v1/inspect*", lambda route: route.continue_() if held else held.append(route))
    with page.expect_response("**/v1/render*"):
        page.get_by_label("bounds width value").fill("50")
    page.get_by_label("bounds width value").fill("60")
    expect(page.locator("#shown-bounds")).to_have_text("0, 0, 60, 130")
    with page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    page.wait_for_timeout(300)
    assert page.inner_text("#shown-bounds") == "0, 0, 60, 130"


def test_it_asks_for_the_token(visit, serve):
    page = visit(serve(RENDER_TOKEN="s3cret"), refusals=[401])
    page.get_by_label("Token").fill("s3cret")
    page.keyboard.press("Enter")
    expect(page.locator("#selected-name")).to_have_text("card")


def test_every_example_renders_without_a_warning(server):
    examples = server.get("/playground/examples.json").json
    assert [server.post("/v1/render?strict", example["scene"]).status for example in examples] == [200] * 8
