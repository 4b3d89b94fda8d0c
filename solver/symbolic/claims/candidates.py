"""Gathers the facts that a claimed figure could be about. The claimed value plays no part in the choice."""

from collections.abc import Iterator, Sequence

from solver.symbolic.claims import lexicon
from solver.symbolic.claims.comparisons import gap_facts
from solver.symbolic.claims.durations import duration_facts
from solver.symbolic.claims.facts import Fact, Text
from solver.symbolic.claims.movements import movement_facts
from solver.symbolic.claims.shares import complement, share_facts
from solver.symbolic.claims.terms import cover
from solver.symbolic.claims.times import agreement
from solver.symbolic.claims.totals import total_facts

TIME_DIMENSION = "[time]"


def candidates(target: Fact, claim: Text, evidence: Text) -> Iterator[Fact]:
    """The stated facts of the target's kind, and those that its words ask to have computed."""
    if target.moment:
        yield from (time for time in evidence.times if time.family == target.family)
        return
    stated = [fact for fact in evidence.facts if _comparable(target, fact)]
    known = stated + [fact for fact in _implied(evidence) if _comparable(target, fact)]
    yield from known
    if target.family == TIME_DIMENSION:
        yield from duration_facts(target, claim, evidence)
    if target.role.is_change:
        yield from (fact for fact in gap_facts(target, claim, evidence) if _comparable(target, fact))
        return
    if target.family == "share" and (anchor := _closest(target, known)) and _is_opposite(target, anchor, claim):
        yield from filter(None, [complement(anchor)])
    if target.family != "ordinal" and not target.role.is_whole and (anchor := _closest(target, stated)):
        yield from total_facts(target, claim, evidence, anchor)


def _implied(evidence: Text) -> list[Fact]:
    if evidence.implied is None:
        evidence.implied = [*movement_facts(evidence.facts), *share_facts(evidence.facts)]
    return evidence.implied


def _comparable(target: Fact, fact: Fact) -> bool:
    if target.family == fact.family:
        return True
    families = {target.family, fact.family}
    if families == {"share", "points"}:
        return target.role.is_change and fact.derivation is None
    # A bare number may have left its unit to be understood.
    return any(
        bare.family == "count" and not bare.noun and other.family != "multiple" and not other.derivation
        for bare, other in ((target, fact), (fact, target))
    )


def _closest(target: Fact, facts: Sequence[Fact]) -> Fact | None:
    def closeness(fact: Fact) -> float:
        clashes = agreement(fact.period, target.period)[1]
        return cover(target.terms, fact.terms) - clashes - fact.role.is_change - 0.3 * fact.role.is_whole

    return max((fact for fact in facts if fact.family == target.family), key=closeness, default=None)


def _is_opposite(target: Fact, share: Fact, claim: Text) -> bool:
    return (target.negative and not share.negative) or not lexicon.THE_REST.isdisjoint(claim.lemmas)
