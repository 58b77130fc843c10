import random
import sys

import bpy
import numpy as np
import pytest
from helpers import ROOT, add, add_camera, block_counts, render
from swatches import channel, dominant_period, floor, sunlit, tile_channels, wall

import scaena
from scaena.nodes.surface.definitions import all_definitions, find_material, find_overlay, material_names, overlay_names
from scaena.nodes.surface.recipes import parameters, recipe, variants

NAMES = material_names()
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
# Metal, water, and a painting that takes no light.
NOT_DRY_DIELECTRICS = {"bronze", "sea", "pond", "stream", "backdrop"}


def extremes(declared, pick):
    ranged = {key: p for key, p in declared.items() if p.kind in ("number", "integer")}
    return {key: pick((p.low, p.high)) for key, p in ranged.items()}


@pytest.mark.parametrize("name", NAMES)
def test_each_material_has_an_artists_controls(name):
    assert 5 <= len(find_material(name).parameters) - 1 <= 12
    assert len(parameters(find_material(name))) - 1 <= 12
    assert 2 <= len(variants(name)) <= 3
    assert all(recipe(name, {"variant": variant}) != recipe(name, {}) for variant in variants(name))


@pytest.mark.parametrize("name", NAMES)
def test_no_nan_at_the_ends_of_any_range(name):
    """Cycles clears a NaN from the picture, so each channel is read as it is, in one row of squares."""
    declared, dice = parameters(find_material(name)), random.Random(3)
    cases = [extremes(declared, pick) for pick in (min, max, dice.choice, dice.choice)]
    cases += [{key: end} for key, p in declared.items() if p.kind == "number" for end in (p.low, p.high)]
    materials = [scaena.create_material(name, **values) for values in cases]
    assert _finite_share(materials) == pytest.approx(np.ones(len(cases))), cases


def _finite_share(materials):
    """For each material, the share of a tilted square on which the sum of all its channels is a finite number."""
    from scaena.nodes.graph import Vector, node, norm, shading, vec
    from scaena.nodes.targets.blender import emit, sockets
    from scaena.nodes.targets.blender.flattening import principled

    for index, material in enumerate(materials):
        inputs = [s for s in principled(material).inputs if s.is_linked]
        total = sum((emit.existing(Vector, sockets.source(s)) for s in inputs), vec(0, 0, 0))
        material.node_tree.nodes.remove(material.node_tree.get_output_node("ALL"))
        glow = shading.emission((1.0, 1.0, 1.0), norm(total) < 1e15)  # False for NaN and for infinity.
        emit.write(material.node_tree, [node("ShaderNodeOutputMaterial", {0: glow})])
        add("plane", material, size=1, location=(index + 0.5, 0, 0), rotation=(0.8 * (index % 2), 0, 0)).scale.y = 2
    add_camera((len(materials) / 2, 0, 10), width=len(materials))
    return render((16 * len(materials), 16), 1)[..., 0].reshape(16, -1, 16)[1:-1, :, 1:-1].mean(axis=(0, 2))


def test_no_nan_in_any_overlay():
    cases = [
        {name: extremes(find_overlay(name).parameters, pick)}
        for name in overlay_names()
        for pick in (min, min, max, max)
    ]
    materials = [scaena.create_material("cobblestone", **case) for case in cases]
    assert _finite_share(materials) == pytest.approx(np.ones(len(cases)))


@pytest.mark.parametrize("name", sorted(set(NAMES) - NOT_DRY_DIELECTRICS))
def test_a_dry_non_metal_has_a_physical_albedo(name):
    dry = {"wet-asphalt": {"wetness": 0}, "basalt": {"damp_height": 0}}.get(name, {})
    material = scaena.create_material(name, **dry)
    albedo = channel((floor if find_material(name).lie == "ground" else wall)(material, 6.0)) @ LUMINANCE
    assert 0.03 <= np.percentile(albedo, 10) <= albedo.max() <= 0.85
    if name == "basalt":
        assert 0.04 <= np.percentile(albedo, 25) <= np.percentile(albedo, 90) <= 0.12


@pytest.mark.smoke
@pytest.mark.parametrize("name", NAMES)
def test_every_overlay_at_once_fits_the_shader_stack(name):
    """Cycles renders an overflow as black, and says nothing."""
    wall(scaena.create_material(name, **{overlay: {} for overlay in overlay_names()}))
    sunlit()
    assert render((16, 16), 2)[..., :3].mean() > 0.003


@pytest.mark.smoke
@pytest.mark.quick
def test_the_seed_decides_the_picture():
    ob = wall(scaena.create_material("travertine", seed=3))
    first = channel(ob)
    ob.active_material = scaena.create_material("travertine", seed=3)
    assert np.array_equal(channel(ob), first)
    scaena.change_material(ob.active_material, seed=4)
    assert abs(channel(ob) - first).mean() > 0.03


@pytest.mark.parametrize("mapping", ["world", "object"])
@pytest.mark.parametrize(("name", "pitch"), [("travertine", 90), ("terracotta", 30), ("wet-asphalt", 0), ("junk", 90)])
def test_the_pattern_stays_put_when_the_object_is_scaled(name, pitch, mapping):
    ob = wall(scaena.create_material(name, mapping=mapping), turn=20, pitch=pitch)
    before = channel(ob)
    ob.scale = (5, 2, 3)
    assert abs(channel(ob) - before).mean() < 0.01 * before.mean()


@pytest.mark.parametrize(("mapping", "moves"), [("world", False), ("object", True), ("uv", True)])
def test_which_mappings_move_with_the_object(scene, mapping, moves):
    ob = floor(scaena.create_material("opus-incertum", mapping=mapping), 0.6)
    before = channel(ob)
    for thing in (ob, scene.camera):
        thing.location.x += 1.3
        thing.rotation_euler.z += 0.5
    assert (abs(channel(ob) - before).mean() < 0.003) == moves


@pytest.mark.parametrize("turn", [0, 17, 45, 100, 215])
def test_courses_are_level_and_true_to_size_on_a_turned_wall(turn):
    ob = wall(scaena.create_material("travertine", joint_width=0.04, pitting=0, chipping=0), 4.5, turn)
    joints = (channel(ob, "Roughness", 256)[..., 0] > 0.82).mean(axis=1) > 0.9
    assert np.diff(np.flatnonzero(np.diff(joints.astype(int)) > 0)).mean() * 4.5 / 256 == pytest.approx(0.45, rel=0.05)


@pytest.mark.parametrize(("turn", "pitch"), [(0, 25), (37, 18), (90, 45), (163, 33), (290, 60)])
def test_roof_tiles_run_straight_downhill_at_their_true_size(turn, pitch):
    ob = wall(scaena.create_material("terracotta", weathering=0), 5.4, turn, pitch)
    across = channel(ob, "Normal", 192) @ np.array(ob.matrix_world.col[0].xyz)
    top, bottom = across[:48].mean(axis=0), across[-48:].mean(axis=0)
    assert np.corrcoef(top, bottom)[0, 1] > 0.93
    assert dominant_period(np.cumsum(top - top.mean()), 5.4) == pytest.approx(0.45, rel=0.02)


@pytest.mark.parametrize("name", ["cobblestone", "opus-sectile", "terracotta", "travertine"])
@pytest.mark.parametrize("shape", ["cylinder", "uv_sphere"])
def test_nothing_smears_on_a_column_or_a_dome(name, shape):
    """A smeared pattern changes far more slowly, or quickly, in one direction than it does on a flat wall."""

    def slopes(ob):
        pixels = channel(ob, size=128, samples=2) @ LUMINANCE
        return np.array([abs(np.diff(pixels, axis=axis)).mean() for axis in (0, 1)])

    material = scaena.create_material(name)
    flat = wall(material, 2.0)
    expected = slopes(flat)
    flat.hide_render = True
    ob = add(shape, material, radius=2, location=(0, 0, 1), **({"depth": 5} if shape == "cylinder" else {}))
    bpy.ops.object.shade_smooth_by_angle()
    ratio = slopes(ob) / expected
    assert ((ratio > 0.6) & (ratio < 2.0)).all()


@pytest.mark.parametrize("name", ["terracotta", "travertine", "cobblestone", "opus-sectile", "wet-asphalt"])
def test_no_moire_or_shimmer_at_100_metres(scene, name):
    """A pixel of 5 cm, as at 100 m in 1080p. Moiré is a broad pattern that moves with a tiny shift."""
    floor(scaena.create_material(name), 64 * 0.05)
    sunlit()
    pictures = []
    for _ in range(2):
        pictures.append(render((64, 64), 16)[..., :3].reshape(4, 16, 4, 16, 3).mean(axis=(1, 3, 4)))
        scene.camera.location.x += 0.017
    assert abs(pictures[0] - pictures[1]).max() < 0.04 * pictures[0].mean()


def test_displacement_moves_the_surface_and_keeps_the_pattern(scene):
    add_camera(width=0.8)
    ob = add("grid", scaena.create_material("cobblestone"), size=1, x_subdivisions=160, y_subdivisions=160)
    bumped = channel(ob)
    ob.active_material = scaena.create_material("cobblestone", displacement=True)
    assert np.corrcoef(channel(ob).ravel(), bumped.ravel())[0, 1] > 0.95
    scene.render.film_transparent = True
    add_camera((0, -5, 0), (np.pi / 2, 0, 0), width=0.1)
    assert render((20, 20), 1)[..., 3].mean(axis=1).sum() * 0.005 > 0.01  # Metres of relief, seen edge on.


@pytest.mark.parametrize("gas", ["#ff0000", "#0000ff", "#402000"])
def test_neon_of_any_hue_is_bright_enough_to_bloom(gas):
    wall(scaena.create_material("neon", gas=gas))
    assert (render((16, 16), 1)[..., :3] @ LUMINANCE).min() > 2


@pytest.mark.quick
def test_windows_are_lit_or_dark_at_random():
    wall(scaena.create_material("window"), 24.0)
    rooms = (render((192, 192), 1)[..., :3] @ LUMINANCE).reshape(8, 24, 12, 16).max(axis=(1, 3))
    assert 0.3 < (rooms > 0.3).mean() < 0.7
    assert (rooms > 2).mean() > 0.15


def test_a_room_lies_behind_its_window():
    """From the side the room has moved, and the wall around it has not."""
    ob = wall(scaena.create_material("window", lit=1.0, curtains=0.0), 6.0)
    ahead, bricks = render((96, 96), 1)[..., :3] @ LUMINANCE, channel(ob)
    camera = bpy.context.scene.camera
    camera.location.x, camera.rotation_euler.z = 10 * np.tan(0.6), 0.6
    bpy.context.scene.render.pixel_aspect_y = 1 / np.cos(0.6)
    aside = render((96, 96), 1)[..., :3] @ LUMINANCE
    glass = (ahead > 0.05) & (aside > 0.05)
    assert abs(aside - ahead)[glass].mean() > 0.25 * ahead[glass].mean()
    assert np.median(abs(channel(ob) - bricks)[ahead < 0.01]) < 0.002


def test_the_backdrop_takes_no_light():
    wall(scaena.create_material("backdrop"), 20.0)
    unlit = render((32, 32), 1)
    sunlit(50)
    assert unlit[..., :3].mean() > 0.02
    assert render((32, 32), 1) == pytest.approx(unlit, abs=1e-3)


def test_a_photo_gives_colour_and_relief_from_its_fine_detail(tmp_path):
    from scaena.export.textures import save

    x = np.linspace(0, 1, 256)
    save(tmp_path / "photo.png", np.broadcast_to((0.2 + 0.6 * x + 0.1 * np.sin(x * 300))[:, None], (256, 256, 3)))
    height = tile_channels(recipe("junk", {"photo": tmp_path / "photo.png"}), 2.0, 256, 1)["height"][128, :, 0]
    assert abs(height[20:80].mean() - height[-80:-20].mean()) < 0.2 * height.std()
    ob = wall(scaena.create_material("junk", photo=tmp_path / "photo.png", photo_size=4.0))
    (tmp_path / "photo.png").unlink()
    row = channel(ob)[48, 48:, 0]
    assert row[-8:].mean() > 3 * row[:8].mean()


def test_the_sea_finds_its_coast_and_follows_it(scene):
    rock = add("cube", size=4, location=(-12, 0, 0))
    sea = add("plane", size=1)
    sea.scale = (300, 300, 1)
    scaena.assign_material(scaena.create_material("sea"), sea)
    add_camera(width=64)
    row = channel(sea, size=256)[122:134].mean(axis=0)
    assert row[88:91].mean() > 0.15  # Surf.
    assert row[100:108, 2].mean() > 4 * row[240:, 2].mean()
    rock.location.x = 12
    assert channel(sea, size=256)[122:134, 184:187].mean() > 0.15


@pytest.mark.parametrize("name", ["sea", "stream"])
def test_water_moves_with_time_and_not_with_the_frame_rate(scene, name):
    ob = floor(scaena.create_material(name))
    start = channel(ob, "Normal")
    scene.frame_set(24)
    later = channel(ob, "Normal")
    scene.render.fps = 48
    scene.frame_set(48)
    assert abs(later - start).mean() > 0.01
    assert channel(ob, "Normal") == pytest.approx(later, abs=2e-3)


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("travertin", {}, "did you mean 'travertine'"),
        ("travertine", {"course_height": 50}, "from 0.1 to 2 m"),
        ("travertine", {"variant": "ruin"}, "did you mean 'ruined'"),
        ("wet-asphalt", {"puddle": 1}, "did you mean 'puddles'"),
        ("wet-asphalt", {"mask": "absent.png"}, "absent.png"),
    ],
)
def test_a_failed_call_names_its_cause_and_leaves_nothing(name, values, message):
    before = block_counts()
    with pytest.raises(scaena.ScaenaError, match=message):
        scaena.create_material(name, **values)
    assert block_counts() == before


def test_the_reference_is_up_to_date(monkeypatch):
    monkeypatch.setattr(sys, "path", [str(ROOT / "tools"), *sys.path])
    import gallery

    for page, text in gallery.pages().items():
        assert (ROOT / "docs" / page).read_text(encoding="utf-8") == text, "run tools/gallery.py --samples 0"
    assert all((ROOT / "docs" / "images" / f"material-{name}.jpg").exists() for name in all_definitions())
