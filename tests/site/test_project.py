"""The project as a package: its imports, its pins, its commands and its wheel."""

import ast
import functools
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from scripts import run
from scripts.pages import progress
from scripts.pages.outputs.chromium import find_chromium

ROOT = Path(__file__).resolve().parents[2]
MATHEMATICS = [f"reference_impl/{name}" for name in ("measures", "coding", "channels", "models")]
PYTHONS = ("3.11.0", "3.15")  # the oldest that the README promises, and the newest there is
PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
)
PROOF = "```proof\ntheorem mine\nlet p, q: positive pmf\nshow 2 * D(p || q) >= 0 by gibbs\n```\n"


@functools.cache
def imports(path):
    found = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            found += [f"{node.module}.{alias.name}" for alias in node.names]
    return found


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        *((folder, ("reference_impl.proofs", "reference_impl.prover", "sympy")) for folder in MATHEMATICS),
        ("reference_impl/proofs", ("reference_impl.prover", "reference_impl.cli")),
        ("reference_impl/proofs/sampling", ("reference_impl.proofs.kernel",)),
        ("reference_impl/proofs/kernel", ("reference_impl.proofs.sampling",)),
        ("reference_impl", ("scripts.", "tests.")),
        ("scripts", ("tests.",)),
    ],
)
def test_imports_run_one_way(folder, forbidden):
    files = list((ROOT / folder).rglob("*.py"))
    assert files and not [(path.name, name) for path in files for name in imports(path) if name.startswith(forbidden)]


def test_importing_the_library_loads_numpy_and_nothing_heavier():
    program = "import sys, numpy; old = {*sys.modules}; import reference_impl; print(*{*sys.modules} - old)"
    loaded = {
        name.partition(".")[0] for name in subprocess.check_output([sys.executable, "-c", program], text=True).split()
    }
    assert loaded - set(sys.stdlib_module_names) <= {"reference_impl", "numpy"}


def test_the_run_script_needs_only_the_standard_library():
    assert {name.partition(".")[0] for name in imports(ROOT / "scripts/run.py")} <= set(sys.stdlib_module_names)


def test_every_requirement_is_pinned_and_no_lock_file_holds_an_address():
    constraints = (ROOT / "constraints.txt").read_text(encoding="utf-8").lower()
    for requirement in [*run.requirements()[0], *run.requirements()[1]]:
        assert f"\n{re.match(r'[a-z0-9-]+', requirement.lower())[0]}==" in constraints
    assert "://" not in constraints and '"resolved"' not in (ROOT / "package-lock.json").read_text(encoding="utf-8")


def resolve(requirements, *options):
    """Asks uv's resolver, of the registry that pip is set to use. It fetches descriptions, and installs nothing."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--system-certs", "--only-binary", ":all:"]
    index = {"UV_DEFAULT_INDEX": os.environ["PIP_INDEX_URL"]} if "PIP_INDEX_URL" in os.environ else {}
    return subprocess.run(
        [*command, "--no-header", "--no-annotate", "--python", sys.executable, *options],
        input="\n".join(requirements),
        cwd=ROOT,
        env=index | {"UV_HTTP_RETRIES": "1"} | dict(os.environ),
        capture_output=True,
        encoding="utf-8",
    )


@functools.cache
def registry_answers():
    return resolve(["lark"], "--refresh").returncode == 0


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_pins_resolve_to_wheels_and_leave_nothing_unpinned(python, platform, require):
    require(registry_answers(), "no package registry answers")
    options = ["--python-version", python, "--python-platform", platform, "--constraint", "constraints.txt"]
    done = resolve([*run.requirements()[0], *run.requirements()[1]], *options)
    assert done.returncode == 0, done.stderr
    pins = re.findall(r"\S+==[\w.]+", (ROOT / "constraints.txt").read_text(encoding="utf-8").lower().replace("_", "-"))
    assert set() < set(done.stdout.split()) <= set(pins)


def test_a_python_without_ensurepip_is_told_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match="python3-venv"):
        run.install_python_packages()


def test_without_npm_the_javascript_is_skipped_aloud(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("REQUIRE_TOOLS", raising=False)
    assert run.lint_javascript() == 0 and "not checked" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("variable", "place"),
    [
        ("HOME", "Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
        ("LOCALAPPDATA", "Google/Chrome/Application/chrome.exe"),
        ("PROGRAMFILES(X86)", "Microsoft/Edge/Application/msedge.exe"),
    ],
)
def test_a_browser_is_found_where_its_installer_puts_it(variable, place, monkeypatch, tmp_path):
    monkeypatch.delenv("CHROMIUM", raising=False)
    monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.setattr("shutil.which", lambda name: name if Path(name) == tmp_path / place else None)
    assert Path(find_chromium()) == tmp_path / place


@pytest.mark.parametrize(("on_terminal", "counts"), [(True, range(1, 26)), (False, [1, 11, 21, 25])])
def test_a_slow_phase_counts_its_pages_and_a_quick_one_is_silent(on_terminal, counts, monkeypatch, capsys):
    now = 0
    monkeypatch.setattr(progress, "monotonic", lambda: now)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: on_terminal)
    quick, slow = progress.Progress("Quick"), progress.Progress("Slow")
    quick(1, 2), quick(2, 2)
    for _ in slow.over(range(25)):
        now += 1
    lines = [f"Slow: {done} of 25 pages" for done in counts]
    assert capsys.readouterr().err == ("\r" if on_terminal else "\n").join(lines) + "\n"


def test_packages_are_installed_again_only_when_the_pins_change_or_the_last_try_failed(tmp_path):
    tried = []
    for pins, status in [("a", 1), ("a", 0), ("a", 0), ("b", 0)]:
        run.unless_done(tmp_path / "stamp", pins, lambda: tried.append(pins) or status)  # noqa: B023
    assert tried == ["a", "a", "b"]


def test_a_slug_picks_its_tests_and_other_arguments_pass_through():
    assert run.pytest_arguments(["gibbs", "-x"]) == ["tests/results/entropy/test_gibbs.py", "-x"]
    assert run.pytest_arguments(["-k", "gibbs"]) == ["-n", "auto", "-k", "gibbs"]


def check_outside(installed, folder):
    """Checks a proof that cites `gibbs` with the package at `installed`, where there is no docs/ to read."""
    (folder / "mine.md").write_text(PROOF, encoding="utf-8")
    command = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["scripts"]["infoproofs"]
    program = "import {0}, sys; print({0}.__file__); sys.exit({0}.{1}())".format(*command.split(":"))
    done = subprocess.run(
        [sys.executable, "-c", program, "check", "mine.md", "--require", "symbolic"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(installed), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0 and done.stdout.startswith(str(installed)), done.stdout + done.stderr


def test_a_wheel_built_from_the_sdist_carries_the_results(tmp_path):
    from reference_impl.proofs.library import site_library

    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
        shipped = {Path(name).stem for name in wheel.namelist() if name.startswith("reference_impl/results/")}
    assert shipped == set(site_library().slugs)
    check_outside(tmp_path / "installed", tmp_path)


def test_an_install_from_a_git_url_carries_the_results(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git repository")
    options = [
        "--quiet",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "--no-compile",
        "--target",
        tmp_path / "installed",
    ]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, f"git+{ROOT.as_uri()}"], check=True)
    check_outside(tmp_path / "installed", tmp_path)
