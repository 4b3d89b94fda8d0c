"""Each figure's label, period, scale, role and status."""

import weakref

import pytest

from solver.symbolic.facts.document import read_document
from solver.symbolic.facts.index import index_of
from solver.symbolic.facts.terms import terms_in, years_in

TABLE = """Lode Mills (in millions of dollars)

| | 2024 | 2023 |
|---|---|---|
| Yarn | 1,320 | 1,200 |
| Dyes | (84) | 37 |
| Total | 1,236 | 1,237 |"""


def facts(*passages):
    document = read_document(passages)
    return {document.span(fact.start, fact.end).text: fact for fact in index_of(document).facts}


def test_a_cell_has_its_row_column_period_and_scale():
    found = facts("The weather was fine.", TABLE)
    yarn = found["1,200"]
    assert (yarn.mention.value, yarn.scale, yarn.period) == (1_200_000_000, 10**6, {2023})
    assert (list(yarn.label.near), "2023" in yarn.label.across, "lode" in yarn.label.title) == (["yarn"], True, True)
    assert (yarn.is_total, found["1,236"].is_total, found["2024"].role) == (False, True, "label")


def test_a_figure_in_prose_has_its_role_and_period():
    found = facts("Profit rose by $3 million to $15 million in 2024, from $12 million in 2023.")
    assert [(found[text].role, found[text].period) for text in ("$3 million", "$15 million", "$12 million")] == [
        ("change", {2024, 2023}),
        ("level", {2024}),
        ("earlier", {2023}),
    ]
    assert found["$3 million"].direction == 1


def test_words_are_tied_most_closely_to_their_own_figure():
    found = facts("Avel sold 900 kites, while Brod bought 300 drums.")
    assert found["900"].label.near["avel"] > found["300"].label.near["avel"]
    assert found["300"].label.near["drum"] > found["900"].label.near["drum"]


def test_a_figure_that_is_not_asserted_has_a_status():
    found = facts("The mill allegedly employs 340 weavers. It owns 12 looms.")
    assert (found["340"].status, found["12"].status) == ("hearsay", None)


def test_a_line_takes_the_words_of_its_heading():
    found = facts("## Placebo\n- Nausea: 4\n- Rash: 7\n\n## Drug\n- Nausea: 9")
    assert ("placebo" in found["7"].label.section, "placebo" in found["9"].label.section) == (True, False)


@pytest.mark.parametrize(
    ("text", "years"),
    [("FY19", {2019}), ("2018-19", {2018, 2019}), ("30 June 2021", {2021}), ("$2019", set()), ("2019.5", set())],
)
def test_years_in_a_header(text, years):
    assert years_in(text) == years


def test_related_words_share_a_term():
    assert terms_in("the operating costs of 1,200 co-ops") == terms_in("operation cost, 1200 co ops")


def test_a_document_is_indexed_once_though_many_others_come_between_its_claims():
    def index(number):
        return index_of(read_document((f"Mill {number} spun 40 bales.", "It dyed 12.")))

    first = index(0)
    assert all(index(number) is not first for number in range(1, 100))
    assert index(0) is first


def test_an_index_goes_when_its_document_does():
    def long_document(number):
        return read_document((f"Mill {number} spun 40 bales." + " " * 5_000,))

    kept = weakref.ref(index_of(long_document(0)))
    assert kept()
    for number in range(1, 40):
        long_document(number)
    assert kept() is None
