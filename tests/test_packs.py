import json
import os
import re
import shutil
from contextlib import contextmanager

import bpy
import numpy as np
import pytest
from batch_scenes import write_jobs
from glbs import document
from helpers import ROOT, add, add_camera, block_counts, read_image, render, run_python, save_and_reload
from swatches import channel, floor, sunlit

import scaena
from scaena import ScaenaError, ScaenaWarning, presets
from scaena.batch.version import current_version
from scaena.cli import main
from scaena.nodes.targets.blender import assembly
from scaena.presets import packs
from scaena.scene.catalog import describe
from scaena.ui import pickers

EXAMPLE = ROOT / "examples" / "courtyard"
PLAIN = '''
from scaena.authoring import Channels, Color, Site, color, material
from .._inks import INK

@material(needs="survey")
def ink(at: Site, shade: Color = color(INK, "Its colour")) -> Channels:
    """Flat."""
    return Channels(shade)
'''
SOOT = '''
import scaena.authoring

@scaena.authoring.overlay(order=15, needs="survey")
def soot(at, under, depth=scaena.authoring.amount(0.5, "How black")):
    """Darkens."""
    return under._replace(color=under.color * (1 - depth))
'''
SMALL = {"materials/ink.py": PLAIN, "_inks.py": 'INK = "#ff0000"', "overlays/soot.py": SOOT}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SCAENA_HOME", str(tmp_path / "home"))
    packs.forget()
    yield
    packs.session.clear()
    packs.forget()


def write_pack(folder, files, name="small"):
    for path, text in {"pack.toml": f'\ufeffformat = 1\r\nname = "{name}"\r\n', **files}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder


@contextmanager
def unchanged_catalog():
    before = scaena.catalog()
    yield
    assert scaena.catalog() == before


@pytest.mark.quick
def test_the_example_adds_its_entries_until_it_is_removed(tmp_path):
    with unchanged_catalog():
        scaena.add_pack(EXAMPLE)
        listed = scaena.catalog()
        assert "terrazzo" in listed["materials"] and "sky-lanterns" in listed["effects"]
        assert describe("lantern-evening")[0]["pack"] == "courtyard"
        ground = floor(scaena.create_material("terrazzo", variant="charcoal"), 0.5)
        pixels = channel(ground, size=48)
        assert np.median(pixels) < 0.15 < 0.5 < pixels.max()
        assert main(["packs", "--reference", "courtyard", "-o", str(tmp_path / "page.md")]) == 0
        page = (tmp_path / "page.md").read_text(encoding="utf-8")
        assert "| `chip_size` | `0.045` |" in page and "`venetian`" in page and "### sky-lanterns" in page
        scaena.remove_pack("courtyard")
    assert not list(EXAMPLE.rglob("__pycache__"))


def test_a_pack_shows_in_the_sidebar(addon, tmp_path):
    assert "terrazzo" not in [item[0] for item in pickers.items("material")]
    bpy.ops.scaena.add_pack(directory=str(EXAMPLE))
    scaena.add_pack(write_pack(tmp_path / "small", SMALL | {"presets/rigs/Noon.TOML": "[sun]\nelevation = 80"}))
    shown = {item[0]: item for item in pickers.items("material")}
    assert shown["terrazzo"][2].startswith("Marble chips") and shown["ink"][3]
    assert presets.thumbnail("material", "terrazzo").is_file()
    ob = add("cube")
    bpy.ops.scaena.assign_material(material="terrazzo", variant="venetian")
    bpy.ops.scaena.add_overlay(overlay="soot")
    bpy.ops.scaena.set_rig(rig="noon")
    bpy.ops.scaena.add_effect(effect="sky-lanterns")
    assert list(assembly.recipe_of(ob.active_material).overlays) == ["soot"] and "Sky Lanterns" in bpy.data.objects
    packs.session.clear()  # As after a restart.
    bpy.ops.scaena.reload_packs()
    assert [(pack.name, pack.source) for pack in scaena.list_packs()] == [("courtyard", "kept")]
    bpy.ops.scaena.remove_pack(folder=str(EXAMPLE))
    assert not scaena.list_packs() and "terrazzo" not in [item[0] for item in pickers.items("material")]


@pytest.mark.quick
def test_adding_a_pack_again_reads_what_was_edited(tmp_path):
    scaena.add_pack(folder := write_pack(tmp_path / "small", SMALL))
    before = current_version()
    (folder / "_inks.py").write_text('INK = "#0000ff"')
    scaena.add_pack(folder)
    assert channel(floor(scaena.create_material("ink")), size=4).mean(axis=(0, 1)) == pytest.approx((0, 0, 1), abs=1e-3)
    assert current_version() != before  # So a batch does its work again.


def test_the_manual_shows_a_whole_overlay(tmp_path):
    (source,) = re.findall(r"^```py\n(.*?)^```", (ROOT / "docs" / "packs.md").read_text(encoding="utf-8"), re.S | re.M)
    scaena.add_pack(write_pack(tmp_path, {"overlays/soot.py": source}))
    pixels = channel(floor(scaena.add_overlay(bpy.data.materials.new("White"), "soot")), size=24)
    assert pixels.min() < 0.3 < 0.7 < pixels.max()


def test_a_new_kind_of_preset_needs_only_its_line(tmp_path, monkeypatch):
    monkeypatch.setitem(presets._FOLDERS, "banner", "banners")
    monkeypatch.setitem(presets.KINDS, "banners", "banner")
    scaena.add_pack(write_pack(tmp_path, {"presets/banners/red.toml": 'description = "A red one."\nstripes = 3'}))
    assert scaena.catalog()["banners"] == ["red"] and presets.load("banner", "red")["stripes"] == 3
    assert describe("red")[0]["description"] == "A red one."


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"pack.toml": 'name = "Not Plain"'}, "needs a name in lower case"),
        ({"pack.toml": 'format = 9\nname = "small"'}, "format 9"),
        ({"materials/marble.py": ""}, "'marble' is among the materials and overlays of Scaena"),
        ({"overlays/ink.py": ""}, "'ink' is among the materials and overlays of this pack"),
        ({"effects/rain.py": ""}, "'rain' is among the effects of Scaena"),
        ({"presets/looks/swamp.toml": ""}, "'swamp' is among the looks of Scaena"),
        ({"presets/materials/travertine.toml": "[ruined]"}, "'ruined' is among the variants of travertine"),
        ({"presets/materials/travertine.toml": "[mine]\npiting = 1"}, "did you mean 'pitting'"),
        ({"presets/looks/mine.toml": '[wall]\nmaterial = "inc"'}, "did you mean 'ink'"),
        ({"materials/Old Oak.py": ""}, "must have a name such as old_oak.py"),
        ({"materials/oak.py": "x = 1"}, "must hold a function named oak, under @material"),
        ({"_inks.py": "\n\nINK = ("}, r"_inks.py, line 3: SyntaxError"),
        ({"_inks.py": "raise SystemExit(3)"}, "line 1: SystemExit"),
        ({"materials/ink.py": PLAIN.replace("(shade)", "(shadow)")}, r"ink.py, line 8: NameError"),
    ],
)
def test_a_faulty_pack_is_refused_with_the_cause(tmp_path, files, cause):
    with unchanged_catalog(), pytest.raises(ScaenaError, match=cause):
        scaena.add_pack(write_pack(tmp_path / "small", SMALL | files), keep=True)
    assert not scaena.list_packs() and not (tmp_path / "home").exists()


def test_packs_that_broke_later_cost_only_themselves(addon, tmp_path, monkeypatch, capfd):
    broken = write_pack(tmp_path / "a", SMALL | {"_inks.py": "1 / 0", "presets/looks/torn.toml": "[wall"})
    clashing = write_pack(tmp_path / "b", {"overlays/soot.py": SOOT, "presets/looks/dusk.toml": ""}, "second")
    monkeypatch.setenv("SCAENA_PACKS", os.pathsep.join(map(str, (broken, "", clashing, tmp_path / "gone"))))
    packs.forget()
    with pytest.warns(ScaenaWarning, match="is left out"):
        assert "soot" in scaena.catalog()["overlays"] and "ink" not in scaena.catalog()["materials"]
    assert scaena.create_material("marble", soot={})
    assert "Cannot read" in next(item[2] for item in pickers.items("look") if item[0] == "torn")
    with pytest.raises(ScaenaError, match=r"Pack small: .*line 1: ZeroDivisionError"):
        scaena.create_material("ink")
    with pytest.raises(ScaenaError, match=r"Pack second is left out: 'soot' is among the .* of the pack small"):
        scaena.apply_look("dusk")
    assert main(["list"]) == 0 and capfd.readouterr().out.count("Warning: pack") == 4


def test_no_file_makes_a_pack_run(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    mark = tmp_path / "ran"
    write_pack(tmp_path, SMALL | {"_inks.py": f"open({str(mark)!r}, 'w').close(); INK = '#ff0000'"})
    scaena.add_pack(tmp_path)
    floor(scaena.create_material("ink"))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "in.blend"))
    scaena.remove_pack(tmp_path)
    mark.unlink()
    assert main(["overlay", "wet", "in.blend", "-o", "out.blend"]) == 0
    (tmp_path / "look.toml").write_text(f'pack = {json.dumps(str(tmp_path))}\n[wall]\nmaterial = "ink"')
    assert main(["apply", "in.blend", "--look", "look.toml", "-o", "out.blend"]) == 1
    jobs = write_jobs(tmp_path, {"input": "in.blend", "output": "a.png", "pack": str(tmp_path)})
    assert main(["batch", str(jobs)]) == 1
    assert capfd.readouterr().err.count("'pack'") == 2 and not mark.exists()


def test_a_material_and_an_overlay_outlive_their_pack(addon, tmp_path):
    scaena.add_pack(write_pack(tmp_path / "small", SMALL))
    ob = floor(None)
    scaena.assign_material(scaena.create_material("ink", soot={}), ob)
    scaena.remove_pack("small")
    save_and_reload(tmp_path / "saved.blend")
    ob = bpy.context.view_layer.objects.active = bpy.data.objects["Plane"]
    material = ob.active_material
    assert channel(ob, size=4)[0, 0] == pytest.approx((0.5, 0, 0), abs=1e-3)
    scaena.change_material(material, shade="#00ff00")
    scaena.add_overlay(material, "wet", wetness=0.0)
    scaena.remove_overlay(material, "wet")
    assert [modifier.name for modifier in ob.modifiers] == ["Scaena Survey"]
    assert channel(ob, size=4)[0, 0] == pytest.approx((0, 0.5, 0), abs=1e-3)
    scaena.export_gltf(tmp_path / "out.glb", texture_size=64)
    assert document(tmp_path / "out.glb")["materials"]
    scaena.write_shader(material, tmp_path / "ink.glsl")
    with pytest.raises(ScaenaError, match="The material ink is from the pack small, which is missing"):
        assembly.assemble(assembly.recipe_of(material))
    bpy.ops.scaena.remove_overlay(overlay="soot")
    assert channel(ob, size=4)[0, 0] == pytest.approx((0, 1, 0), abs=1e-3)
    assert not [tree for tree in bpy.data.node_groups if "Soot" in tree.name]


def test_a_look_and_an_effect_outlive_their_pack(tmp_path):
    add("plane", size=12).name = "Ground"
    add_camera((0, -14, 5), (1.3, 0, 0), 12)
    counts = block_counts()
    scaena.add_pack(EXAMPLE)
    scaena.apply_look("lantern-evening", lens=False, distance_fog=False)
    scaena.add_effect("sky-lanterns", (0, 0, 0), size=2.0).name = "Mine"
    before = render((24, 24), 1)
    assert before[..., 0].max() > 2
    scaena.remove_pack("courtyard")
    save_and_reload(tmp_path / "saved.blend")
    assert np.allclose(render((24, 24), 1), before, atol=1e-3)
    scaena.change_effect(bpy.data.objects["Mine"], count=3)
    scaena.export_gltf(tmp_path / "out.glb", texture_size=64, samples=1)
    assert len(document(tmp_path / "out.glb")["materials"]) >= 2
    with pytest.raises(ScaenaError, match="terrazzo"):
        scaena.refresh_look()
    assert (
        main(
            [
                "remove",
                "sky-lanterns",
                str(tmp_path / "saved.blend"),
                "--object",
                "Mine",
                "-o",
                str(tmp_path / "b.blend"),
            ]
        )
        == 0
    )
    scaena.remove_look()
    assert block_counts() == counts


def test_workers_get_the_pack_that_a_command_names(tmp_path):
    folder = write_pack(tmp_path / "small", SMALL | {"presets/looks/red.toml": '[ground]\nmaterial = "ink"'})
    floor(None).name = "Ground"
    sunlit()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "in.blend"))
    job = {"input": "in.blend", "output": "a.png", "look": "red", "size": "8x8", "samples": 1, "engine": "cycles"}
    assert main(["batch", str(write_jobs(tmp_path, job)), "--pack", str(folder)]) == 0
    red, green, _, _ = read_image(tmp_path / "a.png").mean(axis=(0, 1))
    assert red > 1.5 * green and not scaena.list_packs()


def test_an_installed_pack_works_when_scaena_has_another_name(tmp_path):
    """As it has when it is an extension."""
    site = tmp_path / "site"
    write_pack(site / "small_pack", SMALL | {"materials/ink.py": PLAIN.replace(".._inks", "small_pack._inks")})
    (site / "small_pack" / "__init__.py").write_text("raise RuntimeError")
    (info := site / "small_pack-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: small-pack\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[scaena.packs]\nsmall = small_pack\n")
    shutil.copytree(EXAMPLE, tmp_path / "courtyard")
    script = f"""
import importlib.util, sys, bpy
spec = importlib.util.spec_from_file_location("other_name", {str(ROOT / "__init__.py")!r})
sys.modules["other_name"] = ours = importlib.util.module_from_spec(spec)
spec.loader.exec_module(ours)
path, finders = sys.path.copy(), sys.meta_path.copy()
ours.register()
assert not [name for name in sys.modules if "._pack_" in name]
assert ours.create_material("ink", soot={{}}) and ours.add_effect("sky-lanterns")
assert [pack.source for pack in ours.list_packs()] == ["installed", "environment"]
assert not {{"scaena", "small_pack"}} & sys.modules.keys() and (sys.path, sys.meta_path) == (path, finders)
"""
    result = run_python("-c", script, cwd=tmp_path, env={"PYTHONPATH": str(site), "SCAENA_PACKS": "courtyard"})
    assert result.returncode == 0, result.stderr
