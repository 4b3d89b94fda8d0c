"""Runs the NLI model on what the rules left open, and fuses the two."""

from solver.fusion.alone import model_alone
from solver.fusion.combiner import fuse

__all__ = ["fuse", "model_alone"]
