"""Which bags hold each term of a document, as arrays."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count

import numpy as np

from solver.symbolic.facts.fact import Bag
from solver_kernels import bags as kernels


class Postings:
    def __init__(self, bags: Sequence[Bag], piece_bags: np.ndarray) -> None:
        """`piece_bags` are the places among `bags` of those by which a term's rarity is counted."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        terms = np.fromiter(map(numbers.__getitem__, chain.from_iterable(bags)), np.int64)
        ties = np.fromiter(chain.from_iterable([bag.values() for bag in bags]), np.float32, len(terms))
        lengths = np.fromiter(map(len, bags), np.int64, len(bags))
        self.numbers = dict(numbers)  # of the terms, as they first appear
        # Rarity runs from 1 for a term of one piece, towards 0 for one that all of many pieces have.
        inverted = kernels.invert(lengths, terms, ties, piece_bags, len(numbers))
        self._starts, self._holders, self._ties, self.rarity, self.bag_weights = inverted

    def __contains__(self, term: str) -> bool:
        return term in self.numbers

    def ties(self, terms: np.ndarray, strengths: np.ndarray) -> np.ndarray:
        """(bags, rows): each bag's best tie to the terms in a row, times their strengths. -1 stands for no term."""
        found = np.zeros((len(self.bag_weights), len(terms)), np.float32)
        kernels.spread(found, self._starts, self._holders, self._ties, terms, strengths)
        return found
