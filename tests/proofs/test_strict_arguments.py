"""An argument that is left out, or run together with another, does not change the claim in silence."""

import pytest

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.library import Library
from reference_impl.proofs.printers.text import text
from tests.proofs.inline import fenced, refusal_of

INDICES = "let n: positive integer && let i, j, l: index in 1..n && "
MATRICES = [INDICES + line for line in ("let A[i, j]: real", "let A(i, j): real", "define A[i, j] := i - j")]
CHANNEL = "let W(y in 0..1 | x in 0..1): pmf && "
FUNCTIONS = "let n: natural && let t: real && define S(n) := 1/2^n && define g(t) := t^2 && let f(s in real): real && "
LAWS = "let p, q: pmf && "
VARIABLES = "let X, Y, Z: random real && "

# The lines with a gap, what is refused there, what the refusal says, and what is read in its place.
CASES = [
    *((matrix + " && show {} >= 0", refused, "one subscript or two", "A_{1,j}")
      for matrix in MATRICES for refused in ("A_{1j}", r"A_{i\ell}", "A[i j]")),
    *((matrix + " && show {} >= 0", refused, "a row of A or a column", "A[1, j]")
      for matrix in MATRICES for refused in ("A[1]", "A_{i1}")),
    ("let d(x, x'): real && show {} >= 0", "d[x]", "a row of d or a column", "d(x, x')"),
    (CHANNEL + "show {} = 1/2", "W_{0x}", "one subscript or two", "W(0 | x)"),
    (INDICES + "let c(i): in x^n && show {} = {}", "c_{1j}", "one subscript or two", "c_{1,j}"),
    *((FUNCTIONS + line, name, "its value at", value) for line, name, value in (
        ("show {} <= n", "S", "S(n)"),
        ("show for all large n: {} < 1", "S", "S(n)"),
        ("show {} = 2 t", "g'", "g'(t)"),
        ("assume t > 1 && show ln({}) > 0", "g", "g(t)"),
        ("show exists s in real: {} = 0", "f", "f(s)"),
        ("define T := {}/n", "S", "S(n)"),
    )),
    (LAWS + "show for all x: {} = q(x)", "p", "its value at", "p(x)"),
    (LAWS + "show exists x: {} = 1", "p", "nothing here depends on x", "p(x)"),
    *((f"let f(s in real): real && show {quantifier}: {{}} > 0", "f", "nothing here depends on m", "f(m)")
      for quantifier in ("for all large m", "for all m in positive", "exists m in real")),
    *((VARIABLES + f"show {event} <= 1/2", "Z", "two ways", "X > Z")
      for event in ("P(X > Y, {})", "P(X != Y, {})", "P(X > 0 | X > Y, {})")),
    (VARIABLES + "show {} = 1/2", "P(X)(0)", "an argument of P", "P(X = 0)"),
]  # fmt: skip


def read(lines):
    return Library({}).read(fenced(lines))[0]


@pytest.mark.parametrize(("template", "refused", "remedy", "accepted"), CASES)
def test_the_doubtful_is_refused_and_the_remedy_is_read(template, refused, remedy, accepted):
    assert remedy in refusal_of(read, template, refused, accepted)


@pytest.mark.parametrize(
    "lines",
    [
        MATRICES[0] + " && show A >= 0",
        CHANNEL + "show W[0] = W[1]",
        "let p[i](x): pmf && let k: natural && show H(p_{2k}) >= 0",
        "let a[i]: real && let k: natural && show a_{2k} >= 0",
        FUNCTIONS + "show f <= t",
        LAWS + "show for all x: p = q",
        LAWS + "show exists x: p != q",
        LAWS + "show for all x: if p = q then p(x) = q(x)",
        VARIABLES + "show P(X > 0, Z) <= 1",
        VARIABLES + "define B := X > Y && show P(B, Z) <= 1",
    ],
)
def test_what_has_one_meaning_is_read(lines):
    assert read(lines)


def test_swapped_letters_are_refused_on_two_alphabets_and_go_by_their_places_on_one():
    with pytest.raises(NotationError, match="stands in the place of"):
        read("let W(y | x): pmf && show W(x | y) >= 0")
    assert text(read("let W(y in x | x): pmf && show W(x | y) >= 0").shows[0].formula) == "W(x | y) >= 0"
