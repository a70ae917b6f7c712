"""Sets up .venv and runs one task in it. Needs only Python 3.11 or later.

serve              serve the site on this machine, rebuilding it as pages change
build              write the site to site/
test [SLUG...]     run every test, or those of some results; --long tries many more inputs
page NAME...       check and build just these pages (slugs, folders or paths), in seconds
lint               run Ruff and mypy and, if npm is installed, Oxlint and tsc on the JavaScript
pdf                write the whole book to dist/book.pdf
record             add new and changed statements to published.json
translations       list what the Chinese edition lacks; --update adds it to the catalogues

Any other arguments go on to mkdocs or pytest.
"""

from __future__ import annotations

import hashlib
import importlib.util
import itertools
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGES = ROOT / "scripts/pages"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def requirements() -> tuple[list[str], list[str]]:
    """What the package needs, and what the site and the tests need as well."""
    import tomllib  # not at the top, so that an older Python gets as far as being told so

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    groups = project["dependency-groups"]
    return project["project"]["dependencies"], [*groups["dev"], *groups["site"]]


def unless_done(stamp: Path, pins: object, install: Callable[[], int]) -> int:
    """Installs unless `stamp` shows that these very pins are installed already."""
    digest = hashlib.sha256(repr(pins).encode()).hexdigest()
    if stamp.exists() and stamp.read_text(encoding="utf-8") == digest:
        return 0
    status = install()
    if status == 0:
        stamp.write_text(digest, encoding="utf-8")
    return status


def install_python_packages() -> int:
    print("Installing the pinned packages in .venv", flush=True)
    usable = PYTHON.exists() and PYTHON.with_stem("pip").exists()
    if not usable and not importlib.util.find_spec("ensurepip"):
        sys.exit("This Python cannot make a .venv: it lacks ensurepip. On Debian or Ubuntu: apt install python3-venv")
    if not usable and subprocess.call([sys.executable, "-m", "venv", VENV]):
        return 1
    options = ["--quiet", "--disable-pip-version-check", "--constraint", "constraints.txt"]
    return python("pip", "install", *options, "--editable", ".", *requirements()[1])


def prepare() -> None:
    pins = (str(ROOT), requirements(), (ROOT / "constraints.txt").read_text(encoding="utf-8"))
    if unless_done(VENV / "pins.sha256", pins, install_python_packages):
        sys.exit("The packages could not be installed; the messages above say why.")
    if npm := shutil.which("npm"):
        command = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        lock = (ROOT / "package-lock.json").read_text(encoding="utf-8")
        if unless_done(ROOT / "node_modules/pins.sha256", lock, lambda: subprocess.call(command, cwd=ROOT)):
            print("npm failed, so whatever needs its packages is left out.", file=sys.stderr)


def python(module: str, *arguments: str, **variables: str) -> int:
    """Runs a module in .venv as if that were activated, and gives its exit status."""
    path = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    # Material prints a long notice about MkDocs 2, which the pins keep out.
    environment = os.environ | {"PATH": path, "NO_MKDOCS_2_WARNING": "1"} | variables
    return subprocess.call([PYTHON, "-m", module, *arguments], cwd=ROOT, env=environment)


def pytest_arguments(arguments: list[str]) -> list[str]:
    """Each result's slug becomes its test file. A run of everything uses every core."""
    tests = {path.stem[5:].replace("_", "-"): path for path in ROOT.glob("tests/results/*/test_*.py")}
    picked = [
        tests[word].relative_to(ROOT).as_posix() if word in tests and before not in ("-k", "-m") else word
        for before, word in itertools.pairwise(["", *arguments])
    ]
    some = any((ROOT / word.partition("::")[0]).exists() for word in picked)
    return picked if some or "--pdb" in picked else ["-n", "auto", *picked]


def test(arguments: list[str]) -> int:
    profile = ["--hypothesis-profile=long"] if "--long" in arguments else []
    chosen = pytest_arguments([word for word in arguments if word != "--long"])
    # Without bytecode, each process that a test starts would compile the project again.
    return python("pytest", *profile, *chosen, PYTHONDONTWRITEBYTECODE="")


def page(arguments: list[str]) -> int:
    names = list(itertools.takewhile(lambda word: not word.startswith("-"), arguments))
    if not names:
        sys.exit("Name at least one page, as in: python3 scripts/run.py page gibbs")
    folder = ROOT / ".cache/preview" / Path(names[0]).stem
    options = arguments[len(names) :]
    return python("mkdocs", "build", "--strict", "-d", str(folder), *options, SITE_ONLY=" ".join(names))


def checked_scripts() -> list[Path]:
    """The JavaScript of the panels and the runtime, and the theme's scripts that ask to be checked."""
    theme = [path for path in PAGES.glob("theme/js/*.js") if path.read_bytes().startswith(b"// @ts-check")]
    return sorted([*PAGES.glob("live/**/*.js"), *PAGES.glob("runtime/**/*.js"), *theme])


def lint_javascript() -> int:
    oxlint, tsc = (shutil.which(tool, path=ROOT / "node_modules/.bin") for tool in ("oxlint", "tsc"))
    if not (oxlint and tsc and shutil.which("node")):
        print("The JavaScript was not checked: that needs Node.js and npm.", file=sys.stderr)
        return 1 if os.environ.get("REQUIRE_TOOLS") else 0
    commands = [[oxlint, *map(str, checked_scripts())], [tsc, "-p", str(PAGES)], [tsc, "-p", str(PAGES / "theme")]]
    return max(subprocess.call(command, cwd=ROOT) != 0 for command in commands)


def lint(_: list[str]) -> int:
    return python("ruff", "check") | python("ruff", "format", "--check") | python("mypy") | lint_javascript()


TASKS: dict[str, Callable[[list[str]], int]] = {
    "serve": lambda arguments: python("mkdocs", "serve", *arguments),
    "build": lambda arguments: python("mkdocs", "build", "--strict", *arguments),
    "test": test,
    "page": page,
    "lint": lint,
    "pdf": lambda arguments: python("scripts.pages.outputs.book", *arguments),
    "record": lambda arguments: python("scripts.pages.results.record", *arguments),
    "translations": lambda arguments: python("scripts.pages.translation", *arguments),
}


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in TASKS:
        print(f"usage: python3 scripts/run.py TASK [ARGUMENTS]\n\n{__doc__}")
        return 0 if arguments in (["-h"], ["--help"]) else 2
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("This needs Python 3.11 or later.")
    try:
        prepare()
        return TASKS[arguments[0]](arguments[1:])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
