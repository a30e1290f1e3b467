"""GUDHI as an `external` algorithm, for simplicial matrices.

The matrix becomes a simplex tree whose filtration values are the column indices. Only
`compute_persistence` is timed.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from phat_file import Matrix, cannot_run_here, read_matrix, write_result

try:
    import gudhi
except ImportError as error:
    cannot_run_here(f"{error}: pip install gudhi")

NOT_SIMPLICIAL = "GUDHI's simplex tree cannot hold this matrix: it is not simplicial"


def simplex_tree(matrix: Matrix) -> gudhi.SimplexTree:
    if np.any(np.diff(matrix.offsets) != np.where(matrix.dims > 0, matrix.dims + 1, 0)):
        cannot_run_here(NOT_SIMPLICIAL)
    tree = gudhi.SimplexTree()
    rank = np.empty(len(matrix.dims), dtype=np.int64)  # of a cell within its dimension
    vertices = np.flatnonzero(matrix.dims == 0)[:, np.newaxis]
    for dim in range(matrix.dims.max(initial=0) + 1):
        cells = np.flatnonzero(matrix.dims == dim)
        rank[cells] = np.arange(len(cells))
        if dim > 0:
            # Any two facets of a simplex hold all its vertices.
            facets = [vertices[rank[matrix.rows[matrix.offsets[cells] + k]]] for k in (0, 1)]
            both = np.sort(np.hstack(facets), axis=1)
            is_new = np.diff(both, axis=1, prepend=-1) != 0
            if np.any(is_new.sum(axis=1) != dim + 1):
                cannot_run_here(NOT_SIMPLICIAL)
            vertices = both[is_new].reshape(len(cells), dim + 1)
        tree.insert_batch(vertices.T, cells.astype(float))
    if tree.num_simplices() != len(matrix.dims):
        cannot_run_here(NOT_SIMPLICIAL)
    return tree


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matrix", type=Path)
    parser.add_argument("pairs", type=Path)
    arguments = parser.parse_args()

    tree = simplex_tree(read_matrix(arguments.matrix))
    start = time.perf_counter()
    tree.compute_persistence(homology_coeff_field=2, persistence_dim_max=False)
    seconds = time.perf_counter() - start

    by_dimension = [tree.persistence_intervals_in_dimension(d) for d in range(tree.dimension())]
    bars = np.vstack([np.empty((0, 2)), *(each.reshape(-1, 2) for each in by_dimension)])
    births, deaths = bars[np.isfinite(bars[:, 1])].astype(np.int64).T
    write_result(arguments.pairs, births, deaths, seconds)


if __name__ == "__main__":
    main()
