"""The two files of the `external` algorithm, for peers that are Python packages."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]


@dataclass(frozen=True)
class Matrix:
    dims: Indices
    offsets: Indices
    rows: Indices


def read_matrix(path: Path) -> Matrix:
    words = np.fromfile(path, dtype="<i8")
    heads = np.empty(words[0], dtype=np.int64)
    view = words.data
    position = 1
    for column in range(len(heads)):
        heads[column] = position
        position += 2 + view[position + 1]
    is_row = np.ones(len(words), dtype=bool)
    is_row[0] = is_row[heads] = is_row[heads + 1] = False
    offsets = np.concatenate(([0], np.cumsum(words[heads + 1])))
    return Matrix(words[heads], offsets, words[is_row])


def write_result(path: Path, births: Indices, deaths: Indices, seconds: float) -> None:
    pairs = np.column_stack((births, deaths))[np.argsort(births)]
    np.concatenate(([len(pairs)], pairs.ravel())).astype("<i8").tofile(path)
    print(seconds)


def cannot_run_here(reason: str) -> NoReturn:
    print(reason, file=sys.stderr)
    sys.exit(3)
