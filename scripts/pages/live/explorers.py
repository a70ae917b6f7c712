"""The explorers: quantities written in the proof notation, evaluated by the same scripts as a live proof."""

from __future__ import annotations

import math
from dataclasses import dataclass

from reference_impl.proofs.library import Library
from reference_impl.proofs.printers.html import phrase_html
from reference_impl.proofs.printers.phrases import authored
from scripts.pages.cache import cached, code_digest, digest
from scripts.pages.contents import Source
from scripts.pages.live import panels
from scripts.pages.live.model import Experiment
from scripts.pages.live.presets import Preset
from scripts.pages.live.rows import Row
from scripts.pages.live.state import State, values, world_of
from scripts.pages.site import Site
from scripts.pages.translation.words import N_, _


@dataclass(frozen=True)
class Explorer:
    declarations: str
    quantities: dict[str, str]  # a label, which may hold $maths$, and the term that it stands for
    presets: dict[str, State]
    in_bits: bool = True


def _listed(key: str, weights: str, suffix: str = "") -> State:
    return {f"{key}.{k}{suffix}": weight for k, weight in enumerate(weights.split(), 1)}


def _pair(p: str, q: str) -> State:
    return {"size-x": str(len(p.split()))} | _listed("p", p) | _listed("q", q)


def _joint(*rows: str) -> State:
    cells = {key: weight for x, row in enumerate(rows, 1) for key, weight in _listed(f"mass.{x}", row).items()}
    return {"size-x": str(len(rows)), "size-y": str(len(rows[0].split()))} | cells


def _chain(p: str, first: list[str], second: list[str]) -> State:
    state = {"size-x": str(len(first)), "size-y": str(len(second)), "size-z": str(len(second[0].split()))}
    for key, rows in (("V", first), ("W", second)):
        for given, row in enumerate(rows, 1):
            state |= _listed(key, row, f".{given}")
    return state | _listed("p", p)


def _code(lengths: str, p: str, radix: str = "2") -> State:
    return {"size-x": str(len(p.split())), "r": radix} | _listed("l", lengths) | _listed("p", p)


EXPLORERS = {
    "p-and-q": Explorer(
        "let p, q: pmf",
        {
            N_("Entropy $H(p)$"): "H(p)",
            N_("Cross-entropy $H(p, q)$"): "H(p, q)",
            N_(r"Divergence $D(p\,\|\,q)$"): "D(p || q)",
            N_("Entropy $H(q)$"): "H(q)",
            N_("Cross-entropy $H(q, p)$"): "H(q, p)",
            N_(r"Divergence $D(q\,\|\,p)$"): "D(q || p)",
        },
        {
            N_("Typical"): _pair("5 3 2", "1 2 1"),
            "$q = p$": _pair("5 3 2", "5 3 2"),
            N_("A zero in $q$"): _pair("5 3 2", "1 1 0"),
            N_("A shared zero"): _pair("3 1 0", "1 1 0"),
            N_("Uniform $q$"): _pair("5 3 2", "1 1 1"),
        },
    ),
    "joint-table": Explorer(
        "let X, Y: random",
        {f"${term.replace('|', chr(92) + 'mid ')}$": term
         for term in ("H(X)", "H(Y)", "H(X, Y)", "H(X | Y)", "H(Y | X)", "I(X; Y)")},
        {
            N_("A noisy bit"): _joint("9 1", "1 9"),
            N_("Independent"): _joint("2 4 2", "1 2 1"),
            N_("$Y$ is a function of $X$"): _joint("1 0", "1 0", "0 2"),
            "$Y = X$": _joint("1 0", "0 1"),
            N_("An erased bit"): _joint("3 0 1", "0 3 1"),
        },
    ),
    "two-channels": Explorer(
        """let p(x), V(y | x), W(z | y): pmf
        define r(x, y, z) := p(x) * V(y | x) * W(z | y)""",
        {
            "$H(X)$": "H(p)",
            "$I(X; Y)$": "D[x, y](p(x) * V(y | x) || p(x) * sum[x', z] r(x', y, z))",
            "$I(X; Z)$": "D[x, z](sum[y] r(x, y, z) || p(x) * sum[x', y] r(x', y, z))",
            r"$I(X; Y \mid Z)$": "H[x, z](sum[y] r(x, y, z)) + H[y, z](sum[x] r(x, y, z))"
            " - H[x, y, z](r(x, y, z)) - H[z](sum[x, y] r(x, y, z))",
            "$H(Y)$": "H[y](sum[x, z] r(x, y, z))",
            "$H(Z)$": "H[z](sum[x, y] r(x, y, z))",
        },
        {
            N_("Two noisy channels"): _chain("1 1", ["9 1", "1 9"], ["8 2", "2 8"]),
            N_("Relabelling"): _chain("1 1", ["9 1", "1 9"], ["0 1", "1 0"]),
            N_("Guessing erasures"): _chain("1 1", ["3 0 1", "0 3 1"], ["1 0", "0 1", "1 1"]),
            N_("Entropy rises"): _chain("9 1", ["1 0", "0 1"], ["7 3", "3 7"]),
            N_("Pure noise"): _chain("1 1", ["9 1", "1 9"], ["1 1", "1 1"]),
        },
    ),
    "code-lengths": Explorer(
        "let r: positive integer\nlet l(x): positive integer\nlet p: pmf",
        {
            N_(r"Kraft sum $\sum_x r^{-\ell(x)}$"): "sum[x] r^(-l(x))",
            N_(r"Mean length $\sum_x p(x)\,\ell(x)$"): "sum[x] p(x) * l(x)",
            N_(r"Entropy in digits $H(p)/\log r$"): "H(p)/log(r)",
        },
        {
            N_("A complete code"): _code("1 2 3 3", "4 2 1 1"),
            N_("Room to spare"): _code("2 2 3 4", "4 2 1 1"),
            N_("Too short"): _code("1 2 2 3", "4 2 1 1"),
            N_("Ternary"): _code("1 1 2 2 2", "3 3 1 1 1", "3"),
        },
        in_bits=False,
    ),
}  # fmt: skip


def experiment_of(explorer: Explorer) -> Experiment:
    shows = "\n".join(f"show {term} = 0" for term in explorer.quantities.values())
    (result,) = Library({}).read(f"```proof\ntheorem explorer\n{explorer.declarations}\n{shows}\n```")
    return Experiment([Row(line, None, line.formula.args[:1]) for line in result.shows if line.formula])


def directive(site: Site, page: Source, argument: str) -> str:
    """`@explorer name`: the explorer, and a table of its presets that needs no script."""
    if argument not in EXPLORERS:
        raise ValueError(f"no explorer is named {argument}; there are {', '.join(EXPLORERS)}")
    markup = cached(digest("explorer", code_digest(), argument), lambda: _html(argument))
    return markup + panels.assets(page.folder, "panels", "figures")


def _html(name: str) -> str:
    explorer = EXPLORERS[name]
    experiment = experiment_of(explorer)
    found = [Preset("case", _(label), state) for label, state in explorer.presets.items()]
    data = panels.model(experiment, found) | {"figure": name, "bits": explorer.in_bits}
    labels = [phrase_html(authored(_(label))) for label in explorer.quantities]
    readings = "".join(
        f'<div data-row="{place}"><dt>{label}</dt><dd class="live-value"></dd></div>'
        for place, label in enumerate(labels)
    )
    return (
        f'<section class="live live-explorer" id="explorer" aria-label="{_("Explorer")}" hidden>'
        f"{panels.script(data)}"
        '<div class="live-controls"></div><div class="live-figure"></div>'
        f'<dl class="live-readings">{readings}</dl></section>'
        f"<noscript>{_table(explorer, experiment, labels)}</noscript>"
    )


def _table(explorer: Explorer, experiment: Experiment, labels: list[str]) -> str:
    """The presets and their values, worked out here for a reader without scripts."""
    states = explorer.presets.values()
    worlds = [world_of(experiment, state) for state in states]
    cells = {_("Inputs"): [_described(experiment, state) for state in states]}
    for label, row in zip(labels, experiment.rows, strict=True):
        cells[label] = [_figure(values(row, world)[0][0]) for world in worlds]
    head = "".join(f'<th scope="col">{phrase_html(authored(_(label)))}</th>' for label in explorer.presets)
    body = "".join(
        f'<tr><th scope="row">{label}</th><td>{"</td><td>".join(row)}</td></tr>' for label, row in cells.items()
    )
    cases = _("Here are some cases, in bits." if explorer.in_bits else "Here are some cases.")
    return (
        f"<p>{cases} {_('JavaScript lets you change them.')}</p>"
        f"<table><thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def _figure(value: float) -> str:
    return "∞" if math.isinf(value) else f"{value:.4f}"


def _described(experiment: Experiment, state: State) -> str:
    """A preset's inputs, a table's rows parted by semicolons."""
    lines = []
    for name, key in experiment.keys.items():
        rows: dict[str, list[str]] = {}
        for cell, text in state.items():
            stem, *indices = cell.split(".")
            if stem == key and name.op != "alphabet":
                rows.setdefault(indices[0 if experiment.grid else 1] if len(indices) > 1 else "", []).append(text)
        if rows:
            listed = "; ".join("\xa0".join(row) for row in rows.values())
            lines.append(listed if experiment.grid else f"<i>{key}</i>:\xa0{listed}")
    return "<br>".join(lines)
