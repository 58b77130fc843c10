"""The user's own Scaena folder, for saved variants and the list of packs."""

import os
import sys
from pathlib import Path

from .files import as_path

VARIABLE = "SCAENA_HOME"


def user_folder() -> Path:
    """It may not exist yet.

    Blender's folder for an extension's data will not do: the Python package has none, each version of Blender has
    another, and uninstalling the extension deletes it.
    """
    if given := os.environ.get(VARIABLE):
        return as_path(given).absolute()
    if sys.platform == "win32":
        return as_path(os.environ.get("APPDATA") or "~/AppData/Roaming") / "Scaena"
    if sys.platform == "darwin":
        return as_path("~/Library/Application Support/Scaena")
    config = Path(os.environ.get("XDG_CONFIG_HOME", ""))
    return (config if config.is_absolute() else as_path("~/.config")) / "scaena"
