"""Work that is shared among forks of the build, which start with all that it has imported and read."""

from __future__ import annotations

import gc
import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

GLANCE = 0.2  # seconds between two looks at how far the forks have got

Job = Callable[[], object]
Count = Callable[[int, int], None]  # is told the number of jobs done, and their total


@contextmanager
def meanwhile(jobs: Sequence[Job], progress: Count = lambda done, total: None, *, fewest: int = 1) -> Iterator[None]:
    """Runs the jobs by the time that the block is left, in forks if there are at least `fewest`.

    Only what they write to disk is kept. One that fails in a fork is run again here, to be raised with its traceback.
    """
    done: Any = bytes(len(jobs))
    if len(jobs) < fewest or sys.platform != "linux":  # elsewhere fork is absent or unsafe
        yield
    else:
        context = multiprocessing.get_context("fork")
        taken, done = context.Value("i", 0), context.RawArray("b", len(jobs))
        cores = min(len(os.sched_getaffinity(0)), len(jobs))
        forks = [context.Process(target=_work, args=(jobs, taken, done)) for _ in range(cores)]
        for fork in forks:
            fork.start()
        try:
            yield
            for fork in forks:
                while fork.is_alive():
                    progress(min(sum(done), len(jobs) - 1), len(jobs))
                    fork.join(GLANCE)
        finally:
            for fork in forks:
                fork.terminate()
                fork.join()
    left = [job for job, is_done in zip(jobs, done, strict=True) if not is_done]
    for count, job in enumerate(left, len(jobs) - len(left)):
        progress(count, len(jobs))
        job()
    progress(len(jobs), len(jobs))


def _counted(counter: Any) -> int:
    with counter.get_lock():
        counter.value += 1
        return int(counter.value)


def _work(jobs: Sequence[Job], taken: Any, done: Any) -> None:
    gc.freeze()  # to search what it inherits for garbage would copy it all
    os.nice(3)  # what the build does meanwhile cannot be shared, so it should have a core to itself
    while (place := _counted(taken) - 1) < len(jobs):
        with suppress(Exception):
            jobs[place]()
            done[place] = True
