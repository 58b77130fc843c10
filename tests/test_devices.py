"""The choice of a GPU, from simulated cards that go through Cycles' own preferences."""

import bpy
import pytest
from batch_scenes import save_slider

from scaena import ScaenaError
from scaena.batch.session import WorkerSession
from scaena.batch.tasks import Task
from scaena.core.shot import Shot
from scaena.scene.render import devices

pytestmark = [
    pytest.mark.smoke,
    pytest.mark.skipif(bpy.app.version < (5, 3), reason="Blender 5.2 lists no card whose driver is too old"),
]


@pytest.fixture
def plug_in(monkeypatch):
    """Takes cards as their name, their backend and whether their driver is new enough."""
    import _cycles  # It exists only once bpy is loaded.

    (cpu,) = _cycles.available_devices("NONE")

    def plug(*cards):
        rows = [(name, kind, f"{kind}_{name}", *cpu[3:8], is_new, *cpu[9:]) for name, kind, is_new in cards]
        monkeypatch.setattr(_cycles, "available_devices", lambda kind: (cpu, *(r for r in rows if r[1] == kind)))
        devices._cards.cache_clear()

    monkeypatch.setattr(_cycles, "get_device_types", lambda: (True,) * 6)
    yield plug
    devices._cards.cache_clear()


def test_a_card_with_an_old_driver_is_not_claimed(scene, plug_in):
    plug_in(("Old", "OPTIX", False), ("Old", "CUDA", False))
    assert (devices.use_gpu(scene), scene.cycles.device) == ("", "CPU")
    assert devices.outdated_drivers(scene) == "The driver of Old is too old for this Blender"


@pytest.mark.parametrize(
    ("cards", "backend"),
    [
        ([("Good", "OPTIX", False), ("Good", "CUDA", True)], "CUDA"),
        ([("Old", "OPTIX", False), ("Old", "CUDA", False), ("Good", "HIP", True)], "HIP"),
        ([("Old", "HIP", False), ("Good", "HIP", True), ("Slower", "ONEAPI", True)], "HIP"),
    ],
)
def test_the_cards_that_are_named_are_those_that_cycles_uses(scene, plug_in, cards, backend):
    plug_in(*cards)
    assert (devices.use_gpu(scene), scene.cycles.device) == ("Good", "GPU")
    preferences = bpy.context.preferences.addons["cycles"].preferences
    assert (preferences.compute_device_type, preferences.get_num_gpu_devices()) == (backend, 1)
    assert [device.id for device in preferences.devices if device.use] == [f"{backend}_Good"]


def test_a_task_names_the_driver_that_keeps_it_off_the_gpu(plug_in, tmp_path, monkeypatch):
    monkeypatch.chdir(save_slider(tmp_path / "a.blend").parent)
    plug_in(("Old", "CUDA", False))

    def run(device):
        return WorkerSession(lambda **_: None).answer(
            "run", Task(str(tmp_path), "a.png", Shot("a.blend"), device=device)
        )

    with pytest.raises(ScaenaError, match="The driver of Old is too old"):
        run("gpu")
    assert not (tmp_path / "a.png").exists()
    outcome = run("auto")
    assert outcome["device"] == "CPU"
    assert outcome["warnings"] == ["Rendered on the CPU. The driver of Old is too old for this Blender"]
    assert run("cpu")["warnings"] == []
