"""`scaena.render`: stills, sequences and movies of the open scene."""

import random
from contextlib import suppress

import bpy
import numpy as np
import pytest
from batch_scenes import column_of, movie_frames, slider
from helpers import add, block_counts, read_image

import scaena
from scaena import ScaenaError
from scaena.batch.contact_sheets import contact_sheet
from scaena.scene.render import devices
from scaena.scene.render.frames import numbered, parse_frames
from scaena.scene.render.results import finishing


def state(scene):
    owners = (scene.render, scene.render.image_settings, scene.cycles, scene.eevee)
    plain = ("BOOLEAN", "INT", "FLOAT", "ENUM", "STRING")
    values = {
        (index, p.identifier): str(getattr(owner, p.identifier))
        for index, owner in enumerate(owners)
        for p in owner.bl_rna.properties
        if p.type in plain
    }
    return values, scene.frame_current, scene.camera, block_counts(), len(bpy.app.handlers.render_complete)


@pytest.mark.parametrize(
    ("text", "frames"),
    [
        ("3", [3]),
        (3, [3]),
        (" 1 - 3 ", [1, 2, 3]),
        ("1..3", [1, 2, 3]),
        ("1-6X2", [1, 3, 5]),
        ("9,1-2,2", [1, 2, 9]),
        ("-2--1", [-2, -1]),
        ([4, "1-2"], [1, 2, 4]),
    ],
)
def test_frames_are_read_as_typed(text, frames):
    assert parse_frames(text) == frames


@pytest.mark.parametrize("text", ["", "a", "5-1", "1-5x0", "1,,2", 1.5, True, [], "1-2000000", "1-1000000", {"a": 1}])
def test_bad_frames_are_refused(text):
    with pytest.raises(ScaenaError, match="frames"):
        parse_frames(text)


@pytest.mark.quick
def test_any_ranges_give_their_frames():
    dice = random.Random(1)
    for _ in range(200):
        spans = [(a := dice.randint(-50, 50), a + dice.randint(0, 30), dice.randint(1, 5)) for _ in range(3)]
        expected = sorted({frame for a, b, step in spans for frame in range(a, b + 1, step)})
        assert parse_frames(",".join(f"{a}-{b}x{step}" for a, b, step in spans)) == expected


@pytest.mark.quick
def test_only_the_last_hashes_of_the_name_are_the_number():
    assert numbered("a#/take #2 ##.png", 7) == "a#/take #2 07.png"
    assert numbered("a#/shot.v1.png", 7) == "a#/shot.v1_0007.png"
    assert numbered("shot.png", 7, several=False) == "shot.png"


@pytest.mark.smoke
@pytest.mark.parametrize("own_format", ["PNG", "OPEN_EXR", "MULTI_LAYER_IMAGE", "VIDEO"])
def test_the_scene_is_unchanged(scene, tmp_path, own_format):
    slider(scene)
    scene.frame_set(5)
    image = scene.render.image_settings
    setattr(image, "file_format" if own_format in ("PNG", "OPEN_EXR") else "media_type", own_format)
    before = state(scene)
    scaena.render(tmp_path / "a.jpg", size=(16, 8), samples=2, engine="cycles")
    scaena.render(tmp_path / "a.png", frames="1-2")
    scaena.render(tmp_path / "a.mp4", frames="1-2")
    assert state(scene) == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.jpg", "a.mp4", "a_0001.png", "a_0002.png"]
    assert (tmp_path / "a_0001.png").read_bytes()[24] == 8


def test_a_scene_keeps_its_own_depth_and_layers(scene, tmp_path):
    slider(scene)
    scene.render.image_settings.color_depth = "16"
    scaena.render(tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes()[24] == 16
    scene.render.image_settings.media_type = "MULTI_LAYER_IMAGE"
    scene.view_layers[0].use_pass_z = True
    scaena.render(tmp_path / "a.exr")
    assert b"Depth.Z" in (tmp_path / "a.exr").read_bytes()


@pytest.mark.smoke
@pytest.mark.parametrize("suffix", [".png", ".jpg", ".exr"])
def test_a_frame_is_the_same_file_alone_or_in_a_sequence(scene, tmp_path, suffix):
    slider(scene)
    scaena.render(tmp_path / f"run_#{suffix}", frames="1-4")
    scene.frame_set(4)
    scaena.render(tmp_path / f"alone{suffix}")
    assert (tmp_path / f"alone{suffix}").read_bytes() == (tmp_path / f"run_4{suffix}").read_bytes()
    assert [column_of(read_image(tmp_path / f"run_{frame}{suffix}")) for frame in (1, 4)] == [4, 16]


@pytest.mark.smoke
@pytest.mark.quick
def test_a_movie_has_the_scenes_frames_colours_and_rate(scene, tmp_path):
    slider(scene)
    scene.render.fps, scene.render.fps_base = 30, 1.001
    movie = tmp_path / "{a} ##" / "shot #1 {b}.mp4"
    report = scaena.render(movie, size=(65, 33))
    scaena.render(tmp_path / "still.png", size=(65, 33), frames=1)
    frames, rate = movie_frames(movie)
    assert rate == pytest.approx(29.97, abs=0.01)
    assert "64x32" in report.notes[0]
    assert [column_of(frame) for frame in frames] == pytest.approx(range(4, 33, 4), abs=1)
    assert frames[0][16, 50, :3] == pytest.approx(read_image(tmp_path / "still.png")[16, 50, :3], abs=0.02)


@pytest.mark.smoke
@pytest.mark.parametrize(("depth", "mode"), [("8", "RGBA"), ("16", "RGB"), ("8", "BW")])
def test_sheets_and_movies_keep_the_colours_of_any_png(scene, tmp_path, depth, mode):
    slider(scene)
    scene.render.image_settings.color_depth, scene.render.image_settings.color_mode = depth, mode
    scaena.render(tmp_path / "a.png")
    scaena.render(tmp_path / "a.mp4", frames=1)
    contact_sheet([(tmp_path / "a.png", "a")], tmp_path / "sheet.png")
    expected = pytest.approx(read_image(tmp_path / "a.png")[16, 50, :3], abs=0.02)
    assert read_image(tmp_path / "sheet.png")[-60, 160, :3] == expected
    assert movie_frames(tmp_path / "a.mp4")[0][0][16, 50, :3] == expected


def test_a_simulation_is_played_up_to_the_frame(scene, tmp_path):
    slider(scene).hide_render = True
    add("cube", bpy.data.materials["White"], size=0.5, location=(-3, 0, 0))
    bpy.ops.rigidbody.object_add()
    scene.gravity = (10, 0, 0)
    scaena.render(tmp_path / "jump.png", frames=25)
    assert column_of(read_image(tmp_path / "jump.png")) == pytest.approx(48, abs=3)  # 5 m in a second.


class Failing(bpy.types.RenderEngine):
    bl_idname, bl_label = "FAILING", "Failing"

    def render(self, depsgraph):
        self.report({"ERROR"}, "Out of memory")


@pytest.mark.quick
def test_a_failed_or_cancelled_render_writes_nothing(scene, tmp_path):
    slider(scene)
    scaena.render(tmp_path / "first.png")
    bpy.utils.register_class(Failing)
    try:
        scene.render.engine = "FAILING"
        with pytest.raises(ScaenaError, match="Out of memory"):
            scaena.render(tmp_path / "second.png")
        # Blender cancels a render that has an error, just as it does on Esc.
        with pytest.raises(ScaenaError, match="cancelled"), finishing(), suppress(RuntimeError):
            bpy.ops.render.render()
    finally:
        scene.render.engine = "CYCLES"
        bpy.utils.unregister_class(Failing)
    scene.view_layers[0].use = False
    with pytest.raises(ScaenaError, match="every view layer"):
        scaena.render(tmp_path / "second.png")
    assert [path.name for path in tmp_path.iterdir()] == ["first.png"]


def test_the_best_backend_with_a_card_is_chosen(scene, monkeypatch):
    import _cycles

    listed = _cycles.available_devices("NONE")
    card = ("Test Card", "CUDA", "CUDA_test", *listed[0][3:])
    monkeypatch.setattr(_cycles, "available_devices", lambda kind: (*listed, card) if kind == "CUDA" else listed)
    devices._cards.cache_clear()
    try:
        assert (devices.use_gpu(scene), scene.cycles.device) == ("Test Card", "GPU")
        preferences = bpy.context.preferences.addons["cycles"].preferences
        assert (preferences.compute_device_type, preferences.get_num_gpu_devices()) == ("CUDA", 1)
        scene.cycles.shading_system = True
        assert (devices.use_gpu(scene), scene.cycles.device) == ("", "CPU")
    finally:
        devices._cards.cache_clear()


def test_what_moves_is_up_to_date_in_a_sequence(scene, tmp_path):
    """Cycles keeps its scene between frames, which must not freeze a shader or an effect that reads the time."""
    slider(scene)
    add("plane", scaena.create_material("stream"), size=8, location=(0, 0, -1))
    scaena.add_effect("embers")
    scaena.render(tmp_path / "run_#.exr", frames="1,5,9")
    scaena.render(tmp_path / "alone.exr", frames=9)
    assert not np.allclose(*(read_image(tmp_path / f"run_{frame}.exr")[:, 44:] for frame in (1, 9)))
    assert np.array_equal(read_image(tmp_path / "alone.exr"), read_image(tmp_path / "run_9.exr"))
