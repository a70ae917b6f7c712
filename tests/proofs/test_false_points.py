"""False theorems that single out a point of a continuum."""

import pytest

from tests.proofs.inline import problems

LINE = "let x: index in real line && "
NONZERO = "have z: int[x] [x = 0] = 0 by algebra && have n: for all x: x != 0 by z, termwise && "


@pytest.mark.parametrize(
    "proof",
    [
        f"let t: real && assume h: t in x && show t != 0 && {NONZERO}have t != 0 by n(x := t), h",
        "let f(x): nonneg && show for all t in real: if t in x then f(t) >= 0 by nonneg",
        "let y: index in continuum && let f(x): nonneg && show if y in x then f(y) >= 0 by nonneg",
    ],
    ids=["a number", "any number", "a point of another space"],
)
def test_nothing_but_an_index_lies_in_a_continuum(proof):
    """A citation needs f ≥ 0 only almost everywhere."""
    assert "can be said to lie in it" in str(problems(LINE + proof, ""))


def test_two_names_for_the_line_share_their_points():
    proof = f"{LINE}let y: index in real line && show y != 0 && {NONZERO}have y != 0 by n(x := y)"
    assert problems(proof, "") == []


def test_an_infinite_divergence_is_not_tried_as_a_number():
    """Where g is not 0, its integral may diverge too."""
    proof = (
        f"{LINE}let f(x): positive density && let g(x): density && assume exists x: g(x) = 0 and f(x) != 0 && "
        "define r(x) := [g(x) != 0] * f(x) * log(f(x)/g(x)) && assume for all x: r(x) >= 0 && {} && show 0 = 0 && "
        "suppose big: for all t in real: t < int[x] r(x) && have exists s in real: s < s by big, k, definition && "
        "end && have 0 = 0 by algebra"
    )
    assert "does not follow" in str(problems(proof, "define K := D(f || g) && assume k: K = inf"))
    assert problems(proof, "define K := int[x] r(x) && assume k: K >= 0") == []


def test_an_entropy_that_diverges_inside_a_double_integral_has_no_floor():
    double = "(int[j] int[k] p(j, k) * %s)"
    proof = (
        f"{LINE}let j, k: index in real line && let p(j, k): density && "
        "let g(x): real && let f(x): positive && let c: real && "
        "define q(x) := [g(x) > 0] * f(x) && assume z: c <= 0 && assume for all x: -q(x) * log(q(x)) >= 0 && "
        "show 0 = 0 && suppose big: for all t in integer: t + 2 < int[x] -q(x) * log(q(x)) && "
        f"have h: if c > 0 then {double % 'H(q)'} = {double % 'floor(H(q))'} by z && "
        f"have {double % 1} * 0 = 1 by h, big, definition, rounding && end && have 0 = 0 by algebra"
    )
    (problem,) = problems(proof, "")
    assert "does not follow" in problem


def test_an_equation_is_not_used_at_a_real_number_that_is_bound_after_the_point():
    """Nobody could type the claim that `taking` leaves. At t = f(x) the equation fails."""
    proof = (
        "let x: index in continuum && let f(x): real && assume far: for all t in real: for all x: [f(x) = t] = 0 && "
        "show exists h(s in real) in real: (for all s in {}: h(s) = 1) and (for all x: h(f(x)) = 0) by "
        "taking(h(s in real) := [exists t in {}: [s = t] = 1]), far"
    )
    assert "does not follow" in str(problems(proof, "real"))
    assert problems(proof, "integer") == []
