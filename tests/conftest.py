"""Fixtures of the end-to-end tests: the built program, the installed tree and the wheel."""

import importlib
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ.get("LOWSTAR_BUILD", ROOT / "build")).resolve()

os.environ.setdefault("OMP_WAIT_POLICY", "passive")


def run_program(*command, status=0, **options):
    """Runs a program, and insists on its exit status."""
    options = {"capture_output": True, "text": True, "timeout": 1800, **options}
    done = subprocess.run([str(word) for word in command], check=False, **options)
    assert done.returncode == status, f"{command}\n{done.stdout}\n{done.stderr}"
    return done


@pytest.fixture(scope="session")
def call():
    return run_program


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build_dir():
    return BUILD


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the built program in an empty folder, which is also the current one."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **options: run_program(BUILD / "lowstar", *arguments, **options)


@pytest.fixture(scope="session")
def data_dir():
    if not os.environ.get("LOWSTAR_DATA"):
        pytest.skip("LOWSTAR_DATA is not set")
    return Path(os.environ["LOWSTAR_DATA"])


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """An installed tree that was then moved."""
    folder = tmp_path_factory.mktemp("prefix")
    run_program("cmake", "--install", BUILD, "--prefix", folder / "installed")
    return (folder / "installed").rename(folder / "moved")


@pytest.fixture(scope="session")
def example_plugin(prefix, tmp_path_factory):
    """The worked example, built outside the checkout against the installed tree."""
    folder = tmp_path_factory.mktemp("plugin")
    source = prefix / "share/lowstar/examples/plugin"
    run_program("cmake", "-S", source, "-B", folder, f"-DCMAKE_PREFIX_PATH={prefix}")
    run_program("cmake", "--build", folder)
    return folder / "libmy_twist.so"


@pytest.fixture(scope="session")
def build_settings():
    """The settings with which another build's objects are those that ccache already holds."""
    names = (
        r"LOWSTAR_(?:CUDA|MPI|WERROR)|CMAKE_UNITY_BUILD|CMAKE_CUDA_ARCHITECTURES"
        r"|CMAKE_(?:CXX|CUDA)_(?:FLAGS|FLAGS_RELEASE|COMPILER_LAUNCHER)"
    )
    cache = re.findall(rf"^({names}):\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.M)
    return {"CMAKE_UNITY_BUILD": "OFF", **dict(cache)}


@pytest.fixture(scope="session")
def pip_install(build_settings, tmp_path_factory):
    """Installs a wheel, or builds one from a source, into a new environment, all offline."""

    def install(source, *pip_options):
        folder = tmp_path_factory.mktemp("environment")
        offline = ["--no-index", "--no-deps", "--no-build-isolation", *pip_options]
        for name, value in build_settings.items():
            offline.append(f"--config-settings=cmake.define.{name}={value}")
        run_program(sys.executable, "-m", "pip", "wheel", *offline, "-w", folder / "dist", source)
        run_program(sys.executable, "-m", "venv", "--system-site-packages", folder)
        run_program(folder / "bin/pip", "install", "--no-index", *(folder / "dist").glob("*.whl"))
        return folder

    return install


@pytest.fixture(scope="session")
def environment(pip_install):
    """A new Python environment with the wheel installed."""
    return pip_install(ROOT, f"--config-settings=build-dir={BUILD}-wheel")


@pytest.fixture(scope="session")
def lowstar(environment):
    """The module, as installed from the wheel."""
    sys.path.insert(0, str(next(environment.glob("lib/python*/site-packages"))))
    return importlib.import_module("lowstar")
