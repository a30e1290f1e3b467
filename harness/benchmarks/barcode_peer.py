"""Prints how many bars a peer finds, for barcode.py. Each imports only what it needs."""

import gzip
import sys
from typing import Any

import numpy as np


def count_bars(pairs: Any) -> int:
    return sum(birth < death for _, (birth, death) in pairs)


def simplex_tree(file: str, threshold: str, dim: str) -> int:
    import gudhi

    rips = gudhi.RipsComplex(points=np.loadtxt(file), max_edge_length=float(threshold))
    tree = rips.create_simplex_tree(max_dimension=int(dim) + 1)
    return count_bars(tree.persistence(homology_coeff_field=2))


def pixels_of(file: str) -> Any:
    with gzip.open(file) as stream:
        return np.load(stream)


def cubical(file: str) -> int:
    import gudhi

    cubes = gudhi.CubicalComplex(top_dimensional_cells=pixels_of(file))
    return count_bars(cubes.persistence(homology_coeff_field=2))


def cubical_ripser(file: str) -> int:
    import cripser

    return len(cripser.compute_ph(pixels_of(file), filtration="T", maxdim=2, n_threads=0))


if __name__ == "__main__":
    peers: dict[str, Any] = {
        "simplex-tree": simplex_tree,
        "cubical": cubical,
        "cubical-ripser": cubical_ripser,
    }
    print(peers[sys.argv[1]](*sys.argv[2:]))
