"""What water leaves as it runs down a wall. Both patterns fill space, and mean nothing on level faces."""

from ..graph import Float, Scalar, floor, pingpong, remap, saturate, vec
from ..surface.site import Site, pattern


@pattern("Runs")
def runs(at: Site, width: Scalar, fall: Scalar, amount: Scalar) -> Float:
    """From 0 to 1: runs up to `width` metres wide, from a source that the caller knows, such as a sill or a bolt.

    `fall` goes from 0 at the source to 1 where the longest run ends. On the way they narrow, part and fade.
    """
    lanes = at.noise(width, detail=2, roughness=0.7, stretch=(1.0, 1.0, 0.035), lacunarity=3.1)
    return saturate((lanes + amount * 0.3 - fall * 0.2 - 0.56) * 4.5) * remap(fall, 1.0, 0.2)


@pattern("Streaks")
def streaks(at: Site, width: Scalar, length: Scalar, amount: Scalar) -> Float:
    """From 0 to 1: bunches of `runs` up to `length` metres long, each of which starts at a height of its own."""
    length = at.fit(length)
    across = at.noise(width * 14.0, stretch=(1.0, 1.0, 0.02)) * 7.0
    bunch = floor(across)
    ragged = at.noise(width * 1.7, stretch=(1.0, 1.0, 0.05)) * 0.45
    down = ragged + bunch * 0.382 - at.position.z / length
    row = floor(down)
    dice = at.random(bunch, at.wrap(row, length))
    fall = down - row
    bunched = runs(
        at.moved(vec(dice.y, dice.z) * 9.0), width, fall * (dice.z * 0.7 + 1.0), amount + (dice.x * 0.7 - 0.3)
    )
    return bunched * remap(fall, 0.0, 0.13) * saturate(pingpong(across, 0.5) * 6.0) * remap(amount, 0.0, 0.125)
