"""Stores an ONNX graph's large matrices in few bits: several small integers to a 32-bit word, and a scale a line."""

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

# Entries to a word. Five leave each one 73 levels, and seven leave it 21.
WEIGHTS_A_WORD, EMBEDDINGS_A_WORD = 5, 7
_LEAST_SIDE = 128


def _levels(entries: int) -> int:
    """The largest odd base in which that many digits fit a signed 32-bit word."""
    base = int(2 ** (31 / entries))
    return base - (base % 2 == 0)


def _round(matrix: NDArray[np.float32], entries: int, axis: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    scale = np.abs(matrix).max(axis=axis, keepdims=True).clip(1e-8) / (_levels(entries) // 2)
    return np.rint(matrix / scale), scale


def rounded_rows(embeddings: NDArray[np.float32]) -> NDArray[np.float32]:
    """The embeddings as `pack` will store them."""
    steps, scale = _round(embeddings, EMBEDDINGS_A_WORD, axis=1)
    return steps * scale


def _pack(graph: onnx.GraphProto, tensor: onnx.TensorProto, entries: int, axis: int) -> None:
    matrix, name, base = numpy_helper.to_array(tensor), tensor.name, _levels(entries)
    steps, scale = _round(matrix, entries, axis)
    digits = np.pad(steps.ravel().astype(np.int32) + base // 2, (0, -matrix.size % entries))
    powers = base ** np.arange(entries, dtype=np.int32)[:, None]
    words = (digits.reshape(entries, -1) * powers).sum(axis=0, dtype=np.int32)
    tensor.CopyFrom(numpy_helper.from_array(words, f"{name}.0"))
    unpacking: list[tuple[str, list[object]]] = [
        ("Div", [powers]),
        ("Mod", [np.int32(base)]),
        ("Sub", [np.int32(base // 2)]),
        ("Cast", []),
        ("Reshape", [[-1]]),
        ("Slice", [[0], [matrix.size]]),
        ("Reshape", [matrix.shape]),
        ("Mul", [scale]),
    ]
    for at, (operation, constants) in enumerate(unpacking):
        inputs = [numpy_helper.from_array(np.array(value), f"{name}.{at}.{n}") for n, value in enumerate(constants)]
        graph.initializer.extend(inputs)
        output = name if at == len(unpacking) - 1 else f"{name}.{at + 1}"
        node = helper.make_node(operation, [f"{name}.{at}", *(value.name for value in inputs)], [output])
        if operation == "Cast":
            node.attribute.append(helper.make_attribute("to", onnx.TensorProto.FLOAT))
        graph.node.insert(at, node)


def pack(graph: onnx.GraphProto, embeddings: str) -> None:
    """Pack the graph in place. ONNX Runtime unpacks it once, as it loads it."""
    for tensor in [tensor for tensor in graph.initializer if len(tensor.dims) == 2 and min(tensor.dims) > _LEAST_SIDE]:
        if tensor.name == embeddings:
            _pack(graph, tensor, EMBEDDINGS_A_WORD, axis=1)
        else:
            _pack(graph, tensor, WEIGHTS_A_WORD, axis=0)
