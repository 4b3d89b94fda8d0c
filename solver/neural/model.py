"""An NLI model, loaded: pairs of texts in, logits out."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from tokenizers import Encoding, Tokenizer

from solver.errors import LimitError, ModelError, SettingsError
from solver.finding import LABELS
from solver.neural.bundle import GRAPH_FILE, TOKENIZER_FILE, Manifest
from solver.neural.devices import choose_gpu
from solver.neural.session import OutOfMemoryError, open_session
from solver.neural.sources import short_name
from solver.neural.store import find_model
from solver.settings import Settings

# Tokens in a batch, padding included. A CPU gains nothing from more, once its caches are full.
CPU_BATCH_TOKENS = 1_024
GPU_BATCH_TOKENS = 32_768
# Running a batch costs about as much as this share of a full one on top of its tokens: the weights are read again.
BATCH_OVERHEAD = 1 / 32

# The inputs that a graph may take, and the field of an encoding that holds each.
INPUT_FIELDS = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}


class NliModel:
    """Safe to share between threads, and to use after a fork."""

    def __init__(self, folder: Path, manifest: Manifest, device: str) -> None:
        self.name = short_name(manifest.source)
        self.precision = manifest.precision
        self.max_tokens = manifest.max_tokens  # of a pair, with its special tokens
        self._pad_id, self._pad_left = manifest.pad_id, manifest.pad_left
        self._columns = [manifest.labels.index(label) for label in LABELS]
        self._batch_tokens = CPU_BATCH_TOKENS if choose_gpu(device) is None else GPU_BATCH_TOKENS
        if self.precision == "int8":
            # One pair at a time, which is no slower. Padding changes the last bit of a sum, and rounding to int8 at
            # every layer magnifies that until a label could depend on its batch.
            self._batch_tokens = 0
        self._session = open_session(folder / GRAPH_FILE, device)
        # Texts are encoded one at a time, since the thread pool behind `encode_batch` does not survive a fork.
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        """The length of each text, without special tokens."""
        return [len(self._tokenizer.encode(text, add_special_tokens=False)) for text in texts]

    def logits(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """One float32 row for each (premise, hypothesis), in the order of LABELS. No text is ever cut short."""
        encodings = [self._tokenizer.encode(premise, hypothesis) for premise, hypothesis in pairs]
        lengths = [len(encoding) for encoding in encodings]
        for position, length in enumerate(lengths):
            if length > self.max_tokens:
                error = LimitError(f"The pair has {length:,} tokens, and the model reads at most {self.max_tokens:,}.")
                error.position = position
                raise error

        result = np.empty((len(pairs), len(LABELS)), np.float32)
        waiting = sorted(range(len(pairs)), key=lengths.__getitem__)
        while waiting:
            size = batch_size((lengths[index] for index in reversed(waiting)), self._batch_tokens)
            batch = waiting[-size:]
            try:
                result[batch] = self._run([encodings[index] for index in batch])
            except OutOfMemoryError:
                if size == 1:
                    raise
                self._batch_tokens = size // 2 * lengths[batch[-1]]
            else:
                del waiting[-size:]
        if not np.isfinite(result).all():
            raise ModelError(f"The model {self.name} gave logits that are not finite in {self.precision}.")
        return result

    def _run(self, encodings: Sequence[Encoding]) -> np.ndarray:
        shape = len(encodings), max(map(len, encodings))
        feeds = {}
        for name in self._session.inputs:
            feeds[name] = np.full(shape, self._pad_id if name == "input_ids" else 0, np.int64)
            for row, encoding in zip(feeds[name], encodings, strict=True):
                start = shape[1] - len(encoding) if self._pad_left else 0
                row[start : start + len(encoding)] = getattr(encoding, INPUT_FIELDS[name])
        return self._session.run(None, feeds)[0][:, self._columns]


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
    """Load the model that the settings name, downloading and converting it if this is its first use."""
    device = settings.device
    if settings.precision == "int8":
        if device.startswith("cuda"):
            raise SettingsError("int8 runs on the CPU only: on a GPU, use --precision fp16 or fp32")
        device = "cpu"
    on_gpu = choose_gpu(device) is not None
    precision = None if settings.precision == "auto" else settings.precision
    return NliModel(*find_model(settings.model, precision, on_gpu), device)
