"""Answers, questions, breakdowns and pages on the command line."""

import csv
import json
from pathlib import Path

import pytest

from solver.calibration.curves import Calibration, Curve

PIER, ASKED = "The pier is 2 km long.", "Is the pier over 3 km long?"
PREDICT = "predict", "rows.jsonl", "--mode", "symbolic", "-q"


def write(*rows):
    Path("rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


@pytest.mark.parametrize(
    ("names", "options"),
    [
        ("retrieved_contexts response user_input", []),
        ("contexts answer question", []),
        ("retrieval_context actual_output input", []),
        ("premise hypothesis asked", ["--question-field", "asked"]),
    ],
)
def test_the_names_of_a_question_and_its_answer(run, names, options):
    texts = [[{"page_content": PIER}], "No.", ASKED], [[PIER], "Yes.", ASKED], [[PIER], PIER, None]
    write(*(dict(zip(names.split(), row, strict=True)) for row in texts))
    status, out, err = run(*PREDICT, *options)
    assert (status, err) == (0, "")
    assert [json.loads(line)["label"] for line in out.splitlines()] == ["entailment", "contradiction", "entailment"]


def test_the_usual_names_come_first_and_take_no_question_unasked(run):
    write({"evidence": PIER, "hypothesis": "No."})
    alone = run(*PREDICT)
    write({"evidence": PIER, "hypothesis": "No.", "question": ASKED, "contexts": [PIER], "answer": PIER})
    assert run(*PREDICT) == alone
    assert "no row has a question in the field 'qestion'" in run(*PREDICT, "--question-field", "qestion")[2]


def test_claims_are_a_column_only_with_a_breakdown(run):
    write({"premise": PIER, "hypothesis": "The pier is 2 km long. It is 5 km long."}, {"premise": PIER})
    plain, full = (
        list(csv.DictReader(run(*PREDICT, "--output-format", "csv", *more)[1].splitlines()))
        for more in ([], ["--breakdown"])
    )
    claims = [row.pop("claims") for row in full]
    assert full == plain
    assert ([claim["label"] for claim in json.loads(claims[0])], claims[1]) == (["entailment", "contradiction"], "")


def test_check_prints_the_statements_of_a_longer_answer(run):
    check = "check", "--mode", "symbolic", PIER
    lines = run(*check, "The pier is 2,000 m long. It is 5 km long.")[1].splitlines()
    listed = [(line.split()[0], line[20:]) for line in lines[1:] if not line.startswith(" ")]
    assert listed == [("entailment", "The pier is 2,000 m long."), ("contradiction", "It is 5 km long.")]
    record = json.loads(run(*check, "No.", "--question", ASKED, "--json")[1])
    assert (record["label"], "claims" in record) == ("entailment", False)


def test_a_page_leaves_the_records_as_they_are(run):
    write({"contexts": [PIER], "answer": "No.", "question": ASKED}, {"contexts": [], "answer": "No."})
    for options in [], ["--breakdown"]:
        assert run(*PREDICT, *options, "--html", "page.html")[:2] == run(*PREDICT, *options)[:2]
        page = Path("page.html").read_text(encoding="utf-8")
        assert all(text in page for text in (PIER, ASKED, '"claims":[{"start":0', "the premise is empty"))


@pytest.mark.parametrize("options", ["rows.jsonl", "./out", "absent/page.html", "page.html --resume"])
def test_a_page_that_cannot_be_written_costs_no_file(run, options):
    write({"premise": PIER, "hypothesis": PIER})
    Path("out").write_text("earlier")
    assert run(*PREDICT, "-o", "out", "--html", *options.split())[0] == 2
    assert (Path("out").read_text(), json.loads(Path("rows.jsonl").read_text())["premise"]) == ("earlier", PIER)


def test_a_run_does_not_resume_under_a_new_calibration(run):
    write({"premise": PIER, "hypothesis": PIER})
    statuses = []
    for bias in 1, 1, 2:
        Calibration((Curve(bias=bias),) * 3).save("mine.json")
        statuses.append(run(*PREDICT, "-o", "out", "--resume", "--calibration", "mine.json")[0])
    assert statuses == [0, 0, 2]
