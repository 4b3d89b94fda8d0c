"""Fits the curves, and finds and cross-validates the threshold for a target precision."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.calibration.curves import Curve, log_odds
from solver.files.labels import NOT_ENTAILMENT
from solver.finding import LABELS
from solver.verdict import Record

FOLDS = 5
MIN_ROWS = 50

_PULL = 1.0  # towards the curve that changes nothing, so that a label with few rows stays near it
_LEAST_SLOPE = 0.05  # a surer verdict stays the surer one, whatever a sample says
_NEWTON_STEPS, _HALVINGS = 50, 20
_BINS = 10

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


class Outcome(NamedTuple):
    """All that the fit keeps of a labelled row."""

    evidence: bytes  # a digest
    gold: str
    label: str
    confidence: float
    abstained: bool

    @classmethod
    def of(cls, passages: Sequence[str], gold: str, record: Record) -> "Outcome":
        # The same passages, retrieved in another order or wrapped otherwise, are the same evidence.
        plain = " ".join(sorted(" ".join(passage.split()) for passage in passages))
        digest = hashlib.sha256(plain.encode()).digest()
        return cls(digest, gold, record["label"], record["confidence"], record["abstained"])

    @property
    def right(self) -> bool:
        return self.label == self.gold or (self.gold == NOT_ENTAILMENT and self.label != "entailment")


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """Every measure but `best_precision` is taken on rows that neither the curves nor the threshold had seen."""

    status: Literal["reached", "too few rows", "out of reach"]
    target: float
    rows: int
    error_before: float  # the mean gap between confidence and accuracy
    error_after: float
    entailments: int  # verdicts of entailment that are not abstained
    needed: int  # how many of them it takes to show the target
    threshold: float | None  # only if the target is reached
    accepted: int
    precision: float | None
    recall: float | None
    best_precision: float | None  # of any threshold that accepts enough rows to tell


def can_fit(outcomes: Sequence[Outcome]) -> bool:
    return len(outcomes) >= MIN_ROWS and len({outcome.evidence for outcome in outcomes}) >= FOLDS


def folds_of(outcomes: Sequence[Outcome]) -> NDArray[np.intp]:
    """Deal out whole groups of rows with the same evidence, largest first, so that the folds come out even."""
    _, groups, sizes = np.unique([one.evidence.hex() for one in outcomes], return_inverse=True, return_counts=True)
    filled, folds = [0] * FOLDS, np.zeros(len(sizes), np.intp)
    for group in np.argsort(-sizes, kind="stable"):
        folds[group] = emptiest = filled.index(min(filled))
        filled[emptiest] += sizes[group]
    return folds[groups]


def fit(outcomes: Sequence[Outcome], target: float) -> tuple[tuple[Curve, ...], Report]:
    """Return the curves of all the rows, and what cross-validation says of them."""
    right = np.array([one.right for one in outcomes])
    offered = np.array([one.label == "entailment" and not one.abstained for one in outcomes])
    held_out, accepted = _cross_validate(outcomes, right, offered, target)
    curves = _curves(outcomes)
    confidences = _calibrated(curves, outcomes)
    sweep = _Sweep.of(confidences[offered], right[offered])
    threshold = sweep.threshold(target)

    hits, true = int((accepted & right).sum()), sum(one.gold == "entailment" for one in outcomes)
    precision = hits / int(accepted.sum()) if accepted.any() else None
    fewest = math.ceil(round(target / (1 - target), 6))  # all right, they just reach the target in `_Sweep.threshold`
    needed = math.ceil(fewest * FOLDS / (FOLDS - 1))
    enough = offered.sum() >= needed
    reached = enough and threshold is not None and precision is not None and precision >= target
    return curves, Report(
        status="reached" if reached else "out of reach" if enough else "too few rows",
        target=target,
        rows=len(outcomes),
        error_before=_calibration_error(np.array([one.confidence for one in outcomes]), right),
        error_after=_calibration_error(held_out, right),
        entailments=int(offered.sum()),
        needed=needed,
        threshold=threshold if reached else None,
        accepted=int(accepted.sum()),
        precision=precision,
        recall=hits / true if true else None,
        best_precision=sweep.best_precision(fewest),
    )


def _cross_validate(outcomes: Sequence[Outcome], right: Mask, offered: Mask, target: float) -> tuple[Floats, Mask]:
    """Return each row's confidence and whether it is accepted, by the curves and threshold of the other folds."""
    folds = folds_of(outcomes)
    held_out, accepted = np.zeros(len(outcomes)), np.zeros(len(outcomes), bool)
    for fold in range(FOLDS):
        seen = folds != fold
        confidences = _calibrated(_curves(list(compress(outcomes, seen))), outcomes)
        held_out[~seen] = confidences[~seen]
        threshold = _Sweep.of(confidences[seen & offered], right[seen & offered]).threshold(target)
        if threshold is not None:
            accepted |= ~seen & offered & (confidences >= threshold)
    return held_out, accepted


class _Sweep(NamedTuple):
    """Every threshold that makes a difference, from the highest down."""

    thresholds: Floats
    accepted: NDArray[np.intp]
    precisions: Floats

    @classmethod
    def of(cls, confidences: Floats, right: Mask) -> "_Sweep":
        negated, places, counts = np.unique(-confidences, return_inverse=True, return_counts=True)
        accepted = np.cumsum(counts)
        return cls(-negated, accepted, np.cumsum(np.bincount(places, right)) / accepted)

    def threshold(self, target: float) -> float | None:
        """The lowest with one standard error in hand: one that just reached the target would miss it half the time."""
        margin = np.sqrt(target * (1 - target) / self.accepted)
        safe = self.thresholds[self.precisions - margin >= target - 1e-12]
        return float(safe[-1]) if len(safe) else None

    def best_precision(self, fewest: int) -> float | None:
        precisions = self.precisions[self.accepted >= fewest]
        return float(precisions.max()) if len(precisions) else None


def _calibrated(curves: Sequence[Curve], outcomes: Sequence[Outcome]) -> Floats:
    return np.array([curves[LABELS.index(one.label)].at(one.confidence) for one in outcomes])


def _curves(outcomes: Sequence[Outcome]) -> tuple[Curve, ...]:
    return tuple(_curve([one for one in outcomes if one.label == label]) for label in LABELS)


def _curve(outcomes: Sequence[Outcome]) -> Curve:
    odds = np.array([log_odds(one.confidence) for one in outcomes])
    right = np.array([one.right for one in outcomes], float)
    ones = np.ones_like(odds)
    steeper, bias = _logistic(np.column_stack([odds, ones]), odds, right)
    if 1 + steeper >= _LEAST_SLOPE:
        return Curve(float(1 + steeper), float(bias))
    return Curve(_LEAST_SLOPE, float(_logistic(ones[:, None], _LEAST_SLOPE * odds, right)[0]))


def _logistic(features: Floats, offset: Floats, right: Floats) -> Floats:
    """Ridge logistic regression on top of `offset`, by Newton's method."""

    def loss(weights: Floats) -> float:
        logits = offset + features @ weights
        return float((np.logaddexp(0, logits) - right * logits).sum() + _PULL * weights @ weights / 2)

    weights = np.zeros(features.shape[1])
    for _ in range(_NEWTON_STEPS):
        fitted = (1 + np.tanh((offset + features @ weights) / 2)) / 2
        gradient = features.T @ (fitted - right) + _PULL * weights
        hessian = (features.T * fitted * (1 - fitted)) @ features + _PULL * np.eye(len(weights))
        step, now = np.linalg.solve(hessian, gradient), loss(weights)
        # A whole step overshoots when the solver was sure and wrong.
        trials = (weights - step / 2**halvings for halvings in range(_HALVINGS))
        if (better := next((trial for trial in trials if loss(trial) < now - 1e-9), None)) is None:
            break
        weights = better
    return weights


def _calibration_error(confidences: Floats, right: Mask) -> float:
    bins = np.minimum((confidences * _BINS).astype(int), _BINS - 1)
    return float(np.abs(np.bincount(bins, confidences - right)).sum() / len(right))
