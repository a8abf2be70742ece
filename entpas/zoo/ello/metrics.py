"""The measures of Tables 6 to 9."""

from collections import Counter
from collections.abc import Iterable
from statistics import mean

import torch.distributed
from allennlp.common.util import is_distributed
from allennlp.training.metrics import Metric
from sklearn.metrics import precision_recall_fscore_support

from entpas.ello.windows import ANTECEDENT, CONNECTIVE, LABELS, NA, OTHER, Tagging, Window

_PREFIXES = ("", "relation_", "type_")  # for the columns of a Tagging
_HEADLINES = ("antecedent_f1", "first_token")


class TaggingScores(Metric):
    """Precision, recall and F1 over words for each label, such as `antecedent_f1` and `relation_causal_recall`.

    `relation_f1` and `type_f1` are the means over the labels that gold has, NA apart, and `relation_accuracy` and
    `type_accuracy` are over occurrences. `first_token` is the share of
    antecedents whose first word is the first one tagged, and `within_one_token` allows it to be one word off.
    An antecedent's words outside the window are missed; `outside_window` counts such antecedents.
    """

    supports_distributed = True

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._confusions: Counter[tuple[str, str, str]] = Counter()  # prefix, gold label and predicted label
        self._antecedents: Counter[str] = Counter()

    def __call__(self, taggings: Iterable[Tagging], golds: Iterable[Window]) -> None:  # type: ignore[override]
        for tagging, gold in zip(taggings, golds, strict=True):
            for prefix, true, predicted in zip(_PREFIXES, gold.tagging(), tagging, strict=True):
                if set(true) != {NA}:  # an occurrence may have no relation or type to score against
                    self._confusions.update((prefix, *pair) for pair in zip(true, predicted, strict=True))
            outside = gold.words_outside(gold.antecedent)
            self._confusions["", ANTECEDENT, OTHER] += outside
            self._confusions["", CONNECTIVE, OTHER] += gold.words_outside(gold.connective)
            if gold.antecedent:
                self._antecedents.update(all=1, outside_window=int(outside > 0))
                if ANTECEDENT in tagging.classes and gold.antecedent.start >= 0:
                    error = abs(tagging.classes.index(ANTECEDENT) - gold.antecedent.start)
                    self._antecedents.update(first_token=int(error == 0), within_one_token=int(error <= 1))

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        """The running figures are two headlines, to fit a progress bar. With `reset`, all of them."""
        if reset and is_distributed():
            self._gather()
        total = max(self._antecedents["all"], 1)
        scores = {name: self._antecedents[name] / total for name in ("first_token", "within_one_token")}
        scores["outside_window"] = self._antecedents["outside_window"]
        for prefix, labels in zip(_PREFIXES, LABELS, strict=True):
            scores |= self._label_scores(prefix, labels)
        if not reset:
            return {name: scores[name] for name in _HEADLINES}
        self.reset()
        return scores

    def _label_scores(self, prefix: str, labels: tuple[str, ...]) -> dict[str, float]:
        cells = [(true, found, count) for (column, true, found), count in self._confusions.items() if column == prefix]
        true, found, counts = zip(*cells, ("", "", 1), strict=True)  # scikit-learn needs one cell at least
        *measures, support = precision_recall_fscore_support(
            true, found, labels=labels, sample_weight=counts, zero_division=0
        )
        scores = {
            f"{prefix}{label.lower()}_{name}": float(value)
            for name, values in zip(("precision", "recall", "f1"), measures, strict=True)
            for label, value in zip(labels, values, strict=True)
        }
        if prefix:
            present = [label for label, count in zip(labels, support, strict=True) if count and label != NA]
            scores[f"{prefix}f1"] = mean([scores[f"{prefix}{label.lower()}_f1"] for label in present] or [0.0])
            right = sum(count for gold, guess, count in cells if gold == guess != NA)
            scores[f"{prefix}accuracy"] = right / max(sum(count for gold, _, count in cells if gold != NA), 1)
        return scores

    def _gather(self) -> None:
        workers: list[tuple[Counter, Counter]] = [(Counter(), Counter())] * torch.distributed.get_world_size()
        torch.distributed.all_gather_object(workers, (self._confusions, self._antecedents))
        self._confusions, self._antecedents = (sum(counters, Counter()) for counters in zip(*workers, strict=True))
