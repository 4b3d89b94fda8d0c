"""Finds the premise, the hypothesis, the question, the id and the label among a record's fields."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from solver.errors import InputError
from solver.files.labels import parse_label, parse_label_order
from solver.row import Row, checked_row

EVERY_OTHER_FIELD = "*"

# In order of preference, without regard to case, or to spaces, hyphens and underscores inside a name.
_TEXT_NAMES = (
    ("premise", "hypothesis"),
    ("nli_premise", "nli_hypothesis"),
    ("sentence1", "sentence2"),
    ("evidence", "claim"),
    ("context", "hypothesis"),
    ("text", "text_pair"),
    ("doc", "claim"),
    ("document", "claim"),
)
# Those of ragas, of its first releases and of DeepEval. Each set also names a question, and they do not mix.
_ANSWER_NAMES = (
    ("retrieved_contexts", "response", "user_input"),
    ("contexts", "answer", "question"),
    ("retrieval_context", "actual_output", "input"),
)
_ID_NAMES = ("id", "problem_id", "pair_id", "uid", "unique_id", "idx")
_LABEL_NAMES = ("gold_label", "label", "gold", "labels")
_PREDICTION_NAMES = ("prediction", "predicted_label", "pred", "label")

_INNER_SEPARATOR = re.compile(r"(?<=[^\W_])[\s_-]+")


@dataclass(frozen=True, slots=True, kw_only=True)
class Layout:
    """How to read a file. None means that it is found from the file."""

    encoding: str | None = None
    premise: str | None = None
    hypothesis: str | None = None
    question: str | None = None
    id: str | None = None
    label: str | None = None
    label_order: str | None = None
    labelled: bool = False
    texts: bool = True  # False for a file of predictions, which needs only labels
    keep: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.label_order is not None:
            parse_label_order(self.label_order)


class Fields(NamedTuple):
    """The names that one file, or one record, uses."""

    premise: str | None
    hypothesis: str | None
    question: str | None
    id: str | None
    label: str | None
    kept: dict[str, str]  # from the name in the output to the name in the input


class MissingFieldError(InputError):
    """None of the names is one that the layout needs."""


def find_fields(names: Sequence[Any], layout: Layout) -> Fields:
    index = _Index(names)
    premise, hypothesis, question = _text_fields(index, layout) if layout.texts else (None, None, None)
    label = None
    if layout.labelled or not layout.texts:
        label = index.first([layout.label] if layout.label else _LABEL_NAMES if layout.texts else _PREDICTION_NAMES)
        if label is None:
            raise index.missing(layout.label or "label", "label")
    kept = _kept(index, layout, (premise, hypothesis))
    return Fields(premise, hypothesis, question, _id_field(index, layout), label, kept)


def find_columns(names: Sequence[str], layout: Layout) -> Fields:
    fields = find_fields(names, layout)
    check_named_columns(names, layout)
    return fields


def check_named_columns(names: Sequence[str], layout: Layout) -> None:
    """A table's columns hold for all its rows, so one that was asked for and is not there is a mistake."""
    index = _Index(names)
    for name in (layout.id, layout.question, *layout.keep):
        if name not in (None, EVERY_OTHER_FIELD) and index.first([name]) is None:
            raise InputError(f"there is no column {name!r}: the columns are {index.listing()}")


class RowMaker:
    """Makes rows of records, and remembers what each set of names was found to mean."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._fields = lru_cache(maxsize=64)(lambda names: find_fields(names, layout))

    def __call__(self, line: int, record: Mapping[Any, Any]) -> Row:
        try:
            premise, hypothesis, question, id, label, keep = self._fields(tuple(record.keys()))
            gold = None if label is None else parse_label(record[label], self._layout.label_order)
        except InputError as error:
            return self.failed(line, record, error)
        identity = None if id is None else record[id]
        kept = self._values(record, keep)
        if premise is None:
            return Row(line, identity, label=gold, kept=kept)
        asked = None if question is None else record[question]
        return checked_row(line, identity, record[premise], record[hypothesis], gold, kept, asked)

    def failed(self, line: int, record: Mapping[Any, Any], error: InputError) -> Row:
        """Make the row of a bad record, with as much as can identify it."""
        index = _Index(list(record.keys()))
        try:
            id, keep = _id_field(index, self._layout), _kept(index, self._layout, ())
        except InputError:
            return Row(line, error=error)
        return Row(line, None if id is None else record[id], error=error, kept=self._values(record, keep))

    def _values(self, record: Mapping[Any, Any], keep: dict[str, str]) -> dict[str, Any] | None:
        return {key: record.get(name) for key, name in keep.items()} if self._layout.keep else None


class _Index:
    def __init__(self, names: Sequence[Any]) -> None:
        self.names = [name for name in names if isinstance(name, str) and name]
        self._spellings: dict[str, list[str]] = {}
        for name in self.names:
            self._spellings.setdefault(_plain(name), []).append(name)

    def has(self, name: str) -> bool:
        return _plain(name) in self._spellings

    def first(self, wanted: Sequence[str]) -> str | None:
        """Return the record's own spelling of the first wanted name that it has."""
        for name in filter(self.has, wanted):
            spellings = self._spellings[_plain(name)]
            if len(spellings) > 1 and spellings.count(name) != 1:
                raise InputError(f"more than one field is called {name!r}: rename or remove all but one")
            return name if name in spellings else spellings[0]
        return None

    def listing(self) -> str:
        return ", ".join(repr(name[:40]) for name in self.names[:12]) + (", ..." if len(self.names) > 12 else "")

    def missing(self, name: str, role: str) -> MissingFieldError:
        found = f"among {self.listing()}" if self.names else "in the record"
        return MissingFieldError(f"no field {name!r} {found} (name the one to use with --{role}-field)")


def _plain(name: str) -> str:
    return _INNER_SEPARATOR.sub("", name.replace("\ufeff", "").strip()).casefold()


def _text_fields(index: _Index, layout: Layout) -> tuple[str | None, str | None, str | None]:
    usual = [(layout.premise or premise, layout.hypothesis or hypothesis) for premise, hypothesis in _TEXT_NAMES]
    premises, hypotheses = zip(*usual, strict=True)
    sets = [(premise, hypothesis, layout.question) for premise, hypothesis in (*usual, *product(premises, hypotheses))]
    sets += [(layout.premise or p, layout.hypothesis or h, layout.question or q) for p, h, q in _ANSWER_NAMES]
    for premise, hypothesis, question in sets:
        if index.has(premise) and index.has(hypothesis) and _plain(premise) != _plain(hypothesis):
            return index.first([premise]), index.first([hypothesis]), index.first([question] if question else [])
    if any(map(index.has, premises)):
        raise index.missing(hypotheses[0], "hypothesis")
    for premise, hypothesis, _ in sets:
        if index.has(premise):
            raise index.missing(hypothesis, "hypothesis")
    raise index.missing(premises[0], "premise")


def _id_field(index: _Index, layout: Layout) -> str | None:
    return index.first([layout.id] if layout.id else _ID_NAMES)


def _kept(index: _Index, layout: Layout, texts: Sequence[str | None]) -> dict[str, str]:
    kept = {}
    for name in layout.keep:
        if name == EVERY_OTHER_FIELD:
            kept.update({other: other for other in index.names if other not in texts})
        else:
            kept[name] = index.first([name]) or name
    return kept
