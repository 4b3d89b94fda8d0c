"""Notices a claim that has its evidence's words, with two of them in each other's place."""

from collections.abc import Hashable, Iterable


def exchanges(stated: Iterable[Hashable], claimed: Iterable[Hashable]) -> bool:
    """Whether two terms change sides around a third: "Tom paid Ann" and "Ann paid Tom".

    A phrase that moves whole, as "on Monday" does, reverses no three terms.
    """
    terms = dict.fromkeys(claimed)
    shared = dict.fromkeys([term for term in stated if term in terms])
    if len(shared) < 3:
        return False
    places = {term: at for at, term in enumerate(shared)}
    highest = highest_displaced = -1
    for at in [places[term] for term in terms if term in places]:
        if at < highest_displaced:
            return True
        if at < highest:
            highest_displaced = at
        highest = max(highest, at)
    return False
