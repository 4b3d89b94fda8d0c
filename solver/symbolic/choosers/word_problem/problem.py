"""A word problem as the scorers see it: the words, with every number masked."""

import zlib
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.symbolic.choosers.word_problem import masking, questions
from solver.symbolic.choosers.word_problem.cue_words import FORM_CUES, LEMMA_CUES
from solver.symbolic.choosers.word_problem.formulas import DATA, MAX_OPERANDS
from solver.symbolic.choosers.word_problem.questions import Operand, Question
from solver.symbolic.language.comparatives import GREATER, OPPOSITES
from solver.symbolic.reading import Reading, ReadPair, Word
from solver.symbolic.word_memo import word_memo
from solver_kernels import story_features as flag

COMMON_WORDS = DATA / "linear.vocab"  # the lemmas that the linear scorer has weights for
MAX_WORDS = 150  # longer texts are evidence for claims, not word problems
_MAX_WORDS_UNMASKED = 3 * MAX_WORDS  # a number in words may be long; this keeps the work on a long text constant

_LEMMA_CUES = {word: cue for cue, words in LEMMA_CUES.items() for word in words.split()}
_FORM_CUES = {word: cue for cue, words in FORM_CUES.items() for word in words.split()}
_FORM_CUES |= dict.fromkeys(GREATER, flag.MORE) | dict.fromkeys(OPPOSITES, flag.FEWER)
_PLACEHOLDERS = {
    masking.AMOUNT: flag.OPERAND,
    masking.VAGUE: flag.OPERAND | flag.VAGUE,
    masking.ASKED: flag.ASKED,
}


class Masked(list[Word]):
    """The words of a masked text, with what many rules ask of them worked out once. Do not change it."""

    __slots__ = ("cues", "forms", "lemmas", "sentences")

    def __init__(self, words: list[Word]) -> None:
        self += words
        self.lemmas = {word.lemma for word in words}
        self.forms = {word.lower for word in words}
        self.sentences: list[list[Word]] = []  # without their stops
        all_cues = start = 0
        for at, own in enumerate(map(cues, words)):
            all_cues |= own
            if own & flag.END:
                self.sentences += [words[start:at]] if at > start else []
                start = at + 1
        self.sentences += [words[start:]] if start < len(words) else []
        self.cues = all_cues  # of any of the words


class Problem(NamedTuple):
    story: Masked
    question: Question
    operands: list[Operand]  # the story's, then the question's conditions


class Scores(NamedTuple):
    """A scorer's output for a batch. A candidate's score is its formula's plus its operands' in their slots."""

    formulas: NDArray[np.float32]  # problem x formula
    slots: NDArray[np.float32]  # operand, over all problems, x slot
    # From the encoder alone, as log-odds: that the claim says what the story does not, and that it is a story at all.
    astray: NDArray[np.float32] | None = None
    story: NDArray[np.float32] | None = None


class Story(NamedTuple):
    pair: ReadPair
    problems: list[Problem]  # the claim holds if each of these has the claimed answer
    odds: float  # that it is a word problem, as log-odds, by its words


def is_short(pair: ReadPair) -> bool:
    return len(pair.premise.words) + len(pair.claim.words) <= _MAX_WORDS_UNMASKED


def pose(pair: ReadPair) -> list[Problem]:
    """The pair as word problems, or none if it is not of that shape."""
    if not is_short(pair):
        return []
    story, operands = told(pair.premise)
    asked = questions.ask(pair.claim, pair.premise, operands) if operands else []
    problems = []
    for question in asked:
        whole = Masked([*story, *question.told]) if question.told else story
        own = [*operands, *question.conditions]
        if len(own) > MAX_OPERANDS or len(whole) + len(question.words) > MAX_WORDS:
            return []
        problems.append(Problem(whole, question, own))
    return problems


@lru_cache(maxsize=256)  # one premise often meets many claims
def told(premise: Reading) -> tuple[Masked, list[Operand]]:
    """The premise with its amounts masked, and those amounts. Both lists are shared: do not change them."""
    mentions = masking.amounts(premise)
    if unsized := masking.unsized(premise):
        mentions = sorted(mentions + unsized, key=lambda mention: mention.first)
    story = masking.reword_leads(masking.mask(premise, mentions))
    return Masked(story), [Operand(mention, premise, "premise") for mention in mentions]


def operand_offsets(problems: Sequence[Problem]) -> NDArray[np.int64]:
    return np.array([0, *accumulate(len(problem.operands) for problem in problems)], dtype=np.int64)


@cache
def _common_words() -> frozenset[str]:
    return frozenset(COMMON_WORDS.read_text(encoding="utf-8").split())


@word_memo
def cues(word: Word) -> int:
    """The word's classes, as the feature kernel's flags."""
    flags = _PLACEHOLDERS.get(word) or _FORM_CUES.get(word.lower) or _LEMMA_CUES.get(word.lemma, 0)
    if not (word.is_stop or word.is_punct):
        flags |= flag.CONTENT | (flag.NAME if word.is_title and not flags else 0)
        flags |= flag.RARE if word.lemma not in _common_words() else 0
    return flags


@word_memo
def code(word: Word) -> int:
    """The word as the feature kernel's token."""
    form = zlib.crc32(word.lower.encode(errors="replace")) % (1 << flag.FORM_BITS)
    return word.key % (1 << flag.LEMMA_BITS) | form << flag.LEMMA_BITS | cues(word) << flag.FLAG_SHIFT
