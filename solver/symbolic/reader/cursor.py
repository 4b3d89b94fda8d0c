"""The text being read, with the questions that every rule asks of it."""

from solver.finding import Notice
from solver.symbolic.reader.tokens import make_word
from solver.symbolic.reading import Exact, Interval, Mention, Word

# Rules look a few tokens either way without checking bounds: both ends land on this, the left one by negative index.
PADDING = [make_word("")] * 12


class Cursor:
    __slots__ = (
        "decimal_comma",
        "floor",
        "pending",
        "previous",
        "sentence",
        "size",
        "starts",
        "text",
        "tolerance",
        "warnings",
        "words",
    )

    def __init__(
        self, text: str, words: list[Word], starts: list[int], decimal_comma: bool = False, tolerance: float = 1.0
    ) -> None:
        self.text = text
        self.decimal_comma = decimal_comma
        self.tolerance = tolerance
        self.words, self.starts, self.size = words + PADDING, starts, len(words)
        self.floor = 0  # the first token that no earlier quantity has taken
        self.previous: Mention | None = None  # the last quantity read
        self.sentence = 0  # the first token of the current sentence
        self.pending: str | None = None  # a quantifier met inside the current quantity, as in "5 or more miles"
        self.warnings: list[Notice] = []

    def end(self, i: int) -> int:
        return self.starts[i] + len(self.words[i].text)

    def glued(self, i: int) -> bool:
        """Whether token `i` follows the one before it with no space."""
        return 0 < i < self.size and self.starts[i] == self.starts[i - 1] + len(self.words[i - 1].text)

    def matches(self, i: int, *phrase: str) -> bool:
        for k, word in enumerate(phrase, i):  # noqa: SIM110  (a generator costs three times as much)
            if self.words[k].lower != word:
                return False
        return True

    def past(self, i: int, word: str) -> int:
        """Step over token `i` if it is `word`."""
        return i + 1 if self.words[i].lower == word else i

    def token_after(self, i: int, offset: int) -> int:
        """The first token from `i` on that starts at or after a character offset."""
        while i < self.size and self.starts[i] < offset:
            i += 1
        return i

    def before(self, i: int, reach: int) -> list[Word]:
        """Up to `reach` words before token `i`, in its sentence."""
        return self.words[max(self.sentence, i - reach) : i]

    def warn(self, code: str, first: int, last: int, message: str) -> None:
        written = self.text[self.starts[first] : self.end(last - 1)]
        self.warnings.append(Notice(code, f'"{written[:60]}" {message}'))


class UnreadError(Exception):
    """Tokens `first` to `last` look like a number, but not one that can be read for certain."""

    def __init__(self, first: int, last: int) -> None:
        self.first, self.last = first, last


def exactly(kind: str, value: Exact, first: int, last: int) -> Mention:
    return Mention(kind, value, Interval(value, value), first, last, first, last, 0, 0)


def spanning(kind: str, interval: Interval, first: int, last: int) -> Mention:
    return Mention(kind, None, interval, first, last, first, last, 0, 0, bound=None if kind == "vague" else "range")
