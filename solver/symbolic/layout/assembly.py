"""Finds the structures of a text in turn, and lays out what is left as prose."""

from collections.abc import Callable, Iterable, Iterator

from solver.symbolic.layout.aligned_tables import aligned_tables
from solver.symbolic.layout.blocks import Block, Layout, Table
from solver.symbolic.layout.captions import with_captions
from solver.symbolic.layout.delimited_tables import separated_tables, tabbed_tables
from solver.symbolic.layout.html_tables import hidden, html_tables
from solver.symbolic.layout.inline import without_colours
from solver.symbolic.layout.json_tables import JsonTables
from solver.symbolic.layout.page import Grid, Line, Page, is_too_ragged
from solver.symbolic.layout.paragraphs import Stretch, stretches
from solver.symbolic.layout.pipe_tables import pipe_tables
from solver.symbolic.layout.tables import shape
from solver.symbolic.reading import BREAK

Extent = tuple[int, int]

# From the least to the most easily mistaken for prose, each with what a text must have for it to be tried.
_LINE_TABLES: tuple[tuple[tuple[str, ...], Callable[[Page, list[Line]], Iterable[Grid]]], ...] = (
    (("|",), pipe_tables),
    (("\t",), tabbed_tables),
    ((",", ";"), separated_tables),
    (("  ", "....", ". . ."), aligned_tables),
)


def assemble(text: str) -> Layout:
    page = Page(without_colours(text) if "\x1b" in text else text)
    tables, free = _take_tables(page)
    prose, kept = _prose(page, [stretch for extent in free for stretch in stretches(page.lines(*extent))])
    blocks = _nested(kept, prose)
    captioned = with_captions(tables, blocks, prose) if tables else ()
    return Layout(text if prose == text else prose, blocks, captioned, page.moved or None)


def _take_tables(page: Page) -> tuple[list[Table], list[Extent]]:
    """The tables, and the stretches that are left for prose."""
    tables: list[Table] = []
    free = [(0, len(page.text))]

    def take(find: Callable[[int, int], Iterable[Grid]]) -> list[Extent]:
        left: list[Extent] = []
        for extent in free:
            grids = [grid for grid in find(*extent) if not is_too_ragged(list(map(len, grid.rows)))]
            found = sorted((table for table in map(shape, grids) if table.rows), key=lambda table: table.start)
            tables.extend(found)
            left += _gaps(extent, [(table.start, table.end) for table in found])
        return left

    if "{" in page.text or "[" in page.text:
        values = JsonTables(page)
        page.overwrite((string.start, string.text) for string in values.strings)
        tables += values.tables
        free = sorted([*_gaps(free[0], values.extents), *((string.start, string.end) for string in values.strings)])
    if "<" in page.text:
        page.overwrite(hidden(page.text))
        free = take(lambda start, end: html_tables(page, start, end))
    if "\n" in page.text or "\r" in page.text:
        for signs, finder in _LINE_TABLES:
            if any(sign in page.text for sign in signs):
                free = take(lambda start, end: finder(page, page.lines(start, end)))  # noqa: B023
    return tables, free


def _gaps(whole: Extent, taken: list[Extent]) -> Iterator[Extent]:
    done, last = whole
    for start, end in [*taken, (last, last)]:
        if start > done:
            yield done, start
        done = end


def _prose(page: Page, found: list[Stretch]) -> tuple[str, list[Stretch]]:
    """The cleaned blocks in their places, with a BREAK after each but the last, and those that still hold anything."""
    parts: list[str] = []
    kept: list[Stretch] = []
    done = 0
    for stretch in found:
        start, written = stretch.start, page.text[stretch.start : stretch.end]
        for part in page.clean(written, start).split(BREAK):  # HTML can hold several blocks on a line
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
