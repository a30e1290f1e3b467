"""File to barcode beside GUDHI, Ripser and CubicalRipser; building beside PHAT; and growth.

Times are of whole processes, Python's start included, and the least of several runs.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

PEER = [sys.executable, Path(__file__).with_name("barcode_peer.py")]
KLEIN = "--generator klein --points 400 --threshold 2.1 --max-cell-dim 3 --levels 5"


@dataclass(order=True)
class Timing:
    seconds: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s, {self.megabytes:.0f} MB"


def run_once(command: Sequence[object]) -> Timing:
    with tempfile.TemporaryFile("w+") as output, tempfile.NamedTemporaryFile("r") as peak:
        words = ["time", "-f", "%M", "-o", peak.name, *map(str, command)]
        start = time.perf_counter()
        subprocess.run(words, stdout=output, stderr=subprocess.DEVNULL, check=True)
        seconds = time.perf_counter() - start
        output.seek(0)
        return Timing(seconds, int(peak.read()) * 1024 / 1e6, output.read())


def best(*command: object) -> Timing:
    """Up to five runs, while they take under five seconds together."""
    runs = [run_once(command)]
    while len(runs) < 5 and sum(run.seconds for run in runs) < 5:
        runs.append(run_once(command))
    return min(runs)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*titles: str) -> None:
    print()
    row(*titles)
    print("|---" + "|--:" * (len(titles) - 1) + "|")


def compare(name: str, ours: Timing, gudhi: Timing | None, other: Timing) -> None:
    bars = ours.output.count("\n") - 1
    if gudhi and int(gudhi.output) != bars:
        sys.exit(f"{name}: lowstar has {bars} bars, and GUDHI {gudhi.output}")
    peers = [f"{p} ({p.seconds / ours.seconds:.3g}×)" if p else "not run" for p in (gudhi, other)]
    row(name, bars, ours, *peers)


def rips(program: Path, data: Path, folder: Path) -> None:
    header("Points", "Bars", "lowstar", "GUDHI's simplex tree", "Ripser")
    ripser = ["ripser", "--format", "point-cloud"]
    for name, file, threshold in [
        ("dragon", data / "roadmap/dragon.txt", 0.026),
        ("o3", data / "ripser/o3_1024.txt", 1.8),
    ]:
        compare(
            f"{name}, threshold {threshold}, dimension 2",
            best(program, "barcode", file, "--threshold", threshold, "--max-dim", 2),
            best(*PEER, "simplex-tree", file, threshold, 2),
            best(*ripser, "--threshold", threshold, "--dim", 2, file),
        )
    normal = np.random.default_rng(1).normal(size=(2000, 20))
    sphere = normal[:, :3] / np.linalg.norm(normal[:, :3], axis=1, keepdims=True)
    for name, points, dim in [
        ("2,000 on a sphere", sphere, 1),
        ("2,000 Gaussian in 20-D", normal, 1),
        ("200 on a sphere", sphere[:200], 2),
    ]:
        np.savetxt(file := folder / "points.txt", points)
        ours = best(program, "barcode", file, "--max-dim", dim)
        compare(f"{name}, dimension {dim}", ours, None, best(*ripser, "--dim", dim, file))


def image(program: Path, data: Path, _folder: Path) -> None:
    header("Image", "Bars", "lowstar", "GUDHI's cubical complex", "CubicalRipser")
    file = data / "volumes/mri.npy.gz"
    ours = best(program, "barcode", file)
    compare("mri", ours, best(*PEER, "cubical", file), best(*PEER, "cubical-ripser", file))


def building(program: Path, _data: Path, _folder: Path) -> None:
    header("Matrix", "Building it", "PHAT's dual twist")
    command = [program, "reduce", *KLEIN.split(), "-a", "phat-twist", "--dualize", "--json"]
    runs = [json.loads(run_once(command).output) for _ in range(5)]
    build = min(run["untimed_phases"]["load"] for run in runs)
    phat = min(run["seconds"][0] for run in runs)
    row("klein", f"{build:.3g} s", f"{phat:.3g} s ({phat / build:.3g}×)")


def growth(program: Path, _data: Path, folder: Path) -> None:
    header("Input", "Once", "Ten times", "Time", "Memory")
    random = np.random.default_rng(1)

    def points(scale: int) -> Timing:
        np.savetxt(file := folder / "cloud.txt", random.random((100_000 * scale, 3)), fmt="%.8f")
        return best(program, "barcode", file, "--threshold", 0.01 * (10 / scale) ** (1 / 3))

    def pixels(scale: int) -> Timing:
        np.save(file := folder / "noise.npy", random.integers(0, 256, (64 * scale, 64, 64), "u1"))
        return best(program, "barcode", file)

    for name, measure in [("100,000 points, 4 neighbours each", points), ("64³ of noise", pixels)]:
        small, large = measure(1), measure(10)
        ratios = large.seconds / small.seconds, large.megabytes / small.megabytes
        row(name, small, large, *(f"{ratio:.1f}×" for ratio in ratios))


def main() -> None:
    tables = {table.__name__: table for table in (rips, image, building, growth)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path("build/lowstar"))
    parser.add_argument("--tables", nargs="+", choices=tables, default=tables)
    data = os.environ.get("LOWSTAR_DATA")
    parser.add_argument("--data", type=Path, default=data, required=data is None)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.tables:
            tables[name](arguments.program, arguments.data, Path(folder))


if __name__ == "__main__":
    main()
