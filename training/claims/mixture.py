"""How much of each source each network is fitted on."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence

from training.claims.cases import Example
from training.claims.corpus import Row

# At most this many statements. A source that is not named is taken whole.
FOR_RANKER = {"vitaminc": 1_200, "infotabs": 900, "tabfact": 2_500, "drop questions": 2_200, "finqa questions": 500}
FOR_WEIGHER = {"vitaminc": 5_000, "infotabs": 3_000, "tabfact": 4_500, "drop questions": 500, "hitab questions": 1_500}
FOR_WEIGHER |= {"finqa questions": 200, "generated": 3_000}
FOR_CHECKER = {"own": 2_900, "own general": 700, "vitaminc": 1_700, "infotabs": 1_200, "tabfact": 560, "hitab": 500}
FOR_CHECKER |= {"generated": 260, "ragtruth": 500, "summedits": 300, "tatqa questions": 60, "drop questions": 60}
_PLAIN_SHARE = 0.3  # of the statements that have no digit, which keep general inference alive


def sample(rows: Sequence[Row], limits: Mapping[str, int], seed: int) -> list[Row]:
    """Whole groups at random, in an order that keeps each piece of evidence together so that it is read once."""
    chance = random.Random(seed)
    groups: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in rows:
        if row.source not in limits or any(map(str.isdigit, row.pair.hypothesis)) or chance.random() < _PLAIN_SHARE:
            groups[row.source, row.group].append(row)
    taken: dict[str, list[Row]] = defaultdict(list)
    for (source, _), group in chance.sample(sorted(groups.items()), len(groups)):
        if len(taken[source]) < limits.get(source, len(rows)):
            taken[source] += group[:12] if source in limits else group
    return sorted((row for own in taken.values() for row in own), key=lambda row: row.pair.passages)


def balanced(examples: Sequence[Example], counts: Mapping[str, int], seed: int) -> list[Example]:
    """So many of each source, half of them true."""
    chance, pools = random.Random(seed), defaultdict(list)
    for example in examples:
        source = example.row.source
        pools[source if source in counts else source.split()[0], example.row.label == 0].append(example)
    chosen = [
        example
        for source, count in counts.items()
        for is_true in (True, False)
        for example in chance.sample(pools[source, is_true], min(count // 2, len(pools[source, is_true])))
    ]
    return sorted(chosen, key=lambda example: example.row.pair.passages)
