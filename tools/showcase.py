"""Render the README's pictures: python tools/showcase.py [DEMO ...] [--samples N]."""

import argparse

from _pictures import write_jpeg

from scaena import pipeline
from scaena.core import discovery
from scaena.core.shot import Shot

SIZE = (1280, 720)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--samples", type=int, default=12)
    arguments = parser.parse_args()
    for name in arguments.names or discovery.names("scaena.demos"):
        pipeline.load(Shot(name, blockout=True))
        write_jpeg(f"{name}-blockout", 80, SIZE, 2)
        pipeline.load(Shot(name))
        write_jpeg(name, 84, SIZE, arguments.samples)


if __name__ == "__main__":
    main()
