"""Gives each table the title above it, and the note on its scale."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from solver.symbolic.layout.blocks import Block, Table
from solver.symbolic.layout.notes import scale_notes
from solver.symbolic.layout.page import words_of
from solver.symbolic.layout.tables import LONGEST_LABEL

_LONGEST_TITLE = 120  # characters
_MOST_TITLE_LINES = 3
_OWN_FIGURE = re.compile(r" ?(?::|=|was|were|is|of)? *[$€£(]* ?(?!(?:19|20)\d\d\b)\d")  # "Sales (in millions): $45"
_AFTER_A_FIGURE = re.compile(r"(?:[$€£][\d,.]+|\d,\d{3}) ?$")


class _Note(NamedTuple):
    start: int
    words: str
    block: int
    is_general: bool  # "All amounts are in thousands" holds for later tables too; "(in thousands)" for one


def with_captions(tables: list[Table], blocks: tuple[Block, ...], prose: str) -> tuple[Table, ...]:
    tables = sorted(tables, key=lambda table: table.start)
    starts, ends = [block.start for block in blocks], sorted(table.end for table in tables)
    notes = _notes(blocks, prose)
    general = [note for note in notes if note.is_general]
    captioned = []
    for table in tables:
        earlier = bisect_right(ends, table.start)
        later = bisect_left(tables, table.end, key=lambda other: other.start)
        # The blocks between this table and its neighbours.
        above = range(bisect_left(starts, ends[earlier - 1]) if earlier else 0, bisect_left(starts, table.start))
        ceiling = bisect_left(starts, tables[later].start) - 1 if later < len(tables) else len(blocks)
        below = range(bisect_left(starts, table.end), ceiling)
        is_under_the_last = earlier > 0 and len(above) > 1
        note = (
            _last_in(notes, above[is_under_the_last:])
            or _first_in(notes, below if later == len(tables) else below[:1])
            or _last_in(general, range(above.stop))
        )
        title = _title([blocks[i] for i in above[-_MOST_TITLE_LINES:]], prose)
        captioned.append(table._replace(caption=" ".join(filter(None, [title, table.caption])), notes=note))
    return tuple(captioned)


def _notes(blocks: tuple[Block, ...], prose: str) -> list[_Note]:
    """The scale notes that have no figure of their own."""
    notes = []
    for i, block in enumerate(blocks):
        text = prose[block.start : block.end]
        for start, end in scale_notes(text):
            if not _OWN_FIGURE.match(text, end) and not _AFTER_A_FIGURE.search(text, max(0, start - 20), start):
                is_general = text[start] != "(" or text[start:end].lower().startswith("(all ")
                notes.append(_Note(block.start + start, words_of(text[start:end]).lstrip(", "), i, is_general))
    return notes


def _last_in(notes: list[_Note], blocks: range) -> str:
    i = bisect_left(notes, blocks.stop, key=lambda note: note.block) - 1
    return notes[i].words if i >= 0 and notes[i].block in blocks else ""


def _first_in(notes: list[_Note], blocks: range) -> str:
    i = bisect_left(notes, blocks.start, key=lambda note: note.block)
    return notes[i].words if i < len(notes) and notes[i].block in blocks else ""


def _title(above: list[Block], prose: str) -> str:
    """The short lines just above a table, or else the last sentence of the paragraph there."""
    lines: list[str] = []
    for block in reversed(above):
        if block.kind == "item":
            break
        first = max(block.start, block.end - LONGEST_LABEL)
        text = words_of(prose[first : block.end])
        if len(text) > _LONGEST_TITLE or text.endswith("."):
            whole_words = text if first == block.start else text.partition(" ")[2]
            return " ".join(lines) or whole_words.rpartition(". ")[2]
        lines.insert(0, text)
        if block.kind == "heading":
            break
    return " ".join(lines)
