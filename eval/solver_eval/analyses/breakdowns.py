"""Scores by the kind of pair: operation, quantifier, magnitude, representation, or any column of a file."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from solver_eval.analyses.operations import Problems, is_word_problem
from solver_eval.datasets import Dataset
from solver_eval.examples import Example
from solver_eval.metrics import Outcome, headline
from solver_eval.numerals import find_numbers

_QUANTIFIER = re.compile(r"\b(not? )?(?:more|less|fewer) than\b", re.IGNORECASE)


class Breakdowns:
    def __init__(self, dataset: Dataset, columns: Sequence[str] = ()) -> None:
        self._problems = Problems(dataset.examples) if dataset.is_benchmark else None
        self._columns = columns

    def score(self, outcomes: Sequence[Outcome]) -> dict[str, dict[str, dict[str, Any]]]:
        """Pairs, accuracy and macro F1, by analysis and then by group."""
        analyses: dict[str, dict[str, list[Outcome]]] = {}
        for outcome in outcomes:
            for analysis, group in dict(self._groups(outcome.example)).items():
                if group is not None:
                    analyses.setdefault(analysis, {}).setdefault(group, []).append(outcome)
        return {
            analysis: {name: headline(groups[name]) for name in sorted(groups, key=_natural_order)}
            for analysis, groups in analyses.items()
        }

    def _groups(self, example: Example) -> Iterator[tuple[str, str | None]]:
        yield "magnitude", magnitude(example.premise_text)
        if self._problems is not None:
            if example.subtask == "representation":
                yield "representation", example.file
            elif example.subtask == "quantifier":
                yield "quantifier", f"{quantifier_form(example.premise_text)} → {quantifier_form(example.hypothesis)}"
            elif is_word_problem(example):
                yield from self._problems.calculation(example)._asdict().items()
        for column in self._columns:
            value = example.columns.get(column)
            yield column, "(none)" if value is None else str(value)


def magnitude(premise: str) -> str | None:
    """The power of ten of the premise's largest number. The claim's is left out, as a false one is often random."""
    largest = max(find_numbers(premise), default=math.inf)
    return f"10^{len(str(int(largest))) - 1}" if math.isfinite(largest) else None


def quantifier_form(text: str) -> str:
    """A side of the paper's Table A1."""
    negations = _QUANTIFIER.findall(text)
    return "negated quantifier" if any(negations) else "quantifier" if negations else "number"


def _natural_order(name: str) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]
