"""Stores the encoder as an ONNX graph up to each exit: products in int8, one scale a token, and 4-bit embeddings."""

import itertools
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from solver.neural import encoder, int8
from training.arithmetic.network import FROZEN, Heads, Network, embedding_steps, vocabulary
from training.deberta import Layer

WIDTH, HEADS = 384, 6
WEIGHT_LEVELS = 63  # seven bits, so that a CPU without VNNI, which adds pairs of products in 16 bits, cannot overflow
_OPSETS, _IR_VERSION = {"": 21, "com.microsoft": 1}, 10
_INTEGERS, _FLOATS = TensorProto.INT64, TensorProto.FLOAT
_BLOCK = 128  # of an embedding. ONNX Runtime wants a power of two, so each row's scale is repeated


class _Graph:
    """Values are referred to by name. States are (pieces of the whole batch, width)."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: list[TensorProto] = []
        self._names = (f"v{number}" for number in itertools.count())
        shape = self.op("Shape", "marks")
        batch, self.length = self.op("Shape", "marks", end=1), self.op("Shape", "marks", start=1)
        self.by_problem = self.op("Concat", shape, self.ints(WIDTH), axis=0)
        self.by_head = self.op("Concat", shape, self.ints(HEADS, -1), axis=0)
        self.flat = self.op("Concat", self.ints(HEADS), batch, self.ints(-1), axis=0)
        self.skewed = self.op("Concat", self.ints(HEADS), shape, self.ints(-1), axis=0)
        self.skew_start = self.op("Sub", self.length, self.ints(1))

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        self.nodes.append(helper.make_node(kind, inputs, [name := next(self._names)], **attributes))
        return name

    def tensor(self, array: np.ndarray) -> str:
        self.tensors.append(numpy_helper.from_array(array, name := next(self._names)))
        return name

    def ints(self, *values: int) -> str:
        return self.tensor(np.array(values, np.int64))

    def floats(self, values: Tensor) -> str:
        return self.tensor(values.numpy())

    def halves(self, values: Tensor) -> str:
        """Stored in fp16. ONNX Runtime widens it once, as it loads the graph."""
        return self.op("Cast", self.tensor(values.half().numpy()), to=TensorProto.FLOAT)

    def quantised(self, states: str, *linears: Any, scale: float = 1) -> list[str]:
        """Each of these layers on the same states. `scale` multiplies the first one's result."""
        rows, scales = int8.quantise(self, states), [scale, *[1] * len(linears)]
        return [
            self.op(
                "Add", int8.product(self, rows, own * one.weight.numpy().T, WEIGHT_LEVELS), self.floats(own * one.bias)
            )
            for one, own in zip(linears, scales, strict=False)
        ]

    def linear(self, states: str, linear: nn.Module) -> str:
        assert isinstance(linear, nn.Linear)
        return self.op("Add", self.op("MatMul", states, self.halves(linear.weight.T)), self.floats(linear.bias))

    def norm(self, states: str, norm: nn.LayerNorm) -> str:
        return self.op("LayerNormalization", states, self.floats(norm.weight), self.floats(norm.bias), epsilon=norm.eps)

    def embed(self, table: Tensor) -> str:
        steps = embedding_steps(table)
        levels = self.tensor((table / steps).round().numpy().astype(ml_dtypes.int4))
        scales, pieces = self.floats(steps.repeat(1, WIDTH // _BLOCK)), self.op("Reshape", "pieces", self.ints(-1))
        return self.op("GatherBlockQuantized", levels, pieces, scales, domain="com.microsoft", block_size=_BLOCK)

    def by_distance(self, states: str, table: Tensor) -> str:
        rows = self.op("Reshape", states, self.ints(HEADS, -1, WIDTH // HEADS))
        scores = self.op("MatMul", rows, self.op("Gather", self.halves(table), "distances", axis=2))
        cut = self.op("Slice", self.op("Reshape", scores, self.flat), self.skew_start, self.ints(-1), self.ints(2))
        return self.op("Slice", self.op("Reshape", cut, self.skewed), self.ints(0), self.length, self.ints(3))

    def swap(self, value: str) -> str:
        return self.op("Transpose", value, perm=[0, 1, 3, 2])

    def layer(self, states: str, layer: Layer) -> str:
        *projections, merge, widen, narrow = layer.parts
        query, key, value = (
            self.op("Transpose", self.op("Reshape", projected, self.by_head), perm=[2, 0, 1, 3])
            for projected in self.quantised(states, *projections, scale=layer.scale)
        )
        by_query = self.by_distance(query, layer.for_queries / layer.scale)  # The query holds the scale already.
        scores = self.op("Add", self.op("MatMul", query, self.swap(key)), by_query)
        scores = self.op("Add", scores, self.swap(self.by_distance(key, layer.for_keys)))
        context = self.op("Transpose", self.op("MatMul", self.op("Softmax", scores), value), perm=[1, 2, 0, 3])
        (merged,) = self.quantised(self.op("Reshape", context, self.ints(-1, WIDTH)), merge)
        states = self.norm(self.op("Add", merged, states), layer.after_attention)
        (wide,) = self.quantised(states, widen)
        (mixed,) = self.quantised(self.op("Gelu", wide), narrow)
        return self.norm(self.op("Add", mixed, states), layer.after_mixing)

    def heads(self, rows: str, heads: Heads) -> dict[str, str]:
        """As `Heads.forward`, in float32."""
        states, marks = self.op("Reshape", rows, self.by_problem), self.op("Unsqueeze", "marks", self.ints(2))
        opening = self.op("Gather", states, self.ints(0), axis=1)

        def strongest(where: str) -> str:
            kept = self.op("Where", where, states, self.floats(torch.tensor(-1e4)))
            return self.op("Concat", opening, self.op("ReduceMax", kept, self.ints(1)), axis=2)

        asked = strongest(self.op("Equal", marks, self.ints(encoder.MARKS + encoder.QUESTION)))
        context, half = self.linear(asked, heads.context), heads.own.out_features
        whole, shared = (
            self.op("Slice", context, self.ints(at), self.ints(at + half), self.ints(2)) for at in (0, half)
        )
        own = self.linear(self.op("GatherND", states, "operands"), heads.own)
        shared = self.op("GatherND", shared, self.op("Mul", "operands", self.ints(1, 0)))
        hidden = self.linear(strongest(self.op("GreaterOrEqual", marks, self.ints(encoder.MARKS))), heads.checks[0])
        formulas = self.op("MatMul", self.op("Gelu", whole), self.halves(heads.formulas.matrix()))
        slots = self.op("MatMul", self.op("Gelu", self.op("Add", own, shared)), self.halves(heads.slots.matrix()))
        checks = self.linear(self.op("Gelu", hidden), heads.checks[2])
        formulas, checks = (self.op("Squeeze", value, self.ints(1)) for value in (formulas, checks))
        return {"formulas": formulas, "slots": slots, "checks": checks, "onwards": states}


def _model(network: Network, stage: int) -> onnx.ModelProto:
    """The first stage reads pieces, and each later one the states that the one before it gave."""
    graph, heads = _Graph(), network.heads[stage]
    inputs = {"marks": (_INTEGERS, 2), "operands": (_INTEGERS, 2), "distances": (_INTEGERS, 1)}
    if stage:
        inputs["states"] = _FLOATS, 3
        states = graph.op("Reshape", "states", graph.ints(-1, WIDTH))
    else:
        inputs["pieces"] = _INTEGERS, 2
        states = graph.norm(graph.embed(network.pieces.weight), network.norm)
    for number in range(network.exits[stage - 1] if stage else 0, network.exits[stage]):
        if number == FROZEN:
            marks = graph.op("Gather", graph.floats(network.marks.weight), graph.op("Reshape", "marks", graph.ints(-1)))
            states = graph.op("Add", states, marks)
        layer = network.layers[number]
        assert isinstance(layer, Layer)
        states = graph.layer(states, layer)
    assert isinstance(heads, Heads)
    results = graph.heads(states, heads)
    graph.nodes += [helper.make_node("Identity", [value], [name]) for name, value in results.items()]
    fed = [helper.make_tensor_value_info(name, kind, [None] * rank) for name, (kind, rank) in inputs.items()]
    given = [helper.make_tensor_value_info(name, _FLOATS, None) for name in results]
    return helper.make_model(
        helper.make_graph(graph.nodes, "encoder", fed, given, graph.tensors),
        opset_imports=[helper.make_opsetid(*opset) for opset in _OPSETS.items()],
        ir_version=_IR_VERSION,
    )


def write(network: Network, folder: Path) -> None:
    network.requires_grad_(False)
    for stage in range(len(network.exits)):
        onnx.save(_model(network, stage), folder / encoder.stage_file(stage).name)
    (folder / encoder.VOCABULARY.name).write_text("\n".join(vocabulary()) + "\n", encoding="utf-8")
