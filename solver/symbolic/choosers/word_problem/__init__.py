"""Solves word problems: the words choose an equation, and only then does its result meet the claimed value."""

from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from solver.finding import Finding
from solver.settings import Settings
from solver.symbolic.choosers.word_problem import echo, intake, ledger, linear, sense, strangers, verdicts
from solver.symbolic.choosers.word_problem.answers import Answer, solve
from solver.symbolic.choosers.word_problem.formulas import Node, inventory
from solver.symbolic.choosers.word_problem.intake import Story
from solver.symbolic.choosers.word_problem.problem import Problem, Scores
from solver.symbolic.choosers.word_problem.verdicts import Straying

SURE = 0.96  # the linear scorer settles a pair at this confidence
# In nats. The training problems have more irrelevant amounts, and more claims that repeat a figure, than most do.
OPERAND_BONUS, REPEAT_PENALTY = 0.8, 1.2
LINEAR_SHARE = 0.4  # of the scores, when the encoder has been run too
UNCHECKED = 0.2  # the chance that a claim in other words than its story's is astray, until the encoder has read it
# In nats, against the encoder's odds of that: where the figures agree, and where they do not. A wrong entailment is
# the worse mistake.
ASTRAY_MARGINS = 0.0, 3.0
SUPPOSED = 0.8  # the least chance of it, where the claim leaves out a rumour or a condition

Scorer = Callable[[Sequence[Problem]], Scores]


def _score(problems: list[Problem], encoder: Scorer | None) -> Scores:
    scores = linear.score(problems)
    if encoder is not None:
        careful = encoder(problems)
        scores = careful._replace(
            formulas=LINEAR_SHARE * scores.formulas + (1 - LINEAR_SHARE) * careful.formulas,
            slots=LINEAR_SHARE * scores.slots + (1 - LINEAR_SHARE) * careful.slots,
        )
    scores.formulas[:, inventory().trees.index(Node("slot"))] -= REPEAT_PENALTY
    return scores._replace(slots=scores.slots + OPERAND_BONUS)


def _chances_of_straying(problems: list[Problem], scores: Scores) -> list[Straying]:
    if scores.astray is None:
        return [Straying() if echo.keeps_to_the_story(p) else Straying(UNCHECKED, UNCHECKED) for p in problems]
    chances = 0.5 + np.tanh((scores.astray[:, None] - ASTRAY_MARGINS) / 2) / 2
    least = [[SUPPOSED * echo.drops_a_doubt(problem)] for problem in problems]
    return [Straying(*row) for row in np.maximum(chances, least).tolist()]


def _conclude(
    stories: Sequence[Story], answers: list[list[Answer]], astray: Sequence[Straying], settings: Settings
) -> list[Finding]:
    """Each story's finding, from the answers to all their problems in turn, and the chance that each is astray."""
    problems = [problem for story in stories for problem in story.problems]
    solved = zip(problems, answers, verdicts.label_answers(problems, answers, settings), astray, strict=True)
    return [
        verdicts.all_hold([verdicts.conclude(story.pair.claim, *part) for part in islice(solved, len(story.problems))])
        for story in stories
    ]


def judge_by_rule(stories: Sequence[Story], settings: Settings) -> list[Finding | None]:
    """The findings that the ledger's rules give, and None where they decline."""
    ruled = [[ledger.answer(problem) for problem in story.problems] for story in stories]
    taken = [story for story, answers in zip(stories, ruled, strict=True) if all(answers)]
    answers = [[answer] for own in ruled if all(own) for answer in own if answer]
    findings = iter(_conclude(taken, answers, [Straying()] * len(answers), settings))
    return [next(findings) if all(own) else None for own in ruled]


def judge_by_scorer(
    stories: Sequence[Story], settings: Settings, encoder: Scorer | None = None
) -> list[Finding | None]:
    """The findings of the linear scorer, or of it and the encoder. None where the claims stage will do better."""
    problems = [problem for story in stories for problem in story.problems]
    if not problems:
        return []
    scores = _score(problems, encoder)
    answers = list(map(strangers.mark, problems, map(sense.reweigh, problems, solve(problems, scores))))
    astray = _chances_of_straying(problems, scores)
    findings: list[Finding | None] = []
    first = 0
    for story, finding in zip(stories, _conclude(stories, answers, astray, settings), strict=True):
        best = answers[first][0]
        if scores.story is not None:
            is_kept = intake.is_confirmed(story, float(scores.story[first]), best, finding)
            findings.append(finding if is_kept and not intake.yields(story, best) else None)
        elif max(finding.probabilities) < SURE or not intake.is_plainly_a_story(story):
            findings.append(finding._replace(settled=False))
        else:
            findings.append(None if intake.yields(story, best) else finding)
        first += len(story.problems)
    return findings
