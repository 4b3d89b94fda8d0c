"""The files of pairs that are timed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import TypeVar

import orjson

Texts = tuple[str, str]
T = TypeVar("T")

# The whole part of a number in digits, but not of an ordinal, whose ending would no longer fit.
_WHOLE_NUMBER = re.compile(r"(?<![\w.,])[1-9](?:\d{0,2}(?:,\d{3})+|\d*)(?!\d|st|nd|rd|th)", re.ASCII)


def spread(items: Sequence[T], size: int) -> list[T]:
    """At most `size` items at even steps, so that a sample has the mix of the whole."""
    size = min(size, len(items))
    return [items[(2 * index + 1) * len(items) // (2 * size)] for index in range(size)]


def distinct_pairs(benchmark: Sequence[Texts], size: int) -> Iterator[Texts]:
    """`size` different pairs: the benchmark, then copies of it in which every number is 1, 2, 3... greater.

    No premise occurs in two copies, so a cache of readings gains no more than it does on the benchmark. A premise
    that the shift does not make new, such as one without digits, gets trailing spaces instead.
    """
    originals = list(dict.fromkeys(benchmark))
    used: set[str] = set()
    for shift in count():
        if size <= 0 or not originals:
            return
        premises: dict[str, str] = {}
        for premise, hypothesis in spread(originals, size):
            if premise not in premises:
                fresh = _shifted(premise, shift)
                while fresh in used:
                    fresh += " "
                used.add(fresh)
                premises[premise] = fresh
            yield premises[premise], _shifted(hypothesis, shift)
        size -= len(originals)


def write_pairs(path: Path, pairs: Iterable[Texts]) -> Path:
    with path.open("wb") as file:
        for number, (premise, hypothesis) in enumerate(pairs):
            file.write(orjson.dumps({"id": number, "premise": premise, "hypothesis": hypothesis}) + b"\n")
    return path


def _shifted(text: str, shift: int) -> str:
    def add(number: re.Match[str]) -> str:
        return format(int(number[0].replace(",", "")) + shift, "," if "," in number[0] else "")

    return _WHOLE_NUMBER.sub(add, text)
