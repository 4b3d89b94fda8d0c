"""Cuts a sentence into clauses that hold one figure each, and ties the words around to each figure."""

from collections.abc import Sequence
from dataclasses import dataclass

from solver.symbolic.claims import lexicon
from solver.symbolic.claims.terms import Terms
from solver.symbolic.reading import Word

Extent = tuple[int, int]  # a half-open range of tokens

# How closely a word is tied to a figure, by where it stands. A word of the figure's own clause counts 1.
_EARLIER_CLAUSE = 0.8  # one with no figure, such as a subject or a setting
_NEXT_CLAUSE = 0.6
_LATER_CLAUSE = 0.4
_SHARED_SUBJECT = 0.6  # before an earlier figure: "Alder has 420 branches, Birch 210"
_EARLIER_FIGURE = 0.4
_LATER_FIGURE = 0.2
_REACH = 5  # clauses to each side, which keeps a long list linear
_SUBJECT_LENGTH = 16


@dataclass(slots=True, eq=False)
class Clause:
    first: int
    last: int
    figure: Extent | None = None


def cut(words: Sequence[Word], sentence: Extent, figures: Sequence[Extent], unbroken: set[int]) -> list[Clause]:
    """Cut at commas and conjunctions outside the `unbroken` tokens, and between any two figures."""
    first, last = sentence
    clauses = [Clause(first, last)]
    opening = {figure[0]: figure for figure in figures}
    for at in range(first, last):
        clause = clauses[-1]
        if at in opening:
            if clause.figure:
                clause.last = _border(words, clause.figure[1], at, unbroken)
                clauses.append(clause := Clause(clause.last, last))
            clause.figure = opening[at]
        elif words[at].lemma in lexicon.CLAUSE_BREAKS and at not in unbroken and at > clause.first:
            clause.last = at
            clauses.append(Clause(at, last))
    return clauses


def _border(words: Sequence[Word], first: int, last: int, unbroken: set[int]) -> int:
    """Where the words between two figures stop belonging to the first one."""
    for links in (lexicon.STRONG_LINKS, lexicon.WEAK_LINKS):
        for at in range(first, last):
            if words[at].lemma in links and at not in unbroken and (at + 1 == last or at + 1 not in unbroken):
                return at
    return next((at for at in range(last - 1, first - 1, -1) if words[at].is_stop and at not in unbroken), last)


def tie(concepts: Sequence[str | None], clauses: Sequence[Clause], index: int) -> Terms:
    """The concepts of a sentence, weighted by how closely they belong to the figure of one clause."""
    terms: Terms = {}

    def add(first: int, last: int, weight: float) -> None:
        for concept in concepts[first:last]:
            if concept and terms.get(concept, 0) < weight:
                terms[concept] = weight

    for other in range(max(0, index - _REACH), min(len(clauses), index + _REACH + 1)):
        clause = clauses[other]
        if other == index:
            add(clause.first, clause.last, 1)
        elif other > index:
            later = _NEXT_CLAUSE if other == index + 1 else _LATER_CLAUSE
            add(clause.first, clause.last, _LATER_FIGURE if clause.figure else later)
        elif clause.figure:
            add(clause.first, clause.figure[0], _SHARED_SUBJECT)
            add(clause.figure[1], clause.last, _EARLIER_FIGURE)
        else:
            add(clause.first, clause.last, _EARLIER_CLAUSE)
    opening = clauses[0]
    add(opening.first, min(opening.last, opening.first + _SUBJECT_LENGTH), _EARLIER_FIGURE)
    return terms
