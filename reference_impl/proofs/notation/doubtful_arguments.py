"""Without its arguments, a name is the whole function. Where one value or a row may be meant, it is refused."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reference_impl.proofs.notation.doubtful_lists import is_function_value
from reference_impl.proofs.notation.scope import (
    BARE,
    NUMBERS,
    Definition,
    Raw,
    Scope,
    count_subscripts,
    edge,
    fail,
    lacks_index,
    plain_name,
    unbracketed,
)
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.tree import MAPS, ZERO, Node, meaning, members_of


def run_together(token: Raw, subscripts: Sequence[Raw]) -> None:
    """The subscripts of a name that could take one more: in A_{1j} they would be one product."""
    for subscript in (each for each in subscripts if each.data == "beside"):
        fail(subscript, f"this may be one subscript or two; write {token}[i, j] for two, or put * in a product")


def dash_for_range(subscript: Raw) -> None:
    """Z_{1-3} and Z_{1-n} are typed for runs. Each would be one member, before the first."""
    if subscript.data != "terms" or subscript.children[1::2] != ["-"] or subscript.children[0].data != "number":
        return
    low, dash, high = subscript.children
    is_last = plain_name(high) in ("n", "N") and dash.end_pos == edge(high, -1)
    if is_last or (high.data == "number" and float(low.children[0]) < float(high.children[0])):
        fail(
            subscript,
            "this dash may be a range or a minus sign; write Z[1..3] for a run, or Z[-2] or Z[1 - n] for one member",
        )


def some_subscripts(
    scope: Scope, token: Raw, known: Node | Definition, left_out: Sequence[Node], subscripts: Sequence[Raw]
) -> None:
    """Subscripts fill the last places, so A[1] would be a column of A[i, j], and not its first row."""
    signature = known.signature if isinstance(known, Definition) else scope.signatures.get(known)
    declared = max(count_subscripts(known), signature[1] if signature else 0)
    if len(subscripts) in (0, declared):
        return
    run_together(token, subscripts)
    parameters = known.parameters if isinstance(known, Definition) else known.args[1 + shapes.is_random(known) :]
    is_square = signature is not None and not signature[0] and parameters[-1].args[0] == left_out[-1].args[0]
    if len(subscripts) < declared or is_square:
        fail(token, f"this may be a row of {token} or a column; give it all of its indices, as in {token}[1, j]")


def numbered_block(scope: Scope, token: Raw, domain: Node) -> None:
    """A free u1, which a pasted subscript becomes too, would be one more block and not the first entry of u."""
    name = token.rstrip("'")
    stem = shapes.index_alphabet(name)
    if name != stem and name not in scope.indices and members_of(domain).op in MAPS:
        fail(
            token,
            f"{token} may be an entry of {stem} or another block; write {stem}[{name.removeprefix(stem)}], "
            f"or put `for all {token}:` first",
        )


def function_for_e(raw: Raw, tree: Node) -> None:
    """The base of a power, or a logarithm's argument. After `let e(x): real`, e^t would be e(x)^t for every x."""
    if plain_name(raw) == "e" and lacks_index(tree):
        fail(raw, "e may be the number or the function; write exp(t) or exp(1) for the number, and e(x) for a value")


def bound_function(scope: Scope, token: Raw, function: Node) -> None:
    """After `let q(y): pmf`, the q of `for all q in pmf` is meant to be on y. It would be on x."""
    known = scope.names.get(token)
    parameters = known.parameters if isinstance(known, Definition) else known.args[1:] if known else ()
    indices = [index for index in parameters if index.op == "var" and not shapes.is_outcome(index)]
    if indices and [index.args[0] for index in indices] != [index.args[0] for index in function.args[1:]]:
        fail(token, f"{token} has other indices above, and would here be on x; write them, as in {token}(y) in pmf")


def _left_out(scope: Scope, tree: Node) -> Iterator[tuple[str, Node]]:
    """Each function that stands in a term without an argument, and the parameter that it lacks."""
    if not lacks_index(tree):
        return
    for part in shapes.visible(tree):
        parameters: Sequence[Node] = ()
        if part.op == "app":
            name, parameters = part.args[0].name, part.args[0].args[1:]
        elif part.name.startswith("defined:"):
            name = part.name.removeprefix("defined:")
            known = scope.names.get(name.rstrip("'")) or scope.names.get(name)
            parameters = known.parameters if isinstance(known, Definition) else ()
        for parameter, value in zip(parameters, part.args[1:], strict=False):
            if BARE in value.name and value in tree.free:
                yield name, parameter


def beside_namesake(scope: Scope, raw: Raw, terms: Sequence[Node]) -> None:
    """After `define S(n)`, `S <= n` is meant of S(n). It would bound every value of S by this one n."""
    for name, parameter in (pair for term in terms for pair in _left_out(scope, term)):
        namesake = scope.names.get(parameter.name)
        if not isinstance(namesake, Node) or namesake.op != "var":
            continue
        # A pmf is spoken of as a whole even where its letter is fixed.
        if parameter.args[0].op in NUMBERS.values() or any(namesake in term.free for term in terms):
            fail(
                raw,
                f"{name} may be the whole function or its value at {parameter.name}; write {name}({parameter.name}), "
                "with `for all` if that is meant",
            )


def inner_product(raw: Raw, sides: Sequence[Node]) -> None:
    """In `p · f = c`, the sum over the letters is meant. Each product would be compared with that one number."""
    if any(side != ZERO and not lacks_index(side) for side in sides) and any(map(_has_whole_product, sides)):
        fail(raw, "p * f may be summed over the letters; write sum[x] p(x) * f(x), or p(x) * f(x) for each letter")


def _has_whole_product(tree: Node) -> bool:
    tree = meaning(tree)
    if not lacks_index(tree) or tree.op not in ("add", "sub", "neg", "mul", "abs"):
        return False
    functions = {part for part in tree.args if lacks_index(part) and is_function_value(part)}
    return (tree.op == "mul" and len(functions) == 2) or any(map(_has_whole_product, tree.args))


def supports(raws: Sequence[Raw], claims: Sequence[Node]) -> None:
    """`if p > 0 then q > 0` is meant letter by letter. Each side would be about all the letters at once."""
    is_whole = all(claim.op in ("all", "exists") for claim in claims)
    if is_whole and all(map(_compares_name_with_zero, map(unbracketed, raws))):
        fail(raws[0], "this may be meant letter by letter; write p(x) and q(x), or `for all x:` on each side")


def _compares_name_with_zero(raw: Raw) -> bool:
    sides = raw.children[::2] if raw.data == "comparison" else []
    return len(sides) == 2 and any(map(plain_name, sides)) and any(side.children == ["0"] for side in sides)


def unused_index(raw: Raw, indices: Sequence[Node], claim: Node, *, is_universal: bool) -> None:
    """In `exists x: p = 1`, x is meant to be the argument of p, which would get an index of its own."""
    unused = [index for index in indices if index.op == "var" and index not in claim.free]
    if not unused:
        return
    written = (part.children[0] for part in raw.iter_subtrees() if part.data in ("all", "exists"))
    typed = {binder.children[0] for binders in written for binder in binders.children}
    quantifiers = (part for part in shapes.visible(claim) if part.op in ("all", "exists"))
    supplied = {(part.op, v.args[0]) for part in quantifiers for v in part.args[0].args if v.name not in typed}
    for index in unused:
        for op, domain in supplied:
            is_alike = domain == index.args[0] or {domain.op, index.args[0].op} <= {*NUMBERS.values()}
            is_same_claim = domain == index.args[0] and (op == "all") == is_universal  # as in `for all x: p = q`
            if is_alike and not is_same_claim:
                fail(raw, f"nothing here depends on {index.name}; give each function its index, as in p({index.name})")
