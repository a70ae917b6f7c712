"""False theorems about new random variables and about processes, each beside a true one that must be derived."""

import pytest

from tests.proofs.inline import problems

MASS_OF = "(sum[x] p(x) * a(x, i))"
SHAPE = "(sum[x] p(x) * sum[i = 0..0] a(x, i)) >= 0"  # by which matching takes the outcomes for x
NOT_SMALL = f"exists c in positive: for all i in integer: if {MASS_OF} > 0 then {MASS_OF} >= c"
LEAST = (
    f"theorem least && let p: positive pmf && let a(x, i in integer): in 0..1 && show {SHAPE} and {NOT_SMALL} && "
    f"have {SHAPE} by nonneg && obtain low: x0 in x with for all x: p(x) >= p(x0) by extremum && "
    f"fix i in integer && suppose s: {MASS_OF} > 0 && obtain one: x1 in x with a(x1, i) > 0 by s && "
    f"have t: {MASS_OF} >= p(x1) * a(x1, i) by termwise && have u: a(x1, i) = 1 by one && "
    f"have {MASS_OF} >= p(x0) by t, u, low && end && end && hence {NOT_SMALL} by taking(c := p(x0))"
)
SMALL = "[for all c in positive: exists i in integer: 0 < E[B[i]] < c]"  # 0 on every finite space, but not on all
RARE = (
    "have g: E[sum[i = 0..0] B[i]] >= 0 and "
    "exists c in positive: for all i in integer: if E[B[i]] > 0 then E[B[i]] >= c by least && "
    f"have none: {SMALL} = 0 by g"
)


@pytest.mark.parametrize(
    ("declared", "claim"),
    [(f"let f(y): in 0..{SMALL} && ", "f(y) = 0"), ("", f"for all j in 1..{SMALL}: 0 = 1")],
    ids=["of a function", "of a leading index"],
)
def test_a_range_may_speak_of_a_process(declared, claim):
    proof = f"{LEAST} && theorem rare && let B[i]: random in 0..1 && {declared}show {claim} && {RARE} && "
    (problem,) = problems(proof + f"have {claim} by none", "")
    assert "not a finite alphabet" in problem


def test_an_entropy_is_no_random_variable_if_it_depends_on_infinitely_many():
    """Z is H(q) + Σ q(k) X[k], which has a density if the bits are fair and independent and q(k) halves."""
    proof = (
        "let k: index in natural && let b: index in 0..1 && let X[i]: random in 0..1 && let q(k): pmf && "
        "define Z := H[k, b](q(k) * ([b = 0] * X[{}]/2 + [b = 1] * (1 - X[{}]/2))) && show H(Z) < inf by definition"
    )
    assert "infinitely many random variables" in str(problems(proof, "k"))
    assert problems(proof, "0") == []


def test_no_range_in_a_drawing_speaks_of_what_is_drawn():
    proof = (
        "let n: %s && show n >= 1 && obtain U random in 1..n, V random in 1..{} with "
        "for all i in 1..n, j in 1..{}: P(U = i, V = j) = [i = 1] by drawing && "
        "have P(U > n) = 0 by nonneg && have a: U >= 1 and U <= n by nonneg && have n >= 1 by a"
    )
    assert "drawing gives" in str(problems(proof % "natural", "[P(U > n) = 0]"))
    assert problems(proof % "positive integer", "1") == []
