"""What is known at one point of a proof, and the questions that can be put to it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from reference_impl.proofs import continua
from reference_impl.proofs.kernel import logic
from reference_impl.proofs.kernel.claims import (
    TRANSCENDENTAL,
    conjuncts,
    has_blocks,
    is_about_existence,
    is_arithmetical,
    is_costly,
    is_plain,
    mentions,
)
from reference_impl.proofs.kernel.definedness import Place, conditions, obligations
from reference_impl.proofs.kernel.goals import GLANCE, Goal, in_their_domains
from reference_impl.proofs.kernel.lowering import OPAQUE
from reference_impl.proofs.kernel.scoping import check_formed
from reference_impl.proofs.kernel.work import WORK
from reference_impl.proofs.tree import (
    MASS,
    Node,
    meaning,
    names_in,
)


@dataclass(frozen=True)
class Context:
    """`background` settles side conditions, and a step itself gets only its `plain` part.

    What would be slow to reason with is `shelved`, and settles only a side condition that says just the same.
    """

    background: tuple[Node, ...] = ()
    plain: tuple[Node, ...] = ()
    shelved: tuple[Node, ...] = ()
    declared: frozenset[Node] = frozenset([MASS])  # the vars and symbols that are known to have a value
    of_a_process: bool = True  # whether what is being proved may speak of infinitely many random variables

    convergent: tuple[Node, ...] = ()  # claims that integrals converge

    # What each side condition has been shown from, anywhere in this result. It follows from any more claims, too.
    granted: dict[tuple[Node, Place], list[frozenset[Node]]] = field(default_factory=dict, compare=False)

    @cached_property
    def everything(self) -> tuple[Node, ...]:
        return (*self.convergent, *self.background, *self.shelved)

    @cached_property
    def _known(self) -> frozenset[Node]:
        return frozenset((*self.everything, *self.plain))

    def converging(self, claims: list[Node]) -> Context:
        return replace(self, convergent=tuple(dict.fromkeys([*self.convergent, *claims]))) if claims else self

    def knowing(self, claim: Node, kind: str = "proved") -> Context:
        """`kind` is "proved", "assumed" for a hypothesis, or "supposed" for a case."""
        is_heavy = (
            kind == "proved"
            and meaning(claim).op == "all"
            and not is_plain(claim)
            and mentions(claim, TRANSCENDENTAL - {"markov"})
        )
        shelved = [part for part in conjuncts(claim) if is_heavy or is_about_existence(part) or is_costly(part)]
        parts = [part for part in conjuncts(claim) if part not in shelved]
        plain = [part for part in parts if is_plain(part) or (kind == "supposed" and is_arithmetical(part))]
        return replace(
            self, background=(*self.background, *parts), plain=(*self.plain, *plain), shelved=(*self.shelved, *shelved)
        )

    def declaring(self, names: tuple[Node, ...]) -> Context:
        return replace(self, declared=self.declared.union(names))

    def strangers(self, *trees: Node) -> list[Node]:
        """The free names that are not declared. Each would be taken to exist, though its domain may be empty."""
        free = frozenset().union(*(tree.free for tree in trees)) - self.declared
        return sorted((name for name in free if name.op in ("var", "symbol")), key=lambda name: name.name)

    def names(self, *more: Node) -> frozenset[str]:
        return names_in(*self._known, *more)

    def grants(self, claim: Node, place: Place = Place()) -> bool:  # noqa: B008 (immutable)
        """Whether a side condition follows from everything that is known."""
        grounds = self.granted.setdefault((claim, place), [])
        if any(map(self._known.issuperset, grounds)):
            return True
        if is_granted := _grants(self, claim, place):
            grounds.append(self._known)
        return is_granted

    def undefined(self, tree: Node, place: Place = Place()) -> Node | None:  # noqa: B008
        """A condition for the tree to have a value that could not be shown, if there is one."""
        check_formed(tree)
        place.check_order(tree)
        for demand, within in obligations(tree, self.names(tree, *place.indices, *place.conditions)):
            if not self.grants(demand, Place(place.indices + within.indices, place.conditions + within.conditions)):
                return place.wrap(within.wrap(demand))
        return None


@lru_cache(maxsize=4096)
def _grants(context: Context, claim: Node, place: Place) -> bool:
    if OPAQUE(claim) is logic.TRUE or claim in context.background:
        return True
    if meaning(claim).op in ("all", "exists") and OPAQUE(claim) in map(OPAQUE, context.background):
        return True
    for wanted in (claim, place.wrap(claim), place.needed_by(claim).wrap(claim)) if context.shelved else ():
        if OPAQUE(wanted) in map(OPAQUE, context.shelved):
            return True
    if context.convergent and continua.within(claim) and OPAQUE(place.wrap(claim)) in map(OPAQUE, context.convergent):
        return True
    if meaning(claim).op == "valued" and not meaning(claim).name:
        return all(_grants(context, each, place) for each in conditions(meaning(claim).args[0]))
    if is_about_existence(claim) and meaning(claim).op == "and":
        return all(_grants(context, each, place) for each in meaning(claim).args)
    if claim.name in ("large", "limit", "limit_at") and not place.conditions:
        return False  # it would have been on the shelf
    local = (*in_their_domains(place.indices), *place.conditions)
    simple = tuple(part for each in local for part in conjuncts(each) if is_arithmetical(part))
    if _follows_simply(simple, claim):
        return True
    costly = tuple(filter(is_costly, context.shelved)) if has_blocks(claim) else ()
    for known in dict.fromkeys([context.plain, context.background + costly]):
        if Goal(known, local, claim, rules=frozenset({"rounding"}), effort=5_000, lore=context.everything).is_met():
            return True
    return False


@lru_cache(maxsize=4096)
def _follows_simply(given: tuple[Node, ...], claim: Node) -> bool:
    """Most side conditions need nothing from the proof round them, and come up again in other proofs."""
    with WORK.at_most(GLANCE // 4):
        return is_arithmetical(claim) and Goal((), given, claim, rules=frozenset({"rounding"}), sums=-1).is_met()
    return False
