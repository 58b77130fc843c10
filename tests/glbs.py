"""Reads, validates and imports a GLB."""

import json
import shutil
import struct
import subprocess

import bpy
import numpy as np
import pytest
from helpers import ROOT, read_image

_TYPES = {5121: "u1", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}


def document(path):
    data = path.read_bytes()
    return json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])


def named(path, kind):
    return {item["name"]: item for item in document(path).get(kind, ())}


def view(path, index):
    data, found = path.read_bytes(), document(path)["bufferViews"][index]
    start = 28 + struct.unpack_from("<I", data, 12)[0] + found.get("byteOffset", 0)
    return data[start : start + found["byteLength"]]


def accessor(path, index):
    found = document(path)["accessors"][index]
    width = _WIDTHS[found["type"]]
    data = view(path, found["bufferView"])
    values = np.frombuffer(data, _TYPES[found["componentType"]], found["count"] * width, found.get("byteOffset", 0))
    return (values / np.iinfo(values.dtype).max if found.get("normalized") else values).reshape(-1, width)


def texture(path, info):
    """The levels of the texture that a material's entry names, with rows from the top down as glTF counts them."""
    whole = document(path)
    image = whole["images"][whole["textures"][info["index"]]["source"]]
    file = path.with_name("texture." + image["mimeType"].partition("/")[2])
    file.write_bytes(view(path, image["bufferView"]))
    return read_image(file)[::-1] * 255


def texels(pixels, uv):
    return pixels[(uv[:, 1] % 1 * len(pixels)).astype(int), (uv[:, 0] % 1 * len(pixels)).astype(int)]


def triangles(path, attribute, mesh=0):
    """An attribute at the corners of the triangles of a mesh's first primitive."""
    part = document(path)["meshes"][mesh]["primitives"][0]
    return accessor(path, part["attributes"][attribute])[accessor(path, part["indices"]).reshape(-1, 3)]


def import_instead(path):
    """Swap the scene's meshes for those of a GLB, under the same camera and lights."""
    kept = [ob for ob in bpy.context.scene.objects if ob.type in ("CAMERA", "LIGHT")]
    bpy.data.batch_remove([ob for ob in bpy.data.objects if ob not in kept])
    bpy.ops.import_scene.gltf(filepath=str(path))
    bpy.data.batch_remove([ob for ob in bpy.data.objects if ob.type in ("CAMERA", "LIGHT") and ob not in kept])
    bpy.context.view_layer.update()
    return [ob for ob in bpy.context.scene.objects if ob.type == "MESH"]


def validator_errors(path):
    if not shutil.which("node") or not (ROOT / "node_modules" / "gltf-validator").exists():
        pytest.skip("the Khronos validator is absent: run npm install")
    found = subprocess.run(["node", ROOT / "tests" / "validate_gltf.js", path], capture_output=True, check=True)
    return [message for message in json.loads(found.stdout)["messages"] if message["severity"] == 0]


def shader(name, build):
    """A material of the user's own. `build` makes its nodes with `new`, and returns the shader's outputs."""
    material = bpy.data.materials.new(name)
    tree = material.node_tree

    def wire(socket, value):
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, socket)
        else:
            socket.default_value = value

    def new(kind, inputs=None, **settings):
        node = tree.nodes.new("ShaderNode" + kind)
        for key, value in settings.items():
            setattr(node, key, value)
        for key, value in (inputs or {}).items():
            wire(node.inputs[key], value)
        return node.outputs

    tree.nodes.clear()
    new("OutputMaterial", {0: build(new)[0]})
    return material
