"""Lists what a claimed figure might mean. It goes by the words and by the figure's kind, never by its value."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from solver.symbolic.arithmetic import operations as op
from solver.symbolic.arithmetic.operations import Operation
from solver.symbolic.choosers.candidates.claim import COMPARING, EXTREME, Claim, Target
from solver.symbolic.choosers.candidates.counts import RowCount, item_counts, row_counts
from solver.symbolic.choosers.candidates.overlap import COVERS, Covers, Overlap
from solver.symbolic.facts.fact import Fact
from solver.symbolic.facts.index import written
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
_NO_AMOUNTS = (*TIME_KINDS, "ordinal", "vague")


class Candidate(NamedTuple):
    """A formula over facts. A stated figure is the formula of one fact."""

    operation: Operation
    operands: tuple[int, ...]  # places in the index
    rows: RowCount | None = None
    given: int | None = None  # the target that is its last operand


def is_named_by(fact: Fact, target: Target) -> bool:
    """Whether the claimed figure repeats a header or a row's label, and so only says which cell is meant."""
    return fact.role == "label" and fact.mention.interval == target.mention.interval


class Proposer:
    def __init__(self, claim: Claim, target: Target, overlap: Overlap, covers: Covers) -> None:
        self.claim, self.target, self.overlap, self.covers = claim, target, overlap, covers
        self.index = index = overlap.index
        self.facts, self.families, self.sizes = index.facts, index.families, index.sizes.tolist()
        in_period = [_SAME_PERIOD * (not claim.years.isdisjoint(fact.period)) for fact in self.facts]
        rough = covers.values @ _ROUGH_WEIGHTS + np.array(in_period, np.float32)
        self.rough = rough.tolist()
        self.by_words: list[int] = np.argsort(-rough, kind="stable").tolist()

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
        yield from (Candidate(op.STATED, (at,)) for at in islice(filter(self._may_be_stated, self.by_words), _STATED))
        named = (at for at in self.by_words if is_named_by(self.facts[at], self.target))
        yield from (Candidate(op.STATED, (at,)) for at in islice(named, 1))
        if self.target.is_time:
            return
        anchors = self._anchors()
        if claimed.kind == "ordinal":
            for at in (at for at in anchors if self.facts[at].column >= 0):
                yield from (Candidate(rank, (at,)) for rank in (op.RANK_FROM_TOP, op.RANK_FROM_BOTTOM))
            return
        for a, b in self._pairs(anchors):
            if self._are_alike(a, b):
                yield from self._of_like_amounts(*((a, b) if abs(self.sizes[a]) >= abs(self.sizes[b]) else (b, a)))
            yield from self._of_unlike_amounts(a, b)
            yield from self._of_unlike_amounts(b, a)
        for at in anchors:
            yield from self._of_one(at)
        yield from self._with_given_amounts(anchors[:4])
        for at in anchors[:3]:
            for items in self._lists(at):
                if 2 < len(items) <= _MOST_ITEMS and self._fits(at):
                    yield from (Candidate(operation, tuple(items)) for operation in (op.SUM, op.AVERAGE))
        if self.target.family == "time" or claimed.kind == "number":
            yield from self._durations()
        if self.target.family == "count":
            yield from (Candidate(op.COUNT, (), count) for count in row_counts(self.claim, self.target, self.index))
        if self.target.family in ("count", "multiple") and self.index.table_starts:  # "twice" is a multiple
            lists = item_counts(self.index, self.overlap.in_pieces(), self.claim.terms)
            yield from (Candidate(op.ITEMS, (), count) for count in lists)

    def _may_be_stated(self, at: int) -> bool:
        kind = self.facts[at].mention.kind
        if self.target.is_time:
            return kind in TIME_KINDS and (kind == "clock") == (self.target.mention.kind == "clock")
        return kind not in TIME_KINDS and (self._fits(at) or self.facts[at].column < 0)

    def _fits(self, at: int) -> bool:
        """Whether the fact is of the claimed kind, or one of the two is a bare number."""
        families = {self.families[at], self.target.family}
        kinds = self.facts[at].mention.kind, self.target.mention.kind
        return len(families) == 1 or "number" in kinds or families == {"share", "points"}

    def _is_amount(self, at: int) -> bool:
        fact = self.facts[at]
        return fact.role != "label" and fact.mention.kind not in _NO_AMOUNTS and not fact.mention.negated

    def _are_alike(self, a: int, b: int) -> bool:
        is_bare = "number" in (self.facts[a].mention.kind, self.facts[b].mention.kind)
        families = {self.families[a], self.families[b]}
        return len(families) == 1 or (is_bare and "share" not in families) or families == {"share", "points"}

    def _anchors(self) -> list[int]:
        return list(islice(filter(self._is_amount, self.by_words), _ANCHORS))

    def _peers(self, at: int, in_column: bool) -> list[int]:
        """The like amounts of a fact's column, or of its row or sentence, with itself."""
        fact = self.facts[at]
        places = self.index.in_column[self.index.column_of(fact)] if in_column else self.index.in_piece[fact.piece]
        return [other for other in places if self._is_amount(other) and self._are_alike(at, other)]

    def _pairs(self, anchors: list[int]) -> list[tuple[int, int]]:
        pairs = [(a, b) for a, b in combinations(anchors, 2) if self._may_meet(a, b)]
        for at in anchors[:5]:
            beside = [other for other in self.index.in_piece[self.facts[at].piece] if self._is_amount(other)]
            partners = self._best(beside, at, _ROW_PARTNERS)
            if self.facts[at].column >= 0:
                column = self._peers(at, in_column=True)
                totals = sorted((other for other in column if self.facts[other].is_total), key=lambda t: abs(t - at))
                largest = max(column, key=lambda other: self.sizes[other])
                partners += [*self._best(column, at, _COLUMN_PARTNERS), *totals[:2], largest]
                partners += [other for other in beside if self.facts[other].is_total][:1]
            pairs += [(min(at, other), max(at, other)) for other in partners if other != at]
        return list(dict.fromkeys((min(pair), max(pair)) for pair in pairs))

    def _best(self, places: Sequence[int], at: int, many: int) -> list[int]:
        others = (other for other in places if other != at)
        return sorted(others, key=lambda other: (-round(self.rough[other], 2), abs(other - at)))[:many]

    def _may_meet(self, a: int, b: int) -> bool:
        """Two cells of one table meet only in a row or in a column."""
        first, second = self.facts[a], self.facts[b]
        if first.column < 0 or second.column < 0 or first.piece == second.piece or first.column == second.column:
            return True
        return self.index.column_of(first)[0] != self.index.column_of(second)[0]

    def _of_like_amounts(self, larger: int, smaller: int) -> Iterator[Candidate]:
        in_order = min(larger, smaller), max(larger, smaller)
        if self._fits(larger):
            yield Candidate(op.DIFFERENCE, (larger, smaller))
            yield from (Candidate(operation, in_order) for operation in (op.SUM, op.AVERAGE))
        if self.target.family == "share":
            yield Candidate(op.PERCENT_ABOVE, (larger, smaller))
            yield from (Candidate(operation, (smaller, larger)) for operation in (op.PERCENT_BELOW, op.SHARE))
            is_of_a_row = self.facts[larger].column != self.facts[smaller].column
            if self.families[larger] != "share" and not (self.facts[larger].is_total or is_of_a_row):
                yield from (Candidate(op.SHARE_OF_BOTH, pair) for pair in (in_order, in_order[::-1]))
        if self.target.mention.kind in ("multiple", "number"):
            yield from (Candidate(op.RATIO, pair) for pair in (in_order, in_order[::-1]))

    def _of_unlike_amounts(self, a: int, b: int) -> Iterator[Candidate]:
        if self.families[a] == "share" or self.target.family in ("share", "points", "multiple"):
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
                yield from (Candidate(operation, (a, b)) for operation in (op.EACH, op.PRODUCT))

    def _of_one(self, at: int) -> Iterator[Candidate]:
        if self.target.family == "share" and self.families[at] == "share" and 0 <= self.sizes[at] <= 100:
            yield Candidate(op.REST, (at,))
        if self.target.family == "share" and self.facts[at].mention.kind == "number" and 0 < self.sizes[at] < 1:
            yield Candidate(op.REDUCTION, (at,))

    def _with_given_amounts(self, anchors: list[int]) -> Iterator[Candidate]:
        """A rate or a share of the evidence, applied to an amount that only the claim gives."""
        if self.target.family in ("share", "points", "multiple"):
            return
        for given, other in enumerate(self.claim.targets):
            mention = other.mention
            is_an_amount = other.is_figure and mention.kind not in _NO_AMOUNTS and other.family != "share"
            if other is self.target or not is_an_amount or mention.bound or written(mention) in self.index.written:
                continue
            for at in anchors:
                unit = self.facts[at].mention.unit
                if self.families[at] == "share" and other.family == self.target.family:
                    yield Candidate(op.PART_OF_GIVEN, (at,), given=given)
                elif other.family != self.target.family and (self._fits(at) or (unit and unit.per)):
                    yield Candidate(op.PRODUCT_WITH_GIVEN, (at,), given=given)

    def _lists(self, at: int) -> Iterator[list[int]]:
        """The runs of items that a fact stands in: all of its row or column, its section, and those that are named."""
        fact = self.facts[at]
        row = [other for other in self._peers(at, in_column=False) if self.facts[other].role == fact.role]
        yield (row := [other for other in row if self.facts[other].is_total == fact.is_total])
        if fact.column < 0:
            yield sorted(other for other in self._anchors() if self._are_alike(at, other))
            yield sorted([other for other in self._anchors() if self._are_alike(at, other)][:3])
            return
        column = [other for other in self._peers(at, in_column=True) if not self.facts[other].is_total]
        yield column
        yield [other for other in column if self.facts[other].label.section is fact.label.section]
        for items, bag in ((row, "across"), (column, "near")):
            covered = self.covers.column(f"{bag} is covered")
            yield [other for other in items if covered[other] > _NAMED]
            yield sorted([at, *self._best(items, at, 2)])
            if years := self.claim.years:
                yield [o for o in items if any(min(years) <= year <= max(years) for year in self.facts[o].period)]

    def _durations(self) -> Iterator[Candidate]:
        times = list(islice((at for at in self.by_words if self.facts[at].mention.kind in TIME_KINDS), _TIMES))
        yield from (Candidate(op.DURATION, (at,)) for at in times if self.facts[at].mention.bound == "range")
        for a, b in combinations(sorted(times), 2):
            if (self.facts[a].mention.kind == "clock") == (self.facts[b].mention.kind == "clock"):
                yield Candidate(op.DURATION, (a, b))

    def _comparisons(self) -> Iterator[Candidate]:
        for a, b in self._pairs(self._anchors()):
            if self._are_alike(a, b):
                yield from (Candidate(op.COMPARISON, pair) for pair in ((a, b), (b, a)))

    def _extremes(self) -> Iterator[Candidate]:
        for at in islice(filter(self._is_amount, self.by_words), 2 * _ANCHORS):
            if self.facts[at].column >= 0:
                yield Candidate(op.EXTREME_OF_COLUMN, (at,))
            if len(self._peers(at, in_column=False)) > 1:
                yield Candidate(op.EXTREME_OF_ROW, (at,))
