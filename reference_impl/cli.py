"""The `infoproofs` command."""

from __future__ import annotations

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from functools import partial

INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports the two signals


def main(arguments: Sequence[str] | None = None) -> int:
    atexit.register(gc.freeze)  # or Python would search all that the kernel made for garbage as it exits
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console that lacks a symbol must not hide the verdict
    try:
        try:
            from reference_impl.proofs.stack import with_deep_stack

            options = _parser().parse_args(arguments)
            return int(with_deep_stack(options.run, options))
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        for stream in (sys.stdout, sys.stderr):  # or Python would complain again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return PIPE_CLOSED


def _parser() -> argparse.ArgumentParser:
    # Imported here, where Ctrl-C is caught.
    from importlib.metadata import version

    from reference_impl.marking import command as mark
    from reference_impl.proofs import command as check
    from reference_impl.proofs import upgrading
    from reference_impl.prover import command as prove
    from reference_impl.prover.contradictions import contradicts

    parser = argparse.ArgumentParser(
        prog="infoproofs", description="Check proofs in information theory, and find them."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('infoproofs')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, command, run, summary in (
        ("check", check, partial(check.run, contradicts=contradicts), "check the proofs in Markdown files"),
        ("mark", mark, mark.run, "mark a class's proofs against a set of statements"),
        ("prove", prove, prove.run, "prove or refute a linear information inequality"),
        ("upgrade", upgrading, upgrading.run, "copy a proof file with the results that have since changed pasted in"),
    ):
        own = commands.add_parser(name, help=summary, description=summary)
        command.add_arguments(own)
        own.set_defaults(run=run)
    return parser


if __name__ == "__main__":
    sys.exit(main())
