"""Runs a baseline over some pairs, saving as it goes so that a stopped run can continue.

The file of a run is JSON lines: a header with the format's version and the signature, then one line a pair, in order.
"""

import hashlib
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from filelock import FileLock, Timeout

from solver.cache import cache_dir
from solver.errors import InputError
from solver.files.jsontext import from_json, to_json
from solver.version import __version__
from solver_eval.examples import Example
from solver_eval.predictions import Prediction

FORMAT = {"format": "solver-predictions", "version": 1}
MAX_TOKENS = 1024  # of an endpoint's reply, thinking included
_PROBABILITIES = {"confidence", "entailment"}


class Baseline(Protocol):
    batch_size: int
    signature: dict[str, str]  # all that can change its answers

    def predict(self, examples: Sequence[Example]) -> list[Prediction]: ...


def cached_path(signature: str) -> Path:
    """Where a run is saved if the user names no file."""
    digests = [hashlib.sha256(spelling.encode()).hexdigest()[:16] for spelling in _spellings(signature)]
    paths = [cache_dir() / "baselines" / f"{digest}.jsonl" for digest in digests]
    return next(filter(Path.exists, paths), paths[0])


def _spellings(signature: str) -> list[str]:
    """This signature, then those that earlier releases gave the same command: their answers were paid for."""
    first = signature.replace(f"version:{__version__}|", "version:0.1.0|", 1)
    return [signature, first, first.replace(f"|max-tokens:{MAX_TOKENS}|", "|max-tokens:32|")]


@contextmanager
def resume(path: Path, signature: str, examples: Sequence[Example]) -> Iterator[list[Prediction]]:
    """Start a run's file, or give the predictions that it holds. No other run can take the file meanwhile."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path.with_name(f".{path.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise InputError(f"another run is writing {path}") from error
    try:
        headers = [to_json({**FORMAT, "signature": spelling}) + b"\n" for spelling in _spellings(signature)]
        yield _saved(path, headers, examples)
    finally:
        lock.release()


def run_baseline(
    baseline: Baseline, examples: Sequence[Example], path: Path, progress: Callable[[int], object]
) -> list[Prediction]:
    """Predict these pairs, adding each batch to the run's file."""
    predictions = []
    with path.open("ab") as file:
        for start in range(0, len(examples), baseline.batch_size):
            batch = examples[start : start + baseline.batch_size]
            answers = baseline.predict(batch)
            file.writelines(_line(example, answer) for example, answer in zip(batch, answers, strict=True))
            file.flush()
            predictions += answers
            progress(len(batch))
    return predictions


def _line(example: Example, prediction: Prediction) -> bytes:
    defaults = Prediction._field_defaults
    fields = {name: value for name, value in prediction._asdict().items() if value != defaults.get(name)}
    return to_json({"subtask": example.subtask, "id": example.id, "label": prediction.label, **fields}) + b"\n"


def _saved(path: Path, headers: Sequence[bytes], examples: Sequence[Example]) -> list[Prediction]:
    saved = path.read_bytes() if path.exists() else b""
    header = next(filter(saved.startswith, headers), headers[0])
    if header.startswith(saved):  # new, or stopped within its header
        path.write_bytes(header)
        return []
    if not saved.startswith(header):
        raise InputError(
            f"{path} holds something other than this run, whose header would be {header.decode().strip()}. "
            "Choose another output file, or delete that one"
        )
    *lines, torn = saved[len(header) :].split(b"\n")
    try:
        records = [from_json(line.decode()) for line in lines]
        predictions = [_prediction(record, example) for record, example in zip(records, examples, strict=False)]
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(f"{path} is damaged ({error}): delete it to start again") from error
    if len(records) > len(examples):
        raise InputError(f"{path} has more lines than there are pairs: delete it to start again")
    os.truncate(path, len(saved) - len(torn))
    return predictions


def _prediction(record: Mapping[str, Any], example: Example) -> Prediction:
    if to_json(record["id"]) != to_json(example.id):
        raise ValueError(f"{record['id']!r} stands where {example.id!r} should")
    fields = {name: record[name] for name in Prediction._fields if name in record}
    for name in fields.keys() & _PROBABILITIES:
        fields[name] = float(str(fields[name]))  # from_json keeps decimals as they were written
    return Prediction(**fields)
