"""Solves word problems: the words choose an equation, and only then does its result meet the claimed value."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from solver.finding import Finding
from solver.settings import Settings
from solver.symbolic.reading import ReadPair
from solver.symbolic.stories import genre, linear, verdicts
from solver.symbolic.stories.answers import Answer, solve
from solver.symbolic.stories.problem import Problem, Scores, pose

SURE = 0.9  # the linear scorer settles a pair at this confidence
LINEAR_SHARE = 0.3  # of the scores, when the encoder has been run too

Scorer = Callable[[Sequence[Problem]], Scores]


class Story(NamedTuple):
    pair: ReadPair
    problems: list[Problem]


def recognise(pairs: Sequence[ReadPair]) -> list[Story | None]:
    """The pairs that read as word problems."""
    posed = [pose(pair) if odds > 0 else [] for pair, odds in zip(pairs, genre.log_odds(pairs), strict=True)]
    return [Story(pair, problems) if problems else None for pair, problems in zip(pairs, posed, strict=True)]


def _only_repeats(problem: Problem, best: Answer) -> bool:
    """Whether the claim merely restates a figure. Then the question is what it is about, which is not ours to judge."""
    return len(best.operands) == 1 and not problem.question.comparing and best.operands[0].mention.kind != "vague"


def judge(stories: Sequence[Story], settings: Settings, encoder: Scorer | None = None) -> list[Finding | None]:
    """Each story's finding, by the linear scorer or by it and the encoder. None where no calculation is involved."""
    problems = [problem for story in stories for problem in story.problems]
    if not problems:
        return []
    scores = linear.score(problems)
    if encoder:
        scores = Scores(*(LINEAR_SHARE * a + (1 - LINEAR_SHARE) * b for a, b in zip(scores, encoder(problems), strict=True)))
    answers = solve(problems, scores)
    solved = zip(problems, answers, verdicts.label_answers(problems, answers, settings), strict=True)
    findings: list[Finding | None] = []
    for pair, own in stories:
        parts = list(islice(solved, len(own)))
        finding = verdicts.all_hold([verdicts.conclude(problem, pair.claim, *rest) for problem, *rest in parts])
        repeats = _only_repeats(parts[0][0], parts[0][1][0])
        if not encoder and max(finding.probabilities) < SURE:
            findings.append(finding._replace(settled=False))
        else:
            findings.append(None if repeats else finding)
    return findings
