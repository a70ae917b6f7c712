"""A name keeps its sort, and what it depends on. Where a later line would change either in silence, it is refused."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import pairwise

from reference_impl.proofs.notation import blocks
from reference_impl.proofs.notation.scope import Definition, Raw, Scope, fail, plain_name
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.printers.text import text
from reference_impl.proofs.tree import (
    BINDERS,
    NATURAL,
    WHOLE,
    Node,
    components,
    domain_of,
    is_finite,
    meaning,
    node,
    substitute,
)


def random_as_index(scope: Scope, name: Raw) -> None:
    known = scope.names.get(name)
    if scope.is_random(known.body) if isinstance(known, Definition) else known and shapes.is_random(known):
        fail(name, f"{name} is a random variable, and would here be a number; drop the quantifier, or rename the index")


def declared_late(scope: Scope, token: Raw, domain: Node, *, is_index: bool) -> None:
    """After `let p(k): pmf`, `let k: natural` is meant to say where p lives. That is already a finite alphabet."""
    alphabet = node("alphabet", name=str(token))
    users = (known for known in scope.names.values() if isinstance(known, Node) and alphabet in known.free)
    if domain != alphabet and (is_index or token in scope.unsaid):
        for user in users:
            fail(token, f"{user.name} is already on a finite alphabet {token}; put this line first, or rename {token}")


def number_as_index(scope: Scope, token: Raw, domain: Node) -> None:
    """After `let i: natural` and `let i: index in 1..n`, a free i is meant to run over 1..n. It would be one number."""
    known = scope.names.get(token)
    if isinstance(known, Node) and known.op == "var" and known.args[0] != domain:
        fail(token, f"{token} is declared both as one value and as an index on another set; drop or rename one of them")


def member_as_pi(scope: Scope, raw: Raw, indices: Sequence[Node], body: Node) -> None:
    """In `sum[i] pi * log(pi)`, pi is typed for a member of p. Beside p[i] itself, it is the number."""
    known = scope.names.get("p")
    if not isinstance(known, Node) or known in body.free or all(index.name != "i" for index in indices):
        return
    if any(index.args[0].op in WHOLE for index in known.args[1:]) and node("const", name="pi") in shapes.visible(body):
        fail(raw, "pi may be the number or a member of p; write p[i], or give the index another name")


def subscript_as_argument(scope: Scope, token: Raw, inside: Raw) -> None:
    """A pasted Pₑ comes as P[e]. It is meant for the probability of error, and would be P(E = e) for every e."""
    letter, known = plain_name(inside), scope.names.get(plain_name(inside))
    if not letter.islower() or isinstance(known, Definition) or (known and shapes.is_random(known)):
        return
    if token + letter == "Pe" or {token + letter, f"{token}_{letter}"} & scope.names.keys():
        fail(token, f"this subscript would be the argument of {token}; write {token}_{letter} or {token}({letter})")


def alphabet_of_set(scope: Scope, token: Raw, domain: Node) -> None:
    """A curly A is read as the alphabet of the index a. Beside a set A, it is meant for that set."""
    if token.islower() and domain.name != token and blocks.is_set(scope.names.get(token.upper())):
        fail(token, f"this may be the set {token.upper()} or all of {text(domain)}; write the one that is meant")


def used_early(scope: Scope, token: Raw) -> None:
    """In `assume p(x) = 1/2` before `let p: pmf`, p is meant to be that pmf. It would be the law of X."""
    if token in scope.presumed:
        fail(token, f"a line above uses {token} in its usual sense; put this line first, or rename {token}")


def passed_over(scope: Scope, token: Raw, read: Node, given: Set[str], offered: Mapping[str, Definition]) -> None:
    """A name of the writer's own, such as x0, e or H, must not be read in its usual sense, or as any letter.

    The statement or its proofs have `given` some names a meaning, and `definition` headers have `offered` others.
    """
    own = scope.names.get(token) or offered.get(token)
    if read.op == "divergence":
        if isinstance(own, Definition) and len(own.parameters) == 2:
            fail(token, "this would be the usual divergence, and not the D above; write D(p, q), or rename that")
    elif token not in scope.names:
        is_own = own or (token in given and (token.islower() or len(token) > 1))
        if token.rstrip("'") in scope.indices:
            is_own = isinstance(own, Definition) and not own.parameters and token not in scope.settled
        if is_own and not any(part.name == f"defined:{token}" for part in shapes.visible(read)):
            fail(token, f"the {token} above does not reach here; introduce it before this clause, or rename it")


def definition_as_alphabet(scope: Scope, domain: Raw, offered: Mapping[str, Definition]) -> None:
    """After a shared `define m := 3`, `let X: random in m` would bring in a new alphabet of any size."""
    if domain.children[1] is None and (name := plain_name(domain.children[0])) in offered.keys() - scope.indices.keys():
        fail(domain, f"{name} is defined above, and would here be a new alphabet; write a range, or another name")


def shared_indices(heads: Sequence[Raw], names: Sequence[Node]) -> None:
    """In `let p, q(x, y): pmf`, p is meant to be on pairs too. It would be on x."""
    for (head, first), (_, second) in pairwise(zip(heads, names, strict=True)):
        if first.op != "symbol" or shapes.is_random(first) or any(head.children[1:]):
            continue
        if first.args[1:] != second.args[1:] and shapes.seem_a_pair(first.name, second.name):
            fail(head, f"{first.name} may be on x or share the indices of {second.name}; give it its own")


def foreign_letter(scope: Scope, raw: Raw, stem: str, domain: Node | None) -> None:
    """After `let X: random real`, the x of P(x) or size(x) is meant for the values of X. It has another alphabet."""
    owner = scope.names.get(scope.letters.get(stem, ""))
    if owner is None or domain is None or domain.op != "alphabet":
        return
    if not is_finite(domain_of(owner.body) if isinstance(owner, Definition) else owner.args[0]):
        fail(
            raw,
            f"the alphabet of {stem} is not that of {owner.name}; declare `let {owner.name}: random` to put it there, "
            "or rename one of them",
        )


def unfounded_reason(scope: Scope, reason: Raw, claim: Node, hypotheses: Sequence[Node]) -> None:
    """`by nonnegativity, X independent of Y`, with nothing assumed of Y, is one more claim or a missing hypothesis."""
    words = reason.children if reason.data == "phrase" else ()
    if not re.search(r"\b(independent|function of)\b", " ".join(words)):
        return
    named = {word: known for word in words if (known := scope.names.get(word))}
    variables = [known for known in named.values() if isinstance(known, Node) and shapes.is_random(known)]
    is_conditional = any(part.op in ("implies", "iff", "or", "not") for part in shapes.visible(claim))
    if len(variables) < 2 or is_conditional or any(isinstance(known, Definition) for known in named.values()):
        return
    for name in (each.name for each in variables if not any(each in given.free for given in hypotheses)):
        fail(reason, f"nothing is assumed of {name}, and these words would not be checked; `assume` or `show` them")


def tied(scope: Scope, raw: Raw, indices: Sequence[Node], body: Node, *, is_limit: bool = False) -> None:
    """After `assume M = 2^n`, M is meant to move with a later index n. It would stay at the declared n."""
    for index in indices:
        declared = scope.names.get(index.name)
        about = [claim for claim in scope.hypotheses if declared in claim.free and declared not in scope.newer]
        if index.op == "symbol" and about:
            fail(
                raw,
                f"a hypothesis speaks of the declared {index.name}, and would not restrict this one; "
                "write the condition here, or rename this function",
            )
        if not isinstance(declared, Node) or declared.op != "var":
            continue
        assumed = {name for claim in about for name in _taken_at(claim, declared)}
        for name in sorted(assumed & _taken_at(body, index)):
            fail(
                raw,
                f"a hypothesis speaks of {name} only at the declared {index.name}, and this {index.name} is another; "
                f"put `for all {index.name}:` in that hypothesis, or rename the index",
            )
        links = [part for claim in scope.hypotheses for part in _links(claim, declared, is_limit=is_limit)]
        reached = {declared}
        while more := {v for link in links if link.free & reached for v in link.free if v.op == "var"} - reached:
            reached |= more
        for name in sorted(v.name for v in body.free & reached - {declared} if scope.names.get(v.name) == v):
            fail(
                raw,
                f"a hypothesis ties {name} to {index.name}, but {name} would stay fixed while this {index.name} moves; "
                f"write {name}({index.name}) as a function, or rename the index",
            )


def _taken_at(tree: Node, index: Node) -> set[str]:
    """The declared functions and sequences that have the index in an argument."""
    values = (part for part in shapes.visible(tree) if part.op == "app") if index in tree.free else ()
    return {value.args[0].name for value in values if any(index in each.free for each in value.args[1:])}


def _links(claim: Node, declared: Node, *, is_limit: bool) -> Iterator[Node]:
    """What may make other numbers depend on the declared one. `t <= a` and `t = a/2` only say where t is."""
    if is_limit or (claim.op == "eq" and declared not in claim.args and not _has_derivative(claim)):
        yield from claim.args if claim.op == "and" else [claim]
    elif claim.op == "and" or claim.name == "chain":
        yield from (link for part in meaning(claim).args for link in _links(part, declared, is_limit=False))


def _has_derivative(claim: Node) -> bool:
    return any(part.op == "diff" for part in claim.walk())


def closed_over(scope: Scope, token: Raw, definition: Definition, running: frozenset[Node]) -> None:
    """After `define A := p(x) > 0`, the A of `sum[x: A]` is meant of that x. It would speak of every x."""
    for index in definition.body.args[0].args if definition.body.name == "implicit" and not definition.page else ():
        if index.args[0] in running and scope.names.get(index.name) == index:
            fail(token, f"{token} speaks of every {index.name}, and not of this one; make {index.name} its parameter")


def other_domains(token: Raw, definition: Definition, given: Mapping[Node, Node]) -> None:
    """A sum over the values or the indices of a parameter does not follow an argument that has others."""
    functions = [parameter for parameter in definition.parameters if parameter.op == "symbol"]
    for parameter in functions:
        bind, value = meaning(given[parameter]).args
        own, found = ([v.args[0] for v in each if not shapes.is_outcome(v)] for each in (parameter.args[1:], bind.args))
        pairs: list[tuple[Node, Node | None]] = list(zip(own, found, strict=True)) if len(own) == len(found) else []
        if parameter.args[0].op == "alphabet" or shapes.is_random(parameter):
            pairs.append((parameter.args[0], domain_of(value)))
        for old, new in pairs:
            is_listed = is_finite(old) or (
                old.op in NATURAL and new is not None and (is_finite(new) or new.op in NATURAL)
            )
            is_same = new is not None and components(substitute(old, given)) == components(new)
            is_chosen = not old.free.isdisjoint(definition.parameters)  # as 1..n is, by a parameter n
            is_whole = parameter.name in definition.unindexed and not shapes.is_random(parameter)
            if (is_whole or (is_listed and not is_chosen)) and not is_same and _runs_over(definition.body, old):
                fail(
                    token,
                    f"{definition.name} runs over {text(old)}, as {parameter.name} does, and this argument may not; "
                    "define it again for these arguments",
                )


def _runs_over(body: Node, domain: Node) -> bool:
    return any(index.args[0] == domain for part in body.walk() if part.op in BINDERS for index in part.args[0].args)
