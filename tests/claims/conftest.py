import numpy as np
import pytest

from solver.errors import LimitError
from solver.settings import Settings
from solver.symbolic.claims import analyse
from solver.symbolic.reader import read
from solver.symbolic.reading import ReadPair


def _read_pair(premise, claim):
    passages = [premise] if isinstance(premise, str) else premise
    return ReadPair(tuple(map(read, passages)), read(claim))


@pytest.fixture
def read_pair():
    return _read_pair


@pytest.fixture
def analysed():
    return lambda premise, claim, **options: analyse([_read_pair(premise, claim)], Settings(**options))[0]


class WordModel:
    """A stand-in for an NLI model. A token is a word, and a premise entails a claim if it holds all its words."""

    def __init__(self, name="words", max_tokens=512):
        self.name, self.max_tokens, self.asked = name, max_tokens, []

    def count_tokens(self, texts):
        return [len(text.split()) for text in texts]

    def logits(self, pairs):
        self.asked += pairs
        if any(sum(self.count_tokens(pair)) + 3 > self.max_tokens for pair in pairs):
            raise LimitError("too long")
        return np.array([self._row(*pair) for pair in pairs], dtype=np.float32)

    @staticmethod
    def _row(premise, claim):
        stated, claimed = ({word.strip(".,()").lower() for word in text.split()} for text in (premise, claim))
        if claimed - stated and all(word.isdigit() or word in ("more", "fewer", "than") for word in claimed - stated):
            return [1, 0, 1]  # like a real one, it is poor at numbers
        if not claimed <= stated:
            return [0, 6, 0]
        return [0, 0, 6] if "never" in stated - claimed else [6, 0, 0]


@pytest.fixture
def word_model():
    return WordModel
