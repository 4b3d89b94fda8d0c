"""What the reader hands to the rules. Readings are cached and shared: treat them as immutable."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from solver.finding import Notice

Exact = int | Fraction  # whole values stay ints, which are many times faster


class Interval(NamedTuple):
    """The values that a quantity allows. An end of None is unbounded."""

    low: Exact | None
    high: Exact | None
    low_closed: bool = True
    high_closed: bool = True


class Unit(NamedTuple):
    """A unit of measure or a currency: value * factor + offset is the value in the dimension's base unit."""

    name: str  # "kilometer", "kilometer/hour", "USD", "cent"
    dimension: str  # equal strings convert into each other
    factor: Exact = 1
    offset: Exact = 0


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """A token's lexical attributes, shared by all its occurrences."""

    text: str
    lower: str
    lemma: str  # lower case; plurals and verb forms, irregular ones too, reduced
    key: int  # zlib.crc32 of the lemma: the same in every process
    is_stop: bool  # a function word; content words such as "first", "left" or "give" are not
    is_punct: bool
    is_title: bool


@dataclass(slots=True, eq=False)
class Mention:
    """One quantity in a text. Token ranges are half-open."""

    kind: str  # number, count, measure, money, percent, points, multiple, ordinal, year or vague
    value: Exact | None  # None for a range or a vague amount; 25 for "25%"; 2 for "twice"
    interval: Interval  # after quantifier, hedge and negation, in the mention's own unit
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
    negated: bool = False  # the phrase or its verb is negated, and the complement of `interval` is what is allowed
    step: Exact = 0  # the last place of a figure that may be a rounding (10**8 for 4.5 billion); 0 when exact


@dataclass(slots=True, eq=False)
class Reading:
    text: str
    words: list[Word]  # no white-space tokens
    starts: list[int]  # each token's character offset
    sentences: list[int]  # each sentence's first token
    mentions: list[Mention]  # in text order, never overlapping
    warnings: tuple[Notice, ...] = ()  # unread numbers, ambiguous spellings


class ReadPair(NamedTuple):
    passages: tuple[Reading, ...]
    claim: Reading
