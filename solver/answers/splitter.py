"""Walks through an answer's blocks and tables, and words each claim so that it stands alone."""

import re

from solver.answers.context import cell_claims, topic
from solver.answers.grammar import figures, finite_verb
from solver.answers.questions import Question, affirmed, answered, is_short
from solver.answers.referents import Referents
from solver.answers.sentences import is_courtesy, sentences
from solver.answers.statements import Statement
from solver.answers.wording import Wording, spaced
from solver.errors import LimitError
from solver.limits import MAX_STATEMENT_CHARACTERS, MAX_STATEMENTS
from solver.symbolic.language import answers as lexicon
from solver.symbolic.layout import lay_out
from solver.symbolic.layout.blocks import Block, Table


def _any_of(patterns: tuple[str, ...]) -> str:
    return f"(?:{'|'.join(patterns)})"


_QUESTION_TAG = re.compile(rf"{_any_of(lexicon.QUESTION_TAGS)}: ", re.IGNORECASE)
_PREAMBLE = re.compile(rf"(?:{_any_of(lexicon.PREAMBLES)} )*", re.IGNORECASE)
_OPENING = re.compile(rf"(?:{_any_of(lexicon.ANSWER_TAGS)}: ?|{_any_of(lexicon.ANSWER_OPENINGS)} )*", re.IGNORECASE)
_SOURCES = re.compile(rf"{_any_of(lexicon.SOURCE_TAGS)}:", re.IGNORECASE)
_YES_OR_NO = re.compile(rf"(?:{_any_of(lexicon.YES)}|({_any_of(lexicon.NO)}))(?:[.!]*$|[.!,;:] | ?[-–—] |[–—])", re.I)
_ECHO = re.compile(rf"(?:it|they|he|she|there) {_any_of(tuple(lexicon.AUXILIARIES))}( not|n['’]t)?[.!]?", re.I)
_PERIOD = re.compile(r"\b(?:in|for|during) (?:Q[1-4] |fiscal (?:year )?|FY ?)?(?:19|20)\d\d\b", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_EMPHASIS = "*_`"


def split(hypothesis: str, question: str | None) -> list[Statement]:
    """The statements of an answer. There are none if it is best judged as it stands."""
    layout = lay_out(hypothesis)
    splitter = _Splitter(hypothesis)
    if question:
        splitter.ask(Wording.of(" ".join(lay_out(question).prose.split())))
    parents = {block.parent for block in layout.blocks}
    parts: list[tuple[int, Block | Table]] = [*enumerate(layout.blocks), *((-1, table) for table in layout.tables)]
    parts.sort(key=lambda part: part[1].start)
    for place, (index, part) in enumerate(parts):
        if isinstance(part, Table):
            splitter.table(part)
        else:
            prose = Wording.quoted(hypothesis, layout.prose[part.start : part.end], part.start)
            heads_a_table = place + 1 < len(parts) and isinstance(parts[place + 1][1], Table)
            splitter.block(index, part, prose, leads=index in parents or heads_a_table, is_last=place + 1 == len(parts))
    splitter.drop_question()
    found = splitter.found
    is_alone = len(found) == 1 and not question and not found[0].borrowed
    is_unchanged = is_alone and _letters(found[0].text) == _letters(layout.prose)
    return [] if is_unchanged else found


class _Splitter:
    def __init__(self, hypothesis: str) -> None:
        self.found: list[Statement] = []
        self._hypothesis = hypothesis
        self._size = 0
        self._referents = Referents()
        self._question: Question | None = None  # one that awaits its answer
        self._answered: Question | None = None  # the last one that had it, which the rest of a list answers too
        self._topics: dict[int, Wording] = {}  # what each block lends to those under it
        self._topic = Wording()  # what is lent to the statements being made
        self._lead_in_at: int | None = None  # the last block, unless it is a heading
        self._outer_topic = Wording()  # what was lent before that block's lead-in

    def block(self, index: int, block: Block, prose: Wording, leads: bool, is_last: bool) -> None:
        self._topic = self._topics.get(block.parent, Wording())
        if self._question:
            prose = self._after_yes_or_no(self._question, prose)
        found = _unnumbered(list(sentences(prose)), 2 if block.kind == "item" else 1)
        ending = found[-1].text[-1] if found else "."
        is_title = (leads and ending not in ".!") or (block.kind == "heading" and not is_last)
        lead_in = found.pop() if found and ending != "?" and (is_title or (ending == ":" and not is_last)) else None
        for sentence in found:
            self._sentence(sentence, is_listed=block.kind == "item" and len(found) == 1)
        self._outer_topic = self._topic
        if lead_in:
            self._lead_in(lead_in)
        self._topics[index] = self._topic
        self._lead_in_at = index if block.kind != "heading" else None

    def table(self, table: Table) -> None:
        self._question, self._answered = None, self._question or self._answered
        for start, end, claim in cell_claims(self._hypothesis, table, self._topic):
            self._add(start, end, self._with_what_was_asked(claim))
        if self._lead_in_at is not None:  # it led into the table alone
            self._topics[self._lead_in_at] = self._outer_topic

    def ask(self, question: Wording) -> None:
        self.drop_question()
        if tag := _QUESTION_TAG.match(question.text):
            question = question[tag.end() :]
        if question:
            self._question = Question.parse(question)
            self._referents.hear_question(question, self._question.subject)

    def drop_question(self) -> None:
        """A question that the answer asks and leaves open may still put a figure forward."""
        question, self._question = self._question, None
        if question and question.whole.origins[0] >= 0 and figures(question.whole.text):
            self._claim(question.whole, question.whole)

    def _lead_in(self, lead_in: Wording) -> None:
        lent = topic(lead_in)
        if figures(lent.text):
            self._sentence(lead_in.without_end(":"))
        elif finite_verb(lent.words()):
            lent = self._referents.resolved(lent)
        elif lent:
            self._referents.hear_title(lent)
        self._topic = spaced([self._topic, lent.borrowed()], ": ")
        self._count(self._topic)

    def _sentence(self, sentence: Wording, is_listed: bool = False) -> None:
        if self._question:
            sentence = self._after_yes_or_no(self._question, sentence)
        if _claims_nothing(sentence):
            return
        if sentence.text.endswith("?") or _QUESTION_TAG.match(sentence.text):
            self.ask(sentence)
        elif self._question:
            self._answer(self._question, _without(_OPENING, sentence))
        elif self._answered and is_listed and is_short(sentence) and figures(sentence.words()[0].text):
            self._answer(self._answered, sentence)
        elif not self._echoes_yes_or_no(sentence):
            self._claim(sentence, self._with_what_was_asked(self._referents.resolved(_without(_PREAMBLE, sentence))))

    def _after_yes_or_no(self, question: Question, text: Wording) -> Wording:
        """Take a "Yes." or a "No," as the answer to the question, and return what follows it."""
        reply = _without(_OPENING, text)
        said = _YES_OR_NO.match(reply.text)
        if not said or not question.is_yes_or_no:
            return text
        self._question = None
        self._claim(reply[: said.end()].without_end(",;:-–—"), affirmed(question), denies=bool(said[1]))
        return reply[said.end() :]

    def _echoes_yes_or_no(self, sentence: Wording) -> bool:
        """True of the rest of "No, it was not."."""
        if not (self.found and (echo := _ECHO.fullmatch(sentence.text))):
            return False
        last = self.found[-1]
        said = self._hypothesis[last.start : last.end].strip(_EMPHASIS)
        return _YES_OR_NO.match(said) is not None and last.denies == bool(echo[1])

    def _answer(self, question: Question, answer: Wording) -> None:
        self._question, self._answered = None, question
        if is_short(answer):
            claim = answered(question, answer)
            self._referents.hear(claim)
        else:
            claim = self._referents.resolved(answer)
            claim = self._with_what_was_asked(claim) if _is_labelled_value(claim) else _in_period(claim, question.whole)
        self._claim(answer, claim)

    def _with_what_was_asked(self, claim: Wording) -> Wording:
        """Only the question says what "Cloud: $912M" is the amount of."""
        if not self._answered or self._topic or not _is_labelled_value(claim):
            return claim
        self._count(self._answered.whole)
        return spaced([topic(self._answered.matter).capitalised().borrowed(), claim], ": ")

    def _claim(self, own: Wording, claim: Wording, denies: bool = False) -> None:
        self._add(own.origins[0], own.origins[-1] + 1, claim, denies)

    def _add(self, start: int, end: int, claim: Wording, denies: bool = False) -> None:
        while start and self._hypothesis[start - 1] in _EMPHASIS:
            start -= 1
        while end < len(self._hypothesis) and self._hypothesis[end] in _EMPHASIS:
            end += 1
        claim = spaced([self._topic, claim], ": ")
        self._count(claim)
        if len(self.found) == MAX_STATEMENTS:
            raise LimitError(f"the hypothesis has more than {MAX_STATEMENTS:,} statements, which is the limit")
        self.found.append(Statement(start, end, claim.text, claim.lent_ranges(), claim.origins, denies))

    def _count(self, wording: Wording) -> None:
        """Context is copied into every statement under it, so a short answer could otherwise grow without end."""
        self._size += len(wording)
        if self._size > MAX_STATEMENT_CHARACTERS:
            raise LimitError(
                f"the statements of the hypothesis, each with its context, have more than "
                f"{MAX_STATEMENT_CHARACTERS:,} characters, which is the limit"
            )


def _unnumbered(found: list[Wording], number: int) -> list[Wording]:
    """The sentences of a list that is written on one line, without its "1." and "2."."""
    kept: list[Wording] = []
    for sentence in found[:-1]:
        if sentence.text == f"{number}." and not (kept and kept[-1].text.endswith("?")):
            number += 1
        else:
            kept.append(sentence)
    return kept + found[-1:]


def _claims_nothing(sentence: Wording) -> bool:
    names_sources = _SOURCES.match(sentence.text) and not figures(sentence.text)
    return bool(names_sources) or is_courtesy(sentence.text) or not any(map(str.isalnum, sentence.text))


def _is_labelled_value(claim: Wording) -> bool:
    return ": " in claim.text and finite_verb(claim.words()) is None


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _without(opening: re.Pattern[str], sentence: Wording) -> Wording:
    found = opening.match(sentence.text)
    return (found and sentence[found.end() :]) or sentence


def _in_period(answer: Wording, question: Wording) -> Wording:
    """An answer that names no year is about the one that the question names."""
    period = _PERIOD.search(question.text)
    if not period or len(_YEAR.findall(question.text)) > 1 or _YEAR.search(answer.text):
        return answer
    return spaced([answer.without_end("."), question[period.start() : period.end()].borrowed()]) + "."
