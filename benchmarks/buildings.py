"""The `building` effect against the add-on Building Tools, and how its time grows with the number of houses.

    python benchmarks/buildings.py [--most 1000]

The peer is looked for in `peers/building_tools` under the folder in SCAENA_TEST_DATA.
"""

import argparse
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from statistics import median
from time import process_time

import bpy  # isort: skip
import bmesh
from bpy.types import Object

import scaena

SIZE = (7.0, 6.0, 6.2)


def seconds(action: Callable[[], object]) -> float:
    """Of CPU time, until the result has been evaluated."""
    start = process_time()
    action()
    bpy.context.view_layer.update()
    return process_time() - start


def box(place: int = 0) -> Object:
    """In terraces of 25, whose houses touch."""
    mesh = bpy.data.meshes.new("Cube")
    bmesh.ops.create_cube(cube := bmesh.new(), size=1)
    cube.to_mesh(mesh)
    ob = bpy.data.objects.new("Cube", mesh)
    ob.scale, ob.location = SIZE, (place % 25 * SIZE[0], place // 25 * 16, SIZE[2] / 2)
    bpy.context.scene.collection.objects.link(ob)
    return ob


def by_peer() -> None:
    """Two floors, three windows in each of their eight walls, and a hipped roof."""

    def select(is_wanted: Callable[[bmesh.types.BMFace], bool]) -> None:
        for face in bmesh.from_edit_mesh(bpy.context.object.data).faces:
            face.select = is_wanted(face)

    bpy.ops.btools.add_floorplan(props={"name": "", "width": SIZE[0], "length": SIZE[1]})
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.btools.add_floors(props={"name": "", "floor_count": 2, "floor_height": 2.9})
    select(lambda face: abs(face.normal.z) < 0.1 and face.calc_area() > 10)
    bpy.ops.btools.add_window(props={"name": "", "array": {"name": "", "count": 3}})
    select(lambda face: face.normal.z > 0.9 and face.calc_area() > 30 and face.calc_center_median().z > 5)
    bpy.ops.btools.add_roof(props={"name": "", "type": "HIP"})
    bpy.ops.object.mode_set(mode="OBJECT")


def by_scaena() -> None:
    scaena.add_effect("building", on=box(), bay_width=1.9, windows=1.0, gables=0.0)


def typical(maker: Callable[[], None]) -> float:
    """The median of 21 houses, each of which is deleted again."""
    times, earlier = [], set(bpy.context.scene.objects)
    for _ in range(21):
        times.append(seconds(maker))
        bpy.data.batch_remove(set(bpy.context.scene.objects) - earlier)
        bpy.context.view_layer.update()
    return median(times)


def one_house() -> None:
    """The peer goes first, in a file without Scaena's nodes, which would slow it down."""
    folder, theirs = Path(os.environ.get("SCAENA_TEST_DATA", ""), "peers"), 0.0
    if (folder / "building_tools").is_dir():
        sys.path.insert(0, str(folder))
        import_module("building_tools").register_building()
        theirs = typical(by_peer)
    print(f"The first house in a file, with its nodes, materials and kit: {seconds(by_scaena):.2f} s")
    bpy.context.scene.objects[0].location.x = 1000
    print(f"Each further house: {(ours := typical(by_scaena)) * 1000:.1f} ms")
    print(f"Building Tools: {theirs * 1000:.1f} ms, {theirs / ours:.1f}× as long" if theirs else "No peer found")


def town(count: int, how: str) -> float:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    seconds(lambda: scaena.add_effect("building", on=box(-100)))
    boxes = [box(place) for place in range(count)]
    if how == "joined":
        with bpy.context.temp_override(active_object=boxes[0], selected_editable_objects=boxes):
            bpy.context.view_layer.update()
            bpy.ops.object.join()
        return seconds(lambda: scaena.add_effect("building", on=boxes[0]))
    if how == "one by one":
        return seconds(lambda: [scaena.add_effect("building", on=each) for each in boxes])
    took = seconds(lambda: scaena.add_effect("building", on=boxes))
    boxes[count // 2].scale.z *= 1.5
    edit = seconds(lambda: scaena.change_effect(boxes[count // 2]))
    frame = seconds(lambda: bpy.context.scene.frame_set(9))
    print(f"Among {count}: an edit takes {edit * 1000:.0f} ms, and a change of frame {frame * 1000:.0f} ms")
    return took


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--most", type=int, default=1000)
    most = parser.parse_args().most
    bpy.ops.wm.read_factory_settings(use_empty=True)
    one_house()
    for how in ("in one call", "one by one", "joined") if most else ():
        few, many = town(most // 10, how), town(most, how)
        print(f"{most // 10} and {most} houses {how}: {few:.1f} and {many:.1f} s, {many / few:.1f}×")


if __name__ == "__main__":
    main()
