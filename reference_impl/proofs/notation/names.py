"""Phrases that start with a name: declared names, definitions, and the built-in functions."""

from __future__ import annotations

import re
from dataclasses import replace
from difflib import get_close_matches
from functools import partial, reduce

from lark import Tree

from reference_impl.proofs.instances import (
    Mismatch,
    instantiate,
    is_finite,
    is_random_symbol,
    is_same_space,
    with_alphabets,
)
from reference_impl.proofs.notation import (
    blocks,
    doubtful_arguments,
    doubtful_chances,
    doubtful_definitions,
    doubtful_names,
    doubtful_sets,
    doubtful_uses,
)
from reference_impl.proofs.notation.chances import (
    check_unhidden,
    named_indices,
    read_entropy,
    read_expectation,
    read_information,
    read_mass,
    subscripts_of,
)
from reference_impl.proofs.notation.formulas import Formulas
from reference_impl.proofs.notation.scope import (
    BARE,
    Definition,
    Raw,
    count_subscripts,
    fail,
    items,
    names_typed,
    plain_name,
    split,
)
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.tree import (
    MAPS,
    MASS,
    ONE,
    OUTCOMES,
    REAL,
    TRUE,
    Node,
    binder,
    components,
    domain_of,
    form,
    fresh_index,
    members_of,
    node,
    num,
    substitute,
    var,
)

FUNCTIONS = {"ln", "log", "exp", "sqrt", "abs", "floor", "ceil", "factorial"}
_LETTER = re.compile(r"[A-Za-z](?:_?[0-9]+)?'*")
RESERVED = {*FUNCTIONS, "max", "min", "binom", "size", "inf", "Pr"}


def resolve(reader: Formulas, raw: Raw) -> Node:
    token, square, round_ = raw.children
    name, scope = str(token), reader.scope
    known = scope.names.get(name)
    if known is None and name in ("E", "P") and round_ is None and square is not None:
        doubtful_names.subscript_as_argument(scope, token, square.children[0])
    if known is None and name in ("H", "I", "P", "Pr") and round_ is None and square is not None:
        return resolve(reader, Tree("name", [token, None, square]))
    marks, phrases = split(round_)
    if marks:
        doubtful_chances.lists_before_run(*phrases)
    may_multiply = round_ is not None and (name == "p" or (not marks and phrases[0].data == "terms"))
    if name in ("H", "E", "P", "p") and known is not None and may_multiply and not _takes_arguments(known):
        fail(token, f"{name} is declared, and is not a function; to multiply, write {name} * (...), or rename it")
    if name == "D" and marks == "||":
        indices = None if square is None else named_indices(reader, square)
        doubtful_chances.whole_channel(scope, phrases)
        pmfs = reader.functions(phrases, indices)
        doubtful_chances.pmfs(round_, pmfs, named=square is not None)
        return node("divergence", *pmfs)
    if round_ is not None and name in ("H", "I") and not _takes_arguments(known):
        return read_entropy(reader, raw) if name == "H" else read_information(reader, raw)
    if name == "E" and (square or round_) is not None and not _takes_arguments(known):
        if square is not None and round_ is not None:
            fail(round_, "E takes one bracket; to multiply, write E[...] * (...)")
        mean = read_expectation(reader, square or round_)
        if known is not None and square is None and not scope.is_random(mean.args[1].args[1]):
            fail(token, "E is declared, and is not a function; to multiply, write E * (...), or rename it")
        return mean
    if round_ is not None and name in ("P", "p", "Pr") and not _takes_arguments(known):
        if _takes_arguments(scope.names.get("P")):
            fail(token, "a probability is typeset as P, which is a function here; rename that function")
        if square is not None:
            fail(square, f"{name} takes no subscript; name the variable in an event, as in P(Y = x)")
        return read_mass(reader, round_)
    if known is not None:
        return _use(reader, raw, known)
    if name in RESERVED - {"inf"}:
        return _function(reader, raw)
    stem = name.rstrip("'")
    if round_ is None and square is None and (domain := scope.default_domain(token)) is not None:
        for hidden in sorted(free.name for free in domain.free & scope.hidden):
            fail(token, f"{token} runs over a range in {hidden}, which an index of the same name hides here")
        scope.refuse_lookalike(token)
        doubtful_arguments.numbered_block(scope, token, domain)
        reader.unconditioned.add(name)
        return var(name, domain)
    if isinstance(found := scope.names.get(stem) or scope.shared(stem), Definition):
        return _use(reader, raw, found)
    if name in ("len", "entry", "word", "cases") and round_ is not None:
        return blocks.built_in(reader, raw)
    if square is not None and round_ is None and members_of(scope.default_domain(token) or REAL).op in MAPS:
        return blocks.entries(reader, resolve(reader, Tree("name", [token, None, None])), subscripts_of(square))
    if square is None and (respelt := _respelt(reader, raw)) is not None:
        return respelt
    if name in ("e", "pi", "inf") and round_ is None and square is None:
        return node("const", name=name)
    close = get_close_matches(name, [*scope.names, *RESERVED], n=1)
    other = "index in 1..n" if name.islower() else "random"
    advice = (
        f"did you mean {close[0]}?" if close else f"declare it first, as in `let {name}: {other}` or `let {name}: real`"
    )
    if len(parts := _LETTER.findall(name)) > 1 and all(part in (*scope.names, *scope.indices) for part in parts):
        advice = f"write {' * '.join(parts)} for a product, or {', '.join(parts)} for a list"
    elif (member := re.fullmatch(r"([A-Za-z]+)(?:_(\w+)|(\d+))", name)) and _takes_arguments(
        scope.names.get(member[1])
    ):
        advice = f"did you mean {member[1]}[{member[2] or member[3]}]?"
    fail(token, f"{name} is not declared; {'write D(p || q)' if name == 'D' and round_ else advice}")


def _respelt(reader: Formulas, raw: Raw) -> Node | None:
    """An undeclared name with just one reading: X_i for X[i], or XY for a list, if no product could be meant."""
    token, _, round_ = raw.children
    stem, mark, subscript = token.partition("_")
    if mark and count_subscripts(reader.scope.names.get(stem)) and re.fullmatch(r"\d+|[a-z]", subscript):
        if len(subscript) > 1 and count_subscripts(reader.scope.names[stem]) > 1:
            fail(token, f"{token} may have one subscript or several; put commas between them, as in {stem}[1, 2]")
        place = Tree("number", [token.update(value=subscript)])
        place = place if subscript.isdigit() else Tree("name", [*place.children, None, None])
        return resolve(reader, Tree("name", [token.update(value=stem), Tree("arguments", [place]), round_]))
    parts = _LETTER.findall(token)
    known = [reader.scope.names.get(part) for part in parts]
    variables = [each for each in known if isinstance(each, Node) and is_random_symbol(each) and len(each.args) == 2]
    if round_ is None and "".join(parts) == token and len(variables) == len(parts) > 1:
        is_list = all(variable.args[0].op == "alphabet" for variable in variables)
        return node("tuple", *(node("app", each, reader.scope.outcome) for each in variables)) if is_list else None
    return None


def _takes_arguments(known: Node | Definition | None) -> bool:
    if isinstance(known, Definition):
        return bool(known.parameters)
    return known is not None and known.op == "symbol" and len(known.args) > 1 + is_random_symbol(known)


def _function(reader: Formulas, raw: Raw) -> Node:
    token, square, round_ = raw.children
    marks, phrases = split(round_)
    given = items(phrases[0]) if phrases else []
    count = 2 if token in ("max", "min", "binom") else 1
    most = 4 if token in ("max", "min") else count
    if square is not None or marks or not count <= len(given) <= most:
        wanted = {1: "one argument", 2: "two arguments", 4: "two to four arguments"}[most]
        fail(token, f"{token} takes {wanted}, in round brackets")
    if token == "size" and blocks.is_set(reader.scope.names.get(plain_name(given[0]))):
        return blocks.count(reader, given[0])
    if token == "size":
        domain = reader.scope.default_domain(given[0].children[0]) if plain_name(given[0]) else None
        domain = reader.domain(blocks.as_domain(given[0])) if given[0].data in ("span", "pow") else domain
        if domain is None or not is_finite(domain):
            fail(given[0], "size takes the index of a finite alphabet, as in size(x), or a range")
        doubtful_names.foreign_letter(reader.scope, given[0], plain_name(given[0]), domain)
        if plain_name(given[0]):
            doubtful_names.alphabet_of_set(reader.scope, given[0].children[0], domain)
        return form("size", binder("sum", [var(BARE, domain)], TRUE, ONE), domain)
    values = [reader.term(item) for item in given]
    for item, value in zip(given, values, strict=True):
        doubtful_sets.argument(item, value)
    if token == "abs":
        doubtful_uses.norm(token, *values)
    if token in ("log", "ln"):
        doubtful_chances.sized(reader.scope, token, *values)
        doubtful_arguments.function_for_e(given[0], *values)
    if token in FUNCTIONS:
        return node(str(token), *values)
    if token == "binom":
        a, b = values
        ways = node("mul", node("factorial", b), node("factorial", node("sub", a, b)))
        return form("binom", node("div", node("factorial", a), ways), a, b)
    return reduce(partial(_extreme, str(token)), values)


def _extreme(name: str, a: Node, b: Node) -> Node:
    twice = node("add" if name == "max" else "sub", node("add", a, b), node("abs", node("sub", a, b)))
    return form(name, node("div", twice, num(2)), a, b)


def _use(reader: Formulas, raw: Raw, known: Node | Definition) -> Node:
    """A declared or defined name with its arguments: round ones first, then those in square brackets."""
    token, square, round_ = raw.children
    check_unhidden(reader, token, known)
    if isinstance(known, Node) and known.op == "var":
        if round_ is None and blocks.is_map(known):
            return blocks.entries(reader, known, subscripts_of(square))
        if (square or round_) is not None:
            fail(token, f"{token} is a number, not a function; to multiply, write {token} * (...)")
        return known
    parameters = known.parameters if isinstance(known, Definition) else known.args[1 + is_random_symbol(known) :]
    marks, phrases = split(round_)
    main, given = (items(phrase) for phrase in [*phrases, None, None][:2])
    if len(main) > 1 and len(parameters) == 1 and parameters[0].op == "symbol":
        main = [phrases[0]]  # a pmf written out
    if marks not in ("", "|") and isinstance(known, Node):
        fail(token, f"the arguments of {token} are separated by commas and at most one bar")
    given += [item for phrase in phrases[2:] for item in items(phrase)]
    subscripts = subscripts_of(square)
    if (
        isinstance(known, Definition)
        and "|" in marks.split()
        and known.signature[0] not in (0, len(items(phrases[-1])))
    ):
        fail(token, f"{token} was defined with {known.signature[0]} argument(s) after its bar")
    count = int(known.args[0].name) if isinstance(known, Node) and known.args[0].op == "pmf" else 0
    if count == len(parameters) > 1 and subscripts and (round_ is not None or len(subscripts) < count):
        fail(square, f"{token} takes no subscript; its letters say which marginal is meant, as in {token}(x)")
    if isinstance(known, Node) and count and round_ is not None:
        if count == len(parameters) > 1 and (given or len(main) < count):
            return _marginal(reader, known, main, given)
        if len(main) != count:
            fail(token, f"{token} was declared with {count} argument(s) before any bar")
    places_in_value: list[Raw] = []
    if blocks.is_map(known.body if isinstance(known, Definition) else shapes.declared(known)):
        own = max(len(parameters) - len(main) - len(given), 0)
        subscripts, places_in_value = subscripts[:own], subscripts[own:]
        if not places_in_value:
            doubtful_arguments.run_together(token, subscripts)
    written = [*main, *given, *subscripts]
    left_out = len(parameters) - len(written) if round_ is None else 0
    bare = parameters[: max(left_out, 0)]
    if len(bare) + len(written) != len(parameters) or any(p.op != "var" or p.args[0].op == "integer" for p in bare):
        fail(token, f"{token} takes {len(parameters)} argument(s)")
    if bare:
        doubtful_arguments.some_subscripts(reader.scope, token, known, bare, subscripts)
    else:
        doubtful_uses.brackets(reader.scope, token, known, parameters, (main, given, subscripts), marks)
    places = [[other.args[0] for other in bare[:k]].count(p.args[0]) for k, p in enumerate(bare)]
    values = [var(f"{BARE}{place}", p.args[0]) for place, p in zip(places, bare, strict=True)]
    runs, taken = [], {*reader.scope.names, *reader.scope.indices}
    for parameter, phrase in zip(parameters[len(bare) :], written, strict=True):
        if phrase.data == "span" and any(phrase is each for each in subscripts):
            span = reader.span(phrase)
            taken.update(*map(names_typed, written), (v.name for v in span.free))
            runs.append(fresh_index(var("j", span), span, taken))
            values.append(runs[-1])
        else:
            # A subscript picks one of a family of functions, as what follows a bar does.
            conditioned = any(phrase is each for each in given) or len(values) >= (
                count or len(bare) or len(parameters)
            )
            values.append(argument(replace(reader, unconditioned=set()) if conditioned else reader, parameter, phrase))
    doubtful_uses.arguments(reader.scope, token, known, parameters, values)
    if len(parameters) == 1 or (len(main) == 1 and not given):
        doubtful_uses.factor(token, parameters[0], values[0])
    if isinstance(known, Definition):
        doubtful_uses.within_ranges(reader.scope, token, known, values, stated=reader.stated)
        tree = _defined(reader, token, known, values)
    else:
        tree = node("app", known, *([reader.scope.outcome] if is_random_symbol(known) else []), *values)
    for index in reversed(runs):
        tree = node("tuple", binder("run", [index], tree))
    return blocks.entries(reader, tree, places_in_value)


def argument(reader: Formulas, parameter: Node, raw: Raw, indices: list[Node] | None = None) -> Node:
    """The value written for a declared name: a term, a function, or a list of random variables."""
    if parameter.op == "var":
        is_number = members_of(parameter.args[0]).op not in ("alphabet", *MAPS)
        value = reader.term(raw) if is_number else blocks.value(reader, raw, parameter.args[0])
        if parameter.args[0].op not in MAPS:
            doubtful_sets.argument(raw, value)
        return value
    if not is_random_symbol(parameter):
        return reader.functions([raw], indices)[0]
    family = reader.scope.names.get(plain_name(raw))
    if indices is None and isinstance(family, Node) and is_random_symbol(family):
        bound = [reader.scope.outcome, *family.args[2:]]
        return binder("fun", bound, node("app", family, *bound))
    listed = reader.within(*indices or ()).variables(raw)
    listed = node("tuple", blocks.from_run(listed)) if parameter.args[0].op in MAPS else listed
    return binder("fun", [reader.scope.outcome, *(indices or ())], listed.args[0] if len(listed.args) == 1 else listed)


def _defined(reader: Formulas, token: Raw, definition: Definition, values: list[Node]) -> Node:
    reader.note_use(reader, definition, values)
    doubtful_names.closed_over(reader.scope, token, definition, reader.running)
    doubtful_definitions.swapped_indices(token, definition, values)
    body, primes = definition.body, len(token) - len(definition.name)
    if primes and (len(values) != 1 or definition.parameters[0].args[0].op not in ("real", "nonneg", "positive")):
        fail(token, "only a function of one real number has a derivative")
    if primes and reader.stated:
        doubtful_names.tied(reader.scope, token, definition.parameters, body)
    for _ in range(primes):
        point = var(definition.parameters[0].name, REAL)
        function = binder("fun", [point], substitute(body, {definition.parameters[0]: point}))
        body = node("diff", function, definition.parameters[0])
    if definition.page and body.op == "words":  # an unexplained property, of its arguments and nothing else
        head = f"{definition.page}.{definition.name}({', '.join(p.name for p in definition.parameters)})"
        return form(f"defined:{token}", node("words", *values, name=f"{head}: {body.name}"), *values)
    for parameter, value in zip(definition.parameters, values, strict=True):
        if reader.scope.is_random(value) and doubtful_chances.is_averaged(parameter, definition.body):
            fail(
                token,
                f"{definition.name} takes {parameter.name} to be constant, and is given something random; "
                f"declare `let {parameter.name}: random real` before defining it",
            )
    space = {OUTCOMES: reader.scope.outcome.args[0], MASS: reader.scope.law} if definition.page else {}
    given = space | dict(zip(definition.parameters, values, strict=True))
    # A function brings its alphabet with it; a number put for a letter does not change this page's alphabet.
    movers = {name: value for name, value in given.items() if definition.page or name.op != "var"}
    given = with_alphabets(movers, any_letters=True) | given
    doubtful_definitions.moved_alphabet(token, definition, given)
    doubtful_definitions.moved_index(token, definition, given)
    reader.kept.update(doubtful_definitions.kept(definition, given, sharing=reader.sharing))
    for old in given:
        if old.op in ("alphabet", "continuum") and old in body.free and not _is_same_kind(old, given):
            kind = "a finite alphabet" if is_finite(old) else "another space" if old.args else "a continuum"
            fail(token, f"{definition.name} was defined on {kind}; define it again for these arguments")
    try:
        body = blocks.within_ranges(instantiate(body, given))
        for parameter in (each for each in definition.parameters if blocks.is_stretched(each, given)):
            raise Mismatch(f"{parameter.name} is a subset of another set")
    except Mismatch as error:
        fail(token, f"these arguments do not fit {definition.name}: {error}")
    doubtful_names.other_domains(token, definition, given)
    doubtful_definitions.other_letters(reader.scope, token, definition, given)
    doubtful_definitions.no_subset(token, definition, given)
    doubtful_definitions.other_values(token, definition, body)
    doubtful_definitions.inner_uses(reader.scope, token, body, [definition.body, *values], stated=reader.stated)
    return form(f"defined:{token}", body, *values)


def _is_same_kind(old: Node, given: dict[Node, Node]) -> bool:
    is_continuum = any(part.op == "continuum" for part in components(given[old]))
    return (old.op == "continuum") == is_continuum and is_same_space(old, given)


def _marginal(reader: Formulas, joint: Node, main: list[Raw], given: list[Raw]) -> Node:
    """p(x) or p(y | x), for a declared p(x, y): each letter goes to the index on its alphabet."""
    letters = [blocks.value(reader, item) for item in main]
    conditions = [blocks.value(replace(reader, unconditioned=set()), item) for item in given]
    places: dict[Node, Node] = {}
    for item, letter in zip([*main, *given], [*letters, *conditions], strict=True):
        fitting = [index for index in joint.args[1:] if index.args[0] == domain_of(letter)]
        namesake = [index for index in joint.args[1:] if index.name == shapes.index_alphabet(plain_name(item))]
        if len(fitting) != 1 or fitting[0] in places or namesake not in ([], fitting):
            fail(item, f"cannot tell which index of {joint.name} this is")
        places[fitting[0]] = letter

    def total(kept: list[Node]) -> Node:
        mass, summed = node("app", joint, *joint.args[1:]), [i for i in joint.args[1:] if i not in kept]
        return substitute(binder("sum", summed, TRUE, mass) if summed else mass, {i: places[i] for i in kept})

    value = node("div", total(list(places)), total(list(places)[len(main) :])) if given else total(list(places))
    return form(f"marginal:{joint.name}", value, node("tuple", *letters), node("tuple", *conditions))
