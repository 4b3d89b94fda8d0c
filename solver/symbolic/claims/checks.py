"""Checks each figure of a claim against the facts that it is most likely about."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from heapq import nlargest
from itertools import pairwise
from math import exp
from operator import mul

from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL, Probabilities
from solver.settings import Settings
from solver.symbolic.arithmetic.evaluator import negative
from solver.symbolic.arithmetic.relations import relate
from solver.symbolic.choosers.universals import bounds_each
from solver.symbolic.claims import lexicon
from solver.symbolic.claims.alignment import Matcher, Signals
from solver.symbolic.claims.candidates import candidates
from solver.symbolic.claims.comparisons import Ranking, rank
from solver.symbolic.claims.facts import Fact, Text
from solver.symbolic.claims.study import study
from solver.symbolic.claims.totals import listed_with
from solver.symbolic.reading import Mention, ReadPair
from solver.symbolic.verdict.guard import obstacle

SHORTLIST = 5
MOST_FIGURES = 32  # of one claim. Each is matched against every fact, so a longer claim is left to the model


@dataclass(slots=True, eq=False)
class Match:
    fact: Fact
    signals: Signals
    score: float
    share: float = 0  # the probability that the claimed figure is about this fact
    label: int = NEUTRAL
    reason: str = ""
    obstacle: str | None = None  # a condition or a denial around the fact, for the best match only


@dataclass(slots=True, eq=False)
class Check:
    target: Fact
    matches: list[Match]  # best first
    nothing: Signals
    nothing_score: float
    unmatched: float = 1  # the probability that no fact is about it
    items: Sequence[Fact] = ()  # a list of which every one has to bear it out

    def odds(self) -> Probabilities:
        """The chance of each label, over the possible alignments."""
        odds = [0.0, self.unmatched, 0.0]
        for match in self.matches:
            odds[match.label] += match.share
        return odds[ENTAILMENT], odds[NEUTRAL], odds[CONTRADICTION]


@dataclass(slots=True, eq=False)
class Case:
    """A claim, its evidence, and what the rules made of them."""

    claim: Text
    passages: list[Text]
    vocabulary: frozenset[str]
    checks: list[Check] = field(default_factory=list)
    ranking: Ranking | None = None

    def passage_of(self, fact: Fact) -> int:
        return next(at for at, passage in enumerate(self.passages) if passage.reading is fact.reading)

    def text_of(self, fact: Fact) -> Text:
        return self.passages[self.passage_of(fact)]


def examine(pairs: Sequence[ReadPair], settings: Settings, weights: Sequence[float]) -> list[Case]:
    """Align every claimed figure under the `weights` of Signals, and compare it with its likeliest facts."""
    cases = [_align(pair, weights) for pair in pairs]
    checks = [check for case in cases for check in case.checks]
    matches = [(match, check.target) for check in checks for match in check.matches]
    relations = iter(relate([_in_common_terms(match.fact, target) for match, target in matches], settings))
    for check in checks:
        comparable = []
        for match in check.matches:
            if relation := next(relations):
                match.label, match.reason = _verdict(match.fact, check.target, relation.label, relation.reason)
                comparable.append(match)
        check.matches = comparable
        if comparable:
            _mind_every_item(check)
            _mind_the_scope(comparable[0], check.target.mention)
        _share_out(check)
    return cases


def _align(pair: ReadPair, weights: Sequence[float]) -> Case:
    claim, passages = study(pair.claim), [study(passage) for passage in pair.passages]
    vocabulary = frozenset().union(*(passage.vocabulary for passage in passages))
    names = claim.names.union(*(passage.names for passage in passages))
    case = Case(claim, passages, vocabulary)
    targets = _without_names(_targets(claim), passages)
    if len(targets) > MOST_FIGURES:
        return case
    if not any(target.moment is None for target in targets):
        rankings = (rank(claim, passage) for passage in passages)
        case.ranking = max(filter(None, rankings), key=lambda ranking: ranking.contrast, default=None)
    for target in [] if case.ranking else targets:
        matcher = Matcher(target, claim, vocabulary, names)
        facts = [fact for passage in passages for fact in candidates(target, claim, passage)]
        matcher.survey(facts)
        matches = [Match(f, signals := matcher.signals(f), sum(map(mul, signals, weights))) for f in facts]
        nothing = matcher.nothing()
        best = nlargest(SHORTLIST, matches, key=lambda match: match.score)
        items = _bounded_items(case, target, best)
        best += [match for match in matches if match.fact in items and match not in best]
        case.checks.append(Check(target, best, nothing, sum(map(mul, nothing, weights)), items=items))
    return case


def _bounded_items(case: Case, target: Fact, best: Sequence[Match]) -> list[Fact]:
    """The list that a claim such as "both walls are over 3 m" is about, or nothing for any other claim."""
    if (
        not best
        or target.moment
        or not bounds_each(case.claim.reading, target.mention, best[0].fact.reading, best[0].fact.mention)
    ):
        return []
    text = case.text_of(anchor := best[0].fact.sources[0])
    return listed_with(anchor, target, case.claim, text) if anchor in text.facts else []


def _targets(claim: Text) -> list[Fact]:
    """The claim's amounts, and the times that it asserts. Other times only say which amount is meant."""
    amounts = [fact for fact in claim.facts if not fact.counts_items]
    measured = [fact for fact in amounts if fact.family != "ordinal"]
    times = [time for time in claim.times if not measured or not time.period]
    if not measured and "than" in claim.lemmas:
        times = [time for time in times if not time.period]  # in "colder at noon than at dawn" they name the two sides
    ranks = [fact for fact in amounts if not (times and fact.mention.text.lower() == "first")]  # "first shown in 2009"
    return (measured or ranks) + [time for time in times if not _is_narrowed(time)]


def _without_names(targets: list[Fact], passages: Sequence[Text]) -> list[Fact]:
    """Drop the 5 of "the Night Watch 5 sequel", where the evidence has "Watch 5" too and counts nothing by it."""
    suspects = {
        target: (before.lower, target.mention.text)
        for target in targets
        if target.mention.first > 1 and (before := target.reading.words[target.mention.first - 1]).is_title
    }
    names: set[tuple[str, str]] = set()
    for reading in (passage.reading for passage in passages if suspects):
        read = {mention.first for mention in reading.mentions}
        pairs = enumerate(pairwise(reading.words), 1)
        names.update((before.lower, word.text) for at, (before, word) in pairs if at not in read)
    return [target for target in targets if target.moment or suspects.get(target) not in names]


def _is_narrowed(time: Fact) -> bool:
    """A date in 2016 does not settle "late 2016" or "the first half of 2016"."""
    first = time.mention.first
    lead = time.reading.words[max(0, first - 2) : first]
    return time.period.keys() == {"year"} and any(word.lower in lexicon.PARTS_OF_A_PERIOD for word in lead)


def _in_common_terms(fact: Fact, target: Fact) -> tuple[Mention, Mention]:
    """A bare number takes the unit of the figure that it is compared with."""
    stated, claimed = fact.mention, target.mention
    if fact.family == target.family:
        if _is_a_drop(fact) and (claimed.value or 0) < 0:  # "shrank by 2%" is "growth of -2%"
            return negative(stated), claimed
        if _is_a_drop(target) and (stated.value or 0) < 0:
            return stated, negative(claimed)
        return stated, claimed
    if fact.family == "count":
        return replace(stated, kind=claimed.kind, unit=claimed.unit), claimed
    return stated, replace(claimed, kind=stated.kind, unit=stated.unit)


def _is_a_drop(fact: Fact) -> bool:
    return fact.role.is_change and fact.role.direction < 0 and (fact.mention.value or 0) > 0


def _verdict(fact: Fact, target: Fact, label: int, reason: str) -> tuple[int, str]:
    unsigned = min(fact.mention.value or 0, target.mention.value or 0) >= 0
    if fact.role.is_change == target.role.is_change and fact.role.direction * target.role.direction < 0 and unsigned:
        stated, claimed = ("up", "down")[:: fact.role.direction]
        return CONTRADICTION, f'"{fact.mention.text}" goes with a move {stated}, but the claim says {claimed}'
    return label, reason


def _mind_every_item(check: Check) -> None:
    """The item that bears the claim out least speaks for the list."""
    listed = [match for match in check.matches if match.fact in check.items]
    if len(listed) < 2:
        return
    weakest = min(listed, key=lambda match: (CONTRADICTION, NEUTRAL, ENTAILMENT).index(match.label))
    weakest.score = check.matches[0].score
    others = [m for m in check.matches if m not in listed and set(m.fact.sources).isdisjoint(check.items)]
    check.matches[:] = [weakest, *others]


def _mind_the_scope(match: Match, claimed: Mention) -> None:
    """ "Firms with over 50 staff must report" says nothing of those with over 10."""
    stated = match.fact.mention
    if match.fact.derivation or match.fact.moment:
        return
    match.obstacle = obstacle(match.fact.reading, stated, claimed, match.label)
    if match.obstacle and stated.bound not in (None, "range") and claimed.bound and stated.interval != claimed.interval:
        match.label, match.reason = NEUTRAL, f'"{stated.text}" {match.obstacle}, and does not settle "{claimed.text}"'


def _share_out(check: Check) -> None:
    top = max([check.nothing_score, *(match.score for match in check.matches)])
    nothing = exp(check.nothing_score - top)
    total = nothing + sum(exp(match.score - top) for match in check.matches)
    check.unmatched = nothing / total
    for match in check.matches:
        match.share = exp(match.score - top) / total
