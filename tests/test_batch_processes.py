"""How a batch's processes start and end, and that none of them leaves a thread in Blender."""

import json
import signal
import subprocess
import sys
import threading

import bpy
import pytest
from batch_scenes import save_slider, wait_until, write_jobs

import scaena
from scaena.batch import workers
from scaena.batch.progress import Progress
from scaena.batch.tasks import Task
from scaena.cli.progress import watching
from scaena.cli.stopping import interruptible
from scaena.core.errors import ending
from scaena.core.shot import Shot
from scaena.operators.batch import RUN

psutil = pytest.importorskip("psutil")

QUICK = {"input": "a.blend", "output": "1.png"}
ENDLESS = {"input": "a.blend", "output": "endless.png", "size": "1000x1000", "samples": 65536}

# For each import in a worker: its name, and whether another thread could be waiting in a read of standard input.
IMPORT_LOG = """
import os, sys, threading
log = open(__file__ + ".log", "w", buffering=1)
def note(event, arguments):
    if event == "import":
        print(arguments[0], threading.active_count() > 1 and os.get_blocking(0), file=log)
sys.addaudithook(note)
"""


@pytest.fixture
def blend(scene, tmp_path):
    scene.cycles.use_adaptive_sampling = False
    return save_slider(tmp_path / "a.blend")


def rendering(process):
    """Wait until a worker has put some time into its present task."""
    busy = process.cpu_times().user + 0.3
    wait_until(lambda: process.cpu_times().user > busy)


def have_ended(processes):
    try:
        return all(not p.is_running() or p.status() == psutil.STATUS_ZOMBIE for p in processes)
    except psutil.NoSuchProcess:
        return False


def press_button(jobs):
    """Returns the batch's process and its worker, in the middle of the second task."""
    others = psutil.Process().children()
    bpy.ops.scaena.run_batch(filepath=str(jobs))
    wait_until(lambda: RUN.progress and RUN.progress.done)
    (batch,) = set(psutil.Process().children()) - set(others)
    (worker,) = batch.children()
    rendering(worker)
    return batch, worker


def test_no_read_of_standard_input_waits_while_a_worker_imports(blend, tmp_path, monkeypatch):
    """On Windows such a read stops the loading of NumPy, and of whatever a task loads later."""
    (tmp_path / "sitecustomize.py").write_text(IMPORT_LOG)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    worker = workers.Worker()
    try:
        assert worker.run(Task(str(tmp_path), "a.glb", Shot("a.blend"))).status == "done"
    finally:
        worker.stop()
    imports = [line.split() for line in (tmp_path / "sitecustomize.py.log").read_text().splitlines()]
    assert {"numpy", "bpy", "io_scene_gltf2"} <= {name.partition(".")[0] for name, _ in imports}
    assert [name for name, waits in imports if waits == "True"] == []


def test_a_script_leaves_no_thread_behind(blend, tmp_path):
    before = set(threading.enumerate())
    assert scaena.run_batch(write_jobs(tmp_path, QUICK, QUICK | {"output": "2.png"}), workers=2).ok
    assert set(threading.enumerate()) <= before


@pytest.mark.smoke
def test_the_button_starts_no_thread_and_shows_the_report(addon, blend, tmp_path, monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("A thread was started"))
    (tmp_path / "cut é.blend").write_bytes(blend.read_bytes()[:2000])
    jobs = write_jobs(tmp_path, QUICK, {"input": "cut é.blend", "output": "cut é.png"})
    for force, summary in ((False, "1 done"), (False, "1 up to date"), (True, "1 done")):
        bpy.ops.scaena.run_batch(filepath=str(jobs), force=force)
        wait_until(lambda: not RUN.running)
        assert RUN.report.summary.startswith(f"2 tasks: {summary}, 1 failed")
    assert (RUN.progress.done, RUN.progress.total, RUN.progress.failed) == (2, 2, 1)
    (error,) = RUN.report.errors
    assert error.startswith("cut é.png: Cannot read") and not RUN.report.ok
    assert json.loads((tmp_path / "jobs.report.json").read_text())["counts"]["done"] == 1


def test_the_button_shows_a_mistake_in_the_file(addon, tmp_path):
    jobs = write_jobs(tmp_path, {"input": "gone.blend", "output": "a.png"})
    bpy.ops.scaena.run_batch(filepath=str(jobs))
    wait_until(lambda: not RUN.running)
    assert (RUN.report, RUN.error) == (None, f"{jobs}: job 1: Cannot read gone.blend: No such file or directory")


def test_a_worker_ends_in_mid_render_with_a_killed_batch(addon, blend, tmp_path):
    batch, worker = press_button(write_jobs(tmp_path, QUICK, ENDLESS))
    batch.kill()
    wait_until(lambda: not RUN.running and have_ended([worker]))
    assert RUN.error == "The batch's process ended early (SIGKILL)"
    assert bpy.ops.scaena.run_batch.poll()


def test_disabling_the_addon_stops_its_batch(blend, tmp_path):
    scaena.register()
    try:
        processes = press_button(write_jobs(tmp_path, QUICK, ENDLESS))
    finally:
        scaena.unregister()
    assert have_ended(processes)
    assert json.loads((tmp_path / "jobs.report.json").read_text())["interrupted"]


def test_a_batch_ends_when_its_blender_crashes(blend, tmp_path):
    script = (
        "import sys; from scaena.batch.background import BackgroundBatch; batch = BackgroundBatch(sys.argv[1]); input()"
    )
    jobs = write_jobs(tmp_path, QUICK, ENDLESS)
    with subprocess.Popen([sys.executable, "-c", script, jobs], stdin=subprocess.PIPE) as blender:
        wait_until((tmp_path / "1.png").exists)
        batch, worker = psutil.Process(blender.pid).children(recursive=True)
        rendering(worker)
        blender.kill()
    wait_until(lambda: have_ended([batch, worker]))
    report = json.loads((tmp_path / "jobs.report.json").read_text())
    assert report["interrupted"] and [row["status"] for row in report["tasks"]] == ["done", "waiting"]


def test_a_program_that_cannot_start_is_named(addon, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    with pytest.raises(RuntimeError, match="could not be started: No such file"):
        bpy.ops.scaena.run_batch(filepath=str(write_jobs(tmp_path, QUICK)))
    assert not RUN.running


@pytest.mark.parametrize(
    ("code", "words"), [(-11, "SIGSEGV"), (3, "exit code 3"), (3221225477, "exit code 0xC0000005")]
)
def test_an_exit_code_is_shown_as_its_system_names_it(code, words):
    assert ending(code) == words


def test_ctrl_break_interrupts_as_ctrl_c_does(monkeypatch):
    monkeypatch.setattr(signal, "SIGBREAK", signal.SIGUSR1, raising=False)  # Only Windows has the real one.
    with pytest.raises(KeyboardInterrupt), interruptible():
        signal.raise_signal(signal.SIGBREAK)
    assert signal.getsignal(signal.SIGBREAK) == signal.SIG_DFL


def test_a_terminal_gets_progress_without_escape_codes(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "21")
    with watching() as show:
        show(Progress(1, 2, news="a name that is too long.png"))
        show(Progress(2, 2, news="b.png"))
    lines, screen = [], ""
    for text in capsys.readouterr().err.split("\r"):
        screen = text + screen[len(text) :]
        lines.append(screen.rstrip())
    assert [line for line in lines if line] == ["[1/2] a name that is", "[2/2] b.png"] and not lines[-1]
