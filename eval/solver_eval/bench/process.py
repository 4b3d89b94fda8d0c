"""Times a whole process from outside."""

import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

from solver.errors import SolverError

_SAMPLE_SECONDS = 0.1


class Measured(NamedTuple):
    seconds: float
    peak_mb: list[int]  # resident memory of the process and of each that it started, largest first
    output: bytes


def run_module(module: str, *arguments: object) -> Measured:
    """Run `python -m module` to its end. A failure is an error, since its time would mean nothing."""
    command = [sys.executable, "-m", module, *map(str, arguments)]
    peaks: dict[int, int] = {}
    finished = threading.Event()
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        watcher = threading.Thread(target=_watch_memory, args=(child.pid, peaks, finished))
        watcher.start()
        try:
            output, log = child.communicate()
            seconds = time.perf_counter() - started
        finally:
            finished.set()
            watcher.join()
    if child.returncode:
        last_words = log.decode(errors="replace").strip().rpartition("\n")[2]
        raise SolverError(f"`{' '.join(command[2:])}` ended with status {child.returncode}: {last_words}")
    return Measured(seconds, sorted((round(size / 1e6) for size in peaks.values()), reverse=True), output)


def _watch_memory(pid: int, peaks: dict[int, int], finished: threading.Event) -> None:
    # Sampled, because the system's own figure for a child starts from its parent's size, and covers one process.
    while not finished.wait(_SAMPLE_SECONDS):
        with suppress(psutil.Error):  # One of them has just ended.
            root = psutil.Process(pid)
            for process in (root, *root.children(recursive=True)):
                peaks[process.pid] = max(peaks.get(process.pid, 0), process.memory_info().rss)
