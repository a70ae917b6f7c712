"""What the build does about Python in the browser, with and without what that needs."""

import io
import shutil
import subprocess
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from scripts.pages.runtime import packages, publishing
from scripts.pages.site import Site


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A machine on which npm has installed nothing, and no wheel has been fetched."""
    monkeypatch.setattr(packages, "NPM", tmp_path / "npm")
    monkeypatch.setattr(packages, "WHEEL_CACHE", tmp_path / "wheels")
    publishing._borrowed.cache_clear()
    yield tmp_path
    publishing._borrowed.cache_clear()


@pytest.fixture
def pip(machine, monkeypatch):
    """npm's files, and a stand-in for pip that counts its calls and fails while `error` is set."""
    for path in packages.NPM_FILES.values():
        (machine / "npm" / path).parent.mkdir(parents=True, exist_ok=True)
        (machine / "npm" / path).touch()
    zipfile.ZipFile(machine / "npm" / packages.NPM_FILES[packages.STANDARD_LIBRARY], "w").close()
    info = '{"info": {"abi_version": "1", "arch": "wasm32", "python": "3.14"}}'
    (machine / "npm/pyodide/pyodide-lock.json").write_text(info)
    pip = SimpleNamespace(calls=0, error="")

    def download(command, **options):
        pip.calls += 1
        for name in () if pip.error else (word.partition("==")[0] for word in command if "==" in word):
            name = name.replace("-", "_")
            with zipfile.ZipFile(Path(command[command.index("--dest") + 1], f"{name}-1.whl"), "w") as wheel:
                for part in ("__init__.py", "tests/test_it.py", "testing/tools.py"):
                    wheel.writestr(f"{name}/{part}", "")
        return subprocess.CompletedProcess(command, bool(pip.error), "", pip.error)

    monkeypatch.setattr(subprocess, "run", download)
    monkeypatch.setattr(packages, "_add_bytecode", lambda folder: None)
    return pip


def test_without_npm_one_line_says_so_and_there_are_no_buttons(machine, capsys):
    site = Site.__new__(Site)
    site.files = {"assets/site.js": ""}
    publishing.add_files(site)
    [line] = capsys.readouterr().out.splitlines()
    assert "left out" in line and "npm" in line
    assert site.files == {"assets/site.js": ""}
    form = publishing.workbench(site, SimpleNamespace(folder="guide"), "check")
    assert "infoproofs check" in form and "<script" not in form and "<textarea" not in form


def test_wheels_are_fetched_once_and_a_failure_is_not_kept(pip, machine):
    pip.error = "ERROR: No matching distribution found for numpy"
    with pytest.raises(packages.Unavailable, match="No matching distribution"):
        packages.third_party()
    pip.error = ""
    assert packages.third_party() == packages.third_party() and pip.calls == 2
    [numpy] = machine.glob("wheels/*/numpy.zip")
    with zipfile.ZipFile(numpy) as trimmed:
        assert trimmed.namelist() == ["numpy/__init__.py", "numpy/testing/tools.py"]


def test_a_pyodide_that_cannot_compile_says_why(machine, require):
    require(shutil.which("node"), "Node.js is not installed")
    (module := machine / "npm" / packages.NPM_FILES["pyodide.js"]).parent.mkdir(parents=True)
    module.write_text("export const loadPyodide = () => Promise.reject(new Error('out of memory'));")
    with pytest.raises(packages.Unavailable, match=r"could not compile .*\(out of memory\)"):
        packages._add_bytecode(machine)


def test_what_each_start_imports_is_published_as_bytecode(require):
    require(files := publishing._borrowed(), "Python for the browser needs npm")

    def stored(archive, stem):
        with zipfile.ZipFile(io.BytesIO(files[archive])) as packed:
            return {
                Path(name).suffix for name in packed.namelist() if name.replace("__pycache__/", "").startswith(stem)
            }

    assert stored("python_stdlib.zip", "dataclasses.") == stored("sympy.zip", "sympy/core/add.") == {".pyc"}
    assert stored("hypothesis.zip", "hypothesis/core.") == {".py", ".pyc"}
    assert stored("sympy.zip", "sympy/crypto/crypto.") == {".py"}
