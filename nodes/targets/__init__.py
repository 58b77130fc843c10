"""What a description becomes: Blender's nodes, OSL or a GPU shader."""
