from itertools import combinations, product

import numpy as np
import pytest

from entpas.japanese.document import Morpheme
from entpas.japanese.parsing.attachment import decode_head_final, forbid_leaving_quotes
from entpas.japanese.parsing.sentence import Chunk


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


def test_no_arc_crosses_the_edge_of_a_quote():
    def chunk(*texts):
        return Chunk(tuple(Morpheme(text, text, "動詞", "*", "*") for text in texts), True)

    chunks = [chunk("姉は"), chunk("「", "もう"), chunk("帰る", "」", "と"), chunk("言った")]
    arcs = np.triu(np.ones((4, 4)), k=1)
    arcs[0, 2] = arcs[1, 3] = 5
    assert decode_head_final(arcs) != [3, 2, 3, -1]
    forbid_leaving_quotes(chunks, arcs)
    assert decode_head_final(arcs) == [3, 2, 3, -1]
