import csv
import io
import json
from pathlib import Path

import pytest

from solver import Solver, __version__

PIER = "The pier is 2 km long.", "The pier is 2,000 m long."
PREDICT = "predict", "--mode", "symbolic"


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_version(run, capfd):
    with pytest.raises(SystemExit, match="0"):
        run("--version")
    assert capfd.readouterr().out == f"solver {__version__}\n"


def test_check_explains_and_its_json_is_the_librarys_record(run):
    verdict = Solver(mode="symbolic").check(*PIER)
    status, out, _ = run("check", *PIER, "--mode", "symbolic")
    assert status == 0
    assert out.startswith("entailment (confidence")
    assert verdict.explanation in out
    assert '"2,000 m"' in out
    assert records(run("check", *PIER, "--mode", "symbolic", "--json")[1]) == [verdict.to_dict()]


def test_check_refuses_an_empty_text(run):
    assert run("check", "", "5 cats") == (1, "", "solver: error: the premise is empty\n")


def test_a_bad_row_gets_an_error_record_and_the_run_goes_on(run, write_pairs):
    path = write_pairs(2)
    first, second = path.read_text().splitlines()
    path.write_text(f'{first}\n{{"id": "x", "premise": "", "hypothesis": "b"}}\n{second}\n')
    status, out, err = run(*PREDICT, path)
    assert status == 1
    assert [record["label"] for record in records(out)] == ["contradiction", None, "entailment"]
    assert records(out)[1] == {"id": "x", "line": 2, "label": None, "error": "the premise is empty"}
    assert "1 could not be judged" in err


def test_keep_carries_fields_through(run):
    Path("in.csv").write_text("Topic,premise,hypothesis,n\npiers,2 km,2 km,007\nbad,,2 km,8\n")
    assert [record["input"] for record in records(run(*PREDICT, "in.csv", "--keep", "topic,n")[1])] == [
        {"topic": "piers", "n": "007"},
        {"topic": "bad", "n": "8"},
    ]
    assert records(run(*PREDICT, "in.csv", "--keep")[1])[0]["input"] == {"Topic": "piers", "n": "007"}


def test_csv_output_keeps_formulas_as_text(run):
    notes = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t=1", "-5", "a=b"]
    pairs = [{"id": note, "premise": PIER[0], "hypothesis": PIER[1], "note": note} for note in notes]
    Path("in.json").write_text(json.dumps(pairs))
    assert run(*PREDICT, "in.json", "-o", "out.csv", "--keep", "note", "-q") == (0, "", "")
    rows = list(csv.DictReader(io.StringIO(Path("out.csv").read_text())))
    expected = [f"'{note}" for note in notes[:-2]] + notes[-2:]
    assert [row["id"] for row in rows] == [row["input.note"] for row in rows] == expected
    assert rows[0]["label"] == "entailment"
    assert float(rows[0]["entailment"]) == float(rows[0]["confidence"])
    assert json.loads(rows[0]["evidence"])[0]["text"] == "2 km"


def test_the_input_is_never_overwritten(run, write_pairs):
    path = write_pairs(2, "out.resume")
    content = path.read_bytes()
    Path("soft").symlink_to(path)
    Path("hard").hardlink_to(path)
    for output in ("./out.resume", "soft", "hard", "out"):
        status, _, err = run(*PREDICT, path, "-o", output)
        assert (status, path.read_bytes()) == (2, content)
        assert "overwrite the input" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.csv"], "cannot read absent.csv"),
        (["pairs.jsonl", "--min-confidence", "80"], "from 0 to 1"),
        (["pairs.jsonl", "--encoding", "klingon"], "not a known text encoding"),
        (["pairs.jsonl", "--mode", "hybrid", "--device", "cuda:99"], "cuda"),
        (["pairs.jsonl", "--output-format", "parquet"], "not as parquet"),
        (["pairs.jsonl", "--ray", "local", "--resume"], "no --resume"),
        (["-", "--resume"], "cannot work on pipes"),
    ],
)
def test_a_run_that_cannot_start_leaves_the_output_alone(run, write_pairs, arguments, message):
    write_pairs(1)
    Path("out").write_text("earlier work")
    status, out, err = run(*PREDICT, *arguments, "-o", "out")
    assert (status, out, Path("out").read_text()) == (2, "", "earlier work")
    assert message in err.lower()
