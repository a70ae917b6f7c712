"""What Python in the browser is made of: npm's Pyodide, HiGHS and Temml, and wheels that are fetched once."""

from __future__ import annotations

import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from scripts.pages.cache import digest
from scripts.pages.paths import ROOT, RUNTIME

NPM = ROOT / "node_modules"
WHEEL_CACHE = ROOT / ".cache/wheels"
STANDARD_LIBRARY = "python_stdlib.zip"
COMPILER = (RUNTIME / "compiling/start.mjs", RUNTIME / "compiling/bytecode.py")

# Modules are published as .js, because many hosts give .mjs a type that browsers refuse to run.
NPM_FILES = {
    "pyodide.js": "pyodide/pyodide.mjs",
    "pyodide.asm.js": "pyodide/pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide/pyodide.asm.wasm",
    STANDARD_LIBRARY: "pyodide/python_stdlib.zip",
    "highs.js": "highs/build/highs.mjs",
    "highs.wasm": "highs/build/highs.wasm",
    "highs-licence.txt": "highs/LICENSE",
    "temml.js": "temml/dist/temml.mjs",
    "temml-licence.txt": "temml/LICENSE",
}
WHEELS = (
    *("numpy", "sympy", "mpmath", "lark", "markdown-it-py", "mdurl", "hypothesis", "sortedcontainers"),
    *("pytest", "pluggy", "iniconfig", "packaging", "pygments"),
)
# The rest are pinned in constraints.txt, whose NumPy supports Python 3.11 but has no wheel for the browser.
OWN_PINS = {"numpy": "2.6.0"}
_NEVER_IMPORTED = re.compile(r"/(tests|benchmarks)/|\.(pyi|h|a)$")


class Unavailable(Exception):
    """Something that the runtime needs is not on this machine."""


def pins() -> dict[str, str]:
    pinned = dict(re.findall(r"(?m)^([\w-]+)==(\S+)", (ROOT / "constraints.txt").read_text(encoding="utf-8").lower()))
    return {name: OWN_PINS.get(name) or pinned[name] for name in WHEELS}


def platform() -> dict[str, Any]:
    """Pyodide's own account of its Python and its binary interface."""
    return json.loads((NPM / "pyodide/pyodide-lock.json").read_text(encoding="utf-8"))["info"]


def archive(files: Mapping[str, bytes | str]) -> bytes:
    """A zip file whose bytes depend only on these names and contents."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as packed:
        for name in sorted(files):
            packed.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def third_party() -> dict[str, bytes]:
    """Each file by the name under which it is published. Raises Unavailable."""
    if not all((NPM / path).exists() for path in NPM_FILES.values()):
        raise Unavailable("npm has not installed Pyodide")
    files = {name: (NPM / path).read_bytes() for name, path in NPM_FILES.items()}
    recipe = [_NEVER_IMPORTED.pattern, *(path.read_bytes() for path in COMPILER)]
    folder = WHEEL_CACHE / digest(pins(), platform(), zlib.crc32(files[STANDARD_LIBRARY]), recipe)
    if not folder.exists():
        _make_archives(folder)
    return files | {path.name: path.read_bytes() for path in sorted(folder.glob("*.zip"))}


def _make_archives(folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        (made := Path(scratch, "archives")).mkdir()
        for path in _fetched_wheels(Path(scratch)):
            path.rename(made / f"{path.name.partition('-')[0].lower()}.zip")
        shutil.copyfile(NPM / NPM_FILES[STANDARD_LIBRARY], made / STANDARD_LIBRARY)
        _add_bytecode(made)
        for path in made.iterdir():
            with zipfile.ZipFile(path) as packed:
                kept = {name: packed.read(name) for name in packed.namelist() if not _NEVER_IMPORTED.search(name)}
            path.write_bytes(archive(kept))
        if not folder.exists():  # or else another build got there first
            made.rename(folder)


def _fetched_wheels(folder: Path) -> list[Path]:
    target = platform()
    options = ["--no-deps", "--only-binary=:all:", "--retries=1", "--dest", str(folder)]
    options += [f"--platform=pyemscripten_{target['abi_version']}_{target['arch']}"]
    options += [f"--python-version={target['python']}"]
    wanted = [f"{name}=={version}" for name, version in pins().items()]
    command = [sys.executable, "-m", "pip", "download", *options, *wanted]
    if (done := subprocess.run(command, capture_output=True, text=True)).returncode:
        errors = re.findall(r"(?m)^ERROR: (.*)", done.stderr) or [done.stderr.strip()]
        raise Unavailable(f"pip could not fetch its wheels ({errors[-1]})")
    return sorted(folder.glob("*.whl"))


def _add_bytecode(folder: Path) -> None:
    """Bytecode belongs to one version of Python, so Pyodide itself makes it."""
    if not (node := shutil.which("node")):
        raise Unavailable("Node.js is not on the PATH")
    start, program = COMPILER
    command: list[str | Path] = [node, start, NPM / NPM_FILES["pyodide.js"], program, folder]
    if (done := subprocess.run(command, capture_output=True, encoding="utf-8")).returncode:
        reason = done.stderr.strip().rpartition("\n")[2]
        raise Unavailable(f"Pyodide could not compile its packages ({reason})")
