"""Weighs the shortlists: which option each figure means, and what that makes of the claim.

This small fitted network sees no words. It is symbolic mode's best guess, and what the claim checker starts from.
"""

from collections.abc import Sequence
from math import exp, log1p
from typing import NamedTuple

import numpy as np

from solver.neural.marks import BEARING_NAMES
from solver.symbolic.arithmetic import operations as op
from solver.symbolic.choosers.candidates import ranker
from solver.symbolic.choosers.candidates.checks import LOOSE, SUPPORTS, UNRELATED
from solver.symbolic.choosers.candidates.claim import Claim
from solver.symbolic.choosers.candidates.overlap import Overlap, floats, weighted_sums
from solver.symbolic.choosers.candidates.shortlist import Check, Option
from solver.symbolic.facts.index import size_of
from solver.symbolic.language.negation import NEGATIONS
from solver.weights import Fitted

NOTHING = UNRELATED + 1  # the bearing of the option "none of them", which ends every list
BEARINGS = NOTHING + 1
FLOOR = 0.01  # under a chance whose logarithm is an input

_OF_OPTION = (
    "log chance",
    "chance",
    "below the best",
    "first",
    "same",
    "rounded",
    "gap",
    "small gap",
    "agrees",
    "opposes",
)
_OF_CHECK: tuple[str, ...] = (
    "best chance",
    "chance of support",
    "any support",
    "stated support",
    "digits",
    "small",
    "bound",
    "hedge",
)
_OF_CHECK += ("negated", "spelled", "dated")
OPTION_FEATURES = (*BEARING_NAMES, *_OF_OPTION, "unsigned", "with the others", *_OF_CHECK, *ranker.FEATURES)
CLAIM_FEATURES = (
    *("present", "alike", "absent", "absent names", "absent numbers", "best piece", "two pieces", "apart", "terms"),
    *("denial claimed", "denial stated", "pieces", "best is a row", "any figure"),
)
FEATURES = (*OPTION_FEATURES, *CLAIM_FEATURES)
_OWN = len(OPTION_FEATURES) - len(ranker.FEATURES)
_ONE_HOT = np.eye(BEARINGS).tolist()


class Prior(NamedTuple):
    """One figure's options as the network sees them, with "none" last."""

    hidden: np.ndarray
    logits: np.ndarray
    bearings: np.ndarray


def bearings_of(check: Check) -> np.ndarray:
    return np.array([*(option.bearing for option in check.options), NOTHING])


def describe_check(claim: Claim, check: Check, checks: Sequence[Check], overlap: Overlap) -> np.ndarray:
    target, options, facts = check.target, check.options, overlap.index.facts
    best = max((option.log_chance for option in options), default=-9.0)
    supporting = [option for option in options if option.bearing in (SUPPORTS, LOOSE)]
    elsewhere = {
        facts[at].piece
        for other in checks
        for option in other.options
        if other is not check and option.bearing == SUPPORTS
        for at in option.candidate.operands
    }
    mention, claimed = target.mention, size_of(target.mention)
    digits = "".join(filter(str.isdigit, mention.text))
    of_check = (
        *(exp(best), sum(exp(option.log_chance) for option in supporting), bool(supporting)),
        any(option.candidate.operation is op.STATED for option in supporting),
        *(min(len(digits.strip("0")), 4) / 4, abs(claimed) <= 3, mention.bound is not None),
        *(mention.hedge is not None, mention.negated, not digits, mention.date is not None),
    )
    own: list[float] = []
    for option in options:
        beside = any(facts[at].piece in elsewhere for at in option.candidate.operands)
        own += *_ONE_HOT[option.bearing], *_of_option(option, check, claimed, best), beside, *of_check
    own += *_ONE_HOT[NOTHING], *[0] * (_OWN - BEARINGS - len(_OF_CHECK)), *of_check
    rows = np.zeros((len(options) + 1, len(OPTION_FEATURES)), np.float32)
    rows[:, :_OWN] = floats(own).reshape(-1, _OWN)
    for at, option in enumerate(options):
        rows[at, _OWN:] = option.features
    of_target = len(ranker.TARGET_FEATURES)
    rows[-1, -of_target:] = rows[0, -of_target:] if options else ranker.of_target(claim, target)
    return rows


def _of_option(option: Option, check: Check, claimed: float, best: float) -> tuple[float, ...]:
    given = size_of(option.result.figure)
    gap = abs(given - claimed) / (abs(given) + abs(claimed) + 1e-9) if check.target.is_figure else 0
    agreement = option.result.direction * check.target.role.direction
    relation, operands = option.relation, option.result.operands
    return (
        *(max(option.log_chance, -12) / 4, exp(option.log_chance), max(option.log_chance - best, -12) / 4),
        *(option is check.options[0], bool(relation and relation.is_same), bool(relation and "round" in relation.rule)),
        *(gap, min(1, 30 * gap), agreement > 0, agreement < 0, bool(operands) and size_of(operands[0]) < 0 < given),
    )


def describe_claim(claim: Claim, overlap: Overlap) -> np.ndarray:
    """How much of the claim's wording the evidence has, and whether in one place."""
    index, words = overlap.index, claim.reading.words
    weights = overlap.weights
    absent = [places[0] for term, places in zip(claim.terms, claim.places, strict=True) if term not in index.postings]
    absent = [at for at in absent if at < len(words)]
    best_cover = two_cover = 0.0
    is_row = is_denied = False
    if index.pieces:
        in_pieces = overlap.in_pieces()
        best = int(overlap.piece_covers.argmax())
        best_cover = overlap.piece_covers[best]
        two_cover = weighted_sums(np.maximum(in_pieces, in_pieces[best]), weights).max()
        is_row, is_denied = index.pieces[best].table is not None, index.pieces[best].is_denied
    features = (
        *(weights @ overlap.is_present, weights @ overlap.likeness.max(0, initial=0), log1p(len(absent))),
        log1p(sum(at > 0 and words[at].is_title for at in absent)),
        log1p(sum(words[at].lower[0].isdigit() for at in absent)),
        *(best_cover, two_cover, two_cover - best_cover, log1p(len(claim.terms)) / 2),
        *(any(word.lower in NEGATIONS for word in words), is_denied, log1p(len(index.pieces)) / 3, is_row),
        any(target.is_figure for target in claim.targets),
    )
    return floats(features)


def prior(weights: Fitted, rows: np.ndarray, bearings: np.ndarray) -> Prior:
    hidden = np.maximum(0, weights.linear("second", np.maximum(0, weights.linear("first", rows))))
    return Prior(hidden, weights.linear("point", hidden)[:, 0], bearings)


def softmax(logits: np.ndarray) -> np.ndarray:
    powers = np.exp(logits - logits.max())
    return powers / powers.sum()


def label_logits(
    weights: Fitted, priors: Sequence[Prior], pointers: Sequence[np.ndarray], claim: np.ndarray
) -> np.ndarray:
    """The claim's logits, given the chance that each figure means each of its options."""
    summaries = [
        np.concatenate([chances @ one.hidden, np.log(np.bincount(one.bearings, chances, BEARINGS) + FLOOR) / 2])
        for one, chances in zip(priors, pointers, strict=True)
    ]
    width = len(weights["figure.bias"])
    figures = np.maximum(0, weights.linear("figure", np.array(summaries))) if summaries else np.zeros((1, width))
    pooled = np.concatenate([figures.max(0), figures.mean(0), claim])
    return weights.linear("label", np.maximum(0, weights.linear("claim", pooled)))
