"""Sends a file's rows to `solver serve` from concurrent clients, and compares it with `solver predict`.

    python -m solver_eval.bench.serving FILE [--clients 32] [--request-rows 1 64] [solver options]

Both sides are timed warm, in fresh processes, so that no cache holds a row from an earlier pass. The clients run on
the same machine, and their CPU time counts against the server.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, cast

from solver.cli.options import positive
from solver.errors import SolverError
from solver.files import read_rows
from solver.server.running import TOKEN_VARIABLE, WARM_UP
from solver.verdict import Record
from solver_eval.bench.process import run_module

_READY = "solver: listening on http://127.0.0.1:"
_REQUEST = b"POST %b HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: %d\r\n\r\n%b"


def main(argv: Sequence[str] | None = None) -> int:
    """Return 1 if a record is lost or a verdict differs."""
    parser = argparse.ArgumentParser(
        prog=f"python -m {__spec__.name}",
        description="Compare solver serve with solver predict.",
        epilog="Other options, such as --mode and --workers, are passed on to both.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("file", metavar="FILE")
    add("--clients", type=positive, default=32, metavar="N", help="default: 32")
    add("--request-rows", type=positive, nargs="+", default=[1, 64], metavar="N", help="one pass each (default: 1 64)")
    add("--limit", type=positive, metavar="N", help="use the first N rows")
    args, options = parser.parse_known_args(argv)
    try:
        rows = _rows(args.file, args.limit)
        expected, plain_seconds = _predict(rows, options)
        plain_rate = len(rows) / plain_seconds if plain_seconds > 0 else None
        print(f"solver predict: {len(rows):,} rows, " + (f"{plain_rate:,.1f}/s" if plain_rate else "too few to time"))
        faults = 0
        for size in args.request_rows:
            with _server(options) as port:
                records, seconds = _send(port, rows, args.clients, size)
            lost, different = compare(expected, records)
            faults += lost + different
            rate = len(records) / seconds
            speed = f"{rate:,.1f}/s" + (f", {rate / plain_rate:.0%} of predict" if plain_rate else "")
            print(f"solver serve, {args.clients} clients, {size} a request: {speed}; {lost} lost, {different} differ")
    except (SolverError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 1 if faults else 0


def compare(expected: Sequence[Record], records: Sequence[Record]) -> tuple[int, int]:
    """Count the rows without a record, and those with another verdict."""
    by_id = {record["id"]: record for record in records}
    answered = [(plain, by_id[plain["id"]]) for plain in expected if plain["id"] in by_id]
    return len(expected) - len(answered), sum(not _same(plain, served) for plain, served in answered)


def _same(plain: Record, served: Record) -> bool:
    # A network's last digits depend on its batch's padding.
    close = abs(plain.get("confidence", 0) - served.get("confidence", 0)) < 0.01
    return close and all(plain.get(name) == served.get(name) for name in ("label", "method", "evidence", "error"))


def _rows(path: str, limit: int | None) -> list[dict[str, Any]]:
    sound = islice((row for row in read_rows(path) if row.error is None), limit)
    return [
        {"id": id, "contexts": row.premise, "answer": row.hypothesis, "question": row.question}
        for id, row in enumerate(sound)
    ]


def _predict(rows: list[dict[str, Any]], options: Sequence[str]) -> tuple[list[Record], float]:
    """Time a run on the server's warm-up rows and the file's, less a run on the warm-up rows alone."""
    warm_up = [{"premise": premise, "hypothesis": hypothesis} for premise, hypothesis in WARM_UP]
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.jsonl")
        for content in (warm_up, warm_up, warm_up + rows):  # the first fills the caches on disk
            path.write_text("".join(json.dumps(row) + "\n" for row in content))
            runs.append(run_module("solver", "predict", path, "--quiet", *options))
    _, start_up, whole = runs
    seconds = whole.seconds - start_up.seconds
    if seconds < start_up.seconds:
        print("warning: the rows take less time than starting up, so the speeds are rough", file=sys.stderr)
    return list(map(json.loads, whole.output.splitlines()[len(warm_up) :])), seconds


@contextmanager
def _server(options: Sequence[str]) -> Iterator[int]:
    command = [sys.executable, "-m", "solver", "serve", *options, "--host", "127.0.0.1", "--port", "0"]
    environment = {name: value for name, value in os.environ.items() if name != TOKEN_VARIABLE}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            log, line = cast(IO[str], process.stderr), ""
            for line in log:
                if line.startswith(_READY):
                    break
            else:
                raise SolverError(f"the server did not start: {line.strip()}")
            threading.Thread(target=sys.stderr.writelines, args=[log], daemon=True).start()
            yield int(line.removeprefix(_READY))
        finally:
            process.terminate()
            process.wait()


def _send(port: int, rows: list[dict[str, Any]], clients: int, size: int) -> tuple[list[Record], float]:
    """Each client sends its next request when its last is answered. A refused request's rows count as lost."""
    bodies: SimpleQueue[bytes] = SimpleQueue()
    for start in range(0, len(rows), size):
        bodies.put(json.dumps(rows[start] if size == 1 else rows[start : start + size]).encode())

    path = b"/v1/check" if size == 1 else b"/v1/predict"

    def client(_: int) -> list[bytes]:
        answers: list[bytes] = []
        with socket.create_connection(("127.0.0.1", port)) as connection, connection.makefile("rb") as replies:
            while True:
                try:
                    body = bodies.get_nowait()
                except Empty:
                    return answers
                connection.sendall(_REQUEST % (path, len(body), body))
                status, answer = _reply(replies)
                if status in (200, 422):
                    answers.append(answer)

    started = time.perf_counter()
    with ThreadPoolExecutor(clients) as threads:
        answers = [answer for answers in threads.map(client, range(clients)) for answer in answers]
    seconds = time.perf_counter() - started
    parsed = list(map(json.loads, answers))
    return parsed if size == 1 else [record for records in parsed for record in records], seconds


def _reply(replies: IO[bytes]) -> tuple[int, bytes]:
    """The next status and body. `http.client` would take more of the shared CPU than the server's side does."""
    status, length = replies.readline(), 0
    if not status:
        raise SolverError("the server closed a connection without answering")
    while header := replies.readline().strip().lower():
        if header.startswith(b"content-length:"):
            length = int(header.partition(b":")[2])
    return int(status.split()[1]), replies.read(length)


if __name__ == "__main__":
    sys.exit(main())
