"""A small fitted classifier from named features to the three labels, stored as JSON."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

FORMAT_VERSION = 1
OUTCOMES = ("entailed", "open", "refuted", "no match")  # features that each switch on a further set of weights
_ROWS_AT_ONCE = 512


class Forest(NamedTuple):
    """Boosted trees as one table of nodes. Tree t scores label t % 3, and a leaf is its own two children."""

    roots: np.ndarray
    feature: np.ndarray
    value: np.ndarray  # a threshold, or a leaf's score
    left: np.ndarray  # taken at or below the threshold
    right: np.ndarray

    def logits(self, inputs: np.ndarray) -> np.ndarray:
        nodes = np.tile(self.roots, (len(inputs), 1))
        while (self.left[nodes] != nodes).any():
            below = np.take_along_axis(inputs, self.feature[nodes], axis=1) <= self.value[nodes]
            nodes = np.where(below, self.left[nodes], self.right[nodes])
        return self.value[nodes].reshape(len(inputs), -1, 3).sum(axis=1)


class Scorer(NamedTuple):
    """A logistic regression, averaged with boosted trees where there are any."""

    features: list[str]
    linear: np.ndarray  # a row for each column of `crossed`
    forest: Forest | None = None
    temperature: float = 1  # for a model's probabilities where the rules have nothing to add

    def probabilities(self, rows: Sequence[Mapping[str, float]]) -> np.ndarray:
        result = np.empty((len(rows), 3))
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            inputs = tabulate(rows[first : first + _ROWS_AT_ONCE], self.features)
            # einsum, unlike BLAS, gives a row the same last bits in a batch of any size.
            logits = np.einsum("rf,fl->rl", crossed(inputs, self.features), self.linear)
            if self.forest:
                logits = (logits + self.forest.logits(inputs)) / 2
            result[first : first + _ROWS_AT_ONCE] = softmax(logits)
        return result

    def save(self, path: Path) -> None:
        record = {
            "version": FORMAT_VERSION,
            "features": self.features,
            "temperature": self.temperature,
            "linear": self.linear.round(4).tolist(),
            "forest": self.forest and {name: array.round(5).tolist() for name, array in self.forest._asdict().items()},
        }
        path.write_text(json.dumps(record, separators=(",", ":")) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> "Scorer":
        record = json.loads(path.read_text(encoding="utf-8"))
        forest = record["forest"] and Forest(**{name: np.array(array) for name, array in record["forest"].items()})
        return cls(record["features"], np.array(record["linear"]), forest, record["temperature"])


def tabulate(rows: Sequence[Mapping[str, float]], features: Sequence[str]) -> np.ndarray:
    return np.array([[row.get(name, 0) for name in features] for row in rows], dtype=np.float64)


def crossed(inputs: np.ndarray, features: Sequence[str]) -> np.ndarray:
    """The inputs, a copy for each outcome that is zero under the others, and a 1 for the bias."""
    copies = [inputs * inputs[:, [features.index(name)]] / 2 for name in OUTCOMES]
    return np.hstack([inputs, *copies, np.ones((len(inputs), 1))])


def softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True), dtype=np.float64)
    return weights / weights.sum(axis=-1, keepdims=True)
