import bpy
import numpy as np
import pytest
from helpers import ROOT, add, add_camera, block_counts, render, save_and_reload
from swatches import channel, floor, random_values, sunlit, wall

import scaena
from scaena.cli import main
from scaena.core.srgb import encoded
from scaena.nodes.graph import Vector, mix, node, shading, vec
from scaena.nodes.graph import floor as whole
from scaena.nodes.surface.definitions import (
    all_definitions,
    find_definition,
    material_names,
)
from scaena.nodes.targets.blender import assembly, emit, flattening, scripts, sockets
from scaena.scene.materials.osl import library_sources

SIZE = 120


@pytest.fixture(autouse=True)
def cycles(scene):
    scene.render.engine = "CYCLES"


def compiled(path):
    """A shader file's parameters, by name. The compiler is given no folder but OSL's own."""
    bpy.utils.expose_bundled_modules()
    import _cycles
    import oslquery

    result = str(path.parent / "compiled.oso")
    assert _cycles.osl_compile(str(path), result), path.name
    return {parameter.name: parameter for parameter in oslquery.OSLQuery(result).parameters}


def interleaved(material):
    """Make a material emit its channels in turn, one for each column of pixels. Returns their names."""
    tree = material.node_tree
    fed = {s.identifier: sockets.source(s) for s in flattening.principled(material).inputs if s.is_linked}
    if bump := next((each for each in tree.nodes if each.type == "BUMP"), None):
        fed["Height"] = sockets.source(bump.inputs["Height"])
    turn, shown = whole(shading.coordinates("Window").x * SIZE) % len(fed), vec(0, 0, 0)
    for index, output in enumerate(fed.values()):
        shown = mix(shown, emit.existing(Vector, output), turn > index - 0.5)
    tree.nodes.remove(tree.get_output_node("ALL"))
    emit.write(tree, [node("ShaderNodeOutputMaterial", {0: shading.emission(shown + 1.0)})])
    material.cycles.emission_sampling = "NONE"
    return list(fed)


@pytest.mark.parametrize("seed", [None, 11])
@pytest.mark.parametrize("name", all_definitions())
def test_the_shaders_channels_match_the_nodes(scene, name, seed):
    """Cycles writes no AOV under OSL, so the channels are baked as emission."""
    is_overlay = name not in material_names()
    values = {} if seed is None else random_values(find_definition(name), seed)
    material = (
        scaena.add_overlay(bpy.data.materials.new("Plain"), find_definition(name).name, **values)
        if is_overlay
        else scaena.create_material(name, **values)
    )
    # Some overlays hold a bump, which nodes take across part of a pixel and OSL at a point, so they need fine pixels.
    size = {"moss": 0.05, "edges": 0.1, "paint": 0.5, "snow-overlay": 0.05, "window": 9.0, "backdrop": 20.0}.get(
        name, 3.0
    )
    add("cube", size=1, location=(2, 0, 1)).visible_camera = False  # A coast.
    scaena.assign_material(material, add("cube", size=size, rotation=(0, 0, 0.3)))
    add_camera((0, -20, 20), (np.pi / 4, 0, 0), size * 0.85)
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.image_settings.color_depth = "32"
    scene.cycles.filter_width, scene.cycles.sample_clamp_direct = 0.01, 0
    scene.frame_set(17)
    assert not scaena.use_osl(material).warnings
    keys = interleaved(material)
    scene.cycles.shading_system = False
    nodes = render((SIZE, SIZE), 1)[..., :3] - 1
    scene.cycles.shading_system = True
    for script in (each for each in material.node_tree.nodes if each.type == "SCRIPT"):
        # With the nodes as a fallback, a script that never ran would pass.
        sockets.feed(script.outputs["out_ran"].links[0].to_socket, 1.0)
    osl = render((SIZE, SIZE), 1)[..., :3] - 1
    assert nodes.std() > 0.01
    for index, key in enumerate(keys):
        a, b = (pixels[:, index :: len(keys)] for pixels in (nodes, osl))
        a, b = (encoded(a), encoded(b)) if key == "Base Color" else (a, b)
        full_scale = {"Height": np.ptp(a) + 1e-5, "Normal": 2}.get(key, max(a.max(), 1))
        assert abs(a - b).mean() / full_scale < 1 / 255, key


def test_the_committed_shaders_are_up_to_date_and_compile(tmp_path):
    folder = ROOT / "shaders_osl"
    assert {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.[oh]*")} == library_sources(), (
        "run: scaena osl --all -o shaders_osl"
    )
    assert main(["osl", "--all", "-o", str(tmp_path)]) == 0
    for path in sorted(tmp_path.glob("*.osl")):
        assert "out_color" in compiled(path)
        assert [line for line in path.read_text().splitlines() if "#include" in line] == ['#include "scaena.h"']


@pytest.mark.smoke
def test_one_file_has_the_users_values_as_its_defaults(tmp_path):
    path = tmp_path / "mine.osl"
    assert (
        main(
            [
                "osl",
                "travertine",
                "-o",
                str(path),
                "--set",
                "variant=new",
                "--set",
                "course_height=0.7",
                "--set",
                "ivory=#ff0000",
            ]
        )
        == 0
    )
    assert "#include" not in path.read_text()
    found = compiled(path)
    assert [found[key].value for key in ("course_height", "chipping")] == pytest.approx([0.7, 0.1])
    assert tuple(found["ivory"].value) == (1, 0, 0)
    assert {item.name for item in found["course_height"].metadata} == {"label", "help", "units", "min", "max"}


@pytest.mark.smoke
def test_switching_there_and_back(scene, tmp_path):
    ob = wall(scaena.create_material("bronze", grime={}))
    sunlit()
    height = assembly.main_node(ob.active_material).inputs["Tarnish"]
    height.keyframe_insert("default_value", frame=1)
    expected, counts, nodes = render((32, 32), 2), block_counts(), len(ob.active_material.node_tree.nodes)
    for _ in range(2):
        scaena.use_osl(ob.active_material)
    assert scene.cycles.shading_system
    name = ob.name
    save_and_reload(tmp_path / "osl.blend")
    scene, material = bpy.context.scene, bpy.data.objects[name].active_material
    assert abs(render((32, 32), 2) - expected).mean() < 0.002
    scene.cycles.shading_system = False  # As in EEVEE, or a build without OSL: no white render.
    assert render((32, 32), 2) == pytest.approx(expected, abs=2e-3)
    scene.cycles.shading_system = True
    scaena.use_osl(material, False)
    assert (block_counts(), len(material.node_tree.nodes), len(bpy.data.texts)) == (counts, nodes, 0)
    assert not scene.cycles.shading_system
    assert assembly.main_node(material).inputs["Tarnish"].id_data.animation_data.action
    assert np.array_equal(render((32, 32), 2), expected)


def test_sliders_overlays_and_export_work_while_osl_is_on(tmp_path):
    ob = floor(scaena.create_material("marble"))
    scaena.use_osl(ob.active_material)
    assembly.main_node(ob.active_material).inputs["Stone"].default_value = (0.6, 0.0, 0.0, 1)
    red = channel(ob, size=16).mean(axis=(0, 1))
    assert red[0] > 5 * red[1]
    scaena.make_wet(ob.active_material)
    assert channel(ob, size=16)[..., 0].mean() < 0.72 * red[0]
    assert not scaena.export_gltf(tmp_path / "osl.glb", texture_size=128).warnings


@pytest.mark.parametrize("obstacle", ["EEVEE", "build"])
def test_where_osl_cannot_run_it_says_so_and_keeps_the_nodes(scene, monkeypatch, obstacle):
    material = scaena.create_material("neon")
    count = len(material.node_tree.nodes)
    if obstacle == "EEVEE":
        scene.render.engine = "BLENDER_EEVEE"
    else:
        monkeypatch.setattr(scripts, "is_supported", lambda: False)
    assert "keeps its nodes" in scaena.use_osl(material).warnings[0]
    assert (len(material.node_tree.nodes), scene.cycles.shading_system) == (count, False)


def test_an_edit_is_translated_and_an_unknown_node_is_named(tmp_path):
    material = scaena.create_material("neon")
    group = assembly.group_node(material).node_tree
    noise = next(each for each in group.nodes if sockets.group_name(each) == "Noise 3D")
    noise.inputs["Detail"].default_value, noise.label = 6.5, 'x"; */ 9 \\\n#include <é>'
    scaena.write_osl(material, tmp_path / "edited.osl")
    assert ", 6.5, " in (tmp_path / "edited.osl").read_text()
    assert compiled(tmp_path / "edited.osl")
    group.links.new(group.nodes.new("ShaderNodeTexMagic").outputs[1], noise.inputs["Roughness"])
    count = len(material.node_tree.nodes)
    for call in (lambda: scaena.write_osl(material, tmp_path / "never.osl"), lambda: scaena.use_osl(material)):
        with pytest.raises(scaena.ScaenaError, match="Magic Texture node in group 'Neon'"):
            call()
    assert len(material.node_tree.nodes) == count
    assert not (tmp_path / "never.osl").exists()


def test_switching_writes_nothing_into_the_install():
    def listing():
        return {path: path.stat().st_mtime_ns for path in (ROOT / "shaders_osl").glob("*.*")}

    before = listing()
    scaena.use_osl(material := scaena.create_material("neon"))
    assert listing() == before
    assert next(each for each in material.node_tree.nodes if each.type == "SCRIPT").bytecode
