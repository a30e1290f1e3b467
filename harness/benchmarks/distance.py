"""Times `lowstar distance` on barcodes of 10,000 bars, beside GUDHI: distance.py PROGRAM.

Ours is the whole process, files included, and exact. GUDHI's is one call on arrays in memory, with
its default settings, at which its Wasserstein distance may be 1% too high.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import gudhi
import gudhi.hera
import numpy as np

BARS = 10_000
METRICS: dict[str, Callable[..., float]] = {
    "bottleneck": gudhi.bottleneck_distance,
    "wasserstein": gudhi.hera.wasserstein_distance,
}


def barcode_pairs() -> Iterator[tuple[str, Any, Any]]:
    random = np.random.default_rng(1)

    def short_bars() -> Any:
        return np.cumsum([random.random(BARS), random.exponential(0.05, BARS)], axis=0).T

    def long_bars() -> Any:
        return np.cumsum(random.random((BARS, 2)), axis=1)

    bars = short_bars()
    yield "perturbed", bars, np.sort(bars + random.normal(0, 0.002, bars.shape), axis=1)
    yield "short", bars, short_bars()
    yield "long", long_bars(), long_bars()
    yield "unlike", bars, long_bars()
    yield "256 levels", np.round(128 * long_bars()), np.round(128 * long_bars())
    yield "born at 0", short_bars() * [0, 1], short_bars() * [0, 1]


def timed(compute: Callable[[], Any]) -> tuple[float, float]:
    start = time.perf_counter()
    value = float(compute())
    return time.perf_counter() - start, value


def main(program: str, kinds: list[str], folder: Path) -> None:
    print("| Bars | Metric | lowstar | GUDHI | Ratio | Difference |\n|---|---|--:|--:|--:|--:|")
    for kind, a, b in barcode_pairs():
        if kinds and kind not in kinds:
            continue
        files = [folder / "a.csv", folder / "b.csv"]
        for file, bars in zip(files, (a, b), strict=True):
            np.savetxt(file, bars, fmt="0,%.17g,%.17g")
        for metric, peer in METRICS.items():
            command = [program, "distance", *map(str, files), "--metric", metric]
            ours, value = sorted(timed(partial(subprocess.check_output, command)) for _ in "123")[1]
            theirs, peer_value = timed(partial(peer, a, b))
            times = f"{ours:.2f} s | {theirs:.2f} s | {theirs / ours:.1f}"
            print(f"| {kind} | {metric} | {times} | {peer_value / value - 1:.0e} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], sys.argv[2:], Path(scratch))
