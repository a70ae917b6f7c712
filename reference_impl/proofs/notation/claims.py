"""Claims: comparisons, limits, independence, connectives and quantifiers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations, pairwise
from typing import TYPE_CHECKING

from lark import Tree

from reference_impl.proofs.notation import (
    blocks,
    doubtful_arguments,
    doubtful_chances,
    doubtful_claims,
    doubtful_lists,
    doubtful_masses,
    doubtful_names,
    doubtful_sets,
    doubtful_terms,
    limits,
    probability,
)
from reference_impl.proofs.notation.scope import Raw, fail
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.tree import (
    COMPARISONS,
    FINITE,
    MAPS,
    REAL,
    Node,
    binder,
    components,
    conjunction,
    constant,
    form,
    is_proposition,
    meaning,
    names_in,
    node,
    var,
)

if TYPE_CHECKING:
    from reference_impl.proofs.notation.formulas import Formulas

RELATIONS = {sign: op for op, sign in COMPARISONS.items()}


def _valued(reader: Formulas, raw: Raw, term: Raw) -> Node:
    return node("valued", reader.whole(term, reader.term(term)))


def _large(reader: Formulas, raw: Raw, name: Raw, body: Raw) -> Node:
    reader.scope.refuse_lookalike(name)
    doubtful_claims.tending(reader.scope, name, is_sequence=True)
    n = var(str(name), limits.COUNTING)
    claim = reader.within(n).claim(body)
    doubtful_claims.quantified(body, [n], claim)
    doubtful_arguments.unused_index(body, [n], claim, is_universal=False)
    if reader.stated:
        doubtful_names.tied(reader.scope, name, [n], claim, is_limit=True)
    return limits.for_all_large(n, claim)


def _limit(reader: Formulas, raw: Raw, *_: Raw) -> Node:
    fail(raw, "a limit is a claim, written lim[n] a = L; bracket a sum, as in lim[n] (a + b) = L")


def _tends(reader: Formulas, raw: Raw, value: Raw) -> Node:
    _, binders, written, body = raw.children
    point, limit = written and reader.term(written), reader.whole(value, reader.term(value))
    if written:
        doubtful_claims.side_of_point(written)
    is_sequence = point in (None, limits.INFINITY)
    phrase, *others = binders.children
    domain = reader.domain(phrase.children[1]) if phrase.data == "binder" and phrase.children[1] else None
    index = var(str(phrase.children[0]), domain or (limits.COUNTING if is_sequence else REAL))
    is_one_sided = index.args[0] == limits.POSITIVE and not is_sequence and constant(point) == 0
    if (
        others
        or phrase.data != "binder"
        or not (is_one_sided or index.args[0] == (limits.COUNTING if is_sequence else REAL))
    ):
        fail(binders, "write lim[n] for a sequence, lim[t -> a] at a point, or lim[t in positive -> 0] from above")
    reader.scope.refuse_lookalike(phrase.children[0])
    doubtful_claims.tending(reader.scope, phrase.children[0], is_sequence=is_sequence)
    if not is_sequence and not is_one_sided:
        doubtful_claims.from_both_sides(reader.scope, phrase.children[0], point)
    if point == limits.INFINITY and domain is None and not shapes.is_integer_letter(index):
        fail(binders, f"a limit at infinity is that of a sequence; write lim[{index.name}] if {index.name} is whole")
    for end in (end for end in (point, limit) if end is not None and meaning(end) != limits.INFINITY):
        if limits.INFINITY in shapes.visible(end):
            fail(
                raw,
                "only inf itself can be a limit or be tended to; for -inf, change the sign of the term or index",
            )
    if any(index.name == name for name in names_in(limit, point or limit)):
        fail(raw, f"the limit cannot depend on {index.name}; rename the index")
    term = reader.whole(body, reader.within(index).term(body))
    if reader.stated:
        doubtful_names.tied(reader.scope, binders, [index], term, is_limit=is_sequence)
    return limits.of_a_sequence(index, term, limit) if is_sequence else limits.at_a_point(index, term, point, limit)


def _comparison(reader: Formulas, raw: Raw, *parts: Raw) -> Node:
    if parts[0].data == "limit" and parts[1::2] == ("=",):
        return _tends(reader, parts[0], parts[2])
    equates = set(parts[1::2]) <= {"=", "!="}
    sides = [reader.read(part) if equates else reader.term(part) for part in parts[::2]]
    if any(map(blocks.is_map, sides)) and not all(map(blocks.is_map, sides := list(map(blocks.from_run, sides)))):
        fail(raw, "a block or a word can be compared only with another")
    if any(map(is_proposition, sides)):
        fail(raw, "claims cannot be compared; use `iff`")
    if any(meaning(side).op == "tuple" for side in sides):  # beside (X, Y), (0, 1) is a pair and no pmf
        sides = [node("tuple", *side.args[1:]) if side.name == "masses" else side for side in sides]
    doubtful_claims.lists(raw, sides, reader.scope)
    if any(meaning(side).op != "tuple" for side in sides):
        for part, side in zip(parts[::2], sides, strict=True):
            doubtful_chances.letters_together(reader.scope, part, side)
    if {"<", ">"}.intersection(parts[1::2]):
        doubtful_sets.operands(raw, sides)
    if equates:
        doubtful_chances.equal_blocks(raw, sides)
        doubtful_claims.zero_pmf(raw, sides)
    doubtful_sets.compared(parts[::2], sides)
    doubtful_claims.run_together(parts)
    doubtful_claims.events_together(reader.scope, parts, sides)
    doubtful_claims.caret(parts, sides)
    doubtful_claims.arrow(reader.scope, parts, sides)
    doubtful_arguments.beside_namesake(reader.scope, raw, sides)
    doubtful_arguments.inner_product(raw, sides)
    doubtful_terms.label_as_argument(reader.scope, parts[-1], sides)
    bound, sides, _ = reader.name_bare_indices([], sides)
    if any((reader.testing and not equates) or index.args[0] in reader.running for index in bound):
        fail(
            raw,
            "this would compare whole functions; give each its index, as in p(x), with `for all` if that is meant",
        )
    for part, side in zip(parts[::2], sides, strict=True) if equates else ():
        doubtful_masses.beside_function(reader.scope, part, bound, side)
    links = [node(RELATIONS[sign], *pair) for sign, pair in zip(parts[1::2], pairwise(sides), strict=True)]
    claim = links[0] if len(links) == 1 else form("chain", node("and", *links), *links)
    if bound and len(links) > 1 and "!=" in parts[1::2]:
        fail(raw, "functions differ if they differ somewhere, so != cannot be chained; use `and`")
    doubtful_claims.unequal(parts)
    if bound and claim.op == "ne":
        return binder("exists", bound, claim)
    return binder("all", bound, claim) if bound else claim


def _dominated(reader: Formulas, raw: Raw, left: Raw, right: Raw) -> Node:
    sides = [reader.term(left), reader.term(right)]
    doubtful_claims.much_less(reader.scope, raw, sides)
    doubtful_terms.label_as_argument(reader.scope, right, sides)
    if not reader.scope.unbound(*sides):
        return form("dominated", probability.dominated([], *sides), *sides)
    small, large = reader.functions([left, right])
    bind = meaning(small).args[0]
    claim = probability.dominated(list(bind.args), meaning(small).args[1], meaning(large).args[1])
    return form("dominated", claim, small, large)


def _is_pmf(reader: Formulas, raw: Raw, inner: Raw) -> Node:
    doubtful_chances.whole_channel(reader.scope, [inner])
    return probability.is_pmf(reader.functions([inner])[0])


def _member(reader: Formulas, raw: Raw, value: Raw, domain: Raw) -> Node:
    low, high = domain.children
    if high is None and low.data == "name" and blocks.is_set(reader.scope.names.get(low.children[0])):
        return blocks.member(reader, value, low)
    values = reader.domain(domain)
    member = blocks.value(reader, value, values) if values.op in MAPS else reader.term(value)
    doubtful_claims.member(raw, member, values)
    return node("in", member, values)


def markov(reader: Formulas, raw: Raw, *links: Raw) -> Node:
    if len(links) < 3:
        fail(raw, "a Markov chain needs at least three links; for implication write `if ... then ...`")
    doubtful_claims.chain(links)
    doubtful_chances.lists_before_run(*links)
    doubtful_lists.last_run(*links)
    return probability.markov_chain(reader.scope, [reader.variables(link) for link in links])


def _independent(reader: Formulas, raw: Raw, left: Raw, right: Raw, given: Raw) -> Node:
    doubtful_chances.lists_before_run(left, right, given)
    doubtful_lists.last_run(left, right, given)
    return probability.independent(reader.scope, *(reader.variables(part) for part in (left, right, given)))


def _mutual(reader: Formulas, raw: Raw, listed: Raw, degree: Raw, given: Raw) -> Node:
    """Each variable is independent of those before it: of each in turn if only pairwise, else of all together."""
    doubtful_chances.lists_before_run(listed, given)
    doubtful_lists.last_run(listed, given)
    each, condition = reader.variables(listed).args, reader.variables(given)
    if len(each) < 2 or any(part.op == "run" for item in each for part in components(item)):
        fail(
            raw,
            "list two or more variables; for a sequence write `for all i in 1..n: X[i] independent of X[1..i-1]`",
        )
    pairs: list[tuple[tuple[Node, ...], Node]]
    if degree is not None and degree.children[0] == "pairwise":
        pairs = [((a,), b) for a, b in combinations(each, 2)]
    else:
        pairs = [(each[:k], each[k]) for k in range(1, len(each))]
    return conjunction(
        [probability.independent(reader.scope, node("tuple", *a), node("tuple", b), condition) for a, b in pairs]
    )


def _function_of(reader: Formulas, raw: Raw, value: Raw, source: Raw) -> Node:
    doubtful_chances.lists_before_run(value, source)
    doubtful_lists.last_run(value, source)
    return probability.function_of(reader.scope, reader.variables(value), reader.variables(source))


def _connective(reader: Formulas, raw: Raw, *parts: Raw) -> Node:
    op = str(raw.data).rstrip("_")
    if op == "and" and parts[1].data == "mutual" and (joined := _independent_with(reader, *parts)):
        return reader.claim(joined)
    doubtful_claims.connective(op, parts)
    if op == "and":
        doubtful_lists.list_after_and(*parts)
    claims, later = [reader.claim(parts[0])], reader.within()
    if op == "not":
        doubtful_claims.denial(parts[0], claims[0])
    later.scope.hypotheses += (claims[0],) if op in ("and", "implies") else ()
    claims += map(later.claim, parts[1:])
    if op in ("and", "implies"):
        doubtful_claims.witness(reader.scope, parts[0], *claims, is_premise=op == "implies")
    if op in ("implies", "iff"):
        doubtful_arguments.supports(parts, claims)
    if op in ("and", "or") and claims[0].op == op and parts[0].data != "group":
        claims[:1] = claims[0].args
    return node(op, *claims)


def _independent_with(reader: Formulas, earlier: Raw, mutual: Raw) -> Raw:
    """`X and Y are independent`: the names before an `and` that are not claims join the list."""
    claims, last = earlier.children if earlier.data == "and_" else (None, earlier)
    listed = last.children if last.data == "listing" else [last]
    if any(item.data != "name" or is_proposition(reader.read(item)) for item in listed):
        return None
    if mutual.children[0].data == "listing":
        fail(mutual, "this may be about two groups or each variable; write X independent of Y, Z, or commas throughout")
    mutual = Tree("mutual", [Tree("listing", [*listed, mutual.children[0]]), *mutual.children[1:]])
    return mutual if claims is None else Tree("and_", [claims, mutual])


def _quantified(reader: Formulas, raw: Raw, binders: Raw, body: Raw) -> Node:
    bound = reader.binders(binders, functions=True)
    has_letter = any(index.op == "var" and index.args[0].op in FINITE for index in bound)
    claim = replace(reader.within(*bound), testing=reader.testing or has_letter).claim(body)
    doubtful_claims.quantified(body, bound, claim)
    doubtful_arguments.unused_index(body, bound, claim, is_universal=raw.data == "all")
    doubtful_chances.unused_law(body, bound, claim)
    if reader.stated:
        doubtful_names.tied(reader.scope, binders, bound, claim)
    if raw.data == "all":
        doubtful_lists.listed_range(bound, body, claim)
    return binder(str(raw.data), bound, claim)


def _words(reader: Formulas, raw: Raw, text: str) -> Node:
    return node("words", name=text[1:-1])


READERS: dict[str, Callable[..., Node]] = {
    "valued": _valued,
    "large": _large,
    "limit": _limit,
    "comparison": _comparison,
    "dominated": _dominated,
    "is_pmf": _is_pmf,
    "member": _member,
    "markov": markov,
    "independent": _independent,
    "mutual": _mutual,
    "function_of": _function_of,
    "words": _words,
    **dict.fromkeys(("iff", "and_", "or_", "not_", "implies"), _connective),
    **dict.fromkeys(("all", "exists"), _quantified),
}
