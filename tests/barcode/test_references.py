"""Against the cases and the diagrams beside $LOWSTAR_DATA."""

import gzip
import json

import pytest


@pytest.fixture
def references(data_dir):
    if not (data_dir.parent / "cases").is_dir():
        pytest.skip("there are no cases and references beside LOWSTAR_DATA")
    return data_dir.parent


@pytest.mark.parametrize("zipped", [False, True])
def test_every_case_gives_its_barcode_or_its_error(cli, parse_bars, references, save, zipped):
    cases = json.loads((references / "cases/cases.json").read_text())
    assert cases
    for case in cases:
        content = (references / "cases" / case["file"]).read_bytes()
        name = save(case["file"] + ".gz" * zipped, gzip.compress(content) if zipped else content)
        options = [f"--{key.replace('_', '-')}={value}" for key, value in case["options"].items()]
        error = case["expect"].get("error")
        done = cli("barcode", name, "--as", case["kind"], *options, status=2 if error else 0)
        assert name in done.stderr
        if error:
            assert error in done.stderr and done.stdout == ""
        else:
            expected = [tuple(map(float, bar)) for bar in case["expect"]["diagram"]]
            assert parse_bars(done.stdout) == [pytest.approx(b, rel=1e-15) for b in expected], name


@pytest.mark.parametrize(
    "diagram, file, options",
    [
        ("cell_pixels_top", "volumes/cell.png", ""),
        ("dragon_threshold0.026_dim2", "roadmap/dragon.txt", "--threshold 0.026 --max-dim 2"),
        ("o3_threshold1.8_dim2", "ripser/o3_1024.txt", "--threshold 1.8 --max-dim 2"),
    ],
)
@pytest.mark.parametrize("collapse", [[], ["--no-collapse"]])
def test_diagrams_match_gudhi(
    bars, parse_bars, data_dir, references, diagram, file, options, collapse
):
    expected = parse_bars((references / f"reference/diagrams/{diagram}.csv").read_text())
    found = bars(data_dir / file, *options.split(), *collapse)
    assert found == [pytest.approx(bar, rel=1e-12) for bar in expected]
