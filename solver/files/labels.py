"""The spellings of labels, in data sets and in models' configurations."""

import re

from solver.errors import InputError, SettingsError
from solver.finding import LABELS

NOT_ENTAILMENT = "not_entailment"  # the other label of a two-way set: neutral or contradiction

_SPELLINGS = {
    "entailment": ("e", "entail", "entails", "entailed", "supports", "support", "supported"),
    "neutral": ("n", "not_enough_info", "not_enough_information", "nei"),
    "contradiction": ("c", "contradict", "contradicts", "contradicted", "contradictory", "refutes", "refuted"),
    NOT_ENTAILMENT: ("non_entailment", "not_entailed", "not_supported", "unsupported"),
}
_WORDS = {word.replace("_", ""): label for label, words in _SPELLINGS.items() for word in (label, *words)}
_UNLABELLED = {"", "-", "–", "—", "-1", "−1", "-1.0"}
_INTEGER = re.compile(r"([0-9]{1,9})(?:[.,]0+)?")  # pandas writes 1.0 in a column that has gaps
_SEPARATORS = re.compile(r"[\s_-]+")


def parse_label_order(order: str) -> tuple[str, ...]:
    """Read which labels 0, 1 and 2 stand for, from "enc" or "entailment,neutral,contradiction"."""
    labels = tuple(label_named(word) for word in (order.split(",") if "," in order else order))
    if sorted(labels) not in (sorted(LABELS), ["entailment", NOT_ENTAILMENT]):
        raise SettingsError(
            f"the label order must name each label once, as in enc or entailment,not_entailment, not {order!r}"
        )
    return labels


def parse_label(value: object, order: str | None = None) -> str | None:
    """Return a label's standard name, or None for an unlabelled row."""
    text = "" if value is None else str(value).strip()
    if text in _UNLABELLED:
        return None
    if label := label_named(text):
        return label
    if integer := _INTEGER.fullmatch(text):
        if order is None:
            raise SettingsError(
                "the labels are integers, and data sets number them in different orders: "
                "say what 0, 1 and 2 mean, as in --label-order entailment,neutral,contradiction"
            )
        labels = parse_label_order(order)
        if int(integer[1]) < len(labels):
            return labels[int(integer[1])]
    raise InputError(f"{text[:40]!r} is not a known label: expected {', '.join(LABELS)}, or - for none")


def label_named(word: str) -> str:
    """Return the standard name of the label that a word stands for, or "" if there is none."""
    return _WORDS.get(_SEPARATORS.sub("", word).casefold(), "")
