"""Bags of terms, and how far a claim's terms cover them. A bag ties each of its terms to a figure, from 0 to 1.

Postings are three arrays: the bags that hold term t are `holders[starts[t] : starts[t + 1]]`, with those `ties`.
"""

from math import log

import numpy as np
from numpy.typing import NDArray

from solver_kernels.jit import kernel

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

NEAR, ACROSS, PIECE, SECTION, TITLE = range(5)  # the bags of a fact's label
ALL, CLOSE, LEFT, RIGHT = range(4)  # the sides: ways to weigh the claim's terms, seen from one of its figures
_BAG_SHARES = (1.0, 0.9, 0.6, 0.7, 0.4)  # what a match counts for in each bag, when they are taken together
_COVERS = 27


@kernel
def invert(
    bounds: Ints, terms: Ints, ties: Floats, piece_bags: Ints, vocabulary: int
) -> tuple[Ints, Ints, Floats, Floats, Floats]:
    """The postings, each term's rarity, and each bag's weight. Bag b has the terms from `bounds[b]` to the next."""
    in_pieces, starts = np.zeros(vocabulary, np.int64), np.zeros(vocabulary + 1, np.int64)
    pieces_of, bags = np.zeros(len(bounds) - 1, np.int64), np.zeros(len(terms), np.int64)
    for bag in piece_bags:
        pieces_of[bag] += 1
    for bag in range(len(pieces_of)):
        for at in range(bounds[bag], bounds[bag + 1]):
            bags[at] = bag
            in_pieces[terms[at]] += pieces_of[bag]
            starts[terms[at]] += 1
    rarity, many = np.zeros(vocabulary, np.float32), len(piece_bags) + 2
    for term in range(vocabulary):
        starts[term + 1] += starts[term]  # for now, where each ends
        rarity[term] = log(1 + many / max(1, in_pieces[term])) / log(1 + many)
    holders, their_ties = np.zeros(len(terms), np.int64), np.zeros(len(terms), np.float32)
    weights = np.zeros(len(pieces_of), np.float32)
    for at in range(len(terms)):
        term = terms[at]
        starts[term] -= 1
        holders[starts[term]], their_ties[starts[term]] = bags[at], ties[at]
        weights[bags[at]] += rarity[term] * ties[at]
    return starts, holders, their_ties, rarity, weights


@kernel
def spread(out: Floats, starts: Ints, holders: Ints, ties: Floats, terms: Ints, strengths: Floats) -> None:
    """Tie each bag to each claimed term. Row c of `terms` has those that stand for claimed term c, and then -1s."""
    for claimed in range(terms.shape[0]):
        for k in range(terms.shape[1]):
            term = terms[claimed, k]
            if term >= 0:
                for at in range(starts[term], starts[term + 1]):
                    out[holders[at], claimed] = max(out[holders[at], claimed], strengths[claimed, k] * ties[at])


@kernel
def nearest(cosines: Floats, terms: Ints, unlike: float, alike: float, many: int) -> tuple[Ints, Floats]:
    """For each row, the closest of these terms and its likeness from 0 to 1, as `spread` takes them."""
    found, strengths = np.zeros((len(cosines), many), np.int64), np.zeros((len(cosines), many), np.float32)
    for row in range(len(cosines)):
        for k in range(many):
            found[row, k] = -1
        for column in range(len(terms)):
            term, strength = terms[column], np.float32(min(1.0, (cosines[row, column] - unlike) / (alike - unlike)))
            is_placed = False
            for k in range(many):
                if is_placed or strength > strengths[row, k]:  # and those after it move down
                    is_placed = True
                    found[row, k], term = term, found[row, k]
                    strengths[row, k], strength = strength, strengths[row, k]
    return found, strengths


@kernel
def label_ties(ties: Floats, fact_bags: Ints) -> Floats:
    """(facts, terms): each term's tie to the whole of each fact's label."""
    out = np.zeros((len(fact_bags), ties.shape[1]), np.float32)
    for fact in range(len(fact_bags)):
        for bag in range(len(_BAG_SHARES)):
            for term in range(ties.shape[1]):
                out[fact, term] = max(out[fact, term], _BAG_SHARES[bag] * ties[fact_bags[fact, bag], term])
    return out


@kernel
def _weighed(ties: Floats, weights: Floats) -> Floats:
    """A matrix product in which equal rows get equal sums, which BLAS does not promise. Most ties are 0."""
    out = np.zeros((len(ties), weights.shape[1]), np.float32)
    for row in range(len(ties)):
        for term in range(len(weights)):
            if ties[row, term]:
                for side in range(weights.shape[1]):
                    out[row, side] += ties[row, term] * weights[term, side]
    return out


@kernel
def covers(
    ties: Floats, likeness: Floats, by_term: Floats, fact_bags: Ints, bag_weights: Floats, sides: Floats, rarity: Floats
) -> tuple[Floats, Floats]:
    """Each fact's covers, in the order of overlap.COVERS, and each term's weight. `sides` is (terms, sides)."""
    weights, overall = np.zeros((len(sides), 4), np.float32), np.zeros(len(sides), np.float32)
    whole = 0.0
    for side in (RIGHT, LEFT, CLOSE, ALL):
        whole = 0.5
        for term in range(len(sides)):
            whole += sides[term, side] * rarity[term]
        for term in range(len(sides)):
            overall[term] = weights[term, side] = sides[term, side] * rarity[term] / whole
    by_bag, alike, by_label = _weighed(ties, weights), _weighed(likeness, weights), _weighed(by_term, weights)
    out = np.zeros((len(fact_bags), _COVERS), np.float32)
    for fact in range(len(fact_bags)):
        for place in range(TITLE + 1):
            bag = fact_bags[fact, place]
            to_its_share = whole / (bag_weights[bag] + 0.05)
            out[fact, 2 * place], out[fact, 2 * place + 1] = by_bag[bag, ALL], by_bag[bag, CLOSE]
            if place <= ACROSS:
                out[fact, 10 + 2 * place], out[fact, 11 + 2 * place] = by_bag[bag, LEFT], by_bag[bag, RIGHT]
                out[fact, 22 + place], out[fact, 25 + place] = alike[bag, ALL], min(1, alike[bag, ALL] * to_its_share)
            if place <= SECTION:
                out[fact, 14 + place] = by_label[fact, place]  # there are as many sides
                out[fact, 18 + place] = by_bag[bag, ALL] * to_its_share
        out[fact, 24] = alike[fact_bags[fact, SECTION], ALL]
    return out, overall
