"""Judges sharded data on a Ray cluster, with one solver in each actor."""

import logging
import os
import pickle
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from importlib.util import find_spec
from itertools import chain, count, islice
from pathlib import Path
from typing import Any
from unittest import mock

from solver.chunks import chunked
from solver.errors import InputError, SettingsError, SolverError
from solver.files import Layout, Row, read_rows
from solver.files.fields import RowMaker, find_fields
from solver.files.formats import JsonLines
from solver.files.jsontext import to_json
from solver.finding import LABELS
from solver.pipeline import Judged, Pipeline
from solver.settings import Settings
from solver.startup import import_spacy_without_torch
from solver.verdict import error_record

if not (find_spec("ray") and find_spec("pyarrow")):
    raise SettingsError("running on Ray needs Ray Data: install solver with its `ray` extra")

import pyarrow as pa
import pyarrow.parquet as pq

__all__ = ["BatchSolver", "connected", "predict_on_ray"]

Parcel = dict[str, bytes]  # a row of a Ray data set that holds one object of ours

_CHUNKS_A_PART = 8  # A part is one actor's task and one output file: up to 2,048 rows.
_DONE_FILE = "_SUCCESS"

_SPAN = [("in", pa.string()), *((name, pa.int64()) for name in ("passage", "start", "end")), ("text", pa.string())]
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


class BatchSolver:
    """A class for `Dataset.map_batches`: a batch of pairs in, an Arrow table of their records out, row for row.

    Args:
        premise_field, hypothesis_field, id_field: the columns to read, where their names are not the usual ones.
        keep: columns to carry through, in the struct `input`.
        options: the keywords of `Solver`.
    """

    def __init__(
        self,
        *,
        premise_field: str | None = None,
        hypothesis_field: str | None = None,
        id_field: str | None = None,
        keep: Sequence[str] = (),
        **options: Any,
    ) -> None:
        self._layout = Layout(premise=premise_field, hypothesis=hypothesis_field, id=id_field, keep=tuple(keep))
        self._pipeline = Pipeline(Settings(**options))

    def __call__(self, batch: Any) -> pa.Table:
        table = pa.table(batch)
        make_row = RowMaker(self._layout)
        rows = [make_row(line, record) for line, record in enumerate(table.to_pylist(), 1)]
        judged = list(chain.from_iterable(self._pipeline.run(chunked(rows), dict)))
        # A row's place in a batch says nothing of its place in a file.
        return _records_table(judged, table.schema, self._layout).drop_columns("line")


def predict_on_ray(
    address: str,
    source: str,
    output: str,
    options: Mapping[str, Any] | None = None,
    layout: Layout | None = None,
    output_format: str = "jsonl",
    gpus: float = 0,
) -> tuple[int, int]:
    """Judge a file, or a folder of shards, into a new folder of shards. Returns the counts of rows and of failures.

    `options` are the keywords of `Solver`, where `workers` above 1 is the number of actors: otherwise they fill the
    cluster. `gpus` is each actor's share of a GPU.
    """
    settings = Settings(**(options or {}))
    if output_format not in ("jsonl", "parquet") or gpus < 0:
        raise SettingsError("on Ray, the output format must be jsonl or parquet, and the share of a GPU 0 or more")
    if settings.device.startswith("cuda") and not gpus:
        raise SettingsError("Ray hides the GPUs from an actor that has not asked for one: add --ray-gpus 1")
    shards, folder = _shards(source), Path(output).resolve()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise SettingsError(f"on Ray, the output must be a new or empty folder, and {output} is not")

    with connected(address):
        job = _Job(settings, layout or Layout(), folder, output_format)
        counts = job.run(shards, gpus)
    for draft in folder.glob(".*.partial"):  # left by actors that died
        draft.unlink()
    (folder / _DONE_FILE).touch()
    return sum(rows for rows, _ in counts), sum(failed for _, failed in counts)


@contextmanager
def connected(address: str) -> Iterator[None]:
    """Use the Ray that this process is connected to, or else connect to `address`. "local" starts a private one."""
    import ray

    if ray.is_initialized():
        yield
        return
    with ExitStack() as stack:
        private = stack.enter_context(_on_loopback()) if address == "local" else {}
        stack.callback(ray.shutdown)
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **private)
        except (ConnectionError, ValueError, RuntimeError) as error:
            raise SettingsError(f"cannot connect to Ray at {address!r}: {error}") from error
        yield


@contextmanager
def _on_loopback() -> Iterator[dict[str, Any]]:
    """Yield the keywords of `ray.init` for a Ray that neither listens beyond this machine nor calls out of it."""
    variables = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}  # also read on Linux
    with (
        mock.patch.dict(os.environ, variables),
        mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),  # read when Ray was imported
        # With the dashboard and usage reports off, Ray still starts this server, whose one act is then to ask the
        # clouds' metadata addresses where it is running. No setting stops that, and Ray Data does not need it.
        mock.patch("ray._private.services.start_api_server", return_value=(None, None)),
    ):
        yield {"include_dashboard": False, "_node_ip_address": "127.0.0.1"}


def _shards(source: str) -> list[Path]:
    path = Path(source).resolve()
    if path.is_file():
        return [path]
    # As in Spark and Arrow, names that start with "." or "_" are not data.
    found = [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file() and not any(part.startswith((".", "_")) for part in file.relative_to(path).parts)
    ]
    if not found:
        raise InputError(f"on Ray, the input must be a file or a folder of files, and {source} is neither")
    return found


class _Job:
    """Tasks cut the shards into parts, and actors judge them.

    Each part is written whole, under a name that depends on the input alone. So a part that Ray runs twice is still
    there once.
    """

    def __init__(self, settings: Settings, layout: Layout, folder: Path, output_format: str) -> None:
        self.settings, self.layout, self.folder, self.output_format = settings, layout, folder, output_format

    def run(self, shards: Sequence[Path], gpus: float) -> list[tuple[int, int]]:
        import ray
        import ray.data

        pool = ray.data.ActorPoolStrategy(size=self._actors(ray.cluster_resources(), gpus))
        self.folder.mkdir(parents=True, exist_ok=True)
        items = [{"number": number, "path": str(path)} for number, path in enumerate(shards)]
        dataset = ray.data.from_items(items, override_num_blocks=len(items))
        dataset.context.target_max_block_size = 1  # a block for each part, so that one large shard feeds every actor
        # The readers claim no CPU, or they would wait for ever on a cluster that the actors have filled.
        parts = dataset.flat_map(self.parts, num_cpus=0)
        outcomes = parts.map(_PartWriter, fn_constructor_args=[self], compute=pool, num_cpus=1, num_gpus=gpus)
        finished: Any = iter(outcomes.iter_rows())
        try:
            with closing(finished):  # so that an error stops the other actors now
                return [_unpacked(outcome) for outcome in finished]
        except ray.exceptions.RayError as error:
            raise SolverError(f"the run failed on Ray: {error}") from error

    def parts(self, shard: Mapping[str, Any]) -> Iterator[Parcel]:
        path = Path(shard["path"])
        chunks = filter(None, chunked(read_rows(path, self.layout)))
        try:
            for number in count():
                if not (part := list(islice(chunks, _CHUNKS_A_PART))):
                    return
                name = f"{shard['number']:05}-{path.name.partition('.')[0]}-{number:06}.{self.output_format}"
                yield _packed((path, name, part))
        except InputError as error:
            yield _packed(error)

    def _actors(self, resources: Mapping[str, float], gpus: float) -> int:
        room = int(min(resources.get("CPU", 0), resources.get("GPU", 0) / gpus if gpus else float("inf")))
        if self.settings.workers > room:
            raise SettingsError(
                f"the cluster has room for {room} actors of 1 CPU and {gpus:g} GPUs each, not {self.settings.workers}"
            )
        return room if self.settings.workers == 1 else self.settings.workers


class _PartWriter:
    def __init__(self, job: _Job) -> None:
        if job.settings.mode != "neural":
            import_spacy_without_torch()
        self._job = job
        self._pipeline = Pipeline(replace(job.settings, workers=1))

    def __call__(self, part: Parcel) -> Parcel:
        try:
            return _packed(self._write(*_unpacked(part)))
        except (SolverError, OSError) as error:
            return _packed(error)

    def _write(self, shard: Path, name: str, chunks: list[list[Row]]) -> tuple[int, int]:
        job = self._job
        as_lines = job.output_format == "jsonl"
        results = self._pipeline.run(chunks, JsonLines.encode if as_lines else dict)
        judged = list(chain.from_iterable(results))
        draft = job.folder / f".{uuid.uuid4().hex}.partial"
        if as_lines:
            draft.write_bytes(JsonLines().lines(judged))
        else:
            pq.write_table(_records_table(judged, _schema_of(shard), job.layout), draft)
        draft.replace(job.folder / name)
        return len(judged), sum(isinstance(result, InputError) for _, result in judged)


def _packed(value: object) -> Parcel:
    # Arrow would force the ids, which may be any JSON, into one type. Errors travel this way too, since one that is
    # raised in an actor reaches the driver only as the text of a traceback.
    return {"pickle": pickle.dumps(value)}


def _unpacked(parcel: Parcel) -> Any:
    value = pickle.loads(parcel["pickle"])
    if isinstance(value, Exception):
        raise value
    return value


def _schema_of(shard: Path) -> pa.Schema | None:
    try:
        return pq.read_schema(shard)
    except pa.ArrowInvalid:  # not Parquet
        return None


def _records_table(judged: Judged, source: pa.Schema | None, layout: Layout) -> pa.Table:
    """Every table of a run has the same schema, whatever its rows hold."""
    records = [
        error_record(None, row.line, str(result)) if isinstance(result, InputError) else result
        for row, result in judged
    ]
    ids, kept = _carried([row for row, _ in judged], source, layout)
    table = pa.Table.from_pylist(records, _VERDICT_SCHEMA).add_column(0, "id", ids)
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
