"""What both scorers share in training: how slots pool their weights, and the loss over candidate equations."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from solver.symbolic.arithmetic.expressions import Node, steps
from solver.symbolic.choosers.word_problem.formulas import MISSING, inventory
from training.arithmetic.examples import MOST_OPERANDS
from training.arithmetic.lessons import Lesson

_SPECIFIC = 0.3  # for an unanswerable problem, how much naming the right gap counts beside seeing that there is one
_ASTRAY_WEIGHT = 2.0
_IMPOSSIBLE = -1e4


def _paths(node: Node, above: tuple[str, ...] = ()) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each slot, with the operations above it from the nearest up. Sides matter only where the order does."""
    if node.operation == "slot":
        yield node.number, above
    operation = "/" if node.operation in ("up", "down", "rem") else node.operation
    for side, child in enumerate(node.children):
        role = {"+": "+", "*": "*", "negate": "-", "-": "+-"[side], "/": ("top", "/")[side]}[operation]
        if role in ("+", "-") and above and above[0] in ("+", "-"):
            yield from _paths(child, ("+" if role == above[0] else "-", *above[1:]))
        else:
            yield from _paths(child, (role, *above))


def _incidence(rows: Sequence[set[object]]) -> Tensor:
    columns = sorted({name for row in rows for name in row}, key=repr)
    return torch.tensor([[float(name in row) for name in columns] for row in rows])


class Pooled(nn.Module):
    """A linear layer whose outputs share weights through their traits, so that rare formulas learn from common ones."""

    traits: Tensor

    def __init__(self, width: int, traits: Tensor) -> None:
        super().__init__()
        self.register_buffer("traits", traits)
        self.weight = nn.Parameter(torch.randn(traits.shape[1], width) * 0.3 * width**-0.5)

    def matrix(self) -> Tensor:
        return (self.traits @ self.weight).T

    def forward(self, rows: Tensor) -> Tensor:
        return rows @ self.matrix()


def slot_layer(width: int) -> Pooled:
    trees, _, first_slot, _, _ = inventory()
    rows: list[set[object]] = [{"used", column} for column in range(first_slot[-1])]
    for tree, first in zip(trees, first_slot, strict=False):
        for slot, path in _paths(tree):
            rows[first + slot] |= {path[:1], ("path", path), ("under", *(role for role in path if role not in "+-"))}
    return Pooled(width, _incidence(rows))


def formula_layer(width: int) -> Pooled:
    rows: list[set[object]] = [
        {index, ("top", tree.operation), *(step.operation for step in steps(tree)), ("size", len(steps(tree)))}
        for index, tree in enumerate(inventory().trees)
    ]
    for row, tree in zip(rows, inventory().trees, strict=True):
        row |= {("constant", step.number) for step in steps(tree) if step.operation == "constant"}
    rows[MISSING] = {MISSING}
    return Pooled(width, _incidence(rows))


class Targets(NamedTuple):
    """What is known of a batch of problems."""

    present: Tensor  # problem x MOST_OPERANDS, as 0 or 1
    vague: Tensor
    right: Tensor  # problem x candidates' numbers, padded with -1
    answerable: Tensor
    checks: Tensor  # whether the claim is astray, and the pair a story. NaN where that is not known

    @classmethod
    def of(cls, lessons: Sequence[Lesson]) -> "Targets":
        def padded(rows: list[list[Any]], width: int, value: int) -> np.ndarray:
            return np.array([row + [value] * (width - len(row)) for row in rows])

        vague = torch.from_numpy(padded([one.vague for one in lessons], MOST_OPERANDS, -1))
        rights = [one.right for one in lessons]
        return cls(
            (vague >= 0).float(),
            (vague > 0).float(),
            torch.from_numpy(padded(rights, max(1, *map(len, rights)), -1)),
            torch.tensor([one.answerable for one in lessons]),
            torch.from_numpy(np.array([(one.astray, one.is_story) for one in lessons], np.float32)),
        )


@cache
def _terms(device: torch.device) -> tuple[Tensor, Tensor]:
    """Per candidate, the scores that it sums (formulas, then slots, then a zero), and the operands that it uses."""
    trees, _, first_slot, candidates, counts = inventory()
    rows = candidates[: counts[MOST_OPERANDS]].astype(np.int64)
    formulas, filled = rows[:, :1], rows[:, 1:]
    columns = len(trees) + filled * first_slot[-1] + first_slot[formulas] + np.arange(filled.shape[1])
    terms = np.hstack([formulas, np.where(filled < 0, len(trees) + MOST_OPERANDS * first_slot[-1], columns)])
    uses = (filled[:, :, None] == np.arange(MOST_OPERANDS)).any(axis=1)
    return torch.from_numpy(terms).to(device), torch.from_numpy(uses).float().to(device)


def log_chances(formulas: Tensor, slots: Tensor, targets: Targets) -> Tensor:
    """Problem x candidate, from the scores of the formulas, and of each operand in each slot."""
    slots = slots + _IMPOSSIBLE * (1 - targets.present[..., None])
    table = torch.cat([formulas, slots.flatten(1), formulas.new_zeros(len(formulas), 1)], dim=1)
    return nn.functional.embedding_bag(_terms(table.device)[0], table.T.contiguous(), mode="sum").T.log_softmax(dim=1)


def equation_losses(odds: Tensor, targets: Targets) -> tuple[Tensor, Tensor]:
    """Each problem's negative log-likelihood, and its chance of an acceptable candidate: 0 and NaN if it has none."""
    right = odds.new_zeros(len(odds), 1 + odds.shape[1], dtype=torch.bool).scatter_(1, targets.right + 1, True)[:, 1:]
    gaps = targets.vague @ _terms(odds.device)[1].T > 0
    gaps[:, MISSING] = True
    acceptable = right | (gaps & ~targets.answerable[:, None])
    exactly, nearly = (odds.masked_fill(~allowed, _IMPOSSIBLE).logsumexp(dim=1) for allowed in (right, acceptable))
    is_labelled = targets.right[:, 0] >= 0
    losses = -(_SPECIFIC * exactly + (1 - _SPECIFIC) * nearly) * is_labelled
    return losses, nearly.detach().exp().where(is_labelled, torch.nan)


def check_losses(log_odds: Tensor, wanted: Tensor) -> Tensor:
    losses = nn.functional.binary_cross_entropy_with_logits(log_odds, wanted.nan_to_num(), reduction="none")
    astray, story = (losses * wanted.isfinite()).unbind(1)
    return _ASTRAY_WEIGHT * astray + story
