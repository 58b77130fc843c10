import random

import pytest

from scaena import ScaenaError, presets
from scaena.core import parameters as p
from scaena.scene.looks.reading import read_look

KINDS = {
    "size": p.length(1.0, 0.1, 2.0, ""),
    "count": p.integer(1, 0, 2_000_000, ""),
    "on": p.switch(True, ""),
    "tint": p.color("#ffffff", ""),
    "way": p.choice("up", ("up", "down"), ""),
}


@pytest.mark.parametrize(
    ("name", "given", "value"),
    [
        ("size", "0.5", 0.5),
        ("count", "3", 3),
        ("count", 3.0, 3),
        ("on", "OFF", False),
        ("way", "Down", "down"),
        ("tint", "#FF0000", (1, 0, 0)),
        ("tint", "0.1,0.2,0.3", (0.1, 0.2, 0.3)),
    ],
)
def test_text_and_values_mean_the_same(name, given, value):
    assert p.checked(KINDS, {name: given}, "Test") == {name: value}


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("size", 3),
        ("size", "nan"),
        ("size", True),
        ("size", None),
        ("count", 1.5),
        ("count", 2_000_001),
        ("count", 10**400),
        ("on", 2),
        ("tint", "#12"),
        ("tint", (2, 0, 0)),
        ("way", "left"),
    ],
)
def test_a_bad_value_is_refused_by_name(name, given):
    with pytest.raises(ScaenaError, match=name):
        p.checked(KINDS, {name: given}, "Test")


@pytest.mark.quick
def test_any_text_gives_a_value_or_one_line():
    dice = random.Random(1)
    for _ in range(3000):
        text = "".join(dice.choices("01.,-e#fainp \n\0é", k=dice.randrange(9)))
        try:
            name = dice.choice(list(KINDS))
            value = p.checked(KINDS, {name: text}, "Test")[name]
            assert p.checked(KINDS, {name: value}, "Test")[name] == value
        except ScaenaError as error:
            assert "\n" not in str(error)


@pytest.mark.quick
def test_a_look_saved_on_windows_reads_the_same(tmp_path):
    text = presets.locate("look", "golden-hour").read_text()
    (path := tmp_path / "golden-hour.TOML").write_bytes(("\n\n" + text).replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_look(path, {}) == read_look("golden-hour", {})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[wal]", "did you mean 'wall'"),
        ("[wall]\nmaterial = 'travertin'", "did you mean 'travertine'"),
        ("[wall]\nmaterial = 'travertine'\ncourse_hight = 1", "did you mean 'course_height'"),
        ("[wall]\nmaterial = 'travertine'\nmoss = 1", "moss is an overlay"),
        ("[wall]\nseed = 1", "needs a material"),
        ("[sun]\nelevation = 200", "elevation must be a number from -10 to 90"),
        ("sun = 3", "must be a table"),
        ("[sun\n", "line 1"),
        ("format = 99", "format 99"),
        ("#" * 1_000_001, "at most"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_in_a_look_is_named(tmp_path, text, message):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(ScaenaError, match=message):
        read_look(path, {})
