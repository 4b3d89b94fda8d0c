"""Exact arithmetic on intervals, for equations whose amounts are only bounded."""

import math
from fractions import Fraction
from itertools import product

from solver.symbolic.reading import Exact, Interval

ANYTHING = Interval(None, None, False, False)

_End = tuple[Exact | float, bool]  # a value, where only the infinities are floats, and whether it is reached


def _ends(interval: Interval) -> tuple[_End, _End]:
    low: _End = (-math.inf, False) if interval.low is None else (interval.low, interval.low_closed)
    high: _End = (math.inf, False) if interval.high is None else (interval.high, interval.high_closed)
    return low, high


def _hull(ends: list[_End]) -> Interval:
    values = [value for value, _ in ends]
    low, high = min(values), max(values)
    return Interval(
        None if isinstance(low, float) else low,
        None if isinstance(high, float) else high,
        (low, True) in ends,
        (high, True) in ends,
    )


def _times(one: _End, other: _End) -> _End:
    if one[0] == 0 or other[0] == 0:
        return 0, (0, True) in (one, other)
    if isinstance(one[0], float) or isinstance(other[0], float):
        return math.inf if (one[0] > 0) == (other[0] > 0) else -math.inf, False
    return one[0] * other[0], one[1] and other[1]


def point(value: Exact) -> Interval:
    return Interval(value, value)


def is_point(interval: Interval) -> bool:
    return interval.low is not None and interval.low == interval.high


def add(one: Interval, other: Interval) -> Interval:
    low = None if one.low is None or other.low is None else one.low + other.low
    high = None if one.high is None or other.high is None else one.high + other.high
    return Interval(low, high, one.low_closed and other.low_closed, one.high_closed and other.high_closed)


def multiply(one: Interval, other: Interval) -> Interval:
    (a, a_high, a_low_closed, a_high_closed), (b, b_high, b_low_closed, b_high_closed) = one, other
    are_closed = a_low_closed and a_high_closed and b_low_closed and b_high_closed
    if a and b and are_closed and a == a_high and b == b_high:
        return point(a * b)
    return _hull([_times(*corner) for corner in product(_ends(one), _ends(other))])


def scale(interval: Interval, factor: Exact) -> Interval:
    low, high, low_closed, high_closed = interval
    if factor == -1 and (low is None) != (high is None):  # as in every subtraction of a bounded amount
        return Interval(high and -high, low and -low, high_closed and high is not None, low_closed and low is not None)
    return interval if factor == 1 else multiply(interval, point(factor))


def divide(one: Interval, other: Interval) -> Interval:
    low, high, low_closed, high_closed = other
    if high is not None and high < 0:
        return divide(scale(one, -1), scale(other, -1))
    if low is None or low < 0 or (low == 0 and low_closed):
        return ANYTHING
    smallest, largest = Fraction(1, high) if high else 0, Fraction(1, low) if low else None
    return multiply(one, Interval(smallest, largest, high_closed and high is not None, low_closed))


def apply(operation: str, one: Interval, other: Interval) -> Interval:
    """An interval that holds every result of a formula's operation on values of these two."""
    if operation in ("+", "-"):
        return add(one, other if operation == "+" else scale(other, -1))
    if operation == "*":
        return multiply(one, other)
    ratio = divide(one, other)
    if operation == "/":
        return ratio
    rounded = math.ceil if operation == "up" else math.floor
    whole = Interval(*(None if end is None else rounded(end) for end in (ratio.low, ratio.high)))  # type: ignore[arg-type]
    if operation == "rem":
        return apply("-", one, multiply(whole, other)) if is_point(whole) else ANYTHING
    return whole
