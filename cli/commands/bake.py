"""Write a material as a seamless set of textures."""

from argparse import ArgumentParser, Namespace

from .. import options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "material", metavar="MATERIAL", help="a name from 'scaena list', or with --from a material of that file"
    )
    options.add_output(parser, "a folder")
    parser.add_argument("--from", dest="input", metavar="IN", help=options.SCENES)
    parser.add_argument("--size", type=int, default=1024, metavar="N", help="side of the textures in pixels (1024)")
    parser.add_argument("--metres", type=float, default=0.0, metavar="M", help="side of the tile in the world")
    parser.add_argument(
        "--normal", type=str.lower, choices=("opengl", "directx"), default="opengl", help="the normal map's convention"
    )
    parser.add_argument("--samples", type=int, default=4, metavar="N", help="samples for each texel (4)")
    options.add_set(parser, "variant=ruined")


def run(arguments: Namespace) -> object:
    import bpy

    from ...core.steps import finish
    from ...export.tiles import OPTIONS, source_of, writing_tile
    from ...scene.files.opening import open_scene
    from ..scenes import picked

    material, given = arguments.material, {key: getattr(arguments, key) for key in OPTIONS}
    if arguments.input:
        open_scene(arguments.input)
        [material] = picked("material", [material], list(bpy.data.materials))
    return finish(writing_tile(source_of(material, dict(arguments.set)), arguments.output, given))
