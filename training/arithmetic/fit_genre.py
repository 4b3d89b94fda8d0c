"""Fits the logistic regression that tells word problems from real evidence."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from solver.errors import LimitError
from solver.symbolic.choosers.word_problem import genre
from solver.symbolic.reader import read
from solver.symbolic.reading import ReadPair
from training.arithmetic.lessons import Lesson

_STORIES = 12_000
_OWN_CLAIM_WEIGHT = 6.0  # they are few, and much closer to word problems than encyclopaedia text is

Texts = Iterable[tuple[str, str]]


def _read(pairs: Texts) -> list[ReadPair]:
    readable = []
    for premise, claim in pairs:
        with suppress(LimitError):  # such a pair never reaches this classifier
            readable.append(ReadPair(read(premise), read(claim)))
    return readable


def _reword(claim: str, random: Random) -> str:
    """The problems all claim an exact amount, but a word problem may also claim a bound or a bare comparison."""
    if random.random() < 0.6:
        claim = re.sub(r"\b7 more (?=.* than )", random.choice(["more ", "fewer "]), claim)
    return claim.replace(
        " 7 ", random.choice([" 7 "] * 30 + [" more than 7 ", " at least 7 ", " about 7 ", " fewer than 7 "])
    )


def fit(examples: Sequence[Lesson], own_claims: Texts, public_claims: Texts, path: Path) -> None:
    random = Random(0)
    groups = [
        (_read((e.premise, _reword(e.claim, random)) for e in examples[:: max(len(examples) // _STORIES, 1)]), 1, 1.0),
        (_read(own_claims), 0, _OWN_CLAIM_WEIGHT),
        (_read(public_claims), 0, 1.0),
    ]
    columns, starts = genre.features([pair for pairs, _, _ in groups for pair in pairs])
    counts = csr_matrix((np.ones(len(columns)), columns, [*starts, len(columns)]), (len(starts), 2 * genre.BUCKETS))
    labels, weights = np.array([(label, weight) for pairs, label, weight in groups for _ in pairs]).T
    model = LogisticRegression(C=0.05, fit_intercept=False, max_iter=1000).fit(counts, labels, weights)
    np.save(path, model.coef_[0].astype(np.float16))
