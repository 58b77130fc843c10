"""Reads and validates a GLB."""

import json
import shutil
import struct
import subprocess

import pytest
from helpers import ROOT


def document(path):
    data = path.read_bytes()
    return json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])


def validator_errors(path):
    if not shutil.which("node") or not (ROOT / "node_modules" / "gltf-validator").exists():
        pytest.skip("the Khronos validator is absent: run npm install")
    found = subprocess.run(["node", ROOT / "tests" / "validate_gltf.js", path], capture_output=True, check=True)
    return [message for message in json.loads(found.stdout)["messages"] if message["severity"] == 0]
