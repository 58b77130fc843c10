"""Render the README's pictures: python tools/showcase.py [DEMO ...] [--samples N]."""

import argparse

from _pictures import write_jpeg

from scaena.core import discovery
from scaena.scene.files.opening import new_scene


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--samples", type=int, default=12)
    arguments = parser.parse_args()
    for name in arguments.names or discovery.names("scaena.demos"):
        scene = new_scene()
        discovery.module("scaena.demos", name, "demo").build(scene)
        write_jpeg(name, 82, (1920, 1080), arguments.samples)


if __name__ == "__main__":
    main()
