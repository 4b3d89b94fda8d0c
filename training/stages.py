"""Runs a rebuild in stages that are kept on disk, each on every core."""

import multiprocessing
import pickle
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from solver.neural.session import thread_count

T = TypeVar("T")

_task: Callable[[Any], Iterable[Any]]


def _run_task(item: Any) -> list[Any]:
    return list(_task(item))


def each(task: Callable[[Any], Iterable[T]], items: Sequence[Any], chunk: int = 200) -> list[T]:
    """All that `task` yields for the items, in their order, from a forked process for each core."""
    global _task
    _task = task
    with multiprocessing.get_context("fork").Pool(thread_count()) as pool:
        return list(chain.from_iterable(pool.imap(_run_task, items, chunk)))


def stage(work: Path, name: str, make: Callable[[], T]) -> T:
    """What `make` gives, or gave in an earlier run with this work folder."""
    path, started = work / f"{name}.pickle", time.monotonic()
    if path.exists():
        return pickle.loads(path.read_bytes())
    made = make()
    path.with_suffix(".partial").write_bytes(pickle.dumps(made))
    path.with_suffix(".partial").replace(path)
    print(f"{name}: {time.monotonic() - started:.0f} s", flush=True)
    return made
