import re

import pytest

from solver_eval import floors

SYMBOLIC = '[solver]\nmode = "symbolic"\n'
FILES = '[[files]]\nname = "mine"\npaths = ["*.jsonl"]\n'


@pytest.fixture
def check(tmp_path):
    def run(text, *options, encoding="utf-8"):
        (tmp_path / "floors.toml").write_text(SYMBOLIC + text, encoding)
        return floors.main([str(tmp_path / "floors.toml"), *map(str, options)])

    return run


@pytest.fixture(autouse=True)
def files(jsonl, labelled):
    """Beside four right pairs, two of which one is a false claim that passes."""
    same = {"premise": "The pier has 4 lamps.", "hypothesis": "The pier has 4 lamps."}
    jsonl("hard.jsonl", [same | {"label": label} for label in ("entailment", "not_entailment")])


def test_the_floors_fail_when_a_subtask_falls(check, benchmark, capsys):
    assert check("[accuracy]\nunit = 0.9\n", "--data", benchmark) == 0
    (unit,) = benchmark.rglob("measurement_unit.csv")
    unit.write_text(unit.read_text().replace("neutral", "entailment"))
    assert check("[accuracy]\nunit = 0.9\n", "--data", benchmark) == 1
    assert re.search(r"unit +0\.7500 +0\.9 +BELOW", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("bounds", "line"),
    [
        ("at_least = { mean_accuracy = 0.75 }", r"mean_accuracy +0\.7500 +0\.75 +ok"),
        ("at_least = { accuracy = 0.9 }", r"accuracy +0\.8333 +0\.9 +BELOW"),
        ("at_most = { false_entailment = 0.34 }", r"false_entailment +0\.3333 +0\.34 +ok"),
        ("at_most = { false_entailment = 0.3 }", r"false_entailment +0\.3333 +0\.3 +ABOVE"),
        ("at_least = { entailment_precision = 0.97 }", r"entailment_precision +0\.7500 +0\.97 +BELOW"),
        ("sample = 2\nat_least = { accuracy = 0.7 }", r"accuracy +0\.7500 +0\.7 +ok"),
    ],
)
def test_labelled_files_have_floors_and_ceilings(check, capsys, bounds, line):
    assert check(FILES + bounds) == (0 if line.endswith("ok") else 1)
    assert re.search(f"mine: {line}", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "records no floor"),
        (FILES, "no bound"),
        (FILES + "at_least = { acuracy = 0.5 }", "no figure 'acuracy'"),
        (FILES + "at_least = { accuracy = 75 }", "from 0 to 1"),
        (FILES + "samples = 5", "'samples'"),
        (FILES.replace("*", "absent") + "at_least = { accuracy = 0.5 }", "no file matches"),
        (FILES.replace("files", "file"), "unknown table 'file'"),
    ],
)
def test_a_mistake_is_an_error_and_never_a_pass(check, capsys, text, message):
    with pytest.raises(SystemExit) as stop:
        check(text)
    assert stop.value.code == 2
    assert message in capsys.readouterr().err


def test_a_byte_order_mark_is_read_and_another_encoding_is_named(check, capsys):
    text = FILES + "at_least = { accuracy = 0.5 }"
    assert check(text, encoding="utf-8-sig") == 0
    with pytest.raises(SystemExit, match="2"):
        check(text, encoding="utf-16")
    assert "floors.toml: 'utf-8' codec" in capsys.readouterr().err
