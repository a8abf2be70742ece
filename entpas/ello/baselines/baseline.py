from collections.abc import Sequence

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
