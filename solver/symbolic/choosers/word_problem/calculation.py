"""Works out one equation with its units and bounds. The kernel covers plain exact numbers; this covers the rest."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from solver.symbolic.arithmetic import bounds
from solver.symbolic.choosers.word_problem.formulas import Node
from solver.symbolic.choosers.word_problem.masking import SOME
from solver.symbolic.choosers.word_problem.problem import Problem
from solver.symbolic.choosers.word_problem.questions import Operand
from solver.symbolic.language import stories
from solver.symbolic.reader import read
from solver.symbolic.reading import Exact, Interval, Mention, Unit

_HUNDREDTHS = ("percent", "points")


class Amount(NamedTuple):
    interval: Interval
    unit: Unit | None = None
    per: Unit | None = None  # the hour of "an hour"


class UnlikeAmounts(ArithmeticError):
    """Amounts that no fixed factor converts would have to be added or compared."""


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
    opening = max(start for start in reading.sentences if start <= mention.first)
    for at in (*range(mention.last, min(mention.last + 5, len(words))), *range(opening, mention.first)):
        word = words[at].lower
        if word in stories.PER_ADVERBS:
            return _unit_called(stories.PER_ADVERBS[word])
        is_rate = word in stories.PER_WORDS and (at >= mention.last or word not in ("a", "an"))
        if is_rate and at + 1 < len(words) and not words[at + 1].is_stop and (unit := _unit_called(words[at + 1].text)):
            return unit
    return None


def _amount(operand: Operand, claimed: Mention) -> Amount:
    mention, interval = operand.mention, operand.mention.interval
    if mention.negated:
        interval = bounds.ANYTHING
    elif mention.kind == "vague":
        interval = SOME
    elif interval.low is None and interval.high is not None and interval.high > 0:
        interval = interval._replace(low=0, low_closed=True)  # an amount of things is never negative
    if mention.noun in stories.COINS and claimed.kind == "money":
        return Amount(bounds.scale(interval, stories.COINS[mention.noun]), _unit_called("cents"))
    interval = bounds.scale(interval, share_factor(mention))
    if mention.unit and mention.unit.per:
        return Amount(interval, mention.unit.top, mention.unit.per)
    return Amount(interval, mention.unit, _per(operand))


def has_mixed_units(problem: Problem) -> bool:
    """Whether the figures cannot be combined as they stand."""
    claimed = problem.question.claimed
    units = {operand.mention.unit for operand in problem.operands} | {claimed.unit}
    units.discard(None)
    if len(units) != 1:
        return bool(units)
    if claimed.kind == "money":
        return any(operand.mention.noun in stories.COINS for operand in problem.operands)
    return any((per := _per(operand)) and per not in units for operand in problem.operands)


def _alike(one: Unit | None, other: Unit | None) -> bool:
    return one is not None and other is not None and one.dimension == other.dimension


def _convert(amount: Amount, unit: Unit | None) -> Interval:
    if amount.unit is None or unit is None or amount.unit == unit:
        return amount.interval
    if amount.unit.dimension != unit.dimension or amount.unit.offset or unit.offset:
        raise UnlikeAmounts(f"{amount.unit.name} does not convert to {unit.name} here")
    return bounds.scale(amount.interval, Fraction(amount.unit.factor) / unit.factor)


def _product(left: Amount, right: Amount, wanted: Unit | None) -> Amount:
    for rate, span in ((left, right), (right, left)):
        if _alike(rate.per, span.unit) and (rate.unit or span.unit != wanted):
            return Amount(bounds.multiply(rate.interval, _convert(span, rate.per)), rate.unit, span.per)
    if left.unit and right.unit:  # an area, or a rate that is not worded as one: the claim's unit is taken on trust
        same = _alike(left.unit, right.unit) and not _alike(left.unit, wanted)
        return Amount(bounds.multiply(left.interval, _convert(right, left.unit) if same else right.interval))
    return Amount(bounds.multiply(left.interval, right.interval), left.unit or right.unit, left.per or right.per)


def _quotient(operation: str, left: Amount, right: Amount, wanted: Unit | None) -> Amount:
    if _alike(left.unit, right.unit) and (right.per or left.unit != wanted or operation == "rem"):
        interval = bounds.apply(operation, _convert(left, right.unit), right.interval)
        return Amount(interval, right.unit if operation == "rem" else right.per)
    interval = bounds.apply(operation, left.interval, right.interval)
    return Amount(interval, left.unit, right.unit or left.per) if right.per is None else Amount(interval, right.per)


def _work(node: Node, amounts: Sequence[Amount], wanted: Unit | None) -> Amount:
    if node.operation == "slot":
        return amounts[node.number]
    if node.operation == "constant":
        return Amount(bounds.point(node.number))
    if node.operation == "negate":
        amount = _work(node.children[0], amounts, wanted)
        return amount._replace(interval=bounds.scale(amount.interval, -1))
    left, right = (_work(child, amounts, wanted) for child in node.children)
    if node.operation == "*":
        return _product(left, right, wanted)
    if node.operation not in ("+", "-"):
        return _quotient(node.operation, left, right, wanted)
    interval = bounds.apply(node.operation, left.interval, _convert(right, left.unit))
    return Amount(interval, left.unit or right.unit, left.per or right.per)


def calculate(tree: Node, operands: Sequence[Operand], claimed: Mention) -> Interval:
    """The equation's result in the claim's unit. Raises UnlikeAmounts where there is no such thing."""
    wanted, per = (claimed.unit.top or claimed.unit, claimed.unit.per) if claimed.unit else (None, None)
    result = _work(tree, [_amount(operand, claimed) for operand in operands], wanted)
    # A product or quotient may be of a new dimension, but never of another currency.
    is_sum = tree.operation in ("slot", "+", "-")
    is_money = claimed.kind == "money" and any(
        o.mention.kind == "money" and o.mention.unit == result.unit for o in operands
    )
    interval = _convert(result, wanted) if _alike(result.unit, wanted) or is_sum or is_money else result.interval
    if per and result.per and _alike(per, result.per):
        return bounds.scale(interval, Fraction(per.factor) / result.per.factor)
    return interval
