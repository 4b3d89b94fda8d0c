"""One queue and one thread between all requests and the pipeline, so that concurrent requests share batches."""

import math
import threading
import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from typing import Self

from solver.row import Row
from solver.runtime.chunks import chunked
from solver.runtime.judge import Encoder
from solver.runtime.pipeline import Judged, Pipeline

# Batches grow while they take less than this, so that a GPU gets large ones and on a CPU no request waits long.
_BATCH_SECONDS = 2.0
_SMALLEST_BATCH, _LARGEST_BATCH = 32, 4096


class QueueFullError(Exception):
    """The request was not taken, and may be sent again."""


@dataclass(eq=False, slots=True)
class _Job:
    rows: Sequence[Row]
    size: int  # of the request's body
    future: Future[Judged] = field(default_factory=Future)
    judged: Judged = field(default_factory=list)


class Batcher:
    """A context manager. A batch is whatever waits when the last one ends, so a lone request is never held back."""

    def __init__(self, pipeline: Pipeline, encode: Encoder, max_rows: int, max_bytes: int) -> None:
        self.max_rows, self._max_bytes = max_rows, max_bytes
        self.rows = self._bytes = 0  # of the requests not yet answered
        self._pipeline, self._encode = pipeline, encode
        self._waiting: deque[_Job] = deque()
        self._changed = threading.Condition()
        self._open = True
        self._thread = threading.Thread(target=self._work, name="solver-batcher", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._open = False
            self._changed.notify()
        self._thread.join()

    def submit(self, rows: Sequence[Row], size: int = 0) -> Future[Judged]:
        """Queue all the rows or none. Cancelling the future drops those that are not yet judged."""
        job = _Job(rows, size)
        with self._changed:
            if self.rows + len(rows) > self.max_rows or self._bytes + size > self._max_bytes:
                raise QueueFullError
            self.rows, self._bytes = self.rows + len(rows), self._bytes + size
            self._waiting.append(job)
            self._changed.notify()
        job.future.add_done_callback(lambda future: self._withdraw(job) if future.cancelled() else None)
        return job.future

    def _work(self) -> None:
        room = _SMALLEST_BATCH
        while shares := self._take(room):
            started = time.monotonic()
            self._judge(shares)
            if time.monotonic() - started > _BATCH_SECONDS:
                room = max(room // 4, _SMALLEST_BATCH)
            elif sum(len(rows) for _, rows in shares) >= room:
                room = min(2 * room, _LARGEST_BATCH)

    def _take(self, room: int) -> list[tuple[_Job, Sequence[Row]]]:
        """Give the waiting requests equal shares of a batch, so that a long one does not hold up the short ones."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or not self._open)
            jobs = [self._waiting.popleft() for _ in range(min(room, len(self._waiting)))]
        jobs.sort(key=lambda job: len(job.rows) - len(job.judged))  # what the short ones leave goes to the long
        shares = []
        for index, job in enumerate(jobs):
            rows = job.rows[len(job.judged) : len(job.judged) + room // (len(jobs) - index)]
            shares.append((job, rows))
            room -= len(rows)
        return shares

    def _judge(self, shares: list[tuple[_Job, Sequence[Row]]]) -> None:
        try:
            results = iter(self._run([row for _, rows in shares for row in rows]))
        except Exception as error:  # such as a GPU that failed: the next batch may work
            for job, _ in shares:
                self._finish(job, error)
            return
        for job, rows in shares:
            job.judged += [next(results) for _ in rows]
            with self._changed:
                if len(job.judged) < len(job.rows) and not job.future.cancelled():
                    self._waiting.append(job)
                    continue
            self._finish(job)

    def _run(self, rows: list[Row]) -> Judged:
        # A chunk goes to one worker, and each should get one.
        part = max(math.ceil(len(rows) / self._pipeline.settings.workers), 1)
        chunks = chain.from_iterable(chunked(rows[start : start + part]) for start in range(0, len(rows), part))
        return list(chain.from_iterable(self._pipeline.run(chunks, self._encode)))

    def _withdraw(self, job: _Job) -> None:
        with self._changed:
            if job in self._waiting:  # else it is in the batch, and ends with it
                self._waiting.remove(job)
                self._finish(job)

    def _finish(self, job: _Job, error: Exception | None = None) -> None:
        with self._changed:
            self.rows, self._bytes = self.rows - len(job.rows), self._bytes - job.size
        with suppress(InvalidStateError):  # it was cancelled
            if error is None:
                job.future.set_result(job.judged)
            else:
                job.future.set_exception(error)
