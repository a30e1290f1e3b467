"""The thesis's matrices. tests/formats has the hashes of the other reference matrices."""

import hashlib
import json
from pathlib import Path

import pytest

KLEIN = ("--generator", "klein", "--points", 400)
KLEIN_SHA256 = "9ad400d358cf18c966ca2a78e4b28200dc4bd35679eb4ce7f3a97f2507196909"

# The top dimension of the cells, the thresholds, and the published numbers of columns.
SWEEPS = {
    "klein": (
        3,
        [1.4, 1.5, 1.6, 1.7, 1.8, 1.9, 2.0, 2.1],
        [117395, 226809, 360293, 536666, 739630, 1004681, 1522155, 2107566],
    ),
    "dragon": (
        3,
        [0.015, 0.018, 0.02, 0.022, 0.023, 0.024, 0.025, 0.026],
        [82226, 242621, 449401, 827494, 1111166, 1477668, 1940952, 2519871],
    ),
    "fractal": (
        "all",
        [0.06, 0.061, 0.062, 0.0622, 0.0626, 0.0628, 0.0629],
        [154200, 401006, 679623, 917382, 1101526, 1447087, 1536984],
    ),
    "celegans": (
        "all",
        [0.086, 0.088, 0.089, 0.09, 0.0914, 0.0915],
        [160826, 364867, 478533, 706890, 1051229, 1444459],
    ),
}


@pytest.mark.parametrize("threads", [1, 3])
def test_the_klein_generator_gives_the_published_matrix(cli, threads):
    recipe = ("--threshold", 2.1, "--max-cell-dim", 3, "--levels", 5)
    cli("build", *KLEIN, *recipe, "--threads", threads, "-o", "klein.phat")
    assert hashlib.sha256(Path("klein.phat").read_bytes()).hexdigest() == KLEIN_SHA256
    Path("klein.phat").unlink()


@pytest.mark.parametrize("name", SWEEPS)
def test_sweeps_have_the_published_column_counts(cli, request, name):
    origin = KLEIN
    if name != "klein":
        origin = (request.getfixturevalue("data_dir") / f"roadmap/{name}.txt", "--as", "points")
    top, thresholds, published = SWEEPS[name]
    recipe = (*origin, "--max-cell-dim", top, "--levels", 5)
    outputs = [cli("reduce", *recipe, "--threshold", t, "--json").stdout for t in thresholds]
    assert [json.loads(output)["columns"] for output in outputs] == published
