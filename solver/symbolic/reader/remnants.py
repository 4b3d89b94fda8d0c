"""Endings that change a number in a way that the reader does not follow. The number alone would be a wrong guess."""

import re

from solver.symbolic.language.numbers import SCALES, SPOKEN_DIGITS, UNREAD_ENDINGS
from solver.symbolic.reader.amounts import SIGNS
from solver.symbolic.reader.cursor import Cursor, UnreadError
from solver.symbolic.reader.tokens import DIGITS
from solver.symbolic.reading import Mention

_FLATTENED_POWER = re.compile("10[2-9]|10[12][0-9]")


def is_tail(c: Cursor, i: int) -> bool:
    """Whether the digits only end a word, as in "v1.1". Those of "XY450,000" and "$XY450" are an unread amount."""
    before = c.words[i - 1]
    if not c.glued(i):
        return False
    if before.text[:1] == "$" and len(before.text) > 1 and (before.lower,) not in SIGNS:
        raise UnreadError(i - 1, _past_scale(c, i + 1))
    word = c.words[i - 2]
    if before.lower not in (".", ",") or not c.glued(i - 1) or word.role or not word.lower[-1:].isdecimal():
        return False
    is_grouped = before.lower == "," and len(c.words[i].lower.partition(",")[0].partition(".")[0]) == 3
    if is_grouped or c.words[i + 1].lower in SCALES:
        raise UnreadError(i - 2, _past_scale(c, i + 1))
    return before.lower == "."


def _past_scale(c: Cursor, i: int) -> int:
    return i + (c.words[i].lower in SCALES)


def unread_end(c: Cursor, m: Mention) -> int | None:
    """Given its first number, return the end of "1five", "3 squared", "2 to the power of 8" or "1 2 3 4"."""
    i = m.last
    word = c.words[i].lower
    if word in UNREAD_ENDINGS or (c.glued(i) and word.isalnum() and word not in ("x", "ish")):
        return i + 1
    if word == "to" and c.matches(i + 1, "the", "power"):
        return min(c.past(c.past(i + 3, "of"), "minus") + 1, c.size)
    if word in ("x", "×") and c.words[i + 1].lower == "10" and c.words[i + 2].lower in ("-", "−") and c.glued(i + 3):
        return i + 4
    if word in ("x", "×") and m.step and _FLATTENED_POWER.fullmatch(c.words[i + 1].lower):  # "2.5 × 108"
        return i + 2
    return _dictated_end(c, m.number_first) if i == m.number_first + 1 else None


def _dictated_end(c: Cursor, first: int) -> int | None:
    """Three or more single digits in a row may be one number, a list or a code."""
    end = first
    while _is_digit(c, end):
        end += 1
    return end if end - first > 2 else None


def _is_digit(c: Cursor, i: int) -> bool:
    word = c.words[i]
    if c.words[i + 1].lower == "/":
        return False
    return len(word.lower) == 1 if word.role == DIGITS else word.lower in SPOKEN_DIGITS
