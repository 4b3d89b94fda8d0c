"""The rows of a table as pieces, and its cells as facts."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from operator import attrgetter

from solver.symbolic.facts.cells import cell_figures
from solver.symbolic.facts.document import Document
from solver.symbolic.facts.fact import Bag, Fact, Label, Piece
from solver.symbolic.facts.roles import direction_of
from solver.symbolic.facts.terms import terms_in, years_in
from solver.symbolic.layout.blocks import Table
from solver.symbolic.reader import read
from solver.symbolic.reader.tokens import words_in

Wording = Callable[[str], tuple[Bag, frozenset[int]]]

_NOTHING: Bag = {}
_START, _END = attrgetter("start"), attrgetter("end")
_PLAIN_FIGURE = re.compile(r"[-($£€ ]{0,4}(\d[\d,.]*)[%) ]{0,3}")


def _wording(text: str) -> tuple[Bag, frozenset[int]]:
    """The terms of a label or a cell, and the years that it names."""
    bag, years = dict.fromkeys(terms_in(text), 1.0), years_in(text)
    for year in years:
        bag[str(year)] = 1.0
    return bag, years


def read_table(document: Document, passage: int, table: Table, first: int) -> tuple[list[Piece], Iterator[Fact]]:
    """The rows, as the pieces from `first` on, and their facts."""
    wording = cache(_wording)  # Cells repeat, and a bag that is shared is indexed once.
    pieces = _row_pieces(table, document.offsets[passage], wording)
    return pieces, _facts(document, passage, table, pieces, first, wording)


def _row_pieces(table: Table, offset: int, wording: Wording) -> list[Piece]:
    pieces = []
    for at, row in enumerate(table.rows):
        filled = [cell for cell in row.cells if cell.end > cell.start] or row.cells
        start, end = min(map(_START, filled)), max(map(_END, filled))
        terms = {**wording(row.label)[0]}
        for cell in row.cells[table.label_columns :]:
            text = cell.text.strip()
            if plain := _PLAIN_FIGURE.fullmatch(text):  # most cells, and each would be new to the tokeniser
                terms[plain[1].replace(",", "")] = 1.0
            elif text:
                terms.update(wording(text)[0])
        pieces.append(Piece(offset + start, offset + end, terms, table, at))
    return pieces


def _facts(
    document: Document, passage: int, table: Table, pieces: list[Piece], first: int, wording: Wording
) -> Iterator[Fact]:
    offset = document.offsets[passage]
    title, table_years = wording(table.caption)
    headers = [(*wording(header), _role(table, c)) for c, header in enumerate(table.columns)]
    labels, sections = [wording(row.label) for row in table.rows], [wording(row.section) for row in table.rows]
    # A total is that of the rows above it, whose label may have the name that it lacks.
    totalled = {
        r: {**dict.fromkeys(labels[r - 1][0], 0.8), **sections[r][0]}
        for r, row in enumerate(table.rows)
        if r and row.is_total
    }
    for r, figures in groupby(cell_figures(table, *document.options), attrgetter("row")):
        row, terms = table.rows[r], pieces[r].terms
        (near, row_years), (section, section_years) = labels[r], sections[r]
        section, years = totalled.get(r, section), row_years or section_years or table_years
        for _, c, mention, scale, scale_words in figures:
            start, (across, column_years, role) = offset + row.cells[c].start, headers[c]
            yield Fact(
                mention,
                start + mention.start,
                start + mention.end,
                first + r,
                Label(near, across, terms, section, title),
                column_years or years,
                role,
                column=c,
                is_total=row.is_total or "total" in across,
                scale=scale,
                scale_words=scale_words,
            )
    # A claim repeats the figures of headers too: "2023", "aged 15 to 24".
    position, text = table.start, document.passages[passage]
    header_end = pieces[0].start - offset
    for c, header in enumerate(table.columns):
        for mention in read(header, *document.options).mentions:
            found = text.find(mention.text, position, header_end)
            if (found := found if found >= 0 else text.find(mention.text, table.start, header_end)) >= 0:
                position = found + len(mention.text)
                label = Label(headers[c][0], headers[c][0], _NOTHING, _NOTHING, title)
                start = offset + found
                yield Fact(mention, start, start + len(mention.text), first, label, headers[c][1], "label", column=c)


def _role(table: Table, column: int) -> str:
    if column < table.label_columns:
        return "label"
    is_change = any(word.lemma == "change" or direction_of(word) for word in words_in(table.columns[column]))
    return "change" if is_change else "level"
