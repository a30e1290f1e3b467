"""The keyword arguments that several functions share."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, TypeVar

from . import _core

StrPath = str | os.PathLike[str]
Native = TypeVar("Native", _core.Generator, _core.Recipe, _core.Request)


class ComplexOptions(TypedDict, total=False):
    """How data becomes a filtration; each means what the command line's flag does."""

    threshold: float | None
    max_cell_dim: int | Literal["all"] | None
    levels: int | None
    metric: Literal["euclidean", "manhattan", "cosine", "hamming"] | None
    pixels: Literal["top", "vertices"] | None
    superlevel: bool
    collapse: bool
    field: int
    threads: int | None
    memory_limit: int | None


class ReduceOptions(TypedDict, total=False):
    """How an algorithm runs."""

    threads: int | None
    dualize: bool
    parameters: Mapping[str, bool | int | float | str | Sequence[str]]
    max_rounds: int | None
    time_budget: float | None
    count_work: bool
    plugins: Sequence[StrPath]


class BarcodeOptions(ComplexOptions, ReduceOptions, total=False):
    """Both of the above."""


def filled(native: Native, options: Mapping[str, Any]) -> Native:
    """Copies the options that are not None into their C++ struct."""
    for name, value in options.items():
        if not isinstance(getattr(type(native), name, None), property):
            raise TypeError(f"unexpected keyword argument {name!r}")
        try:
            if value is not None:
                setattr(native, name, value.item() if hasattr(value, "item") else value)
        except TypeError:
            raise ValueError(f"{name} cannot be {value!r}") from None
    return native
