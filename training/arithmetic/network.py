"""The encoder in torch: a pretrained DeBERTa with marks added to its input, and scoring heads after some layers."""

import json
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor, nn

from solver.neural import encoder
from solver.neural.bundle import TOKENIZER_FILE
from training import deberta
from training.arithmetic import objective
from training.descent import in_bfloat16

HEAD_WIDTH = 256
EMBEDDING_LEVELS = 7  # on each side of zero, which is what four bits hold
COMMONEST = 44_000  # of the pretrained pieces, which are in order of frequency
_CHECK_WIDTH = 64
FROZEN = 2  # The lowest layers are not trained, and the marks are added after them.
_SPECIAL = ("[PAD]", "[UNK]", "[CLS]", "[SEP]")
_KEPT = re.compile(r"(##)?([a-z]+|[!-~])")  # no amount reaches the network, so it needs no pieces for numbers


def _as_word_piece(piece: str) -> str:
    if piece.startswith("▁"):
        return piece[1:].lower()
    return f"##{piece}" if piece.isalnum() else piece


@cache
def vocabulary() -> dict[str, int]:
    """The pieces that we keep, in lower case, each with the row of its commonest spelling in any DeBERTa v3."""
    stored = json.loads(deberta.XSMALL.file(TOKENIZER_FILE).read_bytes())
    pieces = [piece for piece, _ in stored["model"]["vocab"][:COMMONEST]]
    rows = {piece: pieces.index(piece) for piece in _SPECIAL}
    for row, piece in enumerate(map(_as_word_piece, pieces)):
        if _KEPT.fullmatch(piece):
            rows.setdefault(piece, row)
    return rows


def embedding_steps(embeddings: Tensor) -> Tensor:
    """What one level is worth in each row, once it is stored."""
    return embeddings.abs().amax(dim=1, keepdim=True).clamp(min=1e-8) / EMBEDDING_LEVELS


class Spelt(NamedTuple):
    pieces: Tensor  # problem x place, padded
    marks: Tensor
    operands: Tensor  # problem x MOST_OPERANDS: the place of each, padded with 0


class Opinion(NamedTuple):
    formulas: Tensor
    slots: Tensor  # problem x operand x slot
    checks: Tensor  # two log-odds: that the claim is astray, and that the pair is a story


class Heads(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.own, self.context = nn.Linear(width, HEAD_WIDTH), nn.Linear(2 * width, 2 * HEAD_WIDTH)
        self.formulas, self.slots = objective.formula_layer(HEAD_WIDTH), objective.slot_layer(HEAD_WIDTH)
        self.checks = nn.Sequential(nn.Linear(2 * width, _CHECK_WIDTH), nn.GELU(), nn.Linear(_CHECK_WIDTH, 2))

    def forward(self, states: Tensor, spelt: Spelt) -> Opinion:
        asked = (states * (spelt.marks == encoder.MARKS + encoder.QUESTION)[..., None]).sum(dim=1)
        whole, shared = self.context(torch.cat([states[:, 0], asked], dim=1)).split(HEAD_WIDTH, dim=1)
        operands = states.take_along_dim(spelt.operands[..., None], dim=1)
        # One word is enough to lead a claim astray, so each feature is taken where it is strongest.
        strongest = (states - 1e4 * (spelt.marks < encoder.MARKS)[..., None]).max(dim=1).values
        return Opinion(
            self.formulas(nn.functional.gelu(whole)),
            self.slots(nn.functional.gelu(self.own(operands) + shared[:, None])),
            self.checks(torch.cat([states[:, 0], strongest], dim=1)),
        )


class Network(nn.Module):
    def __init__(self, model: deberta.Pretrained, exits: Sequence[int]) -> None:
        """It gives an opinion after each of the numbers of layers in `exits`."""
        super().__init__()
        width, self.exits = model.config["hidden_size"], exits
        # Frozen, so that words that the training problems lack stay comparable with those that they have.
        pieces = model.tensor("deberta.embeddings.word_embeddings.weight")[list(vocabulary().values())]
        # Rounded now as they will be stored, so that training makes up for it.
        pieces = (pieces / embedding_steps(pieces)).round() * embedding_steps(pieces)
        self.pieces = nn.Embedding.from_pretrained(pieces)
        self.norm = model.norm("deberta.embeddings.LayerNorm").requires_grad_(False)
        self.marks = nn.Embedding.from_pretrained(torch.zeros(2 * encoder.MARKS, width), freeze=False)
        self.layers = model.layers(encoder.REACH)[: max(exits)]
        self.layers[:FROZEN].requires_grad_(False)
        self.heads = nn.ModuleList(Heads(width) for _ in exits)

    def forward(self, spelt: Spelt) -> list[Opinion]:
        states = self.norm(self.pieces(spelt.pieces))
        mask, rows = deberta.masking(spelt.pieces == encoder.PAD), deberta.distance_rows(spelt.pieces, encoder.REACH)
        after = []
        with in_bfloat16():
            for number, layer in enumerate(self.layers):
                if number == FROZEN:
                    states = states + self.marks(spelt.marks)
                after.append(states := layer(states, mask, rows))
        return [heads(after[depth - 1].float(), spelt) for depth, heads in zip(self.exits, self.heads, strict=True)]
