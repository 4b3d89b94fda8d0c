"""How much of each source each network is fitted on."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence

from solver.finding import CONTRADICTION
from training.claims.cases import Example
from training.claims.corpus import Row

# At most this many statements. A source that is not named is taken whole.
FOR_RANKER = {"vitaminc": 1_200, "infotabs": 1_600, "tabfact": 2_500, "drop questions": 2_000, "finqa questions": 300}
FOR_RANKER |= {"hitab questions": 2_500}
FOR_WEIGHER = {"vitaminc": 5_500, "infotabs": 5_000, "tabfact": 4_000, "drop questions": 500, "hitab questions": 1_000}
FOR_WEIGHER |= {"finqa questions": 100, "generated": 2_400}
FOR_CHECKER = {"own": 7_400, "own whole_answers": 2_200, "own summaries": 2_200, "own general": 800, "generated": 400}
FOR_CHECKER |= {"vitaminc": 4_000, "infotabs": 3_600, "tabfact": 1_100, "hitab": 900, "ragtruth": 1_100}
FOR_CHECKER |= {"summedits": 600, "tatqa questions": 100, "drop questions": 200, "labelled by large": 700}
_PLAIN_SHARE = 0.3  # of the statements that have no digit, which keep general inference alive
_VARIANT_SHARE = 0.6  # of the false variants of our own statements, which outnumber the true ones
_TRUE_SHARE = {"infotabs": 0.38, "labelled by large": 0.33}  # or else half


def sample(rows: Sequence[Row], limits: Mapping[str, int], seed: int) -> list[Row]:
    """Whole groups at random, in an order that keeps each piece of evidence together so that it is read once."""
    chance = random.Random(seed)
    groups: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in rows:
        if row.is_own and row.truth and row.label == CONTRADICTION and chance.random() > _VARIANT_SHARE:
            continue
        if row.source not in limits or any(map(str.isdigit, row.pair.hypothesis)) or chance.random() < _PLAIN_SHARE:
            groups[row.source, row.group].append(row)
    taken: dict[str, list[Row]] = defaultdict(list)
    for (source, _), group in chance.sample(sorted(groups.items()), len(groups)):
        if len(taken[source]) < limits.get(source, len(rows)):
            taken[source] += group[:12] if source in limits else group
    return sorted((row for own in taken.values() for row in own), key=lambda row: row.pair.passages)


def balanced(examples: Sequence[Example], counts: Mapping[str, int], seed: int) -> list[Example]:
    """So many of each source, about half of them true."""
    chance, pools = random.Random(seed), defaultdict(list)
    for example in examples:
        source = example.row.source
        pools[source if source in counts else source.split()[0], example.row.label == 0].append(example)
    chosen = []
    for source, count in counts.items():
        true = round(count * _TRUE_SHARE.get(source, 0.5))
        for pool, wanted in ((pools[source, True], true), (pools[source, False], count - true)):
            chosen += chance.sample(pool, min(wanted, len(pool)))
    return sorted(chosen, key=lambda example: example.row.pair.passages)
