"""Build the Blender extension: python tools/build_extension.py [FOLDER] writes FOLDER/scaena-VERSION.zip (dist)."""

import subprocess
import sys
from pathlib import Path

import bpy

ROOT = Path(__file__).resolve().parents[1]


def main() -> int:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "dist"
    folder.mkdir(parents=True, exist_ok=True)
    builder = Path(bpy.utils.system_resource("SCRIPTS"), "addons_core", "bl_pkg", "cli", "blender_ext.py")
    return subprocess.call([sys.executable, builder, "build", "--source-dir", ROOT, "--output-dir", folder])


if __name__ == "__main__":
    sys.exit(main())
