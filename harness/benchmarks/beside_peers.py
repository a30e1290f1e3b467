"""Prints `auto` beside each peer's best configuration, from the records of the suite."""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean, median

import matplotlib.pyplot as plt

# By the start of a label.
COLOURS = {"auto": "#0072B2", "phat": "#D55E00", "oineus": "#009E73", "gudhi": "#CC79A7"}
NAMES = {"auto": "lowstar", "phat": "PHAT", "oineus": "Oineus", "gudhi": "GUDHI"}
PEERS = ["phat", "oineus", "gudhi"]

# For each matrix and program: the least median in milliseconds, and the label that had it.
Best = dict[str, dict[str, tuple[float, str]]]


def best_times(folders: list[Path]) -> Best:
    best: Best = defaultdict(dict)
    for folder in folders:
        for record in map(json.loads, (folder / "runs.jsonl").read_text().splitlines()):
            program = next(filter(record["label"].startswith, NAMES), None)
            if program and record["status"] == "ok":
                found = (1000 * median(record["seconds"]), record["label"])
                times = best[record["dataset"]]
                times[program] = min(found, times.get(program, found))
    return best


def print_table(best: Best) -> None:
    print("| Matrix | `auto` | PHAT | × | Oineus | × | GUDHI | × | PHAT's best |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|---|")
    ratios = defaultdict(list)
    for matrix, times in best.items():
        cells = [matrix, f"{times['auto'][0]:.1f}"]
        for peer in PEERS:
            if peer in times:
                ratios[peer].append(times[peer][0] / times["auto"][0])
            cells += (
                [f"{times[peer][0]:.0f}", f"{ratios[peer][-1]:.1f}"] if peer in times else [""] * 2
            )
        print("|", " | ".join([*cells, times["phat"][1].removeprefix("phat-")]), "|")
    means = (f"| {geometric_mean(ratios[peer]):.3g} |" if ratios[peer] else "| |" for peer in PEERS)
    print("| geometric mean | |", *means, "|")


def plot(best: Best, path: Path) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "text.parse_math": False})
    figure, axes = plt.subplots(figsize=(7, 3.2), layout="constrained")
    for (program, name), marker in zip(NAMES.items(), "osD^", strict=True):
        rows = [(times[program][0], matrix) for matrix, times in best.items() if program in times]
        axes.scatter(*zip(*rows, strict=True), label=name, color=COLOURS[program], marker=marker)
    axes.set(xscale="log", xlabel="milliseconds to reduce, each in its best configuration")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.invert_yaxis()
    axes.set_axisbelow(True)
    axes.grid(color="0.9")
    axes.legend(ncols=len(NAMES), loc="lower center", bbox_to_anchor=(0.5, 1), frameon=False)
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    best = best_times(arguments.folders)
    print_table(best)
    if arguments.plot:
        plot(best, arguments.plot)


if __name__ == "__main__":
    main()
