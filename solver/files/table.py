"""Rows from CSV and TSV."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from solver.errors import InputError
from solver.files.fields import Layout, MissingFieldError, RowMaker, find_columns
from solver.files.text import lines, row_too_long
from solver.limits import MAX_LINE_CHARACTERS
from solver.row import Row

TITLE_LINES = 50  # how far down a header, or the first record, may be
_DELIMITERS = ",\t;|"
_LONGEST_HEADER = 100_000

Line = tuple[int, str | InputError]


class Header(NamedTuple):
    names: list[str]
    delimiter: str
    padded: bool  # written as "a, b, c"

    def reader(self, lines: Iterable[str]) -> Any:
        return csv.reader(lines, delimiter=self.delimiter, skipinitialspace=self.padded, strict=True)


def parse_header(line: str, layout: Layout) -> Header:
    """Read a line as a header, or raise the MissingFieldError of the delimiter that suits it best."""
    line = line[:_LONGEST_HEADER]
    errors = []
    for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
        names = [name.strip() for name in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]
        try:
            find_columns(names, layout)
        except MissingFieldError as error:
            errors.append(error)
        else:
            return Header(names, delimiter, f"{delimiter} " in line)
    raise errors[0]


def allow_long_cells() -> None:
    """The csv module has one limit for the whole process, which is too low for long evidence."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))


def table_rows(pieces: Iterable[str], header: Header, header_line: int, layout: Layout) -> Iterator[Row]:
    """Read the pieces that follow the header."""
    allow_long_cells()
    make, names = RowMaker(layout), header.names
    first_width = 0
    for number, cells in _Records(((header_line + n, line) for n, line in lines(pieces)), header):
        if isinstance(cells, InputError):
            yield Row(number, error=cells)
        elif any(map(str.strip, cells)) and cells != names:  # files that were joined repeat the header
            first_width = first_width or len(cells)
            record: dict[str, str | None] = dict.fromkeys(names)
            record.update(zip(names, cells, strict=False))
            # Empty cells at the end of every row are harmless. In one row, they may have been pushed there.
            if _has_unnamed_text(names, cells) or len(cells) > max(len(names), first_width):
                cause = f"a text that holds {header.delimiter!r} must be in double quotes"
                error = InputError(f"the row has more cells than the header has names: {cause}")
                yield make.failed(number, record, error)
            else:
                yield make(number, record)


def _has_unnamed_text(names: list[str], cells: list[str]) -> bool:
    width = len(names)
    while not names[width - 1]:
        width -= 1
    return any(map(str.strip, cells[width:]))


class _Records:
    """Splits lines into cells. A stray quotation mark costs its own line, and not the rows that follow it."""

    def __init__(self, lines: Iterator[Line], header: Header) -> None:
        self._lines, self._header = lines, header
        self._put_back: deque[Line] = deque()
        self._taken: list[Line] = []

    def __iter__(self) -> Iterator[tuple[int, list[str] | InputError]]:
        while first := self._next_line():
            number, line = first
            if isinstance(line, InputError):
                yield number, line
            elif '"' not in line and not self._header.padded:
                yield number, self._split(line)
            else:
                yield number, self._quoted(line)

    def _next_line(self) -> Line | None:
        return self._put_back.popleft() if self._put_back else next(self._lines, None)

    def _split(self, line: str) -> list[str]:
        return line.removesuffix("\n").split(self._header.delimiter)

    def _quoted(self, line: str) -> list[str] | InputError:
        self._taken = []
        failure = InputError('a quotation mark is out of place: quote the whole cell, and write " inside it as ""')
        try:
            cells = next(self._header.reader(self._continued(line)))
            if not (self._taken and all(self._is_whole_tsv_row(text) for _, text in [(0, line), *self._taken])):
                return cells
        except csv.Error:
            pass
        except InputError as error:
            failure = error
        self._put_back.extend(self._taken)
        # Many TSV files have no quoting at all, so that a quotation mark is just a character.
        return self._split(line) if self._is_whole_tsv_row(line) else failure

    def _continued(self, line: str) -> Iterator[str]:
        """Yield a line and, as long as a quoted cell goes on, the following ones."""
        yield line
        size = len(line)
        # Lines that were put back are read one by one, which keeps the time linear.
        while not self._put_back and (following := self._next_line()):
            self._taken.append(following)
            text = following[1]
            if isinstance(text, InputError) or (size := size + len(text)) > MAX_LINE_CHARACTERS:
                raise row_too_long()
            yield text

    def _is_whole_tsv_row(self, line: str | InputError) -> bool:
        tabs = len(self._header.names) - 1
        return self._header.delimiter == "\t" and isinstance(line, str) and line.count("\t") == tabs
