"""Fits the claim checker: one pass over a mixture of statements, resumed from its checkpoint if there is one."""

import random
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from solver.neural.marks import Marked, marked
from solver.symbolic.choosers.candidates import weighing
from solver.symbolic.choosers.candidates.excerpt import excerpt
from solver.weights import Fitted
from training.claims import cases
from training.claims.fit_weigher import POINTER_WEIGHT, Batch, Weigher, is_right, label_losses, pointer_losses
from training.claims.network import Checker

LONGEST = 330  # tokens. Longer statements cost more than they teach
_PASS_TOKENS, _PASSES_A_STEP = 1_100, 2
_RATES = {"layers": 6e-4, "marks": 5e-3, "pointer": 6e-4, "shares": 2e-3, "offsets": 1e-3}
_OWN_WEIGHT = 0.7  # of the loss on the network's logits alone, which keeps it from leaning on the weigher
_STEPS_A_CHECKPOINT = 50


class Shown(NamedTuple):
    example: cases.Example
    marked: Marked


def show(example: cases.Example, ranker: Fitted, weigher: Fitted, tokens: Tokenizer) -> Shown:
    case = cases.case_of(example.row.pair, ranker)
    priors = [weighing.prior(weigher, *check) for check in zip(case.described(), example.bearings, strict=True)]
    shown = excerpt(case, priors)
    return Shown(example, marked(shown, tokens.encode(shown.evidence, shown.claim)))


def _passes(shown: Sequence[Shown]) -> Iterator[list[Shown]]:
    """Statements of like length together, and all of one half, since each half has its own weigher."""
    group: list[Shown] = []
    for one in sorted(shown, key=lambda one: (one.example.row.half, len(one.marked.ids))):
        is_full = (len(group) + 1) * len(one.marked.ids) > _PASS_TOKENS
        if group and (is_full or one.example.row.half != group[0].example.row.half):
            yield group
            group = []
        group.append(one)
    yield group


def _gradients(network: Checker, weighers: Sequence[Weigher], group: Sequence[Shown]) -> tuple[Sequence[Tensor], list]:
    """Those of the summed loss, and each statement's three losses and whether each of three judges is right."""
    batch, weigher = Batch.of([one.example for one in group]), weighers[group[0].example.row.half]
    logits, own, pointers = network([one.marked for one in group], batch, weigher)
    losses = label_losses(logits, batch.labels), label_losses(own, batch.labels), pointer_losses(pointers, batch)
    loss = (losses[0] + _OWN_WEIGHT * losses[1] + POINTER_WEIGHT * losses[2]).sum()
    right = [is_right(found, batch.labels) for found in (logits, own, weigher(batch)[0])]
    gradients = torch.autograd.grad(loss, list(network.parameters()), materialize_grads=True)
    return gradients, torch.stack([*losses, *right], 1).tolist()


def fit(shown: Sequence[Shown], weighers: Sequence[Weigher], seed: int, checkpoint: Path) -> Checker:
    """`weighers` has, for each half of the statements, one that was not fitted on it."""
    torch.manual_seed(seed)
    network, passes = Checker(), list(_passes([one for one in shown if len(one.marked.ids) <= LONGEST]))
    random.Random(seed).shuffle(passes)
    steps, rows_a_step = len(passes) // _PASSES_A_STEP, sum(map(len, passes)) / len(passes) * _PASSES_A_STEP
    groups = [
        {"params": [value for name, value in network.named_parameters() if name.startswith(part)], "lr": rate}
        for part, rate in _RATES.items()
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 25, 1, 1.4 * (1 - step / steps))
    )
    parts: dict[str, Any] = {"network": network, "optimiser": optimiser, "schedule": schedule}
    if checkpoint.exists():
        for name, state in torch.load(checkpoint).items():
            parts[name].load_state_dict(state)
    seen, started = [], time.monotonic()
    for step in range(schedule.last_epoch, steps):
        # A thread for each pass is a third faster than threads within each operator.
        with ThreadPoolExecutor(_PASSES_A_STEP, initializer=partial(torch.set_num_threads, 1)) as threads:
            own = passes[step * _PASSES_A_STEP : (step + 1) * _PASSES_A_STEP]
            gradients, measures = zip(*threads.map(partial(_gradients, network, weighers), own), strict=True)
        for parameter, *its_gradients in zip(network.parameters(), *gradients, strict=True):
            parameter.grad = sum(its_gradients) / rows_a_step
        seen += [row for rows in measures for row in rows]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if (step + 1) % _STEPS_A_CHECKPOINT == 0 or step + 1 == steps:
            draft = checkpoint.with_suffix(".partial")
            torch.save({name: part.state_dict() for name, part in parts.items()}, draft)
            draft.replace(checkpoint)
            means, seconds = np.mean(seen, 0).round(3), time.monotonic() - started
            print(f"step {step + 1} of {steps}, {seconds:.0f} s: losses {means[:3]}", end="; ")
            print(f"right {means[3]}, by the network alone {means[4]}, by the weigher alone {means[5]}", flush=True)
            seen = []
    return network
