"""Times `lowstar report` over 10,000 made-up records, figures included: report.py PROGRAM.

They are 10 families at 50 sizes under 10 algorithms at 2 thread counts, with 10 samples each. Two
of the algorithms have curves of 50 rounds, which makes 100,000 lines of curves.csv.
"""

import itertools
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

ROUNDS = 50
CURVE_HEADER = (
    "dataset,algorithm,label,round,seconds,additions,l1_error,linf_error,l1_error_bound,"
    "unfinished_share,essential_precision,bottleneck,wasserstein\n"
)


def make_record(family: int, size: int, algorithm: int, threads: int) -> dict[str, Any]:
    columns = int(1e4 * 1.15**size)
    seconds = 1e-8 * (1 + algorithm) * columns ** (1 + algorithm / 40) / threads**0.7
    return {
        "dataset": f"family-{family} size={size}",
        "family": f"family-{family}",
        "columns": columns,
        "algorithm": f"algorithm-{algorithm}",
        "series": f"algorithm-{algorithm}",
        "label": f"algorithm-{algorithm} threads={threads}",
        "threads": threads,
        "status": "ok",
        "seconds": [seconds * random.uniform(1, 1.1) for _ in range(10)],
        "rounds": ROUNDS if algorithm < 2 else None,
        "phases": [{"name": name, "seconds": seconds / 2} for name in ("scan", "reduce")],
    }


def write_results(folder: Path) -> None:
    with (folder / "runs.jsonl").open("w") as runs, (folder / "curves.csv").open("w") as curves:
        curves.write(CURVE_HEADER)
        for case in itertools.product(range(10), range(50), range(10), (1, 2)):
            record = make_record(*case)
            print(json.dumps(record), file=runs)
            names = [record[key] for key in ("dataset", "algorithm", "label")]
            for step in range(1, (record["rounds"] or 0) + 1):
                error = (1 - step / ROUNDS) ** 4
                efforts = step, record["seconds"][0] * step / ROUNDS, 1000 * step
                qualities = error, error, 1.1 * error, error, 1 - error, error, error
                print(*names, *efforts, *qualities, sep=",", file=curves)


def main(program: str, folder: Path) -> None:
    random.seed(1)
    write_results(folder)
    for options in (["--no-figures"], []):
        start = time.perf_counter()
        subprocess.run([program, "report", folder, *options], check=True, stdout=subprocess.DEVNULL)
        figures = len(list(folder.glob("figures/*.pdf")))
        print(f"{time.perf_counter() - start:.1f} s with {figures} figures")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
