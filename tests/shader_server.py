"""Draws triangles with a fragment shader, through Blender's gpu module. Jobs and results are pickles on a pipe.

It is a process of its own because `gpu.init()` kills a process that has no driver.
"""

import os
import pickle
import sys

import bpy  # noqa: F401  It supplies gpu.
import gpu
import numpy as np
from gpu_extras.batch import batch_for_shader

TARGETS = 5


def draw(fragment, corners, varyings, images, size):
    """`corners` are in clip space. Each varying is three numbers for each corner."""
    info, between = gpu.types.GPUShaderCreateInfo(), gpu.types.GPUStageInterfaceInfo("between")
    info.vertex_in(0, "VEC4", "corner")
    for index, name in enumerate(varyings, 1):
        info.vertex_in(index, "VEC3", f"own_{name}")
        between.smooth("VEC3", name)
    info.vertex_out(between)
    for index, name in enumerate(images):
        info.sampler(index, "FLOAT_2D", name)
    for index in range(TARGETS):
        info.fragment_out(index, "VEC4", f"target_{index}")
    copies = "".join(f"{name} = own_{name};" for name in varyings)
    info.vertex_source(f"void main() {{ gl_Position = corner; {copies} }}")
    info.fragment_source(fragment)
    shader = gpu.shader.create_from_info(info)
    kept = {name for name, _ in shader.attrs_info_get()}
    arrays = {"corner": corners} | {f"own_{name}": values for name, values in varyings.items()}
    batch = batch_for_shader(shader, "TRIS", {name: np.ascontiguousarray(arrays[name], np.float32) for name in kept})
    planes = [gpu.types.GPUTexture(size, format="RGBA32F") for _ in range(TARGETS)]
    frame, textures = gpu.types.GPUFrameBuffer(color_slots=planes), []
    with frame.bind():
        frame.clear(color=(0, 0, 0, 0))
        gpu.state.face_culling_set("BACK")
        shader.bind()
        for name, pixels in images.items():
            data = gpu.types.Buffer("FLOAT", pixels.size, np.float32(pixels).ravel())
            textures.append(texture := gpu.types.GPUTexture(pixels.shape[1::-1], format="RGBA32F", data=data))
            texture.filter_mode(True)
            texture.extend_mode("REPEAT")
            shader.uniform_sampler(name, texture)
        batch.draw(shader)
        found = [frame.read_color(0, 0, *size, 4, index, "FLOAT") for index in range(TARGETS)]
    for buffer in found:
        buffer.dimensions = size[0] * size[1] * 4
    return np.concatenate([np.array(buffer, np.float32).reshape(size[1], size[0], 4) for buffer in found], axis=2)


if __name__ == "__main__":
    with os.fdopen(int(sys.argv[1]), "wb") as results:
        gpu.init()
        while sys.stdin.buffer.peek(1):
            job = pickle.load(sys.stdin.buffer)
            try:
                pickle.dump(draw(**job), results)
            except Exception as error:  # The gpu module raises this very class for a shader that does not compile.
                pickle.dump(str(error), results)
            results.flush()
    os._exit(0)
