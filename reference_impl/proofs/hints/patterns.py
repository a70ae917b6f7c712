"""What a cited result has to say about a step that is linear in entropies.

A clause bears on a step where one of its measures is in the step, at some lists of variables, perhaps with the sides
of an I swapped or with one more condition throughout.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from reference_impl.proofs.document import Sequent
from reference_impl.proofs.hints.algebra import Atom, Form, bits, expand, union, unions, venn
from reference_impl.proofs.hints.asides import conjuncts, inside
from reference_impl.proofs.hints.independence import is_trivial, reduced
from reference_impl.proofs.hints.simplex import exact_weights
from reference_impl.proofs.hints.variables import Variables, excess, has_measures, is_comparison
from reference_impl.proofs.instances import is_random_symbol
from reference_impl.proofs.kernel.work import WORK
from reference_impl.proofs.tree import MASS, itself, meaning

MOST_SLOTS = 4


class Pattern(NamedTuple):
    """A comparison of these measures, which holds if the premises are 0."""

    terms: tuple[Atom, ...]
    slack: Atom | None  # by how much its sides differ; None for an identity
    premises: tuple[Atom, ...]
    is_tight: bool  # whether the clause only says when the slack is 0


class Instance(NamedTuple):
    pattern: Pattern  # at the step's variables
    missing: tuple[Atom, ...]  # its terms that the step does not have


def plain(atom: Atom) -> Atom:
    """One way to write each measure."""
    left, right, given = reduced(atom)
    return Atom(left, 0, given) if left == right else Atom(min(left, right), max(left, right), given)


@lru_cache(maxsize=256)
def patterns(statement: Sequent) -> list[Pattern]:
    variables, (claim, place) = Variables(itself(MASS)), inside(statement.claim)
    if place.indices or MASS not in claim.free or not has_measures(claim):
        return []
    said = [part for each in (*statement.hypotheses, *place.conditions) for part in conjuncts(each)]
    premises = [variables.atom(part) for part in said]
    is_tight = meaning(claim).op == "iff"
    sides = [side for side in meaning(claim).args if is_comparison(side)] if is_tight else conjuncts(claim)
    linears = [(variables.linear(excess(side)), meaning(side).op) for side in sides if is_comparison(side)]
    if None in premises or len(variables.items) > MOST_SLOTS or any(item.op == "run" for item in variables.items):
        return []
    for item in list(variables.items):
        if meaning(item).op == "app" and not is_random_symbol(meaning(item).args[0]):  # f(X)
            premises.append(Atom(variables.bit(item), 0, union(map(variables.bit, meaning(item).args[1:]))))
    zeros, found = tuple(filter(None, premises)), []
    for linear, op in linears:
        terms = tuple(linear.measures)
        if not linear.rest and terms and not linear.form:
            found.append(Pattern(terms, None, zeros, is_tight))
        elif not linear.rest and (slack := _slack(linear.form, zeros, len(variables.items), op == "eq")):
            found.append(Pattern(terms, slack, zeros, is_tight or op == "eq"))
    return found


def _slack(form: Form, zeros: tuple[Atom, ...], size: int, either_sign: bool) -> Atom | None:
    """The one measure that a form is equal to, once the premises are 0."""
    sets = unions(1 << place for place in range(size))
    atoms = [Atom(*each) for each in product(sets, repeat=3) if each[0] and sum(each) == union(each)]
    columns = [[(mask, c * sign) for mask, c in zero.entropies()] for zero in zeros for sign in (1, -1)]
    for atom, sign in product(atoms, (1, -1) if either_sign else (1,)):
        rest = expand({atom: -sign})
        rest = {mask: c for mask in {*rest, *form} if (c := rest.get(mask, 0) + form.get(mask, 0))}
        if not rest or (columns and exact_weights(rest, columns, lambda: None) is not None):
            return atom
    return None


def instances(pattern: Pattern, written: list[Atom], hinted: list[Atom]) -> Iterator[Instance]:
    """The pattern wherever one of its terms is among those written or hinted at."""
    present = set(map(plain, (*written, *hinted)))
    slots = union(mask for atom in (*pattern.terms, *pattern.premises) for mask in atom)
    sides = [mask for atom in present for mask in atom]
    candidates = sorted({*sides, *venn(sides), *(a & ~b for a, b in product(sides, repeat=2))})[:24]
    seen = set()
    for ours, theirs in product(pattern.terms, [way for atom in present for way in {atom, atom.mirrored}]):
        for values in _matches(ours, theirs):
            free = [slot for slot in bits(slots) if slot not in values]
            for more in product(candidates, repeat=len(free)) if len(free) < 3 else ():
                chosen = values | dict(zip(free, more, strict=True))
                if (key := tuple(sorted(chosen.items()))) not in seen:
                    seen.add(key)
                    WORK.spend()
                    yield from _instance(pattern, chosen, present)


EXTRA = MOST_SLOTS + 1  # the slot of a condition that is added throughout


def _matches(ours: Atom, theirs: Atom) -> Iterator[dict[int, int]]:
    if bool(ours.right) == bool(theirs.right):
        lists = (ours.left, theirs.left), (ours.right, theirs.right), (ours.given | 1 << EXTRA, theirs.given)
        for shares in product(*(_shares(list(bits(slots)), mask) for slots, mask in lists)):
            yield {slot: mask for share in shares for slot, mask in share.items()}


def _shares(slots: list[int], mask: int) -> list[dict[int, int]]:
    """The ways to share some variables out among slots."""
    members = [1 << place for place in bits(mask)]
    members[4:] = [union(members[4:])] if members[4:] else []
    return [
        {slot: union(member for member, owner in zip(members, owners, strict=True) if owner == slot) for slot in slots}
        for owners in product(slots, repeat=len(members))
    ]


def _instance(pattern: Pattern, values: dict[int, int], present: set[Atom]) -> Iterator[Instance]:
    def at(atom: Atom) -> Atom:
        left, right, given = (union(values[slot] for slot in bits(mask)) for mask in atom)
        return Atom(left if right or not atom.right else 0, right, given | values[EXTRA])

    terms = tuple(plain(each) for each in map(at, pattern.terms) if not is_trivial(each))
    missing = tuple(term for term in terms if term not in present)
    lists = [mask for slot, mask in values.items() if slot != EXTRA]
    overlaps = sum(values.values()) != union(values.values())
    is_strained = (overlaps and bool(missing)) or (bool(pattern.premises) and not all(lists))
    if not is_strained and len(set(terms)) == len(terms) >= min(2, len(pattern.terms)):
        slack = pattern.slack and at(pattern.slack)
        if slack is None or not is_trivial(slack):
            premises = tuple(map(at, pattern.premises))
            yield Instance(Pattern(terms, slack and plain(slack), premises, pattern.is_tight), missing)


def misfit(statements: list[Sequent], written: list[Atom]) -> int:
    """How many measures differ between a step and the closest instance of these clauses."""
    found = (each for statement in statements for p in patterns(statement) for each in instances(p, written, []))
    return min((len(written) - len(pattern.terms) + 2 * len(missing) for pattern, missing in found), default=99)
