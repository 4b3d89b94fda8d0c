"""A fact is a figure with the thing, owner, period and status that it is about."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from solver.symbolic.arithmetic.evaluator import family
from solver.symbolic.claims.clauses import Extent
from solver.symbolic.claims.roles import Role
from solver.symbolic.claims.terms import Terms
from solver.symbolic.claims.times import Moment, Period
from solver.symbolic.reading import Mention, Reading


@dataclass(slots=True, eq=False)
class Fact:
    mention: Mention
    family: str  # facts of one family can be compared
    reading: Reading
    sentence: int
    clause: Extent
    terms: Terms
    own: frozenset[str]  # the concepts of its own clause
    owners: frozenset[str] = frozenset()
    noun: str | None = None
    period: Period = field(default_factory=dict)
    earlier: Period = field(default_factory=dict)  # what a change is measured against
    role: Role = field(default_factory=Role)
    forecast: bool = False
    negative: bool = False  # its clause is negated
    moment: Moment | None = None
    derivation: "Derivation | None" = None

    @property
    def counts_items(self) -> bool:
        """ "The lowest of the three" and "the two parties" point back at things, and state no new count."""
        mention = self.mention
        is_small = self.family in ("count", "time") and mention.bound is None and mention.value in range(2, 10)
        return is_small and mention.first > 0 and self.reading.words[mention.first - 1].lower == "the"

    @property
    def sources(self) -> tuple["Fact", ...]:
        """The stated facts that it rests on."""
        return self.derivation.operands if self.derivation else (self,)


class Derivation(NamedTuple):
    name: str  # movement, share, total, average, difference, ratio, rate, remainder or duration
    operands: tuple[Fact, ...]
    equation: str
    note: str  # the result in words, for the model to read
    asked: bool = True  # False where no word of the claim calls for this calculation


@dataclass(slots=True, eq=False)
class Text:
    """All that the rules know of one text."""

    reading: Reading
    concepts: list[str | None]
    sentences: list[Extent]
    facts: list[Fact]  # amounts
    times: list[Fact]  # years, dates and clock times
    moments: list[Moment]
    vocabulary: frozenset[str]
    names: frozenset[str]  # concepts that are capitalised inside a sentence, or wherever they occur
    inner_names: frozenset[str]  # the first kind alone
    lemmas: frozenset[str]  # and the lower-case forms
    implied: list[Fact] | None = None  # what follows from the facts alone, once it has been worked out


def derive(derivation: Derivation, mention: Mention, like: Fact, **changes: Any) -> Fact:
    """A computed fact that is about what `like` is about, but for `changes`."""
    return replace(like, mention=mention, family=family(mention), derivation=derivation, **changes)
