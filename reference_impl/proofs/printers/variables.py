"""Indices and their ranges in words: "all integers n ≥ 0", "a function f: 𝒳 → 𝒴"."""

from __future__ import annotations

from itertools import groupby

from reference_impl.proofs.printers import shapes, tex
from reference_impl.proofs.printers.constructs import Constructs, called
from reference_impl.proofs.printers.language import N_, _
from reference_impl.proofs.printers.phrases import Maths, Phrase, counted, joined, say, separator
from reference_impl.proofs.printers.phrases import plural as plural_of
from reference_impl.proofs.tree import Node, is_block

_NUMBERS = {"real": N_("real"), "integer": N_("integer"), "natural": N_("integer"), "counting": N_("integer")}
_EVERY, _SOME = (N_("all {things}"), N_("almost all {things}")), (N_("some {things}"), N_("a non-null set of {things}"))
_BOUNDS = {"nonneg": r"\ge 0", "positive": "> 0", "natural": r"\ge 0", "counting": r"\ge 1"}
_NOUNS = {
    "real": N_("real number"), "nonneg": N_("number"), "positive": N_("number"), "set": N_("number"),
    "alphabet": N_("letter"), "continuum": N_("point"), "strings": N_("word"),
}  # fmt: skip


def noun(domain: Node) -> str:
    """What one member of a domain is called."""
    if domain.op == "maps":
        return _("block") if is_block(domain) else _("vector") if domain.args[1].op == "real" else _("map")
    return _(_NOUNS.get(domain.op, "integer"))


class Variables(Constructs):
    def variables(self, indices: tuple[Node, ...], *, plural: bool = True, between: str = "") -> Phrase:
        """As in "x, y", "real t" and "integers n ≥ 0"."""
        phrases: list[Phrase] = []
        before = ""
        # With no "all" before each, the x of "real t and x" or "x and t > 0" would seem to be a number too.
        is_mixed = not plural and any(index.op == "var" and not shapes.runs_by_default(index) for index in indices)
        for group, kind, names in self._kinds(indices, all_ranged=is_mixed):
            if group[0].op == "symbol" and plural and kind == before:  # "all functions f: 𝒳 → 𝒴 and g: 𝒴 → 𝒳"
                phrases[-1] = joined([phrases[-1], names])
                continue
            follows_number, before = before in (_("integer"), _("real number")), kind
            if group[0].op == "var":
                kind = _(_NUMBERS.get(group[0].args[0].op, ""))
                if not kind and group[0].args[0].op in _BOUNDS and follows_number and (between or not plural):
                    kind = _("real")  # in "integer m and t > 0", t would seem to be one too, and m to be positive
            many = (plural or len(group) > 1) and kind not in ("", "real") and not kind.endswith("s")
            phrases.append(called(plural_of(kind) if many else kind, names))
        if plural and not between:  # in "all integers n ≥ 0, t > 0 and all x", t would seem to be an integer
            return joined(phrases, separator("{things} and all {things}"), separator("{things}, all {things}"))
        return joined(phrases, between)

    def _kinds(self, indices: tuple[Node, ...], *, all_ranged: bool = False) -> list[tuple[list[Node], str, Phrase]]:
        """Runs of indices of one kind, each with its noun and its names and range."""
        # Indices on their usual alphabets go together; so do those that share a domain.
        named = {i.args[0] for i in indices if i.op == "var" and (all_ranged or not shapes.runs_by_default(i))}
        kinds: list[tuple[list[Node], str, Phrase]] = []
        for _domain, run in groupby(indices, lambda i: (i.op == "symbol" or i.args[0] in named) and i.args):
            group = list(run)
            domain, letters = group[0].args[0], ", ".join(tex.name(index.name) for index in group)
            if group[0].op == "symbol":
                kinds.append((group, *self.signature(group)))
                continue
            if domain.op in _BOUNDS:
                letters += " " + _BOUNDS[domain.op]
            elif domain.op not in _NUMBERS and domain in named:
                letters += rf" \in {self.domain(domain)}"
            kinds.append((group, noun(domain), [Maths(letters)]))
        return kinds

    def some(self, indices: tuple[Node, ...]) -> Phrase:
        """As in "an integer M ≥ 1 and functions f: 𝒳 → 𝒴 and g: 𝒴 → 𝒳"."""
        phrases: list[Phrase] = []
        for kind, run in groupby(self._kinds(indices), key=lambda each: each[1]):
            groups, _, names = zip(*run, strict=True)
            many = sum(map(len, groups)) > 1
            phrases.append(called(kind if kind.endswith("s") else counted(kind, many), joined(names)))
        return joined(phrases)

    def ranges(self, indices: tuple[Node, ...], *, universal: bool = True) -> Phrase:
        """As in "for all real t and almost all x". On a continuum, single points do not count."""
        return say("for {ranges}", ranges=self.ranged(indices, universal))

    def ranged(self, indices: tuple[Node, ...], universal: bool) -> Phrase:
        words = _EVERY if universal else _SOME
        phrases: list[Phrase] = []
        for (op, continuous), run in groupby(indices, lambda index: (index.op, index.args[0].op == "continuum")):
            group = tuple(run)
            if universal and op == "symbol" and len(group) == 1 and not self.signature(group)[0].endswith("s"):
                phrases.append(say("every {thing}", thing=self.variables(group, plural=False)))
            elif universal and continuous:  # a plain "all" must not come between two of them
                phrases += [say(words[continuous], things=names) for _group, _noun, names in self._kinds(group)]
            else:
                phrases.append(say(words[continuous], things=self.variables(group, plural=universal)))
        return joined(phrases)
