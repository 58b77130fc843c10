"""Write a material as a shader for a game engine or another renderer."""

from argparse import ArgumentParser, Namespace

from .. import options


def configure(parser: ArgumentParser) -> None:
    about = "a material or an overlay from 'scaena list', or with --from a material of that file"
    parser.add_argument("material", metavar="MATERIAL", help=about)
    options.add_output(parser, "a .glsl, .gdshader, .hlsl or .osl file")
    parser.add_argument("--from", dest="input", metavar="IN", help=options.SCENES)
    options.add_set(parser, "course_height=0.6")


def run(arguments: Namespace) -> object:
    import bpy

    from ...core.files import output_file
    from ...scene.files.opening import open_scene
    from ...scene.materials.shaders import TARGETS, write_shader
    from ..scenes import picked

    material = arguments.material
    if arguments.input:
        output_file(arguments.output, TARGETS)
        open_scene(arguments.input)
        [material] = picked("material", [material], list(bpy.data.materials))
    return write_shader(material, arguments.output, **options.keywords(arguments, "material", "path"))
