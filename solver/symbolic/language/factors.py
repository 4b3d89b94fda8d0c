"""Verbs that are figures."""

from fractions import Fraction

MULTIPLYING_VERBS: dict[str, int | Fraction] = {"double": 2, "triple": 3, "treble": 3, "quadruple": 4}
MULTIPLYING_VERBS["halve"] = Fraction(1, 2)
BEYOND = {("more", "than"), ("at", "least")}  # before one of those, these make it a bound
