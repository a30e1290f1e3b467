"""`lowstar fetch` against a server on loopback."""

import functools
import http.server
import shutil
import threading
from pathlib import Path

import pytest

REMOTE_NAME = "klein_bottle_pointcloud_new_400.txt"


@pytest.fixture
def mirror(cli, tmp_path, monkeypatch):
    """The address of the folder `served`. The cache is the folder `cache`."""
    Path("served").mkdir()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "*")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_published_file_lands_in_the_cache(cli, data_dir, mirror):
    shutil.copy(data_dir / "roadmap/klein.txt", f"served/{REMOTE_NAME}")
    path = Path(cli("fetch", "klein", "--mirror", mirror).stdout.strip())
    assert path.samefile("cache/lowstar/roadmap/klein.txt")
    assert path.read_bytes() == (data_dir / "roadmap/klein.txt").read_bytes()
    assert "already in the cache" in cli("fetch", "klein", "--mirror", mirror).stderr


def test_a_missing_or_different_file_is_refused(cli, mirror):
    line = ["fetch", "klein", "--mirror", mirror]
    assert "404" in cli(*line, status=2).stderr
    Path("served", REMOTE_NAME).write_text("0 0 0\n")
    assert "is not the published klein" in cli(*line, status=2).stderr
    assert not list(Path("cache/lowstar/roadmap").iterdir())
