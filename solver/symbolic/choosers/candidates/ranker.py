"""Scores the candidates for a claimed figure by the words alone: a small fitted network, run in NumPy."""

from collections.abc import Iterator, Sequence
from math import log, log1p
from typing import NamedTuple

import numpy as np

from solver.symbolic.arithmetic import operations as op
from solver.symbolic.choosers.candidates.claim import COMPARING, EXTREME, Claim, Target
from solver.symbolic.choosers.candidates.overlap import COVERS, Covers, floats
from solver.symbolic.choosers.candidates.proposals import Candidate, is_named_by
from solver.symbolic.facts.fact import Fact
from solver.symbolic.facts.index import FactIndex
from solver.symbolic.language.comparatives import COMPARATIVES
from solver.symbolic.language.totals import AVERAGES, DISTRIBUTIVES, TOTALS
from solver.weights import Fitted
from solver_kernels import bags

_RELATIVE = [COVERS.index(name) for name in ("label covers all", "label covers close", "near covers all")]
_RELATIVE += [COVERS.index(name) for name in ("across covers all", "near is covered", "across is covered")]
_ALIKE = [COVERS.index(name) for name in ("near is alike", "across is alike", "section is alike")]
_TRAITS = (
    *("has a period", "period claimed", "period beside", "last period claimed", "period before", "other period"),
    *("latest period", "same family", "bare", "same noun", "other noun", "same unit", "cell", "total", "unasserted"),
    *("earlier", "change", "label", "same direction", "other direction", "column's top", "column's bottom"),
    *("first row", "first of its piece", "last of its piece", "share", "bounded"),
    *("the label claimed", "size", "whole", "zero", "too large a share"),
)
FACT_FEATURES = (*COVERS, *(f"{COVERS[at]}, below the best" for at in _RELATIVE + _ALIKE), *_TRAITS)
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
_ASKING = {"a total": TOTALS, "an average": AVERAGES, "each": DISTRIBUTIVES, "a comparison": COMPARATIVES.keys()}
TARGET_FEATURES += (*(f"asks for {name}" for name in _ASKING), "of follows", "a list")
_PLACING: tuple[str, ...] = (
    "one piece",
    "one column",
    "adjacent",
    "in order",
    "later first",
    "earlier first",
    "a year apart",
)
_PLACING += ("like rows", "like columns", "same noun", "unlike sizes", "share of the list", "all periods claimed")
JOINT_FEATURES = (*(o.name for o in op.OPERATIONS), *_PLACING, "operands", "joint cover", "gain", "least covered")
FEATURES = (
    *(f"{operand} {name}" for operand in ("first", "last") for name in FACT_FEATURES),
    *JOINT_FEATURES,
    *TARGET_FEATURES,
)
_OPERATION_PLACES = {o.name: 2 * len(FACT_FEATURES) + at for at, o in enumerate(op.OPERATIONS)}
_JOINT_COVER = FEATURES.index("joint cover")
_NEAR_COVERED = COVERS.index("near is covered")
_LARGEST_SHARE = 200
_JOINED = 6  # operands of a long list that its cover is taken from
_PADDING = (-1,) * _JOINED


class Described(NamedTuple):
    features: np.ndarray  # (candidates, FEATURES)
    cues: list[str]


def describe(
    claim: Claim, target: Target, index: FactIndex, covers: Covers, candidates: Sequence[Candidate]
) -> Described:
    # Several operations share each tuple of operands, and several tuples each fact.
    tuples: dict[tuple[int, ...], int] = {}
    tuple_of = [tuples.setdefault(candidate.operands, len(tuples)) for candidate in candidates]
    rows: dict[int, int] = {}
    first = [rows.setdefault(operands[0], len(rows)) if operands else -1 for operands in tuples]
    last = [rows.setdefault(operands[-1], len(rows)) if len(operands) > 1 else -1 for operands in tuples]
    facts = _of_facts(claim, target, index, covers, list(rows))
    placing = floats([value for operands in tuples for value in _placing(index, operands, claim.years)])
    padded = np.array([(*operands, *_PADDING)[:_JOINED] for operands in tuples], np.int64)
    joint = bags.joint_covers(covers.by_term, covers.weights, covers.values[:, _NEAR_COVERED].copy(), padded)
    parts = [facts[first], facts[last], np.zeros((len(tuples), len(op.OPERATIONS)), np.float32)]
    parts += [placing.reshape(len(tuples), -1), joint, floats(of_target(claim, target))[None].repeat(len(tuples), 0)]
    features = np.concatenate(parts, 1).take(tuple_of, 0)
    features[np.arange(len(candidates)), [_OPERATION_PLACES[c.operation.name] for c in candidates]] = 1
    for row, candidate in enumerate(candidates):
        if candidate.rows:
            features[row, _JOINT_COVER] = covers.weights @ floats([t in candidate.rows.terms for t in claim.terms])
    return Described(features, list(cues(claim, target)))


def _of_facts(claim: Claim, target: Target, index: FactIndex, covers: Covers, used: list[int]) -> np.ndarray:
    """The FACT_FEATURES of these facts, and a last row that stands for no operand."""
    facts = np.zeros((len(used) + 1, len(FACT_FEATURES)), np.float32)
    if used:
        own, best = covers.values.take(used, 0), covers.values.max(0)
        below, less_alike = own - best, np.maximum(-1, 2 * ((own + 1e-3) / (best + 1e-3) - 1))
        traits = floats([value for at in used for value in _traits(claim, target, index, at)]).reshape(len(used), -1)
        np.concatenate([own, below.take(_RELATIVE, 1), less_alike.take(_ALIKE, 1), traits], 1, facts[:-1])
    return facts


def _traits(claim: Claim, target: Target, index: FactIndex, at: int) -> tuple[float, ...]:
    fact, claimed = index.facts[at], target.mention
    mention, period = fact.mention, fact.period
    last_year, is_claimed = max(claim.years, default=0), not claim.years.isdisjoint(period)
    size = abs(index.sizes.item(at))
    nouns = mention.noun and claimed.noun
    agreement = fact.direction * target.role.direction * target.is_figure
    # Whether a cell tops its column is what a superlative claims, so it may not help to choose that cell.
    top, bottom = index.extremes(fact) if target.is_figure else (None, None)
    beside = index.in_piece.get(fact.piece) or [-1]
    return (
        *(bool(period), is_claimed, target.year in period, last_year in period, last_year - 1 in period),
        *(bool(period and claim.years) and not is_claimed, index.last_year in period),
        *(index.families[at] == target.family, mention.kind == "number"),
        *(bool(nouns) and mention.noun == claimed.noun, bool(nouns) and mention.noun != claimed.noun),
        *(mention.unit is not None and mention.unit == claimed.unit, fact.column >= 0, fact.is_total),
        *(fact.status is not None, fact.role == "earlier", fact.role == "change", fact.role == "label"),
        *(agreement > 0, agreement < 0, at == top, at == bottom, index.pieces[fact.piece].row == 0),
        *(at == beside[0], at == beside[-1], index.families[at] == "share", mention.bound is not None),
        *(is_named_by(fact, target), log1p(min(size, 1e15)) / 16, size % 1 == 0, size == 0),
        target.family == "share" and size > _LARGEST_SHARE,
    )


def _placing(index: FactIndex, operands: tuple[int, ...], years: frozenset[int]) -> tuple[float, ...]:
    if len(operands) < 2:
        return (0,) * (len(_PLACING) + 1)
    first, last = index.facts[operands[0]], index.facts[operands[-1]]
    one_column = first.column >= 0 and first.column == last.column
    is_adjacent = abs(first.piece - last.piece if one_column else operands[0] - operands[-1]) == 1
    peers = index.in_column.get(index.column_of(first)) if one_column else index.in_piece.get(first.piece)
    order = time_order(first, last)
    a_year_apart = bool(first.period and last.period) and abs(max(first.period) - max(last.period)) == 1
    return (
        *(first.piece == last.piece, one_column, is_adjacent, operands[0] < operands[-1]),
        *(order > 0, order < 0, a_year_apart),
        *(index.likeness(first.label.near, last.label.near), index.likeness(first.label.across, last.label.across)),
        first.mention.noun is not None and first.mention.noun == last.mention.noun,
        min(
            2, abs(log(abs(index.sizes.item(operands[0])) + 1e-9) - log(abs(index.sizes.item(operands[-1])) + 1e-9)) / 3
        ),
        min(1, len(operands) / len(peers or operands)),
        bool(years) and all(any(year in index.facts[at].period for at in operands) for year in years),
        log(len(operands)),
    )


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
        *(not lemmas.isdisjoint(cues) for cues in _ASKING.values()),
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
    return weights["cues.weight"][rows].sum(0)


def scores(weights: Fitted, described: Described) -> np.ndarray:
    hidden = np.maximum(0, weights.linear("first", described.features) + cue_vector(weights, described.cues))
    return weights.linear("score", np.maximum(0, weights.linear("second", hidden)))[:, 0]
