"""Accuracy and invariance for each template and each formula (the paper's section 4.3)."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from solver_eval.metrics import Outcome


def robustness(outcomes: Sequence[Outcome]) -> dict[str, dict[str, Any]]:
    """Empty unless the pairs name their template or formula."""
    report = {}
    for column in ("template", "formula"):
        members: dict[str, list[Outcome]] = {}
        for outcome in outcomes:
            if name := outcome.example.columns.get(column):
                members.setdefault(str(name), []).append(outcome)
        if groups := {name: _measure(members[name]) for name in sorted(members)}:
            report[column] = {
                "accuracy": fmean(group["accuracy"] for group in groups.values()),
                "invariance": fmean(group["invariance"] for group in groups.values()),
                "gold_invariance": fmean(map(_gold_invariance, members.values())),
                "groups": groups,
            }
    return report


def _measure(outcomes: Sequence[Outcome]) -> dict[str, float]:
    return {
        "pairs": len(outcomes),
        "accuracy": fmean(outcome.right for outcome in outcomes),
        "invariance": _commonest_share([outcome.answer for outcome in outcomes]),
    }


def _gold_invariance(outcomes: Sequence[Outcome]) -> float:
    """What a system that is always right would score. It is below 1, since a group's labels differ."""
    return _commonest_share([outcome.example.label for outcome in outcomes])


def _commonest_share(labels: Sequence[str]) -> float:
    return max(Counter(labels).values()) / len(labels)
