"""The cases from the field, by their own runner."""

import subprocess
import sys

import pytest
from programs import RENDER, SHARED, needs_shared

CASES = [pytest.param(path.parent, id=path.parent.name) for path in sorted(SHARED.glob("cases/*/case.json"))]


@needs_shared
@pytest.mark.parametrize("folder", CASES)
def test_case(folder):
    result = subprocess.run([sys.executable, SHARED / "cases/check.py", RENDER, folder], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
