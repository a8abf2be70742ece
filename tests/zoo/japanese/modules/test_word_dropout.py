"""Word dropout hides whole rare words, and only in training."""

from types import SimpleNamespace

import torch

from entpas.zoo.japanese.modules.phrase_encoder import DocumentPhraseEncoder


def hidden(training):
    ids = torch.tensor([[0, 5, *range(1000, 1400)]])
    words = {name: {"tokens": ids} for name in ("lemma", "first", "last", "pos")}
    torch.manual_seed(0)
    read = DocumentPhraseEncoder._hide_some(SimpleNamespace(training=training, _word_dropout=0.25), words)
    return {name: (field["tokens"] != ids)[0].nonzero()[:, 0].tolist() for name, field in read.items()}


def test_a_rare_word_loses_its_lemma_and_its_characters_together_and_keeps_its_tags():
    places = hidden(training=True)
    assert 70 < len(places["lemma"]) < 130
    assert min(places["lemma"]) >= 2  # Padding and a common word come first.
    assert places["first"] == places["last"] == places["lemma"]
    assert places["pos"] == []


def test_prediction_reads_every_word():
    assert not any(hidden(training=False).values())
