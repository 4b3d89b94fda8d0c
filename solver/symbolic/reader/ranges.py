"""Numbers that belong together: the two ends of a range, and the items of a list that share a unit."""

from itertools import pairwise

from solver.symbolic.language.cues import BEFORE_A_SHORT_RANGE, HANDING_TO, IN_A_LIST, PLUS_MINUS
from solver.symbolic.language.numbers import ARTICLES, DASHES, DEFINITE, SCALES
from solver.symbolic.language.quantifiers import (
    AFTER_A_SCORE,
    BEFORE_A_SCORE,
    CHANGING,
    MEASURING,
    MEASURING_FORMS,
    MOVING,
    RANGING,
)
from solver.symbolic.reader.amounts import amount, take_unit
from solver.symbolic.reader.cardinals import Number, power_of_ten
from solver.symbolic.reader.cursor import Cursor
from solver.symbolic.reader.exact import magnitude, ratio, round_place, tidy
from solver.symbolic.reader.numbers import number_at
from solver.symbolic.reader.tokens import DIGITS, NUMBER_WORD
from solver.symbolic.reading import Exact, Interval, Mention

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
    found = _upper_end(c, j, low.kind == "money")
    c.floor = floor
    if found is None or not _join(c, low, low_number, link, *found):
        c.pending = pending
        del c.warnings[warned:]


def _upper_end(c: Cursor, i: int, after_money: bool) -> tuple[Mention, Number] | None:
    for j in range(i, i + 3):  # a sign and a currency may come first
        if c.words[j].role in (DIGITS, NUMBER_WORD) or c.words[j].lower in ARTICLES:
            number = number_at(c, j)
            high = amount(c, number, after_money and c.glued(number.last)) if number else None
            return (high, number) if high and number and high.first == i else None
    return None


def _join(c: Cursor, low: Mention, low_number: Number, link: str, high: Mention, high_number: Number) -> bool:
    if low.value is None or high.value is None or (low.kind == "ordinal") != (high.kind == "ordinal"):
        return False
    start, end = low.value, high.value
    scale = 100 if c.words[high.number_last - 1].lower == "hundred" else high_number.scale
    if low_number.scale == 1 and (start < end if link in PLUS_MINUS else start * scale < end):  # "$300-350 million"
        start *= scale
    if low_number.power == 1 and link != "and":
        start *= high_number.power
    if low.unit and high.unit and low.unit != high.unit:
        if low.unit.dimension != high.unit.dimension or low.unit.offset != high.unit.offset:
            return False
        start = ratio(start * low.unit.factor, high.unit.factor)
    elif low.kind != high.kind and "number" not in (low.kind, high.kind):
        return False
    if link in PLUS_MINUS:
        margin = ratio(magnitude(start) * end, 100) if high.kind == "percent" != low.kind else end
        start, end = start - margin, start + margin
        high.kind = low.kind if high.kind == "percent" else high.kind
    elif link == "and" and start > end:
        start, end = end, start
    if start >= end or not (link in PLUS_MINUS or _is_range(c, low, start, link, high)):
        return False
    low.first -= c.words[low.first - 1].lower in ("between", "from") and low.first > c.floor
    low.value, low.interval, low.bound, low.step, low.parts = None, Interval(tidy(start), tidy(end)), "range", 0, None
    low.last, low.number_last, low.outside = high.last, high.number_last, high.outside
    low.kind, low.unit = low.kind if high.kind == "number" else high.kind, high.unit or low.unit
    return True


def _is_range(c: Cursor, low: Mention, start: Exact, link: str, high: Mention) -> bool:
    before = c.words[low.first - 1]
    if link == "and":
        return before.lower == "between" or _follows_ages(c, low.first)
    if link == "or":  # "five or six"
        return high.value is not None and high.value - start == min(round_place(start), round_place(high.value))
    if link in DASHES:  # "won 2-3" is a score
        following = c.words[high.last]
        measured = (
            high.kind != "number" or low.kind != "number" or following.is_plural or before.lemma in BEFORE_A_SHORT_RANGE
        )
        return not _is_score(c, low, high) and (measured or (high.value or 0) > 9)
    if any(word.lower in ("ratio", "odds") for word in c.words[max(c.sentence, low.first - 16) : low.first]):
        return False
    if before.lower == "from":
        return _spans_values(c, low.first - 1)
    return link in ("to", "through") and before.lemma not in CHANGING and before.lemma not in HANDING_TO


def _follows_ages(c: Cursor, i: int) -> bool:
    return c.matches(i - 4, "between", "the", "ages", "of") or c.matches(i - 2, "between", "ages")


def _is_score(c: Cursor, low: Mention, high: Mention) -> bool:
    following = c.words[high.last]
    if low.kind != "number" or high.kind != "number" or following.is_plural:
        return False
    if high.number_last > high.number_first + 1 or low.step or high.step or c.words[low.first - 1].lower == "of":
        return False
    is_played = any(word.lemma in BEFORE_A_SCORE for word in c.before(low.first, 5))
    return is_played or following.lower in AFTER_A_SCORE


def _spans_values(c: Cursor, i: int) -> bool:
    """Whether the "from" at token `i` opens a range. In "rose from 20 to 25" it gives two values."""
    for distance, word in enumerate(reversed(c.before(i, 8))):
        if word.lemma in RANGING and distance < 4 and not (word.lower == "range" and _is_moved(c, i - distance)):
            return True
        if word.lemma in MOVING:
            return False
    before = c.words[i - 1]
    return (before.lemma in MEASURING or before.lower in MEASURING_FORMS) and not _is_owned(c, i - 1)


def _is_moved(c: Cursor, i: int) -> bool:
    """Whether the noun before token `i` is what changes: "extended its range from 40 to 90 km"."""
    return _is_owned(c, i - 1) and any(word.lemma in MOVING for word in c.before(i, 4))


def _is_owned(c: Cursor, i: int) -> bool:
    return c.words[i - 1].lower in DEFINITE


def scale_brackets(c: Cursor, m: Mention) -> None:
    """Take in what follows the brackets of "(4.6 ± 0.2) × 10^7 km" or "(3 to 5) million"."""
    i = m.last + 1
    found = power_of_ten(c, i, True) or ((SCALES[c.words[i].lower], i + 1) if c.words[i].lower in SCALES else None)
    low, high = m.interval[:2]
    if found and m.kind == "number" and low is not None and high is not None:
        m.interval = Interval(tidy(low * found[0]), tidy(high * found[0]))
        m.first, m.last, m.number_last = m.first - 1, found[1], found[1]
        take_unit(c, m)


def share_units(c: Cursor, mentions: list[Mention]) -> None:
    """Give the bare numbers of "41, 44 and 47.5 minutes" or "from 3 to 5 million" what the last one has."""
    for later, m in pairwise(reversed(mentions)):
        if not 0 < later.first - m.last <= 2 or m.last != m.number_last or m.parts or m.value is None:
            continue
        links = [word.lower for word in c.words[m.last : later.first]]
        if not IN_A_LIST.issuperset(links) or (links == [","] and later.last > later.number_last):
            continue
        if m.kind == "number" and later.kind in _MEASURED and later.first == later.number_first:
            if links == [","] and later.kind == "count" and c.words[later.last].lemma == later.noun:
                continue
            m.kind, m.unit, m.noun = later.kind, later.unit, later.noun
        if links in (["to"], ["→"]) and m.bound is None and m.hedge is None and m.number_last == m.number_first + 1:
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
        and (c.words[m.first - 1].lower == "from" or c.words[m.last].lower == "→")
    ):
        m.value = tidy(m.value * number.scale)
        m.interval, m.step = Interval(m.value, m.value), tidy((m.step or 1) * number.scale)
