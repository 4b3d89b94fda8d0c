"""The time between two years, dates or clock times."""

from calendar import monthrange
from datetime import date
from fractions import Fraction
from math import floor

from solver.symbolic.reading import Exact, Mention

_MINUTE, _DAY, _MONTH, YEAR = 60, 86_400, 2_629_800, 31_557_600  # in seconds
_ANY_YEAR = 2001


def duration(times: list[Mention], claimed: Mention) -> Exact | None:
    """The span of a range, or between two times, in the claimed unit or else in years. None if they are too coarse."""
    unit = claimed.unit.factor if claimed.unit else YEAR
    measured = _seconds(times[0], times[-1], in_months=unit >= _MONTH * 0.9)
    if measured is None or measured[1] > unit * 13:
        return None
    length = Fraction(measured[0], unit)
    if claimed.bound or claimed.value is None or claimed.value.denominator != 1 or length < 1:
        return length
    # People count the whole years of an age, and round any other span by a tenth at most.
    if unit >= YEAR * 0.9:
        return floor(length)
    return round(length) if abs(round(length) - length) * 10 <= length else length


def _seconds(first: Mention, last: Mention, in_months: bool) -> tuple[Exact, int] | None:
    """The time between the two, and the grain to which both give it."""
    start, end = first.interval.low, last.interval.high if first is last else last.interval.low
    if start is None or end is None or (first.kind == "clock") != (last.kind == "clock"):
        return None
    if first.kind == "clock":
        return (end - start) % (24 * 60) * _MINUTE, _MINUTE
    (y1, m1, d1), (y2, m2, d2) = _fields(first, int(start)), _fields(last, int(end))
    if not (m1 and m2):
        return (abs(y2 - y1) * YEAR, YEAR) if y1 and y2 else None
    is_into_next_year = not (y1 and y2) and (m2, d2) < (m1, d1) and m1 - m2 > 6  # 28 December to 3 January
    y1, y2 = y1 or y2 or _ANY_YEAR, y2 or y1 or _ANY_YEAR
    y2 += is_into_next_year
    if in_months and d1 == 1 and d2 == monthrange(y2, m2)[1]:  # from 1 March to 28 February is a whole year
        m2, d2 = m2 + 1, 1
    if in_months or not (d1 and d2):
        months = (y2 - y1) * 12 + m2 - m1 + (Fraction(d2 - d1, 31) if d1 and d2 else 0)
        return abs(Fraction(months)) * _MONTH, _MONTH
    try:
        return abs((date(y2, m2, d2) - date(y1, m1, d1)).days) * _DAY, _DAY
    except ValueError:  # no such day
        return None


def _fields(time: Mention, number: int) -> tuple[int, int, int]:
    """Year, month and day, with 0 for what is not given."""
    if time.date is None:
        return number, 0, 0
    return number // 10_000, number // 100 % 100, number % 100 if time.date.day else 0
