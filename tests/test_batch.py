"""Batches on this machine, with real worker processes."""

import json
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import bpy
import numpy as np
import pytest
from batch_scenes import column_of, files, movie_frames, save_slider, wait_until, write_jobs
from helpers import read_image, run_python

import scaena
from scaena.batch.tasks import Task
from scaena.batch.workers import Worker
from scaena.cli import main
from scaena.core.files import scratch_prefix
from scaena.core.shot import Shot

psutil = pytest.importorskip("psutil")

NO_DRIVER = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent", "DISPLAY": "", "WAYLAND_DISPLAY": ""}
ENDLESS = {"input": "a.blend", "output": "endless.png", "size": "4000x4000", "samples": 4096}
AWKWARD = 'it\'s "$(touch x)" `y`; é'


@pytest.fixture
def blend(tmp_path):
    return save_slider(tmp_path / "a.blend")


def made(report):
    return [row["output"] for row in report.tasks if row["status"] == "done"]


@contextmanager
def started(jobs, *options):
    command = [sys.executable, "-m", "scaena", "batch", str(jobs), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def gone(processes):
    try:
        return all(not p.is_running() or p.status() == psutil.STATUS_ZOMBIE for p in processes)
    except psutil.NoSuchProcess:
        return False


@pytest.mark.smoke
def test_every_kind_of_output(blend, tmp_path, capfd):
    shutil.copy(blend, tmp_path / f"{AWKWARD}.blend")
    (tmp_path / "sky.toml").write_text("[view]\nexposure = 0")
    jobs = write_jobs(
        tmp_path,
        {"input": f"{AWKWARD}.blend", "output": "{input}/{camera}_#.png", "camera": ["Top", "Left"], "frames": "2-3"}
        | {"movie": "{input}/{camera}.mp4"},
        {"input": "a.blend", "output": "whole.mp4"},
        {"input": "a.blend", "output": "s/{view.exposure}.png", "look": "sky.toml", "sweep.view.exposure": [-3, 0, 3]},
        {"input": "a.blend", "output": "a.glb"},
        {"input": "a.blend", "output": "dressed.blend", "look": "golden-hour", "size": "20x10"},
        {"input": "Swamp", "output": "swamp.jpg", "size": "32x18", "samples": 1},
    )
    assert main(["batch", str(jobs)]) == 0
    assert " left] " in capfd.readouterr().err
    columns = [column_of(read_image(tmp_path / AWKWARD / f"{name}.png")) for name in ("Top_2", "Top_3", "Left_3")]
    assert columns == [8, 12, 28]
    assert [column_of(frame) for frame in movie_frames(tmp_path / AWKWARD / "Left.mp4")[0]] == [24, 28]
    assert [column_of(frame) for frame in movie_frames(tmp_path / "whole.mp4")[0]] == list(range(4, 33, 4))
    assert not list((tmp_path / ".scaena").rglob("*.png"))
    sheet = read_image(tmp_path / "s" / "jobs-job-3-sheet.jpg")
    for cell, exposure in enumerate((-3, 0, 3)):
        expected = read_image(tmp_path / "s" / f"{exposure}.png")[16, 48, :3]
        assert sheet[-60, 160 + 212 * cell, :3] == pytest.approx(expected, abs=0.03)
        assert sheet[12:30, 12 + 212 * cell :][:, :100, :3].max() > 0.6, "a caption"
    assert (tmp_path / "a.glb").read_bytes()[:4] == b"glTF"
    assert read_image(tmp_path / "swamp.jpg")[..., :3].std() > 0.03
    report = json.loads((tmp_path / "jobs.report.json").read_text())
    assert report["ok"] and report["counts"]["done"] == len(report["tasks"]) == 22
    assert len({row["worker"] for row in report["tasks"]}) == 1
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "dressed.blend"))
    scene = bpy.context.scene
    assert ("scaena_look" in scene, scene.render.resolution_x, scene.render.use_persistent_data) == (True, 20, False)


def test_nothing_leaks_into_the_next_job(scene, tmp_path):
    save_slider(tmp_path / "a.blend")
    scene.timeline_markers.new("Cut", frame=5).camera = bpy.data.objects["Left"]
    scene.timeline_markers.new("Start", frame=1).camera = bpy.data.objects["Top"]
    bpy.ops.wm.save_mainfile()
    scaena.render(tmp_path / "expected.png")
    others = (
        {"look": "golden-hour", "output": "b.png"},
        {"size": "8x8", "samples": 1, "output": "c.png"},
        {"frames": 6, "output": "cut.exr"},
        {"frames": 6, "camera": "Top", "output": "uncut.png"},
        {"camera": "Left", "output": "d.jpg"},
        {"output": "e.glb"},
    )
    jobs = [{"input": "a.blend"} | job for i, other in enumerate(others) for job in (other, {"output": f"{i}.png"})]
    assert scaena.run_batch(write_jobs(tmp_path, *jobs)).ok
    assert {(tmp_path / f"{i}.png").read_bytes() for i in range(6)} == {(tmp_path / "expected.png").read_bytes()}
    assert [column_of(read_image(tmp_path / name)) for name in ("cut.exr", "uncut.png")] == [40, 24]


def test_a_second_run_does_only_what_has_changed(scene, tmp_path, capfd):
    project = tmp_path / "project"
    project.mkdir()
    save_slider(project / "a.blend")
    scaena.render(project / "texture.png")
    bpy.ops.wm.obj_export(filepath=str(project / "model.obj"))
    picture = bpy.data.materials["White"].node_tree.nodes.new("ShaderNodeTexImage")
    picture.image = bpy.data.images.load(str(project / "texture.png"))
    picture.image.filepath = "//texture.png"
    bpy.ops.wm.save_as_mainfile(filepath=str(project / "textured.blend"))
    (project / "lens.toml").write_text("vignette = 0.1")
    (project / "look.toml").write_text('[lens]\npreset = "lens.toml"')
    jobs = [
        {"input": "a.blend", "output": "#.png", "frames": "1-3"},
        {"input": "textured.blend", "output": "textured.png"},
        {"input": "a.blend", "output": "look.png", "look": "look.toml"},
        {"input": "model.obj", "output": "model.glb"},
        {"input": "a.blend", "output": "same.mp4", "frames": "1-2"},
        {"input": "a.blend", "output": "option.png"},
    ]
    assert scaena.run_batch(write_jobs(project, *jobs)).ok
    project = shutil.copytree(project, tmp_path / "moved", copy_function=shutil.copy)
    assert made(scaena.run_batch(project / "jobs.toml")) == []

    (project / "1.png").unlink()
    (project / "2.png").write_bytes((project / "2.png").read_bytes()[:100])
    shutil.copy(project / "3.png", project / "texture.png")
    (project / "lens.toml").write_text("vignette = 0.9")
    (project / "model.mtl").write_text("newmtl White\nKd 1 0 0")
    jobs[-1]["samples"] = 3
    changed = ["1.png", "2.png", "textured.png", "look.png", "model.glb", "option.png"]
    write_jobs(project, *jobs)
    before = files(project)
    assert main(["batch", str(project / "jobs.toml"), "--dry-run"]) == 0
    assert [line.split()[2] for line in capfd.readouterr().out.splitlines() if line.startswith("to do")] == changed
    assert files(project) == before
    assert made(scaena.run_batch(project / "jobs.toml")) == changed


def test_a_failure_costs_only_its_own_task(blend, tmp_path):
    (tmp_path / "cut.blend").write_bytes(blend.read_bytes()[:2000])
    (tmp_path / "endless.png").write_text("the last good picture")
    jobs = write_jobs(
        tmp_path,
        {"input": ["cut.blend", "a.blend"], "output": "{input}.png", "sheet": "sheet.png"},
        {"input": "cut.blend", "output": "cut.mp4"},
        ENDLESS | {"timeout": 0.3},
        {"input": "a.blend", "output": "eevee.mp4", "engine": "eevee", "frames": 1},
        {"input": "a.blend", "output": "last.png"},
    )
    result = run_python("-m", "scaena", "batch", jobs, env=NO_DRIVER)
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1] == "scaena: 5 of 8 tasks failed"
    rows = json.loads((tmp_path / "jobs.report.json").read_text())["tasks"]
    causes = ["damaged", "", "", "damaged", "Timed out after 0.3 s", "EEVEE needs a working", "lacks frame 1", ""]
    for row, cause in zip(rows, causes, strict=True):
        assert row["status"] == ("failed" if cause else "done")
        assert cause in row["error"] and cause in result.stdout
    assert "lacks 1 of its pictures" in result.stdout
    assert (tmp_path / "endless.png").read_text() == "the last good picture"
    assert column_of(read_image(tmp_path / "last.png")) == 4
    assert not list(tmp_path.rglob(".scaena-*"))


def test_a_killed_worker_fails_one_task(blend, tmp_path):
    jobs = write_jobs(
        tmp_path, {"input": "a.blend", "output": "1.png"}, ENDLESS, {"input": "a.blend", "output": "2.png"}
    )
    with started(jobs) as batch:
        wait_until(lambda: "1.png" in batch.stderr.readline())
        (worker,) = psutil.Process(batch.pid).children()
        busy = worker.cpu_times().user + 0.1
        wait_until(lambda: worker.cpu_times().user > busy)
        worker.kill()
        assert "endless.png: The worker was killed (SIGKILL)" in batch.communicate()[0]
    assert (batch.returncode, (tmp_path / "2.png").exists()) == (1, True)


def test_ctrl_c_stops_the_workers(blend, tmp_path):
    jobs = write_jobs(tmp_path, {"input": "a.blend", "output": "1.png"}, ENDLESS, ENDLESS | {"output": "too.png"})
    with started(jobs, "--workers", "2") as batch:
        wait_until(lambda: "1.png" in batch.stderr.readline())
        workers = psutil.Process(batch.pid).children()
        batch.send_signal(signal.SIGINT)
        out, err = batch.communicate(timeout=30)
    assert (batch.returncode, len(workers), gone(workers)) == (1, 2, True)
    assert "1 done, 2 to do" in out and "Interrupted" in err and "Traceback" not in err
    assert json.loads((tmp_path / "jobs.report.json").read_text())["interrupted"]


def test_a_batch_killed_outright_ends_with_the_same_files(blend, tmp_path):
    for folder in ("calm", "killed"):
        (tmp_path / folder).mkdir()
        shutil.copy(blend, tmp_path / folder)
        jobs = write_jobs(
            tmp_path / folder,
            {"input": "a.blend", "output": "out/##.png", "frames": "1-12", "sheet": "out/sheet.jpg"},
            {"input": "a.blend", "output": "out/a.mp4", "frames": "1-12"},
        )
    assert scaena.run_batch(tmp_path / "calm" / "jobs.toml").ok
    out = tmp_path / "killed" / "out"
    for moment in ("03.png", ".scaena/*/3.png"):
        with started(jobs) as batch:
            wait_until(lambda moment=moment: list(out.glob(moment)))
            workers = psutil.Process(batch.pid).children()
            batch.kill()
        wait_until(lambda workers=workers: gone(workers))
        assert not (out / "a.mp4").exists()
    (out / f"{scratch_prefix(out / '01.png')}half").mkdir()  # As a kill in the middle of a write leaves it.
    report = scaena.run_batch(jobs)
    assert report.ok and report.counts["skipped"] >= 14
    assert files(out) == files(tmp_path / "calm" / "out")


def test_a_worker_keeps_its_scene_until_the_file_changes(scene, blend, tmp_path):
    worker = Worker()

    def column(frame):
        assert worker.run(Task(str(tmp_path), "a.png", Shot("a.blend"), frames=frame, key="k")).status == "done"
        return column_of(read_image(tmp_path / "a.png"))

    try:
        assert column(1) == 4
        read = psutil.Process(worker.pid).io_counters().read_chars
        assert column(2) == 8
        assert psutil.Process(worker.pid).io_counters().read_chars - read < blend.stat().st_size
        scene.camera = bpy.data.objects["Left"]
        bpy.ops.wm.save_mainfile()
        assert column(2) == 24
    finally:
        worker.stop()


def test_a_file_saved_during_the_batch_is_reported(scene, blend, tmp_path):
    def save_again(progress):
        if progress.done:
            scene.frame_end = 3
            bpy.ops.wm.save_mainfile()

    report = scaena.run_batch(write_jobs(tmp_path, {"input": "a.blend", "output": "a.png"}), progress=save_again)
    assert "An input changed" in report.warnings[0]


def test_scripts_in_a_file_are_never_run(blend, tmp_path):
    script = bpy.data.texts.new("run.py")
    script.write(f"open({str(tmp_path / 'ran')!r}, 'w')")
    script.use_module = True
    bpy.ops.wm.save_mainfile()
    assert main(["render", str(blend), "-o", str(tmp_path / "f.png"), "--frames", "2-3", "--camera", "Left"]) == 0
    assert [column_of(read_image(tmp_path / f"f_000{frame}.png")) for frame in (2, 3)] == [24, 28]
    assert not (tmp_path / "ran").exists()


def test_a_demo_becomes_a_movie(tmp_path):
    options = ["--frames", "1-2", "--size", "32x18", "--samples", "1"]
    assert main(["demo", "urbs", "--blockout", "-o", str(tmp_path / f"{AWKWARD}.mp4"), *options]) == 0
    assert list(files(tmp_path)) == [f"{AWKWARD}.mp4"]
    frames, _ = movie_frames(tmp_path / f"{AWKWARD}.mp4")
    assert len(frames) == 2 and np.std(frames[1][..., :3]) > 0.03


@pytest.mark.parametrize(
    "command", [["render", "a.blend"], ["demo", "urbs", "--blockout"], ["assign", "marble", "a.blend"], ["plaque", "I"]]
)
def test_eevee_without_a_driver_is_a_message(blend, tmp_path, command):
    result = run_python("-m", "scaena", *command, "-o", "e.png", "--engine", "eevee", cwd=tmp_path, env=NO_DRIVER)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1 and line.startswith("scaena: EEVEE needs a working OpenGL or Vulkan driver")
    assert list(files(tmp_path)) == ["a.blend"]


def test_the_button_returns_while_the_batch_runs(addon, blend, tmp_path):
    from scaena.operators.batch import RUN

    jobs = write_jobs(tmp_path, {"input": "a.blend", "output": "1.png"}, ENDLESS)
    assert not bpy.ops.scaena.stop_batch.poll()
    assert bpy.ops.scaena.run_batch(filepath=str(jobs)) == {"FINISHED"}
    assert not bpy.ops.scaena.run_batch.poll()
    wait_until(lambda: RUN.progress and RUN.progress.done)
    bpy.ops.scaena.stop_batch()
    wait_until(lambda: not RUN.running)
    assert "1 done, 1 to do" in RUN.report.summary
    assert column_of(read_image(tmp_path / "1.png")) == 4
