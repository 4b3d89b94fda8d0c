"""Matrix products in int8, with one scale for each token and one for each output."""

from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

LEVELS = 127
ZERO = 128  # Activations are unsigned and weights signed, which is what VNNI and AMX multiply.
GELU_DIP, GELU_ZERO = 0.17, 16  # Gelu is never further below 0 than this, so it needs few levels there.
# With these, sums are exact. Plain AVX2 adds pairs of products in 16 bits, which overflow without a word.
EXACT_FLAGS = {"avx512_vnni", "avx_vnni", "amx_int8"}


class Writer(Protocol):
    """Each method adds to a graph, and returns the name of the result. The graph needs opset 18 and com.microsoft."""

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str: ...
    def tensor(self, array: np.ndarray) -> str: ...


class Quantised(NamedTuple):
    rows: str
    scales: str  # (tokens, 1)
    zero: str


def has_fast_int8() -> bool:
    """Whether this CPU is known to multiply int8 both exactly and faster than fp32. Only Linux on x86 is asked."""
    try:
        with Path("/proc/cpuinfo").open(encoding="ascii", errors="replace") as lines:
            flags = next((line for line in lines if line.startswith("flags")), "")
    except OSError:
        return False
    return not EXACT_FLAGS.isdisjoint(flags.split())


def rounded(weight: np.ndarray, levels: int = LEVELS) -> tuple[np.ndarray, np.ndarray]:
    """An (inputs, outputs) matrix as int8, and the scale of each output."""
    scales = np.maximum(np.abs(weight).max(axis=0), 1e-12).astype(np.float32) / levels
    return np.rint(weight / scales).astype(np.int8), scales


def quantise(graph: Writer, rows: str, after_gelu: bool = False) -> Quantised:
    """A float32 (tokens, inputs) value as uint8. Several products may share the result."""
    last = graph.tensor(np.array([1], np.int64))
    if after_gelu:
        sizes, zero, least = rows, GELU_ZERO, GELU_DIP / GELU_ZERO
    else:
        sizes, zero, least = graph.op("Abs", rows), ZERO, 1e-12
    steps, finest = (graph.tensor(np.array(value, np.float32)) for value in (255 - zero, least))
    scales = graph.op("Max", graph.op("Div", graph.op("ReduceMax", sizes, last, keepdims=0), steps), finest)
    origin = graph.tensor(np.array(zero, np.uint8))
    levels = graph.op("QuantizeLinear", rows, scales, graph.op("Expand", origin, graph.op("Shape", scales)), axis=0)
    return Quantised(levels, graph.op("Unsqueeze", scales, last), origin)


def product(graph: Writer, quantised: Quantised, weight: np.ndarray, levels: int = LEVELS) -> str:
    """`rows @ weight` in float32, from what `quantise` made of the rows. Add a bias afterwards."""
    (rows, row_scales, zero), (steps, scales) = quantised, map(graph.tensor, rounded(weight, levels))
    zeros = zero, graph.tensor(np.zeros((), np.int8))  # ONNX Runtime may shift the weights, and theirs.
    return graph.op("MatMulIntegerToFloat", rows, steps, row_scales, scales, *zeros, domain="com.microsoft")
