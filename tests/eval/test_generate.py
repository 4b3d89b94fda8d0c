import json
import re
import subprocess
import sys
from fractions import Fraction

import pint
import pytest
from sympy import Interval, oo

from solver_eval.generate.notation import NOTATIONS, write
from solver_eval.generate.pairs import generate
from solver_eval.generate.seeds import (
    OWN_SENTENCES,
    OWN_TEMPLATES,
    Sentence,
    Template,
    read_sentences,
    read_templates,
)

MAGNITUDES = [0, 1, 4, 18]


def rows(construction, sentences=(), templates=()):
    made = generate(sentences, templates, constructions=[construction], magnitudes=MAGNITUDES, count=60)
    assert {"entailment", "contradiction"} <= {row["label"] for row in made}
    assert len({(row["premise"], row["hypothesis"]) for row in made}) == len(made)
    return made


def test_notations():
    assert {name: list(write(name, 1200, 7)) for name in NOTATIONS} == {
        "digits": ["1200", "7"],
        "grouped": ["1,200", "7"],
        "words": ["one thousand two hundred", "seven"],
        "mixed": ["1200", "seven"],
        "scientific": ["1.200e3", "7e0"],
        "spaced": ["1 2 0 0", "7"],
    }


def test_a_templates_label_is_the_truth_of_its_equation():
    templates = [Template(f"{{a}} {sign} {{b}}", "{c}", sign) for sign in ("+", "-", "*", "/", "neutral")]
    for row in rows("template", templates=templates):
        a, sign, b = row["premise"].split()
        assert row["magnitude"] == f"10^{len(a) - 1}"
        a, b, c = Fraction(a), Fraction(b), Fraction(row["hypothesis"])
        truth = {"+": a + b, "-": a - b, "*": a * b, "/": a / b}.get(sign)
        assert row["label"] == ("neutral" if truth is None else "entailment" if truth == c else "contradiction")
        assert truth is None or not 0 < abs(truth - c) < 1


def test_comparisons():
    for row in rows("comparison", templates=[Template("{a} {b}", sign, sign) for sign in "<>"]):
        a, b = map(int, row["premise"].split())
        assert (row["label"] == "entailment") == (a > b if row["hypothesis"] == ">" else a < b)


def test_quantifier_labels_agree_with_sympys_intervals():
    def allowed(text):
        *words, number = text.split()[1:]
        n = int(number)
        if not words:
            return Interval(n, n)
        bound = Interval.open(n, oo) if "more" in words else Interval.open(-oo, n)
        return Interval(-oo, oo) - bound if words[0] in ("no", "not") else bound

    for row in rows("quantifier", [Sentence("x ", "")]):
        given, claimed = allowed(row["premise"]), allowed(row["hypothesis"])
        label = (
            "entailment" if given.is_subset(claimed) else "contradiction" if given.is_disjoint(claimed) else "neutral"
        )
        assert row["label"] == label


def test_unit_labels_agree_with_pint():
    registry = pint.UnitRegistry(non_int_type=Fraction)

    def amount(text):
        _, number, unit = text.split(" ", 2)
        unit = re.sub("[2²]", "**2", unit).replace("metric tons", "tonne")
        return registry.Quantity(Fraction(number), unit).to_base_units()

    for row in rows("unit", [Sentence("x ", f" {unit}") for unit in ("km", "cm", "tonnes", "grams", "km2", "litres")]):
        assert (row["label"] == "entailment") == (amount(row["premise"]) == amount(row["hypothesis"]))


def test_numeration_spells_one_side():
    for row in rows("numeration", [Sentence("x ", "")]):
        digits, words = sorted(text[2:] for text in (row["premise"], row["hypothesis"]))
        assert (row["label"] == "entailment") == ([words] == list(write("words", int(digits))))


def test_the_built_in_seeds_are_all_usable():
    assert (read_sentences(OWN_SENTENCES)[1], read_templates(OWN_TEMPLATES)[1]) == ([], [])


def test_the_same_seed_gives_the_same_pairs(cli):
    first, again, other = (cli("generate", "--count", 5, "--seed", seed).out for seed in (1, 1, 2))
    assert first == again != other
    assert len(first.splitlines()) == 25


def test_a_sentence_that_would_get_wrong_labels_is_skipped_by_line(cli, tmp_path):
    unusable = ["It is about 5 m.", "It is not 5 m.", "It cost $5.", "5 of 6 came.", "None came.", "5 or more came."]
    unusable += ["It has 5 million.", "A 5-m wall."]
    path = tmp_path / "sentences.txt"
    path.write_text("\n".join([*unusable, "In 2019 it ran at {40} km per hour."]))
    run = cli("generate", "--sentences", path, "--count", 5)
    assert (run.status, re.findall(r"line (\d)", run.err)) == (1, list("12345678"))
    made = [json.loads(line) for line in run.out.splitlines()]
    assert all(re.fullmatch(r"In 2019 it ran at .* km per hour\.", row["premise"]) for row in made)
    assert {row["construction"] for row in made} == {"quantifier", "numeration"}


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\t", "  "])
def test_any_space_in_a_sentence_is_a_plain_one(tmp_path, space):
    path = tmp_path / "sentences.txt"
    path.write_text("It is over 5 m.\nIt has 5 million.\nIt is 5 m long.".replace(" ", space), encoding="utf-8")
    sentences, faults = read_sentences(path)
    assert (sentences, len(faults)) == ([Sentence("It is ", " m long.")], 2)


def test_indented_templates_are_refused_with_the_cause(cli, tmp_path):
    path = tmp_path / "templates.json"
    path.write_text(json.dumps([{"premise": "{a} {b}", "hypothesis": "{c}", "operation": "+"}], indent=2))
    run = cli("generate", "--templates", path)
    assert run.status == 2
    assert "on a line of its own" in run.err


@pytest.mark.parametrize(
    "template",
    [
        [],
        {"premise": "{a} {b}", "hypothesis": "{c}"},
        {"premise": "{a} {b}", "hypothesis": "{c}", "operation": "^"},
        {"premise": "{a}", "hypothesis": "{c}", "operation": "+"},
        {"premise": "{a} {b}", "hypothesis": "It is.", "operation": "+"},
    ],
)
def test_a_bad_template_is_named(cli, jsonl, template):
    run = cli("generate", "--templates", jsonl("t.jsonl", [template]))
    assert (run.status, run.out) == (2, "")
    assert "line 1" in run.err


def test_the_generator_and_the_analyses_do_not_use_the_solvers_reader():
    code = "import sys, solver_eval.generate.pairs, solver_eval.results; sys.exit('solver.symbolic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
