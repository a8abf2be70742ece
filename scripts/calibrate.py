"""Print the two temperatures under which a Japanese model finds a corpus's answers likeliest (Guo et al. 2017).

Give it a dev split. `ship.py --temperatures` takes the result, and so does `model.temperatures` in a config.
"""

from argparse import ArgumentParser
from collections.abc import Sequence

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from entpas.japanese.analysis import takes_arguments
from entpas.japanese.features.labels import label_antecedents, label_arguments
from entpas.japanese.knp import load_annotated
from entpas.loading import load_japanese
from entpas.zoo.japanese.models.objective import likelihood_loss

_Questions = list[tuple[Tensor, Tensor]]  # scores and right answers, each (candidates,)


def ask(scores: Tensor, labels: np.ndarray, asked: Sequence[bool]) -> _Questions:
    rows = torch.tensor(asked)
    return list(zip(scores[rows].flatten(0, -2), torch.from_numpy(labels)[rows].flatten(0, -2), strict=True))


def fit(questions: _Questions) -> float:
    scores = pad_sequence([each for each, _ in questions], batch_first=True, padding_value=-float("inf"))
    gold = pad_sequence([each for _, each in questions], batch_first=True) & scores.isfinite()
    return minimize_scalar(lambda heat: likelihood_loss(scores / heat, gold).item(), bounds=(0.2, 5)).x


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("corpus", help="KNP files, or FOLDER::IDS")
    args = parser.parse_args()
    predictor = load_japanese(args.model)
    cases, mentions, predicates = predictor.cases, [], []
    pairs = [pair for pair in load_annotated(args.corpus, cases) if pair[0].phrases]
    scored = predictor.score([document for document, _ in pairs])
    for (document, gold), (antecedents, arguments) in zip(pairs, scored, strict=True):
        phrases = document.phrases
        mentions += ask(antecedents, label_antecedents(gold, len(phrases)), [each.is_mention for each in phrases])
        asked = [takes_arguments(each, cases) for each in phrases]
        predicates += ask(arguments, label_arguments(gold, len(phrases), cases), asked)
    print(f"{fit(mentions):.2f} {fit(predicates):.2f}")


if __name__ == "__main__":
    main()
