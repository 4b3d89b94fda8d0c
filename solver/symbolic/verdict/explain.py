"""Concludes a real claim. The explanation names what was pointed at, and the verdict is held to it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL, Figure, Finding
from solver.symbolic.choosers.candidates import shipped_weigher
from solver.symbolic.choosers.candidates.checks import REFUTES, SUPPORTS, UNRELATED
from solver.symbolic.choosers.candidates.weighing import BEARINGS, CLAIM_FEATURES, NOTHING, label_logits, softmax
from solver.symbolic.verdict.brief import Brief, Offer, Question

UNSUPPORTED_AT_MOST = 0.8  # the confidence of an entailment with a figure that nothing supports
_DIVIDED = np.array([0.2, 0.6, 0.2])  # evidence in conflict is averaged with this
_BLAMED = 0.15  # the chance of being ruled out at which a figure is named as the cause of a contradiction
_RULES_OUT = 0.5  # the chance at which a figure means a value that rules it out, whatever the words say
_DISPUTED = 0.25  # what is left of an entailment that a rule of wording overrules, since those rules err too
_REASONS = 4


class Pointed(NamedTuple):
    question: Question
    offer: Offer | None
    bearing: int

    @property
    def holds(self) -> bool:
        return self.bearing == SUPPORTS and not (self.offer and self.offer.caveat)


def weigh(brief: Brief, nudges: Sequence[np.ndarray] | None = None) -> tuple[np.ndarray, list[np.ndarray]]:
    """The weigher's logits, and each question's chances for its options, after a network's nudges if there are any."""
    priors = [question.prior for question in brief.questions]
    pointers = [softmax(prior.logits + (nudges[at] if nudges else 0)) for at, prior in enumerate(priors)]
    return label_logits(shipped_weigher(), priors, pointers, brief.wording), pointers


def conclude(brief: Brief, logits: np.ndarray, pointers: Sequence[np.ndarray], reader: str, breakdown: bool) -> Finding:
    """`pointers` has each question's chances for its options. `reader` names what judged the words."""
    chances = _held_to_the_figures(brief, softmax(logits.astype(np.float64)), pointers)
    is_unchecked = bool(brief.unread) and chances.argmax() == ENTAILMENT
    if is_unchecked:  # the other two labels keep their odds
        chances = np.append(_DISPUTED, (1 - _DISPUTED) * softmax(np.log(chances[1:] + 1e-9)))
    if brief.conflict:
        chances = (chances + _DIVIDED) / 2
    label = int(chances.argmax())
    pointed = _point(brief, pointers, label)
    if label == ENTAILMENT and not all(one.holds for one in pointed if one.question.is_figure):
        chances = _moved(chances, ENTAILMENT, NEUTRAL, UNSUPPORTED_AT_MOST)
    explanation, cited = _explain(pointed, label, reader)
    if is_unchecked:
        explanation = f"{brief.unread}, and the evidence lacks it, so the claim is not entailed"
    spans = [span for one in cited if one.offer for span in one.offer.spans] or list(brief.closest)
    spans += [one.question.claimed for one in cited]
    entailed, open_, refuted = chances.tolist()
    return Finding(
        (entailed, open_, refuted),
        explanation,
        tuple(dict.fromkeys(spans)),
        (brief.conflict,) if brief.conflict else (),
        figures=tuple(_figure(one) for one in pointed if one.question.is_figure) if breakdown else (),
    )


def is_plain(brief: Brief) -> bool:
    """Whether the words leave nothing to decide: a table's labels have them all. In prose, their order matters too."""
    wording = dict(zip(CLAIM_FEATURES, brief.wording.tolist(), strict=True))
    has_other_words = wording["absent"] > wording["absent numbers"] or wording["denial claimed"]
    return bool(wording["any figure"] and wording["best is a row"]) and not (has_other_words or brief.conflict)


def _moved(chances: np.ndarray, source: int, target: int, most: float) -> np.ndarray:
    result = chances.copy()
    result[source] = min(most, chances[source])
    result[target] += chances[source] - result[source]
    return result


def _held_to_the_figures(brief: Brief, chances: np.ndarray, pointers: Sequence[np.ndarray]) -> np.ndarray:
    """Where a figure more likely than not means a value that rules it out or leaves it open, logic wins."""
    for question, pointer in zip(brief.questions, pointers, strict=True):
        if question.is_figure:
            options = list(zip(pointer, question.effects, strict=False))
            overlapping = sum(chance for chance, effect in options if effect.only_overlaps)
            refuting = sum(chance for chance, effect in options if effect.rules_out)
            voided = sum(chance for chance, effect in options if effect.leaves_open)
            if refuting > _RULES_OUT:
                supporting = sum(pointer[question.prior.bearings == SUPPORTS])
                chances = _moved(chances, ENTAILMENT, CONTRADICTION, _left(chances[ENTAILMENT], supporting, refuting))
            elif voided > _RULES_OUT:
                chances = _moved(chances, ENTAILMENT, NEUTRAL, max((1 - voided) / 2, _DISPUTED * chances[ENTAILMENT]))
            elif overlapping > 0.5:
                chances = _moved(chances, ENTAILMENT, NEUTRAL, (1 - overlapping) / 2)
                if len(brief.questions) == 1:
                    chances = _moved(chances, CONTRADICTION, NEUTRAL, (1 - overlapping) / 2)
    return chances


def _left(entailed: float, supporting: float, refuting: float) -> float:
    """The chance of entailment. Words that fit the claim count for a supporting figure too, if there is one."""
    by_both = entailed * supporting / (entailed * supporting + (1 - entailed) * refuting + 1e-9)
    return max((1 - refuting) / 2, min(UNSUPPORTED_AT_MOST, by_both) if supporting > _BLAMED else 0)


def _by_bearing(question: Question, pointer: np.ndarray) -> np.ndarray:
    return np.bincount(question.prior.bearings, pointer, BEARINGS)


def _point(brief: Brief, pointers: Sequence[np.ndarray], label: int) -> list[Pointed]:
    """Each question's likeliest option, given the label: only a contradiction has one that rules its figure out."""
    masses = [_by_bearing(question, pointer) for question, pointer in zip(brief.questions, pointers, strict=True)]
    most_refuted = max((mass[REFUTES] for mass in masses), default=0)
    pointed = []
    for question, pointer, mass in zip(brief.questions, pointers, masses, strict=True):
        mass[NOTHING] += mass[UNRELATED]
        mass[UNRELATED] = -1
        if label != CONTRADICTION:
            mass[NOTHING] += mass[REFUTES] * (label == NEUTRAL)
            mass[REFUTES] = -1
        is_blamed = label == CONTRADICTION and mass[REFUTES] == most_refuted >= _BLAMED
        bearing = REFUTES if is_blamed else int(mass.argmax())
        alike = [at for at in question.offers if question.prior.bearings[at] == bearing]
        offer = question.offers[max(alike, key=pointer.__getitem__)] if alike else None
        if offer and offer.is_opposed and bearing == SUPPORTS and label == CONTRADICTION and most_refuted < 0.5:
            bearing = REFUTES
        pointed.append(Pointed(question, offer, bearing))
    return pointed


def _explain(pointed: list[Pointed], label: int, reader: str) -> tuple[str, list[Pointed]]:
    """The explanation, and the figures that it cites."""
    figures = [one for one in pointed if one.question.is_figure]
    lacking = [one for one in figures if not one.holds]
    supported = [one for one in pointed if one.holds]
    supported = [one for one in supported if one.question.is_figure and not one.question.is_time] or supported
    if label == ENTAILMENT:
        text = _reasons([*supported, *lacking])
        if lacking or not supported:
            text = _and_words(text, f"{reader} finds the claim supported")
        return text, [*supported, *lacking]
    deciding = [one for one in pointed if one.bearing == REFUTES] if label == CONTRADICTION else lacking
    if deciding:
        return _reasons(deciding), deciding
    cited = lacking or supported
    verdict = "contradicted" if label == CONTRADICTION else "unsupported"
    return _and_words(_reasons(cited), f"{reader} finds the claim {verdict}"), cited


def _and_words(reasons: str, finding: str) -> str:
    return f"{reasons}. The words decided, not a figure: {finding}" if reasons else f"The words decided: {finding}"


def _reasons(pointed: Sequence[Pointed]) -> str:
    text = "; ".join(map(_reason, pointed[:_REASONS]))
    return text + (f"; and {len(pointed) - _REASONS} more" if len(pointed) > _REASONS else "")


def _reason(one: Pointed) -> str:
    if one.offer is None:
        return f'the evidence gives no figure for "{one.question.claimed.text}"'
    return one.offer.reason + (f", but {one.offer.caveat}" if one.offer.caveat else "")


def _figure(one: Pointed) -> Figure:
    offer = one.offer
    if offer is None:
        return Figure(one.question.claimed, "unsupported")
    found = "derived" if offer.calculation else "stated"
    status = "contradicted" if one.bearing == REFUTES else found if one.holds else "unsupported"
    return Figure(one.question.claimed, status, offer.expected, offer.calculation, offer.spans)
