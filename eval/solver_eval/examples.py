"""A labelled pair, and the ways of choosing some: the dev/test rule and seeded samples."""

import hashlib
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

SPLITS = ("dev", "test", "all")

_LONG_WORD = re.compile(r"\b[a-z]{5,}\b")
# Words that vary between rewrites of one sentence, which must all land in the same half.
_NOT_TOPICS = frozenset(
    """three seven eight eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty
    fifty sixty seventy eighty ninety hundred thousand several roughly nearly about around least approximately exactly
    totally""".split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True, eq=False)  # two rows that say the same are still two rows
class Example:
    subtask: str
    file: str  # the stem of the file that holds it
    line: int
    id: Any
    premise: str | Sequence[str]
    hypothesis: str
    label: str  # empty in a row that is not scored
    columns: Mapping[str, Any] = field(default_factory=dict)  # for the analyses only: they give the label away
    question: str | None = None  # what the hypothesis is the answer to

    @property
    def premise_text(self) -> str:
        return self.premise if isinstance(self.premise, str) else " ".join(self.premise)

    @property
    def topic(self) -> str:
        """The premise's first long lower-case word, which the variants of one problem share."""
        words = (match.group() for match in _LONG_WORD.finditer(self.premise_text))
        return next((word for word in words if word not in _NOT_TOPICS), "").rstrip("s")

    @property
    def half(self) -> str:
        return "test" if zlib.crc32(self.topic.encode()) % 2 else "dev"


@dataclass(frozen=True, slots=True)
class Selection:
    """Which pairs of a data set to score."""

    split: str = "all"
    sample: int | None = None  # pairs a subtask
    seed: int = 0

    def apply(self, examples: Iterable[Example]) -> list[Example]:
        chosen = [example for example in examples if self.split in ("all", example.half)]
        if self.sample is None:
            return chosen
        drawn = {
            example
            for subtask in _by_subtask(chosen).values()
            for example in sorted(subtask, key=self._lot)[: self.sample]
        }
        return [example for example in chosen if example in drawn]

    def _lot(self, example: Example) -> list[bytes]:
        # A hash, not `random`: a larger sample then contains the smaller one, on every version of Python.
        # The texts break the tie between the rows of a JSON array that is all on one line.
        marks = (f"{example.file}/{example.line}", f"{example.premise_text}/{example.hypothesis}")
        return [hashlib.sha256(f"{self.seed}/{mark}".encode(errors="replace")).digest() for mark in marks]


def _by_subtask(examples: Iterable[Example]) -> dict[str, list[Example]]:
    groups: dict[str, list[Example]] = {}
    for example in examples:
        groups.setdefault(example.subtask, []).append(example)
    return groups
