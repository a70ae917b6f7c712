"""A name whose range or owner is in doubt is refused, and so is a letter or a bracket that passes for another thing."""

import pytest

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.library import Library
from reference_impl.proofs.printers.text import text
from tests.proofs.inline import fenced, printed

EACH = "let n: natural && let i: index in 1..n && let X[i]: random in 0..1 && let a[i]: real && "
CHANNELS = "let W(y in 0..1 | x), V(y in 0..2 | x): pmf && "
LETTERS = "let X, Y, U: random && let n: natural && "
LAWS = "let p, q: pmf && let W(y | x): pmf && "
REALS = "let X, Y, Z: random real && let a, L: real && "

# The proof with a gap, what is refused there, what the refusal says, and what is read in its place.
CASES = [
    # An index with two ranges.
    (CHANNELS + "show sum[{}] V(y | x) = 1", "y", "two ranges", "y = 0..2"),
    (CHANNELS + "{}show V(y' | x) > 0", "", "two ranges", "let y: index in 0..2 && "),
    (CHANNELS + "let Y: random{}", "", "two ranges", " in 0..2"),
    ("let p: pmf && let X: random in 0..1 && show H(p) <= log({})", "size(x)", "two ranges", "2"),
    ("let p: pmf && let X: table 0: 1/2, 1: 1/2 && let q{}: pmf", "", "two ranges", "(k in 0..1)"),
    (EACH + "define {} := [X[1] = X[2]] && show a[i] >= 0", "I", "two ranges", "J"),
    # A name that speaks of an n other than the index.
    (EACH + "define S{0} := sum[j = 1..n] X[j] && show lim[n] E[S{0}/n] = 0", "", "hides", "(n)"),
    (EACH + "define r{0} := 1/(n + 1) && show for all large n: r{0} < 1/2", "", "hides", "(n)"),
    (EACH + "define r := 2^n && show sum[{} = 1..3] r = 14", "n", "hides", "k"),
    (EACH + "let U: random in x^n && show lim[{0}] H(U)/{0} = 1", "n", "hides", "m"),
    ("let t: positive && let X: table 0: t, 1: 1 - t && show for all {} in real: H(X) <= 1", "t", "hides", "s"),
    # A range that two indices may share.
    (LETTERS + "show for all {}, y in 0..1: x * y^2 = x * y", "x", "share the next", "x in 0..1"),
    (LETTERS + "show sum[{}, v in x^n] 1 >= 0", "u", "share the next", "u in x^n"),
    (LETTERS + "show for all {}, x' in y: x = x'", "x", "share the next", "x in y"),
    # A letter for its variable, or for a block.
    *((LETTERS + f"show {term} = 0", "y", "write Y", "Y") for term in (
        "P(x | {} = 0)", "P(X = 0, {} = 0)", "P(X = 0 and not {} = 0)", "H(X | {} = 0)", "I(X; U | {} = 0)",
        "E[X | {} = 0]",
    )),
    (EACH + r"let u: index in x^n && show P(X_1, \dots, X_n = {}) = 0", "x", "block", "u"),
    # Functions of different things.
    *((f"let p{{}}: pmf && let q(x, y): pmf && show {claim}", "", "different alphabets", "(x, y)")
      for claim in ("p = q", "D(p || q) = 0", "q = p * p")),
    # Signs that pass for others.
    (REALS + "show E[{}^2] >= 0", "[X - Y - Z]", "round ones", "(X - Y - Z)"),
    (REALS + "show a < L{} 1", "* +", "starred", " +"),
    (REALS + "show L{} <= 1", "* - a", "starred", "*-a"),
    (EACH + "show prod[i] {} = 1", "a[i] * 1/2", "may not fall under", "(a[i] * 1/2)"),
    # An index that would be summed over as a variable of a pmf.
    (EACH + "show binom(n, i) <= 2^(n * H({}))", "i/n", "held fixed", "(1/2, 1/2)"),
    (EACH + "show D{}(i/n || a[1]) >= 0", "", "held fixed", "[i]"),
    (EACH + "show {}D(P(X[i] = x) || P(X[1] = x)) >= 0", "", "held fixed", "for all i: "),
    (LAWS + "let Z(x): positive && show D{}(W(y | x) || 1/Z(x)) >= 0", "", "held fixed", "[y]"),
    ("let X: random in 0..1 && show H({}) = 0", "x", "is a letter", "X"),
    (LETTERS + "let f(x): in y && show H(f({})) <= H(X)", "x", "is a letter", "X"),
    # A whole function, set or law, where one value is meant, or the other way round.
    (LAWS + "show max(p, q) >= p * [{}]", "p >= q", "whole functions", "p = q"),
    (LAWS + "define m(x) := cases({}; p(x); q(x))", "p > q", "whole functions", "p(x) > q(x)"),
    (LAWS + "let X: random && show P({}) <= 1/2", "p/q > 2", "whole functions", "p(X)/q(X) > 2"),
    (LAWS + "show exists x: {}", "p > q", "whole functions", "p(x) > q(x)"),
    (LAWS + "define {0}(t) := -t * log(t) && show {0}(p) <= 1", "H", "an entropy", "g"),
    ("let A: subset && show {} <= 2", "A", "size(A)", "size(A)"),
    (LETTERS + "show {}", "P(X) != P(Y)", "whole law", "exists x: P(X = x) != P(Y = x)"),
    (LETTERS + "show P(X, Y = {}) <= 1", "x", "two ways", "y"),
    (REALS + "show {}", "ln(a) <= a - 1, a > 0", "claimed for all", "if a > 0 then ln(a) <= a - 1"),
    (LAWS + "let a: real && show a * p(x) >= 0{} a > 0", r", \quad", "claimed for all", " and"),
    # Dots that follow a pattern, and pasted signs in LaTeX.
    *((EACH + "let t[j]: integer && show H({}) >= 0", rf"X_{{{low}}}, \dots, X_{{{high}}}", "may skip", run)
      for low, high, run in (
          ("t_1", "t_n", "X[t[j]] for j in 1..n"), ("t(1)", "t(n)", "X[t[1]..t[n]]"),
          ("2^0", "2^n", "X[2^j] for j in 0..n"), (r"2 \cdot 1", "2n", r"X_2, X_3, \dots, X_{2n}"),
      )),
    (REALS + r"show \log {} = 0", "1−a", "two ways", "(1−a)"),
    (REALS + r"show \log {} = 0", "a⋅L", "two ways", "(a⋅L)"),
]  # fmt: skip


def read(template, filling=""):
    return Library({}).read(fenced(template.replace("{0}", filling).replace("{}", filling)))


@pytest.mark.parametrize(("template", "refused", "remedy", "accepted"), CASES)
def test_the_doubtful_is_refused_and_the_remedy_is_read(template, refused, remedy, accepted):
    assert read(template, accepted)
    with pytest.raises(NotationError) as refusal:
        read(template, refused)
    assert remedy in refusal.value.message


@pytest.mark.parametrize("line", ["let I[i]: random in 0..1", "define I[i] := [X[i] = 1]"])
def test_a_sequence_of_indicators_leaves_a_declared_index_its_range(line):
    assert r"\sum_{i=1}^{n}I_{i}" in printed(EACH + line + " && show E[sum[i] I[i]] <= n")


def test_an_alphabet_is_printed_where_its_index_would_seem_to_share_a_range():
    claim = "for all x in x, y in 0..1: P(x) >= [y = 1]"
    assert text(read(LETTERS + "show " + claim)[0].shows[0].formula) == claim


def test_a_last_fraction_is_typeset_inside_its_product():
    assert r"\biggl(a_{i}\cdot\frac{1}{n}\biggr)" in printed(EACH + "show prod[i] (a[i] * 1/n) = 1")


def test_a_run_with_a_step_is_not_typeset_as_all_the_members_between_its_ends():
    lines = EACH + "let m: natural && show H({}) >= 0"
    assert printed(lines.format("X[2 * j] for j in m..m + n")) != printed(lines.format("X[2 * m..2 * (m + n)]"))


def test_a_measure_names_a_variable_that_would_seem_to_be_held_fixed():
    claim = "D[y, x](W(y | x) || p(x) * W(y | x)) >= 0"
    assert text(read(LAWS + "show " + claim)[0].shows[0].formula) == claim
    assert "D_{y,x}" in printed(LAWS + "show " + claim)


def test_a_real_number_named_after_an_integer_does_not_pass_for_one():
    assert "andrealt>0" in printed("show 1 = 1 && fix m in natural, t in positive")
