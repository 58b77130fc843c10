"""The three.js example, as headless Chromium shows it."""

import os
import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from tempfile import TemporaryDirectory
from urllib.parse import quote

import pytest
from helpers import ROOT

FLAGS = (
    *("--headless", "--no-sandbox", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--hide-scrollbars"),
    *("--disable-background-networking", "--disable-component-update", "--no-first-run", "--no-proxy-server"),
    *("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--enable-logging=stderr"),
)


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def _serving(folder):
    for name in ("examples", "node_modules"):
        if not (folder / name).exists():
            (folder / name).symlink_to(ROOT / name)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def screenshot(glb, size):
    """The path of a picture of the page with this model, and the lines of its console."""
    if not shutil.which("chromium") or not (ROOT / "node_modules" / "three").exists():
        pytest.skip("Chromium or three.js is absent: install chromium, and run npm install")
    picture = glb.with_suffix(".page.png")
    with _serving(glb.parent) as port, TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        page = f"http://127.0.0.1:{port}/examples/three/index.html?still&model=/{quote(glb.name)}"
        options = (f"--user-data-dir={profile}", "--window-size={},{}".format(*size), "--virtual-time-budget=60000")
        command = ["chromium", *FLAGS, *options, f"--screenshot={picture}", page]
        # The tests hide Vulkan from Blender, and Chromium draws through its own.
        environment = {key: value for key, value in os.environ.items() if key != "VK_DRIVER_FILES"}
        result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=240, check=True)
    return picture, [line for line in result.stderr.splitlines() if ":CONSOLE" in line and "GL Driver" not in line]
