"""Real claims: proposes what each claimed figure may mean, and calculates it exactly."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from solver.errors import LimitError
from solver.settings import Settings
from solver.symbolic.arithmetic.operations import STATED
from solver.symbolic.choosers.candidates import ranker, weighing
from solver.symbolic.choosers.candidates.checks import REFUTES
from solver.symbolic.choosers.candidates.claim import Claim, Target, read_claim
from solver.symbolic.choosers.candidates.overlap import Overlap
from solver.symbolic.choosers.candidates.shortlist import Check, check
from solver.symbolic.choosers.restatement import is_quoted
from solver.symbolic.facts.document import Document
from solver.symbolic.facts.index import FactIndex, index_of
from solver.symbolic.reading import ReadPair
from solver.weights import CLAIMS, Fitted

MAX_STATEMENT_TOKENS = 1_000


@dataclass(frozen=True, slots=True)
class Case:
    evidence: Document
    statement: Document
    claim: Claim
    overlap: Overlap
    checks: list[Check]

    @property
    def index(self) -> FactIndex:
        return self.overlap.index

    def described(self) -> list[np.ndarray]:
        return [weighing.describe_check(self.claim, one, self.checks, self.overlap) for one in self.checks]


@cache
def shipped_ranker() -> Fitted:
    return Fitted.load(CLAIMS / "ranker.npz", ranker.FEATURES)


@cache
def shipped_weigher() -> Fitted:
    return Fitted.load(CLAIMS / "weigher.npz", weighing.FEATURES)


def examine(
    evidence: Document,
    statement: Document,
    borrowed: tuple[tuple[int, int], ...],
    settings: Settings,
    weights: Fitted | None = None,
) -> Case:
    """Raises LimitError for a statement that is far too long to be one."""
    if len(statement.reading.words) > MAX_STATEMENT_TOKENS:
        raise LimitError(
            f"a statement of the hypothesis has {len(statement.reading.words):,} tokens, and the limit is "
            f"{MAX_STATEMENT_TOKENS:,}: split it into sentences"
        )
    index = index_of(evidence)
    claim = read_claim(statement.reading, borrowed, index.years)
    overlap = Overlap(claim, index)
    checks = [
        check(claim, target, evidence.reading, overlap, weights or shipped_ranker(), settings)
        for target in claim.targets
        if not _is_part_of_a_name(target, claim, evidence)
    ]
    if _has_a_refuting_calculation(checks) and is_quoted(ReadPair(evidence.reading, statement.reading)):
        checks = [Check(target, [o for o in options if o.candidate.operation is STATED]) for target, options in checks]
    return Case(evidence, statement, claim, overlap, checks)


def _has_a_refuting_calculation(checks: list[Check]) -> bool:
    return any(o.bearing == REFUTES and o.candidate.operation is not STATED for one in checks for o in one.options)


def _is_part_of_a_name(target: Target, claim: Claim, evidence: Document) -> bool:
    """Whether an ordinal and the next word stand in a table, as "second generation" may. It then claims no rank."""
    mention = target.mention
    if (
        mention.kind != "ordinal"
        or mention.last >= len(claim.reading.words)
        or claim.reading.words[mention.last].is_stop
    ):
        return False
    name = f"{mention.text} {claim.reading.words[mention.last].text}".lower()
    layouts = zip(evidence.passages, evidence.layouts, strict=True)
    return any(name in text[table.start : table.end].lower() for text, layout in layouts for table in layout.tables)
