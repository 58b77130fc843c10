"""An output is complete or is not there, and never takes the place of a file that the user needs."""

import json
import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import bpy
import numpy as np
import pytest
from batch_scenes import column_of, files, movie_frames, slider, write_jobs
from helpers import add, add_camera, read_image

import scaena
from scaena import ScaenaError
from scaena.batch import receipts
from scaena.batch.contact_sheets import contact_sheet
from scaena.cli import main
from scaena.core.files import together, whole
from scaena.core.integrity import is_complete
from scaena.scene import compat
from scaena.scene.files.opening import save_blend
from scaena.scene.render import movies


@pytest.fixture(autouse=True)
def square(scene, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scene.render.compositor_device = "CPU"
    return slider(scene)


def save(name):
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(name).absolute()))


def noise(name):
    image = bpy.data.images.new(name, 64, 64)
    image.pixels = np.random.default_rng(0).random(64 * 64 * 4)
    image.save(filepath=str(Path(name).absolute()))
    bpy.data.images.remove(image)
    return bpy.data.images.load(str(Path(name).absolute()))


@contextmanager
def room_for(size):
    """As on a full disk, a write fails part of the way through."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def file_output(scene, name="shot_", directory="//passes/", layers=False):
    if not (trees := compat.compositor_trees(scene)):
        tree = bpy.data.node_groups.new("Passes", "CompositorNodeTree")
        tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
        tree.links.new(tree.nodes.new("CompositorNodeRLayers").outputs[0], tree.nodes.new("NodeGroupOutput").inputs[0])
        compat.start_compositor(scene, tree)
        trees = [tree]
    node = trees[0].nodes.new("CompositorNodeOutputFile")
    node.directory, node.file_name = directory, name
    if not layers:
        node.format.media_type, node.format.file_format = "IMAGE", "PNG"
    node.file_output_items.new("RGBA", "beauty")
    trees[0].links.new(trees[0].nodes[0].outputs[0], node.inputs[0])
    return node


FORMATS = "PNG JPEG OPEN_EXR TIFF HDR WEBP BMP TARGA TARGA_RAW JPEG2000 DPX CINEON AVIF".split()  # noqa: SIM905


@pytest.mark.smoke
def test_every_picture_that_is_cut_short_is_told_from_a_whole_one(scene, tmp_path):
    image, settings = noise("noise.png"), scene.render.image_settings
    choices = [{"file_format": name} for name in FORMATS]
    choices += [{"file_format": "OPEN_EXR", "exr_codec": codec} for codec in ("NONE", "PIZ", "DWAA", "ZIPS")]
    choices += [{"file_format": "TIFF", "tiff_codec": "NONE"}, {"file_format": "PNG", "color_depth": "16"}]
    choices += [{"media_type": "MULTI_LAYER_IMAGE", "use_exr_interleave": each} for each in (False, True)]
    scene.view_layers[0].use_pass_z = True
    bpy.ops.render.render()
    for choice in choices:
        for name, value in choice.items():
            setattr(settings, name, value)
        source = bpy.data.images["Render Result"] if "media_type" in choice else image
        source.save_render(str(path := tmp_path / f"a{scene.render.file_extension}"))
        assert is_complete(path), choice
        size = path.stat().st_size
        for length in sorted({size - 1, size - 9, *range(0, size, size // 40)}, reverse=True):
            os.truncate(path, length)
            assert not is_complete(path), (choice, length, size)


WRITERS = {
    "a.png": lambda: scaena.render("a.png"),
    "a.jpg": lambda: scaena.render("a.jpg"),
    "a.exr": lambda: scaena.render("a.exr"),
    "a.mp4": lambda: scaena.render("a.mp4", size=(16, 16)),
    "noise.mp4": lambda: movies.encode([Path("noise.png").absolute()] * 2, Path("noise.mp4"), movies.Playback(24, 1)),
    "a.blend": lambda: save_blend("a.blend"),
    "a.view.cube": lambda: scaena.export_gltf("a.glb", 64, 1),
    "a.cube": lambda: scaena.save_cube("a.cube", "night", size=5),
    "graded.png": lambda: scaena.grade_image("noise.png", "graded.png"),
    "graded.tif": lambda: scaena.grade_image("noise.png", "graded.tif"),
    "graded.webp": lambda: scaena.grade_image("noise.png", "graded.webp"),
    "graded.hdr": lambda: scaena.grade_image("noise.png", "graded.hdr"),
    "sheet.png": lambda: contact_sheet([(Path("noise.png"), "a")], Path("sheet.png")),
    "sheet.jpg": lambda: contact_sheet([(Path("noise.png"), "a")], Path("sheet.jpg")),
    "marble_color.png": lambda: scaena.bake_tile("marble", ".", 16, samples=1),
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_full_disk_leaves_the_earlier_files(tmp_path, name, capfd):
    noise("noise.png")
    WRITERS[name]()
    before = files(tmp_path)
    for share in (0.1, 0.9):
        with capfd.disabled(), room_for(int(len(before[name]) * share)), pytest.raises(ScaenaError) as caught:
            WRITERS[name]()
        assert ".scaena-" not in str(caught.value)
        assert files(tmp_path) == before


@pytest.mark.quick
def test_no_file_takes_its_place_until_all_are_complete(tmp_path):
    noise("noise.png")
    with pytest.raises(ScaenaError, match=r"b\.png: it was cut short"), together() as place:
        shutil.copy("noise.png", place(tmp_path / "a.png"))
        place(tmp_path / "b.png").write_bytes(Path("noise.png").read_bytes()[:-1])
    assert list(files(tmp_path)) == ["noise.png"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_an_output_has_the_usual_permissions_or_those_of_the_file_that_it_replaces(tmp_path):
    (tmp_path / "usual").mkdir()
    (target := tmp_path / "a.txt").touch(0o600)
    with whole(target) as scratch:
        scratch.write_text("new")
        assert scratch.parent.stat().st_mode == (tmp_path / "usual").stat().st_mode
    assert target.stat().st_mode & 0o777 == 0o600


def test_up_to_date_means_every_file_whole_and_by_this_version(scene, tmp_path, monkeypatch):
    file_output(scene)
    save("a.blend")
    jobs = write_jobs(
        tmp_path,
        {"input": "a.blend", "output": "a.glb"},
        {"input": "a.blend", "output": "#.png", "frames": "1-3"},
        {"input": "a.blend", "output": "a.mp4", "frames": 4},
    )

    def waiting():
        rows = scaena.run_batch(jobs, dry_run=True).tasks
        return {row["movie"] or row["output"] for row in rows if row["status"] == "waiting"}

    assert scaena.run_batch(jobs).ok and not waiting()
    good = files(tmp_path)
    with monkeypatch.context() as upgraded:
        upgraded.setattr(receipts, "current_version", lambda: "another")
        assert waiting() == {"a.glb", "1.png", "2.png", "3.png", "a.mp4"}
    os.truncate("a.sky.hdr", 200)
    Path("a.json").unlink()
    Path("1.png").write_bytes(bytes(len(good["1.png"])))
    for frame in (2, 4):
        Path(f"passes/shot_beauty000{frame}.png").unlink()
    assert waiting() == {"a.glb", "1.png", "2.png", "a.mp4"}
    assert scaena.run_batch(jobs).ok
    assert {name for name, data in files(tmp_path).items() if good[name] != data} == {"jobs.report.json"}


@pytest.fixture
def project(scene, square, tmp_path):
    """A shot with a library, a texture that only a hidden object uses, a packed one, a sky and a LUT."""
    bpy.data.libraries.write(str(tmp_path / "kit.blend"), {bpy.data.objects.new("Prop", None)})
    with bpy.data.libraries.load(str(tmp_path / "kit.blend"), link=True) as (_, wanted):
        wanted.objects = ["Prop"]
    scene.collection.objects.link(wanted.objects[0])
    crate = add("cube", bpy.data.materials.new("Crate"))
    crate.hide_render = True
    for name in ("wood_0002.png", "packed.png"):
        crate.active_material.node_tree.nodes.new("ShaderNodeTexImage").image = noise(name)
    bpy.data.images["packed.png"].pack()
    scaena.save_cube("film.cube", "night", size=3)
    scaena.set_lens("neutral", lut="film.cube")
    Path("link.png").symlink_to("wood_0002.png")
    Path("look.toml").write_text("# Mine\n[view]\nexposure = 0")
    save("shot.blend")
    bpy.ops.wm.obj_export(filepath=str(tmp_path / "model.obj"))
    Path("model.mtl").write_text("newmtl White\nmap_Kd packed.png")


@pytest.mark.parametrize(
    ("words", "user"),
    [
        ("render shot.blend -o wood.png --frames 1-3", "image 'wood_0002.png'"),
        ("render model.obj -o packed.png --look look.toml", "image 'packed.png'"),
        ("remove lens shot.blend -o link.png", "image 'wood_0002.png'"),
        ("assign marble shot.blend -o packed.png", "image 'packed.png'"),
        ("apply shot.blend --look look.toml -o kit.blend --overwrite-input", "library 'kit.blend'"),
        ("apply shot.blend --look look.toml -o b.blend --save-look look.toml", "look.toml is the input"),
        ("export shot.blend -o film.glb", "the lens"),
        ("bake neon -o . --set picture=neon_emission.png", "the material uses that picture"),
    ],
)
def test_a_command_replaces_nothing_that_its_input_uses(project, tmp_path, capfd, words, user):
    shutil.copy("packed.png", "neon_emission.png")
    before = files(tmp_path)
    assert main(words.split()) == 1
    assert user in capfd.readouterr().err
    assert files(tmp_path) == before


def test_python_and_batches_replace_nothing_that_an_input_uses(project, scene, tmp_path):
    jobs = write_jobs(tmp_path, {"input": "urbs", "output": "packed.png"}, {"input": "shot.blend", "output": "a.png"})
    before = files(tmp_path)
    with pytest.raises(ScaenaError, match=r"job 1 would write packed\.png, which shot\.blend uses"):
        scaena.run_batch(jobs)
    with pytest.raises(ScaenaError, match="the input uses that file"):
        scaena.render("packed.png")
    file_output(scene, "wood_", "//").file_output_items[0].name = "####"
    with pytest.raises(ScaenaError, match=r"wood_0002\.png: the input uses that file"):
        scaena.render("a.png", frames=2)
    assert files(tmp_path) == before


def test_a_render_may_replace_what_is_only_viewed_or_edited_in_another_scene(scene, tmp_path):
    scaena.render("f#.png", frames="1-2")
    bpy.data.images.load(str(tmp_path / "f1.png")).use_fake_user = True
    bpy.data.scenes.new("Edit").sequence_editor_create().strips.new_image("Shot", str(tmp_path / "f2.png"), 1, 1)
    scene.camera.location.x = -2
    scaena.render("f#.png", frames="1-2")
    assert [column_of(read_image(tmp_path / f"f{frame}.png")) for frame in (1, 2)] == [20, 24]


@pytest.mark.parametrize("name", ["a.json", "a.cube", "a.view.cube", "a.sky.hdr", "a.background.hdr", "a.check.png"])
def test_a_sidecar_never_replaces_the_users_own_file(tmp_path, name):
    scaena.set_lens("night")
    Path("a.json").write_text(json.dumps({"generator": "Scaena", "files": dict.fromkeys(("sky", "grade"), "")}))
    Path(name).write_text("The user's own notes on Scaena")
    before = files(tmp_path)
    with pytest.raises(ScaenaError, match=f"{name}: Scaena did not make that file"):
        scaena.export_gltf("a.glb", check=True)
    assert files(tmp_path) == before


def test_sidecars_and_tiles_from_before_they_were_signed_are_replaced(tmp_path):
    scaena.set_lens("night")
    first = scaena.export_gltf("a.glb", 64, 1)
    signed = files(tmp_path)
    for path in map(Path, first.files[2:]):
        data, marks = re.subn(rb"(\n#|\.) Written by Scaena.*", b"", path.read_bytes())
        assert marks == 1
        path.write_bytes(data)
    assert len(scaena.export_gltf("a.glb", 64, 1).files) == 6
    assert files(tmp_path) == signed
    scaena.bake_tile("marble", "tile", 16, samples=1)
    noise("tile/marble_color.png")
    scaena.bake_tile("marble", "tile", 16, samples=1)
    assert read_image(tmp_path / "tile/marble_color.png").shape[0] == 16


@pytest.mark.parametrize("name", ["marble.json", "marble_normal.png"])
def test_a_tile_never_replaces_the_users_own_file(tmp_path, name):
    Path(name).write_text("[]")
    with pytest.raises(ScaenaError, match=f"{name}: Scaena did not make that file"):
        scaena.bake_tile("marble", ".", 16)
    assert list(files(tmp_path)) == [name]


@pytest.mark.smoke
def test_file_output_nodes_name_their_files_as_blender_does(scene, tmp_path):
    file_output(scene)
    file_output(scene, "{camera_name}_##_", "//passes/{scene_name}/{{x}} ##")
    file_output(scene, "../up_", "{blend_dir}/passes/deep")
    file_output(scene, "all", str(tmp_path / "{a} é" / "passes").replace("{a}", "{{a}}"), layers=True)
    file_output(scene, "muted").mute = True
    scene.frame_start, scene.frame_end, scene.render.filepath = 0, 2, str(tmp_path / "own" / "#")
    (folder := tmp_path / "{a} é").mkdir()
    save(folder / "a.blend")
    bpy.ops.render.render(animation=True)
    expected = {name for name, data in files(folder / "passes").items() if data}
    shutil.rmtree(folder / "passes")
    own = files(tmp_path / "own")
    scene.render.use_overwrite = False
    report = scaena.render("out/#.png", frames="0-2")
    assert {name for name, data in files(folder / "passes").items() if data} == expected
    assert len(expected) == len(report.files) - 3 == 12
    assert [column_of(read_image(folder / f"passes/shot_beauty000{frame}.png")) for frame in (1, 2)] == [4, 8]
    assert [column_of(read_image(tmp_path / f"out/{frame}.png")) for frame in (1, 2)] == [4, 8]
    assert files(tmp_path / "own") == own and scene.render.save_output
    assert Path(scaena.render("still.png").files[1]).name == "shot_beauty.png"


@pytest.mark.smoke
def test_only_the_file_output_nodes_that_run_are_expected(scene, tmp_path):
    """One in a group that leads nowhere runs. One in a scene that only lends its render does not."""
    file_output(other := scene.copy(), "other_", str(tmp_path))
    outer = file_output(scene, "outer_", str(tmp_path))
    tree, group = outer.id_data, bpy.data.node_groups.new("Inner", "CompositorNodeTree")
    group.interface.new_socket("Image", socket_type="NodeSocketColor")
    inner = group.nodes.new("CompositorNodeOutputFile")
    inner.directory, inner.file_name = str(tmp_path), "inner_"
    inner.file_output_items.new("RGBA", "beauty")
    group.links.new(group.nodes.new("NodeGroupInput").outputs[0], inner.inputs[0])
    holder, layers = tree.nodes.new("CompositorNodeGroup"), tree.nodes.new("CompositorNodeRLayers")
    holder.node_tree, layers.scene, outer.mute = group, other, True
    tree.links.new(layers.outputs[0], holder.inputs[0])
    scaena.render("#.png", frames="1-2")
    assert sorted(files(tmp_path)) == ["1.png", "2.png", "inner_0001.exr", "inner_0002.exr"]


def test_a_file_output_node_that_writes_nothing_or_the_output_is_an_error(scene, tmp_path):
    node = file_output(scene, "{typo}", str(tmp_path))
    with pytest.raises(ScaenaError, match="'File Output' wrote nothing"):
        scaena.render("a.png")
    node.file_name = ""
    with pytest.raises(ScaenaError, match="a File Output node writes that file too"):
        scaena.render("beauty.png")
    assert not files(tmp_path) and node.directory == str(tmp_path)


def test_the_passes_of_a_batch_never_replace_each_other(scene, tmp_path):
    file_output(scene)
    add_camera(location=(-2, 0, 10), width=8).name = "Left"
    for name in "abc":
        save(f"{name}.blend")
    jobs = write_jobs(
        tmp_path,
        {"input": "a.blend", "output": "{camera}.png", "camera": ["Top", "Left"], "frames": 2},
        {"input": ["b.blend", "c.blend"], "output": "{input}.png", "frames": 2},
    )
    (error,) = scaena.run_batch(jobs).errors
    assert error.startswith("c.png: ") and "shot_beauty0002.png" in error and "b.png" in error
    passes = (tmp_path / f"passes/job-1-{name}/shot_beauty0002.png" for name in ("Top", "Left"))
    assert [column_of(read_image(path)) for path in passes] == [8, 24]


@pytest.mark.smoke
def test_a_stereoscopic_scene_gives_its_views(scene, tmp_path):
    scene.render.use_multiview, camera = True, scene.camera.data
    camera.stereo.convergence_mode, camera.stereo.interocular_distance, camera.stereo.pivot = "PARALLEL", 2, "CENTER"
    assert scaena.render("a.png", frames=6).summary == "Wrote a_L.png and a_R.png"
    assert [column_of(read_image(tmp_path / f"a_{eye}.png")) for eye in "LR"] == [32, 16]
    with pytest.raises(ScaenaError, match="Stereo 3D"):
        scaena.render("a.mp4")
    image = scene.render.image_settings
    image.views_format, image.stereo_3d_format.display_mode = "STEREO_3D", "SIDEBYSIDE"
    scaena.render("a.mp4", frames=6)
    (frame,), _ = movie_frames(tmp_path / "a.mp4")
    assert [column_of(half) for half in np.split(frame, 2, axis=1)] == pytest.approx([32, 16], abs=1)
    assert sorted(files(tmp_path)) == ["a.mp4", "a_L.png", "a_R.png"]


def test_a_movie_keeps_the_shape_of_its_pixels(scene, tmp_path):
    scene.render.pixel_aspect_x = 2
    scaena.render("a.mp4", frames=1)
    assert b"pasp" + (2).to_bytes(4) + (1).to_bytes(4) in Path("a.mp4").read_bytes()
    assert movie_frames(tmp_path / "a.mp4")[0][0].shape[:2] == (32, 64)
