"""Users' names stay text in every output."""

import csv
import shutil
import subprocess
from html.parser import HTMLParser

import pytest

NAMES = ["<b>", "a_b%", "=1+1", "$x$", "_hidden", r"\bad{|#&~^", '"x", y', "[a](b)*c*", "../up"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = set(), set()
        self.feed(path.read_text())

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.add(data.strip())


@pytest.fixture
def results(folder, case):
    phases = [{"name": name, "seconds": 1} for name in NAMES]
    records = [
        case(dataset, name, 1 + i, family="<i>$f$", columns=size, phases=phases, hardware="<u>")
        for size, dataset in [(10, "=a_b%"), (20, "<script>$y$")]
        for i, name in enumerate(NAMES)
    ]
    failed = records[0] | {"algorithm": "x", "status": "crashed", "reason": "<img src=x>"}
    return folder("r", *records, failed, name="</title><em>", description="<marquee>")


def test_in_the_page_and_its_figures(cli, results):
    cli("report", results)
    page = Page(results / "report.html")
    assert "svg" in page.tags
    assert not page.tags & {"b", "u", "em", "img", "script", "marquee"}
    assert {*NAMES, "<script>$y$", "<img src=x>", "</title><em>", "<marquee>"} <= page.texts
    for figure in ("runtime", "sizes", "profile", "phases"):
        assert set(NAMES) <= Page(results / f"figures/{figure}.svg").texts, figure
    assert "<script>$y$" in Page(results / "figures/runtime.svg").texts


def test_in_csv(cli, results):
    cli("report", results, "--no-figures")
    for file in results.glob("tables/*.csv"):
        fields = {field for row in csv.reader(file.read_text().splitlines()) for field in row}
        assert not any(field.startswith("=") for field in fields), file
        if file.stem == "runtime":
            assert set(NAMES) <= {field.removeprefix("'") for field in fields}


def test_in_markdown(cli, results):
    cli("report", results, "--no-figures")
    text = (results / "tables/cases.md").read_text()
    for escaped in ["&lt;b&gt;", r"a\_b%", r"\$x\$", r"\\bad{\|\#&amp;\~^", r"\[a\](b)\*c\*"]:
        assert f"| {escaped} |" in text


def test_in_latex(cli, results):
    cli("report", results, "--no-figures")
    text = (results / "tables/cases.tex").read_text()
    for escaped in [
        r"\textless{}b\textgreater{}",
        r"a\_b\%",
        r"\$x\$",
        r"\textbackslash{}bad\{\textbar{}\#\&\textasciitilde{}\textasciicircum{}",
    ]:
        assert f"& {escaped} &" in text


def has_latex():
    search = ["kpsewhich", "booktabs.sty"]
    return shutil.which("pdflatex") and subprocess.run(search, capture_output=True).returncode == 0


@pytest.mark.skipif(not has_latex(), reason="pdflatex or booktabs is not installed")
def test_latex_tables_compile(cli, call, results):
    cli("report", results, "--no-figures")
    tables = "".join(f"\\input{{tables/{file.name}}}\n\n" for file in results.glob("tables/*.tex"))
    (results / "paper.tex").write_text(
        f"\\documentclass{{article}}\\usepackage{{booktabs}}\n"
        f"\\begin{{document}}\n{tables}\\end{{document}}\n"
    )
    call("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex", cwd=results)


@pytest.mark.skipif(not has_latex(), reason="pdflatex or booktabs is not installed")
def test_wide_latex_tables_fit_the_page(cli, call, folder, case):
    labels = [f"ε-reducer number {n}" for n in range(12)]
    results = folder("wide", *(case(f"set {n}", label) for n in range(12) for label in labels))
    cli("report", results, "--no-figures")
    runtime = (results / "tables/runtime.tex").read_text()
    assert runtime.count(r"\toprule") > 1 and runtime.count("1.00 s") == 144
    (results / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
        r"\input{tables/runtime}\par\input{tables/speed-ups}\par\input{tables/cases}\end{document}"
    )
    log = call("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex", cwd=results)
    assert r"Overfull \hbox" not in log.stdout


def test_in_the_terminal(cli, results, folder, case):
    for printed in (cli("report", results, "--no-figures"), cli("compare", results, results)):
        assert all(name in printed.stdout for name in NAMES)
    steering = folder("s", case("a\x1b[2J", "two\nlines", hardware="\x9b"))
    for printed in (cli("report", steering, "--no-figures"), cli("compare", steering, steering)):
        assert "a\\x1b[2J" in printed.stdout and "two\\x0alines" in printed.stdout
        assert not {"\x1b", "\x9b"} & set(printed.stdout)


def test_long_titles_keep_the_word_that_tells_them_apart(cli, folder, case):
    names = [f"a torus of many points seed={seed} columns=1000000" for seed in range(2)]
    results = folder("long", *(case(name, "twist") for name in names))
    cli("report", results)
    figure = (results / "figures/runtime.svg").read_text()
    assert "seed=0" in figure and "seed=1" in figure
