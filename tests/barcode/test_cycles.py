"""Cells and cycles, checked against complexes that are built here from their definitions."""

import itertools
import json
import math
import random

import pytest


def simplex_faces(cell):
    if len(cell) == 1:
        return {}
    return {cell[:i] + cell[i + 1 :]: (-1) ** i for i in range(len(cell))}


def cube_faces(cell):
    axes = [axis for axis, x in enumerate(cell) if x % 2]
    return {
        (*cell[:axis], cell[axis] + step, *cell[axis + 1 :]): step * (-1) ** k
        for k, axis in enumerate(axes)
        for step in (-1, 1)
    }


def rips(points, threshold):
    values = {}
    for size in range(1, 5):
        for cell in itertools.combinations(range(len(points)), size):
            pairs = itertools.combinations(cell, 2)
            values[cell] = max((math.dist(points[u], points[v]) for u, v in pairs), default=0)
    return {cell: value for cell, value in values.items() if value <= threshold}


def cubical(image, shape, pixels):
    shift, combine = (1, min) if pixels == "top" else (0, max)
    values = {}
    for cell in itertools.product(*(range(2 * side - 1 + 2 * shift) for side in shape)):
        touched = itertools.product(*({(x - shift) // 2, (x - shift + 1) // 2} for x in cell))
        values[cell] = combine(image[pixel] for pixel in touched if pixel in image)
    return {cell: value for cell, value in values.items() if value < math.inf}


def plus(chain, factor, other, prime):
    total = dict(chain)
    for cell, coefficient in other.items():
        total[cell] = (total.get(cell, 0) + factor * coefficient) % prime
    return {cell: coefficient for cell, coefficient in total.items() if coefficient}


def check_cycles(bars, values, faces, prime):
    """Each is a cycle born with its bar, and they die just when the bars say."""
    pivots = {}

    def extends_span(chain):
        chain = plus({}, 1, chain, prime)
        while chain and (low := max(chain, key=lambda cell: (values[cell], cell))) in pivots:
            chain = plus(chain, -chain[low] * pow(pivots[low][low], -1, prime), pivots[low], prime)
        if chain:
            pivots[low] = chain
        return bool(chain)

    cycles = [{tuple(t["cell"]): t["coefficient"] for t in bar["cycle"]} for bar in bars]
    for bar, cycle in zip(bars, cycles, strict=True):
        boundary = {}
        for cell, coefficient in cycle.items():
            assert 0 < coefficient < prime
            boundary = plus(boundary, coefficient, faces(cell), prime)
        assert boundary == {}
        assert max(values[cell] for cell in cycle) == pytest.approx(bar["birth"])
        assert bar["cycle"][-1]["coefficient"] == 1

    for _, cells in itertools.groupby(sorted(values, key=values.get), key=values.get):
        for cell in cells:
            extends_span(faces(cell))
        now = values[cell] + 1e-9
        boundaries = dict(pivots)
        for bar, cycle in zip(bars, cycles, strict=True):
            if bar["birth"] <= now and (bar["death"] is None or now < bar["death"]):
                assert extends_span(cycle), "the living cycles are independent"
        pivots.clear()
        pivots.update(boundaries)
        for bar, cycle in zip(bars, cycles, strict=True):
            if bar["death"] == pytest.approx(values[cell]):
                assert not extends_span(cycle), "a cycle is a boundary at its death"


@pytest.fixture
def detailed(cli):
    line = ["--cells", "--cycles", "--format", "json"]
    return lambda *arguments: json.loads(cli("barcode", *arguments, *line).stdout)


@pytest.mark.parametrize(
    "prime, algorithm", [(2, "auto"), (2, "pms"), (3, "leftmost"), (65521, "auto")]
)
@pytest.mark.parametrize("threshold", [1.05, 1.6, 2.1])
def test_rips_cycles_and_cells(detailed, bars, save, prime, algorithm, threshold):
    generator = random.Random(4)
    directions = [[generator.gauss(0, 1) for _ in range(3)] for _ in range(16)]
    points = [[x / math.hypot(*point) for x in point] for point in directions]
    line = [save("sphere.xyz", points), "--threshold", threshold, "--max-dim", 2, "--field", prime]
    found = detailed(*line, "--algorithm", algorithm)
    values = rips(points, threshold)
    assert {bar["dim"] for bar in found} >= {0, 1}
    check_cycles(found, values, simplex_faces, prime)
    for bar in found:
        assert bar["birth_cell"] == bar["cycle"][-1]["cell"]
        assert len(bar["birth_cell"]) == bar["dim"] + 1
        if bar["death"] is not None:
            assert len(bar["death_cell"]) == bar["dim"] + 2
            assert values[tuple(bar["death_cell"])] == pytest.approx(bar["death"])
    collapsed = bars(*line)
    assert [(bar["dim"], bar["birth"], bar["death"] or math.inf) for bar in found] == collapsed


@pytest.mark.parametrize("prime", [2, 5])
@pytest.mark.parametrize("pixels", ["top", "vertices"])
@pytest.mark.parametrize("shape", [(9,), (6, 7), (3, 4, 4)])
def test_image_cycles_and_pixels(detailed, save, prime, pixels, shape):
    generator = random.Random(1)
    positions = itertools.product(*map(range, shape))
    image = {pixel: generator.choice([*range(1, 12), math.inf]) for pixel in positions}
    rows = [[len(shape)], shape[::-1], *([image[pixel]] for pixel in image)]
    found = detailed(save("image.perseus", rows), "--pixels", pixels, "--field", prime)
    assert len(found) > 1
    check_cycles(found, cubical(image, shape, pixels), cube_faces, prime)
    for bar in found:
        assert image[tuple(bar["birth_cell"])] == bar["birth"]
        assert bar["death"] is None or image[tuple(bar["death_cell"])] == bar["death"]


@pytest.mark.parametrize("prime", [2, 3])
def test_cycles_of_the_projective_plane(detailed, projective_plane, prime):
    with open(projective_plane) as lines:
        values = {tuple(map(int, row[2:])): int(row[0]) for row in map(str.split, lines)}
    found = detailed(projective_plane, "--field", prime)
    check_cycles(found, values, simplex_faces, prime)
    assert [len(bar["cycle"]) for bar in found if bar["dim"] == 2] == ([10] if prime == 2 else [])


def test_csv_names_vertices_or_columns(cli, rectangle, save):
    last = cli("barcode", rectangle, "--cells", "--cycles", "--field", 3).stdout.splitlines()[-1]
    assert last == "1,4,5,1 2,0 2 3,[0 1] + [2 3] + 2[0 3] + [1 2]"
    hollow = save("hollow.txt", "0\n0\n0\n1 0 1\n1 1 2\n1 0 2\n")
    lines = cli("barcode", hollow, "--cells", "--cycles").stdout.splitlines()
    assert lines[0] == "dim,birth,death,birth_cell,death_cell,cycle"
    assert lines[-1] == "1,5,inf,5,,[3] + [4] + [5]"
