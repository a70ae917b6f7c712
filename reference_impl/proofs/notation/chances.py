"""P, E, H and I: the phrases that speak of random variables and pmfs."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from reference_impl.proofs.notation import (
    doubtful_arguments,
    doubtful_chances,
    doubtful_lists,
    doubtful_names,
    probability,
)
from reference_impl.proofs.notation.formulas import Formulas
from reference_impl.proofs.notation.scope import BARE, Definition, Raw, fail, items, plain_name, split
from reference_impl.proofs.tree import (
    REAL,
    Node,
    binder,
    components,
    conjunction,
    domain_of,
    form,
    fresh_index,
    is_alphabet,
    is_proposition,
    meaning,
    node,
    substitute,
    var,
)


def subscripts_of(square: Raw) -> list[Raw]:
    if square is not None and len(square.children) > 1:
        fail(square, "subscripts are separated by commas")
    subscripts = [] if square is None else items(square.children[0])
    for subscript in subscripts:
        doubtful_arguments.dash_for_range(subscript)
    return subscripts


def named_indices(reader: Formulas, square: Raw) -> list[Node]:
    names = [(item, plain_name(item)) for item in subscripts_of(square)]
    for item, _ in (pair for pair in names if pair[1]):
        reader.scope.refuse_lookalike(item.children[0])
    if len({name for _, name in names}) < len(names):
        fail(square, "these indices must all be different")
    domains = [
        (reader.scope.default_domain(item.children[0]) if name else None) or fail(item, "expected an index")
        for item, name in names
    ]
    return [var(name, domain) for (_, name), domain in zip(names, domains, strict=True)]


def check_unhidden(reader: Formulas, raw: Raw, known: Node | Definition) -> None:
    own, body = (known.parameters, known.body) if isinstance(known, Definition) else ((known,), known)
    inside = body.free.union(*(name.free for name in own)).difference(own)
    reader.scope.refuse_unmoved(raw, inside | {known} if isinstance(known, Node) else inside)
    newer = reader.scope.newer.get(known, frozenset()) if isinstance(known, Node) else frozenset()
    for hidden in sorted(free.name for free in inside & (reader.scope.hidden | reader.scope.shadowed) - newer):
        fail(raw, f"{known.name} speaks of {hidden}, which an index of the same name hides here; rename the index")


def _event(reader: Formulas, listed: Raw) -> tuple[list[Node], list[tuple[str, Node]]]:
    """The items of P(...) as typed, and each as an event ("is") or as a value to agree with ("at")."""
    scope, raws, shown, tests = reader.scope, items(listed), [], []
    doubtful_lists.listed_claims(raws)
    doubtful_chances.listed_before_run(raws)
    for raw in raws:
        tree = replace(reader, testing=True).read(raw)
        if is_proposition(tree):
            doubtful_chances.event(scope, raw, tree)
            doubtful_chances.averaged(scope, raw, tree)
            tests.append(("is", tree))
        elif scope.is_random(tree):
            doubtful_chances.variable(scope, raw, tree)
            if tests:
                doubtful_chances.second_bound(scope, raw, tests[-1][1])
            tests.append(("at", tree))
        else:
            tests.append(("is", node("eq", _owner(reader, raw, tree), tree)))
        shown.append(scope.random(tree) if is_proposition(tree) else tree)
    doubtful_chances.two_letters(raws[0] if raws else None, shown, [test for _, test in tests])
    doubtful_lists.listed_condition(scope, listed, [test for _, test in tests])
    return shown, tests


def _owner(reader: Formulas, raw: Raw, letter: Node) -> Node:
    """The random variable whose value a letter is: X for x, x' and x0."""
    scope, name = reader.scope, plain_name(raw)
    stems = (name, name.rstrip("'"), name.rstrip("'0123456789"))
    stem = next((stem for stem in stems if stem in scope.letters), None)
    if stem is None:
        fail(
            raw,
            "no random variable goes with this; write an event, such as X = 0, or declare a pmf with `let`",
        )
    owner = scope.names[scope.letters[stem]]
    if isinstance(owner, Node) and owner.op == "var":
        fail(raw, f"an index hides the random variable {owner.name} here; rename the index")
    check_unhidden(reader, raw, owner)
    doubtful_names.foreign_letter(scope, raw, stem, domain_of(letter))
    reader.kept.update(owner.body.free if isinstance(owner, Definition) else ())
    return (
        form(f"defined:{owner.name}", owner.body)
        if isinstance(owner, Definition)
        else node("app", owner, scope.outcome)
    )


def _chance(reader: Formulas, tests: list[tuple[str, Node]], given: list[tuple[str, Node]]) -> Node:
    outcome = reader.scope.outcome
    drawn = any(kind == "at" for kind, _ in tests + given)
    other = probability.another(outcome, *(tree for _, tree in tests + given)) if drawn else outcome

    def event(parts: list[tuple[str, Node]]) -> Node:
        return conjunction(
            [
                probability.agree(t, outcome, other) if kind == "at" else substitute(t, {outcome: other})
                for kind, t in parts
            ]
        )

    return probability.chance(reader.scope.law, other, event(tests), event(given))


def _sides(raw: Raw, usage: str, *allowed: str) -> list[Raw]:
    marks, phrases = split(raw)
    if marks not in allowed:
        fail(raw, f"write this as {usage}")
    return [*phrases, None]


def read_mass(reader: Formulas, raw: Raw) -> Node:
    main, given, *_ = _sides(raw, "P(x, y), P(x | y) or P(event)", "", "|")
    for first, second in (*pairwise(items(main)), *pairwise(items(given))):
        if second.data in ("comparison", "member"):
            doubtful_chances.shared_bound(reader.scope, second, replace(reader, unconditioned=set()).read(first))
    shown, tests = _event(reader, main)
    shown_given, conditions = _event(replace(reader, unconditioned=set()), given)
    doubtful_chances.two_letters(raw, shown + shown_given, [test for _, test in tests + conditions])
    doubtful_chances.nothing_random(reader.scope, main, *(test for _, test in tests))
    return form("mass", _chance(reader, tests, conditions), node("tuple", *shown), node("tuple", *shown_given))


def read_expectation(reader: Formulas, raw: Raw) -> Node:
    value, given, *_ = _sides(raw, "E[term] or E[term | event]", "", "|")
    scope, body = reader.scope, reader.term(value)
    _, tests = _event(replace(reader, unconditioned=set()), given)
    if any(kind == "at" for kind, _ in tests):
        fail(given, "condition on an event, such as Y = y")
    doubtful_chances.nothing_random(scope, value, body)
    doubtful_chances.mean(scope, value, body)
    event = conjunction([test for _, test in tests])
    return form(
        "expect",
        probability.mean(scope.law, scope.outcome, body, event),
        scope.random(body),
        scope.random(event),
    )


def _laws(reader: Formulas, lists: list[Node], given: Raw) -> tuple[Node, list[Node], list[Node]]:
    """The given items, letters for the lists, and the conditional masses: joint first, then of each list."""
    shown, tests = _event(replace(reader, unconditioned=set()), given)
    if any(kind == "at" for kind, _ in tests):
        fail(given, "condition on random variables or on an event, not on both")
    taken = {*reader.scope.names, *(free.name for tree in (*lists, *(test for _, test in tests)) for free in tree.free)}
    events, letters = [], []
    for each in lists:
        domains = [domain_of(item) for item in components(each)]
        if not all(is_alphabet(domain, reader.scope.outcome) for domain in domains):
            fail(given, "to condition on an event, the variables need alphabets")
        own = [fresh_index(var("v", REAL), domain, taken) for domain in domains if domain is not None]
        events.append([("is", node("eq", item, letter)) for item, letter in zip(components(each), own, strict=True)])
        letters += own
    masses = [_chance(reader, event, tests) for event in ([test for each in events for test in each], *events)]
    return node("tuple", *shown), letters, masses


def _is_event(reader: Formulas, given: Raw) -> bool:
    trees = [replace(reader, unconditioned=set()).read(item) for item in items(given)]
    return any(is_proposition(t) or not (reader.scope.is_random(t) or meaning(t).op == "tuple") for t in trees)


def read_entropy(reader: Formulas, raw: Raw) -> Node:
    _, square, round_ = raw.children
    main, given, *_ = _sides(round_, "H(X, Y), H(X | Y), H(p) or H(p, q)", "", "|")
    scope, listed = reader.scope, main.children if main.data == "listing" else [main]
    doubtful_chances.listed_before_run(listed)
    first = meaning(replace(reader, unconditioned=set()).read(listed[0]))
    is_function = not scope.is_random(first) or any(BARE in index.name for index in scope.unbound(first))
    if square is not None or (given is None and is_function and first.op != "tuple"):
        if len(listed) > 2 or given is not None:
            fail(
                main,
                "H takes one pmf or two; write a list of masses in its own brackets, as in H((1/2, 1/2))",
            )
        doubtful_chances.whole_channel(scope, listed)
        pmfs = reader.functions(listed, None if square is None else named_indices(reader, square))
        doubtful_chances.pmfs(main, pmfs, named=square is not None)
        return node("entropy" if len(pmfs) == 1 else "cross_entropy", *pmfs)
    variables = reader.variables(main)
    if len(variables.args) in (1, 2):
        doubtful_chances.entropy_of_variable(scope, items(main)[0], variables.args[0])
    if not _is_event(reader, given):
        return node("H", scope.law, scope.random(variables), scope.random(reader.variables(given)))
    shown, letters, (mass, _) = _laws(reader, [variables], given)
    return form("H_at", node("entropy", binder("fun", letters, mass)), scope.random(variables), shown)


def read_information(reader: Formulas, raw: Raw) -> Node:
    left, right, given, *_ = _sides(raw.children[2], "I(X; Y) or I(X; Y | Z), with one semicolon", ";", "; |")
    scope, lists = reader.scope, [reader.variables(left), reader.variables(right)]
    if raw.children[1] is not None:
        fail(raw, "I takes no subscript")
    doubtful_chances.information_of_laws(scope, left, lists)
    if not _is_event(reader, given):
        return node("I", scope.law, *map(scope.random, [*lists, reader.variables(given)]))
    shown, letters, (joint, a, b) = _laws(reader, lists, given)
    value = node("divergence", binder("fun", letters, joint), binder("fun", letters, node("mul", a, b)))
    return form("I_at", value, *map(scope.random, lists), shown)
