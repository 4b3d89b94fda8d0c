import json
import runpy
import sys
from collections import Counter

import pytest

from solver.cli import main
from solver.errors import SolverError
from solver_eval import datasets
from solver_eval.bench import measure
from solver_eval.bench.process import Measured, run_module
from solver_eval.bench.report import summary, targets
from solver_eval.bench.workload import distinct_pairs, spread
from solver_eval.examples import Example

BENCHMARK = [
    ("The barn holds 12 goats.", "The barn holds over 9 goats."),
    ("The barn holds 12 goats.", "The barn holds over 10 goats."),
    ("The barn holds 13 goats.", "The barn holds over 10 goats."),
    ("The barn holds 13 goats.", "The barn holds over 10 goats."),
    ("Nine goats came.", "Ten goats came."),
    ("The 1st bus cost $1,999.50, or 0.25 a seat.", "The bus cost 2000 dollars."),
]


@pytest.mark.parametrize("size", [1, 5, 6, 203])
def test_pairs_are_distinct_and_premises_repeat_no_more_than_in_the_benchmark(size):
    pairs = list(distinct_pairs(BENCHMARK, size))
    assert len(pairs) == len(set(pairs)) == size
    assert max(Counter(premise for premise, _ in pairs).values()) <= 2


def test_a_copy_shifts_whole_numbers_and_keeps_their_form():
    last = list(distinct_pairs(BENCHMARK, 10))[-1]
    assert last == ("The 1st bus cost $2,000.50, or 0.25 a seat.", "The bus cost 2001 dollars.")


def test_a_sample_keeps_the_mix():
    assert Counter(spread("a" * 600 + "b" * 300 + "c" * 100, 10)) == {"a": 6, "b": 3, "c": 1}


def test_memory_is_measured_for_each_process_and_a_failure_is_an_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "parent.py").write_text(
        "import subprocess, sys\n"
        "subprocess.run([sys.executable, '-c', 'import time; held = b\"x\" * 150_000_000; time.sleep(1)'])"
    )
    largest, *_, smallest = run_module("parent").peak_mb
    assert largest >= 150 > smallest
    with pytest.raises(SolverError, match="No module named absent"):
        run_module("absent")


def test_targets_use_the_peers_warm_speed_and_admit_what_was_not_measured():
    speeds = {"neural, peer's model": 2.5, "hybrid": 200, "symbolic": 1999, "symbolic, workers": 7000}
    result = {
        "runs": {name: {"pairs_per_second": speed, "peak_mb": [300, 100]} for name, speed in speeds.items()},
        "stages": {"peer": {"pairs": 100, "seconds": {"load": 30, "networks": 50}}},
        "latency_ms": {},
        "start_up_seconds": {"help": 0.1, "first_verdict": 3.0},
    }
    rows = targets(result)
    assert [row["value"] for row in rows[:3]] == [3500, 100, 1.25]
    assert [row["met"] for row in rows] == [True, True, False, False, None, None, True, None, True, False]


@pytest.fixture
def processes(request, monkeypatch, capfd):
    """The bench starts twenty processes, each of which loads its libraries. "stand-in" runs them all in this one."""

    def run_here(module, *arguments):
        monkeypatch.setattr(sys, "argv", [module, *map(str, arguments)])
        monkeypatch.delitem(sys.modules, "solver_eval.bench.probes", raising=False)
        try:
            runpy.run_module(module, run_name="__main__")
        except SystemExit as stop:
            assert not stop.code
        return Measured(1.0, [100], capfd.readouterr().out.encode())

    if request.param == "stand-in":
        monkeypatch.setattr(measure, "run_module", run_here)


@pytest.mark.parametrize(
    "processes",
    [pytest.param("stand-in", marks=pytest.mark.heavy), pytest.param("real", marks=pytest.mark.slow)],
    indirect=True,
)
def test_a_tiny_run_measures_everything(processes, tiny_model, monkeypatch, capfd):
    examples = [Example("unit", "unit", line, line, *pair, "entailment") for line, pair in enumerate(BENCHMARK)]
    monkeypatch.setattr(datasets, "load_benchmark", lambda *_: datasets.Dataset("tiny", examples))
    models = ["--model", tiny_model, "--peer-model", tiny_model]
    assert main(["bench", *models, "--pairs", "10", "--million", "--repeats", "1", "--workers", "1", "--json"]) == 0
    result = json.loads(capfd.readouterr().out)
    assert result["runs"]["symbolic, workers, long"]["pairs"] == 100
    assert result["runs"]["neural"]["share_by_model"] == 1
    assert all(row["value"] > 0 for row in result["targets"])
    assert "spaCy's tokenizer" in summary(result)
