"""What one run of `solver bench` is to measure."""

from dataclasses import dataclass

MEASURES = {
    "start-up": "--help, and a first symbolic verdict",
    "symbolic": "one process on the main benchmark",
    "workers": "symbolic mode with workers on distinct pairs",
    "hybrid": "the default mode on the main benchmark",
    "neural": "the model alone, and the peer's",
    "real": "the default mode on real claims",
    "ceiling": "real claims with the networks' time left out",
    "memory": "a long run against one a tenth as long",
    "stages": "where the time goes",
    "latency": "one warm check()",
}
ON_REAL_CLAIMS = frozenset({"real", "ceiling"})
ON_THE_BENCHMARK = frozenset(MEASURES) - ON_REAL_CLAIMS - {"start-up"}
BESIDE_THE_PEER = frozenset({"workers", "hybrid", "neural"})  # on the benchmark's pairs
SCALE = 10  # the long run has this many times the pairs of the short one


@dataclass(frozen=True, kw_only=True)
class Plan:
    measures: tuple[str, ...]
    model: str
    peer_model: str
    device: str
    workers: int
    pairs: int
    benchmark_pairs: int | None
    model_pairs: int
    memory_pairs: int | None
    real_pairs: int
    real_peer_pairs: int | None
    ceiling_pairs: int
    repeats: int
    million: bool
    peer: bool

    def has(self, *measures: str) -> bool:
        """Whether any of these is asked for."""
        return not set(measures).isdisjoint(self.measures)
