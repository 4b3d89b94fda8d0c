"""Finds a text's amounts, and replaces them with placeholders."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from solver.symbolic.language import stories
from solver.symbolic.reader.tokens import words_in
from solver.symbolic.reading import Interval, Mention, Reading, Word

SOME = Interval(0, None, False, False)
_NOT_AMOUNTS = frozenset({"ordinal", "year", "date", "clock"})
_JOINS = frozenset({"and", "but", "or", "then", "while", "after", "when", "than"})


@cache
def plain(text: str, content: bool = True) -> Word:
    """A word that we put in ourselves."""
    lemma = text.removesuffix("s") if text in stories.CURRENCY_WORDS.values() or text == "times" else text
    return Word(text, text, lemma, zlib.crc32(lemma.encode()), not content, False, False)


class _Placeholder(Word):
    """What stands in for a number. Each is told apart by identity, so it is pickled by name."""

    __slots__ = ()

    def __reduce__(self) -> str:
        return ("AMOUNT", "ASKED", "VAGUE")[self.key]


AMOUNT: Word = _Placeholder("7", "7", "#", 0, True, False, False)
ASKED: Word = _Placeholder("7", "7", "#", 1, True, False, False)
VAGUE: Word = _Placeholder("some", "some", "#", 2, True, False, False)
FULL_STOP = Word(".", ".", ".", zlib.crc32(b"."), False, True, False)


def find(words: Sequence[Word], wanted: frozenset[str] | Sequence[str], start: int = 0, end: int | None = None) -> int:
    for at, word in enumerate(words[start:end], start):
        if word.lower in wanted:
            return at
    return -1


def _marks_a_rate(one: Mention, others: Sequence[Mention], words: Sequence[Word]) -> bool:
    """Whether this is the "one" of "one ticket costs $5": it shares a clause with another amount."""
    after = words[one.last : one.last + 1]
    if one.number_last != one.first + 1 or find(after, ("of",)) >= 0:
        return False
    if words[one.first].lower != "one":  # a digit needs more of a sign: "4 apples make 1 pie"
        is_led = one.first and words[one.first - 1].lower in ("for", "in", "make")
        if not is_led or any(word.is_plural for word in after):
            return False
    gaps = (words[min(one.last, other.last) : max(one.first, other.first)] for other in others if other is not one)
    return any(not any(word.is_punct or word.lower in _JOINS for word in gap) for gap in gaps)


def _announces_a_list(head: Mention, rest: Sequence[Mention], words: Sequence[Word]) -> bool:
    """Whether this is the "two" of "the two talks lasted 9 and 12 minutes": it counts the figures that follow."""
    if head.value != len(rest) or not head.first or words[head.first - 1].lower not in stories.POINTERS:
        return False
    alike = all((mention.unit, mention.noun) == (rest[0].unit, rest[0].noun) for mention in rest)
    return alike and find(words, ("each", "apiece")) < 0


def unsized(reading: Reading) -> list[Mention]:
    """Amounts that a story speaks of with no word of number, as in "she got more lives" or "numerous coins"."""
    words, found = reading.words, []
    for at in [at for at, word in enumerate(words[1:-1], 1) if word.lower in stories.UNSIZED]:
        noun, is_more = words[at + 1], words[at].lower == "more"
        is_sized = any(mention.first <= at <= mention.last + 1 for mention in reading.mentions)
        if noun.is_plural and not (noun.is_stop or is_sized or (is_more and words[at - 1].is_stop)):
            start, end, last = reading.starts[at], reading.starts[at + 1] + len(noun.text), at + (not is_more)
            found.append(Mention("vague", None, SOME, at, last, at, last, start, end, text=reading.text[start:end]))
    return found


def _undated(year: Mention, words: Sequence[Word]) -> Mention:
    """In a story, a figure that could be a year is an amount unless a word before it makes it a time."""
    before = words[max(year.first - 3, 0) : year.first]
    is_listed = len(before) == 3 and before[1].text.isdecimal()  # "in 2020 and 2021"
    leads = before[:1] if is_listed else before[-1:]
    if year.value is None or year.bound or not leads or leads[0].is_title or leads[0].lower in stories.BEFORE_A_TIME:
        return year
    return replace(year, kind="number")


def amounts(reading: Reading) -> list[Mention]:
    mentions = [_undated(m, reading.words) if m.kind == "year" else m for m in reading.mentions]
    found = [mention for mention in mentions if mention.kind not in _NOT_AMOUNTS]
    if len(found) > 2 and _announces_a_list(found[0], found[1:], reading.words):
        return found[1:]
    return [mention for mention in found if mention.value != 1 or not _marks_a_rate(mention, found, reading.words)]


def is_a_spelt_fraction(mention: Mention) -> bool:
    return mention.kind == "number" and bool(mention.parts) and not any(map(str.isdigit, mention.text))


def _is_a_bare_share(mention: Mention, words: Sequence[Word]) -> bool:
    """Whether a fraction in words ends its clause, as in "she ate a third", and so has an unspoken "of them"."""
    return is_a_spelt_fraction(mention) and all(word.is_punct for word in words[mention.last : mention.last + 1])


def is_share(mention: Mention, words: Sequence[Word]) -> bool:
    """Whether the amount is a part of another, as in "20% of" or "a third of"."""
    if mention.kind == "percent":
        return True
    if mention.value is None or not 0 < mention.value < 1 or mention.unit or mention.kind == "multiple":
        return False
    after = mention.number_last
    return find(words, ("of", "the"), after, after + 1) >= 0 or _is_a_bare_share(mention, words)


def mask(
    reading: Reading, mentions: Sequence[Mention], asked: Mention | None = None, within: range | None = None
) -> list[Word]:
    """The text with each of these amounts as one placeholder, bare of quantifiers, and followed by its unit."""
    words, masked, done = reading.words, [], within.start if within else 0
    pers = [mention.unit.per for mention in mentions if mention.unit and mention.unit.per]
    for mention in mentions:
        masked += words[done : mention.first]
        masked.append(ASKED if mention is asked else VAGUE if mention.kind == "vague" else AMOUNT)
        unit = words[mention.number_last : mention.last]
        if mention.kind == "multiple":
            unit = [plain("times")]
        elif mention.kind == "money" and not (unit and unit[0].lower.isalpha() and not unit[0].is_stop):
            signs = [stories.CURRENCY_WORDS.get(word.lower) for word in words[mention.first : mention.last]]
            unit = [
                plain(next(filter(None, signs), "dollars")),
                *(w for w in unit if w.lower not in stories.CURRENCY_WORDS),
            ]
        elif is_share(mention, words):
            unit = [plain("%")]
            if mention is not asked and _is_a_bare_share(mention, words):
                unit += plain("of", False), plain("them", False)
        elif pers and mention.unit and mention.unit != pers[0] and mention.unit.dimension == pers[0].dimension:
            unit = words_in(f"{pers[0].name}s")  # The calculation converts it, so a scorer must not see a gap here.
        masked += unit
        done = mention.last
        done += mention.kind == "multiple" and find(words, ("more",), done, done + 1) >= 0  # means "times as many"
    return masked + words[done : within.stop if within else None]


def reword_leads(words: list[Word]) -> list[Word]:
    """Put "5 points ahead of Ben" and "5 points behind Ben" as "more than" and "less than", which the scorers know."""
    for at in [at for at, word in enumerate(words) if word.lower in stories.LEADS][::-1]:
        end = at + 1 + (find(words, ("of",), at + 1, at + 2) >= 0)
        if AMOUNT in words[max(at - 2, 0) : at] and end < len(words) and words[end].is_title:
            words[at:end] = plain(stories.LEADS[words[at].lower]), plain("than", False)
    return words
