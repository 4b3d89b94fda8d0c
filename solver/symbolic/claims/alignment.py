"""Scores how well a fact matches a claimed figure in thing, owner, period and status."""

from collections.abc import Iterable, Sequence
from math import log10
from typing import NamedTuple

from solver.symbolic.claims.facts import Fact, Text
from solver.symbolic.claims.terms import Terms, cover
from solver.symbolic.claims.times import agreement


class Signals(NamedTuple):
    """The evidence for and against one match. An alignment's score is a weighted sum of these."""

    cover: float = 0  # of the claim's words that the evidence has anywhere
    missed: float = 0  # the weight of those words that this fact is not tied to
    word_elsewhere: float = 0  # how much more closely one of them is tied to a rival fact
    name_elsewhere: float = 0
    own_cover: float = 0  # the share of the fact's own words that the claim has
    same_noun: float = 0
    other_noun: float = 0
    owner_missed: float = 0  # the claim names someone whom the evidence ties to other figures
    other_owner: float = 0  # and this figure has an owner whom the claim does not name
    same_period: float = 0
    other_period: float = 0
    unknown_period: float = 0
    other_reference: float = 0  # two changes are measured from different periods
    level_for_change: float = 0
    same_stage: float = 0
    other_stage: float = 0
    same_status: float = 0  # both are forecasts
    forecast_for_actual: float = 0
    actual_for_forecast: float = 0
    other_polarity: float = 0
    other_family: float = 0
    same_scale: float = 0  # "out of 10"
    other_scale: float = 0
    whole_for_part: float = 0
    implied: float = 0
    asked: float = 0
    unasked: float = 0
    duration: float = 0
    same_figure: float = 0  # of a stated fact only
    distance: float = 0  # in orders of magnitude, at most 1
    nothing: float = 0  # the remaining signals are for the choice of no fact at all
    nothing_for_new_words: float = 0
    nothing_for_new_name: float = 0
    nothing_for_time: float = 0
    nothing_for_rank: float = 0


class Matcher:
    """Matches one claimed figure against the facts of the evidence."""

    def __init__(self, target: Fact, claim: Text, vocabulary: frozenset[str], names: frozenset[str]) -> None:
        self.target, self.claim = target, claim
        self.known: Terms = {term: weight for term, weight in target.terms.items() if term in vocabulary}
        self.names = [term for term, weight in self.known.items() if term in names and weight > 0.5]
        self.new_words = 1 - sum(self.known.values()) / (sum(target.terms.values()) or 1) if target.terms else 0
        self.new_name = any(term not in vocabulary for term in claim.inner_names)
        self.size = _size(target)
        # In "before the April rise", April is the period of the change and not of the figure.
        self.timeless = target.moment is not None or (
            target.role.stage < 0 and ("before" in claim.lemmas or "year offset" in target.period)
        )

    def survey(self, facts: Sequence[Fact]) -> None:
        """Note the closest tie that each of the claim's words has to any fact in the running."""
        rivals = [fact.terms for fact in facts if fact.family == self.target.family]
        self.ties = {term: max((terms.get(term, 0) for terms in rivals), default=0) for term in self.known}

    def _elsewhere(self, terms: Iterable[str], fact: Fact) -> float:
        return max([0, *((self.ties[term] - fact.terms.get(term, 0)) * self.known[term] for term in terms)])

    def nothing(self) -> Signals:
        return Signals(
            nothing=1,
            nothing_for_new_words=self.new_words,
            nothing_for_new_name=self.new_name,
            nothing_for_time=self.target.moment is not None,
            nothing_for_rank=self.target.family == "ordinal",
        )

    def signals(self, fact: Fact) -> Signals:
        target, derivation = self.target, fact.derivation
        covered = cover(self.known, fact.terms) if self.known else 0
        owner_missed = any(fact.terms.get(name, 0) < 0.5 for name in self.names)
        agrees, clashes, unknown = (False,) * 3 if self.timeless else agreement(fact.period, target.period)
        nouns = target.noun and fact.noun
        stages = _stage(target), _stage(fact)
        scales = _scale(target), _scale(fact)
        size = _size(fact) if derivation is None else None
        implied = derivation is not None and derivation.name in ("movement", "share")
        duration = derivation is not None and derivation.name == "duration"
        return Signals(
            cover=covered,
            missed=min(3, sum(self.known.values()) * (1 - covered)),
            word_elsewhere=self._elsewhere(self.known, fact),
            name_elsewhere=self._elsewhere(self.names, fact),
            own_cover=len(fact.own & target.terms.keys()) / len(fact.own) if fact.own else 0.5,
            same_noun=bool(fact.noun and (fact.noun == target.noun or (not target.noun and fact.noun in target.own))),
            other_noun=bool(nouns and fact.noun not in target.terms and fact.terms.get(target.noun or "", 0) < 0.8),
            owner_missed=owner_missed,
            other_owner=bool(self.names and fact.owners) and fact.owners.isdisjoint(self.claim.vocabulary),
            same_period=agrees and not clashes,
            other_period=clashes,
            unknown_period=unknown and not clashes,
            other_reference=target.role.is_change and agreement(fact.earlier, target.earlier)[1],
            level_for_change=target.role.is_change != fact.role.is_change,
            same_stage=stages[0] == stages[1] == -1,
            other_stage=stages[0] != stages[1] and not (agrees and not clashes and _pins_down(target, fact)),
            same_status=target.forecast and fact.forecast,
            forecast_for_actual=fact.forecast and not target.forecast,
            actual_for_forecast=target.forecast and not fact.forecast,
            other_polarity=target.negative != fact.negative,
            other_family=target.family != fact.family,
            same_scale=scales[0] is not None and scales[0] == scales[1],
            other_scale=None not in scales and scales[0] != scales[1],
            whole_for_part=fact.role.is_whole != target.role.is_whole,
            implied=implied,
            asked=derivation is not None and derivation.asked and not implied and not duration,
            duration=duration,
            unasked=derivation is not None and not derivation.asked,
            same_figure=(size is not None and size == self.size and not target.mention.bound)
            or (target.moment is not None and fact.mention.interval == target.mention.interval),
            # A computed value gets a fixed distance, so that no calculation is favoured for reaching the claim.
            distance=min(1, abs(log10(size / self.size))) if size and self.size else 0.25,
        )


def _pins_down(target: Fact, fact: Fact) -> bool:
    """Whether the claim's period is enough to say that it means this level, before or after."""
    return target.role.stage >= 0 and fact.period.keys() <= target.period.keys() | {"month", "quarter", "half", "day"}


def _stage(fact: Fact) -> int:
    if fact.moment:
        return -1 if fact.moment.opens_range or "begin" in fact.own else 0
    return min(fact.role.stage, 0)


def _scale(fact: Fact) -> float | None:
    mention = fact.mention
    if mention.kind == "percent":
        return 0 if mention.value is not None else None
    is_rating = mention.parts and mention.parts[1] in (10, 100) and mention.text[-1].isdigit()
    return float(mention.parts[1]) if mention.parts and is_rating else None


def _size(fact: Fact) -> float | None:
    mention = fact.mention
    value = mention.value or mention.interval.low or mention.interval.high
    if not value or fact.moment:
        return None
    scale = mention.unit.factor if mention.unit else 100 if fact.family == "share" and mention.parts else 1
    size = max(value * scale, -value * scale)
    return float(size) if 1e-100 < size < 1e100 else None
