"""Which results and pages the reasons of a line stand for."""

from __future__ import annotations

from dataclasses import dataclass
from difflib import get_close_matches
from typing import Protocol

from lark import Tree

from reference_impl.proofs.document import RULES, WEAKER, Reason, Result
from reference_impl.proofs.notation import usual_names
from reference_impl.proofs.notation.scope import Definition, Raw, fail
from reference_impl.proofs.tree import Node, meaning

# The page that defines each built-in notion.
DEFINED_ON = {
    "H": "conditional-entropy",
    "I": "mutual-information",
    "markov": "markov-chain",
    "entropy": "entropy",
    "divergence": "relative-entropy",
    "cross_entropy": "relative-entropy",
}


class Shelf(Protocol):
    """The results and definitions that a file may cite."""

    @property
    def slugs(self) -> list[str]: ...
    def result(self, slug: str) -> Result: ...
    def title(self, slug: str) -> str: ...
    def definition(self, name: str) -> Definition | None: ...


@dataclass(frozen=True)
class Citable:
    """What a line can cite: the shelf, the file's results so far, and the named lines in view."""

    shelf: Shelf
    results: list[Result]
    facts: dict[str, Node]

    def find(self, slug: Raw) -> Result:
        own = {result.slug: result for result in self.results}
        if slug in own or slug in self.shelf.slugs:
            return own.get(slug) or self.shelf.result(str(slug))
        close = get_close_matches(slug, [*own, *self.facts, *RULES, *WEAKER, *self.shelf.slugs], n=1)
        fail(
            slug,
            f"{slug} is not a rule, a line above or a result" + (f"; did you mean {close[0]}?" if close else ""),
        )

    def spelt_out(self, reason: Raw, claim: Node, *, stated: bool) -> list[Raw]:
        """A reason in words, as the names that it stands for. What is a name already stays as it is."""
        first, is_phrase = reason.children[0], reason.data == "phrase"
        own = [*self.facts, *(show.name for show in self.results[-1].shows), *(r.slug for r in self.results)]
        names = dict.fromkeys((*RULES, *WEAKER, *self.shelf.slugs))
        if not is_phrase and (first in own or first in names or any(reason.children[1:])):
            return [reason]
        phrase = " ".join(reason.children) if is_phrase else str(first)
        if usual_names.claims_more(phrase, claim, stated=stated):
            fail(first, "these words would be a reason, and not be checked; state them as a claim, or quote them")
        meant = usual_names.meanings(phrase, claim, dict.fromkeys(own), names, self.shelf.title)
        found = [name.partition(".") for name in meant]
        if not found:
            self.find(first.update(value=phrase))
        return [Tree("reason", [first.update(value=name), clause or None, None, None]) for name, _, clause in found]

    def pages_defining(self, claim: Node, reasons: list[Reason]) -> set[str]:
        """The pages that a step `by definition` rests on."""
        used = [self.facts[reason.name] for reason in reasons if reason.kind == "fact" and reason.name]
        pages = {_page_defining(part) for tree in (claim, *used) for part in tree.walk() if part.op in DEFINED_ON}
        return pages & set(self.shelf.slugs)


def _page_defining(measure: Node) -> str:
    unconditional = measure.op == "H" and not meaning(measure.args[2]).args[1].args
    return DEFINED_ON["entropy" if unconditional else measure.op]
