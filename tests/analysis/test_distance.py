"""`lowstar distance`, as a command and beside GUDHI."""

import math
import random
import sys
from pathlib import Path

import pytest


def save(name, bars):
    Path(name).write_text("dim,birth,death\n" + "".join(f"1,{b!r},{d!r}\n" for b, d in bars))
    return name


def random_bars(seed, count, digits):
    draw = random.Random(seed)
    births = [round(draw.random(), digits) for _ in range(count)]
    finite = [(b, b + 0.01 + round(draw.expovariate(8), digits)) for b in births[3:]]
    return finite + [(b, math.inf) for b in births[:3]]


@pytest.mark.parametrize(("seed", "count", "digits"), [(1, 20, 9), (2, 300, 9), (3, 300, 1)])
def test_distances_are_those_of_gudhi(cli, seed, count, digits):
    gudhi = pytest.importorskip("gudhi")
    hera = pytest.importorskip("gudhi.hera")
    numpy = pytest.importorskip("numpy")
    a, b = random_bars(seed, count, digits), random_bars(seed + 10, count * 4 // 5, digits)
    files = save("a.csv", a), save("b.csv", b)

    ours = float(cli("distance", *files, "--metric", "bottleneck", "--dim", 1).stdout)
    assert ours == pytest.approx(gudhi.bottleneck_distance(a, b), rel=1e-12)
    for order in (1, 2):
        ours = float(cli("distance", *files, "--metric", "wasserstein", "--order", order).stdout)
        theirs = hera.wasserstein_distance(numpy.array(a), numpy.array(b), order, delta=1e-5)
        assert ours == pytest.approx(theirs, rel=1e-5)


@pytest.mark.parametrize("metric", ["bottleneck", "wasserstein"])
def test_an_unmatched_infinite_bar_is_infinitely_far(cli, metric):
    command = "distance", save("a.csv", [(0, 4), (1, math.inf)]), save("b.csv", []), "--metric"
    done = cli(*command, metric)
    assert done.stdout == "inf\n" and "--finite-only" in done.stderr
    assert cli(*command, metric, "--finite-only").stdout == "2\n"
    assert cli(*command, metric, "--dim", 0).stdout == "0\n"


@pytest.mark.parametrize("order", [1, 2])
@pytest.mark.parametrize("huge", [1e15, sys.float_info.max])
def test_a_huge_number_in_place_of_infinity_spoils_nothing(cli, order, huge):
    a, b = random_bars(4, 100, 9)[:-3], random_bars(5, 100, 9)[:-3]

    def distance(first, second):
        files = save("a.csv", first), save("b.csv", second)
        done = cli("distance", *files, "--metric", "wasserstein", "--order", order, timeout=60)
        return float(done.stdout)

    plain, long = distance(a, b), distance([*a, (0.25, huge)], [*b, (0.75, huge)])
    assert long**order == pytest.approx(plain**order + 0.5**order)


def test_bad_usage_is_named(cli):
    bars = save("a.csv", [(0, 1)])
    assert "missing.csv" in cli("distance", bars, "missing.csv", status=2).stderr
    assert "wasserstein" in cli("distance", bars, bars, "--order", 2, status=2).stderr
    assert "--dim" in cli("distance", bars, bars, "--dim=-1", status=2).stderr
