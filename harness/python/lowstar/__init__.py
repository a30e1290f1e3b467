"""Persistent homology by boundary-matrix reduction, and a harness that compares the reducers."""

from ._complexes import Complex, build, generate, project
from ._core import UnavailableError
from ._core import version as __version__
from ._experiments import Results, algorithms, load, run
from ._reductions import Guarantee, Reduction, Round, barcode, reduce, rounds

__all__ = [
    "Complex",
    "Guarantee",
    "Reduction",
    "Results",
    "Round",
    "UnavailableError",
    "__version__",
    "algorithms",
    "barcode",
    "build",
    "generate",
    "load",
    "project",
    "reduce",
    "rounds",
    "run",
]
