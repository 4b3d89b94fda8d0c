"""Fits the linear scorer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from solver.symbolic.choosers.word_problem import linear, problem
from solver.symbolic.reader import read
from solver_kernels import story_features
from training.arithmetic import objective
from training.arithmetic.examples import MOST_OPERANDS
from training.arithmetic.lessons import Lesson
from training.arithmetic.stories import read_stories, worded
from training.descent import device, placed
from training.stages import each

WIDTH = 24
BATCH, RATE, EPSILON = 512, 5e-3, 1e-4
DROPOUT = 0.35
PASSES = 3
LEAST_STORIES = 16  # a word in fewer written stories than this gets no weights


def write_common_words() -> None:
    told = (worded(story, Random(0)) for story in read_stories())
    texts = (" ".join([*story.sentences, *(claim.text for claim in story.claims)]) for story in told)
    stories = Counter(lemma for text in texts for lemma in {w.lemma for w in read(text).words if not w.is_title})
    common = sorted(lemma for lemma, count in stories.items() if count >= LEAST_STORIES and lemma.isalpha())
    problem.COMMON_WORDS.write_text("\n".join(common) + "\n", encoding="utf-8")


def _features(lessons: Sequence[Lesson]) -> Iterator[tuple[NDArray[np.int32], NDArray[np.int32]]]:
    """A batch's features in one list, and where those of each problem start, and then those of each of its operands."""
    scratch, bags = linear.scratch(), []
    for lesson in lessons:
        scratch[:, 0] = 0
        story_features.extract(lesson.tokens, lesson.claim_start, scratch)
        bags += [row[1 : row[0] + 1].astype(np.int32) for row in scratch[: 1 + MOST_OPERANDS]]
    yield np.concatenate(bags), np.cumsum([0, *map(len, bags[:-1])], dtype=np.int32)


class _Scorer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.table = nn.Parameter(torch.zeros(story_features.BUCKETS, WIDTH))
        self.formulas, self.slots = objective.formula_layer(WIDTH), objective.slot_layer(WIDTH)

    def forward(self, features: Tensor, starts: Tensor) -> tuple[Tensor, Tensor]:
        kept = nn.functional.dropout(torch.ones_like(features, dtype=torch.float32), DROPOUT)
        sums = nn.functional.embedding_bag(features, self.table, starts, mode="sum", per_sample_weights=kept)
        sums = sums.unflatten(0, (-1, 1 + MOST_OPERANDS))
        return self.formulas(sums[:, 0]), self.slots(sums[:, 1:])


def fit(lessons: Sequence[Lesson], seed: int, path: Path) -> NDArray[np.float32]:
    """Write the weights, and return the chance that they last gave to each lesson's answer, or NaN if it has none."""
    torch.manual_seed(seed)
    random, labelled = Random(seed), [at for at, lesson in enumerate(lessons) if lesson.right]
    random.shuffle(labelled)
    places = [labelled[at : at + BATCH] for at in range(0, len(labelled), BATCH)]
    groups, chances = [[lessons[at] for at in own] for own in places], np.full(len(lessons), np.nan, np.float32)
    features = each(lambda at: _features(groups[at]), range(len(groups)), 8)
    batches = [
        [placed(part) for part in (*map(torch.from_numpy, own), objective.Targets.of(group))]
        for own, group in zip(features, groups, strict=True)
    ]
    scorer = _Scorer().to(device())
    table, formulas, slots = scorer.table, scorer.formulas, scorer.slots
    parameters: list[dict[str, Any]] = [
        {"params": [table], "weight_decay": 0.5},
        {"params": [formulas.weight, slots.weight]},
    ]
    optimiser = torch.optim.AdamW(parameters, lr=RATE, eps=EPSILON, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, PASSES * len(batches))
    for at in (at for _ in range(PASSES) for at in random.sample(range(len(batches)), len(batches))):
        bags, starts, targets = batches[at]
        formula_scores, slot_scores = scorer(bags, starts)
        losses, own = objective.equation_losses(objective.log_chances(formula_scores, slot_scores, targets), targets)
        chances[places[at]] = own.cpu()
        optimiser.zero_grad()
        losses.mean().backward()
        optimiser.step()
        schedule.step()

    scorer.cpu()
    with torch.no_grad():
        scale = table.abs().amax(dim=0)[:, None] / 127
        np.savez_compressed(
            path,
            table=(table / scale.T).round().to(torch.int8).numpy(),
            formulas=(formulas.matrix() * scale).contiguous().numpy(),
            slots=(slots.matrix() * scale).contiguous().numpy(),
        )
    return chances
