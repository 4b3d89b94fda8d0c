"""Finds evidence that gives two different figures for the very thing that a claim is about."""

from collections.abc import Sequence

from solver.finding import CONTRADICTION, Notice, Probabilities
from solver.settings import Settings
from solver.symbolic.arithmetic.relations import relate
from solver.symbolic.claims.checks import Case, Match
from solver.symbolic.claims.facts import Fact
from solver.symbolic.claims.times import agreement

CONFLICT = "conflicting_evidence"
_MIN_COVER = 0.7
_MOST_EXTRAS = 2
_DIVIDED: Probabilities = (0.2, 0.6, 0.2)


def find_conflict(case: Case, settings: Settings) -> Notice | None:
    for check in case.checks:
        rivals = [match for match in check.matches if _fits_fully(match)]
        others = [match.fact for match in rivals[1:] if _same_thing(rivals[0], match, case)]
        if not others:
            continue
        for other in others:
            facts = sorted((rivals[0].fact, other), key=lambda fact: (case.passage_of(fact), fact.mention.start))
            first, second = (fact.mention for fact in facts)
            # Each way round, since one may be a rounding of the other.
            if all(r and r.label == CONTRADICTION for r in relate([(first, second), (second, first)], settings)):
                return Notice(CONFLICT, f"The evidence gives both {first.text} and {second.text} for the same thing")
    return None


def _fits_fully(match: Match) -> bool:
    signals = match.signals
    misfit = signals.other_period or signals.owner_missed or signals.level_for_change or signals.other_family
    return signals.cover >= _MIN_COVER and not (
        misfit or signals.other_noun or match.fact.mention.negated or match.fact.derivation
    )


def _same_thing(one: Match, other: Match, case: Case) -> bool:
    first, second = one.fact, other.fact
    if first.reading is second.reading and first.sentence == second.sentence:
        return False  # one sentence that gives two figures means two things
    if (first.role.stage < 0, first.forecast, first.negative) != (
        second.role.stage < 0,
        second.forecast,
        second.negative,
    ):
        return False
    # Words that the claim leaves out may be what tells the two apart, as "opening weekend" does for takings.
    extras = (_close_terms(first) ^ _close_terms(second)) - case.claim.vocabulary
    names = frozenset().union(*(passage.inner_names for passage in case.passages))
    if first.reading is not second.reading:  # two passages may well credit two sources
        return not agreement(first.period, second.period)[1] and len(extras) <= 2 * _MOST_EXTRAS
    return not agreement(first.period, second.period)[1] and len(extras) <= _MOST_EXTRAS and names.isdisjoint(extras)


def _close_terms(fact: Fact) -> set[str]:
    return {term for term, weight in fact.terms.items() if weight > 0.7}


def tempered(probabilities: Sequence[float]) -> Probabilities:
    """No verdict on divided evidence is confident."""
    entailed, open_, refuted = ((own + divided) / 2 for own, divided in zip(probabilities, _DIVIDED, strict=True))
    return entailed, open_, refuted
