"""A small fitted network from named features to the three labels, stored as JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class Scorer:
    """A logistic regression with one hidden layer beside it, for the interactions."""

    columns: dict[str, int]
    linear: np.ndarray  # (features + 1, 3); in both input matrices the last row is the bias
    hidden: np.ndarray  # (features + 1, units)
    output: np.ndarray  # (units, 3)

    def probabilities(self, rows: Sequence[Mapping[str, float]]) -> np.ndarray:
        inputs = tabulate(rows, self.columns)
        # einsum, unlike BLAS, gives a row the same last bits in a batch of any size.
        units = np.maximum(np.einsum("rf,fu->ru", inputs, self.hidden), 0)
        return softmax(np.einsum("rf,fl->rl", inputs, self.linear) + np.einsum("ru,ul->rl", units, self.output))

    def save(self, path: Path) -> None:
        arrays = {name: getattr(self, name).round(4).tolist() for name in ("linear", "hidden", "output")}
        record = {"version": FORMAT_VERSION, "features": list(self.columns), **arrays}
        path.write_text(json.dumps(record, separators=(",", ":")) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> "Scorer":
        record = json.loads(path.read_text(encoding="utf-8"))
        columns = {name: column for column, name in enumerate(record["features"])}
        return cls(columns, *(np.array(record[name]) for name in ("linear", "hidden", "output")))


def tabulate(rows: Sequence[Mapping[str, float]], columns: Mapping[str, int]) -> np.ndarray:
    """One row of inputs for each row of features, ending in a 1 for the bias."""
    table = [[row.get(name, 0) for name in columns] + [1] for row in rows]
    return np.array(table, dtype=np.float64).reshape(len(rows), len(columns) + 1)


def softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True), dtype=np.float64)
    return weights / weights.sum(axis=-1, keepdims=True)
