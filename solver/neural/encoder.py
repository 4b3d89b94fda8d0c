"""The careful scorer of word problems: a small transformer in ONNX Runtime, shipped in the package."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import BertWordPieceTokenizer

from solver.neural.session import Session
from solver.symbolic.choosers.word_problem.formulas import DATA
from solver.symbolic.choosers.word_problem.masking import AMOUNT, ASKED, VAGUE
from solver.symbolic.choosers.word_problem.problem import Problem, Scores
from solver.symbolic.reading import Word

EXITS = 4, 6, 10  # It gives an opinion after so many layers, and has a graph for each stretch between them.
VOCABULARY = DATA / "encoder.vocab"
PAD, UNKNOWN, OPENING, SEPARATOR = range(4)
MOST_PIECES = 3  # of one word; a longer one is a single unknown piece, so that no problem outgrows a batch
# A piece's mark: what kind of word it is part of. The claim's pieces have MARKS more.
PLAIN, NAME, ECHOED, ECHOED_NAME, ECHOED_AFTER_THAN, ECHOED_NAME_AFTER_THAN, OPERAND, VAGUE_OPERAND, QUESTION = range(9)
MARKS = 9
REACH = 127  # pieces that are further apart count as this far apart

_PLACEHOLDERS = {AMOUNT: OPERAND, VAGUE: VAGUE_OPERAND, ASKED: QUESTION}
_BATCH_PIECES = 512  # more than any problem has

Encoded = tuple[tuple[int, ...], tuple[int, ...]]  # pieces, and their marks


class Speller:
    """Turns problems into the network's inputs."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._tokenizer = BertWordPieceTokenizer({piece: index for index, piece in enumerate(vocabulary)})
        self._pieces = lru_cache(maxsize=1 << 12)(self._split)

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


def operand_places(marks: NDArray[np.int64]) -> NDArray[np.int64]:
    """The row and the column of each operand in a batch."""
    kinds = marks % MARKS
    return np.argwhere((kinds == OPERAND) | (kinds == VAGUE_OPERAND))


def distance_rows(length: int) -> NDArray[np.int64]:
    """Where the distance tables hold each of the 2 * length distances from 1 - length upwards."""
    return np.arange(1 - length, length + 1).clip(-REACH, REACH) + REACH


def stage_file(stage: int) -> Path:
    return DATA / f"encoder-{stage + 1}.onnx"


def _feeds(batch: Sequence[Encoded], states: Mapping[Encoded, NDArray[np.float32]]) -> dict[str, np.ndarray]:
    pieces, marks = np.array(list(zip(*batch, strict=True)), dtype=np.int64)
    start = {"states": np.stack([states[problem] for problem in batch])} if states else {"pieces": pieces}
    return {**start, "marks": marks, "operands": operand_places(marks), "distances": distance_rows(marks.shape[1])}


class Encoder:
    def __init__(self) -> None:
        self.speller = Speller(VOCABULARY.read_text(encoding="utf-8").split())
        # Always on the CPU: CUDA has no kernel for its int8 products, and would copy the states back for each.
        self.stages = [Session(stage_file(stage), "cpu", seven_bits=True) for stage in range(len(EXITS))]

    def reading(self) -> "Reading":
        return Reading(self)


class Reading:
    """Some problems on their way through the encoder."""

    def __init__(self, encoder: Encoder) -> None:
        self._speller, self._stages = encoder.speller, list(encoder.stages)
        self._states: dict[Encoded, NDArray[np.float32]] = {}

    def go_on(self, problems: Sequence[Problem]) -> Scores:
        """The scores at the next exit. After the first call, these must be some of the last call's problems."""
        encoded = [self._speller.encode(problem) for problem in problems]
        # Claims that differ only in their number are one problem. Batches of one length need no padding.
        by_length: dict[int, list[Encoded]] = {}
        for problem in dict.fromkeys(encoded):
            by_length.setdefault(len(problem[0]), []).append(problem)
        batches = [
            group[at : at + _BATCH_PIECES // length]
            for length, group in by_length.items()
            for at in range(0, len(group), _BATCH_PIECES // length)
        ]
        feeds = [_feeds(batch, self._states) for batch in batches]
        outputs = self._stages.pop(0).run_each(feeds)
        results, self._states = {}, {}
        for batch, own, (formulas, slots, checks, states) in zip(batches, feeds, outputs, strict=True):
            for row, problem in enumerate(batch):
                results[problem] = formulas[row], slots[own["operands"][:, 0] == row], checks[row]
                self._states[problem] = states[row]
        parts = list(zip(*map(results.__getitem__, encoded), strict=True))
        return Scores(np.stack(parts[0]), np.concatenate(parts[1]), *np.stack(parts[2], axis=1))
