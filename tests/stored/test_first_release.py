"""Files that version 0.1.0 wrote still open. Never write those in 0.1.0/ again with later code.

Its outputs are cut off inside a record, as a kill leaves them. Its cache holds a tiny random network under the name of
`base`, and half a run of that as a baseline.
"""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from solver.cli import main
from solver.neural import sources, store
from solver.neural.model import load_model
from solver.settings import Settings
from solver_eval.bench.report import summary
from solver_eval.reports.render import as_text
from solver_eval.reports.tables import report


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parent / "0.1.0", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOLVER_CACHE", str(tmp_path / "cache"))
    monkeypatch.delattr(sources.Source, "_download")  # as if offline


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_a_run_resumes(name):
    whole_records = Path(name).read_bytes().rpartition(b"\n")[0]
    assert main(["predict", "pairs.jsonl", "--mode", "symbolic", "--keep", "label", "-o", name, "--resume"]) == 0
    assert Path(name).read_bytes().startswith(whole_records)
    lines = Path(name).read_text().splitlines()
    records = list(csv.DictReader(lines) if name.endswith("csv") else map(json.loads, lines))
    assert [int(record["id"]) for record in records] == [1, 2, 3, 4]
    assert records[2]["label"] == "entailment"


def test_a_converted_model_opens_from_a_read_only_cache_with_no_hub(monkeypatch):
    monkeypatch.delattr(store, "entry_lock")
    monkeypatch.delattr(store, "write_bundle")
    model = load_model(Settings(model="base", device="cpu"))
    logits = model.logits([("The harbour wall is 2 km long.", "The harbour wall is 2,000 m long.")])
    np.testing.assert_allclose(logits, [[0.79347, -0.15894, 0.41383]], atol=1e-4)


def test_a_cached_baseline_run_is_found_and_continued(capfd):
    assert main(["baseline", "pairs.jsonl", "--nli", "base", "--device", "cpu"]) == 0
    assert "which has 2 of 4" in capfd.readouterr().err
    (run,) = Path("cache/baselines").glob("*.jsonl")
    assert len(run.read_text().splitlines()) == 1 + 4


@pytest.mark.parametrize(
    "command",
    [
        ["baseline", "pairs.jsonl", "--llm", "m", "--endpoint", "http://127.0.0.1:8000/v1", "-o", "endpoint.jsonl"],
        ["eval", "pairs.jsonl", "--predictions", "endpoint.jsonl"],
    ],
)
def test_an_endpoints_answers_are_scored_without_asking_again(capfd, monkeypatch, command):
    monkeypatch.delattr("solver_eval.baselines.endpoint.Endpoint.predict")
    assert main([*command, "--json"]) == 0
    assert json.loads(capfd.readouterr().out)["subtasks"]["pairs"]["accuracy"] == 1


def test_an_eval_result_is_reported():
    text = as_text(report([json.loads(Path("eval.json").read_bytes())], True, []))
    assert "solver symbolic" in text
    assert "1.000" in text


def test_a_bench_result_is_reported():
    result = json.loads(Path("bench.json").read_bytes())
    text = summary(result)
    assert "solver 0.1.0 on" in text
    assert all(name in text for name in result["runs"])
