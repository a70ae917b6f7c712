"""A clause at the values that make its conclusion the step's claim, where no landmark of it shows what they are."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from reference_impl.proofs.document import Help, Reason, Sequent
from reference_impl.proofs.hints.asides import Asides, conjuncts, inside
from reference_impl.proofs.hints.matching import Values, match
from reference_impl.proofs.hints.variables import is_comparison
from reference_impl.proofs.instances import instantiate
from reference_impl.proofs.tree import MASS, Node, binder, meaning, node

MOST_TRIED = 3
FOR_A_CLAUSE = 6_000  # work
CONVERSE = {"le": "ge", "ge": "le", "lt": "gt", "gt": "lt", "eq": "eq"}


def offers(asides: Asides) -> Iterator[Help]:
    step = asides.step
    for reason in (each for each in asides.cited if not each.arguments):
        for exact, premises in islice(_exact(asides, reason), MOST_TRIED):
            own = asides.fork()
            reasons = [exact if each == reason else each for each in step.reasons]
            for premise in premises:
                if _is_limit(premise) and _is_constant(premise):
                    reasons.append(own.have(premise, own.shelf.cite("limit-laws.constant", t=premise.args[2])))
                elif premise.name == "large" and own.named and own.follows(premise, *own.named):
                    reasons.append(own.have(premise, *own.named))
            if _is_limit(step.claim) and not _named_limits(asides):  # then it is the clause that gives a limit
                works = own.follows(step.claim, *reasons, allowance=FOR_A_CLAUSE)
            else:
                works = own.needs(exact, reasons, FOR_A_CLAUSE)
            if works:
                yield own.offer(*reasons)


def _exact(asides: Asides, reason: Reason) -> Iterator[tuple[Reason, list[Node]]]:
    """Each clause that fits, with the premises that it then asks for."""
    for show in asides.shelf.find(reason.name).shows:
        if show.sequent and show.name and reason.clause in ("", show.name):
            conclusion, place = inside(show.sequent.claim)
            premises = [part for each in place.conditions for part in conjuncts(each)]
            names = _names(show.sequent)
            for start in _concluding(conclusion, asides.step.claim, names) if not place.indices else ():
                for values in _meeting(asides, list(filter(_is_limit, premises)), names, start):
                    if conclusion.free & names <= values.keys():
                        exact = replace(reason, clause=show.name, arguments=tuple(values.items()))
                        yield exact, [instantiate(each, values) for each in premises]


def _names(statement: Sequent) -> set[Node]:
    return {name for name in statement.claim.free if name.op in ("var", "symbol") and name != MASS}


def _concluding(conclusion: Node, claim: Node, names: set[Node]) -> Iterator[Values]:
    if _is_limit(conclusion) and _is_limit(claim):
        if _is_constant(conclusion):  # a line may show that the step's sequence is this one
            yield from match(conclusion.args[2], claim.args[2], names, {}, {})
        else:  # the limit may be written in any way, as 0 for t * 0
            for values in match(conclusion.args[1], claim.args[1], names, {}, {}):
                yield next(match(conclusion.args[2], claim.args[2], names, values, {}), values)
    elif is_comparison(conclusion) and is_comparison(claim) and not names.isdisjoint(meaning(conclusion).args):
        plain = meaning(claim)
        for way in (plain, node(CONVERSE.get(plain.op, plain.op), *plain.args[::-1])):
            yield from match(conclusion, way, names, {}, {})


def _meeting(asides: Asides, limits: list[Node], names: set[Node], values: Values) -> Iterator[Values]:
    """More values, at which each limit is a line that the writer named, or else that of a constant."""
    if not limits:
        yield values
        return
    sequence, limit = limits[0].args[1:]
    known = [line.args[1:] for line in _named_limits(asides)]
    if limit in values:
        known.append((binder("fun", sequence.args[0].args, values[limit]), values[limit]))
    elif sequence.free & names <= values.keys():
        term = instantiate(sequence, values)
        known += [(term, term.args[1])] if term.args[1].free.isdisjoint(term.args[0].args) else []
    for theirs, value in known:
        for some in match(sequence, theirs, names, values, {}):
            for more in match(limit, value, names, some, {}):
                yield from _meeting(asides, limits[1:], names, more)


def _named_limits(asides: Asides) -> list[Node]:
    return [part for line in asides.named for part in conjuncts(asides.step.facts[line.name]) if _is_limit(part)]


def _is_limit(claim: Node) -> bool:
    return claim.op == "form" and claim.name == "limit"


def _is_constant(limit: Node) -> bool:
    return limit.args[1].args[1] == limit.args[2]
