"""What must hold for a formula to have a value, and where in it each part is evaluated."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from reference_impl.proofs import continua
from reference_impl.proofs.instances import can_exist, well_formed
from reference_impl.proofs.kernel import existence, integrals, outcomes
from reference_impl.proofs.kernel.definitions import (
    FALSE,
    OF_PMFS,
    Meaningless,
    MultipleSeries,
    can_be_infinite,
    exact,
    finite,
    infinite,
    slope,
    unfolded,
)
from reference_impl.proofs.notation.probability import is_pmf
from reference_impl.proofs.tree import (
    BINDERS,
    COMPARISONS,
    MAPS,
    ONE,
    REAL,
    TRUE,
    ZERO,
    Node,
    apply,
    closure,
    conjunction,
    constant,
    domain_of,
    entered,
    form,
    has_finitely_many,
    is_block,
    meaning,
    members_of,
    names_in,
    node,
    substitute,
    var,
)

INTEGER = node("integer")
UNCOUNTABLE = ("real", "nonneg", "positive")
BOUNDS = ("sup", "inf")
OBTAINED = "obtained"  # names an `exists` whose claim is known to have a value only for the one that was found


def is_uncountable(index: Node) -> bool:
    domain = index.args[0]
    while domain.op in MAPS:
        domain = domain.args[-1]
    return domain.op in UNCOUNTABLE or (index.op == "symbol" and not has_finitely_many(index))


class Place(NamedTuple):
    """The indices bound round a part of a formula, and the conditions under which the part matters."""

    indices: tuple[Node, ...] = ()
    conditions: tuple[Node, ...] = ()

    def given(self, *conditions: Node) -> Place:
        return Place(self.indices, (*self.conditions, *(each for each in conditions if each != TRUE)))

    def wrap(self, claim: Node) -> Node:
        """The claim that `claim` holds here."""
        guarded = node("implies", conjunction(list(self.conditions)), claim) if self.conditions else claim
        return closure("all", self.indices, guarded)

    def needed_by(self, *claims: Node) -> Place:
        """Only the indices that the claims depend on, and no conditions."""
        used = frozenset().union(*(claim.free for claim in claims))
        for index in reversed(self.indices):
            used |= index.free if index in used else frozenset()
        return Place(tuple(index for index in self.indices if index in used))

    def is_in_order(self, part: Node) -> bool:
        """A null set of exceptions for each real number may add up to everything, so the number must come first."""
        for k, index in enumerate(self.indices):
            if is_uncountable(index):
                earlier = (*self.indices[:k], *(v for v in self.wrap(part).free if v.op == "var"))
                if any(v.args[0].op == "continuum" for v in earlier):
                    return False
        return True

    def check_order(self, part: Node) -> None:
        if not self.is_in_order(part):
            raise Meaningless("a real number cannot be chosen or quantified after a point of a continuum")


def places(
    tree: Node, taken: frozenset[str], moving: Node | None = None, bounds: bool = True
) -> Iterator[tuple[Node, Place]]:
    """Each part of a tree and its place. A factor that depends on `moving` does not excuse the next by being 0.

    With `bounds`, only parts that have a value if the tree is a known fact. Without, each `sup` and `inf` is whole.
    """
    stack, seen = [(tree, Place())], set()
    while stack:
        part, place = entry = stack.pop()
        if entry in seen or part.op in ("symbol", "var", "num"):
            continue
        seen.add(entry)
        yield entry
        is_whole = (part.op, part.name) == ("exists", OBTAINED) if bounds else meaning(part).op in BOUNDS
        if part.op == "valued" or is_whole:
            continue
        op, args = part.op, list(part.args[:1] if part.op == "form" else part.args)
        if op in BINDERS:
            indices, args = entered(part, taken.union(index.name for index in place.indices))
            for index in indices:  # a range must make sense before its index may be assumed to lie in it
                stack += [(each.args[0], place) for each in (index, *index.args[1:])]
                place = Place((*place.indices, index), place.conditions)
        if op == "diff":
            args = args[1:]  # its function matters only near the point: see `obligations`
        children = []
        for arg in args:
            children.append((arg, place))
            if op == "cases":
                place = entry[1].given(args[0] if len(children) == 1 else node("not", args[0]))
            elif op in ("and", "implies", "sum", "prod", *BOUNDS):
                place = place.given(arg)
            elif op == "or":
                place = place.given(node("not", arg))
            elif op == "mul" and moving not in arg.free and constant(arg) in (None, 0):
                place = place.given(node("ne", arg, ZERO))
        stack += reversed(children)


def obligations(tree: Node, taken: frozenset[str], moving: Node | None = None) -> Iterator[tuple[Node, Place]]:
    """The claims that must hold, each at its place, for the tree to have a value (and a derivative in `moving`)."""
    if continua.holds_multiple_series(tree):
        raise MultipleSeries
    for part, place in places(integrals.excused(tree), taken, moving, bounds=False):
        place.check_order(part)
        outcomes.check_simple(part)
        _check_points(meaning(part))
        if meaning(part).op in BOUNDS:
            termwise = convergence(part, only=integrals.TERMWISE)
            yield from ((demand, place) for demand in (node("valued", part), *termwise))
            continue
        yield from ((demand, place) for demand in own_demands(part, moving))
        inside = taken.union(index.name for index in place.indices)
        yield from ((demand, place) for demand in _of_integrals(part, inside))
        if part.op == "valued":
            yield from ((demand, place) for demand in _presupposed(part.args[0]))
        if part.op == "diff":
            slope(part)  # refuses what cannot be differentiated
            (t,), (body,) = entered(
                meaning(part.args[0]), inside | {free.name for free in part.free if free.op == "var"}
            )
            t_here, body = var(t.name, REAL), substitute(body, {t: var(t.name, REAL)})
            for demand, within in _smoothness(body, inside | {t.name} | {f.name for f in part.free}, t_here, moving):
                yield apply(node("fun", node("bind", t_here), within.wrap(demand)), part.args[1]), place
            if moving is not None and moving in part.free:
                yield from ((within.wrap(d), place) for d, within in obligations(slope(part), inside, moving))
        elif part.op in OF_PMFS and moving is not None and moving in part.free:
            smooth = [within.wrap(d) for d, within in obligations(unfolded(part), inside, moving)]
            nearby = Place((moving,)).given(*smooth)  # open conditions, so they hold all round the point
            yield from ((d, place) for d in (*smooth, *(nearby.wrap(is_pmf(pmf)) for pmf in part.args)))


def _check_points(part: Node) -> None:
    """A single point of a continuum could lie in the null set that "almost all" leaves out."""
    indices = part.args[0].args if part.op in BINDERS else ()
    if any(continua.hides_points(index, part.op) for index in indices):
        raise Meaningless("a continuum can be bound only by an integral or a quantifier, one point at a time")
    if part.op == "in" and continua.names_a_point(*part.args):
        raise Meaningless("only an index that runs over a continuum can be said to lie in it")


@cache
def _presupposed(term: Node) -> list[Node]:
    """What `t exists` needs in order to be a claim at all: the conditions without which t might still have a value.

    Were they part of the claim, `f(k) exists` and `t^n exists` would say more than they do once f or n is given.
    """
    claims = []
    for part, place in places(term, names_in(term)):
        if part.op in ("app", "diff"):
            claims += [place.wrap(within.wrap(d)) for d, within in obligations(part, names_in(term, *place.indices))]
        elif part.op == "prod" or (part.op == "pow" and exact(part.args[1]) is None):
            claims += map(place.wrap, own_demands(part, None))
        elif part.op == "valued":
            claims += map(place.wrap, _presupposed(part.args[0]))
    return claims


def of_bound_functions(part: Node) -> list[Node]:
    """Each must be able to exist, since what its declaration says of it is used at every argument."""
    indices = part.args[0].args if part.op in BINDERS else ()
    return [closure("all", indices[:k], c) for k, f in enumerate(indices) if f.op == "symbol" for c in can_exist(f)]


def _of_integrals(part: Node, taken: frozenset[str]) -> list[Node]:
    """`t exists` speaks of absolute convergence alone, so a multiple integral inside t must still converge termwise."""
    if part.op != "valued" or part.name or not continua.multiple(part):
        return integrals.demands(part)
    own = integrals.converges(part.args[0], integrals.TERMWISE) if continua.is_integral(part.args[0]) else None
    found = [place.wrap(d) for d, place in obligations(part.args[0], taken)]
    return [d for d in dict.fromkeys(found) if integrals.asks(d, integrals.TERMWISE) and d != own]


def convergence(tree: Node, concrete: bool = True, only: str = "") -> list[Node]:
    """The claims that the integrals in a tree converge; without `concrete`, those that speak of unknown functions.

    Without `only`, they are what a statement may assume.
    """
    return [
        place.wrap(demand)
        for part, place in (places(tree, names_in(tree)) if continua.within(tree) else ())
        for demand in _of_integrals(part, names_in(tree, *place.indices))
        if concrete or not continua.is_concrete(integrals.subject(demand), tree)
        if not only or part.op == "valued" or integrals.asks(demand, only)
        if only or integrals.subject(demand).name != integrals.TOTAL
    ]


@cache
def conditions(term: Node) -> list[Node]:
    """Claims that hold, each given those before it, just when the term has a finite value."""
    _check_testable(term)
    bound = meaning(term)
    if bound.op not in BOUNDS:
        return [*_of_value(term, names_in(term)), *[finite(term)] * can_be_infinite(term)]
    bind, guard, body = bound.args
    each_term = node("all", bind, node("implies", guard, node("in", body, REAL)))
    claims = _of_value(each_term, names_in(term))
    claims.append(node("exists", bind, guard) if guard != TRUE else _has_members(bind.args))
    if not all(map(has_finitely_many, bind.args)):
        claims.append(existence.is_attained(bound) if bound.name == "attained" else existence.is_bounded(bound))
    return claims


def _of_value(tree: Node, taken: frozenset[str]) -> list[Node]:
    """Converging term by term is a matter of form. As a fact in a search, it would pass to any equal integrand."""
    return [place.wrap(d) for d, place in obligations(tree, taken) if not integrals.asks(d, integrals.TERMWISE)]


def _check_testable(term: Node) -> None:
    """Some demands refuse a term for its form alone. As conditions, a citation's values could turn them false."""
    for part, _ in places(term, names_in(term)):
        if part.op == "app" and _may_be_diagonal(part):
            raise Meaningless("this may have no value; a function can be applied only to points that are distinct")
        if part.op == "diff":
            if any(map(can_be_infinite, part.args[0].walk())):
                raise Meaningless("the kernel cannot tell whether a derivative exists if part of it may be infinite")
            _check_testable(part.args[0])
        if part.op == "valued":
            _check_testable(part.args[0])


def _has_members(indices: tuple[Node, ...]) -> Node:
    """Where a range depends on an index, or a block may be empty, the plain test is enough but is not needed."""
    plain = conjunction([closure("all", indices[:k], c) for k, index in enumerate(indices) for c in can_exist(index)])
    is_exact = all(index.args[0].op != "maps" and index.args[0].free.isdisjoint(indices) for index in indices)
    return plain if is_exact else node("or", plain, closure("exists", indices, TRUE))


def _smoothness(body: Node, taken: frozenset[str], t: Node, outer: Node | None) -> Iterator[tuple[Node, Place]]:
    yield from obligations(body, taken, t)
    if outer is not None and outer in body.free:
        yield from obligations(body, taken, outer)


def own_demands(part: Node, moving: Node | None) -> list[Node]:
    """What a part needs in order to have a value, if its arguments have values."""
    op, args = part.op, part.args
    demands = []
    if op == "sum" and continua.points(part) and can_be_infinite(part):
        demands.append(finite(part))  # beside an infinite term, the others could diverge the other way
    elif op in ("add", "sub", "sum") and can_be_infinite(part):
        demands.append(form("determinate", node("not", node("and", infinite(part, 1), infinite(part, -1))), part))
    elif op == "mul" and can_be_infinite(args[0]):
        demands.append(node("or", node("ne", args[1], ZERO), finite(args[0])))
    elif op == "cases":
        taken = zip((args[0], node("not", args[0])), args[1:], strict=True)
        demands += [finite(node("mul", node("ind", test), value)) for test, value in taken if can_be_infinite(value)]
    elif op == "valued":
        return []
    elif op in BINDERS and op != "sum":
        guard = args[1] if op == "prod" else TRUE
        demands += [node("all", args[0], node("implies", guard, finite(args[-1])))] * can_be_infinite(args[-1])
    elif op not in ("add", "sub", "neg", "mul", "sum", "form", *COMPARISONS):
        demands += [finite(arg) for arg in (args[1:] if op == "div" else args) if can_be_infinite(arg)]
    demands += of_bound_functions(part)
    strict = "gt" if moving in part.free else "ge"
    if (op, part.name) == ("const", "inf") and moving is not None:
        demands.append(FALSE)
    elif op in OF_PMFS and moving is not None and can_be_infinite(part):
        demands.append(finite(part))
    if op == "diff":
        value = apply(*args)
        demands += [finite(value)] * can_be_infinite(value)
    elif op == "div":
        demands.append(node("ne", args[1], ZERO))
    elif op in ("ln", "log", "sqrt"):
        demands.append(node(strict if op == "sqrt" else "gt", args[0], ZERO))
    elif op == "pow":
        exponent = exact(args[1])
        if exponent is None or exponent % 1:
            demands.append(node(strict if exponent is not None and exponent > 0 else "gt", args[0], ZERO))
        elif exponent < 0:
            demands.append(node("ne", args[0], ZERO))
    elif op == "factorial":
        demands.append(node("in", args[0], node("natural")))
    elif op == "range":
        demands += [node("in", bound, INTEGER) for bound in args]
    elif op == "maps":
        demands += well_formed(part)
    elif op == "table":
        demands += well_formed(node("maps", args[0].args[0].args[0], args[1]))
        demands += [node("all", args[0], node("in", args[2], args[1]))] * (domain_of(args[2]) != args[1])
    elif op in ("at", "len"):
        demands += _of_a_map(part)
    elif op == "prod":
        demands.append(node("all", args[0], node("implies", args[1], node("ge", args[2], ZERO))))
    elif op == "pick":
        demands.append(node("in", args[0], node("range", node("num", name="1"), node("num", name=str(len(args) - 1)))))
    elif op == "app":
        domains = [parameter.args[0] for parameter in args[0].args[1:]]
        demands += [FALSE] * _may_be_diagonal(part)
        demands += [node("in", a, d) for a, d in zip(args[1:], domains, strict=True) if domain_of(a) != d]
    elif op in OF_PMFS:
        demands += map(is_pmf, args)
    return demands


def _may_be_diagonal(app: Node) -> bool:
    """A function on a continuum has no values on a diagonal, which a formula such as x + 0 could hide."""
    pairs = zip(app.args[1:], app.args[0].args[1:], strict=True)
    points = [meaning(a) for a, p in pairs if "continuum" in (p.args[0].op, (domain_of(a) or ZERO).op)]
    return len({a for a in points if a.op == "var"}) < len(points)


def _of_a_map(part: Node) -> list[Node]:
    domain = members_of(domain_of(part.args[0]) or REAL)
    if domain.op not in MAPS or (part.op == "len" and not is_block(domain)):
        raise Meaningless("only a block or a word has a length, and only those and maps have entries")
    places = domain.args[0] if domain.op == "maps" else node("range", ONE, node("len", part.args[0]))
    return [node("in", part.args[1], places)] if part.op == "at" and domain_of(part.args[1]) != places else []
