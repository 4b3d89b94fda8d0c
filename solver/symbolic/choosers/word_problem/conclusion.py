"""Meets the worked-out answers with the claimed value."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL, Probabilities
from solver.settings import Settings
from solver.symbolic.arithmetic import bounds
from solver.symbolic.arithmetic.relations import relate
from solver.symbolic.choosers.word_problem import calculation
from solver.symbolic.choosers.word_problem.masking import ASKED
from solver.symbolic.choosers.word_problem.problem import Problem, Story
from solver.symbolic.choosers.word_problem.solutions import Answer
from solver.symbolic.reading import Mention
from solver.symbolic.verdict import guard

# A false claim seldom lands exactly on a likely equation's result, so landing there counts for more than the
# equation's own probability. Bounds and repeated figures get no such credit. Nor does another operation on the
# likeliest equation's amounts, which is just what a mistaken claim makes.
MATCH_WEIGHT = 4.0
GAP_WEIGHT_IN_COMPARISONS = 0.15  # the scorers see gaps in hard comparisons far more often than there are any
_PARAPHRASE = 0.04
_UNASSERTED = 0.8  # the least chance that a claim is astray, where it rests on a figure that is not asserted
_DOUBT = 0.01  # no reading of a story is certain


class Straying(NamedTuple):
    """The chance that a claim says something that its story does not."""

    if_borne_out: float = 0  # by the figures
    otherwise: float = 0


class Outcome(NamedTuple):
    """What one problem's answers make of the claim."""

    problem: Problem
    probabilities: Probabilities
    label: int
    answer: Answer  # the likeliest of those that give the label, or that would if the claim were not astray
    is_denied: bool  # the claim says that the answer is not its figure
    is_astray: bool
    unasserted: tuple[Mention, str] | None  # an operand that the premise does not assert, with its status


class Draft(NamedTuple):
    """A story's verdict, not yet put into words."""

    story: Story
    best: Answer  # the likeliest answer to its first problem
    deciding: Outcome
    shown: list[Outcome]  # those that the explanation gives

    @property
    def confidence(self) -> float:
        return max(self.deciding.probabilities)


def drafts(
    stories: Sequence[Story], answers: list[list[Answer]], astray: Sequence[Straying], settings: Settings
) -> list[Draft]:
    """Each story's verdict, from the answers to all their problems in turn, and the chance that each is astray."""
    problems = [problem for story in stories for problem in story.problems]
    solved = zip(problems, answers, _label_answers(problems, answers, settings), astray, strict=True)
    found = []
    for story in stories:
        parts = list(islice(solved, len(story.problems)))
        outcomes = [_weigh(story, problem, own, labels, straying) for problem, own, labels, straying in parts]
        deciding, shown = _all_hold(outcomes)
        found.append(Draft(story, parts[0][1][0], deciding, shown))
    return found


def _unasserted(story: Story, answer: Answer) -> tuple[Mention, str] | None:
    """The first of the answer's operands that the premise does not assert, with its status."""
    premise, claim = story.pair
    if answer.operands and guard.has_a_cue(premise.words):
        for mention, _, source in answer.operands:
            if source == "premise" and (status := guard.operand_status(premise, mention, claim)):
                return mention, status
    return None


def _claimed(problem: Problem, answer: Answer) -> Mention:
    """What the answer has to meet. After "washed 9", "did not wash 5" counts those left over, and denies nothing."""
    claimed = problem.question.claimed
    if not (claimed.negated and claimed.first and answer.tree and answer.tree.operation == "-"):
        return claimed
    claim = problem.question.words
    verb, (taken, reading, _) = claim[claim.index(ASKED) - 1], answer.operands[-1]
    is_done = any(word.lemma == verb.lemma for word in reading.words[max(taken.first - 2, 0) : taken.first])
    return claimed.but(negated=False) if is_done and not verb.is_stop else claimed


def _plain_labels(problem: Problem, answers: list[Answer]) -> list[int | None]:
    """Each answer's label, where no convention about bounds or rounding is involved."""
    claimed, conditions = problem.question.claimed, problem.question.conditions
    is_exact = calculation.is_exact(claimed)
    labels: list[int | None] = []
    for answer in answers:
        result = answer.result
        if result is None or answer.stranger or (conditions and not set(conditions) <= set(answer.operands)):
            labels.append(NEUTRAL)
        elif not (is_exact or (claimed.negated and calculation.is_exact(_claimed(problem, answer)))):
            labels.append(None)
        elif not bounds.is_point(result):
            labels.append(NEUTRAL)
        elif result.low == claimed.value:
            labels.append(ENTAILMENT)
        else:
            labels.append(None if claimed.step or claimed.unit else CONTRADICTION)
    return labels


def _as_mention(answer: Answer, claimed: Mention) -> Mention:
    assert answer.result is not None
    value = answer.result.low if bounds.is_point(answer.result) else None
    bound = "range" if value is None else None
    return claimed.but(value=value, interval=answer.result, bound=bound, hedge=None, negated=False, step=0, parts=None)


def _label_answers(problems: Sequence[Problem], answers: Sequence[list[Answer]], settings: Settings) -> list[list[int]]:
    """What each answer, if it is the right one, makes of the claim."""
    labels = list(map(_plain_labels, problems, answers))
    pairs = [
        (_as_mention(answer, problem.question.claimed), _claimed(problem, answer))
        for problem, own, known in zip(problems, answers, labels, strict=True)
        if None in known
        for answer, label in zip(own, known, strict=True)
        if label is None
    ]
    related = (relation.label if relation else NEUTRAL for relation in relate(pairs, settings))
    return [[next(related) if label is None else label for label in known] for known in labels]


def _masses(problem: Problem, answers: list[Answer], labels: list[int]) -> list[float]:
    """The weight that the answers give to each label."""
    claimed = problem.question.claimed
    exact = calculation.is_exact(claimed)
    unlisted = max(1 - sum([answer.probability for answer in answers]), 0)
    mass = [0.0, unlisted / 3, unlisted * 2 / 3] if exact else [unlisted / 3] * 3
    gap_weight = 1 if claimed.text else GAP_WEIGHT_IN_COMPARISONS
    for at, answer in enumerate(answers):
        label, credit = labels[at], 1.0
        if label == ENTAILMENT and exact and len(answer.operands) > 1:
            is_rival = labels[0] != ENTAILMENT and set(answer.operands) == set(answers[0].operands)
            credit = 1 if is_rival else MATCH_WEIGHT
        if answer.stranger:  # the word may yet be a paraphrase that our tables lack
            mass[CONTRADICTION] += answer.probability * _PARAPHRASE
            mass[ENTAILMENT] += answer.probability * _PARAPHRASE
        is_gap = label == NEUTRAL and (answer.tree is None or "vague" in [o.mention.kind for o in answer.operands])
        mass[label] += answer.probability * (gap_weight if is_gap else credit)
    return mass


def _weigh(story: Story, problem: Problem, answers: list[Answer], labels: list[int], straying: Straying) -> Outcome:
    mass = _masses(problem, answers, labels)
    winner = max(labels, key=mass.__getitem__)
    answer = answers[labels.index(winner)]
    astray = straying.if_borne_out if winner == ENTAILMENT else straying.otherwise
    doubted = _unasserted(story, answer)
    if doubted:
        astray = max(astray, _UNASSERTED)
    total = sum(mass)
    kept = 1 - astray
    mass = [mass[ENTAILMENT] / total * kept, mass[NEUTRAL] / total * kept + astray, mass[CONTRADICTION] / total * kept]
    is_astray = winner != NEUTRAL and mass[NEUTRAL] > mass[winner] and astray > 0
    winner = NEUTRAL if is_astray else winner
    mass = [min(own, mass[winner] * 0.999) if label != winner else own for label, own in enumerate(mass)]
    share = (1 - 3 * _DOUBT) / sum(mass)
    probabilities = mass[0] * share + _DOUBT, mass[1] * share + _DOUBT, mass[2] * share + _DOUBT
    return Outcome(problem, probabilities, winner, answer, _claimed(problem, answer).negated, is_astray, doubted)


def _all_hold(outcomes: list[Outcome]) -> tuple[Outcome, list[Outcome]]:
    """For a claim that needs every one of these to be an entailment: the one that decides, and those to show."""
    if len(outcomes) == 1:
        return outcomes[0], outcomes
    refuting = [outcome for outcome in outcomes if outcome.label == CONTRADICTION]
    if refuting:
        surest = max(refuting, key=lambda outcome: outcome.probabilities[CONTRADICTION])
        return surest, [surest]
    return min(outcomes, key=lambda o: (o.label == ENTAILMENT, o.probabilities[ENTAILMENT])), outcomes
