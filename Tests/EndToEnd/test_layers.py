"""The folders of Sources are layers, and imports run only downwards."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from programs import PROJECT

LAYERS = ["C", "Base", "Support", "Model", "Graphics", "Content", "Drawing", "Library", "ViewCode", "Programs"]


@pytest.fixture(scope="module")
def targets(tmp_path_factory):
    """Each target's folder, and the targets that the manifest lets it import."""
    command = ["swift", "package", "--scratch-path", tmp_path_factory.mktemp("manifest"), "dump-package"]
    manifest = json.loads(subprocess.run(command, cwd=PROJECT, check=True, stdout=subprocess.PIPE).stdout)
    return {
        target["name"]: (Path(target["path"]), {use["target"][0] for use in target["dependencies"]})
        for target in manifest["targets"]
        if (target.get("path") or "").startswith("Sources/")
    }


def test_no_target_depends_on_a_higher_layer(targets):
    assert {folder for folder, _ in targets.values()} == {
        path.relative_to(PROJECT) for path in PROJECT.glob("Sources/*/*/")
    }
    level = {name: LAYERS.index(folder.parent.name) for name, (folder, _) in targets.items()}
    assert [(name, use) for name, (_, uses) in targets.items() for use in uses if level[use] > level[name]] == []


def test_the_manifest_lists_every_import(targets):
    """SwiftPM lets a target import any module that happens to be built before it."""
    for name, (folder, uses) in targets.items():
        text = "".join(path.read_text() for path in (PROJECT / folder).rglob("*.swift"))
        assert set(re.findall(r"^(?:@\w+ )?import (\w+)", text, re.M)) & set(targets) <= uses, name


def test_the_programs_build_no_view_code(targets):
    view_code = {name for name, (folder, _) in targets.items() if folder.parent.name == "ViewCode"}
    assert "UIKit" in view_code
    for name in ("render", "render-server", "ViewRaster"):
        assert not targets[name][1] & view_code


def test_what_an_app_links_imports_nothing_of_linux(targets):
    for name in ("ViewGeometry", "ViewDiagnostics", "ViewJSON", "ViewTree", "ViewCapture"):
        text = "".join(path.read_text() for path in (PROJECT / targets[name][0]).rglob("*.swift"))
        # The C library has another name on each system.
        text = re.sub(r"#if canImport\((Darwin|Glibc)\)\n.*?#endif", "", text, flags=re.S)
        imported = set(re.findall(r"^\s*(?:@\w+ )?import (\w+)", text, re.M))
        assert imported <= {
            "Foundation",
            "UIKit",
            "CoreText",
            "ViewGeometry",
            "ViewDiagnostics",
            "ViewJSON",
            "ViewTree",
        }, name
