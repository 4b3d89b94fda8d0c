"""All that is left to decide about a real claim, with a draft of each explanation that it may get. Picklable."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.finding import Notice, Span
from solver.neural.marks import Excerpt
from solver.settings import Settings
from solver.symbolic.arithmetic import operations as op
from solver.symbolic.choosers.candidates import Case, shipped_weigher, weighing
from solver.symbolic.choosers.candidates.checks import LOOSE, OPEN, REFUTES, SUPPORTS, UNRELATED
from solver.symbolic.choosers.candidates.claim import Target
from solver.symbolic.choosers.candidates.conflicts import find_conflict
from solver.symbolic.choosers.candidates.excerpt import excerpt
from solver.symbolic.choosers.candidates.overlap import weighted_sums
from solver.symbolic.choosers.candidates.shortlist import Check, Option
from solver.symbolic.facts.fact import Fact
from solver.symbolic.facts.index import size_of
from solver.symbolic.verdict import describing
from solver.symbolic.verdict.caveats import caveats, leaves_open, other_way, unasserted

_SPANS = 12  # of one calculation


class Effect(NamedTuple):
    """What an option does to the claim, if it is the one meant."""

    rules_out: bool  # it has the wrong size, and is asserted
    leaves_open: bool  # it has the right size, but is not asserted or is another thing
    only_overlaps: bool  # it and the claim are bounds that neither settles nor rules out the other


class Offer(NamedTuple):
    """An option, as an explanation would give it."""

    reason: str
    expected: str
    calculation: str | None
    spans: tuple[Span, ...]
    caveat: str  # why it is no full support even if its size is right; else empty
    is_opposed: bool  # a rise where the claim has a fall, or the other way round


class Question(NamedTuple):
    """Which option does this figure, or this comparing word, mean?"""

    claimed: Span
    is_figure: bool
    is_time: bool
    prior: weighing.Prior
    effects: list[Effect]
    offers: dict[int, Offer]  # by their places, the options that an explanation may come to name


class Brief(NamedTuple):
    questions: list[Question]
    wording: np.ndarray  # the weigher's features of the whole claim
    closest: tuple[Span, ...]  # the piece of evidence with the most of the claim's words
    conflict: Notice | None
    excerpt: Excerpt | None  # only where a network will be asked
    unread: str  # why a number that only the claim has could not be checked; else empty


def brief(case: Case, settings: Settings) -> Brief:
    weights = shipped_weigher()
    priors = [
        weighing.prior(weights, rows, weighing.bearings_of(check))
        for rows, check in zip(case.described(), case.checks, strict=True)
    ]
    shown = None if settings.mode == "symbolic" else excerpt(case, priors)
    questions = [
        _question(case, check, priors[at], shown.options[at] if shown else ()) for at, check in enumerate(case.checks)
    ]
    wording = weighing.describe_claim(case.claim, case.overlap)
    return Brief(questions, wording, _closest(case), find_conflict(case, settings), shown, _unread(case))


def _question(case: Case, check: Check, prior: weighing.Prior, offsets: Sequence[int]) -> Question:
    target, options = check
    return Question(
        case.statement.span(target.mention.start, target.mention.end, "hypothesis"),
        target.is_figure,
        target.is_time,
        prior,
        [_effect(case, option, target) for option in options],
        {at: _offer(case, options[at], target) for at in _contenders(options, prior, offsets)},
    )


def _contenders(options: list[Option], prior: weighing.Prior, offsets: Sequence[int]) -> list[int]:
    """The options that may turn out the likeliest of their bearing. `offsets` are theirs in the excerpt.

    A network moves only those that it is shown, so the others keep their order.
    """
    shown = {at for at, offset in enumerate(offsets) if offset >= 0}
    best_unshown: dict[int, int] = {}
    for at in (-weighing.softmax(prior.logits)[:-1]).argsort(kind="stable").tolist():
        if at not in shown:
            best_unshown.setdefault(options[at].bearing, at)
    return [at for at in sorted({*shown, *best_unshown.values()}) if options[at].bearing != UNRELATED]


def _effect(case: Case, option: Option, target: Target) -> Effect:
    return Effect(
        option.bearing == REFUTES and not unasserted(case, option, target),
        option.bearing == SUPPORTS and leaves_open(case, option, target),
        option.bearing == OPEN and bool(target.mention.bound and option.result.figure.bound),
    )


def _unread(case: Case) -> str:
    new = (notice for notice in case.statement.notices if notice not in case.evidence.notices)
    return next((notice.message for notice in new if notice.code == "unread_number"), "")


def _closest(case: Case) -> tuple[Span, ...]:
    covers = weighted_sums(case.overlap.in_pieces(), case.overlap.rarity)
    if not covers.any():
        return ()
    piece = case.index.pieces[int(covers.argmax())]
    return (case.evidence.span(piece.start, piece.end),)


def _offer(case: Case, option: Option, target: Target) -> Offer:
    facts, result = describing.facts_of(case, option), option.result
    places = [(fact.start, fact.end) for fact in facts]
    if option.candidate.rows:
        places = [case.index.pieces[at][:2] for at in sorted(option.candidate.rows.pieces)]
    if result.peer is not None and result.peer not in option.candidate.operands:
        places.append((case.index.facts[result.peer].start, case.index.facts[result.peer].end))
    expected, working = describing.value_of(case, option), describing.calculation(case, option)
    return Offer(
        _reason(case, option, facts, target, expected, working),
        expected,
        working,
        tuple(case.evidence.span(start, end) for start, end in places[:_SPANS]),
        next(caveats(case, option, target), "") if option.bearing == SUPPORTS else "",
        bool(other_way(case, option, target)),
    )


def _reason(case: Case, option: Option, facts: list[Fact], target: Target, expected: str, working: str | None) -> str:
    source = describing.provenance(case, facts)
    claimed = describing.tidied(target.mention.text)
    if option.candidate.operation is op.COMPARISON:
        return f"{working} ({source})" if source else str(working)
    if not target.is_figure:
        return f"{working} is {expected}" + (f" ({source})" if source else "")
    if size_of(option.result.figure) > 0:  # a cost in brackets is compared as an amount
        expected = expected.removeprefix("-")
    if option.bearing == LOOSE or option.relation is None:
        bears = f'"{expected}" fits "{claimed}" only at a scale or in a unit that the evidence does not give'
    else:
        bears = describing.tidied(option.relation.reason.replace(f'"{option.result.figure.text}"', f'"{expected}"', 1))
    if working:
        return f"{working} = {expected}{f' ({source})' if source else ''}, and {bears}"
    written = describing.tidied(option.result.operands[0].text)
    return f"{written} ({source}): {bears}" if source else bears
