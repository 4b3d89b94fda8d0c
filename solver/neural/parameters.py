"""A DeBERTa classifier's weights, as its graph uses them, and how to read them back from a converted model."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
from onnx import numpy_helper

from solver.neural.bundle import GRAPH_FILE

# A layer's linear maps, by their names in a checkpoint and in the order in which the graph has them.
LINEAR_PARTS = (
    *(f"attention.self.{role}_proj" for role in ("query", "key", "value")),
    *("attention.output.dense", "intermediate.dense", "output.dense"),
)
BLOCK_PRODUCT = "MatMulNBits"  # the int8 of earlier releases, with a scale for each block of inputs


class Linear(NamedTuple):
    weight: np.ndarray  # (inputs, outputs)
    bias: np.ndarray
    sample: np.ndarray | None = None  # (tokens, inputs): what it gets on a typical text, which int8 is fitted to


class Norm(NamedTuple):
    gain: np.ndarray
    bias: np.ndarray


class Layer(NamedTuple):
    linears: tuple[Linear, ...]  # as in LINEAR_PARTS. The query's holds the scale of the attention scores
    norms: tuple[Norm, ...]  # after attention, and at the end
    as_key: np.ndarray  # (heads, rows, head width): the relative embeddings, projected
    as_query: np.ndarray
    marks: np.ndarray | None = None  # the claim checker's: a vector for each mark, added to this layer's input
    pointer: np.ndarray | None = None  # the claim checker's: projects this layer's input to a further output


@dataclass(frozen=True)
class Parameters:
    words: np.ndarray
    norm: Norm
    depth: int
    layer: Callable[[int], Layer]  # read when asked for, so that only one is in memory
    pooler: Linear
    classifier: Linear
    rows: np.ndarray  # of the relative embeddings, for each distance from -max_tokens to max_tokens
    epsilon: float


def query_scale(head_width: int) -> float:
    """Each of the three terms of a score has one factor made by the query's weights, so the scale goes there."""
    return float((3 * head_width) ** -0.5)


class Converted:
    """A graph on disk. Its tensors have no telling names, so they are found by the order of its nodes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.model = onnx.load(folder / GRAPH_FILE, load_external_data=False)
        self._constants = {tensor.name: tensor for tensor in self.model.graph.initializer}
        self._nodes = list(self.model.graph.node)
        self._norms = self._nodes_with(1, "LayerNormalization")
        self.products = self._nodes_with(1, "MatMul", BLOCK_PRODUCT)

    def fingerprint(self) -> np.ndarray:
        """The biases of the classifier and of the last norm, which tell one model from another. They survive fp16."""
        names = [node.input[-1] for node in (*self._nodes[-2:-1], *self._norms[-1:]) if node.input]
        return np.concatenate([[], *(self._array(name).ravel() for name in names if name in self._constants)])

    def parameters(self) -> Parameters | None:
        """None unless solver.neural.deberta wrote the graph, in fp32, fp16 or the int8 of earlier releases."""
        depth, parts = len(self._norms) // 2, len(LINEAR_PARTS)
        lookups = [node.input[0] for node in self._nodes_with(0, "Gather")]
        if len(self.products) != parts * depth + 2 or len(lookups) != 3 + 2 * depth or self.model.graph.name != "nli":
            return None
        rows, _, words, *tables = lookups

        def layer(at: int) -> Layer:
            linears = tuple(map(self._linear, self.products[parts * at : parts * (at + 1)]))
            norms = tuple(map(self._norm, self._norms[2 * at + 1 : 2 * at + 3]))
            return Layer(linears, norms, self._floats(tables[2 * at]), self._floats(tables[2 * at + 1]))

        pooler, classifier = map(self._linear, self.products[-2:])
        norm, epsilon = self._norm(self._norms[0]), self._norms[0].attribute[0].f
        return Parameters(self._array(words), norm, depth, layer, pooler, classifier, self._array(rows), epsilon)

    def _nodes_with(self, constant_at: int, *kinds: str) -> list[onnx.NodeProto]:
        return [node for node in self._nodes if node.op_type in kinds and node.input[constant_at] in self._constants]

    def _linear(self, product: onnx.NodeProto) -> Linear:
        weight = self._floats(product.input[1])
        if product.op_type == BLOCK_PRODUCT:
            weight = ((weight - 128) * self._floats(product.input[2])[..., None]).reshape(len(weight), -1).T
        addition = next(node for node in self._nodes if product.output[0] in node.input)
        return Linear(weight, self._floats(addition.input[1]))

    def _norm(self, node: onnx.NodeProto) -> Norm:
        return Norm(*map(self._floats, node.input[1:]))

    def _floats(self, name: str) -> np.ndarray:
        return self._array(name).astype(np.float32, copy=False)

    def _array(self, name: str) -> np.ndarray:
        tensor = self._constants[name]
        if tensor.data_location != onnx.TensorProto.EXTERNAL:
            return numpy_helper.to_array(tensor)
        place = {entry.key: entry.value for entry in tensor.external_data}
        dtype, shape = onnx.helper.tensor_dtype_to_np_dtype(tensor.data_type), tuple(tensor.dims)
        return np.asarray(np.memmap(self.folder / place["location"], dtype, "r", int(place.get("offset", 0)), shape))
