"""Map the repository's root to the package `scaena`, and find its subpackages so that none is left out of a wheel."""

from setuptools import find_packages, setup

setup(
    package_dir={"scaena": "."},
    packages=["scaena", *(f"scaena.{name}" for name in find_packages(exclude=["build*", "tests*"]))],
    package_data={
        "scaena": ["py.typed"],
        "scaena.demos": ["*.toml"],
        "scaena.presets": ["**/*.toml", "*.json", "thumbnails/*.jpg"],
        "scaena.nodes.targets": ["**/*.glsl", "**/*.hlsl", "**/*.osl"],
        "scaena.shaders_osl": ["*.osl", "*.h"],
    },
    include_package_data=False,
    options={"build": {"force": True}},
)
