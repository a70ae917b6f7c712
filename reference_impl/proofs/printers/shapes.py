"""What every printer asks of a tree: how tightly it binds, and which of its parts a reader is shown."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from reference_impl.proofs.document import Line, Result, Signatures
from reference_impl.proofs.tree import FINITE, MAPS, WHOLE, Node, constant, domain_of, meaning, num, substitute

# How tightly each kind of term and claim binds, loosest first.
QUANTIFIED, IFF, OR, AND, NOT, RELATION, SUM, SIGNED, PRODUCT, POWER, ATOM = range(11)

DefinedOn = frozenset[tuple[str, Node]]  # a definition's form, and where one of its parameters runs

_NUMBER_WORDS = frozenset(("real", "nonneg", "positive", "integer", "natural"))

CONVERGENCE = (
    "Integrals and series are assumed to converge absolutely at every value of their variables, "
    "multiple ones term by term; likewise entropies, and divergences if supports nest."
)


def is_outcome(tree: Node) -> bool:
    return tree.op == "var" and tree.name.startswith("ω")


def has_outcome(tree: Node) -> bool:
    return any(map(is_outcome, tree.free))


def is_random(symbol: Node) -> bool:
    return symbol.op == "symbol" and any(map(is_outcome, symbol.args[1:]))


def is_bit(tree: Node) -> bool:
    """Whether its form shows that a term is 0 or 1."""
    domain = domain_of(tree)
    return domain is not None and domain.op in ("range", "set") and list(map(constant, domain.args)) == [0, 1]


def random_term(tree: Node) -> Node:
    """The body of `fun ω: term`; anything else is itself."""
    return tree.args[1] if tree.op == "fun" and all(map(is_outcome, tree.args[0].args)) else tree


def items(tree: Node) -> list[Node]:
    """The things listed in a tuple, or in `fun ω: tuple`."""
    tree = random_term(tree)
    if tree.op == "true":
        return []
    listed = tree.args if tree.op == "tuple" else (tree,)
    return [item.args[0] if is_run(item) else random_term(item) for item in listed]


def is_run(tree: Node) -> bool:
    return tree.op == "tuple" and len(tree.args) == 1 and tree.args[0].op == "run"


def counts(index: Node) -> bool:
    """Whether a parameter numbers a sequence, and so is written as a subscript."""
    domain = index.args[0].op
    return index.op == "var" and (domain == "integer" or (domain in WHOLE and index.name[0] in "ijklmnst"))


def is_subscript(index: Node, symbol: Node) -> bool:
    """A function that takes a message m to a letter or a word is a code, and is written g(m)."""
    is_code = symbol.args[0].op in (*FINITE, *MAPS) and not is_random(symbol)
    return counts(index) and not (is_code and index.name[0] == "m" and index.args[0].op == "range")


def is_set(tree: Node) -> bool:
    """Whether a term is a set's indicator: of a declared one, a defined one, or {x: claim}."""
    while tree.op == "form" and tree.name.startswith("defined:"):
        places = set_places(tree)
        if tree.args[0].op != "form" or tree.args[1 : 1 + len(places)] != places:
            return False
        tree = tree.args[0]
    return (tree.op, tree.name) == ("form", "set") or (tree.op == "app" and tree.args[0].args[0].name == "subset")


def set_places(tree: Node) -> tuple[Node, ...]:
    """Where a set's indicator is taken."""
    if tree.name.startswith("defined:"):
        return set_places(tree.args[0])
    return tree.args[2:] if tree.name == "set" else tree.args[1:]


def mass_places(head: Node) -> tuple[Node, ...]:
    """The index that a definition gains from a list of masses on its right."""
    return head.args[1:2] if has_masses(head.args[0]) else ()


def is_set_of(indices: tuple[Node, ...], indicator: Node) -> bool:
    """Whether an indicator is taken at just these indices, which run over all that the set is a subset of."""
    inner = indicator
    while inner.name.startswith("defined:"):
        inner = inner.args[0]
    own = inner.args[1].args[0].args if inner.name == "set" else inner.args[0].args[1:]
    others = indicator.args[1:2] if indicator.name == "set" else indicator.args[1 + len(own) :]
    fits = set_places(indicator) == indices and [i.args[0] for i in own] == [i.args[0] for i in indices]
    return fits and all(other.free.isdisjoint(indices) for other in others)


def is_membership(claim: Node, indices: Sequence[Node]) -> bool:
    """Whether a claim says just that the indices lie in a subset of their own range, and so can stand for that."""
    if (claim.op, claim.name) != ("form", "member") or claim.args[1].args != tuple(indices):
        return False
    own = meaning(claim.args[2]).args[0].args
    return [i.args[0] for i in own] == [i.args[0] for i in indices] and claim.args[2].free.isdisjoint(indices)


def arguments(application: Node, signatures: Signatures | None = None) -> tuple[list[Node], list[Node], list[Node]]:
    """A function's subscripts, arguments and arguments after the bar, without the outcome."""
    symbol, *values = application.args
    parameters = symbol.args[1:]
    summed = int(symbol.args[0].name) if symbol.args[0].op == "pmf" else 0
    start, end = int(is_random(symbol)), len(parameters)
    while end > max(start, summed) and is_subscript(parameters[end - 1], symbol):
        end -= 1
    if not end and symbol.args[0].name == "subset":  # A[i] is a family of subsets
        end = len(parameters)
    given, subscripts = (signatures or {}).get(symbol, (0, 0))
    bar = summed or (min(end, len(parameters) - subscripts - given) if given else end)
    return values[end:], values[start:bar], values[bar:end]


def by_signature(
    values: Sequence[Node], signature: tuple[int, int] | None
) -> tuple[list[Node], list[Node], list[Node]]:
    """The same for a defined name, given how many arguments follow its bar and how many are subscripts."""
    given, subscripts = signature or (0, 0)
    bar, end = len(values) - subscripts - given, len(values) - subscripts
    return list(values[end:]), list(values[:bar]), list(values[bar:end])


def passes_for_block(power: Node) -> bool:
    """Whether it is like X_{k+1}^n, which many write for the members from k + 1 to n."""
    base, exponent = power.args
    is_member = base.op == "app" and is_random(base.args[0]) and len(base.args) == 3
    return is_member and base.args[2].op not in ("var", "num") and exponent.op != "num"


def passes_for_conjunction(link: Node) -> bool:
    """Whether, between two relations, it is like the 0 ^ b of a > 0 ^ b > 0, or the x ^ Y of X = x ^ Y = y."""
    if link.op != "pow":
        return False
    base, exponent = link.args
    is_letter = base.op == "var" and base.args[0].op in FINITE
    return constant(base) in (0, 1) or (is_letter and has_outcome(exponent))


def index_alphabet(name: str) -> str:
    """The alphabet that an index runs over when nothing says otherwise: x, x' and x0 share one."""
    return name.rstrip("'0123456789")


def seem_a_pair(first: str, second: str, apart: int = 1) -> bool:
    """Whether two indices are named as if they had one range, like x and x' or u and v."""
    first, second = index_alphabet(first), index_alphabet(second)
    return first == second or (len(first) == len(second) == 1 and abs(ord(first) - ord(second)) <= apart)


def seems_to_share(name: str, following: str, words: Sequence[str], *, is_next: bool) -> bool:
    """Whether an index with a usual domain may yet be meant to share the one that these words give a later index."""
    if name in words or list(words) == [index_alphabet(following)]:
        return False
    is_numbers = _NUMBER_WORDS.issuperset(words)
    return seem_a_pair(name, following, apart=2) if is_numbers else is_next and seem_a_pair(name, following)


def runs_by_default(index: Node) -> bool:
    domain = index.args[0]
    return domain.op in ("alphabet", "continuum") and domain.name in (
        index.name.rstrip("'"),
        index_alphabet(index.name),
    )


def is_integral(tree: Node) -> bool:
    return tree.op == "sum" and any(index.args[0].op == "continuum" for index in tree.args[0].args)


def shown(tree: Node) -> tuple[Node, ...]:
    """The children that are printed: for notation, how it was written and not what it means."""
    return tree.args[1:] if tree.op == "form" else () if tree.op in ("var", "symbol") else tree.args


@lru_cache(maxsize=1 << 12)
def visible(tree: Node) -> tuple[Node, ...]:
    found, waiting = [], [tree]
    while waiting:
        found.append(part := waiting.pop())
        waiting += shown(part)[::-1]
    return tuple(found)


def summands(tree: Node) -> tuple[Node, list[tuple[str, Node]]]:
    """The first term of a sum, and each later one with its sign. A long sum is too deep to recurse on."""
    later = []
    while tree.op in ("add", "sub"):
        later.append(("+" if tree.op == "add" else "-", tree.args[1]))
        tree = tree.args[0]
    return tree, later[::-1]


def can_hide(indices: tuple[Node, ...], body: Node) -> bool:
    """Whether a function can be written without its indices, which is so when they only feed functions."""
    if body.free.isdisjoint(indices) or body.name == "masses":
        return True
    if is_set(body):
        return is_set_of(indices, body)
    if body.op == "app" or body.name.startswith("defined:"):
        values = tuple(value for value in body.args[1:] if not value.free.isdisjoint(indices))
        return values == indices and (len(indices) == 1 or body.args[1:] == indices)
    return body.op in ("add", "sub", "mul", "div") and all(can_hide(indices, a) and not is_set(a) for a in body.args)


def defined_on(result: Result) -> DefinedOn:
    heads = (line.formula for line in result.lines if line.kind == "define" and line.formula)
    return frozenset((head.name, p.args[0]) for head in heads for p in head.args[1:] if p.op == "var")


def names_shown(result: Result) -> set[str]:
    """Every name that a result declares, defines or binds."""
    trees = [tree for line in result.lines for tree in (*line.names, line.formula) if tree]
    trees += [line.formula.args[0] for line in result.lines if line.kind == "define" and line.formula]
    parts = (part for tree in trees for part in visible(tree))
    return {
        p.name.removeprefix("defined:") for p in parts if p.op in ("var", "symbol") or p.name.startswith("defined:")
    }


def equates_wholes(claim: Node) -> bool:
    """Whether a quantifier only says that two sets are equal or not, or a function and a list: p = (1/2, 1/2)."""
    indices, body = claim.args[0].args, claim.args[1]
    plain = body.op == ("eq" if claim.op == "all" else "ne")
    if plain and all(is_set(side) and is_set_of(indices, side) for side in body.args):
        return True
    listed = any(part.name == "masses" and not part.free.isdisjoint(indices) for part in visible(body))
    functions = len(indices) == 1 and all(indices[0] in side.free for side in body.args)
    return listed and plain and functions and all(can_hide(indices, side) for side in body.args)


def hides_step(item: Node, index: Node) -> bool:
    """Whether the ends of a run would hide its step or its direction, as X_2, …, X_6 does for X[k + k]."""
    starts_at_number = index.args[0].op != "range" or constant(index.args[0].args[0]) is not None

    def hides(part: Node) -> bool:
        if part.op in ("mul", "pow"):  # 2·1 shows a step, and 2m does not
            return not starts_at_number and index in part.free
        is_moved = part.op in ("add", "sub", "neg") and index in part.args[-1].free
        return is_moved and (part.op != "add" or index in part.args[0].free)

    return any(hides(part) and not has_outcome(part) for part in visible(item))


def instance(item: Node, index: Node, value: Node) -> Node:
    """An item of a run at one of its ends, with `1 + 1` and `n - 1 + 1` worked out."""

    def tidy(tree: Node) -> Node:
        if tree.op in ("var", "symbol"):
            return tree
        tree = Node(tree.op, tuple(map(tidy, tree.args)), tree.name)
        if tree.op not in ("add", "sub") or (step := constant(tree.args[1])) is None:
            return tree
        rest, total = tree.args[0], step if tree.op == "add" else -step
        if (start := constant(rest)) is not None:
            return num(start + total)
        if rest.op in ("add", "sub") and (inner := constant(rest.args[1])) is not None:
            rest, total = rest.args[0], total + (inner if rest.op == "add" else -inner)
        return Node("add" if total > 0 else "sub", (rest, num(abs(total)))) if total else rest

    return tidy(substitute(item, {index: value}))


def stated_lines(result: Result) -> list[Line]:
    """The lines of the statement. An abbreviation belongs to what follows it, or to a clause that uses it."""
    stated: list[Line] = []
    used: set[str] = set()
    stating = True
    for line in reversed(result.lines):
        if line.kind != "define":
            stating = line.kind in ("let", "assume", "show", "separately")
        needed = line.kind == "define" and line.formula is not None and line.formula.name in used
        if stating or needed:
            stated.append(line)
            if line.formula is not None:
                source = line.formula.args[0] if line.kind == "define" else line.formula
                used |= {part.name.rstrip("'") for part in visible(source) if part.op == "form"}
                used -= {line.formula.name} if line.kind == "define" else set()
    return stated[::-1]


def declares_continuum(line: Line) -> bool:
    return line.kind == "let" and any(part.op == "continuum" for name in line.names for part in name.free)


def declared(name: Node) -> Node:
    """A var, or a symbol at its own parameters."""
    return Node("app", (name, *name.args[1:])) if name.op == "symbol" else name


def is_integer_letter(index: Node) -> bool:
    """Whether a reader takes it for an integer without being told."""
    return index.name.rstrip("'0123456789") in tuple("ijklmnKLMN")


def seems_to_end_early(tree: Node) -> bool:
    """Without brackets, ∏ᵢ (aᵢ c) is read as (∏ᵢ aᵢ) c, and so if c is ∏ⱼ bⱼ. For a sum the two are equal."""
    bind, _, body = tree.args
    if tree.op == "sum" or body.op not in ("mul", "div"):
        return False
    if body.op == "div" and body.args[0].op == "mul" and body.args[0].args[1].free.isdisjoint(bind.args):
        body = body.args[0] if body.args[1].free.isdisjoint(bind.args) else body  # the factor is c/d, as in a * 1/2
    first, last = body.args
    is_factor = (tree.op, body.op) == ("prod", "mul") and not first.free.isdisjoint(bind.args)
    has_own_sign = any(part.op in ("sum", "prod", "sup", "inf") for part in visible(last))
    return (is_factor or has_own_sign) and last.free.isdisjoint(bind.args)


def ends_in_logarithm(tree: Node) -> bool:
    if tree.op == "neg":
        return ends_in_logarithm(tree.args[0])
    return (tree.args[1] if tree.op == "mul" else tree).op in ("log", "ln")


def seems_divided_whole(tree: Node) -> bool:
    """With a slash and no brackets, ∏ᵢ (aᵢ/c) is read as (∏ᵢ aᵢ)/c."""
    bind, _, body = tree.args
    return (tree.op, body.op) == ("prod", "div") and body.args[1].free.isdisjoint(bind.args)


def index_recurs(terms: Sequence[Node]) -> list[bool]:
    """For each term of a sum, whether a name that it binds is free in a later one, where it would seem bound."""
    found, later = [], set[str]()
    for term in reversed(terms):
        bound = (
            index.name for part in visible(term) if part.op == "bind" for index in part.args if not is_outcome(index)
        )
        found.append(not later.isdisjoint(bound))
        later |= {free.name for free in term.free if free.op in ("var", "symbol")}
    return found[::-1]


def seems_to_end_at_iff(indices: Sequence[Node], claim: Node) -> bool:
    """Without brackets, "for all x, A(x) iff B" is read as "(for all x, A(x)) iff B"."""
    return claim.op == "iff" and claim.args[1].free.isdisjoint(indices) and not claim.args[0].free.isdisjoint(indices)


def seems_to_extend_list(earlier: Node, later: Node) -> bool:
    """Without brackets, the Y of "Z is a function of X and Y, U -> V -> W" seems to go with X."""
    if earlier.op == "not":
        return seems_to_extend_list(earlier.args[0], later)
    if earlier.name not in ("function_of", "independent") or later.name not in ("function_of", "independent", "markov"):
        return False
    listed = items(later.args[1]) if earlier.op == later.op == "form" else []
    if len(listed) < 2:
        return False
    is_group = listed[0].op == "tuple"  # where (X, Y) stands alone, it is read as the list X, Y
    return is_group or all(listed[0] not in items(part) for part in earlier.args[1:])


def passes_for_root(exponent: str, divisor: str) -> bool:
    """Whether a^m/n may be typed for a root: a^1/n or a^3/2, but not t^2/2 or t^3/6."""
    return exponent == "1" or (divisor == "2" and exponent.isdigit() and exponent[-1] in "13579")


def swallows_comma(item: Node) -> bool:
    """Whether, in a list of events, a reader could not tell on which side of a comma it ends."""
    return item.op in ("or", "not", "iff", "implies", "all", "exists") or (item.op, item.name) == ("form", "large")


def is_plain_list(tree: Node) -> bool:
    """Whether a tuple shows how many items it has."""
    return len(tree.args) > 1 and all(meaning(item).op not in ("tuple", "run") for item in tree.args)


def has_masses(tree: Node) -> bool:
    """Whether a term is, or is worked out from, a list of masses."""
    if tree.op in ("add", "sub", "mul", "div", "neg", "pow"):
        return any(map(has_masses, tree.args))
    return (tree.op, tree.name) == ("form", "masses")
