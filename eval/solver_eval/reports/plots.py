"""The plots of a report, as SVG. Needs the `report` extra."""

import io
import math
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import wraps
from typing import Any, ParamSpec

import matplotlib
from matplotlib.figure import Figure

from solver_eval.metrics import CLASSES
from solver_eval.published import paper_best, published_models
from solver_eval.registry import MAIN_SUBTASKS
from solver_eval.reports.document import Picture
from solver_eval.reports.render import printable
from solver_eval.reports.tables import scope
from solver_eval.results import Result

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "Dos^vP*"
_SHORT = dict(zip(CLASSES, ("entail.", "neutral", "contra.", "not ent.", "none"), strict=True))
_GREY = "#9aa3af"
_STYLE: Any = {
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "legend.frameon": False,
    "text.parse_math": False,  # a $ in a file's name is text
    "svg.hashsalt": "solver",  # the same figures give the same file
}

Arguments = ParamSpec("Arguments")


def _picture(name: str, title: str) -> Callable[[Callable[Arguments, Figure]], Callable[Arguments, Picture]]:
    def decorate(draw: Callable[Arguments, Figure]) -> Callable[Arguments, Picture]:
        @wraps(draw)
        def save(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Picture:
            svg = io.BytesIO()
            with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Glyph .* missing")  # the tables have such names in full
                draw(*args, **kwargs).savefig(svg, format="svg", metadata={"Date": None})
            return Picture(name, title, svg.getvalue())

        return save

    return decorate


def pictures(results: Sequence[Result], speeds: Mapping[str, float]) -> Iterator[Picture]:
    """Each plot for which there are figures. `speeds` is pairs a second, by system."""
    subject = results[0]
    if subject["benchmark"] and set(MAIN_SUBTASKS) & set(subject["subtasks"]):
        yield leaderboard(results)
    yield confusion(subject)
    if any(figures["robustness"] for figures in subject["subtasks"].values()):
        yield invariance(subject)
    if sizes := {name: by for name, figures in subject["subtasks"].items() if (by := figures["by"].get("magnitude"))}:
        yield magnitude(sizes)
    if any(figures["coverage"] for figures in subject["subtasks"].values()):
        yield coverage(subject)
    if any(result["system"] in speeds for result in results):
        yield speed(results, speeds)


@_picture("leaderboard", "Accuracy against the paper's models")
def leaderboard(results: Sequence[Result]) -> Figure:
    names = [name for name in MAIN_SUBTASKS if name in results[0]["subtasks"]]
    figure = Figure((9, 1.3 + 0.58 * len(names)), layout="constrained")
    axes = figure.subplots()
    models = published_models()
    for row, name in enumerate(names):
        label = f"the paper's {len(models)} models, zero-shot" if row == 0 else None
        accuracies = [model.scores[name].accuracy for model in models]
        axes.scatter(accuracies, [row] * len(models), 110, _GREY, marker="|", linewidths=1.4, label=label)
        if best := paper_best(name):
            _annotate(axes, f"{best['model']} {best['accuracy']:.3f}", best["accuracy"], row, (3, -16), "right")
        ours = results[0]["subtasks"][name]["accuracy"]
        _annotate(axes, f"{ours:.3f}", ours, row, (0, 8), "center", color=_COLOURS[0], weight="bold")
    for index, result in enumerate(results):
        points = [(result["subtasks"][n]["accuracy"], row) for row, n in enumerate(names) if n in result["subtasks"]]
        axes.plot(
            *zip(*points, strict=True),
            linestyle="none",
            label=printable(f"{result['system']}, {scope(result)}"),
            zorder=3 if index else 4,
            markersize=5 if index else 8,
            **_look(index),
        )
    axes.set(xlabel="accuracy", xlim=(min(0.15, axes.get_xlim()[0]), 1.03), ylim=(len(names) - 0.4, -0.6))
    axes.set_yticks(range(len(names)), names)
    figure.legend(loc="outside upper center", ncols=2 if len(results) > 2 or results[0]["sample"] else 3)
    return figure


@_picture("confusion", "Confusion matrices")
def confusion(result: Result) -> Figure:
    count = len(result["subtasks"])
    columns = min(count, 4)
    rows = math.ceil(count / columns)
    figure = Figure((0.4 + 2.7 * columns, 0.3 + 2.3 * rows), layout="constrained")
    for index, (name, figures) in enumerate(result["subtasks"].items(), 1):
        axes = figure.add_subplot(rows, columns, index)
        answers = next(iter(figures["confusion"].values()))
        counts = [list(row.values()) for row in figures["confusion"].values()]
        shares = [[cell / sum(row) for cell in row] for row in counts]
        axes.pcolormesh(shares, cmap="Blues", vmin=0, vmax=1)
        for y, row in enumerate(counts):
            for x, cell in enumerate(row):
                colour = "white" if shares[y][x] > 0.55 else "black"
                axes.text(x + 0.5, y + 0.5, f"{cell:,}", ha="center", va="center", color=colour)
        for axis, labels in ((axes.yaxis, figures["confusion"]), (axes.xaxis, answers)):
            axis.set_ticks([place + 0.5 for place in range(len(labels))], [_SHORT[label] for label in labels])
        axes.invert_yaxis()
        axes.set_title(printable(name), weight="bold")
        axes.tick_params(labelsize=8.5, length=0)
    figure.supxlabel("answer", fontsize=10)
    figure.supylabel("gold label", fontsize=10)
    return figure


@_picture("invariance", "Accuracy against invariance")
def invariance(result: Result) -> Figure:
    panels = [item for figures in result["subtasks"].values() for item in figures["robustness"].items()]
    figure = Figure((4.5 * len(panels), 3.6), layout="constrained")
    for index, (unit, scores) in enumerate(panels, 1):
        points = Counter((group["invariance"], group["accuracy"]) for group in scores["groups"].values())
        areas = [6 + 600 * count / max(points.values()) for count in points.values()]
        axes = figure.add_subplot(1, len(panels), index)
        axes.scatter([x for x, _ in points], [y for _, y in points], areas, _COLOURS[0], alpha=0.45, linewidths=0)
        axes.set(xlabel="invariance", ylabel="accuracy", xlim=(0.25, 1.08), ylim=(-0.08, 1.1))
        axes.set_title(f"by {unit} (the area shows how many)")
    return figure


@_picture("magnitude", "Accuracy by number magnitude")
def magnitude(series: Mapping[str, Mapping[str, Mapping[str, Any]]], fewest: int = 5) -> Figure:
    """`series` has a breakdown by magnitude for each line. A point needs `fewest` pairs."""
    figure = Figure((9, 3.6), layout="constrained")
    axes = figure.subplots()
    for index, (name, groups) in enumerate(series.items()):
        points = {
            int(power): scores["accuracy"]
            for group, scores in groups.items()
            if (power := group.removeprefix("10^")).isdecimal() and scores["pairs"] >= fewest
        }
        axes.plot(list(points), list(points.values()), label=f" {printable(name)}", markersize=4, **_look(index))
    axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    axes.set(xlabel="magnitude, as a power of ten", ylabel="accuracy", ylim=(0, 1.04))
    figure.legend(loc="outside right upper")
    return figure


@_picture("coverage", "Accuracy against coverage")
def coverage(result: Result) -> Figure:
    figure = Figure((9, 3.4), layout="constrained")
    axes = figure.subplots()
    for index, (name, figures) in enumerate(result["subtasks"].items()):
        points = {point["coverage"]: point["accuracy"] for point in figures["coverage"] if point["coverage"]}
        axes.plot(list(points), list(points.values()), label=f" {printable(name)}", markersize=4, **_look(index))
    axes.set(xlabel="share answered, as --min-confidence falls", ylabel="accuracy", xlim=(0, 1.02))
    figure.legend(loc="outside right upper")
    return figure


@_picture("speed", "Speed against accuracy")
def speed(results: Sequence[Result], speeds: Mapping[str, float]) -> Figure:
    timed = [result for result in results if result["system"] in speeds]
    shared = [name for name in timed[0]["subtasks"] if all(name in result["subtasks"] for result in timed)]
    figure = Figure((9, 3.4), layout="constrained")
    axes = figure.subplots()
    for index, result in enumerate(timed):
        rate = speeds[result["system"]]
        accuracy = sum(result["subtasks"][name]["accuracy"] for name in shared) / len(shared)
        label = f" {printable(result['system'])}: {rate:,.{0 if rate >= 10 else 1}f} pairs/s"
        axes.plot(math.log10(rate), accuracy, linestyle="none", markersize=9, label=label, **_look(index))
    low, high = axes.get_xlim()
    powers = range(math.floor(low), math.ceil(high) + 1)
    axes.set_xticks(powers, [f"{10**power:,}" for power in powers])
    axes.set(xlabel="pairs a second", ylabel="accuracy, mean of the subtasks", ylim=(0, 1.04))
    figure.legend(loc="outside right upper")
    return figure


def _look(index: int) -> dict[str, Any]:
    return {"color": _COLOURS[index % len(_COLOURS)], "marker": _MARKERS[index % len(_MARKERS)]}


def _annotate(axes: Any, text: str, x: float, y: float, offset: tuple[int, int], side: str, **style: str) -> None:
    axes.annotate(text, (x, y), offset, textcoords="offset points", ha=side, fontsize=8.5, **style)
