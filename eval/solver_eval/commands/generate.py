"""`solver generate`: labelled pairs from sentences and templates."""

import argparse
import sys
from pathlib import Path

from solver.cli.options import positive
from solver.cli.progress import note
from solver.files.jsontext import to_json
from solver_eval.commands.reporting import check_outputs
from solver_eval.generate.constructions import CONSTRUCTIONS
from solver_eval.generate.notation import NOTATIONS
from solver_eval.generate.pairs import LARGEST_MAGNITUDE, generate
from solver_eval.generate.seeds import OWN_SENTENCES, OWN_TEMPLATES, read_sentences, read_templates
from solver_eval.reports.render import printable


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("seeds", "With neither, a few built-in ones are used.").add_argument
    add("--sentences", type=Path, metavar="FILE", help="text: one sentence a line, with a number in digits")
    add("--templates", type=Path, metavar="FILE", help="JSON lines: premise, hypothesis and operation")
    add = parser.add_argument
    add(
        "--construction",
        nargs="+",
        choices=CONSTRUCTIONS,
        metavar="NAME",
        help=f"of {', '.join(CONSTRUCTIONS)} (default: all that the seeds allow)",
    )
    add(
        "--magnitude",
        nargs="+",
        type=int,
        default=[1],
        metavar="K",
        help=f"numbers of the order of 10^K, for K from 0 to {LARGEST_MAGNITUDE} (default: 1)",
    )
    add(
        "--notation",
        nargs="+",
        choices=NOTATIONS,
        default=["digits"],
        metavar="NAME",
        help=f"of {', '.join(NOTATIONS)} (default: digits)",
    )
    add("--count", type=positive, default=100, metavar="N", help="at most N pairs for each of those (default: 100)")
    add("--seed", type=int, default=0, help="(default: 0)")
    add("-o", "--output", type=Path, metavar="OUT", help="write the JSON lines here, not to standard output")


def run(args: argparse.Namespace) -> int:
    check_outputs([args.output], [args.sentences, args.templates])
    own = args.sentences is None and args.templates is None
    sentence_file, template_file = (OWN_SENTENCES, OWN_TEMPLATES) if own else (args.sentences, args.templates)
    sentences, bad_sentences = read_sentences(sentence_file) if sentence_file else ([], [])
    templates, bad_templates = read_templates(template_file) if template_file else ([], [])
    for fault in (*bad_sentences, *bad_templates):
        note(printable(f"skipped {fault}"))
    rows = generate(
        sentences,
        templates,
        constructions=args.construction,
        magnitudes=args.magnitude,
        notations=args.notation,
        count=args.count,
        seed=args.seed,
    )
    lines = b"".join(to_json(row) + b"\n" for row in rows)
    if args.output:
        args.output.write_bytes(lines)
    else:
        sys.stdout.buffer.write(lines)
    return 1 if bad_sentences or bad_templates else 0
