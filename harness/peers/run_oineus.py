"""Oineus as an `external` algorithm.

Only its reduction is timed. Its own copying and transposing are left out, because here they
cannot be told from the cost of passing a matrix through Python.
"""

import argparse
import gc
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
from phat_file import cannot_run_here, read_matrix, write_result

try:
    import oineus
    from scipy.sparse import csc_matrix
except ImportError as error:
    cannot_run_here(f"{error}: pip install oineus")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matrix", type=Path)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--dualize", action="store_true")
    arguments = parser.parse_args()
    gc.disable()

    matrix = read_matrix(arguments.matrix)
    size = len(matrix.dims)
    boundary = csc_matrix(
        (np.ones(len(matrix.rows), dtype=bool), matrix.rows, matrix.offsets), shape=(size, size)
    )
    # Oineus takes a bare matrix as one block and reduces it from the left. With the dimensions in
    # the order in which it would take those of a filtration, its clearing works as it does there.
    if arguments.dualize:
        cells = size - 1 - np.argsort(matrix.dims[::-1], kind="stable")
        boundary = boundary.T.tocsc()
    else:
        cells = np.argsort(-matrix.dims, kind="stable")
    boundary = boundary[:, cells][cells, :].tocsc()
    boundary.sort_indices()
    rows = boundary.indices.tolist()
    columns = [rows[begin:end] for begin, end in pairwise(boundary.indptr.tolist())]
    decomposition = oineus.Decomposition(columns, size, dualize=False, skip_check=True)
    del rows, columns

    start = time.perf_counter()
    decomposition.reduce(n_threads=arguments.threads, use_clearing=True, compute_v=False)
    seconds = time.perf_counter() - start
    seconds -= decomposition.timings.copy_back  # the pairs are known before R is copied back

    reduced = decomposition.r_as_csc()
    reduced.sort_indices()
    owners = np.flatnonzero(np.diff(reduced.indptr))
    ends = cells[owners], cells[reduced.indices[reduced.indptr[owners + 1] - 1]]
    write_result(arguments.pairs, np.minimum(*ends), np.maximum(*ends), seconds)


if __name__ == "__main__":
    main()
