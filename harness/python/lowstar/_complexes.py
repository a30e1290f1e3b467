"""From data to a boundary matrix."""

from __future__ import annotations

import logging
import os
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from . import _arrays, _core
from ._arrays import Floats, Integers
from ._options import ComplexOptions, filled

if TYPE_CHECKING:
    from typing_extensions import Unpack

LOG = logging.getLogger("lowstar")
KINDS = ("points", "distance", "image", "simplices", "boundary")


class Complex:
    """A validated boundary matrix with its filtration values, as `build` returns it."""

    def __init__(self, native: _core.Complex) -> None:
        self._native = native

    def __repr__(self) -> str:
        return f"<Complex mod {self.field}: {self.columns} columns, {self.nonzeros} nonzeros>"

    @property
    def columns(self) -> int:
        return self._native.columns

    @property
    def nonzeros(self) -> int:
        return self._native.nonzeros

    @property
    def field(self) -> int:
        return self._native.field

    @property
    def dims(self) -> Integers:
        """Each column's dimension."""
        return self._native.dims().astype(np.int64)

    @property
    def values(self) -> Floats:
        """Each column's filtration value."""
        return self._native.values()

    def cell(self, column: int) -> tuple[int, ...]:
        """A column's vertices or, in an image, its pixel. Needs `build(..., keep_cells=True)`."""
        return tuple(self._native.cell(column))

    def to_scipy(self) -> Any:
        """The boundary matrix, as a `scipy.sparse.csc_matrix`."""
        import scipy.sparse

        offsets, rows, coefficients = self._native.arrays()
        data = np.ones(len(rows), np.int8) if self.field == 2 else coefficients
        return scipy.sparse.csc_matrix((data, rows, offsets), shape=(self.columns, self.columns))


def _infer_kind(array: Floats, recipe: _core.Recipe) -> str:
    if array.ndim > 2 or recipe.pixels or recipe.superlevel:
        return "image"
    if array.ndim < 2:
        raise ValueError(f"an array of shape {array.shape} needs kind='points' or kind='image'")
    is_square = len(array) == array.shape[1] > 1
    if is_square and not recipe.metric and (len(array) > 3 or np.allclose(array, array.T)):
        raise ValueError("a square array needs kind='points', kind='distance' or kind='image'")
    return "points"


def is_simplex_tree(data: object) -> bool:
    return hasattr(data, "get_simplices")


def _from_simplices(pairs: list[Any], recipe: _core.Recipe) -> _core.Complex:
    offsets, vertices = _arrays.flattened([simplex for simplex, _ in pairs], "vertices")
    values = _arrays.floats([value for _, value in pairs])
    return _core.from_simplices(values, offsets, vertices, recipe)


def _from_sparse_distances(matrix: Any, recipe: _core.Recipe) -> _core.Complex:
    # The zeros that fill up a format's blocks are no edges.
    coo = matrix.tocoo(copy=matrix.format == "bsr")
    if matrix.format == "bsr":
        coo.eliminate_zeros()
    ends = _arrays.integers(coo.row, "rows"), _arrays.integers(coo.col, "columns")
    return _core.from_edges(matrix.shape[0], *ends, _arrays.floats(coo.data), recipe)


def _may_be_boundary(matrix: Any) -> bool:
    """Whether it has only signs, all above the diagonal, and a square of zero mod 2."""
    coo = matrix.tocoo()
    if coo.nnz == 0 or (coo.row >= coo.col).any() or (np.abs(coo.data) != 1).any():
        return False
    signs = coo.astype(np.int64)
    return not ((signs @ signs).data % 2).any()


def _convert(data: Any, kind: str | None, recipe: _core.Recipe) -> _core.Complex:
    if isinstance(data, str | os.PathLike):
        return _core.from_file(data, kind, recipe)
    if kind is not None and kind not in KINDS:
        raise ValueError(f"unknown kind {kind!r}; use one of {', '.join(KINDS)}")
    if is_simplex_tree(data):
        return _from_simplices(list(data.get_simplices()), recipe)
    if kind == "simplices":
        pairs = list(data) if hasattr(data, "__iter__") else [data]
        if not all(_arrays.is_pair(pair, number_at=1) for pair in pairs):
            raise ValueError("simplices must be pairs of vertices and a value")
        return _from_simplices(pairs, recipe)
    if kind == "boundary":
        return _core.from_columns(*_arrays.boundary_columns(data, recipe.field), recipe)
    if _arrays.is_sparse(data):
        if kind not in (None, "distance"):
            raise ValueError(f"a sparse matrix holds distances or a boundary, not {kind}")
        _arrays.require_square(data.shape, "a distance matrix")
        if kind is None and _may_be_boundary(data):
            raise ValueError("this sparse matrix needs kind='boundary' or kind='distance'")
        return _from_sparse_distances(data, recipe)
    array = _arrays.floats(data)
    return _core.from_array(array, kind or _infer_kind(array, recipe), recipe)


def build(
    data: Any,
    max_dim: int | None = None,
    *,
    kind: str | None = None,
    keep_cells: bool = False,
    **options: Unpack[ComplexOptions],
) -> Complex:
    """The filtration of points, distances, an image, a simplex tree, a boundary matrix or a file.

    `kind` is one of "points", "distance", "image", "simplices" and "boundary" or, for a path, one
    that `--as` takes. `max_dim` is the top homology dimension: 1 by default for a Rips complex.
    """
    settings: dict[str, Any] = {"max_dim": max_dim, "keep_cells": keep_cells, **options}
    if settings.get("max_cell_dim") == "all":
        settings["max_cell_dim"] = _core.all_dimensions
    recipe = filled(_core.Recipe(), settings)
    native = _convert(data, kind, recipe)
    for note in recipe.notes():
        LOG.info("%s", note)
    return Complex(native)


def generate(
    name: str,
    points: int,
    *,
    seed: int = 0,
    dimension: int | None = None,
    noise: float | None = None,
) -> Floats:
    """The points of a seeded generator such as "klein" or "torus", or the pixels of "noise"."""
    settings = {"name": name, "points": points, "seed": seed, "dimension": dimension}
    values, shape = _core.generate(filled(_core.Generator(), {**settings, "noise": noise}))
    return values.reshape(shape)


def project(points: Any, dimensions: int, method: Literal["pca", "kurtosis"] = "pca") -> Floats:
    """The centred points along their leading principal components or principal kurtosis vectors."""
    array = _arrays.floats(points)
    try:
        return _core.project(array, method, dimensions).reshape(len(array), -1)
    except TypeError:
        raise ValueError(f"cannot project to {dimensions!r} dimensions by {method!r}") from None
