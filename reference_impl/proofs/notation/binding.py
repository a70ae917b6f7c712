"""The names that a quantifier, a sum or a declaration binds: numbers, letters and functions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from reference_impl.proofs.notation import doubtful_arguments, doubtful_claims, doubtful_names
from reference_impl.proofs.notation.scope import NUMBERS, PMFS, SUBSET, Raw, fail, plain_name
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.tree import MAPS, NATURAL, Node, is_finite, names_in, node, var

if TYPE_CHECKING:
    from reference_impl.proofs.notation.formulas import Formulas

OF_FUNCTIONS = (*PMFS, "subset")  # the types that only a function can have


def type_named(domain: Raw) -> str:
    """The words of a domain such as `positive integer`."""
    low, high = domain.children
    words = map(plain_name, low.children if low.data == "beside" else [low])
    return " ".join(words) if high is None else ""


def binders(reader: Formulas, raw: Raw, default: Node | None = None, functions: bool = False) -> list[Node]:
    """New names. One with no domain of its own shares the next one given: `s, t in real`."""
    bound: list[Node] = []
    phrases = [] if raw is None else raw.children
    if any(phrase.data == "random_binder" for phrase in phrases):
        fail(raw, "a new random variable comes only from `obtain R random with ... by copy(...)`, outside any scope")
    for place, phrase in enumerate(phrases):
        name, written, inner = phrase.children[0], phrase.children[-1], reader.within(*bound)
        if any(name == other.name for other in bound):
            fail(name, f"{name} is bound twice")
        inner.scope.refuse_lookalike(name)
        is_function = phrase.data == "function_binder"
        domain = None if written or is_function else inner.scope.default_domain(name) or default
        later = next((each for each in phrases[place:] if each.children[-1]), None)
        own = _declared_domain(inner, name)
        if not (reader.declaring or default):
            doubtful_names.random_as_index(inner.scope, name)
        if domain is None and later and (is_function or type_named(later.children[-1]) in OF_FUNCTIONS):
            if not functions:
                fail(name, f"{name} would be a function, and only `for all`, `exists`, `sup` and `inf` run over those")
            if own is not None and not (written or is_function):
                fail(name, f"{name} is a number, and would here be a function like the next; give it its own range")
            bound.append(_function(inner, name, phrase.children[1:-1], later.children[-1]))
            continue
        if is_function or (domain is None and later and later.data == "function_binder"):
            fail(name, f"say where {name} runs, as in {name}{'(x) in y' if is_function else ' in 1..n'}")
        usual = None if written else inner.scope.default_domain(name)
        if later and not written and (kept := usual or own or default):
            following = later.children[0]
            if usual:
                may_share = _may_share(name, usual, later, phrases[place + 1])
            elif default:
                may_share = later is phrases[place + 1] and shapes.seem_a_pair(name, following) and own is None
            else:
                may_share = _declared_domain(inner, following) != own
            if may_share and inner.domain(later.children[-1]) != kept:
                fail(name, f"{name} may keep its usual range or share the next; give it its own")
        if domain is None and later:
            domain = inner.domain(later.children[-1])
            if domain.op in MAPS and any((free.op, free.name) == ("alphabet", name) for free in domain.free):
                fail(name, f"{name} may be a letter or share the next range; write {name} in {name} for a letter")
            if reader.declaring and not written and _may_start_alphabet(name, phrases[place + 1].children[0]):
                fail(
                    name,
                    f"{name} may be a letter or share the next range; write {name} in {name}, or give it that range",
                )
            reader.scope.indices |= inner.scope.indices  # an alphabet that the declaration brings in
        if domain is None and own and reader.declaring:
            reader.scope.suggest_index(str(name), domain := own)
        if domain is None:
            domain = reader.new_alphabet(name, name.rstrip("'"))
            reader.scope.unsaid |= {domain.name}
        if (
            own is not None
            and own.op in NUMBERS.values()
            and not written
            and (domain.op == "alphabet" or name in inner.scope.letters)
            and not (reader.declaring or default)
        ):
            fail(name, f"{name} is a number, and would here run over a finite alphabet; say where it runs")
        if later and not default:
            doubtful_claims.unit_range(name, domain)
        if later and not (default or reader.declaring):
            doubtful_claims.real_index(inner.scope, name, domain)
        bound.append(var(str(name), domain))
        if shapes.runs_by_default(bound[-1]) and inner.scope.index_domain(name) not in (None, bound[-1].args[0]):
            fail(name, f"{name} would be typeset as running over its usual alphabet; rename the index")
    return bound


def _declared_domain(reader: Formulas, name: Raw) -> Node | None:
    known = reader.scope.names.get(name)
    return known.args[0] if isinstance(known, Node) and known.op == "var" else None


def _may_share(name: Raw, usual: Node, later: Raw, next_: Raw) -> bool:
    """In `for all x, y in real`, x has a usual domain, and may yet be meant to share the one that y is given."""
    if later.data != "binder":
        return False
    following, shared = later.children
    words = list(map(str, shared.scan_values(bool)))
    if type_named(shared) in OF_FUNCTIONS:
        return False
    if later is next_ and usual.op == "range" and shared.children[1]:
        return name not in words
    return shapes.seems_to_share(name, following, words, is_next=later is next_)


def _may_start_alphabet(name: Raw, following: Raw) -> bool:
    """In `let f(x, t in real)`, a new x may be a letter, as it is in `let f(x, t)`. In `f(x, y in real)` it is not."""
    stem, other = map(shapes.index_alphabet, (name, following))
    return stem in tuple("xyz") and other not in tuple("uvwxyz")


def _function(reader: Formulas, token: Raw, parameters: list[Raw], written: Raw) -> Node:
    main, given = (binders(reader, each) for each in parameters or (None, None))
    said = type_named(written)
    function = declared(reader, token, main, given, None if said in OF_FUNCTIONS else reader.domain(written), said)
    if any(part.op == "continuum" for part in function.free):
        fail(token, "a quantifier cannot run over the functions on a continuum; declare one with `let`")
    if not parameters:
        doubtful_arguments.bound_function(reader.scope, token, function)
    if said not in PMFS:
        reader.scope.signatures[function] = (len(given), 0)
    return function


def declared(
    reader: Formulas, token: Raw, indices: list[Node], others: list[Node], values: Node | None, said: str
) -> Node:
    """A number or function with these values, or else of the type `said`; a pmf sums to 1 over its `indices`."""
    scope = reader.scope
    if values is not None:
        doubtful_claims.unit_range(token, values)
    else:
        indices = indices or [var("x", scope.own_domain("x") or reader.new_alphabet(token, "x"))]
        fits = (v.args[0].op == "continuum" if "density" in said else is_countable(v.args[0]) for v in indices)
        if said != "subset" and not all(fits):
            fail(
                token,
                "a pmf needs a finite alphabet or `natural`, and a density an index in continuum",
            )
        values = SUBSET if said == "subset" else node("pmf", node(PMFS[said]), name=str(len(indices)))
    parameters = [*indices, *others]
    if scope.unbound(values, *(index.args[0] for index in parameters)):
        fail(token, f"the indices and values of {token} must run over ranges that depend on no index")
    if len({index.name for index in parameters}) < len(parameters):
        fail(token, f"{token} has the same index twice")
    return symbol(token, values, *parameters) if parameters else var(str(token), values)


def symbol(token: Raw, values: Node, *parameters: Node) -> Node:
    """A function or a random variable. A parameter would capture a number of its name in one of the ranges."""
    if names_in(values, *(p.args[0] for p in parameters)) & {p.name for p in parameters}:
        fail(token, f"a range in the declaration of {token} mentions one of its own indices")
    return node("symbol", values, *parameters, name=str(token))


def is_countable(domain: Node) -> bool:
    """Whether a sum can run over the domain."""
    return is_finite(domain) or domain.op in NATURAL


def has_usual_domain(index: Node) -> bool:
    """Whether a parameter's name should go on to stand for an index over the same domain."""
    return index.args[0].op not in NUMBERS.values()
