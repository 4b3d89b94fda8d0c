"""Exact arithmetic on figures. Hedges and bounds carry through to the result.

`calculate` takes a function of operands that are in one unit already. `evaluate` takes a formula tree, and converts
units at each step of it.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from solver.symbolic.arithmetic import bounds
from solver.symbolic.arithmetic.expressions import Node
from solver.symbolic.language.numbers import SCALE_NAMES
from solver.symbolic.reader.exact import show, tidy
from solver.symbolic.reader.units import is_money
from solver.symbolic.reading import Exact, Interval, Mention, Unit


class Amount(NamedTuple):
    value: Exact | None  # None where only the interval is known
    interval: Interval


class Measure(NamedTuple):
    """An operand of a formula tree, or its result, with its unit."""

    interval: Interval
    unit: Unit | None = None
    per: Unit | None = None  # the hour of "an hour"


class UnlikeAmounts(ArithmeticError):
    """Amounts that no fixed factor converts would have to be added or compared."""


_FAMILIES = {"number": "count", "measure": "count", "year": "date"}


def family(mention: Mention) -> str:
    """What a figure can be compared with: a unit's dimension, or share, points, ordinal, multiple, count or a time."""
    if mention.unit:
        return mention.unit.dimension
    if mention.kind == "percent" or (
        mention.parts and mention.kind != "multiple" and mention.parts[0] <= mention.parts[1]
    ):
        return "share"
    return _FAMILIES.get(mention.kind, mention.kind)


def negative(mention: Mention) -> Mention:
    low, high, low_closed, high_closed = mention.interval
    interval = Interval(high and -high, low and -low, high_closed, low_closed)
    return mention.but(value=mention.value and -mention.value, interval=interval)


def exactly(value: Exact) -> Amount:
    return Amount(value, Interval(value, value))


def amount_of(mention: Mention, unit: Unit | None = None) -> Amount | None:
    """A figure as an operand: in `unit` if one is given, and a share in percent. None if it is negated."""
    if mention.negated:
        return None
    amount = Amount(mention.value if mention.bound in (None, "=") else None, mention.interval)
    own = mention.unit
    if own and unit and own != unit:
        return calculate(lambda x: (x * own.factor + own.offset - unit.offset) / unit.factor, amount)
    if mention.kind != "percent" and family(mention) == "share":
        return calculate(lambda x: x * 100, amount)
    return amount


def calculate(formula: Callable[..., Fraction], *operands: Amount | None) -> Amount | None:
    """Apply a formula that is monotonic in each operand. None if an operand is missing or the result has no bounds."""
    amounts = [operand for operand in operands if operand is not None]
    if len(amounts) < len(operands):
        return None
    loose = [at for at, amount in enumerate(amounts) if amount.interval.low != amount.interval.high]
    try:
        values = [amount.value for amount in amounts]
        value = None if None in values else tidy(formula(*(Fraction(v) for v in values if v is not None)))
        if not loose:
            return None if value is None else exactly(value)
        interval = _image(formula, [amount.interval for amount in amounts], loose)
    except ZeroDivisionError:
        return None
    return Amount(value, interval) if interval else None


def _image(formula: Callable[..., Fraction], intervals: list[Interval], loose: list[int]) -> Interval | None:
    ends = [{Fraction(end) for end in interval[:2] if end is not None} for interval in intervals]
    if len(loose) > 4 or not all(ends):
        return None
    corners = [tidy(formula(*corner)) for corner in product(*ends)]
    if all(len(ends[at]) == 2 for at in loose):
        return Interval(min(corners), max(corners))
    if len(loose) > 1:
        return None
    # One operand is bounded on one side. A step into its interval shows which way the result is bounded.
    bounded = intervals[loose[0]]
    inside = [min(end) for end in ends]
    inside[loose[0]] += Fraction(1 if bounded.high is None else -1, 1000)
    closed = bounded.low_closed if bounded.high is None else bounded.high_closed
    if formula(*inside) > corners[0]:
        return Interval(corners[0], None, closed, False)
    return Interval(None, corners[0], False, closed)


def evaluate(tree: Node, measures: Sequence[Measure], unit: Unit | None) -> Interval:
    """The formula's result in `unit`. Raises UnlikeAmounts where there is no such thing."""
    wanted, per = (unit.top or unit, unit.per) if unit else (None, None)
    result = _work(tree, measures, wanted)
    # A product or quotient may be of a new dimension, but never of another currency.
    is_sum = tree.operation in ("slot", "+", "-")
    are_currencies = wanted is not None and result.unit is not None and is_money(wanted) and is_money(result.unit)
    interval = _convert(result, wanted) if _alike(result.unit, wanted) or is_sum or are_currencies else result.interval
    if per and result.per and _alike(per, result.per):
        return bounds.scale(interval, Fraction(per.factor) / result.per.factor)
    return interval


def _alike(one: Unit | None, other: Unit | None) -> bool:
    return one is not None and other is not None and one.dimension == other.dimension


def _convert(measure: Measure, unit: Unit | None) -> Interval:
    if measure.unit is None or unit is None or measure.unit == unit:
        return measure.interval
    if measure.unit.dimension != unit.dimension or measure.unit.offset or unit.offset:
        raise UnlikeAmounts(f"{measure.unit.name} does not convert to {unit.name} here")
    return bounds.scale(measure.interval, Fraction(measure.unit.factor) / unit.factor)


def _product(left: Measure, right: Measure, wanted: Unit | None) -> Measure:
    for rate, span in ((left, right), (right, left)):
        if _alike(rate.per, span.unit) and (rate.unit or span.unit != wanted):
            return Measure(bounds.multiply(rate.interval, _convert(span, rate.per)), rate.unit, span.per)
    if left.unit and right.unit:  # an area, or a rate that is not worded as one: the claim's unit is taken on trust
        same = _alike(left.unit, right.unit) and not _alike(left.unit, wanted)
        return Measure(bounds.multiply(left.interval, _convert(right, left.unit) if same else right.interval))
    return Measure(bounds.multiply(left.interval, right.interval), left.unit or right.unit, left.per or right.per)


def _quotient(operation: str, left: Measure, right: Measure, wanted: Unit | None) -> Measure:
    if _alike(left.unit, right.unit) and (right.per or left.unit != wanted or operation == "rem"):
        interval = bounds.apply(operation, _convert(left, right.unit), right.interval)
        return Measure(interval, right.unit if operation == "rem" else right.per)
    interval = bounds.apply(operation, left.interval, right.interval)
    return Measure(interval, left.unit, right.unit or left.per) if right.per is None else Measure(interval, right.per)


def _work(node: Node, measures: Sequence[Measure], wanted: Unit | None) -> Measure:
    if node.operation == "slot":
        return measures[node.number]
    if node.operation == "constant":
        return Measure(bounds.point(node.number))
    if node.operation == "negate":
        measure = _work(node.children[0], measures, wanted)
        return measure._replace(interval=bounds.scale(measure.interval, -1))
    left, right = _work(node.children[0], measures, wanted), _work(node.children[1], measures, wanted)
    if node.operation == "*":
        return _product(left, right, wanted)
    if node.operation not in ("+", "-"):
        return _quotient(node.operation, left, right, wanted)
    interval = bounds.apply(node.operation, left.interval, _convert(right, left.unit))
    return Measure(interval, left.unit or right.unit, left.per or right.per)


def as_figure(amount: Amount, like: Mention, kind: str | None = None) -> Mention:
    """A result as a mention, with the unit of `like`, or as a bare figure of another `kind`."""
    low, high = amount.interval[:2]
    bound = None
    if amount.value is None:
        bound = ">=" if high is None else "<=" if low is None else "range"
    kind, unit = (kind, None) if kind else ("percent", None) if family(like) == "share" else (like.kind, like.unit)
    hedge = "about" if amount.value is not None and low != high else None
    changed = {"bound": bound, "hedge": hedge, "negated": False, "step": 0, "parts": None, "date": None}
    text = _written(amount, kind, unit)
    return like.but(kind=kind, value=amount.value, interval=amount.interval, unit=unit, text=text, **changed)


def _written(amount: Amount, kind: str, unit: Unit | None) -> str:
    low, high, low_closed, high_closed = amount.interval
    if amount.value is not None:
        return ("" if low == high else "about ") + _with_unit(amount.value, kind, unit)
    if low is not None and high is not None:
        return f"{_number(low)} to {_with_unit(high, kind, unit)}"
    if low is not None:
        return ("at least " if low_closed else "more than ") + _with_unit(low, kind, unit)
    return ("at most " if high_closed else "less than ") + _with_unit(high or 0, kind, unit)


_SIGNS = {"USD": "$", "GBP": "£", "EUR": "€", "INR": "₹", "JPY": "¥"}
_SUFFIXES = {"percent": "%", "points": " percentage points", "multiple": " times"}
_PLURALS = {"century": "centuries", "foot": "feet", "inch": "inches", "millennium": "millennia"}
_SCALES = {scale: word for scale, word in SCALE_NAMES.items() if scale >= 10**6}  # thousands stay in digits


def _with_unit(value: Exact, kind: str, unit: Unit | None) -> str:
    if unit is None:
        return _number(value) + _SUFFIXES.get(kind, "")
    if unit.name in _SIGNS:
        in_cents = value.denominator != 1 and 0.01 <= abs(Fraction(value)) < 10**6
        return _SIGNS[unit.name] + (f"{float(value):,.2f}" if in_cents else _number(value))
    name = unit.name.replace("_", " ")
    if value != 1 and name.isalpha() and name.islower():
        name = _PLURALS.get(name, name + "s")
    return f"{_number(value)} {name}"


def _number(value: Exact) -> str:
    size = abs(Fraction(value))
    for scale, word in _SCALES.items():
        if scale <= size < scale * 1000 and value * 1000 % scale == 0:
            return f"{show(Fraction(value, scale))} {word}"
    return show(round(Fraction(value), 2) if size >= 1 else value)
