"""Which bags hold each term of a document, as arrays."""

from collections import defaultdict
from collections.abc import Sequence, Sized
from itertools import accumulate, chain, count

import numpy as np

from solver.symbolic.facts.fact import Bag
from solver_kernels import bags as kernels


def bounds_of(runs: Sequence[Sized]) -> np.ndarray:
    """Where each run starts when they stand end to end, and where the last one ends."""
    return np.fromiter(accumulate(map(len, runs), initial=0), np.int64, len(runs) + 1)


class Postings:
    def __init__(self, bags: Sequence[Bag], piece_bags: np.ndarray) -> None:
        """`piece_bags` are the places among `bags` of those by which a term's rarity is counted."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        # The bags end to end: the numbers of their terms, and where each bag starts.
        self.terms = np.fromiter(map(numbers.__getitem__, chain.from_iterable(bags)), np.int64)
        self.bounds = bounds_of(bags)
        self.numbers = dict(numbers)  # of the terms, as they first appear
        self.is_word = np.array([not term[0].isdigit() for term in numbers], bool)
        ties = np.fromiter(chain.from_iterable([bag.values() for bag in bags]), np.float32, len(self.terms))
        # Rarity runs from 1 for a term of one piece, towards 0 for one that all of many pieces have.
        inverted = kernels.invert(self.bounds, self.terms, ties, piece_bags, len(numbers))
        self._starts, self._holders, self._ties, self.rarity, self.bag_weights = inverted

    def __contains__(self, term: str) -> bool:
        return term in self.numbers

    def ties(self, terms: np.ndarray, strengths: np.ndarray) -> np.ndarray:
        """(bags, rows): each bag's best tie to the terms in a row, times their strengths. -1 stands for no term."""
        found = np.zeros((len(self.bag_weights), len(terms)), np.float32)
        kernels.spread(found, self._starts, self._holders, self._ties, terms, strengths)
        return found
