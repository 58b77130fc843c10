"""A pytest plugin. The root holds an __init__.py, which pytest would import under the checkout's name."""

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collect_directory(path, parent):
    return pytest.Dir.from_parent(parent, path=path)
