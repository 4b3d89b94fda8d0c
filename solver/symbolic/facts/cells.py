"""The figures in a table's cells, with the scale and unit that the table gives them."""

from typing import NamedTuple

from solver.symbolic.layout.blocks import Table
from solver.symbolic.reader import read
from solver.symbolic.reading import Exact, Mention


class CellFigure(NamedTuple):
    row: int
    column: int
    mention: Mention  # scaled, signed and with its unit. Its offsets are into the cell's text; its `text` is as written
    scale: Exact = 1  # what the written figure was multiplied by
    scale_words: str = ""  # where that comes from, as written: "in millions", "£'000"


def cell_figures(table: Table, decimal_comma: bool, tolerance: float) -> list[CellFigure]:
    """The figures of all cells, those of the label columns too, in reading order."""
    return [
        CellFigure(r, c, mention)
        for r, row in enumerate(table.rows)
        for c, cell in enumerate(row.cells)
        for mention in read(cell.text, decimal_comma, tolerance).mentions
    ]
