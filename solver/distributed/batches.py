"""The solver as a step of the user's own Ray Data pipeline."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import pyarrow as pa

from solver.distributed.actors import within_grant
from solver.distributed.arrow import records_table
from solver.files.fields import Layout, RowMaker, check_named_columns
from solver.runtime.chunks import chunked
from solver.runtime.pipeline import Pipeline
from solver.settings import Settings


class BatchSolver:
    """A class for `Dataset.map_batches`: a batch of pairs in, an Arrow table of their records out, row for row.

    Args:
        premise_field, hypothesis_field, id_field: the columns to read, where their names are not the usual ones.
        question_field: the column of the questions that the hypotheses answer.
        keep: columns to carry through, in the struct `input`.
        options: the keywords of `Solver`.
    """

    def __init__(
        self,
        *,
        premise_field: str | None = None,
        hypothesis_field: str | None = None,
        question_field: str | None = None,
        id_field: str | None = None,
        keep: Sequence[str] = (),
        **options: Any,
    ) -> None:
        self._layout = Layout(
            premise=premise_field, hypothesis=hypothesis_field, question=question_field, id=id_field, keep=tuple(keep)
        )
        self._settings = within_grant(Settings(**options))
        self._pipeline = Pipeline(self._settings)

    def __call__(self, batch: Any) -> pa.Table:
        table = pa.table(batch)
        check_named_columns(table.schema.names, self._layout)
        make_row = RowMaker(self._layout)
        rows = [make_row(line, record) for line, record in enumerate(table.to_pylist(), 1)]
        judged = list(chain.from_iterable(self._pipeline.run(chunked(rows), dict)))
        # A row's place in a batch says nothing of its place in a file.
        return records_table(judged, table.schema, self._layout, self._settings.breakdown).drop_columns("line")
