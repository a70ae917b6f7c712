"""The panels' JavaScript, run in Node on the models that pages carry."""

import atexit
import json
import re
import subprocess
import threading
from functools import cache
from pathlib import Path

from reference_impl.proofs.document import Report
from reference_impl.proofs.printers.layout import layout
from scripts.pages.live.panels import EVALUATOR, result_panels
from scripts.pages.paths import LIVE
from scripts.pages.results.proofs import wordings

MODEL = re.compile(r'<section class="live" [^>]*><script type="application/json">(.*?)</script>')
PATIENCE = 900  # seconds for one request
# All that a panel remembers is dropped with it. With room to die young, none of it need be copied.
V8_OPTIONS = ["--min-semi-space-size=64", "--max-semi-space-size=64", "--single-threaded-gc"]
V8_OPTIONS += ["--no-allocation-site-pretenuring"]  # or V8 would take it for old, having seen some of it survive


def panels_of(result):
    """The panels of a result that no checker has seen."""
    return result_panels(result, wordings(result, layout(Report(result, {}, ""), str)))


def models_in(html):
    return [json.loads(text) for text in MODEL.findall(html)]


@cache
def harness():
    """One process serves every test, since V8 takes seconds to compile the evaluator well."""
    command = ["node", *V8_OPTIONS, Path(__file__).with_name("harness.js"), *(LIVE / f"{n}.js" for n in EVALUATOR)]
    node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    atexit.register(node.wait)
    atexit.register(node.kill)
    return node


def run(task, panels):
    """`panels` gives a model and a list of states by name. The tasks are those of harness.js."""
    asked = {name: {"model": model, "states": states} for name, (model, states) in panels.items()}
    if harness().poll() is not None:
        harness.cache_clear()
    node = harness()
    alarm = threading.Timer(PATIENCE, node.kill)
    alarm.start()
    try:
        print(json.dumps({"task": task, "panels": asked}), file=node.stdin, flush=True)
        line = node.stdout.readline()
    finally:
        alarm.cancel()
    assert line, f"Node ended with status {node.wait()}"
    answer = json.loads(line)
    assert "failure" not in answer, answer["failure"]
    return answer["results"]


def shown(model, state):
    return run("show", {"": (model, [state])})[""][0]
