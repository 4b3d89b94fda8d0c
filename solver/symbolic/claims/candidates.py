"""Gathers the facts that a claimed figure could be about. The claimed value plays no part in the choice."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from solver.symbolic.claims import lexicon
from solver.symbolic.claims.comparisons import gap_facts
from solver.symbolic.claims.durations import duration_facts
from solver.symbolic.claims.facts import Fact, Text
from solver.symbolic.claims.movements import movement_facts
from solver.symbolic.claims.shares import complement, share_facts
from solver.symbolic.claims.terms import cover
from solver.symbolic.claims.times import agreement
from solver.symbolic.claims.totals import total_facts

TIME_DIMENSION = "time"


def candidates(target: Fact, claim: Text, evidence: Text) -> Iterator[Fact]:
    """The stated facts of the target's kind, and those that its words ask to have computed."""
    if target.moment:
        yield from _times(target, evidence.times)
        return
    stated = [
        fact
        for fact in evidence.facts
        if _comparable(target, fact) and not (fact.counts_items and target.noun != fact.noun)
    ]
    known = stated + [fact for fact in _implied(evidence) if _comparable(target, fact) and _may_be_meant(target, fact)]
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


def _times(target: Fact, times: Sequence[Fact]) -> Iterator[Fact]:
    """A year inside "from 1995 to 2003" or before "until 1981" is in no conflict with those ends."""
    year, spanned = target.period.get("year"), set()
    if year and target.own.isdisjoint(("begin", "end")) and not (target.moment and target.moment.opens_range):
        for first, last in pairwise(times):
            if (
                first.moment
                and first.moment.opens_range
                and first.period.get("year", year) < year < last.period.get("year", year)
            ):
                spanned |= {first, last}
    for time in times:
        lasts_until = (
            time.reading.words[time.mention.first - 1].lower == "until" and year and year < time.period.get("year", 0)
        )
        if time.family == target.family and time not in spanned and not lasts_until:
            yield time


def _implied(evidence: Text) -> list[Fact]:
    if evidence.implied is None:
        evidence.implied = [*movement_facts(evidence.facts), *share_facts(evidence.facts)]
    return evidence.implied


def _may_be_meant(target: Fact, implied: Fact) -> bool:
    if implied.derivation is None:  # the 69 of "69 out of 100"
        return target.noun in (None, implied.noun, "point")
    return target.role.is_change == implied.role.is_change


def _comparable(target: Fact, fact: Fact) -> bool:
    if target.family == fact.family:
        return not (target.noun == "point" and target.role.is_change and fact.derivation and fact.noun != "point")
    families = {target.family, fact.family}
    if families == {"share", "points"}:
        return target.role.is_change and fact.derivation is None
    if fact.family == "points":
        return target.noun == "point"
    if "ordinal" in families or (fact.derivation is None and fact.mention.parts and fact.family == "count"):
        return False
    # A bare number may have left its unit to be understood.
    return any(
        bare.family == "count" and not bare.noun and other.family != "multiple" and not other.derivation
        for bare, other in ((target, fact), (fact, target))
    )


def _closest(target: Fact, facts: Sequence[Fact]) -> Fact | None:
    def closeness(fact: Fact) -> float:
        clashes = agreement(fact.period, target.period)[1]
        return (
            cover(target.terms, fact.terms)
            - clashes
            - fact.role.is_change
            - 0.3 * (fact.role.is_whole or fact.negative != target.negative)
        )

    return max((fact for fact in facts if fact.family == target.family), key=closeness, default=None)


def _is_opposite(target: Fact, share: Fact, claim: Text) -> bool:
    return (target.negative and not share.negative) or not lexicon.THE_REST.isdisjoint(claim.lemmas)
