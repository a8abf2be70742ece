import pytest
import torch
from allennlp.data import Vocabulary

from entpas.zoo.japanese.modules.lemma_embeddings import ChiveEmbedding, ChiveSource


@pytest.fixture(scope="module")
def embedded():
    vocab = Vocabulary({"lemma": {"犬": 3, "する": 2, "綺麗だ": 1}})
    embedding = ChiveEmbedding(vocab, 50, "lemma", num_tuned=1, initializer=ChiveSource(common_words=3000))
    return embedding, lambda *lemmas: embedding(torch.tensor([vocab.get_token_index(each, "lemma") for each in lemmas]))


def test_words_outside_the_training_data_lie_near_their_like(embedded):
    dog, cat, economy = embedded[1]("犬", "猫", "経済")
    assert torch.cosine_similarity(dog, cat, dim=0) > torch.cosine_similarity(dog, economy, dim=0) + 0.3


def test_juman_spellings_are_found_and_an_unknown_word_is_zero(embedded):
    assert embedded[1]("する", "綺麗だ", "ぬぽぽ").any(dim=1).tolist() == [True, True, False]


def test_only_the_commonest_lemmas_are_tuned(embedded):
    embedding, embed = embedded
    gradients = [torch.autograd.grad(embed(lemma).sum(), embedding.offsets)[0] for lemma in ("犬", "する", "猫")]
    assert [bool(gradient.any()) for gradient in gradients] == [True, False, False]
