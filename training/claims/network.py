"""The claim checker in torch: `base`, frozen, with adapters, marks and a pointer added."""

import json
from collections.abc import Sequence
from typing import Any, cast

import numpy as np
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from solver.finding import LABELS
from solver.neural import deberta
from solver.neural.bundle import TOKENIZER_FILE, read_labels
from solver.neural.marks import MARKS, Marked
from solver.neural.parameters import LINEAR_PARTS
from solver.neural.sources import CHECKPOINT_FILE, CONFIG_FILE, Source
from training.claims.fit_weigher import Batch, Weigher
from training.descent import CPU_HAS_BFLOAT16

FROZEN_LAYERS = 4  # have no adapters, so that no gradient passes through them. The marks are added after them
RANK, POINTER_WIDTH = 16, 32
FLOAT = torch.bfloat16 if CPU_HAS_BFLOAT16 else torch.float32


def tokenizer(model: str = "base") -> Tokenizer:
    loaded = Tokenizer.from_file(str(Source.of(model).fetch(TOKENIZER_FILE)))
    loaded.no_truncation()
    loaded.no_padding()
    return loaded


class _Adapted(torch.autograd.Function):
    """A frozen linear map plus its adapter. Written out, since autograd would copy and add far more."""

    @staticmethod
    def forward(context: Any, rows: Tensor, down: Tensor, up: Tensor, part: "Adapter") -> Tensor:
        down, up = down.to(FLOAT), up.to(FLOAT)
        narrow = rows @ down
        context.save_for_backward(rows, narrow, down, up)
        context.part = part
        return torch.addmm(part.bias, rows, part.onwards).addmm_(narrow, up)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        rows, narrow, down, up = context.saved_tensors
        of_narrow = gradient @ up.T
        of_rows = (gradient @ context.part.back).addmm_(of_narrow, down.T)
        return of_rows, (of_narrow.T @ rows).T.float(), (narrow.T @ gradient).float(), None


class Adapter(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor, is_frozen: bool) -> None:
        super().__init__()
        self.onwards, self.back, self.bias = weight.T.contiguous().to(FLOAT), weight.to(FLOAT), bias.to(FLOAT)
        self.is_frozen = is_frozen
        if not is_frozen:
            self.down = nn.Parameter(torch.randn(weight.shape[1], RANK) * weight.shape[1] ** -0.5)
            self.up = nn.Parameter(torch.zeros(RANK, weight.shape[0]))

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(0, -2)
        if self.is_frozen:
            return torch.addmm(self.bias, rows, self.onwards).unflatten(0, states.shape[:-1])
        return cast(Tensor, _Adapted.apply(rows, self.down, self.up, self).unflatten(0, states.shape[:-1]))


class Layer(nn.Module):
    def __init__(self, stored: dict[str, Tensor], number: int, positions: Tensor, config: dict) -> None:
        super().__init__()
        name = f"deberta.encoder.layer.{number}"
        self.heads, self.epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        self.parts = nn.ModuleList(
            Adapter(stored[f"{name}.{part}.weight"], stored[f"{name}.{part}.bias"], number < FROZEN_LAYERS)
            for part in LINEAR_PARTS
        )
        self.norms = [
            (stored[f"{name}.{part}.LayerNorm.weight"], stored[f"{name}.{part}.LayerNorm.bias"])
            for part in ("attention.output", "output")
        ]
        # The distances are projected by the frozen weights alone, as they are in the converted model.
        self.as_query, self.as_key = (
            self._split(
                functional.linear(positions, stored[f"{name}.{part}.weight"], stored[f"{name}.{part}.bias"])[None]
            )[:, 0].to(FLOAT)
            for part in LINEAR_PARTS[:2]
        )

    def _split(self, states: Tensor) -> Tensor:
        return states.unflatten(2, (self.heads, -1)).permute(2, 0, 1, 3).contiguous()

    def _by_distance(self, states: Tensor, distances: Tensor) -> Tensor:
        """By the skew that solver.neural.deberta explains."""
        heads, batch, length, width = states.shape
        scores = (states.reshape(heads, -1, width) @ distances.transpose(1, 2)).reshape(heads, batch, -1)
        return scores[:, :, length - 1 : -1].reshape(heads, batch, length, -1)[..., :length]

    def forward(self, states: Tensor, padding: Tensor, rows: tuple[Tensor, Tensor], is_last: bool) -> Tensor:
        to_query, to_key, to_value, merge, widen, narrow = self.parts
        key, value = self._split(to_key(states)), self._split(to_value(states))
        scale, length = (3 * key.shape[3]) ** -0.5, states.shape[1]
        ascending, descending = self.as_query[:, rows[0]] * scale, self.as_key[:, rows[1]]
        if is_last:  # only the first token is read
            states = states[:, :1]
            query = self._split(to_query(states)) * scale
            by_distance = query @ descending[:, None, length - 1 : -1].transpose(2, 3)
            by_distance = by_distance + (key * ascending[:, None, :length].flip(2)).sum(3)[:, :, None]
        else:
            query = self._split(to_query(states)) * scale
            by_distance = self._by_distance(query, descending) + self._by_distance(key, ascending).transpose(2, 3)
        scores = query @ key.transpose(2, 3) + by_distance + padding
        context = (scores.softmax(dim=-1) @ value).permute(1, 2, 0, 3).flatten(2)
        states = functional.layer_norm(states + merge(context), states.shape[2:], *self.norms[0], self.epsilon)
        mixed = narrow(functional.gelu(widen(states)))
        return functional.layer_norm(states + mixed, states.shape[2:], *self.norms[1], self.epsilon)


class Checker(nn.Module):
    def __init__(self, model: str = "base") -> None:
        super().__init__()
        source = Source.of(model)
        config_file, checkpoint = source.fetch(CONFIG_FILE), source.fetch(CHECKPOINT_FILE)
        assert config_file and checkpoint
        self.config = config = {**deberta.DEFAULTS, **json.loads(config_file.read_bytes())}
        self.stored = stored = {name: tensor.float() for name, tensor in load_file(checkpoint).items()}
        self.columns = [read_labels(config, model).index(label) for label in LABELS]
        self.rows = torch.from_numpy(deberta.position_rows(config))
        positions = self._normalised(stored["deberta.encoder.rel_embeddings.weight"], "deberta.encoder.LayerNorm")
        self.layers = nn.ModuleList(Layer(stored, at, positions, config) for at in range(config["num_hidden_layers"]))
        width = config["hidden_size"]
        self.marks = nn.Embedding.from_pretrained(torch.zeros(MARKS, width), freeze=False, padding_idx=0)
        # A figure's first half is set against its option's second half, and the last number scores either alone.
        self.pointer = nn.Parameter(torch.randn(width, 2 * POINTER_WIDTH + 2) * 0.005)
        self.shares = nn.Parameter(torch.tensor([0.7, 0.4]))  # of the network's logits, and of the weigher's
        self.offsets = nn.Parameter(torch.zeros(3))

    def _normalised(self, states: Tensor, name: str) -> Tensor:
        gain, bias = self.stored[f"{name}.weight"], self.stored[f"{name}.bias"]
        return functional.layer_norm(states, gain.shape, gain, bias, self.config["layer_norm_eps"])

    def _dense(self, states: Tensor, name: str) -> Tensor:
        return functional.linear(states, self.stored[f"{name}.weight"], self.stored[f"{name}.bias"])

    def read(self, excerpts: Sequence[Marked]) -> tuple[Tensor, Tensor]:
        """The network's own logits, and each token's pointer vector."""
        ids = pad_sequence([torch.from_numpy(one.ids) for one in excerpts], True, -1)
        marks = pad_sequence([torch.from_numpy(one.marks) for one in excerpts], True)
        padding = ((ids < 0)[None, :, None] * deberta.MASKED).to(FLOAT)
        words = self.stored["deberta.embeddings.word_embeddings.weight"][ids.clamp(min=0)]
        states = self._normalised(words, "deberta.embeddings.LayerNorm").to(FLOAT)
        distances, centre = torch.arange(1 - ids.shape[1], ids.shape[1] + 1), deberta.max_tokens(self.config)
        rows = self.rows[centre + distances], self.rows[centre - distances]
        for number, layer in enumerate(self.layers):
            if number == FROZEN_LAYERS:
                states = states + self.marks(marks).sum(2).to(FLOAT)
            before, states = states, layer(states, padding, rows, layer is self.layers[-1])
        logits = self._dense(functional.gelu(self._dense(states[:, 0].float(), "pooler.dense")), "classifier")
        return logits[:, self.columns], before.float() @ self.pointer

    def forward(self, excerpts: Sequence[Marked], batch: Batch, weigher: Weigher) -> tuple[Tensor, Tensor, Tensor]:
        """The verdict's logits, the network's own, and the logarithm of the chance that each option is meant."""
        own, vectors = self.read(excerpts)
        nudges = torch.zeros(batch.bearings.shape)
        checks = (
            (tokens, *check)
            for tokens, one in zip(vectors, excerpts, strict=True)
            for check in zip(one.figures, one.options, strict=True)
        )
        for at, (tokens, figure, options) in enumerate(checks):
            offered = tokens[options, POINTER_WIDTH:-2] @ tokens[figure, :POINTER_WIDTH] + tokens[options, -2]
            nudges[at, : len(options)] = offered * (torch.tensor(options) >= 0)
            nudges[at, len(options)] = tokens[figure, -1]
        weighed, pointers = weigher(batch, nudges)
        return self.shares[0] * own + self.shares[1] * weighed + self.offsets, own, pointers

    def arrays(self) -> dict[str, np.ndarray]:
        """What ships. Two biases tell the model that the adapters belong to from any other."""
        fingerprint = torch.cat([self.stored["classifier.bias"], self.layers[-1].norms[1][1]])  # type: ignore[index]
        return {name: value.numpy() for name, value in (*self.state_dict().items(), ("fingerprint", fingerprint))}
