import json
import random
import struct

import bpy
import numpy as np
import pytest
from helpers import add_camera, block_counts, render, save_and_reload
from plaque_checks import FONTS, assert_solid, bounds, patches, relief, triangle_count

import scaena
from scaena import ScaenaError, ScaenaWarning
from scaena.scene.meshes import read
from scaena.scene.plaques import compiled
from scaena.scene.plaques.capitals import CAPITALS
from scaena.scene.plaques.glyphs import Glyph, drawn
from scaena.scene.plaques.planar import area
from scaena.scene.plaques.settings import MAX_CHARACTERS, STYLES

MONO = FONTS / "DejaVuSansMono.woff2"


@pytest.fixture
def cut():
    """A plaque in a plain material, and without wear unless it is asked for."""
    clay = bpy.data.materials.new("Clay")
    return lambda text, **options: scaena.add_plaque(text, **{"material": clay, "wear": 0} | options)


def points(ob):
    return np.array([vertex.co for vertex in ob.data.vertices])


@pytest.mark.smoke
@pytest.mark.parametrize("style", STYLES)
def test_one_solid_with_clean_counters(cut, style):
    assert_solid(scaena.add_plaque("SPQR·ABO8", style=style))
    heights, _ = relief(cut("SPQR·ABO8", style=style, letter_height=0.2, tracking=0.1), step=0.005)
    # The field, and the counters of Q, R, A, B (two), O and 8 (two). The bowl of a Roman P is open.
    assert sum(size > 12 for size in patches(heights == 0)) == 9
    extreme = heights.max() if style == "tablet" else -heights.min()
    assert 0.01 < extreme < 0.02


def test_random_texts_are_solids(cut):
    chance = random.Random(7)
    alphabet = "".join(CAPITALS) + "   \nabgéÅçñßøΩλЖя漢字あ한@%#*€"
    for _ in range(36):
        options = {
            "style": chance.choice(STYLES),
            "wear": chance.choice([0, 0.4, 1]),
            "tracking": chance.choice([0, 0, -0.3, -0.12]),
            "line_spacing": chance.choice([1.5, 0.8]),
            "detail": chance.choice([0.25, 1, 1, 2]),
            "depth": chance.uniform(0.2, 2),
            "seed": chance.randrange(100),
        }
        assert_solid(cut("Q" + "".join(chance.choices(alphabet, k=chance.randint(0, 9))), **options))


@pytest.mark.quick
def test_a_stem_is_a_square_v(cut):
    heights, _ = relief(cut("I", style="tag", letter_height=0.1), step=0.0007)
    section = heights[len(heights) // 2]
    section = section[section < 0]
    assert len(section) * 0.0007 == pytest.approx(0.01, abs=0.001)
    assert section.min() == pytest.approx(-0.005, abs=0.0005)
    assert np.median(np.abs(np.diff(section))) / 0.0007 == pytest.approx(1, abs=0.08)


def test_strokes_are_thick_and_thin_and_end_in_serifs(cut):
    ink = relief(cut("H", style="tag", letter_height=0.1), step=0.001)[0] < 0
    rows = np.flatnonzero(ink.any(axis=1))
    stems, feet, bar = ink[rows[75]].sum(), ink[rows[-2]].sum(), ink[:, ink.shape[1] // 2].sum()
    assert stems / 2 > 1.5 * bar
    assert feet > 2 * stems


def test_letters_that_overlap_are_cut_as_one(cut):
    heights, _ = relief(cut("HH", style="tag", tracking=-0.3), step=0.0015)
    assert len(patches(heights < 0)) == 1
    assert sum(size > 12 for size in patches(heights == 0)) == 1 + (heights[len(heights) // 3] == 0).any()


@pytest.mark.quick
def test_pairs_are_kerned(cut):
    width = {text: cut(text).dimensions.x for text in ("AV", "AA", "VV")}
    assert width["AV"] < (width["AA"] + width["VV"]) / 2 - 0.01


@pytest.mark.parametrize("text", ["SENATVS·POPVLVSQVE·ROMANVS·IMP·CAESARI·D", "SPQR" * 10, "Q" * 40, "&" * 40])
def test_forty_characters_keep_to_the_budget(text):
    assert triangle_count(scaena.add_plaque(text)) < 20_000


@pytest.mark.parametrize(
    ("typed", "plain", "options"),
    [
        ("\ufeff\r\n ave \t roma\r\nvale\r\n\r\n", "AVE ROMA\nVALE", {}),
        ("E\u0301", "É", {}),
        ("Julius  Augustus · ii", "IVLIVS·AVGVSTVS·II", {"classical": True}),
    ],
)
def test_spellings_that_give_the_same_plaque(cut, typed, plain, options):
    assert np.array_equal(points(cut(typed, **options)), points(cut(plain)))


@pytest.mark.smoke
@pytest.mark.parametrize(("text", "pieces", "counters"), [("É", 2, 0), ("Φ", 1, 2), ("Я", 1, 1), ("回", 2, 2)])
def test_other_characters_come_from_blenders_fonts(cut, text, pieces, counters):
    heights, _ = relief(cut(text, style="tag", letter_height=0.1), step=0.0012)
    assert sum(size > 12 for size in patches(heights < 0)) == pieces
    assert sum(size > 12 for size in patches(heights == 0)) == counters + 1


def test_a_font_file_keeps_its_case_and_its_widths(cut):
    narrow, wide = (cut(f"H{middle * 4}H", font=MONO) for middle in "om")
    assert narrow.dimensions.x == pytest.approx(wide.dimensions.x, rel=0.05)
    ink = relief(cut("o", font=MONO, style="tag", letter_height=0.1), step=0.002)[0] < 0
    assert ink.any(axis=1).sum() * 0.002 == pytest.approx(0.079, abs=0.004)
    assert not bpy.data.fonts and not bpy.data.curves
    with pytest.warns(ScaenaWarning, match="lacks 漢"):
        assert_solid(cut("a漢", font=MONO))


@pytest.mark.parametrize(
    "text",
    ["שלום", "Via سلام", "नमस्ते", "น้ำ", "བོད", "ᠮᠣᠩ", "ꦗꦮꦶ", "\u1112\u119e", "\u202eABC", "T\u0361S", "🇮🇹", "👩\u200d🔧"],
)
def test_text_that_needs_shaping_is_refused(cut, text):
    plaque = cut("ROMA")
    before = block_counts()
    with pytest.raises(ScaenaError, match=r"Cannot carve U\+.* from the left"):
        scaena.add_plaque(text)
    with pytest.raises(ScaenaError, match="Cannot carve"):
        scaena.change_plaque(plaque, text=text)
    assert (scaena.plaque_settings(plaque)["text"], block_counts()) == ("ROMA", before)


@pytest.mark.parametrize("text", ["Vie\u0323\u0302t", "\u1112\u1161\u11ab", "か\u3099", "١٢٣", "A\u200fB"])
def test_text_that_only_looks_as_if_it_needed_shaping_is_cut(cut, text):
    assert_solid(cut(text))


def test_alignment(cut):
    def short_line(align):
        ink = relief(cut("MMM\nI", align=align, style="tag"))[0] < 0
        return np.nonzero(ink[len(ink) * 2 // 3 :])[1].mean() / ink.shape[1]

    assert [short_line(align) for align in ("left", "center", "right")] == pytest.approx([0.14, 0.5, 0.86], abs=0.04)


def test_text_fits_the_slab_and_the_slab_the_text(cut):
    assert cut("ROMA", letter_height=0.4).dimensions.x == pytest.approx(2 * cut("ROMA").dimensions.x)
    assert cut("ROMA", width=3, style="tablet").dimensions.x == pytest.approx(3)
    assert cut("ROMA", height=0.7).dimensions.z == pytest.approx(0.7)
    rows = {}
    for wrap in (True, False):
        plaque = cut("VENI VIDI VICI", width=1, height=1, wrap=wrap)
        assert plaque.dimensions.xz[:] == pytest.approx((1, 1))
        inked = (relief(plaque, step=0.006)[0] < 0).any(axis=1, keepdims=True)
        assert not inked[0] and not inked[-1]
        rows[wrap] = patches(inked)
    assert (len(rows[True]), len(rows[False])) == (3, 1)
    assert min(rows[True]) > 1.3 * rows[False][0]


def test_paint_is_in_the_letters_only(cut):
    heights, slots = relief(cut("OI", letters="red", style="tag", letter_height=0.1), step=0.002)
    assert slots[heights < -0.0005].all()
    assert not slots[heights == 0].any()


def test_a_saved_plaque_renders_red_letters_on_pale_stone(scene, tmp_path):
    scaena.add_plaque("HO", letters="red", style="tag", width=1)
    add_camera((0, -5, 0), (np.pi / 2, 0, 0), 0.8)
    scene.world = bpy.data.worlds.new("White")
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (1, 1, 1, 1)
    save_and_reload(tmp_path / "plaque.blend")
    pixels = render((96, 48))
    red = pixels[..., 0] > 2 * pixels[..., 1]
    assert 0.08 < red.mean() < 0.3
    stone, paint = np.median(pixels[~red], axis=0), np.median(pixels[red], axis=0)
    assert stone[1] > max(0.4, 4 * paint[1])
    assert stone[2] > 0.6 * stone[0]


def test_gltf_has_the_letters_as_geometry(cut, tmp_path):
    plaque = cut("SPQR", letters="bare")
    scaena.export_gltf(tmp_path / "plaque.glb")
    data = (tmp_path / "plaque.glb").read_bytes()
    gltf = json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])
    indices = [gltf["accessors"][part["indices"]]["count"] for mesh in gltf["meshes"] for part in mesh["primitives"]]
    assert sum(indices) == 3 * triangle_count(plaque)
    depth = relief(plaque)[0].min()
    bpy.ops.import_scene.gltf(filepath=str(tmp_path / "plaque.glb"))
    assert relief(bpy.context.selected_objects[0])[0].min() == pytest.approx(depth, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "needs some text"),
        (" \r\n\u200b", {}, "needs some text"),
        ("\u2800", {}, "needs some text"),
        ("I" * (MAX_CHARACTERS + 1), {}, "at most 2,000 characters"),
        ("A" + "\u0301" * 900, {}, "at most 6 accents"),
        (None, {}, "text must be text"),
        ("A\u0378", {}, "No font has U\\+0378"),
        ("A\0", {}, "No font has U\\+0000"),
        ("A", {"font": "absent.ttf"}, "Cannot read .*absent.ttf"),
        ("A", {"font": "prose.ttf"}, "prose.ttf: it is not a font"),
        ("A", {"material": "marbel"}, "did you mean 'marble'"),
        ("A", {"colour": "red"}, "Unknown parameter 'colour'"),
        ("A", {"width": 0.001}, "too small"),
        ("A", {"district": 3}, "A district is a collection"),
        ("A", {"wall": "Wall"}, "is no wall"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_bad_input_is_refused_and_changes_nothing(text, options, message, tmp_path, monkeypatch, cut):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "prose.ttf").write_text("Not a font")
    plaque = cut("I")
    before = block_counts(), len(bpy.data.fonts), scaena.plaque_settings(plaque), triangle_count(plaque)
    with pytest.raises(ScaenaError, match=message):
        scaena.add_plaque(text, **options)
    with pytest.raises(ScaenaError, match=message):
        scaena.change_plaque(plaque, text=text, **options)
    assert (block_counts(), len(bpy.data.fonts), scaena.plaque_settings(plaque), triangle_count(plaque)) == before


def test_a_change_equals_a_new_plaque_and_spares_a_copy(cut, scene):
    plaque = cut("ROMA", wear=0.5, location=(1, 2, 3))
    scene.collection.objects.link(copy := plaque.copy())
    before = points(copy)
    scaena.change_plaque(plaque, text="OSTIA", letters="gilded")
    assert np.array_equal(points(plaque), points(cut("OSTIA", wear=0.5)))
    assert np.array_equal(points(copy), before)
    assert [material.name for material in plaque.data.materials] == ["Clay", "Plaque Gilded"]
    assert np.mean(bounds(plaque), axis=0)[::2] == pytest.approx((1, 3))
    scaena.change_plaque(plaque, letters="bare")
    assert [material.name for material in bpy.data.materials] == ["Clay"]


def test_the_compiled_capitals_match_their_drawings():
    """If not, run tools/compile_capitals.py."""
    for character in CAPITALS:
        fresh, (loops, (ridge, _)) = drawn(character, None, 1.0), compiled.entry(character)
        assert sorted(map(area, loops)) == pytest.approx(sorted(map(area, fresh.loops)), abs=1e-3), character
        assert Glyph(loops).bounds == pytest.approx(fresh.bounds, abs=2e-3), character
        assert ridge[:, 2].max() == pytest.approx(fresh.ridges(1.0)[0][:, 2].max(), abs=2e-3), character


@pytest.mark.parametrize(("text", "style"), [("QUAY\nJOVE\nROMA\nÉPÉE", "architrave"), ("VIA APPIA NOVA", "tablet")])
def test_a_text_that_is_cut_in_strips_has_the_same_shape(text, style, monkeypatch):
    def cut():
        ob = scaena.add_plaque(text, style=style, material=bpy.data.materials.new("Plain"))
        assert_solid(ob)
        normals, areas = read(ob.data.polygons, "normal", 3), read(ob.data.polygons, "area")
        return len(ob.data.vertices), (areas @ abs(normals), np.ptp(read(ob.data.vertices, "co", 3), axis=0))

    count, whole = cut()
    monkeypatch.setattr("scaena.scene.plaques.relief.STRIP", 400)
    more, strips = cut()
    assert more >= count + 8
    assert np.allclose(strips, whole, rtol=1e-4)
