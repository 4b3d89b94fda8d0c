"""`solver predict --ray`: a folder of shards in, and a folder of shards out."""

import pickle
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from solver.distributed.actors import within_grant
from solver.distributed.arrow import records_table, schema_of
from solver.distributed.connection import connected
from solver.errors import InputError, SettingsError, SolverError
from solver.files import Layout, Row, read_rows
from solver.files.formats import JsonLines
from solver.runtime.chunks import chunked
from solver.runtime.pipeline import Pipeline
from solver.runtime.startup import import_spacy_without_torch
from solver.settings import Settings

Parcel = dict[str, bytes]  # a row of a Ray data set that holds one object of ours

_CHUNKS_A_PART = 8  # A part is one actor's task and one output file: up to 2,048 rows.
_DONE_FILE = "_SUCCESS"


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
        raise SettingsError("an actor may use only a GPU that it has asked Ray for: add --ray-gpus 1")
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
        except SolverError as error:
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
        import_spacy_without_torch()
        self._job = job
        self._pipeline = Pipeline(within_grant(replace(job.settings, workers=1)))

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
            pq.write_table(records_table(judged, schema_of(shard), job.layout, job.settings.breakdown), draft)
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
