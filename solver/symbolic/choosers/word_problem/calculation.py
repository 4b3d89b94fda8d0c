"""Hands a story's amounts to the evaluator, with their units, rates and bounds. The kernel covers plain numbers."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from solver.symbolic.arithmetic import bounds
from solver.symbolic.arithmetic.evaluator import Measure, evaluate
from solver.symbolic.arithmetic.expressions import Node, steps
from solver.symbolic.choosers.word_problem.masking import SOME
from solver.symbolic.choosers.word_problem.problem import Problem
from solver.symbolic.choosers.word_problem.questions import Operand
from solver.symbolic.facts.clauses import sentence_around
from solver.symbolic.language import stories
from solver.symbolic.language.time import PER
from solver.symbolic.reader import read
from solver.symbolic.reading import Exact, Interval, Mention, Unit

_RATE_WORDS = frozenset({*stories.PER_ADVERBS, *PER})
_HUNDREDTHS = ("percent", "points")
_PERIODS = frozenset({5, 7, 12, 24, 52, 60})  # the constants that say how many of one period make another


def is_exact(mention: Mention) -> bool:
    return mention.value is not None and mention.bound in (None, "=") and not (mention.hedge or mention.negated)


def share_factor(mention: Mention) -> Exact:
    """What turns the mention's figure into the number that enters an equation: 25% enters as 1/4."""
    return Fraction(1, 100) if mention.kind in _HUNDREDTHS else 1


def operand_value(operand: Operand) -> Exact | None:
    mention = operand.mention
    return mention.value * share_factor(mention) if mention.value is not None and is_exact(mention) else None


@lru_cache(maxsize=4096)
def _unit_called(word: str) -> Unit | None:
    return next((mention.unit for mention in read(f"2 {word}").mentions), None)


def _per(operand: Operand) -> Unit | None:
    """The unit that the amount is a rate of: after it ("$9 an hour"), or else earlier in its sentence ("each day")."""
    mention, reading, _ = operand
    words = reading.words
    opening = sentence_around(reading, mention.first).start
    for at in (*range(mention.last, min(mention.last + 5, len(words))), *range(opening, mention.first)):
        word = words[at].lower
        if word not in _RATE_WORDS:
            continue
        if word in stories.PER_ADVERBS:
            return _unit_called(stories.PER_ADVERBS[word])
        is_rate = at >= mention.last or word not in ("a", "an")
        if is_rate and at + 1 < len(words) and not words[at + 1].is_stop and (unit := _unit_called(words[at + 1].text)):
            return unit
    return None


@lru_cache(maxsize=16)  # an operand is in several of its problem's equations
def _measure(operand: Operand, as_money: bool) -> Measure:
    mention, interval = operand.mention, operand.mention.interval
    if mention.negated:
        interval = bounds.ANYTHING
    elif mention.kind == "vague":
        interval = SOME
    elif interval.low is None and interval.high is not None and interval.high > 0:
        interval = interval._replace(low=0, low_closed=True)  # an amount of things is never negative
    if mention.noun in stories.COINS and as_money:
        return Measure(bounds.scale(interval, stories.COINS[mention.noun]), _unit_called("cents"))
    interval = bounds.scale(interval, share_factor(mention))
    if mention.unit and mention.unit.per:
        return Measure(interval, mention.unit.top, mention.unit.per)
    return Measure(interval, mention.unit, _per(operand))


def has_mixed_units(problem: Problem) -> bool:
    """Whether the figures cannot be combined as they stand."""
    claimed = problem.question.claimed
    units = [mention.unit for mention, _, _ in problem.operands if mention.unit]
    units += [claimed.unit] if claimed.unit else []
    if not units or units.count(units[0]) < len(units):
        return bool(units)
    if claimed.kind == "money":
        return any(operand.mention.noun in stories.COINS for operand in problem.operands)
    return any((per := _per(operand)) and per not in units for operand in problem.operands)


def calculate(tree: Node, operands: Sequence[Operand], claimed: Mention) -> Interval:
    """The equation's result in the claim's unit. Raises UnlikeAmounts where there is no such thing."""
    measures = [_measure(operand, claimed.kind == "money") for operand in operands]
    if any(step.operation == "constant" and step.number in _PERIODS for step in steps(tree)):
        measures = [measure._replace(per=None) for measure in measures]  # the formula does the converting
    return evaluate(tree, measures, claimed.unit)
