"""Solves word problems: the words choose an equation, and only then does its result meet the claimed value."""

from collections.abc import Callable, Sequence
from itertools import islice

from solver.finding import Finding
from solver.settings import Settings
from solver.symbolic.stories import ledger, linear, strangers, verdicts
from solver.symbolic.stories.answers import Answer, solve
from solver.symbolic.stories.formulas import Node, inventory
from solver.symbolic.stories.intake import Story, yields
from solver.symbolic.stories.problem import Problem, Scores

SURE = 0.96  # the linear scorer settles a pair at this confidence
# In nats. The training problems have more irrelevant amounts, and more claims that repeat a figure, than most do.
OPERAND_BONUS, REPEAT_PENALTY = 0.8, 1.2
LINEAR_SHARE = 0.4  # of the scores, when the encoder has been run too

Scorer = Callable[[Sequence[Problem]], Scores]


def _score(problems: list[Problem], encoder: Scorer | None) -> Scores:
    formulas, slots = linear.score(problems)
    if encoder is not None:
        careful = encoder(problems)
        formulas = LINEAR_SHARE * formulas + (1 - LINEAR_SHARE) * careful.formulas
        slots = LINEAR_SHARE * slots + (1 - LINEAR_SHARE) * careful.slots
    formulas[:, inventory().trees.index(Node("slot"))] -= REPEAT_PENALTY
    return Scores(formulas, slots + OPERAND_BONUS)


def _conclude(stories: Sequence[Story], answers: list[list[Answer]], settings: Settings) -> list[Finding]:
    """Each story's finding, from the answers to all their problems in turn."""
    problems = [problem for story in stories for problem in story.problems]
    solved = zip(problems, answers, verdicts.label_answers(problems, answers, settings), strict=True)
    return [
        verdicts.all_hold([verdicts.conclude(story.pair.claim, *part) for part in islice(solved, len(story.problems))])
        for story in stories
    ]


def judge_by_rule(stories: Sequence[Story], settings: Settings) -> list[Finding | None]:
    """The findings that the ledger's rules give, and None where they decline."""
    ruled = [[ledger.answer(problem) for problem in story.problems] for story in stories]
    taken = [story for story, answers in zip(stories, ruled, strict=True) if all(answers)]
    answers = [[answer] for own in ruled if all(own) for answer in own if answer]
    findings = iter(_conclude(taken, answers, settings))
    return [next(findings) if all(own) else None for own in ruled]


def judge_by_scorer(
    stories: Sequence[Story], settings: Settings, encoder: Scorer | None = None
) -> list[Finding | None]:
    """The findings of the linear scorer, or of it and the encoder. None where the claims stage will do better."""
    problems = [problem for story in stories for problem in story.problems]
    if not problems:
        return []
    answers = list(map(strangers.mark, problems, solve(problems, _score(problems, encoder))))
    findings: list[Finding | None] = []
    first = 0
    for story, finding in zip(stories, _conclude(stories, answers, settings), strict=True):
        best = answers[first][0]
        first += len(story.problems)
        if encoder is None and max(finding.probabilities) < SURE:
            findings.append(finding._replace(settled=False))
        else:
            findings.append(None if yields(story, best, finding) else finding)
    return findings
