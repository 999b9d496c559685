"""The cases and the reports from the field, by their own runners."""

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


REPORTS = [
    pytest.param(path.parent, id=path.parent.name)
    for path in sorted(SHARED.glob("reports/*/check.py"))
    if not path.parent.name.startswith(("video-", "lottie-", "xib-"))
]


@needs_shared
@pytest.mark.parametrize("folder", REPORTS)
def test_report(folder):
    result = subprocess.run([sys.executable, SHARED / "reports/run.py", RENDER, folder], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
