import numpy as np
import onnxruntime
import pytest
from onnx import TensorProto, helper, numpy_helper

from solver.neural import int8


class Product:
    """A graph of one int8 product."""

    def __init__(self, weight):
        self.nodes, self.tensors = [], []
        result = int8.product(self, int8.quantise(self, "rows"), weight)
        ends = ([helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, None])] for name in ("rows", result))
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        graph = helper.make_graph(self.nodes, "product", *ends, self.tensors)
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        self.session = onnxruntime.InferenceSession(model.SerializeToString(), providers=["CPUExecutionProvider"])

    def op(self, kind, *inputs, **attributes):
        self.nodes.append(helper.make_node(kind, inputs, [name := f"n{len(self.nodes)}"], **attributes))
        return name

    def tensor(self, array):
        self.tensors.append(numpy_helper.from_array(array, name := f"t{len(self.tensors)}"))
        return name

    def __call__(self, rows):
        return self.session.run(None, {"rows": rows})[0]


@pytest.mark.skipif(not int8.has_fast_int8(), reason="needs VNNI")
def test_each_row_has_its_own_scale_and_is_the_same_beside_any_other():
    random = np.random.default_rng(0)
    weight, sizes = random.normal(size=(64, 48)), np.array([[0], [1e-3], [1], [1e3]])
    rows = (random.normal(size=(4, 64)) * sizes).astype(np.float32)
    multiply = Product(weight)
    assert (np.abs(multiply(rows) - rows @ weight) <= 0.3 * sizes).all()
    np.testing.assert_array_equal(multiply(rows), [multiply(row[None])[0] for row in rows])
