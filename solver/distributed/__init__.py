"""Judges sharded data on a Ray cluster, with one solver in each actor."""

from importlib.util import find_spec

from solver.errors import SettingsError

if not (find_spec("ray") and find_spec("pyarrow")):
    raise SettingsError("running on Ray needs Ray Data: install solver with its `ray` extra")

from solver.distributed.batches import BatchSolver
from solver.distributed.connection import connected
from solver.distributed.job import predict_on_ray

__all__ = ["BatchSolver", "connected", "predict_on_ray"]
