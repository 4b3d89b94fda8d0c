"""The real claims that are timed: a folder of sets, or a user's own file."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

import orjson

from solver.errors import InputError
from solver.files import Layout, Row, read_rows
from solver_eval.bench.workload import spread

SETS = "*.dev.jsonl.gz"


def load_sets(path: Path, layout: Layout) -> dict[str, list[Row]]:
    """The rows of each set of a folder, or of the one file. They need no labels."""
    files = sorted(path.glob(SETS)) if path.is_dir() else [path]
    if not files:
        raise InputError(f"{path} has no {SETS} file: name a folder that has, or one file of pairs")
    sets = {}
    for file in files:
        sets[file.name] = rows = list(read_rows(str(file), layout))
        if not rows:
            raise InputError(f"{file} has no pairs")
        if bad := next((row for row in rows if row.error), None):
            raise InputError(f"{file}, line {bad.line}: {bad.error}")
    return sets


def equal_mix(sets: Mapping[str, Sequence[Row]], size: int) -> list[Row]:
    """As many rows of each set, in turn: about `size` in all, or fewer if a set runs out, since a repeat is cached."""
    each = min(max(size // len(sets), 1), *map(len, sets.values()))
    return list(chain.from_iterable(zip(*(spread(rows, each) for rows in sets.values()), strict=True)))


def of_every_length(rows: Sequence[Row], size: int) -> list[Row]:
    """A few of the rows that cost a network about as much each as all of them do."""
    return spread(sorted(rows, key=lambda row: sum(map(len, row.passages)) + len(row.hypothesis)), size)


def write_claims(path: Path, rows: Iterable[Row]) -> Path:
    """Under names that `solver predict` reads with their question."""
    records = ({"contexts": row.premise, "answer": row.hypothesis, "question": row.question} for row in rows)
    path.write_bytes(b"".join(orjson.dumps(record) + b"\n" for record in records))
    return path
