"""Chooses which of a look's generators go on which objects, with the values that suit each, and puts them there."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import atan2
from typing import NamedTuple, cast
from zlib import crc32

import numpy as np
from bpy.types import Mesh, Object, Scene

from ...core.errors import ScaenaError
from ...core.report import Report, listing
from ...nodes.effects.definitions import Effect
from ...nodes.effects.shared.parts import Link
from .. import ownership
from ..effects import editing
from ..meshes import unit
from ..modifiers import carrier, effects_in, effects_on, setting
from ..roles import names
from ..roles.names import CODES
from ..roles.shapes.parts import Part
from ..roles.shapes.survey import Survey
from ..roles.shapes.things import is_car
from . import fronts, placed_effects, stand_ins
from .guides import Guides
from .lamps import nose
from .moves import Move
from .reading import Look, Placed
from .understanding import Reading

NEAR, FAR = 45.0, 130.0  # Metres from the camera at which a house or a tree drops to the next level of detail.
FINEST = 1400  # A part with more triangles than this is somebody's model, and no stand-in.


class Job(NamedTuple):
    key: str
    placed: Placed
    host: Object
    parts: list[Part]
    gap: float  # Metres to the camera.
    spot: fronts.Spot | None = None

    @property
    def hides_host(self) -> bool:
        """A column leaves a base or a capital that the user has modelled."""
        return _replaces(self.placed) and all(_is_shaft(e) for e in self.parts if e.kind == names.COLUMN)


def _replaces(placed: Placed) -> bool:
    return placed.effect.replaces and "before" not in placed.place


def _covers(effect: Effect) -> bool:
    """It lies on a ground as an object of its own, and leaves that as it is."""
    return bool(effect.around) or isinstance(effect.parts.get("ground"), Link)


def _stands_alone(placed: Placed) -> bool:
    return _covers(placed.effect) or "MESH" not in placed.effect.on or "before" in placed.place


def _is_plain_shape(part: Part) -> bool:
    """A box, a drum, or the top or the leg of a table. Any other prop is modelled as it is meant to be."""
    is_simple = part.sloped + part.overhung < 0.3 and part.levels <= 1 and part.plan > 0.7 * part.area
    others = [each for each in part.near if each.kind in (names.PROP, names.TABLE, names.TEXTILE)]
    if min(part.width, part.height) <= 0.24:
        is_leg = part.height > 2.5 * part.length and part.lift < 0.1
        return is_simple and (part.roundness > 0.5 or (is_leg and all(each.roundness > 0.5 for each in others)))
    # A box with boards against it is part of a piece of furniture.
    return is_simple and not any(each.kind == names.TEXTILE or each.width < 0.24 < each.length / 2 for each in others)


def _is_shaft(part: Part) -> bool:
    return part.height > max(2 * part.length, 0.8) and not part.is_broken


def _main(parts: Sequence[Part]) -> Part:
    return max(parts, key=lambda each: each.area * (each.height + 0.1))


def _house_of(part: Part) -> Part:
    """A roof is built as the house under it is."""
    return part.whole if part.kind == names.ROOF and part.whole else part


class Plan:
    def __init__(self, scene: Scene, look: Look, reading: Reading, move: Move) -> None:
        self._look, self._reading, self._move = look, reading, move
        self._hosts, self._shared = placed_effects.hosts_of(scene), ownership.elsewhere(scene)
        ours = {entry.get("object") for entry in placed_effects.entries_of(scene)}
        self._has_horizon = any(effect.around and carrier(m) not in ours for effect, m in effects_in(scene))
        survey = reading.survey
        self._present = survey.settings
        self._triangles = np.bincount(survey.soup.parts).tolist()
        self.is_life_size = 0.7 < survey.metre < 1.4

    def _tables(self) -> Iterator[tuple[str, Placed]]:
        """An effect that the look's [effects] put on the ground is not built as well."""
        given = {each.effect.name for each in self._look.effects.values() if each.effect.needs_host}
        for key, placed in (each for each in self._look.generators.items() if each[1].effect.name not in given):
            has = {name: not self._present.isdisjoint(placed.place.get(name, ())) for name in ("unless", "needs")}
            if (
                not has["unless"]
                and (has["needs"] or "needs" not in placed.place)
                and (not self._has_horizon if placed.effect.around else self.is_life_size)
            ):
                yield key, placed

    def _is_free(self, entry: int) -> bool:
        """Whether an object is a blockout that may be changed, and on which the user has put nothing."""
        layout = self._reading.layout
        if (
            entry >= len(layout.objects)
            or (ob := layout.objects[entry]).type != "MESH"
            or layout.kinds[entry] == names.KEEP
        ):
            return False
        is_fixed = ob.library or ob.data.library or ob.override_library or ob in self._shared
        is_taken = ob not in self._hosts and any(effects_on(ob))
        is_special = cast("Mesh", ob.data).shape_keys or any(
            each.type == "ARMATURE" or getattr(each, "use_adaptive_subdivision", False) for each in ob.modifiers
        )
        return not (is_fixed or is_taken or is_special) and (layout.told[entry] or self._reading.is_blockout(ob))

    def mixed(self) -> list[int]:
        """The entries that must be taken apart before generators can go on them."""
        layout, wanted = self._reading.layout, {CODES[role] for _, each in self._tables() for role in each.place["on"]}
        entries = (
            (entry, parts) for entry, parts in self._reading.survey.by_entry.items() if stand_ins.is_mixed(parts)
        )
        entries = ((entry, parts) for entry, parts in entries if any(each.kind in wanted for each in parts))
        is_read = self._reading.survey.soup.faces >= 0
        return [
            e
            for e, parts in entries
            if self._is_free(e)
            and layout.objects[e] == layout.owners[e]
            and "scaena_copy" not in layout.objects[e]
            and is_read[self._reading.survey.rows(parts[0])].all()
        ]

    def _suits(self, key: str, placed: Placed, entry: int, parts: Sequence[Part]) -> bool:
        place, main = placed.place, _house_of(_main(parts))
        if main.kind not in [CODES[role] for role in place["on"]] or stand_ins.is_mixed(parts):
            return False
        tall = max(each.top for each in (main, *main.near) if each is main or each.whole is main) - (
            main.foot if main.ground is None else main.ground
        )
        dice = crc32(f"{key} {self._reading.layout.objects[main.entry].name}".encode()) % 1000 / 1000
        if tall < place["taller"] or tall < place["slimmer"] * main.length or dice >= place["share"]:
            return False
        kin = {each.kind for each in main.near}
        if "touching" in place and kin.isdisjoint(CODES[role] for role in place["touching"]):
            return False
        if not _replaces(placed) and main not in parts:
            return False
        if _replaces(placed) and not self._reading.layout.told[entry]:
            return max(self._triangles[each.number] for each in parts) < FINEST and self._stands_in(main, parts)
        return True

    def _stands_in(self, main: Part, parts: Sequence[Part]) -> bool:
        if main.kind in (names.PROP, names.TABLE):
            return all(map(_is_plain_shape, parts))
        if main.kind == names.VEHICLE:
            return is_car(body := main.whole or main, self._reading.survey.parts_of(body))
        if main.kind in (names.SIGN, names.NEON):
            return main.width < 0.6 and min(main.length, main.height) > 0.3
        if main.kind == names.LAMP:
            return all(e.length < 0.8 and 0.9 < e.height / e.length < 2 and e.width > 0.7 * e.length for e in parts)
        if main.kind == names.BOLLARD:
            return main.whole in (None, main)
        return main.kind != names.COLUMN or any(map(_is_shaft, parts))

    def base(self, placed: Placed) -> Part | None:
        """The ground that all else stands on, if it has one of an effect's roles."""
        survey, kinds = self._reading.survey, [CODES[role] for role in placed.place["on"]]
        grounds = [
            each
            for each in survey.of_kind(*stand_ins.GROUNDS)
            if self._reading.layout.objects[each.entry].type == "MESH"
        ]
        if not (largest := max(grounds, key=lambda each: each.area, default=None)):
            return None
        rest = [each for each in survey.parts if each.rise > 1 and each is not largest]
        holds = sum(largest.covers(each) for each in rest) >= 0.9 * len(rest)
        layout = self._reading.layout
        return (
            largest
            if holds and largest.kind in kinds and layout.objects[largest.entry] == layout.owners[largest.entry]
            else None
        )

    def horizon(self) -> bool | None:
        """Whether the scene's own ground will get a horizon; None if the look has none."""
        tables = [placed for _, placed in self._tables() if placed.effect.around]
        return any(map(self.base, tables)) if tables else None

    def jobs(self) -> list[Job]:
        """The first table that replaces an object wins. Any number may add to it."""
        survey, layout, jobs, replaced = self._reading.survey, self._reading.layout, list[Job](), set[Object]()
        entries = [entry for entry in survey.by_entry if self._is_free(entry)]
        eyes = self._move.eyes[:, None]
        gaps = np.linalg.norm(eyes.clip(layout.low, layout.high) - eyes, axis=2).min(axis=0) / survey.metre
        by_kind = defaultdict[int | None, list[int]](list)
        for entry in sorted(entries, key=gaps.__getitem__):
            for kind in {_house_of(each).kind for each in survey.by_entry[entry]}:
                by_kind[kind].append(entry)
        for key, placed in self._tables():
            effect, replaces = placed.effect, _replaces(placed)
            if effect.around:
                base = None if any(job.placed.effect.around for job in jobs) else self.base(placed)
                jobs += [Job(key, placed, layout.objects[base.entry], [base], 0.0)] if base else []
                continue
            chosen = dict[Object, Job]()
            for entry in sorted(
                {each for role in placed.place["on"] for each in by_kind[CODES[role]]}, key=lambda e: (gaps[e], e)
            ):
                ob, parts = layout.objects[entry], survey.by_entry[entry]
                is_placeable = ob == layout.owners[entry] or replaces
                is_open = ob not in chosen and not (replaces and ob in replaced) and len(chosen) < placed.place["most"]
                if is_placeable and is_open and self._suits(key, placed, entry, parts) and _takes(placed, ob):
                    spot = self._spot(placed, ob, _main(parts)) if "before" in placed.place else None
                    if spot or "before" not in placed.place:
                        chosen[ob] = Job(key, _in_turn(placed, len(chosen)), ob, parts, float(gaps[entry]), spot)
            replaced |= chosen.keys() if replaces else set()
            jobs += chosen.values()
        return jobs

    def _spot(self, placed: Placed, ob: Object, part: Part) -> fronts.Spot | None:
        """Tables with the same height share a spot, so a sign can have a light."""
        survey, above, matrix = self._reading.survey, placed.place.get("above", 0.0), self._move.matrices[0]
        eye, ahead, seed = matrix[:3, 3] / survey.metre, -unit(matrix[:3, 2]), crc32(f"{above} {ob.name}".encode())
        return fronts.spot_before(part, min(part.top - part.rise + above, part.top), survey.space, eye, ahead, seed)

    def hidden(self, jobs: Sequence[Job]) -> dict[Object, None]:
        """The wheels, cabins and trunks of what is replaced, and the plates that stood for a house's windows."""
        gone = {part for job in jobs if "drop" in job.placed.effect.parameters for part in job.parts}
        houses = {part for job in jobs if job.placed.effect.heeds_surroundings for part in job.parts}

        def goes(part: Part) -> bool:
            is_plate = part.kind in (names.OPENING, names.WINDOW)
            return part.whole in houses if is_plate else part.whole in gone and part.whole is not part

        layout, entries = self._reading.layout, self._reading.survey.by_entry.items()
        minor = (e for e, parts in entries if all(map(goes, parts)))
        return dict.fromkeys(layout.objects[entry] for entry in minor if self._is_free(entry))


def _in_turn(placed: Placed, number: int) -> Placed:
    turns = placed.place["vary"]
    return placed._replace(values=placed.values | turns[number % len(turns)]) if turns else placed


def _takes(placed: Placed, ob: Object) -> bool:
    if _stands_alone(placed):
        return True
    try:
        placed.effect.suit(ob, {**placed.effect.starts, **placed.values})
    except ScaenaError:
        return False
    return True


def _values(job: Job, reading: Reading, guides: Guides) -> dict[str, object]:
    """What an effect must be told of its place. The look's own values lie over these."""
    effect, found = job.placed.effect, dict[str, object]()
    main = _main(job.parts)
    if not _covers(effect):
        near, far = (NEAR, FAR) if main.rise > 2.5 else (NEAR / 2, FAR / 2)
        found["detail"] = 2 if job.gap < near else 1 if job.gap < far else 0
    if "flip" in effect.parameters and main.kind == names.VEHICLE:
        turn = reading.layout.turns[main.entry]
        found["flip"] = bool(
            nose(reading.layout, main.entry, reading.survey) @ (unit(turn[:, 0]) + unit(turn[:, 1]) * 1.01) < 0
        )
    if main.kind == names.SIGN:
        found |= fronts.hanging(main, reading.layout.turns[main.entry])
    if "drop" in effect.parameters:
        members = [each for each in reading.survey.parts_of(main.whole or main) if each not in job.parts]
        own = [each for each in job.parts if each.whole is main.whole] or [main]
        foot, top = min(each.foot for each in own), max(each.top for each in own)
        lowest, highest = min([foot, *(each.foot for each in members)]), max([top, *(each.top for each in members)])
        found |= {"drop": foot - lowest} | ({"height": highest - lowest} if highest > top else {})
    if main.kind == names.ROOF and all(each.kind == names.ROOF for each in job.parts):
        found["plinth_height"] = 0.0
    if (
        effect.heeds_surroundings
        and job.gap < FAR
        and (front := fronts.front_of(main, reading, guides["paths"])) is not None
    ):
        found["front"] = front
    found = {key: value for key, value in found.items() if key in effect.options and key not in job.placed.values}
    if "along" in job.placed.place and "curve" in effect.parts and (curve := guides[job.placed.place["along"]]):
        found["curve"] = curve
    return found


def _where(job: Job, survey: Survey, move: Move) -> tuple[Mapping[str, object], Mapping[str, object]]:
    """For an effect that is an object of its own: its place, and the values that suit it there."""
    effect, part, metre = job.placed.effect, max(job.parts, key=lambda each: each.area), survey.metre
    if _covers(effect):
        return {
            "location": (part.x * metre, part.y * metre, part.top * metre),
            "rotation": (0, 0, 0),
            "scale": (1, 1, 1),
        }, {"ground": job.host}
    foot = part.foot if part.ground is None else max(part.foot, part.ground)
    if job.spot:
        (point, way), place = job.spot, job.placed.place
        location, heading = point + way * place["before"], atan2(way[1], way[0])
        if effect.replaces and way @ unit(move.eyes[0] / metre - point) > 0.7:  # A blade would be seen edge on.
            location, heading = point + way * 0.12, heading + np.pi / 2
        scale = place.get("size", effect.scale)
        return {"location": (location * metre).tolist(), "rotation": (0, 0, heading), "scale": scale}, {}
    fit = effect.variant_fits.get(job.placed.place["variant"], effect.fit)(part.length, part.width, part.top - foot)
    location = (np.array((part.x, part.y, foot + fit.offset[2])) * metre).tolist()
    values = {key: value for key, value in fit.values.items() if key not in job.placed.values}
    return {"location": location, "rotation": (0, 0, part.heading), "scale": fit.scale or effect.scale}, values


def build(
    effects: placed_effects.PlacedEffects,
    jobs: Sequence[Job],
    reading: Reading,
    guides: Guides,
    move: Move,
    report: Report,
) -> None:
    made, seeds = defaultdict[str, list[str]](list), dict[Part, int]()
    given = [_values(job, reading, guides) for job in jobs]
    with editing.together(effects.record.scene, (job.host for job in jobs)):
        # A roof comes after its house, whose colours it takes.
        for job, values in sorted(
            zip(jobs, given, strict=True),
            key=lambda pair: (pair[0].placed.effect.layer, pair[0].parts[0].kind == names.ROOF),
        ):
            effect, where = job.placed.effect, {}
            if not effect.around and _stands_alone(job.placed):
                where, fitted = _where(job, reading.survey, move)
                values |= fitted
            if effect.heeds_surroundings and (house := job.parts[0].whole) and house in seeds:
                values["seed"] = seeds[house]
            if effects.place(f"build.{job.key}", job.placed, 1.0, values, job.host, **where):
                made[effect.name].append(job.host.name)
                if effect.heeds_surroundings:
                    seeds |= dict.fromkeys(
                        job.parts, setting(placed_effects.hosted(job.host)[effect.name], "seed").value
                    )
    report.notes += (f"Built {name} on {listing(sorted(set(hosts)), 3)}" for name, hosts in made.items())
