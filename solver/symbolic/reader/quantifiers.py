"""Bounds, hedges and negation: what turns a figure into a set of values."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from solver.symbolic.language.comparatives import BY_SPEED
from solver.symbolic.language.cues import (
    AFTER_A_MARGIN,
    AFTER_A_SURPLUS,
    AFTER_AN_OPEN_GROUP,
    DENIES_A_BOUND,
    NEGATED_AUXILIARIES,
    NEGATES_IN_PLACE,
    NOT_A_DENIAL,
)
from solver.symbolic.language.numbers import CONJUNCTIONS, NEGATORS, PREPOSITIONS
from solver.symbolic.language.quantifiers import (
    AFTER,
    BEFORE,
    BEFORE_A_BOUNDED_PERIOD,
    BEFORE_A_TIME,
    BOUNDS,
    DENIALS,
    EXCEPTIONS,
    INTENSIFIERS,
    MIRRORED,
    NO_QUANTIFIER_AFTER,
    OPPOSITES,
    PLACES,
)
from solver.symbolic.reader.cursor import Cursor
from solver.symbolic.reader.exact import magnitude, round_place, tidy
from solver.symbolic.reader.tokens import DIGITS, NUMBER_WORD
from solver.symbolic.reading import TIME_KINDS, Exact, Interval, Mention

_Index = dict[str, "_Branch"]
_NEGATION_REACH = 8  # tokens between a verb's "not" and the quantity
_DENIAL_ENDS = frozenset(phrase[-1] for phrase in DENIALS)
_EXCEPTION_ENDS = frozenset(phrase[-1] for phrase in EXCEPTIONS)


@dataclass(slots=True)
class _Branch:
    meaning: str | None = None  # of the phrase that ends here
    further: _Index = field(default_factory=dict)


def _index(meanings: dict[tuple[str, ...], str], direction: int) -> _Index:
    """Make a tree of phrases, read outwards from the number."""
    root = _Branch()
    for phrase, meaning in meanings.items():
        branch = root
        for word in phrase[::direction]:
            branch = branch.further.setdefault(word, _Branch())
        branch.meaning = meaning
    return root.further


_BEFORE = _index(BEFORE, -1)
_BEFORE_A_TIME = _index(BEFORE_A_TIME, -1)
_AFTER = _index(AFTER, 1)
_MATTER_BEFORE = frozenset(_BEFORE | _BEFORE_A_TIME) | NEGATES_IN_PLACE | _DENIAL_ENDS | _EXCEPTION_ENDS | {"the"}


def quantify(c: Cursor, m: Mention, head_end: int) -> None:
    """Take in the quantifiers around a mention, whose noun, if it has one, ends at `head_end`."""
    may_follow = c.pending or c.words[m.last].lower in _AFTER or c.words[head_end].lower in _AFTER
    if not may_follow and c.words[m.first - 1].lower not in _MATTER_BEFORE:
        return
    index = _BEFORE_A_TIME if m.kind in TIME_KINDS else _BEFORE
    if m.first - 3 >= c.floor and c.matches(m.first - 3, "short", "of", "the") and c.words[m.first - 4].lemma == "fall":
        m.first -= 1
    meaning = _take_before(c, m, index) if c.words[m.first - 1].lower in index else None
    if meaning:
        apply_quantifier(c, m, meaning)
    if meaning not in BOUNDS and may_follow and m.value is not None:  # "about 500 or more" is both hedged and bounded
        late = c.pending or _take_after(c, m, m.last) or (_take_after(c, m, head_end) if head_end > m.last else None)
        if late and (meaning is None or late in OPPOSITES):
            apply_quantifier(c, m, late)
    if m.first > c.floor and c.words[m.first - 1].lower in NEGATES_IN_PLACE and not _follows_auxiliary(c, m.first - 1):
        m.first -= 1
        m.negated = True
    elif c.words[m.first - 1].lower in _DENIAL_ENDS:
        _take_denial(c, m)
    if c.words[m.first - 1].lower in _EXCEPTION_ENDS and m.kind not in TIME_KINDS:
        m.is_exception = any(c.matches(m.first - len(phrase), *phrase) for phrase in EXCEPTIONS)


def _take_denial(c: Cursor, m: Mention) -> None:
    """Take in the "anything but" of "it was anything but 5"."""
    for phrase in DENIALS:
        first = m.first - len(phrase)
        if c.matches(first, *phrase) and c.words[first - 1].lemma == "be" and (m.kind != "count" or m.hedge):
            m.first, m.negated = first, True
            return


def _follows_auxiliary(c: Cursor, i: int) -> bool:
    return c.words[i - 1].lemma in NEGATED_AUXILIARIES


def _phrase_before(c: Cursor, i: int, index: _Index) -> tuple[int, str] | None:
    """The start and the meaning of the longest phrase that ends before token `i`."""
    found = None
    while i > c.floor and (branch := index.get(c.words[i - 1].lower)):
        i, index = i - 1, branch.further
        found = (i, branch.meaning) if branch.meaning else found
    return found


def _take_before(c: Cursor, m: Mention, index: _Index) -> str | None:
    """Of stacked quantifiers the one next to the number counts, though a bound outranks a hedge."""
    chosen = None
    while (found := _phrase_before(c, m.first, index)) and _is_quantifier(c, m, found[0]):
        m.first, meaning = found
        if c.words[m.first].lower in BY_SPEED and m.unit and m.unit.dimension == "time":  # "faster than 10 seconds"
            meaning = MIRRORED[meaning]
        if m.first > c.floor and c.words[m.first - 1].lower in INTENSIFIERS and meaning in OPPOSITES:
            m.first -= 1
        if m.first > c.floor and c.words[m.first - 1].lower in DENIES_A_BOUND and meaning in OPPOSITES:
            m.first, meaning = m.first - 1, OPPOSITES[meaning]
        m.is_maximum = meaning == "up to"
        if chosen is None:
            chosen = meaning
        elif chosen not in BOUNDS and meaning in BOUNDS:
            m.hedge, chosen = chosen, meaning
    return chosen


def _is_quantifier(c: Cursor, m: Mention, i: int) -> bool:
    word, before = c.words[i].lower, c.words[i - 1]
    if before.lemma in NO_QUANTIFIER_AFTER.get(word, ()):
        return False
    if word in AFTER_A_MARGIN and c.floor > c.sentence and i - c.floor <= 1:  # "3 votes short of 60"
        return False
    follows_an_amount = i == c.floor and c.previous is not None and c.previous.kind not in TIME_KINDS
    if word in AFTER_A_SURPLUS and follows_an_amount:  # "5 more than 12"
        return m.unit is not None and m.kind != "money"
    if c.words[i + 1].lower in ("than", "then") and follows_an_amount:  # "$5 cheaper than $20"
        return m.unit is None
    if word in PLACES:
        return m.kind not in ("count", "vague", "ordinal") and (i > c.floor or i == 0)
    if word == "over" and m.unit and m.unit.dimension == "time":
        following = c.words[m.last].lower
        if i == c.sentence and c.words[m.last + 2 * (following == "of")].lemma == "be":  # "over 9 hours of work is"
            return True
        return before.is_stop or before.lemma in BEFORE_A_BOUNDED_PERIOD or following in ("old", "ago")
    return True


def _take_after(c: Cursor, m: Mention, i: int) -> str | None:
    found = quantifier_after(c, i)
    if found is None:
        return None
    if i == m.last:
        m.last = found[0]
    else:
        m.outside += tuple(range(i, found[0]))
    return found[1]


def quantifier_after(c: Cursor, i: int) -> tuple[int, str] | None:
    """Read "or more", "at most" or "+" at token `i`. Return its end and its meaning."""
    index, j, found = _AFTER, i, None
    while branch := index.get(c.words[j].lower):
        j, index = j + 1, branch.further
        found = (j, branch.meaning) if branch.meaning else found
    if found is None:
        return None
    opening, following = c.words[i].lower, c.words[found[0]]
    if following.role in (DIGITS, NUMBER_WORD) or following.lower in ("than", "$"):  # it opens the next quantity
        return None
    if opening in ("or", "-") or (opening == "+" and c.glued(i)) or following.is_punct:
        return found
    return found if opening == "and" and following.lemma in AFTER_AN_OPEN_GROUP else None


def apply_quantifier(c: Cursor, m: Mention, meaning: str) -> None:
    low, high, low_closed, high_closed = m.interval
    if meaning == "=":
        m.bound, m.step = m.bound or meaning, 0
    elif meaning == "something":  # "fifty-something"
        m.value, m.bound, m.interval = None, "range", Interval(low, low + round_place(low) if low else 1, True, False)
    elif meaning in (">", ">="):
        edge, closed = (low, low_closed) if meaning == ">=" else (high, not high_closed)
        m.bound, m.interval = meaning, Interval(low if edge is None else edge, None, closed, False)
    elif meaning in BOUNDS:
        edge, closed = (low, not low_closed) if meaning == "<" else (high, high_closed)
        m.bound, m.interval = meaning, Interval(None, edge, False, closed)
    else:
        m.hedge = meaning
        if low is not None and high is not None and c.tolerance and m.kind != "date":
            m.interval = _hedged(low, high, meaning, "fraction" if m.parts else m.kind, m.step, c.tolerance)


@lru_cache(maxsize=4096)
def _hedged(low: Exact, high: Exact, hedge: str, kind: str, step: Exact, tolerance: float) -> Interval:
    scale = Fraction(str(tolerance))
    below, above = (tidy(low - _slack(low, kind, step) * scale), tidy(high + _slack(high, kind, step) * scale))
    if hedge == "about":
        return Interval(below, above, True, False)
    return Interval(high, above, False, True) if hedge == "just over" else Interval(below, low, True, False)


def _slack(value: Exact, kind: str, step: Exact) -> Fraction:
    """Half the last significant place, kept within 3% to 10% of the value, or 25% for a figure as short as "3"."""
    if kind in TIME_KINDS:
        return Fraction(15 if kind == "clock" else 5)
    size = Fraction(magnitude(value))
    if not size:
        return Fraction(1, 2)
    if kind == "fraction":
        return size / 10
    by_roundness = min(max(Fraction(round_place(value), 2), size * 3 / 100), size / 10)
    written_place = step or (1 if value.denominator == 1 else 0)
    return max(by_roundness, min(Fraction(written_place, 2), size / 4))


def negate_by_verb(c: Cursor, m: Mention, negator: int) -> None:
    """Apply the "not" of "did not walk more than 5 miles", if the quantity is that verb's own object."""
    if negator < max(c.floor, c.sentence) or not 0 < m.first - negator <= _NEGATION_REACH:
        return
    between = c.words[negator + 1 : m.first]
    if c.words[negator].lower not in NEGATORS:  # "failed to reach"
        if not between or between[0].lower != "to":
            return
        between = between[1:]
    if any(word.is_punct or word.lower in CONJUNCTIONS or word.lower in NOT_A_DENIAL for word in between):
        return
    # "Did not eat for 3 days" asserts the 3 days.
    if m.bound not in OPPOSITES and any(word.lower in PREPOSITIONS for word in between):
        return
    if m.kind == "ordinal" and between and between[-1].is_stop:
        return
    m.negated = not m.negated
    m.outside += (negator,)
    if any(word.lemma == "reach" for word in between[-2:]) and m.bound is None and m.hedge is None:
        apply_quantifier(c, m, ">=")
