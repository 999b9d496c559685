"""Lists the public API of a built package, without the names of the modules that declare it.

Usage: public_api.py PACKAGE, after a debug build. A type may move between modules and keep its lines.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

PRODUCTS = ("ViewRaster", "ViewRasterTesting")


def exported_modules(package: Path) -> set[str]:
    """The products' modules, and all that they re-export."""
    found: set[str] = set()
    pending = list(PRODUCTS)
    while pending:
        module = pending.pop()
        found.add(module)
        for source in package.glob(f"Sources/**/{module}/**/*.swift"):
            pending += set(re.findall(r"^@_exported import (\w+)", source.read_text(), re.M)) - found
    return found


def extract(package: Path, module: str, folder: str) -> None:
    build = package / ".build/debug"
    maps = [*build.glob("C*.build/module.modulemap"), *package.glob("Sources/**/module.modulemap")]
    target = json.loads(subprocess.check_output(["swiftc", "-print-target-info"]))["target"]["triple"]
    command = ["swift", "symbolgraph-extract", "-module-name", module, "-target", target, "-output-dir", folder]
    command += ["-I", str(build / "Modules"), "-skip-synthesized-members"]
    command += [word for path in maps for word in ("-Xcc", f"-fmodule-map-file={path}")]
    subprocess.run(command, check=True)


def as_stored(declaration: str) -> str:
    """A user cannot tell a computed property from a stored one."""
    return re.sub(r"\bvar (.*) \{ get \}$", r"let \1", declaration).removesuffix(" { get set }")


def lines_of(graph_file: Path) -> Iterator[str]:
    graph = json.loads(graph_file.read_text())
    owners = {}
    for symbol in graph["symbols"]:
        owners[symbol["identifier"]["precise"]] = ".".join(symbol["pathComponents"])
        declaration = "".join(fragment["spelling"] for fragment in symbol["declarationFragments"])
        yield ".".join(symbol["pathComponents"][:-1]) + ": " + as_stored(" ".join(declaration.split()))
    for relation in graph["relationships"]:
        if relation["kind"] == "conformsTo" and relation["source"] in owners and "targetFallback" in relation:
            yield f"{owners[relation['source']]}: conforms to {relation['targetFallback'].split('.')[-1]}"


def public_api(package: Path) -> set[str]:
    with tempfile.TemporaryDirectory() as folder:
        for module in exported_modules(package):
            extract(package, module, folder)
        lines = {line for graph_file in Path(folder).glob("*.json") for line in lines_of(graph_file)}
    # The compiler adds these to every type, and which it adds depends on its version.
    return {line.removeprefix(": ") for line in lines if not line.endswith(("Copyable", "SendableMetatype"))}


if __name__ == "__main__":
    print("\n".join(sorted(public_api(Path(sys.argv[1]).resolve()))))
