"""Chooses equations from a scorer's output and works them out. The claimed value is not looked at here."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from solver.symbolic.arithmetic import bounds
from solver.symbolic.arithmetic.evaluator import UnlikeAmounts
from solver.symbolic.arithmetic.expressions import Node, negate
from solver.symbolic.choosers.word_problem import calculation
from solver.symbolic.choosers.word_problem.formulas import MISSING, inventory
from solver.symbolic.choosers.word_problem.problem import Problem, Scores, operand_offsets
from solver.symbolic.choosers.word_problem.questions import Operand
from solver.symbolic.language import stories
from solver.symbolic.reading import Exact, Interval, Word
from solver_kernels import equations

# Stories rarely ask for a negative amount, or for part of a counted thing. In nats.
NEGATIVE_PENALTY = 4.0
FRACTION_PENALTY = 1.0

_KEEP, _FLOOR = 8, 0.01
_ROUNDED_SHARE = 0.65
_FITS = 1 << 62


class Answer(NamedTuple):
    probability: float
    tree: Node | None  # None when the story lacks an amount altogether
    operands: list[Operand]
    result: Interval | None  # in the claim's unit; None when unlike amounts would have to be combined
    stranger: Word | None = None  # a word of the claim that makes it about something else


def _ratio(value: Exact | None) -> tuple[int, int]:
    fits = value is not None and -_FITS < value.numerator < _FITS and value.denominator < _FITS
    return (value.numerator, value.denominator) if value is not None and fits else (0, 0)


def _penalties(problem: Problem, values: Sequence[Exact | None], mixed: bool) -> tuple[float, float]:
    question = problem.question
    if mixed or [value for value in values if value is not None and value < 0]:
        return 0, 0
    whole = question.claimed.kind in ("count", "number") and Fraction not in map(type, values)
    return NEGATIVE_PENALTY * (not question.comparing), FRACTION_PENALTY * whole


def _answer(problem: Problem, row: list[int], probability: float, top: int, bottom: int) -> Answer:
    if row[0] == MISSING:
        return Answer(probability, None, [], None)
    question, tree = problem.question, inventory().trees[row[0]]
    operands = [problem.operands[index] for index in row[1:] if index >= 0]
    if question.reversed:
        tree, top = negate(tree), -top
    if bottom:
        value = top if bottom == 1 else Fraction(top, bottom)
        result = Interval(value, value)
    else:
        try:
            result = calculation.calculate(tree, operands, question.claimed)
        except UnlikeAmounts:
            return Answer(probability, tree, operands, None)
    if (factor := calculation.share_factor(question.claimed)) != 1:
        result = bounds.scale(result, Fraction(1, factor))
    return Answer(probability, tree, operands, result)


def _with_rounding(problem: Problem, answer: Answer) -> list[Answer]:
    """Beside a count that does not come out whole, the rounded one that the claim's words call for."""
    tree, result, question = answer.tree, answer.result, problem.question
    if not (
        tree and result and tree.operation == "/" and type(result.low) is Fraction and question.claimed.kind == "count"
    ):
        return [answer]
    wanted = {stories.ROUNDING_WORDS[word.lemma] for word in question.words if word.lemma in stories.ROUNDING_WORDS}
    if len(wanted) != 1 or result.low < 1 or any(word.lower in ("each", "per", "every") for word in question.words):
        return [answer]
    rounding = "up" if "up" in wanted else "down"
    rounded = bounds.apply(rounding, result, bounds.point(1))
    return [
        Answer(answer.probability * _ROUNDED_SHARE, tree._replace(operation=rounding), answer.operands, rounded),
        answer._replace(probability=answer.probability * (1 - _ROUNDED_SHARE)),
    ]


def solve(problems: Sequence[Problem], scores: Scores) -> list[list[Answer]]:
    """Each problem's likeliest answers, best first."""
    ratios, penalties, mixed = [], [], [calculation.has_mixed_units(problem) for problem in problems]
    for problem, is_mixed in zip(problems, mixed, strict=True):
        values = list(map(calculation.operand_value, problem.operands))
        ratios += [(value, 1) if type(value) is int and -_FITS < value < _FITS else _ratio(value) for value in values]
        penalties.append(_penalties(problem, values, is_mixed))
    exact, offsets = np.array(ratios, dtype=np.int64), operand_offsets(problems)
    estimates = exact[:, 0] / np.where(exact[:, 1], exact[:, 1], np.nan)

    _, programs, first_slot, candidates, counts = inventory()
    chosen, odds = equations.rank(
        programs,
        first_slot,
        candidates,
        counts,
        scores.formulas,
        scores.slots,
        offsets,
        estimates,
        np.array(penalties, dtype=float),
        _KEEP,
        _FLOOR,
    )
    results = equations.evaluate(programs, candidates, chosen, offsets, exact)
    results[mixed] = 0
    kept = chosen >= 0
    answers: list[list[Answer]] = [[] for _ in problems]
    columns = kept.nonzero()[0].tolist(), candidates[chosen[kept]].tolist(), odds[kept].tolist(), results[kept].tolist()
    for index, row, probability, (top, bottom) in zip(*columns, strict=True):
        answer = _answer(problems[index], row, probability, top, bottom)
        answers[index] += [answer] if bottom == 1 else _with_rounding(problems[index], answer)
    return answers
