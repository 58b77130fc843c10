"""Scores the guessed roles of parts against the labels of a blockout."""

from collections import Counter

import bpy
import numpy as np

from scaena.scene.context import evaluated
from scaena.scene.looks.layout import Layout
from scaena.scene.looks.understanding import Reading
from scaena.scene.roles.marks import Rules
from scaena.scene.roles.names import CODES

# The labels know no finer kinds than these.
LABELS = {"facade": "building", "tyre": "vehicle", "deck": "pavement", "boat": "vehicle", "fence": "wall"}
LABELS |= dict.fromkeys(("table", "bollard", "stonework", "textile"), "prop")
NAMES = {code: LABELS.get(role, role) for role, code in CODES.items()} | {None: "none"}


def reading_of(scene):
    graph, layout = evaluated(scene), Layout(scene, Rules([]))
    eye = np.array(scene.camera.matrix_world.translation) if scene.camera else None
    return Reading(layout, graph, {"placeholders": "auto"}, layout.metre()[0], eye)


def guesses(build):
    """For each label of a scene: its kind, the guess, and the part that most of it is."""
    bpy.ops.wm.read_homefile(use_empty=True)
    labels, reading = build(bpy.context.scene), reading_of(bpy.context.scene)
    for ob, faces, kind in labels:
        parts = []
        for entry in (index for index, each in enumerate(reading.layout.objects) if each == ob):
            own = reading.parts(entry)
            places = range(len(own)) if faces is None else set(reading.of_faces(entry, list(range(len(own))))[faces])
            parts += (own[place] for place in places)
        guess = Counter(NAMES[part.kind] for part in parts).most_common(1)[0][0]
        yield kind, guess, next(part for part in parts if NAMES[part.kind] == guess)
