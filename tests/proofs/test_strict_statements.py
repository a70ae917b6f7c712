"""A printed statement declares what was declared, and a random variable does not pass for its law."""

import pytest

from reference_impl.proofs.library import Library
from reference_impl.proofs.printers.text import statement_text
from tests.proofs.inline import fenced, printed, refusal_of

LAWS = "let X, Y: random && let p, q: pmf && let W(y | x): pmf && let g(x): in x && "
SUMS = "let n, k: natural && let c[i]: real && "

# The lines with a gap, what is refused there, what the refusal says, and what is read in its place.
CASES = [
    *((LAWS + "show " + claim, refused, "one random number", "P(X = x)")
      for claim in ("D({} || q(x)) = 0", "H(q(x), {}) = 0", "{} << q(x)") for refused in ("X", "g(X)", "p(X)")),
    *((LAWS + "show {} = q", refused, "one random number", "p") for refused in ("X", "p(X)")),
    (LAWS + "show I({}; W(Y | X)) = 0", "p(X)", "may be laws", "X"),
    (LAWS + "show H({} | Y) = 0", "P(X)", "may be the law", "X"),
    *((f"let f({{}}, {other}): real", "x", "may be a letter", accepted)
      for other in ("t in real", "k in 1..3") for accepted in ("x in x", "x in real", "s")),
    ("let W(y | {}, s in 0..1): pmf", "x", "may be a letter", "x in x"),
    ("let x: index in real line && show int[x] e{} = 0", "⁻ˣ²", "lose its meaning", "⁻²ˣ"),
    (SUMS + r"show \sum_{i=1}^{} c_i = 0", "n-k", "in braces", "{n+k}"),
]  # fmt: skip


def read(lines):
    return Library({}).read(fenced(lines))[0]


@pytest.mark.parametrize(("template", "refused", "remedy", "accepted"), CASES)
def test_the_doubtful_is_refused_and_the_remedy_is_read(template, refused, remedy, accepted):
    assert remedy in refusal_of(read, template, refused, accepted)


@pytest.mark.parametrize(
    "lines",
    [
        LAWS + "show D(W(y | X) || P(y)) >= 0",
        LAWS + "show p <= p(X)",
        "let f(x, y, z in real): real",
        "let X: random && let f(x, t in real): real",
        SUMS + r"show \sum_{i=1}^n-c_i \log c_i = 0",
    ],
)
def test_what_has_one_meaning_is_read(lines):
    assert read(lines)


@pytest.mark.parametrize(
    "lines",
    [
        "let X, Y: random",
        "let X, Y: random in x",
        "let X[i], Y[i]: random in x",
        "let x: index in continuum && let y: index in x",
        "let f(x in x, t in real): real && let g(x, t in real): real",
        "let f(x in x, y in y, t in real): real",
        "let X: random && separately && let f(x in x, t in real): real",
        "let X: random && show for all x in x, z in real: z = z",
        "let i: index in 1..3 && let c[i in integer]: real",
        "let A(j in 1..3): subset && show 1 in A",
        "let A(i in 1..3, j in 1..3): subset && show (1, 2) in A",
        "let I: random in 0..1 && let c[i in integer]: real",
        "let p(x): pmf && let N: random real && show D[x](p || N) = 0",
        "let A[i](x): subset",
        "let K(i, j in i): real",
        "let w: in words(x) && define N(x, w in words(x)) := sum[i = 1..len(w)] [w[i] = x]",
    ],
)
def test_a_statement_is_printed_with_just_the_ranges_that_it_needs(lines):
    assert statement_text(read(lines)).partition("\n#")[0].split("\n") == lines.split(" && ")


def test_variables_of_one_line_are_printed_with_their_own_values():
    lines = statement_text(read("let x: index in 0..1 && let X, Y: random")).split("\n")
    assert lines[1:] == ["let X: random in 0..1", "let Y: random in y"]


def test_a_run_of_products_is_not_typeset_as_a_run_of_pairs():
    lines = "let X[i], Y[i]: random real && let n: natural && show H(X[j] * Y[j] for j in 1..n) >= 0"
    assert r"X_{1}\cdotY_{1}" in printed(lines)
