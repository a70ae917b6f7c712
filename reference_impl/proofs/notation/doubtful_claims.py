"""Claims and ranges that a writer may mean otherwise than they are read. Each is refused."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from reference_impl.proofs import ranges
from reference_impl.proofs.document import NotationError
from reference_impl.proofs.notation import blocks
from reference_impl.proofs.notation.doubtful_chances import is_mass
from reference_impl.proofs.notation.doubtful_terms import is_bar_spaced
from reference_impl.proofs.notation.scope import BARE, Raw, Scope, edge, fail, items, names_typed, plain_name
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.printers.text import text
from reference_impl.proofs.tree import (
    FINITE,
    NATURAL,
    ONE,
    WHOLE,
    ZERO,
    Node,
    constant,
    domain_of,
    is_proposition,
    meaning,
    var,
)

_INTERVAL = "a range holds whole numbers only; for an interval of real numbers write a <= t <= b"
_REALS = ("real", "nonneg", "positive")
_MEASURES = ("H", "I", "H_at", "I_at", "entropy", "cross_entropy", "divergence", "mass", "expect", "defined:h")
# Letters for a weight or a probability, which nobody gives to a bit.
_FRACTIONS = ("alpha", "beta", "gamma", "delta", "eps", "epsilon", "lam", "lambda", "theta", "rho", "p", "q", "P", "Pe")


def free_index(scope: Scope, claim: Node, loose: frozenset[Node] | None = None) -> None:
    """A free index means "for all", before the whole claim. That must be the same as beside the part that has it."""
    loose = claim.free.intersection(scope.unbound(claim) if loose is None else loose) - {scope.outcome}
    if not loose:
        return
    parts, doubtful = claim.args, frozenset[Node]()
    if claim.op in ("implies", "iff"):
        left, right = (side.free & loose for side in parts)
        doubtful = left if not right else right if claim.op == "iff" and not left else doubtful
        parts, loose = parts[1:] if claim.op == "implies" else (), loose - left
    elif claim.op == "exists" or (claim.op == "not" and claim.args[0].name != "member"):
        doubtful = loose
    elif claim.op == "ne" and not {ZERO, ONE}.intersection(parts):  # two laws differ if they differ somewhere
        doubtful = loose.intersection(index for side in parts if is_mass(side) for index in side.free)
    elif claim.op not in ("and", "or", "all"):
        return
    for name in sorted(index.name for index in doubtful):
        where = "on one side only" if claim.op in ("implies", "iff") else f"under `{claim.op}`"
        if claim.op == "ne":
            raise NotationError(
                f"these would differ at every {name} at once; put `exists {name}:` or `for all {name}:` first, "
                f"or `fix {name}`"
            )
        raise NotationError(f"{name} is free {where}; put `for all {name}:` where it is meant, with brackets")
    for part in filter(is_proposition, parts):
        free_index(scope, part, loose)


def quantified(written: Raw, indices: Sequence[Node], claim: Node) -> None:
    if written.data == "iff" and shapes.seems_to_end_at_iff(indices, claim):
        fail(
            written.children[1],
            "the quantifier may end before this `iff`; write (for all x: A) iff B, or for all x: (A iff B)",
        )


def witness(scope: Scope, written: Raw, earlier: Node, later: Node, *, is_premise: bool) -> None:
    """In `if exists x: p(x) = 1 then q(x) > 0`, the last x is meant to be the one that was found."""
    others = later.free - earlier.free
    names = {index.name for index in (others if is_premise else others.intersection(scope.unbound(later)))}
    for found in written.find_data("exists"):
        for name in (each.children[0] for each in found.children[0].children if each.children[0] in names):
            fail(
                name,
                f"this `exists` ends before the later {name}; write `for all {name}: if ... then ...`, "
                "bring both claims under it, or rename one index",
            )


def much_less(scope: Scope, raw: Raw, sides: list[Node]) -> None:
    """The sides of <<, which are to be functions of a letter, or their values at one."""
    has_letter = any(v.op == "var" and v.args[0].op in (*FINITE, "maps", "continuum") for s in sides for v in s.free)
    is_indexed = has_letter or any(v.args[0].op in NATURAL for v in scope.unbound(*sides))
    if not is_indexed or not all(map(_may_be_mass, sides)):
        fail(raw, 'p << q says that the function p is 0 wherever q is; it does not mean "much less than"')


def _may_be_mass(tree: Node) -> bool:
    """Whether a term holds a function's value, or a size as a uniform law does."""
    if tree.op in ("app", "at", "ind", "cases", "form"):
        return tree.name not in _MEASURES or tree.name == "mass"
    return tree.op not in _MEASURES and any(map(_may_be_mass, shapes.shown(tree)))


def unequal(parts: tuple[Raw, ...]) -> None:
    if parts[1::2].count("!=") > 1:
        fail(parts[3], "a != b != c does not say that a != c; join each pair that differs with `and`")


def lists(raw: Raw, sides: list[Node], scope: Scope) -> None:
    """The sides of a comparison, where some may be lists."""
    sizes = {len(side.args) for side in sides if side.op == "tuple" and shapes.is_plain_list(side)}
    others = [side for side in sides if meaning(side).op != "tuple"]
    if len(sizes) > 1 or (sizes and not all(scope.is_random(side) or blocks.is_map(side) for side in others)):
        fail(raw, "a list can be compared only with one of the same length")
    if any(map(shapes.is_run, sides)) and not all(scope.is_random(side) or blocks.is_map(side) for side in others):
        fail(
            raw,
            "a run is compared with one number or letter here; write `for all i in 1..n: X[i] = 0`, "
            "or X[1..n] = u for a block u in x^n",
        )
    functions = [any(BARE in free.name for free in side.free) for side in sides]
    if any(functions) and not all(functions) and any(map(shapes.has_masses, sides)):
        fail(raw, "a list of masses is compared with one number here; write a decimal as 1.5, and an interval with <")


def zero_pmf(raw: Raw, sides: list[Node]) -> None:
    """The sides of = or !=. No pmf is 0 everywhere, so `q = 0` and `q != 0` are meant letter by letter."""
    for side in sides if ZERO in sides else ():
        if side.op == "app" and side.args[0].args[0].op == "pmf" and any(BARE in free.name for free in side.free):
            fail(raw, "this would compare the whole pmf with 0; give it its index, as in q(x) != 0")


def unit_range(name: Raw, domain: Node) -> None:
    """In `lambda in 0..1`, the two ends are hardly all that is meant."""
    if shapes.index_alphabet(name.partition("_")[0]) in _FRACTIONS and (domain.op, domain.args) == (
        "range",
        (ZERO, ONE),
    ):
        fail(name, f"0..1 holds just 0 and 1; write 0 <= {name} <= 1 for a real number, or give a bit another name")


def _passes_for_interval(domain: Node) -> bool:
    """Whether it is like 0..n, -n..n or 1..2, and does not plainly count, as 1..n does."""
    if domain.op != "range":
        return False
    low, high = domain.args
    return low == ZERO or low.op == "neg" or None not in (constant(low), constant(high))


def _is_real(value: Node, *, is_unit: bool) -> bool:
    """Whether it is a real number by its declaration or its kind.

    A product, such as n * p(x), may well be a whole number up to n, but is hardly meant to be a bit.
    """
    kind = value.name if value.op == "form" else value.op
    if kind in _MEASURES or (is_unit and kind in ("div", "sqrt", "exp", "ln", "log")):
        return True
    if kind in ("var", "app"):
        return (domain_of(value) or value).op in (*_REALS, "pmf")
    parts: Sequence[Node] = ()
    if kind.startswith(("defined:", "marginal:")):
        parts = value.args[:1]
    elif kind in ("add", "sub", "neg", "abs", "max", "min") or (is_unit and kind in ("mul", "pow")):
        parts = shapes.shown(value)
    elif is_unit and kind in ("sum", "prod", "sup", "inf"):
        parts = value.args[2:]
    return any(_is_real(part, is_unit=is_unit) for part in parts)


def member(raw: Raw, value: Node, domain: Node) -> None:
    """Something that is known to be real, said to lie in a range."""
    if _passes_for_interval(domain) and _is_real(value, is_unit=constant(domain.args[1]) == 1):
        fail(raw, _INTERVAL)


def real_index(scope: Scope, name: Raw, domain: Node) -> None:
    """After `let t: real`, `for all t in 0..1` is meant of the interval."""
    declared = _declared_domain(scope, name)
    if declared is not None and declared.op in _REALS and _passes_for_interval(domain):
        fail(name, f"{name} is a real number, and {_INTERVAL}, or give this index another name")


def run_together(parts: tuple[Raw, ...]) -> None:
    """`a > 0 b > 0` would be a chain through 0 times b."""
    firsts = (middle.children[0] if middle.data == "terms" else middle for middle in parts[2:-2:2])
    for left, right in (first.children for first in firsts if first.data == "beside"):
        if left.data == "number" and left.children[0] in ("0", "1") and right.data != "indicator":
            fail(right, "an operator, or `and` between two claims, is missing before this")


def caret(parts: tuple[Raw, ...], sides: list[Node]) -> None:
    """`a > 0 ^ b > 0` and `X = x ^ Y = y` would be chains through a power."""
    for raw, side in zip(parts[2:-2:2], sides[1:], strict=False):
        if raw.data == "pow" and shapes.passes_for_conjunction(side):
            fail(raw.children[1], "this ^ may join two claims; write `and`, or put the power in brackets")


def events_together(scope: Scope, parts: tuple[Raw, ...], sides: list[Node]) -> None:
    """`X = x Y = y` and `X > s + t / X > t` would be chains through a product or a quotient."""
    for place in range(1, len(sides) - 1):
        raw, side = parts[2 * place], sides[place]
        if raw.data == "terms" and (last := raw.children[-1]).data == "div" and is_bar_spaced(last):
            raw, side = last, side.args[1]
        is_equation = "=" in (parts[2 * place - 1], parts[2 * place + 1])
        is_joined = raw.data == "div" or (is_equation and raw.data == "beside" and raw.children[0].data != "number")
        if is_joined and scope.is_random(sides[place - 1]):
            value, variable = side.args
            if scope.is_random(variable) and not scope.is_random(value):
                fail(raw.children[1], "this may start a second event; put a comma or a bar before it, or add brackets")


def denial(written: Raw, claim: Node) -> None:
    is_joined = written.data in ("all", "exists", "large") and written.children[1].data in ("and_", "or_", "listing")
    claim = claim.args[1] if written.data == "large" else claim
    if is_joined and claim.args[1].args[-1].free.isdisjoint(claim.args[0].args):
        fail(
            written,
            "`not` may or may not reach the last claim; write (not exists x: A) and B, or not (exists x: A and B)",
        )


def arrow(scope: Scope, parts: tuple[Raw, ...], sides: list[Node]) -> None:
    for sign, right, pair in zip(parts[1::2], parts[2::2], pairwise(sides), strict=True):
        is_arrow = sign == "<" and right.data == "signed" and right.children[0] == "-"
        if is_arrow and right.children[0].start_pos == sign.end_pos and all(map(scope.is_random, pair)):
            fail(sign, "<- may be an arrow; write a Markov chain with ->, or a comparison as X < -Y")


def _declared_domain(scope: Scope, name: Raw) -> Node | None:
    known = scope.names.get(name)
    return known.args[0] if isinstance(known, Node) and known.op == "var" else scope.index_domain(name)


def side_of_point(written: Raw) -> None:
    """Some books write t -> +0 and t -> 1 - 0 for a limit from one side."""
    last = written.children[-1]
    if written.data in ("signed", "terms") and (last.data, last.children) == ("number", ["0"]):
        fail(written, "this would be a limit from both sides; write lim[t in positive -> 0], of f(a + t) or f(a - t)")


def from_both_sides(scope: Scope, name: Raw, point: Node) -> None:
    """A name that was declared or assumed to lie on one side of a point does not tend to it from the other."""
    domain = _declared_domain(scope, name)
    if domain is None:
        return
    declared = var(str(name), domain)
    if any(ranges.is_at_most(*pair, scope.hypotheses) for pair in ((point, declared), (declared, point))):
        fail(
            name,
            f"{name} stays on one side of {text(point)}, and would here tend to it from both sides; "
            f"write lim[{name} in positive -> 0], of f(a + {name}) or f(a - {name}), or use another name",
        )


def tending(scope: Scope, name: Raw, *, is_sequence: bool) -> None:
    """A name that was declared as one kind of number does not tend to a limit as another."""
    domain = _declared_domain(scope, name)
    if domain is not None and domain.op != "alphabet" and (domain.op in WHOLE) != is_sequence:
        declared, here = ("real", "the integers") if is_sequence else ("whole", "the real numbers")
        fail(name, f"{name} is a {declared} number, and would here run over {here}; use another name")


def connective(op: str, parts: tuple[Raw, ...]) -> None:
    last = parts[-1]
    if op in ("or", "not") and any(part.data == "listing" for part in parts):
        fail(last, f"a comma beside `{op}` can be read two ways; write `and`, with brackets")
    if op == "iff" and (parts[0].data == "listing" or _is_bound_and_its_case(parts[0])):
        fail(last, "this `iff` may be about the last claim before it or about all; add brackets, as in A and (B iff C)")
    if op == last.data == "iff":
        fail(last, "A iff B iff C can be read two ways; write (A iff B) and (B iff C), or A iff (B iff C)")
    if op == "implies":
        _second_conditional(last)


def _second_conditional(last: Raw) -> None:
    """An `if` at the end of a conclusion may start a claim of its own, unless it is about what an `exists` found."""
    joined, found = None, set[str]()
    while last.data in ("and_", "or_", "not_", "iff", "all", "exists", "large"):
        found |= _bound_by(last.children[0]) if last.data == "exists" else set()
        joined, last = last.children[-1] if last.data in ("and_", "or_") else joined, last.children[-1]
    if joined and last.data == "implies":
        rebound = {name for binders in joined.find_data("binders") for name in _bound_by(binders)}
        if found.isdisjoint(names_typed(joined) - rebound):
            fail(last, "this `if` may or may not fall under the one before; put brackets round one of them")


def _bound_by(binders: Raw) -> set[str]:
    return {str(binder.children[0]) for binder in binders.children}


def _is_bound_and_its_case(raw: Raw) -> bool:
    """As in `a >= 0 and a = 0`, before an `iff` that says when the bound is met."""
    if raw.data != "and_" or (last := raw.children[1]).data != "comparison" or last.children[1::2] != ["="]:
        return False
    sides = set(last.children[::2])
    return any(sides <= set(earlier.children[::2]) for earlier in raw.children[0].find_data("comparison"))


def dashes(raw: Raw) -> None:
    """In `X -- Y -- Y - Z` and `X - Y - Y-Z`, the dash that is unlike the others is a minus sign."""
    if (first := raw.children[0]).data == "signed":
        fail(first, "this sign may be a bullet or a minus sign; leave it out, or write a Markov chain with ->")
    counts, spacings = set(), set()
    for before, dash, after in zip(raw.children[:-1:2], raw.children[1::2], raw.children[2::2], strict=True):
        marks = [dash]
        while after.data == "signed" and after.children[0] == "-":
            marks, after = [*marks, after.children[0]], after.children[1]
        counts.add(len(marks))
        spacings.add((edge(before, 1) < dash.start_pos, marks[-1].end_pos < edge(after, -1)))
        if len(counts) > 1 or spacings >= {(True, True), (False, False)}:
            fail(dash, "these dashes differ, and one may be a minus sign; write a Markov chain with ->")


def chain(links: tuple[Raw, ...]) -> None:
    """`X -> Y, X -> Z` is a chain through the pair (Y, X), which always holds; its writer meant a fork."""
    earlier: set[str] = set()
    for before, link in pairwise(links[:-1]):
        earlier.update(map(plain_name, items(before)))
        if link.data == "listing" and plain_name(link.children[-1]) in earlier - {""}:
            advice = "write a fork as Y -> X -> Z, join chains with `and`, or put this link in brackets"
            fail(link, f"this comma could end one chain or join two variables; {advice}")
    for link, after in pairwise(links[1:]):
        names = [*map(plain_name, items(link))]
        if link.data == "listing" and names[0] == plain_name(after) not in ("", names[-1]):
            fail(link, "these may be two arrows into one variable; state the independence, or bracket this link")
    for link in links[2:-2]:
        if link.data == "listing":
            fail(link, "this may be one Markov chain or two; join two with `and`, or bracket the link, as in (Z, W)")


def span(scope: Scope, raw: Raw, written: Node, *, stated: bool) -> None:
    """In a proof, a range that is just empty is of use as the first case of an induction."""
    if any((end.op == "num" and "." in end.name) or (constant(end) or 0) % 1 for end in written.args):
        fail(raw, _INTERVAL)
    if any(part.op == "const" and part.name == "inf" for end in written.args for part in shapes.visible(end)):
        fail(raw, "a range is finite; write `k in natural` or `k in positive integer`")
    if any(part.op == "pow" and part.args[0] == ONE for part in shapes.visible(written.args[1])):
        fail(raw, "only the 1 would be raised to this power; write blocks as (0..1)^n")
    empty = stated and ranges.length(written) == 0 and written.args != (ONE, ZERO)
    if empty or ranges.counts_down(written, scope.hypotheses, stated=stated):
        low, high = map(text, written.args)
        fail(
            raw,
            f"a range never counts down: {low}..{high} is empty if {low} > {high}; "
            f"write {high}..{low}, or first assume that {low} <= {high}",
        )
