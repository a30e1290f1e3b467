"""The keyword arguments that several functions share."""

import difflib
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
    memory_limit: float | None


class ReduceOptions(TypedDict, total=False):
    """How an algorithm runs."""

    threads: int | None
    dualize: bool
    parameters: Mapping[str, bool | int | float | str | Sequence[str]]
    max_rounds: int | None
    time_budget: float | None
    count_work: bool
    plugins: StrPath | Sequence[StrPath]


class BarcodeOptions(ComplexOptions, ReduceOptions, total=False):
    """Both of the above."""


def paths(given: StrPath | Sequence[StrPath]) -> list[StrPath]:
    return [given] if isinstance(given, str | os.PathLike) else list(given)


def _native_value(value: Any) -> Any:
    """NumPy's scalars as Python's, and such as 8e9 as a whole number."""
    plain = value.item() if getattr(value, "shape", None) == () else value
    return int(plain) if isinstance(plain, float) and plain.is_integer() else plain


def filled(native: Native, options: Mapping[str, Any]) -> Native:
    """Copies the options that are not None into their C++ struct."""
    known = [name for name, member in vars(type(native)).items() if isinstance(member, property)]
    for name, value in options.items():
        if name not in known:
            hints = [
                f"; did you mean {near!r}?" for near in difflib.get_close_matches(name, known, 1)
            ]
            raise TypeError(f"unexpected keyword argument {name!r}{''.join(hints)}")
        try:
            if value is not None:
                setattr(native, name, paths(value) if name == "plugins" else _native_value(value))
        except TypeError:
            raise ValueError(f"{name} cannot be {value!r}") from None
    return native
