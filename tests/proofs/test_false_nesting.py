"""False theorems in which a definition's arguments move what they should not, or leave behind what should move."""

import pytest

from tests.proofs.inline import problems

TWO = "let f(x): real && let g({}): real && "
MOVED = "stays on x"
# A proof, a filling that makes it false, one that makes it true, and what is said against the first.
FALSE = {
    "a constant keeps its alphabet": (
        TWO + "define c := size(x) && define S(f) := c + sum[x] f(x) && show S(g) = sum[{}] (1 + g({})) by algebra",
        "y",
        "x",
        MOVED,
    ),
    "and so it does two definitions down": (
        TWO + "define c := size(x) && define N(f) := c + sum[x] f(x) && let r(x): real && define S(r) := N(r) && "
        "show S(g) = sum[{}] (1 + g({})) by algebra",
        "y",
        "x",
        MOVED,
    ),
    "or where an argument happens to share it": (
        TWO + "let r(z): real && define N(r) := size(x) + sum[z] r(z) && define S(f) := N(f) && "
        "show S(g) = N(g) - size(x) + size({}) by algebra",
        "y",
        "x",
        MOVED,
    ),
    "a table keeps its masses": (
        TWO + "let Z: table 0: 1/(2 size(x)), 1: 1 - 1/(2 size(x)) && define S(f) := P(Z = 0) + 0 * sum[x] f(x) && "
        "show S(g) = 1/(2 size({})) by algebra",
        "y",
        "x",
        MOVED,
    ),
    "a letter stands for one variable": (
        TWO + "let T: random real && define Z := [T = size(x)] && define S(f) := sum[z] z * P(z) + 0 * sum[x] f(x) && "
        "show S(g) = P(T = size({})) by algebra",
        "y",
        "x",
        MOVED,
    ),
    "an index that is left out follows its range": (
        "let n: positive integer && define u[n](k in 1..n) := 1/n && show {} is pmf by algebra",
        "not u[2 * n]",
        "u[n]",
        "give u its index",
    ),
    "and its alphabet": (
        TWO + "define u[f](x) := 1/size(x) + 0 * f(x) && show if u[0 * {}] is pmf then size(x) = size({}) by algebra",
        "y",
        "x",
        "give u its index",
    ),
    "a conditional entropy follows the values of its variable": (
        "let X: random && let f(x): in 0..1 && let g(x): in 2..3 && define F(f) := H(f(X) | X = X) && "
        "show {} by algebra",
        "not F(g) exists",
        "F(f) exists or not F(f) exists",
        "with other values",
    ),
}


@pytest.mark.parametrize(("proof", "false", "true", "complaint"), FALSE.values(), ids=FALSE)
def test_a_false_theorem_is_refused_and_its_true_neighbour_is_not(proof, false, true, complaint):
    assert complaint in str(problems(proof, false))
    assert problems(proof, true) == []


def test_an_inner_definition_follows_its_own_argument():
    proof = TWO + "define N(f) := size(x) && let r(x): real && define S(r) := N(r) && show S(g) = size({}) by algebra"
    assert problems(proof, "y") == []
