"""A short cut for the commonest figure: one token between words that no rule of the grammar looks for."""

import re

from solver.symbolic.language.cues import LINKS
from solver.symbolic.language.numbers import (
    BEFORE_AN_AGE,
    MINUS,
    MULTIPLIER_ENDINGS,
    ONES,
    SCALE_LETTERS,
    SCALE_SUFFIXES,
    SCALES,
    TEENS,
    TENS,
    UNREAD_ENDINGS,
)
from solver.symbolic.language.quantifiers import BEFORE_AN_EXTRA_UNIT, NUMBERED_NAMES
from solver.symbolic.language.time import ERAS
from solver.symbolic.language.units import LETTER_SIGNS, SCALED_CODES
from solver.symbolic.reader.amounts import SHARE_STARTS, SIGNS, take_unit
from solver.symbolic.reader.clocks import MAY_FOLLOW_AN_HOUR
from solver.symbolic.reader.cursor import Cursor, exactly
from solver.symbolic.reader.figures import figure
from solver.symbolic.reader.numbers import CONTINUES
from solver.symbolic.reader.tokens import DIGITS, IDIOM, MONTH, NUMBER_WORD
from solver.symbolic.reader.units import may_be_unit, named
from solver.symbolic.reading import Mention

_WHOLE = {str(value): value for value in range(1000)} | ONES | TEENS | TENS
_IS_PLAIN = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]{4,}|[0-9]+\.[0-9]+").fullmatch  # and so no year
_NUMERIC = (DIGITS, NUMBER_WORD, IDIOM, MONTH)
_AFTER_A_UNIT = LINKS | frozenset(SCALES | SCALE_SUFFIXES | SCALE_LETTERS) | {")"}
_MATTER_BEFORE = (
    frozenset(word for sign in SIGNS for word in sign if word != ".")
    | MINUS
    | {letter.lower() for letter in LETTER_SIGNS}
    | BEFORE_AN_AGE
    | frozenset(SCALED_CODES)
    | {name for name, _ in NUMBERED_NAMES}
    | {"of", "between", "fy", "point", "oh", "a", "an"}
)
_MATTER_AFTER = (
    CONTINUES
    | LINKS
    | MAY_FOLLOW_AN_HOUR
    | SHARE_STARTS
    | MULTIPLIER_ENDINGS
    | BEFORE_AN_EXTRA_UNIT
    | UNREAD_ENDINGS
    | frozenset(SCALE_LETTERS | SCALED_CODES | ERAS)
    | {"of", "below", "odd", "past", "oh", "o"}
)


def plain_number(c: Cursor, i: int) -> Mention | None:
    """Read "12 crates", "1,250 km", "3.5%" or "$40". None leaves it to the grammar, which a test shows to agree."""
    words = c.words
    token, following = words[i].lower, words[i + 1]
    is_percent = following.lower == "%"
    first = i - (words[i - 1].lower == "$" and i > c.floor and not is_percent)
    if not (is_percent or _stands_apart(c, i + 1)) or not _opens_plainly(c, first):
        return None
    if token in _WHOLE:
        m = exactly("number", _WHOLE[token], i, i + 1)
    elif _IS_PLAIN(token) and (read := figure(token, c.decimal_comma)):
        m = exactly("number", read.value, i, i + 1)
        m.step = read.step
    else:
        return None
    if first < i:
        m.first, m.kind, m.unit = first, "money", named("USD")
    if is_percent or may_be_unit(following.lower):
        take_unit(c, m)
        if words[m.last].lower in _AFTER_A_UNIT:
            c.pending = None
            return None
    return m


def _opens_plainly(c: Cursor, i: int) -> bool:
    before = c.words[i - 1]
    if before.lower in _MATTER_BEFORE or before.lower[-1:].isdecimal() or c.glued(i):
        return False
    return not (before.is_punct and before.text) or before.lower == ","


def _stands_apart(c: Cursor, i: int) -> bool:
    """Whether token `i` is the last full stop, or a word that no number takes in."""
    word = c.words[i]
    if word.lower == ".":
        return i + 1 == c.size
    return (
        word.lower not in _MATTER_AFTER
        and word.text.isalpha()
        and not (word.role in _NUMERIC or word.is_title or c.glued(i))
    )
