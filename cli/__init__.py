"""The `scaena` command, which is also `blender -c scaena`. Each module in `commands` is one subcommand."""

import argparse
import re
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from typing import Any, NoReturn

from ..core import discovery
from ..core.errors import ScaenaError, unknown
from .console import quiet_blender

_handles: list[Any] = []


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        # As Python 3.14 does. Before that, a value such as -1,0,2 is taken for an option.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see '{self.prog} --help')\n")


def parser() -> argparse.ArgumentParser:
    top = _Parser(prog="scaena", description="Turn a blockout into a finished shot, and export it to glTF.")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in discovery.modules(f"{__name__}.commands"):
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.configure(command)
        command.add_argument("--verbose", action="store_true", help="show Blender's own messages")
        command.set_defaults(run=module.run)
    return top


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Returns 0 when it is done, 1 when it failed and 2 for wrong usage."""
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A farm's locale may lack the letters of a file's name.
    try:
        top, commands = parser(), discovery.names(f"{__name__}.commands")
        if words and not words[0].startswith("-") and words[0] not in commands:
            top.error(str(unknown("command", words[0], commands)))
        arguments = top.parse_args(words)
    except SystemExit as stop:
        return int(stop.code or 0)
    try:
        with quiet_blender(enabled=not (arguments.verbose or "in_workers" in arguments)):
            result = arguments.run(arguments)
    except ScaenaError as error:
        print(f"scaena: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("scaena: Interrupted", file=sys.stderr)
        return 1
    except ImportError as error:
        print(f"scaena: Blender's module could not be loaded: {error}. See docs/install.md", file=sys.stderr)
        return 1
    print(result, flush=True)
    return 0


def register() -> None:
    import bpy

    _handles.append(bpy.utils.register_cli_command("scaena", main))


def unregister() -> None:
    import bpy

    bpy.utils.unregister_cli_command(_handles.pop())
