"""Render and export everything in a jobs file: here, on Dask, or as a bundle for a farm."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...core.errors import ScaenaError
from .. import options
from ..console import say


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("jobs", metavar="JOBS.toml", help="a [[job]] table for each job; or a bundle's task file")
    route = parser.add_mutually_exclusive_group()
    route.add_argument("--workers", type=int, default=1, metavar="N", help="processes on this machine (1)")
    route.add_argument(
        "--scheduler", metavar="ADDRESS", help="run on this Dask scheduler, such as tcp://127.0.0.1:8786"
    )
    route.add_argument("--openjd", metavar="DIR", help="write an Open Job Description bundle, and render nothing")
    parser.add_argument("--dry-run", action="store_true", help="check the file and list the tasks")
    parser.add_argument("--force", action="store_true", help="also redo what is up to date")
    parser.add_argument("--timeout", type=float, metavar="SECONDS", help="the time that one task may take")
    options.add_device(parser)
    options.add_permissions(parser)
    parser.add_argument("--report", metavar="FILE.json", help="where the report goes (JOBS.report.json)")
    parser.add_argument("--chunk", type=int, default=10, metavar="N", help="frames in each task of a bundle (10)")
    parser.add_argument("--folder", metavar="DIR", help="with a bundle's task file: where the jobs file's folder is")
    parser.set_defaults(in_workers=True)


def run(arguments: Namespace) -> object:
    from ...batch import openjd
    from ...batch.runner import Batch
    from ..progress import watching

    is_chunk = Path(arguments.jobs).suffix.lower() == ".json"
    if arguments.folder and not is_chunk:
        raise ScaenaError("--folder is for a bundle's task file. The paths in a jobs file are relative to that file")
    permissions = (arguments.ignore_problems, arguments.trust_scripts)
    if is_chunk and any(permissions):
        raise ScaenaError("A bundle holds its own --ignore-problems and --trust-scripts: give them with --openjd")
    with watching() as show:
        if arguments.openjd and not arguments.dry_run:
            values = (arguments.chunk, arguments.timeout, arguments.device)
            return openjd.write_openjd(arguments.jobs, arguments.openjd, *values, *permissions)
        batch = Batch(
            arguments.workers,
            arguments.scheduler,
            arguments.timeout,
            arguments.device,
            show,
            arguments.verbose,
            *permissions,
        )
        if is_chunk:
            report = batch.carry_out(
                openjd.read_chunk(arguments.jobs, arguments.folder, arguments.force), arguments.dry_run
            )
        else:
            report = batch.run(arguments.jobs, arguments.force, arguments.dry_run, arguments.report)
    text = f"{report.listed()}\n{report}" if arguments.dry_run else str(report)
    if report.ok:
        return text
    say(text)
    if report.interrupted:
        raise ScaenaError("Interrupted. Run it again to do the rest")
    raise ScaenaError(f"{report.counts['failed']} of {len(report.tasks)} tasks failed")
