"""The panels' JavaScript, run in Node on the models that pages carry."""

import json
import re
import subprocess
from pathlib import Path

from scripts.pages.live.panels import EVALUATOR
from scripts.pages.paths import LIVE

MODEL = re.compile(r'<section class="live" [^>]*><script type="application/json">(.*?)</script>')
# All that a panel remembers is dropped with it. With room to die young, none of it need be copied.
V8_OPTIONS = ["--min-semi-space-size=64", "--max-semi-space-size=64", "--single-threaded-gc"]
V8_OPTIONS += ["--no-allocation-site-pretenuring"]  # or V8 would take it for old, having seen some of it survive


def models_in(html):
    return [json.loads(text) for text in MODEL.findall(html)]


def run(task, panels):
    """`panels` gives a model and a list of states by name. The tasks are those of harness.js."""
    request = {
        "scripts": [str(LIVE / f"{name}.js") for name in EVALUATOR],
        "task": task,
        "panels": {name: {"model": model, "states": states} for name, (model, states) in panels.items()},
    }
    command = ["node", *V8_OPTIONS, Path(__file__).with_name("harness.js")]
    done = subprocess.run(command, input=json.dumps(request), capture_output=True, encoding="utf-8", timeout=900)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def shown(model, state):
    return run("show", {"": (model, [state])})[""][0]
