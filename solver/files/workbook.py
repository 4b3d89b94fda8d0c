"""Rows from an Excel workbook."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from decimal import ROUND_HALF_UP, Decimal, localcontext
from itertools import islice
from typing import Any

from solver.errors import InputError
from solver.files.fields import Layout, MissingFieldError, RowMaker, find_columns
from solver.files.table import TITLE_LINES
from solver.files.text import Notify
from solver.row import Row

Lines = Iterator[tuple[int, Sequence[Any]]]  # each row's number, and its cells

_PLAIN_NUMBER = re.compile(r"(?P<grouped>#,##)?0(?:\.(?P<places>0+))?(?P<percent>%?)")
_UNFORMATTED = ("General", "@")
_HARMLESS_WARNINGS = ".*(will be removed|no default style|no stylesheet)"  # They are about saving the workbook again.


def workbook_rows(file: Any, layout: Layout, notify: Notify) -> Iterator[Row]:
    """Read the first visible sheet that has a header. A formula gives the value that was saved with it."""
    try:
        import openpyxl
    except ImportError as error:
        raise InputError(
            "this is an Excel workbook or another zip archive. To read .xlsx, install solver with its `xlsx` extra"
        ) from error

    warnings.filterwarnings("ignore", _HARMLESS_WARNINGS, module="openpyxl")
    with _naming_damage():
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    with closing(book):
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        misses: list[MissingFieldError] = []
        for sheet in sheets:
            lines = _lines(sheet)
            if names := _header(lines, layout, notify, misses):
                if others := [repr(other.title) for other in sheets if other is not sheet and any(_lines(other))]:
                    notify(f"the sheet {sheet.title!r} is read, and not {', '.join(others)}")
                yield from _rows(lines, names, layout)
                return
    if misses:
        raise InputError(f"no sheet has a header row: the first row has {misses[0]}")


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # openpyxl lets through the errors of zipfile, zlib and its XML parser.
        raise InputError(
            f"this is a damaged Excel workbook, or another zip archive, which must be unpacked first ({error})"
        ) from error


def _lines(sheet: Any) -> Lines:
    """The rows that are not empty."""
    sheet.reset_dimensions()  # Some programs state a wrong size, which would cut rows off.
    with _naming_damage():
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if any(_names(cells)):
                yield number, cells


def _names(cells: Sequence[Any]) -> list[str]:
    return ["" if cell.value is None else str(cell.value).strip() for cell in cells]


def _header(lines: Lines, layout: Layout, notify: Notify, misses: list[MissingFieldError]) -> list[str] | None:
    for skipped, (number, cells) in enumerate(islice(lines, TITLE_LINES)):
        names = _names(cells)
        try:
            find_columns(names, layout)
        except MissingFieldError as miss:
            misses.append(miss)
        else:
            if skipped:
                notify(f"the header is in row {number}, and what is above it is skipped")
            return names
    return None


def _rows(lines: Lines, names: list[str], layout: Layout) -> Iterator[Row]:
    make, fields = RowMaker(layout), find_columns(names, layout)
    judged = {name for role, name in fields._asdict().items() if role not in ("id", "label", "kept")}
    for number, cells in lines:
        if _names(cells) == names:  # tables that were pasted together repeat the header
            continue
        named = dict(zip(names, cells, strict=False))
        record = dict.fromkeys(names) | {name: _value(cell) for name, cell in named.items()}
        try:
            record |= {name: _shown(cell, name) for name, cell in named.items() if name in judged}
        except InputError as error:
            yield make.failed(number, record, error)
        else:
            yield make(number, record)


def _value(cell: Any) -> Any:
    from openpyxl.utils.escape import unescape

    return unescape(cell.value) if isinstance(cell.value, str) else cell.value  # A carriage return is kept as _x000D_.


def _shown(cell: Any, name: str) -> str | None:
    """The text that a reader of the sheet sees. Excel keeps a typed "12%" as 0.12, and "3/4" as a date."""
    if cell.data_type == "e":
        raise InputError(f"{name!r} holds the error {cell.value} in cell {cell.coordinate}")
    if cell.value is None or isinstance(cell.value, str):
        return _value(cell)
    if cell.data_type == "n":
        value = Decimal(f"{cell.value:.15g}")  # as many digits as Excel keeps
        if cell.number_format in _UNFORMATTED:
            return f"{value:f}"
        if form := _PLAIN_NUMBER.fullmatch(cell.number_format):
            pattern = f"{',' if form['grouped'] else ''}.{len(form['places'] or '')}{form['percent'] or 'f'}"
            with localcontext(rounding=ROUND_HALF_UP):
                return format(value, pattern)
    raise InputError(
        f"{name!r} in cell {cell.coordinate} is not text, but the value {cell.value} in the format "
        f"{cell.number_format!r}: format the column as text and type it again, or save the sheet as CSV"
    )
