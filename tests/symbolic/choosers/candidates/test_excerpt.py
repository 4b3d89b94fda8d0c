"""What a network is shown."""

import pytest

from solver.neural.marks import ABSENT, CLAIMED, FAVOURED, SHARED
from solver.settings import Settings
from solver.symbolic.choosers.candidates.checks import REFUTES, SUPPORTS
from solver.symbolic.verdict.brief import brief

FILLER = [f"Gardeners near plot {name}{n} talked about hedges and rain." for n in range(100) for name in "xyz"]
TABLE = "Lode Mills (in millions of dollars)\n\n| | 2024 | 2023 |\n|---|---|---|\n| Yarn | 1,320 | 1,200 |\n"
TABLE += "".join(f"| Shed {name} | {at + 11} | {at + 51} |\n" for at, name in enumerate("BCDEFGHJKLMNPQRSTUVWXYZ"))


@pytest.fixture
def shown(examined):
    return lambda evidence, claim: brief(examined(evidence, claim), Settings()).excerpt


def marked(text, marks):
    return {text[mark.start : mark.end]: mark.kind for mark in marks}


@pytest.mark.parametrize("place", [0, 170, 300])
@pytest.mark.parametrize("as_passages", [False, True])
@pytest.mark.parametrize("claim", ["The mill employs more than 300 weavers.", "The mill employs weavers."])
def test_a_fact_anywhere_in_long_evidence_is_found(shown, place, as_passages, claim):
    sentences = [*FILLER[:place], "The mill employs 340 weavers.", *FILLER[place:]]
    evidence = shown(sentences if as_passages else " ".join(sentences), claim).evidence
    assert "The mill employs 340 weavers." in evidence
    assert len(evidence) < 800


def test_a_cell_is_shown_with_its_caption_row_column_and_scale(shown):
    excerpt = shown(TABLE, "Yarn sales at Lode were $1.5 billion in 2024.")
    assert "Lode Mills" in excerpt.evidence
    assert "Yarn: 2024 1,320 million" in excerpt.evidence
    assert marked(excerpt.evidence, excerpt.evidence_marks)["1,320"] == FAVOURED + REFUTES


def test_a_computed_value_is_shown_and_marked(shown):
    excerpt = shown(TABLE, "Yarn **grew** 10% in 2024, astonishingly [2].")
    assert "Yarn: from 2023 to 2024, up by 10%" in excerpt.evidence
    assert excerpt.claim.replace(" .", ".") == "Yarn grew 10% in 2024, astonishingly."
    marks = marked(excerpt.claim, excerpt.claim_marks)
    assert (marks["Yarn"], marks["astonishingly"], marks["10%"]) == (SHARED, ABSENT, CLAIMED + SUPPORTS)
    assert excerpt.evidence[excerpt.options[0][0] :].startswith("10%")
