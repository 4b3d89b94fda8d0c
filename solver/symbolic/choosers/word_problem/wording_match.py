"""Whether a claim keeps to its story's words. Only the encoder can tell other wording from another meaning."""

from collections.abc import Iterator
from itertools import groupby

from solver.symbolic.choosers.word_problem.problem import Problem, cues
from solver.symbolic.choosers.word_problem.word_order import exchanges
from solver.symbolic.language import stories
from solver.symbolic.reading import Word
from solver_kernels import story_features as flag

_FRAMING = flag.START | flag.NOW | flag.TOTAL | flag.MORE | flag.FEWER | flag.THAN | flag.TIMES


def new_words(problem: Problem) -> list[Word]:
    """The claim's content words that the story lacks, but for those that only frame an answer."""
    told = {word.lemma for word in problem.story} | stories.ANSWER_WORDS
    content = (word for word in problem.question.words if cues(word) & flag.CONTENT and not cues(word) & _FRAMING)
    return [word for word in content if word.lemma not in told]


def _terms(words: list[Word]) -> list[str]:
    return [word.lemma for word in words if cues(word) & flag.CONTENT]


def sentences(story: list[Word]) -> Iterator[list[Word]]:
    return (list(words) for is_end, words in groupby(story, lambda word: cues(word) & flag.END) if not is_end)


def _first_name(words: list[Word]) -> str | None:
    return next((word.lemma for word in words if cues(word) & flag.NAME), None)


def _changes_roles(problem: Problem) -> bool:
    claim = problem.question.words
    if _first_name(claim) not in (None, _first_name(problem.story)):
        return True
    terms = _terms(claim)
    return any(exchanges(_terms(sentence), terms) for sentence in sentences(problem.story))


def _changes_a_small_word(problem: Problem) -> bool:
    """A plan is not a deed, "got off" is not "got on", and what holds of each does not hold of all."""
    told, claimed = ({word.lower for word in words} for words in (problem.story, problem.question.words))
    moods = {word.lemma for word in problem.story if word.lemma in stories.MOODS or word.lower in stories.MOODS}
    if not moods <= {word.lemma for word in problem.question.words}:
        return True
    return not (claimed - told).isdisjoint(stories.TELLING_WORDS)


def keeps_to_the_story(problem: Problem) -> bool:
    if new_words(problem) or _changes_a_small_word(problem):
        return False
    return problem.question.comparing or not _changes_roles(problem)
