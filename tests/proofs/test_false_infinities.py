"""False theorems that take a divergent integral inside an integrand for a number."""

import pytest

from reference_impl.proofs.kernel.definedness import conditions, obligations
from reference_impl.proofs.kernel.facts import Facts
from reference_impl.proofs.kernel.integrals import TERMWISE, asks
from reference_impl.proofs.kernel.lowering import OPAQUE
from reference_impl.proofs.library import Library
from reference_impl.proofs.tree import meaning
from tests.proofs.inline import fenced, problems

NAMES = (
    "let x, y, v: index in real line && let p(x): positive density && let W(y | x): density && let c: real && "
    "assume z: c <= 0 && show 0 = 0 && "
)
# The length of the line exceeds every number.
ENDLESS = NAMES + (
    "have a: for all t in nonneg: (int[v] [0 <= v <= t]) <= int[v] 1 by nonneg && "
    "have b: for all t in nonneg: (int[v] [0 <= v <= t]) = t by algebra && "
    "have big: for all t in nonneg: t <= int[v] 1 by a, b && "
)


def only_problem(proof):
    (problem,) = problems(proof + " && have 0 = 0 by algebra", "")
    return problem


def test_an_infinite_multiple_of_a_density_bounds_no_integral():
    """The bound is ∞ ≤ ∞ for a reader, but would make M = ∫ (1 + x²) at most half of something less."""
    bound = (
        "have e: for all x: 2 * (1 + x^2)/p(x) <= int[v] 1 by big(t := 2 * (1 + x^2)/p(x)) && "
        "have f: for all x: 2 * (1 + x^2) <= int[v] p(x) by e && have int[x] 2 * (1 + x^2) <= int[v] 1 by f"
    )
    assert "does not follow" in only_problem(ENDLESS + bound)


@pytest.mark.parametrize("integrand", ["(p(x) * (int[v] 1) - 2)", "p(x) * abs((int[v] 1) - 2/p(x))"])
def test_the_sign_of_an_infinite_integrand_says_nothing(integrand):
    """Each is positive, and its integral comes to M − 2 M."""
    rest = (
        "have e: for all x: 2/p(x) <= int[v] 1 by big(t := 2/p(x)) && "
        f"have h: if c > 0 then (int[x] {integrand}) = 0 by z && have 0 = 1 by h, e"
    )
    assert "does not follow" in only_problem(ENDLESS + rest)


@pytest.mark.parametrize(
    "claim",
    [
        "int[x] f(x) * (x - m)^2 >= 0",
        "int[x] f(x) * abs(x - m) >= 0",
        "int[x] g(x) * (x - m)^2 <= int[x] f(x) * (x - m)^2",
        "int[x] sqrt(r(x)) >= 0",
        "int[x] exp(m * x) > 0",
    ],
)
def test_it_counts_once_the_inner_integrals_converge(claim):
    names = (
        "let x, y: index in real line && let f(x), r(x, y): density && let g(x): nonneg && "
        "define m := int[x] f(x) * x && assume h: for all x: g(x) <= f(x) && assume m exists && "
    )
    assert problems(f"{names}show {claim} by h", "") == []


def test_an_interval_with_an_infinite_end_is_not_elementary():
    rest = (
        "have e: for all x: x < int[v] 1 by big(t := abs(x) + 1) && "
        "have (int[x, y] [c > 0] * [0 < x < {}] * W(y | x)) = 0 by z"
    )
    conclusion = " && have (int[x, y] [0 < x] * W(y | x)) exists by e"
    assert "may have no value" in only_problem(ENDLESS + rest.format("int[v] 1") + conclusion)
    assert problems(ENDLESS + rest.format("int[v] p(v) * [v > 0]") + " && have 0 = 0 by algebra", "") == []


def test_a_function_over_its_infinite_total_is_no_density():
    proof = (
        "let j, k, m: index in real line && let p(k): density && let c, d: real && "
        "assume z: c <= 0 && assume w: d > 0 && "
        "define b(k) := {} && show (int[j, k] [0 < j < 1] * b(k)) exists && "
        "have (int[j, k] [c > 0] * ([0 < j < 1] * [j^2 + k^2 + d > 0] * b(k)/"
        "(int[m] [j^2 + m^2 + d > 0] * b(m)))) = 0 by z && "
        "have (int[j, k] [0 < j < 1] * b(k)) exists by w"
    )
    assert "may have no value" in str(problems(proof, "1"))
    assert problems(proof, "p(k)") == []


def test_a_supremum_needs_termwise_convergence_but_does_not_assert_it():
    """As a fact in a search, it would pass to any equal integrand."""
    names = "let j, k: index in real line && let n: index in natural && let f(j, k, n): real && "
    (result,) = Library({}).read(fenced(names + "show sup[n] int[j, k] f(j, k, n) = 0"))
    bound = meaning(result.shows[0].formula).args[0]
    assert any(asks(demand, TERMWISE) for demand, _ in obligations(bound, frozenset()))
    assert not any(asks(condition, TERMWISE) for condition in conditions(bound))


@pytest.mark.parametrize(("centre", "has_sign"), [("(int[v] 1)", False), ("c", True)])
def test_the_facts_give_no_sign_to_an_integral_whose_integrand_may_be_infinite(centre, has_sign):
    (result,) = Library({}).read(fenced(NAMES.replace("0 = 0 && ", f"(int[x] p(x) * abs({centre} - 2/p(x))) < 0")))
    assert Facts().assume(OPAQUE(result.shows[0].formula)).absurd == has_sign
