"""A free index means "for all". Where one value, some value or a number may be meant, it is refused."""

import pytest

from tests.proofs.inline import fenced, refusal_of, site

SETTING = (
    "let X, Y, U[i]: random && let S[i]: random real && let n: positive integer && let i, j: index in 1..n && "
    "let V: random in x^n && let p, q, W(y | x): pmf && let f(x): in y && let g(y): in x && let l[i], c(i, j): real && "
    "let t: index in real && let a: real && let x0: in x && define T[i] := S[i]^2 && "
    "define J(X, Y) := I(X; Y) && "
)
ASSUMING = SETTING + "assume {} && show 0 = 0"
SHOWING = SETTING + "show {}"

# The proof with a gap, what is refused there, what the refusal says, and what is read in its place.
CASES = [
    *((ASSUMING, claim, "supposed of every", f"for all x, y, x', i, j, t: {claim}") for claim in (
        "y = f(x)", "y = f(X)", "X = x", "t > H(X)", "p(x) = 1", "W(y | x) = 1", "P(x) = 1", "P(X = x) = 1",
        "P(Y = f(x)) = 1", "l[i] >= l[j]", "p(x) > p(x')", "for all x1: p(x) >= p(x1)", "p(x) = max[x1] p(x1)",
        "a > 0 and f(x) = y",
    )),
    *((SHOWING, f"if H(X) = 0 then {claim}", "claimed of every x", f"if H(X) = 0 then exists x: {claim}")
      for claim in ("p(x) = 1", "P(X = x) = 1")),
    *(("let M: random in 1..6 && show H(M) <= {}", f"log({name})", f"{name} may be the size", "log(6)")
      for name in "mM"),
    (ASSUMING, "X = g(Y) + y", "write Y", "X = g(Y) + Y"),
    (ASSUMING, "Y = f(x)", "write X", "Y = f(X)"),
    *((ASSUMING, claim, "equal indices", f"if i != j then {claim}") for claim in (
        "I(U[i]; U[j]) = 0", "H(U[i] | U[j]) = H(U[i])", "E[S[i] * S[j]] = E[S[i]] * E[S[j]]", "U[i] -> Y -> U[j]",
        "P(U[i] = U[j]) <= 1/2", "l[i] != l[j]", "T[i] independent of T[j]", "V[i] independent of V[j]",
        "J(U[i], U[j]) = 0",
    )),
    (SETTING + "{}", "assume f(x) = f(x') && show x = x'", "one claim", "show if f(x) = f(x') then x = x'"),
    *((lines, claim, "exists x:", f"exists x, y: {claim}") for lines in (ASSUMING, SHOWING) for claim in (
        "P(x, y) != P(x) * P(y)", "p(x) != q(x)", "p(x) != 1/size(x)",
    )),
    *((SETTING + "show H(X) <= {}", bound, "size(x)", "log(size(x))")
      for bound in ("log(x)", "log(X)", "1 + log(x - 1)")),
    ("let p(n): pmf && show 2^H(p) <= {}", "n", "size of an alphabet", "size(n)"),
    *((f"{name} && let a: real && show {{}} > 0", term, "may be the number", "exp(a)")
      for name in ("let e(x): real", "let p: pmf && define e(x) := 1 - p(x)", "let w(v, e): real")
      for term in ("e^a", "log(e)")),
    ("let E: random in 0..1 && show lim[n] (1 + 1/n)^n = {}", "e", "may be the number", "exp(1)"),
    ("let a: real && show h(a) >= 0 && definition mine && define {}(t) := t^2", "h", "define yours first", "g"),
]  # fmt: skip


def read(lines):
    return site().read(fenced(lines))


@pytest.mark.parametrize(("lines", "refused", "message", "remedy"), CASES)
def test_a_second_reading_is_refused_and_its_remedy_is_read(lines, refused, message, remedy):
    assert message in refusal_of(read, lines, refused, remedy)


@pytest.mark.parametrize(
    "claim",
    [
        "g(f(x)) = x", "p(x) = p(x')", "p(x) > 0", "q(x) != 0", "p(x) != 1", "p(x0) = 1", "p(x0) != q(x0)", "f(x) != x",
        "p(x0) >= p(x)", "p(x) <= max[x1] p(x1)", "W(f(x) | x) = 1", "P(Y = f(x) | X = x) = 1", "P(S[i] >= 0) = 1",
        "P(S[i] = 0) = 1", "H(U[i]) = H(U[j])", "P(U[i] = x) = P(U[j] = x)", "E[S[i] * S[j]] = c(i, j)", "X = x0",
        "l[i] <= l[j] + 1", "c(i, j) = c(j, i)", "S[i] = l[i]", "U[i] independent of S[j]", "if H(X) = 0 then X = E[X]",
        "if p(x) != q(x) then p(x) + q(x) > 0", "H(X) >= -P(x) * log(P(x))", "H(Y | X = x) <= 1",
    ],
)  # fmt: skip
def test_what_is_meant_of_every_value_is_read(claim):
    assert read(ASSUMING.replace("{}", claim))
