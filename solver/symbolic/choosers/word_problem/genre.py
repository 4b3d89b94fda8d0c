"""Tells a word problem from real evidence, which the scorers were not trained on and must leave alone."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from solver.symbolic.choosers.word_problem.formulas import DATA
from solver.symbolic.reading import Mention, ReadPair, Word
from solver.symbolic.word_memo import word_memo

WEIGHTS = DATA / "genre.npy"
BUCKETS = 1 << 14  # each holds a weight for the premise, and one for the claim
_PRIOR = 1.1  # in nats: real claims outweigh stories in the fit
_KINDS = ("number", "count", "measure", "money", "percent", "points", "multiple", "ordinal", "year", "date", "clock")
_BIAS, _NAME, _FIGURE, _ROUNDED, _FIRST_KIND = range(5)
_RESERVED = _FIRST_KIND + len(_KINDS) + 1
_KIND_BUCKETS = {kind: _FIRST_KIND + index for index, kind in enumerate(_KINDS)}


@word_memo
def _bucket(word: Word) -> int:
    if word.is_title and not word.is_stop:
        return _NAME
    return _FIGURE if word.text[0].isdigit() else _RESERVED + word.key % (BUCKETS - _RESERVED)


def _mention_bucket(mention: Mention) -> int:
    return _ROUNDED if mention.step > 1 else _KIND_BUCKETS.get(mention.kind, _RESERVED - 1)


def features(pairs: Sequence[ReadPair]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The words and kinds of figure in each premise and claim in turn, and where each text's share of them starts."""
    buckets: list[int] = []
    starts = []
    for pair in pairs:
        for reading in (pair.premise, pair.claim):
            starts.append(len(buckets))
            buckets.append(_BIAS)
            done = 0
            for mention in reading.mentions:  # how a number is spelled says nothing about the text
                buckets += map(_bucket, reading.words[done : mention.number_first])
                buckets.append(_mention_bucket(mention))
                done = mention.number_last
            buckets += map(_bucket, reading.words[done:])
    sides = np.repeat(np.arange(len(starts)) % 2, np.diff([*starts, len(buckets)]))
    return np.fromiter(buckets, np.int64, len(buckets)) * 2 + sides, np.array(starts[::2], dtype=np.int64)


@cache
def _weights() -> NDArray[np.float32]:
    return np.load(WEIGHTS, allow_pickle=False).astype(np.float32)


def log_odds(pairs: Sequence[ReadPair]) -> list[float]:
    """How much likelier each pair is to be a word problem than not."""
    if not pairs:
        return []
    columns, starts = features(pairs)
    return (_PRIOR + np.add.reduceat(_weights()[columns], starts)).tolist()
