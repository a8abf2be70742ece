from itertools import combinations, product

import numpy as np
import pytest

from entpas.japanese.parsing.attachment import decode_head_final


@pytest.mark.parametrize("size", range(1, 8))
def test_it_finds_the_best_of_all_trees_that_do_not_cross(size):
    trees = [
        heads
        for heads in product(*(range(phrase + 1, size) for phrase in range(size - 1)))
        if not any(j < heads[i] < heads[j] for i, j in combinations(range(size - 1), 2))
    ]
    for scores in np.random.default_rng(size).normal(size=(10, size, size)):
        best = max(trees, key=lambda heads: sum(scores[arc] for arc in enumerate(heads)))
        assert decode_head_final(scores) == [*best, -1]
