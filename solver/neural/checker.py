"""The network that reads a real claim: `base` with its adapters, or any other NLI model as it is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from tokenizers import Encoding

from solver.errors import LimitError
from solver.neural.checker_store import locate_checker, shipped_adapters
from solver.neural.marks import Excerpt, Marked, marked
from solver.neural.model import NliModel, device_for
from solver.neural.windows import room_beside
from solver.settings import Settings

# What a model that was not fitted beside the weigher counts for, and what the weigher then does.
_PLAIN_SHARES = np.array([0.6, 0.5])
# The weigher is less reliable on new kinds of text than on those that it was fitted on. Chosen on dev sets.
_TRUST = 0.5


class Opinion(NamedTuple):
    logits: np.ndarray
    nudges: list[np.ndarray]  # for each claimed figure, what to add to the logit of each option, and of none


class Checker:
    def __init__(self, settings: Settings) -> None:
        weights = shipped_adapters()
        folder, manifest, self.is_adapted = locate_checker(settings, weights)
        self._model = NliModel(folder, manifest, device_for(settings))
        self.name = "the claim checker" if self.is_adapted else f"the {self._model.name} model"
        self._shares = weights["shares"] if self.is_adapted else _PLAIN_SHARES
        self._offsets = weights["offsets"] if self.is_adapted else np.zeros(3)

    def read(self, excerpts: Sequence[Excerpt]) -> list[Opinion | LimitError]:
        """One pass for each excerpt. A claim that is too long for the model gets an error in its place."""
        results: dict[int, Opinion | LimitError] = {}
        encodings: dict[int, Encoding] = {}
        for at, excerpt in enumerate(excerpts):
            try:
                encodings[at] = self._encode(excerpt)
            except LimitError as error:
                results[at] = error
        tokens = [marked(excerpts[at], encoding) for at, encoding in encodings.items()]
        outputs = self._model.run(list(encodings.values()), [one.marks for one in tokens] if self.is_adapted else None)
        for at, one, (logits, *pointers) in zip(encodings, tokens, outputs, strict=True):
            results[at] = Opinion(logits, _nudges(one, *pointers))
        return [results[at] for at in range(len(excerpts))]

    def joined(self, opinion: Opinion, weighed: np.ndarray) -> np.ndarray:
        """The verdict's logits. With nothing to weigh, a model that was not fitted here speaks alone."""
        if not (self.is_adapted or opinion.nudges):
            return opinion.logits
        return self._shares[0] * opinion.logits + _TRUST * self._shares[1] * weighed + self._offsets

    def _encode(self, excerpt: Excerpt) -> Encoding:
        encoding = self._model.encode(excerpt.evidence, excerpt.claim)
        if len(encoding) <= self._model.max_tokens:
            return encoding
        # An excerpt is sized in characters. Where those are many tokens, or the claim is long, it has to be shorter.
        room = room_beside(self._model, [excerpt.claim])
        ends = [end for (_, end), text in zip(encoding.offsets, encoding.sequence_ids, strict=True) if text == 0]
        return self._model.encode(excerpt.evidence[: ends[min(room, len(ends)) - 1]], excerpt.claim)


def _nudges(tokens: Marked, vectors: np.ndarray | None = None) -> list[np.ndarray]:
    """A figure's first half is set against its option's second half. The last two numbers score either alone."""
    if vectors is None:
        return [np.zeros(len(options) + 1) for options in tokens.options]
    half = vectors.shape[1] // 2 - 1
    nudges = []
    for figure, options in zip(tokens.figures, tokens.options, strict=True):
        offered = vectors[options, half:-2] @ vectors[figure, :half] + vectors[options, -2]
        nudges.append(np.append(offered * (np.array(options) >= 0), vectors[figure, -1]))
    return nudges
