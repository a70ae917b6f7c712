"""Whether a number is whole shows in how a clause uses it. Where it was declared otherwise, it is refused."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from reference_impl.proofs import ranges
from reference_impl.proofs.document import NotationError
from reference_impl.proofs.notation.scope import Scope
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.printers.text import text
from reference_impl.proofs.tree import ONE, REAL, WHOLE, Node, constant, domain_of, meaning, num

_REALS = ("real", "nonneg", "positive")
_ARITHMETIC = ("add", "sub", "neg", "mul", "div", "pow", "abs")


def clause(scope: Scope, claims: Sequence[Node]) -> None:
    """`claims` are a clause and its hypotheses. Their definitions count as spelt out."""
    parts = _parts(claims)
    places = [at for part in parts for at in (part.args if part.op == "range" else _arguments(part, WHOLE))]
    pinned = {leaf for part in parts if part.op in ("in", "eq") for side in part.args for leaf in _leaves(side)}
    for place in places:
        if (constant(place) or 0) % 1 or not pinned.issuperset(filter(_is_real_name, _leaves(place))):
            raise NotationError(
                f"{text(place)} stands where only a whole number can; declare an `integer`, round with floor, "
                "or assume that it is `in integer`"
            )
    counted = _parts([*places, *(term for part in parts for term in _counted(part))])
    for name, span in _ranged(scope, claims, parts):
        if name not in counted:
            (low, high), t = map(text, span.args), name.name
            raise NotationError(
                f"{low}..{high} holds whole numbers only, and {t} is not used as one; write {low} <= {t} <= {high} "
                f"for a real number, or first declare `let {t}: index in {low}..{high}` for a whole one"
            )


def _parts(trees: Sequence[Node]) -> dict[Node, None]:
    """Each once, in order."""
    found: dict[Node, None] = {}
    waiting = list(trees)
    while waiting:
        if (part := waiting.pop()) not in found:
            found[part] = None
            waiting += part.args
    return found


def _leaves(tree: Node) -> list[Node]:
    tree = meaning(tree)
    if tree.op in ("sum", "prod", "sup", "inf"):
        return _leaves(tree.args[2])
    is_arithmetic = tree.op in _ARITHMETIC and constant(tree) is None
    return [leaf for part in tree.args for leaf in _leaves(part)] if is_arithmetic else [tree]


def _is_real_name(tree: object) -> bool:
    return isinstance(tree, Node) and tree.op == "var" and tree.args[0].op in _REALS


def _is_whole(leaf: Node) -> bool:
    return (domain_of(leaf) or REAL).op in WHOLE if (value := constant(leaf)) is None else value.denominator == 1


def _arguments(part: Node, kinds: Iterable[str]) -> list[Node]:
    pairs = zip(part.args[0].args[1:], part.args[1:], strict=False) if part.op == "app" else ()
    return [value for parameter, value in pairs if parameter.args[0].op in kinds]


def _counted(part: Node) -> Sequence[Node]:
    """What stands as a letter, as the value of a random variable, or in an equation of whole numbers."""
    if part.op in ("at", "pick", "factorial") or (part.op in ("ind", "cases") and part.args[0].op in ("eq", "ne")):
        return part.args[: 1 + (part.op == "at")]
    if part.op not in ("eq", "ne"):
        return _arguments(part, ("alphabet",))
    if any(map(shapes.is_outcome, part.free)):
        return [side for side in part.args if side.op == "var"]
    kinds = {each.args[0].op if each.op == "var" else each.op for each in shapes.visible(part)[1:]}
    if kinds <= {"range", "num", "add", "sub"}:  # t = 0 and s + t = 1 are said of weights too
        return ()
    return part.args if all(_is_whole(leaf) for side in part.args for leaf in _leaves(side)) else ()


def _ranged(scope: Scope, claims: Sequence[Node], parts: Iterable[Node]) -> Iterator[tuple[Node, Node]]:
    """The names that are put in a range where an interval may be meant: real ones, and those in 0..1, 1..2 or -1..1."""
    names = sorted({free for claim in claims for free in claim.free}, key=lambda free: free.name)
    for part in parts:
        if part.op == "in" and _is_real_name(part.args[0]) and part.args[1].op == "range":
            yield part.args[0], part.args[1]
        names += part.args[0].args if part.op in ("all", "exists", "sup", "inf") else ()
    for name in names:
        if name.op == "var" and (span := name.args[0]).op == "range" and scope.index_domain(name.name) != span:
            is_short = ranges.length(span) == 2 or span.args == (num(-1), ONE)
            if (is_short and not shapes.is_integer_letter(name)) or _is_real_name(scope.names.get(name.name)):
                yield name, span
