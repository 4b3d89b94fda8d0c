"""What the claim checker is shown, and how that becomes arrays."""

from bisect import bisect_left, bisect_right
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from tokenizers import Encoding

# The kinds of mark. A word is in both texts; or it is the claim's, and only in evidence that is not shown, or nowhere.
SHARED, UNSHOWN, ABSENT = 1, 2, 3
# A figure's mark is one of these plus its bearing: an option, the likeliest option, or a figure of the claim.
OFFERED, FAVOURED, CLAIMED = 4, 9, 14
_KINDS = 20
_FIGURES = 3  # the claim's first, its second, or a later one
MARKS = _KINDS + _FIGURES
BEARING_NAMES = ("supports", "open", "refutes", "loose", "unrelated", "none")
MARK_NAMES = (
    *("none", "shared", "unshown", "absent"),
    *(f"{kind} {bearing}" for kind in ("offered", "favoured") for bearing in BEARING_NAMES[:-1]),
    *(f"claimed {bearing}" for bearing in BEARING_NAMES),
    *("first figure", "second figure", "later figure"),
)


class Mark(NamedTuple):
    start: int
    end: int
    kind: int
    figure: int = 0  # which of the claim's, from 1


class Excerpt(NamedTuple):
    evidence: str
    claim: str
    evidence_marks: list[Mark]  # a later one covers an earlier
    claim_marks: list[Mark]
    figures: list[int]  # where each claimed figure starts in `claim`
    options: list[list[int]]  # where each of its options starts in `evidence`, or -1 if it is not shown


class Marked(NamedTuple):
    """An excerpt by token."""

    ids: np.ndarray
    marks: np.ndarray  # (tokens, 2): a kind and a figure, each 0 for none
    figures: list[int]
    options: list[list[int]]


class _Text:
    """The tokens of one of an encoding's two texts, which stand together."""

    def __init__(self, offsets: list[tuple[int, int]], texts: list[int | None], text: int) -> None:
        size = texts.count(text)
        self._first = texts.index(text) if size else 0
        own = offsets[self._first : self._first + size]
        self._starts, self._ends = [start for start, _ in own], [end for _, end in own]

    def covered_by(self, start: int, end: int) -> range:
        return range(self._first + bisect_right(self._ends, start), self._first + bisect_left(self._starts, end))

    def token_at(self, offset: int) -> int:
        place = bisect_right(self._ends, offset)
        return self._first + place if offset >= 0 and place < len(self._ends) else -1


def marked(excerpt: Excerpt, encoding: "Encoding") -> Marked:
    """`encoding` is that of the excerpt's two texts."""
    offsets, texts = encoding.offsets, encoding.sequence_ids
    evidence, claim = _Text(offsets, texts, 0), _Text(offsets, texts, 1)
    kinds, ordinals = [0] * len(texts), [0] * len(texts)
    for text, its_marks in ((evidence, excerpt.evidence_marks), (claim, excerpt.claim_marks)):
        for start, end, kind, figure in its_marks:
            for token in text.covered_by(start, end):
                kinds[token], ordinals[token] = kind, figure and _KINDS - 1 + min(figure, _FIGURES)
    figures = list(map(claim.token_at, excerpt.figures))
    options = [list(map(evidence.token_at, own)) for own in excerpt.options]
    return Marked(np.array(encoding.ids, np.int64), np.stack([kinds, ordinals], 1, dtype=np.int64), figures, options)
