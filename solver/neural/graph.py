"""Writes an ONNX graph node by node, with its weights streamed to a file beside it."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from solver.neural.parameters import Linear

OPSET = 20  # the first with Gelu
IR_VERSION = 9
INLINE_BYTES = 1 << 16  # Larger tensors go to the weights file, on boundaries that every system can map.


class GraphWriter:
    """Values are referred to by name. Each method adds nodes, and returns the name of the result."""

    def __init__(self, weights: BinaryIO, precision: str) -> None:
        self.dtype = np.dtype(np.float16 if precision == "fp16" else np.float32)
        self._weights = weights
        self._nodes: list[onnx.NodeProto] = []
        self._tensors: list[TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []
        self._names = (f"v{number}" for number in itertools.count())

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = next(self._names)
        self._nodes.append(helper.make_node(kind, inputs, [name], name=f"{kind}_{name}", **attributes))
        return name

    def tensor(self, array: np.ndarray) -> str:
        """A constant of the array's own type."""
        name = next(self._names)
        if array.nbytes <= INLINE_BYTES:
            self._tensors.append(numpy_helper.from_array(array, name))
            return name
        self._weights.write(bytes(-self._weights.tell() % INLINE_BYTES))
        place = {"location": Path(self._weights.name).name, "offset": self._weights.tell(), "length": array.nbytes}
        self._weights.write(np.ascontiguousarray(array).data)
        tensor = TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._tensors.append(tensor)
        return name

    def floats(self, values: np.ndarray | float) -> str:
        return self.tensor(np.asarray(values, self.dtype))

    def ints(self, values: np.ndarray | Sequence[int] | int) -> str:
        return self.tensor(np.asarray(values, np.int64))

    def as_float(self, value: str) -> str:
        return self.op("Cast", value, to=helper.np_dtype_to_tensor_dtype(self.dtype))

    def reshape(self, value: str, *shape: int) -> str:
        """In `shape`, 0 keeps the size of an axis and -1 takes what is left."""
        return self.op("Reshape", value, self.ints(shape))

    def linear(self, value: str, linear: Linear) -> str:
        return self.op("Add", self.op("MatMul", value, self.floats(linear.weight)), self.floats(linear.bias))

    def add_input(self, name: str, *shape: str | int) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.INT64, shape))
        return name

    def add_output(self, name: str, value: str, *shape: str | int) -> None:
        """It is float32 in any precision. Outputs are listed from the last that was added."""
        self._nodes.append(helper.make_node("Cast", [value], [name], to=TensorProto.FLOAT))
        self._outputs.insert(0, helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))

    def save(self, path: Path) -> None:
        graph = helper.make_graph(self._nodes, "nli", self._inputs, self._outputs, self._tensors)
        opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)]
        path.write_bytes(helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION).SerializeToString())
