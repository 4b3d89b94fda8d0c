"""One line that names everything that could change a score, after sacreBLEU."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import solver.weights
from solver.version import __version__
from solver_eval.datasets import Dataset
from solver_eval.examples import Selection

WEIGHTS = Path(solver.weights.__file__).parent


def sign(system: Mapping[str, object], dataset: Dataset, selection: Selection) -> str:
    fields = {"version": __version__, **system, "data": f"{dataset.name}@{dataset.digest}", "split": selection.split}
    if selection.sample is not None:
        fields |= {"sample": selection.sample, "seed": selection.seed}
    return "|".join(f"{name}:{value}" for name, value in fields.items())


def weights_digest(folder: Path = WEIGHTS) -> str:
    """A hash of the names and contents of all the fitted files that ship."""
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if _is_fitted(path)):
        with (folder / name).open("rb") as file:
            digest.update(name.encode() + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]


def _is_fitted(path: Path) -> bool:
    return path.is_file() and path.suffix not in (".py", ".pyc") and not path.name.startswith(".")
