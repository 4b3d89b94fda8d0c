"""Records as Arrow tables."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from solver.errors import InputError
from solver.files import Layout, Row
from solver.files.fields import find_fields
from solver.files.jsontext import to_json
from solver.files.parquet import range_index
from solver.finding import LABELS
from solver.runtime.pipeline import Judged
from solver.verdict import error_record

_PLACE = [("start", pa.int64()), ("end", pa.int64()), ("text", pa.string())]
_SPAN = [("in", pa.string()), ("passage", pa.int64()), *_PLACE]
_FIGURE = [
    *_PLACE,
    *((name, pa.string()) for name in ("status", "expected", "calculation")),
    ("evidence", pa.list_(pa.struct([("passage", pa.int64()), *_PLACE]))),
]
_CLAIM = [
    *_PLACE,
    ("label", pa.string()),
    ("confidence", pa.float64()),
    ("explanation", pa.string()),
    ("figures", pa.list_(pa.struct(_FIGURE))),
]
_VERDICT_SCHEMA = pa.schema(
    [
        ("label", pa.string()),
        ("confidence", pa.float64()),
        ("probabilities", pa.struct([(label, pa.float64()) for label in LABELS])),
        ("route", pa.string()),
        ("method", pa.string()),
        ("abstained", pa.bool_()),
        ("explanation", pa.string()),
        ("evidence", pa.list_(pa.struct(_SPAN))),
        ("warnings", pa.list_(pa.struct([("code", pa.string()), ("message", pa.string())]))),
        ("line", pa.int64()),
        ("error", pa.string()),
    ]
)
_BREAKDOWN_SCHEMA = _VERDICT_SCHEMA.append(pa.field("claims", pa.list_(pa.struct(_CLAIM))))


def schema_of(shard: Path) -> pa.Schema | None:
    """The schema of a Parquet file, or None for any other."""
    try:
        with pq.ParquetFile(shard) as file:
            return pa.schema([*file.schema_arrow, *(pa.field(name, pa.int64()) for name in range_index(file))])
    except pa.ArrowInvalid:
        return None


def records_table(judged: Judged, source: pa.Schema | None, layout: Layout, breakdown: bool = False) -> pa.Table:
    """Every table of a run has the same schema, whatever its rows hold."""
    records = [
        error_record(None, row.line, str(result)) if isinstance(result, InputError) else result
        for row, result in judged
    ]
    ids, kept = _carried([row for row, _ in judged], source, layout)
    schema = _BREAKDOWN_SCHEMA if breakdown else _VERDICT_SCHEMA
    table = pa.Table.from_pylist(records, schema).add_column(0, "id", ids)
    return table.append_column("input", kept) if layout.keep else table


def _carried(rows: Sequence[Row], source: pa.Schema | None, layout: Layout) -> tuple[pa.Array, pa.Array]:
    """The ids and the kept columns: in the source's own types, or as text where the source has none."""
    if source is None:
        ids, kept = [_text(row.id) for row in rows], [_text(row.kept) for row in rows]
        return pa.array(ids, pa.string()), pa.array(kept, pa.string())
    fields = find_fields(source.names, layout)
    id_type = source.field(fields.id).type if fields.id else pa.string()
    kept_type = pa.struct([source.field(name).with_name(key) for key, name in fields.kept.items()])
    return pa.array([row.id for row in rows], id_type), pa.array([row.kept for row in rows], kept_type)


def _text(value: object) -> bytes | None:
    if value is None:
        return None
    return value.encode(errors="backslashreplace") if isinstance(value, str) else to_json(value)
