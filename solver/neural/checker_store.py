"""Finds the claim checker ready to run, making it from a converted `base` on first use."""

import hashlib
import logging
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solver.cache import cache_dir, is_writable, temporary_cache
from solver.neural import store
from solver.neural.bundle import Manifest, is_bundle, read_bundle
from solver.neural.devices import choose_gpu
from solver.neural.int8 import has_fast_int8
from solver.neural.marks import MARK_NAMES
from solver.neural.model import device_for, locate_model
from solver.neural.sources import Source
from solver.settings import Settings
from solver.weights import CLAIMS, Fitted

RECIPE = 2  # part of an entry's name. Raise it with any change to what is written for the same adapters
EARLIER_KEPT = 1  # entries of other adapters, so that two installed releases can share a cache

_log = logging.getLogger(__name__)


class Located(NamedTuple):
    folder: Path
    manifest: Manifest
    is_adapted: bool  # or else it is another model than `base`, as it is


def shipped_adapters() -> Fitted:
    return Fitted.load(CLAIMS / "checker.npz", MARK_NAMES)


def locate_checker(settings: Settings, weights: Fitted) -> Located:
    source, precision = Source.of(settings.model), _precision(settings)
    exported = (source.folder, read_bundle(source.folder)) if source.folder and is_bundle(source.folder) else None
    if exported and exported[1].precision != "fp32":  # It is rounded already, and runs only so.
        precision = locate_model(settings)[1].precision
    family = store.cache_entry(source, f"checker-{precision}")
    entry = family.with_name(f"{family.name}-{_digest(weights)}")
    if manifest := store.intact(entry):
        return Located(entry, manifest, True)

    from solver.neural.adapters import adapted  # These import onnx, which a warm cache does without.
    from solver.neural.parameters import Converted

    original = exported or (store.find_int8_original(source) if precision == "int8" else locate_model(settings))
    if not np.array_equal(Converted(original[0]).fingerprint(), weights["fingerprint"]):
        is_as_asked = original[1].precision == ("fp32" if settings.precision == "auto" else settings.precision)
        return Located(*(original if is_as_asked else locate_model(settings)), False)

    def fill(draft: Path) -> Manifest:
        _log.info("making the claim checker in %s, which is needed only once", precision)
        _remove_stale(draft.parent, family.name)
        return store.derive(original, precision, draft, lambda parameters: adapted(parameters, weights))

    if not is_writable(entry.parent):  # a read-only cache that holds only the plain model
        entry = temporary_cache() / entry.relative_to(cache_dir())
    return Located(*store.filled(entry, fill), True)


def _precision(settings: Settings) -> str:
    on_gpu = choose_gpu(device_for(settings)) is not None
    if settings.precision != "auto":
        return settings.precision
    if on_gpu:
        return "fp16"
    return "int8" if has_fast_int8() else "fp32"


def _digest(weights: Fitted) -> str:
    digest = hashlib.sha256(f"recipe {RECIPE}".encode())
    for name, array in sorted(weights.items()):
        digest.update(f"{name} {array.shape}".encode() + array.tobytes())
    return digest.hexdigest()[:12]


def _remove_stale(folder: Path, family: str) -> None:
    with suppress(OSError):  # Another process may be removing them too.
        entries = [entry for entry in folder.iterdir() if entry.name.rpartition("-")[0] == family]
        for entry in sorted(entries, key=lambda entry: entry.stat().st_mtime_ns, reverse=True)[EARLIER_KEPT:]:
            shutil.rmtree(entry)
