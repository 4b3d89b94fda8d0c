"""A labelled problem as the scorers' inputs. It is small, so that all of them can be stored between stages."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.neural.encoder import Speller
from solver.symbolic.choosers.word_problem import linear
from training.arithmetic.examples import Example


class Lesson(NamedTuple):
    premise: str
    claim: str
    tokens: NDArray[np.int64]  # for the linear scorer
    claim_start: int
    spelt: NDArray[np.int32]  # for the encoder: a row of pieces, and a row of their marks
    vague: list[bool]  # for each operand
    right: list[int]
    answerable: bool
    astray: bool | None
    is_story: bool


def lesson(example: Example, speller: Speller) -> Lesson:
    problem, right, answerable, premise, claim, astray, is_story = example
    tokens, spelt = linear.encode([problem])[0], np.array(speller.encode(problem), dtype=np.int32)
    vague = [operand.mention.kind == "vague" for operand in problem.operands]
    return Lesson(premise, claim, tokens, len(problem.story), spelt, vague, right, answerable, astray, is_story)
