import bpy
import numpy as np
import pytest
from helpers import sample_data
from lens_plates import HALVE, cube_file, decoded, display_colors, flat, levels, linear_result, rows, use_plate

import scaena
from scaena.presets import cube

IDENTITY = "LUT_3D_SIZE 2\n" + rows(cube.identity(2))


def opencolorio(path, colors):
    bpy.utils.expose_bundled_modules()
    ocio = pytest.importorskip("PyOpenColorIO")
    transform = ocio.FileTransform(str(path), interpolation=ocio.INTERP_BEST)  # Tetrahedral in 3D, linear in 1D.
    processor = ocio.Config.CreateRaw().getProcessor(transform).getOptimizedCPUProcessor(ocio.OPTIMIZATION_NONE)
    values = colors.astype(np.float32)
    processor.applyRGB(values)
    return values.clip(0, 1) * 255


def lut_error(scene, path, reference=None):
    """The largest difference from OpenColorIO, in 8-bit levels, with the PNG's own rounding."""
    scene.view_settings.view_transform = "Standard"
    scaena.set_lens("neutral", lut=path)
    return np.abs(levels()[..., :3] - opencolorio(reference or path, display_colors())).max()


def test_sample_luts_match_opencolorio(scene, tmp_path):
    paths = sorted(sample_data("luts").glob("*.cube"))
    use_plate(decoded(display_colors()))
    assert paths
    for path in paths:
        # OpenColorIO rejects a title in the Resolve dialect.
        lines = [line for line in path.read_text().splitlines() if not line.startswith("TITLE")]
        assert lut_error(scene, path, cube_file(tmp_path, "\n".join(lines) + "\n", path.name)) <= 0.6, path.name


@pytest.mark.smoke
@pytest.mark.parametrize(
    ("header", "count"),
    [
        *((f"LUT_3D_SIZE {size}", size**3) for size in (2, 3, 17, 32, 65)),
        *((f"LUT_1D_SIZE {size}", size) for size in (2, 64, 65, 66, 1024)),
        ("LUT_3D_SIZE 5\nDOMAIN_MIN -0.5 0 0.1\nDOMAIN_MAX 1 2 0.8", 125),
        ("LUT_1D_SIZE 9\nLUT_1D_INPUT_RANGE 0.1 0.9\nLUT_3D_SIZE 4\nLUT_3D_INPUT_RANGE -0.2 1.3", 73),
    ],
)
def test_random_tables_match_opencolorio(scene, tmp_path, header, count):
    use_plate(decoded(display_colors()))
    spread = 0.2 if count == 1024 else 1  # Noise that steep would magnify the error of sRGB encoding past a level.
    table = np.random.default_rng(count).random((count, 3)) * spread
    assert lut_error(scene, cube_file(tmp_path, f"{header}\n{rows(table)}")) <= 1


@pytest.mark.smoke
@pytest.mark.quick
def test_a_lut_acts_on_display_values(scene, tmp_path):
    use_plate(flat(0.18))
    scene.view_settings.view_transform = "Standard"
    scaena.set_lens("neutral", lut=cube_file(tmp_path, HALVE))
    assert (levels()[..., :3] == 59).all()
    scene.view_settings.exposure = 1
    assert (levels()[..., :3] == 81).all()
    scaena.change_lens(lut_strength=0.5)
    assert (levels()[..., :3] == 121).all()


def bend_curves(view):
    view.use_curve_mapping = True
    view.curve_mapping.curves[3].points.new(0.25, 0.4)
    view.curve_mapping.curves[0].points.new(0.6, 0.5)
    view.curve_mapping.white_level = (1.5, 1.5, 1.2)
    view.curve_mapping.update()


@pytest.mark.smoke
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"look": "AgX - Punchy", "exposure": -1.5, "gamma": 1.4},
        {"view_transform": "Filmic", "look": "High Contrast"},
        {"view_transform": "Khronos PBR Neutral"},
        {"use_white_balance": True, "white_balance_temperature": 3800, "white_balance_tint": -20},
        {"curves": True, "exposure": 0.5},
        {"device": "Display P3"},
        {"override": True, "view_transform": "Filmic", "exposure": 1},
    ],
    ids=str,
)
def test_an_identity_lut_changes_nothing(scene, tmp_path, settings):
    random = np.random.default_rng(2)
    opacity = random.choice([0.0, 0.3, 1.0, 1.0], (32, 32, 1))
    use_plate(np.dstack([2 ** random.uniform(-9, 4, (32, 32, 3)) * opacity, opacity]))
    settings, view = dict(settings), scene.view_settings
    scene.display_settings.display_device = settings.pop("device", "sRGB")
    if settings.pop("override", False):
        scene.render.image_settings.color_management = "OVERRIDE"
        view = scene.render.image_settings.view_settings
    if settings.pop("curves", False):
        bend_curves(view)
    for name, value in settings.items():
        setattr(view, name, value)
    before = levels()
    scaena.set_lens("neutral", lut=cube_file(tmp_path, IDENTITY))
    assert np.abs(levels() - before).max() <= 1
    scaena.set_lens("neutral", lut=cube_file(tmp_path, HALVE))
    assert np.abs(levels() - before * (0.5, 0.5, 0.5, 1)).max() <= 1
    scaena.remove_lens()
    assert (levels() == before).all()


@pytest.mark.smoke
def test_night_has_lifted_blacks_teal_shadows_and_amber_highlights():
    show = use_plate(flat(0))
    scaena.set_lens("night")
    assert (levels() == (5, 5, 8, 255)).all()
    show(flat(0.03))
    red, green, blue, _ = levels()[4, 4]
    assert min(green, blue) > red + 8
    show(flat(0.65))
    red, green, blue, _ = levels()[4, 4]
    assert red > green > blue + 8


@pytest.mark.quick
def test_alpha_survives_every_stage(tmp_path):
    opacity = np.random.default_rng(3).choice([0.0, 0.25, 1.0], (40, 40, 1))
    use_plate(np.dstack([flat(3, 40) * opacity, opacity]))
    scaena.set_lens("night", lut=cube_file(tmp_path, IDENTITY), grade=1)
    assert (levels()[..., 3:] == np.rint(opacity * 255)).all()


def test_a_log_lut_reads_its_own_colour_space(scene, tmp_path):
    use_plate(flat(0.09))
    scene.view_settings.exposure = 1
    plain = levels()
    scaena.set_lens("neutral", lut=cube_file(tmp_path, IDENTITY), lut_space="acescct")
    assert (levels()[..., :3] == round((np.log2(0.18) + 9.72) / 17.52 * 255)).all()
    scaena.change_lens(lut_space="")
    assert (levels() == plain).all()


@pytest.mark.smoke
def test_the_grade_steps_aside_for_exr(scene, tmp_path):
    use_plate(flat((7.5, 0.18, 2)))
    scene.view_settings.exposure = 1
    scaena.set_lens("neutral", lut=cube_file(tmp_path, HALVE), grade=1, grade_contrast=2)
    assert levels()[..., :3].max() < 200
    assert linear_result()[4, 4] == pytest.approx((7.5, 0.18, 2, 1))
    assert levels()[..., :3].max() < 200
