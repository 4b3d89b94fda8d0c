"""Turns a file's bytes into lines, whatever its encoding and line ends."""

import codecs
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from solver.errors import LimitError, SettingsError
from solver.files.streams import put_back
from solver.limits import MAX_LINE_CHARACTERS

Notify = Callable[[str], None]

PIECE_CHARACTERS = 1 << 20
_SAMPLE_BYTES = 48
# With more code pages to choose from, chardet takes one English line in ten for another of them.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252")


def pieces(head: bytes, stream: Any, encoding: str | None, notify: Notify) -> Iterator[str]:
    """Yield the lines of a text, each ending in a line feed, with very long ones cut into several pieces.

    Bytes that cannot be decoded become lone surrogates, so that only the row that holds them is refused.
    """
    if not encoding:
        notify = cache(notify)  # once is enough
        if b"\0" in head:
            sample = stream.read(_SAMPLE_BYTES)
        else:  # A line at a time: a pipe cannot wait for the rest, and joined files may differ.
            while (sample := stream.readline(PIECE_CHARACTERS)) and (sample.isascii() or _is_a_whole_line(sample)):
                line = sample.decode("ascii" if sample.isascii() else _detect(sample, head, notify), "surrogateescape")
                if line := line.removeprefix("\ufeff"):
                    yield from io.StringIO(line, newline=None) if "\r" in line else (line,)
            if not sample:
                return
            if not sample.endswith(b"\n"):  # It may have been cut inside its first telling character.
                sample += stream.read(_SAMPLE_BYTES)
        encoding, stream = _detect(sample, head, notify), put_back(sample, stream)
    try:
        wide = codecs.lookup(encoding).name.startswith(("utf-16", "utf-32"))
        text = io.TextIOWrapper(stream, encoding, "surrogatepass" if wide else "surrogateescape")
    except LookupError:
        raise SettingsError(f"{encoding!r} is not a known text encoding") from None
    while piece := text.readline(PIECE_CHARACTERS):
        yield piece.removeprefix("\ufeff")  # files that were joined have a mark in the middle


def _is_a_whole_line(sample: bytes) -> bool:
    """In UTF-16 and UTF-32, a line feed's byte may be half of a character."""
    return sample.endswith(b"\n") and not sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def _detect(sample: bytes, head: bytes, notify: Notify) -> str:
    if b"\0" not in sample and _is_a_whole_line(sample):
        with suppress(UnicodeDecodeError):  # No other encoding passes for UTF-8, and chardet is slow to say so.
            sample.decode()
            return "utf-8"
    import chardet

    # A later line must not pass for the start of a file, where an id such as "ID3" would be the mark of an MP3.
    data = sample if sample.startswith(head) else b"\n" + sample
    encoding = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    if not encoding.lower().startswith("utf"):
        notify("the input is not UTF-8, and is read as Windows-1252 (--encoding names another)")
    return encoding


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
