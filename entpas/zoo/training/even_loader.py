from collections.abc import Iterator
from typing import Any

import torch.distributed
from allennlp.common.util import is_distributed
from allennlp.data import DataLoader
from allennlp.data.data_loaders import MultiProcessDataLoader, TensorDict
from overrides import overrides


@DataLoader.register("even")
class EvenDataLoader(MultiProcessDataLoader):
    """For distributed validation, where the trainer drops the other workers' batches once one worker runs out.

    So a worker with fewer repeats its last batch without the answers, which adds nothing to the loss or the metrics.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)

    @overrides
    def __iter__(self) -> Iterator[TensorDict]:
        if not is_distributed():
            yield from super().__iter__()
            return
        batches = list(super().__iter__())
        counts = [0] * torch.distributed.get_world_size()
        torch.distributed.all_gather_object(counts, len(batches))
        if not min(counts):
            raise ValueError("the validation data has fewer examples than there are workers")
        filler = {name: value for name, value in batches[-1].items() if not name.startswith(("gold", "annotation"))}
        yield from batches + [filler] * (max(counts) - len(batches))
