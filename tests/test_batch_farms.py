"""The same tasks on a real Dask cluster, which listens on loopback only, and under `openjd run`."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from batch_scenes import files, save_slider, wait_until, write_jobs
from helpers import run_python

import scaena
from scaena.batch import openjd
from scaena.batch.plan import Plan
from scaena.batch.runner import Batch
from scaena.batch.tasks import Part, Task
from scaena.core.shot import Shot

AWKWARD = 'it\'s "$(touch x)" `y`; {Param.Folder}'


def project(folder, frames):
    """A jobs file, and what it gives on this machine."""
    for name in ("local", f"farm {AWKWARD}"):
        (folder / name).mkdir()
        shutil.copy(folder / "a.blend", folder / name / f"{{{AWKWARD}}}.blend")
        job = {"name": f"{{{AWKWARD}}}", "input": f"{{{AWKWARD}}}.blend"}
        jobs = write_jobs(
            folder / name,
            job | {"output": "out/{input} ##.png", "frames": frames, "sheet": "out/sheet.png"},
            job | {"output": "out/{input}.mp4", "frames": "1-2", "name": "movie"},
        )
    assert scaena.run_batch(folder / "local" / "jobs.toml").ok
    return jobs, files(folder / "local" / "out")


def test_every_frame_arrives_when_a_dask_worker_is_killed(tmp_path):
    distributed, psutil = pytest.importorskip("distributed"), pytest.importorskip("psutil")
    save_slider(tmp_path / "a.blend")
    jobs, expected = project(tmp_path, "1-40")
    address_file, loopback = tmp_path / "scheduler.json", ["--host", "127.0.0.1", "--no-dashboard"]
    loopback += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", str(address_file)]
    with ExitStack() as stack:

        def start(*words):
            environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
            process = stack.enter_context(subprocess.Popen([sys.executable, "-m", "dask", *words], env=environment))
            stack.callback(process.kill)
            return process

        # The timeouts end them even if this process is killed.
        start("scheduler", *loopback, "--port", "0", "--idle-timeout", "120")
        options = ["--nthreads", "1", "--no-nanny", "--death-timeout", "60", "--lifetime", "300"]
        workers = [start("worker", *loopback, *options) for _ in range(2)]
        address = json.loads(wait_until(lambda: address_file.exists() and address_file.read_text()))["address"]
        assert address.startswith("tcp://127.0.0.1:")
        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        killed_at = []

        def kill_one(progress):
            if progress.done >= 5 and not killed_at:
                busy = next(worker for worker in workers if psutil.Process(worker.pid).children())
                busy.kill()
                killed_at.append(progress.done)

        report = scaena.run_batch(jobs, scheduler=address, progress=kill_one)
        assert (report.ok, killed_at, report.counts["done"]) == (True, [5], 44)
        assert files(jobs.parent / "out") == expected
        (survivor,) = (worker for worker in workers if worker.poll() is None)
        assert not psutil.Process(survivor.pid).children(), "its Blender is stopped when the batch ends"


def test_a_bundle_passes_openjd_check_and_renders(tmp_path):
    pytest.importorskip("openjd.cli")
    save_slider(tmp_path / "a.blend")
    jobs, expected = project(tmp_path, "1-3")
    bundle = tmp_path / "a 'bundle' $(touch x)"
    result = run_python("-m", "scaena", "batch", jobs, "--openjd", bundle, "--chunk", 2)
    assert "7 tasks in 5 chunks" in result.stdout, result.stderr
    assert not (jobs.parent / "out").exists()
    moved = jobs.parent.rename(tmp_path / f"mounted {AWKWARD}")  # As a farm maps paths.
    for words in (["check"], ["run", "-p", f"Folder={moved}"]):
        result = run_python("-m", "openjd", words[0], bundle / "template.json", *words[1:], cwd=tmp_path)
        assert result.returncode == 0, result.stdout + result.stderr
    assert files(moved / "out") == expected
    assert not list(tmp_path.rglob("x"))
    moved.rename(jobs.parent)
    again = run_python("-m", "scaena", "batch", bundle / "tasks" / "4.json", "--folder=")
    assert "2 up to date" in again.stdout


@pytest.mark.parametrize("separator", ["\\", "/"], ids=["Windows", "POSIX"])
def test_a_bundle_from_windows_has_forward_slashes(tmp_path, monkeypatch, separator):
    """Elsewhere a backslash is part of a name. Text that names no file is never changed."""
    (tmp_path / "luts").mkdir()
    (tmp_path / "luts" / "film.cube").touch()

    def tasks(slash):
        settings = {"lens.lut": f"luts{slash}film.cube", "description": r"this\that", "sun.elevation": 5}
        shot = Shot(f"sets{slash}a.blend", f"looks{slash}dusk.toml", settings)
        frame, movie = Part(f"out{slash}.scaena{slash}1.png", "a"), Part(f"out{slash}a.mp4", "b")
        return [
            Task(str(tmp_path), frame.output, shot, key=frame.key, into=movie),
            Task(str(tmp_path), movie.output, kind="movie", key=movie.key, parts=(frame,)),
        ]

    monkeypatch.setattr(openjd, "sep", separator)
    monkeypatch.setattr(Batch, "plan", lambda *_, **__: Plan(tasks("\\")))
    scaena.write_openjd(tmp_path / "jobs.toml", tmp_path / "bundle")
    chunks = (tmp_path / "bundle" / "tasks" / f"{number}.json" for number in (1, 2))
    written = [Task.unpacked(task) for chunk in chunks for task in json.loads(chunk.read_bytes())]
    assert written == tasks("/" if separator == "\\" else "\\")
