"""Where textbooks have each result, and what a downloaded proof holds."""

import html
import re

from reference_impl.proofs.library import Library
from reference_impl.proofs.printers import tex
from scripts.pages.contents import Contents
from scripts.pages.results import definitions
from scripts.pages.results.textbooks import KINDS, places_of, textbooks


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def test_each_place_is_of_a_known_kind_and_names_results_that_exist(pytestconfig):
    results = Contents(pytestconfig.rootpath / "docs").results
    for book in textbooks():
        for place, slugs in book.places.items():
            assert re.sub(r"[A-Z\d]+(\.\d+)*$", "{number}", place) in KINDS, place
            assert slugs and set(slugs) <= results.keys(), place


def test_every_result_says_where_a_textbook_has_it_or_that_no_place_is_confirmed(site, results):
    table, _, unconfirmed = (site / "reference/textbooks.html").read_text("utf-8").partition('<h3 id="unconfirmed"')
    rows = [(words(place), links) for place, links in re.findall("<tr><td>(.*?)</td>(.*?)</tr>", table)]
    for slug, result in results.items():
        page = (site / result["url"]).read_text("utf-8")
        [line] = map(words, re.findall(r'<h2 id="sources".*?</h2><p class="in-textbooks">(.*?)</p>', page, re.S))
        places = [place for _, places in places_of(slug) for place in places]
        assert all(place in line for place in places) and ("not confirmed" in line) == (not places), slug
        assert [place for place, links in rows if f'data-result="{slug}"' in links] == places
        assert (f'data-result="{slug}"' in unconfirmed) == (not places and result["kind"] == "theorem")


def test_a_downloaded_proof_names_its_source_and_defines_its_words(site, results):
    for slug, result in results.items():
        latex = (site / f"latex/{slug}.tex").read_text("utf-8")
        assert "Information Theory, Proved and Checked" in latex and f"r/{slug}/?revision={result['revision']}" in latex
        assert "$" in result["title"] or rf"\section*{{{tex.escape(result['title'])}}}" in latex
    kraft = (site / "latex/kraft.tex").read_text("utf-8")
    assert r"\emph{leaves}" in kraft and "is a prefix code when" in kraft and "is a prefix of $ w$ when" in kraft
    assert r"I(X; Y) = \sum" in (site / "latex/data-processing.tex").read_text("utf-8")


def test_a_proof_takes_the_definitions_that_it_uses_and_those_under_them_but_no_others():
    fences = {
        "powers": "definition powers\nlet t: real\ndefine square(t) := t * t\ndefine cube(t) := t * t * t",
        "fourth": "definition fourth\nlet t: real\ndefine quartic(t) := square(square(t))",
        "claim": "theorem claim\nlet s: real\nshow quartic(s) >= 0 by algebra",
    }
    library = Library({f"{slug}.md": f"```proof\n{text}\n```" for slug, text in fences.items()})
    assert definitions.borrowed(library.result("claim"), library) == {"fourth": ["quartic"], "powers": ["square"]}
    latex = definitions.latex(library, "powers", ["square"])
    assert "square" in latex and "cube" not in latex and "real" in latex
