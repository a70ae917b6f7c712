"""What the rest of the kernel takes for granted of names: each is new, and its range means the same wherever it is.

The parser sees to this in what is typed, but it never sees a helper's lemma or the values that matching suggests.
"""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache

from reference_impl.proofs.document import Line
from reference_impl.proofs.kernel.definitions import Meaningless
from reference_impl.proofs.tree import (
    BINDERS,
    OUTCOMES,
    WHOLE,
    Node,
    binder,
    constant,
    declared_domains,
    is_finite,
    meaning,
)


def check_new(line: Line, declared: Collection[Node]) -> None:
    """What a `let`, `fix` or `obtain` brings in must inherit nothing that is known of an older name."""
    taken = {name.name for name in declared}
    for name in line.names:
        if name.name in taken:
            raise Meaningless(f"the name {name.name} is already in use")
        taken.add(name.name)
        check_formed(name)
        values, *parameters = declared_domains(name)
        if values == OUTCOMES or (values.op == "continuum" and (line.kind == "let" or name.op == "symbol")):
            raise Meaningless(f"{name.name} cannot name a single outcome, or a single point of a continuum")
        # Only for countably many variables is "at every outcome" the same as "with probability 1".
        if OUTCOMES in parameters and any(domain.op not in WHOLE for domain in parameters[1:]):
            raise Meaningless("a sequence of random variables is indexed by integers")


@lru_cache(maxsize=1 << 16)
def check_formed(tree: Node) -> None:
    """A name is always taken to lie in its range, so nothing in that range may be bound while the name is free."""
    tree = meaning(tree)
    indices = tree.args[0].args if tree.op in BINDERS else tree.args[1:] if tree.op == "symbol" else ()
    if len(set(indices)) < len(indices):
        raise Meaningless("an index is bound twice")
    if tree.op == "symbol" and any(not domain.free.isdisjoint(indices) for domain in declared_domains(tree)):
        raise Meaningless(f"a range in the declaration of {tree.name} mentions one of its own indices")
    for place, index in enumerate(indices if tree.op in BINDERS else ()):
        inside = binder(tree.op, indices[place + 1 :], *tree.args[1:]).free
        if any(name != index and index in name.free for name in inside):
            raise Meaningless(f"an index hides the {index.name} that the range of another name speaks of")
    if tree.op in ("maps", "table"):  # the maps on the reals are too many for each to have a real number as its code
        places, values = (indices[0].args[0] if indices else tree.args[0]), tree.args[1]
        if not is_finite(places) or not values.free.isdisjoint(indices):
            raise Meaningless("a map has a finite set of places, and one set of values for all of them")
    if tree.op == "set" and not 0 < len({constant(member) for member in tree.args} - {None}) == len(tree.args):
        raise Meaningless("a listed set holds one or more numbers, all different")
    for arg in tree.args:
        check_formed(arg)
