"""Places a look's fog, rain and other effects around what the camera sees, and scatters debris on its ground."""

from collections.abc import Sequence
from math import radians

import numpy as np
from mathutils import Matrix, Vector

from ...core.report import Report
from ..modifiers import effects_on
from ..roles.guessing import Guess
from ..roles.names import CODES, GROUND, PAVEMENT, ROAD, TERRAIN
from ..roles.shapes.survey import Survey
from .layout import Layout
from .placed_effects import PlacedEffects
from .reading import Look, Placed
from .tables import PLACE
from .viewpoint import Focus

LARGEST_PROP = 2.0  # Times life size.
WIDE = 60.0  # Metres of air.
MOST_SCRAPS = 2500


def add_atmosphere(
    effects: PlacedEffects, look: Look, layout: Layout, guesses: list[Guess], focuses: Sequence[Focus], survey: Survey,
    report: Report,
) -> None:  # fmt: skip
    """`focuses` are those of the camera along its move, the present one first."""
    added, focus, metre = [], focuses[0], survey.metre
    for key, placed in look.effects.items():
        place = {name: PLACE[name].default for name in ("at", "turn", "life_size", "most")} | placed.place
        if not _is_wanted(placed, guesses, bool(survey.room)):
            continue
        unit = min(focus.air, LARGEST_PROP * metre) if place["life_size"] else focus.air
        if placed.effect.needs_host:
            most = 1 if placed.effect.around else place["most"]
            added += [key] * _scatter(effects, key, placed, layout, guesses, focus, unit, most)
            continue
        spread = np.array([focus.air, focus.air, unit])
        size = np.multiply(place.get("size", placed.effect.scale), spread if placed.effect.path else unit)
        # Weather follows the camera by itself, and so may anything that is far wider than the view.
        is_local = not placed.effect.lands and size[:2].max() < WIDE * focus.air
        for each in focuses if is_local else [focus]:
            location = each.point + Matrix.Rotation(each.heading, 3, "Z") @ Vector(spread * place["at"])
            where = {"location": location, "scale": size.clip(1e-4, 1e6).tolist()}
            rotation = (0, 0, each.heading + radians(place["turn"]))
            added += [key] * effects.place(f"effects.{key}", placed, unit, {}, rotation=rotation, **where)
    if added:
        report.notes.append(f"Added {', '.join(dict.fromkeys(added))}")


def _is_wanted(placed: Placed, guesses: list[Guess], is_room: bool) -> bool:
    """A room gets only the weather outside its windows, and what is meant for rooms."""
    needs, unless = (placed.place.get(key) for key in ("needs", "unless"))
    if is_room and needs != "interior" and not placed.effect.lands:
        return False
    return not (unless and having(guesses, CODES[unless])) and (not needs or bool(having(guesses, CODES[needs])))


def having(guesses: list[Guess], *roles: int) -> list[int]:
    """The entries that have faces of these roles."""
    distinct = {id(guess): guess for guess in guesses}
    found = {key for key, guess in distinct.items() if not set(roles).isdisjoint(guess.present)}
    return [index for index, guess in enumerate(guesses) if id(guess) in found]


def _scatter(
    effects: PlacedEffects,
    key: str,
    placed: Placed,
    layout: Layout,
    guesses: list[Guess],
    focus: Focus,
    unit: float,
    most: int,
) -> bool:
    """Put an effect on the pieces of ground that lie nearest to the focus, or else on the look's floor."""
    point = np.array(focus.point)
    gaps = np.linalg.norm(point.clip(layout.low, layout.high) - point, axis=1)
    grounds = sorted(
        (i for i in having(guesses, GROUND, ROAD, PAVEMENT, TERRAIN) if layout.flat[i]), key=gaps.__getitem__
    )
    hosts = {layout.objects[i]: layout.extents[i, :2].prod() for i in grounds if layout.objects[i] == layout.owners[i]}
    free = [ob for ob in hosts if ob.type == "MESH" and not (ob.library or ob.override_library)]
    own = {entry.get("object") for entry in effects.record.data["effects"].values()}
    free = [ob for ob in free if ob in own or not any(effects_on(ob))][:most]
    parameter, changes = placed.effect.parameters.get("density"), {}
    if parameter and free:
        # The nearest pieces get their fill. Only if the very nearest is vast does it get thinned out.
        density = placed.values.get("density", parameter.default)
        counts = np.cumsum([hosts[ob] / unit**2 * density for ob in free])
        free = free[: max(np.searchsorted(counts, MOST_SCRAPS), 1)]
        changes["density"] = density * min(MOST_SCRAPS / max(counts[0], 1e-9), 1.0)
    return any([effects.place(f"effects.{key}", placed, unit, changes, ob) for ob in free])
