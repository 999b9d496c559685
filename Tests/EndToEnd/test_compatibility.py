"""The structures and functions of other libraries that we declare by hand are the libraries' own."""

import re
import subprocess

from programs import PROJECT

FOLDER = PROJECT / "Tests/Compatibility"
HEADER = PROJECT / "Sources/C/CText/include/pango_abi.h"


def output(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def pango_flags():
    return output("pkg-config", "--cflags", "pangocairo", "pangofc").split()


def test_pango_structures_and_constants_are_pangos(tmp_path):
    text = re.sub(r"//.*", "", HEADER.read_text())
    checks = [f"VALUE({name})" for name in sorted(set(re.findall(r"\bPANGO_[A-Z_]+", text)))]
    for body, name in re.findall(r"typedef struct \w* ?\{(.*?)\} (\w+);", text, re.S):
        checks += [f"FIELD({name}, {field})" for field in re.findall(r"(\w+)[,;]", body)]
    assert len(checks) > 40
    (tmp_path / "checks.inc").write_text("\n".join(checks))

    def layout(*flags):
        output("clang", FOLDER / "pango_layout.c", "-I", tmp_path, "-o", tmp_path / "layout", *flags)
        return output(tmp_path / "layout").splitlines()

    assert layout("-I", HEADER.parent) == layout("-DREAL_PANGO", *pango_flags())


def signatures(names, includes, *flags):
    """In LLVM's signatures every pointer is alike, and an enum is its integer: just what the ABI sees."""
    source = includes + "void *uses[] = {" + ", ".join(f"({name})" for name in names) + "};"
    code = output("clang", "-S", "-emit-llvm", "-o", "-", "-xc", "-", *flags, input=source)
    return re.findall(r"^declare (.*\))", code, re.M)


def test_pango_functions_are_called_as_pango_declares_them():
    names = sorted(set(re.findall(r"\b((?:pango|g_object|FT)_\w+)\(", HEADER.read_text())))
    assert len(names) > 30
    ours = signatures(names, '#include "pango_abi.h"\n', "-I", HEADER.parent)
    headers = ["pango/pangocairo", "pango/pangofc-fontmap", "freetype/freetype", "freetype/tttables"]
    theirs = signatures(names, "".join(f"#include <{name}.h>\n" for name in headers), *pango_flags())
    assert len(ours) == len(names) and ours == theirs


def test_libavcodec_structures_and_functions_are_libavcodecs():
    header = PROJECT / "Sources/C/CCodecs/avcodec_abi.h"
    output("clang", "-fsyntax-only", "-I", header.parent, FOLDER / "avcodec_layout.c")
    names = re.findall(r"\b(av(?:codec)?_\w+)\(", header.read_text())
    ours = signatures(names, '#include "avcodec_abi.h"\n', "-I", header.parent)
    theirs = signatures(names, "#include <libavcodec/avcodec.h>\n#include <libavutil/opt.h>\n")
    assert len(ours) == len(names) > 10 and ours == theirs
