"""What `./run` does on a machine that lacks things."""

import shutil


def test_missing_packages_are_listed_where_none_can_be_installed(call, root, tmp_path):
    for tool in ("bash", "c++", "dirname", "sort"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    messages = call(root / "run", "build", env={"PATH": str(tmp_path)}, status=1).stderr
    missing = messages.splitlines()[-1].split()
    assert "cmake" in missing and "ninja-build" in missing
    assert "libfmt-dev" not in missing


def test_an_unknown_argument_prints_the_usage(call, root):
    assert "./run test" in call(root / "run", "tset", status=2).stderr
