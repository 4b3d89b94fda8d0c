"""A bound on each of several things ("both walls are over 3 m") has to hold for every one that is listed."""

from itertools import pairwise

from solver.symbolic.choosers.candidates.claim import Claim, Target
from solver.symbolic.choosers.universals import bounds_each
from solver.symbolic.facts.index import FactIndex
from solver.symbolic.facts.terms import terms_of
from solver.symbolic.reading import Reading


def items_bounded(claim: Claim, target: Target, evidence: Reading, index: FactIndex, at: int) -> list[int]:
    """The facts beside fact `at` that the target bounds one by one: those that the claim names, or a bare list."""
    fact = index.facts[at]
    if fact.column >= 0 or not bounds_each(claim.reading, target.mention, evidence, fact.mention):
        return []
    peers = [other for other in index.in_piece[fact.piece] if index.families[other] == index.families[at]]
    mentions = [index.facts[other].mention for other in peers]
    if not any(terms_of(evidence.words[first.last : second.first]) for first, second in pairwise(mentions)):
        return peers
    starts = [index.pieces[fact.piece].tokens.start, *(mention.last for mention in mentions)]
    leads = [evidence.words[start : mention.first] for start, mention in zip(starts, mentions, strict=False)]
    names = [terms_of(word for word in lead if word.is_title) for lead in leads]
    named = [other for other, name in zip(peers, names, strict=True) if name and set(name) <= set(claim.terms)]
    return named if len(named) > 1 else []
