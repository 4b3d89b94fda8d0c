"""`solver check`: one verdict, explained for a person."""

import argparse
import sys

from solver.api import Solver
from solver.cli.options import add_shared, solver_options
from solver.cli.progress import note
from solver.errors import InputError
from solver.files.jsontext import to_json
from solver.runtime.startup import import_spacy_without_torch
from solver.verdict import Record, Verdict

_METHODS = {
    "rule": "by rule",
    "scorer": "by the equation scorer",
    "encoder": "by the equation encoder",
    "model": "with the NLI model",
}
_SUPPORTED = ("stated", "derived")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = 'example: solver check "The trail is 5 km long." "The trail is over 3 miles long."'
    parser.add_argument("premise", help="the evidence")
    parser.add_argument("hypothesis", help="the claim, or a whole answer")
    parser.add_argument("--question", metavar="TEXT", help="the question that the hypothesis answers")
    parser.add_argument("--json", action="store_true", help="print the record that `solver predict` would write")
    add_shared(parser)


def run(args: argparse.Namespace) -> int:
    options = solver_options(args)
    options["breakdown"] = args.breakdown or not args.json  # a person is shown a longer answer's statements unasked
    nli = Solver(**options)
    import_spacy_without_torch()
    try:
        verdict = nli.check(args.premise, args.hypothesis, args.question)
    except InputError as error:
        verdict = Verdict(line=1, error=str(error))
    if args.json:
        sys.stdout.buffer.write(to_json(verdict.to_dict()) + b"\n")
    elif verdict.error:
        note(f"error: {verdict.error}")
    else:
        claims = verdict.claims or []
        print(explained(verdict))
        if args.breakdown or len(claims) > 1:
            print(*map(_explained_claim, claims), sep="\n")
    return 1 if verdict.error else 0


def explained(verdict: Verdict) -> str:
    label = f"unsure, best guess {verdict.label}" if verdict.abstained else verdict.label
    lines = [f"{label} (confidence {verdict.confidence:.2f}, {_METHODS[str(verdict.method)]})", verdict.explanation]
    for source in ("premise", "hypothesis"):
        if quotes := [f'"{span["text"]}"' for span in verdict.evidence if span["in"] == source]:
            lines.append(f"{source + ':':<12}{', '.join(quotes)}")
    lines += [f"{'warning:':<12}{warning['message']}" for warning in verdict.warnings]
    return "\n  ".join(lines)


def _explained_claim(claim: Record) -> str:
    lines = [f"{claim['label']:<13} {claim['confidence']:.2f}  {' '.join(claim['text'].split())}"]
    lines += map(_explained_figure, claim["figures"])
    if claim["label"] != "entailment" and all(figure["status"] in _SUPPORTED for figure in claim["figures"]):
        lines.append(claim["explanation"])  # no figure shows what is wrong
    return f"\n{'':<22}".join(lines)


def _explained_figure(figure: Record) -> str:
    line = f"{figure['text']}: {figure['status']}"
    if figure["expected"] and figure["status"] != "stated":
        line += f"; the evidence gives {figure['expected']}"
    return f"{line} ({figure['calculation']})" if figure["calculation"] else line
