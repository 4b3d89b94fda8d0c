"""Classification metrics, their bootstrap intervals, and calibration."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.files.labels import NOT_ENTAILMENT
from solver.finding import LABELS
from solver_eval.examples import Example
from solver_eval.predictions import Prediction

UNANSWERED = "unanswered"
CLASSES = (*LABELS, NOT_ENTAILMENT, UNANSWERED)
THRESHOLDS = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)
CONFIDENT = 0.9
_RESAMPLES = 1000
_BINS = 10

Array = NDArray[Any]


class Outcome(NamedTuple):
    example: Example
    prediction: Prediction
    answer: str  # the predicted class, in the gold label's terms

    @property
    def right(self) -> bool:
        return self.answer == self.example.label

    @property
    def confidence(self) -> float | None:
        """The probability given to `answer`."""
        if self.answer == NOT_ENTAILMENT and self.prediction.entailment is not None:
            return 1 - self.prediction.entailment
        return self.prediction.confidence


def grade(examples: Sequence[Example], predictions: Sequence[Prediction]) -> list[Outcome]:
    """Pair each prediction with its gold label. Where that is two-way, neutral and contradiction merge."""
    golds: dict[str, set[str]] = {}
    for example in examples:
        golds.setdefault(example.subtask, set()).add(example.label)
    two_way = {name for name, gold in golds.items() if gold - {"entailment"} == {NOT_ENTAILMENT}}
    outcomes = []
    for example, prediction in zip(examples, predictions, strict=True):
        answer = prediction.label or UNANSWERED
        if answer in ("neutral", "contradiction") and (example.subtask in two_way or example.label == NOT_ENTAILMENT):
            answer = NOT_ENTAILMENT
        outcomes.append(Outcome(example, prediction, answer))
    return outcomes


def headline(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    matrix = _confusions(outcomes)[0]
    return {"pairs": len(outcomes), "accuracy": float(_accuracy(matrix)), "macro_f1": float(_macro_f1(matrix))}


def per_class(outcomes: Sequence[Outcome]) -> dict[str, dict[str, float]]:
    """Precision, recall and F1 of each class that occurs in the gold labels."""
    matrix = _confusions(outcomes)[0]
    precision, recall, f1 = _precision_recall_f1(matrix)
    return {
        name: {"pairs": int(count), "precision": float(precision[i]), "recall": float(recall[i]), "f1": float(f1[i])}
        for i, (name, count) in enumerate(zip(CLASSES, matrix.sum(1), strict=True))
        if count
    }


def confusion(outcomes: Sequence[Outcome]) -> dict[str, dict[str, int]]:
    """Counts by gold label, then by answer."""
    matrix = _confusions(outcomes)[0]
    columns = np.flatnonzero(matrix.sum(0) + matrix.sum(1))
    return {CLASSES[i]: {CLASSES[j]: int(matrix[i, j]) for j in columns} for i in np.flatnonzero(matrix.sum(1))}


def intervals(outcomes: Sequence[Outcome], seed: int = 0) -> dict[str, list[float] | None]:
    """95% bootstrap intervals. Whole topics are resampled, as the variants of a problem stand or fall together."""
    topics: dict[str, int] = {}
    matrices = _confusions(outcomes, [topics.setdefault(item.example.topic, len(topics)) for item in outcomes])
    if len(topics) < 2:
        return {"accuracy_interval": None, "macro_f1_interval": None}
    draws = np.random.default_rng(seed).multinomial(len(topics), np.full(len(topics), 1 / len(topics)), _RESAMPLES)
    resampled = np.tensordot(draws.astype(float), matrices.astype(float), 1)
    return {
        "accuracy_interval": np.quantile(_accuracy(resampled), [0.025, 0.975]).tolist(),
        "macro_f1_interval": np.quantile(_macro_f1(resampled), [0.025, 0.975]).tolist(),
    }


def calibration_error(outcomes: Sequence[Outcome]) -> float | None:
    """The expected gap between confidence and accuracy, over ten equal bins. None if no confidence is given."""
    rated = [(item.confidence, item.right) for item in outcomes if item.confidence is not None]
    if not rated:
        return None
    confidence, right = np.array(rated, dtype=float).T
    bins = np.searchsorted(np.linspace(0, 1, _BINS + 1)[1:-1], confidence)
    return float(np.abs(np.bincount(bins, weights=confidence - right)).sum() / len(rated))


def coverage(outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
    """For each --min-confidence, the share of the pairs that reach it, and the accuracy on those."""
    rated = [(item.prediction.confidence, item.right) for item in outcomes if item.prediction.confidence is not None]
    curve = []
    for threshold in THRESHOLDS if rated else ():
        kept = [right for confidence, right in rated if confidence >= threshold]
        curve.append({"min_confidence": threshold, "coverage": len(kept) / len(outcomes), "accuracy": share(kept)})
    return curve


def confident(outcomes: Sequence[Outcome]) -> dict[str, Any] | None:
    """The point of `coverage` that the reports quote. None if no confidence is given."""
    return next((point for point in coverage(outcomes) if point["min_confidence"] == CONFIDENT), None)


def entailment_curve(outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
    """For each confidence, how many of the entailments that reach it are right, and how many true claims they cover."""
    passed = [(item.prediction.confidence or 0.0, item.right) for item in outcomes if item.answer == "entailment"]
    true_claims = sum(item.example.label == "entailment" for item in outcomes)
    is_rated = any(item.prediction.confidence is not None for item in outcomes)
    curve = []
    for threshold in THRESHOLDS if is_rated else THRESHOLDS[:1]:
        kept = [right for confidence, right in passed if confidence >= threshold]
        recall = sum(kept) / true_claims if true_claims else None
        curve.append({"min_confidence": threshold, "pairs": len(kept), "precision": share(kept), "recall": recall})
    return curve


def false_entailment(outcomes: Sequence[Outcome]) -> float | None:
    """The share of the claims that are not entailed but were called so."""
    return share([item.answer == "entailment" for item in outcomes if item.example.label != "entailment"])


def share(flags: Sequence[bool]) -> float | None:
    return sum(flags) / len(flags) if flags else None


def _confusions(outcomes: Sequence[Outcome], groups: Sequence[int] = (0,)) -> Array:
    """Counts by (group, gold label, answer)."""
    matrices = np.zeros((max(groups) + 1, len(CLASSES), len(CLASSES)), dtype=np.int64)
    gold = [CLASSES.index(item.example.label) for item in outcomes]
    answers = [CLASSES.index(item.answer) for item in outcomes]
    np.add.at(matrices, (np.array(groups), np.array(gold), np.array(answers)), 1)
    return matrices


def _accuracy(matrix: Array) -> Array:
    return np.trace(matrix, axis1=-2, axis2=-1) / matrix.sum((-2, -1))


def _precision_recall_f1(matrix: Array) -> tuple[Array, Array, Array]:
    hits, gold, answered = np.diagonal(matrix, axis1=-2, axis2=-1), matrix.sum(-1), matrix.sum(-2)
    return hits / np.maximum(answered, 1), hits / np.maximum(gold, 1), 2 * hits / np.maximum(gold + answered, 1)


def _macro_f1(matrix: Array) -> Array:
    # The paper's definition: the mean over the classes that occur in the gold labels.
    return _precision_recall_f1(matrix)[2].sum(-1) / (matrix.sum(-1) > 0).sum(-1)
