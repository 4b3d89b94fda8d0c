"""A model's tokenizer. It needs no ONNX Runtime, so that worker processes can prepare what a GPU will read."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Encoding, Tokenizer

from solver.errors import LimitError
from solver.neural.marks import Excerpt, marked
from solver.neural.windows import room_beside

# The inputs that a plain model may take, and the field of an encoding that holds each.
INPUT_FIELDS = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}

Inputs = dict[str, np.ndarray]  # of one pair, unpadded


class Prompt(NamedTuple):
    """An excerpt as the network reads it."""

    inputs: Inputs
    figures: list[int]  # the token of each claimed figure
    options: list[list[int]]  # those of its options, or -1


class Tokens:
    """Pickled as its file's name, which each process then loads once."""

    def __init__(self, file: Path, max_tokens: int) -> None:
        self.max_tokens = max_tokens  # of a pair, with its special tokens
        self._file = file
        # Texts are encoded one at a time, since the thread pool behind `encode_batch` does not survive a fork.
        self._tokenizer = Tokenizer.from_file(str(file))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()

    def __reduce__(self) -> tuple[Callable[[Path, int], "Tokens"], tuple[Path, int]]:
        return _loaded_once, (self._file, self.max_tokens)

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        """The length of each text, without special tokens."""
        return [len(self._tokenizer.encode(text, add_special_tokens=False)) for text in texts]

    def inputs(self, premise: str, hypothesis: str) -> Inputs:
        return _inputs(self._tokenizer.encode(premise, hypothesis))

    def prompt(self, excerpt: Excerpt) -> Prompt | LimitError:
        """An error if the claim is too long for the model."""
        try:
            encoding = self._fitted(excerpt)
        except LimitError as error:
            return error
        found = marked(excerpt, encoding)
        return Prompt(_inputs(encoding) | {"marks": found.marks.astype(np.int32)}, found.figures, found.options)

    def _fitted(self, excerpt: Excerpt) -> Encoding:
        encoding = self._tokenizer.encode(excerpt.evidence, excerpt.claim)
        if len(encoding) <= self.max_tokens:
            return encoding
        # An excerpt is sized in characters. Where those are many tokens, or the claim is long, it has to be shorter.
        room = room_beside(self, [excerpt.claim])
        ends = [end for (_, end), text in zip(encoding.offsets, encoding.sequence_ids, strict=True) if text == 0]
        return self._tokenizer.encode(excerpt.evidence[: ends[min(room, len(ends)) - 1]], excerpt.claim)


def _inputs(encoding: Encoding) -> Inputs:
    return {name: np.array(getattr(encoding, field), np.int32) for name, field in INPUT_FIELDS.items()}


@lru_cache(maxsize=1)
def _loaded_once(file: Path, max_tokens: int) -> Tokens:
    return Tokens(file, max_tokens)
