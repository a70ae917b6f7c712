"""False theorems from changing the order of a double series that nobody has shown to converge."""

import pytest

from reference_impl.proofs.kernel import binders, lemmas
from reference_impl.proofs.kernel.facts import Facts
from reference_impl.proofs.kernel.lowering import OPAQUE
from reference_impl.proofs.kernel.ring import ZERO
from reference_impl.proofs.library import Library
from reference_impl.proofs.tree import meaning
from tests.proofs.inline import fenced, problems

# If W steps up by 1 and V steps down, but stays at 0, then V − W totals 1, though each of them totals 1 along a line.
STEPS = "let j, k: index in {} && let W(k | j), V(j | k), r(j, k): pmf && "


@pytest.mark.parametrize(
    "rest",
    [
        "assume h: D[j, k](r(j, k) || V(j | k) - W(k | j)) exists && show 0 = 1 by h",
        "assume V(j | k) >= W(k | j) && show D[j, k](r(j, k) || V(j | k) - W(k | j) + r(j, k)) <= inf by definition",
    ],
    ids=["supposed", "shown"],
)
def test_the_total_of_a_pmf_is_not_split_into_series_that_diverge(rest):
    assert "may have no value" in str(problems(STEPS + rest, "natural"))
    assert problems(STEPS + rest, "0..1") == []


def test_the_total_of_a_mixture_converges_term_by_term():
    proof = "let x, y: index in real line && let f(x, y), g(x, y): density && show D(f || {}) <= inf by definition"
    assert problems(proof, "(f + g)/2") == []


def test_a_series_under_a_false_condition_is_not_summed_in_both_orders():
    """Without its indicator it is Σ j. Once c is settled, the indicator leaves Σ (k + 1)."""
    proof = (
        "let j, k: index in natural && let W(k | j): pmf && let c: real && assume z: c <= 0 && "
        "assume w: for all k: W(k | k + 1) = 1 && "
        "assume h: if c > 0 then sum[j, k] j * W(k | j) * [j = k + 1 + [c > 0] * j * k] = 0 && show 0 = 1 && "
        "have a: sum[k] (k + 1) * W(k | k + 1) <= sum[k] k by h, z && "
        "have b: sum[k] (k + 1) * W(k | k + 1) = sum[k] (k + 1) by w && have 0 = 1 by a, b"
    )
    assert "does not follow" in str(problems(proof, ""))


def sides(claim):
    names = "let j, k: index in natural && let p(j), W(k | j), U(u, k | j): pmf && let t: real && let u0: in u"
    (result,) = Library({}).read(fenced(f"{names} && show {claim}"))
    return [OPAQUE(side) for side in meaning(result.shows[0].formula).args]


@pytest.mark.parametrize(("weight", "converges"), [("j", False), ("p(j)", True)])
def test_a_substitution_carries_out_an_inner_series_only_if_the_whole_converges(weight, converges):
    series, t = sides(f"(sum[j, k] {weight} * W(k | j) * exp(t * k)) = t")
    assert [a.bound for a in binders.substitute(series, {t.single: ZERO}).atoms] == ([] if converges else [2])


@pytest.mark.parametrize(("weight", "converges"), [("j", False), ("p(j)", True)])
def test_so_does_a_lemma_about_a_finite_sum(weight, converges):
    series, letter = sides(f"(sum[j, k] {weight} * U(u0, k | j)) = u0")
    assert lemmas._may_be_summed((letter.single,), series, Facts(), lambda *_: False) == converges


def test_a_mean_in_a_double_series_must_converge_absolutely():
    """With X[i] = Y for a fair sign Y, each E[X[i]] is 0, though the terms of the hypothesis do not converge."""
    names = "let j, k: index in natural && let X[i]: random real && let Y: random real && "
    cited = f"theorem part && {names}assume h: sum[j, k] E[X[j + k]] = 0 && "
    claim = "show sum[j, k] E[[Y > 0] * X[j + k]] exists by "
    use = f"{cited}{claim}h && theorem use && {names}assume z: for all i in integer: E[X[i]] = 0 && {{}}{claim}part"
    assert problems(use, "")
    assert problems(use, "assume sum[j, k] E[X[j + k]] = 0 && ") == []


def test_nor_is_it_enough_that_it_converges_at_each_outcome():
    proof = (
        "let j, k: index in natural && let X[i]: random real && let N: random in 0..1 && let p(j): pmf && "
        "assume h: if N >= 0 then exists n in natural: for all k: X[k] = 2^n * [k = n] && "
        "show sum[j, k] p(j) * E[{}] exists by h"
    )
    assert "does not follow" in str(problems(proof, "X[k]"))
    assert problems(proof, "X[0] * p(k)") == []


def test_a_refusal_can_quote_a_series_that_may_be_infinite():
    proof = "let k: index in natural && let t: real && show sum[k] 1 >= 0 and ln(t) = 1 by nonneg"
    assert "may have no value" in str(problems(proof, ""))
