"""Finds a person, thing or time in the claim that the story is silent on. No calculation supports such a claim."""

from collections.abc import Iterable
from itertools import pairwise
from operator import ne

from solver.symbolic.arithmetic.expressions import steps
from solver.symbolic.choosers.word_problem.masking import ASKED
from solver.symbolic.choosers.word_problem.problem import Problem, cues
from solver.symbolic.choosers.word_problem.solutions import Answer
from solver.symbolic.language import stories
from solver.symbolic.reading import Mention, Word
from solver_kernels import story_features as flag

_ADDITIVE = frozenset({"slot", "+", "-", "negate"})
_ABSTRACT = flag.TOTAL | flag.MONEY | flag.NOW | flag.START | flag.RATE


def _is_respelt(word: Word, told: set[str]) -> bool:
    """Whether the story has this long word with one letter changed. Names that are so close may be two people's."""
    if word.is_title or len(word.lemma) <= 6:
        return False
    alike = [lemma for lemma in told if len(lemma) == len(word.lemma)]
    return any(sum(map(ne, lemma, word.lemma)) == 1 for lemma in alike)


def _other_forms(word: Word) -> Iterable[str]:
    return stories.SYNONYMS.get(word.lemma) or word.lemma.split("-")[-1:]


def _new_words(problem: Problem) -> list[Word]:
    """The claim's content words that the story has neither as they are nor in another form."""
    told = problem.story.lemmas
    new = [word for word in problem.question.words if word.lemma not in told and cues(word) & flag.CONTENT]
    return [word for word in new if told.isdisjoint(_other_forms(word)) and not _is_respelt(word, told)]


def _is_name(words: list[Word], at: int) -> bool:
    """A capital is no proof at the start of a sentence, where a name must also be an uncommon word before a verb."""
    word = words[at]
    if not cues(word) & flag.NAME or word.lemma in stories.GENERAL_NOUNS or len(word.text) == 1:
        return False
    if at and not cues(words[at - 1]) & flag.END:
        return True
    following = words[min(at + 1, len(words) - 1)]
    before_a_verb = following.lower in stories.AFTER_A_NAME or following.lemma != following.lower
    return bool(cues(word) & flag.RARE) and before_a_verb and not word.lower.endswith(("ly", "ing"))


def _subject(words: list[Word]) -> Word | None:
    """The noun of an opening "the snail" or "a snail"."""
    opens = len(words) > 2 and words[0].lower in ("a", "an", "the") and cues(words[1]) & flag.CONTENT
    return words[1] if opens and (words[2].is_stop or words[2].lemma != words[2].lower) else None


def _is_a_year(word: Word) -> bool:
    return len(word.text) == 4 and word.text.isdecimal()  # amounts are masked


def _numbered(words: list[Word]) -> dict[Word, str]:
    """The "4" of each "Class 4", with what it numbers."""
    return {number: name.lemma for name, number in pairwise(words) if name.is_title and number.lemma.isdecimal()}


def _about_something_else(problem: Problem, new: list[Word]) -> Word | None:
    """A name, a contrast word or a subject that the story lacks."""
    claim, story = problem.question.words, problem.story
    for word in new:
        is_another_year = _is_a_year(word) and any(map(_is_a_year, story))
        is_another_one = word.lemma.isdecimal() and _numbered(claim).get(word) in _numbered(story).values()
        if word.lemma in stories.CONTRASTS or is_another_year or is_another_one:
            return word
        # A story that opens with "he" or "they" leaves the name to the claim.
        if _is_name(claim, claim.index(word)):
            first = next((w for at, w in enumerate(story) if cues(w) & flag.PRONOUN or _is_name(story, at)), None)
            if first and cues(first) & flag.NAME and first.lemma not in stories.CONTRASTS:
                return word
        elif word is _subject(claim) and word.lemma not in stories.GENERAL_NOUNS and not cues(word) & _ABSTRACT:
            theirs = _subject(story)
            if theirs and all(theirs.lemma != other.lemma for other in claim):
                return word
    return None


def _counts_something_else(problem: Problem, new: list[Word], answer: Answer) -> Word | None:
    """The claim's counted noun, if the equation plainly gives a number of another thing."""
    claimed = problem.question.claimed
    word = next((word for word in new if word.lemma == claimed.noun), None)
    if word is None or answer.tree is None or claimed.kind != "count" or word.lemma in stories.GENERAL_NOUNS:
        return None
    operations = {step.operation for step in steps(answer.tree)}
    nouns = {operand.mention.noun for operand in answer.operands} - {None}
    if operations <= _ADDITIVE:  # figs and pears may be "fruit", but figs and figs are figs
        return word if len(nouns) == 1 else None
    shares = answer.tree.operation == "/" and any(cues(other) & flag.RATE for other in problem.question.words)
    return word if shares and answer.operands[0].mention.noun else None


def _unpriced(problem: Problem) -> Word | None:
    """The currency of a claim about money, where the story has none."""
    story = problem.story
    if problem.question.claimed.kind != "money" or story.cues & flag.MONEY or story.lemmas & stories.COINS.keys():
        return None
    claim = problem.question.words
    has_unit = any(
        operand.mention.kind == "money" or operand.mention.noun in ("pound", "buck") for operand in problem.operands
    )
    return None if has_unit or claim[-1] is ASKED else claim[claim.index(ASKED) + 1]


def _pools(problem: Problem) -> dict[Mention, Word]:
    """Each amount like "30 hats and scarves combined", with the one of its two nouns that the claim is about."""
    pools = {}
    for mention, reading, _ in problem.operands:
        after = reading.words[mention.last : mention.last + 4]
        if len(after) > 2 and after[1].lower == "and" and after[0].is_plural and after[2].is_plural:
            named = {
                word.lemma: word for word in problem.question.words if word.lemma in (after[0].lemma, after[2].lemma)
            }
            if len(named) == 1 and any(
                cues(word) & flag.TOTAL for word in (reading.words[mention.first - 1], after[-1])
            ):
                (pools[mention],) = named.values()
    return pools


def _unsplit(pools: dict[Mention, Word], answer: Answer) -> Word | None:
    """The claim's noun, if the equation uses a pool without taking the other part from it."""
    if not pools or answer.tree is None or any(step.operation == "-" for step in steps(answer.tree)):
        return None
    return next((pools[operand.mention] for operand in answer.operands if operand.mention in pools), None)


def mark(problem: Problem, answers: list[Answer]) -> list[Answer]:
    """The answers, each with the word, if any, that keeps it from bearing on the claim."""
    new, pools = _new_words(problem), _pools(problem)
    stranger = _about_something_else(problem, new) or _unpriced(problem)
    if not (pools or stranger or problem.question.claimed.noun in [word.lemma for word in new]):
        return answers
    found = [stranger or _counts_something_else(problem, new, a) or _unsplit(pools, a) for a in answers]
    return [answer._replace(stranger=word) if word else answer for answer, word in zip(answers, found, strict=True)]
