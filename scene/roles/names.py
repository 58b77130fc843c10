"""Reads roles in the names of objects and materials."""

import re
import unicodedata
from functools import lru_cache

import bpy

from ...presets import ROLES

# A face's role as a number. NONE has no role, but a look may still wet it; KEEP is left out altogether.
CODES = {role: code for code, role in enumerate((*ROLES, "none", "keep"))}
WALL, ROOF, GROUND, COLUMN, FACADE, ROAD, CLIFF, WATER, METAL, VEHICLE, GLASS = range(11)
WINDOW, LAMP, NEON, HEADLIGHT, TAILLIGHT = range(11, 16)
TERRAIN, PAVEMENT, MARKING, TOWER, STAIRS, INTERIOR, HEARTH, BEAM, AWNING = range(23, 32)
TREE, SHRUB, HEDGE, SIGN, PROP, TABLE, TYRE = range(32, 39)
DECK, FENCE, BOAT, BOLLARD, STONEWORK, OPENING, TEXTILE = range(39, 46)
NONE, KEEP = CODES["none"], CODES["keep"]
SIGNAL = len(CODES)  # A traffic light. Only a whole object is one; its faces get other roles.

# Whole words in English, German, French, Spanish and Italian, without accents.
_WORDS = {
    WALL: "wall masonry stone brick chimney wand mauer mur muro pared parete",
    ROOF: "roof rooftop roofing dach toit tejado techo tetto",
    GROUND: "ground floor boden sol suelo",
    PAVEMENT: "paving pavement sidewalk kerb curb plaza quay gehweg trottoir acera pavimento marciapiede",
    TERRAIN: "terrain landscape land hill grass lawn meadow gelande wiese rasen pelouse terreno cesped prato",
    TOWER: "tower turret belfry turm torre",
    STAIRS: "stair staircase stairway step ramp treppe escalier escalera scala",
    INTERIOR: "room interior ceiling zimmer",
    HEARTH: "hearth fireplace kamin cheminee chimenea camino",
    BEAM: "beam rafter mast pile mullion transom balken poutre viga trave",
    AWNING: "awning parasol markise toldo",
    TREE: "tree forest cypress pine oak baum baume arbre arbol arbole albero alberi",
    SHRUB: "bush bushe shrub reed busch buisson arbusto cespuglio",
    HEDGE: "hedge crop hecke haie seto siepe",
    SIGN: "sign billboard schild enseigne letrero insegna",
    PROP: "prop crate barrel bench stool dumpster hydrant kiste fass caisse tonneau caja barril",
    TABLE: "table desk counter tisch mesa tavolo",
    DECK: "deck jetty boardwalk steg ponton",
    FENCE: "fence zaun cloture valla recinto",
    BOAT: "boat barge dinghy bateau barca",
    BOLLARD: "bollard poller",
    STONEWORK: "grave gravestone tombstone tomb altar statue grabstein tombe tumba",
    TEXTILE: "rug carpet mattress pillow blanket cushion curtain teppich tapis alfombra tappeto",
    OPENING: "door shutter tur puerta",
    TYRE: "wheel tire tyre reifen roue pneu rueda ruota",
    COLUMN: "column pillar saule saeule colonne columna colonna",
    FACADE: "facade building house shop skyscraper apartment haus gebaude maison immeuble batiment casa edificio",
    ROAD: "road street asphalt highway tarmac strasse straße rue route calle carretera strada",
    CLIFF: "cliff rock boulder crag mountain fels felsen klippe berg falaise rocher montagne roca montana roccia "
    "acantilado",
    WATER: "water sea ocean lake pond river wasser meer eau mer agua acqua",
    METAL: "metal iron steel pole railing pipe container metall eisen fer hierro ferro",
    VEHICLE: "car vehicle truck van bus taxi sedan suv hatchback police ambulance wagen voiture coche macchina",
    GLASS: "glass windshield windscreen glas verre vidrio vetro",
    WINDOW: "window pane fenster fenetre ventana finestra",
    LAMP: "lamp streetlight streetlamp lamppost lantern bulb lampe laterne lampadaire farola lampara lampione",
    NEON: "neon siren beacon lightbar emissive leuchtreklame",
    HEADLIGHT: "headlight headlamp scheinwerfer phare faro",
    TAILLIGHT: "taillight taillamp brakelight rucklicht",
    SIGNAL: "trafficlight stoplight ampel semaforo",
    NONE: "foliage leaf leave cloud person figure character player mannequin frame sill wolke nuage nube",
}
_ROLE_OF_WORD = {word: role for role, words in _WORDS.items() for word in words.split()}
# "Light" and "lamp" mean what the word beside them says.
_KINDS_OF_LIGHT = {
    HEADLIGHT: {"front", "head"},
    TAILLIGHT: {"back", "rear", "tail", "brake"},
    SIGNAL: {"traffic"},
    LAMP: {"street", "post", "pole"},
}
_LIGHTS = {"light", "lights", "lamp", "lamps"}
_EMERGENCY = {"police", "ambulance", "fire", "firetruck", "polizei", "policia", "polizia"}


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return tuple(word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+", plain))


def words(name: str) -> tuple[str, ...]:
    return _words(name.rstrip("0123456789"))  # Numbered copies then share an entry in the cache.


@lru_cache(maxsize=4096)
def _role_in(found: tuple[str, ...]) -> int | None:
    if "lamp" in found[:-1] and found[found.index("lamp") + 1] == "head":
        return LAMP
    if _LIGHTS.intersection(found):
        for role, kinds in _KINDS_OF_LIGHT.items():
            if kinds.intersection(found):
                return role
    roles = [_ROLE_OF_WORD.get(word, _ROLE_OF_WORD.get(word.removesuffix("s"))) for word in reversed(found)]
    last = next((role for role in roles if role is not None), None)
    return NEON if last == SIGN and NEON in roles else last


def named(name: str) -> int | None:
    """The role in a name. The last such word counts: a "roof garden wall" is a wall."""
    return _role_in(words(name))


def of_object(ob: bpy.types.Object) -> int | None:
    """The role in an object's name. Importers often leave the name of a car or a lamp on a parent."""
    role, parent = named(ob.name), ob.parent
    while parent and role in (None, GLASS, WINDOW):
        above = named(parent.name)
        if role is None and above in (VEHICLE, LAMP, SIGNAL, FACADE):
            return above
        if role is not None and above == VEHICLE:
            return GLASS
        parent = parent.parent
    return GLASS if role == WINDOW and VEHICLE in map(_ROLE_OF_WORD.get, words(ob.name)) else role


def of_material(material: bpy.types.Material | None, whole: int | None) -> int | None:
    """The role in a material's name, on an object whose own name says `whole`."""
    if material is None:
        return None
    role = named(material.name)
    if role in (None, LAMP) and _LIGHTS.intersection(words(material.name)):
        return {VEHICLE: NEON, SIGNAL: NEON, LAMP: LAMP}.get(whole or NONE, role)
    if role in (WINDOW, GLASS):
        return {VEHICLE: GLASS, LAMP: LAMP, FACADE: WINDOW, WINDOW: WINDOW}.get(whole or NONE, role)
    return None if role in (whole, SIGNAL) or (role, whole) == (GROUND, TERRAIN) else role


def has_beacons(ob: bpy.types.Object) -> bool:
    return bool(_EMERGENCY.intersection(words(ob.name)))
