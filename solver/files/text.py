"""Turns a file's bytes into lines, whatever its compression, encoding and line ends."""

import codecs
import gzip
import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from solver.errors import InputError, LimitError, SettingsError
from solver.limits import MAX_LINE_CHARACTERS
from solver.row import SURROGATE

Notify = Callable[[str], None]

PIECE_CHARACTERS = 1 << 20
_HEAD_BYTES = 4

_BYTE_ORDER_MARKS = {  # UTF-32 first, as its mark starts like that of UTF-16
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# Without a mark, the zero bytes among the first four give a wide encoding away.
_ZERO_BYTES = {(1, 2, 3): "utf-32-le", (0, 1, 2): "utf-32-be", (1, 3): "utf-16-le", (0, 2): "utf-16-be"}
_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive or an Excel workbook: unpack it, or save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel workbook: save the sheet as CSV",
    b"\x28\xb5\x2f\xfd": "compressed with zstd: unpack it first",
    b"\xfd7zX": "compressed with xz: unpack it first",
    b"BZh9": "compressed with bzip2: unpack it first",
    b"%PDF": "a PDF document, not a file of pairs",
}
# What other encodings look like when they are read as Windows-1252.
_NOT_WESTERN = re.compile(
    "|".join(
        (
            "[ÿþÞðÐ¤¦¨¯¸ˆ˜ƒ]",  # signs that English text has no use for
            "[À-ÖØ-öø-ÿ]{3}",  # a word in another alphabet
            "[a-z0-9][À-ÄÆ-ÖØ-ÝŽŠŒŸ¡¿]|[À-ÖØ-Ý][0-9]",  # the punctuation and accents of Mac Roman
            "[0-9][à-öø-ý«¬]",  # the degree sign and fractions of DOS code pages
        )
    )
)


class _Replayed(io.RawIOBase):
    """A stream with the bytes that were taken from it put back in front."""

    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self._head, self._rest = head, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, self._head = self._head[: len(buffer)], self._head[len(buffer) :]
        data = data or self._rest.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)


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
    return head, io.BufferedReader(_Replayed(head, stream))


def pieces(head: bytes, stream: Any, encoding: str | None, notify: Notify) -> Iterator[str]:
    """Yield the lines of a text, each ending in a line feed, with very long ones cut into several pieces.

    Bytes that cannot be decoded become lone surrogates, so that only the row that holds them is refused.
    """
    known = encoding or _evident_encoding(head)
    try:
        wide = codecs.lookup(known or "utf-8").name.startswith(("utf-16", "utf-32"))
        text = io.TextIOWrapper(stream, known or "utf-8", "surrogatepass" if wide else "surrogateescape")
    except LookupError:
        raise SettingsError(f"{encoding!r} is not a known text encoding") from None
    noted = False
    while piece := text.readline(PIECE_CHARACTERS):
        if not piece.isascii():
            piece = piece.removeprefix("\ufeff")  # files that were joined have a mark in the middle
            if known is None and SURROGATE.search(piece) and (western := _as_windows_1252(piece)):
                if not noted:
                    notify("the input is not UTF-8, and is read as Windows-1252 (--encoding names another)")
                piece, noted = western, True
        yield piece


def lines(pieces: Iterable[str]) -> Iterator[tuple[int, str | LimitError]]:
    """Join pieces into numbered lines. One that is too long is dropped as it is read, and an error takes its place."""
    pieces = iter(pieces)
    for number, piece in enumerate(pieces, 1):
        if piece.endswith("\n"):
            yield number, piece
            continue
        parts, size = [piece], len(piece)
        while not piece.endswith("\n") and (piece := next(pieces, "")):
            size += len(piece)
            if size <= MAX_LINE_CHARACTERS:
                parts.append(piece)
        yield number, "".join(parts) if size <= MAX_LINE_CHARACTERS else row_too_long()


def row_too_long() -> LimitError:
    return LimitError(f"the row is longer than the limit of {MAX_LINE_CHARACTERS:,} characters")


def _evident_encoding(head: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return encoding
    return _ZERO_BYTES.get(tuple(index for index, byte in enumerate(head) if byte == 0))


def _as_windows_1252(piece: str) -> str | None:
    """Decode a line again, unless it is damaged UTF-8 or the result does not look like Western text."""
    if not SURROGATE.sub("", piece).isascii():
        return None
    try:
        western = piece.encode("utf-8", "surrogateescape").decode("cp1252")
    except UnicodeDecodeError:
        return None
    return None if _NOT_WESTERN.search(western) else western
