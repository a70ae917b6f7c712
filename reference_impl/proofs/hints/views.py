"""Suggestions of how to see a comparison term by term. Nothing here is trusted: a poor view only fails to help."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reference_impl.proofs.kernel import binders
from reference_impl.proofs.kernel.definitions import OF_PMFS, unfolded
from reference_impl.proofs.kernel.indexing import Values
from reference_impl.proofs.kernel.lowering import Lowering
from reference_impl.proofs.kernel.ring import CONFINING, ONE, ZERO, Atom, Poly, factor, power, product, total
from reference_impl.proofs.kernel.signs import ANY, NEG, NIL, NONNEG, NONPOS, POS
from reference_impl.proofs.tree import COMPARISONS, CONNECTIVES, TRUE, Node, meaning, node

WANTED = {"eq": NIL, "ne": ANY, "le": NONNEG, "lt": POS, "ge": NONPOS, "gt": NEG}  # of right − left


class Part(NamedTuple):
    """The sum of `body` over the variables, of which there may be none."""

    variables: tuple[Atom, ...]
    body: Poly


class View(NamedTuple):
    """A quantity as a sum of parts, and the sign that it would help to show: ANY if it is only a given."""

    parts: tuple[Part, ...]
    wanted: int

    def groups(self) -> list[Part]:
        """The parts over the same variables, put together; and with the other parts brought under a mean."""
        bodies: dict[tuple[Atom, ...], Poly] = {}
        for variables, body in self.parts:
            key = tuple(sorted(variables, key=lambda v: v.key))
            bodies[key] = bodies.get(key, ZERO) + body
        groups = [Part(variables, body) for variables, body in bodies.items() if variables and body.terms]
        for variables, body in list(groups):
            rest = total(binders.summed(*part) for part in bodies.items() if part[0] != variables)
            ranges = product(tuple(each for each in factor(body)[1] if each[0].kind in CONFINING))
            masses = [a.poly * ranges for a, _ in factor(body)[1] if a.kind in ("app", "sum")]
            pmfs = [m for m in masses if binders.is_confined(variables, m) and binders.summed(variables, m) == ONE]
            groups += [Part(variables, body + pmf * rest) for pmf in pmfs[:1] if rest.terms]
        return groups


def as_written(claim: Node, lower: Lowering, is_goal: bool) -> Iterator[View]:
    """The comparisons in a claim, with their sums as the author wrote them."""
    claim = meaning(claim)
    if claim.op in COMPARISONS and "tuple" not in (meaning(side).op for side in claim.args):
        difference = node("sub", claim.args[1], claim.args[0])
        for parts in dict.fromkeys(tuple(_spread(difference, lower, (), depth)) for depth in (9, 1, 2)):
            yield View(parts, WANTED[claim.op] if is_goal else ANY)
    elif claim.op in CONNECTIVES:
        for part in claim.args:
            yield from as_written(part, lower, is_goal)


def _spread(tree: Node, lower: Lowering, values: Values, depth: int) -> list[Part]:
    plain = meaning(tree)
    op, args = plain.op, plain.args
    is_mass = tree.op == "form" and tree.name.split(":")[0] in ("mass", "marginal", "size")
    if lower.unfold and op in (*OF_PMFS, "H", "I"):
        return _spread(unfolded(plain), lower, values, depth)
    if op in ("add", "sub", "neg") and plain.size < 3000:
        signs = {"add": (1, 1), "sub": (1, -1), "neg": (-1,)}[op]
        return [
            part
            for arg, s in zip(args, signs, strict=True)
            for part in _times(_spread(arg, lower, values, depth), ONE * s)
        ]
    if op == "sum" and depth and not (is_mass and (values or "size" in tree.name)):
        indices = args[0].args
        if len(indices) > depth:  # open only the first of its indices
            args = (
                node("bind", *indices[:depth]),
                TRUE,
                node("sum", node("bind", *indices[depth:]), *args[1:]),
            )
        return [
            Part((*variables, *inner), confine * lower(node("ind", args[1]), known) * body)
            for variables, confine, known in lower.choices(args[0].args, values, summing=True)
            for inner, body in _spread(args[2], lower, known, depth - len(args[0].args))
        ]
    if op in ("mul", "div") and not (is_mass and values):
        for summed, other in [(1, 0), (0, 1)][op == "div" :]:
            parts = _spread(args[summed], lower, values, depth)
            if any(part.variables for part in parts):
                return _times(parts, power(lower(args[other], values), -1 if op == "div" else 1))
    return [Part((), lower(plain, values))]


def _times(parts: Iterable[Part], weight: Poly) -> list[Part]:
    return [Part(variables, body * weight) for variables, body in parts]


def opened(poly: Poly, wanted: int) -> View:
    """A polynomial with the tallest sum of each term opened."""
    parts = []
    for monomial, c in poly.terms.items():
        sums = [a for a, exponent in monomial if a.kind == "sum" and exponent == 1]
        if not sums:
            parts.append(Part((), Poly({monomial: c})))
            continue
        tallest = max(sums, key=lambda a: (a.height, len(a.parts)))
        variables, (body,) = binders.opened(tallest, poly.free)
        parts.append(Part(variables, body * product(tuple(each for each in monomial if each[0] is not tallest)) * c))
    return View(tuple(parts), wanted)
