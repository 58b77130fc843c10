"""Reads a TOML file that has a format number."""

import re
import tomllib
from pathlib import Path
from typing import Any

from ..core.errors import ScaenaError

FORMAT = 1
MAX_BYTES = 1_000_000


def read(path: Path, kind: str, name: object = None) -> dict[str, Any]:
    """A file's tables, without its format version. A file that states none is format 1. Errors call it `name`."""
    name, text = name or path, ""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ScaenaError(f"Cannot read {name}: a {kind} file may hold at most {MAX_BYTES:,} bytes")
        tables = tomllib.loads(text := path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise ScaenaError(f"Cannot read {name}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise ScaenaError(f"Cannot read {name}: a TOML file must be saved as UTF-8") from error
    except (ValueError, RecursionError) as error:
        # The line shows what an editor hides, such as a no-break space or a curly quote from a web page.
        at = re.search(r"at line (\d+)", str(error))
        line = f": {text.split('\n')[int(at[1]) - 1].strip(' ')!a:.80}" if at else ""
        raise ScaenaError(f"Cannot read {name}: {error}{line}") from error
    if (version := tables.pop("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        raise ScaenaError(f"Cannot read {name}: it has format {version!r}, and this Scaena reads format {FORMAT}")
    return tables
