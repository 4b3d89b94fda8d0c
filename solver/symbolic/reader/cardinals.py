"""Cardinal numbers in digits, in words or in both: "640 000", "4.5bn", "two and a half thousand"."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from solver.symbolic.language.numbers import (
    ARTICLES,
    MULTIPLIERS,
    ONES,
    PLURAL_MULTIPLIERS,
    SCALE_SUFFIXES,
    SMALL,
    SPOKEN_DIGITS,
    TENS,
    TIMES_SIGNS,
)
from solver.symbolic.reader.cursor import Cursor, UnreadError
from solver.symbolic.reader.exact import ratio, tidy
from solver.symbolic.reader.figures import figure, power, whole
from solver.symbolic.reader.tokens import DIGITS
from solver.symbolic.reading import Exact

_ANY_MULTIPLIER = MULTIPLIERS | PLURAL_MULTIPLIERS
_LONG_GROUP = re.compile(r"[1-9]\d{0,2},\d{4,}")
_COUNT_POWER = re.compile("10([3-9]|1[0-2])")
_SUPERSCRIPTS = frozenset("⁰¹²³⁴⁵⁶⁷⁸⁹")
_PARTS = {("a", "half"): Fraction(1, 2), ("one", "half"): Fraction(1, 2), ("a", "quarter"): Fraction(1, 4)}
_PARTS |= {("one", "quarter"): Fraction(1, 4), ("three", "quarters"): Fraction(3, 4)}
_PARTS |= {("three", "quarter"): Fraction(3, 4)}


@dataclass(slots=True)
class Number:
    value: Exact
    first: int
    last: int
    step: Exact = 0
    scale: int = 1  # the multiplier that it ends in, which the lower end of a range may share
    parts: tuple[Exact, Exact] | None = None
    is_ordinal: bool = False
    power: Exact = 1  # the power of ten that it ends in, which may be shared too

    def multiply(self, scale: int, last: int, rounded: bool = True) -> None:
        self.value = tidy(self.value * scale)
        self.step = tidy((self.step or (1 if rounded else 0)) * scale)
        self.scale *= scale
        self.last = last
        self.parts = None


def cardinal(c: Cursor, i: int, join_and: bool = True) -> Number | None:
    """Read the longest cardinal at token `i`. Without `join_and`, it ends at the first "and"."""
    total = _group(c, i, join_and)
    if total is None:
        return None
    apply_scales(c, total)
    while total.scale > 1:
        part, end = and_a_part(c, total.last)
        if part:  # "a million and a half"
            total.value, total.step, total.last = tidy(total.value + part * total.scale), 0, end
            break
        if total.scale < 1000:
            break
        j = c.past(total.last, ",")
        j = c.past(j, "and") if join_and else j
        if (c.words[j].role == DIGITS) != (c.words[i].role == DIGITS) or c.words[j].lower in _ANY_MULTIPLIER:
            break
        rest = _group(c, j, join_and)
        if rest is None:
            break
        apply_scales(c, rest)
        in_a_list = c.words[j].role == DIGITS and (j > total.last or rest.scale == 1)
        in_a_list &= j > total.last or c.words[j + 1].lower != "hundred"  # "2 thousand 5 hundred"
        in_a_list |= c.words[j - 1].lower == "," and rest.value < 100
        if rest.value >= total.scale or in_a_list:
            break
        total = Number(tidy(total.value + rest.value), i, rest.last, rest.step if rest.step < 1 else 0, rest.scale)
    return total


def apply_scales(c: Cursor, number: Number) -> None:
    """Take in the multipliers that follow: "million", "thousand million", "dozen", "bn"."""
    in_digits = c.words[number.first].role == DIGITS
    for _ in range(3):
        j = c.past(number.last, "-")
        word = c.words[j].lower
        scale = _ANY_MULTIPLIER.get(word)
        if scale is None and number.scale == 1 and (in_digits or word == "grand") and _is_suffix(c, j):
            scale = SCALE_SUFFIXES[word]
        if scale is None or scale < number.scale or scale == number.scale < 10**6:
            return
        if word == "dozen" and c.matches(j - 2, "baker", "'s"):
            scale = 13
        # "Two thousand" and "three dozen" are ways to spell a whole number. "2 thousand" and "two million" are round.
        rounded = number.value.denominator == 1 and scale >= (1000 if in_digits else 10**5)
        number.multiply(scale, j + 1, rounded)


def _is_suffix(c: Cursor, i: int) -> bool:
    word = c.words[i]
    if word.lower == "grand":  # "5 grand", but not "5 grand pianos"
        return c.words[i + 1].is_stop or c.words[i + 1].is_punct
    return word.lower in SCALE_SUFFIXES and (word.text != "K" or c.glued(i)) and word.text not in ("mN", "MN")


def and_a_part(c: Cursor, i: int) -> tuple[Exact, int]:
    """Read "and a half" or its like at token `i`, hyphenated or not. The part is 0 where there is none."""
    j = c.past(i, "-")
    if c.words[j].lower != "and":
        return 0, i
    j = c.past(j + 1, "-")
    k = c.past(j + 1, "-")
    part = _PARTS.get((c.words[j].lower, c.words[k].lower))
    return (part, k + 1) if part else (0, i)


def below_hundred(c: Cursor, i: int) -> Number | None:
    value = SMALL.get(c.words[i].lower)
    if value is None:
        return None
    if c.words[i].lower in TENS:
        j = c.past(i + 1, "-")
        ones = ONES.get(c.words[j].lower)
        if ones and (j > i + 1 or not opens_compound(c, j)):
            return Number(value + ones, i, j + 1)
    return Number(value, i, i + 1)


def opens_compound(c: Cursor, i: int) -> bool:
    """Whether the word is hyphenated to a noun, as "one" is in "twenty one-dollar bills"."""
    return c.words[i + 1].lower == "-" and c.glued(i + 1) and c.words[i + 2].lower not in _ANY_MULTIPLIER


def _group(c: Cursor, i: int, join_and: bool) -> Number | None:
    """Read what a scale word may multiply: digits, or words up to "ninety-nine hundred and five point two"."""
    word = c.words[i]
    if word.role == DIGITS:
        number = _digits(c, i)
    elif word.lower in MULTIPLIERS:
        number = Number(1, i, i)
    elif word.lower in ARTICLES and c.words[c.past(i + 1, "-")].lower in MULTIPLIERS:
        number = Number(1, i, i + 1)
    elif word.lower == "point":
        number = Number(0, i, i)
    else:
        number = below_hundred(c, i)
    if number is None:
        return None
    j = c.past(number.last, "-")
    if c.words[j].lower == "hundred":
        _hundreds(c, number, j, join_and)
    following = c.words[number.last].lower
    if following == "point":
        _spoken_decimals(c, number)
    elif following in ("and", "-") and join_and:
        part, number.last = and_a_part(c, number.last)
        number.value += part
    return number if number.last > i or word.lower in MULTIPLIERS else None


def _hundreds(c: Cursor, number: Number, i: int, join_and: bool) -> None:
    number.value, number.step, number.last = tidy(number.value * 100), 0, i + 1
    j = c.past(i + 1, "-")
    k = c.past(c.past(j, "and"), "-") if join_and else j
    rest = below_hundred(c, k)
    if c.words[number.first].role == DIGITS and k > j and len(c.words[k].lower) < 3 and c.words[k].lower.isdecimal():
        rest = Number(int(c.words[k].lower), k, k + 1)
    if rest and c.words[rest.last].lower != "hundred":
        number.value += rest.value
        number.last = rest.last


def _spoken_decimals(c: Cursor, number: Number) -> None:
    j = number.last + 1
    digits = ""
    while c.words[j].lower in SPOKEN_DIGITS:
        digits += str(SPOKEN_DIGITS[c.words[j].lower])
        j += 1
    if not digits and (rest := below_hundred(c, j)):  # "three point twenty-five"
        digits, j = str(rest.value), rest.last
    elif not digits and c.words[j].lower.isdecimal() and c.words[number.first].role == DIGITS:
        digits, j = c.words[j].lower, j + 1
    if digits:
        number.value = tidy(number.value + ratio(whole(digits), 10 ** len(digits)))
        number.step, number.last = Fraction(1, 10 ** len(digits)), j


def _digits(c: Cursor, i: int) -> Number | None:
    token, last = c.words[i].lower, i + 1
    if len(token) <= 3 and token.isdecimal():
        token, last = _spaced_groups(c, i)
    if c.words[last].lower == "·" and _is_raised_point(c, last):
        token, last = f"{token}.{c.words[last + 1].lower}", last + 2
    read = figure(token, c.decimal_comma)
    if read is None:
        return None
    if read.step and not c.decimal_comma and _LONG_GROUP.fullmatch(token):
        c.warn("ambiguous_number", i, last, "was read with a decimal comma, but may be a mistyped grouping")
    number = Number(read.value, i, last, read.step)
    if found := power_of_ten(c, last, read.step != 0):
        scale, end = found
        return Number(tidy(read.value * scale), i, end, tidy(read.step * scale), power=scale)
    if exponent := _exponent(c, last):
        if not read.value:
            raise UnreadError(i, exponent[1])
        return Number(power(read.value, exponent[0]), i, exponent[1])
    return number


def power_of_ten(c: Cursor, i: int, after_decimals: bool) -> tuple[Exact, int] | None:
    """Read "× 10^7" at token `i`, or a power whose exponent was flattened where that is plain: "×10−6", "x 109/L"."""
    if c.words[i].lower not in TIMES_SIGNS:
        return None
    base, sign, digits = (word.lower for word in c.words[i + 1 : i + 4])
    if base != "10":
        flattened = _COUNT_POWER.fullmatch(base) if sign == "/" and digits[:1].isalpha() else None
        return (power(10, flattened[1]), i + 2) if flattened else None
    if exponent := _exponent(c, i + 2):
        return power(10, exponent[0]), exponent[1]
    is_minus = sign == "−" or (after_decimals and sign in ("-", "–"))
    if is_minus and c.glued(i + 2) and c.glued(i + 3) and digits.isdecimal() and len(digits) <= 2:
        return power(10, "-" + digits), i + 4
    return None


def _is_raised_point(c: Cursor, i: int) -> bool:
    """Tell the decimal point of "3·5" from the product in "3·10⁵"."""
    return c.glued(i) and c.glued(i + 1) and c.words[i + 1].lower.isdecimal() and not _exponent(c, i + 2)


def _spaced_groups(c: Cursor, i: int) -> tuple[str, int]:
    """Join "1 234 567", and the "20 , 000" or "20, 000" of tokenised text."""
    token, j = c.words[i].lower, i + 1
    while token[0] != "0" and token.isdecimal():
        k = j + 1 if c.words[j].lower == "," and c.words[j + 1].lower[:1] == "0" else j
        group = c.words[k].lower
        is_group = len(group) >= 3 and group[:3].isdecimal() and group[3:4] in ("", ".", ",")
        if not is_group or c.starts[k] != c.end(k - 1) + 1 or c.text[c.starts[k] - 1] in "\n\r\t":
            break
        if opens_compound(c, k) and c.words[k + 2].role != DIGITS and group[0] != "0":  # "12 500-ml bottles"
            break
        token, j = token + group, k + 1
        whole(token.partition(".")[0].partition(",")[0])
    if j == i + 2 and c.words[i + 1].lower[0] != "0" and c.text[c.starts[i + 1] - 1] == " ":
        c.warn("ambiguous_number", i, j, "was read as one number, but may be two")
    return token, j


def _exponent(c: Cursor, i: int) -> tuple[str, int] | None:
    """Read "^-4", "**6" or "⁻⁴"."""
    word = c.words[i].lower
    if word == "^" or (word == "*" and c.words[i + 1].lower == "*"):
        j = i + 1 if word == "^" else i + 2
        bracketed = c.words[j].lower in ("(", "{")
        j += bracketed
        sign = c.words[j].lower if c.words[j].lower in ("-", "−", "–", "+") else ""
        j += bool(sign)
        if not c.words[j].lower.isdecimal():
            raise UnreadError(i - 1, min(j + 1, c.size))
        return ("-" if sign not in ("", "+") else "") + c.words[j].lower, min(j + 1 + bracketed, c.size)
    j = i + (word == "⁻")
    raised = c.words[j].lower
    if raised[:1] in _SUPERSCRIPTS and _SUPERSCRIPTS.issuperset(raised) and c.glued(i):
        return "-" * (j - i) + unicodedata.normalize("NFKD", raised), j + 1
    return None
