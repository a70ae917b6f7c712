"""A comma between claims means `and`, and a free index "for all". Where books mean otherwise, it is refused."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from reference_impl.proofs import ranges
from reference_impl.proofs.document import NotationError
from reference_impl.proofs.notation.scope import Raw, Scope, fail, items, names_typed, plain_name, unbracketed
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.printers.text import text
from reference_impl.proofs.tree import COMPARISONS, CONNECTIVES, Node, conjunction, is_proposition, meaning

_ENDING_IN_LIST = ("function_of", "independent", "mutual")
_TOTALS = ("sum", "prod", "sup", "inf")
_TERM_AS_GUARD = "this term may be one more value or bound; write each condition in full, as in i != j, i != k"


def listed_guards(raws: list[Raw], tests: list[Node], bound: Sequence[Node]) -> None:
    """A guard that is a term says that it is not 0, unless it may be one more side of the comparison beside it."""
    for (before, raw), (first, second) in zip(pairwise(raws), pairwise(tests), strict=True):
        if is_proposition(second) and not is_proposition(first):
            fail(before, "a, b > 0 can be read two ways; write a > 0, b > 0, or a != 0, b > 0")
        if (
            before.data == "comparison"
            and not is_proposition(second)
            and _outline(raw) == _outline(before.children[-1])
        ):
            fail(raw, _TERM_AS_GUARD)
    for raw, test in zip(raws, tests, strict=True):
        if not is_proposition(test) and test.free.isdisjoint(bound):
            fail(raw, _TERM_AS_GUARD)


def listed_condition(scope: Scope, raw: Raw, parts: Sequence[Node], bound: Sequence[Node] = ()) -> None:
    """In `P(X[i] = 0, i < k)`, books mean every such i. It would be about one i at a time."""
    if raw is None or unbracketed(raw).data != "listing":
        return
    values = (each for part in parts for each in shapes.visible(part) if is_function_value(each))
    indices = {index for index in scope.unbound(*values) if not shapes.is_outcome(index)}
    for part in parts:
        is_range = restricts(part, indices) or (part.op == "in" and part.args[0] in indices)
        if is_range and part.free.isdisjoint(bound):
            fail(
                raw,
                f"{text(part)} may be a range or one more condition; write `for all i: if ... then ...` inside "
                "the brackets, or join with `and`",
            )


def last_run(*lists: Raw) -> None:
    """A last `for` in `Y independent of X[i] for i in 1..n` is meant of each i. It would be about the whole run."""
    last = [each for each in lists if each is not None][-1]
    if (run := last.children[-1] if last.data == "listing" else last).data == "run":
        fail(
            run.children[1],
            f"this `for` may cover the claim or its last item; put `for all {run.children[1]} in ...:` first for the "
            "claim, or brackets round the run",
        )


def range_of_parameter(body: Raw, parameters: Sequence[Node]) -> None:
    """In `define Y[i] := X[i] + Z[i] for i in 1..n`, each Y[i] would be the whole run."""
    if body.data == "run" and any(parameter.name == body.children[1] for parameter in parameters):
        name = body.children[1]
        fail(name, f"this `for` would make each value a whole run; give the range on the left, as in Y[{name} in 1..n]")


def is_function_value(tree: Node) -> bool:
    return tree.op in ("app", "at") or tree.name.startswith("defined:")


def numbered_letter(scope: Scope, raw: Raw, claim: Node) -> None:
    """In `p(x0) = 1`, an undeclared x0 is meant to be one letter. In `if x1 != x2 then ...`, x1 is any."""
    indices, body = claim.args[0].args, claim.args[1]
    for index in indices:
        name = index.name.rstrip("'")
        is_any = body.op in ("implies", "iff") and index in body.args[0].free and not name.endswith("0")
        if name[-1].isdigit() and name not in scope.indices and not is_any:
            fail(
                raw,
                f"{index.name} is not declared, so this would be about every {index.name}; "
                f"write `let {index.name}: in {text(index.args[0])}` for one, or put `for all {index.name}:` first",
            )


def beside_empty_range(scope: Scope, raw: Raw, clause: Node) -> None:
    """In `a[i] > 0 and n > 1`, the "for all i" covers both halves, so with no i in 1..n neither would be said."""
    if clause.op != "all" or (claim := clause.args[1]).op != "and":
        return
    if clause.name != "implicit":  # a written quantifier may seem to end before the last part
        is_open = raw.data == "all" and raw.children[1].data != "group"
        if not (is_open and claim.args[-1].free.isdisjoint(clause.args[0].args)):
            return
    for index in clause.args[0].args:
        span = index.args[0]
        may_be_empty = span.op == "range" and span.free and ranges.may_leave(span.args[0], span, scope.hypotheses)
        if may_be_empty and any(index not in part.free for part in claim.args):
            fail(
                raw,
                f"{index.name} is in just a part of this, and {text(span)} may be empty; "
                f"write (for all {index.name}: A) and B, or for all {index.name}: (A and B)",
            )


def listed_claims(raws: list[Raw]) -> None:
    for first, second in pairwise(raws):
        if first.data == second.data == "comparison":
            low, (before, a), (b, after) = first.children[0], first.children[-2:], second.children[:2]
            if before[0] == after[0] in "<>" and _may_share_bounds(low, a, b, second.children[2]):
                fail(b, "0 < a, b < 1 can be read two ways; give each its own bounds, and join them with `and`")


def _may_share_bounds(low: Raw, a: Raw, b: Raw, high: Raw) -> bool:
    """Whether a and b look like a pair in `low < a, b < high`, as they do not in `a < b, c < d`."""
    is_bound = low.data == "signed" or not any(low.find_data("name"))
    if is_bound and a.data == b.data == "name" and a != b:
        return True
    if a == b or not any(a.find_data("name")) or _outline(a) != _outline(b):
        return False
    mirrors = low != high and plain_name(low).lower() in {name.lower() for name in names_typed(high)}  # t and 1 - t
    is_nested = _are_a_pair(a, b) and _are_a_pair(low, high) and not _are_a_pair(low, a)  # a < s, t < b
    return mirrors or is_nested or _outline(low) != _outline(a)


def _are_a_pair(*raws: Raw) -> bool:
    first, second = map(plain_name, raws)
    return bool(first and second) and shapes.seem_a_pair(first, second)


def _outline(raw: Raw) -> list[str]:
    """A term's tokens, with one for all capitals, one for all small letters, one for numbers and one for signs."""
    kinds = {r"[A-Z](_\w+|\d*)'*": "A", r"[a-z](_\w+|\d*)'*": "a", r"[\d.]+": "0", r"[-+]": "+"}
    tokens = map(str, raw.scan_values(bool))
    return [next((kind for form, kind in kinds.items() if re.fullmatch(form, token)), token) for token in tokens]


def listed_range(universal: Sequence[Node], raw: Raw, claim: Node) -> None:
    """Books write `p(x) > 0, x in A` for the members of A. It would say that every x is one."""
    raw, indices = unbracketed(raw), {index for index in universal if not shapes.is_outcome(index)}
    if not indices:
        return
    if raw.data == claim.op in ("all", "implies"):  # of an index in the premise, it may well be a conclusion
        listed_range(list(indices - claim.args[0].free), raw.children[1], claim.args[1])
    elif (raw.data, claim.op) == ("and_", "and") and len(claim.args) > 1:
        listed_range(universal, raw.children[0], conjunction(list(claim.args[:-1])))
        listed_range(universal, raw.children[1], claim.args[-1])
    for part in claim.args if raw.data == "listing" and claim.op == "and" else ():
        if restricts(part, indices):
            _refuse_as_condition(raw, part)


def trailing_condition(raw: Raw, clause: Node) -> None:
    """A clause is claimed for all values of the declared numbers too, as in `ln(t) <= t - 1, t > 0`."""
    claim = clause.args[1] if clause.name == "implicit" else clause
    if unbracketed(raw).data == "listing" and claim.op == "and":
        first, *later = claim.args
        for stated, part in (*((first, each) for each in later), (later[-1], first)):
            numbers = {name for name in stated.free if name.op == "var"}
            if part.free <= numbers and restricts(part, numbers):
                _refuse_as_condition(raw, part)


def _refuse_as_condition(raw: Raw, part: Node) -> None:
    fail(raw, f"{text(part)} would be claimed for all; write `if {text(part)} then ...`, or join with `and`")


def restricts(claim: Node, indices: set[Node]) -> bool:
    """Whether it only says where some of the indices lie, and more than is known."""
    if claim.free.isdisjoint(indices) or (claim.op == "in" and claim.args[0].args == claim.args[1:]):
        return False
    if (claim.op, claim.name) == ("form", "member"):
        return indices.issuperset(claim.args[1].args)
    is_relation = claim.op in (*COMPARISONS, "in") or (claim.op, claim.name) == ("form", "chain")
    sides = [side for part in (meaning(claim).args if claim.op == "form" else [claim]) for side in part.args]
    is_plain = not any(map(is_function_value, shapes.visible(claim)))
    return is_relation and is_plain and any(not indices.isdisjoint(_operands(side)) for side in sides)


def _operands(side: Node) -> list[Node]:
    """The i and j of i + j or abs(i - j), which a condition bounds as it would one index."""
    is_opened = side.op in ("add", "sub", "neg", "mul", "abs")
    return [leaf for part in side.args for leaf in _operands(part)] if is_opened else [side]


def list_after_and(earlier: Raw, later: Raw) -> None:
    """In `Z is a function of X and Y, X independent of Y`, the second claim would be about the pair Y, X."""
    while earlier.data in ("and_", "not_"):
        earlier = earlier.children[-1]
    if earlier.data not in _ENDING_IN_LIST or (earlier.data == "mutual" and earlier.children[-1] is None):
        return
    if later.data in (*_ENDING_IN_LIST, "markov") and later.children[0].data == "listing":
        first, *others = later.children[0].children
        is_new = all(first not in items(part) for part in earlier.children)
        if is_new and len(others) > (later.data == "mutual"):
            fail(
                first,
                "this may end the list before `and` or start a claim; write commas within a list and `and` between "
                "claims, or put the second claim in brackets",
            )


def premise_beside_total(scope: Scope, claim: Node) -> None:
    """In `if X >= 0 and E[X] = 0 then X = 0`, the premise is meant of every outcome. It would be about one."""
    loose = scope.unbound(claim)
    for inference in (part for part in _clauses(claim) if part.op in ("implies", "iff")):
        premise, conclusion = inference.args
        for index in (index for index in loose if index in premise.free):
            # A measure in a premise may well be a side condition: if p(x) > 0 and D(p || q) < inf then q(x) > 0.
            signs = (*_TOTALS, "fun") if shapes.is_outcome(index) else _TOTALS
            if _has_total(premise, index, signs) or _has_total(conclusion, index, (*_TOTALS, "fun")):
                one, remedy = index.name, f"put `for all {index.name}:` where it is meant, with brackets"
                if shapes.is_outcome(index):
                    one, remedy = "outcome", "say which with P(...) = 1"
                raise NotationError(f"this condition may be about one {one} or about every {one}; {remedy}")


def _clauses(claim: Node) -> Iterator[Node]:
    """A claim, and those that its connectives join."""
    yield claim
    for part in claim.args if claim.op in CONNECTIVES else ():
        yield from _clauses(part) if part.op != "bind" else ()


def _has_total(claim: Node, index: Node, signs: Sequence[str]) -> bool:
    """Whether one of the claims that it joins speaks only of all the values of an index together."""
    whole = (clause for clause in _clauses(claim) if index not in clause.free)
    return any(part.op in signs and index in part.args[0].args for clause in whole for part in shapes.visible(clause))
