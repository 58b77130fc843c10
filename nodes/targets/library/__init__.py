"""The functions that generated code calls. A shader gets only those that it needs.

The files here are written in the part of GLSL that Godot's language, HLSL and OSL have too, word for word: no
overloads, no swizzles, no `vec3(x)`, and no assignment to an argument. A blank line ends a function. One whose name
ends in `Nd` stands for four, from `1d` to `4d`. In it, `N` is that number, and `vecN` is `vec4` in four dimensions and
otherwise `vec3`, with zeros in its spare parts.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ..language import Language

_FOLDER = Path(__file__).parent
_NAME = re.compile(r"\bsc_\w+")


def _code(text: str) -> str:
    return re.sub("//.*", "", text)


def _functions(path: Path) -> Iterator[tuple[str, str]]:
    for text in path.read_text(encoding="utf-8").strip().split("\n\n"):
        if not (found := re.search(r"\b(sc_\w+)\s*[({]", _code(text))):
            continue
        yield found[1], text
        for count in range(1, 5) if found[1].endswith("Nd") else ():
            own = re.sub(r"Nd\b", f"{count}d", text).replace("vecN", f"vec{max(count, 3)}")
            yield found[1].replace("Nd", f"{count}d"), re.sub(r"\bN\b", str(count), own)


@cache
def _library(own: tuple[Path, ...]) -> dict[str, str]:
    paths = [*sorted(_FOLDER.glob("*.glsl")), *own]
    return {name: text for path in paths for name, text in _functions(path)}


def _translated(text: str, language: Language) -> str:
    lines = (line.partition("//") for line in text.split("\n"))
    return "\n".join(language.translated(code) + mark + remark for code, mark, remark in lines)


def needed_by(lines: list[str], language: Language) -> list[str]:
    """The lines of the functions that some code calls, each after those that it calls in turn."""
    library, seen, found = _library(language.libraries), set[str](), list[str]()

    def visit(text: str) -> None:
        for name in _NAME.findall(_code(text)):
            if name in library and name not in seen:
                seen.add(name)
                visit(own := _translated(library[name], language))
                found.extend(["", *own.split("\n")])

    visit("\n".join(lines))
    return found
