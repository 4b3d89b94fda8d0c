"""What the layout of a text is made of. Every offset is into the text as it was sent."""

from typing import NamedTuple


class Block(NamedTuple):
    """A stretch of prose."""

    kind: str  # "paragraph", "heading", "item" of a list, "line" (as of "key: value" lines) or "code"
    start: int
    end: int
    parent: int = -1  # the index of the heading, lead-in ("Results:") or outer item that it stands under


class Cell(NamedTuple):
    text: str  # as long as the stretch that it comes from, with markup and footnote marks turned into spaces
    start: int
    end: int
    is_literal: bool = False  # a JSON number, whose decimal mark is a point whatever the user's language


class Row(NamedTuple):
    cells: tuple[Cell, ...]  # one for each column
    label: str  # what names the row: its leading cells, filled down where they are blank, or a key path in words
    section: str = ""  # the section row that it stands under
    is_total: bool = False
    units: tuple[str, ...] = ()  # for each column, what a row of units above or a "unit" field says; or nothing


class Table(NamedTuple):
    """A table, an array of like JSON objects, or a "record": other JSON values, one to a row, in a single column."""

    kind: str  # "table" or "record"
    start: int
    end: int
    columns: tuple[str, ...]  # each column's header, with headers of several rows joined by " / "
    rows: tuple[Row, ...]  # without header, section and empty rows
    label_columns: int = 0  # how many leading columns went into the rows' labels
    caption: str = ""  # the title or lead-in just before it, and header rows that span all of it
    notes: str = ""  # text in or near it that gives its scale or unit: "in millions, except per share"


class Layout(NamedTuple):
    # The text at its own length, with markup, citations, identifiers, tables and JSON turned into spaces, and with a
    # BREAK between blocks. A plain text is its own prose.
    prose: str
    blocks: tuple[Block, ...]
    tables: tuple[Table, ...] = ()
    # Where markup stood inside a word or figure ("$**5**m"), its characters close ranks in `prose` and in cells.
    # This gives the offset that each of those came from.
    moved: dict[int, int] | None = None

    def as_sent(self, start: int, end: int) -> tuple[int, int]:
        """The stretch of the text as sent that holds this stretch of the prose, or of a cell."""
        if not self.moved or start >= end:
            return start, end
        first = self.moved.get(start, start)
        return first, max(first, self.moved.get(end - 1, end - 1)) + 1
