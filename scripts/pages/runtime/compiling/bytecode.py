"""Runs in Pyodide when the site is built: puts bytecode in the archives of the working directory.

To compile what it imports would be most of each start in the browser. Bytecode is twice the size of its source,
so only the modules that every task imports get it.
"""

from __future__ import annotations

import gc
import importlib
import marshal
import site
import sys
import zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from typing import Any

STANDARD_LIBRARY = "python_stdlib.zip"
IMPORTED = (
    *("numpy", "numpy.random", "numpy.typing", "sympy", "lark", "markdown_it", "hypothesis.strategies", "pytest"),
    *("argparse", "fractions", "hashlib", "html", "json", "pickle", "pkgutil", "secrets", "tempfile"),
)
# In these, bytecode takes the place of its source. The rest keep both, for Hypothesis and pytest quote their own.
LARGE = (STANDARD_LIBRARY, "numpy.zip", "sympy.zip", "mpmath.zip")
# No source is compared with it: unpacking gives every file a new date.
UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def imported_bytecode(archives: list[Path]) -> dict[str, bytes]:
    """By the name of each module's source in its archive."""
    installed = site.getsitepackages()[0]
    for path in archives:
        if path.name != STANDARD_LIBRARY:
            with zipfile.ZipFile(path) as packed:
                packed.extractall(installed)
    importlib.invalidate_caches()
    sys.dont_write_bytecode = False  # so that `get_code` need not compile again
    for name in IMPORTED:
        importlib.import_module(name)
    specs: list[Any] = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    return {
        spec.origin.removeprefix(getattr(spec.loader, "archive", installed) + "/"): UNCHECKED_HEADER
        + marshal.dumps(spec.loader.get_code(spec.name))
        for spec in specs
        if spec and str(spec.origin).endswith(".py")
    }


def with_bytecode(path: Path, bytecode: dict[str, bytes]) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as packed:
        files = {name: packed.read(name) for name in packed.namelist()}
    for name in files.keys() & bytecode.keys():
        if path.name in LARGE:
            del files[name]
        files[f"{name}c" if path.name in LARGE else cache_from_source(name)] = bytecode[name]
    return files


if __name__ == "__main__":
    gc.disable()  # imports make many objects, and little garbage
    archives = sorted(Path().glob("*.zip"))
    bytecode = imported_bytecode(archives)
    for path in archives:
        files = with_bytecode(path, bytecode)
        with zipfile.ZipFile(path, "w") as packed:
            for name, content in files.items():
                packed.writestr(name, content)
