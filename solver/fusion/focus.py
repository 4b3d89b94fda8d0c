"""Chooses what the model reads of long evidence: the sentences that the claim's figures and words point to."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from math import log

from solver.fusion.windows import Model, Piece, pack, split
from solver.symbolic.claims.checks import Case
from solver.symbolic.claims.features import supporting_facts

WHOLE_TOKENS = 256  # shorter evidence is read whole. Models lose their way in much more
_WINDOW_TOKENS = 192
_SEARCH_WINDOWS = 4  # for a claim whose figures point nowhere
_LEADING = 3  # the best sentences bring the one before them, which may name their subject


def focus(model: Model, case: Case, room: int) -> tuple[list[list[Piece]], int]:
    """The windows to read, best first, and the number of pieces in all of the evidence."""
    passages = [passage.reading.text for passage in case.passages]
    if sum(model.count_tokens([" " + text for text in passages])) <= min(room, WHOLE_TOKENS):
        return [[Piece(at, 0, len(text), 0) for at, text in enumerate(passages)]], len(passages)
    room = min(room, _WINDOW_TOKENS)
    pieces = split(model, passages, room)
    if not pieces:
        return [[]], 0
    anchors = [
        max(0, bisect_left(pieces, (case.passage_of(fact), fact.mention.start + 1)) - 1)
        for fact in supporting_facts(case)
    ]
    scores = _relevance(case, pieces)
    ranked = list(dict.fromkeys([*anchors, *sorted(range(len(pieces)), key=lambda at: -scores[at])]))
    leading = ranked[: max(_LEADING, len(set(anchors)))]
    order = dict.fromkeys([*leading, *(max(0, at - 1) for at in leading), 0, *ranked])
    return pack((pieces[at] for at in order), room)[: 1 if anchors else _SEARCH_WINDOWS], len(pieces)


def _relevance(case: Case, pieces: Sequence[Piece]) -> list[float]:
    """Each piece's share of the claim's words, the rare ones counting most."""
    shared = []
    for piece in pieces:
        text = case.passages[piece.passage]
        first, last = (bisect_left(text.reading.starts, offset) for offset in (piece.start, piece.end))
        shared.append(sorted(case.claim.vocabulary.intersection(filter(None, text.concepts[first:last]))))
    counts = Counter(term for terms in shared for term in terms)
    return [sum(log(1 + len(pieces) / counts[term]) for term in terms) for terms in shared]
