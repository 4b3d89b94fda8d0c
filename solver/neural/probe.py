"""A tiny network with the operators of our real ones, to find out whether a GPU can run those.

A matrix product alone tests only cuBLAS. Most operators are ONNX Runtime's own kernels, which are compiled for some
GPUs only, and the reductions load cuDNN when they first run.
"""

import numpy as np
import onnx.parser

FEEDS = {"pieces": np.array([[0, 1], [1, 0]], np.int64), "table": np.eye(2, dtype=np.float32)}

_GRAPH = """
<ir_version: 9, opset_import: ["" : 20]>
probe (int64[2, 2] pieces, float[2, 2] table) => (float[2] best, float[2] total, float[2, 2] narrow)
<int64[1] last = {-1}, int64[1] first = {0}, int64[1] one = {1}, int64[2] square = {2, 2}, float[2] gain = {1, 2},
 int64 zero = {0}, int64 unit = {1}>
{
    embedded = Gather(table, pieces)
    normed = LayerNormalization(embedded, gain)
    keys = Transpose<perm = [0, 2, 1]>(normed)
    scores = MatMul(normed, keys)
    scaled = Div(scores, gain)
    attention = Softmax(scaled)
    bent = Gelu(attention)
    gated = Mul(bent, attention)
    summed = Add(gated, embedded)
    opening = Slice(summed, first, one, one)
    marked = ReduceSum(summed, one)
    both = Add(opening, marked)
    pooled = Reshape(both, square)
    logits = Gemm(pooled, table)
    sizes = Shape<start = 1>(pieces)
    length = Squeeze(sizes)
    steps = Range(zero, length, unit)
    row = Unsqueeze(steps, first)
    distances = Cast<to = 1>(row)
    shifted = Sub(logits, distances)
    joined = Concat<axis = 1>(logits, shifted)
    best = ReduceMax<keepdims = 0>(joined, one)
    total = ReduceSum<keepdims = 0>(joined, last)
    half = Cast<to = 10>(logits)
    product = MatMul(half, half)
    narrow = Cast<to = 1>(product)
}
"""


def graph() -> onnx.ModelProto:
    return onnx.parser.parse_model(_GRAPH)
