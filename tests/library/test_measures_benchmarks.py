"""The benchmark harness refuses unfair races, and the speed page reports losses as losses."""

import operator

import pytest

from scripts.bench import harness
from scripts.bench.harness import Row
from scripts.bench.tables import tables


def test_contenders_must_agree():
    with pytest.raises(RuntimeError, match="we give 1, and peer gives 2"):
        harness.race("task", lambda: 1, {"peer": lambda: 2}, agree=operator.eq)


def test_published_rows_reach_the_page(tmp_path, monkeypatch):
    monkeypatch.setattr(harness, "RESULTS", tmp_path)
    rows = [Row("a < b", 1e-3, {"slow": 1.0, "quick": 1.999e-3}, target=2), Row("loss", 2.0, {"quick": 1.0})]
    harness.publish("example", "An example", rows)
    page = tables(tmp_path).replace("&nbsp;", " ")
    for text in (
        "a &lt; b",
        "1.9×",
        "misses 2×",
        "slow 1 s",
        "0.5×<br><small>slower",
        "scripts.bench.example",
    ):
        assert text in page


def test_a_named_benchmark_is_shown_alone_and_only_once():
    alone = tables(only="site")
    assert alone.count("<table>") == 1 and alone not in tables()
    with pytest.raises(ValueError, match="no benchmark is named sight"):
        tables(only="sight")
