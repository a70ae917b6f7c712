"""False theorems in which a function brings an alphabet that moves with one of its own indices."""

import pytest

from tests.proofs.inline import problems

TRIANGLE = "let i: index in 1..3 && let j: index in 1..{} && "
# A proof, a filling that makes it false, one that makes it true, and what is said against the first.
FALSE = {
    "the pairs in a triangle are no product": (
        "let f(x): real && define S(f) := sum[x] f(x) && " + TRIANGLE + "show S(0 * i * j + 1) = 3 * {} by algebra",
        "i",
        "2",
        "do not fit",
    ),
    "nor is a row of a triangle an alphabet": (
        "let f(x, y): real && define S(f) := sum[x, y] f(x, y) && "
        + TRIANGLE
        + "show S(0 * i * j + 1) = 3 * {} by algebra",
        "i",
        "2",
        "this argument may not",
    ),
    "the values of a function have one alphabet": (
        "let f(y): in x && define values(f) := size(x) && let k: index in 1..2 && let b[i]: in 0..1 && "
        "show values(block[j = 1..{}] b[j + k]) = size((0..1)^(1..{})) by algebra",
        "k",
        "2",
        "this argument may not",
    ),
}


@pytest.mark.parametrize(("proof", "false", "true", "complaint"), FALSE.values(), ids=FALSE)
def test_a_false_theorem_is_refused_and_its_true_neighbour_is_not(proof, false, true, complaint):
    assert complaint in str(problems(proof, false))
    assert problems(proof, true) == []
