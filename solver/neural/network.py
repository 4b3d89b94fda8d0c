"""Writes the ONNX graph of a DeBERTa-v3 classifier.

It gives the logits that transformers gives, with less work. The projections of the relative positions are constants.
A batch is scored against only the distances that occur in it. In the last layer only the [CLS] row, which is all that
the classifier reads, is computed.

solver.neural.parameters reads weights back from such graphs, old ones too, by the order of their nodes.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from solver.neural import smoothing
from solver.neural.bundle import GRAPH_FILE, WEIGHTS_FILE
from solver.neural.graph import GraphWriter
from solver.neural.parameters import Layer, Linear, Norm, Parameters

# Added to the scores of padding. Its exponential is exactly 0, and unlike the type's minimum, which transformers
# uses, it cannot overflow in fp16. Only keys are masked, so no row of a softmax is ever masked whole.
MASKED = -10_000.0


def write(parameters: Parameters, folder: Path, precision: str, on_layer: Callable[[], object] = lambda: None) -> None:
    """Write the graph and its weights into `folder`, calling `on_layer` as each layer is done."""
    with (folder / WEIGHTS_FILE).open("wb") as weights:
        graph = GraphWriter(weights, precision)
        network = _Network(parameters, graph, precision == "int8")
        hidden = network.embed()
        for number in range(parameters.depth):
            hidden = network.layer(hidden, parameters.layer(number), is_last=number == parameters.depth - 1)
            on_layer()
        graph.add_output("logits", network.classify(hidden), network.batch, 3)
        graph.save(folder / GRAPH_FILE)


class _Network:
    """Hidden states are (batch, length, width). Inside attention they are (heads, batch, length, head width)."""

    def __init__(self, parameters: Parameters, graph: GraphWriter, is_int8: bool) -> None:
        self.parameters, self.graph, self.is_int8 = parameters, graph, is_int8
        # In int8 a batch is one pair, so it needs no mask. Padding changes the last bit of a sum, and rounding at
        # every layer magnifies that until a label could depend on its batch.
        self.batch: str | int = 1 if is_int8 else "batch"
        self.ids = graph.add_input("input_ids", self.batch, "length")
        self.mask = None if is_int8 else self._mask()

        # The embedding rows of the 2 * length distances from 1 - length upwards, and of their opposites.
        self.length = graph.op("Shape", self.ids, start=1)
        length, one = graph.op("Squeeze", self.length), graph.ints(1)
        distances = graph.op("Range", graph.op("Sub", one, length), graph.op("Add", length, one), one)
        rows, centre = graph.ints(parameters.rows), graph.ints(len(parameters.rows) // 2)
        self.rows_ascending = graph.op("Gather", rows, graph.op("Add", centre, distances))
        self.rows_descending = graph.op("Gather", rows, graph.op("Sub", centre, distances))

        # Shapes and bounds for `_by_position`.
        self.skew_start = graph.op("Sub", self.length, graph.ints([1]))
        self.skew_shape = graph.op("Concat", graph.ints([0, 0]), self.length, graph.ints([-1]), axis=0)
        self.flat_shape = graph.op(
            "Concat", graph.ints([0]), graph.op("Shape", self.ids, end=1), graph.ints([-1]), axis=0
        )

    def embed(self) -> str:
        # The table stays in the checkpoint's fp16 where it can: that is exact, and a third of the model's size.
        table = self.parameters.words
        stored = self.graph.tensor(table) if table.dtype == np.float16 else self.graph.floats(table)
        return self._normalise(self.graph.as_float(self.graph.op("Gather", stored, self.ids)), self.parameters.norm)

    def layer(self, hidden: str, layer: Layer, is_last: bool) -> str:
        graph = self.graph
        if layer.marks is not None:
            marks = graph.op("Gather", graph.floats(layer.marks), graph.add_input("marks", self.batch, "length", 2))
            hidden = graph.op("Add", hidden, graph.op("ReduceSum", marks, graph.ints([2]), keepdims=0))
        if layer.pointer is not None:
            pointers = graph.op("MatMul", hidden, graph.floats(layer.pointer))
            graph.add_output("pointers", pointers, self.batch, "length", layer.pointer.shape[1])
        if is_last:
            first = graph.op("Gather", hidden, graph.ints([0]), axis=1)
            hidden, context = first, self._attend_from_first(first, hidden, layer)
        else:
            context = self._attend(hidden, layer)
        merge, widen, narrow = layer.linears[3:]
        is_rounded = self.is_int8 and not is_last  # One row costs little in fp32.
        [merged] = smoothing.linears(graph, context, merge) if is_rounded else [graph.linear(context, merge)]
        hidden = self._normalise(graph.op("Add", merged, hidden), layer.norms[0])
        if is_rounded:
            mixed = smoothing.feed_forward(graph, hidden, widen, narrow)
        else:
            mixed = graph.linear(graph.op("Gelu", graph.linear(hidden, widen)), narrow)
        return self._normalise(graph.op("Add", mixed, hidden), layer.norms[1])

    def classify(self, hidden: str) -> str:
        graph = self.graph
        pooled = graph.op("Gelu", graph.linear(graph.reshape(hidden, 0, -1), self.parameters.pooler))
        return graph.linear(pooled, self.parameters.classifier)

    def _attend(self, hidden: str, layer: Layer) -> str:
        query, key, value = (self._split_heads(part, layer) for part in self._linears(hidden, *layer.linears[:3]))
        content_to_position = self._by_position(query, layer.as_key, self.rows_descending)
        position_to_content = self._by_position(key, layer.as_query, self.rows_ascending)
        return self._mix(query, key, value, content_to_position, position_to_content)

    def _attend_from_first(self, first: str, hidden: str, layer: Layer) -> str:
        graph = self.graph
        parts = graph.linear(first, layer.linears[0]), *self._linears(hidden, *layer.linears[1:3])
        query, key, value = (self._split_heads(part, layer) for part in parts)
        rows = graph.op("Slice", self.rows_descending, self.skew_start, graph.ints([-1]))  # from distance 0 downwards
        as_key, as_query = (
            graph.op("Unsqueeze", graph.op("Gather", graph.floats(table), rows, axis=1), graph.ints([1]))
            for table in (layer.as_key, layer.as_query)
        )
        content_to_position = graph.op("MatMul", query, self._swap(as_key))
        position_to_content = graph.op("ReduceSum", graph.op("Mul", key, as_query), graph.ints([3]))
        return self._mix(query, key, value, content_to_position, position_to_content)

    def _mix(self, query: str, key: str, value: str, content_to_position: str, position_to_content: str) -> str:
        graph = self.graph
        scores = graph.op("Add", graph.op("MatMul", query, self._swap(key)), content_to_position)
        scores = graph.op("Add", scores, self._swap(position_to_content))
        attention = graph.op("Softmax", graph.op("Add", scores, self.mask) if self.mask else scores, axis=-1)
        context = graph.op("Transpose", graph.op("MatMul", attention, value), perm=[1, 2, 0, 3])
        return graph.reshape(context, 0, 0, -1)

    def _by_position(self, tokens: str, table: np.ndarray, rows: str) -> str:
        """Score token i against the projected embedding of its distance to each token j."""
        graph = self.graph
        needed = graph.op("Transpose", graph.op("Gather", graph.floats(table), rows, axis=1), perm=[0, 2, 1])
        scores = graph.op("MatMul", graph.reshape(tokens, 0, -1, table.shape[2]), needed)
        # Row i has 2 * length scores, and wants those from column length - 1 - i on. Cutting the flat array into
        # rows that are one shorter lines those up, and is much faster than gathering them one by one.
        flat = graph.op("Reshape", scores, self.flat_shape)
        cut = graph.op("Slice", flat, self.skew_start, graph.ints([-1]), graph.ints([2]))
        skewed = graph.op("Reshape", cut, self.skew_shape)
        return graph.op("Slice", skewed, graph.ints([0]), self.length, graph.ints([3]))

    def _linears(self, value: str, *linears: Linear) -> list[str]:
        if self.is_int8:
            return smoothing.linears(self.graph, value, *linears)
        return [self.graph.linear(value, linear) for linear in linears]

    def _mask(self) -> str:
        graph = self.graph
        padding = graph.op(
            "Sub", graph.floats(1.0), graph.as_float(graph.add_input("attention_mask", "batch", "length"))
        )
        return graph.op("Unsqueeze", graph.op("Mul", padding, graph.floats(MASKED)), graph.ints([0, 2]))

    def _split_heads(self, value: str, layer: Layer) -> str:
        return self.graph.op("Transpose", self.graph.reshape(value, 0, 0, len(layer.as_key), -1), perm=[2, 0, 1, 3])

    def _swap(self, value: str) -> str:
        return self.graph.op("Transpose", value, perm=[0, 1, 3, 2])

    def _normalise(self, value: str, norm: Norm) -> str:
        gain, bias = map(self.graph.floats, norm)
        return self.graph.op("LayerNormalization", value, gain, bias, epsilon=self.parameters.epsilon)
