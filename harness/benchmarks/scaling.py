"""`distributed` on one image at several rank counts, beside `twist` and DIPHA."""

import argparse
import gzip
import hashlib
import json
import os
import re
import statistics
import struct
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np


@dataclass
class Measurement:
    reduction_seconds: float
    process_seconds: float
    peak_bytes: float | None = None
    sent_bytes: float | None = None
    sent_bytes_loading: float | None = None

    def row(self, name: str, ranks: int) -> str:
        times = (self.reduction_seconds, self.process_seconds)
        sizes = (self.peak_bytes, self.sent_bytes, self.sent_bytes_loading)
        cells = [f"{seconds:.2f}" if has_cores_for(ranks) else "" for seconds in times]
        cells += ["" if size is None else f"{size / 1e6:.0f}" for size in sizes]
        return f"| {name} | {ranks} | {' | '.join(cells)} |"


def has_cores_for(ranks: int) -> bool:
    return ranks <= len(os.sched_getaffinity(0))


class Benchmark:
    def __init__(self, arguments: argparse.Namespace, folder: Path) -> None:
        self.arguments = arguments
        self.folder = folder
        self.lows_digests: set[bytes] = set()

    def launch(self, ranks: int, *command: object) -> tuple[str, float]:
        words = [*self.arguments.launcher.split(), "-n", ranks, *command]
        start = time.perf_counter()
        output = subprocess.check_output([str(word) for word in words], text=True)
        return output, time.perf_counter() - start

    def lowstar(self, algorithm: str, ranks: int) -> Measurement:
        lows = self.folder / "lows"
        repeat = self.arguments.repeat if has_cores_for(ranks) else 1
        command = [self.arguments.program, "reduce", self.arguments.image, "--pixels", "vertices"]
        command += ["-a", algorithm, "--threads", 1, "--repeat", repeat, "--lows", lows, "--json"]
        output, wall = self.launch(ranks, *command)
        self.lows_digests.add(hashlib.sha256(lows.read_bytes()).digest())
        if len(self.lows_digests) > 1:
            raise SystemExit(f"{algorithm} on {ranks} ranks gave other lows than twist")
        summary = json.loads(output)
        seconds, details = summary["seconds"], summary["details"]
        result = Measurement(statistics.median(seconds), wall - sum(seconds[1:]))
        if algorithm == "distributed":
            result.peak_bytes = int(details["peak_bytes_of_a_rank"])
            result.sent_bytes = int(details["most_bytes_sent_by_a_rank"])
            result.sent_bytes_loading = int(details["most_bytes_sent_by_a_rank_loading"])
        return result

    def dipha(self, ranks: int) -> Measurement:
        path = self.arguments.image
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            image = np.load(file)
        header = (8067171840, 1, image.size, image.ndim, *image.shape[::-1])
        copy = self.folder / "image.complex"
        copy.write_bytes(struct.pack(f"<{len(header)}q", *header) + image.astype("<f8").tobytes())
        output, wall = self.launch(
            ranks, self.arguments.dipha, "--benchmark", copy, self.folder / "diagram"
        )
        kernel = float(re.findall(r"Reduction kernel running time.*\n(.*)", output)[0])
        mebibytes = max(map(int, re.findall(r"s +\d+ MB +(\d+) MB", output)))
        return Measurement(kernel, wall, mebibytes * 2**20)


def print_ratios(results: dict[tuple[str, int], Measurement]) -> None:
    one = results["distributed", 1]
    ratio = one.reduction_seconds / results["twist", 1].reduction_seconds
    print(f"\n1 rank takes {ratio:.2f} times the time of twist")
    for (name, ranks), result in results.items():
        if name == "DIPHA":
            ours = results["distributed", ranks]
            reducing = result.reduction_seconds / ours.reduction_seconds
            in_all = result.process_seconds / ours.process_seconds
            print(f"on {ranks}, DIPHA takes {reducing:.1f} times as long, {in_all:.1f} in all")
        elif ranks > 1 and result.peak_bytes and one.peak_bytes:
            print(f"{ranks} ranks need {result.peak_bytes / one.peak_bytes:.0%} of the memory each")
            if has_cores_for(ranks):
                speed_up = one.reduction_seconds / result.reduction_seconds
                print(f"{ranks} ranks reduce {speed_up:.2f} times as fast as 1")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("image", type=Path, help=".npy or .npy.gz; its pixels are vertices")
    parser.add_argument("--program", type=Path, default=Path("build/lowstar"))
    parser.add_argument("--dipha", type=Path, help="DIPHA's program")
    parser.add_argument("--ranks", type=int, nargs="+", default=[2, 4], help="besides 1")
    parser.add_argument("--repeat", type=int, default=5)
    parser.add_argument("--launcher", default="mpirun --oversubscribe --bind-to none")
    arguments = parser.parse_args()

    counts = sorted({1, *arguments.ranks})
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(arguments, Path(folder))
        results = {("twist", 1): benchmark.lowstar("twist", 1)}
        for ranks in counts:
            results["distributed", ranks] = benchmark.lowstar("distributed", ranks)
        for ranks in filter(has_cores_for, counts if arguments.dipha else []):
            results["DIPHA", ranks] = benchmark.dipha(ranks)

    print("| Program | Ranks | Reduction, s | Process, s | Peak, MB | Sent, MB | Loading, MB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for (name, ranks), result in results.items():
        print(result.row(name, ranks))
    print_ratios(results)


if __name__ == "__main__":
    main()
