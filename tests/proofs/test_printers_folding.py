"""Where folded lines are shown, how steps are numbered, and what the checker supplied."""

import re
from html import unescape

import pytest

from reference_impl.proofs.document import Help, Reason, Report, Verdict
from reference_impl.proofs.library import Library
from reference_impl.proofs.printers.export import latex_document
from reference_impl.proofs.printers.folding import step_numbers
from reference_impl.proofs.printers.html import block_html, standalone_html, stated_html
from reference_impl.proofs.printers.layout import layout
from reference_impl.proofs.printers.scopes import indents
from tests.proofs.inline import fenced, reports

HEAD = "theorem t && let a: positive && let f(x): real && show main: a > -9 && "
NEXT_FENCE = "```\nWords.\n```proof"


def read(proof):
    return Library({}).read(fenced(HEAD + proof))[0]


def page(proof, verdicts=None):
    return standalone_html([Report(read(proof), verdicts or {}, "symbolic")]).partition("</style>")[2]


def words(html):
    return unescape(re.sub(r"<[^>]+>", "", html)).replace("\xa0", " ")


def step(k, by="algebra", name="", word="have"):
    return f"{word} {name + ': ' if name else ''}a > -{k} by {by}"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([step(1), step(2)], "1 2"),
        (["| " + step(1), "| " + step(2), step(3), step(4)], "1.1 1.2 1 2"),
        (["| " + step(1, name="u"), step(2), step(3, "u"), step(4, "u")], "2.1 1 2 3"),
        (["| " + step(1, name="u"), step(2, word="hence"), step(3, "u")], "1.1 1 2"),
        (["| " + step(1, name="u"), step(2, "logic"), step(3, "u")], "1.1 1 2"),
        (["| " + step(1, name="u"), step(2), "| " + step(3, "u"), step(4), step(5, "u")], "2.1 1 2.2 2 3"),
        (["| " + step(1, name="u"), "a", ">= 0 by algebra", ">= -1 by u"], "2.1 1 2"),
        (["| fix x", "| " + step(1, name="u"), "end", step(2), step(3, "u")], "2.1 1 2"),
        (["| " + step(1, name="u"), "fix x", step(2), step(3, "u")], "2.1 1 2"),
        # Nor is it shown under a supposition if it is cited where that has ended.
        (["| " + step(1, name="u"), "case a > 1", step(2, "u"), "case a <= 1", step(3, "u")], "1.1 2 3"),
        (["| " + step(1, name="u"), "suppose a > 1", step(2, "u"), "end", "| " + step(3, "u"), step(4)], "1.1 2 3.1 3"),
        (["| " + step(1, name="u"), "suppose a > 1", step(2, "u"), step(3, "u"), "end", step(4)], "1.1 1 2 3"),
        # A run never leaves its scope, its proof, or a fence that has nothing else.
        (["fix x", "| " + step(1, name="u"), "end", step(2, "u")], "1.1 2"),
        (["case a > 1", "| " + step(1), "case a <= 1", step(2)], "1.1 2"),
        (["| case a > 1", "| " + step(1), "case a <= 1", step(2)], "1.1 2"),
        ([step(1), "| " + step(2), "show a > -8", step(3)], "1 2.1 3"),
        ([step(1), "| " + step(2, name="u"), NEXT_FENCE, step(3, "u")], "1 2.1 2"),
        ([NEXT_FENCE, "| " + step(1, name="u"), NEXT_FENCE, step(2, "u")], "1.1 2"),
        # A name that is said in view is brought in in view.
        (["| " + step(1), "| obtain b in real with b = a by logic", "have b > 0 by logic"], "1.1 1 2"),
        (["| obtain b in real with b = a by logic", step(1), "have exists t in real: t = a by taking(t := b)"],
         "2.1 1 2"),
    ],
)  # fmt: skip
def test_steps_are_numbered_under_the_step_that_they_support(lines, expected):
    result = read(" && ".join(lines))
    numbers = step_numbers(result)
    assert " ".join(numbers[line.number] for line in result.steps) == expected
    html = page(" && ".join(lines))
    shown = re.findall(r' id="step-([\d-]+)"', html)
    assert shown == sorted(set(shown)) and {number.replace(".", "-") for number in numbers.values()} <= set(shown)
    assert set(re.findall(r'href="#([^"]+)"', html)) <= set(re.findall(r' id="([^"]+)"', html))


def test_an_abbreviation_is_folded_only_if_nothing_in_view_says_it():
    html = page(
        "| define b := a + 1 && | define c := b + 1 && "
        "| define d := a && | have d > 0 by algebra && have c > 0 by algebra"
    )
    in_view, _, folded = html.partition("<details")
    assert "Define b=a+1 and c=b+1" in words(in_view) and "Define d=a" in words(folded)


def test_a_fold_is_closed_and_comes_after_the_heading_and_its_step():
    html = page(f"| {step(1)} && {step(2, word='hence')}")
    assert re.search(r'Proof\..*href="#step-1-1">\(1.1\).*id="step-1".*<details class="proof-fold">', html)
    assert "Details: step 1.1" in words(html) and "Hence" not in words(html)


def test_the_lines_above_include_those_folded_below():
    assert "by (1.1)–(1.2) with the lines above" in words(page(f"| {step(1)} && | {step(2)} && {step(3, 'logic')}"))


def test_a_fold_hides_neither_a_failure_nor_a_weaker_step():
    proof = f"| {step(1, 'argument')} && {step(2)}"
    line = read(proof).steps[0].number
    assert "not all checked by the kernel" in words(page(proof, {line: Verdict()}))
    failed = page(proof, {line: Verdict("no")})
    assert '<details class="proof-fold" open>' in failed and "∎" not in failed


def test_a_box_that_only_serves_the_first_is_a_lemma():
    said = words(
        page(
            f"{NEXT_FENCE} && separately && let b: positive && show sign: b > 0 by algebra && "
            f"{NEXT_FENCE} && proof main && {step(9, 'sign(b := a)')}"
        )
    )
    assert "Lemma. Let b be" in said and "Proof of the theorem, part (a)." in said


@pytest.mark.parametrize(
    ("proof", "expected"),
    [
        ("fix x && suppose a > 1 && {0}", "0 0 0"),
        ("fix x && suppose a > 1 && {0} && end && end && {0}", "0 0 1 0"),
        ("fix x && suppose a > 1 && {0} && end && {0} && end && {0}", "0 1 2 1 0"),
        ("fix x && suppose a > 1 && {0} && end && {0}", "0 0 1 0"),
        ("case a > 1 && fix x && {0} && end && case a <= 1 && {0}", "0 1 1 0 1"),
    ],
)
def test_a_line_is_indented_only_to_show_where_its_scope_ends(proof, expected):
    result = read(proof.format(step(1)))
    found = indents(result.lines)
    assert " ".join(str(found[line.number]) for line in result.lines[3:] if line.kind != "end") == expected


def test_a_first_box_is_one_paragraph_that_keeps_each_hypothesis_anchor():
    (result,) = Library({}).read(
        fenced("theorem t && let r: integer && assume r >= 2 && let p, q: pmf && assume p << q && show r > 0")
    )
    html = block_html(Report(result, {}, "symbolic"), 0, str, str)
    assert words(html).startswith("Theorem. Let r be an integer with r≥2 (H1). Let p and q be pmfs")
    assert html.count("proof-sentence") == 1 and re.findall(r'id="(hyp.*?)"', html) == ["hypothesis-1", "hypothesis-2"]


def test_a_lemma_that_keeps_the_theorems_names_says_so():
    said = words(page(f"{NEXT_FENCE} && show sign: a > 0 by algebra && proof main && {step(9, 'sign')}"))
    assert "Lemma. In the same setting, (b)" in said


def test_latex_has_every_step():
    result = read(f"| {step(1)} && {step(2)} && | {step(3)}")
    source = latex_document([Report(result, {}, "symbolic")])
    assert re.findall(r"\{\(([\d.]+)\)\}", source) == ["1", "1.1", "2", "2.1"]


def test_what_the_checker_supplied_is_shown_once_with_its_reason():
    (report,) = reports(
        "theorem t && define s := sup[t in real: t < 1] t && show value: s exists && "
        "| have exists t in real: t < 1 by taking(t := 0) && "
        "| have exists b in real: for all t in real: if t < 1 then t <= b by taking(b := 1) && "
        "have s exists by logic && show 1 > 0 && have s + 1 > s by algebra && have s + 2 > s by algebra"
    )
    assert not report.problems
    _, _, folded = block_html(report, 0, str, str).split("<details")
    assert "Details supplied by the checker" in words(folded) and "exists (and is finite)" in words(folded)
    assert '<a href="#clause-value">' in folded and "<details" not in stated_html(layout(report, str), str)
    assert "Supplied by the checker" in latex_document([report])


@pytest.mark.parametrize(
    ("lines", "numbers"),
    [
        ("case case end case case case end", "1 2 1 2 3"),
        ("case case end case end case end", "1 2 1 2"),
        ("suppose case case end end case case", "1 2 1 2"),
        ("case suppose end case end case case", "1 2 1 2"),
    ],
)
def test_a_second_split_is_numbered_afresh(lines, numbers):
    typed = (word if word == "end" else f"{word} a > {k} && {step(k)}" for k, word in enumerate(lines.split()))
    assert re.findall(r"Case ([\d.]+):", words(page(" && ".join(typed)))) == numbers.split()


def test_cases_that_each_have_an_end_are_counted():
    said = words(page(f"case u: a > 1 && {step(1, 'u')} && end && case v: a <= 1 && {step(2, 'v')} && end"))
    assert re.findall(r"[Cc]ase (\d)", said) == ["1", "1", "2", "2"]


@pytest.mark.parametrize(
    ("before", "reference"),
    [
        ("suppose a > 1", "(S1)"),
        ("case a > 1", "the condition of case 1"),
        (f"{step(1)} && fix x", "(1)"),
        (f"{step(1)} && suppose a > 1 && {step(2)} && end", "(2)"),
        (f"{step(1)} && case a > 1 && {step(2)} && case a <= 1 && {step(3)} && end", "(2)–(3)"),
    ],
)
def test_a_folded_hence_names_what_it_was_parted_from(before, reference):
    said = words(page(f"{before} && | hence u: a > -4 && {step(5)} && {step(6, 'u')}"))
    assert f"a>−4by {reference}" in said and "Hence" not in said


def test_hence_names_a_folded_scope():
    said = words(page(f"{step(1)} && | suppose a > 1 && | {step(2)} && | end && hence a > -3"))
    assert "a>−3by (2.1)" in said and "Hence" not in said


def test_a_primed_abbreviation_stays_in_view():
    assert "<details" not in page("| define b' := a + 1 && have b' > 0 by algebra")


def test_a_supposition_that_only_the_checker_cites_is_a_hypothesis():
    result = read(f"suppose big: a > 1 && {step(1)}")
    helped = Verdict(helped=(Help(reasons=(Reason("fact", "big"),)),))
    html = standalone_html([Report(result, {result.steps[0].number: helped}, "symbolic")])
    assert "Step (1) follows by hypothesis." in words(html)


@pytest.mark.parametrize("later", ["show lem: 1 > 0", f"{NEXT_FENCE} && let b: real && show lem: b^2 >= 0"])
def test_separately_is_always_said(later):
    said = words(page(f"separately && {later} && proof main && {step(9, 'lem')}"))
    assert "Separately," in said and "same setting" not in said
