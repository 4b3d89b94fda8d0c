import gzip
import json
import runpy
import sys
from collections import Counter
from itertools import count
from unittest.mock import Mock

import pytest

from solver.cli import main
from solver.errors import SolverError
from solver.files import Layout, read_rows
from solver.neural.sources import REVISIONS
from solver_eval import datasets
from solver_eval.bench import measure, probes
from solver_eval.bench.process import Measured, run_module
from solver_eval.bench.real_claims import equal_mix, load_sets, of_every_length, write_claims
from solver_eval.bench.report import summary, targets
from solver_eval.bench.stopwatch import Stopwatch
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


def test_the_peer_runs_the_pinned_commit(monkeypatch, labelled):
    transformers = Mock(**{"pipeline.return_value.return_value": []})
    monkeypatch.setitem(sys.modules, "transformers", transformers)
    monkeypatch.setitem(sys.modules, "torch", Mock())
    probes.peer(labelled, {"model": "large", "device": "cpu", "real": False})
    assert transformers.pipeline.call_args.kwargs["revision"] == REVISIONS["large"]


def test_targets_use_the_peers_warm_speed_and_admit_what_was_not_measured():
    speeds = {"neural, peer's model": 2.5, "hybrid": 600, "symbolic": 1999, "symbolic, workers": 14_000}
    speeds["hybrid, real"] = 10
    result = {
        "runs": {name: {"pairs_per_second": speed, "peak_mb": [300, 100]} for name, speed in speeds.items()},
        "stages": {
            "peer": {"pairs": 100, "seconds": {"load": 30, "networks": 50}},
            "peer, real": {"pairs": 10, "seconds": {"load": 30, "networks": 20}},
        },
        "ceiling": {"1": {"pairs_per_second": 700}, "4": {"pairs_per_second": 1400}},
        "latency_ms": {},
        "start_up_seconds": {"help": 0.1, "first_verdict": 3.0},
    }
    rows = targets(result)
    assert [row["value"] for row in (*rows[:3], *rows[10:])] == [7000, 300, 1.25, 20, 700, 0.5]
    assert [row["met"] for row in rows[:10]] == [True, True, False, False, None, None, True, None, True, False]


def test_a_stage_inside_another_is_taken_out_of_its_time():
    timed = Stopwatch(count().__next__)
    network = timed.timing("networks", abs)
    with timed("around"):
        assert network(-1) + network(-2) == 3
    assert timed.seconds == {"networks": 2, "around": 3}


@pytest.fixture
def real(tmp_path):
    """Two sets of unlike sizes, and a test file that must stay unread."""
    sets = {
        "farms": [{"premise": f"The farm has {n} hens.", "hypothesis": "The birds are thriving."} for n in range(2, 9)],
        "ports": [
            {"contexts": ["The port is old.", f"It has {n} piers."], "answer": str(n), "question": "How many piers?"}
            for n in (3, 40, 500)
        ],
    }
    (folder := tmp_path / "real").mkdir()
    for name, rows in sets.items():
        (folder / f"{name}.dev.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    (folder / "farms.test.jsonl.gz").write_text("not to be read")
    return folder


@pytest.mark.parametrize(("size", "each"), [(1, 1), (5, 2), (100, 3)])
def test_real_claims_are_equal_numbers_of_each_set_with_no_repeat(real, size, each):
    rows = equal_mix(load_sets(real, Layout()), size)
    assert [row.question is None for row in rows] == [True, False] * each
    assert len({row.premise for row in rows}) == len(rows)


def test_real_claims_keep_their_passages_and_questions(real, tmp_path):
    rows = equal_mix(load_sets(real, Layout()), 6)
    written = read_rows(str(write_claims(tmp_path / "claims.jsonl", rows)))
    assert [row._replace(line=0) for row in written] == [row._replace(line=0) for row in rows]
    assert [row.question is None for row in of_every_length(rows, 2)] == [False, True]  # one short, one long


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--measure", "ceiling"], "--real PATH"),
        (["--measure", "start-up", "--real", "real"], "names neither"),
        (["--real", "."], "has no *.dev.jsonl.gz"),
        (["--real", "mine.jsonl"], "line 2: the hypothesis is empty"),
    ],
)
def test_mistakes_are_refused_before_any_work(cli, jsonl, real, monkeypatch, options, message):
    monkeypatch.chdir(real.parent)
    jsonl("mine.jsonl", [{"premise": "It has 3 piers.", "hypothesis": claim} for claim in ("It has piers.", "")])
    run = cli("bench", "--no-peer", *options)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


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
def test_a_tiny_run_measures_everything(processes, tiny_model, real, monkeypatch, capfd):
    examples = [Example("unit", "unit", line, line, *pair, "entailment") for line, pair in enumerate(BENCHMARK)]
    monkeypatch.setattr(datasets, "load_benchmark", lambda *_: datasets.Dataset("tiny", examples))
    models = ["--model", tiny_model, "--peer-model", tiny_model]
    sizes = ["--pairs", "10", "--million", "--repeats", "1"]
    assert main(["bench", *models, *sizes, "--real", str(real), "--json"]) == 0
    result = json.loads(capfd.readouterr().out)
    assert result["runs"]["symbolic, workers, long"]["pairs"] == 100
    assert result["runs"]["neural"]["share_by_model"] == 1
    assert result["runs"]["peer, real"]["pairs"] == result["runs"]["hybrid, real"]["pairs"] == 6
    assert all(row["value"] > 0 for row in result["targets"])
    assert "spaCy's tokenizer" in summary(result)


@pytest.mark.parametrize("processes", ["stand-in"], indirect=True)
def test_only_the_chosen_measures_are_taken(processes, tiny_model, real, cli):
    options = ["--measure", "real", "ceiling", "--no-peer", "--workers", 1, "--model", tiny_model]
    result = cli("bench", "--real", real, *options, "--json").result
    assert (list(result["runs"]), result["start_up_seconds"], result["latency_ms"]) == (["hybrid, real"], {}, {})
    seconds = result["stages"]["hybrid, real"]["seconds"]
    assert min(seconds[stage] for stage in ("rules", "around networks", "networks", "output")) > 0
    (ceiling,) = result["ceiling"].values()
    assert 1 / ceiling["pairs_per_second"] == pytest.approx(
        1 / ceiling["triage_pairs_per_second"] + seconds["around networks"] / 6
    )
    assert "networks' time left out" in summary(result)
