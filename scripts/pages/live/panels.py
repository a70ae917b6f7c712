"""Live proofs: under a proof, a panel in which the reader changes the inputs and sees every line's value."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

from reference_impl.proofs.document import Result
from reference_impl.proofs.printers import shapes, tex
from reference_impl.proofs.printers.html import phrase_html
from reference_impl.proofs.printers.justifications import References
from reference_impl.proofs.printers.language import Language, speaking
from reference_impl.proofs.printers.latex import Printer
from reference_impl.proofs.printers.phrases import Maths, authored, say
from reference_impl.proofs.sampling.world import is_curve, parameters, values_of
from reference_impl.proofs.tree import MASS, OUTCOMES, Node, closure, meaning
from scripts.pages.cache import Jobs, cached, digest
from scripts.pages.links import relative
from scripts.pages.live.model import Experiment, Trees, experiments
from scripts.pages.live.names import plain
from scripts.pages.live.presets import Preset, presets
from scripts.pages.live.rows import Row
from scripts.pages.live.state import world_of
from scripts.pages.paths import LIVE
from scripts.pages.results.entry import Entry
from scripts.pages.results.proofs import Wording
from scripts.pages.site import Site
from scripts.pages.translation.later import now
from scripts.pages.translation.words import N_, _

EVALUATOR = (
    *("base", "rationals", "exact", "reals", "truth", "measures", "maps", "functions", "operations", "world"),
    *("witnesses", "wording", "hypotheses", "state", "verdicts", "columns", "factors", "keeping", "switching"),
)  # these need no page
SCRIPTS = (*EVALUATOR, "address", "inputs", "panel")


def _job(site: Site, entry: Entry) -> tuple[str, Callable[[], str]]:
    proof = entry.proof
    return digest("live", proof.key), lambda: result_panels(site.library.result(entry.slug), proof.wordings, proof.key)


def jobs(site: Site) -> Jobs:
    return dict(_job(site, entry) for entry in site.results.values() if entry.proof.kind)


def panels(site: Site, entry: Entry) -> str:
    markup = cached(*_job(site, entry))
    return markup and markup + assets(entry.page.folder, "panels")


def files() -> dict[str, str]:
    """What `assets` links to. The scripts that every panel needs are one file."""

    def joined(*names: str) -> str:
        return "\n".join((LIVE / name).read_text(encoding="utf-8") for name in names)

    return {
        "assets/live/panels.js": joined(*(f"{name}.js" for name in SCRIPTS)),
        "assets/live/figures.js": joined("figures.js"),
        "assets/live/live.css": joined("live.css"),
    }


def assets(folder: str, *scripts: str) -> str:
    """Plain scripts, not modules, because a page read from a folder may not load modules."""
    url = partial(relative, folder=folder)
    tags = [f'<script defer src="{url(f"assets/live/{name}.js")}"></script>' for name in scripts]
    return f'<link rel="stylesheet" href="{url("assets/live/live.css")}">' + "".join(tags)


def _presets(experiment: Experiment, tags: dict[int, str], key: str) -> list[Preset]:
    """Searched for once, whatever the language."""
    with speaking(Language()):
        return cached(digest("presets", key), lambda: presets(experiment, tags)) if key else presets(experiment, tags)


def result_panels(result: Result, wordings: list[Wording], key: str = "") -> str:
    """Given a `key` that changes with the proof, the presets are kept."""
    references = References(result, str)
    tags = references.tags | references.clauses
    searched = [(k, each, _presets(each, tags, key and f"{key} {k}")) for k, each in enumerate(experiments(result))]
    parts = [part for part in searched if part[2]]
    html, shown = "", {line.number: wording for line, wording in zip(result.lines, wordings, strict=True)}
    for place, experiment, found in parts:
        clauses = [tags[row.line.number] for row in experiment.rows if row.line.kind == "show"]
        title = _("Try it: {clauses}", clauses=_(", ").join(clauses)) if len(parts) > 1 else _("Try it")
        data = model(experiment, found, place)
        html += (
            f'<section class="live" id="try-it{f"-{place + 1}" * bool(place)}" aria-label="{title}" hidden>'
            f"{script(data)}"
            f"<details{' open' * (not html)}><summary>{title}</summary>"
            '<div class="live-controls"></div><div class="proof live-lines">'
            f"{_lines(result, experiment, references, shown)}"
            "</div></details></section>"
        )
    return html


def script(data: dict[str, Any]) -> str:
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")
    return f'<script type="application/json">{text}</script>'


def model(experiment: Experiment, found: list[Preset], part: int = 0) -> dict[str, Any]:
    """All that the page's scripts need. Labels are HTML; `prefix` starts this part's keys in the address."""
    trees = Trees(world_of(experiment, found[0].state))
    rows = [_row(row, trees) for row in experiment.rows]
    fields = [_field(experiment, name, key, trees) for name, key in experiment.keys.items()]
    return {
        "part": part,
        "prefix": f"{part + 1}-" if part else "",
        "period": experiment.period,
        "outcomes": trees(OUTCOMES),
        "fields": fields,
        "rows": rows,
        "presets": [{"kind": p.kind, "label": phrase_html(authored(now(p.label))), "state": p.state} for p in found],
        "nodes": trees.nodes,
    }


def _row(row: Row, trees: Trees) -> dict[str, Any]:
    top = meaning(row.claim) if row.claim else None
    return {
        "kind": row.line.kind,
        "depth": row.line.depth,
        "claim": trees(row.claim) if row.claim else None,
        "parts": list(map(trees, top.args if top and top.op in ("iff", "implies") else row.glimpse)),
        "eventually": plain(row.eventually.name) if row.eventually else "",
        "choices": [
            {
                "names": list(map(trees, choice.names)),
                "claim": trees(choice.claim),
                "existence": trees(closure("exists", choice.names, choice.claim)),
            }
            for choice in row.choices
        ],
        "terms": list(map(trees, row.terms)),
        "relations": row.relations,
        "indices": list(map(trees, row.indices)),
        "obtained": [row.indices.index(index) for index in row.obtained],
        "sought": trees(row.sought) if row.sought else None,
        "names": [None if shapes.is_outcome(i) else plain(i.name) * (i not in row.unnamed) for i in row.indices],
        "guards": list(map(trees, row.guards)),
    }


def _maths(source: str) -> str:
    return phrase_html([Maths(source)])


def _named(name: Node) -> dict[str, str]:
    return {"name": plain(name.name), "label": _maths(tex.name(name.name))}


def _field(experiment: Experiment, name: Node, key: str, trees: Trees) -> dict[str, Any]:
    printer = Printer(display=False)
    field: dict[str, Any] = {"node": trees(name), "key": key, "name": plain(name.name)}
    if name.op == "alphabet":
        label = _("Outcomes") if name == OUTCOMES else _("Letters in {set}", set=_maths(printer.domain(name)))
        return field | {"kind": "size", "label": label, "name": _("outcomes" if name == OUTCOMES else "letters")}
    field |= {"values": trees(values_of(name)), "label": _maths(printer.source(shapes.declared(name)))}
    if name == MASS and experiment.grid:
        variables = [
            {"node": trees(v), "values": trees(values_of(v)), "subscripts": len(v.args) - 2} | _named(v)
            for v in experiment.variables
        ]
        return field | {
            "kind": "joint",
            "label": _("The joint law"),
            "name": _("the joint law"),
            "variables": variables,
        }
    if name.op == "symbol" and is_curve(name):
        t = tex.name(parameters(name)[0].name)
        curve = rf"{tex.name(name.name)}({t}) = c_0 + c_1 {t} + c_2 {t}^2 + c_3\,\lvert {t} - c_4\rvert"
        return field | {"kind": "curve", "label": _maths(curve)}
    axes = [
        {"domain": trees(p.args[0])}
        | ({"name": _("outcome"), "isOutcome": True} if shapes.is_outcome(p) else _named(p))
        for p in parameters(name)
    ]
    if name == MASS:
        field |= {"label": _("Each outcome's mass"), "name": _("the masses")}
    summed = int(name.args[0].name) if name.args[0].op == "pmf" else 0
    field["rescalable"] = name != MASS and summed == len(axes) == 1 and any(row.claim for row in experiment.rows)
    return field | {
        "kind": "pmf" if summed else "table" if axes else "number",
        "axes": axes,
        "summed": summed,
    }


def _lines(result: Result, experiment: Experiment, references: References, shown: dict[int, Wording]) -> str:
    """Each row as the proof prints it, but with a place for its value where the reason was."""
    printer = Printer.of(result)
    html, clause, proving = "", "", None
    for place, row in enumerate(experiment.rows):
        line, before = row.line, ""
        tag = (references.clauses | references.tags).get(line.number, "")
        if line.kind in ("show", "proof"):
            show = next(s for s in result.shows if (s is line if line.kind == "show" else s.name == line.name))
            clause, proving = references.clauses[show.number], None
        if line.kind == "proof":
            continue
        if line.kind not in ("assume", "show") and proving != clause:
            heading = _("Proof of {letter}", letter=clause) if clause else _("Proof")
            html, proving = html + f'<p class="live-heading">{heading}</p>', clause
        relation, body = shown[line.number]
        if line.kind in ("assume", "show", "suppose", "case") and line.formula:
            body = printer.claim(line.formula)
            if line.kind in ("suppose", "case"):
                words = N_("Suppose that {claim}" if line.kind == "suppose" else "Case {number}: {claim}")
                body, tag = say(words, claim=body, number=tag), ""
        elif line.kind == "fix":
            body = say("Fix any {things}", things=printer.variables(line.names, plural=False))
        if line.kind == "step":
            before = f'<span class="proof-relation">{_maths(f"{{}}{relation}{{}}")}</span>'
        step = references.steps.get(line.number)
        label = escape(tag) or (f'<a href="#{references.anchors[line.number]}">({step})</a>' if step else "")
        html += (
            f'<div class="live-row" data-row="{place}"><span class="live-tag">{label}</span>'
            f'<div class="proof-formula">{before}<div class="proof-scroll">{phrase_html(body)}</div></div>'
            '<div class="live-value"></div></div>'
        )
    return html
