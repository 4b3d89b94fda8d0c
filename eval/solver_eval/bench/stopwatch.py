"""Adds up the seconds of the stages of one thread."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


class Stopwatch:
    """A stage that runs inside another is taken out of the outer one's time."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self.seconds: dict[str, float] = defaultdict(float)
        self._clock = clock
        self._running: list[str] = []

    @contextmanager
    def __call__(self, stage: str) -> Iterator[None]:
        self._running.append(stage)
        started = self._clock()
        try:
            yield
        finally:
            elapsed = self._clock() - started
            self.seconds[self._running.pop()] += elapsed
            if self._running:
                self.seconds[self._running[-1]] -= elapsed

    def timing(self, stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """The function, with its calls counted towards the stage."""

        def timed(*args: Any, **kwargs: Any) -> Any:
            with self(stage):
                return function(*args, **kwargs)

        return timed
