"""Chooses the mentions of a text that state amounts, and adds those that only the context reveals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from solver.symbolic.arithmetic.evaluator import negative
from solver.symbolic.claims import lexicon
from solver.symbolic.claims.times import TIME_KINDS, Moment
from solver.symbolic.reader import read
from solver.symbolic.reader.exact import ratio
from solver.symbolic.reading import Exact, Interval, Mention, Reading, Unit

_DASHES = ("-", "–")
_LEAST_VAGUE = 12  # "dozens" and "thousands" bound a count, "some" and "several" hardly do
_SUBJECT_LENGTH = 12


def find_figures(reading: Reading, moments: Sequence[Moment]) -> list[Mention]:
    dated = {at for moment in moments for at in range(moment.first, moment.last)}
    amounts = [m for m in reading.mentions if m.kind not in TIME_KINDS and m.number_first not in dated]
    figures = [_in_context(reading, mention) for mention in amounts if _is_amount(reading, mention)]
    taken = dated.union(at for mention in reading.mentions for at in range(mention.first, mention.last))
    figures += _unread(reading, taken, {mention.last for mention in figures if mention.kind == "count"})
    return sorted(figures, key=lambda figure: figure.first)


def _lower(reading: Reading, at: int) -> str:
    return reading.words[at].lower if 0 <= at < len(reading.words) else ""


def _is_amount(reading: Reading, mention: Mention) -> bool:
    if mention.kind == "vague":
        return (mention.interval.low or 0) >= _LEAST_VAGUE
    if mention.text[-2:-1].isdigit() and mention.text.endswith("s") and "-" in mention.text:
        return False  # "the under-35s"
    before, after = _lower(reading, mention.first - 1), _lower(reading, mention.last)
    if mention.kind not in ("count", "number") or mention.bound or mention.hedge:
        return True
    if before in lexicon.NUMBERED_THINGS and reading.words[mention.first].lower[0].isdigit() and not mention.parts:
        return False  # "Room 101"
    if mention.text.isdecimal() and mention.first and _is_label(reading, mention):
        return False
    if before.isalpha() and reading.starts[mention.first - 1] + len(before) == mention.start:
        return False  # "the X1"
    if mention.text == "a dozen" and not mention.noun and before[:1].isdigit():
        return False  # "$4 a dozen"
    is_score = before in _DASHES and _lower(reading, mention.first - 2).isdigit()
    return not (is_score or (after in _DASHES and _lower(reading, mention.last + 1).isdigit()))


def _is_label(reading: Reading, mention: Mention) -> bool:
    """In "Depot 12 shipped pears", a capitalised noun and a number are the subject of a verb."""
    name, following = reading.words[mention.first - 1], reading.words[mention.last : mention.last + 1]
    is_noun = name.is_title and not name.is_stop and name.lemma == name.lower and name.lemma not in lexicon.CHANGES
    is_verb = any(word.lemma != word.lower and not word.is_plural for word in following)
    return is_noun and is_verb and mention.noun is None


def _in_context(reading: Reading, mention: Mention) -> Mention:
    following = [_lower(reading, at) for at in range(mention.last, mention.last + 3)]
    if mention.kind == "vague":
        return replace(mention, kind="count", bound="range")
    if mention.kind == "multiple" and mention.text.endswith("times"):
        compares = following[0] in ("as", "the", "that", "its", "their", "what") or following[0] in lexicon.COMPARATIVES
        return mention if compares else replace(mention, kind="count")  # "viewed 900 times"
    if following == ["below", "sea", "level"] and not mention.bound:
        end = reading.starts[mention.last + 2] + len("level")
        return replace(negative(mention), last=mention.last + 3, end=end, text=reading.text[mention.start : end])
    if mention.bound in ("<", ">") and not (mention.negated or mention.outside):
        first = max(0, mention.first - _SUBJECT_LENGTH)
        for at in range(mention.first - 2, first - 1, -1):
            if reading.words[at].lemma in lexicon.CLAUSE_BREAKS:
                break
            if reading.words[at].text in ("No", "None", "Nobody"):  # "No ticket costs more than $9"
                return replace(mention, negated=True, outside=(at,))
    return mention


def _unread(reading: Reading, taken: set[int], counts_end: set[int]) -> Iterator[Mention]:
    listing = False
    for at, word in enumerate(reading.words):
        listing = (listing or at in counts_end) and word.lower != "."
        if at in taken:
            continue
        if word.lemma in lexicon.MULTIPLYING_VERBS and word.lower != word.lemma:
            yield _word(reading, at, "multiple", ratio(*lexicon.MULTIPLYING_VERBS[word.lemma]))
        elif word.lower in lexicon.RANK_WORDS:
            yield _word(reading, at, "ordinal", lexicon.RANK_WORDS[word.lower])
        elif word.lower == "freezing" and _lower(reading, at - 1) in ("above", "below") and at - 1 not in taken:
            yield _against_freezing(reading, at)
        elif listing and word.lower.isdecimal() and len(word.lower) < 4 and _ends_an_item(reading, at):
            yield _word(reading, at, "number", int(word.lower))


def _ends_an_item(reading: Reading, at: int) -> bool:
    """In "Alder has 420 branches, Birch 210 and Cedar 335", the numbers are no part of the names."""
    if _lower(reading, at + 1) not in (",", "and", ".", "") or _lower(reading, at - 1) in lexicon.NUMBERED_THINGS:
        return False
    lead = [word for word in reading.words[max(0, at - 6) : at] if not word.is_title and word.lower not in ("the", "'")]
    return reading.words[at - 1].is_title and bool(lead) and lead[-1].lower in (",", "and")


def _word(reading: Reading, at: int, kind: str, value: Exact) -> Mention:
    text, start = reading.words[at].text, reading.starts[at]
    return Mention(kind, value, Interval(value, value), at, at + 1, at, at + 1, start, start + len(text), text=text)


def _against_freezing(reading: Reading, at: int) -> Mention:
    above = reading.words[at - 1].lower == "above"
    start, zero = reading.starts[at - 1], _word(reading, at, "measure", 0)
    interval = Interval(0, None, False, False) if above else Interval(None, 0, False, False)
    text, bound = reading.text[start : zero.end], ">" if above else "<"
    return replace(zero, interval=interval, first=at - 1, start=start, text=text, bound=bound, unit=_celsius())


@cache
def _celsius() -> Unit | None:
    return read("0 °C").mentions[0].unit
