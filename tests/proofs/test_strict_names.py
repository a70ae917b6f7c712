"""A name keeps its sort, its definition and what it depends on, and no line is lost in another."""

import pytest

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.printers.text import text
from tests.proofs.inline import fenced, site

PAIR = "let X, Y: random && "
COUNT = "let n: natural && "
SIGNS = "let a: real && let f(x): real && let A(x): subset && "
OWN_H = "define h(t) := -t * ln(t) - (1 - t) * ln(1 - t)"
MEAN = "define m(X) := sum[x] x * P(x) && "

# The lines with a gap, what is refused there, what the refusal says, and what is read in its place.
CASES = [
    # A claim that would be lost as a reason.
    *((PAIR + "show I(X; Y) >= 0 by nonnegativity{} && " + line, ",", "a line of its own", "")
      for line in ("X independent of Y by logic", "Y is a function of X by logic", "theorem chain-rule")),
    *((PAIR + "show H(X, Y) <= H(X) + H(Y) by subadditivity{}", words, "not be checked", "")
      for words in (", equal iff independent", ", equality for independent X and Y", " which is tight",
                    ", hence X independent of Y", " so X is independent of Y", ", strict otherwise")),
    *((PAIR + r"show H(X, Y) = H(X) + H(Y) \quad \text{({})}", words, "not be checked", "chain rule")
      for words in ("assuming independence", "for independent X and Y", "under independence",
                    "additive if independent")),
    ("let a: real && show a = a by {}", "monotone convergence theorem", "not a rule", "monotonicity"),
    ("let a: real && assume {} a > 0", "not:", "unexpected", "not"),
    # A label that would be a factor.
    *((PAIR + line, label, "a label", "")
      for label in ("(2)", "(2.1)", "(3a)")
      for line in ("assume h: {} H(X) <= 1", "show {} H(X | Y) <= H(X)", r"show $H(X) \ge H(X|Y)$ {}",
                   r"show H(X) &\ge H(X|Y)   {} \\", r"show H(X) \ge H(X|Y) \; {}", "assume H(X) <= 1 {}",
                   "show H(X) <= log(size(x)) {} by entropy-maximum", "assume {} -H(X) <= 1", "assume {} X -> Y -> X")),
    # A subscript that is part of a name.
    *((COUNT + "let {}: real && " + line, "a_i", "does not vary with i", "a[i]")
      for line in ("show sum[i = 1..n] a_i = 0", r"show \prod_{i=1}^n a_{i} = 0", "show lim[i] a_i = 0",
                   "let i: index in 1..n && assume a_i <= i", "define S(i in natural) := a_i",
                   "show 0 = 0 && fix i in 1..n && have a_i = 0")),
    (COUNT + "let {}: random && show H(X_i for i in 1..n) >= 0", "X_i", "does not vary", "X[i]"),
    ("let p: pmf && let l_x: natural && show sum[x] p(x) * {} >= 0", "l_x", "does not vary", "2"),
    ("let a_ij: real && define S := a_ij^2 && show sum[{} = 1..3] S >= 0", "j", "does not vary", "k"),
    # One letter, or every letter.
    *(("let p: pmf && {}" + line, "", "is not declared", "let x0, x1: in x && ")
      for line in ("assume for all x: p(x) <= p(x0)", "assume p(x1) = 1", "show 0 = 0 && suppose p(x0) = 1",
                   "define top := for all x: p(x) <= p(x0)", "assume if p(x0) > 0 then p(x0) = 1")),
    ("let p: pmf && define A{} := p(x) > 0 && show sum[x: A{}] p(x) = 1", "", "its parameter", "(x)"),
    ("let X[i]: random && let i, j: index in 1..3 && assume {}X[i] independent of X[j]",
     "", "equal indices", "if i != j then "),
    ("let n: {} && let a[i]: real && let i: index in 1..n && show a[i]^2 >= 0 and n >= 1",
     "natural", "may be empty", "positive integer"),
    # Another definition of the same name.
    ("definition mine && let b: positive && define h(t) := t/{} && theorem half && show h(1/2) = 1",
     "b", "does not reach here", "2"),
    ("theorem one && " + OWN_H + " && show 0 = 0 && theorem two && {}show h(1/2) = 1",
     "", "does not reach here", OWN_H + " && "),
    ("definition one && define f(t) := t && definition two && let a: real && define f(t) := {} * t && "
     "theorem three && show f(1) = 1", "a", "does not reach here", "2"),
    ("show h(1/2) = 1 && define {}(t) := t", "h", "already uses", "g"),
    ("define {}(n) := h(n - 1) + 1/n", "h", "already uses", "g"),
    ("definition one && let X: table 0: 1/2, 1: 1/2 && define Z := {} && theorem two && "
     "let Y: table 0: 1/3, 1: 2/3 && show E[Z] = 1", "X + 1", "not declared", "E[X]"),
    # A second conditional.
    *((SIGNS + "show {}", f"if a > 0 then {first} and {second}", "fall under", f"(if a > 0 then {first}) and {second}")
      for first in ("for all x: f(x) > 0", "a^2 > 0 iff a != 0", "exists x: f(x) > 0", "a = 1 or a > 1", "a != 0")
      for second in ("if a < 0 then exists x: f(x) = 7", "for all x: if x in A then f(x) = 0")),
    # Another sort for a name.
    ("let p({}): pmf && let k: index in natural", "k", "put this line first", "k in natural"),
    ("let p({}): pmf && let k: natural", "k", "put this line first", "k in natural"),
    ("let X: random{} && let x: index in 0..1", "", "put this line first", " in 0..1"),
    (COUNT + "let t: real && show for all t{}, k in 1..n: k * t >= 0", "", "give it its own", " in real"),
    (COUNT + "let A[i{}, j in 1..n]: real", "", "give it its own", " in 1..n"),
    ("define d(i{}, j in 1..3) := i - j", "", "give it its own", " in 1..3"),
    ("let p(x, y): pmf && show for all p{} in pmf: H(p) >= 0", "", "other indices", "(x, y)"),
    ("let X, Y: random real && show {}E[X * Y] = E[X] * E[Y]", "for all X in real: ", "a random variable", ""),
    *(("let {}: in 0..1", name, "just 0 and 1", "b") for name in ("theta", "p1", "lambda_2")),
    ("let t: in {}", "probability", "not a set", "real"),
    ("let X: random in 0..1 && define X1 := X + 1 && show sum[x1{}] P(X1 = x1) = 1", "", "two ranges", " = 1..2"),
    # A number that a hypothesis ties to an index.
    *(("let n, M, L: positive integer && assume " + tie + " && show " + claim, "n", "would stay fixed", "k")
      for tie in ("M = 2^n", "L = 2^n and M = L + 1")
      for claim in ("lim[{}] log(M)/{} = 0", "for all large {}: M < {}", "sum[{} = 1..3] M = 3 * M")),
    ("let n, M: positive integer && assume M <= 2^n && show lim[{}] M/{} = 0", "n", "would stay fixed", "k"),
    ("let t, y: real && assume {} && define g(t) := t * y && show g'(t) = y", "y = t^2", "would stay fixed", "t <= y"),
    ("let t, y: real && define g(t) := t * y && assume {} && show g'(t) = y",
     "t^2 + y^2 = 1", "would stay fixed", "t = y/2"),
    # An argument with other values or indices.
    ("let X, Y: random in 0..1 && " + MEAN + "show m({}) >= 0", "X + Y", "define it again", "Y"),
    ("let X, Y: random && let Z: random real && " + MEAN + "show m({}) >= 0", "Z", "define it again", "Y"),
    ("let X: random in 0..1 && let Y: random in 0..{} && define R(X) := log(size(x)) - H(X) && show R(Y) >= 0",
     "3", "define it again", "1"),
    ("let p(k in 1..2): pmf && let q(j in 1..{}): pmf && define G(p) := sum[k] p(k)^2 && show G(q) <= 1",
     "3", "define it again", "2"),
    # A case that is left open.
    *((f"let a: real && show a = a && case a > 0 && {scope} && have a = a && {{}}case a <= 0", "", "inside", "end && ")
      for scope in ("fix t in real", "suppose a > 1")),
]  # fmt: skip


def read(lines):
    return site().read(fenced(lines))


@pytest.mark.parametrize(("lines", "refused", "message", "remedy"), CASES)
def test_a_doubtful_phrase_is_refused_and_its_remedy_is_read(lines, refused, message, remedy):
    with pytest.raises(NotationError, match=message):
        read(lines.replace("{}", refused))
    assert read(lines.replace("{}", remedy))


@pytest.mark.parametrize(
    "lines",
    [
        PAIR + "show H(X | Y) <= H(X) by chain rule, && nonnegativity of mutual information",
        PAIR + "show H(X | Y) <= H(X) by chain rule, && definition of entropy",
        PAIR + "show H(X) >= 0 && H(X, Y) && = H(X) + H(Y) by additivity for independent variables",
        "let p: pmf && show H(p) <= log(size(x)) by strict concavity of log",
        "show 1/2 (1) + 1/2 (3) = 2 && show 2 = 1/2 (1) + 1/2 (3) && show 1 = 2 (0.5) && show 1 = log (2)",
        "let k: natural && let p(k): pmf && show sum[k] p(k) = 1",
        "let p_x(x): pmf && show sum[x] p_x(x) = 1",
        "let X: random in 0..3 && define mu_x := E[X] && show sum[x] P(x) * (x - mu_x) = 0",
        "show for all k in natural: exists N_k in natural: N_k > k",
        "let c(x): in y && assume if x1 != x2 then c(x1) != c(x2)",
        SIGNS + "show if a > 0 then exists x0: x0 in A and for all x: if x in A then f(x0) <= f(x)",
        "let N: random && let n: natural && show H(N) <= n",
        "let s, t: real && show for all s, t in positive: s * t > 0",
        "let t, a: real && define g(t) := t^2 - a * t && assume g'(t) = 0 && show g''(t) > 0",
        "let X, Y: random in 0..1 && define d(X) := H(X) + E[X] && show d(X + Y) >= 0",
        "let a: real && show a = a && case a > 0 && fix t in real && case t > a && have a = a && case t <= a",
    ],
)
def test_what_has_one_meaning_is_read(lines):
    assert read(lines)


@pytest.mark.parametrize(
    "following",
    ["show X independent of Y", "hence Y is a function of X by logic", "suppose X independent of Y", "separately"],
)
def test_a_comma_before_a_new_line_is_punctuation(following):
    lines = PAIR + "show I(X; Y) >= 0 && have I(X; Y) >= 0 by nonnegativity{} && " + following
    assert read(lines.format(","))[0].lines == read(lines.format(""))[0].lines


@pytest.mark.parametrize("sort", ["natural", "1..3", "real"])
def test_a_parameter_runs_where_its_name_was_declared_to(sort):
    bare, written = (read(f"let k: in {sort} && let f({k}): real")[0].lines[-1].names for k in ("k", f"k in {sort}"))
    assert bare == written


@pytest.mark.parametrize("subscripts", ["1..2, 1..2", "j', 1..2", "1..2, j'"])
def test_the_index_of_a_run_captures_no_other_subscript(subscripts):
    (result,) = read(f"let Y[i, j]: random && let j: index in 1..2 && show H(Y[{subscripts}]) >= 0")
    (member,) = {part for part in result.shows[0].formula.walk() if part.op == "app" and part.args[0].name == "Y"}
    assert member.args[-1] != member.args[-2], text(member)
