"""The fast scorer: linear in hashed features, with its weights stored as a low-rank product."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.symbolic.choosers.word_problem.formulas import DATA, MAX_OPERANDS
from solver.symbolic.choosers.word_problem.problem import Problem, Scores, code, operand_offsets
from solver_kernels import story_features

WEIGHTS = DATA / "linear.npz"
_MOST_FEATURES = 4096  # more than a problem of MAX_WORDS has


def scratch() -> NDArray[np.int64]:
    return np.empty((MAX_OPERANDS + 1, _MOST_FEATURES), dtype=np.int64)


def encode(problems: Sequence[Problem]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """All the problems' tokens, and where each one's story starts, its claim starts, and that ends."""
    tokens: list[int] = []
    bounds = []
    for story, question, _ in problems:
        start = len(tokens)
        tokens += map(code, story)
        tokens += map(code, question.words)
        bounds.append((start, start + len(story), len(tokens)))
    return np.fromiter(tokens, np.int64, len(tokens)), np.array(bounds, dtype=np.int64)


@cache
def _weights() -> dict[str, Any]:
    with np.load(WEIGHTS, allow_pickle=False) as stored:
        return dict(stored)


def score(problems: Sequence[Problem]) -> Scores:
    weights = _weights()
    sums = story_features.embed(*encode(problems), operand_offsets(problems), weights["table"], scratch())
    return Scores(
        story_features.project(sums[0], weights["formulas"]), story_features.project(sums[1], weights["slots"])
    )
