"""Gives every surface its roles, dresses it, and says what was guessed."""

from collections import defaultdict
from typing import Any

import bpy
import numpy as np

from ...core.report import Report, listing
from ...nodes.surface.glow import PANE
from ...presets import ROLES
from .. import dressing
from ..assets import with_instanced
from ..look_files import Look
from ..measuring import prepare
from ..meshes import Array
from ..record import Record, store, stored
from ..roles import marks, panes
from ..roles.guessing import Guess, Guesser
from ..roles.names import WINDOW
from .layout import Layout
from .outfits import NOTHING, TREATED, Wardrobe

MOST_SURVEYED = 2000  # A modifier gives each object a mesh of its own, so a city of instances goes without.


def rules_of(scene: Any, look: Look) -> marks.Rules:
    return marks.Rules([*look.rules, *(marks.rule(table, "Atlas colour") for table in marks.color_rules(scene))])


def cast(layout: Layout, look: Look, metre: float, eye: Array, report: Report) -> list[Guess]:
    """A guess for each entry. The nearest come first, in case there are too many to search for windows."""
    rules = layout.rules
    guesser = Guesser(rules, metre, glows=bool(look.glows or look.lights))
    turns = layout.turns
    shape = np.concatenate([(turns.transpose(0, 2, 1) @ turns).reshape(-1, 9), turns[:, 2]], axis=1)
    poses = [row.tobytes() for row in (shape / np.abs(shape).max(axis=1, initial=1e-30)[:, None]).round(3) + 0.0]
    lengths = np.log(layout.sizes.max(axis=1, initial=1e-30)).round(1).tolist()
    guesses: list[Any] = [None] * len(layout.objects)
    for i in np.argsort(np.linalg.norm(layout.centers - eye, axis=1)).tolist():
        pose = (poses[i], lengths[i])
        guesses[i] = guesser.guess(
            layout.objects[i], layout.kinds[i], layout.told[i], turns[i], pose, layout.sizes[i], layout.extents[i]
        )
    if guesser.unsearched:
        report.notes.append(f"Too many faces to search them all for windows, so not: {listing(guesser.unsearched)}")
    if idle := [f"{place} ({rule.role})" for place, rule in enumerate(rules.all, 1) if rule not in rules.used]:
        report.notes.append(f"No face meets these assign rules: {listing(idle)}")
    return guesses


def dress(record: Record, layout: Layout, guesses: list[Guess], wardrobe: Wardrobe, report: Report) -> None:
    plans, known = {}, {}
    wearers: dict[tuple[int, bool], list[str]] = defaultdict(list)
    kept, linked, elsewhere = [], [], []
    # An object that is also instanced takes its roles from where it first stands.
    for ob, guess in dict(zip(reversed(layout.objects), reversed(guesses), strict=True)).items():
        if id(guess) not in known:
            plan = wardrobe.plan(guess)
            parts = set((guess.roles * 2 + (plan < TREATED))[plan != NOTHING].tolist())
            known[id(guess)] = plan, [(part // 2, bool(part % 2)) for part in parts]
        plan, parts = known[id(guess)]
        if stored(ob, "dress"):
            elsewhere.append(ob.name)
        elif not parts:
            kept.append(ob.name)
        elif ob.library or ob.data.library or ob.override_library:
            linked.append(ob.name)
        else:
            plans[ob] = plan
            for part in parts:
                wearers[part].append(ob.name)
            if (WINDOW, False) in parts and guess.faces and "window" in wardrobe.look.glows:
                _glaze(guess)
    dressing.dress(plans, wardrobe.outfit)
    if len(plans) <= MOST_SURVEYED:
        prepare(plans)
    else:
        report.notes.append(f"Edges and crevices are not measured on more than {MOST_SURVEYED:,} objects")
    report.summary = f"{len(plans)} objects dressed"
    for (role, replaced), objects in sorted(wearers.items()):
        name = ROLES[role] if role < len(ROLES) else "none"
        label = name.title() if role < len(ROLES) else "No role"
        report.notes.append(f"{label}: {wardrobe.describe(name, replaced)} on {listing(sorted(objects), 3)}")
    wardrobe.warn(report)
    if kept:
        report.notes.append(f"Left as they are: {listing(sorted(kept))}")
    if linked:
        report.warnings.append(f"Linked from a library, so not dressed: {listing(sorted(linked))}")
    if elsewhere:
        report.warnings.append(f"Dressed by the look of another scene: {listing(sorted(elsewhere))}")


def _glaze(guess: Guess) -> None:
    """Tell the windows' material where each pane begins and ends."""
    mesh, name = guess.faces.mesh, f"scaena_{PANE}"
    if name not in mesh.attributes:
        places = panes.coordinates(guess.faces, guess.roles == WINDOW)  # pyright: ignore[reportArgumentType]
        mesh.attributes.new(name, "FLOAT_VECTOR", "CORNER").data.foreach_set(
            "vector", places.astype(np.float32).ravel()
        )
        store(mesh, "panes")


def worn_roles(ob: Any) -> list[str]:
    """The roles whose outfits an object wears."""
    outfits = (stored(slot.material, "outfit") for slot in ob.material_slots if slot.material)
    return list(dict.fromkeys(outfit["role"] for outfit in outfits if outfit))


def undress(record: Record) -> None:
    worn = {block for block in record.data["made"].values() if isinstance(block, bpy.types.Material)}
    # A copy of a scene has a copy of its record, and so the same materials.
    copies = [each for each in bpy.data.scenes if each != record.scene and stored(each, "look")]
    spared = [ob for each in copies if worn & set(stored(each, "look")["made"].values()) for ob in each.objects]
    undressed, freed = dressing.undress(worn, with_instanced(spared))
    prepare([ob for ob in undressed if ob.modifiers], add=False)
    for mesh in freed:
        if mesh.pop("scaena_panes", None) and (layer := mesh.attributes.get(f"scaena_{PANE}")):
            mesh.attributes.remove(layer)
