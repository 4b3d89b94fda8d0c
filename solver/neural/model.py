"""An NLI model, loaded: pairs of texts in, logits out."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from solver.errors import LimitError, ModelError, SettingsError
from solver.finding import LABELS
from solver.neural.bundle import GRAPH_FILE, TOKENIZER_FILE, Manifest
from solver.neural.devices import choose_gpu
from solver.neural.session import OutOfMemoryError, Session
from solver.neural.sources import short_name
from solver.neural.store import find_model
from solver.neural.tokens import Inputs, Tokens
from solver.settings import Settings

# Tokens in a batch, padding included. A CPU gains nothing from more, once its caches are full.
CPU_BATCH_TOKENS = 1_024
GPU_BATCH_TOKENS = 32_768
# Running a batch costs about as much as this share of a full one on top of its tokens: the weights are read again.
BATCH_OVERHEAD = 1 / 32

Outputs = tuple[np.ndarray, ...]


class NliModel:
    """Safe to share between threads, and to use after a fork."""

    def __init__(self, folder: Path, manifest: Manifest, device: str) -> None:
        self.name = short_name(manifest.source)
        self.precision = manifest.precision
        self.max_tokens = manifest.max_tokens  # of a pair, with its special tokens
        self._pad_id, self._pad_left = manifest.pad_id, manifest.pad_left
        self._columns = [manifest.labels.index(label) for label in LABELS]
        self.is_on_gpu = choose_gpu(device) is not None
        self._batch_tokens = GPU_BATCH_TOKENS if self.is_on_gpu else CPU_BATCH_TOKENS
        self._session = Session(folder / GRAPH_FILE, device)
        self.tokens = Tokens(folder / TOKENIZER_FILE, manifest.max_tokens)

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        return self.tokens.count_tokens(texts)

    def logits(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """One float32 row for each (premise, hypothesis), in the order of LABELS. No text is ever cut short."""
        outputs = self.run([self.tokens.inputs(*pair) for pair in pairs])
        return np.array([logits for logits, *_ in outputs], np.float32).reshape(-1, len(LABELS))

    def run(self, pairs: Sequence[Inputs]) -> list[Outputs]:
        """Each pair's logits, and whatever else the graph gives."""
        lengths = [len(pair["input_ids"]) for pair in pairs]
        for position, length in enumerate(lengths):
            if length > self.max_tokens:
                error = LimitError(f"The pair has {length:,} tokens, and the model reads at most {self.max_tokens:,}.")
                error.position = position
                raise error

        if self.precision == "int8":  # Its graph reads one pair, so that no label can depend on a batch.
            runs = self._session.run_each([self._feeds([pair]) for pair in pairs])
            return [tuple(rows[0] for rows in self._checked(outputs)) for outputs in runs]

        results: dict[int, Outputs] = {}
        waiting = sorted(range(len(pairs)), key=lengths.__getitem__)
        while waiting:
            size = batch_size((lengths[index] for index in reversed(waiting)), self._batch_tokens)
            batch = waiting[-size:]
            try:
                outputs = self._checked(self._session.run(None, self._feeds([pairs[index] for index in batch])))
            except OutOfMemoryError:
                if size == 1:
                    raise
                self._batch_tokens = size // 2 * lengths[batch[-1]]
            else:
                results.update(zip(batch, zip(*outputs, strict=True), strict=True))
                del waiting[-size:]
        return [results[index] for index in range(len(pairs))]

    def _feeds(self, pairs: Sequence[Inputs]) -> dict[str, np.ndarray]:
        shape = len(pairs), max(len(pair["input_ids"]) for pair in pairs)
        feeds = {}
        for name in self._session.inputs:
            padding = self._pad_id if name == "input_ids" else 0
            feeds[name] = np.full(shape + pairs[0][name].shape[1:], padding, np.int64)
            for padded, row in zip(feeds[name], (pair[name] for pair in pairs), strict=True):
                start = shape[1] - len(row) if self._pad_left else 0
                padded[start : start + len(row)] = row
        return feeds

    def _checked(self, outputs: list[np.ndarray]) -> list[np.ndarray]:
        logits, *others = outputs
        if not np.isfinite(logits).all():
            raise ModelError(f"The model {self.name} gave logits that are not finite in {self.precision}.")
        return [logits[:, self._columns], *others]


def batch_size(lengths: Iterable[int], budget: int) -> int:
    """How many pairs to run together, given their lengths from the longest down: at least one.

    A batch ends when it is full, or when its padding would cost more than starting another.
    """
    rest = iter(lengths)
    size, longest, padding = 1, next(rest), 0
    for length in rest:
        padding += longest - length
        if (size + 1) * longest > budget or padding > budget * BATCH_OVERHEAD:
            break
        size += 1
    return size


def load_model(settings: Settings) -> NliModel:
    return NliModel(*locate_model(settings), device_for(settings))


def locate_model(settings: Settings) -> tuple[Path, Manifest]:
    """The folder and manifest of the settings' model, which is downloaded and converted on its first use."""
    precision = None if settings.precision == "auto" else settings.precision
    return find_model(settings.model, precision, choose_gpu(device_for(settings)) is not None)


def device_for(settings: Settings) -> str:
    if settings.precision != "int8":
        return settings.device
    if settings.device.startswith("cuda"):
        raise SettingsError("int8 runs on the CPU only: on a GPU, use --precision fp16 or fp32")
    return "cpu"
