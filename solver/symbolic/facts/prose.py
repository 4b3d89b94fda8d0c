"""The sentences of a document, and the facts in them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter

from solver.symbolic.facts.clauses import breaks_between
from solver.symbolic.facts.document import Document
from solver.symbolic.facts.fact import Bag, Fact, Label, Piece
from solver.symbolic.facts.roles import role_of
from solver.symbolic.facts.scales import scaled_mentions
from solver.symbolic.facts.terms import terms_of, word_terms, years_in
from solver.symbolic.language.negation import NEGATIONS
from solver.symbolic.language.totals import TOTALS
from solver.symbolic.reading import TIME_KINDS, Mention, Reading
from solver.symbolic.verdict.guard import status

_LONGEST = 90  # tokens: a longer sentence, as in text with no punctuation, is cut into pieces
_REACH = 14  # tokens either way that label a figure
_FADE, _PAST_A_CLAUSE, _PAST_A_FIGURE = 0.93, 0.75, 0.7  # what a tie keeps for each word, clause and figure passed
_LOWER, _LEMMA = attrgetter("lower"), attrgetter("lemma")


def sentence_pieces(document: Document) -> list[Piece]:
    reading = document.reading
    ranges = [
        range(first, min(first + _LONGEST, stop))
        for start, stop in pairwise([*reading.sentences, len(reading.words)])
        for first in range(start, stop, _LONGEST)
    ]
    starts = [reading.starts[tokens.start] for tokens in ranges]
    parents = [-1] * len(ranges)
    for offset, layout in zip(document.offsets, document.layouts, strict=True):
        for block in layout.blocks:
            if block.parent >= 0:
                first, stop = (bisect_left(starts, offset + at) for at in (block.start, block.end))
                heading = bisect_left(starts, offset + layout.blocks[block.parent].end) - 1
                parents[first:stop] = [heading] * (stop - first)
    return [
        Piece(
            start,
            reading.starts[tokens[-1]] + len(reading.words[tokens[-1]].text),
            dict.fromkeys(terms_of(reading.words[tokens.start : tokens.stop]), 1.0),
            tokens=tokens,
            parent=parent,
            is_denied=not NEGATIONS.isdisjoint(map(_LOWER, reading.words[tokens.start : tokens.stop])),
        )
        for tokens, start, parent in zip(ranges, starts, parents, strict=True)
    ]


def prose_facts(document: Document, pieces: list[Piece]) -> Iterator[Fact]:
    reading = document.reading
    firsts = [mention.number_first for mention in reading.mentions]
    figures, scaled = set(firsts), scaled_mentions(reading)
    passage, title, inherited = -1, {}, frozenset[int]()
    for at, piece in enumerate(pieces):
        if (own := bisect_right(document.offsets, piece.start)) != passage:
            passage, title, inherited = own, dict(piece.terms), frozenset()
        first, stop = bisect_left(firsts, piece.tokens.start), bisect_left(firsts, piece.tokens.stop)
        if years := years_in(reading.text[piece.start : piece.end]):
            amounts = (m.value for m in reading.mentions[first:stop] if m.kind not in TIME_KINDS)
            years = years.difference(amounts)  # "1900 people"
        inherited = years or inherited
        if first == stop:
            continue
        section, clauses = _section(pieces, at, document.offsets[passage - 1]), _clauses(reading, piece.tokens)
        breaks = set(clauses)
        for index in range(first, stop):
            mention, scale, scale_words = scaled.get(index) or (reading.mentions[index], 1, "")
            if mention.kind == "vague" and not mention.interval.low:
                continue
            place = bisect_right(clauses, mention.number_first)
            clause = range(clauses[place - 1], clauses[place])
            words = reading.words[clause.start : clause.stop]
            role = role_of(reading, mention, piece.tokens)
            near = ties(reading, mention, piece.tokens, breaks, figures)
            label = Label(near, dict.fromkeys(terms_of(words), 1.0), piece.terms, section, title)
            period = _year_beside(reading, index, clause) or (frozenset() if role.name == "earlier" else inherited)
            is_total = not TOTALS.isdisjoint(map(_LEMMA, words))
            yield Fact(
                mention,
                mention.start,
                mention.end,
                at,
                label,
                period,
                *role,
                status(reading, mention),
                is_total=is_total,
                scale=scale,
                scale_words=scale_words,
            )


def _clauses(reading: Reading, tokens: range) -> list[int]:
    """Where the clauses of a piece start, and where it ends."""
    return [tokens.start, *breaks_between(reading, tokens.start, tokens.stop), tokens.stop]


def _section(pieces: list[Piece], at: int, passage_start: int) -> Bag:
    before = pieces[at - 1].terms if at and pieces[at - 1].start >= passage_start else {}
    heading = pieces[pieces[at].parent].terms if pieces[at].parent >= 0 else {}
    return {**dict.fromkeys(before, 0.7), **heading}


def ties(reading: Reading, mention: Mention, sentence: range, breaks: set[int], figures: set[int]) -> dict[str, float]:
    """The terms beside a figure, each the weaker for the words, clauses and other figures in between."""
    bag: dict[str, float] = {}
    leftwards = range(mention.number_first - 1, max(sentence.start, mention.first - _REACH) - 1, -1)
    for positions in (leftwards, range(mention.number_last, min(sentence.stop, mention.last + _REACH))):
        tie, shift = 1.0, positions is leftwards
        for at in positions:
            if at + shift in breaks:
                tie *= _PAST_A_CLAUSE
            for found in word_terms(reading.words[at]):
                if found not in bag or bag[found] < tie:
                    bag[found] = tie
                tie *= _FADE
            if at in figures:
                tie *= _PAST_A_FIGURE
    return bag


def _year_beside(reading: Reading, index: int, clause: range) -> frozenset[int]:
    """The year that follows a figure in its clause before any other figure does, or else the one before it."""
    for beside in (index + 1, index - 1):
        if 0 <= beside < len(reading.mentions):
            other = reading.mentions[beside]
            if other.kind in ("year", "date") and other.first in clause:
                return years_in(other.text)
    return frozenset()
