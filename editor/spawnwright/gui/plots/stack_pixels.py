"""A stack of slices as pixels."""

import numpy as np

from spawnwright.engine.dungeon.tables.columns import Ints
from spawnwright.engine.roster.arrays import Floats
from spawnwright.gui.plots.series import Pixels, blended


def slice_at_each_pixel(tops: Floats, height: int) -> Ints:
    """By column and then upwards, the slice that covers a pixel's middle. `tops` are by column and slice, in pixels."""
    columns, slices = tops.shape
    if slices > height:  # most are thinner than a pixel, so it is less work to ask of each pixel
        middles = np.arange(height) + 0.5
        return np.array([each.searchsorted(middles, "right") for each in tops])
    edges = np.zeros((columns, slices + 2), np.int64)
    edges[:, 1:-1] = np.minimum(np.ceil(tops - 0.5), height)
    edges[:, -1] = height
    np.maximum.accumulate(edges, axis=1, out=edges)
    return np.tile(np.arange(slices + 1), columns).repeat(np.diff(edges).ravel()).reshape(columns, height)


def stack_pixels(tops: Floats, height: int, colours: Pixels, paper: int) -> Pixels:
    """The image, in rows from the top. Above the last slice is paper."""
    colours = np.append(colours, np.uint32(paper))
    owners = slice_at_each_pixel(tops, height)
    # A seam above each slice of three pixels or more keeps neighbours of like colour apart.
    seams = np.zeros(owners.shape, np.bool_)
    seams[:, 2:-1] = (owners[:, 3:] != owners[:, 2:-1]) & (owners[:, 2:-1] == owners[:, :-3])
    pixels: Pixels = colours.take(owners)
    pixels[seams] = blended(colours, paper, 0.75).take(owners[seams])
    return pixels.T[::-1]
