"""The benchmarks still run. No time is asserted."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from benchmarks.speed import PARTS
from benchmarks.timing.table import Target, ratio, timed

HERE = Path(__file__).parent


@pytest.mark.parametrize("part", PARTS)
def test_each_part_can_be_imported(part):
    assert callable(import_module(f"benchmarks.timing.parts.{part}").measure)


def test_the_parts_of_the_speed_benchmark_give_rows(tmp_path):
    parts = set(PARTS) - {"pages"}  # the slowest, and the browser tests walk the same pages
    command = [sys.executable, HERE / "speed.py", "--quick", "--keep", tmp_path, *(f"--only={part}" for part in parts)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "Traceback" not in result.stderr, result.stderr
    assert "FAILED" not in result.stdout, result.stdout
    assert {line.split()[1] for line in result.stdout.splitlines()[4:]} == parts
    assert result.returncode == ("MISSED" in result.stdout)


@pytest.mark.parametrize(
    ("seconds", "verdict"),
    [
        ([0.1, 0.2, 9], "goal met"),
        ([0.1, 0.5, 9], "must met"),
        ([0.1, 0.7, 9], "**MISSED**"),
        ([0.5] * 9 + [None], "must met"),
        ([0.1, 0.1, None], "**FAILED**"),
        ([], "**FAILED**"),
    ],
)
def test_a_row_is_judged_by_its_median_unless_too_many_runs_gave_no_chart(seconds, verdict):
    assert timed("a chart", seconds, Target(0.6, 0.25)).verdict == verdict


def test_a_ratio_may_have_to_be_large():
    slow, quick, faster = timed("", [40]), timed("", [1]), Target(50, 200, more_is_better=True)
    assert ratio("faster by", slow, quick, faster).markdown("peer") == (
        "| peer | faster by | 40 times |  |  |  | 50 times | 200 times | **MISSED** |"
    )
    assert ratio("", slow, timed("", [0.5]), faster).passes
    assert not ratio("", slow, timed("", [None]), faster).passes
