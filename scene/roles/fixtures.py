"""Finds the lights on cars, street lamps and traffic lights that are one mesh with one atlas material."""

import numpy as np

from ..meshes import Array, unit
from .faces import Faces
from .names import GLASS, HEADLIGHT, LAMP, METAL, NEON, SIGNAL, TAILLIGHT, VEHICLE

# Parts whose faces have several roles. These numbers follow those of the roles.
LAMP_POST, LAMP_HEAD, CABIN = range(SIGNAL + 1, SIGNAL + 4)
ROLE_OF_FORM = {LAMP_POST: LAMP, LAMP_HEAD: LAMP, CABIN: VEHICLE}


def is_car_body(size: Array) -> Array:
    """Whether sizes along an object's own axes are a whole car's, and not a door's or a bumper's."""
    least, middle, length = np.sort(size, axis=-1).T
    return (length > 1.45 * middle) & (length < 5 * middle) & (least > 0.35 * middle)


def is_post(size: Array) -> Array:
    """Whether sizes along the world's axes are those of a post."""
    return (size[..., 2] > 3 * size[..., :2].min(axis=-1)) & (size[..., 2] > 1.2 * size[..., :2].max(axis=-1))


def forward(turn: Array, size: Array) -> Array:
    """Where a car points if nothing else tells: along its -Y, or its +X or +Z if it is longer that way."""
    axis = int(np.argmax(size))
    return unit(turn[:, axis] * (1, 1, 0)) * (-1 if axis == 1 else 1)


def _share(values: Array, of: Array) -> Array:
    return (values - of.min()) / max(np.ptp(of), 1e-20)


def _heights(faces: Faces) -> Array:
    return _share(faces.centers[:, 2], faces.points[:, 2])


def _red(colors: Array) -> Array:
    return (colors[:, 0] > 0.5) & (colors[:, 1] < 0.5 * colors[:, 0]) & (colors[:, 2] < 0.55 * colors[:, 0])


def car(faces: Faces, size: Array, beacons: bool) -> Array:
    ahead = forward(faces.turn, size)
    side = np.cross(ahead, (0, 0, 1))
    along, facing = _share(faces.centers @ ahead, faces.points @ ahead), faces.normals @ ahead
    outboard = abs(_share(faces.centers @ side, faces.points @ side) - 0.5) > 0.17
    height, colors = _heights(faces), faces.colors
    level = outboard & (height > 0.12) & (height < 0.75)
    nose, tail, red = level & (along > 0.86) & (facing > 0.6), level & (along < 0.14) & (facing < -0.6), _red(colors)
    if (nose & red).any() and not (tail & red).any():
        nose, tail = tail, nose
    roles, pale = np.full(len(along), VEHICLE), colors.min(axis=1) * 0.5 + colors.max(axis=1) * 0.5
    lit = nose & ~red & (pale > max(0.65, 0.93 * pale[nose].max(initial=0)))
    if faces.areas[lit].sum() < 0.4 * faces.areas[facing > 0.6].sum():  # More than that is pale paint.
        roles[lit] = HEADLIGHT
    if faces.areas[red].sum() < 0.15 * faces.areas.sum():
        roles[tail & red] = TAILLIGHT
    cabin = (height > 0.5) & (abs(faces.normals[:, 2]) < 0.9)
    if (screens := cabin & (abs(facing) > 0.3) & (along > 0.1) & (along < 0.85)).any():
        glass = abs(colors - colors[np.argmax(faces.areas * screens)]).max(axis=1) < 0.1
        if (
            faces.areas[glass & cabin].sum() > 0.7 * faces.areas[glass].sum()
        ):  # Paint is also on the roof and the doors.
            roles[glass & cabin] = GLASS
    if beacons:
        blue = (colors[:, 2] > 0.4) & (colors[:, 0] < 0.5 * colors[:, 2])
        roles[(height > 0.85) & (red | blue)] = NEON
    return roles


def lamp_post(faces: Faces) -> Array:
    """The bulb is what is brightest near the top; on a post of one colour, it is the underside of the head."""
    height, value = _heights(faces), faces.colors.max(axis=1)
    head = height > 0.7
    brightest, post = value[head].max(initial=0), np.median(value[~head]) if not head.all() else 1.0
    bulb = head & (value > (brightest + np.median(value[head] if head.any() else 0)) / 2 - 0.02) & (value > post + 0.2)
    if not bulb.any():
        bulb = head & (faces.normals[:, 2] < -0.5)
    return np.where(bulb, LAMP, METAL)


def of_form(faces: Faces, chosen: Array, form: int) -> Array:
    """The roles of the `chosen` faces, which are parts of one form."""
    upward = faces.normals[chosen, 2]
    if form == CABIN:
        return np.where(abs(upward) < 0.8, GLASS, VEHICLE)
    heights = faces.centers[chosen, 2]
    is_head = _share(heights, heights) > 0.7 if form == LAMP_POST else True
    return np.where(is_head & (upward < -0.5), LAMP, METAL)


def signal(faces: Faces) -> Array:
    """A traffic light shows red."""
    return np.where(_red(faces.colors) & (_heights(faces) > 0.4), NEON, METAL)
