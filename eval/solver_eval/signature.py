"""One line that names everything that could change a score, after sacreBLEU."""

from collections.abc import Mapping

from solver.version import __version__
from solver_eval.datasets import Dataset
from solver_eval.examples import Selection


def sign(system: Mapping[str, object], dataset: Dataset, selection: Selection) -> str:
    fields = {"version": __version__, **system, "data": f"{dataset.name}@{dataset.digest}", "split": selection.split}
    if selection.sample is not None:
        fields |= {"sample": selection.sample, "seed": selection.seed}
    return "|".join(f"{name}:{value}" for name, value in fields.items())
