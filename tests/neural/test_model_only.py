"""Neural mode: the model reads every word of the evidence."""

import numpy as np
import pytest

from solver.errors import LimitError
from solver.finding import ENTAILMENT
from solver.neural.model_only import model_alone
from solver.pair import Pair

FILLER = [f"Gardeners near plot {name}{n} talked about hedges and rain." for n in range(400) for name in "xyz"]


class WordModel:
    """A stand-in for an NLI model. A token is a word, and a premise entails a claim if it holds all its words."""

    def __init__(self, max_tokens=512):
        self.name, self.max_tokens, self.asked = "words", max_tokens, []

    def count_tokens(self, texts):
        return [len(text.split()) for text in texts]

    def logits(self, pairs):
        self.asked += pairs
        assert all(sum(self.count_tokens(pair)) + 3 <= self.max_tokens for pair in pairs)
        return np.array([self._row(*pair) for pair in pairs], dtype=np.float32)

    @staticmethod
    def _row(premise, claim):
        stated, claimed = ({word.strip(".").lower() for word in text.split()} for text in (premise, claim))
        return [0, 6, 0] if not claimed <= stated else [0, 0, 6] if "never" in stated else [6, 0, 0]


@pytest.mark.parametrize("separator", [" ", " and "])
def test_the_model_reads_every_word(separator):
    sentences = [*FILLER, "The mill employs weavers."]
    text = separator.join(sentence if separator == " " else sentence[:-1] for sentence in sentences)
    model = WordModel(max_tokens=128)
    [finding] = model_alone(model, [Pair((text,), "The mill employs weavers.")])
    assert np.argmax(finding.probabilities) == ENTAILMENT
    assert {word for premise, _ in model.asked for word in premise.split()} == set(text.split())


def test_windows_that_disagree_are_flagged():
    passages = ("The mill employs weavers.", *FILLER[:100], "The mill never employs weavers.")
    [finding] = model_alone(WordModel(), [Pair(passages, "The mill employs weavers.")])
    assert [notice.code for notice in finding.warnings] == ["conflicting_evidence"]


def test_a_claim_too_long_for_the_model_fails_alone():
    error, finding = model_alone(WordModel(), [Pair(("It is old.",), claim) for claim in ("word " * 600, "It is old.")])
    assert isinstance(error, LimitError)
    assert "600 tokens" in str(error)
    assert np.argmax(finding.probabilities) == ENTAILMENT
