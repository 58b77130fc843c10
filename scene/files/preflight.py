"""Refuses a render or an export that is known to come out wrong, before the work starts."""

import re
from collections.abc import Iterable, Iterator, Sequence

import bpy
from bpy.types import ID

from ...core.errors import ScaenaError
from ...core.report import Report
from ..context import overridden
from ..modifiers import errors_of
from .dependencies import Dependencies, holder, is_ours, label
from .missing_files import missing_files, readers

MOST_NAMED = 5
GO_ON = "To go on regardless, use --ignore-problems"
TRUST = "the file's scripts are not trusted (see --trust-scripts)"

_VIEWPORT_ONLY = re.compile(r"(?:^|\.)(?:hide|hide_viewport|hide_select|show_viewport|custom_shape\w*|display_\w+)$")
_FRAME_HANDLER = re.compile(r"\bhandlers\.(?:frame_change|render_init|render_pre)")


def settle(problems: Iterable[str], ignore: bool, verb: str, report: Report) -> None:
    """Raise for the problems, or with `ignore` make warnings of them."""
    lines = list(dict.fromkeys(problems))
    if lines and not ignore:
        rest = f"; and {len(lines) - MOST_NAMED} more" if len(lines) > MOST_NAMED else ""
        raise ScaenaError(f"Cannot {verb}: {'; '.join(lines[:MOST_NAMED])}{rest}. {GO_ON}")
    report.warnings += (line[0].upper() + line[1:] for line in lines)


class Preflight:
    """What a scene depends on, found once for any number of frames. An export has no `post` processing."""

    def __init__(self, scene: bpy.types.Scene, post: bool = True) -> None:
        self.needed, self._scene, self._post = Dependencies(scene, post), scene, post
        self._readers = readers(self.needed)
        self._drivers = [(curve, owner) for block, owner in self.needed.parts(ID) for curve in _python_drivers(block)]
        self._modifiers = [each for each, _ in self.needed.parts(bpy.types.NodesModifier) if is_ours(each)]
        self._constant = [*_unknown_nodes(self.needed), *_blocked_handlers()]

    def problems(self, frames: Sequence[int]) -> list[str]:
        """The problems that can be known before the first of `frames` is rendered."""
        missing = sorted(missing_files(self._readers, frames, volumes=self._post))
        return [*missing, *self.evaluation_errors(), *self._constant]

    def evaluation_errors(self) -> list[str]:
        """The current frame's errors. Blender only finds them by evaluating an object, which may be hidden."""
        owners = {owner for _, owner in self._drivers} | set(map(holder, self._modifiers))
        if not owners:
            return []
        # A material's driver is evaluated with the objects that wear it.
        objects = self.needed.shown if any(isinstance(owner, bpy.types.Material) for owner in owners) else set()
        objects = objects | {owner for owner in owners if isinstance(owner, bpy.types.Object)}
        collections = {each for each, _ in self.needed.parts(bpy.types.Collection) if each.hide_viewport}
        blocks = (*objects, *(each for each in collections if not objects.isdisjoint(each.all_objects)))
        hidden = [(block, "hide_viewport", False) for block in blocks if block.hide_viewport]
        hidden += [(modifier, "show_viewport", True) for modifier in self._modifiers if not modifier.show_viewport]
        with overridden(*hidden):
            for scene in self.needed.scenes:
                if hidden:  # What was hidden has not been moved to this frame.
                    scene.frame_set(scene.frame_current, subframe=scene.frame_subframe)
                for layer in (layer for layer in scene.view_layers if layer.use or not self._post):
                    with bpy.context.temp_override(scene=scene, view_layer=layer):  # pyright: ignore[reportGeneralTypeIssues]
                        bpy.context.evaluated_depsgraph_get()
            return [*self._driver_errors(), *self._modifier_errors()]

    def _driver_errors(self) -> Iterator[str]:
        for curve, owner in self._drivers:
            if not curve.driver.is_valid:
                cause = f"is not run, since {TRUST}" if bpy.app.autoexec_fail else "fails"
                yield f"the driver on {curve.data_path} of {label(owner)}, {curve.driver.expression!r:.60}, {cause}"

    def _modifier_errors(self) -> Iterator[str]:
        for modifier in self._modifiers:
            for message in errors_of(modifier):
                yield f"modifier {modifier.name!r} of {label(holder(modifier))} makes nothing ({message})"


def _python_drivers(block: ID) -> Iterator[bpy.types.FCurve]:
    animation = getattr(block, "animation_data", None)
    for curve in animation.drivers if animation else ():
        driver = curve.driver
        is_python = driver.type == "SCRIPTED" and driver.expression and not driver.is_simple_expression
        if is_python and curve.is_valid and not curve.mute and not _VIEWPORT_ONLY.search(curve.data_path):
            yield curve


def _blocked_handlers() -> Iterator[str]:
    """Most registered scripts only draw a rig's buttons. One that acts on each frame changes the picture."""
    for text in bpy.data.texts if bpy.app.autoexec_fail else ():
        if text.use_module and _FRAME_HANDLER.search(text.as_string()):
            yield f"script {text.name!r} acts on each frame, but {TRUST}"


def _unknown_nodes(needed: Dependencies) -> Iterator[str]:
    for node, owner in needed.parts(bpy.types.Node):
        if node.bl_idname == "NodeUndefined":
            yield f"node {node.name!r} of {label(owner)} is from a newer Blender, or from an add-on that is not there"
