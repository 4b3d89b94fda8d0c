"""Why a figure of the claimed size may still be no full support."""

from collections.abc import Callable, Iterator

from solver.symbolic.arithmetic import operations as op
from solver.symbolic.choosers.candidates import Case
from solver.symbolic.choosers.candidates.checks import is_a_tally
from solver.symbolic.choosers.candidates.claim import Target
from solver.symbolic.choosers.candidates.shortlist import Option
from solver.symbolic.facts.index import size_of
from solver.symbolic.language.verbs import OUTGOINGS
from solver.symbolic.verdict.describing import facts_of
from solver.symbolic.verdict.guard import DENIED, FORECAST, IN_WORDS, status


def unasserted(case: Case, option: Option, target: Target) -> str | None:
    """A claim that keeps a doubt may use a doubtful figure, but only a denial may use a denied one."""
    stated = next((fact.status for fact in facts_of(case, option) if fact.status), None)
    claimed = status(case.claim.reading, target.mention) if stated else None
    if stated is None or (claimed and (stated == DENIED) == (claimed == DENIED)):
        return None
    return f"that figure {IN_WORDS[stated]}"


def other_way(case: Case, option: Option, target: Target) -> str | None:
    if target.role.name != "change" or option.result.direction * target.role.direction >= 0:
        return None
    return "it is a rise" if option.result.direction > 0 else "it is a fall"


def _is_by_for_to(case: Case, option: Option, target: Target) -> str | None:
    """To rise by an amount is not to rise to it."""
    facts = facts_of(case, option)
    if option.candidate.operation is not op.STATED or facts[0].column >= 0:
        return None
    stated = case.evidence.reading.words[max(0, facts[0].mention.first - 1)].lower
    claimed = case.claim.reading.words[max(0, target.mention.first - 1)].lower
    if {stated, claimed} != {"by", "to"} or not (facts[0].direction and target.role.direction):
        return None
    return "it is the change, not the level" if stated == "by" else "it is the level, not the change"


def leaves_open(case: Case, option: Option, target: Target) -> bool:
    """Whether a figure of the right size is no support at all. A forecast is often reworded as fact, so it may be."""
    is_forecast = all(fact.status in (None, FORECAST) for fact in facts_of(case, option))
    return bool(_is_by_for_to(case, option, target) or (unasserted(case, option, target) and not is_forecast))


def _lacks_the_whole(case: Case, option: Option, target: Target) -> str | None:
    claimed = target.mention
    if claimed.parts and is_a_tally(claimed) and option.result.figure.value == claimed.parts[0]:
        operand = facts_of(case, option)[:1]
        others = [case.index.facts[at] for fact in operand for at in case.index.in_piece.get(fact.piece, ())]
        if all(fact.mention.value != claimed.parts[1] for fact in others):
            return "it is not given as out of so many"
    return None


def _is_below_zero(case: Case, option: Option, target: Target) -> str | None:
    operands, words = option.result.operands, case.claim.reading.words
    is_flipped = option.candidate.operation is op.STATED and size_of(operands[0]) < 0 < size_of(option.result.figure)
    if not is_flipped or target.role.direction < 0 or any(word.lemma in OUTGOINGS for word in words):
        return None
    return "it is below zero"


_CAVEATS: tuple[Callable[[Case, Option, Target], str | None], ...] = (
    unasserted,
    other_way,
    _is_by_for_to,
    _lacks_the_whole,
    _is_below_zero,
)


def caveats(case: Case, option: Option, target: Target) -> Iterator[str]:
    return filter(None, (caveat(case, option, target) for caveat in _CAVEATS))
