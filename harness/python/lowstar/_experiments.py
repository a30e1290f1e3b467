"""Experiments, which the bundled program runs."""

import json
import os
import signal
import subprocess
import sys
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import _core
from ._complexes import LOG
from ._options import StrPath

PROGRAM = str(Path(_core.__file__).parent / "bin" / "lowstar")


@dataclass(frozen=True)
class Results:
    """A results folder. `pandas.DataFrame` takes `records` and `curves` as they are."""

    folder: Path
    records: list[dict[str, Any]] = field(repr=False)
    curves: list[dict[str, Any]] = field(repr=False)

    @property
    def report(self) -> Path:
        return self.folder / "report.html"


def program_environment() -> dict[str, str]:
    """Has the program draw its figures with this environment's matplotlib."""
    return {"LOWSTAR_PYTHON": sys.executable, **os.environ}


def _call(arguments: Sequence[StrPath], given: str = "") -> subprocess.CompletedProcess[str]:
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [PROGRAM, *arguments],
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        env=program_environment(),
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            output, messages = process.communicate(given)
        except KeyboardInterrupt:
            process.send_signal(signal.SIGINT)
            process.communicate()
            raise
    if process.returncode == 2:
        raise ValueError(messages.rpartition("lowstar: ")[2].strip())
    LOG.info("%s", messages)
    return subprocess.CompletedProcess(process.args, process.returncode, output, messages)


def algorithms(plugins: Sequence[StrPath] = ()) -> list[dict[str, Any]]:
    """What `lowstar list --json` prints."""
    listing = _call(["list", "--json", *(f"--plugin={os.fspath(file)}" for file in plugins)])
    listing.check_returncode()
    return list(json.loads(listing.stdout))


def load(folder: StrPath, *shards: StrPath) -> Results:
    """The records and curves of a results folder, merged with those of any others."""
    lines, curves, problems = _core.load_results([folder, *shards])
    for problem in problems:
        warnings.warn(problem, stacklevel=2)
    return Results(Path(folder), [json.loads(line) for line in lines], curves)


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, range):
        return list(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise ValueError(f"a config cannot hold {value!r}")


def run(config: Mapping[str, Any] | StrPath, out: StrPath | None = None) -> Results:
    """Runs or resumes an experiment, writes its report, and returns its results.

    `out` is results/<name> by default. The paths in a dict are relative to the current folder.
    Cases that failed are in the records, and a warning says so.
    """
    if isinstance(config, Mapping):
        file, text, name = "-", json.dumps(dict(config), default=_plain), config.get("name")
    else:
        file, text, name = os.path.abspath(config), "", Path(config).stem
    folder = Path("results", str(name or "experiment")) if out is None else Path(out)
    finished = _call(["run", file, f"--out={folder}"], text)
    if finished.returncode == 0:
        return load(folder)
    results = load(folder) if (folder / "runs.jsonl").exists() else Results(folder, [], [])
    if all(record["status"] in ("ok", "stopped_early", "skipped") for record in results.records):
        raise RuntimeError(finished.stderr.rpartition("lowstar: ")[2].strip())
    warnings.warn(f"some cases failed; see {results.report}", stacklevel=2)
    return results
