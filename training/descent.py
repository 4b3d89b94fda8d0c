"""Gradient descent for the encoder, on a GPU if there is one, and resumed from its checkpoint."""

import random
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import torch
from torch import Tensor, nn

B = TypeVar("B")
Measures = dict[str, Tensor]  # "loss" is minimised, and the others are only printed

# Where bfloat16 is emulated, it is some sixty times slower than float32.
CPU_HAS_BFLOAT16 = any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16")))
_WARMING, _COOLING = 0.03, 0.6  # shares of the steps
_REPORTS = 50
_SECONDS_A_CHECKPOINT = 600


class Course(NamedTuple):
    steps: int
    rates: Mapping[str, float]  # by the start of a parameter's name. The first that fits counts


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def in_bfloat16() -> torch.autocast:
    return torch.autocast(device().type, torch.bfloat16, device().type == "cuda" or CPU_HAS_BFLOAT16)


def placed(batch: Any) -> Any:
    """A tensor, or a named tuple of such, on the device."""
    return batch.to(device()) if isinstance(batch, Tensor) else batch._make(map(placed, batch))


def descend(
    network: nn.Module, batches: Sequence[B], measure: Callable[[B], Measures], course: Course, checkpoint: Path
) -> None:
    """Train the network in place, passing over the batches in a new order each time."""
    trained = {name: value for name, value in network.named_parameters() if value.requires_grad}
    starts = {name: next(start for start in course.rates if name.startswith(start)) for name in trained}
    groups = [{"params": [trained[name] for name in trained if starts[name] == start]} for start in course.rates]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
    done = 0
    if checkpoint.exists():
        done, values, state = torch.load(checkpoint, device())
        network.load_state_dict(values, strict=False)
        if state:
            optimiser.load_state_dict(state)
    chance, passes = random.Random(0), -(-course.steps // len(batches))
    order = [batch for _ in range(passes) for batch in chance.sample(batches, len(batches))]
    seen: list[Tensor] = []
    started = saved = time.monotonic()
    network.train()
    for step in range(done + 1, course.steps + 1):
        torch.manual_seed(step)
        progress = (step - 0.5) / course.steps
        for group, rate in zip(optimiser.param_groups, course.rates.values(), strict=True):
            group["lr"] = rate * min(progress / _WARMING, 1, (1 - progress) / _COOLING)
        measures = measure(order[step - 1])
        measures["loss"].backward()
        nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        seen.append(torch.stack([*measures.values()]).detach())
        if len(seen) * _REPORTS >= course.steps or step == course.steps:
            means = zip(measures, torch.stack(seen).nanmean(0).tolist(), strict=True)
            print(f"{checkpoint.stem}: step {step} of {course.steps}, {time.monotonic() - started:.0f} s", end=", ")
            print(*(f"{name} {mean:.3f}" for name, mean in means), sep=", ", flush=True)
            seen = []
        if time.monotonic() - saved > _SECONDS_A_CHECKPOINT or step == course.steps:
            state = optimiser.state_dict() if step < course.steps else None
            torch.save((step, trained, state), checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            saved = time.monotonic()
    network.eval()
