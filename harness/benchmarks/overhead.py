"""What `lowstar run` costs a case, on matrices so small that reducing them takes no time."""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ALGORITHMS = ["standard", "twist", "row", "swap", "chunk", "lockfree", "pms", "leftmost"]


def seconds_a_case(program: Path, matrices: int) -> float:
    cloud = {"generator": "cube", "points": 8, "threshold": 1, "seed": list(range(matrices))}
    config = {"datasets": [cloud], "algorithms": ALGORITHMS, "repetitions": 5}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "overhead.json")
        file.write_text(json.dumps(config))
        command = [str(program), "run", str(file), "--out", folder, "--no-report"]
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return (time.perf_counter() - start) / (matrices * len(ALGORITHMS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path("build/lowstar"))
    parser.add_argument("--matrices", type=int, default=25)
    arguments = parser.parse_args()
    costs = [seconds_a_case(arguments.program, arguments.matrices) for _ in range(3)]
    print(
        f"{1e3 * statistics.median(costs):.1f} ms a case ({1e3 * min(costs):.1f} to "
        f"{1e3 * max(costs):.1f}), over {arguments.matrices * len(ALGORITHMS)} cases, "
        "with the building and certifying of their matrices"
    )


if __name__ == "__main__":
    main()
