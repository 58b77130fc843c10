"""Glazed tiles."""

from ...core.parameters import amount, color, length, linear, switch
from ..graph import Color, Float, frame, maximum, mix, remap, saturate, smoothstep, vec
from ..patterns import bonds
from ..patterns.cells import cells
from ..surface.channels import Channels
from ..surface.definitions import material
from ..surface.site import Site

BISCUIT, DIRT = linear("#a89a86"), linear("#4d463b")


@material(tile=("tile_height", 16), needs="wrap", wear=("crazing", "chipping", "weathering"), bsdf={"IOR": 1.58})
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
        ripple = fired.noise(0.06, detail=1, roughness=0.12, lacunarity=3.6)
        inside = tile.edge(0.005) - joint_width * 0.5 + (ripple - 0.5 + dice.z * -0.35) * (handmade * 0.004)
        cushion = smoothstep(inside, -0.003, 0.006)
        # From afar a bump spreads a step over a whole pixel, so a deep joint would flash in the sun like a facet.
        warp = (tile.along * (dice.x - 0.5) + tile.up * (dice.y - 0.5)) * 0.03 + ripple * 0.0013
        height = (warp * (handmade + 0.08) + 0.0011) * cushion - 0.0016

    with frame("Glaze"):
        brush = fired.noise(0.05, detail=2, roughness=0.42, lacunarity=2.9)
        film = at.noise(0.9, detail=3, roughness=0.8, stretch=(1.0, 1.0, 0.4), lacunarity=3.0)
        speck = at.noise(0.0035)
        # Molten glaze draws back from the edges, and gathers just inside them, most of all at the foot.
        pooled = remap(inside + tile.up * 0.12, 0.02, 0.002)
        thin = (dice.x * dice.x * 1.0 + brush * 0.35 + ripple * 0.7 - 0.85) * (handmade + 0.15) + 0.38
        glaze = mix(deep_glaze, thin_glaze, thin - pooled * 0.3 + remap(inside, 0.003, 0.0005) * 0.8)
        glaze = glaze * (dice.y * 0.3 + speck * 0.3 + 0.75 - pooled * pooled * (handmade * 0.45))
        net = cells(at, 0.013, uv=vec(brush * 0.012, ripple * 0.03) + dice + at.uv, aspect=1.5).edge
        fissure = remap(abs(tile.along + tile.up * (dice.x * 3.0 - 1.5) + brush * 0.03 - dice.y * 0.05), 0.0013, 0.0003)
        craze = remap(net, 0.0006, 0.0) * saturate(dice.y + brush + crazing - 0.8) * saturate(crazing * 2.0)
        craze = maximum(craze * 0.75, fissure * (dice.z < crazing * 0.14))
        glaze = glaze * (1 - maximum(craze, saturate(speck * -14.0 + 3.1) * handmade) * 0.8)

    with frame("Chips"):
        # A chip is a shell-shaped hollow, dark under the broken glaze and paler toward the joint.
        depth = (brush + dice.z * dice.z * 0.13 - inside * 8.0 + (chipping * 0.25 - 0.78)) * 14.0
        chip = saturate(depth * 9.0) * saturate(chipping * 9.0)
        glaze = mix(glaze, Color.of(BISCUIT) * (saturate(depth * 1.3) * (speck + 0.25) + 0.1), chip)

    with frame("Grout"):
        joint = remap(inside, 0.0003, -0.0003)
        dirt = saturate(film * 5.0 + speck - 2.5) * weathering
        # Grout shrinks from the tiles, and here and there it has fallen out.
        shade = remap(inside, -0.0013, 0.0) * (0.2 + (tile.up < 0.0) * 0.55)
        lost = saturate((film + brush * 0.4 + weathering * 0.2) * 30.0 - 27.0) * saturate(weathering * 5.0)
        filler = mix(grout, DIRT, dirt * 2.2) * ((speck * 1.9 + 0.12) * (1 - maximum(shade, lost * 0.85)))
        wall = mix(mix(glaze, grout, dirt * 0.04), filler, joint)
    roughness = saturate(dirt * 0.1 + dice.z * 0.03 + craze * 0.3 + (joint + chip) * 0.8 + 0.035)
    return Channels(wall, roughness, height=height)
