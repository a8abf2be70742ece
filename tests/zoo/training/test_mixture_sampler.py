from allennlp.data import Instance, Token, Vocabulary
from allennlp.data.fields import MetadataField, TextField
from allennlp.data.token_indexers import SingleIdTokenIndexer

from entpas.zoo.training.mixture_sampler import MixtureBatchSampler


def document(corpus, length):
    words = TextField([Token("語")] * length, {"words": SingleIdTokenIndexer()})
    instance = Instance({"words": words, "dataset": MetadataField(corpus)})
    instance.index_fields(Vocabulary())
    return instance


def test_a_thinned_corpus_is_spread_over_its_epochs_in_batches_that_come_again():
    instances = [document("web", length) for length in (5, 3, 12, 3, 3, 5)] + [document("wiki", 6) for _ in range(4)]
    sampler = MixtureBatchSampler(max_tokens=10, epochs_per_pass={"wiki": 2})
    first, second, third = (sorted(sampler.get_batch_indices(instances)) for _ in range(3))
    assert first[:3] == second[:3] == [[0, 5], [1, 3, 4], [2]]
    assert sorted(first[3:] + second[3:]) == [[6], [7], [8], [9]]
    assert third == first
    assert sampler.get_num_batches(instances) == len(first) == 5
