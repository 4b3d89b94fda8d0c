"""One pair as the user gave it, checked against the limits."""

import re
from collections.abc import Iterable, Mapping, Set
from typing import Any, NamedTuple

from solver.errors import InputError, LimitError
from solver.limits import MAX_HYPOTHESIS_CHARACTERS, MAX_PASSAGES, MAX_PREMISE_CHARACTERS

Premise = str | tuple[str, ...]

SURROGATE = re.compile("[\ud800-\udfff]")


class Row(NamedTuple):
    line: int  # from 1
    id: Any = None
    premise: Premise = ""
    hypothesis: str = ""
    error: InputError | None = None
    label: str | None = None  # the gold label, in a labelled file
    kept: dict[str, Any] | None = None


def checked_row(
    line: int,
    id: object,
    premise: object,
    hypothesis: object,
    label: str | None = None,
    kept: dict[str, Any] | None = None,
) -> Row:
    """Return a row that holds either two texts fit to be judged, or the reason why they are not."""
    try:
        evidence = _checked_premise(premise)
        claim = _checked_text(hypothesis, "hypothesis", MAX_HYPOTHESIS_CHARACTERS)
    except InputError as error:
        return Row(line, id, error=error, kept=kept)
    return Row(line, id, evidence, claim, None, label, kept)


def is_ordered_collection(value: object) -> bool:
    """True of lists, tuples, arrays and the like."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | bytearray | Mapping | Set)


def _checked_premise(premise: Any) -> Premise:
    if isinstance(premise, str) or not is_ordered_collection(premise):
        return _checked_text(premise, "premise", MAX_PREMISE_CHARACTERS)
    passages = tuple(premise)
    if len(passages) > MAX_PASSAGES:
        raise LimitError(f"the premise has {len(passages):,} passages, and the limit is {MAX_PASSAGES:,}")
    for index, passage in enumerate(passages):
        if not isinstance(passage, str):
            raise InputError(f"passage {index} of the premise must be a text, not {describe(passage)}")
    _checked_text("".join(passages), "premise", MAX_PREMISE_CHARACTERS)
    return tuple(map(str, passages))


def _checked_text(text: object, name: str, limit: int) -> str:
    if not isinstance(text, str):
        missing = text is None or (isinstance(text, float) and text != text)  # pandas marks a gap with NaN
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
