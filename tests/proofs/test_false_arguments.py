"""False theorems in which a definition, at other arguments, loses what the parser had read from its parameters."""

import pytest

from tests.proofs.inline import problems

# A proof, a filling that makes it false, one that makes it true, and what is said against the first.
FALSE = {
    "a set that is an argument keeps its range": (
        "let A(k in 1..3): subset && define up(A) := for all k in 1..{}: if k in A then k + 1 in A && "
        "define B := {k in 1..3: k > 1} && show up(B) by algebra",
        "3",
        "2",
        "does not follow",
    ),
    "and so it does as a function": (
        "let f(k in 1..3): real && define S(f) := sum[k = 1..3] f(k + 1) && show S({j in 1..3: j > 1}) = {} by algebra",
        "3",
        "2",
        "does not follow",
    ),
    "a number put for a letter need not be one": (
        "let x0: in x && assume h: x0 > 0 && define A := {x: x > 0} && define B(x) := x in A && show B({}) by h",
        "1",
        "x0",
        "does not follow",
    ),
    "a word put for a block may have another length": (
        "let u: in (0..1)^2 && define A := {v in (0..1)^2: v[1] = 0} && define B(u) := u in A && "
        "show B(word({})) by algebra",
        "0, 1, 1",
        "0, 1",
        "does not follow",
    ),
    "a function on the natural numbers has a value at 0": (
        "let f(k in {}), g(k in {}): real && define same(f, g) := f = g && let j: index in natural && "
        "show same(max(j, 1), j + 0) by algebra",
        "positive integer",
        None,
        "this argument may not",
    ),
    "a block of integrals need not be whole": (
        "let x: index in real line && show {} entry(block[i = 1..1] int[x] [0 <= x <= 1/2], 1) exists by algebra",
        "not",
        None,
        "may have a value anyway",
    ),
    "a block has the entries that it is given": (
        "let p: pmf && let f(x): {} && define c(p) := sum[x] entry(block[x'] p(x'), x) && "
        "show c(f) exists iff (for all x: f(x) >= 0) by algebra",
        "real",
        "nonneg",
        "may have a value anyway",
    ),
    "there is one map on an empty range": (
        "let n: {} && show not size((0..1)^(2..n)) exists or n >= 1 by rounding",
        "natural",
        "positive integer",
        "may have a value anyway",
    ),
}


@pytest.mark.parametrize(("proof", "false", "true", "complaint"), FALSE.values(), ids=FALSE)
def test_a_false_theorem_is_refused_and_its_true_neighbour_is_not(proof, false, true, complaint):
    assert complaint in str(problems(proof, false))
    assert true is None or problems(proof, true) == []
