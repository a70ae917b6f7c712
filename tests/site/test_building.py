"""Whole builds of a small project, made from the pages and the example in the guide for contributors."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from scripts.pages.contents import Contents
from scripts.pages.results.proofs import Proofs
from tests.site.projects import ROOT, settings

PAGE, TESTS = "docs/entropy/jeffreys-nonnegative.md", "tests/results/entropy/test_jeffreys_nonnegative.py"


@pytest.fixture
def project(tmp_path):
    """The site's sources with the guide's example and a broken page. Each new list of pages means reading them all."""
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    (tmp_path / TESTS).parent.mkdir(parents=True)
    shutil.copy(ROOT / "published.json", tmp_path)
    guide = (ROOT / "docs/guide/contributing.md").read_text(encoding="utf-8")
    for _, path, text in re.findall(r'^(`{3,})\w+ title="(.*?)"\n(.*?)^\1$', guide, re.S | re.M):
        (tmp_path / path).write_text(text, encoding="utf-8")
    (tmp_path / "docs/entropy/unfinished.md").write_text("# Unfinished\n```proof\ntheorem unfinished\nshow (\n")
    (tmp_path / "mkdocs.yml").write_text(settings())
    return tmp_path


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def preview(project, **variables):
    environment = os.environ | {"SITE_ONLY": "jeffreys-nonnegative", "PYTHONUTF8": "1"} | variables
    command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
    return subprocess.run(command, cwd=project, env=environment, capture_output=True, encoding="utf-8")


def test_the_guides_example_builds_beside_a_broken_page_and_cites_its_address_and_revision(project):
    edit(
        project / "published.json",
        '"statements": {',
        '"statements": {"jeffreys-nonnegative": ["older"]}, "rest": {',
    )
    (project / "translations/zh").mkdir(parents=True)
    shutil.copy(ROOT / "translations/zh/interface.po", project / "translations/zh")
    build = preview(project, SITE_URL="https://example.org/book")
    assert build.returncode == 0, build.stderr
    [result] = json.loads((project / "site/results.json").read_text(encoding="utf-8"))
    assert "gibbs" in result["cites"] and result["evidence"] == "symbolic"
    for file in (result["url"], "infoproofs.bib"):
        text = (project / "site" / file).read_text(encoding="utf-8")
        assert "url = {https://example.org/book/r/jeffreys-nonnegative/?revision=2}" in text
        assert "jeffreys-nonnegative, revision 2" in text
    for edition, words in {"": "What to read first.", "zh/": "先读什么。"}.items():
        assert words in re.sub("<[^>]*>", "", (project / "site" / edition / result["url"]).read_text(encoding="utf-8"))


def test_the_guides_example_tests_pass_and_must_call_the_linked_implementation(project):
    shutil.copy(ROOT / "tests/conftest.py", project / "tests")
    for name in ("conftest.py", "exact.py"):
        shutil.copy(ROOT / "tests/results" / name, project / "tests/results")
    edit(
        project / PAGE,
        "[reference_impl.kl_divergence]",
        "[reference_impl.kl_divergence, reference_impl.Code]",
    )
    run = subprocess.run([sys.executable, "-m", "pytest", TESTS], cwd=project, capture_output=True, text=True)
    assert "1 failed, 4 passed" in run.stdout
    assert "links to reference_impl.textbook.Code, reference_impl.Code, which its Hypothesis tests never" in run.stdout


def test_every_fault_fails_the_build_with_its_file_and_line(project):
    faults = {
        (">= 0           by gibbs", ">= 1           by gibbs"): "",
        ("reference_impl.kl_divergence]", "reference_impl.absent]"): "no function or class",
        ("keywords:", "keyword:"): "bad field",
        ("Bound each direction in turn.", "@nothing"): "unknown directive",
        ("The bound is met when $p = q$", "$\\wrong$"): "cannot typeset",
    }
    for old, new in faults:
        edit(project / PAGE, old, new)
    edit(project / TESTS, "test_sympy_", "test_")
    build = preview(project)
    assert build.returncode == 1 and "needs a SymPy check" in build.stderr
    text = (project / PAGE).read_text(encoding="utf-8")
    for (_, new), message in faults.items():
        line = text.count("\n", 0, text.index(new)) + 1
        assert f"{PAGE}:{line}: {message}" in build.stderr


def test_dead_links_and_unlisted_pages_fail_the_whole_sites_build(project):
    shutil.rmtree(project / "docs")
    (project / "docs/guide").mkdir(parents=True)
    (project / "docs/guide/index.md").write_text("---\npages: [absent]\n---\n# Guide\n")
    (project / "docs/guide/stray.md").write_text("# Stray\n")
    (project / "docs/index.md").write_text("# Home\n[a](nowhere)\n[b](guide/)\n![c](https://example.org/c.png)\n")
    report = preview(project, SITE_ONLY="").stderr
    for expected in (
        "index.md:2: dead link: nowhere",
        "index.md:4: dead link",
        "index.md:2: no such page",
        "stray.md:1: not listed",
    ):
        assert expected in report
    assert "index.md:3" not in report


def test_a_dead_anchor_fails_the_build(project):
    edit(
        project / PAGE,
        "Bound each direction",
        "See [this](#step-2) and [that](#step-3). Bound each direction",
    )
    report = preview(project).stderr
    assert "dead anchor: #step-3" in report and "#step-2" not in report


def test_a_changed_lemma_rechecks_what_rests_on_it_and_changed_prose_does_not(project):
    def proof():
        contents = Contents(project / "docs")
        page = contents.results["jeffreys-nonnegative"]
        return Proofs(contents).of([page])[page.name]

    before, lemma = proof(), project / "docs/entropy/gibbs.md"
    edit(lemma, "\n## ", "\nMore words.\n\n## ")
    assert not before.problems and proof().key == before.key
    lemma.write_text("# Gibbs\n```proof\ntheorem gibbs\nlet p, q: pmf\nshow D(p || q) >= 0 by algebra\n```\n")
    broken = proof()
    assert broken.evidence == "failed"
    edit(project / PAGE, "## Statement", "A line more.\n## Statement")
    assert proof().problems[0].line == broken.problems[0].line + 1
