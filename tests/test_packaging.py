import ast
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
from batch_scenes import column_of, save_slider, write_jobs
from glbs import document
from helpers import ROOT, read_image, run_python

import scaena

DEMO = ("demo", "urbs", "-o", "urbs.png", "--size", "64x36", "--samples", "1", "--set", "build=false")
NOT_SHIPPED = {"tests", "docs", "benchmarks", "tools", "examples"}
PACKAGE_ONLY = {"batch/cluster.py"}
NETWORK = {
    "asyncio",
    "dask",
    "distributed",
    "ftplib",
    "http",
    "requests",
    "smtplib",
    "socket",
    "ssl",
    "urllib",
    "xmlrpc",
}


def is_urbs(path):
    """Whether a picture has red roofs in it."""
    pixels = read_image(path)
    return (pixels[..., 0] > 1.5 * pixels[..., 1]).mean() > 0.01


def source_files():
    packages = [folder.parent for folder in ROOT.glob("*/__init__.py")]
    return {
        str(path.relative_to(ROOT))
        for package in packages
        for path in package.rglob("*.*")
        if "__pycache__" not in path.parts
    }


@pytest.mark.quick
def test_the_two_manifests_agree():
    extension, package = (
        tomllib.loads((ROOT / name).read_text()) for name in ("blender_manifest.toml", "pyproject.toml")
    )
    assert extension["version"] == package["project"]["version"]


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_the_demo_runs_from_an_install_outside_the_checkout(tmp_path, route):
    if not (uv := os.environ.get("UV") or shutil.which("uv")) or not (ROOT / ".git").exists():
        pytest.skip("needs uv and a git checkout")
    requirement = f"scaena @ git+{ROOT.as_uri()}"
    if route == "wheel":
        shutil.copytree(
            ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "build", "node_modules", "*.egg-info")
        )
        subprocess.run(
            [uv, "build", "-q", "--wheel", "--python", sys.executable, "-o", tmp_path, tmp_path / "source"],
            check=True,
            cwd=ROOT,
        )
        (requirement,) = tmp_path.glob("*.whl")
        assert source_files() <= {name.removeprefix("scaena/") for name in zipfile.ZipFile(requirement).namelist()}
    site = tmp_path / "site"
    subprocess.run(
        [uv, "pip", "install", "-q", "--no-deps", "--python", sys.executable, "--target", site, requirement],
        check=True,
        cwd=ROOT,
    )
    script = f"import scaena.cli, sys; assert {str(site)!r} in scaena.__file__; sys.exit(scaena.cli.main())"
    result = run_python("-c", script, *DEMO, cwd=tmp_path, env={"PYTHONPATH": str(site)})
    assert result.returncode == 0, result.stderr
    assert is_urbs(tmp_path / "urbs.png")


@pytest.fixture(scope="module")
def extension(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extension")
    assert run_python(ROOT / "tools" / "build_extension.py", folder).returncode == 0
    return next(folder.glob("*.zip"))


@pytest.mark.smoke
def test_the_zip_holds_the_product_and_installs(extension, tmp_path):
    names = set(zipfile.ZipFile(extension).namelist())
    assert (source_files() | {"blender_manifest.toml", "LICENSE"}) - names == PACKAGE_ONLY
    assert not {name.split("/")[0] for name in names} & NOT_SHIPPED
    script = f"""
import sys, bpy
bpy.ops.extensions.package_install_files(filepath={str(extension)!r}, repo="user_default", enable_on_install=True)
bpy.ops.scaena.apply_look(look="golden-hour")
assert "scaena" not in sys.modules and bpy.data.objects["Cube"].modifiers[0].name.startswith("Scaena ")
bpy.ops.preferences.addon_disable(module="bl_ext.user_default.scaena")
assert not [name for name in dir(bpy.types) if name.startswith("SCAENA")]
"""
    result = run_python("-c", script, env={"BLENDER_USER_RESOURCES": str(tmp_path)})
    assert result.returncode == 0, result.stderr


def imports(source):
    for statement in ast.walk(ast.parse(source)):
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom) and not statement.level:
            yield from (f"{statement.module}.{alias.name}" for alias in statement.names)


def test_the_zip_holds_no_network_code(extension):
    with zipfile.ZipFile(extension) as archive:
        assert "network" not in tomllib.loads(archive.read("blender_manifest.toml").decode())["permissions"]
        found = {name for file in archive.namelist() if file.endswith(".py") for name in imports(archive.read(file))}
    offline = {name for name in found if name == "socket.gethostname" or name.startswith("urllib.parse.")}
    assert "bpy" in found and not {name.partition(".")[0] for name in found - offline} & NETWORK


def test_the_zip_says_where_dask_is(extension, tmp_path):
    with zipfile.ZipFile(extension) as archive:
        archive.extractall(tmp_path / "unzipped")
    jobs = write_jobs(tmp_path, {"input": save_slider(tmp_path / "a.blend").name, "output": "a.png"})
    result = run_python("-m", "unzipped", "batch", jobs, "--scheduler", "inproc://nowhere", cwd=tmp_path)
    assert result.returncode == 1 and not (tmp_path / "a.png").exists()
    assert result.stderr.splitlines()[-1].startswith("scaena: --scheduler needs Dask and the Python package")


@pytest.fixture
def blender(extension, tmp_path):
    """Runs a real Blender that has the zip installed. SCAENA_BLENDER is its command, if that is not `blender`."""
    command = os.environ.get("SCAENA_BLENDER", "blender").split()
    if not shutil.which(command[0]):
        pytest.skip("no Blender program was found: set SCAENA_BLENDER")

    def run(*words, under=()):
        environment = os.environ | {"BLENDER_USER_RESOURCES": str(tmp_path)}
        words = [*under, *command, *map(str, words)]
        return subprocess.run(
            words, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=560, check=False
        )

    assert run("-c", "extension", "install-file", "-r", "user_default", "-e", extension).returncode == 0
    return run


def test_the_command_runs_in_a_real_blender_set_to_german(blender, tmp_path):
    german = (
        "import bpy; view = bpy.context.preferences.view;"
        "view.language = 'de_DE'; view.use_translate_new_dataname = True;"
        "assert 'Material Output' not in bpy.data.materials.new('x').node_tree.nodes; bpy.ops.wm.save_userpref()"
    )
    assert blender("-b", "--python-exit-code", "1", "--python-expr", german).returncode == 0
    assert blender("-c", "scaena", *DEMO).returncode == 0
    assert is_urbs(tmp_path / "urbs.png")
    assert blender("-c", "scaena", "demo", "urbs", "-o", "urbs.glb", "--texture-size", "128").returncode == 0
    assert blender("-c", "scaena", "demo", "urb").returncode == 1


def walk_through(blender, tmp_path, walk):
    if not shutil.which("xvfb-run"):
        pytest.skip("needs xvfb-run, for a screen of its own")
    no_splash = "import bpy; bpy.context.preferences.view.show_splash = False; bpy.ops.wm.save_userpref()"
    blender("-b", "--python-expr", no_splash)
    script = shutil.copy(ROOT / "tests" / "walk_through.py", tmp_path)
    screen = ("xvfb-run", "-a", "-s", "-screen 0 1400x1100x24 -ac")
    result = blender(
        "--enable-event-simulate", "-p", 0, 0, 1400, 1100, "--python", script, "--", walk, tmp_path, under=screen
    )
    assert "Traceback" not in result.stdout + result.stderr, result.stdout + result.stderr
    assert "WALKED" in result.stdout


def test_a_batch_in_the_real_window(blender, tmp_path):
    save_slider(tmp_path / "a.blend")
    endless = {"input": "a.blend", "output": "endless.png", "size": "4000x4000", "samples": 4096}
    write_jobs(tmp_path, {"input": "a.blend", "output": "1.png"}, endless).rename(tmp_path / "endless.toml")
    write_jobs(tmp_path, {"input": "a.blend", "output": "#.png", "frames": "1-2"})
    walk_through(blender, tmp_path, "batch")
    assert [column_of(read_image(tmp_path / f"{frame}.png")) for frame in (1, 2)] == [4, 8]
    assert not (tmp_path / "endless.png").exists()


def test_a_first_shot_in_the_real_window(blender, tmp_path):
    walk_through(blender, tmp_path, "first_shot")
    assert 0.05 < read_image(tmp_path / "shot.png")[..., :3].max() < 0.52  # Through the LUT that halves every value.
    assert "Cube" in {node["name"] for node in document(tmp_path / "shot.glb")["nodes"]}


@pytest.mark.quick
def test_the_import_check_sees_an_upward_import(tmp_path):
    shutil.copytree(ROOT / "tools", tmp_path / "tools")
    (tmp_path / "nodes").mkdir()
    (tmp_path / "nodes" / "bad.py").write_text("from ..scene import looks\nfrom ..core import errors\n")
    result = run_python(tmp_path / "tools" / "check_imports.py")
    assert (result.returncode, result.stdout) == (1, "nodes/bad.py:1: nodes must not import scene.looks\n")


@pytest.mark.quick
def test_the_import_check_sees_a_circle_that_a_late_import_hides(tmp_path):
    shutil.copytree(ROOT / "tools", tmp_path / "tools")
    (tmp_path / "core").mkdir()
    (tmp_path / "core" / "a.py").write_text("from . import b\n")
    (tmp_path / "core" / "b.py").write_text("from .c import late\n")
    (tmp_path / "core" / "c.py").write_text("def late():\n    from . import a\n")
    result = run_python(tmp_path / "tools" / "check_imports.py")
    assert result.returncode == 1
    assert result.stdout == "These modules import each other: core.a -> core.b -> core.c -> core.a\n"


@pytest.mark.quick
def test_an_editor_sees_every_public_function():
    (block,) = (node for node in ast.parse((ROOT / "__init__.py").read_text()).body if isinstance(node, ast.If))
    assert {alias.asname: line.module for line in block.body for alias in line.names} == scaena._HOMES
    assert all(callable(getattr(scaena, name)) for name in scaena._HOMES)
