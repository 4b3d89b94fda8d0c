"""The kernels fill the features by position, so these tests ask for them by name."""

from math import log, log1p

import numpy as np
import pytest

from solver.symbolic.arithmetic import operations as op
from solver.symbolic.choosers.candidates import ranker, shipped_ranker
from solver.symbolic.choosers.candidates.overlap import COVERS
from solver.symbolic.choosers.candidates.proposals import Candidate, Proposer
from solver_kernels.candidate_features import PLACING, TRAITS, groups

MILLS = """Lode Mills

| | 2024 | 2023 |
|---|---|---|
| Wool yarn | 1,320 | 1,200 |
| Wool cloth | 0 | 500 |
| Freight | 84.5 | 70 |
| Total | 1,404.5 | 1,770 |"""
FERRY = "The ferry may carry over 40 cars. Its fare rose 5% from 20 dollars, and it has 3 decks."
TRAITS_OF = [
    (
        *(MILLS, "Yarn grew 10% in 2024.", "1,320"),
        "has a period; period claimed; period beside; last period claimed; latest period; bare; cell; column's top; "
        "first row; first of its piece; whole; too large a share",
    ),
    (
        *(MILLS, "Cloth was 7 in 2025.", "0"),
        "has a period; period before; other period; latest period; same family; bare; cell; column's bottom; "
        "first of its piece; whole; zero",
    ),
    (MILLS, "Yarn was highest.", "1,770", "has a period; bare; cell; total; last of its piece; whole"),
    (
        *(FERRY, "It carries 50 cars.", "over 40"),
        "same family; same noun; unasserted; first of its piece; last of its piece; bounded; whole",
    ),
    (FERRY, "The fare fell 5%.", "5%", "same family; change; other direction; first of its piece; share; whole"),
    (FERRY, "The fare rose to $21.", "20 dollars", "same family; same unit; earlier; same direction; whole"),
]


def features(case, operation, *texts):
    """By name, for the claim's first figure and a candidate over the facts with these texts."""
    places = [[fact.mention.text for fact in case.index.facts].index(text) for text in texts]
    target, candidate = case.claim.targets[0], Candidate(operation, tuple(places))
    described = ranker.describe(case.claim, target, case.index, case.overlap.covers(target), [candidate])
    return dict(zip(ranker.FEATURES, described.features[0].tolist(), strict=True))


@pytest.mark.parametrize(("evidence", "claim", "figure", "expected"), TRAITS_OF)
def test_a_fact_has_these_traits_and_no_others(examined, evidence, claim, figure, expected):
    found = features(examined(evidence, claim), op.STATED, figure)
    assert {name for name in TRAITS if found[f"first {name}"] == 1} == set(expected.split("; "))
    assert not any(found[f"last {name}"] for name in ranker.FACT_FEATURES)


def test_a_header_that_the_claim_repeats_is_the_label_claimed(examined):
    case = examined(MILLS, "In 2024, yarn sold well.")
    assert [features(case, op.STATED, year)["first the label claimed"] for year in ("2024", "2023")] == [1, 0]


def test_records_can_be_read_with_the_compiler_turned_off(examined):
    records, in_python = examined(MILLS, "Yarn sold well.").index.records, getattr(groups, "py_func", groups)
    assert in_python(records.facts, records.facts["piece"], len(records.pieces)).tolist() == records.pieces.tolist()


def test_two_cells_of_a_row_are_placed(examined):
    found = features(examined(MILLS, "Yarn grew 10% from 2023 to 2024."), op.PERCENT_ABOVE, "1,320", "1,200")
    expected = dict.fromkeys(PLACING, 1) | dict.fromkeys(("one column", "earlier first", "same noun"), 0)
    expected |= {"unlike sizes": log(1.1) / 3, "operands": log(2)}
    assert {name: found[name] for name in PLACING} == pytest.approx(expected, abs=1e-6)
    assert (found["percent above"], found["last size"]) == pytest.approx((1, log1p(1200) / 16))


def test_two_cells_of_a_column_cover_more_together(examined):
    found = features(examined(MILLS, "Yarn and cloth made 1,700."), op.SUM, "1,200", "500")
    assert [found[name] for name in ("one column", "adjacent", "share of the list")] == [1, 1, 0.5]
    assert found["like rows"] == pytest.approx(1.1 / 3.1)
    assert found["joint cover"] == pytest.approx(found["first label covers all"] + found["last label covers all"])
    assert found["gain"] == pytest.approx(found["joint cover"] / 2)


@pytest.mark.parametrize("evidence", [MILLS, FERRY])
def test_the_covers_are_what_their_names_say(examined, evidence):
    case = examined(evidence, "The Lode boat fare for wool was 9 in 2024, with yarn and cars.")
    overlap, target = case.overlap, case.claim.targets[0]
    covers, own = overlap.covers(target), case.claim.terms.index("9")
    places = np.array([at[0] for at in case.claim.places])
    close = np.array([target.ties.get(term, 0) ** 2 for term in case.claim.terms])
    sides = {"all": places != places[own], "close": close, "left": places < places[own], "right": places > places[own]}
    weights = {side: overlap.rarity * chosen / (overlap.rarity @ chosen + 0.5) for side, chosen in sides.items()}
    expected = {f"label covers {side}": covers.by_term @ weights[side] for side in sides}
    for name, bags in zip(("near", "across", "piece", "section", "title"), case.index.fact_bags.T, strict=True):
        share = overlap.rarity * sides["all"] / (case.index.postings.bag_weights[bags, None] + 0.05)
        expected |= {f"{name} covers {side}": overlap.ties[bags] @ weights[side] for side in sides}
        expected[f"{name} is covered"] = (overlap.ties[bags] * share).sum(1)
        expected[f"{name} is alike"] = overlap.likeness[bags] @ weights["all"]
        expected[f"{name} is covered by the like"] = np.minimum(1, (overlap.likeness[bags] * share).sum(1))
    for name in COVERS:
        assert covers.column(name) == pytest.approx(expected[name], abs=1e-5), name
    assert overlap.likeness.any()


@pytest.mark.parametrize(("evidence", "claim"), [(MILLS, "Two wool goods made 1,700."), (FERRY, "Fares are $21.")])
def test_the_kernel_scores_as_the_fitted_layers_do(examined, evidence, claim):
    case = examined(evidence, claim)
    for target in case.claim.targets:
        covers = case.overlap.covers(target)
        asked = case.claim, target, case.index, covers, Proposer(case.claim, target, case.overlap, covers).candidates()
        expected = ranker.scores(shipped_ranker(), ranker.describe(*asked))
        assert len(set(expected)) > 3
        assert ranker.Parts(*asked).scores(shipped_ranker()) == pytest.approx(expected, abs=1e-4)
