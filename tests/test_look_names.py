"""The objects that a saved look names are those objects, and no others."""

import pytest
from helpers import add
from look_scenes import PLAIN

import scaena
from scaena import ScaenaError


def blocks(*names):
    found = {name: add("cube", size=3, location=(4 * place, 0, 1.5)) for place, name in enumerate(names)}
    for name, ob in found.items():
        ob.name = name
    return found


def undressed(objects):
    return {name for name, ob in objects.items() if not ob.active_material}


@pytest.mark.quick
def test_a_saved_name_is_no_pattern_and_keeps_its_case(tmp_path):
    kept = {"*", "Wall*", "Block", 'A "b" \\ [c]?'}
    objects = blocks(*sorted(kept), "Wall 2", "BLOCK")
    for name in kept:
        scaena.set_role(objects[name], "keep")
    scaena.apply_look("golden-hour", **PLAIN)
    scaena.save_look(tmp_path / "mine.toml")
    scaena.remove_look()
    for ob in objects.values():
        scaena.set_role(ob, "auto")
    scaena.apply_look(tmp_path / "mine.toml")
    assert undressed(objects) == kept


def test_object_is_still_a_pattern_in_any_case(tmp_path):
    objects = blocks("Wall*", "wall 2", "Block", "BLOCK", "Tower")
    rules = "".join(f'[[assign]]\nrole = "keep"\nobject = "{pattern}"\n' for pattern in ("Wall*", "block"))
    (tmp_path / "old.toml").write_text(f'format = 1\nextends = "golden-hour"\n{rules}')
    scaena.apply_look(tmp_path / "old.toml", **PLAIN)
    assert undressed(objects) == objects.keys() - {"Tower"}


def test_a_rule_with_a_name_and_a_pattern_is_refused():
    with pytest.raises(ScaenaError, match="not both"):
        scaena.apply_look("golden-hour", assign=[{"role": "keep", "name": "Wall", "object": "W*"}])
