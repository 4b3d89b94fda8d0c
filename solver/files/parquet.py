"""Rows from Parquet."""

import io
import shutil
import tempfile
from collections.abc import Iterator
from typing import Any

from solver.errors import InputError
from solver.files.fields import Layout, RowMaker, check_named_columns, find_fields
from solver.row import Row

_BATCH_ROWS = 1024


def parquet_rows(stream: io.BufferedIOBase, layout: Layout) -> Iterator[Row]:
    """A row's `line` is its position, from 1."""
    if stream.seekable():
        yield from _rows(stream, layout)
    else:  # Parquet keeps its index at the end
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(stream, copy)
            yield from _rows(copy, layout)


def _rows(file: Any, layout: Layout) -> Iterator[Row]:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError as error:
        raise InputError("reading Parquet needs pyarrow: install solver with its `parquet` extra") from error

    make, line = RowMaker(layout), 0
    try:
        table = pyarrow.parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        *needed, kept = find_fields(table.schema_arrow.names, layout)
        check_named_columns(table.schema_arrow.names, layout)
        columns = [name for name in table.schema_arrow.names if name in needed or name in kept.values()]
        for batch in table.iter_batches(_BATCH_ROWS, columns=columns, use_threads=False):
            for record in batch.to_pylist():
                line += 1
                yield make(line, record)
    except (pyarrow.ArrowException, OSError, OverflowError) as error:
        raise InputError(f"the Parquet file is damaged or cut off after {line:,} rows: {error}") from error
