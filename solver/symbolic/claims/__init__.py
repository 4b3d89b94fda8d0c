"""Checks a claim against real evidence: several figures, other words, and values that have to be computed."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from solver.finding import Finding, Notice
from solver.settings import Settings
from solver.symbolic.claims.alignment import Signals
from solver.symbolic.claims.checks import Case, examine
from solver.symbolic.claims.conflicts import find_conflict, tempered
from solver.symbolic.claims.explanation import explain
from solver.symbolic.claims.features import Features, describe
from solver.symbolic.claims.scorer import Scorer
from solver.symbolic.claims.settling import is_settled
from solver.symbolic.reading import ReadPair

WEIGHTS = Path(__file__).parent / "weights"


class Analysis(NamedTuple):
    finding: Finding  # settled, or a best guess
    case: Case
    features: Features


class Weights(NamedTuple):
    alignment: Signals
    scorer: Scorer


@cache
def shipped_weights() -> Weights:
    alignment = json.loads((WEIGHTS / "alignment.json").read_text(encoding="utf-8"))
    return Weights(Signals(**alignment["weights"]), Scorer.load(WEIGHTS / "rules.json"))


def analyse(pairs: Sequence[ReadPair], settings: Settings, weights: Weights | None = None) -> list[Analysis]:
    """Align and compare each claim's figures, without any network."""
    alignment, scorer = weights or shipped_weights()
    cases = examine(pairs, settings, alignment)
    described = [describe(case) for case in cases]
    analyses = []
    for case, features, scores in zip(cases, described, scorer.probabilities(described).tolist(), strict=True):
        conflict = find_conflict(case, settings)
        finding = conclude(case, scores, (conflict,) if conflict else ())
        settled = not conflict and is_settled(case, features, scores.index(max(scores)), max(scores))
        analyses.append(Analysis(finding._replace(settled=settled), case, features))
    return analyses


def conclude(case: Case, scores: Sequence[float], conflicts: tuple[Notice, ...]) -> Finding:
    """The finding for a case with these probabilities."""
    probabilities = tempered(scores) if conflicts else (scores[0], scores[1], scores[2])
    explanation, spans = explain(case, probabilities.index(max(probabilities)))
    return Finding(probabilities, explanation, spans, conflicts)
