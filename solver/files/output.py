"""Where records go: a file or standard output, in whole records only, and never onto the input."""

import errno
import io
import os
import select
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from solver.errors import InputError
from solver.files.formats import OutputFormat
from solver.files.opening import STANDARD_STREAM
from solver.files.resume import Done, RunState, skip_done, state_path
from solver.row import Row


class Output:
    """Unbuffered, so that a reader at the other end of a pipe gets each answer at once."""

    def __init__(self, file: io.FileIO, name: str) -> None:
        self._file, self._name = file, name
        self._is_file = is_regular_file(file.fileno())
        self.done = Done()

    def write(self, records: bytes) -> None:
        size = os.fstat(self._file.fileno()).st_size
        try:
            rest = memoryview(records)
            while rest:
                written = self._file.write(rest)
                if written is None:  # the caller gave us a non-blocking pipe, and it is full
                    select.select([], [self._file], [])
                rest = rest[written:]
        except BaseException as error:
            if self._is_file:
                with suppress(OSError):
                    self._file.seek(self._file.truncate(size))
            if isinstance(error, OSError) and not isinstance(error, BrokenPipeError):
                raise OSError(f"cannot write {self._name}: {error.strerror}") from error
            raise


def is_regular_file(file: str | int) -> bool:
    try:
        return stat.S_ISREG(os.stat(file).st_mode)
    except OSError:
        return False


def can_resume(source: str, output: str) -> bool:
    """Both must be files that a later run can open again, which pipes and devices are not."""
    if any(path == STANDARD_STREAM or path.startswith(("/dev/std", "/dev/fd/")) for path in (source, output)):
        return False
    return is_regular_file(source) and (is_regular_file(output) or not os.path.exists(output))


def check_distinct(source: str, output: str) -> None:
    """Refuse to write onto the input, whether it is reached by a link, another spelling or a redirection."""
    read = 0 if source == STANDARD_STREAM else source
    for written in [1] if output == STANDARD_STREAM else [output, str(state_path(output))]:
        if is_regular_file(read) and is_regular_file(written) and os.path.samestat(os.stat(read), os.stat(written)):
            raise InputError("the output would overwrite the input: write to another file")


@contextmanager
def open_output(
    path: str, format: OutputFormat, rows: Iterator[Row], state: RunState | None, resume: bool
) -> Iterator[Output]:
    """Start the output or, on resuming, keep its whole records and take their rows from `rows`."""
    with _opened(path) as file:
        output = Output(file, "standard output" if path == STANDARD_STREAM else path)
        if path != STANDARD_STREAM and is_regular_file(path):
            _lock(file, path)
            if resume and state and os.path.getsize(path):
                state.check_same_run(RunState.load(path))
                with open(path, "rb") as earlier:
                    output.done = skip_done(rows, earlier, format)
                file.truncate(output.done.size)
            else:
                # In this order, no kill leaves old records beside a new state.
                file.truncate(0)
                state_path(path).unlink(missing_ok=True)
                if state:
                    state.save(path)
        if not output.done.size:
            output.write(format.header)
        yield output


def _opened(path: str) -> io.FileIO:
    try:
        return io.FileIO(1, "w", closefd=False) if path == STANDARD_STREAM else io.FileIO(path, "a")
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror}") from error


def _lock(file: io.FileIO, path: str) -> None:
    """Two runs that append to one file would double its rows. A file system without locks is left unguarded."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if error.errno in (errno.EAGAIN, errno.EACCES):
                raise OSError(f"another run is still writing {path}") from None
