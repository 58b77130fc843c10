"""What a blend costs to render, against its layers by themselves, and what measuring a curve takes."""

import bpy
from _timing import cpu_seconds
from shading import render_seconds, rig

import scaena
from scaena.scene.files.opening import new_scene

PAIRS = (("turf", "soil"), ("cobblestone", "sand"))
CASES = {"mingled": {"coverage": 0.5}, "all base": {"coverage": 0.0}, "all top": {"coverage": 1.0}}


def measuring(metres: float) -> str:
    """A winding path across one quad."""
    new_scene()
    bpy.ops.curve.primitive_bezier_circle_add(radius=metres / 6.283)
    blend = scaena.blend_materials("turf", "soil", by=(route := bpy.context.object))
    bpy.ops.mesh.primitive_plane_add(size=metres)
    scaena.assign_material(blend, ground := bpy.context.object)

    def edit() -> None:
        route.location.x += 0.1
        bpy.context.view_layer.update()

    seconds = cpu_seconds(edit, 3)
    faces = len(ground.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.polygons)
    return f"a path of {metres:,.0f} m follows an edit in {seconds * 1000:.0f} ms, with {faces:,} faces"


def main() -> None:
    scene = rig()
    plain = render_seconds(scene, bpy.data.materials.new("Plain"), 3)
    for names in PAIRS:
        alone = [render_seconds(scene, scaena.create_material(name)) / plain for name in names]
        print(f"{' and '.join(names)}: {alone[0]:.1f}x and {alone[1]:.1f}x a plain BSDF, {sum(alone):.1f}x together")
        for case, values in CASES.items():
            cost = render_seconds(scene, scaena.blend_materials(*names, by="height", **values)) / plain
            print(f"  {case:9} {cost:.1f}x, which is {cost / sum(alone):.2f} of that")
    for metres in (100, 2000):
        print(measuring(metres))


if __name__ == "__main__":
    main()
