"""The integrals and series that the kernel can work out: a polynomial times an exponential.

On the real line the integrand may be given piece by piece, with indicators and absolute values of linear functions.
A value is returned only if the integral converges absolutely, and the facts show that it does.
"""

from __future__ import annotations

from math import comb, perm

from reference_impl.proofs.kernel import binders, functions, sorts
from reference_impl.proofs.kernel.facts import Facts
from reference_impl.proofs.kernel.logic import literal
from reference_impl.proofs.kernel.ring import ONE, ZERO, Atom, Poly, factor, multiplied, power, product, total
from reference_impl.proofs.kernel.signs import POS
from reference_impl.proofs.kernel.tidying import tidy
from reference_impl.proofs.kernel.work import WORK

HIGHEST_POWER = 12
Terms = dict[tuple[int, Poly], Poly]  # the coefficient of xⁿ·exp(b·x), by n and b


def value(x: Atom, body: Poly, facts: Facts) -> Poly | None:
    """The integral of the body over all x, if it is of a known shape."""
    if x.tag.domain is sorts.LINE:
        return _between(x, body, None, None, facts)
    terms = _terms(x, body) if x.tag.domain.whole else None
    if terms is None:
        return None
    ratios = {b: tidy(functions.exp(b), facts) for _, b in terms}
    if not all(_holds(">", ONE - r, facts) or _holds(">", -b, facts) for b, r in ratios.items()):
        return None
    first = 1 if x.signs == POS else 0
    return total(c * _series(n, ratios[b], first) for (n, b), c in terms.items())


def _holds(relation: str, poly: Poly, facts: Facts) -> bool:
    return facts.entails(literal(relation, poly))


def _series(n: int, r: Poly, first: int) -> Poly:
    """Σ kⁿ rᵏ from k = 0 or 1, for 0 < r < 1. Shift k by one, and expand (k + 1)ⁿ."""
    sums: list[Poly] = []
    for m in range(n + 1):
        lower = total(each * comb(m, j) for j, each in enumerate(sums))
        sums.append(((r if first else ONE * 0**m) + r * lower) * power(ONE - r, -1))
    return sums[-1]


def _slope(x: Atom, poly: Poly) -> Poly | None:
    """b, if the polynomial is a + b·x."""
    start = binders.substitute(poly, {x: ZERO})
    slope: Poly = binders.substitute(poly, {x: ONE}) - start
    return slope if poly == start + slope * x.poly else None


def _terms(x: Atom, body: Poly) -> Terms | None:
    terms: Terms = {}
    for monomial, c in body.terms.items():
        n, b = 0, ZERO
        for a, exponent in (each for each in monomial if x in each[0].free):
            if a is x and exponent in range(x.whole, HIGHEST_POWER + 1):  # x⁰ is 1 at all but one point
                n = int(exponent)
            elif a.kind == "exp" and (slope := _slope(x, a.args[0])) is not None and a.args[0] == slope * x.poly:
                b += slope * exponent
            else:
                return None
        terms[n, b] = terms.get((n, b), ZERO) + product(tuple(each for each in monomial if x not in each[0].free)) * c
    return {shape: c for shape, c in terms.items() if factor(c)[0]}


def _between(x: Atom, body: Poly, low: Poly | None, high: Poly | None, facts: Facts) -> Poly | None:
    """The integral from low up to high, where None is an infinite end."""
    WORK.spend(50)
    kinks = [a for a in body.parts if a.kind in ("pos", "delta", "abs") and x in a.free and a.free <= body.free]
    for a in sorted(kinks, key=lambda each: (len(each.parts), each.key)):
        slope = _slope(x, a.args[0])
        side = next((s for s in (1, -1) if slope is not None and _holds(">", slope * s, facts)), 0)
        if slope is None or not side:
            continue
        root = tidy(-binders.substitute(a.args[0], {x: ZERO}) * power(slope, -1), facts)
        pieces: list[tuple[Poly | None, Poly | None, int]]
        if low is not None and _holds(">=", low - root, facts):
            pieces = [(low, high, side)]
        elif high is not None and _holds(">=", root - high, facts):
            pieces = [(low, high, -side)]
        elif all(end is None or _holds(">=", (end - root) * s, facts) for end, s in ((low, -1), (high, 1))):
            pieces = [(low, root, -side), (root, high, side)]
        else:
            return None
        found = ZERO
        for start, end, sign in pieces:
            there = {"pos": ONE * int(sign > 0), "delta": ZERO, "abs": a.args[0] * sign}[a.kind]
            simpler = binders.substitute(body, {a: there})
            if a in simpler.parts or (piece := _between(x, simpler, start, end, facts)) is None:
                return None
            found += piece
        return found
    terms = _terms(x, body)
    if terms is None:
        return None
    for _, b in terms:
        is_small = all(_holds(">", b * s, facts) for end, s in ((low, 1), (high, -1)) if end is None)
        if not is_small or (b != ZERO and not _holds("!=", b, facts)):
            return None
    ends = [(end, s) for end, s in ((low, -1), (high, 1)) if end is not None]
    return total(c * _antiderivative(n, b, end) * s for (n, b), c in terms.items() for end, s in ends)


def _antiderivative(n: int, b: Poly, x: Poly) -> Poly:
    """Of xⁿ·exp(b·x), by parts."""
    if b == ZERO:
        return power(x, n + 1) * power(ONE * (n + 1), -1)
    steps = (multiplied([x] * (n - j)) * power(b, -j - 1) * ((-1) ** j * perm(n, j)) for j in range(n + 1))
    return functions.exp(b * x) * total(steps)
