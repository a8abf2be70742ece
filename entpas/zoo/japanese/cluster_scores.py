"""MUC, B³ and CEAF, with every mention outside a chain as a singleton (the paper's footnote 7)."""

from collections.abc import Iterable, Sequence

from entpas.japanese.analysis import Entity
from entpas.japanese.document import Document
from entpas.japanese.scoring.tally import Tally

CLUSTER_MEASURES = ("muc", "b_cubed", "ceaf")

_Cluster = tuple[int, ...]


def judge_clusters(document: Document, predicted: Sequence[Entity], gold: Sequence[Entity]) -> dict[str, Tally]:
    # Imported late: it brings in NLTK and more, which prediction does not need.
    from allennlp_models.coref.metrics.conll_coref_scores import Scorer

    mentions = {index for index, phrase in enumerate(document.phrases) if phrase.is_mention}
    mentions.update(phrase for entity in (*predicted, *gold) for phrase in entity.phrases)
    found, true = _partition(mentions, predicted), _partition(mentions, gold)
    muc = Tally(*Scorer.muc(found, _by_mention(true)), *Scorer.muc(true, _by_mention(found)))
    # Scorer skips singletons. Giving each mention a twin hides them from it, and changes neither ratio.
    found, true = _with_twins(found), _with_twins(true)
    b_cubed = Tally(*Scorer.b_cubed(found, _by_mention(true)), *Scorer.b_cubed(true, _by_mention(found)))
    return dict(zip(CLUSTER_MEASURES, (muc, b_cubed, Tally(*map(float, Scorer.ceafe(found, true)))), strict=True))


def _partition(mentions: set[int], entities: Sequence[Entity]) -> list[_Cluster]:
    chains = [entity.phrases for entity in entities]
    return chains + [(mention,) for mention in mentions.difference(*chains)]


def _by_mention(clusters: Iterable[_Cluster]) -> dict[int, _Cluster]:
    return {mention: cluster for cluster in clusters for mention in cluster}


def _with_twins(clusters: Iterable[_Cluster]) -> list[_Cluster]:
    return [(*cluster, *(~mention for mention in cluster)) for cluster in clusters]
