"""A figure of the evidence with what it is about, and the pieces that evidence is made of."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.symbolic.layout.blocks import Table
from solver.symbolic.reading import Exact, Interval, Mention

_TALLY = re.compile(r"(\d[\d,.]*)\s*(?:/|of|out of)\s*(?:the )?(\d(?:[\d,.]*\d)?)")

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


@dataclass(slots=True, eq=False)
class Fact:
    """Shared, so treat it as immutable. It is not frozen, which would make it several times as slow to build."""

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


def with_parts(facts: Iterable[Fact]) -> Iterator[Fact]:
    """The facts, and after a tally such as "5/20" or "386 of 2,373", each of its two numbers."""
    for fact in facts:
        yield fact
        whole = fact.mention
        if whole.parts and not whole.unit and (tally := _TALLY.fullmatch(whole.text)):
            for group, value in enumerate(whole.parts, 1):
                part = whole.but(kind="number", value=value, interval=Interval(value, value), text=tally[group])
                part.parts, part.step = None, 0
                start, end = (fact.start + offset for offset in tally.span(group))
                yield replace(fact, mention=part, start=start, end=end, is_total=fact.is_total or group == 2)
