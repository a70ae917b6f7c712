"""A definition is read once, at its parameters. Arguments at which its words would be read otherwise are refused."""

from __future__ import annotations

from collections.abc import Mapping

from reference_impl.proofs.instances import with_alphabets
from reference_impl.proofs.notation.scope import BARE, Definition, Raw, fail
from reference_impl.proofs.printers.text import text
from reference_impl.proofs.tree import ZERO, Node, components, domain_of, substitute


def kept(definition: Definition, given: Mapping[Node, Node]) -> frozenset[Node]:
    """What this use of a definition speaks of, though none of its arguments brings it."""
    rest = substitute(definition.body, {name: ZERO for name in definition.parameters if name.op == "var"})
    return definition.kept | rest.free.difference(with_alphabets(given, any_letters=True))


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
    for index in (each for each in definition.parameters if given[each].op == "var" and BARE in given[each].name):
        if substitute(index.args[0], given) != index.args[0]:
            fail(token, f"{index.name} does not run over {text(index.args[0])} here; give {definition.name} its index")


def other_values(token: Raw, definition: Definition, body: Node) -> None:
    """H(f(X) | Y = 0) is a sum over the values that the parameter f was declared to have."""
    for part in body.walk():
        if part.op == "form" and part.name in ("H_at", "I_at"):
            measure, *lists, _ = part.args
            found = [domain_of(item) for each in lists for item in components(each.args[1])]
            if found != [letter.args[0] for letter in measure.args[0].args[0].args]:
                fail(token, f"{definition.name} conditions a variable with other values; define it again for these")
