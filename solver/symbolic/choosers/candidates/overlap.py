"""How far the words of a claim are found in each label of the evidence."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from solver.symbolic.choosers.candidates.claim import Claim, Target
from solver.symbolic.facts.index import FactIndex
from solver.weights import CLAIMS

_ABSENT = 0.5  # the weight of a term that the evidence lacks
_UNLIKE, _ALIKE = 0.4, 0.8  # the cosines at which two words count as nothing alike, and as the same
_NEIGHBOURS = 3
# What a match counts for in each bag of a Label, when they are taken together.
_BAG_SHARES = np.array([1.0, 0.9, 0.6, 0.7, 0.4], np.float32)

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
        self.claim, self.index = claim, index
        self.ties = np.zeros((len(index.bag_weights), len(claim.terms)), np.float32)  # bag by term
        for at, term in enumerate(claim.terms):
            if posting := index.postings.get(term):
                self.ties[posting[0], at] = posting[1]
        self.is_present = np.array([term in index.postings for term in claim.terms], bool)
        self.rarity = np.array([index.rarity.get(term, _ABSENT) for term in claim.terms], np.float32)
        self.likeness = self._likeness()
        self._by_term = np.zeros((len(index.facts), len(claim.terms)), np.float32)
        for bags, share in zip(index.fact_bags.T, _BAG_SHARES, strict=True):
            np.maximum(self._by_term, share * self.ties[bags], out=self._by_term)

    def in_pieces(self) -> np.ndarray:
        """(pieces, terms): 1 where the piece has the term, and less where it has a word like it."""
        return np.maximum(self.ties, self.likeness / 2)[self.index.piece_bags]

    def covers(self, target: Target) -> Covers:
        """The target's own number counts for nothing, so that no candidate is ranked by the claimed value."""
        own = range(target.mention.number_first, target.mention.number_last)
        sides = []
        for term, places in zip(self.claim.terms, self.claim.places, strict=True):
            others = [at for at in places if at not in own]
            left, right = (others[0] < target.pivot, others[-1] > target.pivot) if others else (False, False)
            sides.append((bool(others), target.ties.get(term, 0) ** 2, left, right))
        raw = np.array(sides, np.float32).reshape(-1, 4) * self.rarity[:, None]
        weights = raw / (raw.sum(0) + 0.5)
        near, across, piece, section, _ = bags = self.index.fact_bags.T
        by_bag, alike = self.ties @ weights, self.likeness @ weights[:, 0]
        covered = self.ties @ raw[:, 0] / (self.index.bag_weights + 0.05)
        covered_by_like = np.minimum(1, self.likeness @ raw[:, 0] / (self.index.bag_weights + 0.05))
        columns = [
            *(by_bag[bag, :2] for bag in bags),
            *(by_bag[bag, 2:] for bag in (near, across)),
            self._by_term @ weights,
            *(covered[bag] for bag in (near, across, piece, section)),
            *(alike[bag] for bag in (near, across, section)),
            *(covered_by_like[bag] for bag in (near, across)),
        ]
        return Covers(np.column_stack(columns).astype(np.float32), self._by_term, weights[:, 0])

    def _likeness(self) -> np.ndarray:
        """Like `ties`, for the words closest in meaning to each term that the evidence lacks."""
        likeness = np.zeros_like(self.ties)
        rows, vectors = _word_vectors()
        absent = [at for at, term in enumerate(self.claim.terms) if not self.is_present[at] and term in rows]
        terms, offered = _offered(self.index) if absent else ([], vectors[:0])
        if terms:
            cosines = vectors[[rows[self.claim.terms[at]] for at in absent]] @ offered.T
            for at, row in zip(absent, np.clip((cosines - _UNLIKE) / (_ALIKE - _UNLIKE), 0, 1), strict=True):
                for other in np.argsort(-row, kind="stable")[:_NEIGHBOURS]:
                    bags, ties = self.index.postings[terms[other]]
                    likeness[bags, at] = np.maximum(likeness[bags, at], row[other] * np.array(ties))
        for at, term in enumerate(self.claim.terms):
            for short in self.index.short_terms.get(term[0], ()) if not self.is_present[at] else ():
                if _abbreviates(short, term):
                    bags, ties = self.index.postings[short]
                    likeness[bags, at] = np.maximum(likeness[bags, at], ties)
        return likeness


def _abbreviates(short: str, term: str) -> bool:
    """As "yd" does "yard", and "app" "appear": the same first letter, and the others in order."""
    letters = iter(term)
    return len(short) < len(term) and all(letter in letters for letter in short)


@lru_cache(maxsize=32)
def _offered(index: FactIndex) -> tuple[list[str], np.ndarray]:
    """The evidence's terms that have a vector, and those vectors."""
    rows, vectors = _word_vectors()
    terms = [term for term in index.postings if term in rows]
    return terms, vectors[[rows[term] for term in terms]]


@cache
def _word_vectors() -> tuple[dict[str, int], np.ndarray]:
    with np.load(CLAIMS / "words.npz") as stored:
        terms, vectors = stored["terms"].item().decode().split(), stored["vectors"].astype(np.float32)
    return {term: at for at, term in enumerate(terms)}, vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
