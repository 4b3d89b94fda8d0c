"""A statement as the things in it that can be checked: its figures, and words that compare."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from solver.symbolic.arithmetic.evaluator import family
from solver.symbolic.facts.clauses import clause_starts
from solver.symbolic.facts.prose import ties
from solver.symbolic.facts.roles import Role, direction_of, role_of
from solver.symbolic.facts.scales import scaled_mentions
from solver.symbolic.facts.terms import word_terms, years_in
from solver.symbolic.language.comparatives import COMPARATIVES, OUTDOING, SUPERLATIVES
from solver.symbolic.language.factors import BEYOND, MULTIPLYING_VERBS
from solver.symbolic.reading import TIME_KINDS, Interval, Mention, Reading

COMPARING, EXTREME = "comparing", "extreme"  # the families of targets that are words
_DOZEN = 12


class Target(NamedTuple):
    mention: Mention  # for a word, only its place counts
    family: str
    role: Role
    ties: dict[str, float]
    year: int | None  # the one that stands closest to it
    pivot: int  # the token that parts the left side from the right: itself, or its "than"

    @property
    def is_figure(self) -> bool:
        return self.family not in (COMPARING, EXTREME)

    @property
    def is_time(self) -> bool:
        return self.mention.kind in TIME_KINDS


@dataclass(frozen=True, slots=True)
class Claim:
    reading: Reading
    terms: list[str]  # distinct, in order
    places: list[list[int]]  # each term's tokens
    years: frozenset[int]
    targets: list[Target]


def read_claim(reading: Reading, borrowed: tuple[tuple[int, int], ...], known_years: frozenset[int]) -> Claim:
    """`borrowed` gives the stretches that are only context, and `known_years` the periods of the evidence."""
    reading = replace(reading, mentions=[_as_year(reading, mention, known_years) for mention in reading.mentions])
    places: dict[str, list[int]] = {}
    dated: dict[int, int] = {}
    for at, word in enumerate(reading.words):
        for term in word_terms(word):
            places.setdefault(term, []).append(at)
    for mention in reading.mentions:
        if mention.kind in TIME_KINDS and (years := years_in(mention.text)):
            dated[mention.first] = max(years)
    years = years_in(reading.text)
    for year in sorted(years):
        places.setdefault(str(year), [len(reading.words)])
    figures = sorted([*_figures(reading), *_multiplying_verbs(reading)], key=lambda mention: mention.first)
    found = [*((mention, family(mention)) for mention in figures), *_comparing_words(reading, figures)]
    breaks, numbers = set(clause_starts(reading)), {mention.number_first for mention in figures}
    bounds = [*reading.sentences, len(reading.words)]
    targets = []
    for mention, its_family in found:
        if any(start <= mention.start and mention.end <= end for start, end in borrowed):
            continue
        place = bisect_right(bounds, mention.first)
        sentence = range(bounds[place - 1], bounds[place])
        role = role_of(reading, mention, sentence)
        if its_family in (COMPARING, EXTREME):
            role = Role("level", int(mention.value or 0))
        closest = _closest_year(mention, dated) or max(years, default=None)
        near = ties(reading, mention, sentence, breaks, numbers)
        targets.append(Target(mention, its_family, role, near, closest, _pivot(reading, mention)))
    return Claim(reading, list(places), list(places.values()), years, targets)


def _as_year(reading: Reading, mention: Mention, known_years: frozenset[int]) -> Mention:
    """Alone, "over 2018" or "2019 visitors" is an amount. Beside figures for that year, it names the year."""
    digits = reading.words[mention.number_first].text
    if mention.kind in ("number", "count") and mention.value in known_years and digits == str(mention.value):
        return _word(reading, mention.number_first, "year", int(digits))
    return mention


def _figures(reading: Reading) -> Iterator[Mention]:
    scaled = scaled_mentions(reading)
    for at, mention in enumerate(reading.mentions):
        is_article = mention.number_last - mention.number_first == 1 and reading.words[mention.number_first].is_stop
        # "Dozens" and "thousands" bound a count. "Some" and "several" hardly do, nor does the "a" of "a year".
        if ((mention.interval.low or 0) >= _DOZEN if mention.kind == "vague" else not is_article) or mention.bound:
            yield scaled[at][0] if at in scaled else mention


def _word(reading: Reading, at: int, kind: str, value: int | Fraction) -> Mention:
    text, start = reading.words[at].text, reading.starts[at]
    return Mention(kind, value, Interval(value, value), at, at + 1, at, at + 1, start, start + len(text), text=text)


def _taken(mentions: list[Mention]) -> set[int]:
    return {at for mention in mentions for at in range(mention.first, mention.last)}


def _multiplying_verbs(reading: Reading) -> Iterator[Mention]:
    taken = _taken(reading.mentions)
    for at, word in enumerate(reading.words):
        if word.lemma in MULTIPLYING_VERBS and word.lower != word.lemma and not word.is_plural and at not in taken:
            factor = MULTIPLYING_VERBS[word.lemma]
            mention = _word(reading, at, "multiple", factor)
            mention.step = Fraction(factor, 10)
            if tuple(w.lower for w in reading.words[max(0, at - 2) : at]) in BEYOND:
                mention.interval = Interval(factor, None) if factor > 1 else Interval(None, factor)
                mention.first, mention.start = at - 2, reading.starts[at - 2]
                mention.bound, mention.text = ">=" if factor > 1 else "<=", reading.text[mention.start : mention.end]
            yield mention


def _comparing_words(reading: Reading, figures: list[Mention]) -> Iterator[tuple[Mention, str]]:
    """Comparatives, superlatives and verbs of change that have no figure of their own. The value is the direction."""
    taken, lowers = _taken([*reading.mentions, *figures]), [word.lower for word in reading.words]
    has_amounts = any(mention.kind not in TIME_KINDS for mention in figures)
    last_than = max((at for at, lower in enumerate(lowers) if lower == "than" and at not in taken), default=-1)
    for at, word in enumerate(reading.words):
        if at in taken or at - 1 in taken:
            continue
        if word.lower in SUPERLATIVES:
            yield _word(reading, at, "number", SUPERLATIVES[word.lower]), EXTREME
        elif word.lower in COMPARATIVES and at < last_than:
            yield _word(reading, at, "number", COMPARATIVES[word.lower]), COMPARING
        elif not (has_amounts or word.is_stop) and (direction := OUTDOING.get(word.lemma) or direction_of(word)):
            yield _word(reading, at, "number", direction), COMPARING


def _closest_year(mention: Mention, dated: dict[int, int]) -> int | None:
    """A year mostly follows its figure, so one before it counts as twice as far."""
    distances = {(at - mention.last if at > mention.first else 2 * (mention.first - at)): at for at in dated}
    return dated[distances[min(distances)]] if dated else None


def _pivot(reading: Reading, mention: Mention) -> int:
    following = range(mention.last, min(len(reading.words), mention.last + 20))
    return next((at for at in following if reading.words[at].lower == "than"), mention.first)
