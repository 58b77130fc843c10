"""The `scaena` command, which is also `blender -c scaena`. Each module in `commands` is one subcommand."""

import argparse
import re
import sys
import traceback
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any, NoReturn

from ..core import discovery
from ..core.errors import ScaenaError, last_line, unknown
from .console import open_streams, quiet_blender, say
from .named_packs import using_packs
from .stopping import ended_if_busy, interruptible

_handles: list[Any] = []


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        # Before Python 3.14, argparse takes a value such as -1,0,2 for an option.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        say(_one_line(f"{self.prog}: {message} (see '{self.prog} --help')"), sys.stderr)
        self.exit(2)

    def print_help(self, file: object = None) -> None:
        say(self.format_help(), end="")


def _one_line(text: str) -> str:
    """A name that the user gave may hold a line break."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def parser() -> argparse.ArgumentParser:
    top = _Parser(prog="scaena", description="Turn a blockout into a finished shot, and export it to glTF.")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in discovery.modules(f"{__name__}.commands"):
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.configure(command)
        command.add_argument(
            "--pack", action="append", default=[], metavar="FOLDER", help="use this pack, whose code then runs"
        )
        command.add_argument("--verbose", action="store_true", help="show Blender's own messages")
        command.set_defaults(run=module.run)
    return top


def _run(words: list[str]) -> None:
    top, commands = parser(), discovery.names(f"{__name__}.commands")
    if words and not words[0].startswith("-") and words[0] not in commands:
        top.error(str(unknown("command", words[0], commands)))
    arguments = top.parse_args(words)
    in_workers = "in_workers" in arguments
    try:
        quiet, watched = not (arguments.verbose or in_workers), nullcontext() if in_workers else ended_if_busy()
        with quiet_blender(quiet), watched, using_packs(arguments.pack):
            result = arguments.run(arguments)
    except Exception as error:
        if arguments.verbose and not isinstance(error, ScaenaError):
            say(traceback.format_exc(), sys.stderr, end="")
        raise
    say(result)


def _cause(error: BaseException) -> str:
    match error:
        case ScaenaError():
            return str(error)
        case KeyboardInterrupt():
            return "Interrupted"
        case ImportError():
            return f"Blender's module could not be loaded: {error}. See docs/install.md"
        case MemoryError():
            return "There is not enough memory"
        case OSError(strerror=str(cause)):
            return f"{error.filename}: {cause}" if error.filename else cause
    return f"Unexpected {type(error).__name__}: {last_line(error)}. Please report it, with the output of --verbose"


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Returns 0 when it is done, 1 when it failed and 2 for wrong usage."""
    open_streams()
    try:
        with interruptible():
            _run(list(sys.argv[1:] if argv is None else argv))
    except SystemExit as stop:
        return int(stop.code or 0)
    except (Exception, KeyboardInterrupt) as error:
        say(_one_line(f"scaena: {_cause(error)}"), sys.stderr)
        return 1
    return 0


def register() -> None:
    import bpy

    _handles.append(bpy.utils.register_cli_command("scaena", main))


def unregister() -> None:
    import bpy

    bpy.utils.unregister_cli_command(_handles.pop())
