import numpy as np
import pytest
from helpers import read_image

from scaena.cli import main
from scaena.core import discovery

# What a picture must show: the least share of it that is lit warm, that is cool, and that is bright.
EXPECTED = {"urbs": (0.2, 0.3, 0.02), "wet-night": (0.03, 0.15, 0.005), "swamp": (0.03, 0.03, 0.002)}


@pytest.mark.parametrize("name", discovery.names("scaena.demos"))
def test_a_demo_is_a_well_exposed_picture_with_warm_against_cool(name, tmp_path, capfd):
    assert main(["demo", name, "-o", str(tmp_path / "shot.png"), "--size", "128x72", "--samples", "2"]) == 0
    assert "Warning" not in capfd.readouterr().out
    red, green, blue, _ = np.moveaxis(read_image(tmp_path / "shot.png"), 2, 0)
    shares = np.array([(red > blue + 0.05).mean(), (blue > red).mean(), (green > 0.6).mean()])
    assert (shares > EXPECTED[name]).all(), shares
    assert 0.08 < green.mean() < 0.55
