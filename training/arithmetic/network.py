"""The encoder in torch: a small pretrained DeBERTa with marks added to its input, and scoring heads."""

import json
import re
from functools import cache
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from torch import Tensor, nn

from solver.neural import encoder
from training.arithmetic import objective, packing

PRETRAINED = "cross-encoder/nli-deberta-v3-xsmall"  # Apache 2.0
WIDTH, HEADS, LAYERS, HEAD_WIDTH = 384, 6, 10, 256
COMMONEST = 44_000  # of the pretrained pieces, which are in order of frequency
REACH = 127  # pieces that are further apart count as this far apart
_CHECK_WIDTH = 64
_EPSILON = 1e-7
_SPECIAL = ("[PAD]", "[UNK]", "[CLS]", "[SEP]")
_KEPT = re.compile(r"(##)?([a-z]+|[!-~])")  # no amount reaches the network, so it needs no pieces for numbers
_PARTS = {
    "merge": "attention.output.dense",
    "after_attention": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "after_mixing": "output.LayerNorm",
}


def _as_word_piece(piece: str) -> str:
    if piece.startswith("▁"):
        return piece[1:].lower()
    return f"##{piece}" if piece.isalnum() else piece


@cache
def vocabulary() -> dict[str, int]:
    """The pieces that we keep, in lower case, each with the pretrained row of its commonest spelling."""
    stored = json.loads(Path(hf_hub_download(PRETRAINED, "tokenizer.json")).read_bytes())
    pieces = [piece for piece, _ in stored["model"]["vocab"][:COMMONEST]]
    rows = {piece: pieces.index(piece) for piece in _SPECIAL}
    for row, piece in enumerate(map(_as_word_piece, pieces)):
        if _KEPT.fullmatch(piece):
            rows.setdefault(piece, row)
    return rows


def _by_distance(states: Tensor, distances: Tensor) -> Tensor:
    """Score each piece i against its distance to each piece j, by the skew that solver.neural.deberta explains."""
    _, batch, length, _ = states.shape
    scores = (states.reshape(HEADS, -1, WIDTH // HEADS) @ distances.transpose(1, 2)).reshape(HEADS, batch, -1)
    return scores[:, :, length - 1 : -1].reshape(HEADS, batch, length, -1)[..., :length]


class _Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attend, self.merge = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.after_attention, self.after_mixing = nn.LayerNorm(WIDTH, _EPSILON), nn.LayerNorm(WIDTH, _EPSILON)

    def _project(self, states: Tensor) -> tuple[Tensor, ...]:
        """Queries, keys and values, each as heads x batch x length x width."""
        batch, length, _ = states.shape
        split = self.attend(states).reshape(batch, length, 3, HEADS, WIDTH // HEADS)
        return split.permute(2, 3, 0, 1, 4).contiguous().unbind(0)

    def forward(self, states: Tensor, padding: Tensor, distances: Tensor, opposite: Tensor) -> Tensor:
        scale = (3 * WIDTH // HEADS) ** -0.5
        query, key, value = self._project(states)
        as_query, as_key, _ = (part[:, 0] for part in self._project(distances))
        scores = query @ key.transpose(2, 3) + _by_distance(query, as_key[:, opposite])
        scores = scores + _by_distance(key, as_query).transpose(2, 3)
        context = ((scores * scale + padding).softmax(dim=-1) @ value).permute(1, 2, 0, 3).flatten(2)
        states = self.after_attention(states + self.merge(context))
        return self.after_mixing(states + self.narrow(nn.functional.gelu(self.widen(states))))


class Network(nn.Module):
    distances: Tensor

    def __init__(self) -> None:
        super().__init__()
        file = safe_open(hf_hub_download(PRETRAINED, "model.safetensors"), "pt")

        def stored(name: str) -> Tensor:
            return file.get_tensor(f"deberta.{name}")

        # Frozen, so that words that the training problems lack stay comparable with those that they have. Rounded
        # now as they will be stored, so that training makes up for it.
        pieces = stored("embeddings.word_embeddings.weight")[list(vocabulary().values())]
        self.pieces = nn.Embedding.from_pretrained(torch.from_numpy(packing.rounded_rows(pieces.numpy())), freeze=True)
        self.marks = nn.Embedding.from_pretrained(torch.zeros(2 * encoder.MARKS, WIDTH), freeze=False)
        self.norm = nn.LayerNorm(WIDTH, _EPSILON)
        self.layers = nn.ModuleList(_Layer() for _ in range(LAYERS))
        weights = {}
        for kind in ("weight", "bias"):
            weights[f"norm.{kind}"] = stored(f"embeddings.LayerNorm.{kind}")
            for layer in range(LAYERS):
                name = f"encoder.layer.{layer}"
                thirds = [stored(f"{name}.attention.self.{part}_proj.{kind}") for part in ("query", "key", "value")]
                weights[f"layers.{layer}.attend.{kind}"] = torch.cat(thirds)
                weights |= {
                    f"layers.{layer}.{ours}.{kind}": stored(f"{name}.{theirs}.{kind}")
                    for ours, theirs in _PARTS.items()
                }
        self.load_state_dict(weights, strict=False)
        rows = stored("encoder.rel_embeddings.weight")
        near = rows[len(rows) // 2 - REACH : len(rows) // 2 + REACH + 1]
        gain, bias = stored("encoder.LayerNorm.weight"), stored("encoder.LayerNorm.bias")
        self.register_buffer("distances", nn.functional.layer_norm(near, (WIDTH,), gain, bias, _EPSILON))
        self.own, self.context = nn.Linear(WIDTH, HEAD_WIDTH), nn.Linear(2 * WIDTH, 2 * HEAD_WIDTH)
        self.formulas, self.slots = objective.formula_layer(HEAD_WIDTH), objective.slot_layer(HEAD_WIDTH)
        self.checks = nn.Sequential(nn.Linear(2 * WIDTH, _CHECK_WIDTH), nn.GELU(), nn.Linear(_CHECK_WIDTH, 2))

    def read(self, pieces: Tensor, marks: Tensor) -> Tensor:
        states = self.norm(self.pieces(pieces) + self.marks(marks))
        padding = (pieces == encoder.PAD)[None, :, None].to(states.dtype) * -1e4
        length = pieces.shape[1]
        steps = torch.arange(2 * length)
        distances = self.distances[(steps + 1 - length).clamp(-REACH, REACH) + REACH][None]
        opposite = (2 * length - 2 - steps).clamp(min=0)  # the last row is never read
        for layer in self.layers:
            states = layer(states, padding, distances, opposite)
        return states

    def forward(self, pieces: Tensor, marks: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each problem's formula scores, each piece's slot scores, and two log-odds: astray, and a story."""
        states = self.read(pieces, marks)
        asked = (states * (marks == encoder.MARKS + encoder.QUESTION)[..., None]).sum(dim=1)
        context = self.context(torch.cat([states[:, 0], asked], dim=1))
        whole, shared = context[:, :HEAD_WIDTH], context[:, None, HEAD_WIDTH:]
        # One word is enough to lead a claim astray, so each feature is taken where it is strongest.
        strongest = (states - 1e4 * (marks < encoder.MARKS)[..., None]).amax(dim=1)
        return (
            self.formulas(nn.functional.gelu(whole)),
            self.slots(nn.functional.gelu(self.own(states) + shared)),
            self.checks(torch.cat([states[:, 0], strongest], dim=1)),
        )
