"""The proof checker. One parse of a proof is derived by a kernel, evaluated by a sampler, and typeset.

    text -> fences -> notation -> a `Result` of formula trees -> kernel    -> checking, evidence -> printers
                                  (document, tree, instances)    sampling

`TRUSTED` lists the code in which a fault could pass off a false theorem as proved. `UNTRUSTED` is all the rest, where a
fault can only refuse a true step, miss a counter-example or give poor advice. A test holds every file to one of the
two.
"""

TRUSTED = {
    "reading a proof": ("fences.py", "notation/*", "document.py", "library.py"),
    "formulas and substitution": ("tree.py", "instances.py", "continua.py"),
    "the kernel": ("kernel/*",),
    "adding up and caching the verdicts": (
        *("deriving.py", "checking.py", "evidence.py", "command.py"),
        *("stored.py", "disk.py", "reach.py"),
    ),
    "showing what was checked": ("printers/*", "ranges.py"),
    "holding work to a set statement": ("sameness.py",),
}
UNTRUSTED = (
    "__init__.py",
    "hints/*",
    "sampling/*",
    "advice.py",
    "consistency.py",
    "files.py",
    "stack.py",
    "upgrading.py",
    "releases/*",
)
