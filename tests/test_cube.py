import random

import numpy as np
import pytest
from lens_plates import rows

from scaena import ScaenaError
from scaena.presets import cube

CURVE = "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n"


def read(folder, data):
    (folder / "test.CUBE").write_bytes(data.encode() if isinstance(data, str) else data)
    return cube.read(folder / "test.CUBE")


def random_file(seed):
    """A file's lines, and its tables' values."""
    choose, numbers = random.Random(seed), np.random.default_rng(seed)
    sizes = {axes: choose.randint(2, 6) for axes in choose.choice([(1,), (3,), (1, 3)])}
    tables = [numbers.uniform(-2, 2, (size,) * axes + (3,)).round(6) for axes, size in sizes.items()]
    header = [f"LUT_{axes}D_SIZE {size}" for axes, size in sizes.items()] + ['TITLE "Caf\xe9 #1"']
    choose.shuffle(header)
    return header + "".join(map(rows, tables)).splitlines(), tables


@pytest.mark.parametrize("seed", range(40))
def test_the_way_a_file_is_saved_does_not_matter(tmp_path, seed):
    (lines, values), choose = random_file(seed), random.Random(seed)
    case, gap, end = (choose.choice(x) for x in ([str.lower, str.upper], [" ", "\t", "   "], ["\n", "\r\n", "\r"]))
    filler = ["", "", gap, " # note", end, f"{end}# 1 2 3"]
    text = end.join(choose.choice(["", gap]) + case(line).replace(" ", gap) + choose.choice(filler) for line in lines)
    tables = read(tmp_path, text.encode(choose.choice(["utf-8", "utf-8-sig", "cp1252"])))
    for table, expected in zip(tables, values, strict=True):
        assert table.values == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("seed", range(40))
def test_a_damaged_row_is_named_by_its_line(tmp_path, seed):
    (lines, _), choose = random_file(seed), random.Random(seed)
    index = choose.randrange(3, len(lines))
    lines[index] = choose.choice(["0 nan 0", "NaN 0 0", "-inf 0 0", "1e99 0 0", "0 0", "0 0 0 0", "0,5 0 0", "x", "\0"])
    with pytest.raises(ScaenaError, match=f"line {index + 1}: [^\n]+$"):
        read(tmp_path, "\n".join(lines))


@pytest.mark.parametrize("seed", range(20))
def test_a_file_that_stops_early_is_refused(tmp_path, seed):
    lines, _ = random_file(seed)
    kept = random.Random(seed).randrange(3, len(lines))
    with pytest.raises(ScaenaError, match=f"line {kept}: the table ends after"):
        read(tmp_path, "\n".join(lines[:kept]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# big\nLUT_3D_SIZE 130\n", "line 2: LUT_3D_SIZE must be a whole number from 2 to 129, not 130"),
        ("LUT_1D_SIZE 65537\n", "line 1: .* from 2 to 65536"),
        ("LUT_3D_SIZE 1\n0 0 0\n", "line 1: .* from 2"),
        ("LUT_3D_SIZE 2.5\n", "line 1: .* whole number"),
        ("LUT_3D_SIZE\n", "line 1: expected a number"),
        ("0 0 0\n", "line 1: LUT_1D_SIZE or LUT_3D_SIZE must come before"),
        ("# nothing\n", "must come before"),
        (CURVE + "1 1 1\n", "line 4: the table has more than the 2 rows"),
        (CURVE + "LUT_3D_SIZE 2\n", "line 4: .* 2 of 10 rows"),
        ("LUT_1D_SIZE 2\n" + CURVE, "line 2: LUT_1D_SIZE was already given on line 1"),
        ("DOMAIN_MAX 1 0 1\n" + CURVE, "line 1: the domain's maximum must be above"),
        ("LUT_2D_SIZE 2\n", "line 1: 'LUT_2D_SIZE' is not a keyword"),
        (CURVE.encode("utf-16"), "line 1: .*UTF-8"),
        ("", "empty"),
    ],
)
def test_errors_name_the_line_and_the_cause(tmp_path, text, message):
    with pytest.raises(ScaenaError, match=message):
        read(tmp_path, text)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.cube").open("wb") as stream:
        stream.truncate(cube.MAX_BYTES + 1)
    with pytest.raises(ScaenaError, match="at most"):
        cube.read(tmp_path / "huge.cube")


@pytest.mark.quick
def test_video_range_flags_map_full_range_to_64_and_940(tmp_path):
    (table,) = read(tmp_path, "LUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n" + CURVE)
    assert (0 - table.low[0]) / (table.high[0] - table.low[0]) == pytest.approx(64 / 1023)
    assert table.values[:, 0] == pytest.approx((table.low[0], table.high[0]))


@pytest.mark.quick
def test_a_written_table_reads_back_with_red_fastest(tmp_path):
    cube.write(tmp_path / "out.cube", cube.identity(3), "Two\nlines")
    assert (tmp_path / "out.cube").read_text().splitlines()[3] == "0.500000 0.000000 0.000000"
    assert (cube.read(tmp_path / "out.cube")[0].values == cube.identity(3)).all()


@pytest.mark.parametrize("spoilt", ["", "# a note", "0 0", "0 nan 0", "0 0 1e31"])
def test_a_line_deep_in_a_large_table_is_read_as_any_other(tmp_path, spoilt):
    """The rows that follow the first few thousand are read many at a time."""
    path, lattice = tmp_path / "large.cube", cube.identity(21) ** 2
    cube.write(path, lattice, "Large")
    lines = path.read_text().splitlines()
    path.write_text("\n".join([*lines[:4096], spoilt, *lines[4096:]]))
    if spoilt.startswith("0"):
        with pytest.raises(ScaenaError, match="line 4097"):
            cube.read(path)
    else:
        assert np.allclose(cube.read(path)[0].values, lattice, atol=1e-6)
