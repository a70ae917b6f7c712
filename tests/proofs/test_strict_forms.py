"""A doubtful phrase is refused in each of its forms: with a subscript, written out, or turned round."""

import pytest

from reference_impl.proofs.printers.text import text
from reference_impl.proofs.tree import node
from tests.proofs.inline import fenced, refusal_of, site

VARIABLES = "let X, Y, Z, U[i]: random real && "
LAWS = "let p, q: pmf && let n: positive integer && let k: in 1..n && let x0: in x && "
SETS = LAWS + "let B, C: subset && define A[i] := {x: p(x) > 1/i} && "
FAMILY = "let p[i](x): pmf && let W(y | x): pmf && let x0: in x && let a: real && "
BLOCKS = "let r(u in (0..1)^2): pmf && "
CHANNEL = "let q(y): pmf && let W(y | x): pmf && let r(x, y): pmf && define m(y) := q(y) && "

# The lines with a gap, what is refused there, what the refusal says, and what is read in its place.
CASES = [
    *((VARIABLES + "show {}", chain, "dashes differ", "X -> Y -> Y - Z") for chain in (
        "X -- Y -- Y - Z", "X - Y - Y-Z", "X -- Y -- -Z", "X-Z - Y - Z", "X - Y - U[1]-U[2]", "X - Y - (Y + Z)-X",
    )),
    *((LAWS + "show {}", claim, "much less than", "p << q")
      for claim in ("k << n", "k/n << 1", "p(x) << 1", "1 << p(x0)", "p(x0) << H(p)")),
    *((VARIABLES + f"show P({event}, {{}}) <= 1/2", "Z", "two ways", "0 < Z") for event in ("0 < Y", "0 < X < Y")),
    (VARIABLES + "show {} >= 0", r"\mathbb{E}{X}^2", "two ways", r"\mathbb{E}{X^2}"),
    *((SETS + "show {} <= n", term.replace("S", each), "size(A)", "sum[x] A[n](x)")
      for each in ("A[n]", "A_n", "(B)", "{x: p(x) > 0}") for term in ("S", "abs(S)", "p(S)")),
    *((SETS + "show {} = C", term, "about indicators", "B * (1 - A[1])")
      for term in (r"B \ C", "B/C", r"A_1 \ B", "A_1 - A_2", "B - {x: p(x) > 0}")),
    (SETS + "show A_1 {} A_2", "<", "about indicators", "<="),
    *((FAMILY + f"show H({law}{{}}(1 - a) + a {law}) >= 0", "", "may be a factor", " * ") for law in ("p_1", "W[x0]")),
    *((BLOCKS + "show sum[u: {}] r(u) <= 1", guard, "an entry of u", "u[1] = u[2]")
      for guard in ("u1 = u2", "u₁ = u₂")),
    ("show len({}) >= 1", "word(21)", "one entry", "word(2, 1)"),
    ("show len({}) >= 1", "word(21)", "one entry", "block[i = 1..1] 21"),
    *((CHANNEL + f"show for all {name}{{}} in pmf: H({name}) >= 0", "", "other indices", "(y)") for name in "qWrm"),
    (LAWS + "show if exists {0}: p({0}) = 1 then q(x) > 0", "x", "ends before the later x", "x'"),
    (LAWS + "show (exists {0}: p({0}) = 1) and q(x) > 0", "x", "ends before the later x", "x'"),
    ("let t: real && show if exists {0} in real: {0}^2 = 2 then t != 0", "t", "ends before the later t", "s"),
    *((VARIABLES + "show H(X, Y) <= H(X) + H(Y) by subadditivity{}", f", {words}", "not be checked", f' "{words}"')
      for words in ("equal iff independent", "equality for independent variables", "attained when independent")),
    *((f"let t: {{}} && let n: natural && show {claim}", "real", "whole numbers only", "integer")
      for claim in ("t in 1..2", "t in -n..n", "for all t in -2..2: t^2 <= 4", "exists t in 1..2: t^2 = 2")),
    (VARIABLES + "show {}", "H(X) in 1..2", "whole numbers only", "1 <= H(X) <= 2"),
    *((VARIABLES + "let n, k: positive integer && show H({}) >= 0", rf"U_{first}, \dots, U_{{{last}}}", "may skip",
       f"U[{first}..{last}]") for first, last in (("2", "2n"), ("1", "2n - 1"), ("3", "2 n + 1"), ("k", "n k"))),
]  # fmt: skip


def read(lines):
    return site().read(fenced(lines))[0]


@pytest.mark.parametrize(("template", "refused", "remedy", "accepted"), CASES)
def test_the_doubtful_is_refused_and_the_remedy_is_read(template, refused, remedy, accepted):
    template = template.replace("{0}", "{}")
    assert remedy in refusal_of(read, template, refused, accepted)


@pytest.mark.parametrize(
    "chain", ["X-Y-Z", "X -- Y -- Z", "X-U[1]-(Y-Z)", "X - U[1] - (Y-Z)", "X-U_{1}-Z", r"X-Y-\frac{Z}{2}"]
)
def test_dashes_that_are_alike_make_a_chain(chain):
    assert text(read(VARIABLES + f"show {chain}").shows[0].formula).count("->") == 2


@pytest.mark.parametrize(
    "lines",
    [
        LAWS + "show p << 1/size(x)",
        LAWS + "show p(x0) << (p(x0) + q(x0))/2",
        LAWS + "show if exists x: p(x) = 1 then for all x: p(x) in integer",
        LAWS + "show for all p in pmf: H(p) >= 0",
        SETS + "show A_1(x) - B(x) <= 1",
        SETS + "show A_1 * B = 0",
        BLOCKS + "show for all u1, u2: r(u1) + r(u2) <= 2",
        VARIABLES + "show P(0 < X < 1, Z) <= 1",
        VARIABLES + r"let n: natural && show H(U_1, \dots, U_{2n}) >= H(U_2, U_3, \dots, U_{2n})",
        "let t: real && let n: natural && show sum[t = 1..n] t >= 0",
    ],
)
def test_what_has_one_meaning_is_read(lines):
    assert read(lines)


@pytest.mark.parametrize(
    ("claim", "nested"),
    [
        ("p(x) > 0", "(for all x: p(x) > 0)"),
        ("X >= 0", "P(X >= 0) = 1"),
        ("X >= p(x)", "P(for all x: X >= p(x)) = 1"),
    ],
)
def test_for_all_goes_unsaid_only_before_a_whole_claim(claim, nested):
    whole, conclusion = (read(VARIABLES + LAWS + f"show {each}").shows[0].formula for each in (claim, "n > 1"))
    inference = text(node("implies", whole, conclusion))
    assert (text(whole), inference) == (claim, f"if {nested} then n > 1")
    assert text(read(VARIABLES + LAWS + f"show {inference}").shows[0].formula) == inference
