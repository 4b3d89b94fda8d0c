"""Keeps a story's books by rule: who holds, gains and loses what. It declines when in doubt."""

from collections.abc import Sequence

from solver.finding import Finding
from solver.settings import Settings
from solver.symbolic.choosers.ledger import books
from solver.symbolic.choosers.word_problem.conclusion import Straying, drafts
from solver.symbolic.choosers.word_problem.problem import Story
from solver.symbolic.choosers.word_problem.working import finding


def judge(stories: Sequence[Story], settings: Settings) -> list[Finding | None]:
    """A finding for each story that the rules cover, and None for the rest."""
    ruled = [[books.answer(problem) for problem in story.problems] for story in stories]
    taken = [story for story, answers in zip(stories, ruled, strict=True) if all(answers)]
    answers = [[answer] for own in ruled if all(own) for answer in own if answer]
    found = iter(drafts(taken, answers, [Straying()] * len(answers), settings))
    return [finding(next(found), settings) if all(own) else None for own in ruled]
