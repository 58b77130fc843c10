"""An artist's own material in a look's role."""

import bpy
import numpy as np
import pytest
from helpers import add_camera, block_counts, render, save_and_reload
from look_scenes import BY_SLOPE, PLAIN, house
from own_scenes import BLUE, GREEN, RED, flat, glowing, picture, show, wire

import scaena
from scaena.cli import main
from scaena.scene import snapshots


@pytest.fixture
def mine():
    house()
    add_camera((0, -10, 1.5), (1.5708, 0, 0), 2.5)
    (material := flat("My Bricks", RED)).use_fake_user = True
    return material


def wall():
    return render((12, 12), 2)[..., :3]


def is_all(color):
    mean = wall().mean(axis=(0, 1))
    return mean @ color > 0.7 * mean.sum()


@pytest.mark.quick
def test_it_dresses_the_walls_and_remove_gives_everything_back(mine, tmp_path):
    before = block_counts(), snapshots.of_block(mine)
    report = scaena.apply_look(
        "golden-hour", wall={"material": mine, "grime": {"coverage": 0.1}}, floor=False, lens=False, **BY_SLOPE
    )
    assert is_all(RED) and "your 'My Bricks'" in str(report)
    scaena.refresh_look()
    assert snapshots.of_block(mine) == before[1]
    save_and_reload(tmp_path / "dressed.blend")
    scaena.remove_look()
    assert (block_counts(), snapshots.of_block(bpy.data.materials["My Bricks"])) == before


def test_refresh_follows_it_when_it_is_changed_and_renamed_and_so_does_a_saved_look(mine, tmp_path):
    scaena.apply_look("golden-hour", wall=mine, **PLAIN)
    mine.name, mine.node_tree.nodes["Shader"].inputs[0].default_value = 'Grün "2"', (*GREEN, 1)
    scaena.refresh_look()
    assert is_all(GREEN)
    scaena.save_look(tmp_path / "mine.toml")
    scaena.remove_look()
    scaena.apply_look(tmp_path / "mine.toml")
    assert is_all(GREEN)


def test_the_button_changes_a_role_and_goes_back(mine, addon):
    scaena.apply_look("golden-hour", **PLAIN)
    before, counts = wall(), block_counts()
    bpy.ops.scaena.set_role_material(role="wall", material="My Bricks")
    assert is_all(RED)
    scaena.set_role_material("wall", "basalt")
    assert wall().mean() < before.mean() / 2
    bpy.ops.scaena.set_role_material(role="wall")
    assert np.array_equal(wall(), before) and block_counts() == counts


def test_a_blend_can_be_the_wall(mine):
    blend = scaena.blend_materials(mine, flat("Blue", BLUE), by="altitude", altitude=1.5)
    counts = block_counts()
    scaena.apply_look("wet-night", wall=blend, **PLAIN)
    scaena.apply_look("golden-hour", wall={"own": blend.name, "edges": {}}, **PLAIN)
    assert (wall()[0].argmax(axis=1) == 0).all() and (wall()[-1].argmax(axis=1) == 2).all()
    assert not scaena.remove_look().notes and block_counts() == counts


def test_its_images_show_on_a_blockout_without_uvs(mine):
    material = glowing(RED)
    scaena.apply_look(
        "golden-hour", wall=show(material, wire(material, "TexImage", image=picture(2)).outputs[0]), **PLAIN
    )
    assert not bpy.data.objects["House"].data.uv_layers and wall().std(axis=(0, 1)).max() > 0.05


def test_the_command_and_a_look_file_name_it(mine, tmp_path):
    source, out, look = (tmp_path / name for name in ("in.blend", "out.blend", "look.toml"))
    (flat("Mine Too", GREEN)).use_fake_user = True
    bpy.ops.wm.save_as_mainfile(filepath=str(source))
    off = "".join(f"{key} = false\n" for key in PLAIN)
    look.write_text(f'extends = "golden-hour"\n{off}[wall]\nmaterial = "My Bricks"\n')
    for given, color in (([], RED), (["--set", "wall.own=Mine Too"], GREEN)):
        assert main(["apply", str(source), "-o", str(out), "--look", str(look), *given]) == 0
        assert is_all(color)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"own": "my brick"}, "did you mean 'My Bricks'"),
        ({"own": "My Bricks", "course_height": 1}, "Unknown overlay"),
        ({"own": "Scaena Wall"}, "belongs to a look"),
        ({"own": 3}, "one name"),
    ],
)
def test_a_mistake_leaves_the_last_look_on(mine, table, cause):
    scaena.apply_look("golden-hour", **PLAIN)
    counts = block_counts()
    with pytest.raises(scaena.ScaenaError, match=cause):
        scaena.apply_look("golden-hour", wall=table, **PLAIN)
    assert block_counts() == counts
