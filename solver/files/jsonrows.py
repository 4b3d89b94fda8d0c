"""Rows from JSON lines, from a JSON array, and from a series of indented objects."""

import re
from collections.abc import Iterable, Iterator

from solver.errors import InputError
from solver.files.fields import Layout, RowMaker
from solver.files.jsontext import from_json
from solver.files.text import lines, row_too_long
from solver.limits import MAX_LINE_CHARACTERS
from solver.row import Row

_SIGNIFICANT = re.compile(r'\\.?|["\[\]{},\n]')


def json_line_rows(pieces: Iterable[str], layout: Layout) -> Iterator[Row]:
    make = RowMaker(layout)
    for number, line in lines(pieces):
        if not isinstance(line, str) or line.strip():
            yield _row(number, line, make)


def json_array_rows(pieces: Iterable[str], layout: Layout) -> Iterator[Row]:
    make = RowMaker(layout)
    for count, (number, item) in enumerate(_Splitter().items(pieces), 1):
        row = _row(number, item, make)
        # A whole array may be on one line, so the line alone does not find the row.
        yield row._replace(error=type(row.error)(f"item {count}: {row.error}")) if row.error else row


def _row(number: int, text: str | InputError, make: RowMaker) -> Row:
    if isinstance(text, InputError):
        return Row(number, error=text)
    try:
        record = from_json(text)
    except InputError as error:
        return Row(number, error=error)
    if not isinstance(record, dict):
        return Row(number, error=InputError('expected an object such as {"premise": ..., "hypothesis": ...}'))
    return make(number, record)


class _Splitter:
    """Cuts JSON into its items without parsing them, so that memory is bounded and a bad item spoils no other."""

    def __init__(self) -> None:
        self._line = 1
        self._depth = 0  # inside the current item
        self._in_array = self._in_string = self._escaped = False
        self._parts: list[str] = []
        self._size = 0
        self._first_line = 1

    def items(self, pieces: Iterable[str]) -> Iterator[tuple[int, str | InputError]]:
        """Yield each item with the line that it starts on."""
        for piece in pieces:
            start = 0
            for end, resume in self._cuts(piece):
                self._add(piece[start:end])
                yield from self._finished()
                start = resume
            self._add(piece[start:])
            self._line += piece.endswith("\n")
        if self._in_array or self._depth or self._in_string:
            raise InputError(
                f"the JSON ends before it is complete: it is cut off or damaged from line {self._first_line}"
            )
        yield from self._finished()

    def _cuts(self, piece: str) -> Iterator[tuple[int, int]]:
        """Yield where an item ends, and where the next may start."""
        skip, self._escaped = self._escaped, False
        for match in _SIGNIFICANT.finditer(piece, skip):
            sign = match[0]
            if sign == '"':
                self._in_string = not self._in_string
            elif self._in_string:
                if sign == "\n":
                    raise InputError(f"line {self._line}: a quotation mark is missing, so later items cannot be found")
                self._escaped = sign == "\\"
            elif self._depth == 0 and sign in (",", "]" if self._in_array else "["):
                self._in_array ^= sign != ","
                yield match.span()
            elif sign in "[{":
                self._depth += 1
            elif sign in "]}" and self._depth:
                self._depth -= 1
                if self._depth == 0:
                    yield match.end(), match.end()

    def _add(self, text: str) -> None:
        if not self._size:
            text = text.lstrip()
            self._first_line = self._line if text else self._first_line
        self._size += len(text)
        if text and self._size <= MAX_LINE_CHARACTERS:
            self._parts.append(text)

    def _finished(self) -> Iterator[tuple[int, str | InputError]]:
        if self._size:
            yield self._first_line, "".join(self._parts) if self._size <= MAX_LINE_CHARACTERS else row_too_long()
        self._parts, self._size = [], 0
