import subprocess
import sys
from pathlib import Path

import pytest

from tests.fuzz import catalog
from tests.fuzz.findings import FINDINGS
from tests.fuzz.inputs import as_bytes


@pytest.mark.parametrize("name", catalog.NAMES)
def test_the_seeds_pass(name):
    target = catalog.load(name)
    for seed in target.SEEDS:
        target.check(as_bytes(seed))


@pytest.mark.parametrize(
    ("name", "found"),
    [pytest.param(name, found, id=f"{name}: {title}") for name in FINDINGS for title, found in FINDINGS[name].items()],
)
def test_a_finding_stays_mended(name, found):
    catalog.load(name).check(as_bytes(found))


@pytest.mark.slow
@pytest.mark.timeout(1200)
@pytest.mark.parametrize("name", catalog.NAMES)
def test_two_minutes_of_fuzzing_find_nothing(name, tmp_path):
    pytest.importorskip("atheris")
    command = [sys.executable, "-m", "tests.fuzz", name, "--seconds", "120", "--folder", tmp_path]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
