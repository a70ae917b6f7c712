"""Claims as a textbook has them, in words and formulas, and any tree as one LaTeX formula.

"… for all x" after a relation covers that relation alone; "for all x, …" and "if …" reach to the end.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations, groupby, pairwise

from reference_impl.proofs.printers import neighbours, shapes, tex
from reference_impl.proofs.printers.language import N_, _, language, quoted
from reference_impl.proofs.printers.phrases import (
    FORMULA,
    Maths,
    Phrase,
    authored,
    joined,
    opens_as,
    say,
    separator,
)
from reference_impl.proofs.printers.shapes import AND, IFF, NOT, OR, QUANTIFIED, RELATION, SIGNED, items
from reference_impl.proofs.printers.templates import SLOT, is_compound
from reference_impl.proofs.printers.tex import AT_RELATION
from reference_impl.proofs.printers.variables import Variables
from reference_impl.proofs.tree import MAPS, Node, conjunction, meaning

RELATIONS = {"eq": "=", "ne": r"\ne", "le": r"\le", "lt": "<", "ge": r"\ge", "gt": ">"}
_OPENINGS = (
    "if {premise}, then {conclusion}", "for {ranges}", "for {ranges} with {condition}", "it is false that {claim}",
    "there is no {thing} such that {claim}", "there is {thing} such that {claim}",
    "there is some {member} such that {claim}", "there are {things} such that {claim}",
)  # fmt: skip
# Words after a subject whose meaning "not" simply reverses: one verb, and nothing that quantifies or joins.
_PLAIN_PREDICATE = re.compile(r" (is|can) (?!.*\b(is|can|and|or|not|no|if|for|when|all|every|each|some|any)\b)[\w -]+")
_MEMBERSHIP = re.compile(r"\$[#\d(), ]+\\in(?![a-z])(?:(?!\\in(?![a-z])|\\text)[^$])+\$")  # a template "$#1 \in A$"
Claim = tuple[Phrase, int]  # the words, and how tightly they bind


def latex(tree: Node, templates: Mapping[str, str] | None = None) -> str:
    """A term or a claim, for display."""
    return tex.unbroken(Printer(templates or {}).source(tree)).strip()


def _restricts(premise: Node, indices: tuple[Node, ...]) -> bool:
    """Whether a premise can follow "for all x with"."""
    parts = premise.args if premise.op == "and" else (premise,)
    return all((p.op in RELATIONS or p.name in ("chain", "member")) and not p.free.isdisjoint(indices) for p in parts)


def denial(template: str) -> str:
    """A template with "not" in it, or nothing if that word would not simply reverse its meaning."""
    subject, *rest = re.split(rf"{FORMULA.pattern}|#[1-9]", template)[::2]
    if subject or not _PLAIN_PREDICATE.fullmatch("".join(rest)):
        return ""
    return template.replace(rest[0], rest[0].replace(" is ", " is not ", 1).replace(" can ", " cannot ", 1), 1)


def all_of(claims: list[Phrase]) -> Phrase:
    return joined(claims, separator("{claim} and {claim}"), separator("{claim}, {claim}"))


def _bracketed(phrase: Phrase) -> Phrase:
    return say("({claim})", claim=phrase)


def _can_precede_scope(claim: Node, said: Phrase, binds: int) -> bool:
    """The words "is not … for all x" can be read two ways, but "x ∉ A for all x" cannot."""
    if not language().is_english and any(isinstance(piece, str) and piece.strip() for piece in said):
        return False  # in Chinese, only a formula can stand before its range
    return binds == RELATION and (claim.op != "not" or claim.args[0].name == "member")


def _beside_membership(claim: Node, indices: tuple[Node, ...]) -> Node | None:
    """What follows "x ∈ A and", if the claim starts so."""
    if claim.op != "and" or not shapes.is_membership(claim.args[0], indices):
        return None
    return None if claim.args[1].op == "and" else conjunction(list(claim.args[1:]))


def _is_plain_denial(claim: Node) -> bool:
    """Whether ", then" is enough to end it."""
    return claim.op == "not" and not any(part.op == "implies" for part in shapes.visible(claim))


class Printer(Variables):
    def maths(self, source: str) -> Maths:
        return Maths(source, self.display)

    def condition(self, claim: Node) -> str:
        source = ""
        for is_maths, pieces in groupby(self.claim(claim), key=lambda piece: isinstance(piece, Maths)):
            run = "".join(piece.source if isinstance(piece, Maths) else str(piece) for piece in pieces)
            source += run if is_maths else rf"\text{{{tex.escape(run)}}}" + tex.AT_SIGN * (not run.endswith("("))
        return source.removesuffix(tex.AT_SIGN)

    def claim(self, tree: Node, level: int = QUANTIFIED) -> Phrase:
        phrase, binds = self._claim(tree)
        return phrase if binds >= level else _bracketed(phrase)

    def relation(self, first: Node, *links: tuple[str, Node]) -> Claim:
        may_be_pair = links[0][0] in ("=", r"\ne") and all(map(shapes.has_outcome, (first, links[0][1])))  # Z = XY
        source = self.item if may_be_pair else self.source
        rest = "".join(f"{AT_RELATION} {sign} {source(side)}" for sign, side in links)
        return [self.maths(source(first) + rest)], RELATION

    def _claim(self, tree: Node) -> Claim:
        op, args = tree.op, tree.args
        if op in RELATIONS:
            return self.relation(args[0], (RELATIONS[op], args[1]))
        match op:
            case "form":
                return self._form(tree)
            case "in":
                return self._membership(*args)
            case "and" if together := self._all_independent(args):
                return together, AND  # after "a function of W and", its first variable would seem to go with W
            case "and" | "or":
                return self._connected(op, args)
            case "not":
                return self._denied(args[0])
            case "implies":
                premise = self.claim(args[0], QUANTIFIED if _is_plain_denial(args[0]) else OR)
                conclusion = self._governed(args[1])[0]
                return say("if {premise}, then {conclusion}", premise=premise, conclusion=conclusion), QUANTIFIED
            case "iff":
                right, binds = self._governed(args[1])
                if args[1].op == "iff":
                    right, binds = _bracketed(right), IFF
                return say("{left} if and only if {right}", left=self.claim(args[0], OR), right=right), min(binds, IFF)
            case "all" | "exists":
                return self._quantified(tree)
            case "markov":
                return self._independence(args[1], args[3], args[2])
            case "valued":
                return say("{term} exists (and is finite)", term=self.maths(self.source(args[0]))), NOT
            case "words":
                return authored(quoted(tree.name)), OR
            case "true":
                return [_("true")], RELATION
        return [self.maths(self.source(tree))], RELATION

    def _connected(self, op: str, args: tuple[Node, ...]) -> Claim:
        """In "A and B or C" the reader would have to guess, so the one is bracketed inside the other."""
        pairs = list(pairwise(args))
        parts = [
            self.claim(arg, RELATION if neighbours.seems_one_more_range(arg, then) else NOT) for arg, then in pairs
        ]
        last, binds = self._claim(args[-1])
        if args[-1].op in ("and", "or", "iff"):
            binds = max(binds, IFF)  # it may end in a quantifier, but does not start with one
        word = separator("{claim} and {claim}" if op == "and" else "{claim} or {claim}")
        repeats_word = op == "or" or any(neighbours.seem_to_share_comma(*pair) for pair in pairs[:-1])
        between = word if repeats_word else separator("{claim}, {claim}")
        if binds == QUANTIFIED or (binds == OR and args[-1].op == "all"):
            word = separator("{claim}, and {claim}" if op == "and" else "{claim}, or {claim}")
            return joined([*parts, last], word, between), QUANTIFIED
        parts.append(last if binds >= NOT else _bracketed(last))
        return joined(parts, word, between), AND if op == "and" else OR

    def _governed(self, tree: Node, indices: tuple[Node, ...] = ()) -> Claim:
        """In "if A, then B, and if C, then D", the last part would seem to stand alone, unless an index ties it in."""
        phrase, binds = self._claim(tree)
        is_loose = binds == QUANTIFIED and tree.op in ("and", "or") and tree.args[-1].free.isdisjoint(indices)
        return (_bracketed(phrase), IFF) if is_loose else (phrase, binds)

    def _dominated(self, claim: Node, sign: str) -> Claim:
        if meaning(claim.args[1]).op != "fun":
            return self.relation(claim.args[1], (sign, claim.args[2]))
        small, large = self.functions(claim.args[1:])
        return [self.maths(f"{small.source}{AT_RELATION} {sign} {large.source}")], RELATION

    def _denied(self, claim: Node) -> Claim:
        if (claim.op, claim.name) == ("form", "dominated"):
            return self._dominated(claim, r"\not\ll")
        if (claim.op, claim.name) == ("form", "member"):
            return self.relation(claim.args[1], (r"\notin", claim.args[2]))
        if claim.op == "exists" and not any(map(shapes.is_outcome, claim.args[0].args)):
            indices = claim.args[0].args
            if len(indices) == 1 and indices[0].args[0].op != "continuum":
                names, body = self.variables(indices, plural=False), self._governed(claim.args[1])[0]
                return say("there is no {thing} such that {claim}", thing=names, claim=body), QUANTIFIED
        if claim.op == "or" and len(claim.args) == 2:
            (first, left), (second, right) = map(self._claim, claim.args)
            if left == right == RELATION:
                return say("neither {first} nor {second}", first=first, second=second), OR
        name, parts = claim.name.removeprefix("defined:"), claim.args[1:]
        if claim.op == "form" and name != claim.name:
            template = self.templates.get(name, "")
            if _MEMBERSHIP.fullmatch(template):
                return self._filled(re.sub(r"\\in(?![a-z])", r"\\notin", template), parts), NOT
            if denied := denial(template):
                return self._filled(denied, parts), RELATION
        elif claim.op == "form" and (phrase := self._predicate(claim, holds=False)):
            return phrase, RELATION
        return say("it is false that {claim}", claim=self.claim(claim, RELATION)), QUANTIFIED

    def _membership(self, value: Node, domain: Node) -> Claim:
        if domain.op == "integer":
            return say("{term} is an integer", term=self.maths(self.source(value))), RELATION
        return [self.maths(rf"{self.source(value)}{AT_RELATION} \in {self.domain(domain)}")], RELATION

    def _quantified(self, tree: Node) -> Claim:
        bound, inner, universal = tree.args[0].args, tree.args[1], tree.op == "all"
        if shapes.equates_wholes(tree):
            return replace(self, hidden=bound)._claim(inner)
        while inner.op == tree.op and not shapes.equates_wholes(inner):
            bound, inner = bound + inner.args[0].args, inner.args[1]
        indices = tuple(index for index in bound if not shapes.is_outcome(index))
        ranges = [self.ranges(indices, universal=universal)] if indices else []
        if len(indices) < len(bound):
            ranges.append([_("with probability 1") if universal else _("with positive probability")])
        scope, suffixed, is_restricted = joined(ranges, separator("{claim}, {claim}")), NOT, False
        whole, is_guarded = inner, universal and indices == bound and inner.op == "implies"
        is_plain = indices == bound and all(index.args[0].op != "continuum" for index in indices)
        if is_guarded and is_plain and shapes.is_membership(inner.args[0], indices):
            scope, inner = say("for all {members}", members=self.claim(inner.args[0])), inner.args[1]
        elif is_guarded and _restricts(inner.args[0], indices):
            ranged, condition = self.ranged(indices, universal), self.claim(inner.args[0])
            scope = say("for {ranges} with {condition}", ranges=ranged, condition=condition)
            inner, suffixed, is_restricted = inner.args[1], OR, True
        elif not universal and is_plain and (rest := _beside_membership(inner, indices)):
            member, body = self.claim(inner.args[0]), self._governed(rest, indices)[0]
            return say("there is some {member} such that {claim}", member=member, claim=body), QUANTIFIED
        body, binds = self._governed(inner, indices if inner is whole else ())
        if shapes.seems_to_end_at_iff(indices, inner):
            body = _bracketed(body)
        after = _can_precede_scope(inner, body, binds)
        is_object = any(index.op == "symbol" or index.args[0].op in MAPS for index in indices)
        if not universal and is_plain and (is_object or not after):
            things = self.some(indices)
            if len(indices) == 1 and str(things[0]).startswith(("a ", "an ")):
                return say("there is {thing} such that {claim}", thing=things, claim=body), QUANTIFIED
            return say("there are {things} such that {claim}", things=things, claim=body), QUANTIFIED
        if after:
            return say("{claim} {scope}", claim=body, scope=scope), suffixed
        # After a bare comma the claim would read as more of the condition, unless its first words end that.
        if is_restricted and not opens_as(body, *_OPENINGS):
            return say("{scope}, we have {claim}", scope=scope, claim=body), QUANTIFIED
        return say("{scope}, {claim}", scope=scope, claim=body), QUANTIFIED

    def _eventually(self, n: Node, claim: Node) -> Claim:
        large = N_("all large enough {n}" if shapes.is_integer_letter(n) else "all large enough integers {n}")
        scope = say("for {ranges}", ranges=say(large, n=Maths(tex.name(n.name))))
        body, binds = self._governed(claim, (n,))
        if shapes.seems_to_end_at_iff([n], claim):
            body = _bracketed(body)
        if _can_precede_scope(claim, body, binds):
            return say("{claim} {scope}", claim=body, scope=scope), NOT
        return say("{scope}, {claim}", scope=scope, claim=body), QUANTIFIED

    def _limit(self, function: Node, *point: Node, limit: Node) -> Claim:
        (index,), term = function.args[0].args, function.args[1]
        letter = tex.name(index.name)
        if point:
            below = rf"{letter}\to {self.script(*point)}" + "^{+}" * (index.args[0].op == "positive")
        else:
            below = rf"{letter}\to\infty " + rf",\,{letter}\in\mathbb{{Z}}" * (not shapes.is_integer_letter(index))
        left = rf"\lim_{{{below}}} {self.at(term, SIGNED).source}"
        return [self.maths(f"{left}{AT_RELATION} = {self.source(limit)}")], RELATION

    def group(self, tree: Node) -> str:
        """Random variables taken together."""
        members = items(tree)
        alone = len(members) == 1 and members[0].op != "run"
        return self.item(members[0]) if alone else self.fence(self.listed(members))

    def _independence(self, first: Node, second: Node, given: Node, holds: bool = True) -> Claim:
        words = N_("{X} is independent of {Y}" if holds else "{X} is not independent of {Y}")
        phrase = say(words, X=self.maths(self.group(first)), Y=self.maths(self.group(second)))
        return self._given(phrase, given), RELATION

    def _all_independent(self, claims: tuple[Node, ...]) -> Phrase:
        """The words for claims that together say that some variables are independent; otherwise nothing."""
        if any(claim.name != "independent" or claim.args[3] != claims[0].args[3] for claim in claims):
            return []
        pairs = [(items(claim.args[1]), items(claim.args[2])) for claim in claims]
        each = list(dict.fromkeys(item for first, second in pairs for item in first + second))
        if pairs == [([a], [b]) for a, b in combinations(each, 2)]:
            words = N_("{variables} are pairwise independent")
        elif pairs == [(each[:k], [each[k]]) for k in range(1, len(each))]:
            words = N_("{variables} are mutually independent")
        else:
            return []
        variables = joined([[self.maths(self.group(item))] for item in each])
        return self._given(say(words, variables=variables), claims[0].args[3])

    def _given(self, claim: Phrase, given: Node) -> Phrase:
        return say("{claim} given {Z}", claim=claim, Z=self.maths(self.group(given))) if items(given) else claim

    def _predicate(self, tree: Node, holds: bool = True) -> Phrase:
        """The notation's own claims that are said with "is", or their denials; nothing for any other."""
        parts = tree.args[1:]
        match tree.name:
            case "is_pmf":
                if any(index.args[0].op == "continuum" for index in meaning(parts[0]).args[0].args):
                    words = N_("{p} is a density" if holds else "{p} is not a density")
                else:
                    words = N_("{p} is a pmf" if holds else "{p} is not a pmf")
                return say(words, p=self.maths(self.source(parts[0])))
            case "independent":
                return self._independence(parts[0], parts[1], parts[2], holds)[0]
            case "function_of":
                first, second = (self.maths(self.group(part)) for part in parts)
                return say("{Y} is a function of {X}" if holds else "{Y} is not a function of {X}", Y=first, X=second)
        return []

    def _form(self, tree: Node) -> Claim:
        kind, _, name = tree.name.partition(":")
        parts = tree.args[1:]
        match kind:
            case "defined":
                return self._defined(name, parts), IFF if is_compound(self.templates.get(name, "")) else RELATION
            case "member":
                return self.relation(parts[0], (r"\in", parts[1]))
            case "large":
                return self._eventually(parts[0].args[0].args[0], parts[0].args[1])
            case "limit" | "limit_at":
                return self._limit(*parts[:-1], limit=parts[-1])
            case "chain":
                links = [meaning(part) for part in parts]
                return self.relation(links[0].args[0], *((RELATIONS[link.op], link.args[1]) for link in links))
            case "dominated":
                return self._dominated(tree, r"\ll")
            case "markov":
                return [self.maths(rf"{AT_RELATION} \to ".join(map(self.group, parts)))], RELATION
        return (phrase, RELATION) if (phrase := self._predicate(tree)) else self._claim(tree.args[0])

    def _defined(self, name: str, parts: tuple[Node, ...]) -> Phrase:
        """A defined claim, whose template is words with slots and `$...$`."""
        if template := self.templates.get(name):
            return self._filled(template, parts)
        return say("{claim} holds", claim=self.maths(replace(self, templates={}).defined(name, parts).source))

    def _filled(self, template: str, parts: tuple[Node, ...]) -> Phrase:
        shown = tuple(part for part in parts if not shapes.is_outcome(part))
        phrase: Phrase = []
        for place, piece in enumerate(FORMULA.split(quoted(template))):
            pieces = [piece] if place % 2 else re.split(r"(#[1-9])", piece)
            for words in filter(None, pieces):
                formula = (place % 2 or SLOT.fullmatch(words)) and self.fill(words, shown)
                phrase.append(Maths(formula) if formula else words)
        return phrase
