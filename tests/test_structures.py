"""Balustrades, stairs, colonnades, arcades and boardwalks, as a surveyor finds them."""

import bpy
import numpy as np
import pytest
from houses import House

import scaena


def edges(points, closed=False):
    mesh = bpy.data.meshes.new("Line")
    mesh.from_pydata(points, [(i, (i + 1) % len(points)) for i in range(len(points) - 1 + closed)], [])
    bpy.context.scene.collection.objects.link(ob := bpy.data.objects.new("Line", mesh))
    return ob


def origins(ob, taller_than):
    """Where those of an object's instances stand that are so tall."""
    found = [
        each.matrix_world.translation.to_tuple()
        for each in bpy.context.evaluated_depsgraph_get().object_instances
        if each.is_instance
        and each.parent.original == ob
        and np.ptp(np.array(each.object.bound_box)[:, 2]) * each.matrix_world.to_scale().z > taller_than
    ]
    return np.array(sorted(np.round(found, 2).tolist()))


@pytest.mark.parametrize("form", ["stone", "iron", "timber"])
def test_posts_stand_at_ends_and_corners_and_evenly_between(form):
    ob = edges([(0, 0, 0), (-3, 0, 0), (-3, 2, 0)])
    ob.scale = (-2, 1, 3)
    scaena.add_effect("balustrade", on=ob, form=form, spacing=2.1)
    assert origins(ob, 1.02).tolist() == [[0, 0, 0], [2, 0, 0], [4, 0, 0], [6, 0, 0], [6, 2, 0]]
    built = House(ob)
    assert built.hit((1, 0, 5), (0, 0, -1))[0][2] == pytest.approx(1.0, abs=0.02)
    assert not built.faults(rays=1000) + built.warnings
