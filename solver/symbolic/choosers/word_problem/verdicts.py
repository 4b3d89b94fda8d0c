"""Meets the worked-out answers with the claimed value."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL, Finding
from solver.settings import Settings
from solver.symbolic.arithmetic.relations import relate
from solver.symbolic.choosers.word_problem import bounds, calculation
from solver.symbolic.choosers.word_problem.answers import Answer
from solver.symbolic.choosers.word_problem.explain import explain
from solver.symbolic.choosers.word_problem.masking import ASKED
from solver.symbolic.choosers.word_problem.problem import Problem
from solver.symbolic.reading import Mention, Reading

# A false claim seldom lands exactly on a likely equation's result, so landing there counts for more than the
# equation's own probability. Bounds and repeated figures get no such credit. Nor does another operation on the
# likeliest equation's amounts, which is just what a mistaken claim makes.
MATCH_WEIGHT = 4.0
GAP_WEIGHT_IN_COMPARISONS = 0.15  # the scorers see gaps in hard comparisons far more often than there are any
_PARAPHRASE = 0.04
_DOUBT = 0.01  # no reading of a story is certain


class Straying(NamedTuple):
    """The chance that a claim says something that its story does not."""

    if_borne_out: float = 0  # by the figures
    otherwise: float = 0


def _claimed(problem: Problem, answer: Answer) -> Mention:
    """What the answer has to meet. After "washed 9", "did not wash 5" counts those left over, and denies nothing."""
    claimed = problem.question.claimed
    if not (claimed.negated and claimed.first and answer.tree and answer.tree.operation == "-"):
        return claimed
    claim = problem.question.words
    verb, (taken, reading, _) = claim[claim.index(ASKED) - 1], answer.operands[-1]
    is_done = any(word.lemma == verb.lemma for word in reading.words[max(taken.first - 2, 0) : taken.first])
    return replace(claimed, negated=False) if is_done and not verb.is_stop else claimed


def _plain_label(problem: Problem, answer: Answer) -> int | None:
    """The label where no convention about bounds or rounding is involved."""
    result, claimed = answer.result, _claimed(problem, answer)
    if (
        result is None
        or answer.stranger
        or any(condition not in answer.operands for condition in problem.question.conditions)
    ):
        return NEUTRAL
    if not calculation.is_exact(claimed):
        return None
    if not bounds.is_point(result):
        return NEUTRAL
    return ENTAILMENT if result.low == claimed.value else None if claimed.step or claimed.unit else CONTRADICTION


def _as_mention(answer: Answer, claimed: Mention) -> Mention:
    assert answer.result is not None
    value = answer.result.low if bounds.is_point(answer.result) else None
    bound = "range" if value is None else None
    return replace(
        claimed, value=value, interval=answer.result, bound=bound, hedge=None, negated=False, step=0, parts=None
    )


def label_answers(problems: Sequence[Problem], answers: Sequence[list[Answer]], settings: Settings) -> list[list[int]]:
    """What each answer, if it is the right one, makes of the claim."""
    labels = [[_plain_label(problem, answer) for answer in own] for problem, own in zip(problems, answers, strict=True)]
    pairs = [
        (_as_mention(answer, problem.question.claimed), _claimed(problem, answer))
        for problem, own, known in zip(problems, answers, labels, strict=True)
        for answer, label in zip(own, known, strict=True)
        if label is None
    ]
    related = (relation.label if relation else NEUTRAL for relation in relate(pairs, settings))
    return [[next(related) if label is None else label for label in known] for known in labels]


def conclude(claim: Reading, problem: Problem, answers: list[Answer], labels: list[int], straying: Straying) -> Finding:
    claimed = problem.question.claimed
    exact = calculation.is_exact(claimed)
    unlisted = max(1 - sum(answer.probability for answer in answers), 0)
    mass = [0.0, unlisted / 3, unlisted * 2 / 3] if exact else [unlisted / 3] * 3
    gap_weight = 1 if claimed.text else GAP_WEIGHT_IN_COMPARISONS
    for answer, label in zip(answers, labels, strict=True):
        credit = 1.0
        if label == ENTAILMENT and exact and len(answer.operands) > 1:
            is_rival = labels[0] != ENTAILMENT and set(answer.operands) == set(answers[0].operands)
            credit = 1 if is_rival else MATCH_WEIGHT
        if answer.stranger:  # the word may yet be a paraphrase that our tables lack
            mass[CONTRADICTION] += answer.probability * _PARAPHRASE
            mass[ENTAILMENT] += answer.probability * _PARAPHRASE
        is_gap = label == NEUTRAL and (answer.tree is None or any(o.mention.kind == "vague" for o in answer.operands))
        mass[label] += answer.probability * (gap_weight if is_gap else credit)
    winner = max(labels, key=mass.__getitem__)
    answer = answers[labels.index(winner)]
    astray = straying.if_borne_out if winner == ENTAILMENT else straying.otherwise
    mass = [own / sum(mass) * (1 - astray) + astray * (label == NEUTRAL) for label, own in enumerate(mass)]
    is_astray = winner != NEUTRAL and mass[NEUTRAL] > mass[winner] and astray > 0
    winner = NEUTRAL if is_astray else winner
    mass = [min(own, mass[winner] * 0.999) if label != winner else own for label, own in enumerate(mass)]
    share = (1 - 3 * _DOUBT) / sum(mass)
    explanation, evidence = explain(problem, claim, answer, winner, _claimed(problem, answer).negated, is_astray)
    return Finding(
        (mass[0] * share + _DOUBT, mass[1] * share + _DOUBT, mass[2] * share + _DOUBT), explanation, tuple(evidence)
    )


def all_hold(findings: Sequence[Finding]) -> Finding:
    """The finding for a claim that needs every one of these to be an entailment."""
    if len(findings) == 1:
        return findings[0]
    refuting = max(findings, key=lambda finding: finding.probabilities[CONTRADICTION])
    if refuting.probabilities[CONTRADICTION] == max(refuting.probabilities):
        return refuting
    weakest = min(findings, key=lambda finding: finding.probabilities[ENTAILMENT])
    evidence = tuple(dict.fromkeys(span for finding in findings for span in finding.evidence))
    return weakest._replace(explanation="; ".join(finding.explanation for finding in findings), evidence=evidence)
