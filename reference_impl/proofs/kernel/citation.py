"""Citing a result: choose values for its names, discharge its premises, and take its claim at those values."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from reference_impl.proofs import continua
from reference_impl.proofs.document import Sequent
from reference_impl.proofs.hints import matching
from reference_impl.proofs.instances import Mismatch, declaration, instantiate, requirements, with_alphabets
from reference_impl.proofs.kernel import integrals, logic, outcomes
from reference_impl.proofs.kernel.context import Context
from reference_impl.proofs.kernel.definedness import Place, convergence, is_uncountable
from reference_impl.proofs.kernel.definitions import Meaningless
from reference_impl.proofs.kernel.integrands import assumptions
from reference_impl.proofs.kernel.lowering import OPAQUE
from reference_impl.proofs.kernel.scoping import check_formed
from reference_impl.proofs.kernel.work import WORK
from reference_impl.proofs.tree import (
    MASS,
    OUTCOMES,
    TRUE,
    Node,
    closure,
    itself,
    leading_indices,
    meaning,
    node,
)

Targets = list[tuple[Node, Place]]
MOST_TRIED, MOST_KEPT = 40, 16


class Unmet(ValueError):
    """A premise that could not be shown."""

    def __init__(self, premise: Node) -> None:
        self.premise = premise


def instance(statement: Sequent, values: Mapping[Node, Node], place: Place, context: Context, is_local: bool) -> Node:
    """What the statement says at these values, for all the indices of the place. Every name needs a value."""
    values = values if is_local else with_alphabets(values)  # a line of this proof is about its own alphabets
    chosen = [index for index in leading_indices(statement.claim) if index in values]
    if not statement.claim.free.isdisjoint(chosen):
        raise Mismatch("its index has the name of a number that it speaks of; rename the index")
    claim = _specialised(statement.claim, chosen)
    points = [meaning(values[index]) for index in chosen if index.args[0].op == "continuum"]
    if any(point.op != "var" for point in points):
        raise Mismatch("an index on a continuum takes only another such index as its value")
    if len(set(points)) < len(points) or not statement.claim.free.isdisjoint(points):
        raise Mismatch("what holds almost everywhere need not hold where two indices coincide")
    if points and (
        any(not v.free.isdisjoint(points) for name, v in values.items() if name.args and name.args[0].op != "continuum")
        or any(map(is_uncountable, leading_indices(claim)))
    ):
        raise Mismatch("what holds almost everywhere need not hold for a value that depends on the point")
    names = {name for tree in (*statement.hypotheses, claim, *chosen) for name in tree.free}
    values = {name: value for name, value in values.items() if name in names}
    if context.of_a_process and outcomes.brings_in_outcomes(values):
        raise Mismatch(
            "the outcomes of a process are not a finite alphabet; cite this in a lemma on finitely many variables"
        )
    premises = [
        *requirements(values, (*statement.hypotheses, claim), chosen),
        *(instantiate(h, values) for h in statement.hypotheses),
    ]
    if any(part.op == "words" and not part.args for premise in premises for part in premise.walk()):
        raise Mismatch("it has a hypothesis in words, which nothing can discharge")
    conclusion = instantiate(claim, values)
    outcomes.check_all_simple(conclusion)
    whole = place.wrap(node("and", conclusion, *premises))
    if not context.declared.isdisjoint(place.indices) or context.strangers(whole):
        raise Mismatch("each index in its values must be either fixed or bound; a range may not depend on an argument")
    check_formed(whole)
    provisos = [*([] if is_local else _provisos(statement, values)), *convergence(conclusion, only=integrals.TERMWISE)]
    for attempt in dict.fromkeys([place.needed_by(conclusion, *premises), place]):
        unmet = next(_unmet(premises, provisos, attempt, context), None)
        if unmet is None:
            return attempt.wrap(conclusion)
    assert unmet is not None
    raise Unmet(unmet)


def _provisos(statement: Sequent, values: Mapping[Node, Node]) -> list[Node]:
    """What a result takes for granted of its integrals, at every value of its indices, and of its functions."""
    assumed = [claim for hypothesis in statement.hypotheses for claim in assumptions(hypothesis, concrete=True)]
    assumed += assumptions(statement.claim, concrete=False)
    symbols = [name for name in values if name.op == "symbol"]
    have_values = [closure("all", name.args[1:], node("valued", itself(name).args[1])) for name in symbols]
    for claim in (*have_values, *(each for name in symbols for each in declaration(name) if each.op == "all")):
        indices = sorted(claim.args[0].args, key=is_uncountable)
        if not Place(tuple(indices)).is_in_order(TRUE):  # a declaration holds even where t depends on the point
            assumed.append(closure("all", indices, claim.args[1]))
    return [instantiate(claim, values) for claim in assumed]


def _unmet(premises: list[Node], provisos: list[Node], place: Place, context: Context) -> Iterator[Node]:
    if undefined := context.undefined(closure("all", place.indices, node("true"))):
        yield undefined
    for premise in premises:
        if undefined := context.undefined(premise, place):
            yield undefined
        if not context.grants(premise, place):
            yield place.wrap(premise)
    for proviso in provisos:
        if not context.grants(proviso, place.given(*filter(continua.within, premises))):
            yield place.wrap(proviso)


def _specialised(claim: Node, chosen: list[Node]) -> Node:
    """The claim with the chosen leading indices set free."""
    if meaning(claim).op != "all" or not chosen:
        return claim
    bind, body = meaning(claim).args
    kept = [index for index in bind.args if index not in chosen]
    if any(not index.free.isdisjoint(kept) for index in chosen):
        raise Mismatch("give values for the earlier indices too")
    return closure("all", kept, _specialised(body, [index for index in chosen if index not in bind.args]))


def instances(
    statement: Sequent,
    given: Mapping[str, Node],
    own: Mapping[str, Node],
    targets: Targets,
    context: Context,
    is_local: bool,
) -> list[Node]:
    """The instances that matching suggests and whose premises hold. `own` is what each name means in this proof."""
    leading = leading_indices(statement.claim)
    declared = set() if is_local else {name for tree in (*statement.hypotheses, statement.claim) for name in tree.free}
    names = {name for name in declared if name.op in ("var", "symbol")} | set(leading)
    start = {
        name: given[_key(name)]
        for name in sorted(declared | names, key=lambda n: (n.name, n.op))
        if _key(name) in given
    }
    start |= {name: own[name.name + name.op] for name in (OUTCOMES, MASS) if name in declared}
    body = statement.claim
    while meaning(body).op == "all" and body.name not in ("limit", "limit_at"):
        body = meaning(body).args[1]
    marks = [mark for tree in (body, *statement.hypotheses) for mark in matching.landmarks(tree)]
    if names - set(leading) <= start.keys() and (given or not marks):
        guesses = [(start, Place())]
    else:
        guesses = matching.guesses(marks, names, start, targets)
    found: dict[object, Node] = {}
    failure: ValueError = Mismatch("nothing in this step has its shape; give the values, as in name(p := ...)")
    tried = wasted = 0
    supposed = [  # an integral may be known to converge only under the step's own "if"
        place
        for place in (dict.fromkeys(place for _, place in targets) if continua.within(statement.claim) else ())
        if place.conditions and not place.indices
    ][:2]
    for guess, where in guesses:
        values = {name: value for name, value in guess.items() if name in names} | start  # what was typed stands
        optional = {index for index in leading if index.op == "var" or _key(index) not in own}
        missing = sorted(names - values.keys() - optional, key=lambda name: name.name)
        defaults = {name: own.get(_key(name)) for name in missing}
        if None in defaults.values() or (found and missing and guess is start):
            if not tried and given:
                failure = Mismatch(
                    "give a value for " + ", ".join(name.name for name, v in defaults.items() if v is None)
                )
            continue
        values = {**values, **{name: value for name, value in defaults.items() if value is not None}}
        for place in (*_places(values, where, targets, context), *supposed):
            if found and place in supposed:
                break
            tried, before = tried + 1, WORK.spent
            try:
                claim = instance(statement, values, place, context, is_local)
                if OPAQUE(claim) is not logic.TRUE or not found:
                    found.setdefault(OPAQUE(claim), claim)
            except (Unmet, Mismatch, Meaningless) as error:
                failure = error if tried == 1 else failure
                wasted += WORK.spent - before
        if tried >= MOST_TRIED or len(found) >= MOST_KEPT or wasted > (2_000 if found else 30_000):
            break
    if not found:
        raise failure
    return list(found.values())


def _key(name: Node) -> str:
    return name.name + ("alphabet" if name.op == "continuum" else name.op)


def keyed(pairs: Mapping[Node, Node]) -> dict[str, Node]:
    return {_key(name): value for name, value in pairs.items()}


def _places(values: Mapping[Node, Node], where: Place, targets: Targets, context: Context) -> list[Place]:
    """Where the values make sense: they may mention indices that are bound in the step."""
    loose = set(context.strangers(*values.values()))
    if not loose:
        return [Place()]
    fitting = [place for _, place in targets if loose <= set(place.indices)]
    if where in fitting:  # a condition that matching made up might have no value
        return [where]
    deepest = sorted(dict.fromkeys(fitting), key=lambda place: (len(place.indices), -len(place.conditions)))
    return deepest[:3] or [Place(tuple(sorted(loose, key=lambda v: (len(v.free), v.name))))]
