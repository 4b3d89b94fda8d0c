"""What the claim checker is shown, and how that becomes arrays."""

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


def marked(excerpt: Excerpt, encoding: "Encoding") -> Marked:
    """`encoding` is that of the excerpt's two texts."""
    starts, ends = np.array(encoding.offsets).T
    texts = np.array([-1 if text is None else text for text in encoding.sequence_ids])
    marks = np.zeros((len(texts), 2), np.int64)
    tokens = [np.flatnonzero(texts == text) for text in (0, 1)]
    for own, its_marks in zip(tokens, (excerpt.evidence_marks, excerpt.claim_marks), strict=True):
        own_starts, own_ends = starts[own], ends[own]
        for start, end, kind, figure in its_marks:
            covered = own[own_ends.searchsorted(start, "right") : own_starts.searchsorted(end)]
            marks[covered] = kind, figure and _KINDS - 1 + min(figure, _FIGURES)

    def token_at(text: int, offset: int) -> int:
        place = ends[tokens[text]].searchsorted(offset, "right")
        return int(tokens[text][place]) if offset >= 0 and place < len(tokens[text]) else -1

    figures = [token_at(1, offset) for offset in excerpt.figures]
    options = [[token_at(0, offset) for offset in offsets] for offsets in excerpt.options]
    return Marked(np.array(encoding.ids, np.int64), marks, figures, options)
