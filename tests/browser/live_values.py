"""Compares what a page's live panels show with what Python computes."""

import json
import math
from functools import cache

import numpy as np
import pytest

from reference_impl.proofs.notation.blocks import is_map
from reference_impl.proofs.sampling.doubts import is_open
from reference_impl.proofs.sampling.evaluate import truth
from reference_impl.proofs.sampling.numerics import Unknown
from reference_impl.proofs.sampling.truth import FALSE, LIKELY
from scripts.pages.live.model import experiments
from scripts.pages.live.state import values, world_of

# As one text, since Playwright is slow to pass an object. `float` reads what JSON lacks: infinities and NaN.
EVERY_PRESET = """() => JSON.stringify(live.panels.map((panel) => panel.model.presets.map((preset) => {
    let shown;
    panel.showLines = (lines, view) => panel.constructor.prototype.showLines.call(panel, (shown = lines), view);
    panel.state = new Map(Object.entries(preset.state));
    panel.update(false);
    const plain = ({ values, truth }) => ({ values: values.map((value) => String(value.middle)), truth });
    const lines = shown.map((line) => line.unknown ? null : line.instances.map(plain));
    return { kind: preset.kind, state: preset.state, lines, status: panel.status.textContent };
})).map((presets, k) => [live.panels[k].model.part, presets]))"""


@cache
def has_open_supremum(tree):
    return (tree.op in ("sup", "inf") and is_open(tree)) or any(map(has_open_supremum, tree.args))


def has_supremum(row):
    return any(has_open_supremum(tree) for tree in (*row.guards, *row.terms, row.claim) if tree)


def compare(page, result):
    """Every line under every preset, against the sampler's evaluator. Returns how many values agreed."""
    panels, agreed = json.loads(page.evaluate(EVERY_PRESET)), 0
    parts = experiments(result)
    for place, presets in panels:
        # For these lines the page finds values of its own.
        skipped = [row.sought or row.choices or has_supremum(row) for row in parts[place].rows]
        for preset in presets:
            world = world_of(parts[place], preset["state"])
            where = f"{result.slug}, {preset['state']}"
            broken = "Broken" in preset["status"] or "is meant to" in preset["status"]
            assert broken == (preset["kind"] == "broken"), f"{where}: {preset['status']}"
            assert ("fails at" in preset["status"] or "conclusion fails" in preset["status"]) == broken, where
            for row, shown, is_skipped in zip(parts[place].rows, preset["lines"], skipped, strict=True):
                if is_skipped:
                    continue
                try:
                    with np.errstate(all="ignore"):
                        expected = values(row, world)
                        holds = truth(row.closed, world.top).item() if row.claim else None
                except Unknown:
                    continue
                where = f"{result.slug}, line {row.line.number}, {preset['state']}"
                assert shown is not None, where
                found = [float(value) for instance in shown for value in instance["values"]]
                wanted = [value for instance in expected for value in instance]
                if not any(map(is_map, row.terms)):  # each evaluator numbers its words in its own way
                    assert found == pytest.approx(wanted, rel=1e-8, abs=1e-9, nan_ok=True), where
                settled = holds is not None and (
                    holds == FALSE or holds >= LIKELY or (holds < FALSE and not row.guards)
                )
                if settled:
                    assert any(instance["truth"] <= FALSE for instance in shown) == (holds <= FALSE), where
                agreed += sum(map(math.isfinite, wanted))
    return agreed
