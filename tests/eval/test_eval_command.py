import base64
import json
import re
from xml.etree import ElementTree

import pytest

from solver import Solver
from solver_eval import floors, page
from solver_eval.datasets import load_benchmark
from solver_eval.registry import SUBTASKS

SYMBOLIC = ("--mode", "symbolic")


def records(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_the_benchmark_is_scored_by_subtask(cli, benchmark):
    run = cli("eval", "--data", benchmark, *SYMBOLIC, "--json")
    assert run.status == 0
    assert list(run.result["subtasks"]) == list(SUBTASKS)
    unit = run.result["subtasks"]["unit"]
    assert (unit["pairs"], unit["accuracy"], unit["macro_f1"], unit["deferred"]) == (4, 1, 1, 0)
    assert unit["paper_best"]["accuracy"] == 0.906
    assert len(run.result["subtasks"]["representation"]["by"]["representation"]) == 12
    assert re.fullmatch(r"version:.*\|mode:symbolic\|.*\|data:numeracy-nli@\w{8}\|split:all", run.result["signature"])


@pytest.mark.parametrize("split", ["dev", "test"])
def test_a_half_of_a_subtask(cli, benchmark, split):
    run = cli("eval", "--data", benchmark, "--subtask", "unit", "--split", split, *SYMBOLIC)
    assert re.search(r"^unit +2 +1\.000 .*0\.906 / 0\.905$", run.out, re.MULTILINE)
    assert f"split:{split}" in run.out


def test_only_the_two_texts_reach_the_solver(cli, labelled, monkeypatch):
    seen, stream = [], Solver.stream

    def spy(self, pairs, **options):
        seen.extend(pairs)
        return stream(self, seen, **options)

    monkeypatch.setattr(Solver, "stream", spy)
    cli("eval", labelled, *SYMBOLIC)
    assert seen == [(row["premise"], row["hypothesis"]) for row in records(labelled)]


def test_a_file_shows_coverage_and_says_what_it_left_out(cli, jsonl, labelled):
    rows = [row | {"kind": "ab"[row["id"] % 2]} for row in records(labelled)]
    path = jsonl("mine.jsonl", [*rows, rows[0] | {"label": "-"}, {"premise": "No claim."}])
    run = cli("eval", path, *SYMBOLIC, "--by", "kind")
    assert run.status == 1
    assert re.search(r"^mine +4 ", run.out, re.MULTILINE)
    assert re.search(r"^mine +b +2 ", run.out, re.MULTILINE)
    assert "calibration error" in run.out
    assert "line 6" in run.err
    assert "unlabelled rows, which are not scored: 1" in run.err


def test_modes_side_by_side(cli, labelled, tiny_model):
    result = cli("eval", labelled, *SYMBOLIC, "--compare", "neural", "--model", tiny_model, "--json").result
    (neural,) = result["compared"]
    assert (result["subtasks"]["set"]["reached_model"], neural["subtasks"]["set"]["reached_model"]) == (0, 1)
    assert "|precision:fp32|" in neural["signature"]


def test_the_test_halfs_errors_need_a_flag(cli, benchmark, jsonl, tmp_path):
    examples = load_benchmark(benchmark, ["unit"]).examples
    wrong = jsonl("p.jsonl", [{"id": example.id, "label": "not_entailment"} for example in examples])
    out = tmp_path / "errors.jsonl"
    command = ["eval", "--data", benchmark, "--subtask", "unit", "--predictions", wrong, "--errors", out]
    cli(*command)
    assert [row["id"] for row in records(out)] == [example.id for example in examples if example.half == "dev"]
    assert cli(*command, "--split", "test").status == 2
    cli(*command, "--test-errors")
    assert len(records(out)) == 4


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--errors", "set.jsonl"], "would be overwritten"),
        (["--html", "a", "--markdown", "a"], "would be overwritten"),
        (["--markdown", "absent/a.md"], "cannot write"),
        (["--subtask", "unit"], "cannot go with a FILE"),
        (["--by", "colour"], "no row has that field"),
    ],
)
def test_mistakes_are_refused_before_the_run(cli, labelled, monkeypatch, options, message):
    monkeypatch.chdir(labelled.parent)
    before = labelled.read_bytes()
    run = cli("eval", labelled, *SYMBOLIC, *options)
    assert (run.status, run.out, labelled.read_bytes()) == (2, "", before)
    assert message in run.err


def test_a_users_text_stays_text_in_every_report(cli, jsonl, labelled, tmp_path):
    text = "<script>alert(1)</script> | *x* \x1b[2J"
    path = jsonl("<b>$\\x$&.jsonl", [row | {"kind": text} for row in records(labelled)])
    html, markdown = tmp_path / "r.html", tmp_path / "r.md"
    run = cli("eval", path, *SYMBOLIC, "--by", "kind", "--html", html, "--markdown", markdown)
    assert run.status == 0
    assert "\x1b" not in run.out
    assert r"\<script\>alert(1)\</script\> \| \*x\*" in markdown.read_text(encoding="utf-8")
    source = html.read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(1)" in source
    assert not re.search("<script|<b>|https?:", source)
    pictures = re.findall(r'src="data:image/svg\+xml;base64,([^"]*)"', source)
    assert len(pictures) == source.count("<img") == 4
    assert all(ElementTree.fromstring(base64.b64decode(picture)).tag.endswith("svg") for picture in pictures)


def test_the_floors_fail_when_a_subtask_falls(benchmark, tmp_path, capsys):
    path = tmp_path / "floors.toml"
    path.write_text('[solver]\nmode = "symbolic"\n[accuracy]\nunit = 0.9\n')
    assert floors.main([str(path), "--data", str(benchmark)]) == 0
    (unit,) = benchmark.rglob("measurement_unit.csv")
    unit.write_text(unit.read_text().replace("neutral", "entailment"))
    assert floors.main([str(path), "--data", str(benchmark)]) == 1
    assert re.search(r"unit +0\.7500 +0\.9 +BELOW", capsys.readouterr().out)


def test_the_results_page_is_written_with_its_charts(benchmark, tmp_path, monkeypatch):
    for count in ("_SWEEP_PAIRS", "_NOTATION_PAIRS"):
        monkeypatch.setattr(page, count, 5)
    runs = {name: {"pairs_per_second": 10} for name in ("hybrid", "neural, peer's model")}
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "bench.json").write_text(json.dumps({"plan": {"peer_model": "large"}, "runs": runs}))
    assert page.main(["--data", str(benchmark), "--docs", str(tmp_path)]) == 0
    text = (tmp_path / "results.md").read_text(encoding="utf-8")
    assert all(words in text for words in ("zero-shot", "test half", "Gemma-2-9B-it", "| 10^18 |", "img/speed.svg"))
    assert set(re.findall(r"\(img/(.*)\)", text)) == {path.name for path in (tmp_path / "img").iterdir()}
