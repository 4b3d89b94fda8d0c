"""Fits evidence of any length into what a model can read, a sentence at a time."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from solver.errors import LimitError

_SPECIAL_TOKENS = 8  # more than any model adds to a pair
_LEAST_ROOM = 32
_SENTENCE = re.compile(r"\S.*?(?:[.!?][\"'”’)]*(?=\s)|(?=\n)|\Z)", re.DOTALL)


class Counting(Protocol):
    max_tokens: int

    def count_tokens(self, texts: Sequence[str]) -> list[int]: ...


class Model(Counting, Protocol):
    name: str

    def logits(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray: ...


class Piece(NamedTuple):
    """A sentence of the evidence, or a part of one that is too long. Pieces sort into reading order."""

    passage: int
    start: int
    end: int
    tokens: int


def room_beside(model: Counting, claims: Sequence[str]) -> int:
    """How many tokens of evidence fit beside the longest of these claims."""
    length = max(model.count_tokens(claims))
    room = model.max_tokens - _SPECIAL_TOKENS - length
    if room < _LEAST_ROOM:
        most = model.max_tokens - _SPECIAL_TOKENS - _LEAST_ROOM
        raise LimitError(
            f"The hypothesis has {length:,} tokens, and the model can check one of at most {most:,}. "
            "Split it into shorter claims."
        )
    return room


def split(model: Model, passages: Sequence[str], room: int) -> list[Piece]:
    """All of the evidence, in pieces of at most `room` tokens."""
    waiting = [(at, *found.span()) for at, text in enumerate(passages) for found in _SENTENCE.finditer(text)]
    pieces = []
    while waiting:
        sizes = model.count_tokens([" " + passages[at][start:end] for at, start, end in waiting])
        halves = []
        for (at, start, end), size in zip(waiting, sizes, strict=True):
            if size <= room or end - start < 2:
                pieces.append(Piece(at, start, end, size))
            else:
                middle = (start + end) // 2
                space = passages[at].find(" ", middle, (middle + end) // 2)
                halves += [(at, start, max(middle, space)), (at, max(middle, space), end)]
        waiting = halves
    return sorted(pieces)


def pack(pieces: Iterable[Piece], room: int, overlap: bool = False) -> list[list[Piece]]:
    """Fill windows in the order given. With `overlap`, each opens with the last piece of the one before."""
    windows: list[list[Piece]] = [[]]
    used = 0
    for piece in pieces:
        if windows[-1] and used + piece.tokens > room:
            last = windows[-1][-1]
            windows.append([last] if overlap and last.tokens + piece.tokens <= room else [])
            used = sum(kept.tokens for kept in windows[-1])
        windows[-1].append(piece)
        used += piece.tokens
    return [sorted(window) for window in windows]


def text_of(window: Sequence[Piece], passages: Sequence[str]) -> str:
    return " ".join(passages[piece.passage][piece.start : piece.end].strip() for piece in window)
