"""Finds the structures of a text in turn, and lays out what is left as prose."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator

from solver.symbolic.layout.blocks import Block, Layout, Table
from solver.symbolic.layout.inline import clean
from solver.symbolic.layout.json_tables import JsonTables
from solver.symbolic.layout.notes import scale_notes
from solver.symbolic.layout.page import Grid, Line, Page, words_of
from solver.symbolic.layout.paragraphs import Stretch, stretches
from solver.symbolic.layout.pipe_tables import pipe_tables
from solver.symbolic.layout.tables import LONGEST_LABEL, shape
from solver.symbolic.reading import BREAK

_LINE_TABLES: tuple[Callable[[Page, list[Line]], Iterable[Grid]], ...] = (pipe_tables,)
_LONGEST_TITLE = 120  # characters


def assemble(text: str) -> Layout:
    page = Page(text)
    tables: list[Table] = []
    taken: list[tuple[int, int]] = []
    pieces: list[tuple[Stretch, str]] = []
    if "{" in text or "[" in text:
        found = JsonTables(page)
        tables, taken = found.tables, found.stretches
        pieces = [(Stretch("paragraph", string.start, string.end), string.text) for string in found.strings]
    if "\n" in text or "\r" in text:
        for find in _LINE_TABLES:
            grids = [grid for gap in _gaps(taken, len(text)) for grid in find(page, page.lines(*gap))]
            tables += map(shape, grids)
            taken = sorted(taken + [(grid.start, grid.end) for grid in grids])
    for gap in _gaps(taken, len(text)):
        pieces += [(stretch, text[stretch.start : stretch.end]) for stretch in stretches(page.lines(*gap))]
    pieces.sort(key=lambda piece: piece[0].start)
    prose, kept = _prose(page, pieces)
    blocks = _nested(kept, prose)
    if tables:
        tables = _captioned(sorted(tables, key=lambda table: table.start), blocks, prose)
    return Layout(text if prose == text else prose, blocks, tuple(tables), page.moved or None)


def _gaps(taken: list[tuple[int, int]], size: int) -> Iterator[tuple[int, int]]:
    done = 0
    for start, end in [*taken, (size, size)]:
        if start > done:
            yield done, start
        done = end


def _prose(page: Page, pieces: list[tuple[Stretch, str]]) -> tuple[str, list[Stretch]]:
    """The cleaned blocks in their places, with a BREAK after each but the last, and those that still hold anything."""
    parts: list[str] = []
    kept: list[Stretch] = []
    done = 0
    for stretch, written in pieces:
        start = stretch.start
        for part in clean(written, start, page.moved).split(BREAK):  # HTML can hold several blocks on a line
            if visible := part.strip():
                first = start + len(part) - len(part.lstrip())
                parts += [(BREAK if kept else "").ljust(first - done), visible]
                done = first + len(visible)
                kept.append(stretch._replace(start=first, end=done))
            start += len(part) + 1
    prose = "".join(parts)
    rest = page.text[done:]
    return prose + (rest if rest.isspace() else " " * len(rest)), kept


def _nested(found: list[Stretch], prose: str) -> tuple[Block, ...]:
    """Give each block the heading, lead-in or outer item that it stands under."""
    blocks: list[Block] = []
    headings: list[int] = []
    items: list[int] = []
    lead_in = -1
    for i, (kind, start, end, depth) in enumerate(found):
        leads_in = prose[end - 1] == ":" and kind != "item"
        while kind == "heading" and headings and found[headings[-1]].depth >= depth:
            headings.pop()
        while items and (kind != "item" or found[items[-1]].depth >= depth):
            items.pop()
        follows_on = i > 0 and start - found[i - 1].end <= 2 and found[i - 1].kind != "item"
        if kind == "heading" or leads_in or (kind == "paragraph" and lead_in != i - 1 and not follows_on):
            lead_in = -1
        parent = items[-1] if items else lead_in if lead_in >= 0 else headings[-1] if headings else -1
        blocks.append(Block(kind, start, end, parent))
        if kind in ("heading", "item"):
            (headings if kind == "heading" else items).append(i)
        elif leads_in:
            lead_in = i
    return tuple(blocks)


def _captioned(tables: list[Table], blocks: tuple[Block, ...], prose: str) -> list[Table]:
    starts = [block.start for block in blocks]
    table_ends = sorted(table.end for table in tables)
    notes = [(b.start + start, b.start + end) for b in blocks for start, end in scale_notes(prose[b.start : b.end])]
    captioned = []
    for table in tables:
        earlier = bisect_right(table_ends, table.start)
        floor = table_ends[earlier - 1] if earlier else 0
        last = bisect_left(starts, table.start)
        above = [block for block in blocks[max(0, last - 3) : last] if block.start >= floor]
        caption = " ".join(filter(None, [_title(above, prose), table.caption]))
        later = bisect_left(tables, table.end, key=lambda other: other.start)
        note = _note(table, notes, floor, is_last=later == len(tables))
        captioned.append(table._replace(caption=caption, notes=words_of(prose[slice(*note)]) if note else ""))
    return captioned


def _title(above: list[Block], prose: str) -> str:
    """The short lines just above a table, or else the last sentence of the paragraph there."""
    lines: list[str] = []
    for block in reversed(above):
        text = words_of(prose[max(block.start, block.end - LONGEST_LABEL) : block.end])
        is_title = len(text) <= _LONGEST_TITLE and block.kind != "item" and not text.endswith(".")
        if not is_title:
            return " ".join(lines) or (text.rpartition(". ")[2] if block.kind != "item" else "")
        lines.insert(0, text)
        if block.kind == "heading":
            break
    return " ".join(lines)


def _note(table: Table, notes: list[tuple[int, int]], floor: int, is_last: bool) -> tuple[int, int] | None:
    """The nearest note since the table before; else one after the last table; else one from further up."""
    i = bisect_left(notes, (table.start, 0))
    if i and notes[i - 1][0] >= floor:
        return notes[i - 1]
    if is_last and i < len(notes):
        return notes[i]
    return None
