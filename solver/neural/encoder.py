"""The careful scorer of word problems: a small transformer in ONNX Runtime, shipped in the package."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import BertWordPieceTokenizer

from solver.neural.session import Session
from solver.symbolic.choosers.word_problem.formulas import DATA
from solver.symbolic.choosers.word_problem.masking import AMOUNT, ASKED, VAGUE
from solver.symbolic.choosers.word_problem.problem import Problem, Scores
from solver.symbolic.reading import Word

WEIGHTS = DATA / "encoder.onnx"
VOCABULARY = DATA / "encoder.vocab"
PAD, UNKNOWN, OPENING, SEPARATOR = range(4)
MOST_PIECES = 3  # of one word; a longer one is a single unknown piece, so that no problem outgrows a batch
# A piece's mark: what kind of word it is part of. The claim's pieces have MARKS more.
PLAIN, NAME, ECHOED, ECHOED_NAME, ECHOED_AFTER_THAN, ECHOED_NAME_AFTER_THAN, OPERAND, VAGUE_OPERAND, QUESTION = range(9)
MARKS = 9

_PLACEHOLDERS = {AMOUNT: OPERAND, VAGUE: VAGUE_OPERAND, ASKED: QUESTION}
_BATCH_PIECES = 1024

Encoded = tuple[tuple[int, ...], tuple[int, ...]]  # pieces, and their marks


class Speller:
    """Turns problems into the network's inputs."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._tokenizer = BertWordPieceTokenizer({piece: index for index, piece in enumerate(vocabulary)})
        self._pieces = lru_cache(maxsize=1 << 15)(self._split)

    def _split(self, word: str) -> list[int]:
        pieces = self._tokenizer.encode(word, add_special_tokens=False).ids
        return pieces if len(pieces) <= MOST_PIECES else [UNKNOWN]

    def encode(self, problem: Problem) -> Encoded:
        story, claim = problem.story, problem.question.words
        than = next((at for at, word in enumerate(claim) if word.lower in ("than", "compared")), len(claim))
        in_claim = {word.lemma: ECHOED_AFTER_THAN for word in claim[than:]} | {
            word.lemma: ECHOED for word in claim[:than]
        }
        pieces, marks = [OPENING], [PLAIN]
        for words, echoes, base in ((story, in_claim, 0), (claim, {word.lemma: ECHOED for word in story}, MARKS)):
            for word in words:
                split = self._pieces(word.lower)
                pieces += split
                marks += [base + _mark(word, echoes)] * len(split)
            pieces.append(SEPARATOR)
            marks.append(base)
        return tuple(pieces), tuple(marks)


def _mark(word: Word, echoes: dict[str, int]) -> int:
    if word.is_stop or word.is_punct:
        return _PLACEHOLDERS.get(word, PLAIN)
    return echoes.get(word.lemma, PLAIN) + word.is_title


def pad(encoded: Sequence[Encoded]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    arrays = np.full((2, len(encoded), max(len(pieces) for pieces, _ in encoded)), PAD, dtype=np.int64)
    for row, problem in enumerate(encoded):
        arrays[:, row, : len(problem[0])] = problem
    return arrays[0], arrays[1]


class Encoder:
    def __init__(self, device: str) -> None:
        self._speller = Speller(VOCABULARY.read_text(encoding="utf-8").split())
        self._session = Session(WEIGHTS, device)

    def score(self, problems: Sequence[Problem]) -> Scores:
        encoded = [self._speller.encode(problem) for problem in problems]
        # Claims that differ only in their number are one problem. Batches of one length need no padding.
        by_length: dict[int, list[Encoded]] = {}
        for problem in dict.fromkeys(encoded):
            by_length.setdefault(len(problem[0]), []).append(problem)
        results: dict[Encoded, tuple[Any, Any, Any]] = {}
        for length, group in by_length.items():
            size = _BATCH_PIECES // length
            for batch in (group[at : at + size] for at in range(0, len(group), size)):
                pieces, marks = pad(batch)
                formulas, slots, checks = self._session.run(None, {"pieces": pieces, "marks": marks})
                is_operand = np.isin(marks % MARKS, (OPERAND, VAGUE_OPERAND))
                for row, problem in enumerate(batch):
                    results[problem] = formulas[row], slots[row, is_operand[row]], checks[row]
        parts = list(zip(*map(results.__getitem__, encoded), strict=True))
        return Scores(np.stack(parts[0]), np.concatenate(parts[1]), *np.stack(parts[2], axis=1))
