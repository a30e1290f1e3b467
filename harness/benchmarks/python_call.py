"""Times `lowstar.reduce` on klein beside the command line's own time for the same reduction."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import lowstar

TURNS, REPEATS = 5, 5
KLEIN = "--generator klein --points 400 --threshold 2.1 --max-cell-dim 3 --levels 5"


def call_seconds(call: Callable[[], object]) -> list[float]:
    samples = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        call()
        samples.append(time.perf_counter() - start)
    return samples


def command_line_seconds(algorithm: str) -> list[float]:
    line = f"-m lowstar reduce {KLEIN} --algorithm {algorithm} --repeat {REPEATS} --json"
    return list(json.loads(subprocess.check_output([sys.executable, *line.split()]))["seconds"])


def medians_ms(*samplers: Callable[[], list[float]]) -> list[float]:
    """They take turns, so that a drift in the machine's speed reaches all of them."""
    turns = [[sample() for sample in samplers] for _ in range(TURNS)]
    return [1000 * statistics.median(sum(each, [])) for each in zip(*turns, strict=True)]


def main() -> None:
    klein = lowstar.build(lowstar.generate("klein", 400), threshold=2.1, max_cell_dim=3, levels=5)
    sparse = klein.to_scipy()
    print(f"klein, {klein.columns} columns; medians in ms")
    print("algorithm      C++  Complex  ratio    SciPy  conversion  ratio to C++ and conversion")
    for algorithm in sys.argv[1:] or ["auto"]:
        native, built, converted, conversion = medians_ms(
            partial(command_line_seconds, algorithm),
            partial(call_seconds, partial(lowstar.reduce, klein, algorithm)),
            partial(call_seconds, partial(lowstar.reduce, sparse, algorithm)),
            partial(call_seconds, partial(lowstar.build, sparse, kind="boundary")),
        )
        print(
            f"{algorithm:10} {native:7.1f} {built:8.1f} {built / native:6.2f}"
            f" {converted:8.1f} {conversion:11.1f} {converted / (native + conversion):6.2f}"
        )


if __name__ == "__main__":
    main()
