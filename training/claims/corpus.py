"""The labelled statements that the weights are fitted and checked on."""

import gzip
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from solver.answers.statements import statements
from solver.finding import CONTRADICTION, ENTAILMENT, LABELS, NEUTRAL
from solver.pair import Pair

OWN = Path(__file__).parent / "data"
NOT_ENTAILMENT = 3  # a two-way label
_LABELS = {label: at for at, label in enumerate((*LABELS, "not_entailment"))}
_LETTERS = {"e": ENTAILMENT, "q": ENTAILMENT, "n": NEUTRAL, "c": CONTRADICTION}
_CHOICES = re.compile(r"\{([^{}]*\|[^{}]*)\}")
_NUMBER = re.compile(r"-?[\d,]*\.?\d+")
_HELD_OUT = 10  # one group in this many is never fitted on
_FEW_GROUPS = ("ragtruth", "summedits")  # of these, one in four


class Row(NamedTuple):
    source: str
    group: str  # rows that share evidence or a page
    pair: Pair
    label: int
    truth: Pair | None = None  # the true statement that a false one was made from
    cells: frozenset[str] = frozenset()  # the texts of the cells that a true one is known to use

    @property
    def is_own(self) -> bool:
        return self.source.startswith("own")

    @property
    def family(self) -> str:
        return "own" if self.is_own else self.source

    @property
    def half(self) -> int:
        """Our own files are parted whole, so that each half is of kinds of text that the other lacks."""
        return zlib.crc32((self.source if self.is_own else self.group).encode()) // 1_000 % 2

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.group.encode()) % (4 if self.source in _FEW_GROUPS else _HELD_OUT) == 0


def _statement(passages: tuple[str, ...], answer: str, question: str | None = None) -> Pair | None:
    """The answer as the solver would judge it, if it is one statement."""
    found = _statements(passages, answer, question)
    return found[0] if len(found) == 1 else None


def _statements(passages: tuple[str, ...], answer: str, question: str | None) -> list[Pair]:
    found = statements(answer, question)
    return [] if any(one.denies for one in found) else [Pair(passages, one.text, tuple(one.borrowed)) for one in found]


def own_rows() -> Iterator[Row]:
    """Our own files. training/claims/data/README.md gives their format."""
    for path in sorted(OWN.glob("*.txt")):
        for number, entry in enumerate(("\n" + path.read_text(encoding="utf-8")).split("\n===\n")[1:]):
            evidence, _, lines = entry.partition("\n>>>\n")
            passages = tuple(evidence.split("\n~~~\n"))
            for line in filter(None, lines.splitlines()):
                yield from variants(f"own {path.stem}", f"{path.stem} {number}", passages, line)


def variants(source: str, group: str, passages: tuple[str, ...], line: str) -> Iterator[Row]:
    """Each statement of a true line, and for each false choice the statement that it changes."""

    def pairs(text: str) -> list[Pair]:
        question, _, answer = _CHOICES.sub(lambda found: found[1].split("|")[0], text).rpartition(" || ")
        return _statements(passages, answer.replace("\\n", "\n"), question or None)

    label, text = _LETTERS[line[0]], line[2:]
    truths = pairs(text)
    if label == ENTAILMENT or len(truths) == 1:
        yield from (Row(source, group, truth, label) for truth in truths)
    for choices in _CHOICES.finditer(text) if label == ENTAILMENT else ():
        for choice in choices[1].split("|")[1:]:
            falses = pairs(text[: choices.start()] + choice.removeprefix("?") + text[choices.end() :])
            changed = [(false, truth) for false, truth in zip(falses, truths, strict=False) if false != truth]
            if changed and len(falses) == len(truths):  # later ones may differ only in what they borrow from the first
                yield Row(source, group, changed[0][0], NEUTRAL if choice[:1] == "?" else CONTRADICTION, changed[0][1])


def records(path: Path) -> list[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def _passages(record: dict[str, Any]) -> tuple[str, ...]:
    return (record["premise"],) if isinstance(record["premise"], str) else tuple(record["premise"])


def claim_rows(path: Path, source: str) -> Iterator[Row]:
    """The rows of a labelled file that are one statement each."""
    for record in records(path):
        if record.get("hypothesis") and (pair := _statement(_passages(record), record["hypothesis"])):
            group = str(record.get("group") or record["premise"])
            yield Row(source, group, pair, _LABELS[record["label"]], cells=_cells(record))


def _cells(record: dict[str, Any]) -> frozenset[str]:
    return frozenset(cell["text"] for cell in record.get("cells", ()))


def question_rows(path: Path, source: str) -> Iterator[Row]:
    """Questions whose answer is a number, as true statements."""
    for record in records(path):
        answer = None if record.get("hypothesis") else _written_answer(record)
        if answer and (pair := _statement(_passages(record), answer, record["question"])):
            yield Row(source, str(record["group"]), pair, ENTAILMENT, cells=_cells(record))


def _written_answer(record: dict[str, Any]) -> str | None:
    answer, question, scale = record["answer"], record["question"].lower(), record.get("scale", "")
    if isinstance(answer, list):
        answer = answer[0] if len(answer) == 1 else ""
    text = str(answer).strip("$% ")
    if not _NUMBER.fullmatch(text):
        return None
    value = abs(float(text.replace(",", "")))
    is_share = scale == "percent" or str(answer).endswith("%") or re.search(r"percent(?!age point)|portion", question)
    is_quotient = "div" in f"{record.get('program')} {record.get('answer_type')}"
    if is_share and is_quotient and value < 3:
        value *= 100
    if is_quotient or "/" in record.get("derivation", ""):
        value = round(value, 1 if value > 5 else 2)
    number = f"{value:,.4f}".rstrip("0").rstrip(".") if not 1800 < value < 2100 or value % 1 else str(int(value))
    return f"{number}%" if is_share else f"{number} {scale}".strip()


def summary_rows(path: Path, source: str) -> Iterator[Row]:
    """Whole summaries as statements: all of a true one, and the one of a false one that has a new number."""
    by_group = defaultdict(list)
    for record in records(path):
        by_group[record["group"]].append((record, statements(record["hypothesis"])))
    for group, summaries in by_group.items():
        true = {one.text: one for record, found in summaries if record["label"] == "entailment" for one in found}
        passages, numbers = _passages(summaries[0][0]), set(_NUMBER.findall(" ".join(true)))
        yield from (
            Row(source, group, Pair(passages, one.text, tuple(one.borrowed)), ENTAILMENT) for one in true.values()
        )
        for record, found in summaries:
            new = [one for one in found if one.text not in true]
            new = [one for one in new if set(_NUMBER.findall(one.text)) - numbers] or new
            if record["label"] != "entailment" and len(new) == 1:
                yield Row(source, group, Pair(passages, new[0].text, tuple(new[0].borrowed)), NOT_ENTAILMENT)


def all_rows(data: Path) -> list[Row]:
    """Everything that may be fitted on."""
    train, real = data / "train", data / "real"
    rows = [*own_rows(), *claim_rows(data / "cases/claims.jsonl", "own cases")]
    for name in ("vitaminc", "infotabs", "tabfact", "hitab"):
        rows += claim_rows(train / f"{name}.jsonl.gz", name)
    for name in ("hitab", "tatqa", "finqa", "drop"):
        rows += question_rows(train / f"{name}.jsonl.gz", f"{name} questions")
    rows += claim_rows(real / "ragtruth.dev.jsonl.gz", "ragtruth")
    rows += summary_rows(real / "summedits.dev.jsonl.gz", "summedits")
    return rows
