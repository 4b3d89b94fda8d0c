"""The parts of a report, before a format is chosen. All of their text is plain, and is escaped when it is rendered."""

from collections.abc import Sequence
from typing import NamedTuple


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    labels: int = 1  # how many leading columns hold names; the others hold figures


class Picture(NamedTuple):
    name: str  # fit for a file
    title: str
    svg: bytes
