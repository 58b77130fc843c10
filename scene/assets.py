"""Finds the objects that others instance."""

from collections.abc import Iterable
from typing import Any


def with_instanced(objects: Iterable[Any]) -> set[Any]:
    """Objects, and those of the collections that they instance."""
    found, waiting = set(), list(objects)
    while waiting:
        if (ob := waiting.pop()) not in found:
            found.add(ob)
            waiting += ob.instance_collection.all_objects if ob.instance_collection else ()
    return found
