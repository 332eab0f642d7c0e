"""The image of a stack, against a search for each pixel."""

import numpy as np
import pytest

from spawnwright.gui.plots.stack import slice_at_each_pixel, stack_pixels


@pytest.mark.parametrize("slices", [0, 1, 7, 40, 90])
def test_each_pixel_shows_the_slice_that_covers_its_middle(slices):
    dice = np.random.default_rng(slices)
    tops = (dice.integers(0, 5, (6, slices)) * dice.choice([0.5, 0.37], (6, slices))).cumsum(axis=1)
    expected = [[sum(top <= pixel + 0.5 for top in column) for pixel in range(40)] for column in tops.tolist()]
    assert slice_at_each_pixel(tops, 40).tolist() == expected


def test_a_thick_slice_has_a_seam_on_top_and_a_thin_one_has_none():
    red, blue, black = 0xFFC80000, 0xFF0000C8, 0xFF000000
    image = stack_pixels(np.array([[3.0, 5.0]]), 6, np.array([red, blue], np.uint32), black)
    assert image[:, 0].tolist() == [black, blue, blue, 0xFF320000, red, red]
