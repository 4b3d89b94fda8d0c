"""What both scorers share in training: how slots pool their weights, and the loss over candidate equations."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
import torch
from torch import Tensor, nn

from solver.symbolic.arithmetic.expressions import Node, steps
from solver.symbolic.choosers.word_problem.formulas import MISSING, inventory
from training.arithmetic.examples import Example

_SPECIFIC = 0.3  # for an unanswerable problem, how much naming the right gap counts beside seeing that there is one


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
    rows[MISSING] = {MISSING}
    return Pooled(width, _incidence(rows))


@cache
def _terms(operands: int) -> tuple[Tensor, Tensor]:
    """Per candidate, the scores that it sums (formulas, then slots, then a zero), and the operands that it uses."""
    trees, _, first_slot, candidates, counts = inventory()
    rows = candidates[: counts[operands]].astype(np.int64)
    formulas, filled = rows[:, :1], rows[:, 1:]
    columns = len(trees) + filled * first_slot[-1] + first_slot[formulas] + np.arange(filled.shape[1])
    terms = np.hstack([formulas, np.where(filled < 0, len(trees) + operands * first_slot[-1], columns)])
    return torch.from_numpy(terms), torch.from_numpy((filled[:, :, None] == np.arange(operands)).any(axis=1)).float()


def binary_loss(log_odds: Tensor, labels: Sequence[bool | None]) -> Tensor:
    known = torch.tensor([float(label is not None) for label in labels])
    wanted = torch.tensor([float(bool(label)) for label in labels])
    return nn.functional.binary_cross_entropy_with_logits(log_odds, wanted, known)


def loss(formula_scores: Tensor, slot_scores: Tensor, examples: Sequence[Example]) -> tuple[Tensor, int]:
    """The mean negative log-likelihood of the right candidates, and how many problems have one on top."""
    sizes = np.array([len(example.problem.operands) for example in examples])
    starts = sizes.cumsum() - sizes
    total, hits = torch.zeros(()), 0
    labelled = np.array([bool(example.right) for example in examples])
    for size in np.unique(sizes[labelled]).tolist():
        members = np.flatnonzero((sizes == size) & labelled)
        terms, uses = _terms(size)
        own = slot_scores[torch.from_numpy(starts[members, None] + np.arange(size))].flatten(1)
        table = torch.cat([formula_scores[torch.from_numpy(members)], own, torch.zeros(len(members), 1)], dim=1)
        odds = nn.functional.embedding_bag(terms, table.T.contiguous(), mode="sum").T.log_softmax(dim=1)

        group = [examples[member] for member in members.tolist()]
        right = torch.zeros_like(odds, dtype=torch.bool)
        for row, example in enumerate(group):
            right[row, example.right] = True
        vague = torch.tensor(
            [[float(o.mention.kind == "vague") for o in example.problem.operands] for example in group]
        )
        gaps = vague @ uses.T > 0
        gaps[:, MISSING] = True
        acceptable = torch.where(torch.tensor([[example.answerable] for example in group]), right, gaps | right)
        for allowed, weight in ((right, _SPECIFIC), (acceptable, 1 - _SPECIFIC)):
            total = total - weight * odds.masked_fill(~allowed, -1e9).logsumexp(dim=1).sum()
        hits += int(acceptable.gather(1, odds.argmax(dim=1, keepdim=True)).sum())
    return total / len(examples), hits
