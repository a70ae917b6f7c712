"""The MkDocs hook. It only passes events on to `Build`."""

from __future__ import annotations

import atexit
import gc
import importlib
import os
import sys
from pathlib import Path
from typing import Any

from mkdocs.plugins import event_priority

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("reference_impl", "scripts")

_build: Any = None
_is_dirty = False
_code_times: dict[Path, float] = {}


def _forget_edited_code() -> None:
    """`mkdocs serve` builds many times in one process, and must not go on running code that has changed."""
    global _code_times
    times = {path: path.stat().st_mtime for name in PACKAGES for path in (ROOT / name).rglob("*.*")
             if "__pycache__" not in path.parts}  # fmt: skip
    if _code_times and times != _code_times:
        for module in [name for name in sys.modules if name.partition(".")[0] in PACKAGES]:
            if sys.modules[module].__dict__ is not globals():
                del sys.modules[module]
    _code_times = times


def _keep_memory() -> None:
    """Python's and the C library's usual eagerness to free memory would cost a seventh of a build's time."""
    gc.set_threshold(100_000)
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)  # or Python would search the whole heap on its way out
    bytes(31 << 20)  # once it has freed a block this large, glibc keeps what NumPy's arrays free for the next ones


def _run(*work: Any) -> Any:
    from reference_impl.proofs.stack import with_deep_stack  # it brings NumPy, which must wait for `on_config`

    return with_deep_stack(*work)


def on_startup(command: str, dirty: bool) -> None:
    global _is_dirty
    _is_dirty = dirty


@event_priority(100)  # before mkdocstrings, so that docstrings get the site's mathematics too
def on_config(config: Any) -> None:
    global _build
    if str(ROOT) not in sys.path:
        sys.path.insert(0, str(ROOT))
    _forget_edited_code()
    _keep_memory()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the build's forks fill the cores, so more would only spin
    _build = importlib.import_module("scripts.pages.build").Build(config, _is_dirty)


def on_files(files: Any, config: Any) -> Any:
    return _run(_build.make_pages, files)


def on_env(env: Any, config: Any, files: Any) -> None:
    _build.prepare_frame(env)


def on_post_build(config: Any) -> None:
    _run(_build.finish)


def on_build_error(error: Exception) -> None:
    if _build:
        _build.chores.close()
