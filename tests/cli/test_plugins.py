import json
import shlex
import shutil
from pathlib import Path

import pytest


def test_a_plugin_is_listed_by_a_bare_file_name_even_twice(cli, faulty_plugin):
    shutil.copy(faulty_plugin, "mine.so")
    listed = json.loads(cli("list", "--json", "--plugin", "mine.so", "--plugin=./mine.so").stdout)
    assert [entry["name"] for entry in listed[-4:]] == ["lazy", "fragile", "endless", "absent"]
    assert listed[-1]["available"] is False and listed[-1]["reason"] == "no abacus found"


def test_an_unavailable_algorithm_gives_status_3_before_any_reading(cli, faulty_plugin):
    for command in (["reduce", "nowhere", "-a"], ["barcode", "nowhere", "-a"], ["conform"]):
        assert "no abacus" in cli(*command, "absent", "--plugin", faulty_plugin, status=3).stderr


@pytest.mark.parametrize(
    "source, message",
    [
        ("const int lowstar_stamp[] = {999, 0};", "interface version 999"),
        ("const int lowstar_stamp[] = {1, 8};", "other headers"),
        ("int unrelated;", "not a lowstar plugin"),
    ],
)
def test_a_library_of_another_interface_is_refused(cli, call, source, message):
    call("cc", "-shared", "-x", "c", "-", "-o", "other.so", input=source)
    assert message in cli("list", "--plugin", "other.so", status=2).stderr


def test_the_stamp_of_the_first_release_is_still_accepted(cli, call):
    source = "const int lowstar_stamp[] = {1, 856}; void *lowstar_call; void lowstar_register() {}"
    call("cc", "-shared", "-fPIC", "-x", "c", "-", "-o", "old.so", input=source)
    assert "twist" in cli("list", "--plugin", "old.so").stdout


def test_a_file_that_is_no_library_is_refused(cli):
    Path("notes.txt").write_text("hello")
    assert "notes.txt: cannot load" in cli("list", "--plugin", "notes.txt", status=2).stderr
    assert "gone.so: no such file" in cli("list", "--plugin", "gone.so", status=2).stderr


def test_conform_saves_a_small_matrix_that_shows_the_fault(cli, faulty_plugin):
    shutil.copy(faulty_plugin, "it's mine.so")
    verdict = cli("conform", "lazy", "--plugin", "it's mine.so", status=1).stdout
    assert "but the reference has" in verdict
    assert json.loads(cli("check", "failure.txt", "--json").stdout)["columns"] <= 7
    wrong = cli(*shlex.split(verdict.splitlines()[-1])[1:]).stdout.split("algorithm")[0]
    right = cli("reduce", "failure.txt", "--lows", "-").stdout.split("algorithm")[0]
    assert len(wrong.split()) == len(right.split()) and wrong != right


def test_conform_replaces_only_a_file_that_it_is_given(cli, faulty_plugin):
    line = ["conform", "lazy", "--plugin", faulty_plugin]
    Path("failure.txt").write_text("mine")
    assert "reduce failure-2.txt" in cli(*line, status=1).stdout
    assert Path("failure.txt").read_text() == "mine"
    cli(*line, "--save", "failure.txt", status=1)
    assert Path("failure.txt").read_text() == Path("failure-2.txt").read_text()


def test_conform_survives_a_crash(cli, faulty_plugin):
    assert (
        "crashed: Aborted" in cli("conform", "fragile", "--plugin", faulty_plugin, status=1).stdout
    )


def test_conform_ends_a_hang(cli, faulty_plugin):
    line = ["conform", "endless", "--plugin", faulty_plugin, "--timeout", "0.3"]
    assert "it hangs" in cli(*line, status=1).stdout
