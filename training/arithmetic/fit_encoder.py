"""Fine-tunes the encoder."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch

from solver.neural import encoder
from training import deberta
from training.arithmetic import objective
from training.arithmetic.examples import MOST_OPERANDS
from training.arithmetic.lessons import Lesson
from training.arithmetic.network import Network, Spelt
from training.descent import Course, Measures, descend, device, placed

LESSONS, BATCH = 90_000, 32
RATES = {"marks": 6e-3, "heads": 1e-3, "layers": 1.7e-4}
EXIT_WEIGHTS = 0.3, 0.3, 1.0
EASY_WEIGHT = 0.15  # the weight of a lesson that the linear scorer is sure of. One that it fails has 1 more
WORD_DROPOUT = 0.02


class Batch(NamedTuple):
    spelt: Spelt
    targets: objective.Targets

    @classmethod
    def of(cls, lessons: Sequence[Lesson]) -> "Batch":
        length = -(-max(one.spelt.shape[1] for one in lessons) // deberta.ALIGNMENT) * deberta.ALIGNMENT
        pieces, marks = spelt = np.full((2, len(lessons), length), encoder.PAD)
        for row, one in enumerate(lessons):
            spelt[:, row, : one.spelt.shape[1]] = one.spelt
        operands, (rows, places) = np.zeros((len(lessons), MOST_OPERANDS), np.int64), encoder.operand_places(marks).T
        operands[rows, np.arange(len(rows)) - rows.searchsorted(rows)] = places
        return cls(Spelt(*map(torch.from_numpy, (pieces, marks, operands))), objective.Targets.of(lessons))


def harder(lessons: Sequence[Lesson], chances: np.ndarray, seed: int) -> list[Lesson]:
    """A sample that leans to what the linear scorer gets wrong, since that is where the encoder is needed."""
    weights = EASY_WEIGHT + 1 - np.nan_to_num(chances.astype(float), nan=float(np.nanmean(chances)))
    drawn = np.random.default_rng(seed).choice(len(lessons), LESSONS, replace=False, p=weights / weights.sum())
    return [lessons[at] for at in drawn]


def batches(lessons: Sequence[Lesson], seed: int) -> list[Batch]:
    """Problems of like length together."""
    by_length = defaultdict(list)
    for one in Random(seed).sample(lessons, len(lessons)):
        by_length[-(-one.spelt.shape[1] // deberta.ALIGNMENT) * deberta.ALIGNMENT].append(one)
    found = []
    for alike in by_length.values():
        parts = -(-len(alike) // BATCH)
        if len(alike) > BATCH // 3:  # The few lessons of a rare length are left out.
            found += [placed(Batch.of(alike[at::parts])) for at in range(parts)]
    return found


def _with_unknown_words(spelt: Spelt) -> Spelt:
    kinds = spelt.marks % encoder.MARKS
    is_marked_word = (kinds > encoder.PLAIN) & (kinds < encoder.OPERAND)
    dropped = is_marked_word & (torch.rand_like(kinds, dtype=torch.float32) < WORD_DROPOUT)
    return spelt._replace(pieces=spelt.pieces.masked_fill(dropped, encoder.UNKNOWN))


def fit(lessons: Sequence[Batch], seed: int, checkpoint: Path) -> Network:
    def measure(batch: Batch) -> Measures:
        spelt, targets = batch
        measures = {"loss": targets.present.new_zeros(())}
        opinions = network(_with_unknown_words(spelt))
        for depth, weight, opinion in zip(network.exits, EXIT_WEIGHTS, opinions, strict=True):
            odds = objective.log_chances(opinion.formulas, opinion.slots, targets)
            losses, chances = objective.equation_losses(odds, targets)
            measures["loss"] += weight * (losses + objective.check_losses(opinion.checks, targets.checks)).mean()
            measures[f"right at layer {depth}"] = chances.nanmean()
        return measures

    torch.manual_seed(seed)
    network = Network(deberta.XSMALL, encoder.EXITS).to(device())
    descend(network, lessons, measure, Course(len(lessons), RATES), checkpoint)
    return network.cpu()
