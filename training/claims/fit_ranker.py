"""Fits the ranker. In a true statement, the candidates that come to the claimed value are the ones that are meant."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from solver.symbolic.arithmetic import operations as op
from solver.symbolic.choosers.candidates import ranker
from solver.symbolic.choosers.candidates.checks import SUPPORTS, bearing, may_match, work_out
from solver.symbolic.choosers.candidates.claim import COMPARING, Claim, Target, read_claim
from solver.symbolic.choosers.candidates.overlap import Overlap
from solver.symbolic.choosers.candidates.proposals import Candidate, Proposer
from solver.symbolic.facts.document import read_document
from solver.symbolic.facts.index import FactIndex, index_of, size_of
from solver.weights import Fitted
from training.claims.corpus import Row

WIDTH, SECOND_WIDTH = 96, 32
_LEAST_GROUPS = 25  # that a cue occurs in
_EPOCHS, _BATCH = 4, 64
_COINCIDENCE = 0.03
_LEAST_LIKELIHOOD = 0.002  # so that no one example costs much
_OWN_WEIGHT = 2.0  # our own statements are few, and the closest to what users send


class Example(NamedTuple):
    row: Row
    features: np.ndarray
    cues: list[str]
    gold: np.ndarray  # for each candidate
    coincidence: float


def examples_of(row: Row) -> Iterator[Example]:
    index = index_of(read_document(row.pair.passages))
    claim = read_claim(read_document((row.pair.hypothesis,)).reading, row.pair.borrowed, index.years)
    overlap = Overlap(claim, index)
    for target in claim.targets:
        covers = overlap.covers(target)
        if candidates := Proposer(claim, target, overlap, covers).candidates():
            features, cues = ranker.describe(claim, target, index, covers, candidates)
            gold = _gold(candidates, target, claim, index, row.cells)
            yield Example(row, features.astype(np.float16), cues, gold, _coincidence(target, gold))


def _coincidence(target: Target, gold: np.ndarray) -> float:
    """The chance of such matches if no candidate is meant. Half of all comparisons hold by luck."""
    if not gold.any():
        return 1
    is_vague = not target.is_figure or target.mention.bound
    return min(0.6, 1.2 * float(gold.mean()) + _COINCIDENCE) if is_vague else _COINCIDENCE


def _gold(
    candidates: Sequence[Candidate], target: Target, claim: Claim, index: FactIndex, cells: frozenset[str]
) -> np.ndarray:
    if target.family == COMPARING:
        gaps = [index.sizes[first] - index.sizes[second] for first, second in (c.operands for c in candidates)]
        gold = np.array(gaps) * target.role.direction > 0
    elif not target.is_figure:
        results = [work_out(candidate, target, claim, index) for candidate in candidates]
        gold = np.array([bool(result and bearing(None, result, [], target) == SUPPORTS) for result in results])
    else:
        gold = may_match(np.array([_size(candidate, target, claim, index) for candidate in candidates]), target.mention)
    if cells:
        known = {float(text) for text in cells if text.replace(".", "", 1).removeprefix("-").isdecimal()}
        uses = gold.copy()
        for place in np.flatnonzero(gold).tolist():
            facts = [index.facts[at] for at in candidates[place].operands]
            uses[place] = all(float((fact.mention.value or 0) / fact.scale) in known for fact in facts)
        gold = uses if uses.any() else gold
    # A precise figure that is stated outright is not also a coincidence of arithmetic.
    is_stated = np.array([candidate.operation is op.STATED for candidate in candidates])
    is_precise = len("".join(filter(str.isdigit, target.mention.text)).strip("0")) > 1
    return gold & is_stated if is_precise and (gold & is_stated).any() else gold


def _size(candidate: Candidate, target: Target, claim: Claim, index: FactIndex) -> float:
    """In floats where that will do, since every candidate is wanted here and not just the shortlist."""
    operation, sizes = candidate.operation, [float(index.sizes[at]) for at in candidate.operands]
    if operation is op.STATED:
        return sizes[0]
    if operation.formula and candidate.given is None:
        try:
            return float(operation.formula(*sizes))
        except ZeroDivisionError:
            return np.nan
    result = work_out(candidate, target, claim, index)
    return size_of(result.figure) if result else np.nan


class Ranker(nn.Module):
    def __init__(self, cues: int) -> None:
        super().__init__()
        self.cues = nn.EmbeddingBag(cues, WIDTH, mode="sum")
        nn.init.zeros_(self.cues.weight)
        self.first = nn.Linear(len(ranker.FEATURES), WIDTH)
        self.second = nn.Linear(WIDTH, SECOND_WIDTH)
        self.score = nn.Linear(SECOND_WIDTH, 1)

    def forward(self, batch: Sequence[Example], cues: Sequence[np.ndarray]) -> Tensor:
        """Each example's scores, padded with a low one."""
        sizes = [len(example.gold) for example in batch]
        rows = torch.from_numpy(np.concatenate(cues))
        kept = (torch.rand(len(rows)) > 0.2) / 0.8 if self.training else None
        by_cues = self.cues(rows, torch.tensor([0, *map(len, cues[:-1])]).cumsum(0), kept)
        features = torch.from_numpy(np.concatenate([example.features for example in batch])).float()
        hidden = (self.first(features) + by_cues.repeat_interleave(torch.tensor(sizes), 0)).relu()
        scores = self.score(self.second(hidden).relu())[:, 0]
        return nn.utils.rnn.pad_sequence(list(scores.split(sizes)), batch_first=True, padding_value=-1e4)


def fit(examples: Sequence[Example], seed: int) -> Fitted:
    torch.manual_seed(seed)
    usable = [example for example in examples if not example.row.is_held_out]
    groups = Counter(cue for cue, _ in {(cue, example.row.group) for example in usable for cue in example.cues})
    vocabulary = {cue: at for at, cue in enumerate(sorted(cue for cue, n in groups.items() if n >= _LEAST_GROUPS))}
    cues = [np.array(sorted({vocabulary[c] for c in e.cues if c in vocabulary}), np.int64) for e in usable]
    network = Ranker(len(vocabulary))
    dense = [parameter for name, parameter in network.named_parameters() if not name.startswith("cues")]
    parts: list[dict] = [{"params": dense}, {"params": list(network.cues.parameters()), "weight_decay": 1.0}]
    optimiser = torch.optim.AdamW(parts)
    steps = _EPOCHS * -(-len(usable) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [6e-3, 2e-3], total_steps=steps, pct_start=0.1)
    for _ in range(_EPOCHS):
        for places in torch.randperm(len(usable)).split(_BATCH):
            batch = [usable[at] for at in places]
            chances = nn.functional.pad(network(batch, [cues[at] for at in places]), (1, 0)).softmax(1)  # "none" first
            gold = nn.utils.rnn.pad_sequence([torch.from_numpy(example.gold) for example in batch], batch_first=True)
            by_luck = chances[:, 0] * torch.tensor([example.coincidence for example in batch])
            losses = -((chances[:, 1:] * gold).sum(1) + by_luck + _LEAST_LIKELIHOOD).log()
            weights = torch.tensor([_OWN_WEIGHT if example.row.is_own else 1.0 for example in batch])
            optimiser.zero_grad()
            (losses * weights).mean().backward()
            optimiser.step()
            schedule.step()
    return Fitted({name: value.numpy() for name, value in network.state_dict().items()}, list(vocabulary))


def recall(weights: Fitted, examples: Sequence[Example], places: Sequence[int] = (1, 10)) -> dict[str, list[float]]:
    """By source: how many figures, and the share with a right candidate at all, and within each of `places`."""
    ranks = defaultdict(list)
    for example in examples:
        scores = ranker.scores(weights, ranker.Described(example.features.astype(np.float32), example.cues))
        rank = (scores > scores[example.gold].max()).sum() if example.gold.any() else np.inf
        ranks[example.row.family].append(rank)
    return {
        source: [len(found), *(float(np.mean(np.array(found) < place)) for place in (np.inf, *places))]
        for source, found in sorted(ranks.items())
    }
