"""Ctrl+C, SIGTERM, closed pipes and a missing graphics driver end a call cleanly, and lose nothing."""

import os
import signal
import subprocess
import sys

import bpy
import pytest
from batch_scenes import files, save_slider, slider, wait_until, write_jobs
from helpers import add, block_counts, read_image, run_python

import scaena

pytestmark = pytest.mark.skipif(os.name == "nt", reason="These signals and streams are those of POSIX")

NO_DRIVER = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent", "DISPLAY": "", "WAYLAND_DISPLAY": ""}
SCAENA = [sys.executable, "-m", "scaena"]


@pytest.fixture(autouse=True)
def in_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def traced_export():
    tree = add("cube", bpy.data.materials.new("Dirty")).active_material.node_tree
    tree.links.new(tree.nodes.new("ShaderNodeAmbientOcclusion").outputs[0], tree.nodes["Principled BSDF"].inputs[0])
    bpy.context.scene.world = None
    return lambda: scaena.export_gltf("a.glb", 64, 1)


@pytest.mark.parametrize(
    ("handler", "prepare"),
    [
        ("render_pre", lambda: lambda: scaena.render("a.png")),
        ("render_pre", lambda: lambda: scaena.render("a.mp4")),
        ("frame_change_post", lambda: lambda: scaena.render("#.png", frames="2-3")),
        ("render_pre", lambda: lambda: scaena.export_gltf("a.glb", 64, 1)),
        ("depsgraph_update_post", traced_export),
        ("render_pre", lambda: lambda: scaena.bake_tile("marble", ".", 16)),
        ("render_pre", lambda: lambda: scaena.save_cube("a.cube", "night", size=3)),
    ],
)
def test_ctrl_c_inside_blender_reaches_the_caller(scene, tmp_path, handler, prepare):
    """Blender prints an exception that is raised in a handler, and goes on."""
    slider(scene)
    call, handlers, sent = prepare(), getattr(bpy.app.handlers, handler), []

    def press(*_):
        if not sent:
            sent.append(True)
            signal.raise_signal(signal.SIGINT)

    before, own = block_counts(), signal.signal(signal.SIGINT, signal.default_int_handler)
    handlers.append(press)
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        handlers.remove(press)
        signal.signal(signal.SIGINT, own)
    assert (files(tmp_path), block_counts(), scene.frame_current) == ({}, before, 1)


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("remove look a.blend -o out/a.png --size 4000x4000 --samples 4096", signal.SIGTERM),
        ("export a.blend -o out/a.glb --mode atlas --samples 256", signal.SIGINT),
        ("render a.blend -o out/a.png --size 4000x4000 --samples 4096", signal.SIGTERM),
    ],
)
def test_a_command_stops_in_the_middle_of_a_long_render(tmp_path, words, number):
    add("cube", scaena.create_material("travertine"), size=50, location=(0, 0, -30))
    save_slider(tmp_path / "a.blend")
    output, temporary = tmp_path / words.split("-o ")[1].split()[0], tmp_path / "temporary"
    for folder in (output.parent, temporary):
        folder.mkdir()
    output.write_text("the last good one")
    environment = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen([*SCAENA, *words.split()], stderr=subprocess.PIPE, text=True, env=environment) as command:
        try:
            wait_until(lambda: len(list(output.parent.glob(".scaena-*"))) > 4 or is_rendering(output.parent))
            command.send_signal(number)
            assert (command.communicate(timeout=120)[1], command.returncode) == ("scaena: Interrupted\n", 1)
        finally:
            command.kill()
    assert files(output.parent) == {output.name: b"the last good one"}
    assert not list(temporary.glob("scaena-*"))


def is_rendering(folder):
    """A picture's scratch folder is made before its render. The one that tries the folder goes again at once."""
    first = set(folder.glob(".scaena-*"))
    return (folder / "a.png").exists() and first and all(first == set(folder.glob(".scaena-*")) for _ in range(200))


def test_a_reader_that_has_gone_is_no_error(tmp_path):
    save_slider(tmp_path / "a.blend")
    jobs = write_jobs(tmp_path, {"input": "a.blend", "output": "#.png", "frames": "1-2"})
    gone, pipe = os.pipe()
    os.close(gone)
    for words in (["list", "wet-night"], ["--help"]):
        result = subprocess.run([*SCAENA, *words], stdout=pipe, stderr=subprocess.PIPE, check=False)
        assert (result.returncode, result.stderr) == (0, b"")
    assert subprocess.call([*SCAENA, "batch", jobs], stdout=pipe, stderr=pipe) == 0
    os.close(pipe)
    assert (tmp_path / "2.png").exists()


def test_a_command_works_with_its_streams_closed(tmp_path):
    words = [*SCAENA, "osl", "neon", "-o", "a.osl"]
    assert subprocess.call(words, preexec_fn=lambda: os.closerange(0, 3)) == 0
    assert "shader" in (tmp_path / "a.osl").read_text()


WITHOUT_A_DRIVER = """
import bpy, scaena
scene = bpy.context.scene
scene.render.resolution_x = scene.render.resolution_y = 16
scene.cycles.samples, scene.cycles.use_denoising = 1, False

def attempt(call):
    try:
        call()
        print("> done")
    except scaena.ScaenaError as error:
        print(">", str(error).partition(" needs a working OpenGL or Vulkan driver")[0])

attempt(lambda: scaena.render("eevee.png"))
scaena.set_lens("night")
scene.render.compositor_device = "GPU"
attempt(lambda: scaena.render("a.mp4", engine="cycles", frames=1))
attempt(lambda: scaena.export_gltf("a.glb", 64, 1))
bpy.ops.object.grease_pencil_add(type="STROKE")
attempt(lambda: scaena.render("pencil.png", engine="cycles"))
"""


@pytest.mark.smoke
@pytest.mark.skipif(sys.platform != "linux", reason="Only Mesa's driver can be hidden")
def test_without_a_driver_the_callers_process_goes_on():
    result = run_python("-c", WITHOUT_A_DRIVER, env=NO_DRIVER)
    answers = [line[2:] for line in result.stdout.splitlines() if line.startswith("> ")]
    assert (result.returncode, answers) == (0, ["EEVEE", "done", "done", "Grease Pencil"])


def test_with_a_driver_the_render_goes_ahead(tmp_path):
    script = "import bpy, scaena\nbpy.context.scene.render.engine = 'BLENDER_WORKBENCH'\n"
    script += "scaena.render('a.png', size='8x8')"
    assert run_python("-c", script).returncode == 0
    assert read_image(tmp_path / "a.png").shape == (8, 8, 4)
