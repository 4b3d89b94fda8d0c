"""What holds of every breakdown, with the real router."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import Solver
from solver.answers.statements import statements

EVIDENCE = [
    "Norwick Ferries — “the 🚢 people” — runs 40 routes. Its fares rose from $4 to $5 in 2024.",
    {"text": "| Route | 2023 | 2024 |\n|---|---|---|\n| Oban | 1,200 | 1,320 |\n| Mull | 70 | 80 |"},
]
PARTS = [
    "Norwick Ferries runs 40 routes.",
    "It runs **45 routes** [2].",
    "Its fares rose 25% in 2024.",
    "The company has 9 🚢 ships.",
    "Sure!",
    "## Oban",
    "Here are 2 points:",
    "- Fares: $5",
    "| Route | 2024 |\n|---|---|\n| Oban | 1,320 |\n| Mull | 90 |",
    "How many routes does Norwick Ferries run?",
    "Does Norwick Ferries run more than 50 routes?",
    "Does Norwick Ferries run 40 routes?",
    "Forty.",
    "No.",
    "Yes, it does.",
]
QUESTIONS = st.sampled_from([None, *(part for part in PARTS if part.endswith("?"))])
GAPS = st.sampled_from([" ", "\n", "\n\n", "\r\n"])
ANSWERS = st.lists(st.tuples(st.sampled_from(PARTS), GAPS).map("".join), min_size=1, max_size=5).map("".join)
SCRAPS = (
    """. ? ! : , ' " ( ) * ** # - | 1. 5 $4 2024 Q: A: No Yes It its The company What How many did was by in 's İ"""
)
SEEDED = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def is_at_its_offsets(span, text):
    return span["text"] and text[span["start"] : span["end"]] == span["text"]


@SEEDED
@given(ANSWERS, QUESTIONS)
def test_spans_are_the_text_at_their_offsets_and_statuses_agree_with_labels(answer, question):
    verdict = Solver(mode="symbolic", breakdown=True).check(EVIDENCE, answer, question)
    passages = [EVIDENCE[0], EVIDENCE[1]["text"]]
    for span in verdict.evidence:
        assert is_at_its_offsets(span, passages[span["passage"]] if span["in"] == "premise" else answer)
    for claim in verdict.claims:
        assert is_at_its_offsets(claim, answer)
        for figure in claim["figures"]:
            assert is_at_its_offsets(figure, answer)
            assert all(is_at_its_offsets(span, passages[span["passage"]]) for span in figure["evidence"])
        statuses = {figure["status"] for figure in claim["figures"]}
        assert claim["label"] != "entailment" or statuses <= {"stated", "derived"} or claim["confidence"] <= 0.8
        assert claim["label"] == "contradiction" or "contradicted" not in statuses
    plain = Solver(mode="symbolic").check(EVIDENCE, answer, question)
    assert (plain.label, plain.confidence) == (verdict.label, verdict.confidence)


def test_a_figure_is_placed_in_the_answer_and_in_its_passage():
    nli = Solver(mode="symbolic", breakdown=True)
    verdict = nli.check("The pier is 2 km long.", "It is **3 km** long.", "How long is the pier?")
    (figure,) = verdict.claims[0]["figures"]
    assert figure == {
        "start": 8,
        "end": 12,
        "text": "3 km",
        "status": "contradicted",
        "expected": "2 km",
        "calculation": None,
        "evidence": [{"passage": 0, "start": 12, "end": 16, "text": "2 km"}],
    }


def scraps(most):
    piece = st.tuples(st.sampled_from(SCRAPS.split()), st.sampled_from([" ", " ", " ", "", "\n"])).map("".join)
    return st.lists(piece, min_size=1, max_size=most).map("".join)


@SEEDED
@given(scraps(14), st.none() | scraps(6))
def test_any_text_has_statements_in_order(answer, question):
    found = statements(answer, question)
    places = [place for statement in found for place in (statement.start, statement.end)]
    assert places == sorted(places)
    for statement in found:
        assert statement.text.strip()
        assert 0 <= statement.start < statement.end <= len(answer)
        for letter, origin in zip(statement.text, statement.origins, strict=bool(statement.origins)):
            assert origin < 0 or letter == " " or answer[origin].lower() == letter.lower()


@pytest.mark.parametrize(
    ("answer", "count"),
    [
        ("Ann has 3 cats. She has 2 dogs. Bob has 4 cats. He has 5 dogs.", 4),
        ("Is the pier over 2 km long? No. It is 1 km long.", 2),
        ("Results:\n- Fares: $5M\n- Profit: $2M", 2),
    ],
)
def test_an_answer_that_the_evidence_repeats_follows(answer, count):
    verdict = Solver(mode="symbolic", breakdown=True).check(answer, answer)
    assert (verdict.label, verdict.abstained) == ("entailment", False)
    assert [claim["label"] for claim in verdict.claims] == ["entailment"] * count
