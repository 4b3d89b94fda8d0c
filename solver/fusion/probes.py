"""Rewrites a claim with the evidence's own figures, so that the model is asked about everything but the numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.symbolic.claims.checks import Case, Check, Match
from solver.symbolic.claims.facts import Fact
from solver.symbolic.claims.features import deciding_check

_RIVAL_SHARE = 0.12


class Note(NamedTuple):
    """A computed value, to be written into the evidence after its last operand."""

    passage: int
    offset: int
    text: str


class Probe(NamedTuple):
    claim: str
    notes: tuple[Note, ...]
    label: int  # what the deciding figure gives, if the claim is about the facts that this probe uses


def probes(case: Case) -> list[Probe]:
    """One for the best alignment, and one for a close rival that would give another label."""
    deciding = deciding_check(case)
    if deciding is None or not deciding.matches:
        return []
    best = {check: check.matches[0] for check in case.checks if check.matches}
    first = deciding.matches[0]
    found = [_probe(case, best, first.label)]
    rival = next((match for match in deciding.matches if match.label != first.label), None)
    if rival and rival.share >= _RIVAL_SHARE * first.share:
        found.append(_probe(case, best | {deciding: rival}, rival.label))
    return found


def _probe(case: Case, chosen: dict[Check, Match], label: int) -> Probe:
    claim = case.claim.reading.text
    for check, match in sorted(chosen.items(), key=lambda item: -item[0].target.mention.start):
        claimed = check.target.mention
        if not claimed.outside:  # a figure under a negated verb cannot be swapped for another
            claim = claim[: claimed.start] + _stand_in(match.fact, check.target) + claim[claimed.end :]
    notes = {_note(case, match.fact) for match in chosen.values() if match.fact.derivation}
    return Probe(claim, tuple(sorted(notes)), label)


def _stand_in(fact: Fact, target: Fact) -> str:
    stated, claimed = fact.mention, target.mention
    same = (stated.interval, stated.unit, stated.kind) == (claimed.interval, claimed.unit, claimed.kind)
    if same or (claimed.kind == "multiple" and claimed.last - claimed.first == 1 and stated.value == claimed.value):
        return claimed.text
    text = (
        stated.text[0].lower() + stated.text[1:]
        if stated.kind != "date" and stated.text[1:2].islower()
        else stated.text
    )
    if claimed.kind == "count" and stated.kind == "points":
        text = text.removesuffix(" points").removesuffix(" percentage")
    if target.moment and claimed.bound in ("<", ">") and not stated.bound:
        text = {"year": "in ", "clock": "at "}.get(stated.kind, "on ") + text
    if claimed.parts and claimed.noun and stated.kind == "percent" and _next_word(target) != "of":
        text += " of"
    for ending in (" of", " times"):
        if claimed.text.endswith(ending) and not text.endswith(ending):
            text += ending
    return text[0].upper() + text[1:] if claimed.start == 0 else text


def _next_word(fact: Fact) -> str:
    return "".join(word.lower for word in fact.reading.words[fact.mention.last : fact.mention.last + 1])


def _note(case: Case, fact: Fact) -> Note:
    assert fact.derivation
    last = max(fact.sources, key=lambda source: source.mention.end)
    return Note(case.passage_of(last), last.mention.end, f" ({fact.derivation.note})")


def annotated(passages: Sequence[str], passage: int, start: int, end: int, notes: Sequence[Note]) -> str:
    """A stretch of a passage with the notes that fall inside it."""
    text = passages[passage][start:end]
    for note in reversed(notes):
        if note.passage == passage and start < note.offset <= end:
            text = text[: note.offset - start] + note.text + text[note.offset - start :]
    return text
