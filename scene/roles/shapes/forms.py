"""What the faces of a part are to be: one role, or a form whose faces have several."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from ...meshes import Array
from ..fixtures import CABIN, LAMP_HEAD, LAMP_POST
from ..names import LAMP, METAL, NEON, SIGN, VEHICLE
from .parts import Part

UNKNOWN = -1


class Shapes(NamedTuple):
    """The forms of an object's faces: one for all, or one for each."""

    forms: int | Array

    @property
    def key(self) -> Hashable:
        return self.forms if isinstance(self.forms, int) else self.forms.tobytes()

    def of_faces(self, count: int) -> Array:
        return np.broadcast_to(self.forms, count)


def is_post(part: Part) -> bool:
    return part.height > 1.5 and part.height > 1.5 * part.length


def _of_lamp(part: Part) -> int:
    others = [each for each in part.near if each.kind == LAMP]
    if is_post(part):
        return METAL if any(each.foot > part.foot + 0.4 * part.height for each in others) else LAMP_POST
    if part.height > 2 * part.length and others and not part.is_named:  # It is a traffic light.
        return METAL
    if any(each.width > part.width and not is_post(each) for each in others):  # It is the arm.
        return METAL
    return LAMP_HEAD if part.height < 0.6 * part.length and (others or not part.is_named) else LAMP


def form_of(part: Part) -> int:
    if part.kind == LAMP:
        return _of_lamp(part)
    if part.kind == SIGN:
        return NEON if part.is_text else METAL if is_post(part) else SIGN
    if part.kind == VEHICLE and (body := part.whole) and part.top > body.top + 0.3 and part.height < 1.0:
        return CABIN
    return UNKNOWN if part.kind is None else part.kind
