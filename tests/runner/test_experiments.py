import csv
import json
from pathlib import Path

import pytest

SHIPPED = Path(__file__).resolve().parents[2] / "harness/experiments"


@pytest.mark.parametrize("file", sorted(SHIPPED.glob("*.json")), ids=lambda file: file.stem)
def test_a_shipped_experiment_is_valid(cli, file, monkeypatch, tmp_path):
    monkeypatch.setenv("LOWSTAR_DATA", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert "cases: 1," in cli("run", file, "--dry-run", "--shard", "1/1000").stdout


def test_each_projection_keeps_its_own_loops(experiment, cli):
    cli("run", SHIPPED / "projection.json", "--out", "out", "--no-report")
    loops = {}
    for dataset in experiment.manifest()["datasets"]:
        bars = csv.DictReader(Path("out", dataset["barcode"]).read_text().splitlines())
        lengths = [float(bar["death"]) - float(bar["birth"]) for bar in bars if bar["dim"] == "1"]
        loops[dataset["dataset"]] = sum(length > 1 for length in lengths)
    assert loops == {
        "excursions project=none": 3,
        "excursions project=pca-2": 1,
        "excursions project=kurtosis-2": 2,
    }


@pytest.mark.usefixtures("data_dir")
def test_table_6_2_has_the_published_rounds(experiment):
    config = json.loads((SHIPPED / "table-6.2.json").read_text())
    quick = [{"catalog": ["fractal", "celegans"]}]
    experiment.write(**{**config, "datasets": quick, "algorithms": ["leftmost"]}).run()
    for record, rounds in zip(experiment.records(), (16, 3), strict=True):
        published = record["published"][0]
        assert record["columns"] == published["columns"]
        assert record["rounds"] == published["rounds"] == rounds
        assert record["targets"][0]["rounds"] == published["targets"][0]["rounds"] == 1
        assert published["hardware"] == "GTX 1070"
