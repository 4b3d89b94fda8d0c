"""Opens a file of pairs, and works out its format."""

import io
import os
import re
import zlib
from collections.abc import Iterator
from gzip import BadGzipFile
from itertools import chain

from solver.errors import InputError
from solver.files.fields import Layout, MissingFieldError
from solver.files.jsonrows import json_array_rows, json_line_rows
from solver.files.parquet import parquet_rows
from solver.files.streams import seekable, unpacked
from solver.files.table import TITLE_LINES, parse_header, table_rows
from solver.files.text import Notify, pieces
from solver.files.workbook import workbook_rows
from solver.row import Row

STANDARD_STREAM = "-"

_ARRAY = re.compile(r"\s*(\[\s*+(\{|\]?\s*+$)|\{\s*+$)")  # or indented objects, which are split in the same way
_OBJECT = re.compile(r'\s*\{\s*["}]')
_BAD_FIRST_LINE = re.compile(r"\s*(\{|\[.*\])\s*\n")  # when an object follows: these are JSON lines after all
_JSON_NAME = re.compile(r"\.(jsonl?|ndjson)(\.gz)?$", re.IGNORECASE)


def read_rows(
    source: str | os.PathLike[str], layout: Layout | None = None, notify: Notify | None = None
) -> Iterator[Row]:
    """Yield the rows of a file, or of standard input for "-". `notify` is told what was assumed or passed over.

    A bad row is yielded with its error. An InputError is raised only when the rest of the file cannot be read.
    """
    path = os.fspath(source)
    name = "standard input" if path == STANDARD_STREAM else path
    try:
        # Not sys.stdin: the interpreter aborts at exit if a thread is still waiting on that.
        with open(0 if path == STANDARD_STREAM else path, "rb", closefd=path != STANDARD_STREAM) as file:
            yield from stream_rows(file, layout or Layout(), notify or (lambda _: None), path)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror or error}") from error
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def stream_rows(file: io.BufferedIOBase, layout: Layout, notify: Notify, name: str = "") -> Iterator[Row]:
    """The content decides the format. The name only settles a file in which nothing is recognised."""
    try:
        head, content = unpacked(file)
        if head == b"PAR1":
            with seekable(content) as whole:
                yield from parquet_rows(whole, layout)
        elif head == b"PK\x03\x04":
            with seekable(content) as whole:
                yield from workbook_rows(whole, layout, notify)
        else:
            yield from _text_rows(pieces(head, content, layout.encoding, notify), layout, notify, name)
    except (EOFError, zlib.error, BadGzipFile) as error:
        raise InputError(f"the gzip data is damaged or cut off ({error})") from error
    except UnicodeError as error:
        raise InputError(f"the text is cut off, or in an encoding that needs --encoding ({error})") from error


def _text_rows(text: Iterator[str], layout: Layout, notify: Notify, name: str) -> Iterator[Row]:
    above: list[str] = []
    misses: list[MissingFieldError] = []
    for piece in text:
        if not piece.strip():
            above.append("\n" if piece.endswith("\n") else "")
            continue
        if _OBJECT.match(piece):
            return json_line_rows(chain(above, [piece], text), layout)
        if _ARRAY.match(piece):
            following = next(text, "")
            if _BAD_FIRST_LINE.fullmatch(piece) and _OBJECT.match(following):
                return json_line_rows(chain(above, [piece, following], text), layout)
            return json_array_rows(filter(None, chain(above, [piece, following], text)), layout)
        try:
            header = parse_header(piece, layout)
        except MissingFieldError as miss:
            above.append(piece)
            misses.append(miss)
            if len(misses) == TITLE_LINES:
                break
        else:
            line = 1 + sum(piece.endswith("\n") for piece in above)
            if misses:
                notify(f"the header is on line {line}, and what is above it is skipped")
            return table_rows(text, header, line, layout)
    if not misses or _JSON_NAME.search(name) or "".join(above).lstrip().startswith("{"):
        return json_line_rows(chain(above, text), layout)
    raise InputError(f"found neither JSON objects nor a header row: the first line has {misses[0]}")
