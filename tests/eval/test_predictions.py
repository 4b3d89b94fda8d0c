import json

import pytest

from solver_eval.datasets import load_benchmark


def pairs(*ids):
    """Rows whose labels, and halves, alternate."""
    kinds = [("The ferry.", "neutral"), ("The harbour.", "entailment")] * len(ids)
    return [{"id": id, "premise": p, "hypothesis": "h", "label": y} for id, (p, y) in zip(ids, kinds, strict=False)]


@pytest.fixture
def score(cli, jsonl):
    def run(rows, predictions, *options):
        run = cli("eval", jsonl("set.jsonl", rows), "--predictions", jsonl("p.jsonl", predictions), "--json", *options)
        run.accuracy = run.result and run.result["subtasks"]["set"]["accuracy"]
        return run

    return run


def test_predictions_are_matched_by_id_in_any_order(score):
    run = score(pairs(1, 2), [{"id": "2", "prediction": "SUPPORTS"}, {"id": "1", "prediction": "n"}])
    assert (run.status, run.accuracy, run.err) == (0, 1, "")


def test_missing_doubled_and_stray_rows_are_named(score):
    a, b, _, d = rows = pairs(*"abcd")
    run = score(rows, [a, b, b, d, a | {"id": "z"}])
    assert (run.status, run.accuracy) == (1, 0.5)
    assert run.result["missing"] == [{"subtask": "set", "id": "c", "line": 3}]
    assert run.result["doubled"] == [{"subtask": "set", "id": "b", "line": 2}]
    assert all(words in run.err for words in ("c (set line 3)", "b (set line 2)", "ignored: z"))


def test_an_id_that_repeats_takes_its_predictions_in_order(score):
    rows = pairs("a", "a")
    assert score(rows, rows).accuracy == 1
    assert score(rows, rows[::-1]).accuracy == 0
    assert len(score(rows, rows[:1]).result["missing"]) == 2  # either could be the one


def test_a_half_is_scored_from_its_own_predictions_or_from_all(score):
    rows = pairs("a", "a")
    assert [score(rows, rows, "--split", split).accuracy for split in ("dev", "test")] == [1, 1]
    assert {score(rows, rows[:1], "--split", split).accuracy for split in ("dev", "test")} == {0, 1}


def test_without_ids_the_counts_must_agree(score):
    rows = pairs(None, None, None)
    rows[1]["label"] = "-"
    assert score(rows, [{"label": "n"}, {"label": "c"}, {"label": "n"}]).accuracy == 1
    run = score(rows, [{"label": "n"}])
    assert run.status == 2
    assert "counts must agree" in run.err


def test_an_unreadable_label_is_counted_not_guessed(score):
    run = score(pairs(1, 2), [{"id": 1, "label": "perhaps"}, {"id": 2, "label": "e"}])
    assert (run.status, run.accuracy, run.result["subtasks"]["set"]["unanswered"]) == (1, 0.5, 1)
    assert "'perhaps'" in run.err


@pytest.mark.parametrize("confidence", [0.95, "0.95", "0,95", "95%", "95,0\u00a0%", "０．９５", "9.5E-01"])
def test_a_confidence_is_read_as_spreadsheets_write_it(score, confidence):
    run = score(pairs(1), [{"id": 1, "label": "n", "confidence": confidence}])
    assert (run.result["subtasks"]["set"]["calibration_error"], run.err) == (pytest.approx(0.05), "")


@pytest.mark.parametrize("confidence", [95, -0.5, "high", "#N/A", "nan", "1e9999999"])
def test_a_confidence_that_is_no_probability_is_named(score, confidence):
    run = score(pairs(1), [{"id": 1, "label": "n", "confidence": confidence}])
    assert run.accuracy == 1
    assert f"are ignored: line 1 ('{confidence}')" in run.err


def test_ids_that_match_nothing_are_shown_beside_the_right_ones(score):
    run = score(pairs(1, 2), [{"id": 1.0, "label": "n"}, {"id": 2.0, "label": "e"}])
    assert run.status == 2
    assert "(1.0, 2.0) is that of a pair (1, 2)" in run.err


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("subtasks", [["reasoning"], ["representation"], ["reasoning", "representation"]])
def test_subtasks_may_share_ids(cli, jsonl, benchmark, subtasks, named):
    (path,) = benchmark.rglob("comp_reas_num.csv")
    path.write_text(path.read_text().replace("comp_reas_num-0", "comparison_reasoning-1"))
    examples = load_benchmark(benchmark, subtasks).examples
    rows = [{"id": e.id, "label": e.label} | ({"subtask": e.subtask} if named else {}) for e in examples]
    run = cli("eval", "--data", benchmark, "--predictions", jsonl("p.jsonl", rows), "--json")
    assert run.status == 0
    assert {name: figures["accuracy"] for name, figures in run.result["subtasks"].items()} == dict.fromkeys(subtasks, 1)
    assert "left out: arithmetic" in run.err


def test_the_solvers_own_records_score_as_the_solver_does(cli, labelled, tmp_path):
    cli("predict", labelled, "--mode", "symbolic", "-o", tmp_path / "out.jsonl")
    direct = cli("eval", labelled, "--mode", "symbolic", "--json").result
    saved = cli("eval", labelled, "--predictions", tmp_path / "out.jsonl", "--json").result
    assert json.dumps(saved["subtasks"]) == json.dumps(direct["subtasks"])
