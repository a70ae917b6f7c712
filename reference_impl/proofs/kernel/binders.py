"""Substitution, and the normal form of sums and other binders.

A sum is an atom whose body is one monomial, so linearity and swapping sums are ring algebra, valid on every alphabet.
Bound variables get standard names, so atoms that differ only in those names are identical.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations, groupby, permutations
from itertools import product as all_choices
from typing import Any

from reference_impl.proofs.kernel import functions, logic
from reference_impl.proofs.kernel.definitions import MultipleSeries
from reference_impl.proofs.kernel.ring import (
    CONFINING,
    ONE,
    SEALED,
    ZERO,
    Atom,
    Monomial,
    Poly,
    atom,
    each_term,
    multiplied,
    order,
    power,
    product,
    total,
)
from reference_impl.proofs.kernel.signs import ALLOWED, ANY, NIL, POS, Rational
from reference_impl.proofs.kernel.sorts import (
    COMPOUND,
    INTEGERS,
    SERIES,
    applied,
    are_multiple_series,
    domain,
    fresh,
    inner_points,
    is_point,
    keeps_sign,
    lies_in,
    needs_confining,
    outside,
    points_of,
    sort_of,
)
from reference_impl.proofs.kernel.work import TooLarge


def opened(binder: Atom, avoid: frozenset[Atom] = frozenset()) -> tuple[tuple[Atom, ...], list[Any]]:
    """New variables for a binder, and its bodies in terms of them."""
    old = binder.args[: binder.bound]
    new = fresh((v.tag.domain for v in old), avoid | binder.free)
    return new, [renamed(body, old, new) for body in binder.args[binder.bound :]]


def renamed(item: Any, old: Sequence[Atom], new: Sequence[Atom]) -> Any:
    return substitute(item, {a: b.poly for a, b in zip(old, new, strict=True) if a is not b})


def substitute(item: Any, values: dict[Atom, Poly]) -> Any:
    """Put values for atoms, in a polynomial, a proposition or another argument of an atom."""
    relevant = _relevant(values, item)
    return _substitute(item, tuple(relevant)) if relevant else item


def _relevant(values: dict[Atom, Poly], item: Poly | Atom) -> list[tuple[Atom, Poly]]:
    return [pair for pair in values.items() if pair[0] in (item.free if pair[0].kind == "var" else item.parts)]


@cache
def _substitute(item: Any, pairs: tuple[tuple[Atom, Poly], ...]) -> Any:
    values = dict(pairs)
    if isinstance(item, Poly):
        return each_term(item, lambda monomial: multiplied([_put(a, e, values) for a, e in monomial]))
    if item.kind == "witness":  # its claim keeps its variable, or it could be taken for the witness of an inner one
        body = substitute(atom("such", *item.args[0].args, bound=1), values)
        return rebuilt(item, (), [atom("exists", *body.args, name=item.args[0].name, bound=1)])
    if not item.bound:
        return rebuilt(item, (), [substitute(arg, values) for arg in item.args])
    old = item.args[: item.bound]
    avoid = item.free.union(*(each.free for pair in pairs for each in pair))
    keeps_names = item.kind in ("all", "exists", "such") and avoid.isdisjoint(old)  # a sum's form must be found afresh
    new = old if keeps_names else fresh((v.tag.domain for v in old), avoid)
    values = {a: value for a, value in pairs if a.free.isdisjoint(old)}
    values |= {a: b.poly for a, b in zip(old, new, strict=True) if a is not b}
    return rebuilt(item, new, [substitute(arg, values) for arg in item.args[item.bound :]])


def _put(a: Atom, exponent: Rational, values: dict[Atom, Poly]) -> Poly:
    if a in values and exponent % 1 == 0:
        return power(values[a], exponent)
    if not _relevant(values, a):
        return product(((a, exponent),))
    return raised(a, exponent, lambda item: substitute(item, values))


def raised(a: Atom, exponent: Rational, change: Callable[[Any], Any]) -> Poly:
    """A power of an atom, after a change to what is inside it."""
    if a.kind == "exp":
        return functions.exp(change(a.args[0]) * exponent)
    if a.kind == "abs":
        return functions.abs_power(change(a.args[0]), exponent)
    return power(change(a.args[0] if a.kind == "group" else a), exponent)


def rebuilt(old: Atom, variables: tuple[Atom, ...], args: list[Any]) -> Any:
    """An atom like `old` with other arguments, in normal form."""
    kind = old.kind
    if kind in ALLOWED:
        return logic.literal(kind, args[0])
    if kind in ("and", "or"):
        return logic.joined(kind, args)
    if kind in ("all", "exists"):
        return quantified(kind, variables, args[0], old.name)
    if kind == "witness" and is_point(old):
        raise TooLarge  # with another claim it could be another point, and "almost all" needs them to differ
    if kind in ("app", "witness"):
        return applied(kind, old.name, old.tag, *args)
    if kind in ("ln", "floor", "factorial", "delta", "pos", "within"):
        return getattr(functions, kind)(*args)
    if kind in SEALED:
        return functions.sealed(kind, args[0], old.signs)
    if kind == "among":
        return functions.indicator(kind, *args)
    if kind == "outside":
        return outside(*args)
    if kind in ("range", "set", *COMPOUND):
        return domain(kind, *args)
    if kind == "holds":
        return logic.truth(args[0])
    if kind == "sum":
        return resummed(variables, _unsplit(variables, args[0]))
    if kind == "list":
        return listed(variables[0], args)
    if kind in ("fun", "such"):
        return bind(kind, variables, *args)
    if kind == "run":
        return atom(kind, *args)
    return old.poly if not old.args else measure(kind, *args)


def _sealing(atoms: list[Atom], body: Poly) -> Poly:
    def factor(a: Atom, e: Rational) -> Poly:
        return power(functions.sealed("sealed", a.poly), e) if a in atoms and e > 0 else product(((a, e),))

    return total(multiplied(factor(*each) for each in monomial) * c for monomial, c in body.terms.items())


def is_multiple(variables: Sequence[Atom], monomial: Monomial) -> bool:
    """Whether the sum of a term over the variables is a multiple integral."""
    points = list(filter(is_point, variables))
    return len(points) > 1 or bool(inner_points(points, monomial))


def is_multiple_series(variables: Sequence[Atom], monomial: Monomial) -> bool:
    """An inner series counts however deep it lies, and also if it depends on an index whose range grows."""
    if not (points := list(filter(is_point, variables))):
        return False
    moving = unconfined(variables, monomial, points).union(points)
    inner = (a for a in functions.integrals_in(product(monomial)) if not a.free.isdisjoint(moving))
    return are_multiple_series([*points, *(v for a in inner for v in points_of(a))])


def _unsplit(variables: Sequence[Atom], body: Poly) -> Poly:
    """What one term of a sum has become, with no new term of a multiple integral: nothing shows that one converges.

    The term held no inner integral as a factor, so any that it now holds has only just come to light.
    """
    points = list(filter(is_point, variables))
    if bared := [a for a in body.atoms if inner_points(points, ((a, 1),))]:
        body = _sealing(bared, body)
    is_split = len(points) > 1 and len({split_by(m, variables)[0] for m in body.terms}) > 1
    return _as_one_term(body) if is_split else body


def _as_one_term(body: Poly) -> Poly:
    ranges = (a.poly for a in body.atoms if a.kind in CONFINING and all((a, 1) in m for m in body.terms))
    return multiplied([functions.sealed("sealed", body), *ranges])


def resummed(variables: Sequence[Atom], body: Poly) -> Poly:
    """The sum of what a term has become. A multiple integral under an "if" may diverge, so it keeps its order."""
    if any(map(is_point, variables)) or functions.holds_integral(body):
        body = each_term(body, lambda m: _as_one_term(product(m)) if reorders(variables, m) else product(m))
    return summed(variables, body)


def reorders(variables: Sequence[Atom], monomial: Monomial) -> bool:
    """Whether summing a term would carry out one of several integrals first, and not show that they converge."""
    points = set(filter(is_point, variables))
    inside, _ = split_by(monomial, variables)
    has_inner = functions.holds_integral(product(inside))
    if not (len(points) > 1 or has_inner) or (step := _simpler_sum(tuple(variables), inside)) is None:
        return False
    if len(points) > 1 and not points.issubset(step[0]):
        return has_inner or functions.holds_integral(summed(*step))
    return any(reorders(step[0], m) for m in step[1].terms)


def bind(kind: str, variables: Sequence[Atom], *bodies: Any, name: str = "") -> Atom:
    standard = _standard_names(variables, bodies)
    bodies = tuple(renamed(body, variables, standard) for body in bodies)
    if kind == "list":
        bodies = tuple(sorted(set(bodies), key=lambda item: item.key))
    return atom(kind, *standard, *bodies, name=name, bound=len(standard))


def _standard_names(variables: Sequence[Atom], bodies: Sequence[Any]) -> tuple[Atom, ...]:
    others = frozenset().union(*(body.free for body in bodies)).difference(variables)
    return fresh((v.tag.domain for v in variables), others, f"#{max((b.height for b in bodies), default=0)}")


def quantified(kind: str, variables: Sequence[Atom], claim: Atom, name: str = "") -> Atom:
    """No domain of a bound variable is empty, so a quantifier over an unused one is dropped."""
    for v in reversed(variables):
        claim = bind(kind, [v], claim, name=name) if v in claim.free else claim
    return claim


def listed(outcome: Atom, items: Iterable[Any]) -> Atom:
    """Random variables as a set: order, repetition and constants only relabel their joint values."""
    kept = []
    for item in items:
        if isinstance(item, Atom) and (length := (item.args[1] - item.args[0]).value) is not None and length < 200:
            kept += [at(item.args[2], item.args[0] + k) for k in range(int(length) + 1)]
        else:
            kept.append(item)
    return bind("list", [outcome], *(item for item in kept if outcome in item.free))


def at(function: Atom, *values: Poly) -> Any:
    """The body of a `fun` or a quantified claim, at some values."""
    return substitute(function.args[-1], dict(zip(function.args[:-1], values, strict=True)))


def measure(kind: str, *args: Atom) -> Poly:
    """An opaque information measure. `markov` is 0 when the chain holds. Of no variables, each of them is 0."""
    about = {"H": args[1:2], "I": args[1:3], "markov": args[1::2]}.get(kind, ())
    if any(len(variables.args) == 1 for variables in about):
        return ZERO
    if kind == "markov" and args[1].key > args[3].key:  # its definition reads the same in both directions
        args = (args[0], *args[:0:-1])
    return atom(kind, *args).poly


def summed(variables: Sequence[Atom], body: Poly) -> Poly:
    """The sum of a polynomial over all values of the variables."""
    return each_term(body, partial(_sum, tuple(variables))) if variables else body


def _simpler_sum(variables: tuple[Atom, ...], monomial: Monomial) -> tuple[Sequence[Atom], Poly] | None:
    """Other variables and another body with the same sum, one step nearer to its normal form.

    A multiple integral converges as one sum over all its variables, so no part is carried out until it is one.
    """
    sums = [a for a, e in monomial if a.kind == "sum" and e >= 1 and not a.free.isdisjoint(variables)]
    for gone, result in () if sums and is_multiple(variables, monomial) else _eliminations(variables, monomial):
        left = [v for v in variables if v not in gone]
        return left, _unsplit(left, result)
    for a in _joining(variables, monomial, sums):  # a sum that is a factor of the body joins the outer sum
        inner, (body,) = opened(a, product(monomial).free | set(variables))
        rest = tuple((b, e - (b is a)) for b, e in monomial if b is not a or e > 1)
        return (*variables, *inner), product(rest) * body
    return None


def _joining(variables: tuple[Atom, ...], monomial: Monomial, sums: list[Atom]) -> list[Atom]:
    """Series that share only a finite index stay apart, as in Σᵢ (Σⱼ a(i, j)) (Σₖ b(i, k))."""
    inner = [v for a, e in monomial if a in sums for v in points_of(a) * (1 if e == 1 else 2)]
    others = product(monomial).free.difference(*(a.free for a in sums if points_of(a))) if inner else frozenset()
    are_apart = are_multiple_series([*inner, *filter(is_point, others.union(variables))])
    return [a for a in sums if not (are_apart and points_of(a))]


@cache
def _sum(variables: tuple[Atom, ...], monomial: Monomial) -> Poly:
    if is_multiple_series(variables, monomial):
        raise MultipleSeries
    if step := _simpler_sum(variables, monomial):
        return summed(*step)
    linked = {variables[0]}
    for _ in variables:
        linked = linked.union(*(a.free.intersection(variables) for a, _ in monomial if a.free & linked))
    inside, outside = split_by(monomial, linked)
    others = [v for v in variables if v not in linked]
    return _sum_atom([v for v in variables if v in linked], product(inside)) * summed(others, product(outside))


def split_by(monomial: Monomial, variables: Iterable[Atom]) -> tuple[Monomial, Monomial]:
    """The factors that depend on the variables, and the others."""
    inside = tuple(factor for factor in monomial if not factor[0].free.isdisjoint(variables))
    return inside, tuple(factor for factor in monomial if factor not in inside)


def _eliminations(variables: tuple[Atom, ...], monomial: Monomial) -> Iterator[tuple[Sequence[Atom], Poly]]:
    """Ways to carry out part of a sum: the variables summed out, and the body that is left."""
    for a, _ in monomial:  # Σ_x [x = t] f(x) is f(t)
        for v in variables if a.kind == "delta" else ():
            c = a.args[0].terms.get(((v, 1),))
            value = v.poly - a.args[0] * (c or 0)
            if c in (1, -1) and v not in value.free and lies_in(value, v.tag.domain) and (v.whole or not is_point(v)):
                yield [v], substitute(product(monomial), {v: value})
    for a, _ in monomial:  # where f(x) = t, t may stand for f(x)
        for b in a.args[0].atoms if a.kind == "delta" else ():
            c, others = (
                a.args[0].terms.get(((b, 1),)),
                product(tuple(each for each in monomial if each[0] is not a)),
            )
            value = b.poly - a.args[0] * (c or 0)
            if (
                c in (1, -1)
                and b.kind == "app"
                and b in others.parts
                and value.free.isdisjoint(variables)
                and not b.free.isdisjoint(variables)
                and _keeps_sealed_signs(others, b, value)
            ):
                yield [], a.poly * substitute(others, {b: value})
    for a, exponent in monomial:  # a pmf totals 1
        if a.kind == "app" and a.tag.summed and exponent == 1:
            own = [arg.single for arg in a.args[: len(a.tag.summed)]]
            if len(set(own) & set(variables)) == len(own) and all(
                arg.free.isdisjoint(own) for arg in a.args[len(own) :]
            ):
                inside, outside = split_by(monomial, own)
                if product(inside) == multiplied([a.poly, *map(membership, own, a.tag.summed)]):
                    yield own, product(outside)
    for a, exponent in monomial:  # a marginal meets the denominator that it cancels
        if a.kind == "sum" and exponent < 0:
            for chosen in combinations([v for v in variables if v not in a.free], a.bound):
                inside, outside = split_by(monomial, chosen)
                is_partial = len(chosen) < len(variables) and is_confined(chosen, product(inside))
                if is_partial and a in (inner := _sum(chosen, inside)).atoms:
                    yield chosen, inner * product(outside)
    for v in variables if len(variables) > 1 else ():  # a marginal of a marginal
        inside, outside = split_by(monomial, [v])
        if len(inside) == 1 and inside[0][0].kind == "sum" and inside[0][1] == 1 and not needs_confining(v):
            yield [v], _sum((v,), inside) * product(outside)


def _keeps_sealed_signs(body: Poly, old: Atom, new: Poly) -> bool:
    """A sealed atom keeps its sign when it is rebuilt, and that sign may rest on the sign of what is replaced."""
    return not new.signs & ~old.signs or not any(a.kind == "sealed" and old in a.parts for a in body.parts)


def is_confined(variables: Sequence[Atom], body: Poly) -> bool:
    """Whether each term keeps each variable within a finite set, so that summing over them is a finite sum."""
    return not any(unconfined(variables, monomial) for monomial in body.terms)


def unconfined(variables: Sequence[Atom], monomial: Monomial, moving: Iterable[Atom] = ()) -> set[Atom]:
    """Those variables that the term does not keep within one finite set, whatever the values of those `moving`."""
    left = set(filter(needs_confining, variables))
    ranges = [a.args for a, _ in monomial if a.kind in CONFINING]
    for _ in variables:
        loose = left.union(moving)
        left -= {value.single for value, *ends in ranges if all(loose.isdisjoint(e.free) for e in ends)}
    return left


def compares_letters(a: Atom) -> bool:
    return a.kind == "delta" and any(map(functions.is_letter, a.args[0].atoms))


def membership(v: Atom, domain: Atom) -> Poly:
    """The factor by which a sum over `v` becomes a sum over the domain; 0 if none does."""
    if domain.kind == "range":
        return functions.within(v.poly, *domain.args) if v.tag.domain is INTEGERS else ZERO
    if domain.kind in COMPOUND:
        return functions.indicator("among", v.poly, domain) if v.tag.domain is sort_of(domain) else ZERO
    return ONE if v.tag.domain is SERIES.get(domain.kind, domain) else ZERO


def _sum_atom(variables: list[Atom], body: Poly) -> Poly:
    """Name the variables in whichever order gives the least body."""
    if not is_confined(variables, body):
        raise TooLarge  # it may not be a finite sum
    variables = sorted(variables, key=lambda v: v.tag.domain.key)
    standard = _standard_names(variables, [body])
    alike = [list(group) for _, group in groupby(variables, key=lambda v: v.tag.domain)]
    orders = all_choices(*(permutations(group) if len(group) < 5 else [group] for group in alike))
    bodies = [renamed(body, [v for group in choice for v in group], standard) for choice in orders]
    best = min(bodies, key=lambda each: sorted(map(order, each.terms)))
    return total(_standard_sum(standard, Poly({monomial: 1})) * c for monomial, c in best.terms.items())


def _standard_sum(variables: tuple[Atom, ...], body: Poly) -> Poly:
    domains = [v.tag.domain for v in variables]
    sign = body.signs | NIL if body.signs != ANY and keeps_sign(variables, body) else ANY
    if not sign & ~(NIL | POS) and all(domain.kind in ("alphabet", "continuum") for domain in domains):
        others = sorted(body.free.difference(variables), key=lambda v: v.key)
        terms = [
            renamed(body, variables, [v]) for v in others if [v.tag.domain] == domains and domains[0].kind == "alphabet"
        ]
        sign = POS if any(term.signs == POS for term in [body, *terms]) else sign  # one positive term is enough
    whole = body.whole and all(domain.kind != "continuum" for domain in domains)
    return atom("sum", *variables, body, bound=len(variables), sign=sign, whole=whole).poly
