"""Printed text parses back to its tree, and different trees are never typeset alike.

To cover a new construct, add a line to GRAMMAR. A test fails while the site uses one that no line gives.
"""

import re
from collections import defaultdict
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference_impl.proofs.document import NotationError
from reference_impl.proofs.library import Library
from reference_impl.proofs.notation import lines
from reference_impl.proofs.notation.syntax import clean, parse
from reference_impl.proofs.printers import shapes
from reference_impl.proofs.printers.latex import Printer
from reference_impl.proofs.printers.mathml import mathml
from reference_impl.proofs.printers.tex import unbroken
from reference_impl.proofs.printers.text import text
from reference_impl.proofs.tree import BINDERS, Node, binder, node, substitute, var
from tests.proofs.inline import site

DECLARED = r"""
let a, b: real
let m, n: natural
let p, q: pmf
let W(y | x): pmf
let r(x, y): pmf
let s(k in 1..2): pmf
let w(k in 1..4): real
let k: index in 1..2
let c[i]: real
let X, Y: random
let U: random real
let Z[i]: random
let v: index in continuum
let f(v), d(v): density
let h, h1: in words(x)
let z: in x^n
let o: in (0..1)^n
let C(x): in words(0..1)
let F: in (x^n)^(1..m)
let G[i]: in x^n
let J: in real^x
let K(h in words(x)): real
let L(m0 in 1..m): in x
let A(x), B(x, y): subset
let S(j in real^x): subset
define T := {x: p(x) > a}
define join(h, h1) as "#1#2" := block[i = 1..len(h) + len(h1)] cases(i <= len(h); h[i]; h1[i - len(h)])
define level(Z) as "#1 is level" := H(Z[1]) = H(Z[2])
define g(t) := t^2
define V[i](y | x) := c[i] * W(y | x)
define TV(p, q) as "\operatorname{TV}(#1, #2)" := sum[x] abs(p(x) - q(x))
define plus(t, u) as "#1 \oplus #2" := t + u
define small(t) as "#1 is small" := t < 1
"""
# For each sort, how it is written. <sort> is a gap, and the first line of a sort has none.
GRAMMAR = {
    "term": [
        "a", "b", "2", "0.5", "1e3", "e", "pi", "inf", "p(x)", "q(x')", "W(y | x)", "r(x, y)", "r(y | x)", "r(y)",
        "size(x)", "size(k)", "c[<term>]", "V[<term>](y | x)", "g(<term>)", "g'(<term>)", "g''(a)",
        "plus(<term>, <term>)", "(<term>) + (<term>)", "(<term>) - (<term>)", "(<term>) * (<term>)",
        "(<term>) / (<term>)", "(<term>)^(<term>)", "-(<term>)", "ln(<term>)", "log(<term>)", "exp(<term>)",
        "sqrt(<term>)", "abs(<term>)", "floor(<term>)", "ceil(<term>)", "factorial(<term>)", "max(<term>, <term>)",
        "min(<term>, <term>)", "binom(<term>, <term>)", "[<claim>]", "sum[<finite>] (<term>)",
        "prod[<finite>] (<term>)", "sum[x: <claim>] (<term>)", "int[v] (f(v) * (<term>))", "H(<pmf>)",
        "H(<pmf>, <pmf>)", "D(<pmf> || <pmf>)", "TV(<pmf>, <pmf>)", "H(f)", "D(f || d)", "H(s)", "H((<term>, b))",
        "D(s || (a, b))", "H(w)", "H[k](w(k))", "H[x](r(x, y))", "H[x, y](r(x, y))", "D[y](W(y | x) || r(y))",
        "H(<variables>)", "H(<variables> | <variables>)", "I(<variables>; <variables>)",
        "I(<variables>; Y | <variables>)", "H(X | <event>)", "I(X; Y | <event>)", "P(x)", "P(x, y)", "P(x | y)",
        "P(<event>)", "P(<event> | <event>)", "E[U * (<term>)]", "E[U | <event>]", "E[P(X | Y)]",
        "len(<word>)", "K(<word>)", "K(z[1..n])", "o[<term>]", "C[<term>](x)", "entry(<word>, <term>)", "F[1, 2]",
        "G[1, 2]", "h[1]", "h1[1]", "J[x]", "L(<term>)", "size(<domain>)", "size(A)", "size(B)", "size(T)",
        "A(x)", "T(x)",
        "sum[x: x in A] (<term>)", "sum[x, y: (x, y) in B] (<term>)", "cases(<claim>; <term>; <term>)",
        *(f"{word}[<choice>] (<term>)" for word in ("sup", "inf", "max", "min")), "sup[t in real: <claim>] t",
        "max[x: x in A] (<term>)", "H(block[k = 1..n] Z[k + k])", "H(K(Z[1..n]))",
    ],
    "word": [
        "h", "h1", "z", "o", "C(x)", "F[1]", "G[1]", "word(())", "word(1)", "word(0, 1)", "word(10)", "word(a, b)",
        "word(<term>)", "block[k = 1..n] (<term>)", "block[k = 1..n] c[k]", "join(<word>, <word>)",
        "cases(a < b; <word>; h)",
    ],
    "domain": ["x^n", "x^m", "x^(n + 1)", "(0..1)^n", "(1..n)^x", "y^x", "x^(0..n)", "(x^n)^m", "x^(x^n)", "(m..n)^n"],
    "choice": [
        "x", "x, y", "u in x", "t in real", "k in 1..n", "u in <domain>", "u in words(x)", "u in words(x^n)",
        "u in words(x)^n", "u in pmf", "u in positive pmf", "u(y) in pmf", "u(x, y) in pmf", "u(y | x) in pmf",
        "u(x | y) in pmf", "u(x) in subset", "u(x, y) in subset", "u(x) in y", "u(y) in x", "u(x) in real",
        "u(x) in 0..1", "u(k in 1..n) in real", "u(k in m..n) in real", "u(k in natural) in real",
        "u(x, k in 1..n) in y", "u(x | k in 1..n) in pmf", "u(m0 in 1..n) in x^n", "u in pmf, t in real",
        "k in natural, u(x) in 0..k, t(y) in x",
    ],
    "pmf": ["p", "q", "(p + q)/2", "p * (a + b)", "p(x)^2", "r(x | y)", "(<term>) * p(x)"],
    "finite": ["x", "y", "x, y", "u in x", "y, u in x", "u in <domain>", "k = <range>", "x, k = 1..n"],
    "range": ["1..n", "0..1", "1..0", "m..n", "3..n", "n..n + m"],
    "variables": [
        "X", "Y", "X, Y", "(X, Y), U", "X * Y", "U + 1", "Z[1]", "p(X)", "Z[<range>]", "Z[k + k] for k in 1..n",
        "c[k] * Z[k] for k in <range>", "Z[n - k] for k in 1..n",
    ],
    "event": ["Y = y", "X != Y", "U > (<term>)", "X = x, Y = y", "X = x or Y = y"],
    "index": ["x", "x, y", "u in x", "v", "t in real", "t in nonneg", "t in positive", "k in integer", "k in natural",
              "k in positive integer", "k in <range>", "<choice>"],
    "claim": [
        "a < b", *(f"(<term>) {sign} (<term>)" for sign in ("=", "!=", "<", "<=", ">", ">=")), "a < (<term>) <= b",
        "(<term>) in integer", "(<term>) in natural", "a in positive integer",
        "a in <range>", "(<claim>) and (<claim>)",
        "(<claim>) or (<claim>)", "a = 1 and b = 1 and (<claim>)", "not (<claim>)", "if (<claim>) then (<claim>)",
        "(<claim>) iff (<claim>)", "for all <index>: (<claim>)", "exists <index>: (<claim>)", "p = q", "p != q",
        "s = (a, b)", "<pmf> << <pmf>", "<pmf> is pmf", "f is density", "small(<term>)",
        "level(Z)", '"so they say"',
        "X -> (<variables>) -> Y", "X -> Y -> (<variables>) -> U -> X", "(<variables>) independent of (<variables>)",
        "X independent of Y given <variables>", "X, Y, U independent", "X, Y, U pairwise independent",
        "(<variables>) is a function of (<variables>)",
        "(<word>) = (<word>)", "(<word>) != h", "z in <domain>", "h in words(x)", "(block[x] p(x)) = J", "x in A",
        "x in T", "not x in A", "(x, y) in B", "p in S", "J in S", "for all x: if x in A then (<claim>)", "A = T",
        "A = {x: <claim>}", "B = {x, y: r(x, y) > a}", "(<term>) exists", "for all large k: (<claim>)",
        "for all large t: (<claim>)", "lim[k] (<term>) = (<term>)", "lim[t] (<term>) = a", "lim[t -> <term>] t = inf",
        "lim[t -> 0] (<term>) = a", "lim[t in positive -> 0] (<term>) = a",
        "exists x: x in A and (<claim>)", "exists x: x in A and a < b and a < b", "not ((<claim>) or (<claim>))",
        "for all <choice>: a < b", "exists <choice>: a < b", "not exists <choice>: a < b",
    ],
}  # fmt: skip
VARIED = re.compile(
    r"[HDIPETK][V(\[]|len|size|entry\(.*, a\)$|(sup|max|sum)\[.*\] \(a\)$"
)  # the terms whose gaps are varied
GAP = re.compile(r"<([a-z]+)>")


@st.composite
def phrases(draw, sort="claim", depth=4):
    wording = draw(st.sampled_from([each for each in GRAMMAR[sort] if depth or not GAP.search(each)]))
    return GAP.sub(lambda gap: draw(phrases(gap[1], depth - 1)), wording)


def variations(sort, depth):
    """Every way of writing a sort, and every way of varying one of its gaps, down to a depth."""
    for wording in GRAMMAR[sort]:
        pieces = GAP.split(wording)
        plain = [GRAMMAR[piece][0] if place % 2 else piece for place, piece in enumerate(pieces)]
        yield "".join(plain)
        for place in range(1, len(pieces), 2) if depth else ():
            yield from (
                "".join([*plain[:place], each, *plain[place + 1 :]]) for each in variations(pieces[place], depth - 1)
            )


@cache
def setting():
    reader = lines.FileReader(Library({}))
    (result,) = reader.read(f"```proof{DECLARED}```")
    return reader, Printer.of(result)


def read(claim):
    return setting()[0]._claim(parse(clean(claim), "formula"))


def written(tree):
    return text(tree, setting()[1].signatures)


def readable(claims):
    for claim in claims:
        try:
            yield read(claim)
        except NotationError:
            continue


def indexed(tree, depth=0):
    """The tree, whatever its indices are named and whether or not they were written."""
    if tree.op == "form" and tree.name == "bare":
        return indexed(tree.args[0], depth)
    if tree.op in BINDERS:
        bound = tree.args[0].args
        names = {index: var(f"#{depth}.{k}", index.args[0]) for k, index in enumerate(bound) if index.op == "var"}
        bodies = (indexed(substitute(body, names), depth + 1) for body in tree.args[1:])
        name = "" if tree.name == "implicit" else tree.name
        return binder(tree.op, [names.get(index, index) for index in bound], *bodies, name=name)
    if tree.op in ("var", "symbol"):
        return tree
    return Node(tree.op, tuple(indexed(part, depth) for part in tree.args), tree.name)


def essence(tree):
    """The tree, less the three groupings that never change a value and that a textbook does not show."""
    if tree.op in ("var", "symbol"):
        return tree
    if tree.op in ("all", "exists") and len(indices := tree.args[0].args) > 1:  # for all x, y
        return essence(binder(tree.op, indices[:1], binder(tree.op, indices[1:], tree.args[1])))
    parts = list(map(essence, tree.args))
    if tree.op in ("mul", "div") and parts[0].op == "neg":  # −a b
        return node("neg", essence(node(tree.op, parts[0].args[0], parts[1])))
    if tree.op == "div" and parts[0].op == "mul":  # a b/c
        return node("mul", parts[0].args[0], essence(node("div", parts[0].args[1], parts[1])))
    return Node(tree.op, tuple(parts), tree.name)


def typeset(tree, printer):
    source = unbroken(printer.source(tree))
    return re.sub(r"\s|\\,", "", source), re.sub(r"<mspace[^>]*>(</mspace>)?", "", mathml(source))


def collisions(trees, printer):
    found = defaultdict(dict)
    for tree in trees:
        for look in typeset(tree, printer):
            found[look].setdefault(indexed(essence(tree)), text(tree))
    return [list(alike.values()) for alike in found.values() if len(alike) > 1]


@cache
def neighbours():
    """Formulas that differ in one or two places, which is where two would be typeset alike."""
    starts = ("(", "-", "log", "sum[<", "sum[x: <", "plus", "fact", "cases", "sup[<", "o[", "abs")
    shapes_of_terms = [each for each in GRAMMAR["term"] if each.startswith(starts)]
    terms = [*variations("term", 0), *(each for each in variations("term", 1) if re.match(VARIED, each))]
    for outer, inner in product(shapes_of_terms, repeat=2):
        inner = GAP.sub(lambda gap: GRAMMAR[gap[1]][0], inner)
        for first, second in ((inner, "a"), ("a", inner)):
            wording = outer.replace("<term>", first, 1).replace("<term>", second)
            terms.append(GAP.sub(lambda gap: GRAMMAR[gap[1]][0], wording))
    claims = (each for each in variations("claim", 1) if not re.search(r"\) (!=|[<>]=?|=|in) [(a-z]", each))
    return list(readable(dict.fromkeys([*(f"{term} = 0" for term in terms), *variations("claim", 0), *claims])))


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(phrases(), min_size=2, max_size=4))
def test_random_formulas_parse_back_and_are_told_apart(claims):
    trees = list(readable(claims))
    assert [indexed(read(written(tree))) for tree in trees] == list(map(indexed, trees))
    assert not collisions(trees, setting()[1])


def test_neighbouring_formulas_parse_back():
    assert [text(tree) for tree in neighbours() if read(written(tree)) != tree] == []


@pytest.mark.parametrize("display", [True, False])
def test_neighbouring_formulas_are_told_apart(display):
    printer = setting()[1]
    assert collisions(neighbours(), printer if display else printer.flat) == []


def test_every_line_of_the_grammar_is_read():
    assert all(read(f"{term} = 0") for term in variations("term", 0))
    assert all(read(claim) for claim in variations("claim", 0))


def kinds(trees):
    return {(part.op, part.name.partition(":")[0] * (part.op == "form")) for t in trees for part in shapes.visible(t)}


def site_results():
    library = Library(site().sources)  # in which no page has been read yet
    return [library.result(slug) for slug in library.slugs]


def test_every_formula_of_the_site_parses_back(monkeypatch):
    """Each is printed and read again in the very scope that it was read in, and holds nothing that GRAMMAR lacks."""
    covered, seen = kinds(neighbours()), []

    def twice(reading):
        def checked(reader, raw):
            seen.append(tree := reading(reader, raw))
            again = reading(reader, parse(text(tree, reader.results[-1].signatures), "formula"))
            assert again == tree or indexed(again) == indexed(tree), text(tree)
            return tree

        return checked

    monkeypatch.setattr(lines.FileReader, "_claim", twice(lines.FileReader._claim))
    monkeypatch.setattr(lines.FileReader, "_term", twice(lines.FileReader._term))
    assert site_results() and len(seen) > 1000
    assert kinds(seen) - covered == {("pick", "")}  # the law of a table, which is never printed
