"""What could be meant in two ways is refused with its remedy, and the remedy is read."""

import re
import sys
import unicodedata

import pytest

from reference_impl.proofs.checking import check_text
from reference_impl.proofs.command import describe
from reference_impl.proofs.document import NotationError
from reference_impl.proofs.library import Library
from reference_impl.proofs.notation.syntax import clean
from reference_impl.proofs.printers.justifications import References
from reference_impl.proofs.printers.latex import Printer
from reference_impl.proofs.printers.tex import unbroken
from reference_impl.proofs.printers.text import text
from tests.proofs.inline import fenced, printed, problems, site, stands

SEQUENCE = "let X[i]: random && let k, m, n: natural && "
REALS = "let a, b, n, R: real && "
LAWS = "let p, q: pmf && let r(y): pmf && let W(y | x): pmf && "
NUMBERS = "let A, B: random in 0..1 && "
VARIABLES = "let X, Y, Z, U, V: random && "
EACH = "let X[i], Y[i], U: random && let n: natural && let i: index in 1..n && "
SHARED = "let X, Y, Z: random in x && let q: pmf && "
UNIFORM = "let m, n: natural && define u(k in 1..m) := 1/m && "

# The proof with a gap, what is refused there, what the refusal says, and what is read in its place.
CASES = [
    # Sorts that nothing gave.
    (
        "let X, Y: random real && {}define Var(Z) := E[Z^2] - E[Z]^2 && show Var(X + Y) = Var(X) + Var(Y)",
        "", "let Z: random real", "let Z: random real && ",
    ),
    ("let X, Y: random real && define m(a) := E[(X - a)^2] && show m({}) >= 0", "Y", "to be constant", "E[Y]"),
    ("let X: random real && define f(Z) := H(X, X * Z) && show f({}) >= 0", "X", "to be constant", "2"),
    ("let X: random real && define u(Z) := P(Z > 0) && define v(t) := u(t) && show v({}) = 0", "X", "constant", "0"),
    ("let f(t in real): real && show exists {}: f(t) = 0", "t", "where t runs", "t in real"),
    ("let t: real && show for all {}: t = t", "t", "where t runs", "t in real"),
    ("let a[i]: real && show sum[{}] a[i] = 0", "i", "where i runs", "i = 1..3"),
    ("show 0 = 0 && fix {}", "t", "where t runs", "t in real"),
    ("show for all t in {}: t = t", "R", "is not a set", "ℝ"),
    ("let t: in {}", "reals", "is not a set", "real"),
    ("let t: in {}", "continuum", "only an index", "x"),
    ("let n: natural && show sum[i in {}] 1 = n", "n", "is not a set", "1..n"),
    ("let X: random && let x0: in {}", "X", "is not a set", "x"),
    ("let p: pmf && let x0: in x && show sum[x{}] p(x) = 1", " = x0", "unexpected", ": x = x0"),
    ("let X: random real && let Y: random && show {} = 0", "P(y = 0)", "write Y", "P(Y = 0)"),
    ("let X: random && let f(x): real && show E[f({})] = 0", "x", "write X", "X"),
    ("let q({}, w in words(x)): real && show 1 = 1", "x", "may be a letter", "x in x"),
    ("let X: random && let W(y | x): pmf && show {}(W(y | X)) >= 0", "H", "H[y]", "H[y]"),
    ("let X: random && let W(y | x): pmf && show sum[y] {}(W(y | X)) >= 0", "H", "H[y]", "H[y]"),
    ("let g(y): real && define T(g) := sum[y] g(y) && let x: index in {} && let f(x): real && show T(f) = 0",
     "continuum", "finite alphabet", "1..3"),
    ("let X: random real && define g(t) := E[(X - t)^2] && show g'({}) = 0", "X", "to be constant", "1"),
    ("let T: random && let t: real && show exists {}: t = t", "t", "say where it runs", "t in real"),
    ("let k: in 1..sum[u{}] 1", "", "where u runs", " = 1..2"),
    *((f"let t: {kind} && show lim[t{{}} -> 0] abs(t)/t = 1", "", "both sides", " in positive")
      for kind in ("positive", "nonneg", "index in positive")),
    # What may be all under the bar, or all under the mean.
    (REALS + "show exp(-a^2/{}) <= 1", "2 b^2", "two ways", "(2 b^2)"),
    (VARIABLES + "show I(X; Y)/{} <= 1", "2H(X)", "two ways", "(2H(X))"),
    (LAWS + "show p(x) >= 1/{}", r"2|\mathcal{X}|", "two ways", r"(2|\mathcal{X}|)"),
    (VARIABLES + "show {} >= 0", r"E(\log P(X))^2", "two ways", r"E[(\log P(X))^2]"),
    (REALS + "show a^2/{} <= 1", "2 ln(2)", "two ways", "(2 ln(2))"),
    (REALS + "show a^2/{} <= 1", r"2 \ln 2", "two ways", r"(2 \ln 2)"),
    *((LAWS + REALS + f"show {top}/{{}} <= 1", bottom, "two ways", f"({bottom})")
      for top, bottom in (("a", "size(x)-1"), ("a", r"|\mathcal{X}|-1"), ("a", "a+b"), ("b", "a+b"),
                          ("p(x)", "p(x)+q(x)"), ("q(x)", "p(x)+q(x)"))),
    ("let M: natural && show 1/{} <= 1", "M-1", "two ways", "(M-1)"),
    (REALS + "show e^{} <= 1", "-(a^2)/2", "two ways", "(-a^2/2)"),
    (REALS + "show e^{} <= 1", "-(a^2)/(2 b)", "two ways", "(-a^2)/(2 b)"),
    *((REALS + "show {}" + rest + " <= 1", f"{name} (1 + a)", "two ways", f"{name}(1 + a)")
      for name, rest in (("log", "/a"), (r"\log_2", "/(1 - a)"), ("ln", "^2"), ("sqrt", "/2"))),
    (REALS + "show log (1 + a)/{} <= 1", "b", "two ways", "log(b)"),
    # Bounds that two terms may share.
    *((REALS + VARIABLES + "let eps: real && show " + claim, ",", "own bounds", " and")
      for claim in ("eps <= a{} b <= 1", "1/n <= a{} b <= 1", "n <= a{} b <= 1 - n", "0 <= a^2{} b^2 <= 1",
                    "I(X; Y) <= H(X){} H(Y) <= H(X, Y)", "P(a < X{} Y < b) = 1")),
    (REALS + "show {} <= a, b <= R", "1/n", "own bounds", "n"),
    (VARIABLES + r"show X \overset{({})}{=} Y", "d", "in distribution", "a"),
    (VARIABLES + r"show {0} \overset{(d)}{=} {0}", "X", "in distribution", "H(X)"),
    # Ranges.
    *((SEQUENCE + "show H(X[n] | X[{}]) = 0", down, "counts down", "1..n-1")
      for down in ("n-1..1", "n..0", "n..2", "3..1", "2..1", "n..n-1", "n..n-2", "n-1..n-k", "0..-n", "2*n..n")),
    *((SEQUENCE + "show H(X[0] | X[{}]) = 0", old, "counts down", "-n..-1") for old in ("-1..-n", "-2..-n", "0..1-n")),
    (SEQUENCE + "show sum[i = 1..n] H(X[i] | X[{}]) = 0", "n..i+1", "counts down", "i+1..n"),
    (SEQUENCE + "show sum[i = 1..4] H(X[i] | X[{}]) = 0", "4..i+1", "counts down", "i+1..4"),
    (SEQUENCE + "show sum[i = 0..2] H(X[{}]) = 0", "i..0", "counts down", "1..i-1"),
    *((SEQUENCE + f"show for all i, j in 1..{top}: {{}}H(X[i+1..j]) = 0", "if j <= i then ", "counts down", "")
      for top in (2, 3, "n")),
    (SEQUENCE + "show for all i, j in 1..3: H(X[{}]) = 0", "i+4..j", "counts down", "i..j-1"),
    (SEQUENCE + "assume k <= n && show H(X[{}]) = 0", "n..k", "counts down", "k+2..n"),
    (SEQUENCE + "assume n <= 3 && show H(X[{}]) = 0", "n..1", "counts down", "2..n"),
    (SEQUENCE + "show H(X[k..n]) >= 0 && case n <= k && have H(X[{}]) >= 0", "n..1", "counts down", "k..n"),
    (SEQUENCE + "show H(X[j] for j in {}) = 0", "n..1", "write 1..n", "1..n"),
    (SEQUENCE + "show sum[j = {}] j = 0", "n..1", "counts down", "-n..0"),
    (SEQUENCE + "show for all j in {}: j = 0", "n..1", "counts down", "n..n"),
    (SEQUENCE + "let j: index in {}", "n..1", "counts down", "1..0"),
    (SEQUENCE + "assume m {} k + 1 && show H(X[m..k]) = 0", ">", "counts down", "<"),
    (SEQUENCE + "{}show H(X[k..9]) = 0", "", "first assume that k <= 9", "assume k < 5 && "),
    (SEQUENCE + "show {}H(X[k..9]) = 0", "", "counts down", "if k <= 9 then "),
    ("show for all t in {}: t^2 = t", "0.0..1.0", "whole numbers", "0..1"),
    ("show sum[i = {}] i = 0", "1...5", "three dots", "1..5"),
    # Spaces and brackets that group otherwise than the operators do.
    *((SEQUENCE + "show {} = 1", tight, "a^n-k", "2^-n - k + m/n+k/n + n^-1+k^-1") for tight in ("2^-n-k", "k/n-k")),
    (REALS + "show R = {}", "(1/2)^2n", "2^3n", "(1/2)^2 n + (a + b)^2R"),
    *((REALS + "show R = {}", both, "plus or minus", "a + -1") for both in ("+-1", "-+1", "(1+-sqrt(5))/2")),
    *((REALS + "show R = {}", loose, "each side of the bar", "(a - 1) / (b*n) + a*b / n + 1e-3 / 2^-n")
      for loose in ("log(a / log(b)*log(n))", "1/2 / 1/4", "log(a + b)-1 / log(n)", "a / b+n", "1+a*b / n")),
    (SEQUENCE + "show (1/2)^{} <= 1", "n-k", "a^(n - k)", "n-1"),
    (REALS + "show {} = R", "log(1 - a)^n", "log(a^n)", "(log(1 - a))^n + log(a)^2 + log(a)²"),
    (REALS + "show log(1 + a){}(1 - a) = R", "", "whole argument", " * "),
    (REALS + r"show (1 - a) \log {} = R", "1-a", "in brackets", "1 - a"),
    # What is no factor.
    *((VARIABLES + "show H(X | Z) = H(X) {}[" + why + "]", "", "after `by`", "* ")
      for why in ("X independent of Z", "I(X; Z) = 0", "X -> Y -> Z", "Z is a function of Y")),
    (VARIABLES + "show H(X, Y) <= 2 {} H(Y)", "x", "times sign", "*"),
    (LAWS + "assume {} != 0 && show 1 = 1", "q", "whole pmf", "q(x)"),
    (LAWS + "assume if q{0} = 0 then p{0} = 0 && show 1 = 1", "", "whole pmf", "(x)"),
    *((VARIABLES + "show " + chance + "{}[X != Y] <= 1", r"_{X,Y}", "leave it out", "") for chance in (r"\Pr", "P")),
    (NUMBERS + r"show \mathbb{E}{} \leq 1", r"_{A|B=0} \log A", "leave it out", r"[\log A | B=0]"),
    *((VARIABLES + "show Pr{}[X != Y] <= 1", below, "argument of P", "") for below in ("[X, Y]", "_{x,y}", "ₓ")),
    (VARIABLES + "show P({}) <= 1", "X)(x", "argument of P", "X = x"),
    (VARIABLES + "show P(X = x {} Y = y) <= 1", "^", "join two claims", "and"),
    (REALS + "assume a > 0 {} b > 0 && show 1 <= 2^a <= 2^a", "^", "join two claims", "and"),
    (EACH + "show H(X_i | {}) <= H(X_i)", "X_{-i}", "all the other", r"X_{-i}, \dots, X_{-1}"),
    (EACH + "show H(X_{}) >= 0", "{(n)}", "order statistic", "{n}"),
    *(("let X: random in {}", word, "is not a set", "x") for word in ("nonnegative", "Reals", "RR", "uniform")),
    # Claims that would be lost as reasons.
    *((VARIABLES + "show H(X | Y) <= H(X) {}", words, "not be checked", 'by definition "equal iff independent"')
      for words in (r"\quad \text{(with equality iff X and Y are independent)}", r"& \text{ iff independent}",
                    "by definition, equality holds only if independent")),
    # Tokens that were dropped.
    ("let X: random real && show E[X]{}(1 - E[X]) = E[X]", "", "E[...] * (...)", " * "),
    ("let X: random && let Y: random in x && show {} = P(x)", "P[Y](x)", "no subscript", "P(Y = x)"),
    ("let p(x, y): pmf && show H[x{} y](p(x, y)) = 0", ";", "commas", ","),
    ("let p(x, y): pmf && show p{}(x) = 0", "[y]", "no subscript", ""),
    ("let i{}: index in 1..3", "(x)", "plain name", ""),
    ("let X{}: table 0: 1", "[i]", "plain name", ""),
    ("let X[t in {}]: random", "real", "by integers", "natural"),
    (REALS + "show a = b{} + 1", " &&", "belongs to nothing", ""),
    (REALS + "show a = b{} - 1", " &&", "belongs to nothing", ""),
    ("assume h: for all t in real: t = t && show 0 = 0 by h({})", "t := 1, t := 2", "two values", "t := 1"),
    ("assume h: for all t in real: t = t && show 0 = 0 by h({} := 1)", "t(u)", "not a function", "t"),
    ("define g(t) := t && show 0 = 0 by mean_value(g, {}, 1)", "0 := 5", "without :=", "0"),
    ("define V(a | b, c) := a && show V({}) = 1", "1, 2 | 3", "after its bar", "1 | 2, 3"),
    # Pasted characters.
    (REALS + "show log(2{}) = n + log(R)", "ⁿᴿ", "n * R", "ⁿ * 2ᴿ"),
    (REALS + "show a{} = a", "⁽ⁿ⁾", "a[n]", "ⁿ"),
    ("show 10{} = 102", "₂", "on a name", "²"),
    ("show {} = 1", "①", "plain characters", "１"),
    (REALS + "show {} = a", "𝐚", "plain letter", "𝑎"),
    ("show for all n in {}: n = n", "ℕ", "starts at 0", "ℤ"),
    ("let b, eta, beta: real && show {} = 0", "bη", "between factors", "b η"),
    (REALS + "show 2ⁿ{} = a", " ᴿ", "a^(n * R)", " R"),
    # Functions without their indices.
    (LAWS + "show H({}, q(x') * p(x)) = 0", "p", "share an alphabet", "p(x)"),
    ("let p(i in {}): pmf && assume p = (1/3, 2/3)", "0..1", "function on 1..2", "1..2"),
    ("let p(i in {}): pmf && show D(p || (1/3, 2/3)) = 0", "1..3", "function on 1..2", "1..2"),
    ("let p(i in {}): pmf && show H((p + (1/3, 2/3))/2) = 0", "0..1", "function on 1..2", "1..2"),
    ("show (1, 1) = {}", "(1, 1, 1)", "function on", "(1, 1)"),
    (LAWS + "assume p = {}", "r", "different alphabets", "q"),
    (LAWS + "show D(p || {}) = 0", "r(y)", "different alphabets", "q(x)"),
    (LAWS + "assume {} = q(x)", "p", "give it to all", "p(x)"),
    (LAWS + "show sum[x] {} = 1", "p", "as in p(x)", "p(x)"),
    (LAWS + "show {} in real", "p", "as in p(x)", "p(x)"),
    (LAWS + "define f(x) := {}", "p", "as in p(x)", "p(x)"),
    (LAWS + "show p != q {} p", "!=", "cannot be chained", "and q !="),
    ("let r(x in 0..1, y in 0..2): pmf && show for all {0} in 0..1: r({0}) = 0", "y", "which index", "x"),
    # Names that are typeset alike.
    ("let epsilon: real && let {}: index in real", "eps", "alike", "delta"),
    ("let eps: index in real && let epsilon: {}", "real && assume eps = epsilon", "alike", "real"),
    ("let eps, {0}: index in real && show eps = {0}", "ε", "alike", "δ"),
    ("let c[i]: real && let {}: real", "c_i", "alike", "c_max"),
    ("let c_n: real && let {}[i]: real", "c", "alike", "d"),
    ("let c[i, j]: real && let {}[i]: real", "c1", "alike", "d1"),
    ("let x_1: real && let p: pmf && show p({}) = x_1", "x1", "alike", "x2"),
    ("let X[i]: random && let lam: real && show H(X[{0}] for {0} in 1..3) = lam", "lambda", "alike", "k"),
    ("let f(x), g({}): real", "X", "alike", "y"),
    ("let p: pmf && let {}: index in continuum", "x", "alike", "y"),
    ('let b: real && define a as "{}" := 1', "b", "alike", "c"),
    ('define a as "c" := 0 && define b as "{}" := 1', " {c}", "alike", "d"),
    ('define a as "{}" := 3', "2", "as a number", "c"),
    ('define f(t) as "c{}" := t && show f(1) < f(2)', "", "without its argument", "(#1)"),
    ("let n: in 1..1 && let i: index in 1..n && show for all {} in natural: for all k in i: k = 1", "n", "hides", "m"),
    ("let i: index in 1..2 && let j: index in 1..i && show for all {} in 1..5: sum[j] 1 <= 2", "i", "hides", "k"),
    ('define c as "{}" := 3', r"\pi", "the number pi", r"\pi_0"),
    ('define f(t) as "{}" := 0', "{#1}", "own argument", "f_{#1}"),
    # Phrases with two readings.
    (REALS + "show {} = a", "1/2n", "1/(2 n)", "1/2 n"),
    (REALS + "show {} = a", "2^2n", "2^(3 n)", "2^(2n)"),
    (REALS + "show {} = a", "a^1/2", "a^(1/2)", "a^2/2"),
    (REALS + "show 0 < a{} b < 1", ",", "its own bounds", " and"),
    (REALS + "show not a = 1{} b = 1", ",", "comma", " and"),
    (REALS + "show a = 1 iff {}", "b = 1 iff n = 1", "two ways", "(b = 1 iff n = 1)"),
    (REALS + "show if a = 1 then b = 1 and {}", "if a = 2 then b = 2", "brackets", "(if a = 2 then b = 2)"),
    (REALS + "show a {} b", "<<", "much less", "<"),
    (LAWS + "show {} - q(x) = 0", "sum[x] p(x)", "ends before", "(sum[x] p(x))"),
    (VARIABLES + "assume X -> Y -> {} -> V -> Y", "Z, U", "one Markov chain or two", "(Z, U)"),
    (VARIABLES + "show H({}) = 0", "X Y", "X, Y or X * Y", "X * Y"),
    ("let X, Y: random real && show H({}) = 0", "XY", "X, Y for a list", "X, Y"),
    (VARIABLES + "let n: natural && show H(X^{}) = 0", "n", "block", "2"),
    ("let p: real && let X: random real && show E[p{}(1 - X)] = 0", "", "p * (...)", " * "),
    (SEQUENCE + "show H({}) = 0", "X[1]^3", "block", "X[1..3]"),
    (VARIABLES + "assume X {0} Y {0} Z", "<-", "arrow", "->"),
    (REALS + "show {} = 0", "1/2ln(a)", "1/(2 n)", "1/2 ln(a)"),
    (REALS + "assume -1 < a{} b < 1", ",", "its own bounds", " and"),
    (VARIABLES + "show P(0 < X{} Y < 1) = 0", ",", "its own bounds", " and"),
    (SEQUENCE + "show sum[i = 0..k, j = 0..k: 1 <= i{} j <= n] 1 = 0", ",", "its own bounds", " and"),
    ("let X: random real && show {}^2 = 0", "E(X - 1)", "E[(X - a)^2]", "E[X - 1]"),
    ("let X, Y: random real && show E{}(Y - 1) = 0", "(X - 1)", "two ways", "[X - 1] * "),
    (REALS + "assume a > 0 {} b > 0", "", "between two claims", "and"),
    (REALS + "show a <= (b + 1){}(2)", "   ", "a label", ""),
    (REALS + "show e^{}/2 > 0", "-a^2", "exponent in brackets", "(-a^2)"),
    (REALS + "show 2^{} R > 0", "-n", "exponent in brackets", "(-n)"),
    (VARIABLES + "show H((X {} Y)) = 0", "", "pair or a product", "*"),
    (VARIABLES + "show E[P(X {} Y)] > 0", "", "pair or a product", ","),
    (REALS + "define g(t) := 2 t && show g{} = 0", " a", "argument or a factor", "(a)"),
    # A function or a set where a number would be read.
    (REALS + "define g(t) := 2 t && show {} = 0", "g^(-1)(a)", "argument or a factor", "g(a)^(-1)"),
    (LAWS + "show (p + q){}(1) = 0", "", "argument or a factor", " * "),
    (LAWS + "show sum[x: {} > 0] q(x) = 1", "p", "whole functions", "p(x)"),
    (LAWS + "define A := {x: {} > 0} && show size(A) = 1", "p", "whole functions", "p(x)"),
    (LAWS + "let A(x): subset && show {}(A) = 1", "abs", "size(A)", "size"),
    (LAWS + "let A(x): subset && show {} = 1", "p(A)", "its mass", "sum[x: x in A] p(x)"),
    (LAWS + "let F(v in real^x): subset && show {} in F", "p(x)", "whole function", "p"),
    # How far a binder reaches, and where it runs.
    (REALS + "show {} - a^2 > 0", "sup[a in real] a * b", "ends before", "(sup[a in real] a * b)"),
    (LAWS + "show {} - D(p || q) > 0", "sup[p in pmf] H(p)", "ends before", "(sup[p in pmf] H(p))"),
    (LAWS + "show D(p || q) = 0 iff {}p(x) = q(x)", "", "one side only", "for all x: "),
    (LAWS + "show if {}p(x) = q(x) then D(p || q) = 0", "", "one side only", "for all x: "),
    (LAWS + "show sup[s in pmf: {}s(x) > 0] H(s) > 0", "", "nothing binds x", "for all x: "),
    (LAWS + "show {} * prod[x] q(x) = 0", "prod[x] p(x)", "sign before it", "(prod[x] p(x))"),
    (LAWS + "show {} * max[y] r(y) = 0", "max[x] p(x)", "sign before it", "(max[x] p(x))"),
    (LAWS + "show 1/{} * 2 = 2", "sum[x] p(x)", "last factor", "(sum[x] p(x))"),
    (SEQUENCE + "let i: index in 1..n && show for all i{}, j in 1..m: i > j", "", "its own", " in 1..m"),
    (REALS + "show sum[k {}] a^k = 0", "= 0..inf", "k in natural", "in natural"),
    (REALS + "show lim[{0}] 1/{0} = 0", "a", "the integers", "k"),
    (REALS + "show lim[{0} -> inf] 1/{0} = 0", "s", "of a sequence", "k"),
    (REALS + "show for all large {0}: {0} > b", "a", "the integers", "k"),
    (SEQUENCE + "show lim[{0} -> 0] {0} = 0", "n", "the real numbers", "s"),
    (REALS + "show lim[s -> {}] s = 0", "-inf", "change the sign", "-1"),
    (REALS + "show lim[k] k = {}", "-inf", "change the sign", "inf"),
    # Powers, numerals and products.
    (REALS + "show {}/2 > 0", "n^3", "a^(3/2)", "(n^3)"),
    (REALS + "show n^3/{} > 0", "2", "a^(3/2)", "6"),
    (REALS + "show n{}2^n > 0", ".", "decimal point", " * "),
    (REALS + "show max({}, n) > 0", "1,000", "does not start with 0", "1000"),
    (REALS + "show a = {}", "2e-1", "2 e - 1", "2e-3"),
    (REALS + "show a = {}", "(1,5)", "decimal as 1.5", "1.5"),
    (REALS + "show n{} 1", "!=", "factorial", " !="),
    (REALS + "show a != b {} n", "!=", "does not say", "and b !="),
    ("show len(word({})) = 3", "110", "commas", "1, 1, 0"),
    ("let epsilon: real && show {} > 0", r"1/2\epsilon", "1/(2 n)", r"1/(2\epsilon)"),
    ("show 1/2 {} > 0", r"\pi", "1/(2 n)", r"\log 3"),
    ("let t: real && show {}2\\frac{1}{2} > 0", "", "mixed number", "t^"),
    (LAWS + "show 2^-{} * 2 = 1", "sum[x] p(x)", "last factor", "(sum[x] p(x))"),
    (LAWS + "show D({0} || {0}) = 0", "p × q", "on pairs", "p(x) * q(x')"),
    (VARIABLES + "show H(X {} Y) >= 0", r"\times", "pair or a product", r"\cdot"),
    (VARIABLES + "show I(X {} Y; Z) >= 0", "×", "pair or a product", "*"),
    *((NUMBERS + "show E{} >= 0", doubtful, "E[(X - a)^2]", plain) for doubtful, plain in [
        ("(A B)^2", "(A)^2"), ("(2 * A)^2", "[2 * A]^2"), ("((A - 1))^2", "[A - 1]^2"), ("(A - 1) * B", "[A - 1] * B"),
    ]),
    (SEQUENCE + "show H({} | X_n) = 0", "X_n+1", "X_{n+1}", "X_{n}+1"),
    (SEQUENCE + "let c[i]: real && show {} = 2 c_n", "c_n-1", "with spaces", "c_n - 1"),
    (SEQUENCE + "show H({}) = 0", "X_n+m", "X_{n+1}", "X_{n+m}"),
    (SEQUENCE + "show H({}) = 0", "X_k+1^n", "X_{n+1}", "X[k+1..n]"),
    *((SEQUENCE + "let c[i]: real && show {} <= c_m+c_n", typed, "with spaces", "c_{m+n} + c_n + m")
      for typed in ("c_m+n", "c_n-k", "c_m+1")),
    *((REALS + "show {} > 0", typed, "e^(-(a + b) t)", "2^-(n + 1) R + e^-(a + b) * R")
      for typed in ("e^-(a+b)R", "2^-(log(a) + b)n", "e^-(a + b)(a - b)")),
    (SEQUENCE + "show P({} = 0) = 0", "X_1^n", "block or a power", "X[1]^n"),
    *((REALS + "show {} > 0", spilt, "bracket the sum", plain) for spilt, plain in [
        ("a/1-b", "a/2-b"), ("1/n+1", "1/n + 1"), ("a^1-b", "2^n-1"),
    ]),
    (REALS + "show e^{}/2 > 0", "a^2", "e^(t^2/2)", "(a^2)"),
    ("let A(x), B(x): subset && show {} = 0", "A - B", "indicators", "A(x) - B(x)"),
    ("let A(x), B(x): subset && show A {} B", "<", "indicators", "<="),
    (VARIABLES + "define S := {}", "X Y", "pair or a product", "(X, Y)"),
    (VARIABLES + "let E, a: real && show E{}(a) = 0", "", "E * (...)", " * "),
    # Channels and product laws.
    (LAWS + "show H({}) >= 0", "p W", "joint law or an output", "sum[x] p(x) * W(y | x)"),
    (LAWS + "show H({}) = 2 H(p)", "p^2", "product pmf", "p(x) * p(x')"),
    (LAWS + "show W({}) >= 0", "x | y", "keep the order", "y | x"),
    (LAWS + "show H(W{}) >= 0", "", "on pairs", "(y | x)"),
    ("let V(y | x): nonneg && assume V{} is pmf", "", "on pairs", "(y | x)"),
    ("let p(x, y): pmf && show H(p) = H(p(x)) + {}H(p(y | x))", "", "averaged over x", "sum[x] p(x) * "),
    # A comma that may share what follows it.
    (NUMBERS + "show E[P(A, B {})] = 0", "= 0", "P(X > 0, Y > 0)", "= b"),
    (NUMBERS + "show P(A{}, B in 1..1) = 0", "", "P(X > 0, Y > 0)", " = 1"),
    (LAWS + "show sum[x: p(x){}, q(x) > 1/2] 1 > 0", "", "a > 0, b > 0", " > 0"),
    (REALS + "show 0 < n < a{} b < 1", ",", "its own bounds", " and"),
    (VARIABLES + "show for all x{}, y in real: x < y", "", "its own", " in real"),
    (SEQUENCE + "let Y[i]: random && let i: index in 1..n && show H({} for i in 1..n) = 0",
     "X[i], Y[i]", "only the item before", "(X[i], Y[i])"),
    (VARIABLES + "show X -> {} -> Z", "Y, X", "fork", "(Y, X)"),
    (NUMBERS + "show P((A, B) = {}) = 0", "0", "same length", "(0, 0)"),
    (NUMBERS + "show P((A, B) = {}) = 0", "(0, 1, 1)", "same length", "(0, 1)"),
    (VARIABLES + "show H(X {} Y) >= 0", "/", "X | Y", "|"),
    (VARIABLES + "show I(X; Y {} Z) >= 0", "/", "X | Y", "|"),
    (VARIABLES + "show P(X = x {} Y = y) >= 0", "/", "second event", "|"),
    (VARIABLES + "show P(X = x{} Y = y) >= 0", "", "second event", ","),
    (VARIABLES + "show H(X | y, {}) >= 0", "y'", "one random variable", "z"),
    (LAWS + "show {} * 2 <= 1", "prod[x] p(x)", "may not fall under", "(prod[x] p(x))"),
    (LAWS + "show not {}", "exists x: p(x) = 0 and H(p) = 0", "may not reach", "(exists x: p(x) = 0 and H(p) = 0)"),
    # How far "for all" and `iff` reach.
    (LAWS + "show {}exists c in real: p(x) = c", "", "free under `exists`", "for all x: "),
    (LAWS + "show not {}p(x) = q(x)", "", "free under `not`", "for all x: "),
    (LAWS + "show for all t in real: if {} then t > 0", "p(x) < t", "one side only", "(for all x: p(x) < t)"),
    (LAWS + "show {} iff D(p || q) = 0", "for all x: p(x) = q(x)", "may end before", "(for all x: p(x) = q(x))"),
    (LAWS + "show D(p || q) >= 0 and {}", "D(p || q) = 0 iff p = q", "the last claim", "(D(p || q) = 0 iff p = q)"),
    (REALS + "show a > 0{} b = 0 iff n = 0", ",", "the last claim", " and"),
    # Letters, numbers and random variables, taken for each other.
    (VARIABLES + "show H({}) >= 0", "x, y", "is a letter", "X, Y"),
    (VARIABLES + "show H(X) <= log({})", r"\lvert X \rvert", "size(x)", "size(x)"),
    (VARIABLES + "show D(P(x) || P({})) >= 0", "y", "no index in common", "Y = x"),
    (VARIABLES + "show P({} | x) >= 0", "x'", "one random variable", "Y = x'"),
    (LAWS + "show H({}) >= 0", "p(x), 1 - p(x)", "its own brackets", "p(x), q(x)"),
    (LAWS + "show D(p || q) = {}",
     "E[log(p(x)/q(x))]", "nothing here is random", "sum[x] p(x) log(p(x)/q(x))"),
    ("let X: {} && show E[X^2] = E[X]^2", "real", "let X: random real", "random real"),
    ("let p(x, y), q(x, y): pmf && show D(p || q) = D(p(x) || q(x)) + {}D(p(y | x) || q(y | x))",
     "", "averaged over x", "sum[x] p(x) * "),
    ("let {}: in 0..1", "lambda", "just 0 and 1", "b"),
    ("show for all {0} in 0..1: {0}^2 = {0}", "p", "just 0 and 1", "b"),
    ("let t: {} && assume t in 0..1", "real", "a <= t <= b", "integer"),
    # Declared and defined functions.
    ("let f(x, y): positive && show f(x{} y) > 0", " |", "no bar", ","),
    (LAWS + "define m(x, y) := p(x) * W(y | x) && show m(x{} y) > 0", " |", "no bar", ","),
    ("define g[n](t) := t^n && show g{} = 8", "(3, 2)", "square brackets", "[3](2)"),
    ("let g[n](t in real): real && show g{} = 8", "[3, 2]", "square brackets", "[3](2)"),
    ("define g(k in 1..3) := k && show g({0}) = {0}", "7", "defined for k in 1..3", "3"),
    ("define g(t in positive) := t && show g({0}) = {0}", "0", "not at 0", "1/2"),
    (NUMBERS + "define {0}(t) := t * (1 - t) && show {0}(A) = 0", "H", "pass for an entropy", "h"),
    ("define g(t) := t^2 && define {}(t) := 3 t", "g'", "derivative of g", "h'"),
    ("define {}(t) := 3 t && define g(t) := t^2", "g'", "derivative of g", "h'"),
    (VARIABLES + 'define c as "H(X)" := {}', "0", "another formula", "H(X)"),
    ('define c as "a + b" := 0 && let {}: real && show c = 0', "a, b", "another formula", "s, t"),
    ('define g(t) as "\\log #1" := {}', "t - 1", "another formula", "log(t)"),
    (VARIABLES + 'define good as "$X$ is independent of $Y$" := {}', "0 = 0", "another formula", "X ⊥ Y"),
    (VARIABLES + "define K(X | Y) := H(X | Y) && show K(X{} Y) >= 0", ",", "with a bar", " |"),
    (VARIABLES + "define J(X, Y) := H(X, Y) && show J(X{} Y) >= 0", " |", "no bar", ","),
    (LAWS + "define B(x | y) := p(x) * W(y | x) / r(y) && show B(x{} y) >= 0", ",", "with a bar", " |"),
    (UNIFORM + "show sum[j = {}..m] u(j) = 1", "0", "may lie outside", "1"),
    (UNIFORM + "{}show sum[j = 1..n] u(j) <= 1", "", "may lie outside", "assume n <= m && "),
    (UNIFORM + "show sum[j = 1..m] {}u(j + 1) <= 1", "", "may lie outside", "[j < m] * "),
    (UNIFORM + "show sum[j = 1..m{}] u(j + 1) <= 1", "", "may lie outside", ": j != m"),
    (UNIFORM + "show sum[j = 1..m] cases(j {} m; 0; u(j + 1)) <= 1", ">", "may lie outside", ">="),
    # The letter E, and other habits of writing about random variables.
    ("let E: random in 0..1 && show H(E) <= log({})", "e", "exp(1)", "exp(1)"),
    (VARIABLES + "define E := [X != Y] && show P(E = {}) <= 1", "1/e", "exp(1)", "e"),
    ("let X: random real && let E: positive && assume {} <= E", r"\mathbb{E} X^2", "E[X]", r"\mathbb{E}[X^2]"),
    (VARIABLES + "show H({}) = H(X, Y)", "P(X, Y)", "the law of X", "P(x, y)"),
    (VARIABLES + "show H({}) >= 0", "(P(X) + P(Y))/2", "the law of X", "-log(P(X))"),
    (VARIABLES + "let p: pmf && show H({}) >= 0", "p(X)", "the law of X", "p"),
    (VARIABLES + "assume Z = {}", "XY", "a pair or a product", "X * Y"),
    (VARIABLES + "define S := {}", "XY", "a pair or a product", "(X, Y)"),
    (VARIABLES + "assume X, Y{} Z, U are independent", " and", "two groups", ","),
    (SEQUENCE + "show P({} = X[1]) >= 0", "X_{n+1}^{2n}", "a block or a power", "(X[n + 1])^(2 n)"),
    (SEQUENCE + "show P({} = 0) >= 0", "X[1..n]", "one number", "for all i in 1..n: X[i]"),
    ("let a[i]: real && let n: natural && show \\sum_{i=1}^{} a_i = 0", "2n", "in braces", "{2n}"),
    # A last `for`, and an index that is typed as a subscript.
    (EACH + "assume {}", "X[i] independent of Y[i] for i in 1..n", "for all i", "for all i: X[i] independent of Y[i]"),
    (EACH + "assume {}", "U -> X_i -> Y_i for i in 1..n", "for all i", "U -> X_i -> (Y_k for k in 1..n)"),
    (EACH + "assume Y[i] is a function of {}", "X[i] for i in 1..n", "for all i", "X[1..n]"),
    (EACH + "show H({} for i in 1..n) >= 0", "X_i, U, Y_i", "only the item", "U, (X_i, Y_i)"),
    (EACH + r"show \sum_{i=1}^n {} \ge 0", "H(X_i) + H(Y_i)", "ends before", "(H(X_i) + H(Y_i))"),
    ("let W[i in 1..2, j in 1..2]: real && show {} = 0", "W_{12}", "commas", "W_{1,2}"),
    # A range or a label beside a claim.
    (LAWS + "let A(x): subset && assume {}", "p(x) > 0, x in A", "if x in A", "if x in A then p(x) > 0"),
    (LAWS + "let A(x): subset && define fine := for all x: {}", "p(x) > 0, x in A", "if x in A", "p(x) > 0"),
    (LAWS + "let A(x): subset && show if p = q then p(x) > 0{} x in A", ",", "if x in A", " and"),
    (LAWS + "let A(x): subset && show if {} then p(x) > 0, x in A", "p = q", "if x in A", "q(x) > 0"),
    (LAWS + "let A(x): subset && show p = q iff ({} x: p(x) > 0, x in A)", "for all", "if x in A", "exists"),
    (EACH + "show H(X[i] | {} in 1..n) = 0", "Y[i] for i", "covers only", "Y[j] for j"),
    (EACH + "show I({}; Y[i] for i in 1..n) = 0", "X[i]", "covers only", "sum[i] X[i]"),
    # A bracket that may be a factor, and a power that may be a block or a matrix.
    (LAWS + REALS + "show H(a q + p{}(1 - a)) >= 0", "", "to multiply", " * "),
    (LAWS + "show p{}(1 - p) <= 1/4", "", "to multiply", " * "),
    (REALS + "let k: in 0..1 && let p(i in 0..1): pmf && show p(1 - {}) <= 1", "a", "to multiply", "k"),
    (LAWS + "let n: natural && show p({} <= 1", "x^n)", "for a block", "x)^n"),
    (VARIABLES + "let n: natural && show P({}) <= 1", "X^n = x^n", "X[1..n] = u", "X = x"),
    ("let K(x' | x): pmf && show {} <= 1", "K^2", "each entry", "K(x' | x)^2"),
    ("let K(x' | x): pmf && show sum[x'] K{} = 1", "[x, x']", "the condition", "(x' | x)"),
    ("let K(x' | x): real && show sum[x'] K{} = 1", "_{x, x'}", "the condition", "(x' | x)"),
    ("let n: natural && let U: random in {}^n", "0..1", "write blocks", "(0..1)"),
    ("let n, r: positive integer && show sum[u in {}^n] 1 = r^n", "0..r-1", "write blocks", "(0..r-1)"),
    ("let p(x, y): pmf && show H(p{}) >= 0", "[y]", "which marginal", "(y)"),
    (LAWS + "show {}^2 <= 2 D(p || q)", "abs(p - q)", "a norm", "(sum[x] abs(p(x) - q(x)))"),
    (LAWS + r"show D_{{}}(p \| q) >= 0", "SKL", "not declared", "KL"),
    (VARIABLES + "show X -> {} -> Z", "Z, Y", "two arrows", "(Z, Y)"),
    (VARIABLES + "show max[p in pmf] {} <= log(size(x))", "I(X; Y)", "does not vary", "H(p)"),
    (VARIABLES + "show exists p in pmf: {} = 0", "H(X)", "does not vary", "H(X) - H(p)"),
    (LAWS + "assume p(x) > 0, {}", "x != x'", "for all", "x in x"),
    (EACH + "assume H(X_i) = 1, {}", "i >= 2", "if i >= 2", "H(Y_i) >= 2"),
    (EACH + "assume {} i: H(X_i) = 1, 1 < i < n", "for all", "if 1 < i < n", "exists"),
    (VARIABLES + "show H(X) <= H(X, Y){}", " (2)", "a label", " * (2)"),
    (VARIABLES + "show H(X) <={} H(X, Y)", "(2)", "a label", "2"),
    # The mass drawn, where a law or an event may be meant.
    (SHARED + "assume {}", "P(X) = P(Y)", "whole law", "P(X = x) = P(Y = x)"),
    (SHARED + "assume {}", "P(X) = P(Y)", "whole law", "P(P(X) = P(Y)) = 1"),
    (SHARED + "assume {}", "P(X | Z) = P(Y | Z)", "whole law", "P(X | Y, Z) = P(X | Z)"),
    (SHARED + "assume {}", "P(Z) = (P(X) + P(Y))/2", "whole law", "P(X, Y) = P(X) * P(Y)"),
    (SHARED + "assume P(X) = {}", "q", "whole law", "q(X)"),
    (SHARED + "assume P({}) > 0", "X", "whole law", "x"),
    (EACH + "assume {}", "P(X[i]) = P(X[1])", "whole law", "P(X[1..n]) = prod[i] P(X[i])"),
    (EACH + "assume P({}) = P(X[1..n])", "Y[1..n]", "whole law", "U"),
    (SHARED + "show D({}) >= 0", "P(X) || q", "whole law", "P(X = x) || q"),
    (SHARED + "show H(X) = -sum[x] P({0}) * log(P({0}))", "X", "does not vary", "x"),
    (NUMBERS + "assume P({}) <= 1/4", "A", "A = 1", "A = 1"),
    (NUMBERS + "define F := [A != B] && show H(A | B) <= 1 + P({})", "F", "F = 1", "F = 1"),
    (NUMBERS + "assume {}", "P(A | B) = 1/4", "A = 1", "P(A | B) = P(A)"),
    (NUMBERS + "define C := {}", "A ^ B", "exclusive or", "[A != B]"),
    # A doubt that a definition or a mean would hide.
    (NUMBERS + "define F := [A != B] && define Pe := P({}) && show H(A | B) <= 1 + Pe", "F", "F = 1", "F = 1"),
    (SHARED + "define Q := P(X) && show Q = {}", "P(Y)", "whole law", "P(X | Y)"),
    (SHARED + "define same := {} && show same", "P(X) = P(Y)", "whole law", "P(X = x) = P(Y = x)"),
    *((SHARED + lines, "abs(X)", "size(x)", "size(x)")
      for lines in ("define M := {} && show H(X) <= log(M)", "define u(x) := 1/{} && show D(q || u) >= 0",
                    "show E[log(P(X) * {})] >= 0", "show P(P(X) < 1/{}) <= 1")),
    (EACH + "define ok := {}X[i] = Y[i] && show P(ok) >= 1/2", "", "free in this event", "for all i: "),
    # A product of pmfs on one alphabet.
    (LAWS + "show H({}) >= H(p)", "p * q", "on pairs", "p * r"),
    (LAWS + "show D({}) >= 0", "p q || q p", "on pairs", "p(x) q(x') || q(x) p(x')"),
    (LAWS + "define m := p {} q && show H(m) >= 0", "*", "on pairs", "/2 + 1/2 *"),
    # A range that is meant for an interval.
    *((REALS + "show " + claim, "a", "whole numbers", "j")
      for claim in ("for all {0} in 0..1: {0}^2 = {0}", "max[{0} in 0..1] {0} * (1 - {0}) = 0")),
    ("let t: {} && show t in -1..1", "real", "whole numbers", "integer"),
    ("let X: random {} && assume X in 0..1", "real", "whole numbers", "integer"),
    *((NUMBERS + "let t: real && show {} in 0..1", real, "whole numbers", "A") for real in ("H(A)", "E[A]", "1 - t")),
    ("let T: random in 0..1 && let t: real && show for all {}: t^2 = t", "t", "say where it runs", "t in real"),
    # What would be cut off from its claim.
    (VARIABLES + r"show H(X | Y) = H(X) \quad \text{({})}", "if independent", "as a claim", "by definition"),
    (REALS + "show 0 = 0 && a && = b{} && - R && <= b by nonneg", "", "join the two lines", " by algebra"),
    # Declarations.
    ("let X: random in {}", r"\mathbb{Z}_2", "is not a set", "0..1"),
    ("let X: random in {}", "binary", "is not a set", "0..1"),
    ("let n: natural && let {}: pmf", "p[i in 1..n]", "one pmf or many", "p(i in 1..n)"),
    ("let f(x | y): real && show f({}) = 0", "x, y", "after a bar", "x | y"),
    ("let f(x | y, z): real && show f({}) = 0", "x, y | z", "after a bar", "x | y, z"),
    ("define K(a, b) := a && show K(1, 2) = 1 && separately && define {}(a | b) := b", "K", "another way", "L"),
    # A name with two senses.
    ("let {}n: natural && let a[i]: real && let i: index in 1..n && show a[i] <= sum[i] a[i]", "i, ", "both as", ""),
    ("let n: natural && let i: {} && let i: index in 1..n && show i >= 0", "integer", "both as", "in 1..n"),
    ("let p(i in 1..3): pmf && show H(p) = -sum[i] {0} * log({0})", "pi", "write p[i]", "p[i]"),
    ("let p[i]: real && show sum[i = 1..3] {} = 1", "pi", "write p[i]", "log(2 pi e p[i])"),
    *((f"let p: pmf && let A(x): subset && let a: index in x && show {claim} <= 1", r"\mathcal{A}", "the set A",
       r"\mathcal{X}") for claim in ("|{}|", r"\sum_{a \in {}} p(a)")),
    # A line that is broken before a minus sign.
    (REALS + "show a <= b && have a <= R{} && -n <= b by algebra", "", "may go on", " by algebra"),
    (REALS + "show a <= b &&     -{}n && <= R by algebra", " ", "may go on", ""),
    (REALS + "show - a <= b &&     − {} <= R by algebra", "n", "may go on", "a"),
    (REALS + "show a <= b && define c := a && -{}n <= b by algebra", " ", "may go on", ""),
    # A line on the mark that opens a fence.
    *((REALS + f"show one: a = a && ``` && ```proof{{}}{line} && show 0 = 0", " ", "is not read", "\n")
      for line in ("theorem second", "separately", "suppose a > 0 && end", "proof one")),
]  # fmt: skip


def read(template, filling):
    return Library({}).read(fenced(template.replace("{0}", filling).replace("{}", filling)))


@pytest.mark.parametrize(("template", "refused", "remedy", "accepted"), CASES)
def test_the_doubtful_is_refused_and_the_remedy_is_read(template, refused, remedy, accepted):
    assert read(template, accepted)
    with pytest.raises(NotationError) as refusal:
        read(template, refused)
    assert remedy in refusal.value.message and refusal.value.line


@pytest.mark.parametrize(
    ("lines", "refused", "accepted"),
    [
        ("let x: index in real line && let f: density && show {}(f) <= 1", "h", "H"),
        ("let p(k in 0..1): pmf && show h({}) <= 1", "p", "p(0)"),
        ("let X, Y: random real && show {} <= 1", "h(X + Y)", "E[h(X + Y)]"),
        ("let X: random && let W(y in 0..1 | x): pmf && show h({}) <= 1", "X", "W(1 | X)"),
    ],
)
def test_the_binary_entropy_does_not_pass_for_another(lines, refused, accepted):
    assert site().read(fenced(lines.format(accepted)))
    with pytest.raises(NotationError, match="binary entropy"):
        site().read(fenced(lines.format(refused)))


@pytest.mark.parametrize(
    ("lines", "row"),
    [
        ("let W(y | x): pmf", "W[x]"),
        ("let W(y | x): pmf", "W[x](y)"),
        ("let W(x' | x): pmf", "W[x]"),
        ("let i: index in 1..3 && let p[i](x): pmf", "p[i]"),
        ("let W(y | x): pmf && define r[x](y) := W(y | x)", "r[x]"),
    ],
)
def test_a_free_subscript_picks_a_row_and_is_not_summed_over(lines, row):
    claim = read(lines + " && show H({}) <= 1", row)[0].shows[0].formula
    assert claim.op == "all"


def test_a_counter_example_keeps_a_functions_bar():
    (report,) = check_text(fenced("let f(x | y): real && show f(x | y) = 0 by algebra"))
    assert re.search(r"f\(\d \| \d\) = ", describe("a.md", [report])[0])


def test_a_doubled_dash_in_a_markov_chain_is_no_minus_sign():
    dashes, arrows = (read(VARIABLES + "show X {} Y {} Z", sign)[0].shows[0].formula for sign in ("--", "->"))
    assert dashes == arrows


def test_variances_add_only_as_they_should():
    proof = (
        "let X, Y, Z: random real && define Var(Z) := E[Z^2] - E[Z]^2 && show Var(X + Y) = Var(X) + Var(Y){} by algebra"
    )
    assert problems(proof, "")
    assert not problems(proof, " + 2 * (E[X * Y] - E[X] * E[Y])")


def test_the_same_words_are_not_the_same_property():
    proof = (
        'definition order && define below(a, b) := "a is less than b" && define above(b, a) := "a is less than b" && '
        "theorem flip && let s, t: real && assume h: below(s, t) && show {}(s, t) by h"
    )
    assert problems(proof, "above")
    assert not problems(proof, "below")


def test_a_letter_put_for_an_index_is_not_taken_for_its_alphabet():
    lemma = "theorem lemma && let p: pmf && show p(x) >= 0 by nonneg && theorem t && let p: pmf && let x0: in x && "
    ((name, value),) = read(lemma + "show p(x0) >= 0 by lemma(x := x0)", "")[1].steps[0].reasons[0].arguments
    assert (name.op, value.name) == ("var", "x0")


def test_an_empty_list_is_put_into_words():
    proof = "theorem a && let Z: random && show H(Z) = H(Z) && theorem b && show 0 = 0 by a(Z := ())"
    (step,) = (result := read(proof, "")[1]).steps
    assert "no variables" in References(result, str).why(step, Printer())


def test_a_proof_may_start_an_induction_from_an_empty_range():
    assert stands("let a[i]: real && show 0 = 0 && have sum[i = 0..-1] a[i] = 0 by algebra")


def test_no_raised_or_lowered_character_is_read_as_a_plain_one():
    for character in map(chr, range(sys.maxunicode // 8)):
        mark = {"<super>": "^(", "<sub>": "["}.get(unicodedata.decomposition(character).partition(" ")[0])
        if mark and not character.isdigit():
            try:
                assert clean(f"a{character}").startswith("a" + mark), character
            except NotationError as error:
                assert character in error.message


@pytest.mark.parametrize(
    ("proof", "shown"),
    [
        (SEQUENCE + "show H(X[m..k]) >= 0", r"H((X_{j})_{m\lej\lek})"),
        (SEQUENCE + "show H(X[1..0]) = 0", r"H((X_{j})_{1\lej\le0})"),
        (SEQUENCE + "let i: index in 1..n && show H(X[i+1..n]) >= 0", r"X_{i+1},\dots,X_{n}"),
        (SEQUENCE + "show H(X[n - j] for j in 1..k) >= 0", "(X_{n-j})_{j=1}^{k}"),
        (SEQUENCE + "show for all j in m..k: j >= 0", r"j\in\mathbb{Z}\cap[m,k]"),
        ("let p(i in 0..3): pmf && let k: index in 0..1 && show H(p(k)) >= 0", r"H_{k\in\{0,1\}}(p(k))"),
        ("let p(i in 0..3): pmf && let k: index in 0..1 && show p(k) is pmf", r"(p(k))_{k\in\{0,1\}}isapmf"),
        ("let X: random && let W(y | x): pmf && show E[H[y](W(y | X))] >= 0", r"H(W({\cdot}\midX))"),
        ("let u: index in t && show exists u: u = u", r"\mathcal{T}beafinitealphabet"),
        ("let r(x, y): pmf && show sum[y, u in x] r(u, y) = 1", r"\sum_{y\in\mathcal{Y},u\in\mathcal{X}}"),
        ("define g(t) := t && show g(0) = 0", "Forrealt,define"),
        (VARIABLES + "show H(X * Y) >= 0", r"H(X\cdotY)"),
        (REALS + "show if a = 1 then (b = 1 and (if a = 2 then b = 2))", "then(b=1,andifa=2,thenb=2)"),
    ],
)
def test_what_is_checked_is_shown(proof, shown):
    assert shown in printed(proof)


@pytest.mark.parametrize(
    "line", ["show " + "1 + " * 5000 + "? = 0", "show " + "a" * 600_000, "show " + "a" * 9000], ids=len
)
def test_a_long_line_is_not_echoed_whole(line):
    with pytest.raises(NotationError) as refusal:
        read(line, "")
    *_, echo, pointer = str(refusal.value).splitlines()
    assert len(str(refusal.value)) < 700 and ("?" not in line or echo[pointer.index("^")] == "?")


@pytest.mark.parametrize(
    ("proof", "seen"),
    [
        ("let f(x | y): real && show f(x | y) = 0", r"f(x\midy)"),
        (VARIABLES + "show H(X * Y * Z) >= 0", r"H(X\cdotY\cdotZ)"),
        (REALS + "show abs(a * abs(b) * n) >= 0", r"\bigl\lverta\,\lvertb\rvert\,n\bigr\rvert"),
        (REALS + "show abs(a) * b * abs(n) >= 0", r"\lverta\rvert\,b\,\lvertn\rvert"),
        (REALS + "show log((a + b)^2) >= 0", r"\log((a+b)^{2})"),
        (NUMBERS + "show P((A, B) = (0, 1)) = 0", "P((A,B)=(0,1))=0"),
        (LAWS + "show for all x: (p(x) = 0 iff H(p) = 0)", r"\text{,(}p(x)=0"),
        (VARIABLES + "show H(X^2 * Y) >= 0", r"H(X^{2}\cdotY)"),
        (LAWS + "show prod[x] (p(x) * prod[y] r(y)) >= 0", r"\prod_{x}\Bigl(p(x)\prod_{y}r(y)\Bigr)"),
        (LAWS + "show (max[x] p(x)) - q(x) >= 0", r"(\max_{x}p(x))-q(x)"),
        (LAWS + "show max[x] (p(x) * max[y] r(y)) >= 0", r"\max_{x}(p(x)\max_{y}r(y))"),
    ],
)
def test_print_shows_a_product_as_one_and_how_far_a_sign_reaches(proof, seen):
    (result,) = read(proof, "")
    assert seen in "".join(unbroken(Printer.of(result).source(result.shows[0].formula)).split())


def test_a_function_with_its_index_left_out_is_a_pmf_even_if_it_is_random():
    lines = "let S: random in y && let W(x | y): pmf && define r(x, y) := W(x | y) && show E[{}] >= 0"
    claim = read(lines, "H(r[S])")[0].shows[0].formula
    assert {"entropy", "H"} & {part.op for part in claim.walk()} == {"entropy"}


def test_a_factor_after_a_logarithm_is_not_typeset_as_more_of_its_argument():
    (result,) = read(REALS + "show b * log(1 + a) * (1 - a) = R", "")
    assert r"\cdot (1" in unbroken(Printer().source(result.lines[-1].formula))


@pytest.mark.parametrize("event", ["not A = 0", "A = 0 or A = 1", "if A = 0 then A = 1", "exists j in 0..1: A = j"])
def test_an_event_among_others_is_printed_with_its_brackets(event):
    claim = read(NUMBERS + "show P(({}), B = 0) = 0", event)[0].shows[0].formula
    assert read(NUMBERS + "show {}", text(claim))[0].shows[0].formula == claim
    assert re.match(r"P\(\(.*\), B = 0\)", unbroken(Printer().source(claim)))
