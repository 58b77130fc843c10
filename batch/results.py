"""What became of each task: in a few lines, and as JSON."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..core.files import whole
from ..core.report import Report, listing
from .progress import clock
from .tasks import FORMAT, Outcome, Task

_WORDS = {"done": "done", "skipped": "up to date", "failed": "failed", "waiting": "to do"}


@dataclass
class BatchReport(Report):
    """`tasks` has a row for each task, as in the JSON report. `errors` has a line for each cause of failure."""

    tasks: list[dict[str, Any]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    seconds: float = 0.0
    interrupted: bool = False

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(row["status"] for row in self.tasks)
        return {status: found[status] for status in _WORDS}

    @property
    def ok(self) -> bool:
        return not self.errors and not self.interrupted

    def __str__(self) -> str:
        return "\n".join([super().__str__(), *(f"  Failed: {error}" for error in self.errors)])

    def listed(self) -> str:
        """A line for each task."""
        lines = []
        for row in self.tasks:
            facts = [f"{key} {row[key]}" for key in ("look", "camera", "frame") if row[key] is not None]
            facts = [row["job"], row["input"] or row["kind"], *facts, *(f"{k}={v}" for k, v in row["set"].items())]
            lines.append(f"{_WORDS[row['status']]:<11}{row['movie'] or row['output']}  ({', '.join(facts)})")
        return "\n".join(lines)

    def save(self, path: Path) -> None:
        totals = {"ok": self.ok, "interrupted": self.interrupted, "seconds": self.seconds, "counts": self.counts}
        with whole(path) as scratch:
            scratch.write_text(json.dumps({"format": FORMAT, **totals, "tasks": self.tasks}, indent=1) + "\n")


def _row(task: Task, outcome: Outcome) -> dict[str, Any]:
    shot = {"input": None, "look": None, "set": {}}
    shot = {key: getattr(task.shot, key, absent) for key, absent in shot.items()}
    what = {"job": task.job, "kind": task.kind, "output": task.output, "movie": task.into and task.into.output}
    facts = {key: value for key, value in vars(outcome).items() if key != "summary"}
    return what | shot | {"camera": task.camera, "frame": task.frames} | facts


def summarize(tasks: list[Task], outcomes: dict[str, Outcome], seconds: float, interrupted: bool) -> BatchReport:
    rows = [_row(task, outcomes.get(task.output) or Outcome("waiting")) for task in tasks]
    report = BatchReport(tasks=rows, seconds=round(seconds, 3), interrupted=interrupted)
    counts = ", ".join(f"{count} {_WORDS[status]}" for status, count in report.counts.items() if count)
    report.summary = f"{len(rows)} task{'s' * (len(rows) != 1)}: {counts}, in {clock(seconds)}"
    causes = defaultdict[str, dict[str, None]](dict)
    for row in rows:
        if row["error"]:
            causes[row["error"]][row["movie"] or row["output"]] = None
    report.errors = [f"{listing(list(outputs), 3)}: {cause}" for cause, outputs in causes.items()]
    report.warnings = list(dict.fromkeys(f"{row['job']}: {line}" for row in rows for line in row["warnings"]))
    made = [row for row in rows if row["status"] == "done"]
    report.notes = [f"Wrote {row['output']}" for row in made if row["kind"] != "scene"]
    report.notes += [f"Rendered on {device}" for device in sorted({row["device"] for row in made} - {"", "CPU"})]
    return report
