"""Cuts a stream of rows into the chunks that are triaged together.

An empty chunk means that the source has paused, so that every row before it should be answered now.
"""

import math
import threading
import time
from collections.abc import Iterable, Iterator
from queue import Empty, Queue

from solver.row import Row

CHUNK_ROWS = 256
CHUNK_CHARACTERS = 250_000
_PAUSE_SECONDS = 0.005


def chunked(rows: Iterable[Row | None], patience: float = math.inf) -> Iterator[list[Row]]:
    """Group rows. None among them, or a chunk that takes over `patience` seconds to fill, counts as a pause."""
    chunk: list[Row] = []
    size, deadline = 0, time.monotonic() + patience
    try:
        for row in rows:
            if row is not None:
                chunk.append(row)
                size += len(row.premise) if isinstance(row.premise, str) else sum(map(len, row.premise))
                size += len(row.hypothesis) + len(row.question or "")
            paused = row is None or time.monotonic() > deadline
            if paused or len(chunk) == CHUNK_ROWS or size >= CHUNK_CHARACTERS:
                if chunk:
                    yield chunk
                if paused:
                    yield []
                chunk, size, deadline = [], 0, time.monotonic() + patience
    except Exception:
        # The rows that came before a fault in the source still get their answers.
        yield chunk
        yield []
        raise
    if chunk:
        yield chunk


def with_pauses(rows: Iterable[Row]) -> Iterator[Row | None]:
    """Read rows in a thread, and yield None whenever they stop coming. This is for pipes, whose reads block."""
    arrivals: Queue[Row | Exception | None] = Queue(CHUNK_ROWS)

    def read() -> None:
        try:
            for row in rows:
                arrivals.put(row)
            arrivals.put(None)
        except Exception as error:
            arrivals.put(error)

    threading.Thread(target=read, name="solver-input", daemon=True).start()
    while True:
        try:
            arrival = arrivals.get(timeout=_PAUSE_SECONDS)
        except Empty:
            yield None
            arrival = arrivals.get()
        if arrival is None:
            return
        if isinstance(arrival, Exception):
            raise arrival
        yield arrival
