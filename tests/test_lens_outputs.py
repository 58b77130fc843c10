"""What else than the render gets the scene's view: File Output nodes and the Sequencer."""

import bpy
import numpy as np
import pytest
from helpers import block_counts, read_image, save_and_reload
from lens_plates import decoded, display_colors, levels, use_plate

import scaena
from scaena import ScaenaError
from scaena.scene import compat
from scaena.scene.lens import editing


@pytest.fixture
def tree(scene):
    use_plate(decoded(display_colors(16)) * 2)
    bpy.data.images["Plate"].pack()
    return compat.compositor_trees(scene)[0]


def add_writer(tree, folder, *names, file_format="PNG", source=None):
    writer = tree.nodes.new("CompositorNodeOutputFile")
    writer.directory, writer.file_name = str(folder), ""
    writer.format.media_type, writer.format.file_format = "IMAGE", file_format
    for index, name in enumerate(names):
        writer.file_output_items.new("RGBA", name)
        tree.links.new(source or next(n for n in tree.nodes if n.type == "IMAGE").outputs[0], writer.inputs[index])
    return writer


def written(folder):
    levels()
    return np.array([read_image(path) * 255 for path in sorted(folder.glob("pass*"))])


def set_view(settings, view, look):
    settings.view_transform, settings.look = view, look


@pytest.mark.smoke
def test_files_are_written_as_without_the_lens_and_follow_later_changes(scene, tree, tmp_path):
    writer = add_writer(tree, tmp_path, "pass a", 'pass "b"')
    own = writer.file_output_items[1]
    own.override_node_format, own.format.media_type, own.format.file_format = True, "IMAGE", "TIFF"
    add_writer(tree, tmp_path, "pass c", file_format="OPEN_EXR")
    view = scene.view_settings
    view.use_curve_mapping = True
    view.curve_mapping.curves[3].points.new(0.3, 0.5)
    view.curve_mapping.update()
    set_view(view, "Filmic", "High Contrast")
    view.exposure, view.gamma, view.use_white_balance, view.white_balance_temperature = 1, 1.2, True, 4000
    later = written(tmp_path)
    set_view(view, "AgX", "AgX - Punchy")
    view.exposure, view.gamma, view.use_white_balance = 0, 1, False
    first, counts = written(tmp_path), block_counts()
    assert len(first) == 3 and abs(first - later).mean() > 10

    assert not scaena.set_lens("night").warnings
    assert abs(written(tmp_path) - first).max() < 0.01
    set_view(editing.view_node().view_settings, "Filmic", "High Contrast")
    view.exposure, view.gamma, view.use_white_balance = 1, 1.2, True
    assert abs(written(tmp_path) - later).max() < 0.01
    writer.name = "Renamed"
    scaena.change_lens()
    save_and_reload(tmp_path / "saved.blend")
    assert abs(written(tmp_path) - later).max() < 0.01

    scaena.remove_lens()
    (tree,) = compat.compositor_trees(bpy.context.scene)
    writer = tree.nodes["Renamed"]
    assert {each.format.color_management for each in (writer, *writer.file_output_items)} == {"FOLLOW_SCENE"}
    assert not tree.animation_data.drivers and block_counts() == counts
    assert abs(written(tmp_path) - later).max() < 0.01


def test_a_node_keeps_following_an_output_that_has_its_own_view(scene, tree, tmp_path):
    add_writer(tree, tmp_path, "pass")
    scene.render.image_settings.color_management = "OVERRIDE"
    scene.render.image_settings.view_settings.view_transform = "Filmic"
    before = written(tmp_path)
    scaena.set_lens("night")
    assert abs(written(tmp_path) - before).max() < 0.01


@pytest.mark.quick
def test_a_view_that_the_user_gave_a_node_stays(tree, tmp_path):
    settings = add_writer(tree, tmp_path, "pass").format
    settings.color_management, settings.view_settings.view_transform = "OVERRIDE", "Filmic"
    scaena.set_lens("night")
    scaena.remove_lens()
    assert (settings.color_management, settings.view_settings.view_transform) == ("OVERRIDE", "Filmic")


@pytest.mark.smoke
def test_a_node_behind_the_lens_writes_the_graded_picture(tree, tmp_path):
    scaena.set_lens("night")
    add_writer(editing.lens_node().id_data, tmp_path, "pass", source=editing.lens_node().outputs[0])
    assert not scaena.change_lens().warnings
    assert abs(written(tmp_path)[0] - levels()).max() <= 1


def test_a_node_that_is_added_later_gets_the_view_from_the_add_on(addon, tree, tmp_path):
    wanted = levels()
    scaena.set_lens("night")
    bpy.context.view_layer.update()
    add_writer(tree, tmp_path, "pass")
    bpy.context.view_layer.update()
    assert abs(written(tmp_path)[0] - wanted).max() <= 1


def test_a_group_that_another_scene_uses_is_named_and_not_changed(scene, tree, tmp_path):
    shared = tree.copy()
    writer = add_writer(shared, tmp_path, "pass")
    compat.start_compositor(bpy.data.scenes.new("Other"), shared)
    tree.nodes.new("CompositorNodeGroup").node_tree = shared
    scaena.set_lens("night")
    with pytest.raises(ScaenaError, match="File Output gets the Standard view"):
        editing.check_lens(scene)
    assert writer.format.color_management == "FOLLOW_SCENE"


def add_title(scene):
    return scene.sequence_editor_create().strips.new_effect("Title", "COLOR", 2, 1, length=10)


def test_a_grade_is_refused_where_it_would_change_the_sequencers_strips(scene):
    title = add_title(scene)
    scaena.set_lens("golden-hour")
    for refused in (lambda: scaena.set_lens("night"), lambda: scaena.change_lens(grade=1)):
        with pytest.raises(ScaenaError, match=r"Sequencer's strips \(Title\)"):
            refused()
    assert (scaena.lens_settings()["lens"], scene.view_settings.view_transform) == ("golden-hour", "AgX")
    title.mute = True
    scaena.set_lens("night")
    title.mute = False
    with pytest.raises(ScaenaError, match=r"Sequencer's strips \(Title\)"):
        editing.check_lens(scene)
    scene.render.use_sequencer = False
    assert editing.check_lens(scene) == []


def test_an_edit_shows_a_graded_scene_only_through_standard(scene):
    scaena.set_lens("night")
    edit = bpy.data.scenes.new("Edit")
    edit.sequence_editor_create().strips.new_scene("Shot", scene, 1, 1)
    with pytest.raises(ScaenaError, match="set this scene's to Standard: Shot"):
        editing.check_lens(edit)
    edit.view_settings.view_transform = "Standard"
    assert editing.check_lens(edit) == []


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda scene: setattr(scene.render, "use_compositing", False), "Compositing is off"),
        (lambda scene: setattr(editing.lens_node(), "mute", True), "muted"),
        (lambda scene: setattr(scene.view_settings, "view_transform", "Filmic"), "acts on top"),
        (lambda scene: editing.lens_node().id_data.nodes.remove(editing.lens_node()), "node is gone"),
    ],
)
def test_a_picture_through_the_wrong_view_is_refused(scene, spoil, message):
    scaena.set_lens("night")
    spoil(scene)
    with pytest.raises(ScaenaError, match=message):
        editing.check_lens(scene)


def test_a_lens_without_a_grade_may_be_switched_off(scene):
    scaena.set_lens("golden-hour")
    scene.render.use_compositing = False
    assert editing.check_lens(scene) == ["Compositing is off, so renders have no lens"]


def test_strips_are_found_inside_a_meta_strip(scene):
    title = add_title(scene)
    title.move_to_meta(scene.sequence_editor.strips.new_meta("Titles", 3, 1))
    with pytest.raises(ScaenaError, match=r"Sequencer's strips \(Title\)"):
        scaena.set_lens("night")
