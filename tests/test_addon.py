import bpy
import bpy.utils.previews
import numpy as np
import pytest
from helpers import ROOT, block_counts, run_python

import scaena
from scaena import presets
from scaena.cli import main
from scaena.nodes.targets.blender.patches import distance_fog
from scaena.scene.catalog import summary


def registered():
    handlers = {
        name: list(value)
        for name in dir(bpy.app.handlers)
        if isinstance(value := getattr(bpy.app.handlers, name), list)
    }
    owners = (bpy.types.WindowManager, bpy.types.Scene, bpy.types.Object, bpy.types.Collection, bpy.types.Material)
    properties = [sorted(owner.bl_rna.properties.keys()) for owner in owners]
    extended = (bpy.types.VIEW3D_MT_add, bpy.types.TOPBAR_MT_file_export, bpy.types.STATUSBAR_HT_header)
    menus = [list(menu._dyn_ui_initialize()) for menu in extended]
    keys = [
        item.idname for keymap in bpy.context.window_manager.keyconfigs.addon.keymaps for item in keymap.keymap_items
    ]
    return dir(bpy.types), handlers, properties, menus, keys, len(bpy.utils.previews._uuid_open)


@pytest.mark.smoke
@pytest.mark.quick
def test_disabling_leaves_nothing_behind():

    before = registered()
    for _ in range(2):
        scaena.register()
        assert bpy.context.window_manager.scaena_material == "travertine"
        assert registered() != before
        scaena.unregister()
        assert registered() == before


def test_enabling_loads_no_material_effect_or_exporter():
    script = "import bpy, sys, scaena; scaena.register(); print(*sys.modules)"
    loaded = run_python("-c", script).stdout.split()
    assert "scaena.ui.look" in loaded
    assert not [
        name
        for name in loaded
        if name.startswith(("scaena.nodes.materials.", "scaena.nodes.effects.", "scaena.export.gltf"))
    ]


@pytest.mark.parametrize("kind", ["look", "material", "effect"])
def test_everything_has_a_thumbnail(kind):
    expected = {presets.thumbnail(kind, name).resolve() for name in scaena.catalog()[f"{kind}s"]}
    assert set((ROOT / "presets" / "thumbnails").glob(f"{kind}-*")) == expected, "run tools/thumbnails.py"


@pytest.mark.quick
def test_every_button_has_a_tooltip(addon):
    assert all(getattr(bpy.ops.scaena, name).get_rna_type().description for name in dir(bpy.ops.scaena))


def test_the_asset_library(addon, tmp_path):
    mine = bpy.data.materials.new("Travertine")
    (tmp_path / "blender_assets.cats.txt").write_bytes(b"\xef\xbb\xbfVERSION 1\r\n1234:Mine:Mine\r\n")
    counts = block_counts()
    assert main(["assets", "-o", str(tmp_path)]) == 0
    assert (mine.name, block_counts()) == ("Travertine", counts)
    catalogs = (tmp_path / "blender_assets.cats.txt").read_text()
    assert "1234:Mine:Mine" in catalogs

    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "scaena.blend"))
    assets = [block for block in (*bpy.data.materials, *bpy.data.objects) if block.asset_data]
    assert {"Travertine", "Wet Asphalt", "Fog Bank", "Embers"} <= {block.name for block in assets}
    for block in assets:
        assert block.asset_data.catalog_id in catalogs
        assert np.array(block.preview.image_pixels_float).reshape(-1, 4)[:, :3].std() > 0.01

    bpy.ops.wm.read_homefile(use_empty=True)
    scaena.set_distance_fog(0.03)
    for kind, name in (("Object", "Fog Bank"), ("Object", "Street Lamp"), ("Object", "Rain"), ("Material", "Basalt")):
        bpy.ops.wm.append(directory=str(tmp_path / "scaena.blend" / kind), filename=name)
    assert set(bpy.context.scene.objects.keys()) == {"Fog Bank", "Street Lamp", "Rain"}  # Not their cards and lights.
    assert bpy.context.scene.cycles.transparent_max_bounces > 100
    assert distance_fog.is_on(bpy.data.materials["Basalt"])


def test_a_plaque_or_a_material_does_not_go_on_the_effect_that_was_just_added(addon):
    bpy.ops.scaena.add_effect(effect="embers")
    assert not bpy.ops.scaena.assign_material.poll()
    bpy.context.scene.cursor.location = (5, 6, 0)
    bpy.ops.scaena.add_plaque(style="tag")
    assert bpy.context.object.parent is None and bpy.context.object.location[:2] == (5, 6)


@pytest.mark.quick
def test_an_entry_of_a_menu_says_what_it_is(addon):
    from scaena.operators.materials import SCAENA_OT_add_overlay

    properties = bpy.context.window_manager.operator_properties_last("scaena.add_overlay")
    properties.overlay = "moss"
    assert SCAENA_OT_add_overlay.description(bpy.context, properties).startswith(summary("overlays", "moss"))


def test_undo_after_an_export_does_not_crash(tmp_path):
    script = f"""
import bpy, scaena
scaena.register()
bpy.context.window_manager.scaena_build = False
bpy.ops.ed.undo_push()
for name, options in (
    ("apply_look", {{"look": "golden-hour"}}),
    ("add_overlay", {{"overlay": "wet"}}),
    ("export_gltf", {{"filepath": {str(tmp_path / "out.glb")!r}, "texture_size": "256", "samples": 1}}),
):
    getattr(bpy.ops.scaena, name)("EXEC_DEFAULT", True, **options)
while "scaena_look" in bpy.context.scene:
    bpy.ops.ed.undo()
    bpy.context.view_layer.update()
"""
    assert run_python("-c", script).returncode == 0
