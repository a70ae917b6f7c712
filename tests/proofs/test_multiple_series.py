"""The kernel has no multiple series, however one arises, and keeps what only looks like one."""

import pytest

from reference_impl.proofs.kernel import binders, sorts
from reference_impl.proofs.kernel.definitions import MultipleSeries
from reference_impl.proofs.kernel.functions import ln
from tests.proofs.inline import problems

NAMES = (
    "let j, k: index in natural && let m: index in positive integer && let x: index in real line && let n: natural && "
    "let p(k), W(j | k), r(j, k), V(k | u): pmf && let a(j, k), f(x, k), g(u, k), w(u): nonneg && "
)
CITED = (
    "theorem cited && let y, z: index in continuum && let b(y), c(y, z): nonneg && "
    "show single: int[y] b(y) >= 0 by nonneg && show double: int[y, z] c(y, z) >= 0 by nonneg && theorem use && "
)


@pytest.mark.parametrize(
    "rest",
    [
        "show sum[j, k] r(j, k) = 1 by total",
        "show sum[k] sum[j] p(k) * W(j | k) = 1 by total",
        "show sum[m] int[x] f(x, m) >= 0 by nonneg",
        "show int[x] ln(1 + sum[k] f(x, k)) >= 0 by nonneg",
        "show H(r) < inf by definition",
        "show sum[k] p(k) * H[j](W(j | k)) exists by definition",
        "show sum[k] sum[i = 0..k] sum[j] a(j, i) >= 0 by nonneg",
        "assume sum[j, k] a(j, k) exists && show 0 = 0 by algebra",
        "define A(k) := sum[j] a(j, k) && show sum[k] A(k) >= 0 by nonneg",
        "show exists h(k) in real: sum[k] p(k) * h(k) = 1 by taking(h(k) := sum[j] W(j | k))",
        "show sum[k] p(k) >= 0 by cited.single(y := k, b(k) := sum[j] p(k) * W(j | k))",
        "show sum[k] p(k) >= 0 by cited.double(c := r)",
        "show sum[k] p(k) >= 0 by cited.single(b := r)",
    ],
)
def test_a_multiple_series_is_refused(rest):
    assert "multiple series are not supported" in str(problems(CITED + NAMES + rest, ""))


@pytest.mark.parametrize("outer", [lambda inner: inner, ln], ids=["as a factor", "in a logarithm"])
def test_the_normal_form_builds_none(outer):
    j, k = sorts.fresh([sorts.SERIES["natural"]] * 2, frozenset())
    inner = binders.summed([j], ln(j.poly + k.poly + 1))
    with pytest.raises(MultipleSeries):
        binders.summed([k], outer(inner))


@pytest.mark.parametrize(
    "rest",
    [
        "show sum[k] sum[u] w(u) * V(k | u) = sum[u] w(u) by total",
        "show sum[u] sum[k] g(u, k) = sum[k] sum[u] g(u, k) by algebra",
        "show (sum[j] p(j)) * (sum[k] k/2^k) = 2 by algebra",
        "show sum[k] p(k) * (sum[j] a(j, 0)) = sum[j] a(j, 0) by algebra",
        "show sum[u] (1 + sum[k] g(u, k))^2 = sum[u] (1 + (sum[k] g(u, k)) * (2 + sum[j] g(u, j))) by algebra",
        "show sum[u, k] V(k | u) * (sum[j] g(u, j)) = sum[u] sum[j] g(u, j) by algebra",
        "show sum[i = 1..n] (sum[k] a(i, k)) * (int[x] f(x, i)) >= 0 by nonneg",
        "let s(u): real && assume h: s(u) <= w(u) && "
        "show sum[u, k] V(k | u) * s(u) * (sum[j] g(u, j)) <= sum[u, k] V(k | u) * w(u) * sum[j] g(u, j) by h",
        "let s(k): real && assume h: s(k) = sum[j] a(j, k) && show sum[k] s(k) >= 0 by h",
    ],
)
def test_separate_series_and_finite_sums_are_not(rest):
    assert problems(NAMES + rest, "") == []


def test_a_search_does_not_open_two_separate_series_at_once():
    (problem,) = problems(NAMES + "show sum[u, k] g(u, k) * (sum[j] g(u, j)) >= 1 by nonneg", "")
    assert "does not follow" in problem
