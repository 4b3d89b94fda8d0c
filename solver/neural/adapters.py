"""Makes the claim checker of a converted `base`, by adding the adapters, the marks and the pointer to its graph.

The adapters stay beside the weights that they adapt, so the checker shares the converted model's file.
"""

import itertools
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from solver.weights import Fitted

# A layer's linear maps, in the order in which solver.neural.deberta writes them.
LINEAR_PARTS = (
    *(f"attention.self.{role}_proj" for role in ("query", "key", "value")),
    *("attention.output.dense", "intermediate.dense", "output.dense"),
)
_QUERY_SCALE = (3 * 64) ** -0.5  # the converted query weights hold the scale of the attention scores


def adapted(graph_file: Path, weights: Fitted) -> bytes | None:
    """The graph with a further input, `marks`, and a further output, `pointers`. None if it is not that of `base`."""
    model = onnx.load(graph_file, load_external_data=False)
    graph = model.graph
    constants = {tensor.name: tensor for tensor in graph.initializer}
    norms = [node for node in graph.node if node.op_type == "LayerNormalization"]
    names = [node.input[-1] for node in (*graph.node[-2:-1], *norms[-1:]) if node.input]
    if len(names) < 2 or any(n not in constants or constants[n].data_location == TensorProto.EXTERNAL for n in names):
        return None
    biases = np.concatenate([numpy_helper.to_array(constants[name]).ravel() for name in names])
    if not np.array_equal(biases, weights["fingerprint"]):  # those of the classifier and the last norm, exact in fp16
        return None
    _Adapting(graph, constants, weights, biases.dtype).rewrite()
    return bytes(model.SerializeToString())


class _Adapting:
    def __init__(
        self, graph: onnx.GraphProto, constants: dict[str, TensorProto], weights: Fitted, dtype: np.dtype
    ) -> None:
        self.graph, self.constants, self.weights, self.dtype = graph, constants, weights, dtype
        self.nodes: list[onnx.NodeProto] = []
        self.names = (f"adapter{number}" for number in itertools.count())

    def rewrite(self) -> None:
        layers = sorted({int(name.split(".")[1]) for name in self.weights if name.startswith("layers.")})
        linears = norms = 0
        for node in self.graph.node:
            self.nodes.append(node)
            if node.op_type in ("MatMul", "MatMulNBits") and node.input[1] in self.constants:
                layer, part = divmod(linears, len(LINEAR_PARTS))
                linears += 1
                if layer in layers:
                    self._adapt(node, f"layers.{layer}.parts.{part}", _QUERY_SCALE if part == 0 else 1)
            elif node.op_type == "LayerNormalization":  # one after the embeddings, and then two in each layer
                if norms == 2 * layers[0]:
                    marks = self._op("Gather", self._constant(self.weights["marks.weight"]), "marks")
                    axes = self._constant(np.array([2]), np.dtype(np.int64))
                    self._add_to(node, self._op("ReduceSum", marks, axes, keepdims=0))
                if norms == 2 * layers[-1]:
                    pointers = self._op("MatMul", node.output[0], self._constant(self.weights["pointer"]))
                    self.nodes.append(helper.make_node("Cast", [pointers], ["pointers"], to=TensorProto.FLOAT))
                norms += 1
        copies = [onnx.NodeProto.FromString(node.SerializeToString()) for node in self.nodes]
        del self.graph.node[:]
        self.graph.node.extend(copies)
        self.graph.input.append(helper.make_tensor_value_info("marks", TensorProto.INT64, ["batch", "length", 2]))
        self.graph.output.append(
            helper.make_tensor_value_info("pointers", TensorProto.FLOAT, ["batch", "length", None])
        )

    def _adapt(self, node: onnx.NodeProto, name: str, scale: float) -> None:
        narrow = self._op("MatMul", node.input[0], self._constant(self.weights[f"{name}.down"]))
        self._add_to(node, self._op("MatMul", narrow, self._constant(self.weights[f"{name}.up"] * scale)))

    def _add_to(self, node: onnx.NodeProto, value: str) -> None:
        """Have every reader of the node's output get it with `value` added."""
        result, node.output[0] = node.output[0], next(self.names)
        self.nodes.append(helper.make_node("Add", [node.output[0], value], [result]))

    def _op(self, kind: str, *inputs: str, **attributes: int) -> str:
        self.nodes.append(helper.make_node(kind, inputs, [name := next(self.names)], **attributes))  # type: ignore[arg-type]
        return name

    def _constant(self, array: np.ndarray, dtype: np.dtype | None = None) -> str:
        self.graph.initializer.append(
            numpy_helper.from_array(array.astype(dtype or self.dtype), name := next(self.names))
        )
        return name
