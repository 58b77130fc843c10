import random
import sys

import bpy
import numpy as np
import pytest
from helpers import add, block_counts
from swatches import channel, floor, random_values

import scaena
from scaena import ScaenaError
from scaena.cli import main
from scaena.core.home import user_folder
from scaena.export.textures import save
from scaena.nodes.surface.definitions import find_material, find_overlay, material_names, overlay_names
from scaena.nodes.surface.recipes import recipe
from scaena.nodes.targets.blender.assembly import recipe_of


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SCAENA_HOME", str(tmp_path / "home"))
    return tmp_path / "home" / "variants"


@pytest.mark.quick
def test_a_variant_looks_the_same_in_another_file(addon):
    ob = floor(scaena.create_material("marble", seed=5, moss={"coverage": 0.7}))
    before = channel(ob, size=24)
    bpy.ops.scaena.save_variant(name="Vieux Pavé")
    assert scaena.list_variants() == {"marble": ["vieux-pavé"]}
    bpy.ops.wm.read_factory_settings(use_empty=True)
    ob = floor(scaena.create_material("marble"))
    assert abs(channel(ob, size=24) - before).mean() > 0.05
    bpy.ops.scaena.use_variant(variant="vieux-pavé")
    assert np.allclose(channel(ob, size=24), before, atol=1e-3)
    bpy.ops.scaena.assign_material(material="marble", variant="vieux-pavé")
    assert np.allclose(channel(ob, size=24), before, atol=1e-3)
    bpy.ops.scaena.delete_variant(material="marble", variant="vieux-pavé")
    assert not scaena.list_variants()


@pytest.mark.parametrize("name", material_names())
def test_any_values_come_back(name):
    dice = random.Random(name)
    values = random_values(find_material(name), 1)
    for overlay in dice.sample(overlay_names(), 2) + [each for each in overlay_names() if each in values]:
        values |= {f"{overlay}.{key}": value for key, value in random_values(find_overlay(overlay), 2).items()}
    scaena.save_variant(name, "mine", **values)
    wanted, found = recipe(name, values), recipe(name, {"variant": "Mine"})
    assert found.overlays.keys() == wanted.overlays.keys()
    for own, other in ((found.values, wanted.values), *((found.overlays[k], v) for k, v in wanted.overlays.items())):
        assert own == {key: pytest.approx(value) for key, value in other.items()}


@pytest.mark.quick
def test_nothing_is_replaced_unasked(folder):
    scaena.save_variant("travertine", "con", pitting=0.1)
    refused = {
        "CON": "ask to replace",
        "ruined": "comes with",
        "default": "comes with",
        "../up": "letters",
        "": "letters",
    }
    for name, cause in refused.items():
        with pytest.raises(ScaenaError, match=cause):
            scaena.save_variant("travertine", name, replace=name != "CON", pitting=0.9)
    with pytest.raises(ScaenaError, match="pitting must be"):
        scaena.save_variant("travertine", "con", replace=True, pitting=7)
    assert recipe("travertine", {"variant": "con"}).values["pitting"] == 0.1
    scaena.save_variant("travertine", "con", replace=True, pitting=0.9)
    assert recipe("travertine", {"variant": "con"}).values["pitting"] == 0.9
    assert [path.name for path in folder.iterdir()] == ["travertine.con.toml"]
    assert (folder / "travertine.con.toml").read_text().startswith("format = 1\n")


def test_a_damaged_variant_costs_only_itself(folder):
    folder.mkdir(parents=True)
    (folder / "travertine.torn.toml").write_text("pitting = ")
    (folder / "travertine.later.toml").write_text("format = 2")
    (folder / "Travertine.By Hand.TOML").write_bytes(b"\xef\xbb\xbfpitting = 0.2\r\n")
    material = scaena.create_material("travertine", variant="by-hand", seed=4)
    counts = block_counts()
    for name, cause in (("torn", "Cannot read"), ("later", "format 2"), ("by-han", "did you mean 'by-hand'")):
        with pytest.raises(ScaenaError, match=cause):
            scaena.change_material(material, variant=name)
    assert block_counts() == counts and recipe_of(material).values["pitting"] == pytest.approx(0.2)
    scaena.change_material(material, variant="ruined")
    assert recipe_of(material).values["seed"] == 4
    scaena.delete_variant("travertine", "torn")


def test_a_variant_keeps_its_own_copy_of_an_image(tmp_path, folder):
    save(tmp_path / "red.png", np.zeros((4, 4, 3)) + (1, 0, 0))
    material = scaena.create_material("junk", photo=tmp_path / "red.png")
    (tmp_path / "red.png").unlink()
    scaena.save_variant(material, "red")
    bpy.ops.wm.read_factory_settings(use_empty=True)
    assert channel(floor(scaena.create_material("junk", variant="red")), size=4)[0, 0] == pytest.approx(
        (1, 0, 0), abs=0.01
    )
    scaena.delete_variant("junk", "red")
    assert not list(folder.iterdir())


def test_a_look_does_not_need_the_variant_again(tmp_path):
    scaena.save_variant("travertine", "tall", course_height=0.9, moss={"coverage": 0.2}, grime={})
    look = tmp_path / "look.toml"
    look.write_text('[wall]\nmaterial = "travertine"\nvariant = "Tall"\npitting = 0.1\ngrime = false\nmoss.seed = 3')
    (wall := add("cube", size=4)).name = "Wall"
    scaena.apply_look(look)
    scaena.delete_variant("travertine", "tall")
    scaena.refresh_look()
    scaena.save_look(look)
    scaena.apply_look(look)
    found = recipe_of(wall.active_material)
    assert (found.values["course_height"], found.values["pitting"]) == pytest.approx((0.9, 0.1))
    assert list(found.overlays) == ["moss"]
    assert (found.overlays["moss"]["coverage"], found.overlays["moss"]["seed"]) == pytest.approx((0.2, 3))


def test_the_command(tmp_path, capfd):
    add("cube", scaena.create_material("travertine", pitting=0.9, wet={})).active_material.name = "Stone"
    bpy.ops.wm.save_as_mainfile(filepath=(source := str(tmp_path / "in.blend")))
    assert main(["variant", "Stone", "holed", "--from", source, "--set", "wet.puddles=0.25"]) == 0
    found = recipe("travertine", {"variant": "holed"})
    assert (found.values["pitting"], found.overlays["wet"]["puddles"]) == (0.9, 0.25)
    assert main(["variant", "travertine", "holed"]) == 1
    capfd.readouterr()
    assert main(["variant"]) == 0 and capfd.readouterr().out == "travertine: holed\n"
    assert main(["variant", "travertine", "holed", "--delete"]) == 0 and not scaena.list_variants()


@pytest.mark.parametrize(
    ("platform", "ending"),
    [("win32", "Roaming/Scaena"), ("darwin", "Library/Application Support/Scaena"), ("linux", ".config/scaena")],
)
def test_the_folder_is_where_each_system_keeps_settings(platform, ending, monkeypatch):
    for name in ("SCAENA_HOME", "APPDATA", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(sys, "platform", platform)
    assert user_folder().is_absolute() and user_folder().as_posix().endswith(ending)
