"""What the rules may decide alone, and what they must leave to the model."""

import random

import pytest

from solver import Solver
from solver.finding import CONTRADICTION, ENTAILMENT
from solver.settings import Settings
from solver.symbolic.claims import analyse
from training.claims.corpus import read_own


def label(analysis):
    return analysis.finding.probabilities.index(max(analysis.finding.probabilities))


@pytest.mark.parametrize(
    ("premise", "claim", "expected"),
    [
        ("The pier, opened by the mayor, is 2 km long.", "The pier is 2,000 m long.", ENTAILMENT),
        ("Vesk has 340 employees and 12 depots.", "Vesk has more than 300 employees.", ENTAILMENT),
        ("Vesk has 340 employees and 12 depots.", "Vesk has more than 20 depots.", CONTRADICTION),
    ],
)
def test_a_well_aligned_paraphrase_is_settled(analysed, premise, claim, expected):
    analysis = analysed(premise, claim)
    assert analysis.finding.settled
    assert label(analysis) == expected


@pytest.mark.parametrize(
    ("premise", "claim"),
    [
        ("The pier is 2 km long.", "The bridge is 2,000 m long."),
        ("The pier is 2 km long. The bridge is older.", "The bridge is 2,000 m long."),
        ("The pier is 2 km long and the bridge is new.", "The bridge is 2,000 m long."),
        ("The pier is 2 km from the bridge.", "The bridge is 2,000 m long."),
        ("Arden paid Loy $5 million in May.", "Loy paid Arden $5,000,000."),
        ("The dog chased 3 cats.", "Three cats chased the dog."),
        ("Vesk denied that it has 340 employees.", "Vesk has more than 300 employees."),
        ("It is not true, Vesk said, that it has 340 employees.", "Vesk has more than 300 employees."),
        ("If the deal closes, Vesk has 340 employees.", "Vesk has more than 300 employees."),
        ("Vesk expects 340 employees.", "Vesk has more than 300 employees."),
        ("Vesk will have 340 employees.", "Vesk has more than 300 employees."),
        ("Vesk had 340 employees in 2019.", "Vesk had more than 300 employees in 2020."),
        ("Vesk sold 340 vans.", "Vesk sold more than 300 vans a day."),
        ("Vesk sold 340 vans to Orsa.", "Vesk bought more than 300 vans."),
        ("Sales rose to 340 vans.", "Sales fell to more than 300 vans."),
        ("Vesk has 340 employees.", "Vesk is large."),
        ("Vesk gave 340 vans to Orsa.", "Vesk received more than 300 vans."),
        ("Vesk sent 340 vans to Orsa.", "Vesk sent more than 300 vans from Orsa."),
        ("Tom was paid $5.", "Tom paid $5."),
        ("The men ate 5 pies.", "The man ate 5 pies."),
        ("Tom said the pier is 2 km long.", "The pier is 2,000 m long."),
        ("The town has 5 million cats.", "The town has dozens of cats."),
        ("Every firm with more than 50 staff must report.", "Every firm with more than 10 staff must report."),
        ("The match is off if it rains over 5 mm.", "The match is off if it rains over 2 mm."),
        ("Vesk sold 340 red vans.", "Vesk sold fewer than 400 vans."),
        ("It was -9°C at dawn and -2°C at noon.", "It was colder at noon than at dawn."),
    ],
)
def test_the_right_figure_on_something_else_is_never_settled_as_support(analysed, premise, claim):
    analysis = analysed(premise, claim)
    assert not (analysis.finding.settled and label(analysis) == ENTAILMENT)


def test_evidence_that_conflicts_with_itself_is_flagged_and_unsure(analysed):
    passages = ["The flood destroyed 40 homes.", "Roads were shut.", "Officials said the flood destroyed 65 homes."]
    finding = analysed(passages, "The flood destroyed 40 homes.").finding
    assert [notice.code for notice in finding.warnings] == ["conflicting_evidence"]
    assert not finding.settled
    assert max(finding.probabilities) < 0.8


@pytest.mark.parametrize(
    "other",
    ["The fire destroyed 65 homes.", "The flood destroyed about 40 homes.", "The flood damaged 65 homes."],
)
def test_figures_for_other_things_are_no_conflict(analysed, other):
    assert not analysed(["The flood destroyed 40 homes.", other], "The flood destroyed 40 homes.").finding.warnings


def test_a_numbered_thing_is_told_from_its_neighbours(analysed):
    premise = " ".join(f"Depot {n} shipped {n * 7 + 3} crates." for n in range(200))
    [check] = analysed(premise, "Depot 120 shipped 850 crates.").case.checks
    assert check.matches[0].fact.mention.value == 843


def test_a_claim_with_too_many_figures_is_left_to_the_model(analysed):
    finding = analysed("Vesk has 5 depots.", "Vesk has " + "5 depots, " * 40).finding
    assert not finding.settled
    assert "too many" in finding.explanation


def test_a_verdict_does_not_depend_on_its_batch(read_pair):
    pairs = [read_pair(row.premise, row.hypothesis) for row in read_own("news")[::9]]
    together = [analysis.finding for analysis in analyse(pairs, Settings())]
    assert together == [analyse([pair], Settings())[0].finding for pair in pairs]


def test_shuffled_text_never_raises(read_pair):
    generator = random.Random(0)
    rows = read_own("news") + read_own("encyclopaedia")
    extras = ["0", "0%", "-5", "1e400", "(", "than", "of", "from", "to", "halved", "30 February 2001", "in total"]

    def mangled(text):
        words = text.split()
        for _ in range(generator.randrange(4)):
            words[generator.randrange(len(words))] = generator.choice(extras + words)
        return " ".join(words[generator.randrange(2) :])

    pairs = [read_pair(mangled(row.premise), mangled(row.hypothesis)) for row in rows]
    for analysis in analyse(pairs, Settings()):
        assert sum(analysis.finding.probabilities) == pytest.approx(1)
        assert analysis.finding.explanation


@pytest.mark.parametrize(
    ("evidence", "claim"),
    [
        ("The tenant owes the agency $300.", "The agency owes the tenant $300."),
        ("Ilse waited 20 minutes for the porter.", "The porter waited 20 minutes for Ilse."),
        ("The judge told the firm to pay the clerk €900.", "The firm has paid the clerk €900."),
        ("The lockout at the port lasted 9 days.", "The lockout at the mine lasted 9 days."),
        ("The firm has 40 shops in Spain.", "The firm has 40 shops in the US."),
    ],
)
def test_the_same_words_in_other_roles_are_not_settled_as_support(evidence, claim):
    verdict = Solver(mode="symbolic").check(evidence, claim)
    assert verdict.abstained or verdict.label != "entailment"


def test_a_number_in_a_name_is_no_claimed_figure():
    verdict = Solver(mode="symbolic").check(
        "Night Watch 5 is a game. It sold 2 million copies.", "The Night Watch 5 game sold over 1 million copies."
    )
    assert verdict.label == "entailment"
    assert "5" not in [span["text"] for span in verdict.evidence]
