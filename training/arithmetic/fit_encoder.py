"""Fine-tunes the encoder, and stores it as an ONNX graph."""

import io
from collections.abc import Sequence
from pathlib import Path
from random import Random

import onnx
import torch
from tqdm import tqdm

from solver.neural import encoder
from training.arithmetic import objective, packing
from training.arithmetic.examples import Example
from training.arithmetic.network import Network, vocabulary

BATCH = 32
STEPS, WARMING, COOLING = 2_750, 100, 1_000
RATE, HEAD_RATE = 1.2e-4, 1e-3
WORD_DROPOUT = 0.02
ASTRAY_WEIGHT = 2.0
_POOL = 40  # batches whose problems are sorted by length together
_SAVE_EVERY = 50
# Where bfloat16 is emulated, it is some sixty times slower than float32.
_HAS_BFLOAT16 = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16"))


def _batches(examples: Sequence[Example], random: Random) -> list[list[Example]]:
    order = random.sample(list(examples), len(examples))
    batches = []
    for start in range(0, len(order), _POOL * BATCH):
        pool = sorted(
            order[start : start + _POOL * BATCH], key=lambda e: len(e.problem.story) + len(e.problem.question.words)
        )
        own = [pool[at : at + BATCH] for at in range(0, len(pool), BATCH)]
        batches += random.sample(own, len(own))
    return batches


def _step(network: Network, speller: encoder.Speller, batch: list[Example]) -> tuple[torch.Tensor, int]:
    pieces, marks = map(torch.from_numpy, encoder.pad([speller.encode(example.problem) for example in batch]))
    kinds = marks % encoder.MARKS
    dropped = (
        (torch.rand(pieces.shape) < WORD_DROPOUT)
        & (pieces > encoder.SEPARATOR)
        & (kinds < encoder.OPERAND)
        & (kinds > encoder.PLAIN)
    )
    with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
        formulas, slots, checks = network(pieces.masked_fill(dropped, encoder.UNKNOWN), marks)
    is_operand = (kinds == encoder.OPERAND) | (kinds == encoder.VAGUE_OPERAND)
    loss, hits = objective.loss(formulas.float(), slots[is_operand].float(), batch)
    astray, is_story = checks.float().unbind(1)
    loss = loss + ASTRAY_WEIGHT * objective.binary_loss(astray, [example.astray for example in batch])
    return loss + objective.binary_loss(is_story, [example.is_story for example in batch]), hits


def fit(examples: Sequence[Example], seed: int, checkpoint: Path) -> Network:
    """Train for STEPS batches, going on from the checkpoint if there is one."""
    torch.manual_seed(seed)
    network, speller = Network(), encoder.Speller(list(vocabulary()))
    batches = _batches(examples, Random(seed))[:STEPS]
    body = [*network.layers.parameters(), *network.norm.parameters()]
    heads = [p for p in network.parameters() if p.requires_grad and not any(p is other for other in body)]
    optimiser = torch.optim.AdamW(
        [{"params": body}, {"params": heads}], betas=(0.9, 0.98), weight_decay=0.05, fused=True
    )
    done, right = 0, 0.0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    for step in (bar := tqdm(range(done, len(batches)), desc="encoder", mininterval=30)):
        torch.manual_seed(seed + step)
        for group, rate in zip(optimiser.param_groups, (RATE, HEAD_RATE), strict=True):
            group["lr"] = rate * min((step + 1) / WARMING, 1, (len(batches) - step) / COOLING)
        loss, hits = _step(network, speller, batches[step])
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        right += 0.02 * (hits / BATCH - right)
        bar.set_postfix(right=right, refresh=False)
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == len(batches):
            partial = checkpoint.with_suffix(".partial")
            torch.save(
                {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "done": step + 1}, partial
            )
            partial.replace(checkpoint)
    return network


def export(network: Network, folder: Path) -> None:
    sample, stream = torch.ones(2, 8, dtype=torch.int64), io.BytesIO()
    names, axes = ["pieces", "marks"], {0: "problem", 1: "piece"}
    # The tracing exporter, because the newer one writes the source files' paths into the graph.
    torch.onnx.export(
        network.eval(),
        (sample, sample.clone()),
        stream,  # type: ignore[arg-type]
        input_names=names,
        output_names=["formulas", "slots", "checks"],
        dynamic_axes=dict.fromkeys([*names, "slots"], axes) | {name: {0: "problem"} for name in ("formulas", "checks")},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load_from_string(stream.getvalue())
    packing.pack(model.graph, "pieces.weight")
    onnx.save(model, folder / encoder.WEIGHTS.name)
    (folder / encoder.VOCABULARY.name).write_text("\n".join(vocabulary()) + "\n", encoding="utf-8")
