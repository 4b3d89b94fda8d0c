"""Pairs without figures that `large` labels, so that the checker keeps its general inference."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np
import torch

from solver.finding import LABELS
from solver.neural.marks import Marked
from solver.pair import Pair
from training.claims.corpus import Row
from training.claims.network import Checker, tokenizer

SOURCE = "labelled by large"
_TRIED, _KEPT_OF_A_LABEL, _BATCH = 1_600, 270, 40
_SURE = 0.9
_SHARED_WORDS = 0.4, 0.8  # fewer make a pair plainly neutral, and more make it a copy


def _pairs(rows: Sequence[Row], chance: random.Random) -> Iterator[tuple[str, str, str]]:
    """For each piece of evidence, two statements about it: one will be the other's premise."""
    groups = defaultdict(set)
    for row in rows:
        if row.source in ("infotabs", "vitaminc") and not any(map(str.isdigit, row.pair.hypothesis)):
            groups[row.group].add(row.pair.hypothesis)
    for group, texts in groups.items():
        words = {text: set(text.lower().split()) for text in sorted(texts)}
        least, most = _SHARED_WORDS
        alike = [(a, b) for a, b in permutations(words, 2) if least < len(words[a] & words[b]) / len(words[b]) < most]
        if alike:
            yield group, *chance.choice(alike)


@torch.no_grad()
def labelled_rows(rows: Sequence[Row], seed: int) -> list[Row]:
    chance, model, tokens = random.Random(seed), Checker("large"), tokenizer("large")
    pairs = list(_pairs(rows, chance))
    pairs = sorted(chance.sample(pairs, min(_TRIED, len(pairs))), key=lambda pair: len(pair[1] + pair[2]))
    by_label: list[list[Row]] = [[] for _ in LABELS]
    for batch in (pairs[at : at + _BATCH] for at in range(0, len(pairs), _BATCH)):
        encoded = [np.array(tokens.encode(premise, claim).ids) for _, premise, claim in batch]
        logits, _ = model.read([Marked(ids, np.zeros((len(ids), 2), np.int64), [], []) for ids in encoded])
        for (group, premise, claim), chances in zip(batch, logits.softmax(1).numpy(), strict=True):
            if chances[label := int(chances.argmax())] >= _SURE:
                by_label[label].append(Row(SOURCE, group, Pair((premise,), claim), label))
    return [row for own in by_label for row in chance.sample(own, min(_KEPT_OF_A_LABEL, len(own)))]
