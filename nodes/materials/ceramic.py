"""Glazed tiles."""

from ...core.parameters import amount, color, length, linear, switch
from ..graph import (
    Color,
    Float,
    frame,
    mix,
    remap,
    saturate,
    smoothstep,
)
from ..patterns import bonds
from ..patterns.cells import cells
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

BISCUIT, DIRT = linear("#b79a7c"), linear("#4d463b")


@material(tile=("tile_height", 16), needs="wrap", wear=("crazing", "chipping", "weathering"), bsdf={"IOR": 1.55})
def ceramic(
    at: Site,
    tile_height: Float = length(0.1, 0.02, 1.5, "Height of a tile and its joint"),
    tile_length: Float = length(0.2, 0.02, 1.5, "Length of a tile and its joint"),
    staggered: Float = switch(True, "Lay the tiles like bricks"),
    joint_width: Float = length(0.005, 0.001, 0.02, "Width of the grout"),
    deep_glaze: Color = color("#27463f", "Colour where the glaze has pooled"),
    thin_glaze: Color = color("#608070", "Colour where it is thin"),
    grout: Color = color("#b0aa9c", "Colour of clean grout"),
    handmade: Float = amount(0.6, "How much the tiles tilt, ripple and differ"),
    crazing: Float = amount(0.5, "The net of fine cracks in the glaze"),
    chipping: Float = amount(0.4, "Chips along the edges"),
    weathering: Float = amount(0.45, "Dirty grout, and a film on the glaze"),
) -> Channels:
    """Glazed tiles, each tilted a little, with grout, crazing and chipped edges."""
    tile = bonds.bond(at, tile_height, tile_length, staggered)
    dice = tile.random
    fired = at.moved(dice * 5.0)

    with frame("Relief"):
        ripple = fired.noise(0.055, detail=1, roughness=0.22, lacunarity=4.1)
        inside = tile.edge(0.005) - joint_width * 0.5 + (ripple - 0.5 + dice.z * -0.25) * (handmade * 0.004)
        cushion = smoothstep(inside, -0.006, 0.007)
        warp = (tile.along * (dice.x - 0.5) + tile.up * (dice.y - 0.5)) * 0.11 + ripple * 0.0022
        height = (warp * (handmade + 0.08) + 0.0035) * cushion - 0.004

    with frame("Glaze"):
        brush = fired.noise(0.04, detail=2, roughness=0.7, stretch=(0.45, 0.45, 1.0), lacunarity=2.6)
        film = at.noise(1.2, detail=3, roughness=0.75, stretch=(1.0, 1.0, 0.4), lacunarity=2.8)
        speck = at.noise(0.009, detail=1, roughness=0.7)
        thin = (
            (dice.x * dice.x * 1.2 + brush * 1.1 + ripple * 0.8 - 1.35) * (handmade + 0.15)
            + remap(inside, 0.004, 0.0) * 0.6
            + 0.35
        )
        glaze = mix(deep_glaze, thin_glaze, thin) * (dice.y * 0.3 + 0.85)
        craze = (
            remap(cells(fired.bent(dice.x, 1.0, 0.7), 0.022).edge, 0.0007, 0.0)
            * saturate((dice.y + brush - 0.9) * 2.0 + crazing)
            * crazing
        )
        chip = saturate((brush * 0.8 + speck * 0.3 - inside * 17.0 + (chipping * 0.25 - 0.71)) * 60.0) * saturate(
            chipping * 9.0
        )
        glaze = mix(mix(glaze, DIRT, craze * 1.3), Color.of(BISCUIT) * (speck + 0.3), chip)

    with frame("Grout"):
        joint = remap(inside, 0.0003, -0.0003)
        dirt = saturate(film * 4.0 + speck - 2.0) * weathering
        filler = mix(grout, DIRT, dirt * 2.0) * (speck * 0.9 + remap(inside, -0.0015, 0.0) * -0.4 + 0.55)
        wall = mix(mix(glaze, grout, dirt * 0.07), filler, joint)
    return Channels(
        wall, saturate(dirt * 0.4 + dice.z * 0.06 + craze * 0.2 + (joint + chip) * 0.8 + 0.05), height=height
    )
