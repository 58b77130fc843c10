"""`grade_image` must show a photograph as a viewer does. The files are put together here, byte by byte."""

import struct
import zlib

import numpy as np
import pytest
from helpers import block_counts, read_image
from lens_plates import decoded
from test_grade import read_levels, write_png

import scaena
from scaena import ScaenaError

# Each profile's red, green and blue in XYZ under D50, as its publisher's file has them.
SRGB = [(0.43607, 0.22249, 0.01392), (0.38515, 0.71687, 0.09708), (0.14307, 0.06061, 0.71410)]
P3 = [(0.51512, 0.24120, -0.00105), (0.29198, 0.69225, 0.04189), (0.15710, 0.06657, 0.78407)]
ADOBE = [(0.60974, 0.31111, 0.01947), (0.20528, 0.62567, 0.06087), (0.14919, 0.06322, 0.74457)]
P3_TO_REC709 = np.array([[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]])
ADOBE_TO_REC709 = np.array([[1.3983, -0.3983, 0], [0, 1, 0], [0, -0.0429, 1.0429]])


def fixed(*values):
    return struct.pack(f">{len(values)}i", *(round(value * 65536) for value in values))


SRGB_CURVE = b"para\0\0\0\0\0\3\0\0" + fixed(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
SRGB_TABLE = b"curv\0\0\0\0\0\0\4\0" + np.rint(decoded(np.linspace(0, 1, 1024)) * 65535).astype(">u2").tobytes()
GAMMA_22 = b"curv\0\0\0\0\0\0\0\1\2\x33\0\0"


def profile(colorants, curve, space=b"RGB "):
    tags = {
        name + b"XYZ": b"XYZ \0\0\0\0" + fixed(*xyz) for name, xyz in zip((b"r", b"g", b"b"), colorants, strict=False)
    }
    tags |= {name + b"TRC": curve for name in ((b"r", b"g", b"b") if colorants else (b"k",))}
    table, at = struct.pack(">I", len(tags)), 132 + 12 * len(tags)
    for name, data in tags.items():
        table, at = table + struct.pack(">4sII", name, at, len(data)), at + len(data)
    return (bytes(16) + space + b"XYZ " + bytes(12) + b"acsp").ljust(128, b"\0") + table + b"".join(tags.values())


def exif(orientation, order="<"):
    start = b"II" if order == "<" else b"MM"
    return start + struct.pack(f"{order}HIHHHIHHI", 42, 8, 1, 274, 3, 1, orientation, 0, 0)


def with_chunk(path, kind, data):
    chunk = struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    path.write_bytes(path.read_bytes()[:33] + chunk + path.read_bytes()[33:])
    return path


def with_profile(path, icc):
    return with_chunk(path, b"iCCP", b"Profile\0\0" + zlib.compress(icc))


def with_segments(path, *segments):
    added = b"".join(struct.pack(">BBH", 255, marker, len(data) + 2) + data for marker, data in segments)
    rest = path.read_bytes()[2:].replace(b"ICC_PROFILE", b"Overwritten")  # Blender 5.3 embeds one of its own.
    path.write_bytes(b"\xff\xd8" + added + rest)
    return path


def write_tiff(path, values, orientation=1):
    """`values` are from the top row down, as bytes or as floats."""
    height, width, channels = values.shape
    tags = {256: width, 257: height, 258: values.itemsize * 8, 262: 2, 273: 8, 274: orientation, 277: channels}
    tags |= {279: values.nbytes, 339: 3 if values.dtype.kind == "f" else 1}
    entries = b"".join(struct.pack("<HHIHH", tag, 3, 1, value, 0) for tag, value in tags.items())
    head = struct.pack("<2sHI", b"II", 42, 8 + values.nbytes)
    path.write_bytes(head + values.tobytes() + struct.pack("<H", len(tags)) + entries + bytes(4))
    return path


def graded(source, name="out.png", **values):
    """Levels from the top row down."""
    before = block_counts()
    scaena.grade_image(source, source.with_name(name), **values)
    assert block_counts() == before
    return read_levels(source.with_name(name))[::-1]


def encoded(values):
    return np.where(values < 0.0031308, values * 12.92, 1.055 * np.maximum(values, 0) ** (1 / 2.4) - 0.055) * 255


PICTURE = np.random.default_rng(0).integers(0, 256, (6, 10, 4))  # From the top row down.
MUTED = np.random.default_rng(0).integers(100, 156, (6, 10, 3))
# What a viewer does for each orientation of EXIF 2.32.
UPRIGHT = {
    2: np.fliplr,
    3: lambda rows: np.rot90(rows, 2),
    4: np.flipud,
    5: lambda rows: np.fliplr(np.rot90(rows, -1)),
    6: lambda rows: np.rot90(rows, -1),
    7: lambda rows: np.fliplr(np.rot90(rows, 1)),
    8: lambda rows: np.rot90(rows, 1),
}


@pytest.mark.parametrize("orientation", UPRIGHT)
def test_a_photo_comes_out_upright_with_its_alpha(tmp_path, orientation):
    source = with_chunk(
        write_png(tmp_path / "in.png", PICTURE[::-1]), b"eXIf", exif(orientation, "<>"[orientation % 2])
    )
    assert (graded(source) == UPRIGHT[orientation](PICTURE)).all()
    tiff = write_tiff(tmp_path / "in.tif", PICTURE[..., :3].astype("u1"), orientation)
    assert (graded(tiff)[..., :3] == UPRIGHT[orientation](PICTURE[..., :3])).all()


@pytest.mark.smoke
@pytest.mark.quick
def test_a_portrait_jpeg_in_display_p3(tmp_path):
    plain = graded(write_png(tmp_path / "in.png", MUTED[::-1]), "photo.jpg")[..., :3]
    icc = profile(P3, SRGB_CURVE)
    halves = [(0xE2, b"ICC_PROFILE\0\2\2" + icc[100:]), (0xE2, b"ICC_PROFILE\0\1\2" + icc[:100])]
    source = with_segments(tmp_path / "photo.jpg", (0xE1, b"Exif\0\0" + exif(6)), *halves)
    wanted = encoded(decoded(np.rot90(plain, -1) / 255) @ P3_TO_REC709.T)
    assert abs(graded(source)[..., :3] - wanted).max() < 0.6
    assert graded(source, "night.jpg", lens="night").shape[:2] == (10, 6)
    graded(source, "same.jpg")
    assert (tmp_path / "same.jpg").read_bytes() == source.read_bytes()


def test_a_webp_photo_comes_out_upright(tmp_path):
    graded(write_png(tmp_path / "in.png", MUTED[::-1]), "in.webp")
    data = (tmp_path / "in.webp").read_bytes()
    pixels = data[(at := data.index(b"VP8L")) : at + 8 + (int.from_bytes(data[at + 4 : at + 8], "little") + 1) // 2 * 2]
    extended = b"VP8X" + struct.pack("<II", 10, 8) + (9).to_bytes(3, "little") + (5).to_bytes(3, "little")
    body = b"WEBP" + extended + pixels + b"EXIF" + struct.pack("<I", 26) + exif(8)
    (tmp_path / "in.webp").write_bytes(b"RIFF" + struct.pack("<I", len(body)) + body)
    assert (graded(tmp_path / "in.webp")[..., :3] == np.rot90(MUTED)).all()


def test_each_frame_of_a_sequence_has_its_own_orientation(tmp_path):
    for frame, orientation in enumerate((6, 1, 3)):
        with_chunk(write_png(tmp_path / f"{frame}.png", PICTURE[::-1]), b"eXIf", exif(orientation))
    scaena.grade_image(tmp_path / "#.png", tmp_path / "out" / "#.png")
    for frame, turns in enumerate((-1, 0, 2)):
        assert (read_levels(tmp_path / "out" / f"{frame}.png")[::-1] == np.rot90(PICTURE, turns)).all()


@pytest.mark.parametrize("depth", [8, 16])
def test_a_turned_photo_is_graded_as_an_upright_one(tmp_path, depth):
    values = np.random.default_rng(1).integers(1, 2**depth, (16, 16, 4))
    upright = write_png(tmp_path / "upright.png", values, depth)
    turned = with_chunk(write_png(tmp_path / "turned.png", values[::-1], depth), b"eXIf", exif(4))
    for lens in ("neutral", "swamp"):
        results = []
        for source in (upright, turned):
            scaena.grade_image(source, tmp_path / "out.png", lens)
            assert (tmp_path / "out.png").read_bytes()[24] == depth
            results.append(read_image(tmp_path / "out.png"))
        assert abs(np.subtract(*results)).max() < 1.01 / 255


def test_adobe_rgb_is_converted_and_what_srgb_lacks_is_named(tmp_path):
    source = with_profile(write_png(tmp_path / "in.png", MUTED[::-1]), profile(ADOBE, GAMMA_22))
    assert abs(graded(source)[..., :3] - encoded((MUTED / 255) ** 2.2 @ ADOBE_TO_REC709.T)).max() < 0.6
    assert not scaena.grade_image(source, tmp_path / "out.png").warnings
    vivid = with_profile(write_png(tmp_path / "in.png", np.full((4, 4, 3), (0, 255, 0))), profile(ADOBE, GAMMA_22))
    assert scaena.grade_image(vivid, tmp_path / "out.png").warnings == ["Colours that sRGB lacks were clipped"]


@pytest.mark.parametrize("curve", [SRGB_CURVE, SRGB_TABLE], ids=["formula", "table"])
def test_an_srgb_profile_changes_nothing(tmp_path, curve):
    source = with_profile(write_png(tmp_path / "in.png", PICTURE[::-1]), profile(SRGB, curve))
    assert (graded(source) == PICTURE).all()


def test_grey_profiles_and_a_stated_gamma_are_heeded(tmp_path):
    grey = with_profile(write_png(tmp_path / "in.png", np.full((4, 4, 1), 20)), profile([], GAMMA_22, b"GRAY"))
    assert graded(grey)[0, 0, :3].tolist() == [12] * 3
    for stated, level in ((100_000, 137), (45_455, 64)):
        source = with_chunk(write_png(tmp_path / "in.png", np.full((4, 4, 3), 64)), b"gAMA", stated.to_bytes(4))
        assert graded(source)[0, 0, 0] == level


def test_a_float_tiff_is_scene_linear(tmp_path):
    source = write_tiff(tmp_path / "in.tif", np.full((4, 4, 3), (8.0, 0.18, 0.02), "<f4"))
    scaena.grade_image(source, tmp_path / "linear.exr")
    assert read_image(tmp_path / "linear.exr")[0, 0, :3] == pytest.approx((8.0, 0.18, 0.02), rel=1e-3)
    assert abs(graded(source) - graded(tmp_path / "linear.exr")).max() <= 1


@pytest.mark.parametrize(
    ("kind", "data", "message"),
    [
        (b"iCCP", b"Press\0\0" + zlib.compress(profile([], GAMMA_22, b"CMYK")), "CMYK, or made of tables"),
        (b"iCCP", b"Short\0\0" + zlib.compress(profile(P3, SRGB_CURVE)[:250]), "profile is damaged"),
        (b"iCCP", b"Noise\0\0not deflated", "damaged or incomplete"),
        (b"cICP", bytes((9, 16, 0, 1)), "marked as HDR"),
        (b"acTL", struct.pack(">II", 2, 0), "an animation"),
    ],
    ids=["cmyk", "short", "noise", "pq", "animated"],
)
def test_what_cannot_be_shown_right_is_refused(tmp_path, kind, data, message):
    source = with_chunk(write_png(tmp_path / "in.png", MUTED), kind, data)
    with pytest.raises(ScaenaError, match=f"Cannot read .*in.png: .*{message}"):
        scaena.grade_image(source, tmp_path / "out.png")
    assert list(tmp_path.iterdir()) == [source]


def test_no_damage_to_the_metadata_gives_a_traceback(tmp_path):
    from scaena.scene.grading.icc import Profile
    from scaena.scene.grading.image_headers import read_header

    random, refused = np.random.default_rng(0), 0
    graded(write_png(tmp_path / "in.png", MUTED), "photo.jpg")
    icc = (0xE2, b"ICC_PROFILE\0\1\1" + profile(P3, SRGB_CURVE))
    whole = with_segments(tmp_path / "photo.jpg", (0xE1, b"Exif\0\0" + exif(6)), icc).read_bytes()
    for _ in range(500):
        data = np.frombuffer(whole, "u1").copy()
        data[random.integers(2, 450, 3)] = random.integers(0, 256, 3)
        (tmp_path / "photo.jpg").write_bytes(data.tobytes())
        try:
            if icc := read_header(tmp_path / "photo.jpg").profile:
                assert np.isfinite(Profile(icc).linear(MUTED / 255)).all()
        except ScaenaError:
            refused += 1
    assert 0 < refused < 500
