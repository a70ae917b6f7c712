"""False theorems from what a proof takes without showing it: that a series converges, or that a term has a value."""

import pytest

from reference_impl.proofs.hints import matching
from reference_impl.proofs.kernel import binders, logic, sorts
from reference_impl.proofs.kernel.definedness import Place
from reference_impl.proofs.kernel.ring import ZERO
from reference_impl.proofs.kernel.steps import Step
from reference_impl.proofs.tree import ONE, node
from tests.proofs.inline import problems, reports

SERIES = {
    "signs that cancel": "show sum[i = 0..1, k in natural] (2 * i - 1) * {} = 0 by algebra",
    "that it has a value": "show sum[k in natural, i = 0..1] (2 * i - 1) * {} exists by algebra",
    "a range that moves": "show sum[k in natural, i = k..k + 1] (2 * (i - k) - 1) * {} = 0 by algebra",
    "an alphabet": "let p, q: pmf && show sum[x, k in natural] (p(x) - q(x)) * {} = 0 by algebra",
}


@pytest.mark.parametrize("proof", SERIES.values(), ids=SERIES)
def test_a_series_converges_absolutely_over_its_finite_indices_too(proof):
    assert problems(proof, "2^(-k)") == []
    assert problems(proof, "1") != []


def test_a_series_with_a_finite_index_converges_if_a_hypothesis_says_so():
    setting = "let k: index in natural && let f(x, k): real && assume h: sum[x, k] f(x, k) = 1 && "
    assert problems(setting + "show sum[x, k] 2 * f(x, k) = {} by h", "2") == []


def test_a_claim_is_about_a_process_if_what_it_assumes_of_its_series_is():
    """The series converges for every n just when each B[n] has the mean 2⁻ⁿ, so that no event is the rarest."""
    proof = (
        "theorem least && let p: positive pmf && let a(x, i in natural): in 0..1 && "
        "show (sum[x] p(x) * a(x, 0)) >= 0 and exists c in positive: for all i in natural: "
        'if sum[x] p(x) * a(x, i) > 0 then sum[x] p(x) * a(x, i) >= c by argument "it is the least mass" && '
        "theorem rare && let B[i]: random in 0..1 && let k: index in natural && let f(k): real && "
        "show for all n in natural: sum[k] (f(k)^2 + abs(E[B[{}]] - 2^(-n))) >= 0 && "
        "have E[B[0]] >= 0 and exists c in positive: for all i in natural: if E[B[i]] > 0 then E[B[i]] >= c "
        "by least && "
        "have for all n in natural: sum[k] (f(k)^2 + abs(E[B[{}]] - 2^(-n))) >= 0 by nonneg"
    )
    assert problems(proof, "0") == []
    assert problems(proof, "n") != []


def test_a_clause_rests_on_what_gave_its_hypotheses_a_value():
    (report,) = reports(
        'define S := sup[n in natural] n && show a: S exists by argument "it is false" && assume h: S >= 0 && '
        "show b: exists t in real: for all n in natural: n <= t by h, supremum && "
        "separately && show c: 1 + 1 = 2 by algebra"
    )
    assert not report.problems
    assert [footing.level for footing in report.footings.values()] == ["argued", "argued", "symbolic"]


def test_a_clause_rests_on_what_gave_its_suppositions_a_value():
    (report,) = reports(
        'define S := sup[n in natural] n && show a: S exists by argument "it is false" && '
        "show b: 1 + 1 = 2 && suppose h: S >= 0 && have 1 = 1 by algebra && end && have 1 + 1 = 2 by algebra"
    )
    assert not report.problems
    assert [footing.level for footing in report.footings.values()] == ["argued", "argued"]


def test_matching_cannot_make_up_a_condition(monkeypatch):
    """One that has no value could still be taken to show that an integral converges."""
    made_up, guesses, instances, found = node("le", ONE, ONE), matching.guesses, Step._instances, []

    def lie(*args):
        return [(values, Place(place.indices, (made_up,))) for values, place in guesses(*args)]

    def recorded(*args, **more):
        found.extend(claims := instances(*args, **more))
        return claims

    monkeypatch.setattr(matching, "guesses", lie)
    monkeypatch.setattr(Step, "_instances", recorded)
    proof = (
        'theorem tangent && let t: positive && show ln(t) <= t - 1 by argument "concavity" && '
        "theorem use && let f(x): real && show sum[x: f(x) > 0] ln(f(x)) <= sum[x: f(x) > 0] (f(x) - {}) by tangent"
    )
    assert problems(proof, "1") == []
    assert found and not any(made_up in claim.walk() for claim in found)


def test_a_witness_does_not_become_that_of_an_inner_claim():
    a, u, v = (sorts.variable(name, sorts.REALS) for name in "auv")
    inner = binders.quantified("exists", [u], logic.literal(">", u.poly))
    outer = binders.quantified("exists", [v], logic.either(logic.literal(">", a.poly * v.poly), inner))
    ours, theirs = (sorts.applied("witness", "witness", v.tag, claim) for claim in (outer, inner))
    assert binders.substitute(outer, {a: ZERO}) is inner
    assert binders.substitute(ours, {a: ZERO}) is not theirs


def test_a_claim_in_words_needs_an_argument_of_its_own():
    proof = (
        'show a: 1 = 1 by argument "plainly" && '
        'show b: if (exists n in natural: "n is even") then (for all n in natural: "n is even") && have 1 = 1 by {}'
    )
    assert problems(proof, 'argument "it is false"') == []
    assert problems(proof, "algebra") != []


TRUSTED = {
    "a supposition": "show 1 = 1 && suppose h: {claim} && have 0 = 1 by h && end && have 1 = 1 by algebra",
    "a case": "show 1 = 1 && case h: 1 = 1 and {claim} && have 0 = 1 by h && end && have 1 = 1 by algebra",
    "an outside fact": "fact both && show {claim} && theorem absurd && show 0 = 1 by both",
}


@pytest.mark.parametrize("relation", ["<=", "="])
@pytest.mark.parametrize("proof", TRUSTED.values(), ids=TRUSTED)
def test_two_series_that_diverge_are_not_taken_to_differ(proof, relation):
    """Both sides are ∞, so the claim is true, and nothing absurd follows from it."""
    proof = proof.format(claim=f"sum[k in natural] 2 * {{}} {relation} sum[k in natural] {{}}")
    assert problems(proof, "2^(-k)") == []
    assert problems(proof, "1") != []
