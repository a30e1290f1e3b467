"""Times `lowstar.reduce` on klein beside the command line's own time for the same reduction."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import lowstar

REPEATS = 21
KLEIN = "--generator klein --points 400 --threshold 1.8 --max-cell-dim 3 --levels 5"


def median_ms(call: Callable[[], object]) -> float:
    samples = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        call()
        samples.append(time.perf_counter() - start)
    return 1000 * statistics.median(samples)


def command_line_ms(algorithm: str) -> float:
    line = f"-m lowstar reduce {KLEIN} --algorithm {algorithm} --repeat {REPEATS} --json"
    summary = json.loads(subprocess.check_output([sys.executable, *line.split()]))
    return 1000 * float(statistics.median(summary["seconds"]))


def main() -> None:
    klein = lowstar.build(lowstar.generate("klein", 400), threshold=1.8, max_cell_dim=3, levels=5)
    sparse = klein.to_scipy()
    conversion = median_ms(partial(lowstar.build, sparse, kind="boundary"))
    print(f"{klein.columns} columns; converting and validating SciPy's takes {conversion:.1f} ms")
    print("algorithm   C++ ms  Complex ms  ratio  SciPy ms  less one conversion")
    for algorithm in sys.argv[1:] or ["auto", "twist"]:
        native = command_line_ms(algorithm)
        built = median_ms(partial(lowstar.reduce, klein, algorithm))
        converted = median_ms(partial(lowstar.reduce, sparse, algorithm))
        print(
            f"{algorithm:10} {native:7.1f} {built:11.1f} {built / native:6.2f}"
            f" {converted:9.1f} {converted - conversion:20.1f}"
        )


if __name__ == "__main__":
    main()
