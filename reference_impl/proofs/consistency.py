"""Whether anything meets a statement's hypotheses. From hypotheses that contradict each other, every claim follows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache

from reference_impl.proofs.document import Line, Result, Verdict
from reference_impl.proofs.kernel.context import Context
from reference_impl.proofs.kernel.goals import Goal
from reference_impl.proofs.kernel.work import WORK, TooLarge
from reference_impl.proofs.notation.syntax import deep_recursion
from reference_impl.proofs.printers.text import text
from reference_impl.proofs.sampling import witness
from reference_impl.proofs.tree import ONE, ZERO, Node, node

Contradicts = Callable[[Sequence[Node]], bool]  # True only of hypotheses that nothing can meet

EFFORT = 20_000  # of the kernel's search, a fraction of a second
NEVER_NEGATIVE = frozenset({"H", "I", "entropy", "cross_entropy", "divergence"})


@deep_recursion()
def doubts(
    result: Result, contradicts: Contradicts | None = None, stands: bool = True
) -> tuple[dict[int, Verdict], tuple[int, ...]]:
    """The `assume` lines that are shown to be impossible, and the other `show` lines that no sampled input meets.

    Unless the proof `stands`, only a contradiction is worth the wait.
    """
    impossible: dict[int, Verdict] = {}
    unmet, assumed = [], list[Line]()
    for line in result.lines:
        if line.kind in ("assume", "separately"):
            assumed = [*assumed, line] if line.kind == "assume" else []
        if line.kind != "show" or not line.sequent or any(each.number in impossible for each in assumed):
            continue
        hypotheses = line.sequent.hypotheses
        if not assumed or _is_met(hypotheses, 1) or (stands and _is_met(hypotheses, 4)):
            continue
        if _is_absurd(hypotheses, WORK.LIMIT if stands else EFFORT) or (contradicts and contradicts(hypotheses)):
            impossible[assumed[-1].number] = Verdict(_complaint(hypotheses))
        elif stands:
            unmet.append(line.number)
    return impossible, tuple(unmet)


def _complaint(hypotheses: Sequence[Node]) -> str:
    fault = "these hypotheses contradict each other" if len(hypotheses) > 1 else "this hypothesis is a contradiction"
    listed = "".join(f"\n  {text(hypothesis)}" for hypothesis in hypotheses)
    return f"{fault}, so any claim would follow:{listed}\nto argue by contradiction, use `suppose` within the proof"


@lru_cache(maxsize=256)
def _is_met(hypotheses: tuple[Node, ...], effort: int) -> bool:
    return witness(hypotheses, effort=effort) is not None


def _is_absurd(hypotheses: tuple[Node, ...], allowance: int) -> bool:
    """Whether the kernel gets 0 = 1 from them, and from the sign of each measure that they speak of."""
    with suppress(TooLarge, RecursionError, OverflowError, ValueError), WORK.limited(allowance):
        context = Context()
        for hypothesis in hypotheses:
            context = context.knowing(hypothesis, "assumed")
        signs = [node("ge", part, ZERO) for hypothesis in hypotheses for part in _measures(hypothesis, hypothesis.free)]
        given, absurd = (*hypotheses, *signs), node("eq", ZERO, ONE)
        return Goal(context.plain, given, absurd, rules=frozenset({"rounding", "arithmetic"}), effort=EFFORT).is_met()
    return False


def _measures(tree: Node, declared: frozenset[Node]) -> list[Node]:
    """Those on finite alphabets that depend on no bound index. A differential entropy can be negative."""
    found = dict.fromkeys(part for part in tree.walk() if part.op in NEVER_NEGATIVE and part.free <= declared)
    return [part for part in found if all(free.op != "continuum" for free in part.free) and _is_of_pmfs(part)]


def _is_of_pmfs(measure: Node) -> bool:
    """D(f || g) of functions that are not declared as pmfs has no sign that could be relied on."""
    return measure.op in ("H", "I") or all(free.args[0].op == "pmf" for free in measure.free if free.op == "symbol")
