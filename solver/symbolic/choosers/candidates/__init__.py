"""Real claims: proposes what each claimed figure may mean, and calculates it exactly."""

from functools import cache
from typing import NamedTuple

import numpy as np

from solver.settings import Settings
from solver.symbolic.choosers.candidates import ranker, weighing
from solver.symbolic.choosers.candidates.claim import Claim, read_claim
from solver.symbolic.choosers.candidates.overlap import Overlap
from solver.symbolic.choosers.candidates.shortlist import Check, check
from solver.symbolic.facts.document import Document
from solver.symbolic.facts.index import FactIndex, index_of
from solver.weights import CLAIMS, Fitted


class Case(NamedTuple):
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
    claim = read_claim(statement.reading, borrowed)
    overlap = Overlap(claim, index_of(evidence))
    checks = [check(claim, target, overlap, weights or shipped_ranker(), settings) for target in claim.targets]
    return Case(evidence, statement, claim, overlap, checks)
