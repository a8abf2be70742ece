"""Batches from several corpora, each with its own share of an epoch."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from math import ceil
from typing import Optional

from allennlp.data import BatchSampler, Instance
from allennlp.data.fields import MetadataField, TextField

from entpas.runtime.batching import batch_by_size


@BatchSampler.register("mixture")
class MixtureBatchSampler(BatchSampler):
    """Makes the same batches in every epoch, as a transformer's `replay` needs, and can thin out a large corpus.

    # Parameters

    max_tokens : of a batch, padding included. They are subwords if a transformer indexes the words.
    epochs_per_pass : for a corpus of the `interleaving` reader, over how many epochs it is spread; by default, one.
    min_batches : a corpus with fewer is gone over several times in an epoch, so that a few documents get enough steps.
    """

    def __init__(
        self, max_tokens: int, epochs_per_pass: Optional[dict[str, float]] = None, min_batches: int = 1
    ) -> None:
        self._max_tokens, self._epochs_per_pass, self._min_batches = max_tokens, epochs_per_pass or {}, min_batches
        self._epoch = 0

    def get_batch_indices(self, instances: Sequence[Instance]) -> Iterator[list[int]]:
        chosen: list[list[int]] = []
        for batches, count in self._plan(instances):
            chosen += islice(cycle(batches), self._epoch * count, (self._epoch + 1) * count)
        self._epoch += 1
        random.shuffle(chosen)
        return iter(chosen)

    def get_num_batches(self, instances: Sequence[Instance]) -> int:
        return sum(count for _, count in self._plan(instances))

    def _plan(self, instances: Sequence[Instance]) -> list[tuple[list[list[int]], int]]:
        """Each corpus's batches, and how many of them an epoch takes."""
        corpora: dict[str, list[int]] = defaultdict(list)
        for index, instance in enumerate(instances):
            name = instance.get("dataset")
            corpora[name.metadata if isinstance(name, MetadataField) else ""].append(index)
        plan = []
        for corpus, indices in corpora.items():
            grouped = batch_by_size([_length(instances[index]) for index in indices], self._max_tokens)
            batches = [[indices[position] for position in batch] for batch in grouped]
            random.Random(0).shuffle(batches)
            count = ceil(len(batches) / self._epochs_per_pass.get(corpus, 1))
            plan.append((batches, count * ceil(self._min_batches / count)))
        return plan


def _length(instance: Instance) -> int:
    words = next(field for field in instance.values() if isinstance(field, TextField))
    lengths = words.get_padding_lengths()
    return next((size for key, size in lengths.items() if key.endswith("token_ids")), max(lengths.values()))
