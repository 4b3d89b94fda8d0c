"""`solver predict`: a file of pairs in, a record for each out."""

import argparse
from collections.abc import Iterator
from contextlib import closing, nullcontext
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from solver.cli.options import add_input, add_shared, input_layout, solver_options
from solver.cli.progress import Progress, note
from solver.errors import InputError, SettingsError
from solver.files import Layout, Row, read_rows
from solver.files.fields import EVERY_OTHER_FIELD
from solver.files.formats import DELIMITERS, JsonLines, OutputFormat, Table, format_by_suffix
from solver.files.opening import STANDARD_STREAM
from solver.files.output import Output, can_resume, check_distinct, is_regular_file, open_output
from solver.files.resume import RunState, state_path
from solver.page import Page
from solver.runtime.chunks import chunked, with_pauses
from solver.runtime.judge import Encoder
from solver.runtime.pipeline import Judged, Pipeline
from solver.runtime.startup import import_spacy_without_torch
from solver.settings import Settings
from solver.verdict import Record, error_record


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "exit status: 0 if all rows were judged, 1 if some could not be, 2 if the run could not go on"
    add = parser.add_argument
    add(
        "file",
        metavar="FILE",
        help="JSON lines, a JSON array, CSV, TSV, Parquet or .xlsx, gzipped or not; - reads stdin",
    )
    add("-o", "--output", default=STANDARD_STREAM, metavar="OUT", help="where to write (default: standard output)")
    add(
        "--output-format",
        choices=("jsonl", *DELIMITERS, "parquet"),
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
    add("--html", metavar="PAGE", help="also write a page that shows each answer beside its evidence")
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
    if args.html is not None:
        _check_page(args)
    with Progress(args.quiet) as progress:
        failed = _run_on_ray(args, layout, progress) if args.ray else _run_here(args, settings, layout, progress)
    if failed:
        note(f'{progress}; {failed:,} could not be judged, and each of those records has an "error"')
    elif not args.quiet:
        note(str(progress))
    return 1 if failed else 0


def _check_page(args: argparse.Namespace) -> None:
    if args.ray or args.resume:
        raise SettingsError("--html shows the rows of one whole run in this process, so it has no --ray or --resume")
    page = Path(args.html).resolve()
    if args.html == STANDARD_STREAM or page in (Path(args.output).resolve(), state_path(args.output).resolve()):
        raise SettingsError("--html needs a file of its own, apart from the records")
    if page.is_dir() or not page.parent.is_dir():
        raise SettingsError(f"cannot write {args.html}: name a file in a folder that exists")
    check_distinct(args.file, args.html)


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
    format = _output_format(format_name, layout, settings.breakdown)
    check_distinct(args.file, args.output)
    resumable = can_resume(args.file, args.output)
    if args.resume and not resumable:
        raise SettingsError("--resume needs an input file and an output file (-o), and cannot work on pipes")
    pipeline = Pipeline(replace(settings, breakdown=True) if args.html else settings)
    pipeline.check_device()
    import_spacy_without_torch()

    rows = read_rows(args.file, layout, note)
    rows = chain(list(islice(rows, 1)), rows)
    state = RunState.of(args.file, settings, layout, format_name) if resumable else None
    with (
        open_output(args.output, format, rows, state, args.resume) as output,
        Page(args.html) if args.html else nullcontext() as page,
    ):
        if output.done.rows and not args.quiet:
            note(f"resuming after row {output.done.rows:,}")
        chunks = _chunks(args.file, _noting_no_question(rows, layout.question) if layout.question else rows)
        encode = partial(_with_record, format.encode, settings.breakdown) if page else format.encode
        try:
            with closing(pipeline.run(chunks, encode)) as results:
                shown = map(partial(_shown, page), results) if page else results
                return output.done.failed + _write(shown, format, output, progress)
        except (KeyboardInterrupt, OSError):
            if resumable:
                note(f"{output.done.rows + progress.count:,} rows are written, and --resume goes on from there")
            raise


def _write(results: Iterator[Judged], format: OutputFormat, output: Output, progress: Progress) -> int:
    failed = 0
    for judged in results:
        output.write(format.lines(judged))
        failed += sum(isinstance(result, InputError) for _, result in judged)
        progress.advance(len(judged))
    return failed


def _with_record(encode: Encoder, breakdown: bool, record: Record) -> tuple[Any, Record]:
    """A page needs the claims, which the output has only with --breakdown."""
    return encode({name: value for name, value in record.items() if breakdown or name != "claims"}), record


def _shown(page: Page, judged: Judged) -> Judged:
    """Put the results of `_with_record` on the page, and return what the output needs of them."""
    for row, result in judged:
        record = error_record(row.id, row.line, str(result)) if isinstance(result, InputError) else result[1]
        page.add(row.passages, row.hypothesis, row.question, {"id": row.id} | record)
    return [(row, result if isinstance(result, InputError) else result[0]) for row, result in judged]


def _noting_no_question(rows: Iterator[Row], field: str) -> Iterator[Row]:
    """Any row may lack its question, but if all do, the field's name is probably misspelt."""
    asked = set()
    for row in rows:
        asked.add(row.question is not None)
        yield row
    if asked == {False}:
        note(f"warning: no row has a question in the field {field!r}")


def _chunks(source: str, rows: Iterator[Row]) -> Iterator[list[Row]]:
    return chunked(rows if is_regular_file(0 if source == STANDARD_STREAM else source) else with_pauses(rows))


def _format_name(args: argparse.Namespace) -> str:
    return args.output_format or format_by_suffix(args.output)


def _output_format(name: str, layout: Layout, breakdown: bool) -> OutputFormat:
    if name == "jsonl":
        return JsonLines()
    if name not in DELIMITERS:
        raise SettingsError(f"records can be written as plain JSON lines, CSV or TSV, but not as {name}")
    return Table(DELIMITERS[name], None if EVERY_OTHER_FIELD in layout.keep else layout.keep, breakdown)
