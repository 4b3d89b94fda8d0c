"""Amounts without a numeral: "several", "dozens of", "twice", "most", "a teenager", "an hour"."""

from solver.symbolic.language.cues import (
    AFTER_AN_ADJECTIVE,
    AFTER_ONE_UNIT,
    BEFORE_A_DEGREE,
    BEFORE_ONE_UNIT,
    SINGLE_COINS,
)
from solver.symbolic.language.numbers import ARTICLES, DECADES, DEFINITE, MULTIPLIERS, PLURAL_MULTIPLIERS, TENS
from solver.symbolic.language.quantifiers import AGES, MULTIPLES, SLANG_SUMS, VAGUE
from solver.symbolic.language.time import NAMED_HOURS
from solver.symbolic.reader.cursor import Cursor, exactly, spanning
from solver.symbolic.reader.dates import decade_at
from solver.symbolic.reader.tokens import DIGITS, NUMBER_WORD
from solver.symbolic.reader.units import named
from solver.symbolic.reading import Interval, Mention

_ROUND_AMOUNTS = PLURAL_MULTIPLIERS | {"tens": 10}
_VAGUE: dict[str, list[tuple[tuple[str, ...], int]]] = {}  # by the first word after any "a", and the longest first
for _phrase in sorted(VAGUE, key=len, reverse=True):
    _VAGUE.setdefault(_phrase[_phrase[0] == "a"], []).append((_phrase, VAGUE[_phrase]))


def idiom_at(c: Cursor, i: int) -> Mention | None:
    word, before, following = c.words[i].lower, c.words[i - 1].lower, c.words[i + 1]
    if word in MULTIPLES:
        modifies = before in ARTICLES or following.lower == "-" or not (following.is_stop or following.is_punct)
        if word.endswith("le") and modifies:  # "a double room", "triple jump"
            return None
        return exactly("multiple", MULTIPLES[word], i, i + 1)
    if word in _ROUND_AMOUNTS:
        return _round_amount(c, i)
    if word in DECADES:
        return decade_at(c, i)
    if word in NAMED_HOURS:
        return exactly("clock", NAMED_HOURS[word], i, i + 1)
    first = i - (before in ARTICLES and i > c.floor)
    if word in AGES:
        age = spanning("measure", Interval(*AGES[word], True, False), first, i + 1)
        age.unit = named("year")
        return age
    if word in SLANG_SUMS:
        return _slang_sum(c, i) if first < i else None
    if word in ("most", "majority"):
        return _majority(c, i, first)
    return _vague(c, i)


def _slang_sum(c: Cursor, i: int) -> Mention | None:
    """Read "a fiver" and "a grand", but not "a grand total" or "a grand, old house"."""
    value, currency = SLANG_SUMS[c.words[i].lower]
    following = c.words[i + 1]
    describes = following.lower in AFTER_AN_ADJECTIVE or not (following.is_stop or following.is_punct)
    if c.words[i].is_title or (describes and not currency):
        return None
    m = exactly("money" if currency else "number", value, i - 1, i + 1)
    m.unit = named(currency) if currency else None
    return m


def _round_amount(c: Cursor, i: int) -> Mention | None:
    """Read "hundreds of thousands" as at least 200,000."""
    size, last = _ROUND_AMOUNTS[c.words[i].lower], i + 1
    if c.words[last].lower == "of" and c.words[last + 1].lower in PLURAL_MULTIPLIERS:
        size, last = size * PLURAL_MULTIPLIERS[c.words[last + 1].lower], last + 2
    elif c.words[i].lower == "tens" and c.words[last].lower != "of":
        return None
    return spanning("vague", Interval(2 * size, None, True, False), i, last)


def _majority(c: Cursor, i: int, first: int) -> Mention | None:
    before, following = c.words[i - 1].lower, c.words[i + 1]
    if c.words[i].lower == "most":
        described = c.words[i + 2].is_plural and (following.is_title or i == c.sentence)
        if before in DEFINITE or before == "at" or not (following.lower == "of" or following.is_plural or described):
            return None
    elif following.lower != "of" and not (before in ARTICLES and (following.is_stop or following.is_punct)):
        return None
    return spanning("percent", Interval(50, 100, False, True), first, i + 1)


def _vague(c: Cursor, i: int) -> Mention | None:
    if c.words[i - 1].lower in BEFORE_A_DEGREE:
        return None
    if c.words[i].lower == "some" and c.words[i + 1].role in (DIGITS, NUMBER_WORD):  # the hedge of "some 300"
        return None
    for phrase, fewest in _VAGUE.get(c.words[i].lower, ()):
        first = i - (phrase[0] == "a")
        if first >= c.floor and c.matches(first, *phrase):
            last = first + len(phrase)
            scale = MULTIPLIERS.get(c.words[last].lower)
            if scale:  # "a few hundred"
                return spanning("vague", Interval(2 * scale, 10 * scale, True, False), first, last + 1)
            return spanning("vague", Interval(fewest if fewest > 1 else 0, None, fewest > 1, False), first, last)
    return None


def article_as_one(c: Cursor, i: int) -> Mention | None:
    """Read the article before the unit at `i` as 1 in "for an hour", but not in "60 a week"."""
    if c.words[i - 1].lower not in ARTICLES or i - 1 < c.floor:
        return None
    before, following = c.words[i - 2].lemma if i - 2 >= c.floor else None, c.words[i + 1].lower
    is_amount = before in BEFORE_ONE_UNIT or (before == "be" and following in AFTER_ONE_UNIT)
    is_amount |= c.words[i].lower in SINGLE_COINS and following in TENS  # "a dollar fifty"
    return exactly("number", 1, i - 1, i) if is_amount or c.matches(i + 1, "and", "a", "half") else None


def as_multiple(c: Cursor, m: Mention) -> bool:
    """Take in the ending of "three times", "5-fold" or "3x". "Half as many" has none."""
    j = c.past(m.last, "-")
    word, following = c.words[j].lower, c.words[j + 1]
    if word in ("times", "fold") or (word in ("x", "×") and c.glued(j) and following.role != DIGITS):
        m.kind, m.last = "multiple", j + 1
    elif word == "as" and m.parts:
        m.kind = "multiple"
    return m.kind == "multiple"
