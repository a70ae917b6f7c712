"""Where a subscript, an exponent, a divisor or an event may end in two places, the term is refused."""

import pytest

from tests.proofs.inline import fenced, refusal_of, site

SETTING = (
    "let X, Y, U[i]: random && let A, B: random in 0..1 && let S, T: random real && let F: random in 1..6 && "
    "let n, k, m, r, N, K: positive integer && let i, j: index in 1..n && let c, d, t, alpha: real && "
    "let p, q: pmf && let l[i], w[i], Q[i, j]: positive && let L(x): natural && let f(t in real): real && show "
)

# What is refused, what the refusal says, and what is read in its place.
TERMS = [
    *((term, "X_{n+1}", "l_i + 1") for term in ("l_n+1", "l_k-2", "2^{l_k-1}", "l_i-j", "l_n+1/l_n")),
    *((term, "one pair of brackets", "Q[i, j]") for term in ("Q[i](j)", "Q_i(j)")),
    ("max[x] p(x) * log(max[x] p(x))", "may not fall under", "(max[x] p(x)) * log(max[x] p(x))"),
    *((term, "2^(3 n)", "(1-c)^2 n") for term in (
        "(1-c)^2n", "c^2k", "c^2r", "c^-2N", "(1-c)^2(n-1)", "d * c^2n", "1/2 c^2n",
    )),
    *((term, "a^(n - k)", "c^(n + 1)") for term in (
        "1-c^n+1", "2^n+1", "(1-c)^n-1", "n c^n-1", "c * (1-c)^k-1", "1/2^n-1", "2^-n-1", "2^-L(x)+1", "c^N-K",
        "(n+1)^size(x)-1", "c/r-1", "1/i+1", "c/N-K", r"c/|\mathcal{X}|-1", "1/alpha-1*log(c)", r"1/\alpha-1 \log c",
        "c/1-(d + t)",
    )),
    *((term, "1-a/a", "(1 - c)/c") for term in ("1-c/c", "1-p(x)/p(x)", "1+c/c*d", "n-1/n", "n-k/n", "k+1/N")),
    *((term, "exponent in brackets", "e^(-2 n c^2)") for term in ("e^-2 n c^2", "e^-(n c^2)/3", "e^-(c + d) t")),
    *((term, "whole argument", "log(2 pi e) * c") for term in ("log(2 pi e)(c + d)", r"\log(2\pi e)\alpha^2")),
    ("1-c * log(1-c)", "(1 - a) * b", "(1-c) * log(1-c)"),
    *((term, "in braces", r"\binom{n}{k-1}") for term in (r"\binom n k-1", r"\frac 1 n+1")),
    ("prod[i] 1 - c", "prod[i] (1 - a)", "prod[i] (1 - c)"),
    ("prod[i] l[i] / c", "may not fall under", "(prod[i] l[i]) / c"),
    *((term, "variance", "E[(S - E[S])^2]") for term in ("E[S - E[S]]^2", "E[(S - E(S))]^2")),
    *((term, "nothing here is random", "sum[i] E[l[i]]") for term in ("E[l_i]", "E[l]", "P(l[i] > 1)")),
    ("E[log(p(X)/q)]", "E[q(X)]", "E[log(p(X)/q(X))]"),
    *((term, "X | Y", "P(X = x | Y)") for term in (
        "P(X = x / Y)", "P(X / Y = y)", "P(A / B = 1)", "P(A = 1/B)", "E[S/Y]", "H(X + A/Y)",
    )),
    *((term, "second event", "P(S > (c/T) > d)") for term in ("P(S > c / S > d)", "P(S > c + t / S > t)")),
    *((rf"H(U_{{2k{odd}}}, \dots, U_{{2n{odd}}})", "may skip", r"H(U_{2k+1}, \dots, U_{2n})") for odd in ("", "+1")),
    ("H(A^3)", "block or a power", "H(S^2)"),
    *((term, "Z[1..3]", "H(U[1 - n])") for term in ("H(U_{1-n})", "H(U[1-N])")),
]  # fmt: skip
CLAIMS = [
    *((f"{refused} >= 0", remedy, f"{accepted} >= 0") for refused, remedy, accepted in TERMS),
    ("H(S) <= log(abs(S))", "size of an alphabet", "E[log(abs(S))] <= H(S)"),
    ("H(P(x | y)) > 0", "averaged over y", "H(P(x | y)) >= 0"),
    ("0 < c < 1, f(c) > 0", "claimed for all", "if 0 < c < 1 then f(c) > 0"),
    ("ln(t) <= t - 1    [t > 0]", "reason or an indicator", "f(t) <= (t - 1) [t > 0]"),
    *((f"lim[t -> {point}] f(t) = 0", "both sides", "lim[t -> 0] f(t) = 0") for point in ("+0", "-0", "1-0", "c + 0")),
]


def read(claim):
    return site().read(fenced(SETTING + claim))


@pytest.mark.parametrize(("refused", "remedy", "accepted"), CLAIMS)
def test_the_doubtful_is_refused_and_the_remedy_is_read(refused, remedy, accepted):
    assert remedy in refusal_of(read, "{}", refused, accepted)


@pytest.mark.parametrize(
    "term",
    [
        "2^n-1", "3 * (2^n-1)", "2*2^n-1", "(c^n-1)/(c-1)", "(1+c)^n-1", "2^size(x)-1", "e^t-1-t", "1-e^-t", "10^-3 n",
        "2^-(n + 1) c", "c^2d", "3c^2(1-c)", r"\alpha^2p(x)", "c^2+2c+1", "1/2+1*1/4", "1/t-1", "t+1/t", "d/c-1",
        "1-k/n", "k/n-c", "n+1/2", "1-1/n", "1/n-1/(n+1)", "q(x)/p(x)-1", "w_i/l_i-1", "l_i+1/n", "l_i+2w_i", "l_{i}+1",
        "2^{l_i-m}", "l_i-l_j", r"1-c\cdot d", "l[n-1] * c", "1e-3 * c", r"\sqrt2-1", r"\frac1n+1", "log(e)(t - 1)",
        "prod[i] l[i]/c", "prod[i] l[i] / w[i]", "E[S - E[T]]^2", "E[S/F]", "E[1/X]", "E[S/T]", "E[c]", "H(U[1-i])",
        r"\sum_i 2^{-l_i-1}", r"\sum_i w_i \cdot (l_i+1)", "sum[i] (w_i-1)^2",
    ],
)  # fmt: skip
def test_what_is_ordinarily_written_is_read(term):
    assert read(term + " >= 0")
