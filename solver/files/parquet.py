"""Rows from Parquet."""

from collections.abc import Iterator
from typing import Any

from solver.errors import InputError
from solver.files.fields import Layout, RowMaker, find_columns
from solver.row import Row

_BATCH_ROWS = 1024


def parquet_rows(file: Any, layout: Layout) -> Iterator[Row]:
    """A row's `line` is its position, from 1."""
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError as error:
        raise InputError("reading Parquet needs pyarrow: install solver with its `parquet` extra") from error

    make, line = RowMaker(layout), 0
    try:
        table = pyarrow.parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        *needed, kept = find_columns(table.schema_arrow.names, layout)
        columns = [name for name in table.schema_arrow.names if name in needed or name in kept.values()]
        for batch in table.iter_batches(_BATCH_ROWS, columns=columns, use_threads=False):
            for record in _convertible(pyarrow.table(batch)).to_pylist():
                line += 1
                yield make(line, record)
    except (pyarrow.ArrowException, OSError, OverflowError) as error:
        raise InputError(f"the Parquet file is damaged or cut off after {line:,} rows: {error}") from error


def _convertible(table: Any) -> Any:
    """Only pandas has Python types for nanoseconds, so without it they are read as text, with every digit."""
    import pyarrow

    schema = pyarrow.schema(map(_without_nanoseconds, table.schema))
    if schema == table.schema:
        return table
    try:
        import pandas  # noqa: F401
    except ImportError:
        return table.cast(schema)
    return table


def _without_nanoseconds(field: Any) -> Any:
    import pyarrow

    kind = field.type
    if getattr(kind, "unit", None) == "ns":
        kind = pyarrow.string()
    elif pyarrow.types.is_struct(kind):
        kind = pyarrow.struct(map(_without_nanoseconds, kind))
    elif pyarrow.types.is_map(kind):
        kind = pyarrow.map_(_without_nanoseconds(kind.key_field), _without_nanoseconds(kind.item_field))
    elif hasattr(kind, "value_field") and (item := _without_nanoseconds(kind.value_field)) != kind.value_field:
        kind = pyarrow.large_list(item)
    return field.with_type(kind)
