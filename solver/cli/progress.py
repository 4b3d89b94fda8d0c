"""Messages and progress, on standard error."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

_TERMINAL_SECONDS, _LOG_SECONDS = 0.2, 30.0


def note(message: str) -> None:
    _show(f"solver: {message}\n")


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


@contextmanager
def library_notes(quiet: bool) -> Iterator[None]:
    """Show what the library logs, such as a model's download."""
    log, handler = logging.getLogger("solver"), _Notes()
    level = log.level
    log.setLevel(logging.WARNING if quiet else logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)


class Progress:
    """Counts pairs: on one line in a terminal, and with a line now and then in a log."""

    def __init__(self, quiet: bool = False) -> None:
        self.count = 0
        self._quiet = quiet
        self._terminal = sys.stderr is not None and sys.stderr.isatty()
        self._started = self._shown = time.monotonic()
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            _show(" " * self._width + "\r")

    def __str__(self) -> str:
        seconds = max(time.monotonic() - self._started, 1e-3)
        pairs = "pair" if self.count == 1 else "pairs"
        rate = self.count / seconds
        return f"{self.count:,} {pairs} in {seconds:,.1f} s ({rate:,.{0 if rate >= 10 else 1}f}/s)"

    def advance(self, pairs: int = 1) -> None:
        self.count += pairs
        if self._quiet or time.monotonic() - self._shown < (_TERMINAL_SECONDS if self._terminal else _LOG_SECONDS):
            return
        self._shown = time.monotonic()
        if self._terminal:
            line = str(self).ljust(self._width)
            self._width = len(line)
            _show(line + "\r")
        else:
            note(str(self))


def _show(text: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):  # a log that cannot be written is no reason to stop a run
            sys.stderr.write(text)
            sys.stderr.flush()
