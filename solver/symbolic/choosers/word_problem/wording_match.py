"""Whether a claim keeps to its story's words. Only the encoder can tell other wording from another meaning."""

from solver.symbolic.choosers.word_problem.problem import Problem, cues
from solver.symbolic.choosers.word_problem.word_order import exchanges
from solver.symbolic.language import stories
from solver.symbolic.reading import Word
from solver_kernels import story_features as flag

_FRAMING = flag.START | flag.NOW | flag.TOTAL | flag.MORE | flag.FEWER | flag.THAN | flag.TIMES


def new_words(problem: Problem) -> list[Word]:
    """The claim's content words that the story lacks, but for those that only frame an answer."""
    told = problem.story.lemmas
    new = [word for word in problem.question.words if word.lemma not in told and cues(word) & flag.CONTENT]
    return [word for word in new if not cues(word) & _FRAMING and word.lemma not in stories.ANSWER_WORDS]


def _terms(words: list[Word]) -> list[str]:
    return [word.lemma for word in words if cues(word) & flag.CONTENT]


def _first_name(words: list[Word]) -> str | None:
    for word in words:
        if cues(word) & flag.NAME:
            return word.lemma
    return None


def _changes_roles(problem: Problem) -> bool:
    claim = problem.question.words
    if (name := _first_name(claim)) is not None and name != _first_name(problem.story):
        return True
    terms = _terms(claim)
    if len(terms) < 3:  # An exchange is around a third term.
        return False
    return any(exchanges(_terms(sentence), terms) for sentence in problem.story.sentences)


def _changes_a_small_word(problem: Problem) -> bool:
    """A plan is not a deed, "got off" is not "got on", and what holds of each does not hold of all."""
    story, claim = problem.story, problem.question.words
    if not (stories.MOODS.isdisjoint(story.lemmas) and stories.MOODS.isdisjoint(story.forms)):
        moods = {word.lemma for word in story if word.lemma in stories.MOODS or word.lower in stories.MOODS}
        if not moods <= {word.lemma for word in claim}:
            return True
    return not stories.TELLING_WORDS.isdisjoint([word.lower for word in claim if word.lower not in story.forms])


def keeps_to_the_story(problem: Problem) -> bool:
    if new_words(problem) or _changes_a_small_word(problem):
        return False
    return problem.question.comparing or not _changes_roles(problem)
