"""What glass does toward the edge of the frame."""

from ...core.parameters import amount, number
from ..graph import Color, Float, dot, group, maximum
from ..graph.compositing import TREE, coordinates, dimensions, only_if, recolored, scale, take_channels

FULL_PARTING = 0.01  # Red and blue part by this share of their distance from the centre, at full strength.


@group("Aberration", TREE)
def aberration(
    image: Color,
    aberration: Float = amount(0.0, "How far red and blue part toward the border: 0.5% of the frame at 1"),
) -> Color:
    """Lateral colour: red is magnified a little more than green, and blue a little less."""

    def fringe(image: Color) -> Color:
        grow = aberration * (FULL_PARTING / 2)
        red, blue = (scale(image, factor, factor, beyond="Extend") for factor in (1 + grow, 1 - grow))
        return recolored(image, take_channels(take_channels(image, red, (1, 0, 0)), blue, (0, 0, 1)))

    return only_if(aberration, image, fringe)


@group("Vignette", TREE)
def vignette(
    image: Color,
    vignette: Float = amount(0.0, "Darkening toward the corners: four stops at 1"),
    vignette_falloff: Float = number(3.0, 1.0, 8.0, "Higher keeps the darkening closer to the corners"),
) -> Color:
    """Round darkening toward the edge of the frame."""

    def darken(image: Color) -> Color:
        size = dimensions(image)
        corner = size / maximum(size.x, size.y)
        place = coordinates(image, "Uniform")
        reach = (dot(place, place) / dot(corner, corner)) ** (vignette_falloff / 2)
        shade = reach * (4.0**vignette - 1) + 1
        return recolored(image, image * (1 / (shade * shade)))

    return only_if(vignette, image, darken)
