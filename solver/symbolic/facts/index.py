"""All pieces and facts of a document, indexed by their terms."""

from collections import defaultdict
from itertools import chain, count
from math import copysign, nan

import numpy as np

from solver.symbolic.arithmetic.evaluator import family
from solver.symbolic.facts.document import Document
from solver.symbolic.facts.fact import Bag, Fact, with_parts
from solver.symbolic.facts.postings import Postings
from solver.symbolic.facts.prose import prose_facts, sentence_pieces
from solver.symbolic.facts.records import Records
from solver.symbolic.facts.rows import read_table
from solver.symbolic.lifetime_memo import lifetime_memo
from solver.symbolic.reading import TIME_KINDS, Exact, Interval, Mention

LARGEST = 1e300
NO_AMOUNTS = (*TIME_KINDS, "ordinal", "vague")
_ABBREVIATION = 3  # letters


class FactIndex:
    """Sentences come first among the pieces, and then the rows of each table. Facts are in the same order."""

    def __init__(self, document: Document) -> None:
        self.pieces = sentence_pieces(document)
        self.facts: list[Fact] = list(with_parts(prose_facts(document, self.pieces)))
        self.table_starts: list[int] = []  # each table's first piece
        for passage, layout in enumerate(document.layouts):
            for table in layout.tables:
                if table.rows:
                    self.table_starts.append(len(self.pieces))
                    rows, facts = read_table(document, passage, table, len(self.pieces))
                    self.pieces += rows
                    self.facts += with_parts(facts)
        self.families = [family(fact.mention) for fact in self.facts]
        self.kinds = [fact.mention.kind for fact in self.facts]
        self.is_amount = list(map(_is_an_amount, self.facts))
        self.sizes = np.array(sizes := [size_of(fact.mention) for fact in self.facts])
        self.written = np.array([written(fact.mention) for fact in self.facts])
        self.years = frozenset().union(*{fact.period for fact in self.facts})
        self.last_year = max(self.years, default=None)
        self.records = Records(self.facts, self.pieces, self.families, sizes)
        self.labels: dict[Interval, list[int]] = {}  # the figures of headers and of rows' labels
        self.in_piece: dict[int, list[int]] = defaultdict(list)
        self.in_column: dict[tuple[int, int], list[int]] = defaultdict(list)  # by the table's first piece
        for at, fact in enumerate(self.facts):
            if fact.role == "label":
                self.labels.setdefault(fact.mention.interval, []).append(at)
            else:
                self.in_piece[fact.piece].append(at)
                if fact.column >= 0:
                    self.in_column[self.column_of(fact)].append(at)
        self._index_terms()

    def column_of(self, fact: Fact) -> tuple[int, int]:
        return fact.piece - self.pieces[fact.piece].row, fact.column

    def _index_terms(self) -> None:
        uses: list[Bag] = [piece.terms for piece in self.pieces]
        uses += chain.from_iterable([fact.label for fact in self.facts])
        identities = list(map(id, uses))  # a bag that is shared is indexed once
        bags = dict(zip(identities, uses, strict=True))
        places = np.fromiter(map(dict(zip(bags, count())).__getitem__, identities), np.int64, len(uses))
        self.piece_bags, self.fact_bags = places[: len(self.pieces)], places[len(self.pieces) :].reshape(-1, 5)
        self.postings = Postings(list(bags.values()), self.piece_bags)
        # The words of column headers that may be abbreviations, by their first letter.
        self.short_terms: dict[str, list[str]] = {}
        headers = {id(fact.label.across): fact.label.across for fact in self.facts if fact.column >= 0}
        for term in sorted({term for bag in headers.values() for term in bag}):
            if len(term) <= _ABBREVIATION and term.isalpha():
                self.short_terms.setdefault(term[0], []).append(term)


def _is_an_amount(fact: Fact) -> bool:
    return fact.role != "label" and fact.mention.kind not in NO_AMOUNTS and not fact.mention.negated


def size_of(mention: Mention) -> float:
    """Roughly what a figure comes to, in its dimension's base unit and with a share in percent."""
    value, unit = mention.value, mention.unit
    if value is None:
        low, high = mention.interval[:2]
        value = low if low is not None else high or 0
    if unit:
        if unit.factor != 1 or unit.offset:
            value = value * unit.factor + unit.offset
    elif mention.parts and mention.kind != "percent" and family(mention) == "share":
        value = value * 100
    return roughly(value)


def written(mention: Mention) -> float:
    """A figure's number, whatever its unit. NaN, which equals nothing, for a range."""
    return nan if mention.value is None else roughly(mention.value)


def roughly(value: Exact) -> float:
    top, bottom = value.as_integer_ratio()
    try:
        rough = top / bottom
    except OverflowError:
        return LARGEST if value > 0 else -LARGEST
    return rough if -LARGEST < rough < LARGEST else copysign(LARGEST, rough)


@lifetime_memo
def index_of(document: Document) -> FactIndex:
    """The document's facts. They are built on demand, since the word-for-word rule does without."""
    return FactIndex(document)
