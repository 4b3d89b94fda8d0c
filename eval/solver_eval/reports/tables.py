"""The tables of a report, each drawn from results alone."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from solver_eval.metrics import CONFIDENT
from solver_eval.published import CITATION, published_models, rank
from solver_eval.registry import MAIN_SUBTASKS
from solver_eval.reports.document import Table
from solver_eval.results import Result

NOTHING = "-"
_HALVES = {"dev": "dev half", "test": "test half", "all": "all pairs"}
_SHOWN_CONFIDENCES = (0.0, 0.7, 0.8, CONFIDENT, 0.95)
ANALYSES = {
    "representation": ("By number representation", "p is the premise and h the hypothesis."),
    "operation": ("By operation", "Derived from the problem's true claim, or from its template."),
    "steps": ("By number of operations", ""),
    "irrelevant_numbers": ("With and without irrelevant numbers", "Problems whose calculation could be derived."),
    "quantifier": ("By quantifier and negation", "Premise → hypothesis."),
    "magnitude": ("By number magnitude", "The power of ten of the premise's largest number."),
}


def report(results: Sequence[Result], details: bool, baselines: Sequence[Result] = ()) -> list[Table]:
    """The first result is the subject, and the others stand beside it."""
    subject = results[0]
    analyses = dict.fromkeys(name for figures in subject["subtasks"].values() for name in figures["by"])
    tables = [summary(subject)]
    if len(results) > 1:
        tables.append(side_by_side(results))
    if details and subject["benchmark"]:
        tables.append(leaderboard([*results, *baselines]))
    tables += [confident(subject), entailment(subject)]
    if details or not (subject["benchmark"] or _has_several_files(subject)):
        tables.append(confidence(subject))
    if details:
        tables += [classes(subject), routes(subject), robustness(results)]
    tables += [
        breakdown(results, name)
        for name in analyses
        if details or name == "representation" or name in subject["grouped_by"]
    ]
    tables.append(signatures([*results, *(baselines if details else ())]))
    return [table for table in tables if table.rows]


def scope(result: Result) -> str:
    if result["sample"] is None:
        return _HALVES[result["split"]]
    sample = f"{result['sample']:,} pairs a subtask"
    return sample if result["split"] == "all" else f"{_HALVES[result['split']]}, {sample}"


def _has_several_files(result: Result) -> bool:
    return not result["benchmark"] and len(result["subtasks"]) > 1


def _with_pooled(result: Result) -> list[tuple[str, Mapping[str, Any]]]:
    """The figures of each subtask, then those of several files together."""
    pooled = [("pooled", result["overall"]["pooled"])] if _has_several_files(result) else []
    return [*result["subtasks"].items(), *pooled]


def summary(result: Result) -> Table:
    header = ["subtask", "pairs", "accuracy", "95% interval", "macro F1", "deferred", "to model", "abstained"]
    header += ["unanswered", "paper's best"]
    rows = [
        [
            name,
            f"{figures['pairs']:,}",
            _ratio(figures["accuracy"]),
            "–".join(map(_ratio, figures["accuracy_interval"] or [None])),
            _ratio(figures["macro_f1"]),
            _percent(figures["deferred"]),
            _percent(figures["reached_model"]),
            _percent(figures["abstained"] or None),
            str(figures["unanswered"] or NOTHING),
            f"{best['model']} {_both(best)}" if (best := figures.get("paper_best")) else NOTHING,
        ]
        for name, figures in _with_pooled(result)
    ]
    if _has_several_files(result):
        rows.append(["mean", NOTHING, _ratio(result["overall"]["mean_accuracy"]), *[NOTHING] * (len(header) - 3)])
    used = [index for index in range(len(header)) if any(row[index] != NOTHING for row in rows)]
    rows = [[row[index] for index in used] for row in rows]
    return Table(f"{result['system']}: {scope(result)}", [header[index] for index in used], rows)


def side_by_side(results: Sequence[Result]) -> Table:
    names = list(dict.fromkeys(name for result in results for name in result["subtasks"]))
    rows = [
        [result["system"], scope(result), *(_both(result["subtasks"].get(name)) for name in names)]
        for result in results
    ]
    if all(map(_has_several_files, results)):
        names.append("mean accuracy")
        rows = [[*row, _ratio(result["overall"]["mean_accuracy"])] for row, result in zip(rows, results, strict=True)]
    return Table("Side by side", ["system", "scored on", *names], rows, "Accuracy / macro F1.", labels=2)


def leaderboard(results: Sequence[Result]) -> Table:
    names = [name for name in MAIN_SUBTASKS if name in results[0]["subtasks"]]
    entries = [(result["system"], scope(result), result["subtasks"]) for result in results]
    entries += [
        (model.model, f"paper, Table {model.table}", {name: score._asdict() for name, score in model.scores.items()})
        for model in published_models()
    ]
    entries = [entry for entry in entries if names and set(names) <= set(entry[2])]
    entries.sort(key=lambda entry: -fmean(entry[2][name]["accuracy"] for name in names))
    rows = [
        [system, source, *(f"{_both(scores[name])} ({rank(name, scores[name]['accuracy'])})" for name in names)]
        for system, source, scores in entries
    ]
    note = (
        f"Accuracy / macro F1, and the place of that accuracy among the paper's {len(published_models())} models; "
        f"sorted by mean accuracy. The paper ({CITATION}) ran its models zero-shot on all pairs. The solver was "
        "developed on the dev half, so its test half is the fair figure."
    )
    return Table("Leaderboard", ["system", "scored on", *names], rows, note, labels=2)


def confident(result: Result) -> Table:
    rows = [
        [name, _ratio(point["accuracy"]), _percent(point["coverage"]), _percent(figures["false_entailment"])]
        for name, figures in _with_pooled(result)
        if (point := figures.get("confident"))  # not in a result of solver 0.1
    ]
    header = ["subtask", "accuracy", "share of pairs", "false claims passed, at any confidence"]
    return Table(f"Verdicts at confidence {CONFIDENT}", header, rows)


def entailment(result: Result) -> Table:
    curves = {
        name: {point["min_confidence"]: point for point in figures["entailment"]}
        for name, figures in _with_pooled(result)
        if "entailment" in figures  # not in a result of solver 0.1
    }
    shown = [least for least in _SHOWN_CONFIDENCES if any(least in curve for curve in curves.values())]
    rows = [[name, *(_precision_and_recall(curve.get(least)) for least in shown)] for name, curve in curves.items()]
    header = ["subtask", *(f"≥ {least:.2f}" if least else "any" for least in shown)]
    note = "Precision / recall of the entailments that reach each confidence."
    return Table("Entailment precision against recall", header, rows, note)


def confidence(result: Result) -> Table:
    rated = {name: figures for name, figures in result["subtasks"].items() if figures["coverage"]}
    rows = [
        [f"≥ {points[0]['min_confidence']:.2f}", *(f"{_ratio(p['accuracy'])} on {p['coverage']:6.1%}" for p in points)]
        for points in zip(*(figures["coverage"] for figures in rated.values()), strict=True)
    ]
    if rows:
        rows.append(["calibration error", *(_ratio(figures["calibration_error"]) for figures in rated.values())])
    note = "The accuracy of the verdicts that reach each confidence, and their share of all pairs."
    return Table("Accuracy against coverage", ["confidence", *rated], rows, note)


def classes(result: Result) -> Table:
    rows = [
        [name, label, f"{scores['pairs']:,}", *(_ratio(scores[key]) for key in ("precision", "recall", "f1"))]
        for name, figures in result["subtasks"].items()
        for label, scores in figures["classes"].items()
    ]
    return Table("By class", ["subtask", "class", "pairs", "precision", "recall", "F1"], rows, labels=2)


def routes(result: Result) -> Table:
    rows = [
        [name, route, _percent(scores["share"]), _ratio(scores["accuracy"]), _ratio(scores["calibration_error"])]
        for name, figures in result["subtasks"].items()
        for route, scores in [*figures["routes"].items(), *((f"· {k}", v) for k, v in figures["methods"].items())]
    ]
    note = "Each route, then each method: rule and scorer are symbolic, encoder and model are neural."
    return Table("By route", ["subtask", "route", "share", "accuracy", "calibration error"], rows, note, labels=2)


def robustness(results: Sequence[Result]) -> Table:
    rows = [
        [result["system"], name, unit, *(_ratio(scores[key]) for key in ("accuracy", "invariance", "gold_invariance"))]
        for result in results
        for name, figures in result["subtasks"].items()
        for unit, scores in figures["robustness"].items()
    ]
    header = ["system", "subtask", "grouped by", "accuracy", "invariance", "gold invariance"]
    note = (
        "Means over the groups. Invariance is the share of a group that gets its commonest answer. A group's labels "
        "differ, so a system that is always right has the gold invariance, not 1."
    )
    return Table("Accuracy and invariance", header, rows, note, labels=3)


def breakdown(results: Sequence[Result], analysis: str) -> Table:
    def groups(result: Result, subtask: str) -> Mapping[str, Any]:
        return result["subtasks"].get(subtask, {}).get("by", {}).get(analysis, {})

    subject = results[0]
    rows = [
        [name, group, f"{scores['pairs']:,}", *(_both(groups(result, name).get(group)) for result in results)]
        for name in subject["subtasks"]
        for group, scores in groups(subject, name).items()
    ]
    title, note = (f"By {analysis}", "") if analysis in subject["grouped_by"] else ANALYSES[analysis]
    header = ["subtask", analysis.replace("_", " "), "pairs", *(result["system"] for result in results)]
    return Table(title, header, rows, f"Accuracy / macro F1. {note}".strip(), labels=2)


def signatures(results: Iterable[Result]) -> Table:
    rows = [[result["system"], result["signature"]] for result in results]
    return Table("Signatures", ["system", "signature"], rows, labels=2)


def _ratio(value: float | None) -> str:
    return NOTHING if value is None else f"{value:.3f}"


def _percent(value: float | None) -> str:
    return NOTHING if value is None else f"{value:.1%}"


def _both(scores: Mapping[str, Any] | None) -> str:
    return NOTHING if scores is None else f"{_ratio(scores['accuracy'])} / {_ratio(scores['macro_f1'])}"


def _precision_and_recall(point: Mapping[str, Any] | None) -> str:
    return NOTHING if point is None else f"{_ratio(point['precision'])} / {_ratio(point['recall'])}"
