"""How records are written, and how written ones are found again."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import IO, Any, NamedTuple, Protocol

from solver.errors import InputError
from solver.files.jsontext import from_json, to_json
from solver.files.table import allow_long_cells
from solver.finding import LABELS
from solver.row import Row
from solver.verdict import Record, error_record

DELIMITERS = {"csv": ",", "tsv": "\t"}
# An output with one of these suffixes is refused, which is better than JSON lines under a misleading name.
UNWRITTEN = ("parquet", "gz", "zip", "xlsx")


def format_by_suffix(path: str | PurePath) -> str:
    suffix = PurePath(path).suffix.lower().removeprefix(".")
    return suffix if suffix in DELIMITERS or suffix in UNWRITTEN else "jsonl"


class Written(NamedTuple):
    """A whole record in an earlier run's output."""

    end: int  # in bytes
    id: str  # as `OutputFormat.id_of` gives it
    failed: bool


class OutputFormat(Protocol):
    header: bytes

    @staticmethod
    def encode(judgement: Record) -> Any:
        """Do the part of the writing that needs no row, and so can be done by a worker."""

    def lines(self, judged: Sequence[tuple[Row, Any]]) -> bytes: ...

    def id_of(self, row: Row) -> str: ...

    def written(self, file: IO[bytes]) -> Iterator[Written]:
        """Yield the records that follow the header, up to the first that is not whole."""


class JsonLines:
    header = b""

    @staticmethod
    def encode(judgement: Record) -> bytes:
        return to_json(judgement)[1:-1]

    def lines(self, judged: Sequence[tuple[Row, Any]]) -> bytes:
        lines = []
        for row, result in judged:
            kept = b"" if row.kept is None else b',"input":' + to_json(row.kept)
            if isinstance(result, InputError):
                lines.append(b"%b%b}\n" % (to_json(error_record(row.id, row.line, str(result)))[:-1], kept))
            else:
                lines.append(b'{"id":%b,%b%b}\n' % (to_json(row.id), result, kept))
        return b"".join(lines)

    def id_of(self, row: Row) -> str:
        return to_json(row.id).decode()

    def written(self, file: IO[bytes]) -> Iterator[Written]:
        for line in file:
            if not (line.startswith(_RECORD_START) and line.endswith(b"}\n")) or b"\0" in line:
                return
            try:
                rest = line.removeprefix(_RECORD_START).decode()
                _, end = _ID_READER.raw_decode(rest)
            except ValueError:
                return
            yield Written(file.tell(), rest[:end], failed=rest.startswith(',"line":', end))


class Table:
    """CSV or TSV, with a column for each probability, and JSON in the cells that hold lists."""

    _JUDGEMENT = ("label", "confidence", *LABELS, "route", "method", "abstained", "explanation", "evidence", "warnings")

    def __init__(self, delimiter: str, kept: Sequence[str] | None, breakdown: bool = False) -> None:
        """With `kept` None, the kept fields may differ from row to row, and go into one cell."""
        self._delimiter, self._kept = delimiter, kept
        extra = ["input"] if kept is None else [f"input.{name}" for name in kept]
        self._judgement = [*self._JUDGEMENT, "claims"] if breakdown else self._JUDGEMENT
        self._columns = ["id", *self._judgement, "line", "error", *extra]
        self.header = self._joined([self._columns])

    @staticmethod
    def encode(judgement: Record) -> list[str]:
        flat = judgement | judgement["probabilities"]
        return [cell(flat[name]) for name in (*Table._JUDGEMENT, "claims") if name in flat]

    def lines(self, judged: Sequence[tuple[Row, Any]]) -> bytes:
        rows = []
        for row, result in judged:
            if isinstance(result, InputError):
                cells = [*[""] * len(self._judgement), str(row.line), cell(str(result))]
            else:
                cells = [*result, "", ""]
            rows.append([cell(row.id), *cells, *map(cell, self._kept_values(row.kept or {}))])
        return self._joined(rows)

    def id_of(self, row: Row) -> str:
        return _utf8(cell(row.id)).decode()

    def written(self, file: IO[bytes]) -> Iterator[Written]:
        allow_long_cells()
        whole_lines = (line.decode(errors="replace") for line in file if line.endswith(b"\n"))
        try:
            for cells in csv.reader(whole_lines, delimiter=self._delimiter, strict=True):
                if len(cells) != len(self._columns):
                    return
                yield Written(file.tell(), cells[0], failed=not cells[1])
        except csv.Error:  # the file ends inside a quoted cell
            return

    def _kept_values(self, kept: dict[str, Any]) -> list[Any]:
        return [kept] if self._kept is None else [kept.get(name) for name in self._kept]

    def _joined(self, rows: Sequence[Sequence[str]]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self._delimiter).writerows(rows)
        return _utf8(text.getvalue())


_RECORD_START = b'{"id":'
_ID_READER = json.JSONDecoder(parse_int=str)  # int() refuses thousands of digits
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")


def cell(value: object) -> str:
    """An apostrophe keeps a spreadsheet from running a text that starts like a formula."""
    if value is None:
        return ""
    if not isinstance(value, str):
        value = to_json(value).decode()
        if not value.startswith('"'):
            return value
        value = str(from_json(value))  # a date or the like, which JSON writes as a text
    return f"'{value}" if _FORMULA.match(value) and not _NUMBER.fullmatch(value) else value


def _utf8(text: str) -> bytes:
    return text.encode(errors="backslashreplace")  # for a lone surrogate in an id or a kept column
