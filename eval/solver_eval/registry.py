"""The named data: the benchmark of Mahendra et al. (2025), as its repository lays it out, and our unfitted sets."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from solver.errors import SettingsError

_COMMIT = "0cb333c82b1e639711afe54acb3370a05bc66be4"
_ARITHMETIC_COMMIT = "dd95c813c2c8ed16d60b44383c43276a6878e8e7"


class Source(NamedTuple):
    subtask: str
    path: str  # under the repository's data/ folder
    counts: tuple[int, int, int]  # of entailment, neutral and contradiction, from the paper's Table 2
    commit: str = _COMMIT

    @property
    def stem(self) -> str:
        return PurePosixPath(self.path).stem


_VARIANTS = "number_representation_variation"
_FORMS = ("num", "word", "mixed")

SOURCES = (
    Source("arithmetic", "numeracy_nli/basic_arithmetic/basic_arithmetic.csv", (2480, 971, 2418), _ARITHMETIC_COMMIT),
    Source("quantifier", "numeracy_nli/number_comparison/number_with_quantifier.csv", (2944, 2452, 3724)),
    Source("reasoning", "numeracy_nli/number_comparison/comparison_reasoning.csv", (488, 0, 488)),
    Source("numeration", "numeracy_nli/number_normalization/numeration.csv", (494, 0, 492)),
    Source("unit", "numeracy_nli/number_normalization/measurement_unit.csv", (646, 0, 646)),
    Source("template", "template_formula/template_formula_nli_data.csv", (2092, 1000, 1908)),
    *(
        Source("representation", f"{_VARIANTS}/basic_arithmetic/awp_p{premise}_h{claim}.csv", (200, 100, 200))
        for premise in _FORMS
        for claim in ("num", "word")
    ),
    *(
        Source("representation", f"{_VARIANTS}/number_with_quantifier/comp_quan_{form}.csv", (186, 126, 188))
        for form in _FORMS
    ),
    *(
        Source("representation", f"{_VARIANTS}/comparative_reasoning/comp_reas_{form}.csv", (126, 0, 124))
        for form in _FORMS
    ),
)

SUBTASKS = tuple(dict.fromkeys(source.subtask for source in SOURCES))
MAIN_SUBTASKS = SUBTASKS[:5]  # "the main benchmark", on which the paper's tables report

# Model-written and model-labelled. Nothing is fitted or tuned on them, so they are test data as a whole.
FRESH = {
    f"fresh-{name}": Path(__file__).parent / "data" / "fresh" / f"{name}.jsonl"
    for name in ("claims", "word-problems", "answers")
}


def sources_of(subtasks: Iterable[str]) -> list[Source]:
    """The files of these subtasks, in the registry's order. "main" stands for the first five."""
    wanted = {name for subtask in subtasks for name in (MAIN_SUBTASKS if subtask == "main" else [subtask])}
    if unknown := sorted(wanted - set(SUBTASKS)):
        raise SettingsError(f"there is no subtask {unknown[0]!r}; choose from main, {', '.join(SUBTASKS)}")
    return [source for source in SOURCES if source.subtask in wanted]
