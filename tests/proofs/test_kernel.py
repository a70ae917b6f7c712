"""Each rule of the kernel, on claims that it must derive and on near misses that it must not."""

from contextlib import suppress

import pytest

from reference_impl.proofs.checking import check_text
from reference_impl.proofs.document import NotationError
from reference_impl.proofs.library import Library

NOTHING = Library({})
NUMBERS = "let a, b: real\nlet s, t: nonneg\nlet u: positive\nlet n: natural\nlet c[i]: positive"
PMFS = "let p, q: pmf\nlet f(x), g(x): real\nlet W(y | x): pmf"
RANDOM = "let X, Y, Z: random\nlet V: random nonneg\nlet f(x): in y\nlet u: positive"
XOR = "let X, Y, Z: table (0,0,0): 1/4, (0,1,1): 1/4, (1,0,1): 1/4, (1,1,0): 1/4"
CONTINUUM = "let x: index in continuum\nlet f(x), g(x): density"


def problems(*lines):
    reports = check_text("```proof\n" + "\n".join(lines) + "\n```", NOTHING, sample=False)
    return [problem for each in reports for problem in each.problems.values()]


@pytest.mark.parametrize(
    ("declarations", "true", "false", "reasons"),
    [
        (NUMBERS, "(a + b)^2 = a^2 + 2 a b + b^2", "(a + b)^2 = a^2 + b^2", "algebra"),
        (NUMBERS, "u/u = 1", "s/s = 1", "algebra"),
        (NUMBERS, "s * (1/s) = [s > 0]", "s * (1/s) = 1", "algebra"),
        (NUMBERS, "1/(u * (u + 1)) = 1/u - 1/(u + 1)", "1/(u * (u + 1)) = 1/u + 1/(u + 1)", "algebra"),
        (NUMBERS, "log(4 u^2) = 2 + 2 log(u)", "ln(a^2) = 2 ln(a)", "algebra"),
        (NUMBERS, "2^log(u) = u", "2^ln(u) = u", "algebra"),
        (NUMBERS, "sqrt(a^2) = abs(a)", "sqrt(a^2) = a", "algebra"),
        (
            NUMBERS,
            "sum[i = 1..n] (c[i+1] - c[i]) = c[n+1] - c[1]",
            "sum[i = 1..n] (c[i+1] - c[i]) = c[n] - c[1]",
            "algebra",
        ),
        (NUMBERS, "sum[i = 1..n] 1 = n", "sum[i = 2..n] 1 = n - 1", "algebra"),
        (
            NUMBERS,
            "log(prod[i = 1..n] c[i]) = sum[i = 1..n] log(c[i])",
            "prod[i = 1..n] c[i] = sum[i = 1..n] c[i]",
            "algebra",
        ),
        (NUMBERS, "log(3) < 1.585", "log(3) < 1.5849", "arithmetic"),
        (NUMBERS, "a^2 + b^2 >= 2 a b", "a^2 + b^2 > 2 a b", "nonneg"),
        (NUMBERS, "s * u + t >= t", "s * a + t >= t", "nonneg"),
        (NUMBERS, "sum[i = 1..n+1] c[i] > 0", "sum[i = 1..n] c[i] > 0", "nonneg"),
        (
            NUMBERS,
            "if s <= t then log(1 + s) <= log(1 + t)",
            "if s <= t then log(1 + t) <= log(1 + s)",
            "monotone",
        ),
        (NUMBERS, "if a < b then 2^a < 2^b", "if a < b then (1/2)^a < (1/2)^b", "monotone"),
        (NUMBERS, "a <= ceil(a) < a + 1", "a < ceil(a)", "rounding"),
        (NUMBERS, "if n > 0 then 2^(n - 1) in integer", "2^(n - 1) in integer", "rounding"),
        (
            NUMBERS + "\ndefine h(r) := r * ln(r)",
            "h'(u) = 1 + ln(u)",
            "h'(s) * s = s + s * ln(s)",
            "derivative",
        ),
        (PMFS, "sum[x, y] p(x) * W(y | x) = 1", "sum[x, y] W(y | x) = 1", "total"),
        (
            PMFS,
            "sum[x] f(x) * sum[x'] g(x') = sum[x', x] f(x') * g(x)",
            "sum[x] f(x) * sum[x'] g(x') = sum[x] f(x) * g(x)",
            "algebra",
        ),
        (PMFS, "sum[x: p(x) > 0] q(x) <= 1", "sum[x: p(x) > 0] q(x) = 1", "nonneg"),
        (
            PMFS,
            "sum[x] p(x) * (q(x)/p(x)) = sum[x: p(x) > 0] q(x)",
            "sum[x] p(x) * (q(x)/p(x)) = 1",
            "algebra",
        ),
        (PMFS, "sum[x] f(x)^2 >= f(x)^2", "sum[x] f(x) >= f(x)", "termwise"),
        (PMFS, "exists x: for all x': f(x') <= f(x)", "exists x: for all x': f(x') <= g(x)", "extremum"),
        (PMFS, "H(p, q) = H(p) + D(p || q)", "D(p || q) - D(p || q) = 0", "definition"),
        (PMFS, "D(p || q) <= inf", "D(p || q) < inf", "definition"),
        (PMFS, "D(p || q) + 1 >= D(p || q)", "D(p || q) + 1 > D(p || q)", "nonneg"),
        (RANDOM, "sum[y] P(x, y) = P(x)", "sum[y] P(x | y) * P(y) = P(x, y)", "marginal"),
        (RANDOM, "H(X, Y) = H(X) + H(Y | X)", "H(X, Y) = H(X) + H(Y)", "definition"),
        (RANDOM, "H(X, Y, X) = H(Y, X)", "H(X, Y) = H(X) + H(Y | X)", "algebra"),
        (RANDOM, "Z -> X -> f(X)", "X -> Z -> f(X)", "definition"),
        (RANDOM, "P(V >= u) <= E[V]/u", "P(V >= u) < E[V]/u", "nonneg"),
        (XOR, "I(X; Y | Z) = 1", "I(X; Y) = 1", "definition"),
        (XOR, "X independent of Z", "X, Y, Z independent", "definition"),
        (CONTINUUM, "int[x] (f(x) - g(x)) = 0", "f(x) <= 1", "total"),
    ],
)
def test_a_rule_derives_the_true_claim_and_not_its_neighbour(declarations, true, false, reasons):
    assert problems(declarations, f"show {true} by {reasons}") == []
    assert problems(declarations, f"show {false} by {reasons}") != []


@pytest.mark.parametrize(
    ("proof", "complaint"),
    [
        ("show a <= a + s\na\n<= a + s + t by nonneg\n>= a + s by nonneg", "both up and down"),
        ("show a < a + s\na\n<= a + s by nonneg", "does not reach"),
        ("show a = a", "no proof"),
        ("show one: a = b by one", "not a rule"),
        ("show one: a = b\nhave a = b by one", "circular"),
        ("show one: a = b\nshow two: b = a by one\nproof one\nhave a = b by two", "circular"),
        ("show a + s >= a by algebra", "by nonneg"),
        ("show a + a = 2 a by nonneg", "by algebra"),
        ("show one: u > 0 by nonneg\nshow u + u = 2 u by one", "does not need"),
        ("show a = 0\nsuppose a = 0\nhave a + a = 0 by logic", "does not reach"),
        ("show n >= 1\nfix i in 1..n\nhave n >= 1 by logic", "does not reach"),
        ("show a >= 0\nobtain r in real with r >= 0 and r = a^2 by nonneg", "does not reach"),
        ("let k: in 1..n\nshow n >= 1 by nonneg", "declaration"),
        (
            "show for all m in natural: m >= 1\nfix m in natural\nsuppose m >= 1\nhave m + 1 >= 1 by nonneg\n"
            "end\nend\nhave for all m in natural: m >= 1 by induction",
            "does not follow",
        ),
        (
            "define h(r) := 1/r\nshow exists r in real: h(1) - h(-1) = h'(r) * 2 by mean_value(h, -1, 1)",
            "no value",
        ),
        ('show "it is so" by logic', "in words"),
        ("assume same: u/(u + s) + s/(u + s) = 1\nshow u = 5 by same", "does not follow"),
    ],
)
def test_a_faulty_structure_is_named(proof, complaint):
    try:
        found = problems(NUMBERS, proof)
    except ValueError as error:
        found = [str(error)]
    assert any(complaint in problem for problem in found), found


def test_a_premise_is_discharged_or_the_citation_fails():
    lemma = "theorem inverse\nlet a: real\nassume a > 1\nshow 1/a < 1 by nonneg\ntheorem use\nlet u: positive"
    assert problems(lemma, "show 1/(u + 1) < 1 by inverse(a := u + 1)") == []
    assert "premise" in problems(lemma, "show 1/u < 1 by inverse(a := u)")[0]


def test_an_infinite_function_has_no_mean_value():
    assert problems(PMFS, "define h(t) := t + D(p || q)", "show p << q by mean_value(h, 0, 1), definition") != []


def test_a_finite_theorem_does_not_reach_a_continuum():
    lemma = "theorem small\nlet p: pmf\nshow p(x) <= 1 by termwise\ntheorem use"
    assert problems(lemma, CONTINUUM, "show f(x) <= 1 by small(p := f)") != []


def test_a_huge_formula_is_refused_and_not_worked_out():
    assert "gave up" in problems(NUMBERS, "show (a + b + s + t + u)^1000 = 1 by algebra")[0]


SOME_LETTER = "theorem some\nlet f(x): real\nshow size(x) >= 1 by nonneg\ntheorem use"
WHOLE = "theorem whole\nlet k: integer\nshow floor(k) = k by algebra\ntheorem use"
BOUNDED = """theorem bounded
let X[i]: random
show exists c in real: for all i in integer: E[X[i]] <= c
obtain top: x0 in x with for all x: x <= x0 by extremum
have each: for all i in integer: X[i] <= x0 by top
define c0 := x0
hence for all i in integer: E[X[i]] <= c0 by each
hence exists c in real: for all i in integer: E[X[i]] <= c by logic
theorem use
let B: random"""
NEVER = "let x: index in continuum\nlet f(x): real\nassume h: for all t in real: for all x: f(x) != t"


@pytest.mark.parametrize(
    ("sound", "unsound"),
    [
        ("", "show sum[i = 1..inf] 1 = 0 by algebra"),
        ("", "show sum[i = 1/2..1/2] 1 = 1 by algebra"),
        (SOME_LETTER, "show 0 >= 1 by some(x := 1..inf)"),
        (WHOLE, "let i: index in 1/2..1/2\nshow 0 = 1 by whole(k := i)"),
        ("let n: positive integer", "show sum[k = 1..n] (-1)^([k > 0]) = n by algebra"),
        (
            "let n: natural\nlet c: real\ndefine g(i) := c\nassume h: for all i in 1..n: 2 * g(i) = 1",
            "show 2 c = 1 by h",
        ),
        ("let i: positive integer", "let f(i in positive integer): in 1..i\nshow f(5) <= i by nonneg"),
        (BOUNDED, "show exists c in real: for all i in integer: E[i + 0 * B] <= c by bounded(X[i] := i + 0 * B)"),
        (NEVER, "show for all x: for all t in real: f(x) != t by h"),
        (NEVER, "show 0 = 1\nfix x\nhave f(x) != f(x) by h(t := f(x), x := x)"),
        ("let n: positive integer\nlet i: index in 1..n", "show for all n in positive integer: i <= n by induction"),
        ("let t: real\ndefine c := t", "show for all t in positive: for all t in real: c = t by algebra"),
        (
            "let n: positive integer\nlet X[i, k]: random\nlet j: index in 1..n",
            "show H(X[1..n, j]) = H(X[k, k] for k in 1..n) by algebra",
        ),
        ("let f(x): real\nlet x0: in x\nassume f(x0) = 0", "show prod[x0 in x] (1 + f(x0)^2 * inf) = 1 by algebra"),
        ("define g(t) := t * inf", "show g'(0) = 0 by derivative"),
    ],
)
def test_no_falsehood_comes_in_through_a_range_a_hidden_name_or_an_infinity(sound, unsound):
    assert problems(sound) == []
    with suppress(NotationError):  # refusing to read it will do
        assert problems(sound, unsound) != []


HALVING = """
let n: natural
let a[i]: nonneg
assume halves: for all i in natural: a[i + 1] <= a[i]/2
show decay: a[n] <= a[0]/2^n
case n <= 0
have a[n] <= a[0]/2^n by nonneg
case n > 0
have a[n] <= a[1]/2^(n - 1) by decay(n := n - 1, a[i] := a[i + 1])
hence a[n] <= a[0]/2^n by halves(i := 0)
"""


def test_a_clause_may_cite_itself_at_a_smaller_natural_number():
    assert problems(HALVING) == []


@pytest.mark.parametrize(
    ("kind", "citation"),
    [
        ("natural", "never"),
        ("natural", "never(n := n)"),
        ("natural", "never(n := n + 1)"),
        ("natural", "never(n := n - 1)"),  # not a natural number when n is 0
        ("natural", "never(n := n/2)"),
        ("integer", "never(n := n - 1)"),
    ],
)
def test_no_other_citation_of_itself_is_an_induction(kind, citation):
    assert problems(f"let n: {kind}", "show never: n != n", f"have n != n by {citation}") != []
