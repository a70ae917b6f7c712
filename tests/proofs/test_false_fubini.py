"""False theorems from changing the order of a double integral that nobody has shown to converge."""

import re

import pytest

from reference_impl.proofs.kernel import binders, lemmas
from reference_impl.proofs.kernel.facts import Facts
from reference_impl.proofs.kernel.lowering import OPAQUE
from reference_impl.proofs.kernel.ring import ZERO
from reference_impl.proofs.library import Library
from reference_impl.proofs.tree import meaning
from tests.proofs.inline import fenced, problems

# Each of W and V has the integral 1 along a line, and yet V − W may have any integral over the plane.
STEPS = "let j, k: index in real line && let W(k | j), V(j | k), r(j, k): density && "
MINUS = STEPS + "let s: real && assume h: s = -1 && "
GAP = "ln(exp(W(k | j) + s * V(j | k)) + %s)"
BETWEEN = f"(int[j, k] {GAP}) - (int[j, k] {GAP.replace('W', 'U').replace('V', 'T')})"
TWO_GAPS = (
    f"{MINUS}let U(k | j), T(j | k): density && "
    f"assume for all t in natural: abs({BETWEEN % ('t', 't')}) <= 5 && show 0 = 0 && "
)
END = " = 0 by h && have 0 = 0 by algebra"

# What must not split a double integral into two that diverge, or change its order.
SPLITS = {
    "the total of a supposed density": (
        STEPS + "assume h: D[j, k](r(j, k) || V(j | k) - W(k | j)) exists && show 0 = 1 by h"
    ),
    "the total of a density that is to be shown": (
        STEPS + "assume V(j | k) >= W(k | j) && "
        "show D[j, k](r(j, k) || V(j | k) - W(k | j) + r(j, k)) <= inf by definition"
    ),
    "an absolute value": STEPS + "assume h: W(k | j) >= V(j | k) && show int[j, k] abs(W(k | j) - V(j | k)) = 0 by h",
    "a substitution": MINUS + f"let t: nonneg && assume z: t = 0 && show int[j, k] {GAP % 't'} = 0 by h, z",
    "summing out an index": MINUS + f"show sum[m = 0..100] [m = 0] * int[j, k] {GAP % 'm'} = 0 by h",
    "summing one out between the integrals": MINUS
    + f"show int[j] sum[m = 0..100] [m = 0] * int[k] {GAP % 'm'} = 0 by h",
    "an example": MINUS + f"show exists t in nonneg: t = 0 and int[j, k] {GAP % 't'} = 0 by taking(t := 0), h",
    "the first case of an induction": (
        MINUS + f"show for all n in natural: [n = 0] * (int[j, k] {GAP % 'n'}) = 0 by induction, h"
    ),
    "a short range in a claim": TWO_GAPS + f"have for all i in 0..1: ({BETWEEN % ('i', 'i')}) * (1 - i){END}",
    "a short range in a sum": TWO_GAPS + f"have sum[i = 0..1] ({BETWEEN % ('i', 'i')}) * (1 - i){END}",
    "an entry of a block": MINUS + f"show entry(block[i = 1..1] (int[j, k] {GAP % 'i - 1'}), 1) = 0 by h",
    "a short range in what is known to converge": (
        MINUS + f"assume for all i in 1..1: abs(int[j, k] {GAP % 'i - 1'}) <= 5 && show 0 = 0 && "
        f"have sum[i = 1..1] (int[j, k] {GAP % '0 * i'}){END}"
    ),
    "the length of a block": (
        "let j, k: index in real line && let a(j), c(k), b(j, k): real && "
        "define A(j) := int[k] b(j, k) && define B(k) := int[j] b(j, k) && "
        "assume for all j: A(j) in natural && assume for all k: B(k) in natural && "
        "assume one: a(j) = len(block[i = 1..A(j)] 0) && assume two: c(k) = len(block[i = 1..B(k)] 0) && "
        "show int[j] a(j) = int[k] c(k) && int[j] a(j) && = int[j] len(block[i = 1..A(j)] 0) by one && "
        "= int[k] len(block[i = 1..B(k)] 0) by algebra && = int[k] c(k) by two"
    ),
    "a definition": (
        STEPS + "let u: index in 0..1 && let a(j, k): real && "
        "define q(j, k) := exp(V(j | k) - W(k | j)) && assume for all j, k: q(j, k) <= 1 && "
        "define G(j, k) := H[u]([u = 0], cases(u = 0; q(j, k); 1 - q(j, k))) && assume one: a(j, k) = G(j, k) && "
        "show int[j, k] a(j, k) = 0 && int[j, k] a(j, k) && = int[j, k] G(j, k) by one && = 0 by definition"
    ),
}


@pytest.mark.parametrize("proof", SPLITS.values(), ids=SPLITS)
def test_what_holds_of_a_finite_double_sum_is_refused_on_the_plane(proof):
    assert re.search("does not follow|could not show", str(problems(proof, "")))
    finite = proof.replace("real line", "{}").replace("int[", "sum[").replace("density", "pmf")
    assert problems(finite, "j" if "definition" in proof else "0..1") == []


def test_the_total_of_a_mixture_converges_term_by_term():
    proof = "let x, y: index in real line && let f(x, y), g(x, y): density && show D(f || {}) <= inf by definition"
    assert problems(proof, "(f + g)/2") == []


def sides(claim):
    names = "let j, k: index in real line && let p(j), W(k | j): density && let t: real && let u0: in u"
    (result,) = Library({}).read(fenced(f"{names} && let U(u | k): pmf && show {claim}"))
    return [OPAQUE(side) for side in meaning(result.shows[0].formula).args]


@pytest.mark.parametrize(("weight", "converges"), [("j", False), ("p(j)", True)])
def test_a_substitution_carries_out_an_inner_integral_only_if_the_whole_converges(weight, converges):
    double, t = sides(f"(int[j, k] {weight} * W(k | j) * exp(t * k)) = t")
    assert [a.bound for a in binders.substitute(double, {t.single: ZERO}).atoms] == ([] if converges else [2])


@pytest.mark.parametrize(("weight", "converges"), [("j", False), ("p(j)", True)])
def test_so_does_a_lemma_about_a_finite_sum(weight, converges):
    double, letter = sides(f"(int[j, k] {weight} * W(k | j) * U(u0 | k)) = u0")
    assert lemmas._may_be_summed((letter.single,), double, Facts(), lambda *_: False) == converges


def test_a_mean_in_a_double_integral_must_converge_absolutely():
    """With X[i] = Y for a fair sign Y, each E[X[i]] is 0, though the terms of the hypothesis do not converge."""
    names = "let j, k: index in real line && let X[i]: random real && let Y: random real && "
    cited = f"theorem part && {names}assume h: int[j, k] E[X[floor(j + k)]] = 0 && "
    claim = "show int[j, k] E[[Y > 0] * X[floor(j + k)]] exists by "
    use = f"{cited}{claim}h && theorem use && {names}assume z: for all i in integer: E[X[i]] = 0 && {{}}{claim}part"
    assert problems(use, "")
    assert problems(use, "assume int[j, k] E[X[floor(j + k)]] = 0 && ") == []


def test_nor_is_it_enough_that_it_converges_at_each_outcome():
    proof = (
        "let j, k: index in real line && let X[i]: random real && let N: random in 0..1 && let p(j): density && "
        "assume h: if N >= 0 then exists n in natural: for all i in integer: X[i] = 2^n * [i = n] && "
        "show int[j, k] p(j) * E[{}] exists by h"
    )
    assert "does not follow" in str(problems(proof, "X[floor(k)]"))
    assert problems(proof, "X[0] * p(k)") == []


def test_a_refusal_can_quote_a_series_that_may_be_infinite():
    proof = "let k: index in natural && let t: real && show sum[k] 1 >= 0 and ln(t) = 1 by nonneg"
    assert "may have no value" in str(problems(proof, ""))
