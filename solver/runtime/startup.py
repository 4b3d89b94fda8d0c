"""Speed-ups that affect a whole process, and so are only for processes of our own: the command line and workers."""

import atexit
import gc
import sys
from importlib import import_module
from threading import Event

_WITHOUT_TORCH = Event()


def collect_garbage_rarely() -> None:
    """Imports and batches make many objects and few cycles, so the default threshold of 700 mostly wastes time."""
    gc.set_threshold(100_000, 20, 100)
    atexit.register(gc.freeze)  # nor is there any use in searching the libraries' objects as the process ends


def import_spacy_without_torch() -> None:
    """Ask that spaCy, should a text need it, be imported without torch.

    spaCy imports torch if it is installed, which takes seconds and hundreds of MB that its tokenizer never uses.
    """
    _WITHOUT_TORCH.set()


def import_spacy() -> None:
    if not _WITHOUT_TORCH.is_set() or "torch" in sys.modules or "spacy" in sys.modules:
        import_module("spacy")
        return
    sys.modules["torch"] = None  # type: ignore[assignment]  # makes `import torch` raise ImportError
    try:
        import_module("spacy")
    finally:
        del sys.modules["torch"]
