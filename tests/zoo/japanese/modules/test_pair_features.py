"""Each clue, worked by hand on the sample's `umbrella`:

0 私は 1 駅で 2 傘を 3 買いました。 4 友人に 5 貸した。 6 友人は 7 傘を 8 忘れた。
"""

from math import log

import pytest
import torch
from allennlp.data import Vocabulary

from entpas.japanese.inference.features.markers import MARKERS
from entpas.zoo.japanese.dataset_readers.document_reader import GOLD_FIELDS, DocumentReader
from entpas.zoo.japanese.modules.batch import DocumentBatch, Questions
from entpas.zoo.japanese.modules.count_clues import (
    PreferenceFeature,
    PreferenceSource,
    SynonymFeature,
    SynonymSource,
    ValencyFeature,
    ValencySource,
)
from entpas.zoo.japanese.modules.text_clues import (
    DependencyFeature,
    MarkersFeature,
    SalienceFeature,
    SentenceDistanceFeature,
)
from tests.support import DEV, knp_text, tensors_of


@pytest.fixture(scope="module")
def batch():
    reader = DocumentReader()
    tensors = tensors_of(reader, Vocabulary.from_instances(reader.read(DEV)), "umbrella")
    return DocumentBatch(**{name: tensors[name] for name in tensors if name not in ("document", "whole", *GOLD_FIELDS)})


@pytest.fixture
def corpus(tmp_path):
    """A training corpus of just that document."""
    (tmp_path / "umbrella.knp").write_text(knp_text("umbrella"), encoding="utf-8")
    return str(tmp_path / "umbrella.knp")


def describe(feature, batch, target):
    """Shape: (phrases, output_dim)"""
    questions = Questions(torch.tensor([0]), torch.tensor([target]), torch.ones(1, 13, dtype=torch.bool))
    (described,) = feature.describe(batch, None, questions)
    assert described.size(1) == feature.get_output_dim()
    return described


def where(column):
    return column.nonzero().flatten().tolist()


def test_sentence_distance_saturates(batch):
    assert describe(SentenceDistanceFeature(), batch, 8).int().argmax(dim=1).tolist() == [2, 2, 2, 2, 1, 1, 0, 0, 0]
    assert describe(SentenceDistanceFeature(2), batch, 8).int().argmax(dim=1).tolist() == [1] * 6 + [0] * 3


def test_synonyms_hold_in_both_directions(batch, tmp_path):
    (tmp_path / "synonyms.tsv").write_text("友人\t私\n駅\t友人\n", encoding="utf-8")
    feature = SynonymFeature(SynonymSource(files=[str(tmp_path / "synonyms.tsv")]))
    assert where(describe(feature, batch, 6)[:, 0]) == [0, 1]


def test_a_training_document_does_not_see_its_own_synonyms(batch, tmp_path):
    (tmp_path / "synonyms.tsv").write_text("友人\t私\t1\tumbrella\n駅\t友人\t1\tanother\n", encoding="utf-8")
    feature = SynonymFeature(SynonymSource(files=[str(tmp_path / "synonyms.tsv")]))
    assert where(describe(feature.train(), batch, 6)[:, 0]) == [1]
    assert where(describe(feature.eval(), batch, 6)[:, 0]) == [0, 1]


def test_preference_compares_a_count_with_chance(batch, tmp_path):
    (tmp_path / "counts.tsv").write_text("貸す\tヲ\t傘\t3\n貸す\tヲ\t本\t1\n作る\tヲ\t駅\t4\n", encoding="utf-8")
    feature = PreferenceFeature(["ガ", "ヲ"], PreferenceSource(files=[str(tmp_path / "counts.tsv")]))
    scores = describe(feature, batch, 5)
    # 貸す has 4 of the 8 objects, so chance gives it half of the 4 駅 and of the 3 傘.
    assert scores[:3, 1].tolist() == pytest.approx([0, log(0.5 / 2.5), log(3.5 / 2)])
    assert not scores[:, 0].any()


def test_valency_compares_a_predicate_with_all_predicates(batch, corpus):
    feature = ValencyFeature(["ニ"], ValencySource(corpus)).eval()
    # Of three predicates, 貸す alone has a ニ. Adding one to each of five fillers, a phrase has 2/8 and none 3/8.
    phrase, none = (1 + 2 * 2 / 8) / 3, (0 + 2 * 3 / 8) / 3
    assert describe(feature, batch, 5)[4].tolist() == pytest.approx([log(phrase / (2 / 8)), log(none / (3 / 8))])


@pytest.mark.parametrize(
    "build",
    [
        lambda corpus: ValencyFeature(["ヲ", "ニ"], ValencySource(corpus)),
        lambda corpus: PreferenceFeature(["ガ", "ヲ"], PreferenceSource(corpus=corpus)),
    ],
)
def test_a_training_document_does_not_count_its_own_arguments(build, batch, corpus):
    feature = build(corpus)
    assert describe(feature.eval(), batch, 8).abs().max() > 0.1
    assert describe(feature.train(), batch, 8).abs().max() < 1e-6


def test_dependency_finds_children_heads_and_siblings(batch):
    assert where(describe(DependencyFeature(), batch, 3)[:, 0]) == [0, 1, 2]
    described = describe(DependencyFeature(), batch, 7)
    assert where(described[:, 1]) == [8]
    assert where(described[:7, 2]) == [6]


def test_markers_show_which_cases_other_phrases_fill(batch):
    own, as_dependant, _, of_others = describe(MarkersFeature(), batch, 8).split(len(MARKERS), dim=1)
    wo = MARKERS.index("を")
    assert where(own[:, wo]) == [2, 7]
    assert where(as_dependant[:, wo]) == [7]
    assert where(~of_others[:, wo]) == [7]


def test_salience_shows_repeats_and_the_topics_in_between(batch):
    described = describe(SalienceFeature(), batch, 8)
    assert where(described[:, 3]) == [2, 4, 6, 7]  # said more than once
    assert where(described[:, 6]) == [0, 4, 6]  # a topic, here or elsewhere
    assert where(described[:, 10]) == [0, 1, 2, 3, 4, 5]  # 友人は stands between it and the predicate
