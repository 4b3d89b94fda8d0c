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
_LEFT_UNSAID = (
    0.9  # of an earlier figure, where this clause has nothing in its place: "Alder has 420 branches, Birch 210"
)
_EARLIER_FIGURE = 0.45
_LATER_FIGURE = 0.2
_REACH = 5  # clauses to each side, which keeps a long list linear
_SUBJECT_LENGTH = 16
_OPENERS = lexicon.STRONG_LINKS | (lexicon.CHANGES.keys() - lexicon.CHANGE_NOUNS)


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
            if words[at].lower == ")" and clause.figure == (clause.first + 1, at) and _runs_on(words, at + 1):
                continue  # "40 (8%) were retired"
            clause.last = at
            clauses.append(Clause(at, last))
    return clauses


def _runs_on(words: Sequence[Word], at: int) -> bool:
    return at < len(words) and words[at].lemma not in lexicon.CLAUSE_BREAKS


def _border(words: Sequence[Word], first: int, last: int, unbroken: set[int]) -> int:
    """Where the words between two figures stop belonging to the first one."""
    free = [at for at in range(first, last) if at not in unbroken and (at + 1 == last or at + 1 not in unbroken)]
    for links in (_OPENERS, lexicon.WEAK_LINKS):
        for at in free:
            if words[at].lemma in links:
                return at
    small = [at for at in free if words[at].is_stop]
    # "5 million on sales of 9 million": the last phrase that is not an "of" phrase brings in the second figure.
    prepositions = [at for at in small if words[at].lower in ("in", "on", "over", "across", "among")]
    return prepositions[-1] if prepositions else small[0] if small else min(first + 1, last)


def tie(concepts: Sequence[str | None], names: frozenset[str], clauses: Sequence[Clause], index: int) -> Terms:
    """The concepts of a sentence, weighted by how closely they belong to the figure of one clause."""
    terms: Terms = {}
    own = clauses[index]
    assert own.figure
    head = [concept for concept in concepts[own.first : own.figure[0]] if concept]
    tail = [concept for concept in concepts[own.figure[1] : own.last] if concept]
    replaces_names = bool(head) or not names.isdisjoint(tail)

    def add(first: int, last: int, weight: float, for_names: float = 1) -> None:
        for concept in filter(None, concepts[first:last]):
            terms[concept] = max(terms.get(concept, 0), min(weight, for_names) if concept in names else weight)

    for other in range(max(0, index - _REACH), min(len(clauses), index + _REACH + 1)):
        clause = clauses[other]
        if other == index:
            add(clause.first, clause.last, 1)
        elif other > index:
            later = _NEXT_CLAUSE if other == index + 1 else _LATER_CLAUSE
            add(clause.first, clause.last, _LATER_FIGURE if clause.figure else later)
            if clause.figure and len(tail) <= 1 and other == index + 1:  # "9 starts and 4 goals for Zeeburg"
                add(clause.figure[1] + 1, clause.last, _NEXT_CLAUSE if names.isdisjoint(tail) else _LATER_FIGURE)
        elif clause.figure:
            elliptical = len(head) <= 1 or names.issuperset(head)
            for_names = _EARLIER_FIGURE if replaces_names else 1
            add(clause.first, clause.figure[0], _LEFT_UNSAID if elliptical else _NEXT_CLAUSE, for_names)
            add(clause.figure[1], clause.last, _LEFT_UNSAID if elliptical and not tail else _EARLIER_FIGURE)
        else:
            add(clause.first, clause.last, _EARLIER_CLAUSE)
    opening = clauses[0]
    add(opening.first, min(opening.last, opening.first + _SUBJECT_LENGTH), _EARLIER_FIGURE)
    return terms
