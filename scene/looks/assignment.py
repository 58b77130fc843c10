"""Gives every surface its roles, dresses it, and says what was guessed."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any
from zlib import crc32

import bpy
import numpy as np
from bpy.types import Object, Scene

from ...core.report import Report, listing
from ...nodes.targets.blender.patches.glow import PANE
from ...presets import ROLES
from .. import ownership, slots
from ..context import is_moving, with_instanced
from ..effects import outskirts
from ..materials import shelters
from ..materials.measuring import prepare
from ..meshes import Array
from ..modifiers import effects_on
from ..record import Record, stored
from ..roles import marks, panes
from ..roles.guessing import Guess, Guesser
from ..roles.names import KEEP, WINDOW
from ..roles.placeholders import is_grey
from . import floor, material_slots, slot_restoring
from .layout import Layout
from .material_overrides import NOTHING, TREATED, MaterialOverrides, number_of
from .reading import Look
from .understanding import Reading

MOST_SURVEYED = 2000  # A modifier gives each object a mesh of its own, so a city of instances goes without.

Choices = dict[Object, Array]  # The number of each face's override where the user chose it, and elsewhere NOTHING.


def rules_of(scene: Scene, look: Look) -> marks.Rules:
    return marks.Rules([*look.rules, *(marks.rule(table, "Atlas colour") for table in marks.color_rules(scene))])


def guess_roles(layout: Layout, reading: Reading, look: Look, metre: float, eye: Array, report: Report) -> list[Guess]:
    """A guess for each entry. The nearest come first, in case there are too many to search for windows."""
    rules = layout.rules
    guesser = Guesser(rules, metre, bool(look.glows or look.lights), reading.placeholders)
    turns = layout.turns
    shape = np.concatenate([(turns.transpose(0, 2, 1) @ turns).reshape(-1, 9), turns[:, 2]], axis=1)
    poses = [row.tobytes() for row in (shape / np.abs(shape).max(axis=1, initial=1e-30)[:, None]).round(3) + 0.0]
    lengths = np.log(layout.sizes.max(axis=1, initial=1e-30)).round(1).tolist()
    guesses: list[Any] = [None] * len(layout.objects)
    for i in np.argsort(np.linalg.norm(layout.centers - eye, axis=1)).tolist():
        pose = (poses[i], lengths[i])
        guesses[i] = guesser.guess(
            *(layout.objects[i], layout.kinds[i], layout.told[i], turns[i], pose, layout.sizes[i], layout.extents[i]),
            reading.shapes(i),
        )
    if guesser.unsearched:
        report.notes.append(f"Too many faces to search them all for windows, so not: {listing(guesser.unsearched)}")
    if idle := [f"{place} ({rule.role})" for place, rule in enumerate(rules.all, 1) if rule not in rules.used]:
        report.notes.append(f"No face meets these assign rules: {listing(idle)}")
    return guesses


def dress(
    record: Record, layout: Layout, guesses: list[Guess], materials: MaterialOverrides, chosen: Choices,
    replaced: Collection[Object], report: Report,
) -> list[Object]:  # fmt: skip
    """Give each object the material overrides for its roles, and return the objects that got any.

    Nothing will show of those that are `replaced`.
    """
    plans, known, by_hand = {}, {}, {}
    names_by_role: dict[tuple[int, bool], list[str]] = defaultdict(list)
    kept, linked, elsewhere, floors = [], [], [], set(floor.present(record))
    # An object that is also instanced takes its roles from where it first stands.
    for ob, guess in dict(zip(reversed(layout.objects), reversed(guesses), strict=True)).items():
        if ob in replaced:
            continue
        key = (id(guess), is_moving(ob))
        if ob in floors and guess.faces:  # The floor's role is not meant for what the user has joined to it.
            plain = np.array([is_grey(material) for material in guess.materials])[guess.faces.slots]
            known[key] = _planned(guess, materials.plan(guess._replace(replaceable=plain)))
        elif key not in known:
            known[key] = _planned(guess, materials.plan(guess, is_moving(ob)))
        plan, parts = known[key]
        if (numbers := chosen.get(ob)) is not None:
            by_hand[ob] = numbers != NOTHING
            plan, parts = _planned(guess, np.where(by_hand[ob], numbers, plan))
        if stored(ob, "dress"):
            elsewhere.append(ob.name)
        elif not parts:
            kept.append(ob.name)
        elif ob.library or ob.data.library or ob.override_library:
            linked.append(ob.name)
        else:
            plans[ob] = plan
            for part in parts:
                names_by_role[part].append(ob.name)
            if (WINDOW, False) in parts and guess.faces and "window" in materials.look.glows:
                _glaze(guess)
    materials.note_uvs(plans)
    material_slots.dress(plans, materials.override, by_hand)
    slots.bind(ob for ob in plans if ob.modifiers and any(effects_on(ob)))
    for ob in plans:
        if said := _said_of(record.scene, ob):
            stored(ob, "dress")["said"] = said
    report.summary = f"{len(plans)} objects dressed"
    for (role, is_ours), objects in sorted(names_by_role.items()):
        name = ROLES[role] if role < len(ROLES) else "none"
        label = name.title() if role < len(ROLES) else "No role"
        report.notes.append(f"{label}: {materials.describe(name, is_ours)} on {listing(sorted(objects), 3)}")
    outskirts.match(plans)
    if kept:
        report.notes.append(f"Left as they are: {listing(sorted(kept))}")
    if not (replaced or plans.keys() - floors):
        report.notes.append(_why_nothing(layout, guesses))
    if linked:
        report.warnings.append(f"Linked from a library, so not dressed: {listing(sorted(linked))}")
    if elsewhere:
        report.warnings.append(f"Dressed by the look of another scene: {listing(sorted(elsewhere))}")
    for other in ownership.other_scenes(record.scene):
        if shared := sorted(ob.name for ob in other.objects if ob in plans):
            report.warnings.append(
                f"Scene {other.name!r} has these very objects, so it shows them dressed: {listing(shared)}"
            )
    return list(plans)


def _why_nothing(layout: Layout, guesses: list[Guess]) -> str:
    if not layout.objects:
        return "Nothing was dressed, since the scene has no surface that renders"
    if all(guess.present == {KEEP} for guess in guesses):
        return "Nothing was dressed, since all has the role keep, or one of Scaena's materials already"
    if not any(guess.replaceable.any() for guess in guesses):
        return (
            'Nothing was dressed, since all materials look like finished art; guess.placeholders = "all" overrules that'
        )
    return "Nothing was dressed, since the look has no table for these roles, or the objects cannot be changed"


def _planned(guess: Guess, plan: Array) -> tuple[Array, list[tuple[int, bool]]]:
    """A plan, and the roles in it, each with whether its material is replaced."""
    parts = set((guess.roles * 2 + (plan < TREATED))[plan != NOTHING].tolist())
    return plan, [(part // 2, bool(part % 2)) for part in parts]


def measure(dressed: list[Object], undressed: list[Object], report: Report) -> None:
    """Give objects the modifiers that their overrides need now. One that is there and still needed is kept."""
    if len(dressed) > MOST_SURVEYED:
        report.notes.append(f"Edges and crevices are not measured on more than {MOST_SURVEYED:,} objects")
    else:
        prepare(dressed)
    prepare([ob for ob in undressed if ob.modifiers], add=False)
    shelters.catch_up(dressed)


def _said_of(scene: Scene, ob: bpy.types.Object) -> int:
    """A checksum of the roles that the user has given an object, or 0 if there are none."""
    role, faces = marks.role_of(ob), marks.marked_faces(ob.data) if ob.type == "MESH" else None
    if role == "auto" and faces is None and "scaena_colors" not in scene:
        return 0
    return crc32(repr((role, marks.color_rules(scene))).encode() + (b"" if faces is None else faces.tobytes())) >> 1


def choices(record: Record, objects: list[Object]) -> Choices:
    """The overrides that the user has put on faces by hand. A role that was given since overrules them."""
    overrides, found = set(record.made()), Choices()
    for ob in objects:
        picked = {
            override: faces for override, faces in slot_restoring.chosen_by_hand(ob).items() if override in overrides
        }
        if picked and _said_of(record.scene, ob) == (stored(ob, "dress") or {}).get("said", 0):
            found[ob] = np.select(list(picked.values()), [number_of(override) for override in picked], NOTHING)
    return found


def _glaze(guess: Guess) -> None:
    """Tell the windows' material where each pane begins and ends."""
    mesh, name = guess.faces.mesh, f"scaena_{PANE}"
    if name not in mesh.attributes:
        places = panes.coordinates(guess.faces, guess.roles == WINDOW)  # pyright: ignore[reportArgumentType]
        mesh.attributes.new(name, "FLOAT_VECTOR", "CORNER").data.foreach_set(
            "vector", places.astype(np.float32).ravel()
        )


def worn_roles(ob: Object) -> list[str]:
    """The roles whose overrides an object wears."""
    overrides = (stored(slot.material, "outfit") for slot in ob.material_slots if slot.material)
    return list(dict.fromkeys(override["role"] for override in overrides if override))


def dressed_objects(scene: Scene) -> list[Object]:
    """The dressed objects that a scene's look answers for: not those that the look of another scene has too.

    They include objects that came dressed from another file or scene, and those that have been left in no scene.
    """
    here, own = with_instanced(scene.objects), set(Record(scene, "look").made())
    others = [
        (with_instanced(each.objects), set(Record(each, "look").made())) for each in ownership.other_scenes(scene)
    ]
    found = []
    for ob in bpy.data.objects:
        if not ob.library and slot_restoring.is_dressed(ob):
            worn = {slot.material for slot in ob.material_slots}
            theirs = [made for objects, made in others if ob in objects]
            if not any(worn & made for made in theirs) if ob in here else not theirs and worn & own:
                found.append(ob)
    return found


def undress(objects: list[Object]) -> None:
    for mesh in slot_restoring.undress(objects):
        if isinstance(mesh, bpy.types.Mesh) and (layer := mesh.attributes.get(f"scaena_{PANE}")):
            mesh.attributes.remove(layer)
    outskirts.match(objects)
