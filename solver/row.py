"""One pair as the user gave it, checked against the limits."""

import re
from collections.abc import Iterable, Mapping, Set
from typing import Any, NamedTuple

from solver.errors import InputError, LimitError
from solver.limits import MAX_HYPOTHESIS_CHARACTERS, MAX_PASSAGES, MAX_PREMISE_CHARACTERS, MAX_QUESTION_CHARACTERS

Premise = str | tuple[str, ...]

SURROGATE = re.compile("[\ud800-\udfff]")
_PASSAGE_FIELDS = ("text", "page_content")


class Row(NamedTuple):
    line: int  # from 1
    id: Any = None
    premise: Premise = ""
    hypothesis: str = ""
    error: InputError | None = None
    label: str | None = None  # the gold label, in a labelled file
    kept: dict[str, Any] | None = None
    question: str | None = None  # what the hypothesis is the answer to

    @property
    def passages(self) -> tuple[str, ...]:
        return (self.premise,) if isinstance(self.premise, str) else self.premise


def checked_row(
    line: int,
    id: object,
    premise: object,
    hypothesis: object,
    label: str | None = None,
    kept: dict[str, Any] | None = None,
    question: object = None,
) -> Row:
    """Return a row that holds either texts fit to be judged, or the reason why they are not."""
    try:
        evidence = _checked_premise(premise)
        claim = _checked_text(hypothesis, "hypothesis", MAX_HYPOTHESIS_CHARACTERS)
        asked = None if question is None else _checked_question(question)
    except InputError as error:
        return Row(line, id, error=error, kept=kept)
    return Row(line, id, evidence, claim, None, label, kept, asked)


def is_ordered_collection(value: object) -> bool:
    """True of lists, tuples, arrays and the like."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | bytearray | Mapping | Set)


def _checked_premise(premise: Any) -> Premise:
    premise = premise if isinstance(premise, str) else _text_of(premise)  # first: a pydantic document is iterable
    if isinstance(premise, str) or not is_ordered_collection(premise):
        return _checked_text(premise, "premise", MAX_PREMISE_CHARACTERS)
    passages = tuple(map(_text_of, premise))
    if len(passages) > MAX_PASSAGES:
        raise LimitError(f"the premise has {len(passages):,} passages, and the limit is {MAX_PASSAGES:,}")
    for index, passage in enumerate(passages):
        if not isinstance(passage, str):
            raise InputError(
                f"passage {index} of the premise must be a text, or hold one as `text` or `page_content`, "
                f"and is {describe(passage)}"
            )
    _checked_text("".join(passages), "premise", MAX_PREMISE_CHARACTERS)
    return tuple(map(str, passages))


def _text_of(passage: Any) -> Any:
    """The text of a retriever's document. Anything else is returned as it is."""
    if not isinstance(passage, str):
        for name in _PASSAGE_FIELDS:
            text = passage.get(name) if isinstance(passage, Mapping) else getattr(passage, name, None)
            if isinstance(text, str):
                return text
    return passage


def _checked_question(question: object) -> str | None:
    is_blank = not question.strip() if isinstance(question, str) else _is_missing(question)
    return None if is_blank else _checked_text(question, "question", MAX_QUESTION_CHARACTERS)


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and value != value)  # pandas marks a gap with NaN


def _checked_text(text: object, name: str, limit: int) -> str:
    if not isinstance(text, str):
        missing = _is_missing(text)
        raise InputError(f"the {name} is missing" if missing else f"the {name} must be a text, not {describe(text)}")
    if len(text) > limit:
        raise LimitError(f"the {name} has {len(text):,} characters, and the limit is {limit:,}")
    if not text or text.isspace():
        raise InputError(f"the {name} is empty")
    if not text.isascii() and (surrogate := SURROGATE.search(text)):
        raise InputError(
            f"the {name} is not valid Unicode at character {surrogate.start()}: it holds half of a surrogate pair, "
            "or bytes in another encoding (name a file's encoding with --encoding)"
        )
    return str(text)


def describe(value: object) -> str:
    """Name a value's type for an error message."""
    return "null" if value is None else f"a value of type {type(value).__name__}"
