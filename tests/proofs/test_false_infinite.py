"""False theorems in which something infinite passes for finite, each beside a true one that must be derived."""

from dataclasses import replace

import pytest

from reference_impl.proofs.deriving import faults, walk_of
from reference_impl.proofs.document import Line
from reference_impl.proofs.kernel.context import Context
from reference_impl.proofs.kernel.definitions import Meaningless
from reference_impl.proofs.kernel.outcomes import brings_in_outcomes
from reference_impl.proofs.library import Library
from reference_impl.proofs.tree import ONE, OUTCOMES, REAL, binder, itself, node, num, var
from tests.proofs.inline import fenced, problems

UNBOUNDED = "[for all c in real: exists i in integer: P(%s[i] > c) = 1]"

# A proof, a filling that makes it false, one that makes it true, and what is said against the first.
FALSE = {
    "a defined supremum of a process may have a density": (
        "let X[i]: random in 0..1 && define Z := sup[n in {}] sum[i = 1..n] X[i]/2^i && assume Z exists && "
        "show H(Z) < inf by definition",
        "positive integer",
        "1..3",
        "infinitely many random variables",
    ),
    "only the range of a chosen index speaks of a whole sequence": (
        f"theorem a && let X[i]: random && define top := sum[x] abs(x) && define wild := {UNBOUNDED % 'X'} && "
        "show for all j in 1..wild: 0 = 1 && have t: for all x: abs(x) <= top by termwise && "
        "fix i in integer && have u: X[i] <= top by t && have v: P(X[i] > top) = 0 by u && end && "
        "have w: exists c in real: for all i in integer: P(X[i] > c) != 1 by v, taking(c := top) && "
        "have none: wild = 0 by w && have for all j in 1..wild: 0 = 1 by none && "
        f"theorem b && let Y[i]: random {{}} && assume {UNBOUNDED % 'Y'} = 1 && show 0 = 1 by a(X := Y, j := 1)",
        "real",
        "in y",
        "could not be shown",
    ),
    "Cantor's diagonal, from a definition that is used on the reals": (
        "definition d && let x0, x1: in x && let f(x): real && define same(x0, x1) := x0 = x1 && "
        "define C(f) := block[x] [exists g in (0..1)^x: same(g, x) and g[x] = 0] && "
        "theorem b && let f(t in {}",
        "real): real && define K := C(f) && show entry(K, K) = 1 - entry(K, K) by algebra",
        "1..3): real && define K := C(f) && show entry(K, 1) <= 1 by nonneg",
        "a finite set of places",
    ),
}


@pytest.mark.parametrize(("proof", "false", "true", "complaint"), FALSE.values(), ids=FALSE)
def test_a_false_theorem_is_refused_and_its_true_neighbour_is_not(proof, false, true, complaint):
    assert complaint in str(problems(proof, false))
    assert problems(proof, true) == []


OUTCOME, T, I = var("ω", OUTCOMES), var("t", REAL), var("i", node("range", ONE, num(3)))
X, Y = (node("symbol", REAL, OUTCOME, name=name) for name in "XY")


@pytest.mark.parametrize(
    ("name", "value", "counts"),
    [
        (X, binder("fun", [T], T), True),
        (T, OUTCOME, True),
        (X, itself(Y), False),
        (T, node("app", Y, OUTCOME), False),
        (OUTCOME, var("ω'", OUTCOMES), False),
    ],
    ids=["the identity", "an outcome for a number", "a variable", "its value", "an outcome for an outcome"],
)
def test_no_citation_takes_an_outcome_for_a_number(name, value, counts):
    assert brings_in_outcomes({name: value}) == counts


@pytest.mark.parametrize(
    "table",
    [binder("table", [I], node("range", ONE, I), ONE), binder("table", [T], REAL, T)],
    ids=["values that move with the place", "a place for each real number"],
)
def test_a_table_that_nobody_could_type_has_no_meaning(table):
    with pytest.raises(Meaningless):
        Context().undefined(node("eq", table, table))


def test_a_product_of_means_is_not_multiplied_out():
    proof = "let X[i]: random nonneg && let g(i in 1..2, x): nonneg && show prod[i = 1..2] {} >= 0 by distribute"
    assert "nothing to work on" in str(problems(proof, "E[X[i]]"))
    assert problems(proof, "sum[x] g(i, x)") == []


def test_a_proof_that_is_closed_like_a_scope_proves_nothing():
    library = Library({})
    (result,) = library.read(fenced("show 0 = 1 && have 0 = 0 by algebra"))
    result = replace(result, lines=[*result.lines, Line("end", 9, 0)])
    assert [str(fault) for _, fault in faults(walk_of(result, library))] == ["this claim has no proof"]
