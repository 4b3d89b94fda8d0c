"""The public surface. Names may be added to these lists, and never changed or removed."""

import dataclasses
import inspect
import re

import pytest

import solver
from solver.cli import main

DEFAULTS = {
    "mode": "hybrid",
    "model": "base",
    "device": "auto",
    "precision": "auto",
    "min_confidence": 0.0,
    "workers": 1,
    "tolerance": 1.0,
    "unit_slip": True,
    "decimal_comma": False,
    "breakdown": False,
    "calibration": None,
}
METHODS = {
    "check": ["premise", "hypothesis", "question"],
    "predict": ["pairs", "on_error"],
    "stream": ["pairs", "on_error"],
    "score": ["docs", "claims"],
}
ERRORS = {
    "SolverError": Exception,
    "SettingsError": ValueError,
    "InputError": ValueError,
    "LimitError": solver.InputError,
    "ModelError": RuntimeError,
    "DeviceError": solver.ModelError,
    "WorkerError": RuntimeError,
}
RECORD = "id label confidence probabilities route method abstained explanation evidence warnings"
SHARED = "--mode --model --device --precision --min-confidence --workers --tolerance --no-unit-slip --decimal-comma"
SHARED += " --breakdown --calibration"
INPUT = "--premise-field --hypothesis-field --question-field --id-field --encoding"
FLAGS = {
    "check": f"--json --question {SHARED}",
    "predict": f"-o --output --output-format --keep --html --resume -q --quiet --ray --ray-gpus {SHARED} {INPUT}",
    "eval": f"--data --split --json --predictions --label-field --label-order {SHARED} {INPUT}",
    **dict.fromkeys(("export", "baseline", "generate", "bench"), "--help"),
}


def test_exported_names():
    assert set(solver.__all__) == {"Solver", "Verdict", "Quantity", "quantities", "__version__", *ERRORS}
    assert all(hasattr(solver, name) for name in solver.__all__)
    for name, base in ERRORS.items():
        assert issubclass(getattr(solver, name), base)
        assert issubclass(getattr(solver, name), solver.SolverError)


def test_options_and_methods():
    assert {name: option.default for name, option in inspect.signature(solver.Solver).parameters.items()} == DEFAULTS
    assert dataclasses.asdict(solver.Solver().settings) == dataclasses.asdict(solver.settings.Settings()) == DEFAULTS
    public = {name: method for name, method in vars(solver.Solver).items() if not name.startswith("_")}
    assert {name: list(inspect.signature(method).parameters)[1:] for name, method in public.items()} == METHODS


def test_fields_of_records_and_quantities():
    verdict = solver.Solver(mode="symbolic").check("The pier is 2 km long.", "The pier is 3 km long.")
    assert verdict.to_dict() == {name: getattr(verdict, name) for name in RECORD.split()}
    assert list(verdict.probabilities) == ["entailment", "neutral", "contradiction"]
    assert verdict.evidence[0] == {"in": "premise", "passage": 0, "start": 12, "end": 16, "text": "2 km"}
    (quantity,) = solver.quantities("nearly 3 km")
    assert {"text", "start", "end", "kind", "value", "interval", "hedge", "unit"} <= set(dir(quantity))


@pytest.mark.parametrize("command", FLAGS)
def test_commands_and_flags(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert set(FLAGS[command].split()) <= set(re.findall(r"(?<!\w)--?[a-z][a-z-]*", capsys.readouterr().out))
