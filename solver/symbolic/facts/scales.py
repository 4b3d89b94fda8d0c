"""Scales that prose declares apart from its figures: "Revenue (in millions): $4,500", "Amounts are in thousands"."""

import re
from bisect import bisect_left, bisect_right

from solver.symbolic.facts.measures import PER_HEAD, Measure, has_own_scale, measure_in, negative, with_measure
from solver.symbolic.layout.notes import scale_notes
from solver.symbolic.reading import BREAK, Exact, Mention, Reading

Scaled = dict[int, tuple[Mention, Exact, str]]

_AMOUNTS = ("number", "money", "count")
_KEY_WITH_A_UNIT = re.compile(r"\([^()]{1,25}\)(?=: +[-−]?\d)")  # "Weight (kg): 5"
_BEFORE_A_TABLE = re.compile(rf"[ :.]*{BREAK}\s{{20}}|[ :.]*\s{{20}}")  # a table leaves only spaces in the prose
_EACH = re.compile(r" *(?:per\b|each\b|apiece\b|an? (?:share|unit|hour)\b|/)")
_CLAUSE_END = re.compile(rf"[;{BREAK}]|[.,] | and ")
_LONGEST_CLAUSE = 80  # characters


def scaled_mentions(reading: Reading) -> Scaled:
    """By their index, the mentions that a note changes, each with its factor and the words that give it."""
    notes = scale_notes(reading.text) if reading.mentions else []
    if not notes:
        return _keyed_units(reading) if "):" in reading.text else {}
    scaled: Scaled = {}
    general: list[tuple[int, Measure]] = []
    for start, end in notes:
        measure = measure_in(reading.text[start:end])
        if own := _own_figures(reading, start, end):
            scaled |= _apply(reading, own, measure)
        elif reading.text[start] != "(" or not _BEFORE_A_TABLE.match(reading.text, end):
            general.append((start, measure))
    for k, (start, measure) in enumerate(general):
        first = _mention_at(reading, start) if len(general) > 1 or reading.text[start] == "(" else 0
        last = _mention_at(reading, general[k + 1][0]) if k + 1 < len(general) else len(reading.mentions)
        scaled |= _apply(reading, _covered(reading, [i for i in range(first, last) if i not in scaled]), measure)
    return _keyed_units(reading) | scaled


def _mention_at(reading: Reading, offset: int) -> int:
    return bisect_left(reading.mentions, offset, key=lambda m: m.start)


def _own_figures(reading: Reading, start: int, end: int) -> list[int]:
    """The amounts after a note in its sentence, as far as the next bracket; or else the amount just before it."""
    sentence = bisect_right(reading.sentences, bisect_left(reading.starts, end) - 1)
    stop = reading.starts[reading.sentences[sentence]] if sentence < len(reading.sentences) else len(reading.text)
    first = _mention_at(reading, start)
    if first and reading.mentions[first - 1].kind in _AMOUNTS and 0 <= start - reading.mentions[first - 1].end <= 1:
        return [first - 1]
    if following := re.compile(r"\((?![$€£]?\d)").search(reading.text, end, stop):
        stop = following.start()
    found = [
        i for i in range(_mention_at(reading, end), _mention_at(reading, stop)) if reading.mentions[i].kind in _AMOUNTS
    ]
    money = [i for i in found if reading.mentions[i].kind == "money"]
    return money or [i for i in found if reading.mentions[i].kind == "number" or _is_a_value(reading, i)]


def _covered(reading: Reading, indexes: list[int]) -> list[int]:
    """A general note speaks of money, and of values after a key. Text that writes "$5 million" does not use it."""
    money = [i for i in indexes if reading.mentions[i].kind == "money"]
    if any(has_own_scale(reading.mentions[i]) for i in money):
        return []
    return money + [
        i
        for i in indexes
        if reading.mentions[i].kind == "number" and _is_a_value(reading, i) and not _is_a_count(reading, i)
    ]


def _is_a_value(reading: Reading, i: int) -> bool:
    start = reading.mentions[i].start
    return reading.text[max(0, start - 12) : start].rstrip(" (").endswith(":")


def _is_a_count(reading: Reading, i: int) -> bool:
    label = measure_in(_clause_before(reading, reading.mentions[i]))
    return bool(label.is_count or label.is_shares or label.is_time or label.kind or label.unit)


def _clause_before(reading: Reading, m: Mention) -> str:
    return _CLAUSE_END.split(reading.text[max(0, m.start - _LONGEST_CLAUSE) : m.start])[-1]


def _apply(reading: Reading, indexes: list[int], measure: Measure) -> Scaled:
    scaled = {}
    for i in indexes:
        m = reading.mentions[i]
        clause = re.sub(r"except[^)]*", "", _clause_before(reading, m).lower()).rpartition("share amounts)")[2]
        if (m.unit and m.unit.per) or _EACH.match(reading.text, m.end) or PER_HEAD.search(clause):
            continue
        if _is_a_value(reading, i) and reading.text[m.start - 1] + reading.text[m.end : m.end + 1] == "()" and m.value:
            m = negative(m, m.start - 1, m.end + 1, reading.text)
        result = with_measure(m, Measure(measure.scale, measure.currency))
        if result[1] != 1:
            scaled[i] = result
    return scaled


def _keyed_units(reading: Reading) -> Scaled:
    scaled = {}
    for found in _KEY_WITH_A_UNIT.finditer(reading.text):
        i, measure = (
            _mention_at(reading, found.end()),
            measure_in(reading.text[max(0, found.start() - 20) : found.end()].rpartition(BREAK)[2]),
        )
        is_bare = i < len(reading.mentions) and reading.mentions[i].kind == "number" and _is_a_value(reading, i)
        if is_bare and (measure.unit or measure.currency or measure.kind):
            scaled[i] = with_measure(reading.mentions[i], measure)
    return scaled
