"""A tree in the notation that it was parsed from, so that reading the text gives the tree again."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import groupby

from reference_impl.proofs import continua
from reference_impl.proofs.document import Line, Result, Signatures
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.printers.text_formulas import TextPrinter, kept_apart
from reference_impl.proofs.tree import FINITE, MAPS, Node, is_finite, is_line

_ALMOST = "# On a continuum, read for almost all."


def text(tree: Node, signatures: Signatures | None = None) -> str:
    """With a result's signatures, a name keeps its bar and its subscripts."""
    return TextPrinter(signatures or {}).whole(tree)


def statement_text(result: Result) -> str:
    """A result's declarations, hypotheses and clauses, one to a line."""
    lines = shapes.stated_lines(result)
    assumed = [f"# {shapes.CONVERGENCE}"] * any(map(continua.assumes_convergence, lines))
    assumed += [_ALMOST] * any(map(shapes.declares_continuum, lines))
    return "\n".join([*map(_Statement(result.signatures).line, lines), *assumed])


@dataclass
class _Statement:
    """Writes the lines of a statement in order, since a name left bare means what the lines above have made it."""

    signatures: Signatures
    usual: dict[str, Node] = field(default_factory=dict)  # where each index runs so far

    def line(self, line: Line) -> str:
        if line.kind == "let":
            return "\n".join(f"let {declaration}" for declaration in self.declarations(line))
        if line.formula is None:
            self.usual.clear()
            return line.kind
        if line.kind == "define":
            body, *parameters = line.formula.args
            unwritten = body.args[2:] if (body.op, body.name) == ("form", "set") else shapes.mass_places(line.formula)
            head = Node("form", (body, *parameters[len(unwritten) :]), line.formula.name)
            return f"define {self.head(head)} := {TextPrinter(self.signatures, bare=unwritten).whole(body)}"
        return f"{line.kind} {line.name + ': ' if line.name else ''}{text(line.formula, self.signatures)}"

    def declarations(self, line: Line) -> list[str]:
        """One for each run of names that a single type describes."""
        if line.formula is not None:
            rows = (f"({', '.join(map(text, row.args[:-1]))}): {text(row.args[-1])}" for row in line.formula.args)
            return [f"{', '.join(map(text, line.names))}: table {', '.join(rows)}"]
        kinds = [_index_type(name) if line.note == "index" else _type(name) for name in line.names]
        if all(map(_has_own_alphabet, line.names)):
            kinds = ["random"] * len(kinds)
        heads = [(kind, self.declare(name, line.note == "index")) for kind, name in zip(kinds, line.names, strict=True)]
        return [f"{', '.join(head for _, head in run)}: {kind}" for kind, run in groupby(heads, lambda pair: pair[0])]

    def declare(self, name: Node, is_index: bool) -> str:
        self.meet(name.args[0])
        head = self.head(name)
        self.meet(name)
        if is_index:
            self.usual[name.name] = name.args[0]
        elif shapes.is_random(name) and is_finite(name.args[0]):
            self.usual.setdefault(name.name.lower(), name.args[0])
        for index in (index for index in name.args[1:] if index.args[0].op in (*FINITE, *MAPS)):
            self.usual.setdefault(index.name, index.args[0])
        return head

    def meet(self, tree: Node) -> None:
        self.usual = {space.name: space for space in tree.free if space.op in ("alphabet", "continuum")} | self.usual

    def head(self, name: Node) -> str:
        """A name with its parameters, as `let` and `define` write it."""
        if name.op == "var":
            return name.name.removeprefix("defined:")
        if name.op == "symbol":
            subscripts, before, after = shapes.arguments(shapes.declared(name), self.signatures)
        else:
            signature = self.signatures.get(name.name.partition(":")[2])
            subscripts, before, after = shapes.by_signature(name.args[1:], signature)

        def is_integer(index: Node) -> bool:
            domains = (index.args[0], self.usual.get(index.name, index.args[0]))
            return shapes.is_random(name) or all(domain.op == "integer" for domain in domains)

        def binders(indices: list[Node], *, square: bool = False) -> str:
            typed = [
                i.name if i.op == "symbol" or (square and is_integer(i)) else TextPrinter().binder(i) for i in indices
            ]
            return kept_apart(indices, typed, new=[i for i in indices if i.args[0] not in self.usual.values()])

        inside = binders(before) + (f" | {binders(after)}" if after else "")
        square = f"[{binders(subscripts, square=True)}]" if subscripts else ""
        return name.name.removeprefix("defined:") + square + (f"({inside})" if inside else "")


def _has_own_alphabet(name: Node) -> bool:
    return shapes.is_random(name) and (name.args[0].op, name.args[0].name) == ("alphabet", name.name.lower())


def _type(name: Node) -> str:
    values = name.args[0]
    kind = text(values)
    if values.op == "pmf" and name.args[1].args[0].op == "continuum":
        kind = kind.replace("pmf", "density")
    if values.op in ("alphabet", "continuum", "range", "set", *MAPS) and kind != "subset":
        kind = f"in {kind}"
    return f"random {kind}" if shapes.is_random(name) else kind


def _index_type(index: Node) -> str:
    space = index.args[0]
    if space.op != "continuum" or space.name != index.name:
        return f"index in {text(space)}"
    if not space.args or is_line(space):
        return "index in real line" if space.args else "index in continuum"
    return f"index in euclidean({text(space.args[0]).removeprefix('real^')})"
