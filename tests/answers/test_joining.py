"""Whole answers through the public interface, with a router that gives each statement the verdict that it names."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import LimitError, Solver
from solver.calibration.curves import Calibration, Curve
from solver.finding import LABELS, Figure, Finding, Span
from solver.pair import Pair
from solver.router import Decision

VERDICTS = {
    "1": (0.9, 0.06, 0.04),
    "2": (0.6, 0.3, 0.1),
    "3": (0.3, 0.5, 0.2),
    "4": (0.35, 0.05, 0.6),
    "5": (0.05, 0.15, 0.8),
    "6": (0.45, 0.5, 0.05),
    "7": (0.95, 0.03, 0.02),  # not settled
    "8": (0.7, 0.2, 0.1),  # deferred
}


@pytest.fixture(autouse=True, scope="module")
def router():
    def decide(pair, method):
        figure = re.search(r"\d", pair.hypothesis)
        if figure[0] not in VERDICTS:
            return LimitError("too much")
        probabilities = VERDICTS[figure[0]]
        status = ("stated", "unsupported", "contradicted")[probabilities.index(max(probabilities))]
        span = Span("hypothesis", 0, *figure.span(), figure[0])
        finding = Finding(probabilities, f"why {figure[0]}", (span,), (), figure[0] != "7", (Figure(span, status),))
        return Decision(finding, method)

    def triage(self, pairs):
        return [pair if "8" in pair.hypothesis else decide(pair, "rule") for pair in pairs]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("solver.runtime.judge.Deferred", Pair)
        patch.setattr("solver.router.Router.triage", triage)
        patch.setattr("solver.router.Router.resolve", lambda self, pairs: [decide(pair, "model") for pair in pairs])
        yield


def answer(figures):
    return " ".join(f"Oban has {figure} piers." for figure in figures)


@pytest.mark.parametrize(
    ("figures", "label", "deciding", "method", "abstained"),
    [
        ("121", "entailment", "2", "rule", False),
        ("18", "entailment", "8", "model", False),
        ("17", "entailment", "7", "rule", True),
        ("138", "neutral", "3", "rule", False),
        ("37", "neutral", "3", "rule", True),
        ("34571", "contradiction", "5", "rule", False),
    ],
)
def test_one_statement_decides(figures, label, deciding, method, abstained):
    verdict = Solver().check("Oban.", answer(figures))
    assert (verdict.label, verdict.method, verdict.abstained) == (label, method, abstained)
    assert verdict.explanation.endswith(f'"Oban has {deciding} piers": why {deciding}')
    assert verdict.claims is None


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(list(VERDICTS)), min_size=1, max_size=4))
def test_probabilities_agree_with_the_statements(figures):
    verdict = Solver(breakdown=True).check("Oban.", answer(figures))
    assert verdict.label == max((claim["label"] for claim in verdict.claims), key=LABELS.index)
    assert verdict.confidence == verdict.probabilities[verdict.label] == max(verdict.probabilities.values())
    assert sum(verdict.probabilities.values()) == pytest.approx(1)
    assert verdict.probabilities["entailment"] == min(VERDICTS[figure][0] for figure in figures)
    assert [claim["figures"][0]["text"] for claim in verdict.claims] == figures


def test_deferred_statements_return_to_their_own_rows():
    rows = ["88", "1", "583", "89", "38"]
    verdicts = Solver(breakdown=True).predict([("Oban.", answer(row)) for row in rows], on_error="record")
    found = [v.error or "".join(claim["explanation"][-1] for claim in v.claims) for v in verdicts]
    assert found == ["88", "1", "583", "too much", "38"]


@pytest.mark.parametrize(
    ("figure", "label", "status"),
    [("1", "contradiction", "contradicted"), ("3", "neutral", "unsupported"), ("5", "entailment", "derived")],
)
def test_no_turns_the_verdict_round(figure, label, status):
    question, nli = f"Does Oban have {figure} piers?", Solver(breakdown=True)
    for verdict, text in (nli.check("Oban.", "No.", question), "No."), (nli.check("Oban.", f"{question} No."), figure):
        (claim,) = verdict.claims
        assert (verdict.label, claim["label"], claim["text"]) == (label, label, "No.")
        assert [(figure["text"], figure["status"]) for figure in claim["figures"]] == [(text, status)]


def test_a_calibration_comes_before_the_least_confidence(tmp_path):
    path = tmp_path / "mine.json"
    Calibration((Curve(bias=-0.4055), Curve(), Curve())).save(path)  # it takes 0.6 to 0.5
    plain, fitted = (Solver(min_confidence=0.55, calibration=c).check("Oban.", answer("12")) for c in (None, path))
    assert (plain.confidence, plain.abstained, fitted.confidence, fitted.abstained) == (0.6, False, 0.5, True)
