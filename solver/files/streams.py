"""Streams of bytes: undoes gzip, and lets a reader look ahead in a pipe."""

import gzip
import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from solver.errors import InputError

_HEAD_BYTES = 4
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel workbook: save it as a plain .xlsx, or as CSV",
    b"\x28\xb5\x2f\xfd": "compressed with zstd: unpack it first",
    b"\xfd7zX": "compressed with xz: unpack it first",
    b"BZh9": "compressed with bzip2: unpack it first",
    b"%PDF": "a PDF document, not a file of pairs",
}


class _Replayed(io.RawIOBase):
    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def put_back(head: bytes, rest: io.BufferedIOBase) -> io.BufferedReader:
    """A stream with the bytes that were taken from it in front again."""
    return io.BufferedReader(_Replayed(head, rest))


def unpacked(stream: io.BufferedIOBase) -> tuple[bytes, io.BufferedIOBase]:
    """Return the first bytes of a stream's content, and all of that content, with gzip undone."""
    head = stream.read(_HEAD_BYTES)
    if zipped := head.startswith(b"\x1f\x8b"):
        stream = gzip.GzipFile(fileobj=_Replayed(head, stream))
        head = stream.read(_HEAD_BYTES)
    if head in _OTHER_FORMATS:
        raise InputError(f"this is {_OTHER_FORMATS[head]}")
    if stream.seekable() and not zipped:
        stream.seek(-len(head), io.SEEK_CUR)
        return head, stream
    return head, put_back(head, stream)


@contextmanager
def seekable(stream: io.BufferedIOBase) -> Iterator[Any]:
    """The stream, or a copy of it on disk, for a format that keeps its index at the end."""
    if stream.seekable():
        yield stream
    else:
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(stream, copy)
            yield copy
