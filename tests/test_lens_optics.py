import numpy as np
import pytest
from lens_plates import flat, light, linear_result, use_plate

import scaena

SMALL = (480, 270)


def moments(channel):
    """Energy, centre and deviations, in shares of the frame's width."""
    height, width = channel.shape
    total = channel.sum(dtype=float)
    places = [(np.arange(count) + 0.5 - count / 2) / width for count in (width, height)]
    weights = [channel.sum(axis=axis, dtype=float) / total for axis in (0, 1)]
    centre = [weight @ place for weight, place in zip(weights, places, strict=True)]
    spread = [np.sqrt(w @ (p - c) ** 2) for w, p, c in zip(weights, places, centre, strict=True)]
    return total / width**2, np.array(centre), np.array(spread)


def flare(show, plate):
    show(plate)
    return linear_result()[..., :3] - plate


@pytest.fixture
def show():
    return use_plate(flat(0))


@pytest.mark.parametrize("exposure", [0, 2])
def test_bloom_starts_at_the_threshold_after_exposure(scene, show, exposure):
    scene.view_settings.exposure = exposure
    scaena.set_lens("night", vignette=0, aberration=0)
    gains = [flare(show, flat(value / 2**exposure, 64)).max() * 2**exposure for value in (0.699, 0.72, 0.8, 2)]
    assert gains[0] < 1e-6 < gains[1] < 0.001 < gains[2] < 0.02 < 0.1 < gains[3]


@pytest.mark.smoke
@pytest.mark.parametrize("ratio", [1, 3, 10, 20])
def test_bloom_is_as_much_wider_than_tall_as_asked(show, ratio):
    scaena.set_lens("neutral", bloom=0.5, bloom_ratio=ratio, bloom_threshold=0, bloom_size=0.07)
    plate = light((960, 540), radius=0.001)
    energy, _, spread = moments(flare(show, plate)[..., 1])
    own_energy, _, own = moments(plate[..., 1])
    across, up = np.sqrt(spread**2 - own**2)
    assert across / up == pytest.approx(ratio, rel=0.05)
    assert energy == pytest.approx(own_energy / 2, rel=0.01)


def test_a_streak_is_tinted_and_tapers(show):
    scaena.set_lens("neutral", bloom=1, bloom_ratio=10, bloom_size=0.15, bloom_tint=(0.25, 0.5, 1))
    added = flare(show, light((960, 540)))
    assert added[270, 600] / added[270, 600, 2] == pytest.approx((0.25, 0.5, 1), rel=0.01)
    assert (np.diff(added[270, 484:900, 2]) < 0).all()
    thickness = [(added[:, 480 + x, 2] > 0.02).sum() for x in (0, 50, 250, 450)]
    assert thickness[0] > 3 * thickness[1] and thickness[1] > thickness[2] > thickness[3] == 0


@pytest.mark.parametrize(("lens", "last"), [("night", (3840, 2160)), ("golden-hour", (1920, 1080))])
def test_bloom_is_the_same_at_every_resolution(show, lens, last):
    scaena.set_lens(lens, vignette=0, aberration=0)
    found = [moments(flare(show, light(size))[..., 2]) for size in ((960, 540), (1367, 769), last)]
    for energy, centre, spread in found:
        assert energy == pytest.approx(found[0][0], rel=0.02)
        assert spread == pytest.approx(found[0][2], rel=0.02)
        assert np.abs(centre).max() < 2e-4


@pytest.mark.parametrize("lens", ["night", "golden-hour"])
def test_a_small_moving_light_does_not_flicker(show, lens):
    scaena.set_lens(lens, vignette=0, aberration=0)
    energies, glows = [], []
    for step in range(8):
        x, y = 480 + step * 1.37, 270 + step * 0.61
        plate = light((960, 540), (x / 960, y / 540), radius=0.0006)
        added = flare(show, plate * (3000 / plate.sum()))[..., 2]
        energies.append(added.sum())
        glows.append(np.interp(x + 40, np.arange(960) + 0.5, added.sum(axis=0)))
    assert np.ptp(energies) / np.mean(energies) < 0.01
    assert np.ptp(glows) / np.mean(glows) < 0.05


def test_one_broken_pixel_does_not_blacken_the_flare(show):
    plate = light(SMALL)
    plate[10, 10], plate[20, 20], plate[30, 30] = np.nan, np.inf, -50
    scaena.set_lens("neutral", bloom=0.5)
    show(plate)
    result = linear_result()[..., :3]
    assert np.isfinite(result[40:]).all() and result[135, 260, 0] > 0.01 and result[40:].min() >= 0


@pytest.mark.quick
def test_the_vignette_is_round_and_leaves_the_centre(show):
    scaena.set_lens("neutral", vignette=0.5)
    show(np.ones((270, 480, 3)))
    shade = linear_result()[..., 0]
    assert shade[135, 240] == pytest.approx(1, abs=1e-4)
    assert shade[0, 0] == pytest.approx(0.25, abs=0.01)
    assert shade[135, 240 + 120] == pytest.approx(shade[135 + 120, 240], abs=1e-4)
    assert (np.diff(shade[135, 250:]) < 0).all()


@pytest.mark.smoke
@pytest.mark.parametrize("size", [(480, 270), (481, 271)])
def test_red_and_blue_part_at_the_border_and_not_at_the_centre(show, size):
    scaena.set_lens("neutral", aberration=1)
    for place in (0.05, 0.5, 0.95):
        show(light(size, (place, 0.5), radius=0.004))
        result = linear_result()
        red, green, blue = (moments(result[..., channel])[1] for channel in range(3))
        assert green == pytest.approx((place - 0.5, 0), abs=1e-5)
        assert red - green == pytest.approx(green * 0.005, abs=1e-4)
        assert blue - green == pytest.approx(green * -0.005, abs=1e-4)


def test_aberration_leaves_no_fringe_on_the_frame(show):
    scaena.set_lens("neutral", aberration=1)
    assert np.abs(flare(show, np.full((270, 480, 3), 0.5))).max() < 1e-5


@pytest.mark.quick
def test_neutral_changes_nothing(scene, show):
    scaena.set_lens("neutral")
    assert np.abs(flare(show, light(SMALL) + 0.25)).max() < 2e-5
    assert scene.view_settings.view_transform == "AgX"
