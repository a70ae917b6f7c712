"""False theorems about new random variables and about processes, each beside a true one that must be derived."""

import pytest

from reference_impl.proofs.document import Help, Line, Reason
from reference_impl.proofs.hints import helping
from reference_impl.proofs.kernel.lowering import OPAQUE
from reference_impl.proofs.kernel.replacing import restatements
from reference_impl.proofs.kernel.sorts import REALS
from reference_impl.proofs.kernel.terms import terms_in
from reference_impl.proofs.tree import MASS, OUTCOMES, REAL, TRUE, ZERO, binder, node, num, var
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


@pytest.mark.parametrize(
    ("space", "kind", "total", "member"),
    [("natural", "pmf", "sum", "X[x]"), ("real line", "density", "int", "X[floor(x)]")],
    ids=["series", "integral"],
)
def test_a_mean_is_not_swapped_with_a_total_that_nothing_dominates(space, kind, total, member):
    """X[i] is the gain in round i of a gambler who raises the stake until a win. Each has mean 0, and they total 1."""
    proof = (
        f"let x: index in {space} && let X[i]: random real && let N: random in 0..100 && let g(n in natural): real && "
        f"let W(x | n in natural), V(x | n in natural): {kind} && assume wins: if N >= 0 then {{}} && "
        f"show {total}[x] E[{member}] = 1 by wins"
    )
    gains = f"for all x: {member} = (g(n) + 1) * W(x | n) - g(n) * V(x | n)"
    assert "does not follow" in str(problems(proof, f"exists n in natural: {gains}"))
    assert problems(proof, gains.replace("n)", "N)")) == []


def test_a_citation_makes_no_random_number_of_a_whole_process():
    proof = (
        "theorem first && let k: index in natural && let t: real && "
        "show for all f(k) in real: if (for all k: f(k) = t * [k = 0]) then sum[k] f(k) = t && fix f(k) in real && "
        "suppose b: for all k: f(k) = t * [k = 0] && have sum[k] f(k) = t by b && "
        "theorem use && let k: index in natural && let X[i]: random real && let Y: random real && "
        "assume a: for all k: X[k] = Y * [k = 0] && show E[Y] = sum[k] E[X[k]] by a, first(f(k) := {}, t := Y)"
    )
    assert "infinitely many random variables" in str(problems(proof, "X[k]"))
    assert problems(proof, "Y * [k = 0]") == []


OUTCOME, T, C = var("ω", OUTCOMES), var("t", REAL), var("c", REAL)
G = node("symbol", REAL, T, name="g")
ONE_MASS = node("app", MASS, OUTCOME)
A_VALUE = node("app", node("symbol", REAL, OUTCOME, name="Y"), OUTCOME)
IS_A_NUMBER = {
    "a mass": (ONE_MASS, False),
    "the number of outcomes": (binder("sum", [OUTCOME], TRUE, num(1)), False),
    "the mean of a mass": (binder("sum", [OUTCOME], TRUE, node("mul", ONE_MASS, ONE_MASS)), False),
    "a random number": (A_VALUE, True),
    "a mean": (binder("sum", [OUTCOME], TRUE, node("mul", ONE_MASS, A_VALUE)), True),
}


@pytest.mark.parametrize(("term", "is_number"), IS_A_NUMBER.values(), ids=IS_A_NUMBER)
def test_what_holds_for_all_reals_is_not_used_of_a_term_that_counts_outcomes(term, is_number):
    equation = binder("all", [T], node("eq", node("mul", T, C), node("app", G, T)))
    assert any(restatements(node("eq", node("mul", term, C), ZERO), [equation])) == is_number
    assert ((REALS, OPAQUE(term) * OPAQUE(C)) in terms_in(OPAQUE(node("app", G, node("mul", term, C))))) == is_number


@pytest.mark.parametrize(("term", "is_number"), IS_A_NUMBER.values(), ids=IS_A_NUMBER)
def test_a_helper_may_count_outcomes_only_if_the_variables_are_finitely_many(term, is_number, monkeypatch):
    reasons = (Reason("rule", "nonneg"),)
    aside = Line("have", 0, 0, "aside", binder("all", [OUTCOME], node("ge", node("abs", term), ZERO)), (), reasons)
    monkeypatch.setattr(helping, "helper", lambda *_: lambda *_: [Help((aside,), reasons)])
    proof = "let Y: random real && let X[i]: random real && assume E[{}] = 1 && show E[Y^2] >= 0 by algebra"
    assert problems(proof, "X[0]") == []
    assert (problems(proof.replace("E[{}]", "for all i in integer: E[{}]"), "X[i]") == []) == is_number
