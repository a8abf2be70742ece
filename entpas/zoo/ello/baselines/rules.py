"""What the baselines share, and the two that are rules."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import mode

from allennlp.common import Registrable

from entpas.ello.windows import Tagging, Window


class Baseline(Registrable):
    """A system that needs no AllenNLP trainer."""

    classifies = False
    """Whether it finds relations and types. If not, it finds the classes of words."""

    def fit(self, windows: Sequence[Window]) -> None:
        """Forgets any earlier fit."""

    def tag(self, window: Window) -> Tagging:
        raise NotImplementedError


@Baseline.register("previous_sentence")
class PreviousSentenceBaseline(Baseline):
    """The sentence before is the antecedent, and all from there to the pronoun is the connective."""

    def tag(self, window: Window) -> Tagging:
        sentence = window.words[window.pronoun].sentence
        start, end = (sum(word.sentence < bound for word in window.words) for bound in (sentence - 1, sentence))
        return replace(window, antecedent=range(start, end), connective=range(end, window.pronoun)).tagging()


@Baseline.register("majority")
class MajorityBaseline(Baseline):
    """The commonest relation and antecedent type of the training data."""

    classifies = True

    def fit(self, windows: Sequence[Window]) -> None:
        self._relation = mode([window.relation for window in windows if window.relation] or [None])
        self._type = mode([window.antecedent_type for window in windows if window.antecedent_type] or [None])

    def tag(self, window: Window) -> Tagging:
        return replace(window, relation=self._relation, antecedent_type=self._type).tagging()
