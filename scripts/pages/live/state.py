"""A state is what the reader has typed, by key: `size-x`, `t`, `p.2`, `W.1.3`, `p.total`, `mass.1.2`.

Letters count from 1, a word is its letters (`c.2` may be `010`), and the entries of a pmf are weights. This module
turns the sampler's inputs into states and states into the sampler's inputs; state.js reads the same states.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import compress, count, product

import numpy as np

from reference_impl.proofs.sampling.binders import enter
from reference_impl.proofs.sampling.domains import bounds, listing
from reference_impl.proofs.sampling.draws import set_law
from reference_impl.proofs.sampling.evaluate import real, truth
from reference_impl.proofs.sampling.numerics import Array, Floats, Unknown
from reference_impl.proofs.sampling.truth import LIKELY
from reference_impl.proofs.sampling.world import CONTINUOUS, Alphabet, World, is_curve, parameters, values_of
from reference_impl.proofs.tree import MAPS, MASS, OUTCOMES, Node
from scripts.pages.live.model import Experiment
from scripts.pages.live.rows import Row

State = dict[str, str]
# Of a function of a real number: c0 + c1 t + c2 t² + c3 |t − c4|.
COEFFICIENTS = ("c0", "c1", "c2", "c3", "c4")


def _of_draw(array: Array, draw: int) -> Array:
    """One input's part of an array, whose last axis may be shared by all."""
    return array[..., draw if array.shape[-1] > 1 else 0]


def _members(domain: Node, world: World, draw: int, period: int) -> list[tuple[int, int]]:
    """Each member of a domain, as a state names it and as the world does."""
    if domain.op == "alphabet":
        alphabet = world.alphabets[domain]
        first = int(_of_draw(alphabet.first, draw))
        return [*enumerate(compress(count(first), alphabet.live[:, draw].tolist()), 1)]
    low, high = (0, period - 1) if domain.op == "natural" else (1, period)
    if domain.op == "range":
        low, high = (int(_of_draw(end, draw)) for end in bounds(domain, world.top))
    return [(k, k) for k in range(low, high + 1)]


def _spelt(code: int, domain: Node, world: World, draw: int) -> str:
    """A word as a reader types it: its letters run together, if each is one digit."""
    letters = domain.args[-1]
    shift = 1 - _members(letters, world, draw, 0)[0][1] if letters.op == "alphabet" else 0
    texts = [str(letter + shift) for letter in world.maps.entries[code]]
    return "".join(texts) if all(len(text) == 1 for text in texts) else " ".join(texts) + " " * (len(texts) == 1)


def _cells(name: Node, world: World, draw: int, period: int) -> Iterator[tuple[tuple[object, ...], tuple[int, ...]]]:
    """Each entry of a var or symbol: its indices in a state, and its place in the world's table."""
    axes: list[list[tuple[object, int]]] = []
    for parameter, width in zip(parameters(name), world.tables[name].shape, strict=False):
        domain = parameter.args[0]
        if domain.op == "maps":
            axes.append(
                [(_spelt(u, domain, world, draw), at % width) for at, u in enumerate(_blocks(domain, world, draw))]
            )
            continue
        members = _members(domain, world, draw, period)
        first = members[0][1] if domain.op == "alphabet" and domain != OUTCOMES else 0
        axes.append([(named, (value - first) % width) for named, value in members])
    names, places = [[named for named, _ in axis] for axis in axes], [[at for _, at in axis] for axis in axes]
    return zip(product(*names), product(*places), strict=True)


def _blocks(domain: Node, world: World, draw: int) -> tuple[int, ...]:
    codes, complete = (_of_draw(part, draw) for part in listing(domain, world.top))
    if not complete:
        raise Unknown("a table has too many entries")
    return world.maps.entries[int(codes)]


def _key(key: str, indices: tuple[object, ...]) -> str:
    return ".".join([key, *map(str, indices)])


@lru_cache(maxsize=4096)
def _fraction(value: float) -> Fraction | None:
    fraction = Fraction(value).limit_denominator(10_000)
    return fraction if math.isclose(fraction, value, rel_tol=1e-12) else None


@lru_cache(maxsize=4096)
def _value(text: str) -> float:
    return float(Fraction(text))


@lru_cache(maxsize=4096)
def _number(value: float) -> str:
    fraction, decimal = _fraction(value), f"{value + 0.0:.13g}"  # adding 0 turns −0 into 0
    return str(fraction) if fraction is not None and len(decimal) > 6 else decimal


def _weights(masses: list[float]) -> list[str]:
    fractions = [fraction for mass in masses if (fraction := _fraction(mass)) is not None]
    scale = math.lcm(*(fraction.denominator for fraction in fractions))
    if len(fractions) < len(masses) or scale > 10_000:
        return [_number(mass) for mass in masses]
    return [str(fraction.numerator * (scale // fraction.denominator)) for fraction in fractions]


def neighbours(state: State) -> list[State]:
    """The state with its rounded numbers moved a little each way; none if it has none.

    A page reads every digit exactly. So a preset may not rest on a tie that holds only before rounding.
    """
    rounded = [
        key for key, text in state.items() if "/" not in text and " " not in text and sum(map(str.isdigit, text)) > 9
    ]
    return [
        state | {key: repr(float(state[key]) * (1 + step * (-1) ** k * (k + 1))) for k, key in enumerate(rounded)}
        for step in ((1e-7, -1e-7) if rounded else ())
    ]


def _columns(experiment: Experiment) -> list[tuple[Node, tuple[int, ...]]]:
    """The variables of a joint table, each member of a sequence on its own."""
    places = range(1, experiment.period + 1)
    return [(v, at) for v in experiment.variables for at in product(places, repeat=len(parameters(v)) - 1)]


def state_of(experiment: Experiment, world: World, draw: int) -> State:
    """One input of the sampler's batch."""
    state: State = {}

    @cache
    def first(name: Node) -> int | None:
        return _members(values_of(name), world, draw, 0)[0][1] if values_of(name).op == "alphabet" else None

    def named(name: Node, value: float) -> float:
        return value if (letter := first(name)) is None else value - letter + 1

    for name, key in experiment.keys.items():
        if name.op == "alphabet":
            state[key] = str(len(_members(name, world, draw, 0)))
            continue
        table = _of_draw(world.tables[name], draw)
        if name.op == "symbol" and is_curve(name):
            state |= {f"{key}.{letter}": _number(c) for letter, c in zip(COEFFICIENTS, table, strict=True)}
        elif name == MASS and experiment.grid:
            columns = _columns(experiment)
            values = [[k for k, _ in _members(values_of(v), world, draw, 0)] for v, _ in columns]
            law = dict.fromkeys(product(*values), 0.0)
            for outcome in np.flatnonzero(table).tolist():
                drawn = (named(v, _drawn(world, v, outcome, at, draw)) for v, at in columns)
                law[tuple(map(int, drawn))] += table[outcome]
            state |= zip((_key(key, cell) for cell in law), _weights(list(law.values())), strict=True)
        elif name.args[0].op == "pmf":
            pmfs: dict[tuple[object, ...], dict[str, float]] = {}
            for indices, place in _cells(name, world, draw, experiment.period):
                pmfs.setdefault(indices[int(name.args[0].name) :], {})[_key(key, indices)] = table[place]
            for pmf in pmfs.values():
                state |= zip(pmf, _weights(list(pmf.values())), strict=True)
        elif values_of(name).op in MAPS:
            for indices, place in _cells(name, world, draw, experiment.period):
                state[_key(key, indices)] = _spelt(table[place], values_of(name), world, draw)
        else:
            for indices, place in _cells(name, world, draw, experiment.period):
                state[_key(key, indices)] = _number(float(named(name, table[place])))
    return state


def _drawn(world: World, variable: Node, outcome: int, at: tuple[int, ...], draw: int) -> float:
    table = world.tables[variable]
    return table[(outcome, *(k % width for k, width in zip(at, table.shape[1:], strict=False)), draw)]


@np.errstate(all="ignore")
def world_of(experiment: Experiment, state: State) -> World:
    """The state as a batch of one input."""
    world, period = World(Floats(), 1), experiment.period

    def read(key: str) -> float:
        return _value(state.get(key, "1"))

    def read_word(key: str) -> int:
        text = state.get(key, "1")
        return world.maps.word(map(int, text.split() if " " in text else text))

    for name, key in experiment.keys.items():
        if name.op == "alphabet":
            first = np.array([int(name != OUTCOMES)])
            world.alphabets[name] = Alphabet(np.ones((int(read(key)), 1), bool), first)
        elif name.op == "symbol" and is_curve(name):
            world.store(name, np.array([[read(f"{key}.{letter}")] for letter in COEFFICIENTS]))
        elif name != MASS or not experiment.grid:
            domains = [parameter.args[0] for parameter in parameters(name)]
            shape = [
                max(1, len(_blocks(d, world, 0) if d.op == "maps" else _members(d, world, 0, period))) for d in domains
            ]
            table = world.tables[name] = np.zeros((*shape, 1), float if values_of(name).op in CONTINUOUS else int)
            for indices, place in _cells(name, world, 0, period):
                table[place] = (read_word if values_of(name).op in MAPS else read)(_key(key, indices))
            if name.args[0].op == "pmf":
                table *= read(f"{key}.total") / table.sum(tuple(range(int(name.args[0].name))), keepdims=True)
            world.forget()
    if experiment.grid:
        columns = _columns(experiment)
        cells = list(product(*([k for k, _ in _members(values_of(v), world, 0, 0)] for v, _ in columns)))
        for variable in experiment.variables:
            world.tables[variable] = np.zeros((len(cells), *[period] * (len(parameters(variable)) - 1), 1), int)
        for (variable, at), column in zip(columns, zip(*cells, strict=True), strict=True):
            np.moveaxis(world.tables[variable], 0, -1)[tuple(k % period for k in at)] = column
        world.tables[MASS] = np.array([[read(_key("mass", cell))] for cell in cells])
    if MASS in world.tables:
        set_law(world.tables[MASS], world)
    return world


@np.errstate(all="ignore")
def values(row: Row, world: World) -> list[list[float]]:
    """The value of each of a row's terms, in each of the instances that it applies to."""
    inside = enter(row.indices, world.top)
    applies = inside.live
    for guard in row.guards:
        applies = applies & (truth(guard, inside.scope) >= LIKELY)
    arrays: list[Array] = list(np.broadcast_arrays(applies, *(real(term, inside.scope) for term in row.terms)))
    kept, *columns = (array.T.ravel() for array in arrays)
    return [[float(column[at]) for column in columns] for at in np.flatnonzero(kept)]
