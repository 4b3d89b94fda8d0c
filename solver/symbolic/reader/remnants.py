"""Endings that change a number in a way that the reader does not follow. The number alone would be a wrong guess."""

from solver.symbolic.language.numbers import SPOKEN_DIGITS
from solver.symbolic.language.wordlists import wordset
from solver.symbolic.reader.cursor import Cursor
from solver.symbolic.reader.tokens import DIGITS
from solver.symbolic.reading import Mention

_UNREAD_ENDINGS = wordset("squared cubed factorial thou zillion gazillion bajillion")


def unread_end(c: Cursor, m: Mention) -> int | None:
    """Given its first number, return the end of "1five", "3 squared", "2 to the power of 8" or "1 2 3 4"."""
    i = m.last
    word = c.words[i].lower
    if word in _UNREAD_ENDINGS or (c.glued(i) and word.isalnum() and word not in ("x", "ish")):
        return i + 1
    if word == "to" and c.matches(i + 1, "the", "power"):
        return min(c.past(c.past(i + 3, "of"), "minus") + 1, c.size)
    if word in ("x", "×") and c.words[i + 1].lower == "10" and c.words[i + 2].lower in ("-", "−") and c.glued(i + 3):
        return i + 4
    return _dictated_end(c, m.number_first) if i == m.number_first + 1 else None


def _dictated_end(c: Cursor, first: int) -> int | None:
    """Three or more single digits in a row may be one number, a list or a code."""
    end = first
    while _is_digit(c, end):
        end += 1
    return end if end - first > 2 else None


def _is_digit(c: Cursor, i: int) -> bool:
    word = c.words[i]
    return len(word.lower) == 1 if word.role == DIGITS else word.lower in SPOKEN_DIGITS
