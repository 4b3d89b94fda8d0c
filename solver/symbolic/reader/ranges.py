"""Numbers that belong together: the two ends of a range, and the items of a list that share a unit."""

from itertools import pairwise

from solver.symbolic.language import quantifiers as wording
from solver.symbolic.language.numbers import ARTICLES, DASHES
from solver.symbolic.language.wordlists import wordset
from solver.symbolic.reader.amounts import amount
from solver.symbolic.reader.cardinals import Number
from solver.symbolic.reader.cursor import Cursor
from solver.symbolic.reader.exact import magnitude, ratio, round_place, tidy
from solver.symbolic.reader.numbers import number_at
from solver.symbolic.reader.tokens import DIGITS, NUMBER_WORD
from solver.symbolic.reading import Exact, Interval, Mention

_PLUS_MINUS = wordset("± +/- +-")
LINKS = DASHES | _PLUS_MINUS | wordset("to and or through plus give")
_IN_A_LIST = wordset(", and or to x × by")
_MEASURED = ("measure", "money", "percent", "points", "count")


def extend_to_range(c: Cursor, low: Mention, low_number: Number) -> None:
    """Turn `low` into a range if an upper end follows it."""
    i = c.past(low.last, "-") if c.words[low.last + 1].lower == "to" else low.last
    link = "±" if c.matches(i, "plus", "or", "minus") or c.matches(i, "give", "or", "take") else c.words[i].lower
    j = i + (3 if link != c.words[i].lower else 1)
    if i > low.last:  # "5-to-10"
        j = c.past(j, "-")
    floor, pending, warned = c.floor, c.pending, len(c.warnings)
    c.floor = j
    found = _upper_end(c, j)
    c.floor = floor
    if found is None or not _join(c, low, low_number, link, *found):
        c.pending = pending
        del c.warnings[warned:]


def _upper_end(c: Cursor, i: int) -> tuple[Mention, Number] | None:
    for j in range(i, i + 3):  # a sign and a currency may come first
        if c.words[j].role in (DIGITS, NUMBER_WORD) or c.words[j].lower in ARTICLES:
            number = number_at(c, j)
            high = amount(c, number) if number else None
            return (high, number) if high and number and high.first == i else None
    return None


def _join(c: Cursor, low: Mention, low_number: Number, link: str, high: Mention, high_number: Number) -> bool:
    if low.value is None or high.value is None or (low.kind == "ordinal") != (high.kind == "ordinal"):
        return False
    start, end = low.value, high.value
    scale = 100 if c.words[high.number_last - 1].lower == "hundred" else high_number.scale
    if low_number.scale == 1 and start * scale < end and link not in _PLUS_MINUS:  # "$300-350 million"
        start *= scale
    if low.unit and high.unit and low.unit != high.unit:
        if low.unit.dimension != high.unit.dimension or low.unit.offset != high.unit.offset:
            return False
        start = ratio(start * low.unit.factor, high.unit.factor)
    elif low.kind != high.kind and "number" not in (low.kind, high.kind):
        return False
    if link in _PLUS_MINUS:
        margin = ratio(magnitude(start) * end, 100) if high.kind == "percent" != low.kind else end
        start, end = start - margin, start + margin
        high.kind = low.kind if high.kind == "percent" else high.kind
    elif link == "and" and start > end:
        start, end = end, start
    if start >= end or not (link in _PLUS_MINUS or _is_range(c, low, start, link, high)):
        return False
    low.first -= c.words[low.first - 1].lower in ("between", "from") and low.first > c.floor
    low.value, low.interval, low.bound, low.step, low.parts = None, Interval(tidy(start), tidy(end)), "range", 0, None
    low.last, low.number_last, low.outside = high.last, high.number_last, high.outside
    low.kind, low.unit = low.kind if high.kind == "number" else high.kind, high.unit or low.unit
    return True


def _is_range(c: Cursor, low: Mention, start: Exact, link: str, high: Mention) -> bool:
    before = c.words[low.first - 1]
    if link == "and":
        return before.lower == "between"
    if link == "or":  # "five or six"
        return high.value is not None and high.value - start == min(round_place(start), round_place(high.value))
    if link in DASHES:  # "won 2-3" is a score
        following = c.words[high.last]
        measured = (
            high.kind != "number"
            or low.kind != "number"
            or following.is_plural
            or before.lemma in ("be", "of", "between")
        )
        return before.lemma not in ("win", "lose", "beat", "score") and (measured or (high.value or 0) > 9)
    if any(word.lower in ("ratio", "odds") for word in c.words[max(c.sentence, low.first - 16) : low.first]):
        return False
    if before.lower == "from":  # "rose from 20 to 25" gives two values
        return c.words[low.first - 2].lemma in wording.RANGING
    return (
        link in ("to", "through")
        and before.lemma not in wording.CHANGING
        and before.lemma not in ("give", "hand", "lend")
    )


def share_units(c: Cursor, mentions: list[Mention]) -> None:
    """Give the bare numbers of "41, 44 and 47.5 minutes" or "from 3 to 5 million" what the last one has."""
    for later, m in pairwise(reversed(mentions)):
        if not 0 < later.first - m.last <= 2 or m.last != m.number_last or m.parts or m.value is None:
            continue
        links = [word.lower for word in c.words[m.last : later.first]]
        if not _IN_A_LIST.issuperset(links) or (links == [","] and later.last > later.number_last):
            continue
        if m.kind == "number" and later.kind in _MEASURED and later.first == later.number_first:
            if links == [","] and later.kind == "count" and c.words[later.last].lemma == later.noun:
                continue
            m.kind, m.unit, m.noun = later.kind, later.unit, later.noun
        if links == ["to"] and m.bound is None and m.hedge is None and m.number_last == m.number_first + 1:
            _share_scale(c, m, later)


def _share_scale(c: Cursor, m: Mention, later: Mention) -> None:
    warned = len(c.warnings)
    number = number_at(c, later.number_first) if later.kind in (*_MEASURED, "number") else None
    del c.warnings[warned:]
    if (
        number
        and number.scale >= 10**5
        and m.value is not None
        and m.value < 1000
        and c.words[m.first - 1].lower == "from"
    ):
        m.value = tidy(m.value * number.scale)
        m.interval, m.step = Interval(m.value, m.value), tidy((m.step or 1) * number.scale)
