"""A model whose logits are kept on disk, so that refitting does not run it again."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from solver.neural.model import load_model
from solver.settings import Settings

_CHUNK = 256


class RememberingModel:
    def __init__(self, name: str, folder: Path) -> None:
        self._model = load_model(Settings(model=name))
        self.name, self.max_tokens = self._model.name, self._model.max_tokens
        self._path = folder / f"{name.replace('/', '--')}.jsonl"
        folder.mkdir(parents=True, exist_ok=True)
        self._path.touch()
        with self._path.open(encoding="utf-8") as lines:
            self._known = {(premise, claim): logits for premise, claim, logits in map(json.loads, lines)}

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        return self._model.count_tokens(texts)

    def logits(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._known]
        for first in range(0, len(new), _CHUNK):
            chunk = new[first : first + _CHUNK]
            self._known.update(zip(chunk, self._model.logits(chunk).tolist(), strict=True))
            with self._path.open("a", encoding="utf-8") as file:
                file.writelines(json.dumps([*pair, self._known[pair]]) + "\n" for pair in chunk)
        return np.array([self._known[pair] for pair in pairs], dtype=np.float32).reshape(-1, 3)
