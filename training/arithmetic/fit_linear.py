"""Fits the linear scorer."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import trange

from solver.symbolic.choosers.word_problem import linear, problem
from solver.symbolic.reader import read
from solver_kernels import story_features
from training.arithmetic import objective
from training.arithmetic.examples import Example
from training.arithmetic.stories import read_stories

WIDTH = 24
BATCH = 256
DROPOUT = 0.35
PASSES = 2
LEAST_STORIES = 16  # a word in fewer written stories than this gets no weights


def _write_common_words() -> None:
    texts = (" ".join([*story.sentences, *(claim.text for claim in story.claims)]) for story in read_stories())
    stories = Counter(lemma for text in texts for lemma in {w.lemma for w in read(text).words if not w.is_title})
    common = sorted(lemma for lemma, count in stories.items() if count >= LEAST_STORIES and lemma.isalpha())
    problem.COMMON_WORDS.write_text("\n".join(common) + "\n", encoding="utf-8")


def _features(example: Example, scratch: NDArray[np.int64]) -> list[NDArray[np.int32]]:
    tokens, bounds = linear.encode([example.problem])
    rows = scratch[: story_features.extract(tokens, bounds[0, 1], scratch)]
    return [row[1 : row[0] + 1].astype(np.int32) for row in rows]


def _sums(table: Tensor, rows: list[NDArray[np.int32]]) -> Tensor:
    features = torch.from_numpy(np.concatenate(rows))
    offsets = torch.tensor([0, *map(len, rows[:-1])], dtype=torch.int32).cumsum(0, dtype=torch.int32)
    kept = (torch.rand(len(features)) > DROPOUT) / (1 - DROPOUT)
    return nn.functional.embedding_bag(features, table, offsets, mode="sum", per_sample_weights=kept)


def fit(examples: Sequence[Example], seed: int, path: Path) -> None:
    torch.manual_seed(seed)
    _write_common_words()
    order, scratch = Random(seed).sample(list(examples) * PASSES, len(examples) * PASSES), linear.scratch()
    table = nn.Parameter(torch.zeros(story_features.BUCKETS, WIDTH))
    formulas, slots = objective.formula_layer(WIDTH), objective.slot_layer(WIDTH)
    groups: list[dict[str, Any]] = [
        {"params": [table], "weight_decay": 0.5},
        {"params": [formulas.weight, slots.weight]},
    ]
    optimiser = torch.optim.AdamW(groups, lr=4e-3, eps=1e-4, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(order) // BATCH)
    for step in (bar := trange(len(order) // BATCH, desc="linear", mininterval=20)):
        batch = order[step * BATCH : (step + 1) * BATCH]
        rows = [_features(example, scratch) for example in batch]
        wholes, operands = (
            _sums(table, [row[0] for row in rows]),
            _sums(table, [own for row in rows for own in row[1:]]),
        )
        loss, hits = objective.loss(formulas(wholes), slots(operands), batch)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        bar.set_postfix(loss=loss.item(), right=hits / BATCH, refresh=False)

    with torch.no_grad():
        scale = table.abs().amax(dim=0)[:, None] / 127
        np.savez_compressed(
            path,
            table=(table / scale.T).round().to(torch.int8).numpy(),
            formulas=(formulas.matrix() * scale).contiguous().numpy(),
            slots=(slots.matrix() * scale).contiguous().numpy(),
        )
