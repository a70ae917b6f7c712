"""Which way a range low..high runs, as far as sorts and linear hypotheses tell.

A range counts upwards and is empty if high < low, but a reader takes Xₙ, …, X₁ to count down. The parser refuses a
range that is so written, and the printers use dots only where they cannot mislead. No inference rests on this.
"""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache

from reference_impl.proofs.tree import ONE, WHOLE, ZERO, Node, constant, domain_of, meaning, node

Linear = dict[Node, Fraction]  # the coefficient of each term, and under ONE the constant
_DEPTH, _BREADTH = 4, 6  # how many bounds are chained, and how many are tried for each term
_LEAST = {"natural": ZERO, "nonneg": ZERO, "positive": ZERO, "counting": ONE}
_DENIALS = {"le": "gt", "lt": "ge", "ge": "lt", "gt": "le"}


def _plus(first: Linear, second: Linear, times: Fraction | int = 1) -> Linear:
    total = {term: first.get(term, Fraction()) + times * second.get(term, 0) for term in first | second}
    return {term: weight for term, weight in total.items() if weight}


def _linear(tree: Node) -> Linear:
    tree = meaning(tree)
    if (value := constant(tree)) is not None:
        return _plus({}, {ONE: value})
    if tree.op in ("add", "sub"):
        return _plus(_linear(tree.args[0]), _linear(tree.args[1]), 1 if tree.op == "add" else -1)
    if tree.op == "neg":
        return _plus({}, _linear(tree.args[0]), -1)
    for factor, other in (tree.args, tree.args[::-1]) if tree.op == "mul" else ():
        if (value := constant(factor)) is not None:
            return _plus({}, _linear(other), value)
    return {tree: Fraction(1)}


@lru_cache(maxsize=1 << 12)
def _gap(low: Node, high: Node, slack: int = 0) -> Linear:
    return _plus(_linear(node("sub", high, low)), {ONE: Fraction(slack)})


def _bounds(claim: Node) -> list[Linear]:
    """What a claim shows to be non-negative."""
    claim = meaning(claim)
    if claim.op == "and":
        return [bound for part in claim.args for bound in _bounds(part)]
    if claim.op == "not" and (denied := meaning(claim.args[0])).op in _DENIALS:
        return _bounds(node(_DENIALS[denied.op], *denied.args))
    if claim.op == "in":
        return _within(*claim.args)
    if claim.op not in ("eq", "le", "lt", "ge", "gt"):
        return []
    low, high = claim.args[::-1] if claim.op in ("ge", "gt") else claim.args
    gap = _gap(low, high)
    whole = all(w.denominator == 1 and (t == ONE or (domain_of(t) or t).op in WHOLE) for t, w in gap.items())
    if claim.op in ("lt", "gt") and whole:
        return [_gap(low, high, -1)]
    return [gap, _gap(high, low)] if claim.op == "eq" else [gap]


def _known(hypotheses: tuple[Node, ...]) -> list[Linear]:
    return [bound for claim in reversed(hypotheses) for bound in _bounds(claim)]


def _within(term: Node, domain: Node) -> list[Linear]:
    if domain.op == "range":
        return [_gap(domain.args[0], term), _gap(term, domain.args[1])]
    return [_gap(_LEAST[domain.op], term)] if domain.op in _LEAST else []


def _is_nonneg(
    value: Linear, known: list[Linear], depth: int = _DEPTH, unranged: frozenset[Node] = frozenset()
) -> bool:
    terms = [term for term in value if term != ONE]
    if not terms or not depth:
        return not terms and value.get(ONE, 0) >= 0
    term = max(terms, key=lambda each: len(each.free))  # one whose range may mention the others
    own = [] if term in unranged else _within(term, domain_of(term) or term)
    useful = [b for b in (*own, *known) if b.get(term, 0) * value[term] > 0][:_BREADTH]
    return any(_is_nonneg(_plus(value, b, -value[term] / b[term]), known, depth - 1, unranged) for b in useful)


def _peers(gap: Linear) -> frozenset[Node]:
    """The i and j of j − i, if they share a range, which then does not tell which is the greater."""
    ranged = {term: domain for term in gap if term.op == "var" and (domain := term.args[0]).op == "range"}
    return frozenset(a for a in ranged for b in ranged if ranged[a] == ranged[b] and gap[a] == -gap[b])


def length(span: Node) -> Fraction | None:
    """high − low + 1, if that is a number."""
    gap = _gap(span.args[0], span.args[1], 1)
    return None if gap.keys() - {ONE} else gap.get(ONE, Fraction())


def counts_down(span: Node, hypotheses: tuple[Node, ...], *, stated: bool) -> bool:
    """Whether the range may end well below its start, and either looks like n..1 or is sound when turned round."""
    low, high = span.args
    if _is_nonneg(_gap(low, high, 1), []):
        return False
    known = _known(hypotheses)
    if _is_nonneg(_gap(low, high, 1), known):
        return False
    shrinks = all(weight < 0 for term, weight in _gap(low, high).items() if term != ONE)
    if shrinks and ((start := constant(low)) is None or _linear(high).get(ONE, Fraction()) <= max(start, Fraction(1))):
        return True
    if stated and _starts_at_the_last(_gap(low, high)):
        return True
    # Neither a bound on the n of 2..n turns a range round, nor a proof's case in which it is empty.
    telling = known if stated and not only_grows(span) else []
    turned = _gap(high, low, 1)
    is_reversed = not plainly_ascends(span) and _is_nonneg(turned, telling, unranged=_peers(turned))
    return is_reversed or _is_nonneg(_gap(high, low, -2), known)


def _starts_at_the_last(gap: Linear) -> bool:
    """Whether the range is like n..k: unless told otherwise, a reader takes n to be the greater."""
    weights = {term.name: weight for term, weight in gap.items() if term != ONE}
    return weights.pop("n", 0) < 0 and all("a" <= name < "n" for name in weights)


def may_leave(value: Node, span: Node, hypotheses: tuple[Node, ...]) -> bool:
    """Whether nothing keeps a value from passing an end of the range, if its distance from it is linear in names."""
    known = _known(hypotheses)
    if any(
        meaning(claim).op in ("ne", "not", "or") and not _bounds(claim) and claim.free & value.free
        for claim in hypotheses
    ):
        return False  # such as k != n, which may be what keeps k + 1 inside
    gaps = (gap for gap in _within(value, span) if all(term == ONE or term.op == "var" for term in gap))
    return not all(_is_nonneg(gap, known) for gap in gaps)


def is_at_most(low: Node, high: Node, hypotheses: tuple[Node, ...]) -> bool:
    return _is_nonneg(_gap(low, high), _known(hypotheses))


def only_grows(span: Node) -> bool:
    """Whether the range is like 3..n or k..k + m, which a sum or a set is always understood to count up."""
    weights = [weight for term, weight in _gap(span.args[0], span.args[1]).items() if term != ONE]
    return plainly_ascends(span) or min(weights, default=0) > 0


@lru_cache(maxsize=1 << 12)
def plainly_ascends(span: Node) -> bool:
    """Whether "low, …, high" will be read as counting up, and as empty in the cases where the range is."""
    low, high = span.args
    if _is_nonneg(_gap(low, high), []):
        return True
    grows = any(weight > 0 for term, weight in _gap(low, high).items() if term != ONE)
    return grows and (constant(low) in (0, 1) or _is_nonneg(_gap(low, high, 1), []))
