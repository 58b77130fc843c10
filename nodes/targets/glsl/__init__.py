"""The GPU targets: GLSL, Godot's shading language and HLSL."""
