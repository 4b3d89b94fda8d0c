import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

PREDICT = "predict", "pairs.jsonl", "--mode", "symbolic"


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_a_run_cut_at_any_byte_resumes_to_the_same_output(run, write_pairs, name):
    path = write_pairs(3)
    path.write_text('{"id": "two\\nlines, \\"quoted\\""}\n' + path.read_text())
    assert run(*PREDICT, "-o", name, "--resume")[0] == 1
    whole = Path(name).read_bytes()
    line_ends = [index + step for index, byte in enumerate(whole) if byte == ord("\n") for step in (0, 1)]
    for size in [*range(0, len(whole), 97), *line_ends]:
        Path(name).write_bytes(whole[:size])
        assert run(*PREDICT, "-o", name, "--resume")[0] == 1  # the earlier failure still counts
        assert Path(name).read_bytes() == whole


@pytest.mark.parametrize(
    ("file", "content", "options", "message"),
    [
        ("pairs.jsonl", '{"premise": "a", "hypothesis": "b"}', [], "input has changed"),
        (None, None, ["--min-confidence", "0.5"], "min_confidence was the default, and is now 0.5"),
        (None, None, ["--keep", "id"], "settings have changed"),
        (None, None, ["--output-format", "csv"], "settings have changed"),
        ("out", '{"id":5,"label":"neutral"}\n', [], "output has been edited"),
        ("out.resume", "{", [], "damaged"),
        ("out.resume", '{"format": 2}', [], "upgrade solver"),
        ("out.resume", None, [], "is missing"),
    ],
)
def test_resume_refuses_what_has_changed(run, write_pairs, file, content, options, message):
    write_pairs(3)
    run(*PREDICT, "-o", "out")
    if content:
        Path(file).write_text(content)
    elif file:
        Path(file).unlink()
    before = Path("out").read_bytes()
    status, _, err = run(*PREDICT, "-o", "out", "--resume", *options)
    assert (status, Path("out").read_bytes()) == (2, before)
    assert message in err


def test_a_run_left_by_format_1_still_resumes(run):
    shutil.copytree(Path(__file__).parent / "resume_format_1", ".", dirs_exist_ok=True)
    earlier = Path("out.jsonl").read_text().splitlines()
    assert run(*PREDICT, "-o", "out.jsonl", "--resume", "--keep", "topic", "--min-confidence", "0.5")[0] == 0
    lines = Path("out.jsonl").read_text().splitlines()
    assert lines[0] == earlier[0]
    assert [json.loads(line)["id"] for line in lines] == [1, 2, 3]


def test_a_run_that_missed_the_ids_of_a_pandas_index_still_resumes(run):
    pd.DataFrame({"premise": "a", "hypothesis": "b"}, index=pd.RangeIndex(1, 3, name="id")).to_parquet("pairs.parquet")
    command = "predict", "pairs.parquet", "--mode", "symbolic", "-o", "out", "--resume"
    run(*command)
    Path("out").write_text('{"id":null,"label":"neutral"}\n')
    assert run(*command)[0] == 0
    assert [json.loads(line)["id"] for line in Path("out").read_text().splitlines()] == [None, 2]
