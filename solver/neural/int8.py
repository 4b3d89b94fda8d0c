"""Matrix products in int8, with one scale for each token and one for each output."""

from pathlib import Path
from typing import Any, Protocol

import numpy as np

LEVELS = 127
ZERO = np.array(128, np.uint8)  # Activations are unsigned and weights signed, which is what VNNI and AMX multiply.
# With these, sums are exact. Plain AVX2 adds pairs of products in 16 bits, which overflow without a word.
EXACT_FLAGS = {"avx512_vnni", "avx_vnni", "amx_int8"}


class Writer(Protocol):
    """Each method adds to a graph, and returns the name of the result. The graph needs opset 18 and com.microsoft."""

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str: ...
    def tensor(self, array: np.ndarray) -> str: ...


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


def quantise(graph: Writer, rows: str) -> tuple[str, str]:
    """A float32 (tokens, inputs) value as uint8, and the (tokens, 1) scales. Several products may share the result."""
    last = graph.tensor(np.array([1], np.int64))
    tiny, levels = (graph.tensor(np.array(value, np.float32)) for value in (1e-12, LEVELS))
    largest = graph.op("ReduceMax", graph.op("Abs", rows), last, keepdims=0)
    scales = graph.op("Div", graph.op("Max", largest, tiny), levels)
    zeros = graph.op("Expand", graph.tensor(ZERO), graph.op("Shape", scales))
    return graph.op("QuantizeLinear", rows, scales, zeros, axis=0), graph.op("Unsqueeze", scales, last)


def product(graph: Writer, quantised: tuple[str, str], weight: np.ndarray, levels: int = LEVELS) -> str:
    """`rows @ weight` in float32, from what `quantise` made of the rows. Add a bias afterwards."""
    (rows, row_scales), (steps, scales) = quantised, map(graph.tensor, rounded(weight, levels))
    zeros = graph.tensor(ZERO), graph.tensor(np.zeros((), np.int8))  # ONNX Runtime may shift the weights, and theirs.
    return graph.op("MatMulIntegerToFloat", rows, steps, row_scales, scales, *zeros, domain="com.microsoft")
