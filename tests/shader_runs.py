"""Runs a written shader on an object, as its engine would, and asks Cycles for the same channels.

A picture is a dict of channels, each (rows, columns, values) from the bottom up. `seen` is 1 where the object is.
"""

import json
import os
import pickle
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import bpy
import numpy as np
import pytest
from helpers import read_image, render

import scaena
from scaena.core.srgb import decoded, encoded
from scaena.export.contents import _object_random
from scaena.nodes.targets.blender import glazes, sockets

HERE = Path(__file__).parent
BOUND = 1 / 255
LIFT = 8.0
# Where each channel lies among the twenty numbers that a run gives.
LAYOUT = {"color": 3, "seen": 1, "normal": 3, "roughness": 1, "emission": 3, "metallic": 1}
LAYOUT |= {"height": 1, "alpha": 1, "anisotropy": 1, "specular": 1, "transmission": 1, "coat": 1, "spare": 2}
SOCKETS = {"color": "Base Color", "normal": "Normal", "roughness": "Roughness", "emission": "Emission Color"}
SOCKETS |= {"metallic": "Metallic", "alpha": "Alpha", "anisotropy": "Anisotropic"}
PACKING = """
target_0 = vec4(s.color, 1.0); target_1 = vec4(s.normal, s.roughness); target_2 = vec4(s.emission, s.metallic);
target_3 = vec4(s.height, s.alpha, s.anisotropy, s.specular); target_4 = vec4(s.transmission, s.coat, 0.0, 0.0);
"""
# From Blender's axes to each engine's, as their glTF importers turn them.
GODOT = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]], float)
UNITY, UNREAL = np.diag([-1.0, 1, 1]) @ GODOT, np.diag([1.0, -1, 1])


def unpacked(numbers):
    return dict(zip(LAYOUT, np.split(numbers, np.cumsum(list(LAYOUT.values()))[:-1], axis=2), strict=True))


def by_cycles(size):
    """What feeds each material's Principled BSDF, through the scene's camera. `seen` is the object's pass index."""
    scene, layer, names = bpy.context.scene, bpy.context.view_layer, {"seen"}
    added = []
    for material in (material for material in bpy.data.materials if material.users):
        tree = material.node_tree
        if not (bsdf := next((node for node in tree.nodes if node.type == "BSDF_PRINCIPLED"), None)):
            continue
        fed = {name: sockets.source(sockets.find(bsdf.inputs, key)) for name, key in SOCKETS.items()}
        fed |= {name: sockets.source(socket) for name, socket in glazes.inputs_of(bsdf).items()}
        fed["height"] = next((sockets.source(n.inputs["Height"]) for n in tree.nodes if n.type == "BUMP"), None)
        added.append(info := tree.nodes.new("ShaderNodeObjectInfo"))
        for name, output in (fed | {"seen": info.outputs["Object Index"]}).items():
            if output:
                names.add(name)
                added.append(aov := tree.nodes.new("ShaderNodeOutputAOV"))
                aov.aov_name = f"the_{name}"
                tree.links.new(output, aov.inputs["Color" if LAYOUT[name] == 3 else "Value"])
    for name in names:
        aov = layer.aovs.add()
        aov.name, aov.type = f"the_{name}", "COLOR" if LAYOUT[name] == 3 else "VALUE"
    scene.render.engine, scene.render.resolution_percentage = "CYCLES", 100
    scene.render.resolution_x, scene.render.resolution_y = size
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.filter_width = 1, False, 0.01
    scene.cycles.max_bounces, layer.pass_alpha_threshold = 0, 0
    settings = scene.render.image_settings
    settings.media_type, settings.color_depth, settings.use_exr_interleave = "MULTI_LAYER_IMAGE", "32", True
    bpy.utils.expose_bundled_modules()
    import OpenImageIO

    with tempfile.TemporaryDirectory() as folder:
        scene.render.filepath = f"{folder}/channels.exr"
        bpy.ops.render.render(write_still=True)
        image = OpenImageIO.ImageBuf(scene.render.filepath)
        pixels, labels = image.get_pixels()[::-1], image.spec().channelnames
    settings.media_type = "IMAGE"
    for node in added:
        node.id_data.nodes.remove(node)
    while layer.aovs:
        layer.aovs.remove(layer.aovs[0])
    parts = {name: [i for i, label in enumerate(labels) if f".the_{name}." in label][:3] for name in names}
    return {name: pixels[..., indices] for name, indices in parts.items()}


def errors(expected, found, ob):
    """The mean difference of each channel on an object, as a share of the channel's full scale."""
    seen = expected["seen"][..., 0] == ob.pass_index
    both = seen & (found["seen"][..., 0] > 0.5)
    assert both.sum() > 0.97 * seen.sum() > 100, f"the shader covers {both.sum()} of {seen.sum()} pixels"
    result = {}
    for name in expected.keys() & found.keys() - {"seen"}:
        a, b = expected[name][both], found[name][both]
        if name == "color" and 0 <= a.min() <= a.max() <= 1:
            a, b = encoded(a), encoded(b)
        full_scale = {"height": np.ptp(a) + 1e-5, "normal": 2}.get(name, max(abs(a).max(), 1))
        result[name] = float(abs(a - b).mean() / full_scale)
    return result


class Corners:
    """An object's triangles as they are rendered, corner by corner."""

    def __init__(self, ob):
        self.mesh = mesh = ob.evaluated_get(bpy.context.evaluated_depsgraph_get()).to_mesh()
        self.ob, self.matrix = ob, np.array(ob.matrix_world)
        mesh.calc_tangents()
        self.loops = np.array([triangle.loops for triangle in mesh.loop_triangles]).ravel()
        self.vertices = np.array([loop.vertex_index for loop in mesh.loops])[self.loops]
        self.positions = np.array([vertex.co for vertex in mesh.vertices])[self.vertices]
        self.normals, self.tangents, self.bitangents = (
            np.array([getattr(loop, name) for loop in mesh.loops])[self.loops]
            for name in ("normal", "tangent", "bitangent")
        )

    def attribute(self, name):
        """Four numbers for each corner, which are zero where the mesh has none."""
        result = np.zeros((len(self.loops), 4))
        if found := self.mesh.attributes.get(name):
            key = next(key for key in ("vector", "color", "value") if hasattr(found.data[0], key))
            values = np.array([getattr(item, key) for item in found.data]).reshape(len(found.data), -1)
            faces = np.repeat([triangle.polygon_index for triangle in self.mesh.loop_triangles], 3)
            values = values[{"POINT": self.vertices, "CORNER": self.loops, "FACE": faces}[found.domain]]
            result[:, : 3 if key == "value" else values.shape[1]] = values
        return result

    def input(self, name):
        """What a shader's input of this name should get: three numbers for each corner."""
        turn, scene = self.matrix[:3, :3], bpy.context.scene
        standard = {
            "world_position": self.positions @ turn.T + self.matrix[:3, 3],
            "world_normal": unit(self.normals @ np.linalg.inv(turn)),
            "world_incoming": scene.camera.matrix_world.col[2].xyz,  # The camera is orthographic.
            "world_tangent": unit(self.tangents @ turn.T),
            "world_bitangent": unit(self.bitangents @ turn.T),
            "object_random": _object_random(self.ob.name),
            "time": scene.frame_current / scene.render.fps,
            **{f"object_{axis}": self.matrix[:3, index] for index, axis in enumerate(("x", "y", "z", "origin"))},
        }
        if name in standard:
            return np.broadcast_to(standard[name], self.positions.shape)
        if name.endswith(("_color", "_alpha")):
            return self.attribute("paint")[:, [0, 1, 2] if name.endswith("_color") else [3, 3, 3]]
        own = name.partition("_")[2] or "UVMap"
        return self.attribute(own if own in self.mesh.attributes else f"scaena_{own}")[:, :3]


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def image_files(text):
    """The images that a shader's comments name, by the name of their sampler."""
    found = {}
    for image in bpy.data.images:
        name = re.sub("[^a-z0-9]+", "_", Path(image.name).stem.lower())
        if image.source == "FILE" and re.search(rf"(sampler2D|Texture2D) {name}\b", text):
            found[name] = image
    return found


@contextmanager
def gpu_server():
    """Yields a function that draws an object with a fragment shader."""
    reading, writing = os.pipe()
    command = [sys.executable, str(HERE / "shader_server.py"), str(writing)]
    quick = os.environ | {"GALLIVM_PERF": "nopt"}  # Mesa spends longer optimising a shader than running it here.
    server = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[writing], env=quick)
    with server, open(reading, "rb") as results:  # noqa: PTH123
        os.close(writing)

        def draw(fragment, corners, varyings, images, size):
            camera = bpy.context.scene.camera
            lens = camera.calc_matrix_camera(bpy.context.evaluated_depsgraph_get(), x=size[0], y=size[1])
            world = np.pad(corners.input("world_position"), ((0, 0), (0, 1)), constant_values=1)
            clip = world @ np.array(lens @ camera.matrix_world.inverted()).T
            job = {"fragment": fragment, "corners": clip, "varyings": varyings, "images": images, "size": size}
            pickle.dump(job, server.stdin)
            server.stdin.flush()
            result = pickle.load(results)
            assert not isinstance(result, str), result
            return unpacked(result)

        try:
            yield draw
        finally:
            server.kill()


def run_glsl(draw, path, ob, size):
    text, corners = path.read_text(encoding="utf-8"), Corners(ob)
    fields = re.findall(r"^    (vec3|float) (\w+);", text.partition("struct ScaenaPoint")[2].partition("}")[0], re.M)
    lines = []
    for kind, name in fields:
        value = f"v_{name}.x" if kind == "float" else f"v_{name}"
        lines.append(f"at.{name} = {'normalize' if name.endswith('normal') else ''}({value});")
    main = f"void main() {{ ScaenaPoint at; {' '.join(lines)} ScaenaSurface s = scaena_surface(at); {PACKING} }}"
    images = {name: read_image(image.filepath)[::-1] for name, image in image_files(text).items()}
    source = re.sub(r"uniform sampler2D \w+;", "", text) + main  # The gpu module declares samplers itself.
    return draw(source, corners, {f"v_{name}": corners.input(name) for _, name in fields}, images, size)


def tool(*command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is absent: install glslang-tools and spirv-cross")
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_hlsl(draw, path, ob, size, engine="unity"):
    """As Unity calls its function, or as the body of a function, which is what Unreal makes of a Custom node."""
    text, corners, is_unity = path.read_text(encoding="utf-8"), Corners(ob), engine == "unity"
    name, listed = re.findall(r"void (\w+_float)\((.*?)\)", text, re.S)[-1]
    ports = [port.split()[-2:] for port in listed.split(",")]
    axes, metre = (UNITY, 1) if is_unity else (UNREAL, 100)
    pins = {port.removeprefix("in_"): kind for kind, port in ports if port.startswith("in_")}
    varyings, images = {}, {}
    for pin in pins:
        if pin in ("object_x", "object_y", "object_z"):
            value = np.broadcast_to(
                (axes @ corners.matrix[:3, :3] @ axes.T)[:, "xyz".index(pin[-1])], corners.normals.shape
            )
        elif pin.startswith(("world_", "object_origin")):
            value = corners.input(pin) @ axes.T * (metre if pin.endswith(("position", "origin")) else 1)
        else:
            value = corners.input(pin) * (1, -1, 1) + (0, 1, 0) if "uv" in pin and not is_unity else corners.input(pin)
        varyings[f"v_{pin}"] = value
    for sampler, image in image_files(text).items():
        pixels = read_image(image.filepath)[:: 1 if is_unity else -1]
        images[sampler] = pixels.copy()
        if image.colorspace_settings.name == "sRGB":
            images[sampler][..., :3] = decoded(pixels[..., :3])
    outputs = [(kind, port) for kind, port in ports if port.startswith("out_")]
    head = "struct UnityTexture2D { Texture2D tex; SamplerState samplerstate; };\n"
    head += "".join(f"Texture2D t_{each}; SamplerState s_{each};\n" for each in images)
    body = "".join(f"{kind} {port};" for kind, port in outputs)
    for pin, kind in pins.items():
        value = f"v_{pin}.{'xyz'[: int(kind[5:] or 1)]}"
        body += f"{kind} in_{pin} = {'normalize' if pin.endswith('normal') else ''}({value});"
    if is_unity:
        head += text
        body += "".join(f"UnityTexture2D {i}; {i}.tex = t_{i}; {i}.samplerstate = s_{i};" for i in images)
        body += f"{name}({', '.join(port for _, port in ports)});"
    else:
        arguments = [f"{kind} in_{pin}" for pin, kind in pins.items()]
        arguments += [f"Texture2D {i}, SamplerState {i}Sampler" for i in images]
        arguments += [f"inout {kind} {port}" for kind, port in outputs[1:]]
        # glslang cannot parse a struct with functions inside a function, so they go before it.
        members, own = re.search(r"(?s)struct \w+ {\n#endif(.*)#ifdef SCAENA_UNREAL\n};(.*?)#else", text).groups()
        own = re.sub(r"\w+ sc_surface;|sc_surface\.", "", own)
        head += f"#define SCAENA_UNREAL 1\n{members}\nfloat3 Custom({', '.join(arguments)})\n{{\n{own}\n}}\n"
        operands = [*(f"in_{pin}" for pin in pins), *(f"t_{i}, s_{i}" for i in images), *(p for _, p in outputs[1:])]
        body += f"out_color = Custom({', '.join(operands)});"
    given = {port.removeprefix("out_") for _, port in outputs}
    body += re.sub(r"s\.(\w+)", lambda m: f"out_{m[1]}" if m[1] in given else f"(float{LAYOUT[m[1]]})0", PACKING)
    stage = [f"float3 {name} : TEXCOORD{index}" for index, name in enumerate(varyings)]
    stage += [f"out float4 target_{index} : SV_Target{index}" for index in range(5)]
    source, binary = path.with_suffix(".frag.hlsl"), path.with_suffix(".spv")
    source.write_text(f"{head}\nvoid main({', '.join(stage)}) {{ {body.replace('vec4', 'float4')} }}", encoding="utf-8")
    tool("glslangValidator", "-D", "-V", "-S", "frag", "-e", "main", "--auto-map-bindings", "-o", binary, source)
    code = tool("spirv-cross", "--version", "430", "--remove-unused-variables", binary)
    code = re.sub(r"SPIRV_Cross_Combinedt_(\w+?)(s_\1|SPIRV_Cross_DummySampler)\b", r"\1", code)
    code = re.sub(r"(?m)^(#version.*|(layout\(.*\) )?(in|out|uniform) .*;)$", "", code)
    found = draw(code, corners, varyings, images, size)
    found["normal"] = found["normal"] @ axes
    return {name: values for name, values in found.items() if name in given or name == "seen"}


@contextmanager
def godot_server(renderer="forward_plus"):
    """Yields a function that runs a job of `shader_server.gd`."""
    if "SCAENA_GODOT" not in os.environ or not shutil.which("xvfb-run"):
        pytest.skip("Godot is absent: SCAENA_GODOT holds its command, and it needs xvfb-run")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "project.godot").write_text("config_version=5\n")
        shutil.copy(HERE / "shader_server.gd", folder)
        command = [
            "xvfb-run",
            "-a",
            *shlex.split(os.environ["SCAENA_GODOT"]),
            "--path",
            folder,
            "--resolution",
            "64x64",
        ]
        command += ["--audio-driver", "Dummy", "--rendering-method", renderer, "-s", "shader_server.gd"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        environment = {name: value for name, value in os.environ.items() if name != "VK_DRIVER_FILES"}
        with subprocess.Popen(command, text=True, cwd=folder, env=environment, **pipes) as server:

            def run(job):
                Path(folder, "job.json").write_text(json.dumps(job, default=np.ndarray.tolist))
                print(folder, file=server.stdin, flush=True)
                said = ""
                while (line := server.stdout.readline()) != "job done\n":
                    said += line
                    assert line and "SCRIPT ERROR" not in line, said
                assert not re.search("SHADER ERROR|Error compiling|compilation failed", said), said[:1200]
                shape = (*job["size"][::-1], 3)
                return [np.fromfile(f"{folder}/{i}.raw", np.float32).reshape(shape)[::-1] for i in range(job["probes"])]

            yield run
            server.communicate("\n")


def _in_godot(matrix):
    matrix = np.array(matrix)
    return np.vstack([(GODOT @ matrix[:3, :3] @ GODOT.T).T, GODOT @ matrix[:3, 3]])


def run_godot(run, path, ob, size, as_displayed=False):
    """The shader shows, unlit, what it has given to the lighting. Or it shows just its colour, `as_displayed`."""
    text, corners, camera = path.read_text(encoding="utf-8"), Corners(ob), bpy.context.scene.camera
    fragment = text.partition("void fragment")[2]
    shown = "vec3(ROUGHNESS, METALLIC, 1.0)", "ALBEDO", "sc_to_blender(sc_from_view * NORMAL) * 0.5 + 0.5", "EMISSION"
    shown = (*shown, f"vec3({'out_alpha' if 'out_alpha' in text else '1.0'}, 2.0 * SPECULAR * SPECULAR, 0.0)")
    shown = (*shown, f"vec3({', '.join(f'out_{n}' if f'out_{n}' in fragment else '0.0' for n in glazes.KEYS)}, 0.0)")
    probe = "".join(f"probe == {index} ? {value} : " for index, value in enumerate(shown))
    # Blending would mix what is probed with the background.
    code = re.sub(r"(?m)^ *(ALPHA |ALBEDO = .*out_transmission).*|, blend_premul_alpha", "", text)
    code = code.rstrip().removesuffix("}") + ("}" if as_displayed else f"ALBEDO = {probe} vec3(0.0);\n}}")
    code = code.replace("render_mode ", "render_mode unshaded, ").replace(
        "void vertex", "uniform int probe;\nvoid vertex"
    )
    custom = np.zeros((4, len(corners.loops), 4))
    for slot, parts, name in re.findall(r"CUSTOM(\d)\.(xyz|w): The mesh attribute (\w+)", text):
        custom[int(slot), :, slice(3) if parts == "xyz" else slice(3, 4)] = corners.attribute(name)[:, : len(parts)]
    clockwise = np.arange(len(corners.loops)).reshape(-1, 3)[:, ::-1].ravel()
    handedness = np.sign((np.cross(corners.normals, corners.tangents) * corners.bitangents).sum(axis=1))
    arrays = {
        "positions": corners.positions @ GODOT.T,
        "normals": corners.normals @ GODOT.T,
        "tangents": np.column_stack([corners.tangents @ GODOT.T, handedness]),
        "uv": corners.attribute("UVMap")[:, :2] * (1, -1) + (0, 1),
        "uv2": corners.attribute("second")[:, :2] * (1, -1) + (0, 1),
        "colors": corners.attribute("paint"),
    }
    job = {name: values[clockwise] for name, values in arrays.items()}
    looking = GODOT @ np.array(camera.matrix_world)[:3]
    job |= {"tangents": job["tangents"].ravel(), "custom": custom[:, clockwise].reshape(4, -1), "shader": code}
    job |= {"object": _in_godot(ob.matrix_world), "camera": looking.T, "width": camera.data.ortho_scale, "size": size}
    job["images"] = {name: image.filepath for name, image in image_files(text).items()}
    job["values"] = {"use_mesh_attributes": True, "uv_second_is_second": True, "time_scale": 0.0}
    job["values"] |= {"time_offset": corners.input("time")[0, 0], "object_random": _object_random(ob.name)}
    if as_displayed:
        return run(job | {"probes": 1})[0]
    facts, color, normal, emission, more, glaze = run(job | {"probes": len(shown)})
    found = {"color": color, "normal": normal * 2 - 1, "emission": emission, "seen": facts[..., 2:]}
    numbers = {"roughness": facts[..., :1], "metallic": facts[..., 1:2], "alpha": more[..., :1]}
    return found | numbers | {"specular": more[..., 1:2], "transmission": glaze[..., :1], "coat": glaze[..., 1:2]}


def run_osl(paths, size):
    """The colours that each object's shader gives in Cycles, through copies of its mesh attributes and tangents."""
    scene = bpy.context.scene
    bpy.utils.expose_bundled_modules()
    originals = {ob: ob.active_material for ob in paths}
    for ob, path in paths.items():
        ob.active_material = material = bpy.data.materials.new("Script")
        tree, text = material.node_tree, bpy.data.texts.load(str(path))
        script, lift, glow = map(tree.nodes.new, ("ShaderNodeScript", "ShaderNodeVectorMath", "ShaderNodeEmission"))
        script.script = text
        assert script.outputs, f"{path.name} does not compile"
        for socket in script.inputs:
            if (name := socket.identifier.removeprefix("sc_")) != socket.identifier and not name.startswith(
                ("object_", "time")
            ):
                if name not in ("world_position", "world_normal"):
                    tree.links.new(_as_attribute(ob, name, tree), socket)
            elif socket.identifier == "sc_time":
                socket.default_value = scene.frame_current / scene.render.fps
            if socket.identifier == "sc_object_random":
                socket.default_value = _object_random(ob.name)
        lift.inputs[1].default_value = (LIFT,) * 3  # Emission cannot be negative.
        tree.links.new(script.outputs["out_color"], lift.inputs[0])
        tree.links.new(lift.outputs[0], glow.inputs[0])
        tree.links.new(glow.outputs[0], tree.get_output_node("ALL").inputs[0])
        material.cycles.emission_sampling = "NONE"
    scene.cycles.shading_system, scene.render.image_settings.file_format = True, "OPEN_EXR"
    scene.render.image_settings.color_depth = "32"
    pixels = render(size, 1)[..., :3]
    scene.cycles.shading_system = False
    for ob, material in originals.items():
        ob.active_material = material
    return {"color": pixels - LIFT, "seen": pixels[..., :1]}


def _as_attribute(ob, name, tree):
    corners = Corners(ob)
    values = np.zeros((len(ob.data.loops), 3), np.float32)
    values[corners.loops] = corners.input(name)
    ob.data.attributes.new(f"for_{name}", "FLOAT_VECTOR", "CORNER").data.foreach_set("vector", values.ravel())
    node = tree.nodes.new("ShaderNodeAttribute")
    node.attribute_name = f"for_{name}"
    return node.outputs["Vector"]


@pytest.fixture(scope="session")
def draw():
    with gpu_server() as function:
        yield function


@pytest.fixture(scope="session")
def godot():
    with godot_server() as function:
        yield function


@pytest.fixture(params=["glsl", "hlsl", "gdshader"])
def language(request):
    return request.param


@pytest.fixture
def run(language, request, tmp_path):
    """A function that writes a material's shader in one language, and runs it on an object."""
    server = request.getfixturevalue("godot" if language == "gdshader" else "draw")
    runner = {"glsl": run_glsl, "hlsl": run_hlsl, "gdshader": run_godot}[language]

    def written_and_run(material, ob, size, **values):
        scaena.write_shader(material, path := tmp_path / f"shader.{language}", **values)
        return runner(server, path, ob, size)

    return written_and_run
