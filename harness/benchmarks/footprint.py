"""The peak memory of `lowstar reduce` on matrix files, and how long it takes to load them."""

import argparse
import json
import os
import subprocess
from pathlib import Path
from typing import Any


def measure(program: Path, command: str, matrix: Path) -> tuple[dict[str, Any], float]:
    """What the command prints, and the megabytes that its process held at most."""
    line = [str(program), command, str(matrix), "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"failed: {' '.join(line)}")
    return json.loads(output), usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matrices", type=Path, nargs="+")
    parser.add_argument("--program", type=Path, default=Path("build/lowstar"))
    arguments = parser.parse_args()
    print("| Matrix | CSC, MB | `check`, MB | `reduce`, MB | 3 CSC + 50 | Loading, ms |")
    print("|---|--:|--:|--:|--:|--:|")
    for matrix in arguments.matrices:
        _, loading_peak = measure(arguments.program, "check", matrix)
        result, peak = measure(arguments.program, "reduce", matrix)
        size = 4 * (result["columns"] + 1 + result["nonzeros"]) / 1e6
        cells = [size, loading_peak, peak, 3 * size + 50, 1e3 * result["untimed_phases"]["load"]]
        print(f"| {matrix.stem} | {' | '.join(f'{cell:.0f}' for cell in cells)} |", flush=True)


if __name__ == "__main__":
    main()
