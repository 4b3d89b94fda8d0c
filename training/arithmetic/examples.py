"""Labels problems with the candidate equations that answer them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.symbolic.arithmetic.expressions import Node, steps
from solver.symbolic.choosers.word_problem.formulas import MISSING, inventory
from solver.symbolic.choosers.word_problem.problem import Problem, pose
from solver.symbolic.reader import read
from solver.symbolic.reading import ReadPair
from training.arithmetic.stories import Story, slots
from training.arithmetic.telling import Telling, tell, vary

MOST_OPERANDS = 6  # the loss runs over every candidate, and their number grows fast
_LETTERS = 26
_FREE_VALUES = np.random.default_rng(0).uniform(2, 9, (_LETTERS, 1))


class Example(NamedTuple):
    problem: Problem
    right: list[int]  # candidates; none for real evidence, or a claim that is astray
    answerable: bool
    premise: str
    claim: str
    astray: bool | None = False
    is_story: bool = True  # False for real evidence


def generic_value(node: Node, values: Any) -> Any:
    """The formula at values that share no accidents. Each rounding is a distinct smooth stand-in."""
    if node.operation == "slot":
        return values[node.number]
    if node.operation == "constant":
        return float(node.number)
    if node.operation == "negate":
        return -generic_value(node.children[0], values)
    left, right = (generic_value(child, values) for child in node.children)
    if node.operation in "+-":
        return left + right if node.operation == "+" else left - right
    return (
        left * right
        if node.operation == "*"
        else left / right * {"/": 1, "up": 1.0137, "down": 0.9871, "rem": 1.1313}[node.operation]
    )


@cache
def _by_formula(operands: int) -> list[tuple[Node, NDArray[np.intp], NDArray[np.int8]]]:
    trees, _, _, candidates, counts = inventory()
    usable = candidates[: counts[operands]]
    rows = [(tree, np.flatnonzero(usable[:, 0] == index)) for index, tree in enumerate(trees) if index != MISSING]
    return [(tree, found, usable[found, 1:].T) for tree, found in rows if len(found)]


def reaching(values: NDArray[np.float64], answer: float) -> list[int]:
    """The candidates that give the answer from these operands."""
    return _reaching(values.tobytes(), answer)


@lru_cache(maxsize=1 << 15)  # most stories differ only in their words
def _reaching(packed: bytes, answer: float) -> list[int]:
    values = np.frombuffer(packed)
    results = np.full(inventory().counts[len(values)], np.nan)
    with np.errstate(all="ignore"):
        for tree, found, operands in _by_formula(len(values)):
            results[found] = generic_value(tree, values[operands])
        return np.flatnonzero(np.abs(results - answer) < 1e-9 * abs(answer)).tolist()


def used(candidate: int) -> list[int]:
    return [operand for operand in inventory().candidates[candidate, 1:].tolist() if operand >= 0]


def constants(candidate: int) -> set[int]:
    tree = inventory().trees[inventory().candidates[candidate, 0]]
    return {step.number for step in steps(tree) if step.operation == "constant"}


def shortest(candidates: list[int], allowed: int = 0) -> list[int]:
    """Those with the fewest operands, and any others within the allowed number."""
    fewest = min((len(used(candidate)) for candidate in candidates), default=0)
    return [candidate for candidate in candidates if len(used(candidate)) <= max(fewest, allowed)]


def _world(equations: Mapping[int, Node]) -> NDArray[np.complex128]:
    """Each letter's value. The imaginary parts carry its gradient with respect to the free letters."""
    values = _FREE_VALUES + 1e-20j * np.eye(_LETTERS)
    for _ in equations:
        for letter, formula in equations.items():
            values[letter] = generic_value(formula, values)
    return values


def _determined(answer: NDArray[np.complex128], known: NDArray[np.complex128]) -> bool:
    gradients = np.vstack([known.imag, answer.imag]) * 1e20
    return bool(len(known) and np.linalg.matrix_rank(gradients, 1e-8) == np.linalg.matrix_rank(gradients[:-1], 1e-8))


def posed(premise: str, claim: str) -> Problem | None:
    problems = pose(ReadPair(read(premise), read(claim)))
    return problems[0] if len(problems) == 1 and len(problems[0].operands) <= MOST_OPERANDS else None


def label(story: Story, telling: Telling) -> Example | None:
    """None where the reader or the formulas fall short of the story."""
    problem = posed(telling.premise, telling.claim)
    if problem is None or problem.question.conditions or problem.question.claimed.value != 7:
        return None
    if telling.answer is None:
        right = [] if telling.astray else [MISSING]
        return Example(problem, right, False, telling.premise, telling.claim, telling.astray)
    world = _world(story.equations)
    answer = generic_value(telling.answer, world) * (-1 if problem.question.reversed else 1)
    held = [
        next((letter for at, letter in telling.places.items() if mention.start <= at < mention.end), None)
        for mention, _, _ in problem.operands
    ]
    known = sorted(set(telling.places.values()) - telling.hidden)
    if not set(known) <= set(held):
        return None
    right = reaching(np.array([np.nan if letter is None else world[letter, 0].real for letter in held]), answer[0].real)
    answerable = _determined(answer, world[known])
    if answerable:
        right = [candidate for candidate in right if all(held[operand] in known for operand in used(candidate))]
    right = shortest(right, len(slots(telling.answer))) or ([] if answerable else [MISSING])
    return Example(problem, right, answerable, telling.premise, telling.claim, telling.astray) if right else None


def told(stories: Iterable[Story], random: Random) -> Iterator[Example]:
    varied = (vary(story, random) for story in stories)
    return filter(None, (label(story, tell(story, random)) for story in varied))
