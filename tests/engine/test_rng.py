from ctypes import c_int32, c_uint32
from types import SimpleNamespace

import pytest

from spawnwright.engine.rng import Mulberry32, between, substream, weighted_index


def javascript_mulberry32(a):
    """The generator as JavaScript games write it, in signed 32-bit arithmetic."""

    def signed(value):
        return c_int32(value).value

    def shifted(value, bits):
        return c_uint32(value).value >> bits

    while True:
        a = signed(a + 0x6D2B79F5)
        t = signed(signed(a ^ shifted(a, 15)) * (1 | a))
        t = signed(t + signed(signed(t ^ shifted(t, 7)) * (61 | t))) ^ t
        yield shifted(t ^ shifted(t, 14), 0) / 4294967296


@pytest.mark.parametrize("seed", [0, 1, 12345, 2**31, 2**32 - 1])
def test_the_generator_is_mulberry32(seed):
    ours, reference = Mulberry32(seed), javascript_mulberry32(seed)
    assert [ours.random() for _ in range(1000)] == [next(reference) for _ in range(1000)]


def test_neighbouring_seeds_share_no_substream():
    assert len({substream(seed, number) for seed in range(30) for number in range(30)}) == 900


@pytest.mark.parametrize(("roll", "whole", "index"), [(0, 2, 0), (0.249, 2, 0), (0.25, 3, 2), (1 - 2**-32, 5, 2)])
def test_a_roll_maps_onto_its_share(roll, whole, index):
    rng = SimpleNamespace(random=lambda: roll)
    assert (between(rng, 2, 5), weighted_index(rng, [1, 1, 4])) == (whole, index)
