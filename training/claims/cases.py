"""Turns labelled statements into what the weigher and the checker are fitted on."""

import random
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL
from solver.pair import Pair
from solver.settings import Settings
from solver.symbolic.arithmetic.relations import relate
from solver.symbolic.choosers.candidates import Case, examine, weighing
from solver.symbolic.choosers.candidates.checks import LOOSE, OPEN, REFUTES, SUPPORTS, bearing, comparable
from solver.symbolic.choosers.candidates.claim import Target, read_claim
from solver.symbolic.choosers.candidates.shortlist import Check
from solver.symbolic.facts.document import read_document
from solver.symbolic.facts.index import size_of
from solver.weights import Fitted
from training.claims.corpus import Row
from training.claims.swaps import bereft, swapped

SETTINGS = Settings()
# These have true statements only, or nearly. Each is kept with a false twin, or not at all.
_NEEDS_TWINS = ("hitab", "hitab questions", "tatqa questions", "finqa questions", "drop questions")
_SHARE_WITH_TWINS = {"ragtruth": 0.8, "summedits": 0.8, "own headlines": 0.5, "tabfact": 0.1, "infotabs": 0.1}
_SHARE_BEREFT = {"own": 0.2, "ragtruth": 0.3, "summedits": 0.3, "hitab": 0.1, "drop questions": 0.15}
_DOUBTFUL = 0.4  # the credit for pointing at an option that is less likely to be the one meant


class Example(NamedTuple):
    row: Row
    options: list[np.ndarray]  # for each check, its options' features
    bearings: list[np.ndarray]
    gold: list[np.ndarray]  # the credit for pointing at each option: 1 for all where nothing is known
    claim: np.ndarray
    sizes: list[np.ndarray]  # of each check's options, and last of its claimed figure


def case_of(pair: Pair, ranker: Fitted) -> Case:
    return examine(read_document(pair.passages), read_document((pair.hypothesis,)), pair.borrowed, SETTINGS, ranker)


def examples_of(row: Row, ranker: Fitted) -> Iterator[Example]:
    case = case_of(row.pair, ranker)
    if row.source == "vitaminc" and _settles_overlapping_bounds(row, case):
        return
    chance = random.Random(zlib.crc32(row.pair.hypothesis.encode()))
    twin = None
    if row.label == ENTAILMENT and chance.random() < (
        row.source in _NEEDS_TWINS or _SHARE_WITH_TWINS.get(row.source, 0)
    ):
        twin = _false_twin(row, case, ranker, chance)
    if twin or row.source not in _NEEDS_TWINS:
        yield _example(row, case)
    if twin:
        yield twin
    if row.label == ENTAILMENT and chance.random() < _SHARE_BEREFT.get(row.family, 0):
        yield from _without_its_evidence(row, case, ranker, chance)


def _without_its_evidence(row: Row, case: Case, ranker: Fitted, chance: random.Random) -> Iterator[Example]:
    if neutral := bereft(row, case, chance):
        lacking = case_of(neutral.pair, ranker)
        if _supported(lacking) < _supported(case):  # or else the figure is given a second time, or follows
            yield _example(neutral, lacking)


def _supported(case: Case) -> int:
    amounts = (check for check in case.checks if check.target.is_figure and not check.target.is_time)
    return sum(any(option.bearing in (SUPPORTS, LOOSE) for option in check.options) for check in amounts)


def _settles_overlapping_bounds(row: Row, case: Case) -> bool:
    """VitaminC takes "over 55" to refute "more than 65". Logic wins, so such rows are left out."""
    return row.label != NEUTRAL and any(
        check.options[0].bearing == OPEN and check.target.mention.bound and check.options[0].result.figure.bound
        for check in case.checks
        if check.options
    )


def _false_twin(row: Row, case: Case, ranker: Fitted, chance: random.Random) -> Example | None:
    if not (false := swapped(row, case, chance)):
        return None
    false_case = case_of(false.pair, ranker)
    changed = _changed(false_case, row.pair)
    if changed is None:
        return None
    check = false_case.checks[changed[0]]
    left = {
        option.bearing
        for option, is_meant in zip(check.options, _meant(check, changed[1], false_case), strict=False)
        if is_meant
    }
    return _example(false, false_case) if left == {CONTRADICTION} else None


def _changed(case: Case, truth: Pair) -> tuple[int, Target] | None:
    """The one figure in which a false statement differs from its true one, and that figure as it should be."""
    targets = read_claim(read_document((truth.hypothesis,)).reading, truth.borrowed, case.index.years).targets
    if len(targets) != len(case.claim.targets) or len(targets) != len(case.checks):
        return None
    changed = [at for at, target in enumerate(targets) if target.mention.text != case.checks[at].target.mention.text]
    return (changed[0], targets[changed[0]]) if len(changed) == 1 and targets[changed[0]].is_figure else None


def _meant(check: Check, true: Target, case: Case) -> np.ndarray:
    """Which options support the true figure, with "none" last."""
    relations = relate([comparable(option.result, option.candidate, true) for option in check.options], SETTINGS)
    bearings = [
        bearing(relation, option.result, [case.index.facts[at] for at in option.candidate.operands], true)
        for option, relation in zip(check.options, relations, strict=True)
    ]
    return np.array([*(found in (SUPPORTS, LOOSE) for found in bearings), False])


def _credits_if_true(check: Check, bearings: np.ndarray) -> np.ndarray:
    holds = np.isin(bearings, (SUPPORTS, LOOSE))
    if not holds.any():
        return np.isin(bearings, (OPEN, weighing.NOTHING)).astype(np.float32)
    credits = holds.astype(np.float32)
    if check.target.mention.bound or not check.target.is_figure:  # much meets a bound or a comparison by luck
        credits[:-1] *= [min(1, np.exp(option.log_chance) / 0.1) for option in check.options]
        credits[-1] = _DOUBTFUL
    return credits


def _credits(row: Row, case: Case, bearings: list[np.ndarray]) -> list[np.ndarray]:
    if row.label == NEUTRAL:
        return [(own != REFUTES).astype(np.float32) for own in bearings]
    changed = _changed(case, row.truth) if row.truth and row.label == CONTRADICTION else None
    if changed and case.checks[changed[0]].target.is_time:  # another time makes other figures the ones that are meant
        changed = None
    if row.label != ENTAILMENT and not changed:  # something is wrong, and it is likelier a figure than not
        doubt = _DOUBTFUL ** (1 / max(1, len(bearings)))
        return [np.where(own == SUPPORTS, doubt, 1).astype(np.float32) for own in bearings]
    credits = list(map(_credits_if_true, case.checks, bearings))
    if changed:
        meant = _meant(case.checks[changed[0]], changed[1], case)
        wrong = ~np.isin(bearings[changed[0]], (SUPPORTS, LOOSE))
        credits[changed[0]] = (meant if meant.any() else wrong).astype(np.float32)
    return credits


def _example(row: Row, case: Case) -> Example:
    bearings = [weighing.bearings_of(check) for check in case.checks]
    gold = _credits(row, case, bearings)
    options = [rows.astype(np.float16) for rows in case.described()]
    sizes = [
        np.array([*(size_of(option.result.figure) for option in its_options), size_of(target.mention)])
        for target, its_options in case.checks
    ]
    return Example(row, options, bearings, gold, weighing.describe_claim(case.claim, case.overlap), sizes)
