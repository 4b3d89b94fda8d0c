"""Judges a stream of chunks in order and in bounded memory.

Triage runs ahead, in a thread or in worker processes. The statements that it defers are pooled across chunks, so that
the networks get batches of similar lengths, and are resolved in the caller's thread, where Ctrl-C can interrupt them.
"""

import logging
import os
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import Any

from solver.calibration import Calibration
from solver.row import Row
from solver.runtime.judge import Encoder, Judge, Pending, Texts
from solver.runtime.workers import Workers
from solver.settings import Settings

Judged = list[tuple[Row, Any]]  # each row with its encoded record or its InputError; a Pending until it is resolved

_CHUNKS_AHEAD = 16  # what triage may get through while the networks run
_CHUNKS_HELD = 64  # the longest stretch that waits for a pool to fill
_FIRST_POOL, _LARGEST_POOL = 256, 4096
_QUICK_POOL_SECONDS = 5.0  # pools double while they take less, so a GPU gets large ones and a CPU keeps answering


class Pipeline:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._judge = Judge(settings, _calibration(settings))
        self._workers: Workers | None = None
        self._device_works = False

    def check_device(self) -> None:
        if not self._device_works:
            self._judge.router.check_device()
            self._device_works = True

    def run_one(self, row: Row, encode: Encoder) -> Any:
        """Judge one row in this thread."""
        self.check_device()
        judged = _merged([row], self._judge.triage(_texts([row]), encode))
        self._resolve([judged], encode)
        return judged[0][1]

    def run(self, chunks: Iterable[list[Row]], encode: Encoder) -> Generator[Judged, None, None]:
        """Yield every row with its result, a chunk at a time. An empty chunk asks for all answers so far."""
        self.check_device()
        held: list[Judged] = []
        deferred, pool = 0, _FIRST_POOL
        with closing(self._triaged(chunks, encode)) as triaged:
            for judged in triaged:
                held.append(judged)
                deferred += sum(len(result.deferred) for _, result in judged if isinstance(result, Pending))
                if judged and 0 < deferred < pool and len(held) < _CHUNKS_HELD:
                    continue
                started = time.monotonic()
                self._resolve(held, encode)
                if deferred >= pool and time.monotonic() - started < _QUICK_POOL_SECONDS:
                    pool = min(2 * pool, _LARGEST_POOL)
                yield from filter(None, held)
                held, deferred = [], 0

    def _resolve(self, held: list[Judged], encode: Encoder) -> None:
        places = [
            (judged, index)
            for judged in held
            for index, (_, result) in enumerate(judged)
            if isinstance(result, Pending)
        ]
        rows = [judged[index][0] for judged, index in places]
        results = self._judge.resolve([judged[index][1] for judged, index in places], encode)
        for (judged, index), row, result in zip(places, rows, results, strict=True):
            judged[index] = row, result
        if self._workers:
            self._workers.tokens = self._judge.router.tokens

    def _triaged(self, chunks: Iterable[list[Row]], encode: Encoder) -> Generator[Judged, None, None]:
        """Yield each chunk with what triage made of it, and an empty one at the end."""
        mode, workers = self.settings.mode, self.settings.workers
        if mode == "neural" or (mode == "symbolic" and workers == 1):  # nothing to overlap
            for chunk in chunks:
                yield _merged(chunk, self._judge.triage(_texts(chunk), encode))
        else:
            threads = ThreadPoolExecutor(workers, thread_name_prefix="solver-triage")
            try:
                yield from self._triaged_ahead(chunks, encode, threads)
            finally:
                threads.shutdown(wait=False, cancel_futures=True)
        yield []

    def _triaged_ahead(
        self, chunks: Iterable[list[Row]], encode: Encoder, threads: ThreadPoolExecutor
    ) -> Iterator[Judged]:
        triage = self._judge.triage if self.settings.workers == 1 else self._own_workers().triage
        most = max(_CHUNKS_AHEAD, 4 * self.settings.workers)
        running: deque[tuple[list[Row], Future[list[Any]]]] = deque()

        def oldest() -> Judged:
            chunk, future = running.popleft()
            return _merged(chunk, future.result())

        for chunk in chunks:
            if chunk:
                running.append((chunk, threads.submit(triage, _texts(chunk), encode)))
            while running and (not chunk or len(running) > most):
                yield oldest()
            if not chunk:
                yield []
        while running:
            yield oldest()

    def _own_workers(self) -> Workers:
        if self._workers is None or self._workers.owner != os.getpid():
            self._workers = Workers(self.settings, self._judge.calibration)
        return self._workers


def _calibration(settings: Settings) -> Calibration | None:
    if settings.calibration is None:
        return None
    calibration = Calibration.load(settings.calibration)
    if mismatch := calibration.mismatch(settings):
        logging.getLogger("solver").warning(mismatch)
    return calibration


def _texts(rows: list[Row]) -> list[Texts]:
    return [(row.premise, row.hypothesis, row.question) for row in rows if row.error is None]


def _merged(rows: list[Row], results: list[Any]) -> Judged:
    """Put the results of the sound rows back among the errors of the others."""
    remaining = iter(results)
    return [(row, row.error or next(remaining)) for row in rows]
