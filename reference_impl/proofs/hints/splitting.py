"""Taking a claim about random variables apart, into pieces that one argument each can settle."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from reference_impl.proofs.document import Help, Reason, Sequent
from reference_impl.proofs.hints import entropies
from reference_impl.proofs.hints.asides import Asides, conjuncts, inside, written_parts
from reference_impl.proofs.hints.entropies import DEFINITION, LOGIC, Argument
from reference_impl.proofs.hints.situation import Situation
from reference_impl.proofs.hints.variables import (
    Term,
    Variables,
    compared,
    excess,
    has_measures,
    is_comparison,
    shifted,
    terms_of,
)
from reference_impl.proofs.kernel.definedness import Place
from reference_impl.proofs.kernel.lowering import OPAQUE
from reference_impl.proofs.tree import (
    ONE,
    TRUE,
    WHOLE,
    Node,
    apply,
    binder,
    components,
    entered,
    meaning,
    node,
    substitute,
)

CHAIN_RULES = {"H": "entropy-chain-rule", "I": "mi-chain-rule"}
Way = Callable[[Asides, list[Term], bool], Argument | None]  # to show that terms add up to 0 or, if False, to no less


def offers(asides: Asides) -> Iterator[Help]:
    """The step proved afresh, if the writer's reasons carry it and none of the results is beside the point."""
    own = asides.fork()
    return (own.offer(*reasons) for reasons in arguments(own))


def arguments(asides: Asides) -> Iterator[list[Reason]]:
    for way in (_whole, _term_by_term, _rescaled, _by_chain_rule) if has_measures(asides.step.claim) else ():
        own = asides.fork()
        found = _argument(own, asides.step.claim, way)
        if found and found.is_carried and found.bearing.issuperset(asides.cited):
            asides.lemmas.update(own.lemmas)
            yield found.reasons


def shown(asides: Asides, claim: Node, reasons: list[Reason]) -> Reason | None:
    """A lemma that the writer could have had as a step, for these reasons."""
    part = replace(asides, step=replace(asides.step, claim=claim, reasons=tuple(reasons)))
    found = reasons if part.follows(claim, *reasons) else next(arguments(part), None)
    return asides.have(claim, *found) if found else None


def reasons_for(asides: Asides, claim: Node) -> list[Reason] | None:
    """Reasons for a side condition, which nothing that the writer named need carry."""
    found = _argument(asides, claim, _whole) if has_measures(claim) else None
    return found.reasons if found else None


def _argument(asides: Asides, claim: Node, way: Way) -> Argument | None:
    body, place = inside(claim, asides.place)
    plain = meaning(body)
    parts = (
        [node("implies", *pair) for pair in (plain.args, plain.args[::-1])] if plain.op == "iff" else conjuncts(body)
    )
    parts = _each_bound(plain) or parts
    if place != asides.place or len(parts) > 1:
        within = asides.at(place)
        found = [_argument(within, part, way) for part in parts]
        return _together([each and _as_lemma(within, part, each) for part, each in zip(parts, found, strict=True)])
    if is_comparison(body):
        return way(asides, excess(body), plain.op == "eq")
    return _dependence(asides, body) if way is _whole else None


def _each_bound(comparison: Node) -> list[Node]:
    """To be below the least of two terms is to be below each, and likewise above the greatest."""
    if comparison.op not in ("le", "ge"):
        return []
    low, high = comparison.args if comparison.op == "le" else comparison.args[::-1]
    if high.op == "form" and high.name == "min":
        return [node("le", low, each) for each in high.args[1:]]
    return [node("le", each, high) for each in low.args[1:]] if low.op == "form" and low.name == "max" else []


def _as_lemma(asides: Asides, claim: Node, found: Argument) -> Argument:
    body, place = inside(claim, asides.place)
    return Argument([asides.at(place).have(body, *found.reasons)], found.bearing, found.is_carried)


def _together(parts: list[Argument | None]) -> Argument | None:
    found = [each for each in parts if each]
    if len(found) < len(parts):
        return None
    reasons, bearing = [reason for each in found for reason in each.reasons], [each.bearing for each in found]
    return Argument(reasons, set().union(*bearing), any(each.is_carried for each in found))


def _dependence(asides: Asides, claim: Node) -> Argument | None:
    """A Markov chain, an independence or a function."""
    variables = Variables(asides.law)
    atom = variables.atom(claim)
    if atom is None or not (zeros := Situation(asides, variables).independence).holds(atom):
        return None
    reasons = zeros.function(atom.left, atom.given) if claim.name == "function_of" else zeros.chain(atom)
    bearing = {reason for reason in asides.cited if any(map(_concludes_dependence, asides.step.clauses(reason)))}
    bearing |= {reason for reason in asides.cited if reason.name in ("markov-chain", "entropy-of-function")}
    is_carried = bearing or not {DEFINITION, LOGIC, *zeros.sources(atom)}.isdisjoint(asides.step.reasons)
    return Argument(reasons, bearing, bool(is_carried))


def _concludes_dependence(clause: Sequent) -> bool:
    claim = meaning(inside(clause.claim)[0])
    sides = claim.args if claim.op == "iff" else [inside(clause.claim)[0]]
    return any(meaning(side).op == "markov" or side.name == "function_of" for side in sides)


def _whole(asides: Asides, terms: list[Term], is_equation: bool) -> Argument | None:
    return entropies.argument(asides, terms, is_equation)


def _term_by_term(asides: Asides, terms: list[Term], is_equation: bool) -> Argument | None:
    """Sums over one range, and multiples of one factor, are compared by what they hold."""
    groups: dict[object, tuple[Place, list[Term]]] = {}
    for key, place, term in _spread(asides, terms, (), asides.place):
        groups.setdefault(key, (place, []))[1].append(term)
    if groups.keys() <= {()}:
        return None
    found: list[Argument | None] = []
    for place, own in groups.values():
        claim = compared(own, is_equation)
        if not has_measures(claim):
            found.append(Argument(asides.named))
        elif left := excess(claim):
            each = entropies.argument(asides.at(place), left, is_equation)
            found.append(each and _as_lemma(asides.at(place), claim, each))
    return _together(found)


def _spread(
    asides: Asides, terms: list[Term], key: tuple[object, ...], place: Place
) -> Iterator[tuple[object, Place, Term]]:
    for weight, term in terms:
        op, args = meaning(term).op, meaning(term).args
        if op == "sum" and len(args[0].args) == 1 and args[1] == TRUE and args[0].args[0].args[0].op in WHOLE:
            index = _index_over(asides, meaning(term), place)
            body, within = apply(node("fun", args[0], args[2]), index), Place((*place.indices, index), place.conditions)
            yield from _spread(asides, list(terms_of(body, weight)), (*key, OPAQUE.domain(index.args[0])), within)
        elif op == "mul" and (total := _sum_of_length(asides, args[0])) and not key:  # n * c is the sum of n of them
            same = node("sum", total.args[0], TRUE, args[1])
            yield from _spread(asides, [(weight, same)], key, place)
        elif scaled := _scaled(term):
            yield from _spread(asides, list(terms_of(scaled[1], weight)), (*key, OPAQUE(scaled[0])), place)
        else:
            yield key, place, (weight, term)


def _scaled(term: Node) -> tuple[Node, Node] | None:
    """A factor without measures, and the measures that it multiplies."""
    op, args = meaning(term).op, meaning(term).args
    match [op, *map(has_measures, args)]:
        case ["mul" | "div", True, False]:
            return node(op, ONE, args[1]), args[0]
        case ["mul", False, True]:
            return args[0], args[1]
    return None


def _rescaled(asides: Asides, terms: list[Term], is_equation: bool) -> Argument | None:
    """To compare H(X[1..n])/n with something, compare H(X[1..n]) with n times it."""
    scaled = next(filter(None, (_scaled(term) for _, term in terms)), None)
    if scaled is None:
        return None
    scale, cleared = meaning(scaled[0]), list[Term]()
    is_reciprocal = scale.op == "div" and scale.args[0] == ONE
    for weight, term in terms:
        factor, inner = _scaled(term) or (ONE, term)
        undone = node("mul", scale.args[1], term) if is_reciprocal else node("div", term, scale)
        cleared += terms_of(inner if OPAQUE(factor) == OPAQUE(scale) else undone, weight)
    found = entropies.argument(asides, cleared, is_equation)
    return found and _as_lemma(asides, compared(cleared, is_equation), found)


def _sums(claim: Node) -> Iterator[Node]:
    sums = (part for part in written_parts(claim) if part.op == "sum" and len(part.args[0].args) == 1)
    return (each for each in sums if each.args[0].args[0].args[0].op == "range")


def _sum_of_length(asides: Asides, length: Node) -> Node | None:
    ranges = {each.args[0].args[0].args[0].args: each for each in _sums(asides.step.claim)}
    return ranges.get((ONE, length))


def _index_over(asides: Asides, total: Node, place: Place) -> Node:
    """One index for all the step's sums over a range, however each names its own."""
    domain = total.args[0].args[0].args[0]
    first = next((each for each in _sums(asides.step.claim) if each.args[0].args[0].args[0] == domain), total)
    taken = asides.step.context.names(asides.step.claim, *place.indices, *asides.step.context.declared)
    return entered(binder("fun", first.args[0].args, ONE), taken)[0][0]


def _by_chain_rule(asides: Asides, terms: list[Term], is_equation: bool) -> Argument | None:
    """H(X[1..n] | Z) is made a sum by the chain rule, to be compared with another sum."""
    sums = [meaning(term) for _, term in terms if meaning(term).op == "sum" and has_measures(term)]
    if not sums or sums[0].args[0].args[0].args[0].args[:1] != (ONE,):
        return None
    index = _index_over(asides, sums[0], asides.place)
    opened = [(weight, *_as_sum(asides, term, index)) for weight, term in terms]
    rules = [reason for _, _, reasons in opened for reason in reasons]
    found = _term_by_term(asides, [(weight, term) for weight, term, _ in opened], is_equation) if rules else None
    if found is None:
        return None
    named = {reason for reason in asides.cited if reason.name in CHAIN_RULES.values()}
    return Argument([*rules, *found.reasons], found.bearing | named, found.is_carried or bool(named))


def _as_sum(asides: Asides, term: Node, index: Node) -> tuple[Node, list[Reason]]:
    measure, outcome = meaning(term), asides.outcome
    if measure.op not in CHAIN_RULES:
        return term, []
    *ends, given = (components(apply(each, outcome)) for each in measure.args[1:])
    for place, end in enumerate(ends):
        if end and all(run.op == "run" and run.args[0].args[0].args[0] == index.args[0] for run in end):
            members = [apply(node("fun", *run.args), index) for run in end]
            earlier = node("var", node("range", ONE, shifted(index, -1)), name=index.name + "'")
            past = [binder("run", [earlier], substitute(member, {index: earlier})) for member in members]
            lists = [*ends[:place], members, *ends[place + 1 :], [*past, *given]]
            each = node(measure.op, asides.law, *(asides.random(node("tuple", *items)) for items in lists))
            total, free = binder("sum", [index], TRUE, each), node("var", node("integer"), name=index.name)
            values = {
                "X": binder("fun", [outcome, free], substitute(node("tuple", *members), {index: free})),
                "Z": asides.random(node("tuple", *given)),
                "n": index.args[0].args[1],
            }
            title = "entropy-chain-rule.general_given"
            if measure.op == "I":
                title = "chain-rule-variants." + ("first", "second")[place]
                values["Y"] = asides.random(node("tuple", *ends[1 - place]))
            return total, [asides.have(node("eq", term, total), asides.shelf.cite(title, **values))]
    return term, []
