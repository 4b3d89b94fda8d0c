import base64
import json
import re
from xml.etree import ElementTree

import pytest

from solver import Solver
from solver.errors import InputError
from solver_eval import page
from solver_eval.datasets import load_benchmark, load_files
from solver_eval.examples import Selection
from solver_eval.registry import FRESH, SUBTASKS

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


@pytest.fixture
def two_sets(jsonl):
    """A two-way file and a three-way one, and another system's answers to both."""
    cases = {
        "two": [
            ("entailment", "entailment", 0.95),
            ("entailment", "neutral", 0.6),
            ("not_entailment", "entailment", 0.92),
            ("not_entailment", "contradiction", 0.99),
        ],
        "three": [("entailment", "entailment", 0.75), ("neutral", "neutral", 0.9)],
    }
    texts = {"premise": "The pier has 4 lamps.", "hypothesis": "It has 4 lamps."}
    files = [
        jsonl(f"{name}.jsonl", [texts | {"id": f"{name}{i}", "label": row[0]} for i, row in enumerate(rows)])
        for name, rows in cases.items()
    ]
    answers = [
        {"id": f"{name}{i}", "label": label, "confidence": confidence}
        for name, rows in cases.items()
        for i, (_, label, confidence) in enumerate(rows)
    ]
    return [*files, "--predictions", jsonl("answers.jsonl", answers)]


def test_several_files_give_each_accuracy_their_mean_and_the_pooled_figures(cli, two_sets):
    result = cli("eval", *two_sets, "--json").result
    assert {name: figures["accuracy"] for name, figures in result["subtasks"].items()} == {"two": 0.5, "three": 1}
    assert result["subtasks"]["two"]["confusion"]["entailment"] == {"entailment": 1, "not_entailment": 1}
    pooled = result["overall"]["pooled"]
    assert (result["overall"]["mean_accuracy"], pooled["accuracy"], pooled["false_entailment"]) == (0.75, 4 / 6, 1 / 3)
    assert pooled["confident"] == {"min_confidence": 0.9, "coverage": 4 / 6, "accuracy": 0.75}
    curve = {point["min_confidence"]: (point["precision"], point["recall"]) for point in pooled["entailment"]}
    assert [curve[least] for least in (0, 0.9, 0.95, 0.99)] == [(2 / 3, 2 / 3), (0.5, 1 / 3), (1, 1 / 3), (None, 0)]


def test_the_tables_show_the_mean_the_confident_verdicts_and_precision_against_recall(cli, two_sets):
    lines = [" ".join(line.split()) for line in cli("eval", *two_sets).out.splitlines()]
    assert "mean - 0.750 -" in lines
    assert "pooled 0.750 66.7% 33.3%" in lines
    assert "pooled 0.667 / 0.667 0.667 / 0.667 0.500 / 0.333 0.500 / 0.333 1.000 / 0.333" in lines


def test_a_file_keeps_its_sample_among_others_even_of_its_name(jsonl, tmp_path):
    (tmp_path / "other").mkdir()
    rows = [{"premise": f"It has {n} lamps.", "hypothesis": "It has lamps.", "label": "entailment"} for n in range(20)]
    paths = [str(jsonl(name, rows)) for name in ("dev.jsonl", "other/dev.jsonl")]
    alone, together = (Selection(sample=3).apply(load_files(given).examples) for given in (paths[:1], paths))
    assert [(row.subtask, row.line) for row in together] == [(path, row.line) for path in paths for row in alone]
    with pytest.raises(InputError, match="named twice"):
        load_files([paths[0], paths[0]])


def test_a_question_and_passages_reach_the_solver_as_in_predict(cli, jsonl, tmp_path):
    passages = [{"text": "The pier has 4 lamps."}, "The quay has 9 lamps."]
    asked = {"premise": passages, "hypothesis": "9", "label": "neutral"}
    path = jsonl("asked.jsonl", [asked | {"q": f"How many lamps does the {place} have?"} for place in ("quay", "pier")])
    out, options = tmp_path / "errors.jsonl", [*SYMBOLIC, "--question-field", "q"]
    signature = cli("eval", path, *options, "--errors", out, "--json").result["signature"]
    predicted = [json.loads(line) for line in cli("predict", path, *options).out.splitlines()]
    assert [row["predicted"] for row in records(out)] == ["entailment", "contradiction"]
    assert [row["explanation"] for row in records(out)] == [row["explanation"] for row in predicted]
    assert "quay" in records(out)[0]["question"]
    assert "|questions:" in signature
    assert "no row has a question" in cli("eval", path, *SYMBOLIC, "--question-field", "typo").err


@pytest.mark.parametrize("name", FRESH)
def test_a_fresh_set_is_named_and_whole(name):
    dataset = load_files([name])
    assert (dataset.name, dataset.warnings, dataset.held_out) == (name, [], {name})


def test_a_fresh_sets_errors_need_a_flag(cli, jsonl, tmp_path, monkeypatch):
    wrong = {"premise": "The pier has 4 lamps.", "hypothesis": "The pier has 4 lamps.", "label": "contradiction"}
    monkeypatch.setitem(FRESH, "fresh-claims", secret := jsonl("secret.jsonl", [wrong]))
    out = tmp_path / "errors.jsonl"
    for spelling in ("fresh-claims", secret):
        assert (cli("eval", spelling, *SYMBOLIC, "--errors", out).status, out.exists()) == (2, False)
    command = ["eval", "fresh-claims", jsonl("mine.jsonl", [wrong]), *SYMBOLIC, "--errors", out]
    assert "leaves out the errors of test data: fresh-claims" in cli(*command).err
    assert [row["subtask"] for row in records(out)] == ["mine"]
    cli(*command, "--test-errors")
    assert [row["subtask"] for row in records(out)] == ["fresh-claims", "mine"]


def test_one_hybrid_pass_writes_the_results_page_and_checks_the_floors(benchmark, tmp_path, monkeypatch, capsys):
    for count in ("_SWEEP_PAIRS", "_NOTATION_PAIRS"):
        monkeypatch.setattr(page, count, 5)
    runs = {name: {"pairs_per_second": 10} for name in ("hybrid", "neural, peer's model")}
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "bench.json").write_text(json.dumps({"plan": {"peer_model": "large"}, "runs": runs}))
    judged, stream = [], Solver.stream

    def spy(self, pairs, **options):
        pairs = list(pairs)
        judged.extend(pairs if self.settings.mode == "hybrid" else ())
        return stream(self, pairs, **options)

    monkeypatch.setattr(Solver, "stream", spy)
    floors = tmp_path / "floors.toml"
    command = ["--data", str(benchmark), "--docs", str(tmp_path), "--floors", str(floors)]
    floors.write_text("[accuracy]\nunit = 0.9\n")
    with pytest.raises(SystemExit):  # These floors are on all pairs.
        page.main(command)
    floors.write_text('[selection]\nsplit = "test"\n[accuracy]\nunit = 0.9\n')
    assert page.main(command) == 0
    assert len(judged) == len(Selection("test").apply(load_benchmark(benchmark).examples))
    assert re.search(r"unit +1\.0000 +0\.9 +ok", capsys.readouterr().out)
    text = (tmp_path / "results.md").read_text(encoding="utf-8")
    assert all(words in text for words in ("zero-shot", "test half", "Gemma-2-9B-it", "| 10^18 |", "img/speed.svg"))
    assert set(re.findall(r"\(img/(.*)\)", text)) == {path.name for path in (tmp_path / "img").iterdir()}
