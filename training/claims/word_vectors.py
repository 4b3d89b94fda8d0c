"""Small vectors for common words, by which the ranker sees that "sales" may mean "revenue"."""

from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from solver.symbolic.facts.terms import word_terms
from solver.symbolic.reader.tokens import make_word

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"  # Apache 2.0
WORDS, WIDTH = 22_000, 96
_BATCH = 500


def write(path: Path) -> None:
    """Embed each common word alone, and keep the principal components as int8."""
    tokenizer, model = AutoTokenizer.from_pretrained(PRETRAINED), AutoModel.from_pretrained(PRETRAINED)
    by_frequency = sorted(tokenizer.get_vocab().items(), key=lambda item: item[1])
    words = [word for word, _ in by_frequency if word.isascii() and word.isalpha() and len(word) > 2][:WORDS]
    with torch.no_grad():
        batches = (tokenizer(words[at : at + _BATCH], return_tensors="pt") for at in range(0, len(words), _BATCH))
        vectors = torch.cat([model(**batch).last_hidden_state.mean(1) for batch in batches]).numpy()
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -WIDTH:]
    levels = np.rint(127 * vectors / np.abs(vectors).max(1, keepdims=True)).astype(np.int8)
    rows: dict[str, int] = {}
    for at, word in enumerate(words):  # a term has the vector of its commonest word
        for term in word_terms(make_word(word)):
            rows.setdefault(term, at)
    np.savez_compressed(path, terms=np.array(" ".join(rows).encode()), vectors=levels[list(rows.values())])
