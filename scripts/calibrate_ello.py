"""Print the four temperatures under which a Spanish span model's confidences are truest on some dev corpora.

They are those with the least log loss over the answers that it gives. `ship.py` and `model.temperatures` take them.
"""

from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from calibrate import log_loss

from entpas.ello.corpus import read_corpus
from entpas.ello.resolver import Resolver
from entpas.ello.windows import Window
from entpas.japanese.scoring.calibration import expected_calibration_error
from entpas.loading import load_ello
from entpas.runtime.network import Arrays, Network, Words

FIELDS = ("antecedent", "connective", "relation", "antecedent_type")


class Reheated:
    """A Network with other temperatures. It keeps the scores of spans in `scores`, which its like may share."""

    def __init__(self, network: Network, temperature: float, scores: dict[tuple, Arrays]) -> None:
        self._network, self._scores = network, scores
        settings = network.description.settings | {"temperatures": [temperature] * len(FIELDS)}
        self.description = network.description._replace(settings=settings)

    def run(self, graph: str, words: Words | None, arrays: Arrays) -> Arrays:
        if words is None:
            return self._network.run(graph, words, arrays)
        key = *map(tuple, words), arrays["pronoun"].tobytes()
        if key not in self._scores:
            self._scores[key] = self._network.run(graph, words, arrays)
        return self._scores[key]


def judge(resolver: Resolver, golds: Sequence[Window]) -> dict[str, list[tuple[float, bool]]]:
    """Each answer's confidence, and whether it is exactly right."""
    judged = defaultdict(list)
    for gold, answer in zip(golds, resolver.answer([gold.without_answers() for gold in golds]), strict=True):
        if gold.words_outside(gold.antecedent):
            continue
        true = gold.occurrence({})
        for field, confidence in answer.occurrence.confidence.items():
            judged[field].append((confidence, getattr(answer.occurrence, field) == getattr(true, field)))
    return judged


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("corpora", nargs="+", metavar="CORPUS", help="PALinkA XML, FOLDER::IDS, or JSON lines")
    args = parser.parse_args()
    resolver = load_ello(args.model)
    documents = [document for corpus in args.corpora for document in read_corpus(corpus)]
    golds = [window for document in documents for window in resolver.windows_of(document)]
    scores: dict[tuple, Arrays] = {}
    judged = {}
    for temperature in np.arange(6, 31) / 10:
        judged[temperature] = judge(Resolver(Reheated(resolver.network, temperature, scores)), golds)
    for field in FIELDS:
        best = min(judged, key=lambda temperature, field=field: log_loss(judged[temperature][field]))
        error, plain = (expected_calibration_error(judged[temperature][field]) for temperature in (best, 1.0))
        print(f"{field}: {best:.1f}, with a calibration error of {error:.3f}, against {plain:.3f} at 1")


if __name__ == "__main__":
    main()
