import json
import re

import bpy
import pytest
from helpers import add, block_counts, read_image, run_python

import scaena
from scaena.cli import main
from scaena.scene.files.opening import open_scene

SMALL = ("--size", "32x18", "--samples", "1", "--engine", "cycles")
EXPORTERS = {
    "glb": "export_scene.gltf",
    "fbx": "export_scene.fbx",
    "obj": "wm.obj_export",
    "usdc": "wm.usd_export",
    "blend": "wm.save_as_mainfile",
}


def write_cube(path):
    add("cube")
    family, name = EXPORTERS[path.suffix[1:].lower()].split(".")
    plain = path.with_name("plain" + path.suffix.lower())
    getattr(getattr(bpy.ops, family), name)(filepath=str(plain))
    return plain.rename(path)


@pytest.fixture
def fails(capfd, tmp_path, monkeypatch):
    """Runs a command that must fail with one line, and leave the folder as it was."""
    monkeypatch.chdir(tmp_path)

    def run(*words, code=1):
        before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
        capfd.readouterr()
        assert main([str(word) for word in words]) == code
        out, err = capfd.readouterr()
        assert (out, err.count("\n")) == ("", 1)
        assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before
        return err

    return run


@pytest.mark.quick
def test_help_does_not_import_bpy():
    script = (
        "import sys, scaena.cli; code = scaena.cli.main(['--help']); assert 'bpy' not in sys.modules; sys.exit(code)"
    )
    result = run_python("-c", script)
    assert result.returncode == 0
    assert "export" in result.stdout


def test_list(capfd):
    assert main(["list", "--json"]) == 0
    catalog = json.loads(capfd.readouterr().out)
    for name in {name for names in catalog.values() for name in names}:
        assert main(["list", name]) == 0
        assert capfd.readouterr().out.startswith(name)
    main(["list", "travertine", "--json"])
    assert json.loads(capfd.readouterr().out)[0]["parameters"]["course_height"]["unit"] == "m"


@pytest.mark.smoke
@pytest.mark.parametrize("suffix", EXPORTERS)
def test_every_kind_of_input_is_dressed_and_rendered(tmp_path, suffix):
    source = write_cube(tmp_path / f"my $(scene) é.{suffix.upper()}")
    output = tmp_path / "new" / "shot #1 {x}.PNG"
    assert main(["render", str(source), "--look", "golden-hour", "-o", str(output), *SMALL]) == 0
    red, _, blue, _ = read_image(output)[8, 18]
    assert red > 1.15 * blue > 0.2


@pytest.mark.quick
def test_apply_with_overrides_then_assign_overlay_and_export(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_cube(tmp_path / "in.glb")
    changes = ["--set", "guess=false", "--set", "wall.material=basalt", "--set", "wall.dip=40"]
    assert main(["apply", "in.glb", "--look", "golden-hour", *changes, "-o", "a.blend"]) == 0
    assert main(["overlay", "wet", "a.blend", "--set", "puddles=0.9", "-o", "a.blend", "--overwrite-input"]) == 0
    open_scene("a.blend")
    values = {
        s.name: s.default_value
        for n in bpy.data.materials["Scaena Wall"].node_tree.nodes
        for s in n.inputs
        if s.type == "VALUE" and not s.is_linked
    }
    assert (values["Dip"], values["Puddles"]) == pytest.approx((40, 0.9))
    assert main(["assign", "bronze", "in.glb", "--object", "Cube", "-o", "b.blend"]) == 0
    assert main(["export", "b.blend", "-o", "b.glb", "--texture-size", "64"]) == 0
    assert open_scene("b.glb").objects["Cube"].active_material.name == "Bronze"
    assert main(["bake", "marble", "-o", "tiles", "--size", "16", "--set", "variant=statuary"]) == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.blend", "b.blend", "b.glb", "in.glb", "tiles"]


def test_a_relative_texture_is_still_found_from_another_folder(tmp_path):
    image = bpy.data.images.new("paint", 4, 4)
    image.save(filepath=str(tmp_path / "paint.png"))
    material = add("cube", bpy.data.materials.new("Painted")).active_material
    material.node_tree.nodes.new("ShaderNodeTexImage").image = bpy.data.images.load(str(tmp_path / "paint.png"))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "in.blend"))
    bpy.ops.file.make_paths_relative()
    bpy.ops.wm.save_mainfile()
    assert (
        main(["apply", str(tmp_path / "in.blend"), "--look", "golden-hour", "-o", str(tmp_path / "deep/er/out.blend")])
        == 0
    )
    open_scene(tmp_path / "deep/er/out.blend")
    assert tuple(bpy.data.images["paint.png"].size) == (4, 4)


def test_a_script_in_the_input_is_not_run(tmp_path):
    text = bpy.data.texts.new("start.py")
    text.write(f"open({str(tmp_path / 'ran')!r}, 'w')")
    text.use_module = True
    write_cube(tmp_path / "in.blend")
    bpy.context.preferences.filepaths.use_scripts_auto_execute = True
    assert main(["apply", str(tmp_path / "in.blend"), "--look", "golden-hour", "-o", str(tmp_path / "out.blend")]) == 0
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("suffix", ["glb", "blend", "fbx", "usdc"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_truncated_input(fails, tmp_path, suffix, share):
    source = write_cube(tmp_path / f"cut.{suffix}")
    source.write_bytes(source.read_bytes()[: int(source.stat().st_size * share)])
    assert f"Cannot read cut.{suffix}" in fails("render", source.name, "--look", "golden-hour", "-o", "out.png", *SMALL)


@pytest.mark.parametrize(
    ("words", "message", "code"),
    [
        ("render absent.glb -o out.png", "absent.glb: No such file", 1),
        ("render in.glb -o out.png", "no camera", 1),
        ("render in.glb --look golden-huor -o out.png", "did you mean 'golden-hour'", 1),
        ("render in.glb --look golden-hour --set sun.elevation=99 -o out.png", "from -10 to 90", 1),
        ("render in.glb --look golden-hour --samples 0 -o out.png", "samples must be", 1),
        ("render in.glb --look golden-hour --size 99999x9 -o out.png", "must be", 1),
        ("render in.glb --set sun.elevation=9 -o out.png", "needs", 1),
        ("render in.glb --look golden-hour -o in.glb/out.png", "Cannot write in.glb/out.png", 1),
        ("render in.glb --look golden-hour -o out.txt", "must end in .png", 1),
        ("export in.glb -o ./in.glb", "is the input", 1),
        ("export in.glb -o out.glb --texture-size 7", "from 64 to 8192", 1),
        ("demo urb", "did you mean 'urbs'", 1),
        ("list teracotta", "did you mean 'terracotta'", 1),
        ("bake marble -o in.glb", "Cannot write", 1),
        ("assign marble in.glb --object cube -o out.blend", "did you mean 'Cube'", 1),
        ("osl marble -o out.osl --set path=x", "not a parameter that --set can change", 1),
        ("overlay wet in.glb --remove --set puddles=1 -o out.blend", "cannot go with --remove", 1),
        ("lens nigth in.glb -o out.blend", "did you mean 'night'", 1),
        ("remove lok in.glb -o out.blend", "did you mean 'look'", 1),
        ("remove look in.glb --object Cube -o out.blend", "which look is not", 1),
        ("remove embers in.glb --object Cube -o out.blend", "Unknown object with embers 'Cube'", 1),
        ("apply in.glb --look= -o out.blend", "Unknown look ''", 1),
        ("apply in.glb --look golden-hour -o " + "x" * 300 + ".blend", "too long", 1),
        ("add backdrop in.glb --set picture=caf\udce9.png -o out.blend", "is not UTF-8", 2),
        ("bake marble -o tile --metres 1e-30", "at least 0.001", 1),
        ("rendr", "did you mean 'render'", 2),
        ("render in.glb -o out.png --size big", "WIDTHxHEIGHT", 2),
    ],
)
def test_a_mistake_gives_one_clear_line(fails, tmp_path, words, message, code):
    write_cube(tmp_path / "in.glb")
    assert message in fails(*words.split(), code=code)


@pytest.mark.quick
def test_an_unexpected_error_is_one_line_too(fails, monkeypatch):
    monkeypatch.setattr("scaena.scene.catalog.catalog", lambda: 1 / 0)
    assert "Unexpected ZeroDivisionError" in fails("list")


@pytest.mark.parametrize("suffix", ["obj", "usda"])
def test_a_model_that_lacks_a_part(fails, tmp_path, capfd, suffix):
    parts = {
        "obj": "mtllib paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Red\nf 1 2 3\n",
        "usda": '#usda 1.0\ndef Cube "Box" {}\ndef "Tree" (references = @./paint.usda@) {}\n',
    }
    (tmp_path / f"in.{suffix}").write_text(parts[suffix])
    words = ["export", f"in.{suffix}", "-o", "out.glb"]
    assert re.search(r"paint\.\w+ is missing", fails(*words))
    assert main([*words, "--ignore-problems"]) == 0
    assert re.search(r"Warning: .*paint\.\w+ is missing", capfd.readouterr().out)


def test_a_lens_goes_on_with_its_lut(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scaena.apply_look("golden-hour", atmosphere=False)
    write_cube(tmp_path / "in.blend")
    (tmp_path / "red.cube").write_text("LUT_1D_SIZE 2\n1 0 0\n1 0 0\n")
    assert main(["lens", "night", "in.blend", "--lut", "red.cube", "--set", "bloom=0", "-o", "out.png", *SMALL]) == 0
    assert read_image(tmp_path / "out.png")[9, 16] == pytest.approx((1, 0, 0, 1), abs=0.02)


def test_remove_gives_the_scene_back(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cube = add("cube")
    before = block_counts()
    scaena.set_camera("isometric")
    scaena.set_rig("night")
    scaena.set_lens("night")
    scaena.set_distance_fog()
    scaena.apply_look("golden-hour", atmosphere=False)
    for host in (None, None, cube):
        scaena.add_effect("embers", on=host)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    in_place = ["a.blend", "-o", "a.blend", "--overwrite-input"]
    assert main(["remove", "embers", *in_place, "--object", "Embers"]) == 0
    assert {"Embers", "Embers.001"}.intersection(open_scene("a.blend").objects.keys()) == {"Embers.001"}
    for name in ("embers", "look", "lens", "distance-fog", "rig", "camera"):
        assert main(["remove", name, *in_place]) == 0
    assert not open_scene("a.blend").objects["Cube"].modifiers
    assert block_counts() == before


def test_assign_can_switch_to_osl(tmp_path):
    source, output = write_cube(tmp_path / "in.glb"), tmp_path / "out.blend"
    assert main(["assign", "neon", str(source), "--osl", "-o", str(output)]) == 0
    scene = open_scene(output)
    assert scene.cycles.shading_system
    assert "SCRIPT" in {node.type for node in scene.objects["Cube"].active_material.node_tree.nodes}


def test_a_value_may_start_with_a_minus(tmp_path):
    source, output = write_cube(tmp_path / "in.glb"), tmp_path / "out.blend"
    assert main(["add", "lamp-glow", str(source), "--location", "-1,0,2", "-o", str(output)]) == 0
    assert open_scene(output).objects["Lamp Glow"].location[:] == (-1, 0, 2)
