"""What the reader hands to the rules. Readings are cached and shared: treat them as immutable."""

from dataclasses import dataclass, fields
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple

from solver.finding import Notice

Exact = int | Fraction  # whole values stay ints, which are many times faster
BREAK = "\u2029"  # white space that ends a sentence, and that no quantity crosses
TIME_KINDS = ("year", "date", "clock")


class Interval(NamedTuple):
    """The values that a quantity allows. An end of None is unbounded."""

    low: Exact | None
    high: Exact | None
    low_closed: bool = True
    high_closed: bool = True

    def complement(self) -> "Interval | None":
        """All other values, where they make one interval."""
        if self.low is None:
            return Interval(self.high, None, not self.high_closed, False)
        return Interval(None, self.low, False, not self.low_closed) if self.high is None else None


class Unit(NamedTuple):
    """A unit of measure or a currency: value * factor + offset is the value in the dimension's base unit."""

    name: str  # "kilometer", "kilometer/hour", "USD", "cent"
    dimension: str  # equal strings convert into each other
    factor: Exact = 1
    offset: Exact = 0
    system: str = ""  # metric, imperial, clock or calendar: a conversion between two of them may be rounded
    top: "Unit | None" = None  # a rate's two parts: the kilometer and the hour of "km per hour"
    per: "Unit | None" = None


class Date(NamedTuple):
    year: int | None
    month: int
    day: int | None


@dataclass(slots=True, eq=False)
class Word:
    """A token's lexical attributes, shared by all its occurrences."""

    text: str
    lower: str
    lemma: str  # lower case; plurals and verb forms, irregular ones too, reduced
    key: int  # zlib.crc32 of the lemma: the same in every process
    is_stop: bool  # a function word; content words such as "first", "left" or "give" are not
    is_punct: bool
    is_title: bool
    is_plural: bool = False  # by its form, so "walks" too
    role: int = 0  # what the reader may find starting here; 0 for most words


@dataclass(slots=True, eq=False)
class Mention:
    """One quantity in a text. Token ranges are half-open.

    Three kinds name a time. A "year" is a year, or a range of them ("the 1980s"). A "date" is the number YYYYMMDD, or
    MMDD without a year, and a whole month is a range. A "clock" is minutes since midnight.
    """

    kind: str  # number, count, measure, money, percent, points, multiple, ordinal, vague, year, date or clock
    value: Exact | None  # None for a range or a vague amount; 25 for "25%"; 2 for "twice"
    interval: Interval  # after quantifier and hedge, in the mention's own unit
    first: int  # the whole phrase: quantifier, currency sign, number and unit, without a counted noun
    last: int
    number_first: int  # the number alone, or the vague word
    number_last: int
    start: int  # the whole phrase, in characters
    end: int
    unit: Unit | None = None
    noun: str | None = None  # the lemma of the counted noun
    bound: str | None = None  # "<", "<=", ">", ">=", "=" (exactly), "up to" or "range", as written next to the number
    hedge: str | None = None  # "about", "nearly", "just over" or "just under"
    negated: bool = False  # what is allowed is the complement of `interval`; "not more than" is just the bound "<="
    step: Exact = 0  # the last place of a figure that may be a rounding (10**8 for 4.5 billion); 0 when exact
    is_maximum: bool = False  # it opens with "up to", whatever quantifier comes after that
    text: str = ""  # the whole phrase
    parts: tuple[Exact, Exact] | None = None  # a fraction or ratio as written: (7.7, 10), or (1, 5) for "one in five"
    date: Date | None = None
    outside: tuple[int, ...] = ()  # tokens beyond the phrase that it accounts for: its verb's "not", a late "or more"
    is_exception: bool = False  # it counts those left out: "all but 5"
    period: str | None = None  # what money or a count recurs in: "month" for "$2,000 a month". See language/time.py
    period_tokens: range = range(0)  # the words that say so, which lie beyond the phrase

    def but(self, **changes: object) -> "Mention":
        """A copy with these changes, in a third of the time that `dataclasses.replace` takes."""
        copy = Mention(*_FIELDS(self))
        for name, value in changes.items():
            setattr(copy, name, value)
        return copy


_FIELDS = attrgetter(*(field.name for field in fields(Mention)))


@dataclass(slots=True, eq=False)
class Reading:
    text: str
    words: list[Word]  # no white-space tokens
    starts: list[int]  # each token's character offset
    sentences: list[int]  # each sentence's first token
    mentions: list[Mention]  # in text order, never overlapping
    warnings: tuple[Notice, ...] = ()  # unread numbers, ambiguous spellings


class ReadPair(NamedTuple):
    premise: Reading  # all passages together
    claim: Reading
