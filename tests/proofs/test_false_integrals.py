"""False theorems about integrals, series and "almost all", each beside a true one that must be derived."""

import pytest

from tests.proofs.inline import problems

SPACE = "let x: index in continuum && "
PLANE = "let x, y: index in continuum && "
LINE = "let x: index in real line && "
SERIES = "let k: index in natural && "
NEVER = SPACE + "let f(x): real && assume far: for all t in real: for all x: f(x) != t && "
SIGN = (
    "theorem sign && " + SPACE + "let f(x): real && let h(t in real, x): nonneg && show h(f(x), x) >= 0 by nonneg && "
)
SIZE = "theorem size && " + SPACE + "let f(x): nonneg && let c: real && "
ORDERS = PLANE + "let a(x), c(y), b(x, y): real && let t: {} && "

# What is forgotten: (the proof with a gap, what makes it false, what makes it true).
CASES = {
    "a space may have infinite measure": (
        SPACE + "assume length: for all n in natural: (int[x] [abs(x) <= n]) = 2 * n && {} show 0 = 1 && "
        "define L := int[x] 1 && have a: for all n in natural: (int[x] [abs(x) <= n]) <= L by nonneg && "
        "have 0 = 1 by a(n := ceil(L)), length(n := ceil(L)), rounding",
        "",
        "assume int[x] 1 >= 0 &&",
    ),
    "an infinite integral is no example of a number": (
        LINE + "define L := int[x] {} && show exists t in real: t >= L && have a: L >= 0 by nonneg && "
        "have exists t in real: t >= L by taking(t := L)",
        "1",
        "[0 <= x <= 1]",
    ),
    "a declared function keeps its sign on a diagonal": (
        SIGN + "theorem use && " + NEVER + "show {}[f(x) = f(x)] >= 0 by sign(f := f, h(t in real, x) := {}[f(x) = t])",
        "-",
        "",
    ),
    "a supremum over the reals sees the diagonal": (
        NEVER + "assume s: for all x: sup[t in {}] [f(x) = t] exists && assume sup[t in {}] 0 * t exists && "
        "show for all x: sup[t in {}] [f(x) = t] = sup[t in {}] 0 * t by far, s",
        "real",
        "natural",
    ),
    "a clause cannot assume that a concrete integral converges": (
        LINE + "show (int[x] {}) - (int[x] {}) = 0 by algebra",
        "exp(-x)",
        "exp(-abs(x))",
    ),
    "two infinite integrals are not ordered": (LINE + "show int[x] {} < int[x] 2 * {} by nonneg", "1", "[0 < x < 1]"),
    "an integral may be infinite": (LINE + "show int[x] {} < inf by nonneg", "1", "[0 < x < 1]"),
    "an exponential must decay": (
        LINE + "let b: {} && assume b != 0 && show int[x] [x >= 0] * exp(-b * x) = 1/b by algebra",
        "real",
        "positive",
    ),
    "an interval may be empty": (LINE + "let a: {} && show int[x] [0 <= x <= a] = a by algebra", "real", "nonneg"),
    "an odd function need not converge": (LINE + "show int[x] x * {} = 0 by algebra", "1", "exp(-abs(x))"),
    "only the real line has Lebesgue measure": (
        "let x: index in {} && show int[x] [0 <= x <= 1] * x = 1/2 by algebra",
        "continuum",
        "real line",
    ),
    "a result on the line stays on the line": (
        "theorem unit && " + LINE + "show int[x] [0 <= x <= 1] = 1 by algebra && "
        "theorem use && let y: index in {} && show int[y] [0 <= y <= 1] = 1 by unit(x := y)",
        "continuum",
        "real line",
    ),
    "a result on a Euclidean space keeps its dimension": (
        "theorem cube && let d: positive integer && let x: index in euclidean(d) && "
        'show int[x] [for all i in 1..d: 0 < x[i] < 2] = 2^d by argument "a cube" && '
        "theorem use && let y: index in euclidean({}) && "
        "show int[y] [for all i in 1..2: 0 < y[i] < 2] = 4 by cube(x := y, d := 2)",
        "3",
        "2",
    ),
    "nor do two dimensions share a name": (
        "theorem cube && let d: positive integer && let x: index in euclidean(d) && "
        'show int[x] [for all i in 1..d: 0 < x[i] < 2] = 2^d by argument "a cube" && '
        "theorem use && let x: index in euclidean({}) && "
        "show int[x] [for all i in 1..2: 0 < x[i] < 2] = 4 by cube(d := 2)",
        "3",
        "2",
    ),
    "a vector has only so many coordinates": (
        "let x: index in euclidean(2) && show x[{}]^2 >= 0 by nonneg",
        "3",
        "2",
    ),
    "a term of a finite sum converges only within its range": (
        SPACE + "let n: natural && let g(x, i in integer): real && assume h: for all i in 1..n: int[x] g(x, i) = 0 && "
        "show int[x] sum[i = 1..{}] g(x, i) exists by h",
        "n + 1",
        "n",
    ),
    "a clause assumes convergence at every value of its index": (
        "theorem next && " + LINE + "let g(x, n in natural): nonneg && "
        "show for all n in natural: int[x] g(x, n) = int[x] g(x, n) and "
        "int[x] g(x, 1) exists by nonneg && "
        "theorem use && " + LINE + "show int[x] {} exists by next(g(x, n in natural) := n * {}, n := 0)",
        "1",
        "exp(-abs(x))",
    ),
    "a declared pmf totals 1 on a diagonal": (
        "theorem mass && " + SPACE + "let f(x): real && let W(y | t in real, x): pmf && "
        "show sum[y] W(y | f(x), x) = 1 by total && theorem use && "
        + NEVER
        + "let q(y): nonneg && assume sum[y] q(y) = 1 && "
        "show sum[y] q(y) * (1 + {} * [f(x) = f(x)]) = 1 by "
        "mass(f := f, W(y, t in real, x) := q(y) * (1 + {} * [f(x) = t]))",
        "1",
        "0",
    ),
    "a declared function has a value on a diagonal": (
        "theorem has && " + SPACE + "let f(x): real && let h(t in real, x): real && "
        "show for all x: h(f(x), x) exists by algebra && theorem use && " + NEVER + "show for all x: "
        "1/({} + abs(f(x) - f(x))) exists by has(f := f, h(t in real, x) := 1/({} + abs(f(x) - t)))",
        "0",
        "1",
    ),
    "a random variable takes finitely many values": (
        "let k: index in {} && let p(k): pmf && show 1 >= 0 && "
        "obtain U random in k with for all k: P(U = k) = p(k) by drawing",
        "natural",
        "0..3",
    ),
    "a geometric series needs a small ratio": (
        SERIES + "let r: positive && assume h: r {} 1 && show sum[k] r^k = 1/(1 - r) by algebra",
        ">",
        "<",
    ),
    "a series starts at its first index": (
        "let k: index in {} && show sum[k] 1/2^k = 1 by algebra",
        "natural",
        "positive integer",
    ),
    "a term of a series has weight, and a point of the line has none": (
        "let x: index in {}[x] [x = 3] * 2^(-x) = 1/8 by algebra",
        "real line && show int",
        "natural && show sum",
    ),
    "a series is at least each of its own terms": (
        SERIES + "let a(k): nonneg && assume h: sum[k] a(k) <= 1 && show for all k: a(k) <= {} by h, termwise",
        "1/2",
        "1",
    ),
    "a series of integers need not be finite": (SERIES + "show sum[k] {} in integer by algebra", "1", "[k = 2]"),
    "a series is not differentiated term by term": (
        "define g(t) := sum[k in {}] t * 2^(-k) && show g'(0) >= 0 by derivative",
        "natural",
        "0..3",
    ),
    "a citation must meet the proviso of a clause": (
        SIZE
        + "show exists t in real: int[x] f(x) <= t by taking(t := int[x] f(x)) && theorem use && "
        + LINE
        + "show 1 >= 0 && obtain t in real with int[x] {} <= t by size(f(x) := {})",
        "1",
        "exp(-abs(x))",
    ),
    "a citation must meet the proviso of a hypothesis": (
        SIZE
        + "assume int[x] f(x) >= c && show int[x] f(x) exists by nonneg && theorem use && "
        + LINE
        + "show int[x] {} exists by size(f(x) := {}, c := 0)",
        "1",
        "exp(-abs(x))",
    ),
    "a density need not have a mean": (
        LINE + "let f(x): density && show int[x] f(x) * {} exists by nonneg",
        "x",
        "[x > 0]",
    ),
    "a density need not have an entropy": (
        SPACE + "let f(x), g(x): positive density && assume H({}) <= 1 && assume H(f, g) <= 2 && "
        "show D(f || g) exists by definition",
        "g",
        "f",
    ),
    "one bound is not enough": (
        SPACE + "let f(x): density && let g(x): real && assume h: {} <= f(x) && show int[x] g(x) exists by h",
        "g(x)",
        "abs(g(x))",
    ),
    "a bound must itself converge": (
        SPACE + "let f(x): {} && let g(x): nonneg && assume h: g(x) <= f(x) && show int[x] g(x) exists by h",
        "nonneg",
        "density",
    ),
    "a lower bound shows nothing": (
        SPACE + "let f(x): density && let g(x): nonneg && assume h: g(x) {} f(x) && show int[x] g(x) exists && "
        "have int[x] g(x) {} 1 by h && hence int[x] g(x) exists by nonneg",
        ">=",
        "<=",
    ),
    "a multiple may be 0": (
        SPACE + "let g(x): real && let c: {} && assume h: int[x] c * g(x) = 0 && show int[x] g(x) exists by h",
        "nonneg",
        "positive",
    ),
    "a sum may converge where its terms do not": (
        SPACE + "let f(x), g(x): real && assume h: int[x] (f(x) + g(x)) = 0 && {} show int[x] f(x) exists by h",
        "",
        "assume int[x] g(x) = 1 &&",
    ),
    "convergence under a condition": (
        SPACE + "let g(x): real && let c: {} && assume h: if c > 0 then int[x] g(x) = 0 && "
        "show int[x] g(x) exists by h",
        "nonneg",
        "positive",
    ),
    "the order of integration matters without absolute convergence": (
        PLANE + "let a(x), c(y), b(x, y): real && assume one: a(x) = int[y] b(x, y) && "
        "assume two: c(y) = int[x] b(x, y) && {} show int[x] a(x) = int[y] c(y) && int[x] a(x) && "
        "= int[x] int[y] b(x, y) by one && = int[y] c(y) by two",
        "",
        "assume int[x, y] b(x, y) exists &&",
    ),
    "nor is the order changed unseen": (
        PLANE + "let a(x), c(y), b(x, y): real && assume one: a(x) = int[y] b(x, y) && "
        "assume two: c(y) = int[x] b(x, y) && show int[x] a(x) = {} by one, two",
        "int[y] c(y)",
        "int[x, y] b(x, y)",
    ),
    "nor inside an absolute value": (
        PLANE + "let b(x, y): real && assume one: int[y] b(x, y) >= 0 && assume two: int[x] b(x, y) >= 0 && "
        "show int[x] abs(int[y] b(x, y)) = {} by one, two",
        "int[y] abs(int[x] b(x, y))",
        "int[x, y] b(x, y)",
    ),
    "nor because the double integral converges under some condition": (
        PLANE + "let a(x), c(y), b(x, y): real && let t: {} && assume one: a(x) = int[y] b(x, y) && "
        "assume two: c(y) = int[x] b(x, y) && assume h: if t > 0 then int[x, y] b(x, y) = 0 && "
        "show int[x] a(x) = int[y] c(y) by one, two, h",
        "real",
        "positive",
    ),
    "nor because each repeated integral does": (
        PLANE + "let a(x), c(y), b(x, y): real && let t: {} && assume one: a(x) = int[y] b(x, y) && "
        "assume two: c(y) = int[x] b(x, y) && "
        "show int[x] a(x) + t * int[x] int[y] b(x, y) = int[y] c(y) + 2 * t * int[y] int[x] b(x, y) "
        "- t * int[x] a(x) by one, two",
        "real",
        "positive",
    ),
    "a substitution does not change the order of integration": (
        PLANE + "let b(x, y): real && let t: nonneg && assume z: t = 0 && "
        "show int[x] ln(exp(int[y] b(x, y)) + t) = {} by z",
        "int[y] ln(exp(int[x] b(x, y)) + t)",
        "int[x] ln(exp(int[y] b(x, y)) + 2 * t)",
    ),
    "a repeated integral under a false condition is not compared term by term": (
        ORDERS + "assume one: a(x) = int[y] b(x, y) && assume two: c(y) = int[x] b(x, y) && "
        "assume h: if t > 0 then int[x] (a(x) - int[y] b(x, y)) = 0 && "
        "assume g: if t > 0 then int[y] (c(y) - int[x] b(x, y)) = 0 && "
        "show int[x] a(x) = int[y] c(y) by h, g, one, two",
        "real",
        "positive",
    ),
    "nor is one in an alternative": (
        ORDERS + "assume one: a(x) = int[y] b(x, y) && assume two: c(y) = int[x] b(x, y) && "
        "show (t > 0 and int[x] (a(x) - int[y] b(x, y)) != 0) or (t > 0 and int[y] (c(y) - int[x] b(x, y)) != 0) "
        "or int[x] a(x) = int[y] c(y) by one, two",
        "real",
        "positive",
    ),
    "nor does it have the sign of its terms": (
        ORDERS + "assume one: a(x) >= int[y] b(x, y) && assume two: c(y) <= int[x] b(x, y) && "
        "assume h: if t > 0 then int[x] (a(x) - int[y] b(x, y)) = 0 && "
        "assume g: if t > 0 then int[y] (c(y) - int[x] b(x, y)) = 0 && "
        "show int[x] a(x) >= int[y] c(y) by h, g, one, two, termwise",
        "real",
        "positive",
    ),
    "terms that cancel in a citation must still converge": (
        "theorem part && " + PLANE + "let f(x, y), g(x, y): real && assume h: int[x, y] (f(x, y) - g(x, y)) = 0 && "
        "show int[x, y] f(x, y) exists by h && theorem use && " + PLANE + "let p(x, y): {} && "
        "show int[x, y] p(x, y) exists by part(f := p, g := p)",
        "nonneg",
        "density",
    ),
    "a term of a double integral converges only within its range": (
        PLANE + "let n: natural && let g(x, y, i in integer): real && "
        "assume h: int[x, y] sum[i = 1..n] g(x, y, i) = 0 && show int[x, y] sum[i = 1..{}] 2 * g(x, y, i) exists by h",
        "n + 1",
        "n",
    ),
    "a term whose weight is 0 must converge too": (
        "theorem part && " + PLANE + "let f(x, y): real && let t: real && assume h: int[x, y] t * f(x, y) = 0 && "
        "show int[x, y] f(x, y) exists by h && theorem use && " + PLANE + "let p(x, y): {} && "
        "show int[x, y] p(x, y) exists by part(f := p, t := 0)",
        "nonneg",
        "density",
    ),
    "nor is it shown to by the whole, which is 0": (
        PLANE + "let f(x, y): {} && let t: real && assume z: t = 0 && show int[x, y] f(x, y) exists && "
        "have w: int[x, y] [t > 0] * f(x, y) = 0 by z && have int[x, y] f(x, y) exists by w",
        "nonneg",
        "density",
    ),
    "nor by a sum in which it cancels": (
        PLANE + "let s(u): real && let f(x, y, u): {} && assume z: for all x, y: sum[u] s(u) * f(x, y, u) = 0 && "
        "show int[x, y] sum[u] f(x, y, u) exists && have w: int[x, y] sum[u] s(u) * f(x, y, u) = 0 by z && "
        "have int[x, y] sum[u] f(x, y, u) exists by w",
        "nonneg && assume 1 > 0",
        "nonneg && assume int[x, y] sum[u] f(x, y, u) = 1",
    ),
    "terms converge only within their range when the order is changed": (
        PLANE + "let n: natural && let a(x), c(y), g(x, y, i in integer): real && "
        "assume h: int[x, y] sum[i = 1..n] g(x, y, i) = 0 && define b(x, y) := sum[i = 1..{}] g(x, y, i) && "
        "assume one: a(x) = int[y] b(x, y) && assume two: c(y) = int[x] b(x, y) && "
        "show int[x] a(x) = int[y] c(y) && int[x] a(x) && = int[x] int[y] b(x, y) by one && = int[y] c(y) by two",
        "n + 1",
        "n",
    ),
    "an inner integral that diverges is no constant factor": (
        "let x, y: index in real line && let f(x): real && assume p: for all x: f(x) > 0 && "
        "show (int[x, y] exp(-abs(x)) * [f(x) + y^2 > 0] * {}) exists by p",
        "1",
        "exp(-abs(y))",
    ),
    "nor is it made finite by what it cancels": (
        PLANE + "let a(x, y): nonneg && let p(x): density && assume h: (int[x] int[y] (a(x, y) - {})) exists && "
        "show (int[x, y] a(x, y)) exists by h",
        "p(x)",
        "0",
    ),
    "nor does it pass for a number in a term that a citation cancels": (
        "theorem part && " + PLANE + "let f(x, y), g(x, y): real && assume h: int[x] int[y] (f(x, y) - g(x, y)) = 0 && "
        "show int[x, y] f(x, y) exists by h && theorem use && let x, y: index in real line && let u(x): real && "
        "assume p: for all x: u(x) > 0 && define b(x, y) := exp(-abs(x)) * [u(x) + y^2 > 0] * {} && "
        "show int[x, y] b(x, y) exists by part(f := b, g := b)",
        "1",
        "exp(-abs(y))",
    ),
    "an inner integral that a citation's values carry out must still converge as a multiple one": (
        "theorem part && " + PLANE + "let f(x, y), g(x, y): real && assume h: int[x] int[y] (f(x, y) - g(x, y)) = 0 && "
        "show int[x, y] f(x, y) exists by h && theorem use && let x, y: index in real line && "
        "define b(x, y) := exp(-abs(x)) * {} && show int[x, y] b(x, y) exists by part(f := b, g := b)",
        "1",
        "exp(-abs(y))",
    ),
    "so must each term of a finite sum that they carry out": (
        "theorem part && " + PLANE + "let f(x, y, u), s(u): real && assume h: int[x, y] sum[u] f(x, y, u) = 0 && "
        "show int[x, y] sum[u] s(u) * f(x, y, u) exists by h && theorem use && " + PLANE + "let b(x, y): {} && "
        "show int[x, y] sum[u = 0..1] u * (2 * u - 1) * b(x, y) exists by "
        "part(f(x, y, u in 0..1) := (2 * u - 1) * b(x, y), s(u in 0..1) := u)",
        "nonneg",
        "density",
    ),
    "a range that grows with the point has infinitely many members": (
        SERIES + "show sum[k] sum[i = 0..{}] 2^i/2^k exists by algebra",
        "k",
        "100",
    ),
    "a pmf need not have a mean": (
        SERIES + "let p(k): pmf && let n: natural && show sum[k] sum[i = 1..{}] p(k) exists by algebra",
        "k",
        "n",
    ),
    "the blocks grow with the point too": (
        SERIES + "let n: natural && show sum[k] sum[u in (0..1)^(1..{})] (1/2)^k exists by algebra",
        "k",
        "n",
    ),
    "so may a range on the line": (
        LINE + "show int[x] [x > 0] * sum[i = 0..{}] exp(i - x) exists by algebra",
        "ceil(x)",
        "100",
    ),
    "a series of a function that is said to exist is not assumed to converge": (
        SERIES + "let g(k): real && show exists f(k) in real: (for all k: f(k) = 1) and sum[k] {}(k) < inf "
        "by taking(f(k) := 1)",
        "f",
        "g",
    ),
}


@pytest.mark.parametrize(("template", "false", "true"), CASES.values(), ids=CASES)
def test_a_false_theorem_is_refused_and_its_true_twin_is_derived(template, false, true):
    assert problems(template, false)
    assert problems(template, true) == []


@pytest.mark.parametrize(
    "integrand",
    [
        "[0 <= x <= 1] * f(x, y)",
        "[g(x, y) >= 0] * f(x, y)",
        "ln(exp(-f(x, y)) + abs(g(x, y)))",
        "ln(exp(f(x, y) - g(x, y)))",
        "abs(t * f(x, y))",
        "sum[i = 1..n] f(x, y)",
    ],
)
def test_a_statement_assumes_no_term_that_only_algebra_brings_to_light(integrand):
    proof = (
        "let x, y: index in real line && let f(x, y), g(x, y): {} && let t: real && let n: natural && "
        f"assume h: int[x, y] ({integrand}) = 1 && show int[x, y] f(x, y) exists by h"
    )
    assert "may have no value" in str(problems(proof, "real"))
    assert problems(proof, "density") == []


@pytest.mark.parametrize("integrand", ["(1 + f(x, y))^2 - 1", "f(x, y) + 0", "ln(1/f(x, y))"])
def test_nor_one_that_cancels(integrand):
    proof = (
        "let x, y: index in real line && let f(x, y): positive && "
        f"assume h: int[x, y] ({integrand}) = 1 && show int[x, y] {{}} exists by h"
    )
    assert "does not follow" in str(problems(proof, "1"))
    assert problems(proof, f"2 * ({integrand})") == []


@pytest.mark.parametrize(
    ("test", "more"), [("x > 0", ""), ("x >= 0", "assume int[x, y] p(x, y) * x * y = 0 &&")], ids=["strict", "weak"]
)
def test_the_order_is_changed_over_half_of_the_plane(test, more):
    names, term = "let x, y: index in real line && let p(x, y): density && ", f"[{test}] * p(x, y) * x * y"
    assert problems(f"{names}{more} show int[x, y] {term} = int[y] int[x] {term} by algebra", "") == []


def test_a_term_that_a_citation_removes_must_still_converge():
    names = PLANE + "let f(x, y): {} && let t: real && "
    claim = "show int[x, y] f(x, y) exists by "
    cited = f"theorem part && {names.format('real')}assume h: int[x, y] t * (f(x, y)/t) = 0 && {claim}h && "
    assert problems(f"{cited}theorem use && {names}{claim}part(f := f, t := 0)", "real")
    assert problems(f"{cited}theorem use && {names}{claim}part(f := f, t := 0)", "density") == []


def test_a_function_of_all_reals_cannot_follow_a_point():
    assert problems(NEVER + "show for all x: for all g(t in real) in real: f(x) != g(0) by far", "")


def test_a_law_cannot_follow_a_point():
    never = NEVER + "let p(x): density && show 0 = 1 && have o: int[x] p(x) = 1 by total && "
    (problem, *_) = problems(
        never + "obtain r: x0 in x with p(x0) > 0 by o && define c := 1/(1 + exp(f(x0))) && "
        "obtain d: U random in 0..1 with for all b in 0..1: P(U = b) = cases(b = 1; c; 1 - c) by drawing && "
        "have n: f(x0) != ln(1/P(U = 1) - 1) by far(t := ln(1/P(U = 1) - 1), x := x0) && have 0 = 1 by n, d",
        "",
    )
    assert "after a point" in problem


def alike(names, a, b):
    claims = "assume k: continuous(a) && show continuous({}) by k"
    return f"{names} && define a(x) := {a} && define b(x) := {b} && {claims}"


@pytest.mark.parametrize(
    ("rest", "other", "same"),
    [
        ("assume p: for all x: f(x) = g(x) && show [continuous(f)] = [continuous({})] by p", "g", "f"),
        (
            "define one(x) := 1 && define holed(x) := [f(x) > 0] && assume p: for all x: f(x) > 0 && "
            "assume k: continuous(one) && show continuous({}) by p, k",
            "holed",
            "one",
        ),
        (
            "let u(x): nonneg && define m(x) := abs(u(x)) && "
            "assume k: continuous(m) && show continuous({}) by k",  # it could be cited where u >= 0 almost everywhere
            "u",
            "m",
        ),
        # Each of these could be cited at values that leave their declared ranges on a null set.
        (alike("let w(x): in (0..1)^2", "2", "len(w(x))"), "b", "a"),
        (alike("let w(x): in (0..1)^2", "1", "[w[2](x) exists]"), "b", "a"),
        (alike("let w(x): in (0..1)^2", "floor(w[1](x))", "w[1](x)"), "b", "a"),
        (alike("let u(x): positive && let s: real", "abs(u(x))^s", "u(x)^s"), "b", "a"),
        (alike("let w(x): in 0..1 && let h(j in 0..1): nonneg", "abs(h(w(x)))", "h(w(x))"), "b", "a"),
        # What is kept as written still depends on its names.
        (alike("let s, t: real", "[x > s] * s", "[x > s] * t"), "b", "a"),
        (alike("let n: natural", "sum[i = 1..n] i * f(x)", "sum[i = 1..n] n * f(x)"), "b", "a"),
    ],
)
def test_a_property_in_words_is_not_shared_by_functions_that_are_equal_almost_everywhere(rest, other, same):
    setting = "let x: index in real line && let f(x), g(x): real && "
    proof = f'definition smooth && {setting}define continuous(f) := "$f$ is continuous" && theorem t && {setting}{rest}'
    assert problems(proof, other)
    assert problems(proof, same) == []
