"""A figure of the evidence with what it is about, and the pieces that evidence is made of."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from solver.symbolic.layout.blocks import Table
from solver.symbolic.reading import Exact, Mention

Bag = Mapping[str, float]  # term -> how closely it is tied to a figure, from 0 to 1


class Label(NamedTuple):
    """The words that say what a figure is about, from the closest outwards. Facts share bags where they can."""

    near: Bag  # its row's label, or the words beside it
    across: Bag  # its column's header, or its clause
    piece: Bag  # its whole row, or its sentence
    section: Bag  # its section row, or its heading and the sentence before
    title: Bag  # its table's caption, or its passage's first sentence


class Piece(NamedTuple):
    """A sentence or a table's row: what can be shown or left out."""

    start: int  # in the document
    end: int
    terms: Bag
    table: Table | None = None
    row: int = -1
    tokens: range = range(0)  # a sentence's, in the document's reading
    parent: int = -1  # the piece that heads it
    is_denied: bool = False  # it has a word of negation


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    mention: Mention  # scaled. Its own offsets mean nothing for a cell
    start: int  # in the document
    end: int
    piece: int
    label: Label
    period: frozenset[int]  # years
    role: str = "level"  # "level", "earlier" (a level before a change), "change", or "label" (in a header or row label)
    direction: int = 0  # of the change that it is, or that it stands beside
    status: str | None = None  # "denied", "hearsay", "supposed" or "forecast"
    column: int = -1  # -1 in prose
    is_total: bool = False
    scale: Exact = 1  # what the written figure was multiplied by
    scale_words: str = ""
