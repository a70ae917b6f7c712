"""False theorems that deny `t exists` out of plain view, of a term to which a reader gives a value."""

import pytest

from tests.proofs.inline import problems

SLOPE = "define g(t) := [{} exists] * t && "
END = "define m := [{} exists] && "

# Each is true if the term has no value, and false or meaningless if it has one.
HIDDEN = {
    "in a derivative": SLOPE + "show g'(0) = 0 by derivative",
    "in a second derivative": "define g(t) := [{} exists] * t^2 && show g''(0) = 0 by derivative",
    "in a derivative in a declared range": SLOPE + "let k: in 0..g'(0) && show k = 0 by nonneg",
    "in the range of a for all": END + "show for all k in 0..m: k = 0 by algebra",
    "in the range of a free index": END + "let k: index in 0..m && show k = 0 by algebra",
    "in the range of an exists": END + "show exists k in m..0: k = 0 by taking(k := 0)",
    "in the values of a bound function": END + "show for all f(i in 1..2) in 0..m: f(1) = 0 by nonneg",
    "in the range of an argument": END + "let f(i in m..1): nonneg && show f(0) >= 0 by nonneg",
}


@pytest.mark.parametrize("disputed", ["binom(1, 2)", "(-8)^(1/3)"])
@pytest.mark.parametrize("proof", HIDDEN.values(), ids=HIDDEN)
def test_a_disputed_term_is_not_taken_to_have_no_value(proof, disputed):
    assert any("`exists` is denied" in problem for problem in problems(proof, disputed))
    assert problems(proof, "ln(-1)") == []


@pytest.mark.parametrize("end", ["1/0", "1/2", "floor(ln(-1))"])
def test_the_range_of_a_declared_argument_must_have_a_value(end):
    proof = "let f(i in 0..{}): nonneg && show f(0) >= 0 by nonneg"
    assert problems(proof, end)
    assert problems(proof, "floor(ln(3))") == []
