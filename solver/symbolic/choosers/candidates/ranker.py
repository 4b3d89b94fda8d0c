"""Scores the candidates for a claimed figure by the words alone: a small fitted network."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import log
from typing import NamedTuple

import numpy as np

from solver.symbolic.arithmetic import operations as op
from solver.symbolic.choosers.candidates.claim import COMPARING, EXTREME, Claim, Target
from solver.symbolic.choosers.candidates.overlap import COVERS, Covers, floats
from solver.symbolic.choosers.candidates.proposals import Candidate
from solver.symbolic.facts.fact import Fact
from solver.symbolic.facts.index import FactIndex
from solver.symbolic.facts.postings import bounds_of
from solver.symbolic.language.comparatives import COMPARATIVES
from solver.symbolic.language.totals import AVERAGES, DISTRIBUTIVES, TOTALS
from solver.weights import Fitted
from solver_kernels import candidate_features as kernels
from solver_kernels import ranking

_RELATIVE: tuple[str, ...] = ("label covers all", "label covers close", "near covers all", "across covers all")
_RELATIVE += ("near is covered", "across is covered")
_ALIKE = ("near is alike", "across is alike", "section is alike")
FACT_FEATURES = (*COVERS, *(f"{name}, below the best" for name in _RELATIVE + _ALIKE), *kernels.TRAITS)
_FAMILIES = ("share", "points", "count", "date", "time", "multiple", "ordinal", COMPARING, EXTREME)
TARGET_FEATURES: tuple[str, ...] = (
    *_FAMILIES,
    "money",
    "is earlier",
    "is a change",
    "has a direction",
    "one year",
    "years",
    "figures",
)
_ASKING = {"a total": TOTALS, "an average": AVERAGES, "each": DISTRIBUTIVES, "a comparison": frozenset(COMPARATIVES)}
TARGET_FEATURES += (*(f"asks for {name}" for name in _ASKING), "of follows", "a list")
JOINT_FEATURES = (*(o.name for o in op.OPERATIONS), *kernels.PLACING, *kernels.JOINT_COVERS)
FEATURES = (
    *(f"{operand} {name}" for operand in ("first", "last") for name in FACT_FEATURES),
    *JOINT_FEATURES,
    *TARGET_FEATURES,
)
_OPERATION_PLACES = {operation.name: at for at, operation in enumerate(op.OPERATIONS)}
_NEAR_COVERED = COVERS.index("near is covered")
_RELATIVE_PLACES, _ALIKE_PLACES = (np.array(list(map(COVERS.index, names)), np.int64) for names in (_RELATIVE, _ALIKE))


class Described(NamedTuple):
    """In full, as they are fitted on."""

    features: np.ndarray  # (candidates, FEATURES)
    cues: list[str]


def describe(
    claim: Claim, target: Target, index: FactIndex, covers: Covers, candidates: Sequence[Candidate]
) -> Described:
    parts = Parts(claim, target, index, covers, candidates)
    return Described(parts.features(range(len(candidates))), parts.cues)


class Parts:
    """The candidates' features, with what they share kept once. It scores them as `scores` does, in less time."""

    def __init__(
        self, claim: Claim, target: Target, index: FactIndex, covers: Covers, candidates: Sequence[Candidate]
    ) -> None:
        records, postings = index.records, index.postings
        years = np.fromiter(claim.years, np.int64)
        of_each = [candidate.operands for candidate in candidates]
        operands = bounds_of(of_each), np.fromiter(chain.from_iterable(of_each), np.int64)
        placing = kernels.placing(
            *(*operands, records.facts, records.years, records.pieces, records.columns, years),
            *(index.fact_bags, postings.bounds, postings.terms, postings.is_word),
        )
        joint = kernels.joint_covers(*operands, covers.by_term, covers.weights, covers.values[:, _NEAR_COVERED].copy())
        for row, candidate in enumerate(candidates):
            if candidate.rows:  # a count covers what its condition names
                joint[row, 0] = covers.weights @ floats([term in candidate.rows.terms for term in claim.terms])
        self._arrays = (
            *operands,
            _of_facts(target, years, index, covers),
            np.fromiter([_OPERATION_PLACES[candidate.operation.name] for candidate in candidates], np.int64),
            np.concatenate([placing, joint], 1),
            floats(of_target(claim, target)),
        )
        self.cues = list(cues(claim, target))

    def features(self, chosen: Iterable[int]) -> np.ndarray:
        return ranking.rows(np.fromiter(chosen, np.int64), *self._arrays, len(FEATURES))

    def scores(self, weights: Fitted) -> np.ndarray:
        first = weights.by_input["first"], weights["first.bias"] + cue_vector(weights, self.cues)
        second = weights.by_input["second"], weights["second.bias"]
        return ranking.scores(*self._arrays, *first, *second, weights["score.weight"][0]) + weights["score.bias"]


def _of_facts(target: Target, years: np.ndarray, index: FactIndex, covers: Covers) -> np.ndarray:
    """The FACT_FEATURES of every fact. `years` are the claim's."""
    records, mention = index.records, target.mention
    claimed = kernels.Claimed(
        *(records.code(target.family), records.code(mention.noun), records.code(mention.unit), target.role.direction),
        *(target.year or 0, max(years.tolist(), default=0), index.last_year or 0),
        *(target.family == "share", target.is_figure),
    )
    named = np.array(index.labels.get(mention.interval, ()), np.int64)
    traits = kernels.traits(records.facts, records.years, records.pieces, records.columns, claimed, years, named)
    below = kernels.below_the_best(covers.values, _RELATIVE_PLACES, _ALIKE_PLACES)
    return np.concatenate([covers.values, below, traits], 1)


def time_order(first: Fact, second: Fact) -> int:
    """1 if the first is of the later time, -1 if it is of the earlier, and 0 if that is not known."""
    if first.period and second.period and (years := max(first.period) - max(second.period)):
        return 1 if years > 0 else -1
    return (second.role == "earlier") - (first.role == "earlier")


def of_target(claim: Claim, target: Target) -> tuple[float, ...]:
    words = claim.reading.words
    lemmas = {form for word in words for form in (word.lemma, word.lower)}
    return (
        *(target.family == name for name in _FAMILIES),
        *(target.mention.kind == "money", target.role.name == "earlier", target.role.name == "change"),
        *(target.role.direction != 0, len(claim.years) == 1, len(claim.years) > 1, log(len(claim.targets))),
        *[not cues.isdisjoint(lemmas) for cues in _ASKING.values()],
        any(word.lower == "of" for word in words[target.mention.last : target.mention.last + 1]),
        "and" in lemmas,
    )


def cues(claim: Claim, target: Target) -> Iterator[str]:
    """The claim's words, which may ask for an operation: anywhere, near the target, and right beside it."""
    words, mention = claim.reading.words, target.mention
    for at, word in enumerate(words):
        if word.lower.isalpha() and not mention.number_first <= at < mention.number_last:
            yield word.lemma
            if mention.first - 4 <= at < mention.last + 4:
                yield f"near {word.lemma}"
            if at in (mention.first - 1, mention.last):
                yield f"{'after' if at < mention.first else 'before'} {word.lemma}"


def cue_vector(weights: Fitted, its_cues: Sequence[str]) -> np.ndarray:
    rows = sorted({weights.vocabulary[cue] for cue in its_cues if cue in weights.vocabulary})
    return weights["cues.weight"].take(rows, 0).sum(0)


def scores(weights: Fitted, described: Described) -> np.ndarray:
    hidden = np.maximum(0, weights.linear("first", described.features) + cue_vector(weights, described.cues))
    return weights.linear("score", np.maximum(0, weights.linear("second", hidden)))[:, 0]
