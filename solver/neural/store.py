"""Finds a model ready to run, converting it into the cache on first use."""

import json
import logging
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock
from safetensors import SafetensorError
from tokenizers import Tokenizer
from tqdm import tqdm

from solver.cache import CACHE_VARIABLE, cache_dir
from solver.errors import ModelError
from solver.neural.bundle import FORMAT, TOKENIZER_FILE, Manifest, is_bundle, read_bundle, read_labels, write_bundle
from solver.neural.sources import CHECKPOINT_FILE, CONFIG_FILE, Source, short_name

if TYPE_CHECKING:
    from solver.neural.parameters import Parameters

Change = Callable[["Parameters"], "Parameters"]

_log = logging.getLogger(__name__)


class NeedsExportError(ModelError):
    """The model cannot be converted without torch."""


class UnreadableSourceError(ModelError):
    """One of a model's original files is damaged."""


def find_model(model: str, precision: str | None, on_gpu: bool = False) -> tuple[Path, Manifest]:
    """The folder and manifest of `model`. With no `precision`, the one that suits the device and the model."""
    source = Source.of(model)
    if source.folder and is_bundle(source.folder):
        manifest = read_bundle(source.folder)
        if precision not in (None, manifest.precision):
            raise ModelError(f"The model in {source.folder} was exported in {manifest.precision}, not {precision}.")
        return source.folder, manifest
    if precision is None and on_gpu:
        try:
            return _cached(source, "fp16")
        except NeedsExportError:
            pass  # What torch exports is fp32.
    return _cached(source, precision or "fp32")


def cache_entry(source: Source, precision: str) -> Path:
    return cache_dir() / "models" / f"v{FORMAT}" / f"{source.cache_key()}-{precision}"


def entry_lock(entry: Path) -> FileLock:
    """A lock that the system releases if its holder dies."""
    entry.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(entry.with_name(f".{entry.name}.lock"))


def convert(source: Source, precision: str, folder: Path) -> Manifest:
    """Write a DeBERTa-v3 model into `folder`, without torch. A download that proves damaged is fetched again."""
    try:
        return _convert(source.name, source.fetch, precision, folder)
    except UnreadableSourceError:
        if source.folder:
            raise
    return _convert(source.name, lambda file: source.fetch(file, afresh=True), precision, folder)


def find_int8_original(source: Source) -> tuple[Path, Manifest]:
    """The converted model from which to derive one in int8."""
    old = cache_entry(source, "int8")  # A cache that an earlier release filled may hold nothing else.
    if not is_bundle(cache_entry(source, "fp32")) and (manifest := intact(old)):
        from solver.neural.parameters import Converted

        if Converted(old).parameters():
            return old, manifest
    return _cached(source, "fp32")


def derive(
    original: tuple[Path, Manifest], precision: str, folder: Path, change: Change = lambda parameters: parameters
) -> Manifest:
    """Write a converted model again into `folder`, with a `change` to its weights or in another precision."""
    from solver.neural import network, smoothing
    from solver.neural.parameters import Converted

    converted, manifest = Converted(original[0]), original[1]
    if not (parameters := converted.parameters()):
        raise ModelError(f"{manifest.source} runs only as it is: this needs a DeBERTa-v3 model in fp32.")
    if precision == "int8":
        parameters = smoothing.sampled(parameters, converted)
    network.write(change(parameters), folder, precision)
    shutil.copyfile(converted.folder / TOKENIZER_FILE, folder / TOKENIZER_FILE)
    return replace(manifest, precision=precision)


def filled(entry: Path, fill: Callable[[Path], Manifest]) -> tuple[Path, Manifest]:
    """A cache entry, which `fill` writes unless it is there and sound."""
    try:
        if manifest := intact(entry):  # No lock yet, so that a filled cache may be read-only.
            return entry, manifest
        with entry_lock(entry):
            if manifest := intact(entry):  # Another process made it while this one waited.
                return entry, manifest
            write_bundle(entry, fill)
            return entry, read_bundle(entry)
    except OSError as error:
        raise ModelError(
            f"The model could not be converted into {entry}: {error}. Make room, or set {CACHE_VARIABLE} to a "
            "writable folder."
        ) from error


def intact(entry: Path) -> Manifest | None:
    try:
        return read_bundle(entry)
    except ModelError:
        return None


def _cached(source: Source, precision: str) -> tuple[Path, Manifest]:
    entry = cache_entry(source, precision)
    if precision == "int8":
        return filled(entry, lambda draft: derive(_cached(source, "fp32"), precision, draft))
    return filled(entry, lambda draft: convert(source, precision, draft))


def _convert(name: str, fetch: Callable[[str], Path | None], precision: str, folder: Path) -> Manifest:
    from solver.neural import deberta  # It imports onnx, which a warm cache does without.

    advice = f"Install solver with its `torch` extra, and run `solver export {name}` once: the result needs no torch."

    def needed(file: str) -> Path:
        if path := fetch(file):
            return path
        raise NeedsExportError(f"{name} has no {file}, so it cannot be converted without torch. {advice}")

    if not (config_file := fetch(CONFIG_FILE)):
        raise ModelError(f"{name} holds no model: it has no {CONFIG_FILE}, and was not made by `solver export`.")
    try:
        config = dict(json.loads(config_file.read_bytes()))
        labels = read_labels(config, name)
        if not deberta.can_build(config):
            raise NeedsExportError(
                f"Only DeBERTa-v3 models are converted without torch, and {name} is not one. {advice}"
            )
        _check_tokenizer(tokenizer := needed(TOKENIZER_FILE))
        shutil.copyfile(tokenizer, folder / TOKENIZER_FILE)
        checkpoint = needed(CHECKPOINT_FILE)
        _log.info("converting %s to ONNX, which is needed only once", short_name(name))
        # Like the bar of the download, this one appears only on a terminal.
        with tqdm(total=config["num_hidden_layers"], unit="layer", delay=0.5, disable=None) as progress:
            deberta.build(config, checkpoint, folder, precision, progress.update)
    except (SafetensorError, ValueError, KeyError, TypeError) as error:
        raise UnreadableSourceError(f"The files of {name} are damaged or incomplete: {error}") from error
    return Manifest(name, precision, labels, deberta.max_tokens(config), config.get("pad_token_id") or 0)


def _check_tokenizer(path: Path) -> None:
    try:
        Tokenizer.from_file(str(path))
    except Exception as error:  # tokenizers has no error class of its own.
        raise ValueError(f"{TOKENIZER_FILE}: {error}") from error
