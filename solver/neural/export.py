"""Converts any three-way NLI model of transformers to ONNX, and checks the result against torch."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from solver.errors import ModelError
from solver.finding import LABELS
from solver.neural import bundle, store
from solver.neural.bundle import Manifest
from solver.neural.model import NliModel
from solver.neural.sources import CONFIG_FILE, Source
from solver.neural.tokens import INPUT_FIELDS

TOLERANCE = 1e-3
USUAL_MAX_TOKENS = 512  # for a model that states no limit
UNSTATED = 1_000_000  # transformers marks a missing limit with a huge number

TRACED_PAIRS = [("The shed holds 14 bikes.", "It holds more than ten."), ("Tea is 2 euros.", "Tea is free.")]
# These differ from the traced pairs in number and length, to catch a shape that was frozen into the graph.
CHECKED_PAIRS = [
    ("The pier is 2 km long.", "The pier is 2,000 m long."),
    ("Mira had 12 plums, and gave 5 away.", "Mira has 9 plums."),
    ("The night ferry, which carried 310 people, docked 25 minutes late. " * 3, "About 300 people were aboard."),
    ("It rained.", "It was dry."),
    ("Sales rose by 4% in March.", "Sales rose in the spring."),
]


def export(model: str, output: Path | None = None) -> tuple[Path, float]:
    """Convert `model` into the folder `output`, or else into the cache, where the same name will find it.

    Returns the folder, and the largest difference from torch's logits.
    """
    source = Source.of(model)
    if output is not None:
        output = output.resolve()
        _check_replaceable(output)
    original = _Original(source)
    differences = []

    def fill(draft: Path) -> Manifest:
        try:
            manifest = store.convert(source, "fp32", draft)  # The graph built by hand is the faster one.
        except store.NeedsExportError:
            manifest = original.trace(draft)
        differences.append(original.compare(NliModel(draft, manifest, "cpu")))
        return manifest

    if output is None:
        output = store.cache_entry(source, "fp32")
        with store.entry_lock(output):
            bundle.write_bundle(output, fill)
    else:
        bundle.write_bundle(output, fill)
    return output, differences[0]


def _check_replaceable(folder: Path) -> None:
    if not folder.exists():
        return
    names = {file.name for file in folder.iterdir()}
    if names and not (bundle.is_bundle(folder) and names <= bundle.FILES):
        raise ModelError(f"{folder} holds files that `solver export` did not write. Name a new or empty folder.")


class _Original:
    """The model as transformers runs it."""

    def __init__(self, source: Source) -> None:
        self.name = source.name
        options: dict[str, Any] = {"trust_remote_code": False, **source.hub_options()}
        try:
            source.fetch(CONFIG_FILE)  # With no network, this fails sooner than transformers, and says what to do.
            config = transformers.AutoConfig.from_pretrained(source.name, **options)
            self.labels = bundle.read_labels(config.to_dict(), source.name)
            if not any(map(source.fetch, ("model.safetensors", "model.safetensors.index.json"))):
                raise ModelError(f"{source.name} has no safetensors weights. Pickles can run code, so are not loaded.")
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(source.name, **options)
            self.network, report = transformers.AutoModelForSequenceClassification.from_pretrained(
                source.name,
                use_safetensors=True,
                dtype=torch.float32,
                attn_implementation="eager",
                output_loading_info=True,
                **options,
            )
        except ModelError:
            raise
        except Exception as error:  # Each library under transformers raises its own.
            raise ModelError(f"transformers could not load {source.name}: {error}") from error
        if missing := sorted(report["missing_keys"]):  # transformers fills them with random numbers.
            raise ModelError(f"The weights of {source.name} are incomplete: {', '.join(missing[:3])} not found.")
        if not self.tokenizer.is_fast or self.tokenizer.pad_token_id is None:
            raise ModelError(f"{source.name} needs a tokenizer that has a padding token and fits in a tokenizer.json.")

    def trace(self, folder: Path) -> Manifest:
        premises, hypotheses = map(list, zip(*TRACED_PAIRS, strict=True))
        encoded = self.tokenizer(premises, hypotheses, padding=True, return_tensors="pt")
        names = [name for name in INPUT_FIELDS if name in encoded]
        free = {0: torch.export.Dim.DYNAMIC, 1: torch.export.Dim.DYNAMIC}
        try:
            with warnings.catch_warnings(action="ignore"):
                program = torch.onnx.export(
                    _Logits(self.network, names).eval(),
                    tuple(encoded[name] for name in names),
                    input_names=names,
                    output_names=["logits"],
                    dynamic_shapes=((free,) * len(names),),
                    dynamo=True,
                    verbose=False,
                )
        except torch.onnx.OnnxExporterError as error:
            reason = str(error.__cause__ or error).partition("\n")[0]
            raise ModelError(f"torch could not export {self.name}: {reason}") from error
        assert program is not None
        program.save(folder / bundle.GRAPH_FILE, external_data=True)
        self.tokenizer.backend_tokenizer.save(str(folder / bundle.TOKENIZER_FILE))
        pad_left = self.tokenizer.padding_side == "left"
        return Manifest(self.name, "fp32", self.labels, self._max_tokens(), self.tokenizer.pad_token_id, pad_left)

    def compare(self, converted: NliModel) -> float:
        """The largest difference between torch's logits, pair by pair, and those of a padded batch in ONNX."""
        with torch.no_grad():
            rows = [self.network(**self.tokenizer(*pair, return_tensors="pt")).logits[0] for pair in CHECKED_PAIRS]
        expected = torch.stack(rows).numpy()[:, [self.labels.index(label) for label in LABELS]]
        difference = float(np.abs(converted.logits(CHECKED_PAIRS) - expected).max())
        if not difference <= TOLERANCE:
            raise ModelError(f"The ONNX graph of {self.name} is off by {difference:.2g} from torch, so was not kept.")
        return difference

    def _max_tokens(self) -> int:
        positions = getattr(self.network.config, "max_position_embeddings", 0)
        table = getattr(getattr(self.network.base_model, "embeddings", None), "position_embeddings", None)
        if (padding_row := getattr(table, "padding_idx", None)) is not None:
            positions -= padding_row + 1  # RoBERTa and its kin number their positions from after that row.
        stated = [limit for limit in (positions, self.tokenizer.model_max_length) if 0 < limit < UNSTATED]
        return min(stated, default=USUAL_MAX_TOKENS)


class _Logits(torch.nn.Module):
    def __init__(self, network: torch.nn.Module, names: list[str]) -> None:
        super().__init__()
        self.network = network
        self.names = names

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return self.network(**dict(zip(self.names, inputs, strict=True))).logits
