"""`let` and `define`: the lines that give names their meanings."""

from __future__ import annotations

import re
from dataclasses import replace

from lark import Tree

from reference_impl.proofs.notation import (
    binding,
    doubtful_arguments,
    doubtful_chances,
    doubtful_lists,
    doubtful_names,
    doubtful_terms,
    doubtful_uses,
)
from reference_impl.proofs.notation.formulas import Formulas
from reference_impl.proofs.notation.lookalikes import outline, refuse_hidden_names
from reference_impl.proofs.notation.names import RESERVED
from reference_impl.proofs.notation.scope import NUMBERS, PMFS, Definition, Raw, Scope, fail, items, plain_name, split
from reference_impl.proofs.tree import (
    MASS,
    ONE,
    OUTCOMES,
    REAL,
    WHOLE,
    Node,
    binder,
    domain_of,
    form,
    is_alphabet,
    is_proposition,
    node,
    num,
    var,
)

TYPES = ", ".join([*NUMBERS, *binding.OF_FUNCTIONS, "random", "in <alphabet>", "index in <alphabet>", "table"])
SPACES = ("continuum", "real line")


def claim_name(scope: Scope, token: Raw, value: Node | Definition) -> None:
    if token in scope.names or token in RESERVED:
        fail(token, f"the name {token} is already in use")
    scope.refuse_lookalike(token, value)
    doubtful_uses.derivative(scope, token, value)
    scope.names[str(token)] = value


def declare_random(scope: Scope, token: Raw, values: Node | None = None, subscripts: tuple[Node, ...] = ()) -> Node:
    """A random variable; unless its values are given, they are the alphabet named by its lower-case letter."""
    if scope.outcome.args[0] != OUTCOMES:
        fail(token, "a table fixes the whole experiment; define further variables from its columns")
    letter = token.lower() if token != token.lower() else f"{token}_"
    values = (
        values or scope.own_domain(letter) or _unprimed_alphabet(scope, letter) or scope.new_alphabet(token, letter)
    )
    if values.op == "continuum":
        fail(token, "a random variable takes finitely many values; use a density on a continuum")
    symbol = binding.symbol(token, values, scope.outcome, *subscripts)
    claim_name(scope, token, symbol)
    _give_letter(scope, letter, "" if subscripts else str(token), values)
    return symbol


def _unprimed_alphabet(scope: Scope, letter: str) -> Node | None:
    """The indices x and x' share an alphabet, and so do X and X'. Values that were spelt out are not passed on."""
    domain = scope.own_domain(letter.rstrip("'"))
    return domain if domain is not None and domain.op == "alphabet" else None


def _give_letter(scope: Scope, letter: str, owner: str, values: Node | None) -> None:
    if values is not None and is_alphabet(values, scope.outcome) and values.op != "tuple":
        scope.suggest_index(letter, values, insists=bool(owner))
    elif owner and letter not in scope.indices and (inherited := scope.index_domain(letter)):
        scope.indices[letter] = inherited  # x1 may be a letter of X or a value of X1
        scope.disputed |= {letter}
    if owner:
        scope.letters[letter] = owner


def let(reader: Formulas, heads: list[Raw], kind: Raw) -> tuple[tuple[Node, ...], Node | None, str]:
    """Declare the names. Returns them, a table's rows if any, and the line's note."""
    for head in heads if kind.data == "table" or kind.children[0] == "index" else ():
        if any(head.children[1:]):
            fail(head, "an index, or a column of a table, is a plain name: it takes no brackets")
    if kind.data == "table":
        return (*_table(reader, heads, kind.children), "")
    for token in (head.children[0] for head in heads):
        doubtful_names.used_early(reader.scope, token)
    reader = replace(reader, declaring=True)
    *words, written = kind.children
    said = " ".join(words)
    if said == "index" and written is not None:
        for token in (head.children[0] for head in heads):
            reader.scope.refuse_lookalike(token)
            domain = _space(reader, token, written) or reader.domain(written)
            doubtful_names.declared_late(reader.scope, token, domain, is_index=True)
            reader.scope.settle_index(str(token), domain)
            doubtful_names.number_as_index(reader.scope, token, domain)
        return (
            tuple(var(str(h.children[0]), reader.scope.indices[h.children[0]]) for h in heads),
            None,
            "index",
        )
    is_random = words[:1] == ["random"]
    said = said.removeprefix("random").strip() if is_random else said
    if (said and (written or said not in (NUMBERS if is_random else (*NUMBERS, *binding.OF_FUNCTIONS)))) or not (
        words or written
    ):
        fail(kind if words else heads[0], f"unknown type; the types are {TYPES}")
    if written and binding.type_named(written) in SPACES:
        fail(written, "only an index runs over a continuum, as in `let x: index in continuum`")
    values = reader.domain(written) if written else node(NUMBERS[said]) if said in NUMBERS else None
    if values is not None and values.op == "continuum":
        fail(written, "single points of a continuum carry no weight; use real numbers, or `fix` an index")
    if values is not None and reader.scope.unbound(values):
        fail(written, "a range here cannot depend on an index; state the bound with `assume`")
    names = tuple(_declare(reader, head, values, said, is_random) for head in heads)
    doubtful_names.shared_indices(heads, names)
    return names, None, ""


def _space(reader: Formulas, token: Raw, written: Raw) -> Node | None:
    """A continuum, the real line or euclidean(d), named after its index, if the phrase is one of those."""
    phrase, high = written.children
    if high is None and phrase.data == "name" and phrase.children[:2] == ["euclidean", None] and phrase.children[2]:
        marks, (size, *_) = split(phrase.children[2])
        if marks:
            fail(phrase, "euclidean takes a dimension, as in euclidean(d)")
        real = Tree("name", [phrase.children[0].update(value="real"), None, None])
        points = [reader.domain(Tree("domain", [Tree("pow", [real, size]), None]))]
        if reader.scope.unbound(*points):
            fail(phrase, "a dimension cannot depend on an index")
    elif binding.type_named(written) in SPACES:
        points = [REAL] * (binding.type_named(written) == "real line")
    else:
        return None
    return node("continuum", *points, name=reader.scope.new_alphabet(token, str(token), "continuum").name)


def _declare(reader: Formulas, head: Raw, values: Node | None, said: str, is_random: bool) -> Node:
    token, square, main, given = head.children
    scope = reader.scope
    subscripts = reader.binders(square, node("integer"))
    indices = reader.binders(main)
    others = [*reader.binders(given), *subscripts]
    if is_random:
        if indices:
            fail(token, "a sequence of random variables is indexed in square brackets, as in X[i]")
        for phrase, index in zip(square.children if square else (), subscripts, strict=True):
            if phrase.children[1] is not None and index.args[0].op not in WHOLE:
                fail(phrase, "a sequence of random variables is indexed by integers")
        return declare_random(scope, token, values, tuple(var(s.name, node("integer")) for s in subscripts))
    if subscripts and not indices and said in PMFS:
        fail(token, f"this may be one pmf or many; write {token}(i in 1..n) for one, or {token}[i](x) for many")
    declared = binding.declared(reader, token, indices, others, values, said)
    for index in filter(binding.has_usual_domain, declared.args[1:]):
        scope.suggest_index(index.name, index.args[0])
    if declared.op == "var":
        doubtful_names.declared_late(scope, token, declared.args[0], is_index=False)
    elif declared.args[0].op != "pmf":
        scope.signatures[declared] = (len(others) - len(subscripts), len(subscripts))
    claim_name(scope, token, declared)
    return declared


def _table(reader: Formulas, heads: list[Raw], rows: list[Raw]) -> tuple[tuple[Node, ...], Node]:
    scope = reader.scope
    if scope.outcome.args[0] != OUTCOMES or any(
        isinstance(n, Node) and OUTCOMES in n.free for n in scope.names.values()
    ):
        fail(heads[0], "a table fixes the whole experiment; put `separately` before it")
    cells = [[*map(reader.term, items(row.children[0])), reader.term(row.children[1])] for row in rows]
    for row, values in zip(rows, cells, strict=True):
        if len(values) != len(heads) + 1 or scope.unbound(*values) or any(MASS in value.free for value in values):
            fail(row, f"each row needs {len(heads)} value(s) and a mass")
    *columns, masses = zip(*cells, strict=True)
    scope.outcome = var("ω", node("range", ONE, num(len(rows))))
    scope.mass = node("pick", scope.outcome, *masses)
    forms = []
    for head, column in zip(heads, columns, strict=True):
        token, body = head.children[0], node("pick", scope.outcome, *column)
        claim_name(scope, token, Definition(str(token), (), body))
        _give_letter(scope, token.lower(), str(token), domain_of(body))
        forms.append(form(f"defined:{token}", body))
    return tuple(forms), node("tuple", *(node("tuple", *values) for values in cells))


def define(reader: Formulas, head: Raw, template: str | None, written: Raw) -> Definition:
    token, square, main, given = head.children
    scope = reader.scope
    parameters: list[Node] = []
    for group, default in ((main, REAL), (given, REAL), (square, node("integer"))):
        indices = reader.within(*(p for p in parameters if p.op == "var")).binders(group, default)
        for phrase, index in zip(group.children if group else (), indices, strict=True):
            if any(index.name == other.name for other in parameters):
                fail(phrase, f"{index.name} is bound twice")
            known = scope.names.get(index.name)
            parameters.append(known if isinstance(known, Node) and phrase.children[1] is None else index)
    inner = reader.within(*(parameter for parameter in parameters if parameter.op == "var"))
    inner.scope.hidden |= {parameter for parameter in parameters if parameter.op == "symbol"}
    inner.scope.newer |= dict.fromkeys(parameters, frozenset(parameters))  # each use gives them all at once
    body = inner.read(written)
    doubtful_chances.pair(scope, written, body)
    doubtful_arguments.beside_namesake(inner.scope, written, [body])
    doubtful_terms.label_as_argument(inner.scope, written, [body])
    doubtful_lists.range_of_parameter(written, parameters)
    left_out, (body,), _ = inner.name_bare_indices([], [body])
    if any(not index.args[0].free.isdisjoint(parameters) for index in left_out):
        fail(
            token,
            f"a set or function on {token}'s own parameter needs an index of its own; define a claim about a member",
        )
    if any(index.args[0] == p.args[0] for index in left_out for p in parameters if p.op == "var"):
        fail(written, f"{token} has an index, so give one to each function on the right too, as in p(x)")
    refuse_hidden_names(binder("fun", sorted(parameters, key=lambda p: p.op == "symbol"), body))
    loose = [index for index in inner.scope.unbound(body) if index != scope.outcome and index not in left_out]
    for hidden in (index.name for index in loose if index in inner.scope.shadowed):
        fail(token, f"{token} speaks of {hidden}, which a parameter of the same name hides; rename the parameter")
    if is_proposition(body):
        doubtful_lists.listed_range(loose, written, body)
        if loose and scope.is_random(body):
            free = loose[0].name
            fail(token, f"{free} is free in this event; make it a parameter, or put `for all {free}:` first")
        if loose:
            body = inner.closed(body)
            doubtful_lists.numbered_letter(scope, written, body)
    elif loose:
        fail(token, f"{loose[0].name} is free on the right; make it a parameter or sum over it")
    signature = (len(given.children) if given else 0, len(square.children) if square else 0)
    if template and re.fullmatch(r"[-\d./]+|#\d", outline(template[1:-1])):
        fail(template, f"{token} would be typeset as a number, or as its own argument; give it a letter")
    kept = (body.free & {*inner.kept, *scope.mass.free}) - {OUTCOMES}
    unindexed = frozenset(map(plain_name, written.find_data("name")))
    definition = Definition(
        str(token), (*left_out, *parameters), body, (template or "")[1:-1], signature, kept=kept, unindexed=unindexed
    )
    claim_name(scope, token, definition)
    if scope.is_random(body) and not is_proposition(body) and token != token.lower():
        _give_letter(scope, token.lower(), "" if definition.parameters else str(token), domain_of(body))
    return definition


def shared(definition: Definition, slug: str) -> Definition | None:
    """The definition as other pages see it, if all that it speaks of is among its parameters."""
    names = {free for free in definition.body.free if free.op in ("var", "symbol")}
    return replace(definition, page=slug) if names <= {*definition.parameters, MASS, var("ω", OUTCOMES)} else None
