"""The options that every stage shares."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    mode: str = "hybrid"  # hybrid, symbolic or neural
    model: str = "base"  # base, large, a hub id or a folder
    device: str = "auto"  # auto, cpu, cuda or cuda:N
    precision: str = "auto"  # auto is fp32 on a CPU and fp16 on a GPU
    min_confidence: float = 0.0
    workers: int = 1
    tolerance: float = 1.0  # scales how far a hedge widens a value
    unit_slip: bool = True
    decimal_comma: bool = False
