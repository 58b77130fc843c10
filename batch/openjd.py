"""Writes a batch as an Open Job Description bundle, and runs the chunks of one.

No name of the user's is put into the template, where a farm would expand {{...}} in it. Tasks have their own files.
"""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import batched, groupby
from os import sep
from os.path import isfile
from pathlib import Path
from typing import Any

from ..core.errors import ScaenaError
from ..core.files import PathLike, as_path, input_file, output_file, whole
from ..core.parameters import checked, integer
from ..core.report import Report
from ..presets import packs
from .plan import Plan
from .runner import Batch
from .tasks import Part, Task
from .workers import blender_program

CHUNK = integer(10, 1, 100_000, "Frames that one machine renders in a row")


def _chunks(tasks: list[Task], size: int) -> Iterator[tuple[Task, ...]]:
    """Starting Blender and loading the scene is paid once for each chunk."""
    for _, alike in groupby(tasks, lambda task: task.shot or task.output):
        yield from batched(alike, size, strict=False)


def _step(name: str, chunks: range, after: str | None) -> dict[str, Any]:
    start = ["-c", "scaena"] if blender_program() else ["-m", "scaena"]
    arguments = [*start, "batch", "{{Param.Tasks}}/{{Task.Param.Chunk}}.json", "--folder={{Param.Folder}}"]
    arguments += ["--pack={{Param.Packs}}"] if packs.named_folders() else []
    chunk = {"name": "Chunk", "type": "INT", "range": f"{chunks[0]}-{chunks[-1]}"}
    action = {"command": "{{Param.Program}}", "args": arguments, "cancelation": {"mode": "NOTIFY_THEN_TERMINATE"}}
    step = {"name": name, "parameterSpace": {"taskParameterDefinitions": [chunk]}}
    return (
        step | ({"dependencies": [{"dependsOn": after}]} if after else {}) | {"script": {"actions": {"onRun": action}}}
    )


def _plain(name: str) -> str:
    return re.sub(r"[^\w .-]", "_", name)[:40]


def _template(name: str, steps: list[dict[str, Any]]) -> dict[str, Any]:
    folder = {"type": "PATH", "objectType": "DIRECTORY"}
    parameters = [
        {"name": "Program", "type": "STRING", "default": blender_program() or sys.executable},
        {"name": "Tasks", **folder, "dataFlow": "IN", "default": "tasks"},
        {"name": "Folder", **folder, "dataFlow": "INOUT", "default": ""},
    ]
    descriptions = (
        "The Python that has Scaena, or the Blender that has the add-on",
        "The bundle's task files",
        "The folder of the jobs file. If empty, where it was when the bundle was written",
    )
    if packs.named_folders():
        parameters.append({"name": "Packs", "type": "STRING", "default": ""})
        descriptions += ("The folders of packs, written as PATH is. Their code runs on the farm",)
    return {
        "specificationVersion": "jobtemplate-2023-09",
        "name": f"Scaena {_plain(name)}",
        "parameterDefinitions": [p | {"description": text} for p, text in zip(parameters, descriptions, strict=True)],
        "steps": steps,
    }


def _portable(task: Task) -> Task:
    """Give a task's paths forward slashes, since a bundle that is written on Windows often runs on Linux."""

    def path(name: str) -> str:
        return name.replace(sep, "/")

    def part(old: Part) -> Part:
        return old._replace(output=path(old.output))

    def setting(value: object) -> object:
        """A look's parameter may name a file, such as a LUT. Any other text stays as it is."""
        is_file = isinstance(value, str) and sep in value and isfile(Path(task.folder, path(value)))  # noqa: PTH113
        return path(str(value)) if is_file else value

    if shot := task.shot:
        settings = {key: setting(value) for key, value in shot.set.items()}
        shot = replace(shot, input=path(shot.input), look=shot.look and path(shot.look), set=settings)
    parts, into = tuple(map(part, task.parts)), task.into and part(task.into)
    return replace(task, output=path(task.output), shot=shot, parts=parts, into=into)


def _save(path: Path, data: object) -> None:
    with whole(path) as scratch:
        scratch.write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8", newline="\n")


def write_openjd(
    jobs: PathLike,
    folder: PathLike,
    chunk: int = 10,
    timeout: float | None = None,
    device: str | None = None,
    ignore_problems: bool = False,
    trust_scripts: bool = False,
) -> Report:
    """Write a bundle with a step for each job, and one more for its movies and sheets. Nothing is rendered."""
    size = checked({"chunk": CHUNK}, {"chunk": chunk}, "Batch")["chunk"]
    template = output_file(as_path(folder) / "template.json", [".json"])
    batch = Batch(timeout=timeout, device=device, ignore_problems=ignore_problems, trust_scripts=trust_scripts)
    try:
        plan = batch.plan(jobs, force=True)
    finally:
        batch.stop()
    for output, outcome in plan.settled.items():
        raise ScaenaError(f"Cannot plan {output}: {outcome.error}")
    steps, chunks = list[dict[str, Any]](), list[tuple[Task, ...]]()
    for index, (job, group) in enumerate(groupby(plan.tasks, lambda task: task.job), 1):
        tasks, name = list(group), f"{index} {_plain(job)}"
        for assembling in (False, True):
            if new := list(_chunks([task for task in tasks if bool(task.parts) == assembling], size)):
                numbers = range(len(chunks) + 1, len(chunks) + len(new) + 1)
                steps.append(_step(f"{name} assembly", numbers, name) if assembling else _step(name, numbers, None))
                chunks += new
    for number, tasks in enumerate(chunks, 1):
        _save(template.parent / "tasks" / f"{number}.json", [_portable(task).packed() for task in tasks])
    values = [{"name": "Folder", "value": plan.tasks[0].folder}]
    values += [{"name": "Packs", "value": packs.named_folders()}] if packs.named_folders() else []
    _save(template.with_name("parameter_values.json"), {"parameterValues": values})
    _save(template, _template(Path(jobs).stem, steps))
    return Report(f"Wrote {Path(folder, template.name)}: {len(plan.tasks)} tasks in {len(chunks)} chunks")


def read_chunk(path: PathLike, folder: str | None, force: bool) -> Plan:
    """`folder` is where the farm has put the jobs file's folder."""
    try:
        tasks = [Task.unpacked(task) for task in json.loads(input_file(path, [".json"]).read_bytes())]
    except (ValueError, KeyError, TypeError) as error:
        raise ScaenaError(f"Cannot read {path}: it is not a task file of a bundle") from error
    plan = Plan([replace(task, folder=str(Path(folder).absolute())) for task in tasks] if folder else tasks)
    if not force:
        plan.skip_what_is_done()
    return plan
