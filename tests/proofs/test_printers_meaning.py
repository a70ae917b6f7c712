"""What is printed reads as what was checked."""

import re

import pytest

from reference_impl.proofs.printers.copies import Paper, latex_copy
from reference_impl.proofs.printers.justifications import References, titles
from reference_impl.proofs.printers.latex import Printer
from reference_impl.proofs.printers.plain import phrase_text
from reference_impl.proofs.printers.prose import prose_html
from reference_impl.proofs.printers.scopes import indents
from reference_impl.proofs.printers.shapes import ATOM, CONVERGENCE, PRODUCT, RELATION, SUM
from reference_impl.proofs.printers.templates import binding
from reference_impl.proofs.printers.text import statement_text, text
from tests.proofs.inline import fenced, printed, site

NUMBERS = "let a, b, c, s: real && let n: natural && let p, q: pmf && let A(x): subset"
LINE = "let x: index in real line && let f(x): density && let A(x): subset"


def result(setting, claim):
    return site().read(fenced(f"{setting} && show {claim}"))[0]


def said(setting, claim):
    read = result(setting, claim)
    return squeezed(phrase_text(Printer.of(read).claim(read.shows[0].formula)))


def squeezed(words):
    return re.sub(r"\\,|[\s${}\x01-\x06]", "", words)


@pytest.mark.parametrize(
    ("level", "reaches", "templates"),
    [
        (ATOM, False, ["T", r"\hat p_{#2}(#1)", r"\bar\lambda(#1, #2)", "H^+", r"\lvert T \rvert", "|#1|", "(a + b)",
                       r"\left(#1\right)^{#2}", r"\frac{a}{b}", r"\operatorname{TV}(#1, #2)", "#1_X(#2)", "λ'", "10",
                       r"\mathbb{E}[X]", r"P_\mathrm{e}", r"p_\alpha(#1)", r"\mathcal X", r"\sqrt{n}"]),
        (PRODUCT, False, [r"2\pi e", "nR", "H(X) H(Y)", "p(1-p)", "(1-p)(1-q)", "n!", r"\alpha \beta", r"\sqrt{n} R"]),
        (PRODUCT, True, [r"\min_x p(x)", r"\exp t", r"\int f", "a/b", r"\operatorname{Var} X", r"#1 \rho"]),
        (SUM, False, ["1 - p", "-a", "|a| + |b|"]),
        (RELATION, False, [r"X \oplus Y", "X ⊕ Y", r"a \bmod b", "p * q", "X, Y", "{a + b}", r"#1 \wedge #2", "X|Y"]),
    ],
)  # fmt: skip
def test_a_template_binds_as_it_looks(level, reaches, templates):
    assert {template: binding(template) for template in templates} == dict.fromkeys(templates, (level, reaches))


@pytest.mark.parametrize(
    ("definition", "term", "printed"),
    [
        (r'T as "2\pi e" := 2 * pi * e', "T^n", r"(2\pi e)^n"),
        (r'T as "a \oplus b" := [a != b]', "c * T", r"c(a \oplus b)"),
        (r'g(t) as "#1 \rho" := 2 * t', "g(a + b)", r"(a + b) \rho"),
        ('g(t, u) as "|#1|#2" := abs(t) * u', "g(a + c, a + b)", "|a + c|(a + b)"),
        ('g(t, u) as "#1|#2|" := t * abs(u)', "g(a + c, a + b)", "(a + c)|a + b|"),
        ('g(t) as "#1^2" := t^2', "2 * g(3)", r"2 \cdot 3^2"),
        ('g(t) as "2#1" := 2 * t', "g(3) + g(a)", "2(3) + 2a"),
        ('g(t, u) as "#1 #2" := t * u', "g(2, 3)", "(2)(3)"),
        (r'g(t, u) as "\frac{#1}{#2}" := t/u', "2 * g(1, 2)", r"2 \cdot \frac12"),
        ('g(t) as "G(#1)" := t^2', "g'(a)", "G'(a)"),
        ('g(t) as "1 - G(#1)" := 1 - t^2', "g'(a)", r"(1 - G(\cdot))'(a)"),
        (r'g(t) as "\psi_{#1}" := t^2', "g''(a + b)", r"(\psi_\cdot)''(a + b)"),
        ('g(t, u) as "G(#1|#2)" := t * u', "g(a + c, a + b)", "G(a + c|a + b)"),
    ],
)
def test_a_template_and_its_arguments_get_their_brackets(definition, term, printed):
    assert said(f"{NUMBERS} && define {definition}", f"{term} = 0") == squeezed(printed + "= 0")


@pytest.mark.parametrize(
    ("setting", "claim", "words"),
    [
        (NUMBERS, "(exists t in nonneg: t * s = 1) and s > 0", r"(ts = 1 for some t \ge 0) and s > 0"),
        (NUMBERS, "(for all t in positive: a < t) and 0 < s < 1", "(a < t for all t > 0) and 0 < s < 1"),
        (NUMBERS, "(for all t in positive: a < t) or s > 0", "(a < t for all t > 0) or s > 0"),
        (NUMBERS, "(for all large k: a < k) and n > 1", "large enough k) and n > 1"),
        (NUMBERS, "(for all t in positive: a < t) and a + b > 0", "for all t > 0 and a + b > 0"),
        (NUMBERS, "exists t in real, u in positive: t > u", "real t and real u > 0"),
        (NUMBERS, "exists t in real, x: p(x) = t", r"real t and x \in \mathcal X"),
        (NUMBERS, "exists x, k in 1..n: p(x) = k", r"x \in \mathcal X and k"),
        (NUMBERS, "for all k in natural, t in positive, x: p(x) < k + t", r"integers k \ge 0, all t > 0 and all x"),
        (
            f"{LINE} && let u: index in continuum && let y: index in x && let g(u): density",
            "for all u, y: g(u) >= f(y)",
            "almost all u and almost all y",
        ),
        (NUMBERS, "-log(1 + a) * (1 + b) = 0", r"-\log(1 + a) \cdot (1 + b)"),
        (NUMBERS, "2 * [a > 0] = a^2 * [a > 0]", r"2 \cdot \mathbf1[a > 0] = a^2 \mathbf1"),
        ("let X, Y, Z: random real", "Z = X * Y", r"Z = X \cdot Y"),
        ("let X, Y, Z, U: random", "X is a function of Y and (Z, U, X independent)", "Y and (Z, U and X are"),
        (LINE, "for all x: if x in A then f(x) = 0", "for almost all x"),
        (LINE, "exists x: x in A and f(x) > 0", "a non-null set"),
        (NUMBERS, "if 0 < a and b < 1 and a + b = 1 then a > 0", "0 < a and b < 1 and a + b = 1"),
        (NUMBERS, "p(x) < a and p(x') < b and c > 0", "< a, p(x"),
        (NUMBERS, "exists x: (p(x) > 0 and (if a > 0 then q(x) > 0))", "such that p(x) > 0, and if"),
        (NUMBERS, "a > 0 and b > 0 and c > 0", "a > 0, b > 0 and c > 0"),
        ("let X, Y, Z, U: random", "(X -> Y -> Z) and (U -> X -> Y) and H(X) = 0", r"Z and U \to"),
        (NUMBERS, "a = 0 iff (b = 0 and (if c > 0 then s > 0))", "only if (b = 0, and if c > 0, then s > 0)"),
        (NUMBERS, "not (exists x: p(x) = 0 and not q(x) = 0)", "such that (p(x) = 0, and it is"),
        (NUMBERS, "for all x: if x in A then (p(x) = 0 and (if a > 0 then b > 0))", "(p(x) = 0, and if"),
        (NUMBERS, "if a > 0 then (for all x: (p(x) = 0 and (if a < 0 then b > 0)))", "(p(x) = 0, and if"),
        (NUMBERS, "if a > 0 then (exists t in real: (t = a or (if a < 0 then b > 0)))", "(t = a, or if"),
        (NUMBERS, "if a > 0 then (for all large k: (a < k and (if a < 0 then b > 0)))", "(a < k, and if"),
    ],
)
def test_a_claim_reads_in_one_way(setting, claim, words):
    assert squeezed(words) in said(setting, claim)


def test_a_sum_shows_its_own_index_inside_a_function_that_hides_one():
    setting, claim = "let q(k in 1..3): pmf && let w(k in 1..3): positive", "D(w / (sum[k] k * w(k)) || q) >= 0"
    assert r"\cdot" not in said(setting, claim)
    formula = result(setting, claim).shows[0].formula
    assert result(setting, text(formula)).shows[0].formula == formula


@pytest.mark.parametrize(
    "between",
    [
        "separately && let a: real && assume hyp: a < -1 && show second: a < 0 && proof first",
        "show second: a > -1 && proof second && have a > -1 by hyp && proof first",
    ],
)
def test_a_reason_points_at_the_hypothesis_of_its_own_clause(between):
    (read,) = site().read(fenced(f"let a: real && assume hyp: a > 1 && show first: a > 0 && {between} && a > 0 by hyp"))
    assert References(read, str).target(read.lines[-1], read.lines[-1].reasons[0]) == read.lines[1]


@pytest.mark.parametrize("namesake", ["have pos: a^2 >= 0 by nonneg", "suppose pos: a = 0"])
def test_a_reason_does_not_point_into_another_proof(namesake):
    statement = "let a: real && show first: a^2 >= 0 && assume pos: a > 1 && show second: a > 0"
    (read,) = site().read(fenced(f"{statement} && proof first && {namesake} && proof second && have a > 0 by pos"))
    assert References(read, str).target(read.lines[-1], read.lines[-1].reasons[0]).kind == "assume"


@pytest.mark.parametrize(("more", "cited"), [("", "(1)"), (" && <= a + 2 by nonneg", "(1)–(2)")])
def test_a_chain_is_cited_from_the_step_on_its_first_line(more, cited):
    (read,) = site().read(fenced(f"let a: real && show a < a + 3 && up: a <= a + 1 by nonneg{more} && a < a + 3 by up"))
    assert phrase_text(References(read, str).why(read.lines[-1], Printer.of(read))) == f"by {cited}"


@pytest.mark.parametrize(("ends", "indent"), [("end", 1), ("end && end", 0)])
@pytest.mark.parametrize("first", ["", "fix t in real && "])
def test_the_margin_shows_whether_a_supposition_outlasts_the_scope_that_follows_it(first, ends, indent):
    proof = f"{first}suppose a > 0 && suppose a > 1 && have a > 0 by nonneg && {ends} && have a^2 >= 0 by nonneg"
    (read,) = site().read(fenced(f"let a: real && show a^2 >= 0 && {proof}"))
    assert indents(read.lines)[read.lines[-1].number] == indent


def test_prose_keeps_two_shapes_of_a_letter_apart():
    assert r"$\phi \ne \varphi$ and $\varepsilon$" in latex_copy([Paper("a", r"$\phi \ne \varphi$ and $\epsilon$", [])])


@pytest.mark.parametrize(
    ("cell", "kept"),
    [
        ("$H(X|Y)$", "H(X|Y)"),
        (r"$H(X\|Y)$", "H(X|Y)"),
        (r"$D(p\|q)$", r"D(p\|q)"),
        ("`H(X|Y)`", "H(X|Y)"),
        ("$5", "$5"),
    ],
)
def test_a_bar_in_a_formula_parts_no_cells(cell, kept):
    html = prose_html(f"| {cell} | b |\n|---|---|\n| {cell} | $6 |\n", {})
    assert html.count(kept) == 2 and "<td>$6</td>" in html


def test_a_bound_does_not_displace_the_sentence_on_convergence():
    words = printed(f"{LINE} && let s: positive && assume s < 1 && show int[x] s * x * f(x) = 0")
    assert squeezed(CONVERGENCE) + "Supposethat" in words


@pytest.mark.parametrize(
    ("template", "is_bracketed"),
    [
        ("$#1 > 1$ or #1 is small", True),
        ("$#1 > 0$ and #1 is small", True),
        ("#1 is large if it is positive", True),
        ("$#1 > k$ for some $k$", True),
        ("$#1$ has mean $0$ and variance $1$", False),
        ("$#1$ is a code for $p$", False),
    ],
)
def test_a_claim_binds_as_its_template_does(template, is_bracketed):
    setting = f'let a, b: real && define big(t) as "{template}" := t > 1'
    assert said(setting, "big(a) and b > 0").startswith("(") == is_bracketed
    assert said(setting, "big(a) or b > 0").startswith("(") == is_bracketed


def test_a_primed_name_keeps_its_bar_and_its_template():
    setting = "let V(y | x): pmf && define W'(y | x) := V(y | x) && define c' as \"\\gamma\" := 1"
    assert said(setting, "W'(y | x) <= c'").startswith(r"W^\prime(y\midx)\le\gamma")


def test_a_product_of_quotients_is_no_quotient_of_a_product():
    setting = "let w[i], c: positive && let n: natural"
    assert "(w_i/c)" in said(setting, "2^(prod[i = 1..n] (w[i]/c)) = 1")
    assert "(" not in said(setting, "2^(prod[i = 1..n] (c/w[i])) = 1")


def test_a_chain_about_a_table_names_no_outcome():
    assert "omega" not in printed("let X: table (0): 1/2, (1): 1/2 && show X >= 0 && X && >= 0 by nonneg")


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("let k: index in 1..3 && define g(k) := k", r"For k \in \{1,2,3\}, define"),
        ("let t: positive && separately && define g(t in positive) := t", "for t > 0, define"),
        ("define g(t) := t && let t: real", "For real t, define"),
        ("define g(t in positive) := (t, 1 - t)", "For t > 0, define"),
        ("let p: pmf && let u: index in x && show p(u) >= 0 && p(u) && >= 0 by nonneg", r"\mathcal X, p(u)"),
    ],
)
def test_a_range_that_no_declaration_has_told_is_printed(lines, words):
    assert squeezed(words) in squeezed(printed(f"{lines} && show 1 > 0"))


@pytest.mark.parametrize(
    "statement",
    [
        "define s(t) := (t, 1 - t)\nshow H(s[1/2]) = 1",
        "let p(k in 1..2): pmf\ndefine s := (p + (1/2, 1/2))/2\nshow H(s) <= 1",
        "let T[i, j]: random\nshow H((T[i, k] for k in 1..2) for i in 1..3) >= 0",
    ],
)
def test_a_statement_as_text_is_read_as_it_was(statement):
    (read,) = site().read(fenced(statement))
    assert site().read(fenced(statement_text(read)))[0].shows[0].sequent == read.shows[0].sequent


def test_a_title_keeps_the_capitals_of_its_slug():
    assert titles([], None)("bound-on-H_X") == "Bound on H X"


@pytest.mark.parametrize(
    ("head", "use", "words"),
    [("h(f)", "h(f)", "h(f)=H(f)"), ('g(f) as "h(#1)"', "g(f)", "h(f)=H(f)"), ("g(f)", "g(f)", "g(f)=h(f)")],
)
def test_a_differential_entropy_is_not_printed_as_the_writers_own_h(head, use, words):
    assert said(f"{LINE} && define {head} := -int[x] f(x) * ln(f(x))", f"{use} = H(f)") == words
