import runpy
from pathlib import Path

import pytest


@pytest.mark.heavy
def test_the_summary_example_keeps_only_what_the_source_supports(capsys):
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "check_summary.py"))
    example["main"]()
    kept = [line for line in capsys.readouterr().out.splitlines() if line.startswith("[keep]")]
    assert kept
    assert not any("Skerry" in line or "profit" in line for line in kept)
