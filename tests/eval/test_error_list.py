import csv

import pytest


@pytest.mark.parametrize(("name", "delimiter"), [("e.csv", ","), ("e.TSV", "\t")])
def test_errors_are_a_table_where_the_name_asks_for_one(cli, jsonl, tmp_path, name, delimiter):
    pairs = jsonl("set.jsonl", [{"id": 1, "premise": ["a, b", "c"], "hypothesis": "=1+1", "label": "entailment"}])
    guesses = jsonl("guesses.jsonl", [{"id": 1, "label": "neutral"}])
    cli("eval", pairs, "--predictions", guesses, "--errors", tmp_path / name)
    with (tmp_path / name).open(newline="") as file:
        (row,) = csv.DictReader(file, delimiter=delimiter)
    assert (row["premise"], row["hypothesis"], row["predicted"]) == ('["a, b","c"]', "'=1+1", "neutral")


def test_a_format_that_cannot_be_written_is_refused(cli, labelled, tmp_path):
    run = cli("eval", labelled, "--errors", tmp_path / "e.xlsx")
    assert (run.status, (tmp_path / "e.xlsx").exists()) == (2, False)
    assert ".csv" in run.err
