"""The value of one token of digits, whatever its grouping and decimal mark."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from solver.errors import LimitError
from solver.limits import MAX_DIGITS, MAX_EXPONENT
from solver.symbolic.reader.exact import ratio, show, tidy
from solver.symbolic.reader.tokens import is_typeset_fraction
from solver.symbolic.reading import Exact

_TOKEN = re.compile(r"([\d.,'_]+)(?:e([-+−]?\d+))?")


def _notation(group: str, point: str) -> re.Pattern[str]:
    western = rf"(?!0)\d{{1,3}}(?:[{group}'_]\d{{3}})+"
    indian = rf"(?!0)\d\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    return re.compile(rf"({western}|{indian}|\d*)(?:[{point}](\d+))?")


_POINT, _COMMA = _notation(",", "."), _notation(".", ",")


class Figure(NamedTuple):
    value: Exact
    step: Exact  # the last decimal place, or 0 for a whole number


@lru_cache(maxsize=4096)
def figure(token: str, decimal_comma: bool) -> Figure | None:
    """Read a token in the preferred notation, or in the other one where only that fits: "3,5", "1.234.567"."""
    if token.isdecimal():
        return Figure(whole(token), 0)
    if is_typeset_fraction(token):
        top, bottom = re.split("[⁄/]", unicodedata.normalize("NFKD", token))
        return Figure(ratio(int(top), int(bottom)), 0)
    parts = _TOKEN.fullmatch(token)
    if not parts:
        return None
    preferred, other = (_COMMA, _POINT) if decimal_comma else (_POINT, _COMMA)
    match = preferred.fullmatch(parts[1]) or other.fullmatch(parts[1])
    if not match:
        return None
    decimals = match[2] or ""
    digits = "".join(filter(str.isdecimal, match[1])) + decimals
    step: Exact = Fraction(1, 10 ** len(decimals)) if decimals else 1
    value = whole(digits)
    if parts[2]:
        step *= power(10, parts[2])
    return Figure(tidy(value * step), tidy(step) if decimals else 0)


def whole(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise LimitError(f"the number {digits[:12]}... has {len(digits):,} digits; the limit is {MAX_DIGITS}")
    return int(digits)


def power(base: Exact, exponent: str) -> Exact:
    times = whole(exponent.replace("−", "-"))
    if abs(times) * len(str(max(base.as_integer_ratio()) - 1)) > MAX_EXPONENT:
        raise LimitError(f"the power {show(base)}^{times} is too large or too small; the limit is 10^±{MAX_EXPONENT}")
    return tidy(Fraction(base) ** times)
