"""What a system says of one pair."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from solver.finding import ENTAILMENT, LABELS


class Prediction(NamedTuple):
    label: str | None  # None if there is no answer, which counts as wrong
    confidence: float | None = None
    entailment: float | None = None  # the probability of entailment, which is what a two-way gold label tests
    route: str | None = None
    method: str | None = None
    abstained: bool = False
    note: str = ""  # the explanation, or why there is no label

    @classmethod
    def from_probabilities(cls, probabilities: Sequence[float]) -> Self:
        best = max(range(len(LABELS)), key=probabilities.__getitem__)
        return cls(LABELS[best], probabilities[best], probabilities[ENTAILMENT])
