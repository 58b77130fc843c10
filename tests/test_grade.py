import struct
import zlib

import bpy
import numpy as np
import pytest
from helpers import block_counts, read_image
from lens_plates import HALVE, cube_file, display_colors, levels, light, use_plate

import scaena
from scaena import ScaenaError
from scaena.cli import main


def write_png(path, values, depth=8):
    """Written without Blender, so that the test does not share its idea of alpha or colour."""
    height, width, channels = values.shape

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, depth, {1: 0, 3: 2, 4: 6}[channels], 0, 0, 0)
    lines = b"".join(b"\0" + row.astype(f">u{depth // 8}").tobytes() for row in values[::-1])
    body = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(lines)) + chunk(b"IEND", b"")
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + body)
    return path


def read_levels(path):
    return np.rint(read_image(path) * 255)


@pytest.fixture
def photo(tmp_path):
    return write_png(tmp_path / "photo.png", np.rint(display_colors() * 255))


@pytest.mark.smoke
@pytest.mark.parametrize(("channels", "depth"), [(1, 8), (3, 8), (4, 8), (3, 16)])
def test_neutral_leaves_a_png_unchanged(tmp_path, channels, depth):
    source = write_png(
        tmp_path / "in #1.png", np.random.default_rng(0).integers(0, 2**depth, (33, 47, channels)), depth
    )
    before = block_counts()
    scaena.grade_image(source, tmp_path / "out #1 {x}.PNG")
    assert np.abs(read_image(tmp_path / "out #1 {x}.PNG") - read_image(source)).max() < 2 / 65535
    assert block_counts() == before


@pytest.mark.quick
def test_neutral_leaves_a_jpeg_unchanged(photo, tmp_path):
    scaena.grade_image(photo, tmp_path / "photo.jpg")
    for name in ("again.jpeg", "again.png", "again.webp", "again.tif"):
        scaena.grade_image(tmp_path / "photo.jpg", tmp_path / name)
        assert (read_levels(tmp_path / name) == read_levels(tmp_path / "photo.jpg")).all()


@pytest.mark.smoke
@pytest.mark.quick
def test_grading_an_exr_equals_rendering_with_the_lens(scene, tmp_path):
    use_plate(light((160, 90), radius=0.01) + 0.05)
    levels()
    scene.render.image_settings.file_format = "OPEN_EXR"
    bpy.data.images["Render Result"].save_render(str(tmp_path / "raw.exr"))
    scene.view_settings.look, scene.view_settings.exposure = "AgX - Punchy", 1
    scaena.set_lens("night")
    words = ["--lens", "night", "--view-look", "AgX - Punchy", "--exposure", "1"]
    assert main(["grade", str(tmp_path / "raw.exr"), "-o", str(tmp_path / "out.png"), *words]) == 0
    assert np.abs(read_levels(tmp_path / "out.png") - levels()).max() <= 1
    scaena.grade_image(tmp_path / "raw.exr", tmp_path / "own.png", None)
    assert (read_levels(tmp_path / "own.png") == read_levels(tmp_path / "out.png")).all()
    report = scaena.grade_image(tmp_path / "raw.exr", tmp_path / "out.exr", "night")
    assert read_image(tmp_path / "out.exr").max() > 100 and "left out" in report.warnings[0]


@pytest.mark.quick
def test_a_sequence_keeps_its_numbers_and_names_its_gaps(tmp_path, capfd):
    for frame in (9, 10, 13):
        write_png(tmp_path / f"shot_{frame:03}.png", np.full((4, frame, 3), frame * 10))
    words = ["-o", str(tmp_path / "new" / "##.png"), "--lut", str(cube_file(tmp_path, HALVE))]
    assert main(["grade", str(tmp_path / "shot_###.png"), *words]) == 0
    assert "no frame 11-12" in capfd.readouterr().out
    found = {path.name: read_levels(path)[0, :, 0].tolist() for path in (tmp_path / "new").iterdir()}
    assert found == {"09.png": [45] * 9, "10.png": [50] * 10, "13.png": [65] * 13}
    with pytest.raises(ScaenaError, match="needs #"):
        scaena.grade_image(tmp_path / "shot_###.png", tmp_path / "one.png")


@pytest.mark.smoke
@pytest.mark.parametrize("lens", ["night", "swamp"])
def test_a_saved_cube_gives_the_built_in_grade(photo, tmp_path, lens):
    assert main(["grade", "--lens", lens, "-o", str(tmp_path / "saved.cube")]) == 0
    scaena.grade_image(photo, tmp_path / "nodes.png", lens, bloom=0, vignette=0, aberration=0)
    scaena.grade_image(photo, tmp_path / "table.png", lut=tmp_path / "saved.cube")
    difference = np.abs(read_levels(tmp_path / "nodes.png") - read_levels(tmp_path / "table.png"))
    assert difference.max() <= 2 and difference.mean() < 0.1
    assert np.abs(read_levels(tmp_path / "nodes.png") - read_levels(photo)).mean() > 3


def test_the_panel_grades_with_the_scenes_lens(addon, photo, tmp_path):
    scaena.set_lens("neutral", lut=cube_file(tmp_path, HALVE))
    (tmp_path / "grade.cube").unlink()
    bpy.ops.scaena.grade_image(filepath=str(photo))
    assert np.abs(read_levels(tmp_path / "photo-graded.png") - read_levels(photo) / 2)[..., :3].max() <= 0.5


def test_lost_alpha_is_reported(tmp_path):
    source = write_png(tmp_path / "glass.png", np.full((8, 8, 4), 128))
    assert "Alpha" in scaena.grade_image(source, tmp_path / "glass.jpg").warnings[0]


def test_the_input_is_overwritten_only_when_asked(photo, tmp_path, capfd):
    before, words = photo.read_bytes(), ["grade", str(photo), "-o", str(photo), "--lens", "night"]
    assert main(words) == 1
    assert "--overwrite-input" in capfd.readouterr().err and photo.read_bytes() == before
    assert main([*words, "--overwrite-input"]) == 0
    assert read_levels(photo).min() == 5


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".exr"])
def test_a_file_that_was_cut_short_leaves_nothing(photo, tmp_path, suffix):
    scaena.grade_image(photo, source := tmp_path / f"cut{suffix}")
    source.write_bytes(source.read_bytes()[: source.stat().st_size * 2 // 3])
    before = block_counts()
    with pytest.raises(ScaenaError, match="damaged or incomplete"):
        scaena.grade_image(source, tmp_path / "out.png", "night")
    assert set(tmp_path.iterdir()) == {photo, source} and block_counts() == before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--view", "Agx2"], "Unknown view transform 'Agx2'. Choices: Standard"),
        (["--set", "scene=1"], "Unknown parameter 'scene'"),
        (["--exposure", "nan"], "exposure must be a number"),
        (["-o", "out.gif"], "the name must end in .png"),
    ],
)
def test_wrong_options_get_one_line(photo, tmp_path, capfd, words, message):
    assert main(["grade", str(photo), "-o", str(tmp_path / "out.png"), *words]) == 1
    (line,) = capfd.readouterr().err.splitlines()
    assert message in line
