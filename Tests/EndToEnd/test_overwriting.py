"""No command destroys a file that it reads, and no two scenes share an output."""

import os
import shlex
import shutil

import pytest
from programs import RED, RENDER, SCENES, render, save

STAR = (SCENES / "assets/star.png").read_bytes()
FRAME = {"frame": [0, 0, 40, 40]}
USES = {
    "image": {**FRAME, "image": "star.png"},
    "hidden": {**FRAME, "subviews": [{**FRAME, "image": "star.png", "hidden": True}]},
    "mask": {**RED, "mask": {"image": "star.png"}},
    "placeholder": {**FRAME, "image": "hills.jpg", "placeholderImage": "star.png"},
    "run": {**FRAME, "attributedText": [{"image": "star.png", "size": [9, 9]}]},
    "export": {"root": {**FRAME, "id": "a", "image": "hills.jpg"}, "export": {"set": "a.image=star.png"}},
}
COMMANDS = [
    "star.json star.png",
    "star.json ./sub/../star.png",
    "batch . .",
    "batch star.json . --data rows.csv",
    "test . . --record failed",
    "test . . --record all",
]


@pytest.fixture
def folder(tmp_path):
    for name in ("star.png", "hills.jpg"):
        shutil.copy(SCENES / "assets" / name, tmp_path)
    (tmp_path / "sub").mkdir()
    (tmp_path / "rows.csv").write_text("file,root.alpha\nstar,0.5\n")
    return tmp_path


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("use", USES)
def test_an_image_of_the_scene_is_kept(folder, command, use):
    save(folder / "star.json", USES[use])
    result = render(*command.split(), cwd=folder)
    assert result.returncode != 0 and "overwrite" in result.stderr
    assert (folder / "star.png").read_bytes() == STAR


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_does_not_hide_an_input(folder, link):
    save(folder / "star.json", USES["image"])
    link(folder / "star.png", folder / "out.png")
    assert render("star.json", "out.png", cwd=folder).returncode == 2
    board = shutil.copy(SCENES / "interface/Profile.storyboard", folder)
    link(board, folder / "out.json")
    assert render("import", board, "out.json", cwd=folder).returncode == 2
    assert (folder / "star.png").read_bytes() == STAR and (folder / "out.json").read_bytes().startswith(b"<?xml")


@pytest.mark.parametrize("command", ["batch . . --jobs 1", "test . . --record failed --filter star.json"])
def test_the_image_of_another_scene_is_kept(folder, command):
    save(folder / "star.json", RED)
    save(folder / "zoo.json", USES["image"])
    assert render(*command.split(), cwd=folder).returncode == 1 and (folder / "star.png").read_bytes() == STAR


def test_the_image_of_a_later_row_is_kept(folder):
    save(folder / "card.json", {**FRAME, "id": "a", "image": "hills.jpg"})
    (folder / "rows.csv").write_text("file,a.image\nstar,\nother,star.png\n")
    result = render("batch", "card.json", ".", "--data", "rows.csv", cwd=folder)
    assert "1 of 2 rows failed" in result.stderr and (folder / "star.png").read_bytes() == STAR


def test_compare_and_a_redirected_scene_keep_their_inputs(folder):
    assert render("compare", "star.png", "star.png", "--diff", "star.png", cwd=folder).returncode == 2
    scene = save(folder / "scene", RED)
    assert os.system(shlex.join([str(RENDER), "-", str(scene)]) + f" <{scene} 2>/dev/null") != 0
    assert (folder / "star.png").read_bytes() == STAR and scene.read_text().startswith("{")


def test_an_earlier_output_is_replaced(folder):
    save(folder / "a.json", USES["image"])
    for command in ("a.json a.png", "a.json a.png", "batch . .", "test . . --record all"):
        assert render(*command.split(), cwd=folder).returncode == 0


def remedies(result):
    return [shlex.split(line.split("to accept: ")[1])[1:] for line in result.stderr.splitlines() if "to accept" in line]


@pytest.mark.parametrize("keys", [{}, {"goldenTimes": [0, 1]}])
def test_a_remedy_accepts_one_golden(tmp_path, keys):
    def write(color):
        for name in ("home", "my-home", "admin/home"):
            save(tmp_path / f"Scenes/{name}.json", {"root": {**RED, "backgroundColor": color}, **keys})

    write("red")
    render("test", "--record", "missing", cwd=tmp_path, check=True)
    write("blue")
    commands = remedies(render("test", cwd=tmp_path))
    assert len(commands) == (6 if keys else 3)
    while commands:
        assert render(*commands.pop(len(commands) // 2), cwd=tmp_path).stderr.count("recorded") == 1
        assert remedies(render("test", cwd=tmp_path)) == commands


@pytest.mark.parametrize(
    "other, command",
    [("a.t1.json", "test in out --record missing"), ("a.JSON", "test in out --record all"), ("a.JSON", "batch in out")],
)
def test_two_scenes_do_not_share_an_output(tmp_path, other, command):
    save(tmp_path / "in/a.json", {"root": RED, "goldenTimes": [1]})
    save(tmp_path / "in" / other, RED)
    result = render(*command.split(), cwd=tmp_path)
    assert result.returncode == 1 and "would share" in result.stderr and other in result.stderr
    assert not (tmp_path / "out").exists()
