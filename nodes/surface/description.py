"""A whole surface as typed values, which every target starts from."""

from dataclasses import dataclass
from typing import Literal

from ...core.parameters import Parameter
from ..graph import Node, Port, Value
from .channels import Channels

PARAMETER = "Parameter"  # The kind of the node that stands for a value which the shader's user can change.
CONVERSION = "Conversion"


@dataclass(frozen=True)
class Texture:
    """What a shader must know of an image. Its pixels stay outside."""

    name: str
    description: str
    path: str = ""
    size: tuple[int, int] = (1, 1)
    encoding: Literal["srgb", "linear"] = "srgb"
    premultiplied: bool = False  # Whether the file's colours are already multiplied by its alpha.


@dataclass(frozen=True)
class Surface:
    """Colours are Linear Rec.709. `warnings` name what the channels cannot hold of the original."""

    name: str
    description: str
    channels: Channels
    warnings: tuple[str, ...] = ()
    two_sided: bool = True


def uniform(parameter: Parameter) -> Value:
    """A value that a shader leaves open. It starts at the parameter's default."""
    return Node(PARAMETER, {}, {"parameter": parameter}).out(Port.of(parameter).value_type)


def converted[V: Value](value: Value | float | tuple[float, ...], value_type: type[V]) -> V:
    """A value or a constant that has passed through a socket of this type. Only shaders have this node."""
    return Node(CONVERSION, {0: value}, {}).out(value_type, value_type.socket_type)
