"""Which calculation a word problem needs (the paper's Tables A6 and A9).

The files do not say. A template's name does; otherwise it is the shortest calculation that leads from the premise's
numbers to the number in the problem's true claim. A long one can do so by chance, so those groups are approximate.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from solver_eval.examples import Example
from solver_eval.numerals import find_numbers, mask_numbers

_NAMES = {"add": "addition", "sub": "subtraction", "mul": "multiplication", "div": "division"}
_MOST_NUMBERS = 8  # in a premise: with more, some calculation reaches anything


class Calculation(NamedTuple):
    operation: str
    steps: str
    irrelevant_numbers: str | None = None  # "with" or "without"


_UNANSWERABLE = Calculation("none (neutral)", "none (neutral)")
_NOT_DERIVED = Calculation("not derived", "not derived")


class Problems:
    """The true claims of a data set's word problems, by which the false ones are classed too."""

    def __init__(self, examples: Iterable[Example]) -> None:
        self._true_claims: dict[str, dict[str, str]] = {}
        for example in examples:
            if example.label == "entailment" and is_word_problem(example):
                claims = self._true_claims.setdefault(example.premise_text.strip(), {})
                claims[mask_numbers(example.hypothesis)] = example.hypothesis

    def calculation(self, example: Example) -> Calculation:
        if example.label == "neutral":
            return _UNANSWERABLE
        if example.subtask == "template":  # named like t_sub_090
            name = _NAMES.get(example.columns.get("template", "")[2:5])
            return Calculation(name, "1") if name else _NOT_DERIVED
        claims = self._true_claims.get(example.premise_text.strip(), {})
        claim = claims.get(mask_numbers(example.hypothesis))
        if claim is None and len(claims) == 1:
            (claim,) = claims.values()
        return _NOT_DERIVED if claim is None else derive(example.premise_text, claim)


def is_word_problem(example: Example) -> bool:
    return example.subtask in ("arithmetic", "template") or example.file.startswith("awp_")


@lru_cache(maxsize=8192)
def derive(premise: str, true_claim: str) -> Calculation:
    numbers = find_numbers(premise)
    claimed = find_numbers(true_claim)
    # A claim may repeat a given number ("in 5 days"). Its answer is the other one.
    answers = [number for number in claimed if number not in numbers] or claimed
    if not answers or len(numbers) > _MOST_NUMBERS:
        return _NOT_DERIVED

    def is_answer(value: float) -> bool:
        return any(math.isclose(value, answer) for answer in answers)

    def irrelevant(used: int) -> str:
        return "with" if used < len(numbers) else "without"

    names = {name for a, b in combinations(numbers, 2) for name, value in _combine(a, b) if is_answer(value)}
    if names:
        return Calculation(names.pop() if len(names) == 1 else "ambiguous", "1", irrelevant(2))
    for operands, used in _longer_operands(numbers):
        if any(map(is_answer, _reach(operands))):
            return Calculation("several", str(len(operands) - 1), irrelevant(used))
    return _NOT_DERIVED


def _longer_operands(numbers: Sequence[float]) -> Iterator[tuple[tuple[float, ...], int]]:
    """Operands for two operations, then for three, each with how many of the premise's numbers it uses."""
    yield from ((three, 3) for three in combinations(numbers, 3))
    for a, b in combinations(numbers, 2):  # "Ann has a. Bo has b more. Together they have a + a + b."
        yield (a, a, b), 2
        yield (a, b, b), 2
    yield from ((four, 4) for four in combinations(numbers, 4))


def _reach(operands: tuple[float, ...]) -> Iterator[float]:
    """The value of every expression that uses each operand once."""
    if len(operands) == 1:
        yield operands[0]
    for i, j in combinations(range(len(operands)), 2):
        rest = operands[:i] + operands[i + 1 : j] + operands[j + 1 :]
        for _, value in _combine(operands[i], operands[j]):
            yield from _reach((*rest, value))


def _combine(a: float, b: float) -> Iterator[tuple[str, float]]:
    yield "addition", a + b
    yield "subtraction", abs(a - b)
    yield "multiplication", a * b
    if a and b:
        yield "division", a / b
        yield "division", b / a
