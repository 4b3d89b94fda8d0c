"""Proposes, ranks and calculates: from a claim and its evidence to a few exact candidates for each figure."""

from collections.abc import Sequence
from itertools import islice
from math import log
from typing import NamedTuple

import numpy as np

from solver.settings import Settings
from solver.symbolic.arithmetic import operations as op
from solver.symbolic.arithmetic.relations import Relation, relate
from solver.symbolic.choosers.candidates import ranker
from solver.symbolic.choosers.candidates.checks import REFUTES, Result, bearing, comparable, may_match, work_out
from solver.symbolic.choosers.candidates.claim import Claim, Target
from solver.symbolic.choosers.candidates.listed import items_bounded
from solver.symbolic.choosers.candidates.overlap import Overlap
from solver.symbolic.choosers.candidates.proposals import Candidate, Proposer, stated
from solver.symbolic.facts.index import FactIndex, written
from solver.symbolic.language.time import PERIODS_IN_A_YEAR
from solver.symbolic.reading import Reading
from solver.weights import Fitted

_BY_WORDS, _LEAST_CHANCE = 10, 0.004  # the shortlist's length, and what a candidate needs to be on it
_MATCHES_TRIED, _MATCHES_KEPT = 12, 3  # of the stated figures that have the claimed value


class Option(NamedTuple):
    """A shortlisted candidate."""

    candidate: Candidate
    result: Result
    relation: Relation | None
    bearing: int
    log_chance: float  # that it is the one meant, by the words alone
    features: np.ndarray  # the ranker's


class Check(NamedTuple):
    target: Target
    options: list[Option]  # the likeliest first


def check(
    claim: Claim, target: Target, evidence: Reading, overlap: Overlap, weights: Fitted, settings: Settings
) -> Check:
    index = overlap.index
    covers = overlap.covers(target)
    proposer = Proposer(claim, target, overlap, covers)
    places = {candidate: at for at, candidate in enumerate(proposer.candidates())}
    # A figure that the evidence states is worth showing wherever it stands. A calculation gets no such favour.
    matches = {places.setdefault(stated(at), len(places)) for at in _stated_matches(target, index, proposer.by_words)}
    if not (candidates := list(places)):
        return Check(target, [])
    parts = ranker.Parts(claim, target, index, covers, candidates)
    scores = parts.scores(weights)
    log_chances = (scores - np.logaddexp.reduce(scores, initial=0)).tolist()  # "none of them" scores 0
    order = (-scores).argsort(kind="stable").tolist()
    chosen = [at for at in order[:_BY_WORDS] if log_chances[at] >= log(_LEAST_CHANCE)]
    chosen += islice(filter(matches.__contains__, order), _MATCHES_KEPT)
    first = next((candidates[at].operands[0] for at in order if candidates[at].operation is op.STATED), None)
    items = set() if first is None else set(map(stated, items_bounded(claim, target, evidence, index, first)))
    listed = [at for at in order if candidates[at] in items] if items else []
    chosen = listed or chosen
    worked = [
        (at, result) for at in dict.fromkeys(chosen) if (result := work_out(candidates[at], target, claim, index))
    ]
    relations = _relations([(candidates[at], result) for at, result in worked], target, settings)
    options = []
    for (at, result), relation, row in zip(worked, relations, parts.features(at for at, _ in worked), strict=True):
        its_bearing = bearing(relation, result, [index.facts[fact] for fact in candidates[at].operands], target)
        options.append(Option(candidates[at], result, relation, its_bearing, log_chances[at], row))
    if listed and (failing := [option for option in options if option.bearing == REFUTES]):
        return Check(target, [failing[0]._replace(log_chance=0.0)])  # one item out of bounds is enough
    return Check(target, options)


def _stated_matches(target: Target, index: FactIndex, by_words: list[int]) -> list[int]:
    if not target.is_figure or not by_words:
        return []
    sizes = index.sizes
    if claimed := PERIODS_IN_A_YEAR.get(target.mention.period or ""):  # so much a month may be so much a year
        sizes = sizes * [PERIODS_IN_A_YEAR.get(fact.mention.period or "", claimed) / claimed for fact in index.facts]
    is_a_match = (may_match(sizes, target.mention) | (index.written == written(target.mention))).tolist()
    return list(islice(filter(is_a_match.__getitem__, by_words), _MATCHES_TRIED))


def _relations(worked: Sequence[tuple[Candidate, Result]], target: Target, settings: Settings) -> list[Relation | None]:
    if not target.is_figure:
        return [None] * len(worked)
    return relate([comparable(result, candidate, target) for candidate, result in worked], settings)
