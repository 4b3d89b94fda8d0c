"""Fine-tunes the encoder, and stores it as an ONNX graph with 8-bit weights."""

import io
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from tqdm import tqdm

from solver.neural import encoder
from training.arithmetic import objective
from training.arithmetic.examples import Example
from training.arithmetic.network import Network, vocabulary

BATCH = 32
RATE, HEAD_RATE = 2e-4, 1e-3
WORD_DROPOUT = 0.03
_POOL = 40  # batches whose problems are sorted by length together
_SAVE_EVERY = 250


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
    with torch.autocast("cpu", torch.bfloat16):
        formulas, slots = network(pieces.masked_fill(dropped, encoder.UNKNOWN), marks)
    return objective.loss(
        formulas.float(), slots[(kinds == encoder.OPERAND) | (kinds == encoder.VAGUE_OPERAND)].float(), batch
    )


def fit(examples: Sequence[Example], seed: int, checkpoint: Path) -> Network:
    """One pass over the examples, which goes on from the checkpoint if there is one."""
    torch.manual_seed(seed)
    network, speller, batches = Network(), encoder.Speller(list(vocabulary())), _batches(examples, Random(seed))
    body = [*network.layers.parameters(), *network.norm.parameters(), network.positions]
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
            group["lr"] = rate * min((step + 1) / 100, 1, (1 - step / len(batches)) / 0.7)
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


def _shrink(graph: onnx.GraphProto) -> None:
    """Store each large matrix as bytes and scales. ONNX Runtime multiplies them out once, as it loads the graph."""
    for tensor in [tensor for tensor in graph.initializer if len(tensor.dims) == 2 and min(tensor.dims) > 64]:
        matrix, name = numpy_helper.to_array(tensor), tensor.name
        scale = np.abs(matrix).max(axis=int(name in ("pieces.weight", "positions")), keepdims=True).clip(1e-8) / 127
        tensor.CopyFrom(numpy_helper.from_array(np.rint(matrix / scale).astype(np.int8), f"{name}.bytes"))
        graph.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
        graph.node.insert(0, helper.make_node("Mul", [f"{name}.float", f"{name}.scale"], [name]))
        graph.node.insert(0, helper.make_node("Cast", [f"{name}.bytes"], [f"{name}.float"], to=onnx.TensorProto.FLOAT))


def export(network: Network, folder: Path) -> None:
    sample, stream = torch.ones(2, 8, dtype=torch.int64), io.BytesIO()
    names, axes = ["pieces", "marks"], {0: "problem", 1: "piece"}
    # The tracing exporter, because the newer one writes the source files' paths into the graph.
    torch.onnx.export(
        network.eval(),
        (sample, sample.clone()),
        stream,  # type: ignore[arg-type]
        input_names=names,
        output_names=["formulas", "slots"],
        dynamic_axes={**dict.fromkeys([*names, "slots"], axes), "formulas": {0: "problem"}},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load_from_string(stream.getvalue())
    _shrink(model.graph)
    onnx.save(model, folder / encoder.WEIGHTS.name)
    (folder / encoder.VOCABULARY.name).write_text("\n".join(vocabulary()) + "\n", encoding="utf-8")
