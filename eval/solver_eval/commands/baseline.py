"""`solver baseline`: scores an NLI classifier, a local language model, or a model behind an endpoint."""

import argparse
import os
import time
from pathlib import Path

from solver.cli.options import positive
from solver.cli.progress import Progress, note
from solver.errors import SettingsError
from solver.settings import PRECISIONS, Settings
from solver_eval.baselines.prompts import PROMPTS
from solver_eval.baselines.run import MAX_TOKENS, Baseline, cached_path, resume, run_baseline
from solver_eval.commands import choosing, reporting
from solver_eval.datasets import locate
from solver_eval.results import Run
from solver_eval.signature import sign


def configure(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("which system")
    one = group.add_mutually_exclusive_group(required=True).add_argument
    one("--nli", metavar="MODEL", help="an NLI classifier: base, large, a Hugging Face id or a folder")
    one("--llm", metavar="MODEL", help="a causal or sequence-to-sequence model: local (the torch extra), or served")
    add = group.add_argument
    add("--endpoint", metavar="URL", help="the OpenAI-compatible server of --llm, like http://localhost:8000/v1")
    add("--key-variable", default="OPENAI_API_KEY", metavar="NAME", help="holds its key (default: %(default)s)")
    add("--max-tokens", type=positive, default=MAX_TOKENS, metavar="N", help="of a reply (default: %(default)s)")
    add("--prompt", choices=PROMPTS, default="passage", help="of the paper's three (default: the one it selected)")
    add("--device", default="auto", help="auto (the default), cpu, cuda or cuda:N")
    add("--precision", choices=PRECISIONS, default="auto", help="for --llm, auto (the default) is the checkpoint's")
    add("-o", "--output", type=Path, metavar="OUT", help="the predictions, from which a run resumes (default: cached)")
    choosing.add_data(parser)
    reporting.add_reports(parser)


def run(args: argparse.Namespace) -> int:
    reporting.check_outputs([args.output], map(locate, args.files))
    reporting.check_reports(args, [args.output])
    dataset, selection = choosing.load_data(args)
    examples = selection.apply(dataset.examples)
    baseline = _baseline(args)
    signature = sign(baseline.signature, dataset, selection)
    path = args.output or cached_path(signature)
    with resume(path, signature, examples) as saved:
        note(f"saving predictions in {path}" + (f", which has {len(saved):,} of {len(examples):,}" if saved else ""))
        started = time.perf_counter()
        with Progress() as progress:
            predictions = [*saved, *run_baseline(baseline, examples[len(saved) :], path, progress.advance)]
    seconds = None if saved else time.perf_counter() - started
    unanswered = sum(prediction.label is None for prediction in predictions)
    warnings = [f"pairs with no usable answer, which count as wrong: {unanswered:,}"] if unanswered else []
    name = baseline.signature["model"]
    result = Run(name, baseline.signature, dataset, selection, examples, predictions, seconds, warnings)
    reporting.write_reports(args, [result])
    return 1 if dataset.bad_rows else 0


def _baseline(args: argparse.Namespace) -> Baseline:
    Settings(device=args.device)  # refuses a misspelt one
    if args.nli is not None:
        if args.endpoint:
            raise SettingsError("--endpoint serves a language model: name it with --llm")
        from solver_eval.baselines.classifier import Classifier

        return Classifier(args.nli, args.device, args.precision)
    if args.endpoint is not None:
        from solver_eval.baselines.endpoint import Endpoint

        return Endpoint(args.endpoint, args.llm, os.environ.get(args.key_variable, ""), args.prompt, args.max_tokens)
    from solver_eval.baselines.likelihood import LanguageModel

    return LanguageModel(args.llm, args.prompt, args.device, args.precision)
