"""The benchmark command still runs. Its figures are not judged here."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


def benchmark(folder, *words):
    command = [sys.executable, "-m", "tests.benchmarks", "--json", folder / "run.json", *words]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout, json.loads((folder / "run.json").read_text())["rows"]


def test_a_sliver_gives_a_table_figures_and_a_chart(tmp_path):
    table, rows = benchmark(tmp_path, "--only", "history", "--through", "wire", "--scale", "0.01")
    assert len(rows) == 3 and all(all(row["ms"]["wire"]) and row["what"] in table for row in rows)
    assert "history" in (tmp_path / "run.svg").read_text()


@pytest.mark.slow
@pytest.mark.timeout(1200)
def test_every_feature_runs_through_every_interface(tmp_path):
    _, rows = benchmark(tmp_path, "--scale", "0.1")
    assert {interface for row in rows for interface in row["ms"]} == {"wire", "command", "sidebar"}
