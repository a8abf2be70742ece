"""Runs a model over Instances of very different sizes."""

from collections.abc import Callable, Sequence
from typing import Any

from allennlp.data import DatasetReader, Instance
from allennlp.models import Model


def run_by_size(
    model: Model, reader: DatasetReader, instances: Sequence[Instance], size: Callable[[Instance], int], budget: int
) -> list[dict[str, Any]]:
    """The outputs, in the order of `instances`. A batch, padded to its largest, has at most `budget` in size."""
    sizes = list(map(size, instances))
    batches: list[list[int]] = []
    for index in sorted(range(len(instances)), key=sizes.__getitem__):
        reader.apply_token_indexers(instances[index])
        if not batches or (len(batches[-1]) + 1) * sizes[index] > budget:
            batches.append([])
        batches[-1].append(index)
    outputs: dict[int, dict[str, Any]] = {}
    for batch in batches:
        outputs.update(zip(batch, model.forward_on_instances([instances[index] for index in batch]), strict=True))
    return [outputs[index] for index in range(len(instances))]
