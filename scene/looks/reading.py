"""Reads a look, and checks all of it before any scene is touched."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from ... import presets
from ...core.errors import ScaenaError, blaming, unknown
from ...core.files import PathLike, as_path
from ...core.parameters import Parameter, checked, settled
from ...nodes.effects.definitions import Effect, find_effect
from ...nodes.surface.blending import ALONG_CURVE, MOST_LAYERS, RULES
from ...nodes.surface.definitions import find_overlay, overlay_names
from ...nodes.surface.recipes import Recipe, nested, recipe, spelled_out
from ...nodes.targets.blender.patches import glow
from ...presets import ROLES
from ..effects import inputs
from ..lens.editing import lens_values
from ..lighting.rigs import rig_tables
from ..roles.marks import Rule, rule
from .own_materials import OWN, Own, with_own
from .tables import BUILD, GLOWING, GUIDES, LIGHTS, PLACE, SETTINGS, TONE

ATMOSPHERE = ("distance_fog", "effects")
_HAS_ATMOSPHERE = Parameter("switch", True, "Fog and effects", name="atmosphere")
ENABLED = "enabled"
_IS_BUILT = Parameter("switch", True, "Generators", name="build")
MOST_PARENTS, MOST_EFFECTS, MOST_RULES = 16, 100, 10_000
_TABLES = (*ROLES, *SETTINGS, "lens", "textured", "glow", "lights", "effects", "build", "layers", "weathering")
_KEYS = ("description", "extends", "rig", "atmosphere", "assign")
_NAME_KEYS = ("extends", "rig", "preset", "material", "effect", "variant")
PICTURE_KEYS = ("mask", "photo", "picture")


class Treatment(NamedTuple):
    """What is done to a copy of the user's own material."""

    tone: dict[str, float]
    detail: Recipe | None
    overlays: dict[str, dict[str, Any]]


class Placed(NamedTuple):
    """An effect, the values that the look gives it, and those of PLACE."""

    effect: Effect
    values: dict[str, Any]
    place: dict[str, Any]


class Layer(NamedTuple):
    """A material that lies over that of a role. `by` is a rule of blends, or one of GUIDES."""

    role: str
    material: str
    by: str
    values: dict[str, object]


@dataclass(frozen=True)
class Look:
    """A table that the file lacks is absent here too, and that part of the scene is left alone."""

    name: str
    description: str
    tables: dict[str, Any]  # These are the file's tables, merged with those of its parents and its rig.
    materials: dict[str, Recipe]
    own: dict[str, Own]  # The roles that wear a material of the artist's.
    settings: dict[str, dict[str, Any]]
    lens: tuple[str, dict[str, Any]] | None
    textured: dict[str, Treatment]  # The key is a role, or "" for all other roles.
    glows: dict[str, dict[str, Any]]
    lights: dict[str, Placed]
    effects: dict[str, Placed]
    rules: tuple[Rule, ...]
    generators: dict[str, Placed]  # Their `place` has the keys of BUILD. With `build = false` there are none.
    layers: dict[str, Layer]
    weathering: dict[str, dict[str, object]]  # The overlays for the materials of what generators make.


def with_paths(table: Mapping[str, object], move: Callable[[str, str], str]) -> dict[str, Any]:
    """`table` with keys and names in lower case, and each path passed through `move` with its key."""

    def moved(key: str, value: object) -> Any:
        if isinstance(value, Mapping):
            return with_paths(value, move)
        if key == "assign" and isinstance(value, list):
            return [moved("", entry) for entry in value]
        is_file = key in (*PICTURE_KEYS, "lut") or (
            key in ("preset", "rig", "extends") and str(value).lower().endswith(".toml")
        )
        if isinstance(value, str | Path) and value and is_file:
            return move(str(value), key)
        return value.lower() if isinstance(value, str) and key in _NAME_KEYS else value

    return {key.lower(): moved(key.lower(), value) for key, value in table.items()}


def _is_off(value: object) -> bool:
    return value is False or (isinstance(value, str) and value.strip().lower() in ("false", "off", "no"))


def _over(under: Mapping[str, object], changes: Mapping[str, object]) -> dict[str, Any]:
    tables = dict(under)
    for key, table in changes.items():
        old = tables.get(key)
        if key == "build" and isinstance(table, bool | str):  # The tables stay, so that it can be switched on again.
            table = {ENABLED: _IS_BUILT.check(table)}
        if key == "assign" and isinstance(old, list) and isinstance(table, list):
            tables[key] = old + table
        elif isinstance(old, Mapping) and isinstance(table, Mapping):
            # Another material or effect has other parameters, so the earlier ones no longer apply.
            same = all(
                table.get(name, old.get(name)) == old.get(name) for name in ("material", OWN, "effect", "preset")
            )
            tables[key] = _over(old if same else {}, table)
        else:
            tables[key] = table
    return tables


def _written(name: PathLike, is_open: bool, children: tuple[Path, ...] = ()) -> dict[str, Any]:
    path = presets.locate("look", name).resolve()
    if path in children or len(children) > MOST_PARENTS:
        raise ScaenaError(f"Look {str(name)!r} extends itself, or more than {MOST_PARENTS} others in a row")
    tables = with_paths(with_own(presets.load("look", name), is_open), lambda file, _: str(path.parent / as_path(file)))
    if (parent := tables.pop("extends", None)) is None:
        return tables
    if not isinstance(parent, str):
        raise ScaenaError(f'Look {str(name)!r}: extends must be a name or a path, such as extends = "wet-night"')
    return changed(_written(parent, is_open, (*children, path)), tables)


def changed(under: Mapping[str, object], changes: Mapping[str, object]) -> dict[str, Any]:
    """As `_over`. A sun, a sky or a rig that is given takes the place of an inherited [day]."""
    tables = _over(under, changes)
    if "day" not in changes and changes.keys() & {"sun", "sky", "rig"}:
        tables.pop("day", None)
    return tables


def _switched_on(table: Mapping[str, Any], owner: str = "") -> dict[str, Any]:
    """The tables in `table`, without those that are set to false."""
    for key, value in table.items():
        if not isinstance(value, Mapping) and not _is_off(value):
            raise ScaenaError(
                f"{owner}{key} must be a table, such as [{owner}{key}] or {owner}{key}.KEY=VALUE, or false"
            )
    return {key: dict(value) for key, value in table.items() if isinstance(value, Mapping)}


def read_look(name: PathLike, overrides: Mapping[str, object], is_open: bool = True) -> Look:
    """`overrides` has tables as the file does, or dotted keys such as `wall.course_height`.

    `is_open` says whether the file that holds the scene is open yet.
    """
    tables = changed(_written(name, is_open), with_own(nested(overrides), is_open))
    with blaming(f"Look {str(name)!r}"):
        return from_tables(Path(name).stem, tables)


def from_tables(name: str, written: Mapping[str, object]) -> Look:
    tables = dict(written)
    for key in tables.keys() - {*_TABLES, *_KEYS} | tables.keys() & {"extends"}:
        raise unknown("table", key, {*_TABLES, *_KEYS} - {key})
    description, rig, assigned = str(tables.pop("description", "")), tables.pop("rig", False), tables.pop("assign", [])
    if not _HAS_ATMOSPHERE.check(tables.pop("atmosphere", True)):
        tables |= dict.fromkeys(ATMOSPHERE, False)
    if not _is_off(rig):
        if not isinstance(rig, str):
            raise ScaenaError('rig must be a name or a path, such as rig = "night"')
        tables = nested(tables, rig_tables(rig))
    tables = spelled_out(_switched_on(tables))
    if "hour" in tables.get("masters", ()):
        tables["masters"] = masters = dict(tables["masters"])
        tables["day"] = {**tables.get("day", {}), "hour": masters.pop("hour")}
    build = dict(tables.get("build", {}))
    is_built, generators = _IS_BUILT.check(build.pop(ENABLED, True)), _switched_on(build, "build.")
    generators = {key: _generator(f"build.{key}", table.pop("effect", key), table) for key, table in generators.items()}
    layers = {key: _layer(f"layers.{key}", e) for key, e in _switched_on(tables.get("layers", {}), "layers.").items()}
    for role in (
        role for role, count in Counter(each.role for each in layers.values()).items() if count >= MOST_LAYERS
    ):
        raise ScaenaError(f"{role} has more than {MOST_LAYERS - 1} layers")
    weathering = _switched_on(tables.get("weathering", {}), "weathering.")
    assigned = [] if _is_off(assigned) else assigned
    if not isinstance(assigned, list) or not all(isinstance(entry, Mapping) for entry in assigned):
        raise ScaenaError("assign must be a list of tables, each under [[assign]]")
    effects = _switched_on(tables.get("effects", {}), "effects.")
    if len(assigned) > MOST_RULES or len(effects) + len(generators) > MOST_EFFECTS:
        raise ScaenaError(f"a look may have at most {MOST_RULES:,} assign tables and {MOST_EFFECTS} effects")
    lens = None
    if "lens" in tables:
        values = dict(tables["lens"])
        lens = (str(values.pop("preset", "neutral")), values)
        lens_values(*lens)
    return Look(
        name,
        description,
        {"description": description, **tables, "assign": assigned},
        {role: _recipe(role, tables[role]) for role in ROLES if role in tables and OWN not in tables[role]},
        {role: _own(role, tables[role]) for role in ROLES if OWN in tables.get(role, ())},
        {key: settled(parameters, tables[key], key) for key, parameters in SETTINGS.items() if key in tables},
        lens,
        _treatments(tables["textured"]) if "textured" in tables else {},
        {r: settled(glow.parameters(r), table, f"glow.{r}") for r, table in _by_role(tables, "glow", GLOWING).items()},
        {r: _placed(f"lights.{r}", LIGHTS[r], table) for r, table in _by_role(tables, "lights", LIGHTS).items()},
        {key: _placed(f"effects.{key}", table.pop("effect", key), table) for key, table in effects.items()},
        tuple(rule(entry, f"assign {place}") for place, entry in enumerate(assigned, 1)),
        generators if is_built else {},
        layers,
        {key: settled(find_overlay(key).parameters, table, f"weathering.{key}") for key, table in weathering.items()},
    )


def _by_role(tables: Mapping[str, Any], key: str, roles: Any) -> dict[str, Any]:
    for role in tables.get(key, {}).keys() - set(roles):
        raise unknown(f"role in {key}", role, roles)
    return _switched_on(tables.get(key, {}), f"{key}.")


def _recipe(owner: str, table: Mapping[str, object]) -> Recipe:
    if "material" not in table:
        raise ScaenaError(f"{owner} needs a material")
    values = {key: value for key, value in table.items() if not (key in overlay_names() and _is_off(value))}
    return recipe(str(values.pop("material")), values, owner)


def _own(owner: str, table: Mapping[str, object]) -> Own:
    if not isinstance(name := table[OWN], str) or "material" in table:
        raise ScaenaError(f'{owner} takes either a material of the catalog, or one name such as {OWN} = "My Bricks"')
    rest = {key: value for key, value in table.items() if key != OWN}
    for key in rest.keys() - set(overlay_names()):
        raise unknown(f"overlay for your own material in {owner}", key, overlay_names())
    on = _switched_on(rest, f"{owner}.")
    return Own(name, {k: checked(find_overlay(k).parameters, on[k], f"{owner}.{k}") if k in on else None for k in rest})


def _treatments(table: Mapping[str, object]) -> dict[str, Treatment]:
    common = {key: value for key, value in table.items() if key not in ROLES}
    own = _switched_on({key: value for key, value in table.items() if key in ROLES}, "textured.")
    by_role = {role: _treatment(f"textured.{role}", _over(common, changes), ()) for role, changes in own.items()}
    return {"": _treatment("textured", common, ROLES), **by_role}


def _treatment(owner: str, table: Mapping[str, object], others: tuple[str, ...]) -> Treatment:
    for key in table.keys() - (known := {*TONE, "detail", *overlay_names(), *others}):
        raise unknown(f"key in {owner}", key, known)
    parts = _switched_on({key: value for key, value in table.items() if key not in TONE}, f"{owner}.")
    return Treatment(
        settled(TONE, {key: table[key] for key in table.keys() & TONE.keys()}, owner),
        _recipe(f"{owner}.detail", parts.pop("detail")) if "detail" in parts else None,
        {key: settled(find_overlay(key).parameters, values, f"{owner}.{key}") for key, values in parts.items()},
    )


def _placed(owner: str, name: Any, table: Mapping[str, object]) -> Placed:
    with blaming(owner):
        effect = find_effect(name)
        keys = {"most"} if owner.startswith("lights") else PLACE.keys() - effect.options.keys()
        for key in table.keys() - (known := {*keys, *effect.options, "variant"}):
            raise unknown("parameter", key, known)
        place = checked(PLACE, {key: table[key] for key in table.keys() & keys}, effect.name)
        return Placed(effect, inputs.check(effect, {key: table[key] for key in table.keys() - keys}), place)


def _roles(key: str, value: object) -> tuple[str, ...]:
    """One role or a list of them, which on a command line has commas."""
    listed = value.split(",") if isinstance(value, str) else value if isinstance(value, list | tuple) else [value]
    return tuple(replace(BUILD[key], name=key).check(each) for each in listed)


def _generator(owner: str, name: Any, table: dict[str, object]) -> Placed:
    with blaming(owner):
        effect = find_effect(name)
        if "on" not in table:
            raise ScaenaError('it needs a role, such as on = "facade"')
        links = (key for key, part in effect.parts.items() if part.shown)
        for key in table.keys() - (known := {*BUILD, *effect.options, *links, "variant", "vary"}):
            raise unknown("parameter", key, known)
        turns = table.pop("vary", [])
        if not isinstance(turns, list) or not all(isinstance(each, Mapping) for each in turns):
            raise ScaenaError("vary must be a list of tables, such as vary = [{ seed = 1 }, { seed = 2 }]")
        lists = {key: _roles(key, table.pop(key)) for key in ("on", "unless", "needs", "touching") if key in table}
        keys = BUILD.keys() - effect.options.keys()
        place = {key: BUILD[key].default for key in ("taller", "slimmer", "share", "most")} | {
            "variant": table.get("variant"),
            "vary": [inputs.check(effect, each) for each in turns],
        }
        place |= checked(BUILD, {key: table[key] for key in table.keys() & keys}, effect.name) | lists
        return Placed(effect, inputs.check(effect, {key: table[key] for key in table.keys() - keys}), place)


def _layer(owner: str, table: dict[str, object]) -> Layer:
    with blaming(owner):
        if not {"on", "material", "by"} <= table.keys():
            raise ScaenaError('it needs a role, a material and a rule, such as on = "terrain" and by = "slope"')
        role, name, by = (
            replace(BUILD["on"], name="on").check(table.pop("on")),
            str(table.pop("material")),
            str(table.pop("by")).lower(),
        )
        rules = {key: each for key, each in RULES.items() if not each.follows_curve} | dict.fromkeys(
            GUIDES, ALONG_CURVE
        )
        if by not in rules:
            raise unknown("rule", by, rules)
        ruled = rules[by].parameters
        checked(ruled, {key: table[key] for key in table.keys() & ruled.keys()}, f"By {by}")
        recipe(name, {key: table[key] for key in table.keys() - ruled.keys()})
        return Layer(role, name, by, table)
