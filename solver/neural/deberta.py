"""Builds the ONNX graph of a DeBERTa-v2 or -v3 classifier straight from its safetensors file, without torch.

It gives the logits that transformers gives, with less work. The projections of the relative positions are constants.
A batch is scored against only the distances that occur in it. After the last layer's attention, only the [CLS] row,
which is all that the classifier reads, is computed.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (gives numpy the bfloat16 that some checkpoints are saved in)
import numpy as np
from safetensors import safe_open

from solver.neural.bundle import GRAPH_FILE, WEIGHTS_FILE
from solver.neural.graph import GraphWriter

# What transformers assumes where config.json is silent.
DEFAULTS = {
    "conv_kernel_size": 0,
    "hidden_act": "gelu",
    "layer_norm_eps": 1e-7,
    "max_position_embeddings": 512,
    "max_relative_positions": -1,
    "norm_rel_ebd": "none",
    "pooler_hidden_act": "gelu",
    "pos_att_type": None,
    "position_biased_input": True,
    "position_buckets": -1,
    "relative_attention": False,
    "share_att_key": False,
    "type_vocab_size": 0,
}
# The design that every DeBERTa-v3 shares. Other variants go through `solver export`.
REQUIRED = {
    "model_type": "deberta-v2",
    "conv_kernel_size": 0,
    "hidden_act": "gelu",
    "norm_rel_ebd": "layer_norm",
    "pooler_hidden_act": "gelu",
    "position_biased_input": False,
    "relative_attention": True,
    "share_att_key": True,
    "type_vocab_size": 0,
}
# Added to the scores of padding. Its exponential is exactly 0, and unlike the type's minimum, which transformers
# uses, it cannot overflow in fp16. Only keys are masked, so no row of a softmax is ever masked whole.
MASKED = -10_000.0


def can_build(config: Mapping[str, Any]) -> bool:
    config = {**DEFAULTS, **config}
    terms = config["pos_att_type"] or []
    return (
        all(config.get(key) == value for key, value in REQUIRED.items())
        and set(terms.split("|") if isinstance(terms, str) else terms) == {"c2p", "p2c"}
        and config.get("embedding_size") in (None, config.get("hidden_size"))
    )


def max_tokens(config: Mapping[str, Any]) -> int:
    return int({**DEFAULTS, **config}["max_position_embeddings"])


def build(
    config: Mapping[str, Any], checkpoint: Path, folder: Path, precision: str, on_layer: Callable[[], object]
) -> None:
    """Write the graph and its weights into `folder`, calling `on_layer` as each layer is done."""
    with safe_open(checkpoint, "numpy") as tensors, (folder / WEIGHTS_FILE).open("wb") as weights:
        graph = GraphWriter(weights, precision)
        network = _Network({**DEFAULTS, **config}, tensors.get_tensor, graph)
        hidden = network.embed()
        layers = config["num_hidden_layers"]
        for number in range(layers):
            hidden = network.layer(hidden, f"deberta.encoder.layer.{number}", last=number == layers - 1)
            on_layer()
        graph.save(folder / GRAPH_FILE, ["input_ids", "attention_mask"], network.classify(hidden))


def position_rows(config: Mapping[str, Any]) -> np.ndarray:
    """The row of the relative embeddings for each distance from -max_tokens to max_tokens."""
    longest, buckets = max_tokens(config), config["position_buckets"]
    reach = config["max_relative_positions"] if config["max_relative_positions"] > 0 else longest
    distance = np.arange(-longest, longest + 1)
    if buckets <= 0:
        return np.clip(distance + reach, 0, 2 * reach - 1)
    # Near distances have a row each, and far ones share rows on a log scale. In float32, to round as torch does.
    near = buckets // 2
    ratio = np.maximum(np.abs(distance), near).astype(np.float32) / near
    far = np.ceil(np.log(ratio) / np.log(np.float32((reach - 1) / near)) * (near - 1)).astype(np.int64) + near
    return np.clip(np.where(np.abs(distance) <= near, distance, far * np.sign(distance)) + buckets, 0, 2 * buckets - 1)


class _Network:
    """Hidden states are (batch, length, width). Inside attention they are (heads, batch, length, head width)."""

    def __init__(self, config: Mapping[str, Any], read: Callable[[str], np.ndarray], graph: GraphWriter) -> None:
        self.read = read
        self.graph = graph
        self.heads = config["num_attention_heads"]
        self.epsilon = config["layer_norm_eps"]
        self.positions = self._normalised_positions()

        padding = graph.op("Sub", graph.floats(1.0), graph.as_float("attention_mask"))
        self.mask = graph.op("Unsqueeze", graph.op("Mul", padding, graph.floats(MASKED)), graph.ints([0, 2]))

        # The embedding rows of the 2 * length distances from 1 - length upwards, and of their opposites.
        self.length = graph.op("Shape", "input_ids", start=1)
        length, one = graph.op("Squeeze", self.length), graph.ints(1)
        distances = graph.op("Range", graph.op("Sub", one, length), graph.op("Add", length, one), one)
        rows, centre = graph.ints(position_rows(config)), graph.ints(max_tokens(config))
        self.rows_ascending = graph.op("Gather", rows, graph.op("Add", centre, distances))
        self.rows_descending = graph.op("Gather", rows, graph.op("Sub", centre, distances))

        # Shapes and bounds for `_by_position`.
        self.skew_start = graph.op("Sub", self.length, graph.ints([1]))
        self.skew_shape = graph.op("Concat", graph.ints([0, 0]), self.length, graph.ints([-1]), axis=0)
        self.flat_shape = graph.op(
            "Concat", graph.ints([0]), graph.op("Shape", "input_ids", end=1), graph.ints([-1]), axis=0
        )

    def embed(self) -> str:
        # The table stays in the checkpoint's fp16 where it can: that is exact, and a third of the model's size.
        table = self.read("deberta.embeddings.word_embeddings.weight")
        stored = self.graph.tensor(table) if table.dtype == np.float16 else self.graph.floats(table)
        words = self.graph.as_float(self.graph.op("Gather", stored, "input_ids"))
        return self._normalise(words, "deberta.embeddings.LayerNorm")

    def layer(self, hidden: str, name: str, last: bool) -> str:
        graph = self.graph
        context = self._attend(hidden, f"{name}.attention.self")
        if last:
            hidden, context = (graph.op("Gather", value, graph.ints([0]), axis=1) for value in (hidden, context))
        hidden = self._add_and_normalise(context, hidden, f"{name}.attention.output")
        inner = graph.op("Gelu", graph.linear(hidden, *self._parameters(f"{name}.intermediate.dense")))
        return self._add_and_normalise(inner, hidden, f"{name}.output")

    def classify(self, hidden: str) -> str:
        graph = self.graph
        pooled = graph.op("Gelu", graph.linear(graph.reshape(hidden, 0, -1), *self._parameters("pooler.dense")))
        return graph.linear(pooled, *self._parameters("classifier"))

    def _attend(self, hidden: str, name: str) -> str:
        graph = self.graph
        to_query, to_key, to_value = (self._parameters(f"{name}.{role}_proj") for role in ("query", "key", "value"))
        # Each of the three terms of a score has one factor made by the query's weights, so the scale goes there.
        # Scaling before the products also keeps them well inside the range of fp16.
        scale = (3 * len(to_query[0]) / self.heads) ** -0.5
        to_query = (to_query[0] * scale, to_query[1] * scale)
        query, key, value = (self._split_heads(graph.linear(hidden, *p)) for p in (to_query, to_key, to_value))

        content = graph.op("MatMul", query, self._swap(key))
        content_to_position = self._by_position(query, to_key, self.rows_descending)
        position_to_content = self._swap(self._by_position(key, to_query, self.rows_ascending))
        scores = graph.op("Add", graph.op("Add", content, content_to_position), position_to_content)
        attention = graph.op("Softmax", graph.op("Add", scores, self.mask), axis=-1)
        context = graph.op("Transpose", graph.op("MatMul", attention, value), perm=[1, 2, 0, 3])
        return graph.reshape(context, 0, 0, -1)

    def _by_position(self, tokens: str, projection: tuple[np.ndarray, np.ndarray], rows: str) -> str:
        """Score token i against the projected embedding of its distance to each token j."""
        graph = self.graph
        weight, bias = projection
        table = (self.positions @ weight.T + bias).reshape(len(self.positions), self.heads, -1).transpose(1, 0, 2)
        needed = graph.op("Transpose", graph.op("Gather", graph.floats(table), rows, axis=1), perm=[0, 2, 1])
        scores = graph.op("MatMul", graph.reshape(tokens, 0, -1, table.shape[2]), needed)
        # Row i has 2 * length scores, and wants those from column length - 1 - i on. Cutting the flat array into
        # rows that are one shorter lines those up, and is much faster than gathering them one by one.
        flat = graph.op("Reshape", scores, self.flat_shape)
        cut = graph.op("Slice", flat, self.skew_start, graph.ints([-1]), graph.ints([2]))
        skewed = graph.op("Reshape", cut, self.skew_shape)
        return graph.op("Slice", skewed, graph.ints([0]), self.length, graph.ints([3]))

    def _split_heads(self, value: str) -> str:
        return self.graph.op("Transpose", self.graph.reshape(value, 0, 0, self.heads, -1), perm=[2, 0, 1, 3])

    def _swap(self, value: str) -> str:
        return self.graph.op("Transpose", value, perm=[0, 1, 3, 2])

    def _add_and_normalise(self, value: str, residual: str, name: str) -> str:
        projected = self.graph.linear(value, *self._parameters(f"{name}.dense"))
        return self._normalise(self.graph.op("Add", projected, residual), f"{name}.LayerNorm")

    def _normalise(self, value: str, name: str) -> str:
        gain, bias = map(self.graph.floats, self._parameters(name))
        return self.graph.op("LayerNormalization", value, gain, bias, epsilon=self.epsilon)

    def _normalised_positions(self) -> np.ndarray:
        table = self.read("deberta.encoder.rel_embeddings.weight").astype(np.float32)
        gain, bias = self._parameters("deberta.encoder.LayerNorm")
        centred = table - table.mean(axis=1, keepdims=True)
        return centred / np.sqrt(centred.var(axis=1, keepdims=True) + self.epsilon) * gain + bias

    def _parameters(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.read(f"{name}.weight").astype(np.float32), self.read(f"{name}.bias").astype(np.float32)
