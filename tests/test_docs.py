"""The manual's Python examples run, its commands parse, and its links lead somewhere."""

import re
import shlex

import bpy
import pytest
from helpers import ROOT, add, add_camera

import scaena
from scaena import cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_parse(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    for words in (shlex.split(line, comments=True) for line in lines):
        if "scaena" in words:
            assert cli.parser().parse_args(words[words.index("scaena") + 1 :]).run


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_python_examples_run(page, scene, tmp_path, monkeypatch):
    """In a folder that holds the files which they name, and a scene that holds the objects."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "film.cube").write_text("LUT_1D_SIZE 2\n0 0 0\n1 1 1\n")
    (tmp_path / "jobs.toml").write_text('[[job]]\ninput = "town.blend"\noutput = "job.png"\n')
    image = bpy.data.images.new("in", 8, 8, float_buffer=True)
    image.file_format = "OPEN_EXR"
    image.save(filepath=str(tmp_path / "in.exr"))
    add_camera((0, -20, 2), (1.57, 0, 0), 10)
    bpy.ops.curve.primitive_bezier_curve_add()
    bpy.context.object.name = "Route"
    add("cube", size=6, location=(9, 0, 3)).name = "Terrace"
    add("cube", location=(-5, 0, 1)).name = "Block"
    add("plane", size=12).name = "Ground"
    add("cone", vertices=4, radius1=2, location=(0, 0, 5)).name = "Roof"
    add("cube", bpy.data.materials.new("Material"), size=4, location=(0, 0, 2)).name = "Wall"
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising, scene.frame_end = "CYCLES", 1, False, 2
    scene.render.resolution_x = scene.render.resolution_y = 16
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "town.blend"), copy=True)
    names = {"bpy": bpy, "scaena": scaena}
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), names)
