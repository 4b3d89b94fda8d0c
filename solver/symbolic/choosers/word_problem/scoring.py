"""From the scorers' outputs to a draft verdict for each story."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from solver.settings import Settings
from solver.symbolic.choosers.word_problem import linear, plausibility, unmentioned, wording_match
from solver.symbolic.choosers.word_problem.conclusion import Draft, Straying, drafts
from solver.symbolic.choosers.word_problem.formulas import repeating_formula
from solver.symbolic.choosers.word_problem.problem import Problem, Scores, Story
from solver.symbolic.choosers.word_problem.solutions import solve

# In nats. The training problems have more irrelevant amounts, and more claims that repeat a figure, than most do.
OPERAND_BONUS, REPEAT_PENALTY = 0.8, 1.2
LINEAR_SHARE = 0.3  # of the scores, when the encoder has been run too
UNCHECKED = 0.2  # the chance that a claim in other words than its story's is astray, until the encoder has read it
# In nats, against the encoder's odds of that: where the figures agree, and where they do not. A wrong entailment is
# the worse mistake.
ASTRAY_MARGINS = 0.5, 3.0

Scorer = Callable[[Sequence[Problem]], Scores]


class Scored(NamedTuple):
    """A story with the linear scorer's output. It is all that the encoder's stage needs, and it can be pickled."""

    story: Story
    scores: Scores


def score(stories: Sequence[Story]) -> list[Scored]:
    if not stories:
        return []
    scores = linear.score([problem for story in stories for problem in story.problems])
    rows = pairwise(np.cumsum([0, *(len(story.problems) for story in stories)]).tolist())
    operands = pairwise(np.cumsum([0, *(sum(len(p.operands) for p in story.problems) for story in stories)]).tolist())
    return [
        Scored(story, Scores(scores.formulas[slice(*own_rows)], scores.slots[slice(*own_operands)]))
        for story, own_rows, own_operands in zip(stories, rows, operands, strict=True)
    ]


def judge(scored: Sequence[Scored], settings: Settings) -> list[Draft]:
    """The verdicts of the linear scorer."""
    if not scored:
        return []
    keeps = (wording_match.keeps_to_the_story(problem) for problem in _problems(scored))
    astray = [Straying() if is_close else Straying(UNCHECKED, UNCHECKED) for is_close in keeps]
    return _judge(scored, _joined(scored), astray, settings)


def judge_with_encoder(scored: Sequence[Scored], encoder: Scorer, settings: Settings) -> list[tuple[Draft, float]]:
    """The verdicts of both scorers together, each with the encoder's log-odds that the pair is a word problem."""
    quick, careful = _joined(scored), encoder(_problems(scored))
    assert careful.astray is not None
    assert careful.story is not None
    blend = Scores(
        LINEAR_SHARE * quick.formulas + (1 - LINEAR_SHARE) * careful.formulas,
        LINEAR_SHARE * quick.slots + (1 - LINEAR_SHARE) * careful.slots,
    )
    chances = 0.5 + np.tanh((careful.astray[:, None] - ASTRAY_MARGINS) / 2) / 2
    firsts = np.cumsum([0, *(len(story.problems) for story, _ in scored[:-1])])
    found = _judge(scored, blend, [Straying(*row) for row in chances.tolist()], settings)
    return list(zip(found, careful.story[firsts].tolist(), strict=True))


def _problems(scored: Sequence[Scored]) -> list[Problem]:
    return [problem for story, _ in scored for problem in story.problems]


def _joined(scored: Sequence[Scored]) -> Scores:
    return Scores(np.concatenate([s.formulas for _, s in scored]), np.concatenate([s.slots for _, s in scored]))


def _judge(scored: Sequence[Scored], scores: Scores, astray: list[Straying], settings: Settings) -> list[Draft]:
    problems = _problems(scored)
    formulas = scores.formulas.copy()
    formulas[:, repeating_formula()] -= REPEAT_PENALTY
    solved = solve(problems, Scores(formulas, scores.slots + OPERAND_BONUS))
    answers = list(map(unmentioned.mark, problems, map(plausibility.reweigh, problems, solved)))
    return drafts([story for story, _ in scored], answers, astray, settings)
