"""The quantities in a text, as the library's users see them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from solver.errors import InputError, LimitError
from solver.limits import MAX_PREMISE_CHARACTERS
from solver.settings import Settings
from solver.symbolic.reading import TIME_KINDS, Mention


class Interval(NamedTuple):
    """The values between two ends, each open or closed. An end of None is unbounded."""

    low: Fraction | None
    high: Fraction | None
    low_closed: bool
    high_closed: bool

    def __contains__(self, value: object) -> bool:
        if not isinstance(value, int | float | Fraction):
            return False
        above = self.low is None or value > self.low or (self.low_closed and value == self.low)
        return above and (self.high is None or value < self.high or (self.high_closed and value == self.high))

    def __str__(self) -> str:
        low, high = "-inf" if self.low is None else self.low, "inf" if self.high is None else self.high
        return f"{'[' if self.low_closed else '('}{low}, {high}{']' if self.high_closed else ')'}"


@dataclass(frozen=True, slots=True)
class Quantity:
    """One quantity, with exact values. docs/quantities.md describes the fields."""

    text: str
    start: int
    end: int
    kind: str
    value: Fraction | None
    interval: Interval
    hedge: str | None
    unit: str | None
    noun: str | None
    negated: bool  # "not 5 km": every value is allowed except those in `interval`


def quantities(text: str, *, decimal_comma: bool = False, tolerance: float = 1.0) -> list[Quantity]:
    """Return the quantities in a text, in order. Dates, names and numbers that cannot be read are left out."""
    from solver.symbolic.reader import read

    settings = Settings(decimal_comma=decimal_comma, tolerance=tolerance)
    if not isinstance(text, str):
        raise InputError(f"quantities() reads a str, not {type(text).__name__}")
    if len(text) > MAX_PREMISE_CHARACTERS:
        raise LimitError(f"the text has {len(text):,} characters; the limit is {MAX_PREMISE_CHARACTERS:,}")
    reading = read(text, settings.decimal_comma, settings.tolerance)
    return [_public(mention) for mention in reading.mentions if mention.kind not in TIME_KINDS]


def _public(m: Mention) -> Quantity:
    complement = m.interval.complement() if m.negated else None
    low, high, low_closed, high_closed = complement or m.interval
    value, low, high = (None if number is None else Fraction(number) for number in (m.value, low, high))
    return Quantity(
        text=m.text,
        start=m.start,
        end=m.end,
        kind=m.kind,
        value=value,
        interval=Interval(low, high, low_closed and low is not None, high_closed and high is not None),
        hedge=m.hedge,
        unit=m.unit.name if m.unit else {"percent": "percent", "points": "percentage_point"}.get(m.kind),
        noun=m.noun,
        negated=m.negated and complement is None,
    )
