"""The network that reads a real claim: `base` with its adapters, or any other NLI model as it is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.errors import LimitError
from solver.neural.checker_store import locate_checker, shipped_adapters
from solver.neural.marks import Excerpt
from solver.neural.model import NliModel, device_for
from solver.neural.tokens import Prompt
from solver.settings import Settings

# What a model that was not fitted beside the weigher counts for, and what the weigher then does.
_PLAIN_SHARES = np.array([0.6, 0.5])
# Of the weigher's fitted share. On dev sets, this lets fewer false claims pass at the same accuracy.
_TRUST = 0.85


class Opinion(NamedTuple):
    logits: np.ndarray
    nudges: list[np.ndarray]  # for each claimed figure, what to add to the logit of each option, and of none


class Checker:
    def __init__(self, settings: Settings) -> None:
        weights = shipped_adapters()
        folder, manifest, self.is_adapted = locate_checker(settings, weights)
        self._model = NliModel(folder, manifest, device_for(settings))
        self.tokens, self.is_on_gpu = self._model.tokens, self._model.is_on_gpu
        self.name = "the claim checker" if self.is_adapted else f"the {self._model.name} model"
        self._shares = weights["shares"] if self.is_adapted else _PLAIN_SHARES
        self._offsets = weights["offsets"] if self.is_adapted else np.zeros(3)

    def read(self, excerpts: Sequence[Excerpt | Prompt | LimitError]) -> list[Opinion | LimitError]:
        """One pass for each excerpt, or for what `tokens` made of it. A claim that is too long gets an error."""
        prompts = [self.tokens.prompt(one) if isinstance(one, Excerpt) else one for one in excerpts]
        outputs = iter(self._model.run([one.inputs for one in prompts if isinstance(one, Prompt)]))
        return [self._opinion(one, *next(outputs)) if isinstance(one, Prompt) else one for one in prompts]

    def joined(self, opinion: Opinion, weighed: np.ndarray) -> np.ndarray:
        """The verdict's logits. With nothing to weigh, a model that was not fitted here speaks alone."""
        if not (self.is_adapted or opinion.nudges):
            return opinion.logits
        return self._shares[0] * opinion.logits + _TRUST * self._shares[1] * weighed + self._offsets

    def _opinion(self, prompt: Prompt, logits: np.ndarray, *others: np.ndarray) -> Opinion:
        return Opinion(logits, _nudges(prompt, others[0] if self.is_adapted else None))


def _nudges(tokens: Prompt, vectors: np.ndarray | None) -> list[np.ndarray]:
    """A figure's first half is set against its option's second half. The last two numbers score either alone."""
    if vectors is None:
        return [np.zeros(len(options) + 1) for options in tokens.options]
    half = vectors.shape[1] // 2 - 1
    nudges = []
    for figure, options in zip(tokens.figures, tokens.options, strict=True):
        offered = vectors[options, half:-2] @ vectors[figure, :half] + vectors[options, -2]
        nudges.append(np.append(offered * (np.array(options) >= 0), vectors[figure, -1]))
    return nudges
