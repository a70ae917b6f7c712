"""Whole statements and proofs, as HTML and as LaTeX."""

import re
import shutil
import subprocess
import sys
from html import unescape

import pytest

from reference_impl.proofs.document import Report, Sampling, Verdict
from reference_impl.proofs.library import Library
from reference_impl.proofs.printers.export import latex_document
from reference_impl.proofs.printers.html import block_html, standalone_html, stated_html
from reference_impl.proofs.printers.layout import layout
from reference_impl.proofs.printers.text import statement_text
from tests.proofs.inline import site

PROOF = r"""
```proof
theorem lemma-one
let t: positive
show ln(t) <= t - 1 by argument "<script>alert(1)</script> 5% of $\input{secret}$ & $t^2$, 熵"

theorem sample
let p, q: pmf
define k(t) as "\input{secret}#1" := t
assume secret_name: p << q
show first: D(p || q) >= k(0)
show second: H(p) >= 0 by sampling "tried"
```
```proof
proof first
chain_name: D(p || q)
= sum[x] p(x) * log(p(x)/q(x)) by definition, secret_name
>= 0 by lemma-one(t := q(x)/p(x))
case H(p) > 0
hence D(p || q) >= 0 by chain_name
```
"""


def reports(failing=0):
    found = []
    for result in Library({}).read(PROOF):
        verdicts = {line.number: Verdict("", Sampling(1200, "sizes 1 to 4")) for line in result.lines}
        if failing and result.slug == "sample":
            verdicts[result.steps[failing - 1].number] = Verdict("left < right")
        found.append(Report(result, verdicts, "failed" if failing else "argued"))
    return found


def fence(block, failing=0):
    return block_html(reports(failing)[1], block, lambda slug: f"../{slug}/", lambda slug: "The lemma")


def words(html):
    return unescape(re.sub(r"<[^>]+>", "", html))


def test_a_statement_reads_as_a_sentence_with_its_hypotheses():
    said = words(fence(0))
    assert said.startswith("Theorem. Let p and q be pmfs on a finite alphabet 𝒳")
    assert "p≪q\xa0(H1)" in said and "(a)" in said and "(b)" in said


def test_reasons_are_links_and_never_identifiers():
    html = fence(1)
    assert '<a href="#hypothesis-1">(H1)</a>' in html and '<a href="#step-2">(2)–(3)</a>' in html
    assert '<a href="../lemma-one/" data-slug="lemma-one">the lemma</a>' in html
    assert "_name" not in words(html)


def test_a_cited_clause_is_given_its_letter():
    library = Library({"two.md": "# Two parts\n```proof\ntheorem two\nshow one: 0 < 1\nshow other: 0 < 2\n```"})
    (result,) = library.read("```proof\ntheorem t\nshow 0 < 3 by two.one, two.other\n```")
    said = words(block_html(Report(result, {}, "symbolic"), 0, str, library.title, library))
    assert "by “Two parts”\xa0(a) and “Two parts”\xa0(b)" in said


def test_every_link_within_a_page_leads_somewhere():
    html = standalone_html(reports())
    ids = re.findall(r' id="([^"]+)"', html)
    assert len(ids) == len(set(ids)) and set(re.findall(r'href="#([^"]+)"', html)) <= set(ids)
    assert " id=" not in stated_html(layout(reports()[1], str), str)


def test_marks_say_what_was_done():
    assert "kernel did not check the reason. It held on 1,200 generated inputs (sizes 1 to 4)" in fence(0)
    report = reports()[1]
    report.verdicts = {number: Verdict() for number in report.verdicts}
    assert "was not sampled" in block_html(report, 1, str, str)


def test_only_a_proof_that_stands_gets_its_square():
    assert "∎" in fence(1) and "Failed" not in fence(1)
    failed = fence(1, failing=3)
    assert "∎" not in failed and "left &lt; right" in failed and "proof-failed" in failed


def test_an_authors_text_stays_text():
    html, source = standalone_html(reports()), latex_document(reports())
    assert "<script>" not in html and "&lt;script&gt;" in html
    assert r"\input" not in source and r"5\% of" in source and "$t^2$" in source


def test_a_continuum_says_what_it_assumes():
    source = "```proof\ntheorem t\nlet x: index in continuum\nlet f(x), g(x): density\nshow if H(f) = 0 then f = g\n```"
    report = Report(Library({}).read(source)[0], {}, "argued")
    for printed in (standalone_html([report]), latex_document([report])):
        assert "converge absolutely" in printed and "for almost all" in printed
    assert "converge absolutely" in statement_text(report.result)
    assert "for almost all" in statement_text(report.result)


def test_prose_goes_between_the_fences():
    source = latex_document(reports()[1:], prose={0: "BEFORE", 1: "BETWEEN", 2: "AFTER"})
    places = [source.index(part) for part in ("BEFORE", "Theorem.", "BETWEEN", "Proof of", "AFTER")]
    assert places == sorted(places)


def site_reports():
    library = site()
    return [Report(library.result(slug), {}, "symbolic") for slug in library.slugs], library


def test_every_page_of_the_site_is_typeset():
    html = standalone_html(*site_reports())
    assert "<code>" not in html and not re.search(r"\$\S|#\d", words(html.partition("</style>")[2]))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles(tmp_path):
    pages, library = site_reports()
    (tmp_path / "all.tex").write_text(latex_document(reports(failing=3) + pages, library))
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "-interaction=nonstopmode", "all.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-1500:]


def test_printers_load_neither_sympy_nor_the_typesetter():
    code = (
        "import sys, reference_impl.proofs.printers.export, reference_impl.proofs.printers.html,"
        "reference_impl.proofs.printers.text; assert not {'sympy', 'math_core'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
