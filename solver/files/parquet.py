"""Rows from Parquet."""

from collections.abc import Iterator
from typing import Any

from solver.errors import InputError
from solver.files.fields import Layout, RowMaker, find_columns
from solver.row import Row

Record = dict[str, Any]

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
        stored, index = table.schema_arrow.names, range_index(table)
        *needed, kept = find_columns([*stored, *index], layout)
        columns = [name for name in stored if name in needed or name in kept.values()]
        for batch in table.iter_batches(_BATCH_ROWS, columns=columns, use_threads=False):
            for record, fault in _records(_convertible(pyarrow.table(batch))):
                record.update((name, numbers[line]) for name, numbers in index.items())
                line += 1
                yield make.failed(line, record, fault) if fault else make(line, record)
    except (pyarrow.ArrowException, OSError, OverflowError) as error:
        raise InputError(f"the Parquet file is damaged or cut off after {line:,} rows: {error}") from error


def range_index(file: Any) -> dict[str, range]:
    """pandas stores a named index of evenly spaced integers, such as ids from 1, as a note and not as a column."""
    schema = file.schema_arrow
    try:
        levels = (schema.pandas_metadata or {}).get("index_columns", ())
        notes = [level for level in levels if isinstance(level, dict) and isinstance(level.get("name"), str)]
        ranges = {note["name"]: range(note["start"], note["stop"], note["step"]) for note in notes}
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"the pandas metadata of the Parquet file is damaged ({error!r})") from error
    # Arrow keeps the note when rows are dropped, and then it no longer says which row has which number.
    return {
        name: numbers
        for name, numbers in ranges.items()
        if len(numbers) == file.metadata.num_rows and name not in schema.names
    }


def _records(table: Any) -> list[tuple[Record, InputError | None]]:
    """A value that Python has no form for, such as a date past the year 9999, spoils only its own row."""
    try:
        return [(record, None) for record in table.to_pylist()]
    except (ValueError, OverflowError):
        return [_record(table, row) for row in range(len(table))]


def _record(table: Any, row: int) -> tuple[Record, InputError | None]:
    record, fault = dict.fromkeys(table.column_names), None
    for name, column in zip(table.column_names, table.columns, strict=True):
        try:
            record[name] = column[row].as_py()
        except (ValueError, OverflowError) as error:
            fault = InputError(f"{name!r} holds a {column.type} value that cannot be read: {error}")
    return record, fault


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
