"""Plain black, for what is too thin or too deep to show a pattern."""

from ....graph import Shader, node
from ..parts import paint


def _black() -> Shader:
    return node(
        "ShaderNodeBsdfPrincipled", {"Base Color": (0.03, 0.03, 0.03), "Roughness": 0.55, "Specular IOR Level": 0.25}
    ).out(Shader)


BLACK = paint(_black, blended=False)
