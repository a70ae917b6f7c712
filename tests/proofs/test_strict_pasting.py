"""What is copied from paper, a PDF or a word processor keeps its meaning, or is refused."""

import pytest

from reference_impl.proofs.fences import unread
from tests.proofs.inline import fenced, refusal_of, site

REALS = "let s, t, sigma: real && let n: natural && show {} >= 0"
ERROR = "let e: real && let E: random in 0..1 && show {} <= 1"
VARIABLES = "let X, Y, U[i]: random && let n: natural && let i: index in 1..n && "
FANO = VARIABLES + "define E := [X != Y] && define P_e := P(E = 1) && show H(E) <= h({})"
FUNCTIONS = "let p, q: pmf && let f(x): real && let c: real && define L := p * f && show {}"
VARIANCE = "let X, Y: random && define Var(X) := E[X^2] - E[X]^2 && define J(X) := 2 H(X) && show {} >= 0"

# The lines with a gap, what is refused there, what the refusal says, and what is read in its place.
CASES = [
    *((ERROR, term, "2 e - 1", "1 - 2e + 2e^2") for term in ("1-2e+2e^2", "4e-4e^2", "3e-2", "abs(2E-1)")),
    *((REALS, term, "2 e - 1", "2.5e-3") for term in ("2e-2e^2", "3e-2t", "e^2-2e+2")),
    *((VARIABLES + "show H(X | Y) <= H(X) {}", label, "one dash", "- -1")
      for label in ("-- (1)", "-----(2)", "- - - (1)", "–– (1)", "-- I(X; Y)")),
    (VARIABLES + "show H({}) >= 0", "U_{1--n}", "one dash", "U[1..n]"),
    (VARIABLES + "show {}", "X -- Y -> U_1 -> U_2", "one dash", "X -- Y -- U_1 -- U_2"),
    *((REALS, term, "two ways", r"t^2/(2{\sigma}^2)")
      for term in (r"t^2/2{\sigma}^2", r"1/2 {\sigma}^{2}", r"e^{-t^2/2{\sigma^2}}")),
    (FANO, "Pₑ", "argument of P", "P_{e}"),
    ("let X: random && let r: real && define Er := r^2 && show {} >= 0", "Eᵣ", "argument of E", "Er"),
    (VARIABLES + "show H(U_i | {}) >= 0", "U₋ᵢ", "all the other", "U[-i]"),
    (VARIABLES + r"show H(U_i | {}) <= H(U_1, \dots, U_n)", "U_{-i}", "all the other", r"U_{-i}, \dots, U_{-1}"),
    *((VARIABLES + r"show $H(X) \le 2${}$H(Y) \le 3$", gap, "parts two terms", " and ")
      for gap in ("", r" \, ", "\\ ")),
    *((FUNCTIONS, claim, "summed over", "p(x) * f(x) = c") for claim in ("p · f = c", "L >= H(p)")),
    *((FUNCTIONS, claim, "letter by letter", "if p(x) > 0 then q(x) > 0")
      for claim in ("if p > 0 then q > 0", "p > 0 iff q > 0", "if f != 0 then 0 < q")),
    (FUNCTIONS, "exists x: f = max[x'] f(x')", "nothing here depends on x", "exists x: f(x) = max[x'] f(x')"),
    *((VARIANCE, term, "given a list", "Var(X * Y) + J(XY)") for term in ("Var(XY)", "Var(X, Y)")),
]  # fmt: skip


def read(lines):
    return site().read(fenced(lines))


@pytest.mark.parametrize(("lines", "refused", "message", "remedy"), CASES)
def test_a_second_reading_is_refused_and_its_remedy_is_read(lines, refused, message, remedy):
    assert message in refusal_of(read, lines, refused, remedy)


@pytest.mark.parametrize(
    ("lines", "filling"),
    [
        *((ERROR, term) for term in ("1e-3", "2e3", "2e - 3", "P[E = 1]")),
        *((REALS, term) for term in ("5e-3 t", "1e-3t", r"2{\sigma}^2", r"\frac12{t}", r"1/2\,{t}^{2}", "s - -t")),
        *((FUNCTIONS, claim) for claim in (
            "p * q = 0", "p * f >= 0", "p * q <= p", "c * p <= 1", "if p > 0 then H(p) >= 0", "if c > 0 then c >= 0",
            "if p <= q then p = q", "p * (1 - p) <= 1/4", r"$$c \le 1$$", r"$c$$\le$$1$",
        )),
        ("let z: random real && define Ez := E[z] && show {} = Ez", "E[z]"),
    ],
)  # fmt: skip
def test_what_has_one_meaning_is_read(lines, filling):
    assert read(lines.replace("{}", filling))


@pytest.mark.parametrize("ending", "\v\x85\u2028\u2029")
def test_a_word_processors_line_break_ends_a_comment(ending):
    (result,) = read(f"let t: real && show t = t by algebra # easy{ending}show t < t by algebra")
    assert len(result.shows) == 2


@pytest.mark.parametrize(
    "claim", ["Y is a function of X", "X, Y, Z independent", "X ⊥ Y", r"X \perp Y", "X → Y → Z", "H(X) ≠ 0", "p is pmf"]
)
def test_a_clause_after_its_fence_is_not_passed_over(claim):
    proof = fenced("let t: real && show t = t by algebra")
    assert [place.line for place in unread(f"{proof}\nshow {claim}\n")] == [5]
    assert not unread(f"{proof}\nWe\nshow that {claim}\n")
