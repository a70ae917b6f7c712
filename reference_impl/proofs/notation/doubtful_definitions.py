"""A definition is read once, at its parameters. Arguments at which its words would be read otherwise are refused."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from reference_impl.proofs.instances import is_random_symbol, with_alphabets
from reference_impl.proofs.notation import blocks, doubtful_uses
from reference_impl.proofs.notation.scope import BARE, SUBSET, Definition, Raw, Scope, fail, is_in_order
from reference_impl.proofs.printers.text import text
from reference_impl.proofs.tree import (
    TRUE,
    ZERO,
    Node,
    components,
    domain_of,
    is_proposition,
    meaning,
    substitute,
)


def kept(definition: Definition, given: Mapping[Node, Node], *, sharing: bool) -> frozenset[Node]:
    """What this use of a definition speaks of, though none of its arguments brings it.

    A letter brings its alphabet only to a definition that is shared, or is about to be.
    """
    left_out = (given[name].free for name in definition.parameters if _is_left_out(given[name]))
    rest = substitute(definition.body, {name: ZERO for name in definition.parameters if name.op == "var"})
    brought = with_alphabets(given, any_letters=True) if sharing else given
    return definition.kept | rest.free.union(*left_out).difference(brought)


def _is_left_out(value: Node) -> bool:
    return value.op == "var" and BARE in value.name


def moved_alphabet(token: Raw, definition: Definition, given: Mapping[Node, Node]) -> None:
    """After `define c := size(x)` and `define S(f) := c * sum[x] f(x)`, S(g) would take c on the alphabet of g."""
    for old, new in given.items():
        if old.op in ("alphabet", "continuum") and old in definition.kept and new != old:
            fail(
                token,
                f"{definition.name} uses a name that stays on {old.name}, and these arguments are on another set; "
                "give that name a function as its parameter, or define both again",
            )


def moved_index(token: Raw, definition: Definition, given: Mapping[Node, Node]) -> None:
    """After `define u[n](k in 1..n)`, u[2 n] is a function on 1..2 n. The index that is left out would run to n."""
    for index in (each for each in definition.parameters if _is_left_out(given[each])):
        if substitute(index.args[0], given) != index.args[0]:
            fail(token, f"{index.name} does not run over {text(index.args[0])} here; give {definition.name} its index")


def other_letters(scope: Scope, token: Raw, definition: Definition, given: Mapping[Node, Node]) -> None:
    """A shared definition follows the alphabet of a letter or a block, and one of this page that uses it does not."""
    uses = (part for part in definition.body.walk() if part.name.startswith("defined:"))
    shared = {use for use in uses if use.name.removeprefix("defined:") not in scope.names}
    binds = (part for use in shared for part in use.walk() if part.op == "bind")
    run_over = {name for bind in binds for index in bind.args for name in index.free}
    for old, new in with_alphabets(given, any_letters=True).items():
        if old not in given and new != old and old in run_over:
            fail(token, f"{definition.name} runs over {old.name}, and this argument is on another set; define it again")


def swapped_indices(token: Raw, definition: Definition, values: Sequence[Node]) -> None:
    """A formula takes its indices in the order in which they appear, so r(x', x) would be the same as r(x, x')."""
    given = dict(zip(definition.parameters, values, strict=True))
    functions = [name for name in given if name.op == "symbol" and not is_random_symbol(name)]
    indices = {name: meaning(given[name]).args[0].args for name in functions}
    for name in (each for each in functions if not _has_own_order(given[each])):
        own, found = name.args[1:], indices[name]
        peers = (indices[other] for other in functions if not _differ_in_order(own, other.args[1:]))
        is_own = [index.name for index in own] == [index.name for index in found]
        if any(_differ_in_order(found, each) for each in (own, *peers)) or not (is_own or is_in_order(found)):
            fail(token, f"the formula for {name.name} has its indices in another order; `define` it with them first")


def _differ_in_order(ours: Sequence[Node], theirs: Sequence[Node]) -> bool:
    places = {index.name: place for place, index in enumerate(theirs)}
    return len(ours) == len(theirs) and any(places.get(v.name, place) != place for place, v in enumerate(ours))


def _has_own_order(function: Node) -> bool:
    """Whether it is one name, or one set, with its indices left out."""
    return function.name == "bare" and meaning(function).args[1].op in ("app", "form")


def no_subset(token: Raw, definition: Definition, given: Mapping[Node, Node]) -> None:
    """size(A) counts where A is 1, and would pass over any other value."""
    for name in filter(blocks.is_set, definition.parameters):
        values = domain_of(meaning(given[name]).args[1])
        if values is None or (values.op, values.args) != (SUBSET.op, SUBSET.args):
            fail(token, f"{definition.name} takes {name.name} to be a subset; give it a set, or an indicator [claim]")


def inner_uses(scope: Scope, token: Raw, body: Node, read: Sequence[Node], *, stated: bool) -> None:
    """After `define v(f) := f(7)`, v(g) holds g(7), which is checked as if typed. Uses in `read` have been."""
    checked = {part for tree in read for part in tree.walk()}
    for use in _unguarded(body):
        inner = scope.names.get(use.name.removeprefix("defined:")) if use.name.startswith("defined:") else None
        if use not in checked and isinstance(inner, Definition) and len(inner.parameters) == len(use.args) - 1:
            doubtful_uses.within_ranges(scope, token.update(value=inner.name), inner, use.args[1:], stated=stated)


def _unguarded(tree: Node) -> Iterator[Node]:
    """The parts that no condition comes before, as one might to keep an argument in its range."""
    yield tree
    for arg in tree.args[:1] if tree.op == "form" else tree.args:
        yield from _unguarded(arg)
        if (arg != TRUE and is_proposition(arg)) or (tree.op == "mul" and meaning(arg).op == "ind"):
            break


def other_values(token: Raw, definition: Definition, body: Node) -> None:
    """H(f(X) | Y = 0) is a sum over the values that the parameter f was declared to have."""
    for part in body.walk():
        if part.op == "form" and part.name in ("H_at", "I_at"):
            measure, *lists, _ = part.args
            found = [domain_of(item) for each in lists for item in components(each.args[1])]
            if found != [letter.args[0] for letter in measure.args[0].args[0].args]:
                fail(token, f"{definition.name} conditions a variable with other values; define it again for these")
