"""Statements as the checker's formula trees. Its parser reads them; this only declares their names for it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count, pairwise

from lark import Token

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.notation import names
from reference_impl.proofs.notation.declarations import declare_random
from reference_impl.proofs.notation.formulas import Formulas
from reference_impl.proofs.notation.scope import Raw, Scope, fail, items, plain_name, split
from reference_impl.proofs.notation.syntax import parse
from reference_impl.proofs.printers.shapes import seem_a_pair
from reference_impl.proofs.printers.tex import GREEK
from reference_impl.proofs.printers.text import text as written
from reference_impl.proofs.tree import Node, components, node
from reference_impl.prover.abridging import NUMBERED, Abridgement
from reference_impl.prover.effort import MOST_COMPARISONS, MOST_VARIABLES

LETTER = re.compile(r"[A-Za-z](?:_?[0-9]+)?'*")
# A capital or a Greek letter that is no subscript. The short names, such as eta and nu, also end English words.
WORD_START = re.compile(rf"(?<=[^_])(?=[A-Z]|{'|'.join(name for name in GREEK if len(name) > 3)})")
ANY_FUNCTION = re.compile(r"(?![HIPpED]$)(?:[A-Za-z]|phi|psi)(?:_?[0-9]+)?'*")  # xor(X, Y) is a particular one


@dataclass
class _Placing(Formulas):
    """Remembers where each tree was first written, so that a later complaint can point there."""

    places: dict[Node, Raw] = field(default_factory=dict)

    def read(self, raw: Raw) -> Node:
        tree = super().read(raw)
        self.places.setdefault(tree, raw)
        return tree


class Trees:
    """`trees[k]` is the tree of `texts[k]`, in which every name that is not built in is a random variable.

    With `abridge`, the parser is shown an `Abridgement`. Errors then point at nothing useful.
    """

    def __init__(self, texts: Sequence[str], abridge: bool = False) -> None:
        self.texts, self.scope = texts, Scope(lambda _: None)
        self.images: dict[Node, tuple[str, Node]] = {}  # the variable for each f(X): its f, and its X
        self._abridgement = Abridgement(self.scope.law)
        self._mentions = self._abridgement.mentions
        self._run_together: dict[str, list[str]] = {}
        raws = []
        for text in texts:
            with pointing(text):
                raws.append(parse(self._abridgement.shortened(text) if abridge else text, "formula"))
                self._survey(raws[-1])
        self._declare()
        self._readers = [_Placing(self.scope, self._resolve) for _ in texts]
        self.trees = []
        for text, reader, raw in zip(texts, self._readers, raws, strict=True):
            with pointing(text):
                self.trees.append(reader.claim(raw))

    def place(self, k: int, tree: Node) -> Raw:
        return self._readers[k].places.get(tree)

    def _survey(self, root: Raw) -> None:
        for raw in root.iter_subtrees_topdown():
            if raw.data == "name":
                name = plain_name(raw)
                if name and name not in names.RESERVED and name not in self._abridgement.trees:
                    self._mentions[name] = None
            elif raw.data == "mutual" and any(raw.scan_values(lambda word: word == "pairwise")):
                listed = len(items(raw.children[0]))
                if listed * (listed - 1) > 2 * MOST_COMPARISONS:
                    fail(raw, f"this amounts to more than {MOST_COMPARISONS:,} relations")
        if len(self._mentions) > MOST_VARIABLES:
            raise NotationError(f"a claim and its hypotheses may have at most {MOST_VARIABLES} variables")

    def _declare(self) -> None:
        self._run_together = _run_together(list(self._mentions))
        uses = Counter(part for name in self._mentions for part in set(self._run_together.get(name, [name])))
        # A letter that occurs nowhere else may be part of a word, as in TX and RX. Its name stays undeclared.
        each = dict.fromkeys(part for part in uses if uses[part] > 1 or part in self._mentions)
        for name in (name for name in each if name != name.lower() and name.lower() in each):
            raise NotationError(
                f"{name.lower()} and {name} would be two variables, so a hypothesis on one shares no variable with a "
                "claim on the other; use one case throughout, and condition on variables, not on their values"
            )
        distinct = all(map(NUMBERED.fullmatch, each))
        for name in each:
            # Comparing the look of every two names would take longer than proving a claim in a hundred of them.
            scope = Scope(self.scope.shared) if distinct else self.scope
            self.scope.names[name] = declare_random(scope, Token("NAME", name))

    def _variable(self, name: str) -> Node:
        return node("app", self.scope.names[name], self.scope.outcome)  # type: ignore[arg-type]

    def _resolve(self, reader: Formulas, raw: Raw) -> Node:
        if abridged := self._abridgement.trees.get(plain_name(raw)):
            return abridged
        name = str(raw.children[0])
        if name == "D" and split(raw.children[2])[0] == "||":
            fail(raw, "the prover takes H and I of random variables; check a claim about divergences with `by gibbs`")
        if name not in self.scope.names and raw.children[1] is None and ANY_FUNCTION.fullmatch(name):
            marks, phrases = split(raw.children[2])
            if phrases and not marks:
                return self._image(name, reader.variables(phrases[0]))
        try:
            return names.resolve(reader, raw)
        except NotationError:
            if name in self._run_together:
                advice = f"write {', '.join(self._run_together[name])} for the list, or give this variable another name"
                fail(raw, f"{name} looks like names run together; {advice}")
            if name not in self.scope.names and name not in {"H", "I", *names.RESERVED}:
                fail(raw, "the prover cannot take this; it knows f(X) for any function of X, and indices as in X[1..3]")
            raise

    def _image(self, function: str, arguments: Node) -> Node:
        """A new variable for f(X), named F if that is free."""
        image = (function, node("tuple", *components(arguments)))
        for variable, known in self.images.items():
            if known == image:
                return variable
        taken = {_plain(name) for name in self.scope.names} | {"H", "I"}  # or h(X) would give H(H)
        stem = function.rstrip("_0123456789'").title()
        name = next(name for name in (f"{stem}{k or ''}" for k in count()) if _plain(name) not in taken)
        declare_random(self.scope, Token("NAME", name))
        self.images[self._variable(name)] = image
        return self._variable(name)

    def source(self, variable: Node) -> str:
        """A variable as it was written: X, or g(f(X))."""
        if variable not in self.images:
            return written(variable)
        function, arguments = self.images[variable]
        return f"{function}({', '.join(map(self.source, arguments.args))})"


@contextmanager
def pointing(text: str) -> Iterator[None]:
    """Makes an error show the statement that it is about."""
    try:
        yield
    except NotationError as error:
        raise NotationError(error.message, 1, error.column, text) from None
    except RecursionError:
        raise NotationError("this claim is nested too deeply") from None


def _plain(name: str) -> str:
    return name.upper().replace("_", "")


def _words(name: str) -> list[str]:
    """What a name may be made of. Small letters are names if they go along the alphabet, as in xyz, yx and x1x2."""
    letters = LETTER.findall(name)
    is_in_order = letters in (sorted(set(letters)), sorted(set(letters), reverse=True))
    is_list = "".join(letters) == name and is_in_order and all(seem_a_pair(a[0], b[0], 2) for a, b in pairwise(letters))
    return letters if is_list else WORD_START.split(name)


def _run_together(mentioned: list[str]) -> dict[str, list[str]]:
    """Many books write H(XY) for H(X, Y). To take XY for a third variable could refute a true claim."""
    words = {name: _words(name) for name in mentioned}
    uses = Counter(word for each in words.values() for word in set(each))
    lengths = sorted(set(map(len, mentioned)))

    def parts(name: str) -> list[str]:
        if len(words[name]) > 1 and any(uses[word] > 1 for word in words[name]):
            return words[name]
        letters = LETTER.findall(name) if name.islower() else []
        if "".join(letters) == name and sum(letter not in words for letter in letters) <= 1:  # `key` beside k is a word
            return letters
        spelt: dict[int, list[str]] = {0: []}  # the other names that spell each start of this one
        for start in range(len(name)):
            for part in (name[start : start + length] for length in lengths) if start in spelt else ():
                if part in words and part != name:
                    spelt.setdefault(start + len(part), [*spelt[start], part])
        return spelt.get(len(name), [])

    return {name: found for name in mentioned if len(found := parts(name)) > 1}
