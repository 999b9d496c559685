import json
import shlex
import xml.etree.ElementTree as ElementTree

import pytest
from PIL import Image
from programs import PROJECT, RED, pixels, render, save


def screen(color, name="dot"):
    views = [
        {"id": "header", "frame": [0, 0, 390, 80], "backgroundColor": "blue"},
        {"id": name, "frame": [200, 400, 1, 1], "backgroundColor": color},
    ]
    return {"size": [390, 844], "scale": 3, "root": {"backgroundColor": "white", "subviews": views}}


@pytest.fixture
def check(tmp_path):
    """`render test` in a folder that has one recorded scene."""
    save(tmp_path / "Scenes/my app/home.json", screen("#000"))
    render("test", "--record", "missing", cwd=tmp_path, check=True)
    return lambda *options: render("test", *options, cwd=tmp_path)


def test_small_change_fails_names_its_view_and_says_how_to_accept(tmp_path, check):
    assert (check().returncode, check().stderr) == (0, "")
    save(tmp_path / "Scenes/my app/home.json", screen("#020000"))
    result = check()
    assert result.returncode == 1 and "9 pixels changed by up to 2 levels, within 3×3 at (600, 1200)" in result.stderr
    assert 'views there: root.subviews[1] (id "dot")' in result.stderr and "header" not in result.stderr
    assert (
        check("--tolerance", 1).returncode,
        check("--tolerance", 2).returncode,
        check("--record", "missing").returncode,
    ) == (1, 0, 1)
    command = shlex.split(result.stderr.split("to accept: ")[1].splitlines()[0])
    assert check(*command[2:]).returncode == 0 and check().returncode == 0


@pytest.mark.parametrize(
    ("name", "scene", "words"),
    [
        ("new", RED, "is missing"),
        ("my app/home", RED, "from 1170×2532 to 20×10"),
        ("my app/home", {"frame": 1}, "does not render"),
    ],
)
def test_other_failures(tmp_path, check, name, scene, words):
    save(tmp_path / f"Scenes/{name}.json", scene)
    assert check().returncode == 1 and words in check().stderr


def test_nothing_to_compare_fails_and_an_orphan_is_listed(tmp_path, check):
    (tmp_path / "Empty").mkdir()
    assert (
        check("Empty").returncode,
        check("--filter", "nothing").returncode,
        check("--filter", "home").returncode,
    ) == (1, 1, 0)
    Image.new("RGB", (1, 1)).save(tmp_path / "Golden/old.png")
    assert check().returncode == 0 and "Golden/old.png: the golden has no scene" in check().stderr


def test_recording_is_tight_and_leaves_equal_pixels_untouched(tmp_path, check):
    golden = tmp_path / "Golden/my app/home.png"
    assert golden.stat().st_size < len(render(tmp_path / "Scenes/my app/home.json", "-").stdout)
    Image.open(golden).convert("RGBA").save(golden, compress_level=1)
    before = golden.read_bytes()
    assert check("--record", "all").returncode == 0 and golden.read_bytes() == before


def test_failure_under_other_versions_says_so(tmp_path, check):
    save(tmp_path / "Scenes/my app/home.json", screen("red"))
    assert "other versions" not in check().stderr
    record = tmp_path / "Golden/versions.json"
    record.write_text(json.dumps({**json.loads(record.read_text()), "Inter": "0.1"}))
    assert "other versions" in check().stderr and "Inter 0.1" in check().stderr


def test_goldens_hold_under_another_locale_thread_count_and_font(tmp_path):
    """The extra font claims to be Inter, and the user's own rules prefer another family."""
    font = open("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf", "rb").read()
    (tmp_path / "fonts").mkdir()
    (tmp_path / "fonts/Inter.ttf").write_bytes(
        font.replace("DejaVu Serif".encode("utf-16-be"), "Inter       ".encode("utf-16-be"))
    )
    rule = "<match><edit name='family' mode='prepend' binding='strong'><string>DejaVu Serif</string></edit></match>"
    (tmp_path / "fonts.conf").write_text(
        f"<fontconfig><dir>{tmp_path}/fonts</dir><dir>/usr/share/fonts</dir><cachedir>{tmp_path}</cachedir>{rule}</fontconfig>"
    )
    env = {
        "LC_ALL": "ja_JP.UTF-8",
        "LANGUAGE": "ar",
        "PANGO_LANGUAGE": "ko",
        "FC_LANG": "zh-tw",
        "VIEWRASTER_THREADS": "5",
        "XDG_DATA_HOME": str(tmp_path),
        "FONTCONFIG_FILE": str(tmp_path / "fonts.conf"),
    }
    result = render("test", cwd=PROJECT, env=env)
    assert (result.returncode, result.stderr) == (0, "")


def test_report(tmp_path, check, browser):
    name = "<script>document.title = 'ran'</script>"
    save(tmp_path / "Scenes/my app/home.json", screen("red", name))
    assert check("--report", "out").returncode == 1
    expected, actual, difference = (
        pixels(tmp_path / f"out/my app/home.{kind}.png")[1201, 601] for kind in ("expected", "actual", "difference")
    )
    assert [*expected, *actual, *difference] == [0, 0, 0, 255, 255, 0, 0, 255, 255, 0, 64, 255]
    suite = ElementTree.parse(tmp_path / "out/junit.xml").getroot()
    assert suite.get("failures") == "1" and name in suite.find("testcase/failure").text

    (tmp_path / "out/index.html").rename(tmp_path / "alone.html")
    page = browser.new_page()
    page.goto((tmp_path / "alone.html").as_uri())
    assert page.title() == "1 of 1 goldens failed" and name in page.inner_text("pre")
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [1170] * 3
    old, new = page.locator(".expected img"), page.locator(".actual img")
    assert old.bounding_box()["x"] < new.bounding_box()["x"]
    page.get_by_role("button", name="Swipe").click()
    page.get_by_label("Swipe position").fill("20")
    assert old.bounding_box() == new.bounding_box() and "20%" in new.evaluate(
        "image => getComputedStyle(image).clipPath"
    )
    page.get_by_role("button", name="Blink").click()
    for opacity in "01":
        page.wait_for_function(f"getComputedStyle(document.querySelector('.actual')).opacity === '{opacity}'")
