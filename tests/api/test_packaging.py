"""What an installation promises: its licence, and that the extras are optional."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
IN_EXTRAS = ("fastapi", "matplotlib", "openpyxl", "pandas", "psutil", "pyarrow", "ray", "sklearn", "torch", "uvicorn")


def test_the_licence_and_the_credits_are_shipped():
    assert (PROJECT["license"], PROJECT["license-files"]) == ("Apache-2.0", ["LICENSE", "NOTICE"])
    assert (ROOT / "LICENSE").read_text(encoding="utf-8").split()[:4] == ["Apache", "License", "Version", "2.0,"]
    assert "solver/weights/" in (ROOT / "NOTICE").read_text(encoding="utf-8")


def test_a_run_needs_no_extra(tiny_model):
    assert not [requirement for requirement in PROJECT["dependencies"] if requirement.startswith(IN_EXTRAS)]
    program = f"import runpy, sys; sys.modules.update(dict.fromkeys({IN_EXTRAS})); runpy.run_module('solver')"
    command = [sys.executable, "-c", program, "predict", ROOT / "examples/pairs.jsonl", "--model", tiny_model]
    methods = {json.loads(line)["method"] for line in subprocess.check_output(command).splitlines()}
    assert {"rule", "model"} <= methods
