"""Look for an input on which a sequent fails."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from reference_impl.proofs import continua
from reference_impl.proofs.document import Sampling, Sequent, Signatures
from reference_impl.proofs.sampling import quadrature
from reference_impl.proofs.sampling.batches import (
    FITTED,
    FLOATS,
    KEPT_CELLS,
    Batch,
    Setting,
    batch,
    names_in,
    plans,
    with_fallbacks,
)
from reference_impl.proofs.sampling.choices import Choices
from reference_impl.proofs.sampling.describe import describe_failure, describe_input
from reference_impl.proofs.sampling.draws import Plan
from reference_impl.proofs.sampling.equations import equations
from reference_impl.proofs.sampling.evaluate import truth
from reference_impl.proofs.sampling.limits import OUT_OF_REACH, is_out_of_reach, unwrapped
from reference_impl.proofs.sampling.numerics import DIGITS, Array, Floats, Precise, TooLarge, Unknown
from reference_impl.proofs.sampling.truth import FALSE, LIKELY, TRUE, UNKNOWN
from reference_impl.proofs.sampling.world import NAMED, World
from reference_impl.proofs.tree import OUTCOMES, WHOLE, Node, entered, is_finite, meaning, node
from reference_impl.proofs.tree import TRUE as ALWAYS

ENOUGH = 20
MOST_CONFIRMATIONS, PRECISE_ROWS, MOST_WISHES, MOST_SHRINKS, MOST_CANDIDATES = 5, 4, 4, 12, 300
MOST_BARREN = 2  # turns in a row without an input, after which a plan gets no extra turn
BUFFER = 2048  # cells that NumPy broadcasts at a time: few enough for the fastest cache
SHRINKING_WORK = 20_000_000  # cells, after which a counter-example is left as it is
PRECISE_WORK = 30_000  # cells, after which inputs that seem to pass are no longer tried in high precision


@dataclass
class Tally:
    sure: int = 0  # inputs that met the hypotheses and the claim
    likely: int = 0  # inputs that met the claim, and the hypotheses as far as they could be evaluated
    suspect: bool = False  # whether the claim failed on an input of that second kind
    seems_false: bool = False  # and whether that input met each hypothesis wherever it was tried
    partial: bool = False  # whether the claim has a quantifier that was tried at only some points
    sizes: dict[str, set[int]] = field(default_factory=dict)
    reason: str = ""

    def count(self, found: Batch, holds: Array) -> None:
        kept = (found.standing >= UNKNOWN) & (holds >= LIKELY)
        self.sure += int((kept & (found.standing == TRUE)).sum())
        self.likely += int((kept & (found.standing < TRUE)).sum())
        self.partial |= bool((kept & (holds < TRUE)).any())
        self.reason = found.world.unknown or found.doubt or self.reason
        world = found.world
        for name, alphabet in world.alphabets.items():
            what = "outcomes" if name == OUTCOMES else "letters" if name.op == "alphabet" else "weighted points"
            self.sizes.setdefault(what, set()).update(alphabet.live.sum(0)[kept].tolist())
        for name in found.setting.names.ends:
            if name.op == "var" and name.args[0].op in WHOLE:
                self.sizes.setdefault(f"for {name.name}", set()).update(world.tables[name][kept].tolist())

    def sampling(self, precise: bool) -> Sampling:
        accepted = self.sure + (0 if self.suspect else self.likely)
        if not accepted:
            if self.suspect:
                why = "the claim failed on inputs for which a hypothesis could not be decided"
                return Sampling(0, why, seems_false=self.seems_false)
            return Sampling(0, self.reason or "no generated input both met the hypotheses and settled the claim")
        spans = sorted((what, min(sizes), max(sizes)) for what, sizes in self.sizes.items() if sizes)
        notes = [", ".join(_span(*span) for span in spans)]
        notes.append(f"relative tolerance {Floats.tolerance:g}" + f", and some inputs to {DIGITS} digits" * precise)
        notes.append("a quantifier, limit or supremum tried at only some points" * self.partial)
        notes.append("a hypothesis that could not be fully evaluated" * (accepted > self.sure))
        return Sampling(accepted, "; ".join(filter(None, notes)))


def _span(what: str, low: int, high: int) -> str:
    numbers = f"{low} to {high}" if low < high else str(low)
    if what.startswith("for "):
        return f"{what.removeprefix('for ')} {'from' if low < high else '='} {numbers}"
    return f"{numbers} {what.removesuffix('s') if high == 1 else what}"


@np.errstate(all="ignore")
def sample(
    sequent: Sequent, *, effort: float = 1, precise: bool = False, signatures: Signatures | None = None
) -> Sampling:
    """Evaluate the claim on generated inputs that meet the hypotheses.

    The same sequent always gets the same inputs; `effort` multiplies their number. A counter-example is
    reported only once high precision confirms it. With `precise`, some inputs of each batch are evaluated in
    high precision even if they seem to pass, which finds errors below the floating-point tolerance.
    A formula without free names has one case; if it holds, that counts as `ENOUGH`.
    """
    np.setbufsize(BUFFER)  # until this function returns, like the handling of errors
    try:
        return _sample(sequent, effort, precise, signatures)
    except RecursionError:
        return Sampling(0, "the formula is nested too deeply")


def _sample(sequent: Sequent, effort: float, precise: bool, signatures: Signatures | None) -> Sampling:
    if remedy := continua.misused_point(sequent.claim, *sequent.hypotheses):
        return Sampling(0, remedy)
    if quadrature.applies((sequent.claim, *sequent.hypotheses)):
        return quadrature.sample(sequent.hypotheses, sequent.claim)
    claim, tally = _opened(sequent), Tally()
    if not any(formula.free for formula in (claim, *sequent.hypotheses)):
        return _closed(sequent.hypotheses, claim)
    if is_out_of_reach(claim):
        return Sampling(0, OUT_OF_REACH)
    spare = PRECISE_WORK
    for found, holds in _evaluated(sequent.hypotheses, claim, effort, tally):
        sure, failing = found.standing == TRUE, holds <= FALSE
        suspects = _simplest(found.choices, sure & failing, 2 if found.plan.fitted else MOST_CONFIRMATIONS)
        extras = np.flatnonzero(sure & ~failing & precise)[: 1 if found.plan.fitted else PRECISE_ROWS]
        for row in [*suspects, *extras]:
            if spare <= 0 and not failing[row]:
                break
            choices, arithmetic = found.choices.select(np.array([row])), Precise()
            if _confirmed(found, choices, claim, arithmetic=arithmetic):
                world = _simplified(found, choices, claim)
                report = "\n".join([*describe_input(world, signatures), *describe_failure(claim, world.top)])
                return Sampling(tally.sure, f"confirmed to {DIGITS} digits", report)
            spare -= arithmetic.work
        doubtful = _simplest(found.choices, (found.standing >= UNKNOWN) & ~sure & failing, 2)
        for row in doubtful:
            if not tally.suspect and _confirmed(found, found.choices.select(np.array([row])), claim, UNKNOWN):
                tally.suspect, tally.seems_false = True, bool(found.standing[row] == LIKELY)
        tally.count(found, holds)
    return tally.sampling(precise)


@np.errstate(all="ignore")
def witness(hypotheses: tuple[Node, ...], *, effort: float = 4, surely: bool = True) -> str | None:
    """An input that meets the hypotheses, surely or else as far as they can be tried, in words; or None."""
    standing = TRUE if surely else LIKELY
    if quadrature.applies(hypotheses):
        return quadrature.witness(hypotheses)
    for found, _ in _evaluated(hypotheses, ALWAYS, effort, Tally()):
        sizes = sum((alphabet.live.sum(0) > 1 for alphabet in found.world.alphabets.values()), np.zeros(1))
        sure = found.standing >= standing
        for row in _simplest(found.choices, sure & (sizes == (sizes * sure).max()), MOST_CONFIRMATIONS):
            if world := _confirmed(found, found.choices.select(np.array([row])), node("not", ALWAYS), standing):
                return "\n".join(describe_input(world)) or "the hypotheses hold, and have no free names"
    return None


def _opened(sequent: Sequent) -> Node:
    """The claim with its outermost "for all" over functions or an infinite domain turned into free names."""
    claim = sequent.claim
    taken = frozenset(name.name for formula in (claim, *sequent.hypotheses) for name in formula.free)
    while (top := unwrapped(claim)).op == "all" and not all(
        index.op == "var" and (is_finite(index.args[0]) or index.args[0].op in NAMED) for index in top.args[0].args
    ):
        indices, (claim,) = entered(top, taken)
        taken |= {index.name for index in indices}
    return claim


def _wishes(claim: Node) -> list[Node]:
    """Conditions in the claim that random inputs would seldom meet."""
    claim = meaning(claim)
    match claim.op:
        case "iff":
            return [*claim.args, *(wish for side in claim.args for wish in _wishes(side))]
        case "implies":
            return [claim.args[0], *_wishes(claim.args[1])]
        case "not":
            return [claim.args[0]]
        case "ne" | "lt" | "gt":
            return [node("eq", *claim.args)]
        case "and" | "or":
            return [wish for part in claim.args for wish in _wishes(part)]
    return []


@dataclass
class _Ladder:
    """Ever smaller plans for one setting. One that proves too large is not tried again."""

    setting: Setting
    plans: list[Plan]
    barren: int = 0  # turns in a row on which no input met the hypotheses

    def evaluated(self, claim: Node, turn: int, tally: Tally) -> tuple[Batch, Array]:
        while True:
            try:
                found = batch(self.setting, self.plans[0], turn)
                return found, _truth_on(found, claim)
            except Unknown as reason:
                tally.reason = str(reason)
                if not isinstance(reason, TooLarge) or len(self.plans) == 1:
                    raise
                del self.plans[0]


def _evaluated(hypotheses: tuple[Node, ...], claim: Node, effort: float, tally: Tally) -> Iterator[tuple[Batch, Array]]:
    """Batches, each with the truth of the claim on it. Too few accepted inputs earn a few more."""
    wishes = tuple(dict.fromkeys(_wishes(claim)))[:MOST_WISHES]
    names = names_in((*hypotheses, claim), hypotheses + wishes)
    settings = [Setting(names, hypotheses), *(Setting(names, hypotheses, (wish,)) for wish in wishes)]
    turns, met = max(1, math.ceil(effort)), 0
    ladders = [
        _Ladder(setting, with_fallbacks(plan, names))
        for setting in settings
        for plan in plans(setting, claim, effort > 1)[: 1 if effort < 1 or (setting.wishes and effort <= 1) else None]
    ]
    for turn in range(turns + 3):
        if turn >= turns and not 0 < tally.sure + tally.likely < 2 * ENOUGH:
            break
        tried: set[tuple[Setting, Plan]] = set()
        for ladder in ladders:
            if ladder.setting.wishes and not met:  # the hypotheses may well be absurd, as in a proof by contradiction
                break
            if turn >= turns and (ladder.barren >= MOST_BARREN or tally.sure + tally.likely >= 2 * ENOUGH):
                continue
            try:
                found, holds = ladder.evaluated(claim, turn, tally)
            except Unknown:
                return
            if (ladder.setting, found.plan) not in tried:  # two plans may fall back on the same inputs
                tried.add((ladder.setting, found.plan))
                yield found, holds
                met += found.met
            ladder.barren = 0 if found.met else ladder.barren + 1
    if met < ENOUGH and any(any(equations(hypothesis)) for hypothesis in hypotheses):
        for turn in range(turns + 1):
            if turn == turns and not 0 < tally.sure + tally.likely < ENOUGH:
                break
            with suppress(Unknown):
                found = batch(settings[0], FITTED, turn)
                yield found, _truth_on(found, claim)


def _truth_on(found: Batch, claim: Node) -> Array:
    world = found.world
    if world.work > KEPT_CELLS:
        world.work = 0
        world.forget()
    world.unknown = ""
    try:
        return np.broadcast_to(truth(claim, world.top), world.size)
    finally:
        if world.work > KEPT_CELLS:
            world.forget()


def _closed(hypotheses: tuple[Node, ...], claim: Node) -> Sampling:
    world = World(Precise(), 1)
    try:
        standing = min((truth(hypothesis, world.top)[0] for hypothesis in hypotheses), default=TRUE)
        holds = truth(claim, world.top)[0]
    except Unknown as reason:
        return Sampling(0, str(reason))
    if standing == TRUE and holds <= FALSE:
        return Sampling(0, f"confirmed to {DIGITS} digits", "\n".join(describe_failure(claim, world.top)))
    if standing >= UNKNOWN and holds >= LIKELY:
        partly = "; a quantifier, limit or supremum tried at only some points" * bool(holds < TRUE)
        return Sampling(ENOUGH, f"no free names: evaluated once, to {DIGITS} digits{partly}")
    return Sampling(0, world.unknown or "the hypotheses do not hold, or the claim could not be decided")


def _simplest(choices: Choices, among: Array, most: int) -> Array:
    rows = np.flatnonzero(among)
    return rows[choices.select(rows).flat().sum(0).argsort(kind="stable")[:most]] if len(rows) else rows


def _confirmed(
    found: Batch, choices: Choices, claim: Node, standing: np.int8 = TRUE, arithmetic: Precise | None = None
) -> World | None:
    """The one input, rebuilt in high precision, if it meets the hypotheses there and the claim fails."""
    try:
        world = found.setting.build(found.plan, choices, arithmetic or Precise())
        return world if found.setting.standing(world)[0] >= standing and truth(claim, world.top)[0] <= FALSE else None
    except Unknown:
        return None


def _simplified(found: Batch, choices: Choices, claim: Node) -> World:
    work = 0

    def failing(candidates: Choices) -> Array:
        nonlocal work
        fails = np.zeros(candidates.rows, bool)
        with suppress(Unknown):
            if work < SHRINKING_WORK and not found.plan.fitted:
                world = found.setting.build(found.plan, candidates, FLOATS)
                fails = (found.setting.standing(world) == TRUE) & (truth(claim, world.top) <= FALSE)
                work += world.work
        return fails

    return next(filter(None, (_confirmed(found, smaller, claim) for smaller in _shrunk(choices, failing)[::-1])))


def _shrunk(choices: Choices, failing: Callable[[Choices], Array]) -> list[Choices]:
    """Ever simpler choices that still fail, starting with those given. Sizes count for most."""
    cost = np.concatenate(
        [np.full(made.size, 1000 if tag in ("size", "end") else 1) for (_, tag), made in choices.made.items()]
    )
    trail, generator = [choices], np.random.default_rng(0)
    for _ in range(MOST_SHRINKS):
        best = trail[-1].flat()[:, 0]
        moves = [
            (at, to)
            for at in np.flatnonzero(best)
            for to in sorted({0, 1, 2, best[at] // 2, best[at] - 1})
            if to < best[at]
        ]
        moves = sorted(moves, key=lambda move: (-cost[move[0]], generator.random()))[:MOST_CANDIDATES]
        if not moves:
            break
        singles = np.repeat(best[:, None], len(moves), 1)
        singles[[at for at, _ in moves], np.arange(len(moves))] = [to for _, to in moves]
        singles = np.column_stack([singles, *(np.minimum(best, np.where(cost > 1, best, cap)) for cap in (1, 2, 3))])
        singles = singles[:, failing(choices.from_flat(singles)) & (cost @ singles < cost @ best)]
        if not singles.size:
            break
        singles = singles[:, (cost @ singles).argsort(kind="stable")]
        orders = [singles, *(singles[:, generator.permutation(singles.shape[1])] for _ in range(2))]
        together = np.column_stack([np.minimum.accumulate(order[:, :100], 1) for order in orders])
        together = np.column_stack([singles[:, 0], together[:, failing(choices.from_flat(together))]])
        trail.append(choices.from_flat(together[:, [(cost @ together).argmin()]]))
    return trail
