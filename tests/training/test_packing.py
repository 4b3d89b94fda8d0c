"""Packed weights come back out of ONNX Runtime as they went in, but for the rounding."""

import numpy as np
import onnx
from onnx import helper, numpy_helper

from solver.neural.session import Session
from training.arithmetic import packing


def test_matrices_shrink_and_unpack(tmp_path):
    random = np.random.default_rng(0)
    matrices = {name: random.normal(size=(131, 137)).astype(np.float32) for name in ("rows", "weights")}
    outputs = [helper.make_tensor_value_info(f"{name} out", onnx.TensorProto.FLOAT, None) for name in matrices]
    nodes = [helper.make_node("Identity", [name], [f"{name} out"]) for name in matrices]
    graph = helper.make_graph(nodes, "g", [], outputs, [numpy_helper.from_array(m, n) for n, m in matrices.items()])
    size = graph.ByteSize()
    packing.pack(graph, embeddings="rows")
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9), tmp_path / "g.onnx")

    rows, weights = Session(tmp_path / "g.onnx", "cpu").run(None, {})
    assert graph.ByteSize() < size / 4
    np.testing.assert_allclose(rows, packing.rounded_rows(matrices["rows"]), atol=1e-6)
    assert (np.abs(weights - matrices["weights"]) <= np.abs(matrices["weights"]).max(axis=0) / 71).all()
