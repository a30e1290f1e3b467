"""Fixtures of the barcode tests."""

import csv
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def parse_bars():
    def parse(text):
        rows = csv.DictReader(text.splitlines())
        return [(int(row["dim"]), float(row["birth"]), float(row["death"])) for row in rows]

    return parse


@pytest.fixture
def bars(cli, parse_bars):
    """The bars that `lowstar barcode` prints, as (dim, birth, death)."""
    return lambda *arguments: parse_bars(cli("barcode", *arguments).stdout)


@pytest.fixture
def save(cli):
    """Writes rows of numbers, text or bytes into the test's folder, and returns the file's name."""

    def write(name, content):
        if not isinstance(content, str | bytes):
            content = "".join(" ".join(map(str, row)) + "\n" for row in content)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write


@pytest.fixture
def rectangle(save):
    return save("rectangle.csv", "x,y\n0,0\n3,0\n3,4\n0,4\n")


@pytest.fixture
def projective_plane(save):
    """Its triangulation on 6 vertices; each simplex has its dimension for a value."""
    triangles = ["012", "023", "034", "045", "015", "124", "235", "134", "245", "135"]
    edges = {t[:i] + t[i + 1 :] for t in triangles for i in range(3)}
    cells = [*"012345", *sorted(edges), *triangles]
    return save("plane.simplices", [(len(cell) - 1, len(cell) - 1, *cell) for cell in cells])
