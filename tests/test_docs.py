"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
import tomllib

import bpy
import pytest
from helpers import ROOT, add, add_camera

import scaena
from scaena import cli
from scaena.batch.jobs import read_jobs
from scaena.nodes.effects.shared.houses.styles import read_style
from scaena.nodes.targets.blender import emit
from scaena.scene.looks.reading import read_look

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SLOW_COMMANDS = {"assets", "bake", "batch", "demo", "export", "render"}  # They are only parsed here.


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", title).strip().lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = target.partition("#")
        linked = page.parent / path if path else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), target


@pytest.fixture
def project(scene, tmp_path, monkeypatch):
    """A folder that holds the files which the examples name, and a scene that holds the objects."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "film.cube").write_text("LUT_1D_SIZE 2\n0 0 0\n1 1 1\n")
    (tmp_path / "jobs.toml").write_text('[[job]]\ninput = "town.blend"\noutput = "job.png"\n')
    image = bpy.data.images.new("in", 8, 8, float_buffer=True)
    for name, image.file_format in (("in.exr", "OPEN_EXR"), ("shot_0001.exr", "OPEN_EXR"), ("photo.jpg", "JPEG")):
        image.save(filepath=str(tmp_path / name), save_copy=True)
    (tmp_path / "red_brick_2k").mkdir()
    shutil.copy(tmp_path / "photo.jpg", tmp_path / "red_brick_2k" / "red_brick_diff_2k.jpg")
    shutil.copytree(ROOT / "examples" / "courtyard", tmp_path / "courtyard")
    monkeypatch.setenv("SCAENA_HOME", str(tmp_path / "home"))
    add_camera((0, -20, 2), (1.57, 0, 0), 10)
    bpy.ops.curve.primitive_bezier_curve_add()
    bpy.context.object.name = "Route"
    add("cube", size=6, location=(9, 0, 3)).name = "Terrace"
    add("cube", location=(-5, 0, 1)).name = "Block"
    add("cube", location=(-5, -4, 1)).name = "Car"
    add("plane", size=12).name = "Ground"
    add("cone", vertices=4, radius1=2, location=(0, 0, 5)).name = "Roof"
    add("cube", bpy.data.materials.new("Material"), size=4, location=(0, 0, 2)).name = "Wall"
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising, scene.frame_end = "CYCLES", 1, False, 2
    scene.render.resolution_x = scene.render.resolution_y = 16
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "town.blend"), copy=True)
    return tmp_path


def having(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@having("python")
def test_python_examples_run(page, project):
    names = {"bpy": bpy, "scaena": scaena}
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), names)


@having("sh")
def test_commands_run(page, project, capfd):
    lines = re.sub(r"(?m)(^| )#.*", "", "".join(blocks(page, "sh"))).replace("\\\n", " ").splitlines()
    for words in (words[words.index("scaena") + 1 :] for words in map(shlex.split, lines) if "scaena" in words):
        arguments = cli.parser().parse_args(words)
        if words[0] in SLOW_COMMANDS or "--all" in words:
            continue
        if (source := getattr(arguments, "input", None)) and not (project / source).exists():
            words[words.index(source)] = "town.blend"
        tiny = ["--size", "16x16", "--samples", "1"] if "engine" in arguments else []
        assert cli.main(words + tiny) == 0, capfd.readouterr().err


@pytest.mark.parametrize(
    ("page", "read"),
    [
        ("batch.md", read_jobs),
        ("effects.md", lambda path: read_look(path, {})),
        ("looks.md", lambda path: read_look(path, {})),
        ("lens.md", scaena.set_lens),
        ("buildings.md", read_style),
    ],
)
def test_example_files_are_read(page, read, project):
    for name in ("city.blend", "forum.fbx", "harbour.glb"):
        (project / name).touch()
    (text,) = blocks(ROOT / "docs" / page, "toml")
    (project / "example.toml").write_text(text)
    assert read("example.toml")


def test_the_example_material_is_a_whole_file_that_builds():
    page, names = ROOT / "docs" / "contributing.md", {"__package__": "scaena.nodes.materials"}
    exec(*blocks(page, "py"), names)
    adobe, variants = names["adobe"], tomllib.loads(*blocks(page, "toml"))
    assert emit.ensure(adobe.group).interface.items_tree["Clay"]
    assert all(values.keys() <= adobe.parameters.keys() for name, values in variants.items() if name != "format")
