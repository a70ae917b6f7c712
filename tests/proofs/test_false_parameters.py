"""False theorems in which an argument is not of the kind, or not in the order, that its parameter was declared."""

import pytest

from tests.proofs.inline import problems

TWO = "let f(x): real && let g({}): real && "
DISTANCE = "let p, q: pmf && define TV(p, q) := sum[x] abs(p(x) - q(x)) && let r(y, y'): pmf && "
MOVED, SWAPPED = "stays on x", "in another order"
# A proof, a filling that makes it false, one that makes it true, and what is said against the first.
FALSE = {
    "a function is not its transpose": (
        DISTANCE + "show TV(r(y, y'), r({})) = 0 by algebra",
        "y', y",
        "y, y'",
        SWAPPED,
    ),
    "nor is it without its indices": (DISTANCE + "show TV(r, r({})) = 0 by algebra", "y', y", "y, y'", SWAPPED),
    "nor under other names": (DISTANCE + "show TV(r, r({})) = 0 by algebra", "y2, y1", "y1, y2", SWAPPED),
    "nor in a property": (
        'definition d && let f(x, y): real && define nice(f) := "it is nice" && theorem b && '
        "let r(x, x'): real && assume h: nice(r) && show nice(r({})) by h",
        "x', x",
        "x, x'",
        SWAPPED,
    ),
    "nor in a divergence": (
        "let r(x, x'): pmf && show D(r({}) || r) = 0 by definition",
        "x', x",
        "x, x'",
        "in either order",
    ),
    "the order of two factors does not swap their indices": (
        "let f(x, y): real && let a(x), b(y): real && define S(f) := sum[x] (sum[y] f(x, y))^2 && show {} by algebra",
        "S(b(y) * a(x)) = sum[y] (sum[x] a(x) * b(y))^2",
        "S(a(x) * b(y)) = sum[x] (sum[y] a(x) * b(y))^2",
        SWAPPED,
    ),
    "a set keeps its alphabet": (
        TWO + "define A := {x: x > 0} && define S(f) := size(A) + 0 * sum[x] f(x) && "
        "show S(g) = sum[{}] [{} > 0] by algebra",
        "y",
        "x",
        MOVED,
    ),
    "and so does a function of a letter": (
        TWO + "define c(x) := size(x) && define S(f) := sum[x] c(x) * f(x) && "
        "show S(g) = sum[{}] size(x) * g({}) by algebra",
        "y",
        "x",
        MOVED,
    ),
    "even if it ignores the letter": (
        TWO + "define u(x) := 1 && define S(f) := (sum[x] 0 * f(x)) + [u is pmf] && "
        "show S(g) = [size({}) = 1] by algebra",
        "y",
        "x",
        MOVED,
    ),
    "a quantifier does not capture the range of an unused parameter": (
        "let n: positive integer && define u(k in 1..n) := 1/2 && "
        "show for all {} in positive integer: if u is pmf then n + {} = 2 + {} by algebra",
        "n",
        "m",
        "hides here",
    ),
    "a shared definition follows a letter": (
        "definition d && let x0: in x && define c(x0) := size(x) && theorem b && let x0: in x && let a: in {} && "
        "define same(x0) := c(x0) && show same(a) = size(x) by algebra",
        "y",
        "x",
        "on another set",
    ),
    "only a set has a size": (
        "let A(k in 1..2): subset && define c(A) := size(A) && show c({}) = 0 by algebra",
        "(1/2, 1/2)",
        "{k in 1..2: k > 2}",
        "to be a subset",
    ),
    "a function that is an argument keeps its range": (
        "let f(t in real): real && define g(k in 1..3) := k && define v(f) := f({}) && show v(g) = {} by algebra",
        "7",
        "3",
        "not at 7",
    ),
    "and so does one in the body": (
        "define g(s in positive) := s && define v(t) := g(t) && show v({}) = {} by algebra",
        "-1",
        "1",
        "not at -1",
    ),
    "whole functions are compared at all of their indices": (
        "let f(k in positive integer), g(k in positive integer): real && define same(f, g) := f = g && "
        "let j: index in {} && show same(max(j, 1), j + 0) by rounding",
        "integer",
        "positive integer",
        "this argument may not",
    ),
    "a pmf is not cut short": (
        "let n: positive integer && let f(k in 1..n): real && define T(f, n) := f is pmf && "
        "show not T(({}), 2) by algebra",
        "1/3, 1/3, 1/3",
        "1/3, 1/3",
        "this argument may not",
    ),
}


@pytest.mark.parametrize(("proof", "false", "true", "complaint"), FALSE.values(), ids=FALSE)
def test_a_false_theorem_is_refused_and_its_true_neighbour_is_not(proof, false, true, complaint):
    assert complaint in str(problems(proof, false))
    assert problems(proof, true) == []


def test_a_condition_may_keep_an_inner_argument_in_its_range():
    proof = "define g(s in positive) := s && define v(t) := cases(t > 0; g(t); 0) && show v({}) = 0 by algebra"
    assert problems(proof, "-1") == []
