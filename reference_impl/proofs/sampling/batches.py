"""Batches of inputs that meet some hypotheses."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from reference_impl.proofs.sampling.binders import refuse_if_vast
from reference_impl.proofs.sampling.choices import Choices
from reference_impl.proofs.sampling.climbing import Climb, names_needed
from reference_impl.proofs.sampling.costs import blocks_in, cost
from reference_impl.proofs.sampling.draws import Drawing, Names, Plan, digits_needed
from reference_impl.proofs.sampling.equations import equations, fitted
from reference_impl.proofs.sampling.evaluate import truth
from reference_impl.proofs.sampling.numerics import Array, Floats, Unknown
from reference_impl.proofs.sampling.repair import Repairs, urgency
from reference_impl.proofs.sampling.truth import TRUE, UNKNOWN
from reference_impl.proofs.sampling.world import NAMED, World, borrowed, is_random, kind_of
from reference_impl.proofs.tree import MASS, NATURAL, OUTCOMES, Node, constant, has_finitely_many, meaning, node

SMALL, LARGER, LARGEST = Plan(128, 3, 3, 6), Plan(48, 5, 5, 12), Plan(16, 8, 8, 24)
FITTED = Plan(40, 3, 3, 4, fitted=True)
FALLBACKS = (Plan(32, 2, 2, 4), Plan(4, 2, 2, 2), Plan(24, 1, 1, 1))
GRIDS = ((3, 3, 81), (2, 4, 64), (2, 3, 256), (2, 2, 256))  # radix, length of a sequence, most outcomes
BLOCK_SIZES = (((3, 3), (4, 4)), ((3, 3),), ((3, 2), (2, 3)), ((2, 3),), ((2, 2),))  # letters and length, dearest first
BLOCK_CELLS = 600_000  # to spend on one batch
FEW_CELLS = 1500  # for one input: so few that more inputs cost next to nothing
KEPT_CELLS = 300_000  # a shared batch forgets its subterms' values after this much work
OVERDRAW, MOST_ROUNDS, MOST_LETTERS = 3, 6, 16
INHERITED = 0.7  # of the inputs that a search found must serve an inner scope, or it has a search of its own
FLOATS = Floats()


@dataclass(frozen=True)
class Setting:
    """All that decides which inputs are drawn. Sequents with the same setting share them."""

    names: Names
    hypotheses: tuple[Node, ...]
    wishes: tuple[Node, ...] = ()  # inputs are moved towards these too, but kept whether or not they hold

    def build(self, plan: Plan, choices: Choices, arithmetic: Floats) -> World:
        if self.core is not self:
            return Drawing(self.names, plan, choices, self.core.build(plan, choices, arithmetic)).draw()
        goals = sorted((*self.hypotheses, *self.wishes), key=urgency)

        def drawn(arithmetic: Floats) -> World:
            world = Drawing(self.names, plan, choices, World(arithmetic, choices.rows)).draw()
            repairs = Repairs(world)
            with world.forgetting_on_failure():
                for goal in self.hypotheses:
                    if MASS in goal.free and blocks_in(goal):  # a law of blocks is dear to repair, and often too large
                        refuse_if_vast(goal, world.top, set())
                for goal in goals:
                    if not (plan.fitted and any(equations(goal))):
                        repairs.meet(goal)
                for hypothesis, names in () if plan.fitted else self.obtained:
                    repairs.search(hypothesis, names, self.hypotheses[: self.hypotheses.index(hypothesis)])
            return world

        world = drawn(arithmetic)
        return fitted(drawn(FLOATS) if arithmetic.precise else world, world, goals) if plan.fitted else world

    @cached_property
    def obtained(self) -> list[tuple[Node, tuple[Node, ...]]]:
        """The hypotheses that are the first to speak of one or two names with finitely many values, and those."""
        found, seen = [], {MASS}
        for hypothesis in self.hypotheses:
            new = [name for name in self.names.ordered if name in hypothesis.free - seen]
            new = [name for name in new if name.op in ("var", "symbol") and OUTCOMES not in name.free]
            new = [name for name in new if has_finitely_many(name) and (name.op == "var" or blocks_in(hypothesis))]
            if meaning(hypothesis).op != "in":
                found += [(hypothesis, tuple(new))] * (0 < len(new) <= 2)
                seen |= hypothesis.free
        return found

    @cached_property
    def core(self) -> Setting:
        """The same without the names that only the claim mentions, which are drawn last."""
        core = self._narrowed(self.hypotheses, self.wishes)
        return self if core == self or not core.names.ordered else core

    @cached_property
    def outer(self) -> Setting:
        """The same without the last hypothesis, as in the scope round this one."""
        return self._narrowed(self.hypotheses[:-1], ())

    def _narrowed(self, hypotheses: tuple[Node, ...], wishes: tuple[Node, ...]) -> Setting:
        needed = names_needed((*hypotheses, *wishes))
        if MASS in needed:  # every random variable has a part in what the outcomes are
            needed |= names_needed([name for name in self.names.ordered if OUTCOMES in name.free])
        return Setting(self.names.among(needed), hypotheses, wishes)

    def conditions(self) -> list[Node]:
        """The hypotheses, and that each outcome named on its own is still an outcome."""
        outcomes = [name for name in self.names.ordered if name.op == "var" and name.args[0] == OUTCOMES]
        return [*self.hypotheses, *(node("in", name, OUTCOMES) for name in outcomes)]

    def standing(self, world: World, known: Sequence[Node] = ()) -> Array:
        """How sure it is, for each input, that it meets all the hypotheses but those whose truth is known."""
        least = world.valid * TRUE
        with world.forgetting_on_failure():
            for hypothesis in self.conditions():
                if hypothesis not in known and least.max() >= UNKNOWN:
                    least = np.minimum(least, truth(hypothesis, world.top))
        return least


@dataclass
class Batch:
    setting: Setting
    plan: Plan
    choices: Choices
    world: World
    standing: Array
    doubt: str  # why a hypothesis could not be decided
    cost: float  # cells of work to build and judge one input
    source: Setting | None = None  # whose search found the inputs, unless they came by chance

    @cached_property
    def met(self) -> int:
        return int(np.count_nonzero(self.standing >= UNKNOWN))


@lru_cache(maxsize=65536)
def subterms(tree: Node) -> frozenset[Node]:
    """The ranges, numbers, equations, Markov statements and derivatives anywhere in what a formula means."""
    tree = meaning(tree)
    inner = frozenset().union(*map(subterms, tree.args))
    return inner | {tree} if tree.op in ("range", "num", "markov", "eq") else inner


def names_in(formulas: tuple[Node, ...], marked: tuple[Node, ...]) -> Names:
    """The formulas' free names. Landmarks are the numbers in the marked ones, and large ones in the rest."""
    free = names_needed(formulas)
    ordered = sorted(free, key=lambda name: (name.op not in NAMED, len(name.free), name.name, name.size, repr(name)))
    parts = {part for formula in formulas for part in subterms(formula)}
    ends = frozenset(name for part in parts if part.op == "range" for name in part.free if name in free)
    if any(map(blocks_in, formulas)):  # any integer may be compared with a length
        ends |= {name for name in free if name.op in ("var", "symbol") and name.args[0].op in NATURAL}
    noted = {part for formula in marked for part in subterms(formula)}
    numbers = {(Fraction(part.name), part in noted) for part in parts if part.op == "num"}
    notable = {n for n, marked in numbers if n > 12 or (marked and n not in (0, 1, 2))}
    landmarks = {n for n in notable if max(n.as_integer_ratio()) <= 10**7}
    return Names(tuple(ordered), ends, tuple(sorted(landmarks)[:8]))


def plans(setting: Setting, claim: Node, thorough: bool) -> list[Plan]:
    """Each has room for the alphabets whose sizes the hypotheses give."""
    letters = max(map(_letters_needed, setting.hypotheses), default=0)
    return [replace(plan, letters=max(plan.letters, letters)) for plan in _usual_plans(setting, claim, thorough)]


def with_fallbacks(plan: Plan, names: Names) -> list[Plan]:
    """The plan, and those to try in turn if it proves too large."""
    same = plan if OUTCOMES in names.ordered else replace(plan, outcomes=FALLBACKS[0].outcomes)
    return [plan, *(other for other in FALLBACKS if other != same)]


def _letters_needed(hypothesis: Node) -> int:
    claim = meaning(hypothesis)
    if claim.op == "and":
        return max(map(_letters_needed, claim.args))
    ordered = {"eq": (claim.args, claim.args[::-1]), "ge": (claim.args,), "gt": (claim.args,)}
    ordered |= {"le": (claim.args[::-1],), "lt": (claim.args[::-1],)}
    for size, bound in ordered.get(claim.op, ()):
        if (
            (size.op, size.name) == ("form", "size")
            and size.args[1].op == "alphabet"
            and (least := constant(bound)) is not None
        ):
            return int(least) + (claim.op in ("gt", "lt")) if least <= MOST_LETTERS else 0
    return 0


def _usual_plans(setting: Setting, claim: Node, thorough: bool) -> Iterator[Plan]:
    """Small sizes and then larger ones. A hypothesis on the law calls for a grid of outcomes, if one fits."""
    names, formulas = setting.names, (*setting.hypotheses, claim)
    parts = [part for goal in (*setting.hypotheses, *setting.wishes) for part in subterms(goal)]
    if any(map(is_random, names.ordered)) and any(p.op in ("markov", "eq") and MASS in p.free for p in parts):
        grids = []
        for radix, length, most in ((4, 2, 64 * thorough), *GRIDS):
            plan = Plan(SMALL.rows, radix, length, 1, radix)
            digits = digits_needed(names, plan)
            if digits <= 8 and radix**digits <= most:
                grids.append(replace(plan, outcomes=radix**digits, rows=max(24, min(64, 1600 // radix**digits))))
        if grids:
            yield from [*dict.fromkeys(grids)][: 4 if thorough else 2 if names.ends else 1]
            cells = sum(cost(formula, SMALL.outcomes, SMALL.length) for formula in formulas)
            yield replace(SMALL, rows=24 if cells > FEW_CELLS or any(map(blocks_in, formulas)) else 96)
            return
    if any(map(blocks_in, formulas)):
        yield from _block_plans(formulas)
        return
    yield SMALL
    if any(name.op != "var" or name in names.ends for name in names.ordered):
        yield from (LARGER, LARGEST) if thorough else (LARGER,)
    else:
        yield replace(SMALL, rows=256)


def _block_plans(formulas: tuple[Node, ...]) -> list[Plan]:
    """Sums over blocks grow fast, so the sizes and the number of inputs are cut to fit."""

    def affordable(size: tuple[int, int]) -> int:
        return BLOCK_CELLS // (1 + sum(cost(formula, *size) for formula in formulas))

    sizes = next((group for group in BLOCK_SIZES if min(map(affordable, group)) >= 64), BLOCK_SIZES[-1])
    rows = [next((count for count in (128, 64) if affordable(size) >= count), 32) for size in sizes]
    return [
        Plan(min(count, 64) if place else count, *size, 6)
        for place, (count, size) in enumerate(zip(rows, sizes, strict=True))
    ]


@lru_cache(maxsize=4096)
def fingerprint(tree: Node) -> int:
    return zlib.crc32(repr((tree.op, tree.name, *map(fingerprint, tree.args))).encode())


def batch(setting: Setting, plan: Plan, turn: int) -> Batch:
    """Draw inputs, and search for more if too few meet the hypotheses."""
    if isinstance(found := _attempt(setting, plan, turn), Unknown):
        raise type(found)(*found.args)
    return found


def forget_batches() -> None:
    _attempt.cache_clear()


@lru_cache(maxsize=800)
def _attempt(setting: Setting, plan: Plan, turn: int) -> Batch | Unknown:
    """A failure is remembered too: a batch that proves too large is the dearest of all."""
    try:
        found = _drawn(setting, plan, turn)
    except Unknown as reason:
        return type(reason)(*reason.args)  # without the traceback, which holds the arrays
    if found.world.work > KEPT_CELLS:
        found.world.forget()
    return found


def _drawn(setting: Setting, plan: Plan, turn: int) -> Batch:
    """The lines of a scope share the inputs that meet its hypotheses, and inner scopes start from those."""
    content = map(fingerprint, (*setting.names.ordered, *setting.hypotheses, *setting.wishes))
    generator = np.random.default_rng(np.array([turn, plan.rows, plan.letters, *content], np.uint32))
    if setting.core is not setting:
        core = batch(setting.core, plan, turn)
        found = _completed(setting, core, generator)
        return found if 2 * found.met >= core.met or plan.fitted else _searched(found, generator)
    if turn and not plan.fitted and (source := batch(setting, plan, 0).source) not in (None, setting):
        choices = batch(source, plan, turn).choices.continued(generator)
        return replace(_built(setting, plan, choices), source=source)
    found = _built(setting, plan, Choices(generator, plan.rows))
    if found.met >= plan.wanted or plan.fitted:
        return found
    # With a wish, it would inherit the very inputs that the same line has without it.
    looks_outside = not (turn or setting.wishes) and _is_as_rare_outside(found)
    found.world.forget()
    with suppress(Unknown):
        if looks_outside and (outer := batch(setting.outer, plan, turn)).source:
            heir = _inherited(found, outer)
            if heir.met >= max(INHERITED * batch(outer.source, plan, turn).met, 2 * found.met):
                return heir
            heir.world.forget()
            found = max(found, heir, key=lambda each: each.met)
    return _searched(found, generator)


def _is_as_rare_outside(found: Batch) -> bool:
    """Whether chance gave less than half of the inputs that are wanted, even for the outer scope's hypotheses."""
    outer = found.setting.outer
    met = np.count_nonzero(outer.standing(found.world) >= UNKNOWN)
    return bool(outer.hypotheses and 2 * met < found.plan.wanted)


def _built(setting: Setting, plan: Plan, choices: Choices) -> Batch:
    world = setting.build(plan, choices, FLOATS)
    standing = setting.standing(world)
    return Batch(setting, plan, choices, world, standing, world.unknown, world.work / world.size)


def _completed(setting: Setting, core: Batch, generator: np.random.Generator) -> Batch:
    """The same inputs with the claim's own names. Only a hypothesis that may be tried at those is evaluated again."""
    choices = core.choices.continued(generator)
    world = Drawing(setting.names, core.plan, choices, core.world.rows_of(core.world.rows)).draw()
    lent = {kind_of(name) for name in setting.names.ordered if name not in core.setting.names.ordered}
    known = core.setting.conditions() if all(lent.isdisjoint(borrowed(each)) for each in setting.hypotheses) else ()
    standing = setting.standing(world, known)
    standing = np.minimum(standing, core.standing) if known else standing
    return replace(core, setting=setting, choices=choices, world=world, standing=standing)


def _inherited(own: Batch, outer: Batch) -> Batch:
    """The inputs found for an outer scope take the places of a batch's own that fail."""
    count = min(max(outer.met, 1), own.plan.rows - own.met)
    choices = own.choices.select(_meeting_first(own)[: own.met + count])
    for key, made in outer.choices.select(_meeting_first(outer)[:count]).made.items():
        choices.made[key][..., own.met :] = made
    return replace(_built(own.setting, own.plan, choices), cost=own.cost, source=outer.source)


def _meeting_first(found: Batch) -> Array:
    return np.argsort(found.standing < UNKNOWN, kind="stable")


def _searched(first: Batch, generator: np.random.Generator) -> Batch:
    """While too few inputs meet the hypotheses, draw again some of the names in those that fail."""
    setting, plan, work = first.setting, first.plan, max(int(first.cost * first.plan.rows), 1)
    rounds = max(1, min(3 if setting.wishes else MOST_ROUNDS, FLOATS.most_cells // work))
    rows = np.arange(plan.rows * (OVERDRAW if work * OVERDRAW < FLOATS.most_cells else 1))
    choices = first.choices.select(rows % first.choices.rows).continued(generator)
    failed = np.resize(first.standing < UNKNOWN, len(rows)) | (rows >= first.choices.rows)
    choices.draw_again(dict.fromkeys(setting.names.ordered, failed))
    climb = Climb(setting.names.ordered, setting.conditions(), choices)
    for done in range(1, rounds + 1):
        found = _built(setting, plan, choices)
        is_hopeless, is_early = (
            done > 2 and not found.met,
            done <= 3 and rounds == MOST_ROUNDS,
        )
        if found.met >= plan.wanted * (1 if is_early else 0.5) or is_hopeless or done == rounds:
            break
        climb.step(found.world, found.standing >= UNKNOWN)
        found.world.forget()
    found.world.forget()
    kept = _meeting_first(found)[: max(1, min(plan.rows, found.met))]
    world, standing = found.world.rows_of(kept), found.standing[kept]
    return replace(found, choices=choices.select(kept), world=world, standing=standing, cost=first.cost, source=setting)
