"""Text that remembers where in the hypothesis each of its characters came from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

NOWHERE = -1  # the origin of a character that the hypothesis does not hold

_WORD = re.compile(r"\S+")
_LENT = re.compile(b"\1+")
_CLINGS = ".,;:!?)%"


@dataclass(frozen=True, slots=True)
class Wording:
    text: str = ""
    origins: tuple[int, ...] = ()
    lent: bytes = b""  # 1 for each character that only gives context

    @classmethod
    def of(cls, text: str) -> "Wording":
        """Words that are not in the hypothesis."""
        return cls(text, (NOWHERE,) * len(text), bytes(len(text)))

    @classmethod
    def quoted(cls, hypothesis: str, prose: str, start: int) -> "Wording":
        """The stretch of the hypothesis from `start`, given as `prose` with its markup blanked, in single spacing."""
        letters: list[str] = []
        origins: list[int] = []
        for word in _WORD.finditer(prose):
            first = start + word.start()
            follows_markup = not hypothesis[first - 1].isspace()
            if letters and not (follows_markup and word[0][0] in _CLINGS):
                letters.append(" ")
                origins.append(first - 1)
            letters.append(word[0])
            origins += range(first, start + word.end())
        return cls("".join(letters), tuple(origins), bytes(len(origins)))

    def __add__(self, other: "Wording | str") -> "Wording":
        other = Wording.of(other) if isinstance(other, str) else other
        return Wording(self.text + other.text, self.origins + other.origins, self.lent + other.lent)

    def __getitem__(self, part: slice) -> "Wording":
        return Wording(self.text[part], self.origins[part], self.lent[part])

    def __len__(self) -> int:
        return len(self.text)

    @property
    def key(self) -> str:
        """A word as the word lists spell it."""
        return self.text.lower().replace("’", "'").strip(".,;:!?\"'“”()")

    def borrowed(self) -> "Wording":
        return Wording(self.text, self.origins, b"\1" * len(self))

    def lent_ranges(self) -> tuple[tuple[int, int], ...]:
        """The borrowed stretches, each with the spaces and marks inside it."""
        ranges: list[tuple[int, int]] = []
        for run in _LENT.finditer(self.lent):
            goes_on = ranges and not any(map(str.isalnum, self.text[ranges[-1][1] : run.start()]))
            ranges.append((ranges.pop()[0] if goes_on else run.start(), run.end()))
        return tuple(ranges)

    def capitalised(self) -> "Wording":
        first = self.text[:1]
        is_plain_word = first.isascii() and self.text.partition(" ")[0].islower()  # not "iPhone"
        return Wording(first.upper() + self.text[1:], self.origins, self.lent) if is_plain_word else self

    def without_end(self, marks: str) -> "Wording":
        return self[: len(self.text.rstrip(marks + " "))]

    def words(self) -> "list[Wording]":
        return [self[word.start() : word.end()] for word in _WORD.finditer(self.text)]


def spaced(parts: Iterable[Wording | str], gap: str = " ") -> Wording:
    """The parts that are not empty, with `gap` between them."""
    between = Wording.of(gap)
    all_parts = [p for part in parts if part for p in (between, Wording.of(part) if isinstance(part, str) else part)][
        1:
    ]
    return Wording(
        "".join(part.text for part in all_parts),
        tuple(origin for part in all_parts for origin in part.origins),
        b"".join(part.lent for part in all_parts),
    )
