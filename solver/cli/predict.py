"""`solver predict`: a file of pairs in, a record for each out."""

import argparse
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice
from pathlib import PurePath

from solver.cli.options import add_input, add_shared, input_layout, solver_options
from solver.cli.progress import Progress, note
from solver.errors import InputError, SettingsError
from solver.files import Layout, Row, read_rows
from solver.files.fields import EVERY_OTHER_FIELD
from solver.files.formats import JsonLines, OutputFormat, Table
from solver.files.output import Output, can_resume, check_distinct, is_regular_file, open_output
from solver.files.reading import STANDARD_STREAM
from solver.files.resume import RunState
from solver.runtime.chunks import chunked, with_pauses
from solver.runtime.pipeline import Pipeline
from solver.runtime.startup import import_spacy_without_torch
from solver.settings import Settings

_DELIMITERS = {"csv": ",", "tsv": "\t"}
# Those that cannot be written are listed to be refused, which is better than JSON lines under a misleading name.
_FORMAT_SUFFIXES = (*_DELIMITERS, "parquet", "gz", "zip", "xlsx")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "exit status: 0 if all rows were judged, 1 if some could not be, 2 if the run could not go on"
    add = parser.add_argument
    add("file", metavar="FILE", help="JSON lines, a JSON array, CSV, TSV or Parquet, gzipped or not; - reads stdin")
    add("-o", "--output", default=STANDARD_STREAM, metavar="OUT", help="where to write (default: standard output)")
    add(
        "--output-format",
        choices=("jsonl", *_DELIMITERS, "parquet"),
        help="default: by the suffix of OUT, or else jsonl; parquet needs --ray",
    )
    add(
        "--keep",
        action="append",
        nargs="?",
        const=EVERY_OTHER_FIELD,
        metavar="NAMES",
        help="carry these input fields through, with commas between them; alone, all but the two texts",
    )
    add("--resume", action="store_true", help="go on with an interrupted run into OUT")
    add("-q", "--quiet", action="store_true", help="show no progress and no summary")
    add_shared(parser)
    add_input(parser)
    add = parser.add_argument_group("cluster options", "FILE may be a folder of shards, and OUT is one.").add_argument
    add("--ray", metavar="ADDRESS", help="run on this Ray cluster, with --workers actors; local starts a private one")
    add("--ray-gpus", type=float, default=0, metavar="N", help="each actor's share of a GPU (default: 0)")


def run(args: argparse.Namespace) -> int:
    settings = Settings(**solver_options(args))
    keep = (name.strip() for names in args.keep or () for name in names.split(","))
    layout = replace(input_layout(args), keep=tuple(dict.fromkeys(filter(None, keep))))
    with Progress(args.quiet) as progress:
        failed = _run_on_ray(args, layout, progress) if args.ray else _run_here(args, settings, layout, progress)
    if failed:
        note(f'{progress}; {failed:,} could not be judged, and each of those records has an "error"')
    elif not args.quiet:
        note(str(progress))
    return 1 if failed else 0


def _run_on_ray(args: argparse.Namespace, layout: Layout, progress: Progress) -> int:
    if STANDARD_STREAM in (args.file, args.output) or args.resume:
        raise SettingsError(
            "--ray needs a file or a folder to read and a new folder to write (-o), and has no --resume"
        )
    from solver.distributed import predict_on_ray

    progress.count, failed = predict_on_ray(
        args.ray, args.file, args.output, solver_options(args), layout, _format_name(args), args.ray_gpus
    )
    return failed


def _run_here(args: argparse.Namespace, settings: Settings, layout: Layout, progress: Progress) -> int:
    """Check all that can be checked before the output is touched, then write it. Return how many rows failed."""
    format_name = _format_name(args)
    format = _output_format(format_name, layout)
    check_distinct(args.file, args.output)
    resumable = can_resume(args.file, args.output)
    if args.resume and not resumable:
        raise SettingsError("--resume needs an input file and an output file (-o), and cannot work on pipes")
    pipeline = Pipeline(settings)
    pipeline.check_device()
    if settings.mode == "hybrid" or (settings.mode == "symbolic" and settings.workers == 1):
        import_spacy_without_torch()

    rows = read_rows(args.file, layout, note)
    rows = chain(list(islice(rows, 1)), rows)
    state = RunState.of(args.file, settings, layout, format_name) if resumable else None
    with open_output(args.output, format, rows, state, args.resume) as output:
        if output.done.rows and not args.quiet:
            note(f"resuming after row {output.done.rows:,}")
        try:
            return output.done.failed + _write(pipeline, _chunks(args.file, rows), format, output, progress)
        except (KeyboardInterrupt, OSError):
            if resumable:
                note(f"{output.done.rows + progress.count:,} rows are written, and --resume goes on from there")
            raise


def _write(
    pipeline: Pipeline, chunks: Iterator[list[Row]], format: OutputFormat, output: Output, progress: Progress
) -> int:
    failed = 0
    with closing(pipeline.run(chunks, format.encode)) as results:
        for judged in results:
            output.write(format.lines(judged))
            failed += sum(isinstance(result, InputError) for _, result in judged)
            progress.advance(len(judged))
    return failed


def _chunks(source: str, rows: Iterator[Row]) -> Iterator[list[Row]]:
    return chunked(rows if is_regular_file(0 if source == STANDARD_STREAM else source) else with_pauses(rows))


def _format_name(args: argparse.Namespace) -> str:
    suffix = PurePath(args.output).suffix.lower().removeprefix(".")
    return args.output_format or (suffix if suffix in _FORMAT_SUFFIXES else "jsonl")


def _output_format(name: str, layout: Layout) -> OutputFormat:
    if name == "jsonl":
        return JsonLines()
    if name not in _DELIMITERS:
        raise SettingsError(f"records can be written as plain JSON lines, CSV or TSV, but not as {name}")
    return Table(_DELIMITERS[name], None if EVERY_OTHER_FIELD in layout.keep else layout.keep)
