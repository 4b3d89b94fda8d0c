"""How much of each source each network is fitted on."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence

from training.claims.corpus import Row

# At most this many statements. A source that is not named is taken whole.
FOR_RANKER = {"vitaminc": 3_000, "infotabs": 1_500, "tabfact": 4_500, "drop questions": 3_500}
FOR_WEIGHER = {"vitaminc": 6_000, "infotabs": 3_500, "tabfact": 7_000, "drop questions": 900, "hitab questions": 2_500}
FOR_WEIGHER |= {"finqa questions": 600}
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
