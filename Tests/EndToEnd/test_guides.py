"""What the programs say about themselves, as man and the shells read it."""

import os
import re
import subprocess

import pytest
from programs import BINARIES, SCENES, SHARED, needs_shared, render

PROGRAMS = ["render", "render-server"]


def said(program, *arguments):
    return subprocess.check_output([BINARIES / program, *arguments], text=True)


@pytest.mark.parametrize("program", PROGRAMS)
def test_manual_page_has_every_flag_of_the_help(program):
    page = subprocess.run(
        ["man", "--warnings", "--local-file", "-"],
        input=said(program, "--manual"),
        capture_output=True,
        text=True,
        env={**os.environ, "MANWIDTH": "200", "LC_ALL": "C.UTF-8"},
    )
    flags = set(re.findall(r"--[a-z-]+", said(program, "--help")))
    assert page.stderr == "" and len(flags) > 20 and flags <= set(re.findall(r"--[a-z-]+", page.stdout))


def in_bash(program, *words):
    line = [program, *words]
    script = f"""{said(program, "--completions", "bash")}
      COMP_WORDS=("$@"); COMP_CWORD={len(words)}; _{program} "$1" "{line[-1]}" "{line[-2]}"
      for word in "${{COMPREPLY[@]}}"; do echo "$word"; done"""
    lines = subprocess.check_output(["bash", "-c", script, "bash", *line], text=True, cwd=SCENES / "examples")
    return lines.splitlines()


def in_fish(program, *words):
    script = f"{said(program, '--completions', 'fish')}\ncomplete -C '{' '.join([program, *words])}'"
    lines = subprocess.check_output(["fish", "--no-config", "-c", script], text=True, cwd=SCENES / "examples")
    # From version 4, fish also offers loose matches.
    return [line.split("\t")[0] for line in lines.splitlines() if line.startswith(words[-1])]


@pytest.mark.parametrize("complete", [in_bash, in_fish])
def test_completions_know_commands_flags_and_choices(complete):
    assert complete("render", "insp") == ["inspect"]
    assert complete("render", "hello.j") == ["hello.json"]
    assert complete("render", "a.json", "b.png", "--appearance", "da") == ["dark"]
    assert "iPhone 15" in complete("render", "a.xib", "b.png", "--device", "iPh")
    assert complete("render", "test", "--recor") == ["--record"]
    assert complete("render", "inspect", "--recor") == []
    assert complete("render-server", "--worke") == ["--workers"]


@pytest.mark.parametrize("program", PROGRAMS)
def test_zsh_hands_each_flag_to_its_completer(program):
    script = f"_arguments() {{ print -rl -- $@ }}; words=({program} x); CURRENT=3\n"
    lines = subprocess.check_output(["zsh", "-fc", script + said(program, "--completions", "zsh")], text=True)
    *flags, rest = lines.splitlines()
    assert len(flags) > 20 and rest == "*:file:_files"
    assert all(re.fullmatch(r"\*--[a-z-]+\[(\\.|[^\]\\])+\](:value:.+)?", flag) for flag in flags)


def test_unknown_shell_is_a_wrong_call():
    result = render("--completions", "csh")
    assert result.returncode == 2 and "bash, zsh or fish" in result.stderr


def test_version_is_that_of_the_library_that_is_loaded(tmp_path):
    packaged = subprocess.check_output(["dpkg-query", "-W", "-f=${source:Upstream-Version}", "libdeflate0"], text=True)
    assert f"libdeflate {packaged}\n" in said("render", "--version")
    path = re.search(r"=> (\S*libdeflate\S*)", subprocess.check_output(["ldd", BINARIES / "render"], text=True))[1]
    subprocess.run(["cp", "-L", path, tmp_path], check=True)
    versions = render("--version", env={"LD_LIBRARY_PATH": str(tmp_path)}).stdout.decode()
    assert f"libdeflate {tmp_path}/libdeflate.so.0\n" in versions


@needs_shared
def test_heic_needs_none_of_libheifs_plugins(tmp_path):
    scene = {"size": [64, 64], "root": {"image": str(SHARED / "images/heic/arrow.heic")}}
    assert render("-", "-", scene=scene, env={"LIBHEIF_PLUGIN_PATH": str(tmp_path)}).returncode == 0


@pytest.mark.parametrize(
    ("library", "scene", "package"),
    [
        ("libheif.so.1", {"image": str(SCENES / "assets/hills.heic")}, "libheif1"),
        # Only a path that overlaps itself needs Cairo.
        (
            "libcairo.so.2",
            {"frame": [0, 0, 9, 9], "drawing": [{"path": "M0 0L9 9L0 9Z M0 0L9 8L1 8Z", "fill": "red"}]},
            "libcairo2",
        ),
    ],
)
def test_missing_library_is_named_by_its_package(tmp_path, library, scene, package):
    (tmp_path / library).write_text("not a library")
    result = render("-", "-", scene=scene, env={"LD_LIBRARY_PATH": str(tmp_path)})
    assert result.returncode == 1 and f"the package {package}" in result.stderr
