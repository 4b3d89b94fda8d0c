"""Triage in other processes.

Workers are fresh interpreters that speak pickle over pipes. Unlike those of `multiprocessing`, they neither fork a
process that has threads nor import the user's script again, and they end when the parent's end of the pipe closes,
however the parent died.
"""

import os
import pickle
import subprocess
import sys
import weakref
from collections.abc import Sequence
from contextlib import suppress
from queue import LifoQueue
from typing import IO, TYPE_CHECKING, Any, cast

from solver.calibration import Calibration
from solver.errors import SolverError, WorkerError
from solver.runtime.judge import Encoder, Judge, Texts
from solver.runtime.startup import collect_garbage_rarely, import_spacy_without_torch
from solver.settings import Settings

if TYPE_CHECKING:
    from solver.neural.tokens import Tokens

# Ctrl-C reaches the whole process group, and is the parent's to handle.
_PROGRAM = f"import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); from {__name__} import serve; serve()"


class Workers:
    """Up to `settings.workers` processes, started when first needed and kept until this object is dropped."""

    def __init__(self, settings: Settings, calibration: Calibration | None) -> None:
        self.owner = os.getpid()
        self._setup = settings, calibration  # not the calibration's path: the file may change before a worker starts
        self.tokens: Tokens | None = None  # for their routers
        self._idle: LifoQueue[_Worker | None] = LifoQueue()
        for _ in range(settings.workers):
            self._idle.put(None)  # a vacancy

    def triage(self, batch: Sequence[Texts], encode: Encoder) -> list[Any]:
        """Like `Judge.triage`. It blocks, so call it from as many threads as there are workers."""
        worker, returned = self._idle.get(), None
        try:
            worker = worker or _Worker()
            reply = worker.ask((self._setup, self.tokens, batch, encode))
            returned = worker
        finally:
            self._idle.put(returned)
        if isinstance(reply, SolverError):
            raise reply
        return reply


class _Worker:
    def __init__(self) -> None:
        path = os.pathsep.join(os.path.abspath(folder) for folder in sys.path)
        environment = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", **os.environ, "PYTHONPATH": path}
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
            )
        except OSError as error:
            raise WorkerError(f"cannot start a worker process ({error}): use one worker") from error
        self._stop = weakref.finalize(self, _stop, self._process, os.getpid())

    def ask(self, request: tuple[Any, ...]) -> list[Any] | SolverError:
        try:
            _send(request, cast(IO[bytes], self._process.stdin))
            return pickle.load(cast(IO[bytes], self._process.stdout))
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(timeout=2)
            self._stop()
            status = self._process.returncode
            cause = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
            raise WorkerError(f"a worker process {cause}; if memory ran out, use fewer workers") from error


def _stop(process: "subprocess.Popen[bytes]", owner: int) -> None:
    if os.getpid() == owner:  # after a fork, the workers still belong to the parent
        process.kill()
        with suppress(OSError), process:  # closes the pipes, and waits
            pass


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def serve() -> None:
    """Answer the parent's requests until it goes away."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a dependency prints must not get into the replies
    collect_garbage_rarely()
    import_spacy_without_torch()
    judge = None
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), replies:
        while True:
            setup, tokens, batch, encode = pickle.load(sys.stdin.buffer)
            judge = judge or Judge(*setup)
            judge.router.tokens = tokens
            try:
                _send(judge.triage(batch, encode), replies)
            except SolverError as error:
                _send(error, replies)
