"""Cuts an answer into statements that can each be judged alone."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solver.answers.sentences import gaps
from solver.answers.wording import NOWHERE

_STOP_WITH_MORE_TO_COME = r"(?<=[.!?])(?<!Mr\.)(?<!Mrs\.)(?<!Ms\.)(?<!Dr\.)(?!\d)\S{0,40}\s+\S"
_JSON_OR_HTML = r"""(?<=[{<])["'a-zA-Z]"""
_ANOTHER_LINE = r"(?<=\s)"
# One class of characters comes first, since that is the quickest to look for.
_STRUCTURE = re.compile(rf"[.!?{{<\n\r\u2028\u2029](?:{_STOP_WITH_MORE_TO_COME}|{_JSON_OR_HTML}|{_ANOTHER_LINE})")

_MORE_THAN_STOPS = re.compile(r"[?{<\[*_`\n\r\u2028\u2029]|\s\s|[^\S ]")


class Statement(NamedTuple):
    start: int  # in the hypothesis
    end: int
    text: str  # a claim that needs no other part of the answer
    borrowed: tuple[tuple[int, int], ...] = ()  # the ranges of `text` that only give context
    origins: tuple[int, ...] = ()  # each character's offset in the hypothesis; empty if `text` is the hypothesis
    denies: bool = False  # the answer says that `text` is false, so entailment and contradiction swap

    def locate(self, start: int, end: int) -> tuple[int, int] | None:
        """Where a range of `text` stands in the hypothesis, or None if no part of it does."""
        if not self.origins:
            return start, end
        found = [origin for origin in self.origins[start:end] if origin != NOWHERE]
        # "410 clinics" may be half answer and half question.
        found = [origin for origin in found if self.start <= origin < self.end] or found
        return (min(found), max(found) + 1) if found else None


def statements(hypothesis: str, question: str | None = None) -> list[Statement]:
    """Return at least one statement, in the answer's order, or raise LimitError."""
    if question or not _is_one_sentence(hypothesis.rstrip()):
        from solver.answers.splitter import split  # the layout's parsers are not needed for plain sentences

        if found := split(hypothesis, question):
            return found
    return [Statement(0, len(hypothesis), hypothesis)]


def statements_against(passages: Sequence[str], hypothesis: str, question: str | None) -> list[Statement]:
    """Like `statements`, but an answer that is copied from the evidence is not reworded, which could only part them."""
    found = statements(hypothesis, question)
    if question or not found[0].origins or not any(hypothesis.strip() in passage for passage in passages):
        return found
    return [Statement(0, len(hypothesis), hypothesis)]


def _is_one_sentence(text: str) -> bool:
    if not _STRUCTURE.search(text):
        return True
    return not _MORE_THAN_STOPS.search(text) and not any(gaps(text))  # its stops are those of abbreviations
