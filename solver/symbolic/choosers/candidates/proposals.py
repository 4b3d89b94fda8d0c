"""Lists what a claimed figure might mean. It goes by the words and by the figure's kind, never by its value."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from solver.symbolic.arithmetic import operations as op
from solver.symbolic.arithmetic.operations import Operation
from solver.symbolic.choosers.candidates.claim import COMPARING, EXTREME, Claim, Target
from solver.symbolic.choosers.candidates.counts import RowCount, item_counts, row_counts
from solver.symbolic.choosers.candidates.overlap import COVERS, Covers, Overlap, floats
from solver.symbolic.facts.index import NO_AMOUNTS, written
from solver.symbolic.facts.terms import word_terms
from solver.symbolic.reading import TIME_KINDS

_STATED = 36  # facts proposed as they stand
_ANCHORS = 7  # facts that calculations are built round
_ROW_PARTNERS, _COLUMN_PARTNERS = 3, 3
_MOST_ITEMS = 60  # of one sum
_TIMES = 6
_NAMED = 0.6  # the share of a label's words that the claim has, when it names that row or column
_ROUGH = {"label covers all": 1, "label covers close": 1, "near is covered": 0.5, "across is covered": 0.25}
_ROUGH |= {"near is alike": 1, "across is alike": 1, "near covers all": 0.5, "section is covered": 0.15}
_ROUGH_WEIGHTS = np.array([_ROUGH.get(name, 0) for name in COVERS], np.float32)
_SAME_PERIOD = 0.15
_OF_A_WHOLE = ("share", "points")  # families that may stand for each other
_RELATIVE = (*_OF_A_WHOLE, "multiple")


class Candidate(NamedTuple):
    """A formula over facts. A stated figure is the formula of one fact."""

    operation: Operation
    operands: tuple[int, ...]  # places in the index
    rows: RowCount | None = None
    given: int | None = None  # the target that is its last operand


@lru_cache(maxsize=1024)
def stated(at: int) -> Candidate:
    return Candidate(op.STATED, (at,))


class Proposer:
    def __init__(self, claim: Claim, target: Target, overlap: Overlap, covers: Covers) -> None:
        self.claim, self.target, self.overlap, self.covers = claim, target, overlap, covers
        self.index = index = overlap.index
        self.facts, self.families, self.sizes = index.facts, index.families, index.sizes.tolist()
        self.kinds, self.is_amount = index.kinds, index.is_amount
        rough = covers.values @ _ROUGH_WEIGHTS
        if claim.years:
            rough += floats([0 if claim.years.isdisjoint(fact.period) else _SAME_PERIOD for fact in self.facts])
        self.rough = rough.tolist()
        self.by_words: list[int] = (-rough).argsort(kind="stable").tolist()
        self.anchors = self._amounts(_ANCHORS)

    def candidates(self) -> list[Candidate]:
        if self.target.family == COMPARING:
            found = self._comparisons()
        elif self.target.family == EXTREME:
            found = self._extremes()
        else:
            found = self._figures()
        return list(dict.fromkeys(found))

    def _figures(self) -> Iterator[Candidate]:
        claimed = self.target.mention
        yield from map(stated, islice(self._may_be_stated(), _STATED))
        # A figure that repeats a header or a row's label may only say which cell is meant.
        if named := self.index.labels.get(claimed.interval):
            yield stated(max(named, key=self.rough.__getitem__))
        if self.target.is_time:
            return
        anchors = self.anchors
        if claimed.kind == "ordinal":
            for at in (at for at in anchors if self.facts[at].column >= 0):
                yield from (Candidate(rank, (at,)) for rank in (op.RANK_FROM_TOP, op.RANK_FROM_BOTTOM))
            return
        for a, b in self._pairs():
            if self._are_alike(a, b):
                yield from self._of_like_amounts(*((a, b) if abs(self.sizes[a]) >= abs(self.sizes[b]) else (b, a)))
            if self.target.family not in _RELATIVE:
                yield from self._of_unlike_amounts(a, b)
                yield from self._of_unlike_amounts(b, a)
        for at in anchors:
            yield from self._of_one(at)
        yield from self._with_given_amounts(anchors[:4])
        lists = (tuple(items) for at in anchors[:3] if self._fits(at) for items in self._lists(at))
        for items in dict.fromkeys(lists):
            if 2 < len(items) <= _MOST_ITEMS:
                yield from (Candidate(op.SUM, items), Candidate(op.AVERAGE, items))
        if self.target.family == "time" or claimed.kind == "number":
            yield from self._durations()
        if self.target.family == "count":
            yield from (Candidate(op.COUNT, (), count) for count in row_counts(self.claim, self.target, self.index))
        if self.target.family in ("count", "multiple") and self.index.table_starts:  # "twice" is a multiple
            counts = item_counts(self.index, self.overlap.in_pieces(), self.claim.terms)
            yield from (Candidate(op.ITEMS, (), count) for count in counts)

    def _may_be_stated(self) -> Iterator[int]:
        kinds, is_clock = self.kinds, self.target.mention.kind == "clock"
        if self.target.is_time:
            return (at for at in self.by_words if kinds[at] in TIME_KINDS and (kinds[at] == "clock") == is_clock)
        amounts = (at for at in self.by_words if kinds[at] not in TIME_KINDS)
        return (at for at in amounts if self.facts[at].column < 0 or self._fits(at))

    def _fits(self, at: int) -> bool:
        """Whether the fact is of the claimed kind, or one of the two is a bare number."""
        own, claimed = self.families[at], self.target.family
        if own == claimed or self.kinds[at] == "number" or self.target.mention.kind == "number":
            return True
        return own in _OF_A_WHOLE and claimed in _OF_A_WHOLE

    def _are_alike(self, a: int, b: int) -> bool:
        first, second = self.families[a], self.families[b]
        if first == second or (first in _OF_A_WHOLE and second in _OF_A_WHOLE):
            return True
        return "number" in (self.kinds[a], self.kinds[b]) and "share" not in (first, second)

    def _amounts(self, many: int) -> list[int]:
        """The likeliest by the words."""
        return list(islice(filter(self.is_amount.__getitem__, self.by_words), many))

    def _peers(self, at: int, in_column: bool) -> list[int]:
        """The like amounts of a fact's column, or of its row or sentence, with itself."""
        fact, families = self.facts[at], self.families
        places = self.index.in_column[self.index.column_of(fact)] if in_column else self.index.in_piece[fact.piece]
        amounts = filter(self.is_amount.__getitem__, places)
        return [other for other in amounts if families[other] == families[at] or self._are_alike(at, other)]

    def _pairs(self) -> list[tuple[int, int]]:
        pairs = [(a, b) for a, b in combinations(self.anchors, 2) if self._may_meet(a, b)]
        for at in self.anchors[:5]:
            beside = list(filter(self.is_amount.__getitem__, self.index.in_piece[self.facts[at].piece]))
            partners = self._best(beside, at, _ROW_PARTNERS)
            if self.facts[at].column >= 0:
                column = self._peers(at, in_column=True)
                totals = sorted([other for other in column if self.facts[other].is_total], key=lambda t: abs(t - at))
                largest = max(column, key=self.sizes.__getitem__)
                partners += [*self._best(column, at, _COLUMN_PARTNERS), *totals[:2], largest]
                partners += [other for other in beside if self.facts[other].is_total][:1]
            pairs += [(at, other) for other in partners if other != at]
        return list(dict.fromkeys([(a, b) if a < b else (b, a) for a, b in pairs]))

    def _best(self, places: Sequence[int], at: int, many: int) -> list[int]:
        """The likeliest of the others to a hundredth, and of those the closest."""
        ranks = [(-round(100 * self.rough[other]), abs(other - at), other) for other in places if other != at]
        return [other for _, _, other in sorted(ranks)[:many]]

    def _may_meet(self, a: int, b: int) -> bool:
        """Two cells of one table meet only in a row or in a column."""
        first, second = self.facts[a], self.facts[b]
        if first.column < 0 or second.column < 0 or first.piece == second.piece or first.column == second.column:
            return True
        return self.index.column_of(first)[0] != self.index.column_of(second)[0]

    def _of_like_amounts(self, larger: int, smaller: int) -> Iterator[Candidate]:
        in_order = (larger, smaller) if larger < smaller else (smaller, larger)
        if self._fits(larger):
            yield Candidate(op.DIFFERENCE, (larger, smaller))
            yield from (Candidate(op.SUM, in_order), Candidate(op.AVERAGE, in_order))
        if self.target.family == "share":
            yield Candidate(op.PERCENT_ABOVE, (larger, smaller))
            yield from (Candidate(op.PERCENT_BELOW, (smaller, larger)), Candidate(op.SHARE, (smaller, larger)))
            is_of_a_row = self.facts[larger].column != self.facts[smaller].column
            if self.families[larger] != "share" and not (self.facts[larger].is_total or is_of_a_row):
                yield from (Candidate(op.SHARE_OF_BOTH, in_order), Candidate(op.SHARE_OF_BOTH, in_order[::-1]))
        if self.target.mention.kind in ("multiple", "number"):
            yield from (Candidate(op.RATIO, in_order), Candidate(op.RATIO, in_order[::-1]))

    def _of_unlike_amounts(self, a: int, b: int) -> Iterator[Candidate]:
        if self.families[a] == "share":
            return
        other, unit = self.facts[b], self.target.mention.unit
        if self.families[b] == "share" and self._fits(a):
            operations = [op.PART, op.LOWERED] if other.direction <= 0 else [op.RAISED, op.BEFORE_RISE]
            operations += [op.BEFORE_FALL] if other.direction < 0 else [op.RAISED] if other.column < 0 else []
            yield from (Candidate(operation, (a, b)) for operation in operations)
        elif self.families[b] != "share" and (other.column < 0 or self.families[a] != self.families[b]):
            own = self.facts[a].mention.unit
            is_rate = bool((unit and unit.per) or (own and own.per))
            if is_rate or (self._fits(a) and other.mention.kind != "money"):
                yield from (Candidate(op.EACH, (a, b)), Candidate(op.PRODUCT, (a, b)))

    def _of_one(self, at: int) -> Iterator[Candidate]:
        if self.target.family == "share" and self.families[at] == "share" and 0 <= self.sizes[at] <= 100:
            yield Candidate(op.REST, (at,))
        if self.target.family == "share" and self.kinds[at] == "number" and 0 < self.sizes[at] < 1:
            yield Candidate(op.REDUCTION, (at,))

    def _with_given_amounts(self, anchors: list[int]) -> Iterator[Candidate]:
        """A rate or a share of the evidence, applied to an amount that only the claim gives."""
        if self.target.family in _RELATIVE:
            return
        for given, other in enumerate(self.claim.targets):
            mention = other.mention
            is_an_amount = other.is_figure and mention.kind not in NO_AMOUNTS and other.family != "share"
            if other is self.target or not is_an_amount or mention.bound or written(mention) in self.index.written:
                continue
            for at in anchors:
                if self.families[at] == "share" and other.family == self.target.family:
                    yield Candidate(op.PART_OF_GIVEN, (at,), given=given)
                elif self._is_a_rate_for(at, other):
                    yield Candidate(op.PRODUCT_WITH_GIVEN, (at,), given=given)

    def _is_a_rate_for(self, at: int, given: Target) -> bool:
        """Whether the units cancel. A price for each of something is no price for each week or kilogram."""
        rate, unit = self.facts[at].mention, given.mention.unit
        if rate.unit and rate.unit.per:
            return unit is not None and unit.dimension == rate.unit.per.dimension
        measure, label = word_terms(self.claim.reading.words[given.mention.last - 1]), self.facts[at].label
        is_named = any(term in label.piece or term in label.across for term in measure)  # as in "$5 per kg"
        cancels = unit is None or is_named or (unit.dimension == "time" and rate.period is not None)
        return cancels and given.family != self.target.family and self._fits(at)

    def _lists(self, at: int) -> Iterator[list[int]]:
        """The runs of items that a fact stands in: all of its row or column, its section, and those that are named."""
        fact = self.facts[at]
        row = [other for other in self._peers(at, in_column=False) if self.facts[other].role == fact.role]
        yield (row := [other for other in row if self.facts[other].is_total == fact.is_total])
        if fact.column < 0:
            alike = [other for other in self.anchors if self._are_alike(at, other)]
            yield from (sorted(alike), sorted(alike[:3]))
            return
        column = [other for other in self._peers(at, in_column=True) if not self.facts[other].is_total]
        yield column
        yield [other for other in column if self.facts[other].label.section is fact.label.section]
        for items, bag in ((row, "across"), (column, "near")):
            is_named = (self.covers.column(f"{bag} is covered") > _NAMED).tolist()
            yield [other for other in items if is_named[other]]
            yield sorted([at, *self._best(items, at, 2)])
            if years := self.claim.years:
                span = set(range(min(years), max(years) + 1))
                yield [other for other in items if not span.isdisjoint(self.facts[other].period)]

    def _durations(self) -> Iterator[Candidate]:
        times = list(islice((at for at in self.by_words if self.kinds[at] in TIME_KINDS), _TIMES))
        yield from (Candidate(op.DURATION, (at,)) for at in times if self.facts[at].mention.bound == "range")
        for a, b in combinations(sorted(times), 2):
            if (self.kinds[a] == "clock") == (self.kinds[b] == "clock"):
                yield Candidate(op.DURATION, (a, b))

    def _comparisons(self) -> Iterator[Candidate]:
        for a, b in self._pairs():
            if self._are_alike(a, b):
                yield from (Candidate(op.COMPARISON, pair) for pair in ((a, b), (b, a)))

    def _extremes(self) -> Iterator[Candidate]:
        for at in self._amounts(2 * _ANCHORS):
            if self.facts[at].column >= 0:
                yield Candidate(op.EXTREME_OF_COLUMN, (at,))
            if len(self._peers(at, in_column=False)) > 1:
                yield Candidate(op.EXTREME_OF_ROW, (at,))
