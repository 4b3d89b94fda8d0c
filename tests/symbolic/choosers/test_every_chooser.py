"""What must hold whichever chooser takes a pair."""

import pickle
from random import Random

import pytest

from solver.finding import CONTRADICTION, ENTAILMENT, LABELS, NEUTRAL
from solver.pair import Pair
from solver.router import Decision, Deferred, Router
from solver.settings import Settings
from solver.symbolic.choosers import restatement
from solver.symbolic.choosers.word_problem.recognition import recognise
from solver.symbolic.reader import read
from solver.symbolic.reading import ReadPair

SYMBOLIC, HYBRID = Router(Settings(mode="symbolic")), Router(Settings(device="cpu"))
ITEMISING = Router(Settings(mode="symbolic", breakdown=True))

# The sentences of a premise, a claim, and the claim's true figure. In turn: restatement, ledger and scorer.
FRAMES = [
    (["The pier is {a} km long.", "It is made of oak."], "The pier is {} km long.", lambda a, b: a),
    (["Odile has {a} pens.", "Yann has {b} pens."], "Odile has {} more pens than Yann.", lambda a, b: a - b),
    (["Odile has {a} pens.", "Yann has {b} more pens than Odile."], "Yann has {} pens.", lambda a, b: a + b),
    (["Imogen had {a} conkers.", "She found {b} more."], "Imogen has {} conkers now.", lambda a, b: a + b),
    (["Rufus had {a} stamps.", "He sold {b} of them."], "Rufus has {} stamps left.", lambda a, b: a - b),
    (["A van carries {a} crates.", "Each crate holds {b} jars."], "The van carries {} jars.", lambda a, b: a * b),
    (["Wren had {a} figs.", "She ate some figs."], "Wren has {} figs left.", lambda a, b: a - b),
]
MARKUP = ["{} [2]", "**{}**", "- {}", "1. {}", "{} (Ames, 2019)"]


def told(seed):
    """Each frame with a true, a false or a bounded claim."""
    random = Random(seed)
    for sentences, claim, formula in FRAMES * 6:
        a, b = random.randint(40, 90), random.randint(3, 19)
        figure = random.choice(["{}", "{}", "more than {}"]).format(formula(a, b) + random.choice([0, 0, -2, 7]))
        yield tuple(sentence.format(a=a, b=b) for sentence in sentences), claim, figure


def label(finding):
    return finding.probabilities.index(max(finding.probabilities))


def verdicts(pairs):
    return [(label(decision.finding), decision.finding.settled) for decision in SYMBOLIC.triage(pairs)]


def test_passages_mean_what_their_text_means_in_one_string():
    rows = [(passages, claim.format(figure)) for passages, claim, figure in told(0)]
    joined = verdicts([Pair((" ".join(passages),), claim) for passages, claim in rows])
    assert verdicts([Pair(*row) for row in rows]) == joined
    assert {(ENTAILMENT, True), (CONTRADICTION, True)} <= set(joined)


@pytest.mark.parametrize("markup", MARKUP)
def test_markup_in_the_claim_changes_nothing(markup):
    rows = list(told(1))
    plain = verdicts([Pair(passages, claim.format(figure)) for passages, claim, figure in rows])
    assert verdicts([Pair(p, markup.format(claim.format(figure))) for p, claim, figure in rows]) == plain
    assert verdicts([Pair(p, claim.format(f"**{figure}**")) for p, claim, figure in rows]) == plain


UNASSERTED = [
    "It is false that {}.",
    "Nobody believes that {}.",
    "Tariq denied that {}.",
    "Allegedly, {}.",
    "It is rumoured that {}.",
    "If the shop is open, {}.",
    "If {}, the teacher will be pleased.",
    "The teacher expects that {}.",
    "{}. That is not true.",
]
CALCULATED = [
    ("Odile has 7 pens", "Yann has 11 pens.", "Yann has 4 more pens than Odile."),
    ("Odile has 7 pens", "Yann has 11 pens.", "Yann has fewer pens than Odile."),
    ("Odile has 7 pens", "Yann has 11 pens.", "Odile and Yann have 18 pens in all."),
    ("Odile has 7 boxes", "Each box holds 6 eggs.", "Odile has 42 eggs."),
]


def solved(premise, claim):
    """The findings of symbolic mode, and of hybrid mode unless that leaves the pair to the claim checker."""
    pair = Pair((premise,), claim)
    (quick,), (careful,) = SYMBOLIC.triage([pair]), HYBRID.triage([pair])
    if isinstance(careful, Deferred):
        return [quick.finding, *(decision.finding for decision in HYBRID._ask_encoder([careful]).values())]
    return [quick.finding, careful.finding]


@pytest.mark.parametrize(("first", "second", "claim"), CALCULATED)
def test_a_figure_that_is_not_asserted_settles_no_calculation(first, second, claim):
    assert [label(finding) != NEUTRAL for finding in solved(f"{first}. {second}", claim)] == [True, True]
    for frame in UNASSERTED:
        for finding in solved(f"{frame.format(first)} {second}", claim):
            assert label(finding) == NEUTRAL or not finding.settled, frame


@pytest.mark.parametrize(
    ("premise", "claim"),
    [
        ("If Odile has 3 figs and buys 2 more figs.", "Odile has 5 figs now."),
        ("Odile could fit 9 jars on each shelf. She has 4 shelves.", "The shelves could hold 36 jars."),
        ("There are 4 guests. Each guest will get 3 buns.", "The guests will get 12 buns in all."),
        ("Odile allegedly has 7 pens. Yann has 11 pens. Wren has 9 pens.", "Yann has 2 more pens than Wren."),
    ],
)
def test_school_wording_gives_its_figures(premise, claim):
    assert [label(finding) for finding in solved(premise, claim)] == [ENTAILMENT, ENTAILMENT]


@pytest.mark.parametrize(
    ("premise", "claim"),
    [
        ("The total number of staff is 90. The office has 12 desks.", "The total number of staff is 90."),
        ("Odile has 3 figs. Yann has 2 figs. They have 9 figs in all.", "They have 9 figs in all."),
        ("The hall has 300 seats. It is old. The hall has 300 seats.", "The hall has 300 seats."),
    ],
)
def test_a_sentence_of_the_premise_is_never_contradicted(premise, claim):
    assert {label(finding) for finding in solved(premise, claim)} == {ENTAILMENT}


@pytest.mark.parametrize(
    ("premise", "claim"),
    [
        ("The hall has 300 seats. The hall has 350 seats.", "The hall has 650 seats."),
        ("The hall has 300 seats. The hall contains a total of 350 seats.", "The hall has 650 seats."),
        ("The hall has 300 seats. The hall has 350 seats.", "The hall has 300 seats."),
        ("Odile had 40 stamps. Her collection rose to 50 stamps.", "Odile has 90 stamps now."),
        ("Odile had 40 stamps. She sold 5 stamps.", "Her collection fell to 5 stamps."),
        ("Amounts are in thousands of dollars. Net income was $36,603.", "Net income was $36,603."),
        ("If the merger goes ahead:\u2029The firm has 300 staff.\u2029It moves.", "The firm has 300 staff."),
        ("A late return cost her $116.", "She was charged $116 for being late."),
    ],
)
def test_evidence_that_is_no_word_problem_is_left_to_the_claim_checker(premise, claim):
    pair = ReadPair(read(premise), read(claim))
    assert restatement.judge([pair], Settings()) == [None]
    assert recognise([pair], least_odds=-1000) == [None]


def test_a_rate_is_restated_over_another_period():
    pairs = [Pair(("The rent is $2,000 per month.",), f"The rent is ${n} per year.") for n in ("24,000", "2,000")]
    assert verdicts(pairs) == [(ENTAILMENT, True), (CONTRADICTION, True)]


def test_a_deferred_word_problem_survives_pickling_and_needs_no_claim_analysis():
    passages = ("A baker made 50 rolls and sold 14.", "She packed the rest in bags of 6.")
    deferred = HYBRID.triage([Pair(passages, "She filled 6 bags.")])
    assert deferred[0].claim is None
    (decision,) = HYBRID.resolve(pickle.loads(pickle.dumps(deferred)))
    assert [decision] == HYBRID.resolve(deferred)
    assert (decision.method, label(decision.finding)) == ("encoder", ENTAILMENT)
    assert [span.passage for span in decision.finding.evidence if span.source == "premise"] == [0, 0, 1]


def test_a_breakdown_gives_the_calculation_and_its_evidence():
    pair = Pair(("A van carries 12 crates.", "Each crate holds 8 jars."), "The van carries 20 jars.")
    (figure,) = ITEMISING.triage([pair])[0].finding.figures
    assert (figure.claimed.text, figure.status, figure.expected) == ("20", "contradicted", "96 jars")
    assert figure.calculation == "12 crates x 8 jars"
    assert [(span.passage, span.text) for span in figure.evidence] == [(0, "12 crates"), (1, "8 jars")]
    assert SYMBOLIC.triage([pair])[0].finding.figures == ()


def test_a_breakdown_tells_the_stated_figure_from_the_contradicted_one():
    pair = Pair(("The pier is 2 km long and 9 m wide.",), "The pier is 2,000 m long and 7 m wide.")
    figures = ITEMISING.triage([pair])[0].finding.figures
    assert [(figure.status, figure.expected) for figure in figures] == [("stated", "2 km"), ("contradicted", "9 m")]


def test_no_status_disagrees_with_the_label():
    allowed = {"entailment": {"stated", "derived"}, "neutral": {"unsupported"}, "contradiction": {"contradicted"}}
    seen = set()
    for decision in ITEMISING.triage([Pair(passages, claim.format(figure)) for passages, claim, figure in told(2)]):
        assert isinstance(decision, Decision)
        statuses = {figure.status for figure in decision.finding.figures}
        assert statuses <= allowed[LABELS[label(decision.finding)]]
        seen |= statuses
    assert seen == {"stated", "derived", "unsupported", "contradicted"}
