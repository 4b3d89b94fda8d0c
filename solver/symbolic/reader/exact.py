"""Small helpers over exact numbers."""

from decimal import Context, Decimal
from fractions import Fraction

from solver.symbolic.reading import Exact

_SHOWN = Context(prec=12)


def tidy(value: Exact) -> Exact:
    """Return a whole value as an int."""
    return value.numerator if value.denominator == 1 else value


def ratio(top: Exact, bottom: Exact) -> Exact:
    return tidy(Fraction(top, bottom))


def magnitude(value: Exact) -> Exact:
    """`abs`, which type checkers cannot follow over a union."""
    return -value if value < 0 else value


def round_place(value: Exact) -> Exact:
    """The place of the last digit that is not zero: 100 for 2,500, and 1/10 for 2.5 or for a third."""
    if value.denominator != 1:
        return next((Fraction(1, 10**n) for n in range(1, 13) if 10**n % value.denominator == 0), Fraction(1, 10))
    digits = str(value)
    return int(10 ** (len(digits) - len(digits.rstrip("0")))) if value else 1


def show(value: Exact) -> str:
    """Write a value for a person: in full where its decimals end soon, else to six figures."""
    if value.denominator == 1:
        return f"{value.numerator:,}"
    decimal = _SHOWN.divide(Decimal(value.numerator), Decimal(value.denominator))
    if decimal != value:
        decimal = Context(prec=max(6, decimal.adjusted() + 3)).plus(decimal)
    return f"{decimal:,f}"
