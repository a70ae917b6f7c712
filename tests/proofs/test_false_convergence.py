"""False theorems that take a divergent integral for one that converges, each beside a true one that must be derived."""

import pytest

from tests.proofs.inline import problems

LINE = "let x: index in real line && "


def test_a_bound_does_not_confuse_a_fixed_number_with_the_index_of_a_series():
    """Its coefficient L is infinite, which is harmless only at the fixed k."""
    proof = (
        LINE + "let j, k: index in natural && define L := int[x] 1 && show (sum[k] k * {}) exists && "
        "have a: for all t in nonneg: (int[x] [0 <= x <= t]) <= L by nonneg && "
        "have b: for all t in nonneg: (int[x] [0 <= x <= t]) = t by algebra && "
        "have big: for all t in nonneg: t <= L by a, b && have e: for all j: 2^j <= L by big(t := 2^j) && "
        "have f: for all j: j <= int[x] j * 2^(-j) by e && obtain z: k in natural with k = 0 by taking(k := 0) && "
        "have d: for all j: 0 <= k * 2^(-j) * L by z && have (sum[k] k * {}) exists by d, f"
    )
    assert "does not follow" in str(problems(proof, "1"))
    assert problems(proof, "2^(-k)") == []


@pytest.mark.parametrize(
    "vanishing",
    [
        "for all t in nonneg: (int[x, y] (abs(t) - t) * f(x, y)) = 0",
        "for all n in natural: (int[x, y] [n < 0] * f(x, y)) = 0",
        "(sum[i = 1..m] int[x, y] (abs(i) - i) * f(x, y)) = 0",
    ],
)
def test_a_term_that_the_sign_of_an_index_cancels_is_not_known_to_converge(vanishing):
    proof = (
        "let x, y: index in real line && let m: positive integer && let f(x, y): {} && "
        f"show (int[x, y] f(x, y)) exists && have {vanishing} by algebra && have (int[x, y] f(x, y)) exists by algebra"
    )
    assert "does not follow" in str(problems(proof, "real"))
    assert problems(proof, "density") == []


def test_a_term_whose_coefficient_may_be_zero_is_known_to_converge():
    proof = (
        "let x, y: index in real line && let f(x, y): real && "
        "assume h: for all t in {}: (int[x, y] (abs(t) - t) * f(x, y)) >= 0 && show (int[x, y] f(x, y)) exists by h"
    )
    assert problems(proof, "nonneg")
    assert problems(proof, "real") == []


# A reader gives each a value if its gap is +∞.
ABSORBING = [
    "[{} > 0]",
    "cases({} <= 1; 1; 2)",
    "sum[i = 1..2: {} <= i] i",
    "[{} in integer]",
    "1/(1 + {})",
    "exp(-{})",
    "(1 + abs({}))^(-1)",
    "(1/2)^{}",
    "{} * 0",
    "entry(block[i = 1..2] (i - 1) * {}, 1)",
]
UNBOUNDED = {"integral": "(int[x] f(x))", "series": "(sum[k in natural] a[k])", "supremum": "(sup[k in natural] a[k])"}


@pytest.mark.parametrize("term", UNBOUNDED.values(), ids=UNBOUNDED)
@pytest.mark.parametrize("whole", ABSORBING)
def test_a_value_does_not_show_that_an_infinity_inside_is_finite(whole, term):
    proof = (
        f"{LINE}let f(x): nonneg && let a[i]: nonneg && {{}} assume h: ({whole.replace('{}', term)}) exists && "
        f"show {term} exists by h"
    )
    assert "`exists` is denied or supposed" in str(problems(proof, ""))
    assert problems(proof, f"assume {term} exists &&") == []


@pytest.mark.parametrize("whole", ["2 * {} + 1", "{} * 2", "{}/2", "abs({})", "{}^2", "ln(1 + {})"])
def test_it_does_where_the_infinity_would_show(whole):
    proof = f"{LINE}let f(x): nonneg && assume h: ({whole}) exists && show {{}} exists by h"
    assert problems(proof, UNBOUNDED["integral"]) == []


def test_a_double_integral_cannot_hold_a_bound_map_whose_sign_would_be_lost():
    proof = (
        "let x, y: index in real line && let f(x, y): density && "
        "show for all {}: (int[x, y] (abs(g(1)) - g(1)) * f(x, y)) = 0 by algebra"
    )
    assert "cannot hold" in str(problems(proof, "g(i in 1..1) in 0..1"))
    assert problems(proof, "g(i in 1..1) in nonneg") == []


def test_a_demand_that_a_sign_meets_is_not_the_demand_without_it():
    proof = (
        "let x, y: index in real line && let f(x, y): real && show (int[x, y] f(x, y)) exists && "
        "have h: for all t in nonneg: (int[x, y] (abs(t) - t) * f(x, y)) = 0 by algebra && "
        "have g: for all t in real: if t >= 0 then (int[x, y] (abs(t) - t) * f(x, y)) = 0 by h && "
        "have (int[x, y] f(x, y)) exists by algebra"
    )
    assert problems(proof, "")
