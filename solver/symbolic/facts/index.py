"""All pieces and facts of a document, indexed by their terms."""

from collections import Counter, defaultdict
from functools import lru_cache
from math import log, nan

import numpy as np

from solver.symbolic.arithmetic.evaluator import family
from solver.symbolic.facts.document import Document
from solver.symbolic.facts.fact import Bag, Fact, with_parts
from solver.symbolic.facts.prose import prose_facts, sentence_pieces
from solver.symbolic.facts.rows import row_pieces, table_facts
from solver.symbolic.reading import Mention

_LARGEST = 1e300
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
                    self.table_starts.append(first := len(self.pieces))
                    self.pieces += row_pieces(table, document.offsets[passage])
                    self.facts += with_parts(table_facts(document, passage, table, self.pieces, first))
        self.families = [family(fact.mention) for fact in self.facts]
        self.sizes = np.array([size_of(fact.mention) for fact in self.facts])
        self.written = np.array([written(fact.mention) for fact in self.facts])
        self.years = frozenset().union(*{fact.period for fact in self.facts})
        self.last_year = max(self.years, default=None)
        self._extremes: dict[tuple[int, int], tuple[int | None, int | None]] = {}
        self.in_piece: dict[int, list[int]] = defaultdict(list)
        self.in_column: dict[tuple[int, int], list[int]] = defaultdict(list)  # by the table's first piece
        for at, fact in enumerate(self.facts):
            if fact.role != "label":
                self.in_piece[fact.piece].append(at)
                if fact.column >= 0:
                    self.in_column[self.column_of(fact)].append(at)
        self._index_terms()

    def column_of(self, fact: Fact) -> tuple[int, int]:
        return fact.piece - self.pieces[fact.piece].row, fact.column

    def extremes(self, fact: Fact) -> tuple[int | None, int | None]:
        """The highest and the lowest fact of a cell's column, totals aside."""
        if (column := self.column_of(fact)) not in self._extremes:
            cells = [at for at in self.in_column.get(column, ()) if not self.facts[at].is_total]
            size = self.sizes.__getitem__
            self._extremes[column] = (max(cells, key=size), min(cells, key=size)) if len(cells) > 2 else (None, None)
        return self._extremes[column]

    def _index_terms(self) -> None:
        places: dict[int, int] = {}
        bags: list[Bag] = []

        def place(bag: Bag) -> int:
            if id(bag) not in places:
                places[id(bag)] = len(bags)
                bags.append(bag)
            return places[id(bag)]

        self.piece_bags = np.array([place(piece.terms) for piece in self.pieces], np.intp)
        self.fact_bags = np.array([list(map(place, fact.label)) for fact in self.facts], np.intp).reshape(-1, 5)
        counts = Counter(term for piece in self.pieces for term in piece.terms)
        self.postings: dict[str, tuple[list[int], list[float]]] = {}
        for at, bag in enumerate(bags):
            for term, tie in bag.items():
                holders, ties = self.postings.get(term) or self.postings.setdefault(term, ([], []))
                holders.append(at)
                ties.append(tie)
        # The words of column headers that may be abbreviations, by their first letter.
        self.short_terms: dict[str, list[str]] = {}
        headers = {id(fact.label.across): fact.label.across for fact in self.facts if fact.column >= 0}
        for term in sorted({term for bag in headers.values() for term in bag}):
            if len(term) <= _ABBREVIATION and term.isalpha():
                self.short_terms.setdefault(term[0], []).append(term)
        # From 1 for a term of one piece, towards 0 for one that all of many pieces have.
        many = len(self.pieces) + 2
        self.rarity = {term: log(1 + many / (counts[term] or 1)) / log(1 + many) for term in self.postings}
        self.bag_weights = np.array([sum(self.rarity[term] * tie for term, tie in bag.items()) for bag in bags])


def size_of(mention: Mention) -> float:
    """Roughly what a figure comes to, in its dimension's base unit and with a share in percent."""
    low, high = mention.interval[:2]
    value = next((number for number in (mention.value, low, high) if number is not None), 0)
    if mention.unit:
        value = value * mention.unit.factor + mention.unit.offset
    elif mention.kind != "percent" and family(mention) == "share":
        value = value * 100
    return float(max(-_LARGEST, min(_LARGEST, value)))


def written(mention: Mention) -> float:
    """A figure's number, whatever its unit. NaN, which equals nothing, for a range."""
    return nan if mention.value is None else float(max(-_LARGEST, min(_LARGEST, mention.value)))


@lru_cache(maxsize=32)
def index_of(document: Document) -> FactIndex:
    """The document's facts. They are built on demand, since the word-for-word rule does without."""
    return FactIndex(document)
