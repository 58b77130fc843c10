"""Blends materials in layers, and changes those layers."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypedDict

import numpy as np
from bpy.types import Material, Object, Scene
from mathutils import Vector

from ...core.errors import ScaenaError, unknown, warn
from ...core.parameters import RGB, checked
from ...core.report import Report
from ...nodes.graph import title
from ...nodes.surface import recipes
from ...nodes.surface.blending import ALONG_CURVE, MOST_LAYERS, RULES, Rule
from ...nodes.surface.definitions import find_material, overlay_names
from ...nodes.targets.blender import blends, layers, portable, sockets
from ...nodes.targets.blender.assembly import assemble
from ...nodes.targets.blender.blends import Choice, Content, Layer
from ...nodes.targets.blender.patches import distance_fog, overlays
from ...nodes.targets.osl import switching
from ..checks import check_curve, check_material
from ..context import all_or_nothing, object_mode
from ..record import discard, forget
from . import shelters
from .measuring import eevee_warnings, needs_of, prepare, wearers
from .osl import as_nodes

type Source = str | Material
type By = str | Object

OWN = "material"  # The table of the values that are meant for a layer's material, and not for its rule.


class LayerSettings(TypedDict):
    name: str
    by: By | None
    paint: RGB | None  # The colour that it is painted in.
    rule: dict[str, object]
    material: dict[str, object]


def blend_materials(*materials: Source, by: By | Sequence[By] = "slope", **parameters: object) -> Material:
    """A new material, in which each of `materials` lies over those before it. They are copied, and stay as they are.

    Each is a name from the catalog, or any Material. `by` is "slope", "height", "altitude", "paint" or a curve object,
    and `parameters` are that rule's. For a list in place of either, each layer above the base takes one entry.
    """
    if len(materials) < 2:
        raise ScaenaError("A blend needs at least two materials")
    base, *uppers = materials
    given, ruled = {"by": by, **parameters}, {"by", *(name for rule in RULES.values() for name in rule.parameters)}
    lists = {key: value for key, value in given.items() if isinstance(value, list | tuple) and key in ruled}
    for key in (key for key, value in lists.items() if len(value) != len(uppers)):
        raise ScaenaError(f"{key} needs one entry for each of the {len(uppers)} layers above the base")
    report = Report()
    blend = layered(
        base, {}, [(upper, given | {k: v[i] for k, v in lists.items()}) for i, upper in enumerate(uppers)], report
    )
    warn(report)
    return blend


def layered(
    base: Source, values: Mapping[str, object], uppers: Sequence[tuple[Source, Mapping[str, object]]], report: Report
) -> Material:
    """A new blend. `values` are for its base, and each layer above that has a table of `by` and its own values."""
    extended = base if isinstance(base, Material) and blends.is_blend(base) else None
    _check_count(len(uppers) + (len(blends.checked_layers(extended)) if extended else 1))
    with all_or_nothing():
        blend = plain_copy(extended) if extended else blends.begin(_content(base, values, None, report))
        _set_sliders(blends.layers_of(blend)[0], base, values)
        for upper, table in uppers:
            _add(blend, upper, {key: value for key, value in table.items() if value is not None}, report)
        blend.name = " + ".join(layer.name for layer in blends.layers_of(blend))
    report.warnings += eevee_warnings(blend)
    return blend


def add_layer(blend: Material, material: Source, by: By = "slope", **parameters: object) -> int:
    """Lay another material on top of a blend, and return its number. The base is layer 0.

    `parameters` are those of the rule, and then those of the material.
    """
    warn(adding(blend, material, {"by": by, **parameters}))
    return len(blends.layers_of(blend)) - 1


def adding(blend: Material, material: Source, given: Mapping[str, object]) -> Report:
    """`add_layer`, with a report."""
    check_material(blend)
    _check_count(len(blends.checked_layers(blend)) + 1)
    with _editing(blend) as report:
        _add(blend, material, given, report)
    report.summary = f"Added {blends.layers_of(blend)[-1].name} to {blend.name!r}"
    return report


def change_layer(
    blend: Material, layer: int, material: Source | None = None, by: By | None = None, **parameters: object
) -> None:
    """Give a layer another material, another rule, or other values. What is not given stays."""
    warn(changing(blend, layer, material, {"by": by, **parameters}))


def changing(blend: Material, index: int, material: Source | None, given: Mapping[str, object]) -> Report:
    """`change_layer`, with a report."""
    check_material(blend)
    layer, values = layer_at(blend, index), dict(given)
    by = values.pop("by", None)
    if by is not None and not layer.rule:
        raise ScaenaError(f"The base of {blend.name!r} lies everywhere, and has no rule")
    rule, curve = (layer.rule, layer.curve) if by is None else _rule_for(by)
    ruled, own = _sorted(rule, values)
    if rule and rule is not layer.rule:
        ruled = _defaults(blend, rule, layer.channel + 1, layer) | ruled
    with _editing(blend) as report:
        if material is None:
            checked(layers.parameters(layer.group) | (rule.parameters if rule else {}), own, layer.name)
        else:
            content, old = _content(material, own, rule, report), layer.group
            blends.replace_material(blend, layer, content)
            discard([old])
        _set_sliders(layer_at(blend, index), material, own)
        if rule:
            blends.replace_rule(blend, layer_at(blend, index), Choice(rule, ruled, curve))
    report.summary = f"Changed {layer_at(blend, index).name} in {blend.name!r}"
    return report


def remove_layer(blend: Material, layer: int) -> None:
    """Take a layer out of a blend. If that is the base, the next one lies everywhere."""
    check_material(blend)
    group, every = layer_at(blend, layer).group, blends.layers_of(blend)
    if len(every) == 1:
        raise ScaenaError(f"Blend {blend.name!r} has only one layer left")
    with _editing(blend):
        blends.remove(blend, layer % len(every))
    discard([group])


def blend_layers(blend: Material) -> list[LayerSettings]:
    """The layers of a blend as they are set now, from the base up."""
    check_material(blend, local=False)
    return [
        {
            "name": layer.name,
            "by": layer.curve or (layer.rule and layer.rule.name),
            "paint": layer.paint,
            "rule": {
                k: sockets.plain(sockets.port(layer.border.inputs, k))
                for k in (layer.rule.parameters if layer.rule else ())
            },
            "material": {name: sockets.plain(socket) for name, socket in layer.sliders().items()},
        }
        for layer in blends.checked_layers(blend)
    ]


def layer_at(blend: Material, index: object) -> Layer:
    """A negative number counts from the top."""
    every = blends.checked_layers(blend)
    if not isinstance(index, int) or isinstance(index, bool) or not -len(every) <= index < len(every):
        raise ScaenaError(f"Blend {blend.name!r} has the layers 0 to {len(every) - 1}, and not {index!r:.60}")
    return every[index]


def rule_named(name: str, scene: Scene) -> By:
    """What `by` takes for a word of a command or a look: a rule, or else the scene's object of that name."""
    if (rule := RULES.get(name.strip().lower())) and not rule.follows_curve:
        return rule.name
    if not (curve := scene.objects.get(name)):
        curves = (ob.name for ob in scene.objects if ob.type == "CURVE")
        raise unknown("rule or curve", name, {*(key for key, each in RULES.items() if not each.follows_curve), *curves})
    return curve


def halfway_up(rule: Rule, objects: Sequence[Object]) -> dict[str, object]:
    """The values that put the border of a rule which has a level through the middle of some objects."""
    heights = [(ob.matrix_world @ Vector(corner)).z for ob in objects for corner in ob.bound_box]
    values = {rule.level: (min(heights) + max(heights)) / 2, "transition": (max(heights) - min(heights)) / 8}
    return {
        name: min(max(value, rule.parameters[name].low), rule.parameters[name].high) for name, value in values.items()
    }


def _check_count(count: int) -> None:
    if count > MOST_LAYERS:
        raise ScaenaError(f"A blend has at most {MOST_LAYERS} layers, not {count}")


@contextmanager
def _editing(blend: Material) -> Iterator[Report]:
    """For a block that rewires a blend. Distance fog is put on afresh, since a new layer may be transparent."""
    for overlay in overlays.overlays_on(blend):
        overlay.check_present()
    with all_or_nothing(), as_nodes(blend):
        yield (report := Report())
    report.warnings += eevee_warnings(blend)
    if distance_fog.is_on(blend):
        distance_fog.put_on(blend)
    with object_mode():
        prepare(objects := wearers([blend]))
        shelters.catch_up(objects)


def _rule_for(by: object) -> tuple[Rule, Object | None]:
    if isinstance(by, Object):
        check_curve(by)
        return ALONG_CURVE, by
    named = {name: rule for name, rule in RULES.items() if not rule.follows_curve}
    if (word := str(by).strip().lower()) not in named:
        raise ScaenaError(f"{unknown('rule', by, named)}, or a curve object")
    return named[word], None


def _sorted(rule: Rule | None, given: Mapping[str, object]) -> tuple[dict[str, object], dict[str, object]]:
    """The checked values of a rule, and those that are left for the layer's material."""
    values = recipes.nested(given)
    if not isinstance(own := values.pop(OWN, {}), Mapping):
        raise ScaenaError(f"{OWN} takes a parameter of the layer's material, such as {OWN}.seed")
    ruled = {key: values.pop(key) for key in values.keys() & rule.parameters.keys()} if rule else {}
    return checked(rule.parameters, ruled, f"By {rule.name}") if rule else {}, values | dict(own)


def _defaults(blend: Material, rule: Rule, seed: int, replaced: Layer | None = None) -> dict[str, object]:
    """Values with which a new rule neither hides the last layer that has the same one, nor repeats its border."""
    every = blends.layers_of(blend)
    values: dict[str, object] = {"seed": seed, "on_object": portable.sticks_to_object(blend)}
    if like := [each.border for each in every if each.rule is rule and each.border and each != replaced]:
        for name, factor in rule.steps.items():
            declared = rule.parameters[name]
            value = sockets.plain(sockets.port(like[-1].inputs, name)) * factor
            values[name] = min(max(value, declared.low), declared.high)
    return values


def _add(blend: Material, material: Source, given: Mapping[str, object], report: Report) -> None:
    values = dict(given)
    rule, curve = _rule_for(values.pop("by", "slope"))
    ruled, own = _sorted(rule, values)
    defaults = _defaults(blend, rule, len(blends.layers_of(blend)))
    blends.add(blend, _content(material, own, rule, report), Choice(rule, defaults | ruled, curve))
    _set_sliders(blends.layers_of(blend)[-1], material, own)


def _set_sliders(layer: Layer, source: Source | None, values: Mapping[str, object]) -> None:
    """A material from the catalog was made with its values already."""
    if not isinstance(source, str):
        for name, value in checked(layers.parameters(layer.group), values, layer.name).items():
            sockets.assign(layer.sliders()[name], value)


def plain_copy(material: Material) -> Material:
    """A copy without what belongs to a scene: its fog, its scripts, and its part in a look."""
    copy = material.copy()
    copy.use_fake_user = False
    for topic in ("outfit", "seal"):
        forget(copy, topic)
    distance_fog.take_off(copy)
    if switching.is_on(copy):
        switching.switch_off(copy)
    return copy


def _content(source: Source, values: Mapping[str, object], rule: Rule | None, report: Report) -> Content:
    """`values` are checked here. A misspelt one is matched against the parameters of the `rule` too."""
    ruled = rule.parameters if rule else {}
    if isinstance(source, str):
        known = {*ruled, *recipes.parameters(find_material(source)), *recipes.OPTIONS, *overlay_names(), "variant"}
        for key in values.keys() - known:
            raise unknown(f"parameter of layer {source}", key, known)
        copy, name, original = assemble(recipes.recipe(source, values)), title(source), None
    else:
        check_material(source, local=False)
        if blends.is_blend(source):
            raise ScaenaError(f"{source.name!r} is a blend, so it can only be the base of another")
        layers.surface_of(source)
        copy, name, original = plain_copy(source), source.name, source
    report.warnings += layers.losses(original or copy)
    content = Content(
        layers.layer_group(copy, name), name, original, needs_of(copy), tuple(np.array(copy.diffuse_color))
    )
    discard([copy])
    if original:
        checked(ruled | layers.parameters(content.group), values, name)
    return content
