import runpy
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def check_reading():
    """The invariants that the long fuzzing run checks."""
    return runpy.run_path(str(Path(__file__).parents[2] / "fuzz" / "fuzz_reader.py"))["check_reading"]
