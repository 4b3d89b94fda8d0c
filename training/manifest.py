"""Writes solver/weights/manifest.json: each fitted file's hash, and what it came from."""

import hashlib
import json
from pathlib import Path
from typing import Any

from solver.neural.sources import NAMED_MODELS, REVISIONS
from solver.weights import CLAIMS, FORMAT, WORD_PROBLEMS

PATH = CLAIMS.parent / "manifest.json"
ENCODER_START = "cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24"  # and its commit
_PUBLIC = ["VitaminC", "InfoTabS", "TabFact", "Logic2Text", "HiTab", "TAT-QA", "FinQA", "DROP", "RAGTruth", "SummEdits"]
_SOURCES = {
    CLAIMS: {
        "command": "python -m training.claims",
        "pretrained": [f"{NAMED_MODELS['base']}@{REVISIONS['base']}", "sentence-transformers/all-MiniLM-L6-v2"],
        "fitted_on": ["our own model-labelled claims", *_PUBLIC],
    },
    WORD_PROBLEMS: {
        "command": "python -m training.arithmetic",
        "pretrained": ["@".join(ENCODER_START)],
        "fitted_on": ["our own model-labelled stories and claims", "GSM8K", "VitaminC"],
    },
}


def contents() -> dict[str, Any]:
    folders = {
        folder.name: {**sources, "sha256": {file.name: _hash(file) for file in sorted(folder.iterdir())}}
        for folder, sources in _SOURCES.items()
    }
    return {"format": FORMAT, **folders}


def _hash(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def write() -> None:
    PATH.write_text(json.dumps(contents(), indent=2) + "\n", encoding="utf-8")
