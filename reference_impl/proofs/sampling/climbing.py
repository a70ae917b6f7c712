"""Which names to draw again in each input that fails a hypothesis. No input is made from another."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from reference_impl.proofs.sampling.choices import Choices, Key
from reference_impl.proofs.sampling.evaluate import truth
from reference_impl.proofs.sampling.limits import unwrapped
from reference_impl.proofs.sampling.numerics import Array
from reference_impl.proofs.sampling.truth import UNKNOWN
from reference_impl.proofs.sampling.world import World
from reference_impl.proofs.tree import MASS, OUTCOMES, Node


def names_needed(formulas: Sequence[Node]) -> frozenset[Node]:
    """The free names, and the law if there are outcomes."""
    free: frozenset[Node] = frozenset().union(*(formula.free for formula in formulas))
    return free | {MASS} if OUTCOMES in free else free


def _conjuncts(claim: Node) -> Iterator[Node]:
    if unwrapped(claim).op != "and":
        yield claim
        return
    for part in unwrapped(claim).args:
        yield from _conjuncts(part)


class Climb:
    """Each input keeps its best choices so far: those on which the fewest conditions failed."""

    def __init__(self, names: Sequence[Node], hypotheses: Sequence[Node], choices: Choices) -> None:
        self.names, self.choices = names, choices
        self.conditions = [part for hypothesis in hypotheses for part in _conjuncts(hypothesis)]
        needed = [names_needed([condition]) for condition in self.conditions]
        mentions = np.array([name in each for name in names for each in needed]).reshape(len(names), len(needed))
        self.blame = mentions / np.maximum(mentions.sum(1, keepdims=True), 1)
        self.failing = np.ones((len(self.conditions), choices.rows), bool)
        self.best: dict[Key, Array] = {}

    def step(self, world: World, met: Array) -> None:
        """Take back the changes that made things worse, and mark the next ones.

        A name is drawn again with a chance equal to the share of its conditions that fail, and some name always is.
        """
        choices, failing = self.choices, np.empty_like(self.failing)
        for row, condition in zip(failing, self.conditions, strict=True):
            row[...] = ((truth(condition, world.top) < UNKNOWN) | ~world.valid) & ~met
        if (worse := failing.sum(0) > self.failing.sum(0)).any():
            choices.made = {key: np.where(worse, self.best[key], made) for key, made in choices.made.items()}
        self.failing, self.best = np.where(worse, self.failing, failing), dict(choices.made)
        urge = self.blame @ self.failing / (1 - choices.generator.random((len(self.names), choices.rows)))
        again = (urge >= np.minimum(urge.max(0, initial=0), 1)) | (~world.valid & ~worse)
        choices.draw_again(dict(zip(self.names, again & ~met, strict=True)))
