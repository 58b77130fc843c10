"""Brings the records of rigs and cameras up from format 1, which had no seals. Looks have a module of their own.

Format 1 did not record how things were made, so an edit is known only where it shows: in keyframes, constraints,
modifiers, parents, and the values that a look remembered.
"""

from collections.abc import Collection, Iterator

import bpy
from bpy.types import ID

from ...nodes.targets.blender import sockets, splicing
from .. import ownership, snapshots, suns
from ..record import FORMAT, Record


def outdated(topic: str) -> Iterator[Record]:
    """Yield each record on a topic that has format 1, and give it the current format after the caller's turn."""
    for scene in bpy.data.scenes:
        record = Record(scene, topic)
        if not scene.library and record.data and record.data["format"] == 1:
            yield record
            record.data["format"] = FORMAT


def evident_edits(block: ID, constraints: int = 0) -> set[str]:
    """The keys of a block's snapshot that Scaena cannot have written. It gave the block this many `constraints`."""
    values = snapshots.of_block(block)
    found = {key for key, value in values.items() if isinstance(value, str) and value.startswith("~")}
    holders = (block, getattr(block, "data", None), getattr(block, "node_tree", None))
    if any(curve.driver is None for holder in holders if holder for curve in splicing.curves(holder)):
        found.add("animation")
    if isinstance(block, bpy.types.Object):
        trees = (getattr(modifier, "node_group", None) for modifier in block.modifiers)
        found |= {"modifiers"} if not all(tree and sockets.TAG in tree for tree in trees) else set()
        found |= {"constraints"} if len(block.constraints) > constraints else set()
    return found


def seal(block: ID, edited: Collection[str] = (), constraints: int = 0) -> None:
    if "scaena_seal" not in block:  # A copy of the scene may share it.
        ownership.seal(block, edited={*edited, *evident_edits(block, constraints)})


def upgrade() -> None:
    for record in outdated("rig"):
        _note_suns(record)
        for block in record.made():
            if block.id_type in ("OBJECT", "WORLD"):
                seal(block, ["parent"] if getattr(block, "parent", None) else [])
    for record in outdated("camera"):
        for ob in record.objects():
            seal(ob, constraints=1)


def _note_suns(record: Record) -> None:
    """Format 1 hid the user's suns as it changed any other property."""
    changes = [change.to_dict() for change in record.data["changes"].values()]
    for change in changes:
        if change["path"] == "hide_viewport" and (sun := change.get("owner")) and sun.hide_render:
            suns.note(record, sun, in_viewport=not change["before"])
    rest = [change for change in changes if "owner" not in change]
    record.data["changes"] = {str(place): change for place, change in enumerate(rest)}
