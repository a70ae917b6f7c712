"""How large a step may be: what the checker supplies by itself, and what it must still refuse."""

import pytest

from reference_impl.proofs.checking import check_text
from tests.proofs.inline import fenced, site


def problems(proof, library=None):
    reports = check_text(fenced(proof), library or site(), sample=False)
    return [problem for report in reports for problem in report.problems.values()]


FOUR = "let X, Y, Z, W: random && "
CHAIN = FOUR + "assume chain: X -> Y -> Z -> W && "
APART = FOUR + "assume apart: X independent of Y && "
MAPS = "let f(x), g(y): real && "
REALS = "let X, Y: random real && assume apart: X independent of Y && "
RUNS = "let X[i], Y[i], M, Z: random && let n: positive integer && "
BIT = "let B: random in 0..1 && let t: real && "
PMFS = "let p, q: pmf && "
PROCESS = "let X[i], Y[i]: random && let p: pmf && let n: positive integer && "
STEADY, IID = PROCESS + "assume st: stationary_process(X) && ", PROCESS + "assume src: iid_process(X, p) && "
GUESS = "let X, Xhat: random in 0..2 && let eps: positive && define Pe := P(X != Xhat) && "
POSITIVE = "let X: random positive && "
FULL = "let p, q: positive pmf && "
CODE = "let p: pmf && let c(x): in words(0..1) && assume free: prefixcode(c) && "
WORDS = "let c(x): in words(0..1) && "
TIMES = STEADY + "let j, k: positive integer && "
COVERED = PMFS + "assume p << q && "
TERNARY = CODE.replace("0..1", "0..2")
CHANNEL = "let W(y | x): pmf && let a, b: real && assume each: for all p in pmf: information(p, W) <= a - b && "
FLAT = IID + "assume each: for all k in positive integer: H(X[1..k])/k = H(p) && "
FADING = "let R, C: real && let u[n in positive integer]: real && assume small: lim[n] u[n] = 0 && "
ABOVE = FADING + "assume bound: for all n in positive integer: R <= C + u[n] && assume c: lim[n] (C + u[n]) = C && "

ACCEPTED = [
    FOUR + "show if X -> Y -> Z then I(X; Z) <= I(X; Y) by data-processing",
    FOUR + "assume more: I(X; Z) > I(X; Y) && show not (X -> Y -> Z) by data-processing, more",
    "let c(x): in words(0..1) && show if sum[x] 2^(-len(c(x))) > 1 then not prefixcode(c) by kraft",
    FOUR + "show H(X) - I(X; Y) + H(Y | X) = H(X, Y) - I(X; Y) by the chain rule",
    FOUR + "show H(X, Y, Z) + H(Z) <= H(X, Z) + H(Y, Z) by conditioning reduces entropy",
    FOUR + "show H(X, Y) = H(Y, X) by symmetry",
    FOUR + "show H(X | Y, Z) <= H(X | Y) by dropping a condition",
    FOUR + MAPS + "show H(f(X), g(Y)) <= H(X, Y) by entropy-of-function",
    FOUR + MAPS + "show H(f(X) | Y) <= H(X | Y) by data processing",
    APART + "show H(X, Y) = H(X) + H(Y) by independence of X and Y",
    APART + "show I(X; Z | Y) >= I(X; Z) by chain rule, apart, nonneg",
    REALS + "show H(X + Y | Y) = H(X | Y) by algebra",
    GUESS + "show H(X | Xhat) <= h(Pe) + Pe * log(3) by Fano",
    STEADY + "show H(X[n+1] | X[1..n]) <= H(X[n] | X[1..n-1]) by conditioning reduces entropy, st",
    STEADY + "show H(X[1..n]) <= n * H(X[1]) by subadditivity, st",
    RUNS + "show H(X[1..n]) <= n * log(size(x)) by entropy-maximum",
    FULL + "show sum[x] p(x) * log(q(x)/p(x)) <= 0 by gibbs",
    FULL + "show -D(p || q) <= log(sum[x] p(x) * q(x)/p(x)) by Jensen",
    FULL + "show D(p || q) = -H(p) - sum[x] p(x) * log(q(x)) by algebra",
    CODE + "show meanlength(p, c) >= H(p) by the source coding theorem",
    "let X: random in 1..4 && assume flat: for all x: P(X = x) = 1/4 && show H(X) = 2 by flat",
    "show h(1/4) <= 0.82 by arithmetic",
    "define p := (1/2, 1/2) && show one: H(p) = 1 by definition && show H(p) + H(p) = 2 by definition, one",
    PMFS + "show H((p + 2 * q)/3) >= (H(p) + 2 * H(q))/3 by entropy-concave",
    PMFS + "let r, s: positive pmf && show D((p + q)/2 || (r + s)/2) <= D(p || r)/2 + D(q || s)/2 by kl-convex",
    FOUR + "assume X -> Y -> Z && show H(X | Y, Z) = H(X | Y) by the Markov property",
    STEADY + "show H(X[n+1] | X[2..n]) = H(X[n] | X[1..n-1]) by st",
    STEADY + "show I(X[n]; X[n+1]) = I(X[1]; X[2]) by st",
    STEADY + "show H(X[n+1]) = H(X[1]) by processes",
    STEADY + "show sum[i = 1..n] H(X[i]) = n * H(X[1]) by st",
    IID + "show H(X[1..n]) = n * H(X[1]) by src",
    IID + "show H(X[n] | X[1..n-1]) = H(p) by src",
    GUESS + "assume sure: Pe = 0 && show H(X | Xhat) <= 0 by fano, sure",
    GUESS + "assume rare: Pe <= eps && show I(X; Xhat) >= H(X) - 1 - eps * log(3) by fano, rare",
    BIT + "assume fair: P(B = 1) = 1/2 && show H(B) = 1 by fair",
    FOUR + "assume flat: for all x: P(X = x) = 1/size(x) && show H(X) = log(size(x)) by flat",
    FOUR + "assume none: H(X | Y) <= 0 && show I(X; Y) = H(X) by none",
    FOUR + "show I(X; Y | Z) <= H(X) by mi-bounds",
    FOUR + "show I(X; Y | Z) <= log(size(x)) by entropy-maximum",
    FOUR + "show H(X, Y) >= max(H(X), H(Y)) by entropy-chain-rule",
    POSITIVE + "show E[1/X] >= 1/E[X] by jensen",
    POSITIVE + "show E[exp(X)] >= exp(E[X]) by jensen",
    POSITIVE + "show E[sqrt(X)] <= sqrt(E[X]) by jensen",
    POSITIVE + "show E[X * log(X)] >= E[X] * log(E[X]) by jensen",
    CHAIN + "show Y -> Z -> W by chain",
    CHAIN + "show X -> Y -> W by chain",
    CHAIN + "show W -> Z -> X by chain",
    CHAIN + "show W -> Z -> Y -> X by chain",
    CHAIN + "show X -> Y, Z -> W by chain, markov-chain",
    CHAIN + "show I(X; W | Y) = 0 by chain",
    CHAIN + "show H(W | X, Y, Z) = H(W | Z) by chain",
    CHAIN + "show I(X; W) <= I(Y; Z) by data-processing",
    CHAIN + "show I(W; X) <= I(Z; X) by chain, data-processing",
    CHAIN + "show H(X | Y) <= H(X | W) by data-processing",
    CHAIN + "show H(X, Y, Z, W) = H(X) + H(Y | X) + H(Z | Y) + H(W | Z) by entropy-chain-rule, chain",
    FOUR + "assume X -> Y -> Z -> W && show I(X; W) <= I(X; Y) by data-processing",
    FOUR + "assume X -> Y, W -> Z && show I(X; Z | W) <= I(X; Y | W) by data-processing",
    FOUR + "assume none: I(X; Y, W | Z) = 0 && show X -> Z -> Y by none",
    FOUR + "show I(X; Y) = H(Y) - H(Y | X) by mi-identities",
    FOUR + "show I(X; Y) = I(Y; X) by algebra",
    FOUR + "show I(X; Y, Z | W) = I(X; Z | W) + I(Y; X | Z, W) by mi-chain-rule",
    FOUR + "show H(X, Y | Z) <= H(X | Z) + H(Y | Z) by subadditivity",
    FOUR + "show H(X, Y, Z, W) <= H(X) + H(Y) + H(Z) + H(W) by subadditivity",
    FOUR + "show I(X; Y | Z) <= H(Y | Z) by mi-bounds",
    FOUR + "show I(X; Y, Z) >= I(X; Z) by mi-chain-rule",
    FOUR + "show H(X | Z) <= H(X, Y | Z) by entropy-chain-rule",
    FOUR + "show H(X) - H(X | Y) <= H(X) by nonneg",
    FOUR + "show I(X; Y | Z) = H(X | Z) + H(Y | Z) - H(X, Y | Z) by mi-identities",
    FOUR + "assume made: Z is a function of X && show H(Y | X, Z) = H(Y | X) by made",
    FOUR + "assume a: Z is a function of X && assume b: W is a function of Z && show W is a function of X by a, b",
    FOUR + "assume apart: X, Y independent of Z && show H(X | Y, Z) = H(X | Y) by apart",
    FOUR + "assume apart: X, Y, Z independent && show I(X; Y | Z) = 0 by apart",
    FOUR + "assume apart: X, Y, Z independent && show H(X, Y, Z) = H(X) + H(Y) + H(Z) by apart",
    FOUR + "let f(x): in y && assume made: Y = f(X) && show H(Y | X) = 0 by made",
    FOUR + MAPS + "show H(f(X) | Z) <= H(X | Z) by entropy-of-function",
    FOUR + MAPS + "show I(f(X); g(Y)) <= I(X; Y) by data-processing",
    FOUR + MAPS + "show H(X, f(X)) = H(X) by entropy-chain-rule",
    FOUR + MAPS + "show H(Y | X) <= H(Y | f(X)) by conditioning-reduces-entropy",
    APART + "show I(X; Y) = 0 by apart",
    APART + MAPS + "show f(X) independent of g(Y) by apart",
    APART + MAPS + "show E[f(X) * g(Y)] = E[f(X)] * E[g(Y)] by apart",
    APART + "let a: in x && let b: in y && show P(X = a, Y = b) = P(X = a) * P(Y = b) by apart",
    REALS + "show E[X * Y] = E[X] * E[Y] by apart",
    REALS + "show E[(X + Y)^2] = E[X^2] + 2 * E[X] * E[Y] + E[Y^2] by apart",
    REALS + "let t: real && show E[exp(t * (X + Y))] = E[exp(t * X)] * E[exp(t * Y)] by apart",
    REALS + "show H(X + Y | X) = H(Y) by apart",
    "let X, Z: random real && define Y := X + Z && show H(Y | X) = H(Z | X) by definition",
    "let X: random && let Y: random in x && assume same: P(X = x) = P(Y = x) && show H(X) = H(Y) by same",
    "let X: random && let p: pmf && assume law: P(X = x) = p(x) && show H(X) = H(p) by law",
    RUNS + "let p: pmf && assume law: for all i in 1..n: for all x: P(X[i] = x) = p(x) && "
    "show sum[i = 1..n] H(X[i]) = n * H(p) by law",
    BIT + "assume bias: P(B = 1) = t && show H(B) = h(t) by bias",
    FOUR + "assume chain: X -> Y -> Z && show I(X; Y | Z) <= I(X; Y) by data-processing",
    CHAIN + "show H(Z | X, Y) = H(Z | Y) by chain, markov-chain",
    FOUR + "show H(X | Y) <= log(size(x)) by entropy-maximum",
    REALS + "show H(X + Y, X - Y) = H(X, Y) by entropy-of-function",
    "let X, Y, Z: random real && assume apart: X, Y, Z independent && show X -> X + Y -> X + Y + Z by apart",
    BIT + "assume fair: P(B = 1) = 1/2 && show H(B) = 1 by fair, definition",
    BIT + "show H(B) = h(P(B = 1)) by definition",
    BIT + "show P(B = 0) = 1 - P(B = 1) by algebra",
    BIT + "assume P(B = 1) < 1 && show log(P(B = 0)) <= 0 by monotone",
    RUNS + "show I(M; Y[1..n]) = sum[i = 1..n] I(M; Y[i] | Y[1..i-1]) by mi-chain-rule",
    RUNS + "show I(X[1..n]; M | Z) = sum[i = 1..n] I(X[i]; M | X[1..i-1], Z) by mi-chain-rule",
    RUNS + "assume fresh: for all i in 1..n: X[1..n], Y[1..i-1] -> X[i] -> Y[i] && "
    "show H(Y[1..n] | X[1..n]) = sum[i = 1..n] H(Y[i] | X[i]) by entropy-chain-rule, fresh",
    RUNS + "show sum[i = 1..n] H(Y[i] | X[1..n]) <= sum[i = 1..n] H(Y[i] | X[i]) by conditioning-reduces-entropy",
    RUNS + "show H(X[1..n+1]) = H(X[1..n]) + H(X[n+1] | X[1..n]) by entropy-chain-rule",
    RUNS + "assume chain: M -> X[1..n] -> Y[1..n] -> Z && show I(M; Z)/n <= I(X[1..n]; Y[1..n])/n by data-processing",
    "let X: random && let Y: random in x && assume size(x) >= 2 && "
    "show I(X; Y) >= H(X) - 1 - P(X != Y) * log(size(x)) by fano",
    PMFS + "assume p << q && show sqrt(D(p || q)/2) >= 0 by nonneg",
    PMFS + "assume p << q && show H(p) + D(p || q) >= H(p) by nonneg",
    "let X: random real && let a: positive && show P(abs(X) >= a) = P(X^2 >= a^2) by monotone",
    "let X: random real && let a: real && show P(X >= a) = P(2^X >= 2^a) by monotone",
    "let X: random real && let a: positive && show P(X >= a) <= P(X^2 >= a^2) by monotone",
    "let X: random positive && let a: real && show P(log(X) >= a) = P(X >= 2^a) by monotone",
    "let X: random real && let a: positive && show P(X^4 >= a^4) <= E[X^4]/a^4 by markov-chebyshev",
    "let X: random real && let a: positive && show P(abs(X) >= a) <= E[X^2]/a^2 by markov-chebyshev",
    "let X: random real && let a: positive && show P(abs(X) > a) <= E[abs(X)]/a by markov-chebyshev",
    "let X: random real && let a, t: positive && show P(X >= a) <= exp(-t * a) * E[exp(t * X)] by markov-chebyshev",
    REALS + "let a: positive && show P(abs(X + Y - E[X + Y]) >= a) <= E[(X + Y - E[X + Y])^2]/a^2 by markov-chebyshev",
    "let X: random && " + PMFS + "assume q(x) > 0 && let a: positive && "
    "show P(log(p(X)/q(X) + 1) >= a) <= E[log(p(X)/q(X) + 1)]/a by markov-chebyshev",
    "let X: random positive && show E[log(X)] <= log(E[X]) by jensen",
    "let a, b: positive && assume small: a <= b && show log(a + 1) <= log(b + 1) by monotone",
    "let X: random && let k: positive && assume size(x) <= k && show H(X) <= log(k) by entropy-maximum",
]

REFUSED = [
    TERNARY + "show prefixcode(c) by source-coding-lower-bound",
    FADING + "assume less: R <= C && show R <= C by limit-laws.order, less",
    FADING + "show lim[n] u[n] = 0 by limit-laws.constant, small",
    FOUR + "show if not (X -> Y -> Z) then I(X; Z) <= I(X; Y) by data-processing",
    FOUR + "show not (X -> Y -> Z) by data-processing",
    FOUR + "show (if X -> Y -> Z then H(X) >= 0) and I(X; Z) <= I(X; Y) by data-processing",
    # False.
    STEADY + "show H(X[n+1] | X[1..n]) >= H(X[n] | X[1..n-1]) by conditioning reduces entropy, st",
    FULL + "show sum[x] p(x) * log(q(x)/p(x)) >= 0 by gibbs",
    "show h(1/4) <= 0.81 by arithmetic",
    PMFS + "show H((p + 2 * q)/3) >= (2 * H(p) + H(q))/3 by entropy-concave",
    STEADY + "show H(X[1], X[3]) = H(X[1], X[2]) by st",
    STEADY + "show H(Y[2]) = H(Y[1]) by st",
    STEADY + "show H(X[2] | X[1]) = H(X[2]) by st",
    FOUR + "assume little: H(X | Y) <= 1 && show I(X; Y) = H(X) by little",
    FOUR + "show H(X) >= max(H(X | Y), H(Y)) by conditioning-reduces-entropy",
    BIT + "assume bent: P(B = 1) = 1/3 && show H(B) = 1 by bent",
    POSITIVE + "show E[sqrt(X)] >= sqrt(E[X]) by jensen",
    CHAIN + "show Y -> X -> W by chain",
    CHAIN + "show X -> W -> Y by chain",
    CHAIN + "show I(X; Z) <= I(X; W) by chain, data-processing",
    CHAIN + "show H(Z | X, Y, W) = H(Z | Y) by chain",
    APART + "show I(X; Y | Z) = 0 by apart",
    APART + "show I(X; Z | Y) <= I(X; Z) by mi-chain-rule, apart",
    FOUR + "assume apart: X, Y, Z pairwise independent && show X, Y independent of Z by apart",
    FOUR + MAPS + "show H(Y | X) = H(Y | f(X)) by conditioning-reduces-entropy",
    REALS + "show E[X * X] = E[X] * E[X] by apart",
    RUNS + "assume chain: for all i in 2..n: M -> X[i] -> Y[i] && show M -> X[1] -> Y[1] by chain",
    # True, for some other reason.
    STEADY + "show H(X[n+1] | X[1..n]) <= H(X[n] | X[1..n-1]) by conditioning reduces entropy",
    FULL + "show D(p || q) = -H(p) - sum[x] p(x) * log(q(x)) by gibbs",
    FULL + "show -sum[x] p(x) * log(q(x)) >= H(p) by algebra",
    FOUR + "show H(X | Y) <= H(X) by independence",
    FOUR + "show H(X | Y) <= H(X) by the Markov property",
    STEADY + "show H(X[2]) = H(X[1]) by algebra",
    STEADY + "show H(X[2] | X[1]) <= H(X[1]) by st",
    FOUR + "show H(X | Y) <= H(X) by algebra",
    FOUR + "show H(X | Y) <= H(X) by nonneg",
    FOUR + "show H(X | Y) <= H(X) by logic",
    FOUR + "show H(X | Y) <= H(X) by entropy-chain-rule",
    FOUR + "show H(X | Y) <= H(X) by fano",
    FOUR + "show H(X | Y) <= H(X) by markov-chain",
    FOUR + "show H(X | Y) <= H(X) by entropy-maximum",
    FOUR + "show H(X | Y) <= H(X) by log-inequality",
    FOUR + "show H(X, Y) = H(X) + H(Y | X) by algebra",
    FOUR + "show H(X, Y) = H(X) + H(Y | X) by data-processing",
    FOUR + "show H(X, Y) = H(X) + H(Y | X) by subadditivity",
    FOUR + "show H(X, Y) <= H(X) + H(Y) by data-processing",
    FOUR + "show I(X; Y) >= 0 by algebra",
    FOUR + "show I(X; Y) = I(Y; X) by log-inequality",
    FOUR + "assume apart: Z independent of W && show H(X | Y) <= H(X) by apart",
    CHAIN + "show I(X; Z) <= I(X; Y) by algebra",
    CHAIN + "show I(X; Z) <= I(X; Y) by chain",
    CHAIN + "show I(X; W) <= I(X; Y) by data-processing, log-inequality",
    CHAIN + "show Y -> Z -> W by algebra",
    CHAIN + "show Y -> Z -> W by gibbs",
    APART + "show H(X | Y) = H(X) by algebra",
    PMFS + "show D(p || q) >= 0 by nonneg",
    PMFS + "show D(p || q) >= 0 by algebra",
    # A whole exercise.
    FOUR + "show H(X | Z) <= H(X | Y) + H(Y | Z) by conditioning-reduces-entropy",
    FOUR + "show 2 * H(X, Y, Z) <= H(X, Y) + H(Y, Z) + H(X, Z) by subadditivity",
    CHAIN + "show I(X; Z) + I(Y; W) <= I(X; W) + I(Y; Z) by chain",
]

# A step that stands, and a part of it with what makes the step false, or its reason no reason, in its place.
TWINS = [
    (
        FADING + "let v[n]: real && assume near: for all n in positive integer: abs(v[n] - C) <= u[n] && "
        "show lim[n] v[n] = C by the squeeze theorem, near, small",
        "v[n] = C",
        "v[n] = R",
    ),
    (IID + "show 1/n * H(X[1..n]) = 1/n * n * H(p) by src", "1/n * n", "1/n * 2 * n"),
    (IID + "show H(X[1..n])/n = H(X[1]) by src", "by src", "by gibbs"),
    (RUNS + "let R: real && assume r: H(M) = n * R && show R <= H(M, Z)/n by r, entropy-chain-rule", "<=", ">="),
    (STEADY + "show H(X[1], X[3]) = H(X[2], X[4]) by st", "X[4]", "X[5]"),
    (STEADY + "show H(X[1], X[3]) = H(X[2], X[4]) by st", "by st", "by algebra"),
    (STEADY + "show H(X[1], X[3]) = H(X[2], X[4]) by st", "X[2], X[4]", "X[0], X[2]"),
    (STEADY + "show I(X[1]; X[n]) = I(X[2]; X[n+1]) by stationarity", "n+1", "n+2"),
    (STEADY + "show H(X[5], X[2], X[3]) = H(X[1], X[2], X[4]) by st", "X[3]", "X[4]"),
    (STEADY + "show H(X[n+1..2n]) = H(X[1..n]) by st", "n+1..", "n.."),
    (STEADY + "show sum[i = 1..n] H(X[i+2] | X[i]) = n * H(X[3] | X[1]) by st", "i+2", "i+1"),
    (STEADY + "show H(X[4] | X[1], X[2]) <= H(X[3] | X[1]) by conditioning reduces entropy, st", "<=", ">="),
    (STEADY + "show H(X[1..2n]) <= 2 * H(X[1..n]) by subadditivity, st", "2n", "3n"),
    (TIMES + "show I(X[j]; X[j+n]) = I(X[k]; X[k+n]) by st", "k+n", "k+j"),
    (TIMES + "show I(X[j]; X[k]) = I(X[j+1]; X[k+1]) by st", "j+1", "j"),
    (CODE + "show sum[x] 2^(-len(c(x))) <= 1 by McMillan", "<= 1", "< 1"),
    (CODE + "show sum[x] 2^(-len(c(x))) <= 1 by Kraft-McMillan", "prefixcode", "injection"),
    (WORDS + "assume uniquelydecodable(c) && show sum[x] 2^(-len(c(x))) <= 1 by Kraft", "0..1", "0..2"),
    (WORDS + "show if sum[x] 2^(-len(c(x))) > 1 then not prefixcode(c) by mcmillan", "> 1", ">= 1"),
    (
        CODE + "assume for all x: len(c(x)) >= 1 && show exists b(x) in words(0..1): prefixcode(b) and "
        "for all x: len(b(x)) = len(c(x)) by mcmillan.replacement(c := c, r := 2)",
        "= len(c(x))",
        "< len(c(x))",
    ),
    (FOUR + "show 2^H(X) <= size(x) by entropy-maximum", "<=", ">="),
    (FOUR + "show 2^H(X) <= size(x) by entropy-maximum", "2^", "3^"),
    (PMFS + "show 2^(-H(p)) >= 1/size(x) by entropy-maximum", ">=", "<="),
    (FOUR + "show 2^H(X, Y) <= 2^H(X) * 2^H(Y) by subadditivity", "*", "+"),
    (FOUR + "show 3^H(X | Y) <= 3^H(X) by conditioning reduces entropy", "3^", "(1/3)^"),
    (FOUR + "show 2^H(X | Y) <= 2^H(X) by conditioning reduces entropy", "conditioning reduces entropy", "fano"),
    (CHAIN + "show 2^I(X; W) <= 2^I(Y; Z) by data-processing", "<=", ">="),
    (FULL + "show 2^(-D(p || q)) <= 1 by gibbs", "gibbs", "algebra"),
    (PMFS + "show H(p) <= log(sum[x: p(x) > 0] 1) by Jensen", "<=", ">="),
    (PMFS + "show -sum[x: p(x) > 0] p(x) * log(p(x)) <= log(sum[x: p(x) > 0] 1) by Jensen", "> 0", "> 1/2"),
    (COVERED + "show -D(p || q) <= log(sum[x: p(x) > 0] p(x) * q(x)/p(x)) by Jensen", "<=", ">="),
    (COVERED + "show sum[x: p(x) > 0] p(x) * log(p(x)/q(x)) >= -log(sum[x: p(x) > 0] q(x)) by Jensen", ">=", "<="),
    (TERNARY + "show meanlength(p, c) >= H(p)/log(3) by source-coding-lower-bound", "log(3)", "log(2)"),
    (TERNARY + "show log(3) * meanlength(p, c) >= H(p) by source-coding-lower-bound", "prefixcode", "injection"),
    (CHANNEL + "show capacity(W) <= a - b by capacity.at_most, each", "(W) <=", "(W) <"),
    (CHANNEL + "show a - b >= capacity(W) by capacity, each", "W) <= a", "W) >= a"),
    (FLAT + "show lim[k] H(X[1..k])/k = H(p) by limit-laws.constant, each", "H(p) by", "2 * H(p) by"),
    (FLAT + "show lim[k] H(X[1..k])/k = H(p) by limit-laws.constant, each", "constant", "reciprocal"),
    (FADING + "show lim[n] R * u[n] = 0 by limit-laws.multiple, small", "0 by", "R by"),
    (FADING + "show lim[n] u[n] * R = 0 by limit-laws, small", "u[n] = 0", "u[n] = 1"),
    (FADING + "show lim[n] (C + u[n]) = C by limit-laws.sum, small", "= C by", "= 0 by"),
    (ABOVE + "show R <= C by limit-laws.order, bound, c", "R <= C by", "R < C by"),
    (ABOVE + "show C >= R by limit-laws, bound, c", "R <= C +", "R >= C +"),
    (ABOVE + "show R <= C by limit-laws.order, bound, c", "order", "unique"),
]


@pytest.mark.parametrize(("proof", "right", "wrong"), TWINS)
def test_a_step_stands_and_its_faulty_twin_does_not(proof, right, wrong):
    assert not problems(proof)
    assert problems(proof.replace(right, wrong))


@pytest.mark.parametrize("proof", ACCEPTED)
def test_a_step_that_a_marker_would_allow_stands(proof):
    assert not problems(proof)


@pytest.mark.parametrize("proof", REFUSED)
def test_a_false_step_or_a_reason_beside_the_point_is_refused(proof):
    assert problems(proof)
