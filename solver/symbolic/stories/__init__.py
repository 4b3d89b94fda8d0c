"""Solves word problems: the words choose an equation, and only then does its result meet the claimed value."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from solver.finding import Finding
from solver.settings import Settings
from solver.symbolic.reading import ReadPair
from solver.symbolic.stories import genre, ledger, linear, verdicts
from solver.symbolic.stories.answers import Answer, solve
from solver.symbolic.stories.problem import Problem, Scores, pose

SURE = 0.9  # the linear scorer settles a pair at this confidence
# Log-odds of being a word problem. Between these two, the scorers get only the claims that they can calculate.
MAYBE_A_STORY, SURELY_A_STORY = -2.0, 1.5
OPERAND_BONUS = 0.4  # in nats: the training problems have more irrelevant amounts than most stories do
LINEAR_SHARE = 0.3  # of the scores, when the encoder has been run too

Scorer = Callable[[Sequence[Problem]], Scores]


class Story(NamedTuple):
    pair: ReadPair
    problems: list[Problem]
    doubtful: bool


def recognise(pairs: Sequence[ReadPair]) -> list[Story | None]:
    """The pairs that read as word problems."""
    return [
        Story(pair, problems, odds < SURELY_A_STORY) if odds > MAYBE_A_STORY and (problems := pose(pair)) else None
        for pair, odds in zip(pairs, genre.log_odds(pairs), strict=True)
    ]


def _only_repeats(problem: Problem, best: Answer) -> bool:
    """Whether the claim merely restates a figure. Then the question is what it is about, which is not ours to judge."""
    return len(best.operands) == 1 and not problem.question.comparing and best.operands[0].mention.kind != "vague"


def _score(problems: list[Problem], encoder: Scorer | None) -> Scores:
    formulas, slots = linear.score(problems)
    if encoder is not None:
        careful = encoder(problems)
        formulas = LINEAR_SHARE * formulas + (1 - LINEAR_SHARE) * careful.formulas
        slots = LINEAR_SHARE * slots + (1 - LINEAR_SHARE) * careful.slots
    return Scores(formulas, slots + OPERAND_BONUS)


def _answer(problems: list[Problem], encoder: Scorer | None) -> list[list[Answer]]:
    ruled = [ledger.answer(problem) for problem in problems]
    rest = [problem for problem, answer in zip(problems, ruled, strict=True) if answer is None]
    scored = iter(solve(rest, _score(rest, encoder)) if rest else ())
    return [[answer] if answer else next(scored) for answer in ruled]


def judge(stories: Sequence[Story], settings: Settings, encoder: Scorer | None = None) -> list[Finding | None]:
    """Each story's finding, by the linear scorer or by it and the encoder. None where no calculation is involved."""
    problems = [problem for story in stories for problem in story.problems]
    if not problems:
        return []
    answers = _answer(problems, encoder)
    solved = zip(problems, answers, verdicts.label_answers(problems, answers, settings), strict=True)
    findings: list[Finding | None] = []
    for pair, own, doubtful in stories:
        parts = list(islice(solved, len(own)))
        finding = verdicts.all_hold([verdicts.conclude(pair.claim, *part) for part in parts])
        problem, (best, *_), _ = parts[0]
        yields = _only_repeats(problem, best) or (doubtful and best.tree is None)
        if not encoder and max(finding.probabilities) < SURE:
            findings.append(finding._replace(settled=False))
        else:
            findings.append(None if yields else finding)
    return findings
