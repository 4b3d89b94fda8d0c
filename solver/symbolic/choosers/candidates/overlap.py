"""How far the words of a claim are found in each label of the evidence."""

from array import array
from collections.abc import Sequence
from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from solver.symbolic.choosers.candidates.claim import Claim, Target
from solver.symbolic.facts.index import FactIndex
from solver.symbolic.lifetime_memo import lifetime_memo
from solver.weights import CLAIMS
from solver_kernels import bags

_ABSENT = 0.5  # the weight of a term that the evidence lacks
_UNLIKE, _ALIKE = 0.4, 0.8  # the cosines at which two words count as nothing alike, and as the same
_NEIGHBOURS = 3

COVERS = (
    *(f"{bag} covers {side}" for bag in ("near", "across", "piece", "section", "title") for side in ("all", "close")),
    *(f"{bag} covers {side}" for bag in ("near", "across") for side in ("left", "right")),
    *(f"label covers {side}" for side in ("all", "close", "left", "right")),
    *(f"{bag} is covered" for bag in ("near", "across", "piece", "section")),
    *(f"{bag} is alike" for bag in ("near", "across", "section")),
    *(f"{bag} is covered by the like" for bag in ("near", "across")),
)


class Covers(NamedTuple):
    """One target against every fact."""

    values: np.ndarray  # (facts, COVERS)
    by_term: np.ndarray  # (facts, terms): each term's tie to the fact's label
    weights: np.ndarray  # (terms,), summing to at most 1

    def column(self, name: str) -> np.ndarray:
        return self.values[:, COVERS.index(name)]


class Overlap:
    def __init__(self, claim: Claim, index: FactIndex) -> None:
        self.claim, self.index, postings = claim, index, index.postings
        numbers = np.fromiter(map(postings.numbers.get, claim.terms, repeat(-1)), np.int64, len(claim.terms))
        self.ties = postings.ties(numbers[:, None], np.ones((len(numbers), 1), np.float32))  # bag by term
        self.is_present = numbers >= 0
        self.rarity = np.append(postings.rarity, np.float32(_ABSENT))[numbers]
        self.likeness = self._likeness()
        self._by_term = bags.label_ties(self.ties, index.fact_bags)
        self._in_pieces = np.maximum(self.ties[index.piece_bags], self.likeness[index.piece_bags] / 2)
        self.weights = self.rarity / (self.rarity.sum() + 0.1)
        self.piece_covers = weighted_sums(self._in_pieces, self.weights)  # how much of the claim each piece has

    def in_pieces(self) -> np.ndarray:
        """(pieces, terms): 1 where the piece has the term, and less where it has a word like it."""
        return self._in_pieces

    def covers(self, target: Target) -> Covers:
        """The target's own number counts for nothing, so that no candidate is ranked by the claimed value."""
        own, index = range(target.mention.number_first, target.mention.number_last), self.index
        sides: list[float] = []
        for term, places in zip(self.claim.terms, self.claim.places, strict=True):
            others = [at for at in places if at not in own] if places[0] in own or places[-1] in own else places
            left, right = (others[0] < target.pivot, others[-1] > target.pivot) if others else (False, False)
            sides += bool(others), target.ties.get(term, 0) ** 2, left, right
        values, weights = bags.covers(
            *(self.ties, self.likeness, self._by_term, index.fact_bags, index.postings.bag_weights),
            *(floats(sides).reshape(-1, 4), self.rarity),
        )
        return Covers(values, self._by_term, weights)

    def _likeness(self) -> np.ndarray:
        """Like `ties`, for the words closest in meaning to each term that the evidence lacks."""
        likeness, postings = np.zeros(self.ties.shape, np.float32), self.index.postings
        rows, vectors = _word_vectors()
        absent = {at: term for at, term in enumerate(self.claim.terms) if term not in postings.numbers}
        if known := {at: rows[term] for at, term in absent.items() if term in rows}:
            numbers, offered = _offered(self.index)
            cosines = vectors.take(list(known.values()), 0) @ offered.T
            likeness[:, list(known)] = postings.ties(*bags.nearest(cosines, numbers, _UNLIKE, _ALIKE, _NEIGHBOURS))
        for at, term in absent.items():
            for short in self.index.short_terms.get(term[0], ()):
                if _abbreviates(short, term):
                    ties = postings.ties(np.array([[postings.numbers[short]]], np.int64), np.ones((1, 1), np.float32))
                    likeness[:, at] = np.maximum(likeness[:, at], ties[:, 0])
        return likeness


def weighted_sums(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """`rows @ weights`, for finite values."""
    # With five columns, OpenBLAS on AVX-512 also adds lanes of stale memory. It drops them, but NumPy sees their flags.
    with np.errstate(all="ignore"):
        return rows @ weights


def floats(values: Sequence[float]) -> np.ndarray:
    """NumPy takes several times as long over a list of mixed types."""
    return np.frombuffer(array("f", values), np.float32)


def _abbreviates(short: str, term: str) -> bool:
    """As "yd" does "yard", and "app" "appear": the same first letter, and the others in order."""
    letters = iter(term)
    return len(short) < len(term) and all(letter in letters for letter in short)


@lifetime_memo
def _offered(index: FactIndex) -> tuple[np.ndarray, np.ndarray]:
    """The numbers of the evidence's terms that have a vector, and those vectors."""
    rows, vectors = _word_vectors()
    places = np.fromiter(map(rows.get, index.postings.numbers, repeat(-1)), np.int64)
    numbers = np.flatnonzero(places >= 0)
    return numbers, vectors.take(places[numbers], 0)


@cache
def _word_vectors() -> tuple[dict[str, int], np.ndarray]:
    with np.load(CLAIMS / "words.npz") as stored:
        terms, vectors = stored["terms"].item().decode().split(), stored["vectors"].astype(np.float32)
    return {term: at for at, term in enumerate(terms)}, vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
