"""What tells one tree or shrub from another. Lengths are metres, on a grown plant of the usual height."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from .shapes import DIAMOND, NEEDLE, Outline

SEASONS = ("in-leaf", "autumn", "bare")

LOBED: Outline = ((0.3, 0.24), (0.2, 0.34), (0.5, 0.52), (0.28, 0.62), (0.4, 0.82))
OVAL: Outline = ((0.45, 0.28), (0.42, 0.66))
PALMATE: Outline = ((0.24, -0.14), (0.52, 0.06), (0.33, 0.22), (0.46, 0.52), (0.17, 0.55))


@dataclass(frozen=True)
class Sprig:
    """A twig with side shoots, which runs along +Y and has +Z toward the light."""

    length: float
    shoots: int
    leaves: int  # On each shoot.
    outline: Outline
    leaf_length: float
    slimness: float  # A leaf's width, as a share of its length.
    fan: float = 0.8  # Radians between a side shoot and the twig.
    splay: float = 0.9  # Radians between a leaf and its shoot.
    flatness: float = 0.5  # 1 keeps all in one plane, and 0 sets the leaves all around the shoots.
    bare: float = 0.15  # The share of a shoot that has no leaves.
    underside: tuple[float, float, float] = (1.35, 1.2, 0.9)  # The palest leaves, as a factor.
    blossom: str = ""


@dataclass(frozen=True)
class Species:
    height: float
    girth: float  # The trunk's radius.
    clear: float  # The share of the height that is below the crown.
    profile: tuple[float, ...]  # The crown's radius, from its foot to its top.
    lobes: int  # Clumps of leaves.
    lobe: tuple[float, float]  # The radius of one, level and upright.
    sprigs: int
    sprig: Sprig
    greens: tuple[str, str]  # Of old leaves, and of new.
    bark: Mapping[str, object] = field(default_factory=dict)
    limbs: int = 0  # So many carry the lobes. With 0, each lobe is a bough of its own on the trunk.
    leader: float = 0.97  # The share of the height at which the trunk ends.
    lowest: float = 0.0  # No limb leaves the trunk below this share of the height.
    rise: float = 0.6  # Metres that a limb climbs for each that it reaches out.
    sweep: float = 0.0  # How far a lobe reaches back toward the trunk, as a share of the crown's radius.
    droop: float = 0.0
    crooked: float = 0.3
    ragged: float = 0.25  # How far lobes stray from the crown's outline.
    upright: float = 0.2  # How strongly sprigs point up.
    flare: float = 0.5
    flutes: float = 0.1
    autumn: tuple[str, ...] = ()  # The colours that its leaves turn. An evergreen has none.
    moss: int = 0  # Hanging beards.


_OAK = Species(
    height=12.0, girth=0.5, clear=0.3, profile=(5.0, 6.1, 6.3, 6.1, 5.5, 4.2, 0.0), lobes=84, lobe=(1.05, 0.7),
    sprigs=2200, sprig=Sprig(0.48, 4, 7, LOBED, 0.175, 0.66, flatness=0.3, bare=0.35),
    greens=("#3a4f24", "#5a7030"), limbs=6, leader=0.42, lowest=0.2, rise=0.7, crooked=0.55,
    autumn=("#5c622a", "#8f7a30", "#946330", "#6f4a2a"),
    bark={"ridge_width": 0.06, "outer": "#6f685b"},
)  # fmt: skip
_LAUREL = Species(
    height=1.5, girth=0.035, clear=0.04, profile=(0.75, 0.98, 1.02, 0.95, 0.75, 0.0), lobes=26, lobe=(0.26, 0.22),
    sprigs=520, sprig=Sprig(0.22, 3, 7, OVAL, 0.07, 0.5, flatness=0.3), greens=("#33502a", "#5d7d35"), limbs=7,
    leader=0.05, rise=2.0, upright=0.5, ragged=0.3, autumn=("#58662e", "#8c7632", "#85492c", "#6a3226"),
    bark={"ridge_width": 0.012, "furrows": 0.2},
)  # fmt: skip

TREES = {
    "oak": _OAK,
    "cypress": Species(
        height=12.0, girth=0.2, clear=0.04, profile=(0.55, 1.0, 1.08, 1.02, 0.88, 0.7, 0.44, 0.03), lobes=130,
        lobe=(0.27, 0.72), sprigs=2500, sprig=Sprig(0.42, 7, 6, DIAMOND, 0.11, 0.26, 0.45, 0.45, 0.3, 0.05),
        greens=("#2c4024", "#4b602c"), rise=2.2, crooked=0.06, ragged=0.16, upright=2.4, flutes=0.25,
        bark={"ridge_width": 0.025, "outer": "#7a6c5c", "scales": 0.1},
    ),
    "stone-pine": Species(
        height=14.0, girth=0.36, clear=0.76, profile=(6.4, 6.7, 5.9, 4.4, 0.0), lobes=70, lobe=(1.05, 0.5),
        sprigs=3000, sprig=Sprig(0.4, 4, 16, NEEDLE, 0.24, 0.11, 0.7, 0.75, 0.0, 0.55),
        greens=("#37502a", "#5c7633"), limbs=7, leader=0.66, lowest=0.52, rise=0.8, crooked=0.28, ragged=0.16,
        upright=0.9, flare=0.25, bark={"variant": "pine"},
    ),
    "olive": Species(
        height=5.5, girth=0.3, clear=0.38, profile=(2.4, 3.0, 3.1, 2.9, 2.2, 0.0), lobes=48, lobe=(0.58, 0.5),
        sprigs=2200, sprig=Sprig(0.44, 3, 16, DIAMOND, 0.1, 0.28, 0.55, 0.7, 0.1, 0.1, (1.9, 1.8, 2.3)),
        greens=("#4a5838", "#6f7d52"), limbs=4, leader=0.27, lowest=0.18, rise=1.2, crooked=0.7, ragged=0.34,
        upright=0.3, flare=0.7, flutes=0.55, bark={"outer": "#80796b", "ridge_width": 0.035, "lichen": 0.3},
    ),
    "fir": Species(
        height=17.0, girth=0.27, clear=0.1, profile=(3.3, 3.4, 2.8, 2.15, 1.5, 0.85, 0.05), lobes=135,
        lobe=(0.6, 0.13), sprigs=2700, sprig=Sprig(0.6, 9, 11, DIAMOND, 0.115, 0.3, 0.85, 0.75, 0.9, 0.0),
        greens=("#243726", "#405832"), rise=-0.3, sweep=0.36, droop=0.42, crooked=0.05, ragged=0.24, upright=-0.4,
        bark={"variant": "pine", "outer": "#6d6258", "ridge_width": 0.04},
    ),
    "bald-cypress": Species(
        height=17.0, girth=0.42, clear=0.3, profile=(3.8, 5.0, 4.9, 4.7, 4.5, 3.8, 1.2), lobes=54, lobe=(1.0, 0.4),
        sprigs=2300, sprig=Sprig(0.55, 6, 13, DIAMOND, 0.125, 0.26, 0.8, 0.95, 0.65), greens=("#455c2a", "#6f8638"),
        leader=0.93, rise=0.3, sweep=0.14, droop=0.1, crooked=0.3, ragged=0.45, upright=-0.15, flare=2.0,
        flutes=0.6, autumn=("#6c6c32", "#946c34", "#8c5632", "#70432c"), moss=190,
        bark={"outer": "#7f7364", "inner": "#5c4636", "ridge_width": 0.035, "scales": 0.08, "furrows": 0.6},
    ),
}  # fmt: skip
SHRUBS = {
    "laurel": _LAUREL,
    "oleander": replace(
        _LAUREL, height=2.2, profile=(0.65, 1.05, 1.25, 1.3, 1.05, 0.0), lobe=(0.28, 0.34), upright=1.0, autumn=(),
        sprig=Sprig(0.3, 3, 8, DIAMOND, 0.13, 0.2, 0.5, 0.8, 0.0, blossom="#e08aa0"), greens=("#39512f", "#5b7441"),
    ),
    "broom": replace(
        _LAUREL, height=1.2, profile=(0.45, 0.8, 0.9, 0.75, 0.0), lobe=(0.2, 0.22), upright=1.3, autumn=(),
        sprig=Sprig(0.32, 5, 5, NEEDLE, 0.17, 0.05, 0.35, 0.3, 0.0, blossom="#e5bd2a"), greens=("#455a2e", "#6a7e3a"),
    ),
}  # fmt: skip
SPECIES = TREES | SHRUBS
IVY = Sprig(0.26, 2, 4, PALMATE, 0.085, 1.05, 1.0, 1.0, 0.92, 0.1, (1.5, 1.35, 0.9))
