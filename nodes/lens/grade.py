"""The built-in grade. It acts on display values from 0 to 1, so it can be saved as a .cube file."""

from ...core.parameters import amount, color, number
from ..graph import Color, Float, each, group, luminance, mix
from ..graph.compositing import TREE, only_if
from ..graph.rec709 import to_rec709

PIVOT = 0.4  # The display value that contrast leaves alone: a little under middle grey, as in a low-key picture.
TONING = 0.6


def _encoded(swatch: Color) -> Color:
    """A colour socket's sRGB value, which is what its hex code says."""
    rgb = each("MAXIMUM", to_rec709(swatch), 0.0)
    curve = each("POWER", each("MAXIMUM", rgb, 0.0031308), 1 / 2.4) * 1.055 - 0.055
    return each("MINIMUM", rgb * 12.92, curve).to(Color)


def _cast(swatch: Color) -> Color:
    """How a colour differs from the grey of its own brightness, so that toning leaves brightness alone."""
    encoded = _encoded(swatch)
    return encoded - luminance(encoded)


def _unit(value: Color) -> Color:
    return each("MINIMUM", each("MAXIMUM", value, 0.0), 1.0).to(Color)


@group("Grade", TREE)
def grade(
    image: Color,
    grade: Float = amount(0.0, "Strength of the built-in grade"),
    grade_contrast: Float = number(1.0, 0.5, 2.5, "Slope of the S-curve in the middle tones"),
    grade_saturation: Float = number(1.0, 0.0, 2.0, "0 is grey, and 1 leaves colours as they are"),
    grade_shadows: Color = color("#808080", "Hue of the shadows; any grey leaves them alone"),
    grade_highlights: Color = color("#808080", "Hue of the highlights; any grey leaves them alone"),
    grade_black: Color = color("#000000", "What black becomes"),
) -> Color:
    """Contrast, saturation, split toning and a black level, on display values."""

    def graded(image: Color) -> Color:
        value = _unit(image)
        dark = each("POWER", value * (1 / PIVOT), grade_contrast) * PIVOT
        bright = each("POWER", (1.0 - value) * (1 / (1 - PIVOT)), grade_contrast) * (1 - PIVOT)
        curved = (dark / (dark + bright)).to(Color)
        level = luminance(curved)
        colored = (curved - level) * grade_saturation + level
        # Both weights are zero at black and at white, which therefore stay exact.
        middle = level * (1 - level) * (4 * TONING)
        cast = _cast(grade_shadows) * (middle * (1 - level) ** 2.0) + _cast(grade_highlights) * (middle * level)
        black = _encoded(grade_black)
        return mix(image, _unit(colored + cast) * (1.0 - black) + black, grade)

    return only_if(grade, image, graded)
