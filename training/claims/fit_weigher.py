"""Fits the network of solver.symbolic.choosers.candidates.weighing, on labels and on the options that are meant."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from solver.symbolic.choosers.candidates import weighing
from solver.weights import Fitted
from training.claims.cases import Example
from training.claims.corpus import NOT_ENTAILMENT

WIDTH, SECOND_WIDTH = 96, 32
POINTER_WEIGHT = 0.5
_EPOCHS, _BATCH = 6, 128
_ABSENT = -1e4
# The labels that each gold label allows.
_ALLOWED = torch.tensor([[True, False, False], [False, True, False], [False, False, True], [False, True, True]])


class Batch(NamedTuple):
    """The checks of all examples in one list, each padded to the longest list of options."""

    options: Tensor
    bearings: Tensor  # -1 for padding
    gold: Tensor
    counts: list[int]  # of each example's checks
    claims: Tensor
    labels: Tensor

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Batch":
        def padded(arrays: list[np.ndarray], empty: np.ndarray, value: float = 0) -> Tensor:
            return pad_sequence(list(map(torch.from_numpy, arrays)), True, value) if arrays else torch.from_numpy(empty)

        options = [rows for example in examples for rows in example.options]
        return cls(
            padded(options, np.zeros((0, 1, len(weighing.OPTION_FEATURES)))).float(),
            padded([a for e in examples for a in e.bearings], np.zeros((0, 1), np.int64), -1),
            padded([a for e in examples for a in e.gold], np.zeros((0, 1), np.float32)),
            [len(example.options) for example in examples],
            torch.from_numpy(np.array([example.claim for example in examples])),
            torch.tensor([example.row.label for example in examples]),
        )


class Weigher(nn.Module):
    def __init__(self, features: int = len(weighing.OPTION_FEATURES)) -> None:
        super().__init__()
        self.drop = nn.Dropout(0.15)
        self.first, self.second = nn.Linear(features, WIDTH), nn.Linear(WIDTH, SECOND_WIDTH)
        self.point = nn.Linear(SECOND_WIDTH, 1)
        self.figure = nn.Linear(SECOND_WIDTH + weighing.BEARINGS, SECOND_WIDTH)
        self.claim = nn.Linear(2 * SECOND_WIDTH + len(weighing.CLAIM_FEATURES), 2 * SECOND_WIDTH)
        self.label = nn.Linear(2 * SECOND_WIDTH, 3)

    def forward(self, batch: Batch, nudges: Tensor | float = 0.0) -> tuple[Tensor, Tensor]:
        """The labels' logits, and the logarithm of the chance that each option is meant."""
        hidden = self.second(self.drop(self.first(batch.options).relu())).relu()
        pointers = (self.point(hidden)[..., 0] + nudges).masked_fill(batch.bearings < 0, _ABSENT).log_softmax(1)
        chances = pointers.exp()[..., None]
        by_bearing = (chances * (batch.bearings[..., None] == torch.arange(weighing.BEARINGS))).sum(1)
        figures = self.figure(torch.cat([(chances * hidden).sum(1), (by_bearing + weighing.FLOOR).log() / 2], 1)).relu()
        figures = pad_sequence([*figures.split(batch.counts), figures.new_zeros(1, SECOND_WIDTH)], True)[:-1]
        mean = figures.sum(1) / torch.tensor(batch.counts).clamp(min=1)[:, None]
        return self.label(self.claim(torch.cat([figures.amax(1), mean, batch.claims], 1)).relu()), pointers

    def further_loss(self, examples: list[Example], batch: Batch, pointers: Tensor) -> Tensor:
        """For experiments with a second task."""
        return torch.zeros(())


def label_losses(logits: Tensor, labels: Tensor) -> Tensor:
    return -logits.log_softmax(1).masked_fill(~_ALLOWED[labels], _ABSENT).logsumexp(1)


def pointer_losses(pointers: Tensor, batch: Batch) -> Tensor:
    """The mean over each example's checks."""
    losses = -(pointers + batch.gold.log().clamp(min=_ABSENT)).logsumexp(1)
    counts = torch.tensor(batch.counts)
    return losses.new_zeros(len(counts)).index_add(0, torch.repeat_interleave(counts), losses) / counts.clamp(min=1)


def _weights(examples: Sequence[Example]) -> Tensor:
    """True and other statements weigh the same within each source, so that the look of a source says nothing."""
    keys = [(example.row.source, example.row.label == 0) for example in examples]
    counts = Counter(keys)
    return torch.tensor(
        [(counts[source, True] + counts[source, False]) / 2 / counts[source, true] for source, true in keys]
    )


def train(examples: Sequence[Example], seed: int, network: Weigher | None = None) -> Weigher:
    torch.manual_seed(seed)
    network = network or Weigher()
    usable = [example for example in examples if not example.row.is_held_out]
    weights = _weights(usable)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, _EPOCHS * -(-len(usable) // _BATCH), pct_start=0.1)
    for _ in range(_EPOCHS):
        for places in torch.randperm(len(usable)).split(_BATCH):
            batch = Batch.of(chosen := [usable[at] for at in places])
            logits, pointers = network(batch)
            losses = label_losses(logits, batch.labels) + POINTER_WEIGHT * pointer_losses(pointers, batch)
            optimiser.zero_grad()
            ((losses * weights[places]).mean() + network.further_loss(chosen, batch, pointers)).backward()
            optimiser.step()
            schedule.step()
    return network.eval()


def fitted(network: Weigher) -> Fitted:
    return Fitted({name: value.numpy() for name, value in network.state_dict().items()})


def restored(weights: Fitted) -> Weigher:
    network = Weigher()
    network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
    return network.eval().requires_grad_(False)


def is_right(logits: Tensor, labels: Tensor) -> Tensor:
    return torch.where(labels == NOT_ENTAILMENT, logits.argmax(1) != 0, logits.argmax(1) == labels)


@torch.no_grad()
def accuracy(network: Weigher, examples: Sequence[Example]) -> dict[str, tuple[int, float]]:
    by_source = defaultdict(list)
    for example in examples:
        by_source[example.row.family].append(example)
    batches = {source: Batch.of(own) for source, own in sorted(by_source.items())}
    return {
        source: (len(batch.labels), float(is_right(network(batch)[0], batch.labels).float().mean()))
        for source, batch in batches.items()
    }
