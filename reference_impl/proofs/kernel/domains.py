"""Lying in a domain; and the length and entries of a block, a word or a map.

Each finite map is coded by one real number. A *sort* is a non-empty set that depends on no number, such as all the
words over an alphabet; a domain is a sort and a condition. An entry that is missing, or not of the sort asked for, is
some fixed member of that sort, and what is not a word has length 0.
"""

from __future__ import annotations

import math
from functools import cache

from reference_impl.proofs.kernel import binders, functions, logic, sorts
from reference_impl.proofs.kernel.logic import TRUE, both, either, literal
from reference_impl.proofs.kernel.ring import ONE, Atom, Poly
from reference_impl.proofs.kernel.signs import ANY
from reference_impl.proofs.kernel.sorts import COMPOUND, REALS, SIGNS, Declared, applied, sort_of

NATURALS = sorts.domain("natural")
WRITTEN_OUT = 64  # a range with fewer members is written out


def length(word: Poly) -> Poly:
    return applied("app", "length", Declared(NATURALS, (), "built in"), word)


def entry(table: Poly, place: Poly, sort: Atom) -> Poly:
    return applied("app", "entry", Declared(sort, (), "built in"), table, place)


def tabulated(domain: Atom, function: Atom) -> Poly:
    """The member of a domain of blocks or maps that has these entries, if they are of the right sort."""
    return applied("app", "table", Declared(sort_of(domain), (), "built in"), domain.args[0], function)


def _is_on(table: Poly, places: Atom) -> Atom:
    """The claim that a map has entries at just these places."""
    return literal("=", applied("app", "misplaced", Declared(REALS, (), "built in"), table, places))


def _is_built_in(a: Atom | None, name: str) -> bool:
    return a is not None and a.kind == "app" and (a.name, a.tag.source) == (name, "built in")


@cache
def member(value: Poly, domain: Atom) -> Atom:
    """The claim that a value lies in a domain."""
    if domain.name:
        return literal("=", sorts.outside(value, domain))
    if domain.kind == "set":
        return either(*(literal("=", value - each) for each in domain.args))
    if domain.kind in COMPOUND:
        return both(member(value, sort_of(domain)), _has_shape(value, domain), _has_entries(value, domain))
    bounds = [value - domain.args[0], domain.args[1] - value] if domain.kind == "range" else []
    whole = literal("=", value - functions.floor(value)) if domain.whole else TRUE
    return both(whole, logic.has_signs(value, SIGNS.get(domain.kind, ANY)), *(literal(">=", b) for b in bounds))


def _has_shape(value: Poly, domain: Atom) -> Atom:
    if domain.kind == "blocks":
        return literal("=", length(value) - domain.args[0])
    return _is_on(value, domain.args[0]) if domain.kind == "maps" else TRUE


def _has_entries(value: Poly, domain: Atom) -> Atom:
    places = domain.args[0] if domain.kind == "maps" else sorts.domain("range", ONE, length(value))
    (place,), values = sorts.fresh([sort_of(places)], value.free | domain.free), domain.args[-1]
    fits = member(entry(value, place.poly, sort_of(values)), values)
    return binders.quantified("all", [place], logic.implication(member(place.poly, places), fits))


def condition(indicator: Atom) -> Atom:
    """The claim that an indicator atom indicates."""
    return member(*indicator.args) if indicator.kind == "among" else logic.condition(indicator)


@cache
def reduction(a: Atom) -> tuple[Atom, Poly] | None:
    """For the length or an entry of a table: a condition, and its value under that condition."""
    if not any(_is_built_in(a, name) for name in ("length", "entry")) or not _is_built_in(a.args[0].single, "table"):
        return None
    shape, function = a.args[0].single.args
    is_block = isinstance(shape, Poly)
    if a.name == "length":
        return (_is_sound(a.args[0].single), shape) if is_block else None
    value, places = binders.at(function, a.args[1]), sorts.domain("range", ONE, shape) if is_block else shape
    return both(_is_sound(a.args[0].single), member(a.args[1], places), member(value, a.tag.domain)), value


def _is_sound(table: Atom) -> Atom:
    """The claim that a table is of its sort. Where it is not, it stands for some fixed member of the sort."""
    shape, function = table.args
    (place,), (value,) = binders.opened(function, shape.free)
    is_block = isinstance(shape, Poly)
    inside = member(place.poly, sorts.domain("range", ONE, shape) if is_block else shape)
    fits = binders.quantified("all", [place], logic.implication(inside, member(value, table.tag.domain.tag[-1])))
    return both(member(shape, NATURALS), fits) if is_block else fits


def of_table(a: Atom) -> list[Atom]:
    """What is true of a table, its length or one of its entries."""
    if found := reduction(a):
        return [logic.implication(found[0], literal("=", a.poly - found[1]))]
    if _is_built_in(a, "table"):
        shape = literal("=", length(a.poly) - a.args[0]) if isinstance(a.args[0], Poly) else _is_on(a.poly, a.args[0])
        return [logic.implication(_is_sound(a), shape)]
    return []


def written_out(domain: Atom) -> list[Poly] | None:
    """The members of a domain, if they are few enough to list."""
    span = (domain.args[1] - domain.args[0]).value if domain.kind == "range" else None
    if span is not None and span < WRITTEN_OUT:
        return [domain.args[0] + k for k in range(math.floor(span) + 1)]
    return list(domain.args) if domain.kind == "set" else None
