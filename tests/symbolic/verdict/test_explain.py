"""The verdict on a real claim is held to what was pointed at, whatever a network thinks of the words."""

import pickle
import random

import numpy as np
import pytest

from solver import LimitError, Solver
from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL
from solver.settings import Settings
from solver.symbolic.choosers.candidates import examine
from solver.symbolic.facts.document import read_document
from solver.symbolic.verdict.brief import brief
from solver.symbolic.verdict.describing import calculation, note
from solver.symbolic.verdict.explain import conclude, weigh
from training.claims.corpus import own_rows

MILLS = "Lode Mills (in millions of dollars)\n\n| | 2024 | 2023 |\n|---|---|---|\n"
MILLS += "| Yarn | 1,320 | 1,200 |\n| Cloth | 440 | 500 |"
SURE_OF = np.eye(3) * 9
NLI = Solver(mode="symbolic", breakdown=True)


@pytest.fixture
def concluded(examined):
    """The finding where the words say `label`, and each figure points at its first option, or at none."""

    def run(evidence, claim, label, option=0):
        its_brief = pickle.loads(pickle.dumps(brief(examined(evidence, claim), Settings())))
        pointers = [np.eye(len(question.prior.logits))[option] for question in its_brief.questions]
        finding = conclude(its_brief, SURE_OF[label], pointers, "the model", breakdown=True)
        return int(np.argmax(finding.probabilities)), finding

    return run


def test_a_figure_that_rules_the_claim_out_overrules_the_words(concluded):
    label, finding = concluded("The old mill employs 340 weavers.", "The mill has 430 weavers.", ENTAILMENT)
    assert (label, finding.explanation) == (CONTRADICTION, '"340" rules out "430"')
    assert [(figure.status, figure.expected) for figure in finding.figures] == [("contradicted", "340")]


@pytest.mark.parametrize("said", [ENTAILMENT, CONTRADICTION])
def test_bounds_that_only_overlap_are_neutral(concluded, said):
    assert concluded("The mill employs over 300 weavers.", "It has over 400 weavers.", said)[0] == NEUTRAL


@pytest.mark.parametrize(
    ("evidence", "option"), [("The mill employs 340 weavers.", -1), ("The mill plans to employ 340 weavers.", 0)]
)
def test_a_figure_with_no_asserted_support_caps_the_confidence(concluded, evidence, option):
    label, finding = concluded(evidence, "The mill has 340 weavers.", ENTAILMENT, option)
    assert (label, finding.probabilities[ENTAILMENT]) == (ENTAILMENT, pytest.approx(0.8))
    assert finding.figures[0].status == "unsupported"


def test_where_the_words_decide_it_says_so(concluded):
    label, finding = concluded("The mill employs 340 weavers.", "The mine employs 340 weavers.", NEUTRAL)
    assert label == NEUTRAL
    assert finding.explanation.endswith("The words decided, not a figure: the model finds the claim unsupported")


def test_a_change_in_the_other_direction_is_named(concluded):
    label, finding = concluded("Rents rose 9%.", "Rents dropped 9%.", CONTRADICTION)
    assert (label, finding.figures[0].status) == (CONTRADICTION, "contradicted")
    assert finding.explanation.endswith("but it is a rise")


def test_a_verdict_on_a_table_gives_its_row_column_and_scale():
    verdict = NLI.check(MILLS, "Yarn was $1.2 billion in 2024.")
    assert verdict.label == "contradiction"
    assert verdict.explanation.startswith('1,320 (row "Yarn", column "2024", in millions')


def test_a_calculation_gives_its_working_and_spans():
    passages = ["The weather was fine.", MILLS]
    verdict = NLI.check(passages, "Cloth fell 12% in 2024.")
    assert (verdict.label, verdict.explanation[:19]) == ("entailment", "1 - 440 / 500 = 12%")
    assert [(span["passage"], span["text"]) for span in verdict.evidence] == [(1, "440"), (1, "500"), (0, "12%")]


def test_evidence_that_conflicts_with_itself_is_flagged_and_unsure():
    passages = ["The flood destroyed 40 homes.", "Roads were shut.", "Officials said the flood destroyed 65 homes."]
    verdict = NLI.check(passages, "The flood destroyed 40 homes.")
    assert [warning["code"] for warning in verdict.warnings] == ["conflicting_evidence"]
    assert verdict.abstained
    assert verdict.confidence < 0.8


@pytest.mark.parametrize(
    "other",
    [
        "The fire destroyed 65 homes.",
        "The flood destroyed about 40 homes.",
        "The flood damaged 65 homes.",
        "In 1990 the flood destroyed 65 homes.",
    ],
)
def test_figures_for_other_things_are_no_conflict(other):
    assert not NLI.check(["The flood destroyed 40 homes.", other], "The flood wrecked 40 homes.").warnings


@pytest.mark.parametrize(
    ("evidence", "claim"),
    [
        ("The pier is 2 km long and the bridge is new.", "The bridge is 2,000 m long."),
        ("Arden paid Loy $5 million in May.", "Loy paid Arden $5,000,000."),
        ("Vesk denied that it has 340 employees.", "Vesk has more than 300 employees."),
        ("Vesk had 340 employees in 2019.", "Vesk had more than 300 employees in 2020."),
        ("Tom was paid $5.", "Tom paid $5."),
        ("Every firm with more than 50 staff must report.", "Every firm with more than 10 staff must report."),
        (MILLS, "Dyes were $440 million in 2024."),
        (MILLS, "Cloth was not $440 million in 2024."),
        (MILLS, "Cloth was $440 million in 2025."),
    ],
)
def test_the_right_figure_on_something_else_is_never_settled_as_support(evidence, claim):
    verdict = NLI.check(evidence, claim)
    assert verdict.abstained or verdict.label != "entailment"


def test_another_language_is_flagged_and_unsure():
    verdict = NLI.check("Die Mühle hat mehr als 50 Weber.", "Die Mühle hat mehr als 40 Weber.")
    assert ([warning["code"] for warning in verdict.warnings], verdict.abstained) == (["not_english"], True)
    assert verdict.confidence < 0.7


def test_an_endless_statement_is_refused():
    with pytest.raises(LimitError, match="split it into sentences"):
        NLI.check("Vesk has 5 depots.", "Vesk has " + "5 depots, " * 400)


def test_mangled_text_never_raises_and_no_status_disagrees_with_its_label(tiny_model):
    chance = random.Random(0)
    extras = ["0", "0%", "-5", "1e300", "(", "than", "of", "from", "halved", "30 February 2001", "in total", "most"]

    def mangled(text):
        words = text.split(" ")
        for _ in range(chance.randrange(4)):
            words[chance.randrange(len(words))] = chance.choice(extras + words)
        return " ".join(words)

    rows = chance.sample(list(own_rows()), 200)
    pairs = [([*map(mangled, row.pair.passages)], mangled(row.pair.hypothesis)) for row in rows]
    verdicts = Solver(model=tiny_model, breakdown=True).predict(pairs)
    assert [verdict.label for verdict in verdicts[:20]] == [
        Solver(model=tiny_model).check(*p).label for p in pairs[:20]
    ]
    for (passages, _), verdict in zip(pairs, verdicts, strict=True):
        for claim in verdict.claims:
            statuses = {figure["status"] for figure in claim["figures"]}
            assert claim["label"] == "contradiction" or "contradicted" not in statuses
            assert claim["label"] != "entailment" or claim["confidence"] <= 0.8 or "unsupported" not in statuses
            spans = [span for figure in claim["figures"] for span in figure["evidence"]]
            assert all(passages[span["passage"]][span["start"] : span["end"]] == span["text"] for span in spans)


@pytest.mark.parametrize(
    ("evidence", "claim", "caveat"),
    [
        ("Rents rose 9%.", "Rents dropped 9%.", "it is a rise"),
        ("She scored 45 points.", "Her score was 45 out of 50.", "it is not given as out of so many"),
        (MILLS + "\n| Net income | (84) | 7 |", "Net income was $84 million in 2024.", "it is below zero"),
    ],
)
def test_a_figure_of_the_right_size_may_be_no_full_support(concluded, evidence, claim, caveat):
    _, finding = concluded(evidence, claim, ENTAILMENT)
    assert f", but {caveat}" in finding.explanation
    assert finding.probabilities[ENTAILMENT] <= 0.8


@pytest.mark.parametrize(
    ("claim", "label"),
    [
        ("Send 2 forms to ann@example.com.", "entailment"),
        ("Send 2 forms to bob@example.org.", "neutral"),
        ("Send 2 forms to ann@example.com (https://example.org/forms).", "entailment"),
        ("[1]", "neutral"),
        (MILLS.partition("\n\n")[2], "entailment"),
    ],
)
def test_what_is_set_aside_is_not_taken_on_trust(claim, label):
    assert NLI.check(["Send 2 forms to ann@example.com.", MILLS], claim).label == label


@pytest.mark.parametrize(
    ("evidence", "claim", "caveat"),
    [
        ("The mill allegedly employs 340 weavers.", "The mill has 340 weavers.", "that figure is only hearsay"),
        ("The mill denied that it cost $5m.", "It reportedly cost $5m.", "that figure stands under a denial"),
        ("Rents rose by $90.", "Rents climbed to $90.", "it is the change, not the level"),
        ("Rents fell to $90.", "Rents dropped by $90.", "it is the level, not the change"),
    ],
)
def test_a_figure_that_is_not_asserted_or_is_another_thing_is_no_support(concluded, evidence, claim, caveat):
    label, finding = concluded(evidence, claim, ENTAILMENT)
    assert (label, finding.explanation.rpartition(", but ")[2]) == (NEUTRAL, caveat)


def test_a_number_that_was_not_read_is_never_entailed():
    table = "| Pier | Length (m) |\n|---|---|\n| Avel | 70 |\n| Brod | 40 |"
    evidence, claim = read_document((table,)), read_document(("Avel pier is zero.seven m long.",))
    its_brief = brief(examine(evidence, claim, (), Settings()), Settings())
    finding = conclude(its_brief, np.array([9.0, 0, 1]), weigh(its_brief)[1], "a network", False)
    assert finding.probabilities[0] < finding.probabilities[2]
    assert finding.explanation.startswith('"zero.seven" could not be read')


@pytest.mark.parametrize(
    ("table", "claim", "explained", "shown"),
    [
        (
            "| | Name |\n|---|---|\n| Founders | Ann |\n| Founders | Bo |\n| Staff | Cy |",
            "It has two founders.",
            "column 1 is Founders",
            "is Founders",
        ),
        (
            "| Course | Kind |\n|---|---|\n| Welsh | living language |\n| Latin | old language |\n| Harp | music |",
            "Two teach languages.",
            'Kind has "languages"',
            "Kind has languag",
        ),
    ],
)
def test_a_count_is_explained_in_the_users_words_and_shown_to_the_checker_as_it_was_trained(
    examined, table, claim, explained, shown
):
    case = examined(table, claim)
    target, options = case.checks[0]
    worded = {(calculation(case, option), note(case, option, target)[0]) for option in options if option.candidate.rows}
    assert (f"the number of rows where {explained}", f"the number of rows where {shown} is ") in worded
