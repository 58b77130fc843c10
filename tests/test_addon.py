import bpy
import bpy.utils.previews
import numpy as np
import pytest
from helpers import ROOT, block_counts, run_python

import scaena
from scaena import presets
from scaena.cli import main


def registered():
    handlers = {
        name: list(value)
        for name in dir(bpy.app.handlers)
        if isinstance(value := getattr(bpy.app.handlers, name), list)
    }
    owners = (bpy.types.WindowManager, bpy.types.Scene, bpy.types.Object, bpy.types.Collection, bpy.types.Material)
    properties = [sorted(owner.bl_rna.properties.keys()) for owner in owners]
    menus = [list(menu._dyn_ui_initialize()) for menu in (bpy.types.VIEW3D_MT_add, bpy.types.TOPBAR_MT_file_export)]
    return dir(bpy.types), handlers, properties, menus, len(bpy.utils.previews._uuid_open)


@pytest.mark.smoke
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
    expected = {presets.thumbnail(kind, name) for name in scaena.catalog()[f"{kind}s"]}
    assert set((ROOT / "presets" / "thumbnails").glob(f"{kind}-*")) == expected, "run tools/thumbnails.py"


def test_every_button_has_a_tooltip(addon):
    assert all(getattr(bpy.ops.scaena, name).get_rna_type().description for name in dir(bpy.ops.scaena))


def test_the_asset_library(tmp_path):
    from scaena.scene.effects import adopt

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

    scene, fog = bpy.context.scene, bpy.data.objects["Fog Bank"]
    scene.collection.objects.link(fog)
    adopt(scene, [fog])
    assert scene.cycles.transparent_max_bounces > 100


def test_undo_after_an_export_does_not_crash(tmp_path):
    script = f"""
import bpy, scaena
scaena.register()
bpy.ops.ed.undo_push()
for name, options in (
    ("apply_look", {{"look": "golden-hour"}}),
    ("add_overlay", {{"overlay": "wet"}}),
    ("export_gltf", {{"filepath": {str(tmp_path / "out.glb")!r}, "texture_size": "256"}}),
):
    getattr(bpy.ops.scaena, name)("EXEC_DEFAULT", True, **options)
while "scaena_look" in bpy.context.scene:
    bpy.ops.ed.undo()
    bpy.context.view_layer.update()
"""
    assert run_python("-c", script).returncode == 0
