"""Counts the rows of a table that meet what a claim names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations

import numpy as np

from solver.symbolic.choosers.candidates.claim import Claim, Target
from solver.symbolic.facts.index import FactIndex
from solver.symbolic.facts.terms import terms_in
from solver.symbolic.layout.blocks import Table
from solver.symbolic.reading import Mention

_TABLES = 3
_CONDITIONS = 4
_LISTS = 3
_ASIDE = re.compile(r"\([^()]*\)")
_COMMA = re.compile(r", (?!\d)")
_WORD = re.compile(r"[^\W\d]{2}")


@dataclass(frozen=True, slots=True)
class RowCount:
    pieces: frozenset[int]  # the rows that are counted
    condition: str = ""  # as the claim checker was trained to read it; empty for all rows
    wording: str = field(default="", compare=False)  # the same, for a person
    terms: frozenset[str] = frozenset()  # those of the claim that the condition accounts for
    items: int = 0  # where it is not rows that are counted, but what one row's cell lists

    @property
    def size(self) -> int:
        return self.items or len(self.pieces)


def item_counts(index: FactIndex, in_pieces: np.ndarray, terms: list[str]) -> Iterator[RowCount]:
    """How many items the likeliest rows of a record list. `in_pieces` ties each piece to each of the claim's terms."""
    for at in np.argsort(-in_pieces.sum(1), kind="stable")[:_LISTS].tolist():
        piece = index.pieces[at]
        if piece.table and in_pieces[at].any() and len(piece.table.columns) - piece.table.label_columns == 1:
            row = piece.table.rows[piece.row]
            if items := _items(_ASIDE.sub("", row.cells[-1].text)):
                named = frozenset(term for term, tie in zip(terms, in_pieces[at], strict=True) if tie)
                yield RowCount(frozenset([at]), row.label, row.label or row.cells[-1].text, named, len(items))


def _items(text: str) -> list[str]:
    """Empty where "and" may join two items or be part of one, as in "Trinidad and Tobago"."""
    items = text.split(";") if ";" in text else _COMMA.split(text)
    if " and " in items[-1] and ";" not in text:
        items = [*items[:-1], *items[-1].split(" and ", 1)] if len(items) > 1 else []
    return [item for item in items if _WORD.search(item)]


def row_counts(claim: Claim, target: Target, index: FactIndex) -> Iterator[RowCount]:
    own = range(target.mention.number_first, target.mention.number_last)
    terms = {term for term, places in zip(claim.terms, claim.places, strict=True) if set(places).difference(own)}
    bounds = [other.mention for other in claim.targets if other is not target and other.mention.bound]
    for first in index.table_starts[:_TABLES]:
        table = index.pieces[first].table
        if table is None or table.kind != "table" or table.columns[-1].lower() == "value":
            continue
        rows = frozenset(first + at for at, row in enumerate(table.rows) if not row.is_total)
        yield RowCount(rows)
        conditions = [*_by_words(table, first, index, terms, claim), *_by_bounds(table, first, index, terms, bounds)]
        conditions = sorted(conditions, key=lambda count: -len(count.terms))[:_CONDITIONS]
        yield from (replace(count, pieces=count.pieces & rows) for count in conditions)
        for a, b in combinations(conditions, 2):
            if both := a.pieces & b.pieces & rows:
                yield RowCount(
                    both, f"{a.condition} and {b.condition}", f"{a.wording} and {b.wording}", a.terms | b.terms
                )


def _by_words(table: Table, first: int, index: FactIndex, terms: set[str], claim: Claim) -> Iterator[RowCount]:
    """For each column, the rows whose cell has the most of the claim's words."""
    rows = [at for at in range(len(table.rows)) if not terms.isdisjoint(index.pieces[first + at].terms)]
    for column, header in enumerate(table.columns):
        shared = {at: terms.intersection(terms_in(table.rows[at].cells[column].text)) for at in rows}
        if best := max(shared.values(), key=len, default=None):
            chosen = [at for at in rows if shared[at] == best]
            texts = {" ".join(table.rows[at].cells[column].text.split()) for at in chosen}
            if len(texts) == 1:
                condition = wording = f"is {min(texts)}"
            else:
                condition, wording = f"has {' '.join(sorted(best))}", f"has {_as_claimed(best, claim)}"
            named = frozenset(best | terms.intersection(terms_in(header)))
            pieces = frozenset(first + at for at in chosen)
            yield RowCount(pieces, f"{header} {condition}", f"{_name(table, column)} {wording}", named)


def _as_claimed(terms: set[str], claim: Claim) -> str:
    """The claim's own words for these terms. A year that it only implies, as in "FY19", has no word."""
    words = claim.reading.words
    firsts = ((term, places[0]) for term, places in zip(claim.terms, claim.places, strict=True) if term in terms)
    return ", ".join(dict.fromkeys(f'"{words[at].text if at < len(words) else term}"' for term, at in firsts))


def _name(table: Table, column: int) -> str:
    return table.columns[column].replace(", / ", ", ").strip() or f"column {column + 1}"


def _by_bounds(
    table: Table, first: int, index: FactIndex, terms: set[str], bounds: list[Mention]
) -> Iterator[RowCount]:
    """For each column that the claim names, the rows within another of its figures."""
    for column, header in enumerate(table.columns):
        if (named := terms.intersection(terms_in(header))) and (cells := index.in_column.get((first, column))):
            for bound in bounds:
                pieces = frozenset(index.facts[at].piece for at in cells if _is_within(index.facts[at].mention, bound))
                condition, wording = f"{header} is {bound.text}", f"{_name(table, column)} is {bound.text}"
                yield RowCount(pieces, condition, wording, frozenset([*named, *terms_in(bound.text)]))


def _is_within(cell: Mention, bound: Mention) -> bool:
    low, high, low_closed, high_closed = bound.interval
    if cell.value is None:
        return False
    value = cell.value
    if cell.unit and bound.unit and cell.unit != bound.unit:
        value = (value * cell.unit.factor + cell.unit.offset - bound.unit.offset) / Fraction(bound.unit.factor)
    is_above = low is None or value > low or (low_closed and value == low)
    return is_above and (high is None or value < high or (high_closed and value == high))
