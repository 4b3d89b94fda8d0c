"""The facts of a document as arrays, for the kernels."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import count

import numpy as np

from solver.symbolic.facts.fact import Fact, Piece
from solver_kernels.candidate_features import FACT, NONE, ROLES, groups

_ROLES = {name: at for at, name in enumerate(ROLES)}


class Records:
    def __init__(self, facts: Sequence[Fact], pieces: Sequence[Piece], families: list[str], sizes: list[float]) -> None:
        years: list[int] = []
        periods = {}
        for period in {fact.period for fact in facts}:
            periods[period] = len(years), len(years) + len(period)
            years += sorted(period)
        codes: dict[Hashable, int] = defaultdict(count(NONE + 1).__next__, {None: NONE})
        columns: dict[Hashable, int] = defaultdict(count(NONE + 1).__next__)
        records = []
        for fact, family, size in zip(facts, families, sizes, strict=True):
            mention, row, (first_year, end_year) = fact.mention, pieces[fact.piece].row, periods[fact.period]
            column = columns[fact.piece - row, fact.column] if fact.column >= 0 else NONE
            records.append((
                fact.piece, row, fact.column, column, first_year, end_year,
                codes[family], codes[mention.noun], codes[mention.unit], _ROLES[fact.role], fact.direction,
                mention.kind == "number", family == "share", fact.is_total, fact.status is not None,
                mention.bound is not None, size,
            ))  # fmt: skip
        self._codes = codes
        self.facts, self.years = np.array(records, FACT), np.array(years, np.int64)
        self.pieces = groups(self.facts, self.facts["piece"].copy(), len(pieces))
        self.columns = groups(self.facts, self.facts["table_column"].copy(), len(columns) + 1)

    def code(self, value: Hashable) -> int:
        """Of a family, a noun or a unit. One that no fact has is like none of theirs."""
        return self._codes.get(value, -1)
