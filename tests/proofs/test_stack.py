"""The frame under which the command, the build and the tests run."""

import pytest

from reference_impl.proofs.stack import with_deep_stack


def test_a_deep_recursion_does_not_map_its_frames_afresh_each_time():
    resource = pytest.importorskip("resource")
    dives = 1000

    def dive(depth):
        return depth and dive(depth - 1)

    def page_faults():
        before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
        for _ in range(dives):
            dive(400)
        return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before

    assert with_deep_stack(page_faults) < dives
