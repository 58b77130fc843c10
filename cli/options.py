"""Options that several commands share."""

import argparse
import re
from typing import Any

from ..batch.tasks import DEVICES
from ..core.errors import ScaenaError
from ..core.parameters import checked, without_none
from ..core.shot import Shot
from ..scene.render.options import IGNORE_PROBLEMS, TRUST_SCRIPTS, parse_size

SCENES = "a .blend, .glb, .gltf, .fbx, .obj or .usd* file"
OUTPUTS = "a .blend, .glb, .png, .jpg, .exr or .mp4 file"


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not KEY=VALUE")
    if re.search("[\ud800-\udfff]", text):  # Blender's names are UTF-8, and others can crash it.
        raise argparse.ArgumentTypeError(f"{text!r} is not UTF-8 text")
    return key.strip(), value.strip()


def _size(text: str) -> tuple[int, int]:
    try:
        return parse_size(text)
    except ScaenaError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_output(parser: argparse.ArgumentParser, description: str) -> None:
    parser.add_argument("-o", "--output", required=True, metavar="OUT", help=description)


def add_overwrite(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--overwrite-input", action="store_true", help="allow OUT to be the input file")


def add_permissions(parser: argparse.ArgumentParser) -> None:
    for flags, option in ((["--ignore-problems"], IGNORE_PROBLEMS), (["-y", "--trust-scripts"], TRUST_SCRIPTS)):
        parser.add_argument(*flags, action="store_true", help=option.description[0].lower() + option.description[1:])


def add_set(parser: argparse.ArgumentParser, example: str) -> None:
    description = f"override a parameter, such as {example}; may be repeated"
    parser.add_argument("--set", type=_pair, action="append", default=[], metavar="KEY=VALUE", help=description)


def keywords(arguments: argparse.Namespace, *taken: str) -> dict[str, str]:
    """The values of --set, for a function that has `taken` those names for its own arguments."""
    for name in dict(arguments.set).keys() & set(taken):
        raise ScaenaError(f"{name} is not a parameter that --set can change: see the command's --help")
    return dict(arguments.set)


def add_lut(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lut", metavar="FILE.cube", help="a LUT, in place of the lens's grade")
    parser.add_argument(
        "--lut-space", metavar="NAME", help="the colour space of a LUT for log footage, such as ACEScct"
    )


def lens_values(arguments: argparse.Namespace) -> dict[str, Any]:
    """The lens's values, as --set and the options of `add_lut` give them."""
    from ..nodes.lens import PARAMETERS

    flags = without_none({"lut": arguments.lut, "lut_space": arguments.lut_space})
    return checked(PARAMETERS, dict(arguments.set) | flags, "--set")


def add_scene(parser: argparse.ArgumentParser, look_required: bool = False) -> None:
    parser.add_argument("input", metavar="IN", help=SCENES)
    parser.add_argument("--look", required=look_required, help="a look's name, or a .toml file")
    add_set(parser, "wall.course_height=0.6")
    add_permissions(parser)


def add_edit(parser: argparse.ArgumentParser, example: str | None) -> None:
    """Add the options of a command that changes a scene and writes it. Without an `example` it has no --set."""
    parser.add_argument("input", metavar="IN", help=SCENES)
    add_output(parser, OUTPUTS)
    if example:
        add_set(parser, example)
    add_render(parser)
    add_overwrite(parser)
    add_permissions(parser)


def add_objects(parser: argparse.ArgumentParser) -> None:
    about = "may be repeated; all meshes if left out"
    parser.add_argument("--object", action="append", default=[], metavar="NAME", help=about)


def add_render(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", type=_size, metavar="WxH", help="the picture's size in pixels")
    parser.add_argument("--samples", type=int, metavar="N", help="samples for each pixel")
    parser.add_argument("--engine", type=str.lower, choices=("cycles", "eevee"), help="the renderer")


def add_device(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", type=str.lower, choices=DEVICES, help="what Cycles renders on (a GPU, if any)")


def add_frames(parser: argparse.ArgumentParser) -> None:
    """Add the options of a command that hands its work to `progress.make`."""
    parser.add_argument("--frames", metavar="RANGE", help="such as 12, 1-48, 1-48x2, 1,10,20-24 or all")
    parser.add_argument("--camera", metavar="NAME", help="the camera, in place of the scene's")
    add_device(parser)
    parser.set_defaults(in_workers=True)


def shot(arguments: argparse.Namespace, source: str | None = None) -> Shot:
    """The scene that the arguments describe. `source` is a demo's name."""
    given = {key: getattr(arguments, key, None) for key in ("look", "size", "samples", "engine")}
    trust = getattr(arguments, "trust_scripts", False)
    return Shot(source or arguments.input, set=dict(getattr(arguments, "set", ())), trust_scripts=trust, **given)  # pyright: ignore[reportArgumentType]


def add_export(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--texture-size", type=int, default=2048, metavar="N", help="side of a baked texture (2048)")
