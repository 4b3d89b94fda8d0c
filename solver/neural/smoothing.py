"""Fits int8 to DeBERTa, a few of whose channels are many times the size of the rest and would use up every level.

Before they are rounded, channels are centred, scaled, and rotated in blocks, which spreads each peak over its block.
The weights undo all that. The centres and sizes come from one pass over a fixed text. They set only how finely a
channel is rounded: nothing is clipped, however unlike that text a pair is.
"""

import math
from dataclasses import replace

import numpy as np
from onnx import helper
from tokenizers import Tokenizer

from solver.neural import int8
from solver.neural.bundle import GRAPH_FILE, TOKENIZER_FILE
from solver.neural.graph import GraphWriter
from solver.neural.parameters import LINEAR_PARTS, Converted, Layer, Linear, Parameters
from solver.neural.session import Session

LOUD_NEURONS = 16  # of a layer's feed-forward part
QUIETEST = 0.1  # of the mean reach, added to each channel's: one that is quiet on this text may not be on others
TINY = 1e-6
BLOCK, INNER_BLOCK = 64, 32  # channels that are rotated together, in fp32; fewer of the many that Gelu gives
TYPICAL_PAIR = (
    "Tarn Yards launched 14 ferries in 2024, up from 10 a year earlier, and its rival Orsa did not say how many it had "
    "built. Net income, 2019: $4,320 million; margin: 12.5%. In the primary trial, 31 of 120 patients on the drug "
    'reported nausea (cohort 2). "We will be back," the coach told reporters after her team lost 3-1 on Saturday. '
    "Born: 7 March 1961, Lisbon. Height: 1.82 m. The hotel has free parking, but guests complained of the noise.",
    "Tarn's launches were up by more than 40% in 2024, while Orsa fell behind.",
)


def sampled(parameters: Parameters, converted: Converted) -> Parameters:
    """The parameters, with what each layer's linear maps get when the converted model reads a typical pair."""
    names = [product.input[0] for product in converted.products]
    model = type(converted.model).FromString(converted.model.SerializeToString())
    distinct = list(dict.fromkeys(names))
    model.graph.output.extend(map(helper.make_empty_tensor_value_info, distinct))
    tokenizer = Tokenizer.from_file(str(converted.folder / TOKENIZER_FILE))
    tokenizer.no_padding()
    tokenizer.enable_truncation(len(parameters.rows) // 2)
    ids = np.array([tokenizer.encode(*TYPICAL_PAIR).ids], np.int64)
    session = Session(converted.folder / GRAPH_FILE, "cpu", model.SerializeToString())
    values = dict(zip(distinct, session.run(distinct, {"input_ids": ids, "attention_mask": ids * 0 + 1}), strict=True))

    def layer(number: int) -> Layer:
        plain, own = parameters.layer(number), names[number * len(LINEAR_PARTS) :]
        linears = (one._replace(sample=values[name][0]) for one, name in zip(plain.linears, own, strict=False))
        return plain._replace(linears=tuple(linears))

    return replace(parameters, layer=layer)


def linears(graph: GraphWriter, value: str, *maps: Linear) -> list[str]:
    """Each map of one (1, tokens, inputs) value, which is rounded once for all."""
    sample = _sample(maps[0])
    centre = np.median(sample, axis=0)
    reach = np.abs(sample - centre).max(axis=0)
    pull = np.sqrt(np.mean(np.square(np.hstack([one.weight / (one.weight.std(axis=0) + TINY) for one in maps])), 1))
    # The value and the weights each take half of a channel's excess (SmoothQuant, Xiao et al. 2023).
    sizes = np.sqrt((reach + QUIETEST * reach.mean() + TINY) / (pull + TINY))
    centred = graph.op("Sub", graph.reshape(value, -1, len(sizes)), graph.floats(centre))
    rotation = _Rotation(len(sizes), BLOCK)
    rows = int8.quantise(graph, rotation.of_value(graph, graph.op("Mul", centred, graph.floats(1 / sizes))))
    products = (int8.product(graph, rows, rotation.of_weight(one.weight * sizes[:, None])) for one in maps)
    biases = (graph.floats((one.bias + centre @ one.weight)[None, None]) for one in maps)
    return [graph.op("Add", *terms) for terms in zip(products, biases, strict=True)]


def feed_forward(graph: GraphWriter, value: str, widen: Linear, narrow: Linear) -> str:
    """`narrow(gelu(widen(value)))`. The neurons that make the outliers stay in fp32."""
    sample = _sample(narrow)
    loud = np.argsort(-sample.max(axis=0) * narrow.weight.std(axis=1), kind="stable")[:LOUD_NEURONS]
    is_quiet = ~np.isin(np.arange(len(widen.bias)), loud)
    [inner] = linears(graph, value, widen._replace(weight=widen.weight * is_quiet, bias=widen.bias * is_quiet))
    rotation = _Rotation(len(is_quiet), INNER_BLOCK)
    weight = rotation.of_weight(narrow.weight * is_quiet[:, None])
    bulk = int8.product(graph, int8.quantise(graph, rotation.of_value(graph, graph.op("Gelu", inner))), weight)
    # Gelu's results are not centred, so the weights' rounding errors would shift every token alike.
    mean = rotation.of_weight((sample.mean(axis=0) * is_quiet)[:, None])[:, 0]
    lost = mean @ (weight - np.multiply(*int8.rounded(weight)))
    few = graph.op("Gelu", graph.linear(value, Linear(widen.weight[:, loud], widen.bias[loud])))
    return graph.op("Add", graph.linear(few, Linear(narrow.weight[loud], narrow.bias + lost)), bulk)


class _Rotation:
    """A Hadamard matrix with random signs, for each block of channels (QuaRot, Ashkboos et al. 2024)."""

    def __init__(self, width: int, block: int) -> None:
        self.width, self.block = width, math.gcd(width, block)
        matrix = np.ones((1, 1))
        while len(matrix) < self.block:
            matrix = np.kron([[1, 1], [1, -1]], matrix) / math.sqrt(2)
        self.matrix = (matrix * np.random.default_rng(0).choice([-1, 1], (self.block, 1))).astype(np.float32)

    def of_value(self, graph: GraphWriter, value: str) -> str:
        """As (tokens, width)."""
        rotated = graph.op("MatMul", graph.reshape(value, -1, self.block), graph.floats(self.matrix))
        return graph.reshape(rotated, -1, self.width)

    def of_weight(self, weight: np.ndarray) -> np.ndarray:
        return (self.matrix.T @ weight.reshape(-1, self.block, weight.shape[1])).reshape(weight.shape)


def _sample(linear: Linear) -> np.ndarray:
    assert linear.sample is not None, "int8 needs parameters from `sampled`"
    return linear.sample
