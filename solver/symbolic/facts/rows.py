"""The rows of a table as pieces, and its cells as facts."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from solver.symbolic.facts.cells import cell_figures
from solver.symbolic.facts.document import Document
from solver.symbolic.facts.fact import Bag, Fact, Label, Piece
from solver.symbolic.facts.roles import direction_of
from solver.symbolic.facts.terms import terms_in, years_in
from solver.symbolic.layout.blocks import Table
from solver.symbolic.reader import read
from solver.symbolic.reader.tokens import tokenise

_NOTHING: Bag = {}
_PLAIN_FIGURE = re.compile(r"[-($£€ ]{0,4}(\d[\d,.]*)[%) ]{0,3}")


def _bag(text: str) -> dict[str, float]:
    bag = dict.fromkeys(terms_in(text), 1.0)
    for year in years_in(text):
        bag[str(year)] = 1.0
    return bag


def row_pieces(table: Table, offset: int) -> list[Piece]:
    pieces = []
    for at, row in enumerate(table.rows):
        filled = [cell for cell in row.cells if cell.end > cell.start] or row.cells
        start, end = min([cell.start for cell in filled]), max([cell.end for cell in filled])
        terms = _bag(row.label)
        for cell in row.cells[table.label_columns :]:
            text = cell.text.strip()
            if plain := _PLAIN_FIGURE.fullmatch(text):  # most cells, and each would be new to the tokeniser
                terms[plain[1].replace(",", "")] = 1.0
            elif text:
                terms.update(_bag(text))
        pieces.append(Piece(offset + start, offset + end, terms, table, at))
    return pieces


def table_facts(document: Document, passage: int, table: Table, pieces: list[Piece], first: int) -> Iterator[Fact]:
    """The facts of a table whose rows are the pieces from `first` on."""
    offset = document.offsets[passage]
    title = _bag(table.caption)
    headers = [(_bag(header), years_in(header), _names_a_change(header)) for header in table.columns]
    sections = {section: (_bag(section), years_in(section)) for section in {row.section for row in table.rows}}
    labels = [(_bag(row.label), years_in(row.label)) for row in table.rows]
    # A total is that of the rows above it, whose label may have the name that it lacks.
    totalled = {
        r: {**dict.fromkeys(labels[r - 1][0], 0.8), **sections[row.section][0]}
        for r, row in enumerate(table.rows)
        if r and row.is_total
    }
    table_years = years_in(table.caption)
    for r, figures in groupby(cell_figures(table, *document.options), attrgetter("row")):
        row, terms = table.rows[r], pieces[first + r].terms
        (near, row_years), (section, section_years) = labels[r], sections[row.section]
        section, years = totalled.get(r, section), row_years or section_years or table_years
        for _, c, mention, scale, scale_words in figures:
            start, (across, column_years, is_change) = offset + row.cells[c].start, headers[c]
            yield Fact(
                mention,
                start + mention.start,
                start + mention.end,
                first + r,
                Label(near, across, terms, section, title),
                column_years or years,
                role="label" if c < table.label_columns else "change" if is_change else "level",
                column=c,
                is_total=row.is_total or "total" in across,
                scale=scale,
                scale_words=scale_words,
            )
    # A claim repeats the figures of headers too: "2023", "aged 15 to 24".
    position, text = table.start, document.passages[passage]
    header_end = pieces[first].start - offset
    for c, header in enumerate(table.columns):
        for mention in read(header, *document.options).mentions:
            found = text.find(mention.text, position, header_end)
            if (found := found if found >= 0 else text.find(mention.text, table.start, header_end)) >= 0:
                position = found + len(mention.text)
                label = Label(headers[c][0], headers[c][0], _NOTHING, _NOTHING, title)
                start = offset + found
                yield Fact(mention, start, start + len(mention.text), first, label, headers[c][1], "label", column=c)


def _names_a_change(header: str) -> bool:
    return any(word.lemma == "change" or direction_of(word) for word in tokenise(header)[0])
