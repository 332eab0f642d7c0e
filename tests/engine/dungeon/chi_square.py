"""Pearson's test of counts against probabilities."""

import math

Z = 4.265  # a sound generator fails one test in 100,000


def assert_fits(counts, probabilities):
    assert set(counts) <= {key for key, p in probabilities.items() if p > 0}
    total = sum(counts.values())
    cells = [[0, 0.0]]
    for key, p in sorted(probabilities.items(), key=lambda item: item[1]):
        if cells[-1][1] >= 10:  # rare outcomes are pooled
            cells.append([0, 0.0])
        cells[-1][0] += counts.get(key, 0)
        cells[-1][1] += p * total
    statistic = sum((seen - expected) ** 2 / expected for seen, expected in cells)
    spread = 2 / (9 * max(1, len(cells) - 1))
    # Wilson and Hilferty's approximation of the critical value.
    assert statistic < max(1, len(cells) - 1) * (1 - spread + Z * math.sqrt(spread)) ** 3
