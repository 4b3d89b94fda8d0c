"""A converted model on disk: a graph, its weights, a tokenizer, and a manifest that vouches for them.

The cache and `solver export` share this format.
"""

import json
import shutil
import zlib
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from solver.errors import ModelError
from solver.files.labels import label_named
from solver.finding import LABELS

FORMAT = 1
MANIFEST_FILE = "solver-model.json"
GRAPH_FILE = "model.onnx"
WEIGHTS_FILE = "model.onnx.data"
TOKENIZER_FILE = "tokenizer.json"
FILES = {MANIFEST_FILE, GRAPH_FILE, WEIGHTS_FILE, TOKENIZER_FILE}


@dataclass(frozen=True, slots=True)
class Manifest:
    source: str  # the hub id or the folder that the model was made from
    precision: str
    labels: list[str]  # of the graph's outputs, in their order
    max_tokens: int
    pad_id: int
    pad_left: bool = False


def read_labels(config: Mapping[str, Any], source: str) -> list[str]:
    """Our name for each output of a classifier, from the `id2label` of its configuration."""
    names = {int(index): str(name) for index, name in (config.get("id2label") or {}).items()}
    labels = [label_named(names.get(index, "")) for index in range(len(names))]
    if sorted(labels) != sorted(LABELS):
        raise ModelError(
            f"{source} is not a three-way NLI model: its labels are {list(names.values())}. If it is one, name "
            "entailment, neutral and contradiction under id2label in its config.json."
        )
    return labels


def write_bundle(folder: Path, fill: Callable[[Path], Manifest]) -> None:
    """Have `fill` write a model's files, and replace `folder` with them only once all are there.

    The caller sees to it that no other process is writing the same folder.
    """
    draft = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(draft, ignore_errors=True)  # left by a process that was killed
    draft.mkdir(parents=True)
    try:
        manifest = fill(draft)
        checksums = {file.name: _checksum(file) for file in sorted(draft.iterdir())}
        fields = asdict(manifest)
        record = {"format": FORMAT, "model": fields, "model_crc32": _fields_checksum(fields), "crc32": checksums}
        (draft / MANIFEST_FILE).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
        if folder.exists():
            shutil.rmtree(folder)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def is_bundle(folder: Path) -> bool:
    return (folder / MANIFEST_FILE).is_file()


def read_bundle(folder: Path) -> Manifest:
    """Read the manifest, and check every file against it: damaged weights would load, and give wrong answers."""
    try:
        record = json.loads((folder / MANIFEST_FILE).read_bytes())
        if record["format"] != FORMAT:
            raise ModelError(
                f"The model in {folder} is in format {record['format']}, and this version of solver reads format "
                f"{FORMAT}. Upgrade solver, or export the model again."
            )
        if _fields_checksum(record["model"]) != record["model_crc32"]:
            raise ValueError(f"{MANIFEST_FILE} has changed")
        for name in {GRAPH_FILE, TOKENIZER_FILE, *record["crc32"]}:
            if _checksum(folder / name) != record["crc32"][name]:
                raise ValueError(f"{name} has changed")
        return Manifest(**record["model"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"The model in {folder} is damaged ({error}). Export or copy it again.") from error


def _fields_checksum(fields: Mapping[str, Any]) -> int:
    return zlib.crc32(json.dumps(fields, sort_keys=True).encode())


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
